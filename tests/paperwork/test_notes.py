from datetime import UTC, datetime

from lxml import html

from sessions.paperwork.notes.services import add_correction
from sessions.records.models import CheckIn, GoalTry, Note, Session
from sessions.roster.models import Child, Goal
from sessions.staff.models import Access
from tests.factories import GroupFactory, ResponseFactory, SessionFactory, mark_absent
from tests.paperwork.pages import Form, NotePage, dom, doubts, every_form, url, words


def test_a_note_opens_with_the_childs_facts_in_the_facilitators_time(owner, group, open_note, maya):
    owner.time_zone = "America/Chicago"
    owner.save()
    session = SessionFactory(group=group, started_at=datetime(2025, 3, 5, 2, 0, tzinfo=UTC))
    mark_absent(session, "Imani")
    session.attendance.filter(child=maya).update(status="late", minutes=22)
    ResponseFactory(session=session, child=maya)
    ResponseFactory(session=session, child=maya, confirmed=False)
    ResponseFactory(session=session, child=maya, status="passed", how="")
    ResponseFactory(session=session, child=None, jot="the adult’s own answer")
    CheckIn.objects.create(session=session, child=maya, moment="in", feeling="sad", size=4)
    CheckIn.objects.create(session=session, child=maya, moment="out", feeling="calm", size=2)
    goal = Goal.objects.create(child=maya, group=group, text="waits")
    for result in ("own", "own", "prompted"):
        GoalTry.objects.create(session=session, goal=goal, result=result)

    page = open_note(session=session).page

    assert {row[0].text: row[1].text for row in dom(page).iterfind(".//dl/div")} == {
        "Time": "March 4, 2025, 8:00 p.m. to 8:30 p.m. CST",
        "Attendance": "Late, 22 minutes",
        "Group size": "2 children",
        "Led by": "Ona Reyes",
        "Activity": "Royal Rage",
        "Topics": "Calming down",
        "Taking part": "2 answers (1 by the child’s own report), 1 pass",
        "Check-in": "sad, 4 of 5",
        "Check-out": "calm, 2 of 5",
        "Goal": "waits (on their own in 2 of 3 chances, 1 with a prompt; target 4 of 5)",
    }
    assert "own answer" not in page.text


def test_only_ticked_words_go_in_and_only_the_childs_own(open_note, session, maya, theo):
    response = ResponseFactory(session=session, child=maya, answer="a hug", jot="smiled")
    other = ResponseFactory(session=session, child=theo, answer="a nap")
    open_note().sign(note="Calm.", ticked=[f"answer-{response.pk}", f"answer-{other.pk}"])
    assert Note.objects.get().text == "Calm.\na hug"


def test_signing_freezes_facts_summary_and_signer(me, owner, open_note, session, maya):
    owner.credentials = "LPC"
    owner.save()
    Session.objects.update(summary="Theo led the breathing.")
    page = open_note()
    page.sign(format="dap", data="Sat with theo.", plan="Go on.")
    before = words(me.get(page.address))

    Session.objects.update(summary="Changed.", minutes=5, activity="Garbage")
    owner.name, owner.credentials = "O. Smith", "PhD"
    owner.save()

    assert page.save(data="Rewritten").status_code == 422
    assert "Not signed" in words(page.submit(data="Rewritten"))
    assert words(me.get(page.address)) == before
    assert "A peer led the breathing. Data Sat with a peer. Plan Go on." in before
    assert "Signed by Ona Reyes, LPC, on" in before
    assert "theo" not in str(list(Note.objects.values())).lower()
    assert Access.objects.get(kind="signed").child_id == maya.pk


def test_signing_leads_to_the_next_child_who_is_owed_a_note(open_note, session, group):
    maya, theo, imani = group.current_children()
    session.attendance.filter(child=theo).update(status="absent")
    assert open_note(child=imani).sign(note="x").redirect_chain[0][0] == url("note", session, maya)
    assert open_note().sign(note="x").redirect_chain[0][0].startswith(url("after-session", session))


def test_the_next_note_opens_in_the_last_format_and_no_text_is_hidden(open_note, theo):
    open_note().sign(format="soap", note="Typed before switching.", plan="Go on.")
    assert Note.objects.get().text == "Typed before switching.\nGo on."
    assert open_note(child=theo).values["format"] == ["soap"]


def test_nothing_is_signed_unseen(open_note, session):
    assert "Write at least a line" in words(open_note().submit(note=" "))
    assert "Check the names" in words(open_note().submit(note="Sat with Theo."))
    page = open_note()
    Session.objects.update(summary="Added by a colleague.")
    assert "Read it over" in words(page.submit())
    Session.objects.update(ended_at=None)
    assert "still running" in words(open_note().submit())
    note = Note.objects.get()
    assert (note.signed_at, note.text) == (None, "Sat with Theo.")


def test_a_word_that_is_no_name_is_kept_through_signing_and_export(me, open_note, session, maya):
    GroupFactory(owner=session.group.owner, children=["Will"])
    page = open_note()
    page.save(note="With Theo she will try, as Will did. Will it last? She saw Good Will Hunting.")
    answers = {name: "no_child" for _, name in doubts(page.reload().page)}
    page.sign(overruled=[page.name_boxes()[2]], **answers)
    for copy in every_form(me, url("note-export", session, maya)):
        assert "With a peer she will try, as a peer did. Will it last? She saw Good Will" in copy


