"""A copy names no other child unless somebody said that the word is none."""

from importlib import import_module

import pytest
from django.apps import apps

from questions.models import Question
from questions.starter_decks import install_starter_decks
from sessions.groups.erasure.erasing import Erasure, erase_child
from sessions.groups.services import hand_over
from sessions.paperwork.notes import services as notes
from sessions.plans.starters import starters as plans
from sessions.ratings.starters import starters
from sessions.records.blocks import Block, Kind, freeze
from sessions.records.models import Concern, GoalReview, NameMark, Note
from sessions.redaction.check import _key
from sessions.redaction.copies import check_for
from sessions.redaction.first_names import FIRST_NAMES
from sessions.redaction.words import words_in
from sessions.roster.models import Goal
from sessions.roster.services import add_child
from sessions.staff.acting import acting_as
from tests.factories import GroupFactory, ResponseFactory, SessionFactory
from tests.paperwork.pages import NotePage, decide, dom, doubts, every_form, url, words

TYPED = "i get mad when leo kicks me and mia laughs and lily takes my lunch"
CLEAN = "i get mad when a peer kicks me and a peer laughs and a peer takes my lunch"


@pytest.fixture
def mine(owner):
    return GroupFactory(owner=owner, children=["Ava", "Ben"])


@pytest.fixture
def ava(mine):
    return mine.current_children()[0]


@pytest.fixture
def others(owner):
    return GroupFactory(owner=owner, children=["Leo", "Mia", "Lily", "Will", "Hope"])


@pytest.fixture
def session(mine):
    return SessionFactory(group=mine)


@pytest.fixture
def me(client_of, owner):
    return client_of(owner)


def signed(session, child, text, **quoted):
    ticked = [f"answer-{ResponseFactory(session=session, child=child, **quoted).pk}"]
    note = notes.blank_note(session, child)
    notes.save_draft(note, {"note": text}, ticked)
    notes.sign(note, session.led_by)
    return note


def as_signed_by_0_2_0(session, child, text):
    """That release left a lower-case name in the note, and settled it without asking."""
    pieces = text.split()
    settled = [
        _key("everyday", pieces[max(0, at - 2) : at], word, pieces[at + 1 : at + 3])
        for at, word in enumerate(pieces)
    ]
    frozen = freeze([Block(Kind.QUOTE, "", text, "Typed", source="answer-1", settled=settled)])
    signature = {"signed_by": session.led_by, "signed_at": session.ended_at}
    [note] = Note.objects.bulk_create(
        [Note(session=session, child=child, text=text, frozen=frozen, **signature)]
    )
    return note


def change(what, mine, others, colleague):
    """Return who makes the copy afterward."""
    if what == "handed over":
        hand_over(mine, colleague, by=mine.owner, stay_on=False)
        return colleague
    if what == "erased":
        for child in others.current_children():
            erase_child(child, others.owner)
    return others.owner


@pytest.mark.parametrize("what", ["nothing", "handed over", "erased"])
@pytest.mark.parametrize("signed_by", ["this release", "0.2.0"])
def test_names_in_lower_case_are_taken_out(
    client_of, colleague, mine, others, session, ava, what, signed_by
):
    if signed_by == "0.2.0":
        as_signed_by_0_2_0(session, ava, TYPED)
    else:
        signed(session, ava, "Upset.", answer=TYPED, how="typed")

    reader = client_of(change(what, mine, others, colleague))

    assert all(CLEAN in copy for copy in every_form(reader, url("note-export", session, ava)))


def test_the_upgrade_marks_lower_case_names_in_a_group_that_was_handed_over(
    client_of, colleague, mine, others, session, ava
):
    as_signed_by_0_2_0(session, ava, f"{TYPED} and will and hope watch")
    hand_over(mine, colleague, by=mine.owner, stay_on=False)
    NameMark.objects.all().delete()

    migration = "sessions.records.migrations.0015_fill_doubts_and_draft_summaries"
    import_module(migration).mark_lower_case_names(apps, None)

    export = client_of(colleague).get(url("note-export", session, ava)).context["export"]
    assert f"{CLEAN} and [?] and [?] watch" in export.text()


@pytest.mark.parametrize("what", ["nothing", "handed over", "erased"])
def test_a_doubt_is_remembered_and_is_decided_on_a_signed_notes_copy(
    client_of, colleague, mine, others, session, ava, what
):
    note = signed(session, ava, "We will wait for will to come.")
    reader, address = (
        client_of(change(what, mine, others, colleague)),
        url("note-export", session, ava),
    )

    decide(reader, address, will=["no_child", "a_child"])

    assert all("We will wait for a peer to come." in copy for copy in every_form(reader, address))
    note.refresh_from_db()
    assert note.text == "We will wait for will to come."


