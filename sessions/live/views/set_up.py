"""The page that starts a session, with the group's last choices already made."""

from typing import Any

from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.lengths import estimate
from games.registry import GAMES
from questions.picker import SelectionForm
from questions.selection import Selection
from sessions.live.errors import ActionRefused
from sessions.live.forms import CARRY_ON, GameForm, RoomForm
from sessions.live.opening import SessionSetUp, open_room, unfinished_matches
from sessions.live.question_pool import questions_met
from sessions.roster.access import get_group
from sessions.roster.models import Group
from sessions.staff.models import StaffRequest

NOT_REMEMBERED = ("present", "options")


def set_up(request: StaffRequest, pk: int) -> HttpResponse:
    group = get_group(request.user, pk)
    running = group.sessions.filter(ended_at=None).first()
    if running and not running.is_from_an_earlier_day:
        return redirect("live:console", running.pk)
    if group.archived_at:
        messages.warning(request, "This group is archived. Bring it back to start a session.")
        return redirect("records:group", group.pk)

    data = request.POST if request.method == "POST" else None
    unfinished, last = unfinished_matches(group), group.last_choices
    initial = {"game": next(iter(GAMES))} | last.get("form", {})
    if unfinished:
        initial["game"] = CARRY_ON
    room_form = RoomForm(data, group, initial=initial)
    if len(room_form.children) == 1:
        room_form.initial["adult_plays"] = True
    game_form = GameForm(data, initial=initial, may_carry_on=bool(unfinished))
    context = _picker(request, group, data)
    if all([room_form.is_valid(), game_form.is_valid(), context["picker"].is_valid()]):
        try:
            return _start(request, group, room_form, game_form, context["picker"].selection())
        except ActionRefused as refusal:
            game_form.add_error(None, str(refusal))
        except IntegrityError:  # A second tap, or a co-facilitator, got there first.
            return redirect("live:set-up", group.pk)
    context |= {
        "group": group,
        "running": running,
        "room_form": room_form,
        "game_form": game_form,
        "unfinished": unfinished,
        "unfinished_game": GAMES[unfinished[0].game] if unfinished else None,
    }
    return render(request, "live/set_up.html", context)


def _start(
    request: StaffRequest,
    group: Group,
    room_form: RoomForm,
    game_form: GameForm,
    selection: Selection,
) -> HttpResponse:
    chosen, game = room_form.cleaned_data, game_form.cleaned_data
    plan = SessionSetUp(
        children=[child for child in room_form.children if child.pk in chosen["present"]],
        selection=selection,
        game=game["game"],
        options=game.get("options", {}),
        carry_on=game["game"] == CARRY_ON,
        adult_plays=chosen["adult_plays"],
        minutes=chosen["minutes"],
        tables=chosen["tables"],
        self_paced=room_form.self_paced,
        approve_first=chosen["approve_first"],
        hide_counts=chosen["hide_counts"],
    )
    room = open_room(group, request.user, plan)
    form = {name: value for name, value in (chosen | game).items() if name not in NOT_REMEMBERED}
    group.last_choices = {"form": form | {"game": room.game}, "selection": selection.to_json()}
    group.save(update_fields=["last_choices"])
    return redirect("live:console", room.pk)


@require_POST
def questions(request: StaffRequest, pk: int) -> HttpResponse:
    context = _picker(request, get_group(request.user, pk), request.POST)
    return render(request, "questions/_picker.html", context)


def _picker(request: StaffRequest, group: Group, data: Any) -> dict[str, Any]:
    last = group.last_choices.get("selection")
    picker = SelectionForm(
        data,
        user=request.user,
        initial_selection=Selection.from_json(last) if last else None,
        met=questions_met(group.pk),
    )
    return {"picker": picker, "refresh_url": reverse("live:set-up-questions", args=[group.pk])}


@require_POST
def length(request: StaffRequest, pk: int) -> HttpResponse:
    room_form, game_form = (
        RoomForm(request.POST, get_group(request.user, pk)),
        GameForm(request.POST),
    )
    context = {}
    if room_form.is_valid() and game_form.is_valid():
        game = game_form.cleaned_data
        context = {
            "length": estimate(GAMES[game["game"]], room_form.players_at_a_table, game["options"]),
            "minutes": room_form.cleaned_data["minutes"],
        }
    return render(request, "live/length.html", context)
