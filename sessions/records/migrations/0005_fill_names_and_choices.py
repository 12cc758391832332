"""Marks the names in older texts, and moves each draft's choices to its child.

Nobody recorded who wrote a text, so a group's texts are checked against the children of everybody
who leads or has led it.
"""

import re
import unicodedata
from collections import defaultdict

from django.db import migrations

UNSPACED = "\u0e00-\u0eff\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f])+")
PARTICLES = set("bin da de del der di el jr la los the van von".split())
EVERYDAY = set(
    "an angel april art bear big bill black blue brown can chance chase day do faith grace green "
    "he hope joy june king little long love luz mark may me miles my park rain red river rose sky "
    "so sol son star story summer sun to white will young".split()
)
SOURCES = [
    ("records.Session", "group", ["summary", "activity", "topics"]),
    ("records.Response", "session__group", ["wording", "topic", "answer", "jot"]),
    ("records.QuickNote", "session__group", ["text"]),
    ("records.Note", "session__group", ["sections", "frozen", "addendum_draft"]),
    ("records.Addendum", "note__session__group", ["text"]),
    ("roster.Goal", "group", ["text"]),
    ("roster.Child", "memberships__group", ["consent_by"]),
]
WORDED = {"detail": ["text"], "text": ["text"], "quote": ["label", "text"]}


def fold(word):
    letters = unicodedata.normalize("NFKD", word).casefold().translate(str.maketrans("øłđı", "oldi"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spell(name):
    return tuple(fold(word) for word in WORD.findall(name))


def spellings(name, nicknames):
    parts = [spell(part) for part in [*name.split(), *re.split(r"[\s\-‐‑–,;/&+()._]+", name)]]
    found = {part for part in parts if len("".join(part)) > 1 and "".join(part) not in PARTICLES}
    found |= {spell(whole) for whole in [name, *re.split(r"[,;/&]|\s(?:or|and)\s", nicknames)]}
    return {form for each in found if each for form in (each, ("".join(each),))}


def outsiders_by_group(apps):
    Group = apps.get_model("roster.Group")
    members, groups_of = defaultdict(set), defaultdict(set)
    memberships = apps.get_model("roster.Membership").objects
    for group, *names in memberships.values_list("group", "child__name", "child__nicknames"):
        members[group] |= spellings(*names)
    for adults in ("owner", "co_facilitators", "sessions__led_by"):
        for group, adult in Group.objects.values_list("pk", adults).distinct():
            if adult:
                groups_of[adult].add(group)
    outsiders = defaultdict(set)
    for groups in groups_of.values():
        known = set().union(*(members[group] for group in groups))
        for group in groups:
            outsiders[group] |= known - members[group]
    return outsiders


def texts(field, value):
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, dict):
        yield from ((f"{field}.{key}", text) for key, text in value.items())
    else:
        for index, block in enumerate(value or []):
            for part in WORDED.get(block["kind"], []):
                yield f"{field}.{index}.{part}", block.get(part, "")


def spans(text, names, first_words):
    words, covered = list(WORD.finditer(text)), 0
    folded = [word[0].lower() if word[0].isascii() else fold(word[0]) for word in words]
    for index, word in enumerate(words):
        if word.start() < covered or folded[index] not in first_words:
            continue
        for stop in range(min(index + 6, len(words)), index, -1):
            *first, last = folded[index:stop]
            ending = 0 if (*first, last) in names else 1
            if (*first, last.removesuffix("s") if ending else last) in names:
                covered = words[stop - 1].end() - ending
                if text[word.start() : covered] not in EVERYDAY:
                    yield word.start(), covered
                break


def mark_names(apps, schema_editor):
    NameMark = apps.get_model("records.NameMark")
    for group, names in outsiders_by_group(apps).items():
        first_words = {name[0] + ending for name in names for ending in ("", "s")}
        for label, to_group, fields in SOURCES if names else []:
            model = apps.get_model(label)
            table = model._meta.model_name
            NameMark.objects.bulk_create(
                NameMark(group_id=group, table=table, row=row["pk"], path=path, start=at, end=end)
                for row in model.objects.filter(**{to_group: group}).values("pk", *fields)
                for field in fields
                for path, text in texts(field, row[field])
                for at, end in spans(text, names, first_words)
            )


def move_choices(apps, schema_editor):
    CopyChoice, Note = apps.get_model("records.CopyChoice"), apps.get_model("records.Note")
    chosen = Note.objects.values_list("child", "overruled")
    CopyChoice.objects.bulk_create(
        CopyChoice(child_id=child, kind="overruled", key=key)
        for child, key in {(child, key) for child, keys in chosen for key in keys}
    )


def await_summaries(apps, schema_editor):
    """A draft lost its tick for a summary that was not yet written, and nobody chose that."""
    for note in apps.get_model("records.Note").objects.filter(signed_at=None, session__summary=""):
        note.ticked = sorted({*note.ticked, f"summary-{note.session_id}"})
        note.save(update_fields=["ticked"])


class Migration(migrations.Migration):
    dependencies = [("records", "0004_names_and_choices")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_names, move_choices, await_summaries)
    ]
