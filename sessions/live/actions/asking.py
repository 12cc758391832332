"""The facilitator's say in which question comes up."""

from games.registry import GAMES
from questions.cards import MAX_CHOICE, MAX_CHOICES, MAX_TEXT
from questions.models import Question
from sessions.live import polls, prompts
from sessions.live.actions.base import ActionRequest, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.models import Prompt, Seat, Step

NO_CARDS = (
    "Today’s questions have been deleted, or their deck is no longer shared. "
    "Ask one of your own instead."
)
KINDS = ("", "scale", "choices")


@action("approve", Role.CONSOLE, Role.TABLE, versioned=True)
def approve(request: ActionRequest) -> None:
    """Let a waiting question through, from the console or from a handed-over computer."""
    if not (request.from_console or request.actor.is_handed_over):
        raise ActionIgnored("The question waits for the console.")
    if request.room.phase(request.table) != "approval":
        raise ActionIgnored("No question is waiting to be shown.")
    prompts.bring_up(request.room, request.table, approved=True)
    request.table.raise_version()


@action("swap", Role.CONSOLE, versioned=True)
def swap(request: ActionRequest) -> None:
    """Ask another card of those who are being asked. What they answered so far is kept."""
    room, table = request.room, request.table
    if not (asking := table.asking):
        raise ActionIgnored("No question is on show.")
    prompts.put_away(table, asking)
    suit = asking[0].extras.get("suit", "")
    question = prompts.draw_for(room, asking[0].seat, asking[0].card, suit)
    if question is None:
        raise ActionRefused(NO_CARDS)
    table.raise_version()
    copy = prompts.copy_of(question, suit)
    asked = [
        prompts.ask(
            room, table, old.seat, copy, position=old.position, turn=old.turn, card=old.card
        )
        for old in asking
    ]
    polls.start_poll(room, asked)


@action("drop-question", Role.CONSOLE, versioned=True)
def drop_question(request: ActionRequest) -> None:
    if not request.table.queue:
        raise ActionIgnored("No question is on show.")
    prompts.go_past(request.room, request.table)


@action("suit-topic", Role.CONSOLE)
def give_suit_a_topic(request: ActionRequest) -> None:
    """Tie a suit to a topic for every table, from the next question on."""
    pool, topic = request.room.pool, request.text("value")
    suit = request.one_of("suit", [suit for game in GAMES.values() for suit in game.suits])
    if topic and topic not in pool.topics():
        raise ActionRefused(f"Today’s questions no longer have the topic “{topic}”.")
    pool.give_topic(suit, topic)


@action("ask", Role.CONSOLE)
def ask(request: ActionRequest) -> None:
    """Ask the facilitator's own question, or else a card, of one seat or of everyone, now."""
    room, text = request.room, " ".join(request.text("wording", MAX_TEXT).split())
    if room.row.step != Step.PLAY:
        raise ActionRefused("Questions show during play. Go to Play first.")
    seats = [
        seat for seat in ([request.seat] if request.has("seat") else room.seats) if not seat.away
    ]
    if not text and request.one_of("kind", KINDS):
        raise ActionRefused("Type your question first.")
    if not seats:
        raise ActionRefused("Nobody is at the table to answer.")
    question = _own_question(request, text) if text else prompts.draw_for(room, seats[0], None)
    if question is None:
        raise ActionRefused(NO_CARDS)
    polls.start_poll(room, _ask_now(request, seats, prompts.copy_of(question), approved=bool(text)))


@action("ask-everybody", Role.CONSOLE)
def ask_everybody(request: ActionRequest) -> None:
    """Ask one child's card of all the others too. That child keeps their answer."""
    room, response = request.room, request.response
    table = next(
        (t for t in room.tables.values() if t.queue and t.queue[0].response is response), None
    )
    if table is None or room.phase(table) != "question" or len(table.asking) > 1:
        raise ActionIgnored("That question is not on show to one child.")
    first, copy = table.queue[0], prompts.copy_again(table.queue[0])
    table.raise_version()
    # From here on it is the adult's question, which no undo takes back.
    first.turn, first.version = "", table.row.version
    first.save(update_fields=["turn", "version"])
    here = [
        prompts.ask(room, table, seat, copy, position=first.position, approved=True)
        for seat in table.seats
        if seat is not first.seat and not seat.away
    ]
    elsewhere = [seat for seat in room.seats if seat.table_id != table.row.pk and not seat.away]
    polls.start_poll(room, [first, *here, *_ask_now(request, elsewhere, copy, approved=True)])


def _own_question(request: ActionRequest, text: str) -> Question:
    kind = request.one_of("kind", KINDS)
    if kind != "choices":
        return Question(text=text, scale=kind == "scale")
    lines = (" ".join(line.split()) for line in request.text("choices").splitlines())
    choices = list(dict.fromkeys(filter(None, lines)))
    if not 1 < len(choices) <= MAX_CHOICES or max(map(len, choices)) > MAX_CHOICE:
        raise ActionRefused(
            f"Give 2 to {MAX_CHOICES} choices, one on each line, of up to {MAX_CHOICE} characters."
        )
    return Question(text=text, choices="\n".join(choices))


def _ask_now(
    request: ActionRequest, seats: list[Seat], copy: prompts.Copy, *, approved: bool
) -> list[Prompt]:
    """Put a question to these seats, ahead of whatever their tables have queued."""
    room, asked = request.room, []
    for table in room.tables.values():
        position = table.queue[0].position - 1 if table.queue else 0
        if here := [seat for seat in seats if seat.table_id == table.row.pk]:
            table.show(None)
        for seat in here:
            asked.append(prompts.ask(room, table, seat, copy, position=position, approved=approved))
    return asked
