"""A child rates the group's items. Like a check-in, it raises no table's version."""

from django.utils import timezone

from sessions.live.actions.base import ActionRequest, action, found
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored
from sessions.live.ratings import RoomRatings
from sessions.ratings.services import rate
from sessions.records.models import HowOften, Rating

PASS = "pass"
ANSWERS = (*map(str, HowOften.values), PASS)


@action("rate", Role.SEAT)
def rate_item(request: ActionRequest) -> None:
    child, ratings, moment = found(request.seat.child), request.room.ratings, _moment(request)
    pk, answer = request.number("item"), request.one_of("answer", ANSWERS)
    item = found(next((each for each in ratings.left_for(child.pk, moment) if each.pk == pk), None))
    value = None if answer == PASS else int(answer)
    ratings.given[child.pk, moment, item.pk] = rate(
        item, child, Rating.Rater.CHILD, moment, value, request.room.session
    )


@action("rate-again", Role.SEAT)
def take_back_rating(request: ActionRequest) -> None:
    child, ratings, moment = found(request.seat.child), request.room.ratings, _moment(request)
    latest = found(ratings.latest(child.pk, moment, request.room.session))
    if latest.item_id != request.number("item"):
        raise ActionIgnored("That is not the latest answer.")
    ratings.given.pop((child.pk, moment, latest.item_id)).delete()


@action("rate-anew", Role.CONSOLE)
def rate_anew(request: ActionRequest) -> None:
    """Ask everybody again. An answer stays until a new one replaces it."""
    room = request.room
    if not room.ratings.can_ask_again(_moment(request)):
        raise ActionIgnored("There is nothing to ask again.")
    room.row.rates_again_from = timezone.now()
    room.row.save(update_fields=["rates_again_from"])
    room.ratings = RoomRatings.of(room.row)


def _moment(request: ActionRequest) -> str:
    moment = request.one_of("moment", Rating.Moment.values)
    if moment != request.room.row.step:
        raise ActionIgnored("The session has moved on.")
    return moment
