"""Which question comes up, and the facilitator's say in it."""

from questions.cards import MAX_TEXT, Card
from questions.models import Deck, Question
from questions.selection import Selection
from questions.services import create_deck
from sessions.records.models import Response
from tests.games.positions import garbage
from tests.live.rooms import PLAIN_CARDS, Running

LAST_DISCARD_OF_A_ROUND = """
    held: G
    seat0: [G] [G] <turn
    seat1: 1 2 <won
    seat2: [G] [G]
"""


def draw_cards(running, count, name="Maya"):
    wordings = []
    for _ in range(count):
        wordings.append(running.stored(running.ask(name, wording="")).wording)
        assert running.console.do("go-on")["ok"]
    return wordings


def at_a_rounds_end(group, **plan):
    running = Running(group, game="garbage", **plan).deal()
    return running.lay_out(garbage(LAST_DISCARD_OF_A_ROUND)).play("discard")


def test_a_question_waits_for_approval_unseen_and_unanswerable(group):
    running = Running(group, approve_first=True).deal().lay_out()
    response, maya, console = running.take_turn(), running.seat("Maya"), running.console
    wording = running.stored(response).wording

    assert wording in console.html
    assert wording not in maya.html + running.table_screen().html
    assert not maya.do("said", response=response)["ok"]
    assert not maya.do("type", response=response, answer="Guess")["ok"]
    assert not console.do("jot", response=response, text="Early")["ok"]

    assert console.do("approve")["ok"]
    assert wording in maya.html


def test_a_question_that_is_not_approved_can_be_swapped_or_dropped(group):
    running = Running(group, approve_first=True).deal().lay_out()
    running.take_turn()

    assert running.console.do("swap")["ok"]
    assert running.console.phase == "approval"
    assert running.console.do("drop-question")["ok"]

    assert running.console.phase == "play"
    assert list(Response.objects.values_list("status", "shown_at")) == [("withdrawn", None)] * 2


def test_turning_approval_off_shows_the_question_that_waits(group):
    running = Running(group, approve_first=True).deal().lay_out()
    running.take_turn()
    running.console.do("setting", name="approve_first", on=False)
    assert running.seat("Maya").phase == "question"


def test_a_swap_gives_another_card_and_a_tap_on_the_old_one_answers_nothing(running):
    old = running.take_turn()

    assert running.console.do("swap")["ok"]

    assert not running.seat("Maya").do("said", response=old)["ok"]
    assert running.statuses() == [("Maya", "withdrawn"), ("Maya", "shown")]
    assert len(set(Response.objects.values_list("wording"))) == 2


def test_an_answer_typed_to_a_swapped_card_is_kept(running):
    old = running.take_turn()
    running.console.do("swap")

    assert running.seat("Maya").do("type", response=old, answer="Still typing")["ok"]
    assert running.statuses() == [("Maya", "answered"), ("Maya", "shown")]


def test_the_facilitators_own_question_goes_first_and_needs_no_approval(group):
    running = Running(group, approve_first=True).deal().lay_out()
    running.take_turn()

    own = running.ask("Theo", "  What  happened\nat recess? ")

    assert "What happened at recess?" in running.seat("Theo").html
    assert running.stored(own).question_id is None
    assert running.console.do("go-on")["ok"]
    assert running.console.phase == "approval"


def test_an_own_question_that_cannot_be_asked_says_why(group):
    running = Running(group)
    assert "Go to Play" in running.console.do("ask", wording="Why?")["message"]
    running.deal()
    assert str(MAX_TEXT) in running.console.do("ask", wording="?" * (MAX_TEXT + 1))["message"]


def test_a_question_to_everyone_reaches_every_table_and_waits_for_each_child(class_of):
    running = Running(class_of(5), tables=2).deal()
    running.seat("Kid4").do("break", on=True)

    assert running.console.do("ask", wording="One word for today?")["ok"]

    assert sorted(running.statuses()) == [(f"Kid{n}", "shown") for n in range(4)]
    phases = []
    for name in ("Kid0", "Kid2"):
        seat = running.seat(name)
        seat.tap(seat.controls("said")[0])
        phases.append([running.table_screen(number).phase for number in (1, 2)])
    assert phases == [["question", "question"], ["play", "question"]]


