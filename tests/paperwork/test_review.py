from datetime import timedelta

from questions.cards import Card
from questions.faces import face_of
from sessions.records.models import CheckIn, Concern, GoalTry, QuickNote
from sessions.roster.models import Goal, Membership
from tests.factories import ResponseFactory
from tests.paperwork.pages import Form, dom, url, words


def editor(client, response):
    return Form(client, url("session", response.session), url("save-response", response))


def test_a_session_reads_by_time_and_by_child(me, owner, session, maya, theo, open_note):
    def at(minute):
        return session.started_at + timedelta(minutes=minute)

    goal = Goal.objects.create(child=maya, group=session.group, text="waits")
    GoalTry.objects.create(session=session, goal=goal, result="own", at=at(4))
    ResponseFactory(session=session, child=None, jot="tea", asked_at=at(3))
    ResponseFactory(session=session, child=theo, how="typed", answer="naps", asked_at=at(2))
    QuickNote.objects.create(session=session, author=owner, text="fire drill", at=at(5))
    CheckIn.objects.create(
        session=session, child=maya, moment="in", feeling="sad", size=2, at=at(1)
    )
    open_note().save(note="Settled quickly.")

    def order(**query):
        page = words(me.get(url("session", session), query))
        return sorted(["sad", "naps", "tea", "waits", "fire drill", "Settled"], key=page.index)

    assert order() == ["sad", "naps", "tea", "waits", "fire drill", "Settled"]
    assert order(by="child") == ["sad", "waits", "Settled", "naps", "tea", "fire drill"]


def test_reading_an_answer_clears_its_mark(me, session, maya):
    ResponseFactory(session=session, child=maya, how="typed", answer="hm", unread=True)
    assert "Typed New" in words(me.get(url("session", session)))
    assert not session.responses.get().unread


def test_a_response_can_be_completed_later(me, session, maya):
    response = ResponseFactory(session=session, child=maya, confirmed=False)
    form = editor(me, response)
    form.save(jot="counts to ten")
    assert session.responses.get().outcome == "Tapped “I said it”"
    for choice, outcome in [("said", "Said it"), ("passed", "Passed"), ("none", "Not answered")]:
        form.save(outcome=choice)
        response.refresh_from_db()
        assert (response.outcome, response.jot) == (outcome, "counts to ten")


def test_a_typed_answer_cannot_be_rewritten(me, session, maya):
    response = ResponseFactory(session=session, child=maya, how="typed", answer="mine")
    editor(me, response).save(outcome="passed", answer="other", jot="explained")
    response.refresh_from_db()
    assert (response.outcome, response.answer, response.jot) == ("Typed", "mine", "explained")


def test_a_jot_from_the_console_is_not_overwritten(me, session, maya):
    form = editor(me, ResponseFactory(session=session, child=maya))
    session.responses.update(jot="from the console")
    assert form.save(jot="mine").status_code == 409


def test_no_jot_is_taken_without_consent(me, session, maya):
    Membership.objects.update(allows_words=False)
    form = editor(me, ResponseFactory(session=session, child=maya))
    assert "jot" not in form.values
    assert form.save(jot="words").status_code == 422
    answer = {"kind": "answer", "wording": "Why?", "outcome": "said", "jot": "words"}
    page = me.post(url("add-to-session", session, maya), answer, follow=True)
    assert not dom(page).xpath("//textarea[@name='jot']")
    assert "no consent to record" in page.text
    assert [response.jot for response in session.responses.all()] == [""]


def test_a_marked_moment_is_given_words(me, owner, session):
    mark = QuickNote.objects.create(session=session, author=owner, is_mark=True)
    Form(me, url("session", session), url("save-quick-note", mark)).save(text="All laughed.")
    assert QuickNote.objects.get().text == "All laughed."


def test_what_happened_on_paper_is_added_to_the_facts(me, session, maya, theo):
    goal = Goal.objects.create(child=maya, group=session.group, text="waits")
    others = Goal.objects.create(child=theo, group=session.group, text="asks")
    for addition in [
        {"kind": "answer", "wording": "What helps?", "outcome": "said", "jot": "music"},
        {"kind": "check-in", "moment": "in", "feeling": "sad", "size": 2},
        {"kind": "check-in", "moment": "in", "feeling": "calm", "size": 3},
        {"kind": "check-in", "moment": "out", "feeling": "calm", "size": 9},
        {"kind": "try", "goal": goal.pk, "result": "own"},
        {"kind": "try", "goal": others.pk, "result": "own"},
        {"kind": "quick-note", "text": "hummed"},
    ]:
        me.post(url("add-to-session", session, maya), addition)
    note = words(me.get(url("note", session, maya)))
    assert all(text in note for text in ["music", "calm, 3 of 5", "1 of 1 chance", "hummed"])
    assert "Check-out" not in note

    me.post(url("remove-try", GoalTry.objects.get()))
    assert "waits" not in words(me.get(url("note", session, maya)))


def test_a_question_that_nobody_saw_is_not_held_against_a_child(me, owner, session, maya):
    def unanswered(wording, **more):
        blank = {"status": "withdrawn", "how": "", "shown_at": None, "answered_at": None}
        return ResponseFactory(session=session, child=maya, wording=wording, **blank | more)

    unanswered("Swapped unseen?")
    unanswered("Queued unseen?", status="waiting")
    unanswered("Jotted?", status="shown", jot="hid her face")
    unanswered("Undone?", shown_at=session.started_at)
    Concern.objects.create(session=session, response=unanswered("Flagged?"), raised_by=owner)

    for order in ("time", "child"):
        page = words(me.get(url("session", session), {"by": order}))
        assert "unseen" not in page
        for line in ("Jotted? Not asked", "Flagged? Not asked", "Undone? Put away unanswered"):
            assert line in page


def test_an_answer_from_a_paper_session_is_listed(me, session, maya):
    session.on_paper = True
    session.save()
    answer = {"kind": "answer", "wording": "Best day?", "outcome": "passed"}
    me.post(url("add-to-session", session, maya), answer)
    assert "Best day? Passed" in words(me.get(url("session", session)))


def test_a_spanish_choice_is_shown_as_tapped_and_in_english(me, session, maya):
    card = Card(
        "When I lose?",
        text_es="¿Si pierdo?",
        choices=("I sulk", "I go"),
        choices_es=("Me enojo", "Me voy"),
    )
    faces = {language: face_of(card, language).to_json() for language in ("en", "es")}
    ResponseFactory(
        session=session, child=maya, how="chose", answer="Me voy", language="es", faces=faces
    )
    shown = "Me voy Asked in Spanish: ¿Si pierdo? Their choice in English: I go"
    assert shown in words(me.get(url("session", session)))


def test_adding_something_says_which_namesake_it_is_for(me, session, maya, theo):
    for child, legal_name in ((maya, ""), (theo, "Samuel Park")):
        child.name, child.legal_name = "Sam", legal_name
        child.save()
    session.attendance.filter(child=maya).update(status="absent")

    assert "Sam (1) is marked absent" in words(me.get(url("add-to-session", session, maya)))
    assert "for Sam (2), Samuel Park" in words(me.get(url("add-to-session", session, theo)))
