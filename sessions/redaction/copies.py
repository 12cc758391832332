"""Builds the name check for a child's copies, from the names that count and stored choices."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sessions.records.blocks import Block
from sessions.records.models import CopyChoice, NameMark
from sessions.redaction import marks
from sessions.redaction.check import NameCheck, word_key
from sessions.redaction.finder import NAME_FIELDS, NameFinder, NamePrefilter
from sessions.redaction.finds import Doubt, Find
from sessions.redaction.guesses import guess_names, words_of_adults
from sessions.redaction.surroundings import Surroundings
from sessions.redaction.words import folded_words
from sessions.roster.access import children_of
from sessions.roster.directory import Directory
from sessions.roster.models import Child, Group, Membership
from sessions.staff.models import Facilitator
from sessions.unwritable import if_writable

Kind = CopyChoice.Kind


class CopyCheck(NameCheck):
    """A name check for one child. It also doubts unknown names, and knows what is held back."""

    def __init__(
        self,
        child: Child,
        finder: NameFinder,
        surroundings: Surroundings,
        groups: set[int],
        members: list[Child],
        marked: set[str],
    ) -> None:
        super().__init__(finder)
        self.held_back: set[str] = set()
        self.put_back: set[str] = set()
        # The keys of the words that have been doubts in this child's groups.
        self.doubted: set[str] = set()
        self._child, self._surroundings = child, surroundings
        self._groups, self._members, self._marked = groups, members, marked

    def held_as(self, block: Block) -> str:
        """Return the key under which the block is held back from copies, or "" if it goes out."""
        whole = block.withheld_as
        if whole and (whole in self.held_back or whole not in self.put_back):
            return whole
        return block.source if block.source in self.held_back else ""

    def is_a_card(self, wording: str) -> bool:
        return wording in self._surroundings.cards

    @if_writable()
    def remember(self, *, only_new: bool = False) -> None:
        """Store the names that this check replaced and the words that it doubted.

        Copies then treat them alike for a reader who does not know those children.
        """
        doubts = (each for each in self.findings if each.doubt is Doubt.WORD and each.is_undecided)
        CopyChoice.objects.bulk_create(
            [  # A list, so that an empty one takes no write lock.
                CopyChoice(child=self._child, kind=Kind.DOUBTED, key=key)
                for key in {each.spelling_key for each in doubts} - self.doubted
            ],
            ignore_conflicts=True,
        )
        if names := {each.name for each in self.findings if each.is_replaced and not each.doubt}:
            members = NameFinder(self._members)
            names = {name for name in names if not members.find(name)}
            if only_new:
                names -= self._marked
            marks.mark_in_groups(marks.placeholder_children(names), self._groups, sift=True)

    def _with_guesses(
        self, text: str, finds: list[Find], general: bool, guests: Collection[str], card: str
    ) -> list[Find]:
        """Add a doubt for each word that looks like a name, or that a co-leader knows as one.

        Of finds that overlap, a known name wins, and then a guess: "Kayden Okafor" is one doubt,
        although "Kayden" is also a near miss.
        """
        more = self._surroundings.colleagues_children(text, self._groups, general=general)
        more = [find for find in more if not any(map(self.finder.knows, find.word.split()))]
        near_misses = [find for find in finds if not self.finder.knows(find.word) and find.doubt]
        finds = [find for find in finds if find not in near_misses]
        if not general:
            known = self._surroundings.words(self._groups) | words_of_adults(guests)
            known |= set(folded_words(card))
            more = guess_names(text, self.finder, known, self._came_up) + more
            more += [find for find in near_misses if find.word not in known]
        for find in more:
            if not any(find.start < other.end and other.start < find.end for other in finds):
                finds.append(find)
        return sorted(finds, key=lambda find: find.start)

    def _came_up(self, word: str) -> bool:
        """Return whether the word was decided to be a child, or is still waiting for that."""
        if not (self.decisions or self.doubted):
            return False
        key = word_key(word)
        return self.decisions.get(key, key in self.doubted)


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
    surroundings = Surroundings(facilitator, children, directory, led & theirs)
    checks, peers = {}, {}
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
        checks[child.pk] = CopyCheck(child, finder, surroundings, here, in_all, their_marked)
        peers[child.pk] = {each.child.pk for each in near if each.group.pk in here}
    _load_choices(checks, peers)
    return checks


def _load_choices(checks: Mapping[int, CopyCheck], peers: Mapping[int, set[int]]) -> None:
    """Give each check its child's choices, and the doubts that were decided for their peers.

    The child's own decision comes first. Where peers' decisions differ, the word is a child.
    """
    stored: dict[tuple[int, str], set[str]] = defaultdict(set)
    choices = CopyChoice.objects.filter(child__in=set(checks).union(*peers.values()))
    for child, kind, key in choices.values_list("child", "kind", "key"):
        stored[child, kind].add(key)
    for pk, check in checks.items():
        check.overruled = stored[pk, Kind.OVERRULED]
        check.held_back, check.put_back = stored[pk, Kind.HELD_BACK], stored[pk, Kind.PUT_BACK]
        check.doubted = {key for child in {pk, *peers[pk]} for key in stored[child, Kind.DOUBTED]}
        for children in (peers[pk], [pk]):
            for kind in (Kind.NO_CHILD, Kind.A_CHILD):
                keys = (key for child in children for key in stored[child, kind])
                check.decisions |= dict.fromkeys(keys, kind == Kind.A_CHILD)


def every_name(group_id: int, facilitator: Facilitator) -> NameFinder:
    """Return a finder of all the adult's children, and of the group's marked names.

    It is for papers that must name no child at all.
    """
    marked = marks.marked_names(NameMark.objects.filter(group=group_id))[group_id]
    return NameFinder(
        [*children_of(facilitator).only(*NAME_FIELDS), *marks.placeholder_children(marked)]
    )
