"""The check on one child's copies: the names that count, and what adults have decided."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import Q

from sessions.records.models import CopyChoice, NameMark
from sessions.records.names import marks
from sessions.records.names.check import Doubt, NameCheck
from sessions.records.names.finder import NAME_FIELDS, Label, NameFinder, Roll
from sessions.roster.access import children_of
from sessions.roster.labels import labels
from sessions.roster.models import Child, Group, Membership
from sessions.staff.models import Facilitator

Kind = CopyChoice.Kind


class CopyCheck(NameCheck):
    def __init__(
        self, finder: NameFinder, groups: set[int], members: list[Child], marked: set[str]
    ) -> None:
        super().__init__(finder)
        self.held_back: set[str] = set()
        self._groups, self._members, self._marked = groups, members, marked

    def remember(self, *, only_new: bool = False) -> None:
        """What this reader's copy leaves out, the next reader's must too."""
        members = NameFinder(self._members)
        names = {
            finding.name
            for finding in self.findings
            if finding.is_replaced
            and (finding.doubt == Doubt.EVERYDAY or not members.find(finding.name))
        }
        if only_new:
            names -= self._marked
        marks.mark_in_groups(marks.bearers_of(names), self._groups, sift=True)


def check_for(child: Child, facilitator: Facilitator) -> CopyCheck:
    return checks_for([child], facilitator)[child.pk]


def checks_for(
    children: list[Child], facilitator: Facilitator, texts: Mapping[int, str] | None = None
) -> dict[int, CopyCheck]:
    """Each looks for every child that the facilitator knows, and for its groups' marked names.

    For a whole caseload, give all the `texts` that each child's check will clean. It then knows
    only the outsiders that they could name, and so points out no misspelling of the others.
    """
    known = children_of(facilitator).only(*NAME_FIELDS).in_bulk()
    groups = _labels_by_group(children, facilitator)
    numbered = [label for group in groups.values() for label in group.values() if "(" in label[1]]
    roll = Roll(known.values() if texts else [])
    readable = Group.objects.led_by(facilitator).filter(memberships__child__in=children)
    readable_ids = set(readable.values_list("pk", flat=True))
    marked = marks.marked_names(NameMark.objects.filter(group__in=readable_ids))
    checks = {}
    for child in children:
        theirs = {pk for pk, group in groups.items() if child.pk in group}
        near = [label for pk in theirs for label in groups[pk].values()]
        peers = {other.pk for other, _ in near} - {child.pk}
        strangers = roll.maybe_in(texts[child.pk]) if texts else known.values()
        their_marked = {name for pk in theirs for name in marked[pk]}
        finder = NameFinder(
            peers=[known[pk] for pk in peers & known.keys()],
            own=[child],
            strangers=[*strangers, *marks.bearers_of(their_marked)],
            labels=near,
            far_labels=numbered,
        )
        here = theirs & readable_ids
        in_all = [other for other, _ in near if all(other.pk in groups[pk] for pk in here)]
        checks[child.pk] = CopyCheck(finder, here, in_all, their_marked)
    for choice in CopyChoice.objects.filter(child__in=children):
        check = checks[choice.child_id]
        (check.held_back if choice.kind == Kind.HELD_BACK else check.overruled).add(choice.key)
    return checks


def every_name(group_id: int, facilitator: Facilitator) -> NameFinder:
    """For papers that may name no child: all whom the adult knows, and the group's marked names."""
    marked = marks.marked_names(NameMark.objects.filter(group=group_id))[group_id]
    return NameFinder([*children_of(facilitator).only(*NAME_FIELDS), *marks.bearers_of(marked)])


def choose(child: Child, kind: Kind, chosen: Collection[str], offered: Iterable[str]) -> None:
    """Only what a page `offered` can be taken back, so an old page undoes no later choice."""
    child.copy_choices.filter(kind=kind, key__in=set(offered) - set(chosen)).delete()
    CopyChoice.objects.bulk_create(
        (CopyChoice(child=child, kind=kind, key=key) for key in chosen), ignore_conflicts=True
    )


def _labels_by_group(
    children: list[Child], facilitator: Facilitator
) -> dict[int, dict[int, Label]]:
    """For the facilitator's groups and the children's, each by its members' ids.

    A `Directory` gives the same, but loads whole rows, which a long export has no time for.
    """
    theirs = Membership.objects.filter(child__in=children).values("group")
    memberships = Membership.objects.filter(
        Q(group__in=theirs) | Q(group__in=Group.objects.led_by(facilitator))
    ).select_related("child")
    members = defaultdict(list)
    for membership in memberships.only("group", *(f"child__{name}" for name in NAME_FIELDS)):
        members[membership.group_id].append(membership.child)
    groups = {}
    for pk, group in members.items():
        names = labels(group)
        groups[pk] = {child.pk: (child, names[child.pk]) for child in group}
    return groups