def test_going_on_from_a_question_to_everyone_invents_no_answers(running):
    running.console.do("ask", wording="One word for today?")
    theo = running.seat("Theo")
    theo.tap(theo.controls("said")[0])

    running.console.do("go-on")

    assert [status for _, status in running.statuses()] == ["withdrawn", "answered", "withdrawn"]


def test_a_round_ends_on_a_screen_of_its_own_and_then_asks_everybody_winner_first(group):
    running = at_a_rounds_end(group)
    assert running.seat("Maya").phase == "round"
    assert not running.seat("Maya").do("next-round")["ok"]
    assert {status for _, status in running.statuses()} == {"waiting"}

    assert running.table_screen().do("next-round")["ok"]

    assert running.statuses() == [("Theo", "shown"), ("Imani", "waiting"), ("Maya", "waiting")]


def test_undoing_a_rounds_end_brings_up_the_question_that_waited_behind_it(group):
    running = at_a_rounds_end(group)
    running.ask("Maya")
    running.console.do("undo")
    assert running.seat("Maya").phase == "question"


def test_a_question_does_not_count_as_shown_behind_a_pause(group):
    running = at_a_rounds_end(group)
    running.console.do("next-round")
    running.console.do("pause", on=True)

    running.console.do("away", seat=running.seat_pk("Theo"), away="out")
    assert running.statuses()[1] == ("Imani", "waiting")
    running.console.do("pause", on=False)
    assert running.statuses()[1] == ("Imani", "shown")


def test_no_question_repeats_across_sessions_and_then_the_least_recent_comes_first(group, owner):
    selection = Selection((create_deck(owner, "Five", PLAIN_CARDS[:5]).pk,))
    first = Running(group, selection=selection).deal()
    asked = draw_cards(first, 3)
    first.end()

    asked += draw_cards(Running(group, selection=selection).deal(), 5)

    assert len(set(asked[:5])) == 5
    assert asked[5:] == asked[:3]


def test_a_card_that_the_children_never_saw_is_still_new_next_time(group, owner):
    selection = Selection((create_deck(owner, "Two", PLAIN_CARDS[:2]).pk,))
    first = Running(group, selection=selection).deal()
    draw_cards(first, 1)
    first.console.do("setting", name="approve_first", on=True)
    unseen = first.stored(first.ask("Maya", wording="")).wording
    first.end()

    assert draw_cards(Running(group, selection=selection).deal(), 1) == [unseen]


def test_each_childs_first_question_today_is_a_light_one(group):
    light = [Card(f"Light {n}?", depth=1) for n in range(3)]
    running = Running(group, cards=[*PLAIN_CARDS, *light]).deal()

    asked = {draw_cards(running, 1, name)[0] for name in ("Maya", "Theo", "Imani")}

    assert asked == {card.text for card in light}


def test_a_question_that_belongs_on_the_card_just_played_is_preferred(group):
    cards = [*PLAIN_CARDS, Card("On a one?", belongs_on="1"), Card("On a two?", belongs_on="2")]
    running = Running(group, cards=cards).deal().lay_out()
    assert running.stored(running.take_turn()).wording == "On a one?"


def test_an_edited_card_is_asked_anew_and_past_responses_keep_the_old_wording(group):
    running = Running(group, cards=[Card("Old words?")]).deal().lay_out()
    running.take_turn()

    Question.objects.update(text="New words?")

    assert "Old words?" in running.seat("Maya").html
    running.console.do("go-on")
    running.take_turn()
    assert [each.wording for each in Response.objects.order_by("pk")] == [
        "Old words?",
        "New words?",
    ]


def test_a_card_made_tender_during_the_match_is_no_longer_drawn(group):
    running = Running(group, cards=PLAIN_CARDS[:4]).deal()
    (first,) = draw_cards(running, 1)
    Question.objects.exclude(text=first).update(depth=3)
    assert draw_cards(running, 2) == [first, first]


def test_deleting_the_deck_harms_neither_the_question_on_show_nor_the_match(running):
    response = running.take_turn()

    Deck.objects.all().delete()

    assert "Ask one of your own" in running.console.do("swap")["message"]
    assert running.stored(response).wording in running.seat("Maya").html
    assert running.console.do("go-on")["ok"]
    assert running.play("stash-0", "end").on_turn() == "Theo"
    assert running.statuses() == [("Maya", "answered")]
