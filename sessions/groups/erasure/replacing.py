"""Replacing an erased child's name in one row, except where the facilitator keeps it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from safeforms.autosave import fingerprint
from sessions.paperwork.note_content import written
from sessions.plans.models import Letter
from sessions.records.blocks import searchable
from sessions.redaction.finder import Excerpt, Find, language_of_field, replace
from sessions.roster.models import Group

_AROUND_A_FIND = 50


@dataclass(frozen=True)
class Passage:
    field: str
    section: str  # Only in a draft note.
    text: str
    finds: list[Find]

    def stays_by_default(self, find: Find) -> bool:
        """A concern's exact words may be evidence, and "he will" or a guest is no child."""
        is_a_guest = self.field == "guests" and find.may_be_an_adult(self.text)
        return self.field == "words" or find.is_everyday or is_a_guest


class Offer(NamedTuple):
    """A find in the preview, with the key that reverses what would happen to it."""

    key: str
    excerpt: Excerpt
    stays: bool


@dataclass(frozen=True)
class Mention:
    kind: str
    row: Any
    group: Group
    whose: str
    passages: list[Passage]

    @property
    def key(self) -> str:
        """Keeps all of its finds."""
        return f"{self.kind} {self.row.pk}"

    @property
    def finds(self) -> list[Offer]:
        return [
            Offer(
                self._key_of(passage, find),
                find.excerpt(passage.text, _AROUND_A_FIND),
                passage.stays_by_default(find),
            )
            for passage in self.passages
            for find in passage.finds
        ]

    @property
    def changes_by_default(self) -> bool:
        return not all(offer.stays for offer in self.finds)

    def replace_name(self, keep: Collection[str] = (), also: Collection[str] = ()) -> None:
        def is_doomed(passage: Passage, find: Find) -> bool:
            key = self._key_of(passage, find)
            return key in also if passage.stays_by_default(find) else key not in keep

        if self.key in keep:
            return
        row, changed = self.row, set()
        for passage in self.passages:
            doomed = [find for find in passage.finds if is_doomed(passage, find)]
            if not doomed:
                continue
            language = row.language if isinstance(row, Letter) else language_of_field(passage.field)
            text = replace(passage.text, doomed, language)
            if passage.section:
                row.sections[passage.section] = text
                row.text = searchable(written(row))
                changed |= {"sections", "text"}
            else:
                setattr(row, passage.field, text[: row._meta.get_field(passage.field).max_length])
                changed.add(passage.field)
        if changed:
            # With `save`, so that a running session's screens hear of it.
            row.save(update_fields=changed)

    def _key_of(self, passage: Passage, find: Find) -> str:
        """Made from the words up to the find, so that an edit cannot move it to another one."""
        place = [passage.field, passage.section, passage.text[: find.end]]
        return f"{self.key} {fingerprint(place)}"
