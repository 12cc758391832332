"""Stores what the facilitator chose about the names and the passages of a child's copies."""

import re
from collections.abc import Collection, Iterable

from django import forms

from safeforms.autosave import KeysField
from sessions.records.models import CopyChoice
from sessions.roster.models import Child

Kind = CopyChoice.Kind
DECISIONS = (Kind.A_CHILD, Kind.NO_CHILD)
_DOUBT = re.compile(r"doubt-([0-9a-f]{12})")


class ChoicesForm(forms.Form):
    """The names that are overruled, the doubts that are decided, and what is held or put back.

    A doubt is posted as `doubt-KEY`, and `doubts` decides all those that are `undecided` at once.
    The page posts only changes, so one that was opened earlier cannot undo a later decision.
    """

    overruled = KeysField()
    undecided = KeysField()
    held_back = KeysField()
    put_back = KeysField()

    @property
    def seen(self) -> set[str]:
        """Return the keys of the findings that the page listed."""
        return set(self.data.get("names_seen", "").replace("\0", "").split())

    def save(self, child: Child) -> None:
        self.full_clean()
        values = self.cleaned_data
        _choose(child, Kind.OVERRULED, values["overruled"], offered=self.seen)
        _choose(child, Kind.HELD_BACK, values["held_back"], offered=values["put_back"])
        _choose(child, Kind.PUT_BACK, values["put_back"], offered=values["held_back"])
        decided = self._decided(child)
        for kind in DECISIONS:
            _choose(child, kind, [key for key in decided if decided[key] == kind], offered=decided)

    def _decided(self, child: Child) -> dict[str, str]:
        decided: dict[str, str] = {}
        if (for_all := str(self.data.get("doubts"))) in DECISIONS:
            since = child.copy_choices.filter(kind__in=DECISIONS).values_list("key", flat=True)
            decided = dict.fromkeys(set(self.cleaned_data["undecided"]) - set(since), for_all)
        for name in self.data:
            if (doubt := _DOUBT.fullmatch(name)) and self.data[name] in DECISIONS:
                decided[doubt[1]] = self.data[name]
        return decided


def _choose(child: Child, kind: Kind, chosen: Collection[str], offered: Iterable[str]) -> None:
    """Store the `chosen` keys, and delete those that were `offered` and not chosen.

    Other keys stay, so that a page which was opened earlier cannot undo a later choice.
    """
    if dropped := set(offered) - set(chosen):
        child.copy_choices.filter(kind=kind, key__in=dropped).delete()
    CopyChoice.objects.bulk_create(
        (CopyChoice(child=child, kind=kind, key=key) for key in chosen), ignore_conflicts=True
    )
