import pytest

from sessions.groups.erasure.erasing import erase_child
from sessions.records.attendance import record_guest
from sessions.records.models import Note, Phrases
from tests.factories import GroupFactory, mark_absent
from tests.paperwork.pages import dom, every_form, put_back, url, words
from tests.safeforms.pages import submit


@pytest.mark.parametrize(
    ("guest", "written", "joined_by", "signed"),
    [
        ("Mom", "Her mom helps her.", "Mom", "Her mom helps her."),
        ("Theo’s mom", "Theo’s mom dealt.", "A peer’s mom", "A peer’s mom dealt."),
        ("Aide (Theo)", "Fine.", "Aide (a peer)", "Fine."),
        (
            "Ms. Okafor",
            "Ms. Okafor’s turn, then Okafor.",
            "Ms. Okafor",
            "Ms. Okafor’s turn, then a peer.",
        ),
        ("Priya", "Priya dealt.", "Priya", "Priya dealt."),
        ("Imani", "Imani dealt.", "Imani", "A peer dealt."),  # It could be either.
    ],
)
def test_a_note_says_who_joined(
    me, owner, open_note, session, maya, theo, guest, written, joined_by, signed
):
    theo.legal_name = "Theo Okafor"
    theo.save()
    GroupFactory(owner=owner, children=["Priya"])
    record_guest(session, guest)
    record_guest(session, guest)

    open_note().sign(note=written)

    copy = every_form(me, url("note-export", session, maya))[0]
    assert f"Joined by: {joined_by}\n" in copy
    assert f"Note: {signed}\n" in copy
    assert "Theo" not in str(Note.objects.get().frozen)


def test_a_note_is_signed_on_its_facts_and_summary_alone(open_note, session):
    session.summary = "Theo and Maya practiced waiting."
    session.save()

    assert "Write at least a line" in words(open_note().submit(ticked=[]))
    open_note().sign(ticked=[f"summary-{session.pk}"])

    assert Note.objects.exclude(signed_at=None).get().text == "A peer and Maya practiced waiting."


def test_a_reason_for_an_absence_names_no_peer_in_a_copy(me, session, maya):
    mark_absent(session, "Maya")
    session.attendance.filter(child=maya).update(reason="In the office with Theo")
    put_back(me, url("child-export", maya))

    for copy in every_form(me, url("child-export", maya)):
        assert "In the office with a peer" in copy


def test_phrases_are_their_authors_own(me, client_of, colleague, open_note, session, maya):
    note = url("note", session, maya)

    saved = submit(
        me, f"/phrases/?next={note}", {"text": "Took part.\r\n\r\n <b>Calm</b> \nTook part."}
    )

    def offered(client):
        return dom(open_note(client).page).xpath("//*[contains(@class, 'phrases')]/button/text()")

    assert saved.url == note
    assert offered(me) == ["Took part.", "<b>Calm</b>"]
    assert offered(client_of(colleague)) == []
    assert submit(me, "/phrases/?next=//elsewhere.test/", {"text": ""}).url == "/"


def test_erasing_reaches_saved_phrases_without_showing_a_colleagues(me, owner, colleague, theo):
    Phrases.objects.create(author=colleague, text="Sat beside Theo.")

    assert "Sat beside" not in words(me.get(url("groups:erase-child", theo)))
    erase_child(theo, owner)

    assert Phrases.objects.get().text == "Sat beside a peer."
