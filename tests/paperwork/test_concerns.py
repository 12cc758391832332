from datetime import timedelta

import pytest
from django.utils import timezone

from sessions.records.models import Concern, Note, QuickNote
from sessions.staff.models import School
from tests.factories import ResponseFactory
from tests.paperwork.pages import DRAWING, Form, every_form, url, words


@pytest.fixture
def response(session, maya):
    told = {"answer": "secret typed", "jot": "secret jotted", "wording": "A secret question?"}
    return ResponseFactory(session=session, child=maya, how="typed", drawing=DRAWING, **told)


@pytest.fixture
def flag(me, session):
    return lambda source: me.post(url("flag-concern", session), {"source": source}, follow=True)


def concern_form(client):
    concern = Concern.objects.get()
    return Form(client, url("concern", concern), url("save-concern", concern))


def test_flagging_keeps_the_words_and_shows_the_schools_procedure(flag, response, maya):
    School(pk=1, concern_procedure="Tell the principal.", concern_phone="555-0100").save()
    flag(f"answer-{response.pk}")
    page = words(flag(f"jot-{response.pk}"))
    concern = Concern.objects.get()
    assert (concern.child, concern.words) == (maya, "secret typed\nsecret jotted")
    assert "Call 555-0100 Tell the principal." in page


def test_it_stays_open_until_somebody_records_what_was_done(flag, me, client_of, colleague):
    flag("")
    mine, theirs = concern_form(me), concern_form(client_of(colleague))
    assert "Still open" in words(theirs.submit(action_taken=" "))
    assert "Closed by Cal Osei" in words(theirs.submit(action_taken="Called."))
    assert mine.save(action_taken="Nothing.").status_code == 422
    mine.submit()
    assert Concern.objects.get().action_taken == "Called."


@pytest.mark.parametrize("signed_first", [False, True])
def test_its_source_leaves_no_copy_even_if_it_was_ticked(
    me, owner, flag, open_note, response, session, maya, signed_first
):
    quick = QuickNote.objects.create(session=session, child=maya, author=owner, text="secret seen")
    ticked = [f"answer-{response.pk}", f"jot-{response.pk}", f"quick-{quick.pk}"]
    page = open_note()
    (page.sign if signed_first else page.save)(note="Quiet today.", ticked=ticked)
    flag(ticked[0])
    flag(ticked[2])

    request = me.get(url("records-request", maya)).context["export"].text()
    copies = every_form(me, url("note-export", session, maya))
    copies += every_form(me, url("child-export", maya), with_answers="on")
    for copy in [request, *copies]:
        assert "Quiet today." in copy
        assert not any(trace in copy.lower() for trace in ["secret", "concern", "polyline"])
    if signed_first:
        assert "Copies leave it out" in words(me.get(page.address))
    else:
        assert "Read it over and sign again" in words(page.submit())  # It counts one answer less.
        page.reload().submit()
        assert Note.objects.exclude(signed_at=None).get().text == "Quiet today."
    copied = me.get(url("after-session", session)).context["notes"][0][1].text()
    assert "Quiet today." in copied
    assert "secret" not in copied


def test_a_concern_can_be_tied_to_its_child_and_answer_afterwards(me, flag, response, maya):
    flag("")
    form = concern_form(me)
    assert form.save(response=ResponseFactory().pk).status_code == 422
    form.save(child=maya.pk, response=response.pk)
    assert "secret" not in me.get(url("child-export", maya), {"with_answers": "on"}).text


def test_only_this_sessions_answers_can_be_flagged(flag):
    for source in [f"answer-{ResponseFactory().pk}", "answer-" + "9" * 40, "nonsense"]:
        assert flag(source).status_code == 404


def test_a_concern_says_which_of_two_namesakes_it_is_about(me, owner, session, maya, theo):
    for child in (maya, theo):
        child.name = "Sam"
        child.save()
    concern = Concern.objects.create(session=session, child=theo, raised_by=owner)
    for address in (url("concern", concern), url("after-session", session)):
        assert "about Sam (2)" in words(me.get(address))


def test_only_an_empty_concern_can_be_removed(me, flag, session, maya):
    drawn = ResponseFactory(session=session, child=maya, how="drew", drawing=DRAWING)
    assert "Remove this empty concern" not in words(flag(f"answer-{drawn.pk}"))
    assert "Remove this empty concern" in words(flag(""))
    Concern.objects.filter(response=None).update(words="He hits")
    flag("")
    of_a_drawing, written_since, empty = Concern.objects.order_by("pk")

    for concern in (of_a_drawing, written_since, empty):
        me.post(url("remove-concern", concern))

    assert set(Concern.objects.all()) == {of_a_drawing, written_since}


def test_back_and_a_second_flag_leave_no_empty_concern(flag, response):
    flag("")
    flag("")
    assert Concern.objects.count() == 1
    flag(f"answer-{response.pk}")
    assert Concern.objects.get().words == "secret typed\nsecret jotted"


@pytest.mark.parametrize("whose", ["a colleague's", "older", "from the session", "about a child"])
def test_a_concern_that_may_stand_for_something_else_is_not_taken_over(
    flag, owner, colleague, session, response, theo, whose
):
    session.ended_at = timezone.now() - timedelta(minutes=20 if whose == "older" else 1)
    session.save()
    details = {
        "a colleague's": {"raised_by": colleague},
        "older": {"raised_at": timezone.now() - timedelta(minutes=11)},
        "from the session": {"raised_at": session.ended_at - timedelta(minutes=1)},
        "about a child": {"child": theo},
    }
    first = Concern.objects.create(session=session, **{"raised_by": owner} | details[whose])

    flag(f"answer-{response.pk}")

    assert Concern.objects.get(response=None, words="") == first
