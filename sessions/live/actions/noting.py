"""What goes on record beside the answers. None of it raises a table's version."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from sessions.live import prompts
from sessions.live.actions.base import MAX_SHARED_WORDS, Call, action, found
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.records.models import CheckIn, Concern, Feeling, GoalTry, QuickNote, Response


@action("check-in", Role.SEAT, Role.CONSOLE, after_end=True)
def check_in(call: Call) -> None:
    child, moment = found(call.seat.child), call.one_of("moment", CheckIn.Moment.values)
    if not call.has("feeling"):
        raise ActionRefused(_("Pick a feeling first."))
    call.room.check_ins[child.pk, moment], _is_new = CheckIn.objects.update_or_create(
        session=call.room.session,
        child=child,
        moment=moment,
        defaults={
            "feeling": call.one_of("feeling", Feeling.values),
            "size": int(call.one_of("size", ("1", "2", "3", "4", "5"))),
            "entered_by_adult": call.from_console,
            "at": timezone.now(),
        },
    )


@action("jot", Role.CONSOLE, after_end=True)
def jot(call: Call) -> None:
    response = call.response
    seat = next((seat for seat in call.room.seats if seat.child_id == response.child_id), None)
    if seat is None or not seat.words_may_be_recorded:
        raise ActionRefused("Words are not recorded for this player.")
    if response.shown_at is None:
        raise ActionIgnored("That question has not been asked.")
    prompts.change(response, jot=_merged(call, response.jot))
    if response.jot and response.status == Response.Status.WITHDRAWN:
        # The adult was still writing when the question was taken back.
        prompts.change(response, status=Response.Status.SHOWN)


@action("note", Role.CONSOLE, after_end=True)
def quick_note(call: Call) -> None:
    if not (text := call.text("text").strip()):
        raise ActionRefused("Write the note first.")
    child = call.seat.child if call.has("seat") else None
    QuickNote.objects.create(
        session=call.room.session, child=child, author=call.facilitator, text=text
    )
    call.reply["message"] = "Note saved."


@action("mark", Role.TABLE)
def mark_this_moment(call: Call) -> None:
    session = call.room.session
    QuickNote.objects.create(session=session, author_id=session.led_by_id, is_mark=True)


@action("goal", Role.CONSOLE, after_end=True)
def goal_try(call: Call) -> None:
    room, pk = call.room, call.number("goal")
    goal = found(next((goal for goal in room.goals if goal.pk == pk), None))
    result = call.one_of("result", GoalTry.Result.values)
    room.goal_tries.append(GoalTry.objects.create(session=room.session, goal=goal, result=result))


@action("undo-goal", Role.CONSOLE)
def take_back_goal_try(call: Call) -> None:
    tries = [each for each in call.room.goal_tries if each.goal_id == call.number("goal")]
    if not tries:
        raise ActionIgnored("No try has been recorded today.")
    call.room.goal_tries.remove(tries[-1])
    tries[-1].delete()


@action("flag", Role.CONSOLE, after_end=True)
def flag_concern(call: Call) -> None:
    """One tap keeps the time and whatever words there are so far."""
    concern = Concern(session=call.room.session, raised_by=call.facilitator)
    if call.has("response") and (response := call.response).child_id is not None:
        concern.response, concern.child_id = response, response.child_id
        concern.words = response.exact_words
    elif call.has("seat"):
        concern.child_id = call.seat.child_id
    concern.save()
    call.room.concerns[concern.pk] = concern
    call.reply["open"] = reverse("live:concern", args=[call.room.row.pk, concern.pk])


@action("concern-words", Role.CONSOLE, after_end=True)
def concern_words(call: Call) -> None:
    concern = _open_concern(call)
    concern.words = _merged(call, concern.words)
    concern.save(update_fields=["words"])


@action("concern-child", Role.CONSOLE, after_end=True)
def concern_child(call: Call) -> None:
    concern, child_id = _open_concern(call), call.seat.child_id
    if concern.child_id != child_id:
        concern.child_id = child_id
        if not _quotes_its_source(call, concern):
            concern.response = None
        concern.save(update_fields=["child", "response"])


@action("concern-answer", Role.CONSOLE, after_end=True)
def concern_answer(call: Call) -> None:
    """Gives a concern the answer that it began with. What the adult has written stays."""
    concern, response = _open_concern(call), call.response
    if concern.response_id is not None or response.child_id is None:
        raise ActionIgnored("It cannot begin with that answer.")
    concern.response, concern.child_id = response, concern.child_id or response.child_id
    if response.exact_words not in concern.words:
        concern.words = "\n".join(filter(None, (response.exact_words, concern.words)))
    concern.save(update_fields=["response", "child", "words"])


@action("concern-unrelated", Role.CONSOLE, after_end=True)
def concern_unrelated(call: Call) -> None:
    """A child may speak up during another's question. The copied words go; the adult's stay."""
    concern = _open_concern(call)
    copied = found(call.room.responses.get(concern.response_id or 0)).exact_words
    if copied and f"{concern.words}\n".startswith(f"{copied}\n"):
        concern.words = concern.words.removeprefix(copied).lstrip()
    concern.response = None
    concern.save(update_fields=["words", "response"])


def _quotes_its_source(call: Call, concern: Concern) -> bool:
    """One child may tell about another. What they said must stay out of their own note too."""
    source = call.room.responses.get(concern.response_id or 0)
    words = (source.answer, source.jot) if source else ()
    return any(each in concern.words for each in words if each)


def _open_concern(call: Call) -> Concern:
    concern = found(call.room.concerns.get(call.number("concern")))
    if concern.closed_at is not None:
        raise ActionRefused("This concern has been closed, so its words no longer change.")
    return concern


def _merged(call: Call, stored: str) -> str:
    """`base` is the text that the writer started from. If another wrote since, both are kept."""
    # Merging may have passed the limit, and such a text can still be corrected.
    text = call.text("text", max(MAX_SHARED_WORDS, len(stored)))
    base = call.sent.get("base", "")
    if isinstance(base, str) and stored != base and not text.startswith(stored):
        added = text.removeprefix(base).strip()
        text = "\n".join(filter(None, (stored, added)))
    call.reply["text"] = text
    return text
