"""Matching misfires on "Will", so every find is shown and the facilitator may overrule it."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from sessions.records.names.finder import Find, Label, NameFinder, replace
from sessions.roster.access import children_of
from sessions.roster.labels import labels
from sessions.roster.models import Child, Group, Membership
from sessions.staff.models import Facilitator

CONTEXT_LENGTH = 40


@dataclass(frozen=True)
class Finding:
    """A find as the facilitator sees it.

    Its key is made from its neighboring words, so a decision survives edits elsewhere, and
    lapses rather than moving to another find. Keys go into addresses, so they hold no name.
    """

    key: str
    spelling_key: str
    before: str
    text: str
    after: str
    presumed_own: bool
    overruled: bool

    @property
    def is_replaced(self) -> bool:
        return self.overruled == self.presumed_own


class NameCheck:
    """Cleans the texts of one document, and remembers what it found in them."""

    def __init__(self, finder: NameFinder, overruled: Collection[str] = ()) -> None:
        self.finder = finder
        self.overruled = overruled
        self._findings: dict[str, Finding] = {}

    @property
    def findings(self) -> list[Finding]:
        return list(self._findings.values())

    @property
    def by_spelling(self) -> dict[str, list[Finding]]:
        grouped = defaultdict(list)
        for finding in self._findings.values():
            grouped[finding.spelling_key].append(finding)
        return dict(grouped)

    def clean(self, text: str, *, about_child: bool = False, settled: Collection[str] = ()) -> str:
        """In text `about_child`, a name that they share with a peer is presumed to be theirs.

        `settled` holds the keys of finds that were decided earlier and are left alone.
        """
        doomed = []
        for find in self.finder.find(text):
            finding = self._finding(text, find, presumed_own=about_child and find.namesake)
            if finding.key not in settled and finding.spelling_key not in settled:
                self._findings.setdefault(finding.key, finding)
                if finding.is_replaced:
                    doomed.append(find)
        return replace(text, doomed)

    def own_label_keys(self, text: str) -> list[str]:
        """The keys that the child's own labels would have, should they become somebody else's."""
        finds = self.finder.own_labels(text)
        return [self._finding(text, find, presumed_own=False).key for find in finds]

    def _finding(self, text: str, find: Find, *, presumed_own: bool) -> Finding:
        before = text[max(0, find.start - CONTEXT_LENGTH) : find.start]
        after = text[find.end : find.end + CONTEXT_LENGTH]
        key = _key(presumed_own, before.split()[-2:], find.text, after.split()[:2])
        spelling_key = _key(presumed_own, find.text)
        shown_before, name, shown_after = find.excerpt(text, CONTEXT_LENGTH)
        return Finding(
            key=key,
            spelling_key=spelling_key,
            before=shown_before,
            text=name,
            after=shown_after,
            presumed_own=presumed_own,
            overruled=key in self.overruled or spelling_key in self.overruled,
        )


def finder_for(child: Child, facilitator: Facilitator) -> NameFinder:
    return finders_for([child], facilitator)[child.pk]


def finders_for(children: list[Child], facilitator: Facilitator) -> dict[int, NameFinder]:
    """Each looks for every child that the facilitator knows, not only those of one group."""
    known = list(children_of(facilitator).only("name", "nicknames"))
    groups = _labels_by_group(children, facilitator)
    everyone = [label for group in groups for label in group.values()]
    finders = {}
    for child in children:
        near = [label for group in groups if child.pk in group for label in group.values()]
        peers = {other.pk for other, _ in near} - {child.pk}
        finders[child.pk] = NameFinder(
            peers=[other for other in known if other.pk in peers],
            own=[child],
            strangers=known,
            labels=near,
            far_labels=everyone,
        )
    return finders


def _labels_by_group(children: list[Child], facilitator: Facilitator) -> list[dict[int, Label]]:
    """For the facilitator's groups and the children's, each by its members' ids.

    A `Directory` gives the same, but loads whole rows, which a long export has no time for.
    """
    theirs = Membership.objects.filter(child__in=children).values("group")
    memberships = Membership.objects.filter(
        Q(group__in=theirs) | Q(group__in=Group.objects.led_by(facilitator))
    ).select_related("child")
    members = defaultdict(list)
    for membership in memberships.only("group", "child__name", "child__nicknames"):
        members[membership.group_id].append(membership.child)
    groups = []
    for group in members.values():
        names = labels(group)
        groups.append({child.pk: (child, names[child.pk]) for child in group})
    return groups


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
