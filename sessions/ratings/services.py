from django.utils import timezone

from sessions.plans.models import RatingItem
from sessions.records.models import ItemAsRated, Rating, Session
from sessions.roster.models import Child


def language_of(rater: str, child: Child) -> str:
    return child.language if rater in (Rating.Rater.CHILD, Rating.Rater.PARENT) else "en"


def rate(
    item: RatingItem,
    child: Child,
    rater: str,
    moment: str,
    value: int | None,
    session: Session | None = None,
) -> Rating:
    """Store a rating with the item's present wording. Give `session` for a tablet's answer."""
    rating, _is_new = Rating.objects.update_or_create(
        item=item,
        child=child,
        rater=rater,
        moment=moment,
        defaults={
            "as_rated": ItemAsRated.of(item),
            "language": language_of(rater, child),
            "value": value,
            "session": session,
            "at": timezone.now(),
        },
    )
    return rating


def correct(rating: Rating, value: int) -> None:
    """Change a rating's value, which makes it the adult's entry. Its wording and day stay."""
    rating.value, rating.session = value, None
    rating.save(update_fields=["value", "session"])
