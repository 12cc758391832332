"""A child's feeling at the start and the end. It raises no table's version."""

from django.utils import timezone
from django.utils.translation import gettext as _

from sessions.live.actions.base import ActionRequest, action, found
from sessions.live.actors import Role
from sessions.live.errors import ActionRefused
from sessions.records.models import CheckIn, Feeling


@action("check-in", Role.SEAT, Role.CONSOLE, after_end=True)
def check_in(request: ActionRequest) -> None:
    """Store a face at once, and its size if that follows."""
    child, moment = found(request.seat.child), request.one_of("moment", CheckIn.Moment.values)
    if not request.has("feeling"):
        raise ActionRefused(_("Pick a feeling first."))
    feeling = request.one_of("feeling", Feeling.values)
    size = int(request.one_of("size", ("1", "2", "3", "4", "5"))) if request.has("size") else None
    earlier = request.room.check_ins.get((child.pk, moment))
    if size is None and earlier and earlier.feeling == feeling:
        size = earlier.size
    request.room.check_ins[child.pk, moment], _is_new = CheckIn.objects.update_or_create(
        session=request.room.session,
        child=child,
        moment=moment,
        defaults={
            "feeling": feeling,
            "size": size,
            "entered_by_adult": request.from_console,
            "at": timezone.now(),
        },
    )
