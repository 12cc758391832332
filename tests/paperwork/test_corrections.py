from datetime import UTC, datetime, timedelta

import pytest

from sessions.records.models import Addendum, Concern, Note, Session
from sessions.roster.services import add_child
from tests.factories import ResponseFactory, SessionFactory
from tests.paperwork.pages import url, words
from tests.safeforms.pages import confirm, filled, shown_on


@pytest.fixture
def session(group):
    return SessionFactory(group=group, started_at=datetime(2025, 3, 4, 10, 0, 20, tzinfo=UTC))


def send(me, session, name, field, **changes):
    page = me.get(url("correct-session", session))
    return me.post(url(name, session), filled(page, field, **changes), follow=True)


def addenda():
    return list(Addendum.objects.values_list("note__child__name", "text"))


def test_a_corrected_date_moves_the_session_and_amends_signed_notes(me, session, maya, open_note):
    answer = ResponseFactory(session=session, child=maya)
    open_note().sign(note="x")
    signed = Note.objects.get().frozen

    send(me, session, "correct-session", "day")
    assert addenda() == []
    send(me, session, "correct-session", "day", day="2025-03-03")

    session.refresh_from_db()
    answer.refresh_from_db()
    assert session.started_at == answer.asked_at == datetime(2025, 3, 3, 10, tzinfo=UTC)
    assert session.ended_at - session.started_at == timedelta(minutes=30)
    assert Note.objects.get().frozen == signed
    was, now = (f"March {day}, 2025 at 10:00 a.m. UTC" for day in (4, 3))
    assert addenda() == [("Maya", f"The start was corrected from {was} to {now}.")]


def test_the_leader_and_the_kind_can_be_corrected(me, session, colleague, outsider):
    assert "valid choice" in words(send(me, session, "correct-session", "day", led_by=outsider.pk))
    send(me, session, "correct-session", "day", led_by=colleague.pk, is_class="on")
    session.refresh_from_db()
    assert (session.led_by, session.led_by_name, session.kind) == (colleague, "Cal Osei", "class")


def test_a_stale_page_does_not_put_the_old_date_back(me, session):
    stale = filled(me.get(url("correct-session", session)), "day", is_class="on")
    send(me, session, "correct-session", "day", day="2025-03-03")
    assert "while your page was open" in words(me.post(url("correct-session", session), stale))
    assert Session.objects.get().started_at.day == 3


def test_a_missing_child_is_added_once(me, session, group, open_note):
    open_note().sign(note="x")
    nia = add_child(group, "Nia")
    asked = send(me, session, "add-missing-child", "child", child=nia.pk, status="late")
    assert "how many minutes" in words(asked)

    send(me, session, "add-missing-child", "child", child=nia.pk)
    again = me.post(url("add-missing-child", session), {"child": nia.pk, "status": "present"})

    assert "listed already" in words(again)
    assert nia.attendance.get().minutes == 30
    assert addenda() == [("Maya", "The group size was corrected from 3 children to 4 children.")]


def test_attendance_changed_after_signing_is_an_addendum(me, session, maya, theo, open_note):
    for child in (maya, theo):
        open_note(child=child).sign(note="x")
    late = {f"status-{maya.pk}": "late", f"minutes-{maya.pk}": 20}
    page = me.get(url("after-session", session))
    me.post(url("confirm-attendance", session), filled(page, "activity", **late))
    text = "Attendance was corrected from present (30 min) to late (20 min)."
    assert addenda() == [("Maya", text)]


def test_only_a_session_with_nothing_lasting_can_be_removed(
    me, client_of, owner, colleague, group, session, maya, open_note
):
    signed, flagged, unread, mistake = session, *SessionFactory.create_batch(3, group=group)
    running = SessionFactory(group=group, ended_at=None)
    open_note(session=signed).sign(note="x")
    Concern.objects.create(session=flagged, raised_by=owner)
    ResponseFactory(session=unread, child=maya, answer="hm", unread=True)
    refused = client_of(colleague).post(url("remove-session", mistake), follow=True)
    assert "Only the adult who led" in refused.text

    for each in (signed, flagged, unread, running, mistake):
        confirm(me, url("remove-session", each), on=url("correct-session", each))

    assert set(Session.objects.all()) == {signed, flagged, unread, running}


def test_an_old_page_removes_no_session_that_has_gained_a_draft(me, session, maya):
    old = me.get(url("correct-session", session))
    Note.objects.create(session=session, child=maya)

    assert (
        "Not done yet" in me.post(url("remove-session", session), shown_on(old), follow=True).text
    )
    assert Session.objects.contains(session)
