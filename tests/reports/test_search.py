import random
import re
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from sessions.paperwork.notes import services as notes
from sessions.plans.services import miss_week
from sessions.records.matching import Contains, pattern
from sessions.records.models import Concern, GoalReview, Note, PrivateNote, QuickNote, Response
from sessions.reports.search import excerpt
from sessions.roster.models import Goal
from sessions.staff.models import Access
from tests.factories import GroupFactory, ResponseFactory, SessionFactory
from tests.paperwork.pages import dom
from tests.plans.planning import planned
from tests.records.autumn import meet


@pytest.fixture
def session(group):
    return SessionFactory(group=group)


@pytest.fixture
def found(client_of, owner):
    def search(by=owner, **query):
        page = client_of(by).get(reverse("reports:search"), query)
        return [(result["hit"].kind, result["child"]) for result in page.context["results"]]

    return search


@pytest.mark.parametrize(
    ("word", "text", "matches"),
    [
        ("jose", "con JOSÉ ayer", True),
        ("JOSÉ", "with jose", True),
        ("jose\u0301", "José", True),
        ("nino", "el niño", True),
        ("nguyen", "Nguyễn", True),
        ("don't", "I don’t know", True),
        ("don’t", "I don't know", True),
        ("ŁUKASZ", "łukasz", True),
        ("злой", "ЗЛОЙ", True),
        ("生气", "我很生气", True),
        ("jose", "jostle é", False),
        ("cat", "cut é", False),
        *((f"é{sign}b", f"e{sign}B é", True) for sign in "%_*?[]^-\\.$("),
        *((f"a{sign}b", "axb é", False) for sign in "%_*?[]^-\\.$("),
    ],
)
def test_matching_ignores_case_and_accents_and_has_no_wildcards(session, word, text, matches):
    ResponseFactory(session=session, jot=text)

    assert Response.objects.filter(Contains("jot", word)).exists() == matches
    assert bool(re.search(pattern(word), text)) == matches


def test_every_kind_of_text_is_searched(found, owner, group):
    session = SessionFactory(group=group, summary="We drew a volcano")
    about = {"session": session, "child": group.current_children()[0]}
    Note.objects.create(**about, text="volcano")
    QuickNote.objects.create(**about, author=owner, text="volcano")
    PrivateNote.objects.create(**about, author=owner, text="volcano")
    Concern.objects.create(**about, raised_by=owner, words="volcano")
    for field in ("answer", "jot", "wording"):
        ResponseFactory(**about, **{field: "Volcanoes"})
    ResponseFactory(**about, wording="Volcano, never asked", status="withdrawn")

    assert found(q="volcano") == [
        ("Concern", "Maya"),
        ("Note", "Maya"),
        ("Group summary", ""),
        ("Quick note", "Maya"),
        ("Private note", "Maya"),
        *[("Response", "Maya")] * 3,
    ]
    assert Access.objects.filter(kind="viewed", child_id=about["child"].pk).count() == 1


def test_private_notes_and_strangers_groups_are_never_searched(
    found, owner, colleague, outsider, session
):
    PrivateNote.objects.create(session=session, author=owner, text="volcano")
    ResponseFactory(session=session, jot="volcano")

    assert found(by=colleague, q="volcano") == [("Response", "")]
    assert found(by=colleague, group=session.group_id) == [("Response", "")]
    assert found(by=outsider, q="volcano") == []


def test_every_word_must_be_there(found, session):
    ResponseFactory(session=session, jot="slow breaths")

    assert found(q="goat breath")
    assert not found(q="goat volcano")


def test_results_narrow_by_child_group_and_local_day(found, owner, group):
    owner.time_zone = "America/Los_Angeles"
    owner.save()
    other = GroupFactory(owner=owner, children=["Ivy"])
    evening = SessionFactory(group=group, started_at=datetime(2025, 3, 5, 2, tzinfo=UTC))
    maya, theo, _ = group.current_children()
    ResponseFactory(session=evening, child=maya)
    ResponseFactory(session=SessionFactory(group=group), child=theo)
    ResponseFactory(session=SessionFactory(group=other), child=other.current_children()[0])

    assert [child for _, child in found(q="goat")] == ["Ivy", "Theo", "Maya"]
    assert found(child=theo.pk) == [("Response", "Theo")]
    assert found(q="goat", group=other.pk) == [("Response", "Ivy")]
    assert found(start="2025-03-04", end="2025-03-04") == [("Response", "Maya")]


