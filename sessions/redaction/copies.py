"""Builds the name check for a child's copies, from the names that count and stored choices."""

from collections.abc import Collection, Iterable, Mapping

from sessions.records.models import CopyChoice, NameMark
from sessions.redaction import marks
from sessions.redaction.check import Doubt, NameCheck
from sessions.redaction.finder import NAME_FIELDS, NameFinder, NamePrefilter
from sessions.roster.access import children_of
from sessions.roster.directory import Directory
from sessions.roster.models import Child, Group, Membership
from sessions.staff.models import Facilitator

Kind = CopyChoice.Kind


class CopyCheck(NameCheck):
    """A name check for one child, which also knows the blocks that are held back."""

    def __init__(
        self, finder: NameFinder, groups: set[int], members: list[Child], marked: set[str]
    ) -> None:
        super().__init__(finder)
        self.held_back: set[str] = set()
        self._groups, self._members, self._marked = groups, members, marked

    def remember(self, *, only_new: bool = False) -> None:
        """Mark the names that this check replaced, so that other readers' copies drop them too."""
        if not self.findings:
            return
        members = NameFinder(self._members)
        names = {
            finding.name
            for finding in self.findings
            if finding.is_replaced
            and (finding.doubt == Doubt.EVERYDAY or not members.find(finding.name))
        }
        if only_new:
            names -= self._marked
        marks.mark_in_groups(marks.placeholder_children(names), self._groups, sift=True)


def check_for(child: Child, facilitator: Facilitator) -> CopyCheck:
    return checks_for([child], facilitator)[child.pk]


def checks_for(
    children: list[Child], facilitator: Facilitator, texts: Mapping[int, str] | None = None
) -> dict[int, CopyCheck]:
    """Return a check for each child's id, in a fixed number of queries.

    Each looks for every child whom the facilitator knows, and for the marked names of its child's
    groups. To be quick over a whole caseload, pass all the `texts` that each check will clean. It
    then knows only the outsiders whom they could name, and points out no misspelling of the others.
    """
    led = set(Group.objects.led_by(facilitator).values_list("pk", flat=True))
    theirs = set(Membership.objects.filter(child__in=children).values_list("group", flat=True))
    directory = Directory(Group.objects.filter(pk__in=led | theirs).only("pk"))
    known = {each.child.pk: each.child for pk in led for each in directory.members(pk)}
    numbered = [(each.child, each.label) for each in directory.everyone() if "(" in each.label]
    prefilter = NamePrefilter(known.values() if texts else [])
    marked = marks.marked_names(NameMark.objects.filter(group__in=led & theirs))
    checks = {}
    for child in children:
        groups = {place.group.pk for place in directory.by_child.get(child.pk, ())}
        near = [member for pk in groups for member in directory.members(pk)]
        strangers = prefilter.maybe_in(texts[child.pk]) if texts else known.values()
        their_marked = {name for pk in groups for name in marked[pk]}
        finder = NameFinder(
            peers=[each.child for each in near if each.child != child and each.child.pk in known],
            own=[child],
            strangers=[*strangers, *marks.placeholder_children(their_marked)],
            labels=[(each.child, each.label) for each in near],
            far_labels=numbered,
        )
        here = groups & led
        in_all = [e.child for e in near if all(directory.label(pk, e.child.pk) for pk in here)]
        checks[child.pk] = CopyCheck(finder, here, in_all, their_marked)
    for choice in CopyChoice.objects.filter(child__in=children):
        check = checks[choice.child_id]
        (check.held_back if choice.kind == Kind.HELD_BACK else check.overruled).add(choice.key)
    return checks


def every_name(group_id: int, facilitator: Facilitator) -> NameFinder:
    """Return a finder of all the adult's children, and of the group's marked names.

    It is for papers that must name no child at all.
    """
    marked = marks.marked_names(NameMark.objects.filter(group=group_id))[group_id]
    return NameFinder(
        [*children_of(facilitator).only(*NAME_FIELDS), *marks.placeholder_children(marked)]
    )


def choose(child: Child, kind: Kind, chosen: Collection[str], offered: Iterable[str]) -> None:
    """Store the `chosen` keys, and delete those that were `offered` and not chosen.

    Other keys stay, so that a page which was opened earlier cannot undo a later choice.
    """
    child.copy_choices.filter(kind=kind, key__in=set(offered) - set(chosen)).delete()
    CopyChoice.objects.bulk_create(
        (CopyChoice(child=child, kind=kind, key=key) for key in chosen), ignore_conflicts=True
    )
