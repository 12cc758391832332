"""One child's ratings, for their own page and their exports."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from sessions.records.blocks import Block, Kind
from sessions.records.models import HowOften, Rating
from sessions.records.phrasing import day
from sessions.roster.models import Child, Group

BY = {"child": "Own", "teacher": "Teacher’s", "parent": "Parent’s"}


def ratings_of(child: Child, groups: Iterable[Group] | Iterable[int]) -> QuerySet[Rating]:
    ratings = child.ratings.filter(item__group__in=groups).select_related("as_rated")
    return ratings.order_by("item__group", "rater", "item", "-moment")


def rating_parts(ratings: Iterable[Rating]) -> list[tuple[str, list[Block]]]:
    """Return the ratings as blocks under a heading for each rater, in the words they read."""
    parts = defaultdict(list)
    for rating in ratings:
        heading = f"{BY[rating.rater]} ratings" if rating.rater in BY else "Outside counts"
        good = "more" if rating.as_rated.more_is_better else "less"
        how = "answered on a tablet" if rating.session_id else "entered by an adult"
        aside = f"{_value(rating)}; {good} is better; {how} on {day(rating.at)}"
        source = f"rating-item-{rating.item_id}"
        block = Block(Kind.DETAIL, rating.moment.title(), rating.words.text, aside, source=source)
        parts[heading].append(block)
    return list(parts.items())


def _value(rating: Rating) -> str:
    if rating.value is None:
        return "passed"
    if rating.rater == Rating.Rater.COUNT:
        return str(rating.value)
    return f"{rating.value} of 5, {HowOften(rating.value).label.lower()}"


def side_by_side(ratings: Iterable[Rating]) -> list[tuple[Rating, dict[str, Rating]]]:
    """Return a row for each item, wording and rater, with its ratings by moment."""
    rows: dict[tuple[int, str, str, bool], tuple[Rating, dict[str, Rating]]] = {}
    for rating in ratings:
        key = rating.item_id, rating.rater, rating.as_rated.text, rating.as_rated.more_is_better
        rows.setdefault(key, (rating, {}))[1][rating.moment] = rating
    return list(rows.values())