def test_no_copy_leaves_by_any_route_while_a_doubt_is_open(me, owner, mine, session, ava):
    said = "Said that Tyler hit her."
    note = signed(session, ava, said)
    goal = Goal.objects.create(child=ava, group=mine, text="Walks away from Tyler")
    GoalReview.objects.create(goal=goal, author=owner, day=session.started_at.date(), comment=said)
    request = url("records-request", ava)
    read = me.get(request).context["export"].fingerprint()

    for form in ("print", "word"):
        for address in (url("note-export", session, ava), url("child-export", ava)):
            assert me.get(address, {"as": form}).url == f"{address}?"
        assert me.post(request, {"as": form, "read": read}).url == f"{request}?"
    for address in (note.get_absolute_url(), url("after-session", session), request):
        assert not dom(me.get(address)).xpath("//*[@data-copy]")
    assert "Check 1 word to copy" in words(me.get(url("after-session", session)))
    for address in (url("reports:print-progress-report", ava), "/reports/progress/print/"):
        printed = dom(me.get(address, follow=True)).xpath("//article[@data-child]")
        assert "Tyler" not in "".join(page.text_content() for page in printed)
    assert "Walks away" not in me.get("/reports/progress/print/").text
    assert "Print charts" not in me.get(url("reports:child", ava)).text

    decide(me, request, Tyler="a_child")

    assert all("that a peer hit her" in c for c in every_form(me, url("note-export", session, ava)))
    assert "Walks away from a peer" in me.get("/reports/progress/print/").text


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Said that Tyler hit her", ["Tyler"]),
        ("tyler and emma took jakes hat", ["tyler", "emma", "jakes"]),
        ("Sat with Oluwaseun Adeyemi.", ["Oluwaseun Adeyemi"]),
        ("Oluwaseun pushed her. Kaveh’s mom called.", ["Oluwaseun", "Kaveh"]),
        ("I told my aunt. Tyler laughed", ["Tyler"]),
        ("i told the nurse tyler hit me", ["tyler"]),
        ("I miss Tyler. Told the nurse Marcus hit her.", ["Tyler", "Marcus"]),
        ("Kaveh teases her. Idris, a classmate, laughed.", ["Kaveh", "Idris"]),
        ("Sat with Avah Okafor", ["Avah Okafor"]),
        ("Speech was clear. Sleep is poor. Engagement was high. Miss Emma helped.", []),
        ("Sat with Chase and April", ["Chase", "April"]),
        ("Identified two triggers. Breathing helped. Student was calm. She said: Stop it", []),
        ("On Monday, April 5, and in May, I saw Mom, Mr. Diaz and Coach Tyler at Christmas", []),
        ("Ava told Ona Reyes about Royal Rage, her IEP and CPS", []),
        ("Dijo que estaba triste. Hablamos con Mamá el Lunes.", []),
    ],
)
def test_what_looks_like_a_name_is_a_doubt(owner, ava, text, asked):
    check = check_for(ava, owner)
    check.clean(text)
    assert [finding.text for finding in check.findings] == asked
    assert len(check.undecided) == len(asked)


def test_a_cards_words_and_known_adults_are_no_doubts(me, mine, session, ava):
    ava.teacher, session.guests = "Karen Diaz", "Maria\nTyler’s mom"
    ava.save()
    session.save()
    card = {"wording": "What could Benny the bear do?", "question_id": 1}
    ResponseFactory(session=session, child=ava, **card, answer="benny can ask karen or maria")
    ResponseFactory(session=session, child=ava, wording="What did Marcus say?", jot="Nothing")

    assert [word for word, _ in doubts(me.get(url("records-request", ava)))] == ["Tyler", "Marcus"]


def test_an_adults_surname_or_relative_excuses_no_classmate(me, others, session, ava):
    ava.teacher, session.guests = "Mr. Jackson", "Ben mom\nTylers mom"
    ava.save()
    session.save()
    card = {"wording": "Will cries at recess. How can we help?", "question_id": 1}
    ResponseFactory(session=session, child=ava, **card, jot="Jackson hit her, she told Mr. Jackson")

    page = me.get(url("records-request", ava))

    assert [word for word, _ in doubts(page)] == ["Tylers", "Will", "Jackson"]
    assert "Joined by: A peer mom" in page.context["export"].text()


@pytest.mark.parametrize("what", ["handed over", "erased"])
def test_a_misspelling_that_was_a_doubt_stays_one(
    client_of, me, colleague, mine, others, session, ava, what
):
    add_child(others, "Oluwaseun")
    NotePage(me, session, ava).sign(note="said oluwasen kicks her")

    reader = client_of(change(what, mine, others, colleague))

    assert [word for word, _ in doubts(reader.get(url("records-request", ava)))] == ["oluwasen"]


