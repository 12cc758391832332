"""A label such as "Sam (2)" decides which child is meant."""

import pytest

from sessions.groups.erasure.erasing import erase_child
from sessions.records.models import Note, Session
from sessions.redaction.copies import check_for
from sessions.roster.services import add_child
from sessions.roster.stays import join
from tests.factories import GroupFactory, ResponseFactory, SessionFactory
from tests.paperwork.pages import every_form, url


@pytest.fixture
def sams(group):
    return add_child(group, "Sam"), add_child(group, "Sam")


@pytest.fixture
def session(group, sams):
    return SessionFactory(group=group, summary="Sam (1) helped Sam (2)")


def cleaned(text, child, by):
    return check_for(child, by).clean(text, about_child=True)


def test_a_label_decides_in_the_signed_note_and_its_copies(me, open_note, session, sams):
    open_note(child=sams[1]).sign(note="Sam (2) shared. Sam (1) teased him.")

    assert Note.objects.get().text == "A peer helped Sam (2)\nSam (2) shared. A peer teased him."
    for copy in every_form(me, url("note-export", session, sams[1])):
        assert "Sam (2) shared. A peer teased him." in copy
        assert "(1)" not in copy


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in Sam (1)'s seat, Sam (2)’s hat", "in a peer's seat, Sam (2)’s hat"),
        ("to SAM(1) and sam\u00a0(1)s dog", "to a peer and a peer’s dog"),
        ("to Sam, then Sam (3)", "to Sam, then a peer"),
        ("to Theo (7)", "to a peer (7)"),
        ("I thanked Sam. (1) Breathe", "I thanked Sam. (1) Breathe"),
    ],
)
def test_a_label_is_read_however_it_is_written(owner, sams, text, expected):
    assert cleaned(text, sams[1], owner) == expected


def test_a_third_child_sees_neither_label(owner, sams, maya):
    assert cleaned("Sam (1) helped Sam (2)", maya, owner) == "A peer helped a peer"


def test_a_label_may_follow_an_initial(owner, group):
    add_child(group, "Jo B.")
    second = add_child(group, "Jo B.")
    assert cleaned("Jo B. (2) met Jo B. (1)", second, owner) == "Jo B. (2) met a peer"


def test_another_groups_numbering_matters_only_to_its_own_members(owner, sams):
    GroupFactory(owner=owner, children=["Sam", "Sam", "Sam"])
    assert cleaned("Sam (2), Sam (1), Sam (3)", sams[1], owner) == "Sam (2), a peer, a peer"


def test_an_ambiguous_label_is_replaced_unless_it_was_signed(me, owner, open_note, session, sams):
    open_note(child=sams[1]).sign(note="Sam (2) shared.")
    other = GroupFactory(owner=owner)
    join(other, sams[1])
    add_child(other, "Sam")

    assert cleaned("Sam (1) met Sam (2)", sams[1], owner) == "A peer met a peer"
    for copy in every_form(me, url("note-export", session, sams[1])):
        assert "Sam (2) shared." in copy


def test_erasing_goes_by_the_label(owner, session, sams):
    jot = ResponseFactory(session=session, child=sams[1], jot="Sam took Sam (1)’s hat")
    said = {"group__owner": owner, "summary": "Sam (1) met Sam (2)"}
    own_sams = SessionFactory(**said, group__children=["Sam", "Sam"])
    no_sams = SessionFactory(**said, group__children=["Ivy"])

    erase_child(sams[0], owner)

    jot.refresh_from_db()
    assert jot.jot == "Sam took a peer’s hat"
    assert dict(Session.objects.values_list("pk", "summary")) == {
        session.pk: "A peer helped Sam (2)",
        own_sams.pk: "Sam (1) met Sam (2)",
        no_sams.pk: "A peer met Sam (2)",
    }
