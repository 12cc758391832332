"""A table has one speaker, and what is recorded lands under the child whom it is about."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from questions.cards import Card
from sessions.paperwork.child_session import get_child_session_record
from sessions.paperwork.facts import _taking_part
from sessions.paperwork.notes import services as notes
from sessions.paperwork.review.forms import ResponseForm
from sessions.records.models import Response
from sessions.roster.models import Child
from tests.live.rooms import Running
from tests.live.test_class import control, words

BILINGUAL = Card("Who felt left out?", text_es="¿Quién se sintió fuera?")


def ask_each(running, **question):
    assert running.console.do("ask", **{"wording": "One word for today?", **question})["ok"]
    return {running.room.name_of(each.seat): each.response.pk for each in running.table.asking}


def jot_boxes(running):
    return re.findall(r"What <bdi>(\w+)</bdi> said", running.console.regions["jot"])


def press(screen, button):
    assert screen.tap(control(screen.html, button))["ok"]


def outcomes(running, asked):
    return [running.stored(each).outcome for each in asked.values()]


def test_every_screen_shows_the_speaker_and_the_shared_one_answers_for_them(running):
    shared, maya = running.table_screen(), running.seat("Maya")
    asked = ask_each(running)
    assert "For everybody" in words(shared.html)
    assert not shared.controls("said", "pass")

    press(running.console, f"turn-to-{asked['Imani']}")
    assert "For you, Imani" in words(shared.html)
    assert "For you, Maya Let’s listen to Imani" in words(maya.html)
    press(shared, "said")

    assert outcomes(running, asked) == ["Not answered", "Not answered", "Tapped “I said it”"]
    assert jot_boxes(running) == ["Imani"]
    press(shared, "next-child")
    assert "Maya is answering" in words(running.console.html)
    assert jot_boxes(running) == ["Imani", "Maya"]


def test_a_shared_screen_goes_round_by_itself_but_passes_nobody_over(running):
    shared, asked = running.table_screen(), ask_each(running)
    press(shared, "next-child")
    assert not shared.do("turn-to", response=asked["Theo"])["ok"]

    running.play_until("question")
    for _tap in range(6):
        assert shared.tap(shared.controls("play", "said")[0])["ok"]

    assert (shared.phase, set(outcomes(running, asked))) == ("play", {"Tapped “I said it”"})


@pytest.mark.parametrize("tap", ["said", "pass", "type"])
@pytest.mark.parametrize("name", ["Maya", "Theo"])
def test_where_play_waits_no_tap_of_a_childs_moves_the_console_on(running, tap, name):
    asked = ask_each(running)
    press(running.console, "next-child")

    assert running.seat(name).do(tap, response=asked[name], answer="Tired")["ok"]

    assert jot_boxes(running) == ["Maya"]
    assert {int(each["response"]) for each in running.console.controls("said")} <= {asked["Maya"]}


def test_the_adult_turns_to_whoever_speaks_and_comes_round_to_the_rest(running):
    console, asked = running.console, ask_each(running)
    running.seat("Theo").do("type", response=asked["Theo"], answer="Tired")

    press(console, f"turn-to-{asked['Theo']}")
    assert "Tired" in console.regions["now"]
    press(console, "next-child")
    assert (jot_boxes(running), running.stored(asked["Theo"]).unread) == (["Imani"], False)
    assert "Jot for Theo" in words(console.regions["jot"])
    press(console, "passed")
    assert jot_boxes(running) == ["Maya"]
    press(console, "said")
    press(console, "go-on")

    assert outcomes(running, asked) == ["Said it", "Typed", "Passed"]
    assert (console.phase, jot_boxes(running)) == ("play", ["Maya"])


def test_a_jot_is_an_answer_however_late_it_comes(running, owner):
    console, asked = running.console, ask_each(running)
    for name in ("Maya", "Theo"):
        press(console, f"turn-to-{asked[name]}")
        console.do("jot", response=asked[name], text="Happy")
    assert "Maya ✓" in words(console.html)
    assert running.seat("Theo").controls("pass")

    press(console, "go-on")
    assert outcomes(running, asked) == ["Said it", "Said it", "Put away unanswered"]
    running.end()
    console.send("jot", response=asked["Imani"], text="Sleepy")

    imani = running.stored(asked["Imani"])
    record = get_child_session_record(owner, imani.session, imani.child_id)
    assert _taking_part(record) == "1 answer, 0 passes"


def test_the_upgrade_takes_earlier_jots_as_answers_unless_their_note_is_signed(running, owner):
    asked = ask_each(running)
    running.end()
    Response.objects.exclude(pk=asked["Imani"]).update(status="shown", jot="Happy")
    signed = running.stored(asked["Theo"])
    note = notes.blank_note(signed.session, signed.child)
    notes.save_draft(note, {"note": "Joined in."})
    notes.sign(note, owner)

    migration = import_module("sessions.records.migrations.0017_jots_are_answers")
    migration.take_jots_as_answers(apps, None)

    assert outcomes(running, asked) == ["Said it", "Not answered", "Put away unanswered"]


def test_the_upgrade_keeps_a_question_that_each_child_has_as_one(running):
    asked = ask_each(running)
    Response.objects.update(asked_with=None)

    import_module("sessions.live.migrations.0010_fill_asked_with").fill(apps, None)

    assert {running.stored(each).asked_with for each in asked.values()} == {asked["Maya"]}


def test_a_first_jot_on_the_sessions_page_is_an_answer_too(running, client_of, owner):
    response = running.stored(ask_each(running)["Maya"])
    running.end()
    response.refresh_from_db()
    typed = {"seen": ResponseForm(response).seen, "outcome": "none", "jot": "Happy"}

    saved = client_of(owner).post(reverse("paperwork:save-response", args=[response.pk]), typed)

    assert running.stored(response.pk).outcome == "Said it"
    assert re.search(r'value="said"\s+checked', saved.json()["regions"][f"outcome-{response.pk}"])


def test_a_jot_leaves_a_pass_a_pass(running):
    response = running.ask("Maya")
    running.seat("Maya").do("pass", response=response)
    running.console.do("jot", response=response, text="Looked away")
    press(running.console, "go-on")
    assert running.stored(response).outcome == "Passed"


def test_the_box_for_the_child_who_just_spoke_stays_first_when_children_go_on(group):
    running = Running(group, self_paced=True).deal().lay_out()
    maya, theo = running.seat("Maya"), running.seat("Theo")
    second, first = running.ask("Theo"), running.ask("Maya")

    maya.do("said", response=first)
    assert jot_boxes(running) == ["Maya", "Theo"]
    theo.do("said", response=second)

    assert (running.console.phase, jot_boxes(running)) == ("play", ["Theo"])


def test_the_boxes_keep_their_places_as_child_after_child_says_it(group):
    running = Running(group, self_paced=True).deal()
    seen = []
    for name, response in reversed(ask_each(running).items()):
        running.seat(name).do("said", response=response)
        seen.append(jot_boxes(running))

    assert seen == [["Imani"], ["Imani", "Theo"], ["Imani", "Theo", "Maya"]]


def test_a_choice_from_a_childs_own_tablet_never_shows_on_a_shared_one(running):
    shared, maya = running.table_screen(), running.seat("Maya")
    asked = ask_each(running, kind="scale")
    press(maya, "choice-2")
    for screen in (shared, running.console):
        assert not screen.do("count-hands", response=asked["Maya"])["ok"]

    running.console.do("remove-device", device=maya.identity.device_id)
    press(running.console, f"turn-to-{asked['Maya']}")

    assert "data-choice" not in shared.html
    assert not shared.do("choose", response=asked["Maya"], choice=5)["ok"]


def test_neither_a_jot_nor_a_break_keeps_a_child_out_of_a_poll(running):
    shared, theo, asked = (
        running.table_screen(),
        running.seat("Theo"),
        ask_each(running, kind="scale"),
    )
    press(shared, "next-child")
    running.console.do("jot", response=asked["Maya"], text="Hesitated")
    for name in ("Imani", "Maya"):
        press(running.console, f"turn-to-{asked[name]}")
    for is_away in (True, False):
        theo.do("break", on=is_away)

    press(shared, "choice-1")
    press(theo, "choice-3")

    assert [running.stored(each).answer for each in asked.values()] == ["1 of 5", "3 of 5", ""]


def test_a_shared_screen_has_no_say_in_a_poll_for_a_child_with_a_tablet(running):
    shared, maya = running.table_screen(), running.seat("Maya")
    asked = ask_each(running, wording="How safe do you feel at home?", kind="scale")
    press(running.console, f"turn-to-{asked['Maya']}")

    assert "Maya" not in shared.regions["stage"]
    for tap in ("choose", "said", "pass"):
        assert not shared.do(tap, response=asked["Maya"], choice=1)["ok"]
    press(shared, "next-child")
    press(shared, "choice-4")
    press(maya, "choice-2")

    assert [running.stored(each).answer for each in asked.values()] == ["2 of 5", "4 of 5", ""]


def test_a_shared_screen_never_chooses_for_a_child_with_a_tablet(running):
    shared, _maya = running.table_screen(), running.seat("Maya")
    running.console.do("ask", seat=running.seat_pk("Maya"), wording="How safe?", kind="scale")

    response = running.table.speaker.response_id

    assert not shared.controls("choose", "said", "pass")
    assert not shared.do("choose", response=response, choice=1)["ok"]
    press(running.console, "go-on")
    assert running.stored(response).outcome == "Put away unanswered"


def test_a_mistapped_number_can_be_changed_even_where_children_go_on(group):
    running = Running(group, self_paced=True).deal()
    maya = running.seat("Maya")
    running.console.do("ask", seat=running.seat_pk("Maya"), wording="How safe?", kind="scale")
    mistake = control(maya.html, "choice-1")

    maya.tap(mistake)
    assert "To change it, tap another one." in maya.html
    assert not running.seat("Theo").do("go-on")["ok"]
    press(maya, "choice-5")
    press(maya, "go-on")

    assert not maya.tap(mistake)["ok"]
    assert running.stored(mistake["response"]).answer == "5 of 5"


def test_a_shared_screen_names_nobody_and_speaks_each_language_until_somebody_speaks(group):
    Child.objects.filter(name="Maya").update(language="es")
    running = Running(group, "circle", cards=[BILINGUAL]).deal()
    projector = running.table_screen()

    ask_each(running, wording="")
    assert "For everybody Who felt left out? ¿Quién se sintió fuera?" in words(projector.html)
    press(projector, "next-child")

    assert "Para ti, Maya ¿Quién se sintió fuera? Who felt left out?" in words(projector.html)


def test_going_on_invents_no_answer_for_the_one_who_is_left(running):
    asked = ask_each(running)
    for name in ("Maya", "Theo"):
        running.seat(name).do("break", on=True)

    press(running.console, "go-on")

    assert running.stored(asked["Imani"]).status == "withdrawn"


def test_another_card_begins_with_its_own_responses_and_no_speaker(running):
    asked = ask_each(running)
    press(running.console, "next-child")
    press(running.console, "swap")

    assert not running.console.controls("said")
    assert int(control(running.console.html, "next-child")["response"]) not in asked.values()