def test_a_decision_outlasts_the_child_for_whom_it_was_made(me, owner, mine, session, ava):
    ben = mine.current_children()[1]
    ResponseFactory(session=session, child=ava, jot="Sat with Kaveh")
    ResponseFactory(session=session, child=ben, answer="and kaveh hits me")
    decide(me, url("records-request", ava), Kaveh="a_child")

    erase_child(ava, owner)

    assert "and a peer hits me" in me.get(url("records-request", ben)).context["export"].text()


def test_nothing_that_ships_raises_a_doubt_or_holds_a_first_name_as_a_word(owner, ava):
    weeks = [week for plan in plans().values() for week in plan.weeks]
    texts = [week[field] for week in weeks for field in ("objective", "summary")]
    texts += [item.text for starter in starters().values() for item in starter.items]
    check = check_for(ava, owner)
    for text in texts:
        check.clean(text)
    assert [finding.text for finding in check.findings] == []

    install_starter_decks()
    cards = Question.objects.filter(deck__owner=None).values_list("text", flat=True)
    assert len(cards) > 400
    lower = {w.folded for text in cards for w in words_in(text) if text[w.start].islower()}
    assert not lower & FIRST_NAMES


def test_a_decision_holds_for_the_group_in_any_case_until_a_child_has_their_own(me, mine, ava):
    ben = mine.current_children()[1]
    SessionFactory(group=mine, summary="We talked about Minecraft and Oluwaseun and Max.")
    decide(me, url("child-export", ava), Minecraft="no_child", Oluwaseun="a_child", Max="no_child")
    ResponseFactory(session=SessionFactory(group=mine), child=ben, answer="oluwaseun hit me")

    address = url("records-request", ben)
    page = me.get(address)
    assert not doubts(page)
    assert "about Minecraft and a peer and Max." in page.context["export"].text()
    assert "a peer hit me" in page.context["export"].text().lower()

    max_again = dom(page).xpath("//li[.//mark='Max']//input[@value='a_child']")[0]
    page = me.post(address, {"choosing": "", max_again.name: "a_child"}, follow=True)
    assert "Max" not in page.context["export"].text()
    assert "and Max." in me.get(url("child-export", ava)).context["export"].text()


def test_all_are_decided_at_once_and_a_stale_tab_undoes_nothing(me, session, ava):
    session.summary = "They like Minecraft, Roblox and Tyler."
    session.save()
    address = url("child-export", ava)
    [stale] = dom(me.get(address)).xpath("//form[@hx-post]")
    decide(me, address, Tyler="a_child")

    posted = {"choosing": "", "undecided": stale.xpath(".//input[@name='undecided']/@value")}
    me.post(address, posted | {"doubts": "no_child"})

    assert all("Minecraft, Roblox and a peer." in copy for copy in every_form(me, address))


def test_a_child_whom_only_the_owner_knows_is_a_doubt_for_a_co_facilitator(
    client_of, colleague, mine, others, session, ava
):
    add_child(others, "Oluwaseun")
    mine.co_facilitators.add(colleague)
    them = client_of(colleague)
    with acting_as(colleague):
        ResponseFactory(session=session, child=ava, wording="Is oluwaseun kind?", question_id=1)
    NotePage(them, session, ava).sign(note="upset with oluwaseun and hope")

    page = them.get(url("records-request", ava))

    assert [word for word, _ in doubts(page)] == ["oluwaseun", "hope"]
    assert "Is [?] kind?" in page.context["export"].text()


def test_erasing_lists_a_signed_note_with_the_name_in_lower_case(owner, others, session, ava):
    note = as_signed_by_0_2_0(session, ava, f"{TYPED} and i will tell")
    _, mia, _, will, _ = others.current_children()

    assert Erasure(mia, owner).signed_mentions() == [(note, "Ava", False)]
    assert Erasure(will, owner).signed_mentions() == [(note, "Ava", True)]


def test_erasing_leaves_the_words_that_another_childs_concern_came_from(
    owner, others, session, ava
):
    flagged = ResponseFactory(session=session, child=ava, answer="Leo hurt me", jot="Leo, at home")
    other = ResponseFactory(session=session, child=ava, answer="i like leo")
    Concern.objects.create(session=session, child=ava, response=flagged, raised_by=owner)

    erase_child(others.current_children()[0], owner)

    flagged.refresh_from_db()
    other.refresh_from_db()
    assert (flagged.answer, flagged.jot) == ("Leo hurt me", "Leo, at home")
    assert other.answer == "i like a peer"
