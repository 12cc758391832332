"""Which of a facilitator's children a row of a class list may be."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sessions.roster.class_lists.reader import Listed
from sessions.roster.directory import Directory, Member
from sessions.roster.models import Child
from sessions.roster.names import first_name_first, id_key, is_a_suffix, name_words
from sessions.staff.models import Facilitator

# An ID no longer than this, without its zeros, may be only a place on one teacher's list.
LONGEST_LIST_NUMBER = 3
MOST_MATCHES = 5000

Name = list[str]


@dataclass(frozen=True)
class Match:
    places: list[Member]
    has_the_id: bool
    has_the_full_name: bool
    is_certain: bool

    @property
    def child(self) -> Child:
        return self.places[0].child

    @property
    def is_likely(self) -> bool:
        """A school has many Mayas, so a first name alone is not enough."""
        return self.is_certain or self.has_the_full_name

    @property
    def description(self) -> str:
        """Such as "Your Linh Tran, ID 41, grade 3, Ms. Quill, in Owls"."""
        child, groups = self.child, " and ".join(place.group.name for place in self.places)
        details = (
            f"Your {child.legal_name or child.name}",
            child.student_id and f"ID {child.student_id}",
            child.grade and f"grade {child.grade}",
            child.teacher,
            f"in {groups}",
        )
        return ", ".join(filter(None, details))


class Matcher:
    """Knows their own children only: a match in a colleague's would give away who is seen there."""

    def __init__(self, facilitator: Facilitator) -> None:
        self._places = Directory.of(facilitator).by_child
        self._names = {pk: _names(places[0].child) for pk, places in self._places.items()}
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        for pk, places in self._places.items():
            if key := id_key(places[0].child.student_id):
                self._by_id[key].add(pk)
            for name in self._names[pk]:
                for word in name:
                    self._by_word[word].add(pk)

    def matches_for_all(self, rows: Iterable[Listed]) -> list[list[Match]]:
        """Past what a page can hold, keep the likeliest. A checked row is matched again in full."""
        found = [self.matches(row) for row in rows]
        if sum(map(len, found)) <= MOST_MATCHES:
            return found
        likely = ([match for match in each if match.is_likely] for each in found)
        return [sorted(each, key=lambda match: not match.is_certain)[:1] for each in likely]

    def matches(self, row: Listed) -> list[Match]:
        """Return the children who have the row's ID or its name. Certain ones have both."""
        names, with_the_id = _names(row), self._by_id.get(id_key(row.student_id), set())
        likely = with_the_id.union(*(self._by_word.get(name[0], ()) for name in names))
        found = []
        for pk in sorted(likely):
            places, has_the_id = self._places[pk], pk in with_the_id
            pairs = [(a, b) for a in names for b in self._names[pk] if _agree(a, b)]
            in_full = any(_is_full(a) and _is_full(b) for a, b in pairs)
            ids = row.student_id, places[0].child.student_id
            # A first name alone says little: it needs a real ID beside it, or no ID against it.
            is_real_id = len(id_key(row.student_id)) > LONGEST_LIST_NUMBER
            if has_the_id or in_full or (pairs and not all(ids)):
                is_certain = has_the_id and (in_full or (bool(pairs) and is_real_id))
                found.append(Match(places, has_the_id, in_full, is_certain))
        return found


def _names(child: Child | Listed) -> list[Name]:
    """Return the fullest forms of their name: the legal one, and with the name that they go by."""
    called, legal = (
        [word for word in name_words(first_name_first(name)) if not is_a_suffix(word)]
        for name in (child.name, child.legal_name)
    )
    if called and len(legal) > 1 and legal[-1] not in called:
        called = [called[0], *legal[1:]]
    return [name for name in (legal, called) if name]


def _is_full(name: Name) -> bool:
    return sum(len(word) > 1 for word in name) > 1


def _agree(one: Name, other: Name) -> bool:
    """Return whether they differ only in order, or in later names left out or cut to initials."""
    if sorted(one) == sorted(other) or "".join(one) == "".join(other):
        return True
    return one[0] == other[0] and (_within(one, other) or _within(other, one))


def _within(shorter: Name, longer: Name) -> bool:
    initials = [word[0] for word in longer[1:]]
    return all(word in longer[1:] or word in initials for word in shorter[1:])
