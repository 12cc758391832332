"""What the adult writes down: jots, check-ins, notes, goals and concerns."""

import pytest

from sessions.records.models import CheckIn, Concern, GoalTry, QuickNote
from sessions.roster.models import Goal
from tests.factories import ChildFactory, GroupFactory
from tests.live.rooms import children_named


@pytest.fixture
def goal(running, group, on_another_page):
    with on_another_page():
        return Goal.objects.create(
            group=group, child=children_named(group, "Maya")[0], text="Names a coping skill"
        )


@pytest.mark.parametrize(
    ("stored", "base", "text", "kept"),
    [
        pytest.param("A walk", "A walk", "A run", "A run", id="an edit"),
        pytest.param("A walk", "A walk", "", "", id="clearing"),
        pytest.param("A walk", "", "Her dog", "A walk\nHer dog", id="both began"),
        pytest.param(
            "A walk, far", "A walk", "A walk alone", "A walk, far\nalone", id="both added"
        ),
        pytest.param("A walk, far", "A walk", "", "A walk, far", id="clearing an older text"),
        pytest.param("A wa", "", "A walk", "A walk", id="one's own save, its reply lost"),
    ],
)
def test_two_consoles_never_overwrite_each_others_jot(running, colleague, stored, base, text, kept):
    response = running.take_turn()
    running.console_of(colleague).do("jot", response=response, text=stored, base="")

    reply = running.console.do("jot", response=response, text=text, base=base)

    assert reply["text"] == running.stored(response).jot == kept


def test_an_edit_on_the_review_page_reaches_the_console(running, on_another_page):
    response = running.stored(running.take_turn())
    with on_another_page():
        response.jot = "From the review"
        response.save()
    assert "From the review" in running.console.regions["jot"]


def test_a_check_in_can_be_changed_and_the_adult_can_enter_one(running):
    maya, seat = running.seat("Maya"), running.seat_pk("Maya")

    assert "Pick a feeling" in maya.do("check-in", moment="in", size="2")["message"]
    assert not maya.do("check-in", moment="in", feeling="sad", size="6")["ok"]
    maya.do("check-in", moment="in", feeling="sad", size="2")
    maya.do("check-in", moment="in", feeling="angry", size="4")
    running.console.do("check-in", seat=seat, moment="out", feeling="calm", size="1")

    stored = CheckIn.objects.order_by("pk").values_list("moment", "feeling", "entered_by_adult")
    assert list(stored) == [("in", "angry", False), ("out", "calm", True)]


def test_quick_notes_are_on_a_child_or_the_group_and_a_mark_keeps_only_the_time(running, colleague):
    running.console_of(colleague).do("note", text="Shared a card", seat=running.seat_pk("Theo"))
    running.console.do("note", text="Lively")
    running.table_screen().do("mark", text="Typed by a child")

    assert running.console.do("note", text=" ")["message"]
    stored = QuickNote.objects.order_by("pk").values_list("child__name", "author__username", "text")
    assert list(stored) == [
        ("Theo", "colleague", "Shared a card"),
        (None, "owner", "Lively"),
        (None, "owner", ""),
    ]


def test_one_tap_records_a_try_and_one_takes_it_back(running, goal):
    for result in ("own", "prompted", "not-yet"):
        assert running.console.do("goal", goal=goal.pk, result=result)["ok"]

    assert running.console.do("undo-goal", goal=goal.pk)["ok"]

    assert [each.result for each in goal.tries.order_by("pk")] == ["own", "prompted"]
    assert goal.text in running.console.html
    assert goal.text not in running.seat("Maya").html


def test_a_try_removed_on_the_review_page_leaves_the_console(running, goal, on_another_page):
    before = running.console.html
    running.console.do("goal", goal=goal.pk, result="own")
    assert running.console.html != before

    with on_another_page():
        GoalTry.objects.get().delete()

    assert running.console.html == before


def test_a_goal_of_another_group_takes_no_try(running):
    goal = Goal.objects.create(group=GroupFactory(), child=ChildFactory(), text="Waits")
    assert not running.console.do("goal", goal=goal.pk, result="own")["ok"]


