"""Writes "a peer" over an erased child's name, except where the facilitator chose to keep it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from sessions.groups.erasure.mentions import Mention, Place
from sessions.paperwork.note_content import written
from sessions.plans.models import Letter
from sessions.records.blocks import searchable
from sessions.records.models import Note
from sessions.records.text_fields import Text
from sessions.records.text_shapes import Path
from sessions.redaction.finds import language_of_field, replace

NewTexts = dict[Text, dict[Path, str]]


def replace_names(
    mentions: Iterable[Mention], keep: Collection[str], also: Collection[str]
) -> None:
    """Save each changed row once. `keep` and `also` hold the keys of the checked boxes."""
    changes: dict[Any, NewTexts] = defaultdict(lambda: defaultdict(dict))
    for mention in mentions:
        if mention.discards_its_row:
            if mention.key not in keep:
                mention.rows[0].delete()
            continue
        for passage in mention.passages:
            if finds := mention.to_replace(passage, keep, also):
                # A Spanish face repeats the English where its card has no Spanish.
                is_spanish = all(_language_of(place) == "es" for place in passage.places)
                text = replace(passage.text, finds, "es" if is_spanish else "en")
                for place in passage.places:
                    changes[place.row][place.field][place.path] = text
    for row, new in changes.items():
        _save(row, new)


def _language_of(place: Place) -> str:
    """Return the language to say "a peer" in. A tapped choice takes that of its face."""
    row, field, path = place
    if isinstance(row, Letter):
        return row.language
    if place.is_a_tapped_choice:
        return str(row.face().language)
    return "es" if field.from_a_card and "es" in path else language_of_field(field.name)


def _save(row: Any, new: NewTexts) -> None:
    changed = {field.name for field in new}
    for field, texts in new.items():
        value = field.with_parts(getattr(row, field.name), texts)
        longest = row._meta.get_field(field.name).max_length
        setattr(row, field.name, value[:longest] if longest else value)
    if isinstance(row, Note) and "sections" in changed:
        row.text = searchable(written(row))
        changed.add("text")
    # With `save`, so that name marks move with the text and a running session's screens follow.
    row.save(update_fields=changed)