def test_the_second_editor_is_shown_the_first_ones_words(open_note, client_of, colleague):
    mine, theirs = open_note(), open_note(client_of(colleague))
    assert theirs.save(note="Theirs").status_code == 200
    refusal = mine.save(note="Mine")
    assert (refusal.status_code, refusal.json()["theirs"]["note"]) == (409, "Theirs")
    assert "Not signed" in words(mine.submit())
    assert Note.objects.get().text == "Theirs"
    assert mine.save(seen=refusal.json()["seen"]).status_code == 200


def test_a_repeated_save_is_no_conflict(open_note):
    page = open_note()
    assert page.save(note="One\r\nTwo").status_code == 200
    assert page.save(seen="new").status_code == 200


def test_odd_text_is_stored_or_refused_clearly(open_note):
    page = open_note()
    page.save(note="\n<b>a\0b</b>", ticked=["\0", "x" * 999])
    assert "room for 20000" in page.save(note="x" * 20_001).json()["message"]
    assert page.reload().values["note"] == ["\n<b>ab</b>"]


def test_an_addendum_follows_the_unchanged_note(open_note, client_of, colleague, session, maya):
    open_note().sign(note="Original.")
    frozen = Note.objects.get().frozen
    page = NotePage(client_of(colleague), session, maya, "save-addendum").sign(text="Imani too.")
    assert "Addendum A peer too. Signed by Cal Osei on" in words(page)
    note = Note.objects.get()
    assert (note.frozen, note.text) == (frozen, "Original.\nA peer too.")


def test_a_note_in_error_stays_on_file_and_makes_room(me, open_note, session, maya):
    open_note().sign(note="Wrong child.")
    addendum = NotePage(me, session, maya, "save-addendum")
    assert "Write the reason" in words(addendum.submit(in_error=""))
    addendum.submit(text="Mixed up.", in_error="")
    open_note().sign(note="Right child.")

    page = words(me.get(url("note", session, maya)))
    assert all(text in page for text in ["Wrong child.", "Mixed up.", "Right child."])
    assert "Wrong child" not in me.get(url("child-export", maya)).text
    assert "was entered in error" in me.get(url("records-request", maya)).text


def test_a_private_note_is_seen_by_its_author_alone(me, client_of, colleague, session, maya):
    address = url("note", session, maya)
    Form(me, address, url("save-private-note", session, maya)).save(text="my hunch")
    assert "my hunch" in me.get(address).text
    assert "my hunch" not in client_of(colleague).get(address).text
    for other in [url("child-export", maya), url("records-request", maya), url("session", session)]:
        assert "my hunch" not in me.get(other, {"with_answers": "on"}).text


def test_signing_says_which_of_two_namesakes_it_was(open_note, maya, theo):
    Child.objects.filter(pk__in=[maya.pk, theo.pk]).update(name="Sam")
    assert "The note for Sam (1) is signed." in words(open_note().sign(note="Joined in."))


def test_a_signer_without_credentials_is_reminded_before_signing(open_note, owner):
    assert "Add your credentials" in words(open_note().page)
    owner.credentials = "LPC"
    owner.save()
    assert "Add your credentials" not in words(open_note().page)


def test_a_note_started_before_the_summary_is_signed_with_it(open_note):
    open_note().save(note="Joined in.")
    Session.objects.update(summary="We breathed.")
    open_note().submit()
    assert Note.objects.get().text == "We breathed.\nJoined in."


def test_a_choice_about_a_name_is_remembered_for_the_next_note(open_note, group):
    first = open_note()
    first.save(note="She likes Theo the cat.")
    first.sign(overruled=first.reload().name_boxes())
    open_note(session=SessionFactory(group=group)).sign(note="Theo left. She likes Theo the cat.")
    assert Note.objects.latest("pk").text == "A peer left. She likes Theo the cat."


def test_a_guessed_length_says_so(open_note):
    Session.objects.update(length_is_estimate=True)
    assert "(estimated) AttendancePresent, 30 minutes (estimated)" in words(open_note().page)


def test_a_correction_follows_each_signed_note_and_leaves_drafts(
    me, owner, open_note, session, maya, theo
):
    open_note().sign(note="Signed.")
    open_note(child=theo).save(note="Draft.")
    NotePage(me, session, maya, "save-addendum").save(text="Unfinished")

    [signed] = session.notes.signed()
    add_correction(signed, owner, "The date is May 5.")

    assert Note.objects.get(child=maya).addendum_draft == "Unfinished"
    for copy in every_form(me, url("note-export", session, maya)):
        assert "The date is May 5." in copy


def test_a_misspelled_name_is_signed_as_a_peer_once_it_is_confirmed(open_note):
    page = open_note()
    page.save(note="Sat by Teo.")
    [(_, teo)] = doubts(page.reload().page)
    names = page.save(**{teo: "a_child"}).json()["regions"]["names"]
    page.submit(names_seen=html.fromstring(names).xpath("//input[@name='names_seen']/@value"))
    note = Note.objects.get()
    assert (bool(note.signed_at), note.text) == (True, "Sat by a peer.")