def test_one_tap_flags_a_concern_with_the_exact_words(running, client_of, owner):
    response = running.take_turn()
    running.seat("Maya").do("type", response=response, answer="I am scared at night")
    running.console.do("jot", response=response, text="Whispered")

    reply = running.console.do("flag", response=response)

    concern = Concern.objects.get()
    assert (concern.child.name, concern.response_id) == ("Maya", response)
    assert concern.words == "I am scared at night\nWhispered"
    assert "Pause all screens" in client_of(owner).get(reply["open"]).text


@pytest.mark.parametrize(("jot", "still_withheld"), [("Theo gets hit", True), ("", False)])
def test_a_concern_about_another_child_withholds_only_an_answer_that_it_quotes(
    running, jot, still_withheld
):
    response = running.take_turn()
    running.console.do("jot", response=response, text=jot)
    running.console.do("flag", response=response)

    running.console.do(
        "concern-child", concern=max(running.room.concerns), seat=running.seat_pk("Theo")
    )

    concern = Concern.objects.get()
    assert (concern.child.name, concern.response_id == response) == ("Theo", still_withheld)


@pytest.mark.parametrize(
    ("written", "kept"),
    [("I count", ""), ("I count\nTheo gets hit", "Theo gets hit"), ("I counted", "I counted")],
)
def test_a_concern_can_let_go_of_the_answer_that_it_began_with(
    running, client_of, owner, written, kept
):
    response = running.take_turn()
    running.console.do("jot", response=response, text="I count")
    drawer = running.console.do("flag", response=response)["open"]
    pk = max(running.room.concerns)
    running.console.do("concern-words", concern=pk, base="I count", text=written)
    assert "began with <bdi>Maya</bdi>’s answer" in client_of(owner).get(drawer).text

    running.console.do("concern-unrelated", concern=pk)

    assert list(Concern.objects.values_list("words", "response")) == [(kept, None)]
    assert running.room.responses[response].jot == "I count"
    assert "began with" not in client_of(owner).get(drawer).text


def test_a_concern_that_was_closed_keeps_its_words(running, on_another_page):
    running.console.do("flag", seat=running.seat_pk("Theo"))
    concern = Concern.objects.get()
    with on_another_page():
        concern.closed_at = concern.raised_at
        concern.save()

    reply = running.console.do("concern-words", concern=concern.pk, text="Later")

    assert "closed" in reply["message"]
    assert Concern.objects.get().words == ""


def test_consent_declined_after_the_end_stops_a_late_jot(running, group, on_another_page):
    response = running.take_turn()
    running.end()
    with on_another_page():
        (maya,) = children_named(group, "Maya")
        group.memberships.update_or_create(child=maya, defaults={"allows_words": False})

    assert not running.console.send("jot", response=response, text="Late")["ok"]


def test_two_consoles_can_still_add_to_a_long_jot_and_to_its_concern(running):
    response, ours = running.ask("Maya"), running.console
    ours.do("jot", response=response, text="a" * 3000)
    merged = ours.do("jot", response=response, text="b" * 3000)["text"]

    assert ours.do("jot", response=response, base=merged, text=f"{merged} more")["ok"]

    words = running.stored(response).jot
    assert words == f"{'a' * 3000}\n{'b' * 3000} more"
    ours.do("flag", response=response)
    concern = max(running.room.concerns)
    assert ours.do("concern-words", concern=concern, base=words, text=f"{words}!")["ok"]


def test_a_concern_that_began_with_nothing_can_be_given_its_answer(running, client_of, owner):
    response, console = running.ask("Theo"), running.console
    running.seat("Theo").do("type", response=response, answer="He hits me")
    drawer = console.do("flag")["open"]
    concern = max(running.room.concerns)
    console.do("concern-words", concern=concern, text="Crying")
    assert f'data-response="{response}"' in client_of(owner).get(drawer).text

    assert console.do("concern-answer", concern=concern, response=response)["ok"]

    stored = Concern.objects.get()
    assert (stored.child.name, stored.response_id) == ("Theo", response)
    assert stored.words == "He hits me\nCrying"
