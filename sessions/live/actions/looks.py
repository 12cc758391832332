"""Picking a picture."""

from django.utils.translation import gettext as _

from sessions.live.actions.base import ActionRequest, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.looks import take_look
from sessions.roster.avatars import LOOKS


@action("look", Role.SEAT, Role.CONSOLE)
def pick_look(request: ActionRequest) -> None:
    look = request.number("look")
    if look not in LOOKS:
        raise ActionIgnored("There is no such picture.")
    if not take_look(request.room, request.seat, look):
        raise ActionRefused(_("Somebody else has that picture. Please pick another."))