def test_long_results_continue_on_the_next_page(found, session):
    ResponseFactory.create_batch(31, session=session)

    assert [len(found(q="goat", page=page)) for page in (1, 2, 3)] == [30, 1, 0]


@pytest.mark.parametrize(
    "query",
    [
        {"q": "a\x00"},
        {"q": "a" * 101},
        {"child": "9" * 30},
        {"end": "9999-12-31"},
        {"start": "2025-02-02", "end": "2025-02-01"},
    ],
)
def test_a_bad_search_is_explained(client_of, owner, query):
    assert "errorlist" in client_of(owner).get(reverse("reports:search"), query).text


def test_an_excerpt_marks_its_finds_and_stays_text():
    shown = excerpt("x " * 300 + "<b>Tía</b> & amp", ["tia", "amp"])

    assert shown.startswith("…")
    assert shown.endswith("&lt;b&gt;<mark>Tía</mark>&lt;/b&gt; &amp; <mark>amp</mark>")


def test_the_database_agrees_with_the_plain_pattern(session):
    chance = random.Random(7)

    def jumble(length):
        return "".join(chance.choices("aAáÉeễnÑñcçtTšŠ’'%_[]*?-^жЖ生", k=length))

    texts = [jumble(8) for _ in range(200)] + [""]
    Response.objects.bulk_create(Response(session=session, jot=text) for text in texts)

    for _ in range(200):
        words = [jumble(chance.randint(1, 3)) for _ in range(chance.choice([1, 1, 2, 3]))]
        rows = Response.objects.filter(Contains("jot", *words))
        expected = {text for text in texts if any(re.search(pattern(w), text) for w in words)}
        assert set(rows.values_list("jot", flat=True)) == expected, words


@pytest.mark.parametrize("about_a_child", [True, False])
def test_a_private_notes_hit_opens_a_page_that_shows_it(client_of, owner, session, about_a_child):
    child = session.group.current_children()[0] if about_a_child else None
    PrivateNote.objects.create(session=session, child=child, author=owner, text="Ask about zebras")
    client = client_of(owner)
    [result] = client.get(reverse("reports:search"), {"q": "zebras"}).context["results"]
    [shown] = dom(client.get(result["hit"].url)).xpath("//details[@open]//*[@id='private-note']")
    assert "Ask about zebras" in shown.text


def test_an_unsigned_addendum_is_found(client_of, owner, session):
    note = notes.blank_note(session, session.group.current_children()[0])
    notes.save_draft(note, {"note": "Joined in."})
    notes.sign(note, owner)
    notes.save_addendum_draft(note, "Mentioned zebras")
    client = client_of(owner)
    [result] = client.get(reverse("reports:search"), {"q": "zebras"}).context["results"]
    assert ("Unsigned addendum", "Mentioned zebras") in result["hit"].texts
    assert "Mentioned zebras" in client.get(result["hit"].url).text


def test_comments_and_reasons_are_found_and_open_where_they_show(
    found, client_of, owner, outsider, group
):
    maya, theo, _ = group.current_children()
    goal = Goal.objects.create(child=maya, group=group, text="Waits")
    GoalReview.objects.create(goal=goal, author=owner, day=date(2025, 10, 9), comment="A zebra")
    session = meet(group, 10, 7, absent=["Theo"])
    session.attendance.filter(child=theo).update(reason="Zebra trip")
    miss_week(planned(group, date(2025, 10, 2))[0], owner, kind="canceled", reason="Zebra day")
    comment, absence, meeting = (
        ("Progress report", "Maya"),
        ("Absence", "Theo"),
        ("Missed meeting", ""),
    )

    assert found(q="zebra") == [comment, absence, meeting]
    assert found(child=theo.pk) == [absence, meeting]
    assert found(start="2025-10-09", end="2025-10-09") == [comment]
    assert found(q="zebra", end="2025-10-08") == [absence, meeting]
    assert found(q="zebra", by=outsider) == []
    client = client_of(owner)
    for result in client.get(reverse("reports:search"), {"q": "zebra"}).context["results"]:
        [(_, text)] = result["hit"].texts
        assert text in client.get(result["hit"].url).text
