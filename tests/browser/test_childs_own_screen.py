"""What a child does on their own screen: pick, correct, listen, and not be tripped up."""

import pytest
from playwright.sync_api import expect

from questions.cards import Card
from sessions.records.models import CheckIn
from sessions.roster.models import Child, Group
from tests.browser.room import button, expect_phase, loaded, open_tablet
from tests.browser.test_every_child import OWN, VOICES, assert_fits, check
from tests.browser.words import answer_box, eventually, start_typing
from tests.games.positions import royal_rage
from tests.live.rooms import Running

PICTURED = Card(
    "Which helps?", choices=("Music", "A hug"), picture="🐉", choice_pictures=("🎵", "")
)
NOTE_MOMENTS = """
  window.notes = window.sparks = window.dealt = 0;
  const [start, animate] = [OscillatorNode.prototype.start, Element.prototype.animate];
  OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
  Element.prototype.animate = function (frames, timing) {
    if (this.matches(".spark")) sparks++;
    if (Array.isArray(frames)) dealt++;
    return animate.call(this, frames, timing);
  };
"""


def test_a_child_picks_a_picture_corrects_a_check_in_and_mistaps_a_break(new_page, server, group):
    Group.objects.update(age_band="12-14")
    running = Running(group)
    maya = open_tablet(new_page, server, running.seat("Maya"))
    button(maya, "My picture").click()
    expect(button(maya, "Turtle")).to_be_disabled()
    check(maya)
    button(maya, "Rocket").click()
    expect(button(maya, "My picture")).to_be_visible()
    assert Child.objects.get(name="Maya").avatar == "🚀"

    running.console.do("step", step="check-in")
    for feeling, size in (("angry", "5"), ("calm", "2")):
        maya.get_by_text(feeling, exact=True).click()
        eventually(lambda: [str(each) for each in CheckIn.objects.all()], [feeling])
        button(maya, size).click()
        expect(maya.get_by_text(feeling, exact=True)).to_be_hidden()
        assert list(CheckIn.objects.values_list("feeling", "size")) == [(feeling, int(size))]
        button(maya, "Change my answer").click()

    question = running.deal().ask("Maya")
    expect_phase(maya, "question")
    before = running.state()
    button(maya, "I need a break").click()
    check(maya)
    button(maya, "No, go back").click()
    check(maya)
    assert (running.state(), running.stored(question).status) == (before, "shown")


def test_a_sheet_gives_way_to_a_swapped_question_and_to_the_check_out(new_page, server, group):
    running = Running(group).deal()
    maya = open_tablet(new_page, server, running.seat("Maya"))
    first = running.ask("Maya")
    start_typing(maya, "Half a thought")
    assert running.console.do("swap", response=first)["ok"]
    expect(maya.get_by_role("heading", name="What helps on day")).to_be_visible()
    expect(maya.get_by_text("Your answer is kept").first).to_be_visible()

    button(maya, "Finish my answer").click()
    running.console.do("pause", on=True)
    expect(answer_box(maya)).to_be_hidden()
    running.console.do("step", step="check-out")
    running.console.do("pause", on=False)
    button(maya, "Not yet").click()
    expect(maya.get_by_role("heading", name="How do you feel now?")).to_be_visible()
    button(maya, "Finish my answer").click()
    expect(answer_box(maya)).to_have_value("Half a thought")


def test_a_question_is_read_unasked_once_and_each_choice_can_be_heard(new_page, server, group):
    Child.objects.filter(name="Maya").update(read_aloud=True)
    running = Running(group, "circle", cards=[PICTURED]).deal()
    page = new_page()
    page.add_init_script(VOICES % f"[{OWN}]")
    page.goto(server.tablet_url + running.seat("Maya").path)
    loaded(page)
    running.play_until("question")

    def spoken():
        return [text.strip() for text, _voice in page.evaluate("spoken")]

    eventually(spoken, ["For you, Maya", "Which helps?", "Music", "A hug"])
    running.seat("Theo").do("break", on=True)
    button(page, "Hear it: A hug").click()
    eventually(lambda: spoken()[4:], ["A hug"])
    assert running.statuses() == [("Maya", "shown")]
    check(page)


def test_every_decision_is_read_to_a_child_who_cannot_read(new_page, server, group):
    Child.objects.filter(name="Maya").update(read_aloud=True)
    running = Running(group)
    maya, page = running.seat("Maya"), new_page()
    page.add_init_script(VOICES % f"[{OWN}]")
    page.goto(server.tablet_url + maya.path)

    def hears(*last):
        def spoken():
            return [text.strip() for text, _voice in page.evaluate("spoken")][-len(last) :]

        eventually(spoken, list(last))

    button(loaded(page), "My picture").click()
    hears("Pick your picture. It stays yours.", "Back")
    running.console.do("step", step="check-in")
    hears("worried", "angry", "not sure")
    page.get_by_text("sad", exact=True).click()
    hears("How big is the feeling?", "1, Very small", "2", "3", "4", "5, Very big")
    assert_fits(page)
    button(page, "4").click()
    hears("Change my answer")

    button(page, "I need a break").click()
    hears("Do you need a break?", "No, go back", "Yes, take a break")
    button(page, "No, go back").click()

    running.deal().console.do("ask", seat=running.seat_pk("Maya"), wording="Safe?", kind="scale")
    hears("Safe?", "1, Not at all", "2", "3", "4", "5, Very much")
    button(page, "Read it to me").click()
    hears("Pass", "Type it", "Draw it", "I said it")

    response = max(running.room.responses)
    maya.do("draw", response=response, drawing=[{"color": 0, "points": [5, 5, 90, 90]}])
    running.console.do("ask-to-show", response=response)
    asked = "Would you like to show your picture to your table?"
    hears(asked, "No, keep it private", "Yes, show it")
    assert_fits(page)
    button(page, "No, keep it private").click()
    hears("That is fine. It is your picture.")


@pytest.mark.parametrize("lively", [True, False])
def test_the_moments_move_and_chime_only_when_wanted(new_page, server, group, lively):
    running = Running(group)
    page = new_page(reduced_motion="no-preference" if lively else "reduce")
    page.add_init_script(NOTE_MOMENTS)
    page.goto(server.tablet_url + running.seat("Theo").path)
    loaded(page)
    if lively:
        for name in ("How to play", "Sounds", "Got it"):
            button(page, name).click()

    def noticed(motion):
        shown = f'#stage[data-version="{running.console.version}"]'
        expect(page.locator(shown)).to_be_visible()
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return page.evaluate(f"[{motion} > 0, notes > 0, {motion} = notes = 0].slice(0, 2)")

    running.deal()
    assert noticed("dealt") == [lively, lively]
    position = """
        deal: 9 9 9 9 9 9
        stacks: 1 2 3 4 5 6 7 8 | - | - | -
        seat0: 1 9 | 9 | 9 | 9
        seat1: 8 | - | - | -
        seat2: 8 | - | - | -
    """
    running.lay_out(royal_rage(position, ask="never"))
    for _finishing_a_stack_then_the_game in range(2):
        running.play("stash-0")
        assert noticed("sparks") == [lively, lively]
