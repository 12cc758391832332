"""The demo group's made-up ratings, from its first session and its latest."""

from sessions.ratings.item_services import begin_with
from sessions.ratings.starters import starters
from sessions.records.models import ItemAsRated, Rating
from sessions.roster.models import Group

COUNTS = ("Office referrals in six weeks", "Recesses lost in six weeks")
# Before and after, with a digit for each item. Maya has not given her own "after".
GIVEN = {
    Rating.Rater.CHILD: {
        "Maya": "22243",
        "Theo": "12152 33334",
        "Imani": "33123 44424",
        "Luis": "43324 34333",
    },
    Rating.Rater.TEACHER: {
        "Maya": "22242 44424",
        "Theo": "11252 33333",
        "Imani": "32122 43313",
        "Luis": "23333 33342",
    },
    Rating.Rater.PARENT: {"Maya": "22343 34324", "Theo": "21152 23243", "Imani": "33223 43423"},
    Rating.Rater.COUNT: {"Maya": "13 01", "Theo": "46 22", "Imani": "00 00", "Luis": "12 13"},
}


def add_ratings(group: Group) -> None:
    begin_with(group, starters()["anger"].items)
    for text in COUNTS:
        group.rating_items.create(text=text, is_count=True, more_is_better=False)
    asked = [ItemAsRated.of(item) for item in group.rating_items.all()]
    children = {child.name: child for child in group.current_children()}
    sessions = group.sessions.earliest("started_at"), group.sessions.latest("started_at")
    Rating.objects.bulk_create(
        Rating(
            child=children[name],
            item=words.item,
            as_rated=words,
            rater=rater,
            moment=moment,
            value=int(digit),
            session=session if rater == Rating.Rater.CHILD else None,
            at=session.started_at,
        )
        for rater, by_name in GIVEN.items()
        for name, both in by_name.items()
        for moment, session, digits in zip(Rating.Moment, sessions, both.split(), strict=False)
        for words, digit in zip(_asked_of(rater, asked), digits, strict=True)
    )


def _asked_of(rater: str, asked: list[ItemAsRated]) -> list[ItemAsRated]:
    return [each for each in asked if each.item.is_count == (rater == Rating.Rater.COUNT)]
