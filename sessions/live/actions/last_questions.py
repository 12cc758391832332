"""Going back from Wrap up to the questions that still wait."""

from sessions.live import prompts
from sessions.live.actions.base import ActionRequest, action
from sessions.live.actions.flow import go_to_step
from sessions.live.actors import Role
from sessions.live.errors import ActionRefused
from sessions.live.models import Step


@action("ask-waiting", Role.CONSOLE)
def ask_waiting(request: ActionRequest) -> None:
    """Return to play, and bring up each table's next question. A pause stays."""
    room = request.room
    tables = [table for table in room.tables.values() if table.queue]
    if not tables:
        raise ActionRefused("No question is waiting any more.")
    for table in tables:
        table.row.round_end = None
        table.show(None)
        prompts.bring_up(room, table)
    if room.row.step != Step.PLAY:
        go_to_step(ActionRequest(room, request.actor, {"step": Step.PLAY}))
