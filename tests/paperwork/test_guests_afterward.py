"""Correcting who joined a session that has ended."""

import pytest

from sessions.records.attendance import record_guest
from sessions.records.models import Addendum, Note, Session
from tests.factories import mark_absent
from tests.paperwork.pages import every_form, url, words
from tests.safeforms.pages import filled, submit


def guests():
    return Session.objects.get().guest_names


def test_a_guest_is_added_renamed_and_removed(me, open_note, session):
    submit(me, url("guests", session), {"guests": " Mum \r\n\r\nMs.  Ortiz\r\nMum"})
    assert "Mum; Ms. Ortiz" in words(open_note().page)
    submit(me, url("guests", session), {"guests": "Mom"})
    assert "Joined by Mom" in words(me.get(url("after-session", session)))
    refused = submit(me, url("guests", session), {"guests": "x" * 61})
    assert ("up to 60 characters" in words(refused), guests()) == (True, ["Mom"])
    submit(me, url("guests", session), {"guests": ""})
    assert guests() == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Grandma", "Joined by: Grandma"),
        ("Theo’s mom", "Joined by: A peer’s mom"),
        ("", "Joined by: None"),
    ],
)
def test_a_signed_note_stays_and_gets_an_addendum_that_names_no_peer(
    me, client_of, colleague, open_note, session, group, maya, typed, said
):
    record_guest(session, "Mom")
    mark_absent(session, "Imani")
    open_note().sign(note="Fine.")
    open_note(child=group.current_children()[2]).sign(note="Away.")
    signed = Note.objects.get(child=maya).frozen

    for _ in range(2):
        submit(client_of(colleague), url("guests", session), {"guests": typed})

    addendum = Addendum.objects.get()
    assert (addendum.note.child, addendum.author, addendum.note.frozen) == (maya, colleague, signed)
    copies = every_form(me, url("note-export", session, maya))
    before, _, after = copies[0].partition("The record was changed")
    assert ("Joined by: Mom" in before, said in after) == (True, True)
    assert "Theo" not in copies[0] + copies[2] + str(addendum.frozen) + addendum.note.text


def test_a_stale_tab_does_not_drop_a_colleagues_guest(me, session):
    stale = filled(me.get(url("guests", session)), "guests", guests="Dad")
    record_guest(session, "Mom")

    assert "was changed to “Mom”" in words(me.post(url("guests", session), stale))
    assert guests() == ["Mom"]
