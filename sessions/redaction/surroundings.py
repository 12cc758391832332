"""What is known around some children's groups, for telling a stranger's name from other words."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from django.db.models import Q

from games.registry import GAMES
from sessions.records.models import Response
from sessions.redaction.finder import NAME_FIELDS, NameFinder, NamePrefilter
from sessions.redaction.finds import Doubt, Find
from sessions.redaction.first_names import FIRST_NAMES
from sessions.redaction.guesses import words_of_adults
from sessions.roster.directory import Directory
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator, School


class Surroundings:
    """Shared by the checks of several children. Each part is read once, when first needed."""

    def __init__(
        self, reader: Facilitator, children: list[Child], directory: Directory, groups: set[int]
    ) -> None:
        self._reader, self._children = reader, children
        self._directory, self._groups = directory, groups
        self._words: dict[int, set[str]] = {}

    @cached_property
    def cards(self) -> set[str]:
        """Return the wording of each card from a deck that the children were asked."""
        dealt = Response.objects.filter(child__in=self._children, question_id__isnull=False)
        return set(dealt.order_by().values_list("wording", flat=True).distinct())

    def words(self, groups: Collection[int]) -> set[str]:
        """Return the words of the names of the groups' adults, of the school and of the games."""
        for pk in set(groups) - set(self._words):
            members = self._directory.members(pk)
            names = [name for m in members for name in (m.child.teacher, m.membership.consent_by)]
            names += [name for each in self._leaders[pk] for name in (each.name, each.known_as)]
            self._words[pk] = words_of_adults(names)
        return self._for_everybody.union(*(self._words[pk] for pk in groups))

    def colleagues_children(
        self, text: str, groups: Collection[int], *, general: bool
    ) -> list[Find]:
        """Return a doubt for each name of a child whom another leader of these groups knows.

        It is asked about like any unknown name, and not replaced, which would tell the reader
        who is on that colleague's caseload.
        """
        colleagues = {each.pk for pk in groups for each in self._leaders[pk]} - {self._reader.pk}
        children = [child for pk in colleagues for child in self._caseloads[pk].maybe_in(text)]
        return [
            replace(find, doubt=find.doubt or Doubt.WORD)
            for find in (NameFinder(children).find(text) if children else [])
            if not (find.may_be_a_word(text) if general else find.doubt is Doubt.WORD)
        ]

    @cached_property
    def _for_everybody(self) -> set[str]:
        names = [School.current().name, *(game.name for game in GAMES.values())]
        return words_of_adults(names) - FIRST_NAMES

    @cached_property
    def _leaders(self) -> dict[int, list[Facilitator]]:
        groups = Group.objects.filter(pk__in=self._groups).select_related("owner")
        return {
            group.pk: [group.owner, *group.co_facilitators.all()]
            for group in groups.prefetch_related("co_facilitators")
        }

    @cached_property
    def _caseloads(self) -> dict[int, NamePrefilter]:
        """Return each other leader's children."""
        colleagues = {each.pk for some in self._leaders.values() for each in some}
        colleagues.discard(self._reader.pk)
        theirs = Group.objects.filter(Q(owner__in=colleagues) | Q(co_facilitators__in=colleagues))
        rows = Child.objects.filter(memberships__group__in=theirs).values(
            *NAME_FIELDS, "memberships__group__owner", "memberships__group__co_facilitators"
        )
        children = defaultdict(list)
        for row in rows:
            child = Child(**{name: row.pop(name) for name in NAME_FIELDS})
            for leader in row.values():
                children[leader].append(child)
        return {pk: NamePrefilter(children[pk]) for pk in colleagues}
