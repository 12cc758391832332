"""A row is for whoever was a member on its day."""

from sessions.records.models import Note
from sessions.roster.models import Membership
from tests.paperwork.pages import words
from tests.plans.term import on


def names(rows):
    return [name for name, _attendance in rows]


def change_members(term, day):
    term.at(day).add("Grace")
    term.remove("Theo")


def test_a_late_cancellation_and_a_late_session_are_for_that_days_members(term):
    change_members(term, on(4, 8))

    term.cancel(4, put_off=False)
    page = term.enter(1)

    assert (
        names(term.logged(on(3, 25))) == names(term.logged(on(3, 4))) == ["Maya", "Theo", "Imani"]
    )
    assert "Joined the group later, so not listed: Grace" in page


def test_a_cancellation_made_ahead_follows_the_members_and_their_consent(term):
    term.cancel(6)
    change_members(term, on(3, 10))
    consent = {f"{term.child('Imani').pk}-consent": "declined"}
    term.edit(f"{term.base}/consent/", **consent)

    assert names(term.logged(on(4, 8))) == ["Maya", "Grace"]
    assert "Missed by Maya, Grace." in words(
        term.at(on(4, 9)).get(f"{term.base}/make-up/{on(4, 8)}/")
    )


def test_a_corrected_date_asks_about_those_whose_membership_differs(term):
    change_members(term, on(4, 8))
    term.at(on(4, 9)).enter()

    asked = term.correct(term.latest(), day=on(3, 25))
    assert "Grace was not in the group then" in asked
    assert "Theo was in the group then" in asked
    assert term.logged(on(3, 25)) == []

    term.correct(term.latest(), day=on(3, 25), there=["Theo"])
    assert term.logged(on(3, 25)) == [(name, "Present") for name in ("Maya", "Imani", "Theo")]
    assert term.latest().group_size == 3


def test_a_child_with_a_note_stays_in_a_session_that_moves_before_she_joined(term):
    term.at(on(4, 8)).add("Grace")
    term.enter()
    Note.objects.create(session=term.latest(), child=term.child("Grace"))

    term.correct(term.latest(), day=on(3, 25))

    assert "Grace" in names(term.logged(on(3, 25)))
    assert Membership.objects.get(child__name="Grace").covers(term.latest().started_at)


def test_there_after_all_counts_for_that_day_alone(term):
    term.at(on(4, 8)).add("Grace")
    term.enter(2)
    add = f"/sessions/{term.latest().pk}/missing-child/"

    term.post(add, child=term.child("Grace").pk, status="present")
    term.cancel(3)

    assert ("Grace", "Present") in term.logged(on(3, 11))
    assert "Grace" not in names(term.logged(on(3, 18)))


def test_a_child_who_comes_back_was_no_member_in_between(term):
    term.at(on(3, 5)).remove("Theo")
    term.at(on(3, 17)).bring_back("Theo")
    term.at(on(3, 20))
    for number in (1, 2, 3):
        term.cancel(number, put_off=False)

    assert ["Theo" in names(term.logged(on(3, day))) for day in (4, 11, 18)] == [True, False, True]


def test_corrected_dates_take_rows_along_but_never_a_session_that_the_child_came_to(term):
    term.at(on(3, 26)).enter(1)
    term.enter(2)
    term.mark(term.latest(), "Theo", "absent")
    term.cancel(3, put_off=False)
    change_members(term, on(3, 27))

    assert "They came to the session of March 4" in term.set_dates("Theo", last=on(3, 3))
    assert "Theo" in names(term.logged(on(3, 18)))
    term.set_dates("Theo", last=on(3, 4))
    term.set_dates("Grace", first=on(3, 18))

    assert names(term.logged(on(3, 11))) == ["Maya", "Imani"]
    assert names(term.logged(on(3, 18))) == ["Maya", "Imani", "Grace"]


def test_the_first_children_of_a_planned_group_were_there_from_its_beginning(term):
    Membership.objects.all().delete()
    term.at(on(3, 20)).add("Ava\nBen")
    term.enter(1)
    assert names(term.logged(on(3, 4))) == ["Ava", "Ben"]


def test_a_child_who_is_added_and_removed_at_once_is_in_no_later_entry(term):
    term.at(on(3, 4), hour=18).add("Typo")
    term.remove("Typo")
    term.enter(1)
    assert [name for name, _ in term.logged(on(3, 4))] == ["Maya", "Theo", "Imani"]
