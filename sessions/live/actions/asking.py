"""The facilitator's say in which question comes up."""

from questions.cards import MAX_TEXT
from questions.models import Question
from sessions.live import prompts
from sessions.live.actions.base import Call, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.models import Step

NO_CARDS = (
    "Today’s questions have been deleted, or their deck is no longer shared. "
    "Ask one of your own instead."
)


@action("approve", Role.CONSOLE, versioned=True)
def approve(call: Call) -> None:
    if call.room.phase(call.table) != "approval":
        raise ActionIgnored("No question is waiting to be shown.")
    prompts.bring_up(call.room, call.table, approved=True)
    call.table.raise_version()


@action("swap", Role.CONSOLE, versioned=True)
def swap(call: Call) -> None:
    """Another card for those who are being asked. What they answered so far is kept."""
    room, table = call.room, call.table
    if not (asking := table.asking):
        raise ActionIgnored("No question is on show.")
    prompts.put_away(table, asking)
    question = prompts.draw_for(room, asking[0].seat, asking[0].card)
    if question is None:
        raise ActionRefused(NO_CARDS)
    table.raise_version()
    for old in asking:
        prompts.ask(
            room, table, old.seat, question, position=old.position, turn=old.turn, card=old.card
        )


@action("drop-question", Role.CONSOLE, versioned=True)
def drop_question(call: Call) -> None:
    if not call.table.queue:
        raise ActionIgnored("No question is on show.")
    prompts.go_past(call.room, call.table)


@action("ask", Role.CONSOLE)
def ask(call: Call) -> None:
    """The facilitator's own question, or else a card, to one seat or to everyone, right now."""
    room, text = call.room, " ".join(call.text("wording", MAX_TEXT).split())
    if room.row.step != Step.PLAY:
        raise ActionRefused("Questions show during play. Go to Play first.")
    seats = [seat for seat in ([call.seat] if call.has("seat") else room.seats) if not seat.away]
    if not seats:
        raise ActionRefused("Nobody is at the table to answer.")
    question = Question(text=text) if text else prompts.draw_for(room, seats[0], None)
    if question is None:
        raise ActionRefused(NO_CARDS)
    for table in room.tables.values():
        position = table.queue[0].position - 1 if table.queue else 0
        if here := [seat for seat in seats if seat.table_id == table.row.pk]:
            table.raise_version()
        for seat in here:
            prompts.ask(room, table, seat, question, position=position, approved=bool(text))
