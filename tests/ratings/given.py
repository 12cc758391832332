"""Items and ratings for tests."""

from sessions.plans.models import RatingItem
from sessions.ratings.services import rate
from sessions.records.models import Rating


def three_items(group):
    """More is better for the first two."""
    calm = {"text": "Stays calm", "child_text": "I stay calm.", "child_text_es": "Me calmo."}
    return [
        RatingItem.objects.create(group=group, text_es="Se calma", **calm),
        RatingItem.objects.create(group=group, text="Waits"),
        RatingItem.objects.create(group=group, text="Yells", more_is_better=False),
    ]


def referrals(group, text="Referrals"):
    return RatingItem.objects.create(group=group, text=text, is_count=True, more_is_better=False)


def give(items, rater, **by_name):
    """`Maya="12- 345"` is her before and after, with a digit for each item, or a dash for none."""
    children = {child.name: child for child in items[0].group.current_children()}
    for name, both in by_name.items():
        for moment, digits in zip(Rating.Moment.values, both.split(), strict=False):
            for item, digit in zip(items, digits, strict=True):
                if digit != "-":
                    rate(item, children[name], rater, moment, int(digit))


def rate_everything(group):
    """As much as a group can hold: eight items by three raters, and four counts."""
    words = "Keeps working on a hard task in class without leaving the room or asking to go, item"
    items = [RatingItem.objects.create(group=group, text=f"{words} {n}") for n in range(8)]
    counts = [referrals(group, f"Office referrals in six weeks, kind {n}") for n in range(4)]
    names = [child.name for child in group.current_children()]
    for rater in ("child", "teacher", "parent"):
        give(items, rater, **dict.fromkeys(names, "12312312 34523451"))
    give(counts, "count", **dict.fromkeys(names, "9630 2222"))


def stored(rater="teacher", moment="before"):
    rows = Rating.objects.filter(rater=rater, moment=moment)
    return {(r.child.name, r.as_rated.text): r.value for r in rows}
