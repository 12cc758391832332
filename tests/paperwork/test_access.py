from django.urls import URLPattern

from questions.starter_decks import give_first_deck, install_starter_decks
from sessions.demo.history import add_past_sessions
from sessions.paperwork.notes import services
from sessions.paperwork.notes.owed import unfinished_sessions
from sessions.paperwork.urls import urlpatterns
from sessions.records.models import Addendum, Concern, GoalTry, Note, QuickNote
from sessions.roster.models import Goal, Membership
from sessions.staff.models import Access
from tests.factories import ChildFactory, GroupFactory, ResponseFactory, SessionFactory
from tests.paperwork.pages import url, words
from tests.queries import count_queries


def is_paperwork(route):
    kinds = ("review", "paperwork", "notes", "concerns", "exports")
    is_of_a_record = isinstance(route, URLPattern) and "<int:pk>" in str(route.pattern)
    return is_of_a_record and route.callback.__module__.split(".")[2] in kinds


def fill(session):
    by = session.led_by
    for child in session.group.current_children():
        response = ResponseFactory(session=session, child=child, how="typed", answer="hi Theo")
        goal = Goal.objects.create(child=child, group=session.group, text="waits")
        GoalTry.objects.create(session=session, goal=goal, result="own")
        QuickNote.objects.create(session=session, child=child, author=by, text="hummed")
        Concern.objects.create(session=session, child=child, response=response, raised_by=by)
        note = services.blank_note(session, child)
        services.save_draft(note, {"note": "Fine."})
        services.sign(note, by)


def addresses(session, child):
    """Every route of the paperwork, by name."""
    rows = {
        "sessions": session,
        "groups": session.group,
        "children": child,
        "responses": session.responses.first(),
        "quick-notes": session.quick_notes.first(),
        "tries": session.goal_tries.first(),
        "concerns": session.concerns.first(),
    }
    found = {}
    for route in filter(is_paperwork, urlpatterns):
        row, with_child = rows[str(route.pattern).split("/")[0]], "child_pk" in str(route.pattern)
        found[route.name] = url(route.name, row, *[child] * with_child)
    return found


def pages(client, session, child):
    routes = addresses(session, child)
    return {name: path for name, path in routes.items() if client.get(path).status_code == 200}


def test_an_outsider_reaches_nothing(client_of, outsider, session, maya):
    fill(session)
    outsider.is_superuser = True
    outsider.save()
    client = client_of(outsider)
    for name, path in addresses(session, maya).items():
        statuses = {client.get(path).status_code, client.post(path).status_code}
        assert statuses - {405} == {404}, name


def test_a_child_has_no_note_in_a_session_that_was_not_theirs(me, owner, session):
    [stranger] = GroupFactory(owner=owner, children=["Ana"]).current_children()
    assert me.get(url("note", session, stranger)).status_code == 404


def test_each_page_about_a_child_is_logged(me, session, maya):
    fill(session)
    for name, path in pages(me, session, maya).items():
        Access.objects.all().delete()
        me.get(path)
        is_logged = Access.objects.filter(kind="viewed", child_id=maya.pk).exists()
        assert is_logged == (name != "paper-session"), name


def test_pages_make_no_more_queries_as_records_grow(me, session, maya):
    def queries(session):
        return {name: count_queries(me, path) for name, path in pages(me, session, maya).items()}

    fill(session)
    before = queries(session)
    for _ in range(3):
        Membership.objects.create(group=session.group, child=ChildFactory())
    larger = SessionFactory(group=session.group)
    fill(larger)
    assert queries(larger) == before


def test_the_demos_past_shows_what_the_paperwork_can_do(me, owner):
    install_starter_decks()
    give_first_deck(owner)
    group = GroupFactory(owner=owner, children=["Maya", "Theo", "Imani", "Luis"])
    add_past_sessions(group, owner)

    assert [owed.notes_owed for owed in unfinished_sessions(owner)] == [4]
    assert Note.objects.exclude(signed_at=None).count() == 19
    assert Addendum.objects.count() == Concern.objects.exclude(closed_at=None).count() == 1
    assert {f"{session.started_at:%A}" for session in group.sessions.all()} == {"Tuesday"}
    maya, _, _, luis = group.current_children()
    assert "only a peer’s fault" in words(me.get(url("child-export", maya)))
    assert "fighting" not in words(me.get(url("records-request", luis)))
