from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from sessions.live.access import get_room
from sessions.live.closing import end_at_last_activity, is_left_open
from sessions.staff.models import StaffRequest


@require_POST
def end_left_open(request: StaffRequest, pk: int) -> HttpResponse:
    room = get_room(request.user, pk)
    if is_left_open(room):
        end_at_last_activity(pk)
    elif room.session.ended_at is None:
        messages.warning(request, "That session is in use again, so it goes on.")
        return redirect("groups:home")
    # By way of the console's page, which first sends any jot that this tab still holds.
    return redirect("live:console", pk)
