from collections import Counter, defaultdict
from collections.abc import Iterable

from sessions.roster.models import Child, Group


def labels(children: Iterable[Child]) -> dict[int, str]:
    """A name for each child's id. Namesakes are numbered in the order they were added."""
    in_order = sorted(set(children), key=lambda child: child.pk)
    namesakes = Counter(child.name.casefold() for child in in_order)
    seen: dict[str, int] = defaultdict(int)
    result = {}
    for child in in_order:
        key = child.name.casefold()
        seen[key] += 1
        result[child.pk] = f"{child.name} ({seen[key]})" if namesakes[key] > 1 else child.name
    return result


def group_labels(group: Group) -> dict[int, str]:
    """Counts absent and former members too, so that "Sam (2)" is the same child every week."""
    return labels(Child.objects.filter(memberships__group=group))
