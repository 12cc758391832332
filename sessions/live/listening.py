"""Who has the floor at a table, who comes next, and which screens may answer for them."""

from games.contract import MAX_PLAYERS
from sessions.live import prompts
from sessions.live.actors import Actor, Role
from sessions.live.models import Prompt, Seat
from sessions.live.room import LiveRoom, LiveTable
from sessions.records.models import Response


def may_answer(room: LiveRoom, actor: Actor, prompt: Prompt) -> bool:
    """Return whether this tablet may tap "I said it" or "Pass" for a prompt that is on show."""
    if prompt.seat is None or prompt.response.is_settled:
        return False
    if actor.seat:
        return prompt.seat is actor.seat and not actor.seat.paused
    return is_in_the_open(room, prompt)


def may_choose(room: LiveRoom, actor: Actor, prompt: Prompt) -> bool:
    """Return whether this tablet may tap a choice for a prompt on show, or change that choice."""
    if prompt.seat is None or (prompt.response.is_settled and not prompt.response.is_tapped):
        return False
    if actor.seat:
        return prompt.seat is actor.seat and not actor.seat.paused
    return not (room.has_tablet(prompt.seat) or prompt.chosen_on_own_tablet)


def is_in_the_open(room: LiveRoom, prompt: Prompt) -> bool:
    """Return False for the adult's scale or choices, put to a child with a tablet of their own."""
    if prompt.turn or prompt.seat is None or not room.has_tablet(prompt.seat):
        return True
    return not prompt.response.face().to_tap


def may_go_past(room: LiveRoom, table: LiveTable, actor: Actor) -> bool:
    """Return whether this tablet may put away the question on show."""
    if not actor.may_go_on(room):
        return False
    if table.queue[0].seat is None:
        return speaks_for_the_room(room, table, actor)
    # A listener must not take away the chance to change a choice.
    is_a_listener = actor.seat and all(each.seat is not actor.seat for each in table.asking)
    return not is_a_listener and all(each.response.is_settled for each in table.asking)


def is_taken_as_said(room: LiveRoom, table: LiveTable) -> bool:
    """Return whether going on from the console records an answer: a lone child's, asked aloud."""
    speaker = table.speaker
    if speaker is None or table.asks_each_child or speaker.response.is_settled:
        return False
    return is_in_the_open(room, speaker)


def may_count_hands(room: LiveRoom, table: LiveTable, actor: Actor) -> bool:
    """Return whether this screen may start a count of hands for the question on show.

    That ends the question for the children, so nobody may be choosing in private.
    """
    asked = table.queue[0].response
    if (
        room.phase(table) != "question"
        or asked.hands
        or not speaks_for_the_room(room, table, actor)
    ):
        return False
    everywhere = prompts.tables_asked(room, table)
    if not all(is_in_the_open(room, prompt) for _table, here in everywhere for prompt in here):
        return False
    if actor.role is Role.CONSOLE:
        return asked.is_for_the_room or not all(map(room.has_tablet, table.seats))
    return asked.is_for_the_room or room.game_at(table).max_players > MAX_PLAYERS


def speaks_for_the_room(room: LiveRoom, table: LiveTable, actor: Actor) -> bool:
    """Return whether this screen is the adult's, or the shared one of the only table asked."""
    if actor.role is Role.TABLE and actor.device and not actor.device.own:
        return len(prompts.tables_asked(room, table)) == 1
    return actor.seat is None


def offered_next(room: LiveRoom, table: LiveTable, actor: Actor) -> Prompt | None:
    """Return whom a shared screen can turn to, once it has nothing to ask of the speaker."""
    if actor.role is not Role.TABLE or not actor.may_go_on(room):
        return None
    if table.speaker and may_answer(room, actor, table.speaker):
        return None
    return next_speaker(room, table)


def heard_by(room: LiveRoom, seat: Seat) -> Prompt | None:
    """Return the speaker's prompt, if this seat has nothing to do but listen to it."""
    table = room.tables[seat.table_id]
    speaker = table.speaker
    if room.phase(table) != "question" or seat.away or seat.paused or speaker is None:
        return None
    own = next((each for each in table.asking if each.seat is seat), None)
    is_busy = own and (own is speaker or not own.response.is_settled or own.response.is_a_poll)
    return None if is_busy else speaker


def next_speaker(room: LiveRoom, table: LiveTable, *, for_the_adult: bool = False) -> Prompt | None:
    """Return the next child clockwise who has not answered.

    The adult also turns to a later child whose answer she has not yet confirmed or read.
    """
    if not table.asks_each_child:
        return None
    asking, speaker = table.asking, table.speaker
    place = asking.index(speaker) if speaker else -1
    later, earlier = asking[place + 1 :], asking[: max(place, 0)]

    def is_due(prompt: Prompt) -> bool:
        response = prompt.response
        if response.is_settled:
            is_unheard = response.awaits_the_adult or response.unread
            return for_the_adult and is_unheard and prompt in later
        return is_in_the_open(room, prompt)

    return next(filter(is_due, (*later, *earlier)), None)


def turn_to(room: LiveRoom, table: LiveTable, prompt: Prompt) -> None:
    """Give a child the floor. A jot is the last speaker's answer, except in a poll."""
    if (last := table.speaker) and last is not prompt and not last.response.is_a_poll:
        prompts.take_jot_as_answer(last.response)
    table.row.speaker = prompt.response_id
    table.row.save(update_fields=["speaker"])


def note_who_spoke(room: LiveRoom, table: LiveTable, response: Response) -> None:
    """Keep a jot box for this answer, under those for earlier answers to the same question."""
    earlier = (room.responses.get(pk) for pk in table.row.just_spoke if pk != response.pk)
    kept = [each.pk for each in earlier if each and prompts.are_one_question(each, response)]
    table.row.just_spoke = [*kept, response.pk][-MAX_PLAYERS:]
    table.row.save(update_fields=["just_spoke"])


def forget_who_spoke(table: LiveTable) -> None:
    """Drop those jot boxes, as the adult has moved on."""
    if table.row.just_spoke:
        table.row.just_spoke = []
        table.row.save(update_fields=["just_spoke"])
