"""A child's seat, the shared table screen, and a tablet that waits to be let in."""

from collections.abc import Hashable
from functools import lru_cache

from django.utils.text import get_text_list
from django.utils.translation import gettext

from sessions.live.actors import Actor
from sessions.live.codes import badge
from sessions.live.language import language
from sessions.live.models import Device, Prompt, Seat, Step, Table
from sessions.live.room import LiveRoom
from sessions.live.screens.pieces import fresh, piece
from sessions.live.screens.table import ShownTable, question_card
from sessions.records.models import CheckIn, Feeling

MOMENTS = {"check-in": CheckIn.Moment.IN, "check-out": CheckIn.Moment.OUT}
NEXT_STEP = dict(zip(Step.values, Step.values[1:], strict=False))


def waiting_regions(device: Device) -> dict[str, str]:
    picture, word = badge(device.badge)
    return {"stage": piece("live/tablet/waiting.html", picture=picture, word=word)}


def wants_larger_text(actor: Actor) -> bool:
    seats = [actor.seat] if actor.seat else actor.table.seats if actor.table else []
    return any(seat.child and seat.child.larger_text for seat in seats)


def readers(room: LiveRoom) -> str:
    names = [adult.name_for_children for adult in room.staff.values()]
    return names[0] if len(names) == 1 else str(get_text_list([*names], gettext("and")))


def tablet_stage(shown: ShownTable, seat: Seat | None) -> str:
    phase = _phase(shown, seat)
    return shown.stage(phase, _content(shown, seat, phase))


def tablet_regions(shown: ShownTable, actor: Actor) -> dict[str, str]:
    match = shown.play.match if shown.play else shown.room.row
    return {
        "stage": tablet_stage(shown, actor.seat),
        "controls": _controls(shown, actor),
        "rules": _rules(match.game, language(), **match.options),
    }


@lru_cache(maxsize=256, typed=True)
def _rules(game: str, _language: str, /, **options: Hashable) -> str:
    return fresh("live/tablet/rules.html", game=game, options=options)


def _phase(shown: ShownTable, seat: Seat | None) -> str:
    if seat is None or shown.phase == "paused":
        return shown.phase
    if seat.paused or seat.away == Seat.Away.LEFT:
        return "paused"
    return "break" if seat.away == Seat.Away.BREAK else shown.phase


def _prompt_for(shown: ShownTable, seat: Seat | None) -> Prompt | None:
    if _phase(shown, seat) != "question":
        return None
    own = (prompt for prompt in shown.table.asking if prompt.seat is seat)
    return next(own, shown.table.next_to_answer)


def _may_answer(prompt: Prompt, seat: Seat | None) -> bool:
    return not prompt.response.is_settled and (seat is None or seat is prompt.seat)


def _content(shown: ShownTable, seat: Seat | None, phase: str) -> str:
    room = shown.room
    if prompt := _prompt_for(shown, seat):
        return _question(shown, seat, prompt)
    match phase:
        case "play" | "round":
            return shown.board("seat", seat) if seat else shown.board("table")
        case "lobby":
            me = shown.tag_of(seat) if seat else None
            everyone = tuple(map(shown.tag_of, shown.table.seats))
            return piece("live/tablet/lobby.html", me=me, everyone=everyone)
        case "agreements":
            lines = tuple(filter(None, map(str.strip, room.session.group.agreements.splitlines())))
            return piece("live/tablet/agreements.html", lines=lines)
        case "check-in" | "check-out":
            child_id, moment = seat.child_id if seat else None, MOMENTS[phase]
            return piece(
                "live/tablet/check_in.html",
                moment=moment.value,
                feelings=tuple(Feeling),
                private=child_id is not None,
                done=(child_id, moment) in room.check_ins,
                readers=readers(room),
            )
        case "over":
            return piece(
                "live/tablet/over.html",
                winners=shown.winners,
                together=shown.won_together,
                everyone=tuple(each for each in shown.players if not each.away),
            )
        case _:
            return piece(f"live/tablet/{phase}.html")


def _question(shown: ShownTable, seat: Seat | None, prompt: Prompt) -> str:
    # A shared screen puts the question in the language of the child whom it asks.
    asked = prompt.seat.child
    spoken = asked.language if seat is None and asked else language()
    may_answer = _may_answer(prompt, seat)
    return piece(
        "live/tablet/question.html",
        question=question_card(prompt, spoken),
        asked=shown.tag_of(prompt.seat),
        may_answer=may_answer,
        settled=prompt.response.is_settled,
        readers=readers(shown.room) if may_answer and seat and asked else "",
        may_use_words=may_answer and seat is not None and seat.words_may_be_recorded,
    )


def _controls(shown: ShownTable, actor: Actor) -> str:
    room, table, seat = shown.room, shown.table, actor.seat
    phase, prompt = _phase(shown, seat), _prompt_for(shown, seat)
    answering = prompt.response.pk if prompt and _may_answer(prompt, seat) else None
    shared = {
        "phase": phase,
        "answering": answering,
        "all_answered": bool(prompt) and all(each.response.is_settled for each in table.asking),
    }
    if seat:
        return piece(
            "live/tablet/seat_controls.html",
            may_take_a_break=not seat.away and seat.child is not None,
            may_use_words=seat.words_may_be_recorded,
            goes_on=room.row.self_paced and not seat.away,
            **shared,
        )
    handed_over = actor.device is not None and actor.device.own == Device.Own.HANDED_OVER
    return piece(
        "live/tablet/table_controls.html",
        next_step=NEXT_STEP.get(room.row.step) if len(room.tables) == 1 else None,
        may_resume=table.row.paused == Table.PausedFrom.TABLE,
        console=room.row.pk if handed_over else None,
        **shared,
    )
