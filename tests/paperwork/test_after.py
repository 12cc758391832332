from datetime import UTC, datetime

import pytest

from sessions.paperwork.notes.owed import unfinished_sessions
from sessions.records.models import Attendance, Session
from tests.factories import ResponseFactory
from tests.paperwork.pages import Form, dom, url, words

PAPER = {"day": "2025-03-04", "start": "10:00", "minutes": 25, "activity": "Real cards"}


@pytest.fixture
def attendance_form(me, session):
    def opened():
        page = dom(me.get(url("after-session", session)))
        [form] = page.xpath("//form[@action=$url]", url=url("confirm-attendance", session))
        return lambda changes: me.post(form.action, dict(form.form_values()) | changes)

    return opened


def minutes(session):
    return list(session.attendance.order_by("pk").values_list("status", "minutes"))


def write_summary(client, session):
    return Form(client, url("after-session", session), url("save-summary", session))


def test_minutes_follow_the_status_and_the_length(attendance_form, session, maya, theo):
    late = {f"status-{theo.pk}": "late", f"minutes-{theo.pk}": 20}
    attendance_form()({"minutes": 40, f"status-{maya.pk}": "absent", **late})
    assert minutes(session) == [("absent", 0), ("late", 20), ("present", 40)]
    attendance_form()({f"status-{maya.pk}": "present", f"status-{theo.pk}": "present"})
    assert minutes(session) == [("present", 40)] * 3


def test_fewer_minutes_for_a_present_child_are_kept(attendance_form, session, maya):
    attendance_form()({f"minutes-{maya.pk}": 18})
    attendance_form()({})
    assert minutes(session)[0] == ("present", 18)


@pytest.mark.parametrize(
    ("entered", "message"),
    [("31", "only 30 minutes"), ("", "how many minutes Maya"), ("9" * 30, "less than or equal")],
)
def test_impossible_minutes_are_refused(attendance_form, session, maya, entered, message):
    page = attendance_form()({f"status-{maya.pk}": "late", f"minutes-{maya.pk}": entered})
    assert message in words(page)
    assert Session.objects.get().attendance_confirmed_at is None


@pytest.mark.parametrize("status", [Attendance.Status.LATE, Attendance.Status.LEFT_EARLY])
def test_part_of_a_session_is_not_counted_as_all_of_it(attendance_form, session, maya, status):
    page = attendance_form()({f"status-{maya.pk}": status})
    assert "how many minutes Maya" in words(page)
    assert Session.objects.get().attendance_confirmed_at is None


@pytest.mark.parametrize("recorded", [{}, {"status": "late", "minutes": 6}])
def test_a_late_childs_proposal_is_asked_for_when_the_length_changes(
    me, attendance_form, session, maya, theo, recorded
):
    Session.objects.update(minutes=6)
    session.attendance.update(minutes=6)
    session.attendance.filter(child=maya).update(**recorded)

    page = attendance_form()({"minutes": 30, f"status-{maya.pk}": "late"})

    assert "how many minutes Maya" in words(page)
    assert Session.objects.get().attendance_confirmed_at is None
    [form] = dom(page).xpath("//form[@data-attendance]")
    shown = dict(form.form_values())
    assert (shown[f"minutes-{maya.pk}"], shown[f"minutes-{theo.pk}"]) == ("", "30")
    # Once it is typed, the same number is an answer.
    me.post(form.action, shown | {"minutes": 35, f"minutes-{maya.pk}": 6})
    assert minutes(session) == [("late", 6), ("present", 35), ("present", 35)]
    attendance_form()({"minutes": 40})
    assert minutes(session) == [("late", 6), ("present", 40), ("present", 40)]


def test_a_child_recorded_as_late_by_seconds_keeps_their_minutes(attendance_form, session, maya):
    session.attendance.filter(child=maya).update(status="late")
    attendance_form()({})
    assert Session.objects.get().attendance_confirmed_at
    assert minutes(session)[0] == ("late", 30)


def test_attendance_is_not_overwritten_silently(attendance_form, session, maya):
    first, second = attendance_form(), attendance_form()
    first({f"status-{maya.pk}": "absent"})
    assert "was changed to “Absent”" in words(second({}))
    assert minutes(session)[0] == ("absent", 0)


def test_the_summary_is_not_overwritten_silently(me, client_of, colleague, session):
    mine, theirs = write_summary(me, session), write_summary(client_of(colleague), session)
    theirs.save(text="Theirs")
    assert mine.save(text="Mine").json()["theirs"] == {"text": "Theirs"}


def test_answers_stay_unread_until_they_are_opened(me, session, maya):
    shown = ResponseFactory(session=session, child=maya, how="typed", answer="hm", unread=True)
    assert "1 new" in words(me.get(url("after-session", session)))
    assert session.responses.get().unread
    later = ResponseFactory(session=session, child=maya, how="typed", answer="oh", unread=True)
    me.post(url("read-answers", session), {"answers": shown.pk})
    assert session.responses.get(unread=True) == later


def test_a_group_owes_attendance_and_a_note_for_each_child_who_came(
    owner, outsider, attendance_form, open_note, maya, theo
):
    [owed] = unfinished_sessions(owner)
    assert (owed.owes_attendance, owed.owes_summary, owed.notes_owed) == (True, True, 3)
    assert not unfinished_sessions(outsider)
    attendance_form()({f"status-{theo.pk}": "absent"})
    open_note().sign(note="x")
    [owed] = unfinished_sessions(owner)
    assert (owed.owes_attendance, owed.notes_owed) == (False, 1)
    open_note(child=owed.group.current_children()[2]).sign(note="x")
    assert not unfinished_sessions(owner)


def test_a_class_owes_attendance_and_one_summary(me, owner, attendance_form, session):
    Session.objects.update(kind=Session.Kind.CLASS)
    attendance_form()({})
    assert [owed.notes_owed for owed in unfinished_sessions(owner)] == [0]
    assert "Write each child’s note" not in words(me.get(url("after-session", session)))
    write_summary(me, session).save(text="We breathed.")
    assert not unfinished_sessions(owner)


def test_a_session_with_real_cards_is_entered_afterwards(me, owner, group, maya):
    owner.time_zone = "America/New_York"
    owner.save()
    me.post(url("paper-session", group), PAPER | {"topics": "Losing"})
    session = Session.objects.get(on_paper=True)
    assert session.started_at == datetime(2025, 3, 4, 15, 0, tzinfo=UTC)
    assert minutes(session) == [("present", 25)] * 3
    note = words(me.get(url("note", session, maya)))
    assert "Losing" in note
    assert "0 answers" not in note


@pytest.mark.parametrize("day", ["2199-01-01", "0001-01-01", "9999-12-31", "soon"])
def test_a_paper_session_needs_a_real_day_in_the_past(me, group, day):
    assert me.post(url("paper-session", group), PAPER | {"day": day}).context["form"].errors["day"]
