"""The words that people put at the top of a column."""

import re
import unicodedata
from collections.abc import Sequence

from questions.files.wording import MARKER, ends_sentence

UNUSED = "unused"
CARD_ID = "Circledeck ID"
PICTURE_FILE = "Circledeck file"

_NAMES = {
    "text": "question, text, prompt, wording, card, statement, item, english, en, q, ask, "
    "front, term, pregunta, texto, tarjeta, frage, vraag, domanda, pergunta, content",
    "topic": "topic, category, categories, theme, subject, section, unit, area, tag, skill, "
    "domain, focus, week, lesson, module, tema, categoria, thema, kategorie, categorie, sujet",
    "depth": "depth, level, difficulty, intensity, tier, sensitivity, sensitive, tender, nivel, "
    "profundidad, niveau, stufe, tiefe",
    "starter": "starter, sentence starter, stem, sentence stem, sentence frame, hint",
    "follow_up": "follow up, followup, follow up question, follow up prompt, probe, seguimiento, "
    "facilitator note, counselor note, counsellor note, teacher note, adult note, tip, advice, "
    "guidance, instruction, facilitation, debrief, consejo",
    "choices": "choice, answer choice, option, answer option, answer, opcion, opciones, respuesta",
    "scale": "scale, to scale, rating, rating scale, escala",
    "belongs_on": "playing card, belongs on, belongs on card, on card, card value",
    "ages": "age, age band, age range, age group, age level, edad, edades",
    "picture": "picture, emoji, icon",
    "choice_pictures": "choice picture, answer picture, choice emoji",
    UNUSED: "id, key, no, nr, num, number, card number, card no, question number, question no, "
    "question id, card id, item no, note, comment, author, source, date, created, updated, status, "
    "used, done, name, grade, point, score, time, time limit, correct, correct answer, "
    "question type, answer type, image, link, language, timestamp, email, email address, "
    "grade level, reading level, circledeck id, circledeck file",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names.split(", ")}
_SPANISH = {"spanish", "espanol", "es", "translation", "traduccion"}
_IN_SPANISH = {"text", "topic", "starter", "choices"}
_ADULT = "(teacher|counsell?or|facilitator|leader|adult|parent|therapist)"
_FOR_THE_ADULT = re.compile(rf"{_ADULT}\S* (tip|note|prompt|hint)| for (the )?{_ADULT}", re.I)


def field_named(header: str) -> tuple[str, bool] | None:
    """The field that a header names, and whether it is that word alone or just contains it."""
    header = unicodedata.normalize("NFKC", header[:200]).strip()
    if len(header) > 80 or (ends_sentence(header) and len(header.split()) > 2):
        return None
    if (marker := MARKER.match(header)) and header[marker.end() :]:
        return None  # “Question 1: Name a feeling”
    words = _words(header)
    if _SPANISH.intersection(words):
        rest = " ".join(word for word in words if word not in _SPANISH | {"in", "en"})
        field, _ = field_named(rest) or ("text", True)
        return (f"{field}_es" if field in _IN_SPANISH else UNUSED), not rest or rest in _FIELDS
    # “Question - max 120 characters”, “Depth (1-3)”, “Option A”
    name = " ".join(_words(re.split(r"\(| [-–—] |: ", header)[0]))
    name = re.sub(r"(?<=\w) [a-h]$", "", name)
    if name in _FIELDS:
        # “Week 1” and “Level 2” are values, where “Answer 1” and “Level 1-3” are names.
        if _FIELDS[name] in ("topic", "depth") and re.fullmatch(r"\w+ \d+", header):
            return None
        return _FIELDS[name], not header.endswith(("?", "!"))
    if _FOR_THE_ADULT.search(header):  # “Notes for the teacher”
        return "follow_up", False
    if len(words) <= 4:
        # “Discussion questions”. The last word says what a thing is: “Question category”.
        for phrase in (" ".join(words[-2:]), *reversed(words)):
            if len(phrase) > 2 and phrase in _FIELDS:
                return _FIELDS[phrase], False
    return None


def header_score(cells: Sequence[str]) -> int:
    """How surely a row is a header: 3 or more leaves no real doubt."""
    if len(cells) > 1 and "timestamp" in map(str.casefold, cells):
        return 3  # Answers to a Google form, whose own questions name the other columns.
    named = [field_named(cell) for cell in cells]
    if any(
        ends_sentence(c.strip()) and len(c.split(maxsplit=4)) > 3 and not n
        for c, n in zip(cells, named, strict=True)
    ):
        return 0
    scores: dict[str, int] = {}
    for field, exact in filter(None, named):
        score = (3 if field == "text" else 2) if exact and field != UNUSED else 1
        scores[field] = max(score, scores.get(field, 0))
    return sum(scores.values())


def _words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header)
    plain = unicodedata.normalize("NFKD", spaced.casefold()).encode("ascii", "ignore").decode()
    words = re.findall("[a-z]+", plain)
    return [word[:-1] if word[-1] == "s" and word[:-1] in _FIELDS else word for word in words]
