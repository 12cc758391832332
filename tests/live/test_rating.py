import re

import pytest

from sessions.records.models import Rating
from sessions.reports.results.changes import changes_in
from sessions.roster.models import Child
from tests.live.clients import data_of
from tests.live.rooms import Running
from tests.plans.planning import planned
from tests.ratings.given import give, stored, three_items


@pytest.fixture
def items(group):
    return three_items(group)


@pytest.fixture
def rating(group, items):
    running = Running(group)
    assert running.console.do("step", step="before")["ok"]
    return running


def control(screen, name):
    return data_of(re.search(rf'<button[^>]*id="{name}"[^>]*>', screen.html)[0])


def answer(screen, *answers):
    for each in answers:
        assert screen.tap(control(screen, rf"rate-\d+-{each}"))["ok"]


def test_only_a_group_with_items_meets_the_steps(group, on_another_page):
    running = Running(group)
    assert "Rate: before" not in running.console.html

    with on_another_page():
        three_items(group)

    assert "Rate: before" in running.console.html


def test_check_in_leads_to_the_first_ratings_until_some_are_given(rating):
    rating.console.do("step", step="check-in")
    assert rating.console.tap(control(rating.console, "next-step"))["ok"]
    assert rating.console.phase == "before"

    answer(rating.seat("Maya"), 2)
    rating.console.do("step", step="check-in")

    assert 'id="next-step"' not in rating.console.html


def test_a_child_rates_one_item_at_a_time_and_nobody_sees_it(rating):
    maya, others = rating.seat("Maya"), [rating.seat("Theo"), rating.table_screen()]
    before = [each.html for each in others]
    assert "I stay calm." in maya.html
    assert "Yells" not in maya.html

    answer(maya, 2, "pass", 5)

    assert stored("child") == {
        ("Maya", "Stays calm"): 2,
        ("Maya", "Waits"): None,
        ("Maya", "Yells"): 5,
    }
    assert "Thank you" in maya.html
    assert [each.html for each in others] == before
    panel = re.sub(r"(<[^>]*>|\s)+", " ", rating.console.regions["now"])
    assert "Maya Done Theo 0 of 3 Imani No tablet" in panel


def test_the_words_are_in_the_childs_language_and_are_kept(group, items):
    Child.objects.update(language="es")
    running = Running(group)
    running.console.do("step", step="before")
    maya = running.seat("Maya")
    assert "Me calmo." in maya.html
    assert "A veces" in maya.html

    answer(maya, 3)
    group.rating_items.update(child_text_es="Otra cosa.")

    assert Rating.objects.get().words == ("Me calmo.", "es")


def test_a_slip_is_taken_back_once(rating):
    maya = rating.seat("Maya")
    answer(maya, 1, 1)
    back = control(maya, r"rate-again-\d+")

    assert [maya.tap(back)["ok"] for _ in range(2)] == [True, False]
    answer(maya, 4)

    assert stored("child") == {("Maya", "Stays calm"): 1, ("Maya", "Waits"): 4}


def test_a_stale_tap_lands_on_no_other_item_child_or_moment(rating):
    maya = rating.seat("Maya")
    first = control(maya, r"rate-\d+-2") | {"seat": rating.seat_pk("Theo")}
    assert maya.tap(first)["ok"]
    assert not maya.tap(first | {"answer": "5"})["ok"]
    second = control(maya, r"rate-\d+-2")
    assert not maya.tap(second | {"answer": "6"})["ok"]

    rating.console.do("step", step="play")

    assert not maya.tap(second)["ok"]
    assert stored("child") == {("Maya", "Stays calm"): 2}
    assert stored("child", "after") == {}


def test_what_the_adult_entered_is_not_asked_or_taken_back(rating, items, on_another_page):
    maya = rating.seat("Maya")
    with on_another_page():
        give(items, "child", Maya="33-")

    assert "Yells" in maya.html
    assert not maya.do("rate-again", moment="before", item=items[1].pk)["ok"]


def test_another_day_asks_only_what_was_passed_or_not_reached(rating, group):
    answer(rating.seat("Maya"), 2, "pass")
    rating.end()
    later = Running(group)
    later.console.do("step", step="before")

    answer(later.seat("Maya"), 4, 1)

    assert sorted(stored("child").values()) == [1, 2, 4]


def test_each_rating_is_offered_in_its_own_week(group, items):
    weeks, offered = planned(group), []
    for week in (weeks[0], weeks[1], weeks[5]):
        running = Running(group, week=week)
        offered.append(re.findall(r"Rate: (\w+)", running.console.regions["steps"]))
        assert running.console.do("step", step="after")["ok"] is (week.number == 6)
        give(items, "child", Maya="222", Theo="222", Imani="222")
        running.end()

    assert offered == [["before"], [], ["after"]]


def test_an_after_is_asked_again_on_another_day_and_when_the_adult_says(group, items, time_machine):
    time_machine.move_to("2025-03-04 10:00 +0000")
    Running(group).end()
    give(items, "child", Maya="222 333")
    time_machine.move_to("2025-03-11 10:00 +0000")
    running = Running(group)
    running.console.do("step", step="after")
    answer(running.seat("Maya"), 4, 4, 4)

    assert running.console.tap(control(running.console, "rate-anew"))["ok"]
    running.gate.rooms.clear()
    answer(running.seat("Maya"), 5)

    assert sorted(stored("child", "after").values()) == [4, 4, 5]
    running.console.do("step", step="before")
    assert running.room.ratings.left_for(Child.objects.get(name="Maya").pk, "before") == []


def test_the_results_compare_no_two_ratings_of_one_session(rating, group, items):
    give(items, "child", Maya="222 333", Theo="222 333", Imani="222 333")
    assert changes_in(group, str).by_rater

    Rating.objects.update(session=rating.pk)

    assert not changes_in(group, str).by_rater
