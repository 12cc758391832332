"""A plan leaves its group as a calendar file or a copy, and never with a child's name."""

from datetime import date

import pytest
from icalendar import Calendar

from sessions.plans.models import RatingItem, Week
from sessions.plans.services import miss_week, move_week
from sessions.records.erasure.erasing import erase_child
from sessions.records.groups.services import hand_over
from sessions.roster.models import Child
from tests.factories import GroupFactory
from tests.plans.planning import planned

WHEN = {"weekday": 3, "time": "09:00", "minutes": 30, "start": "2098-01-02"}


@pytest.fixture
def download(client_of, owner, group):
    return lambda by=owner: client_of(by).get(f"/groups/{group.pk}/plan/calendar.ics")


def events(answer):
    return Calendar.from_ical(answer.content).events


def write(week, **texts):
    for name, text in texts.items():
        setattr(week, name, text)
    week.save()


def test_meetings_keep_their_clock_time_across_daylight_saving(download, owner, group):
    owner.time_zone = "America/New_York"
    owner.save()
    planned(group, date(2027, 3, 9))  # Clocks go forward on the 14th.

    lines = download().content.split(b"\r\n")

    assert [line for line in lines if line.startswith((b"DTSTART", b"DTEND"))][:4] == [
        *(b"DTSTART:20270309T153000Z", b"DTEND:20270309T160000Z"),
        *(b"DTSTART:20270316T143000Z", b"DTEND:20270316T150000Z"),
    ]
    assert b"SUMMARY:Tuesday group\\, week 1 of 6" in lines
    assert max(map(len, lines)) <= 75


def test_a_newer_file_has_the_same_events_and_says_which_is_off(download, owner, group):
    weeks = planned(group)
    before = events(download())
    move_week(weeks[5], date(2098, 1, 1), weeks[5].time)
    miss_week(weeks[0], owner, kind="canceled", reason="A crisis at recess")

    after = download()

    assert [event["uid"] for event in events(after)] == [event["uid"] for event in before]
    assert [event["status"] for event in events(after)][:2] == ["CANCELLED", "CONFIRMED"]
    assert "crisis" not in after.text


@pytest.mark.parametrize("name", ["Maya’s", "THEO", "Bibi", "Okonkwo", "Zuri", "will’s"])
def test_no_name_leaves_in_the_calendar_or_a_copy(download, client_of, owner, group, name):
    Child.objects.filter(name="Imani").update(nicknames="Bibi", legal_name="Imani Okonkwo")
    other = GroupFactory(owner=owner, children=["Zuri", "Will"])
    group.name = f"{name} group"
    group.save()
    text = f"Help {name} wait"
    write(planned(group)[0], topics=[text, "Cooling down"], **dict.fromkeys(Week.TEXTS, text))

    group.rating_items.create(**dict.fromkeys(RatingItem.TEXTS, text))

    answer = download()
    client_of(owner).post(f"/groups/{group.pk}/plan/copy/", WHEN | {"to": other.pk})

    assert name not in answer.text.replace("\r\n ", "") + str(answer.headers)
    assert name not in str([*other.plan.weeks.values(), other.rating_items.values().get()])
    assert other.plan.weeks.first().objective.startswith("Help a peer")
    assert other.plan.weeks.first().topics == ["Cooling down"]


def test_a_name_that_the_next_owner_does_not_know_stays_out(download, owner, outsider, group):
    GroupFactory(owner=owner, children=["Zuri"])
    write(planned(group)[0], objective="Include Zuri")
    hand_over(group, outsider, by=owner, stay_on=False)

    assert "Zuri" not in download(outsider).text


def test_erasing_a_child_takes_their_name_out_of_the_plan(owner, group):
    weeks = planned(group)
    write(weeks[0], summary="Maya leads the breathing")
    miss_week(weeks[1], owner, kind="canceled", reason="Meeting about Maya")

    erase_child(group.current_children()[0], owner)

    assert Week.objects.get(number=1).summary == "A peer leads the breathing"
    assert group.missed_meetings.get().reason == "Meeting about a peer"


def test_a_copy_has_the_shipped_words_and_dates_of_its_own(client_of, owner, outsider, group):
    other, strangers = GroupFactory(owner=owner, children=["Hot Cross"]), GroupFactory()
    miss_week(planned(group)[0], owner, kind="skipped")
    for target in (strangers, other):
        client_of(owner).post(f"/groups/{group.pk}/plan/copy/", WHEN | {"to": target.pk})

    fields = ("number", "topics", "game", "short_game", "plan__starter", *Week.TEXTS)
    assert list(other.plan.weeks.values(*fields)) == list(group.plan.weeks.values(*fields))
    assert other.plan.weeks.filter(missed=None).first().day == date(2098, 1, 2)
    assert not hasattr(strangers, "plan")


def test_spanish_words_get_a_spanish_peer(client_of, owner, group):
    other, maya = GroupFactory(owner=owner), group.current_children()[0]
    maya.language = "es"
    maya.save()
    week, client = planned(group)[0], client_of(owner)
    write(week, skill_es="Como Theo.", questions="What did Theo do?", questions_es="")
    group.rating_items.create(text="Plays with Theo", text_es="Juega con Theo")
    group.letters.create(kind="slip", language="es", text="¿Theo viene?")

    client.post(f"/groups/{group.pk}/plan/copy/", WHEN | {"to": other.pk})
    sheets = client.get(f"/groups/{group.pk}/ratings/parent/before/sheets/").text
    printing = {"as": "print", "week": 1, "children": maya.pk}
    letter = client.get(f"/groups/{group.pk}/letters/week/", printing).text
    erase_child(Child.objects.get(name="Theo", memberships__group=group), owner)

    assert "Juega con otro estudiante" in sheets
    assert "Como otro estudiante." in letter
    assert "What did a peer do?" in letter
    assert group.letters.get().text == "¿Otro estudiante viene?"
    for each in (group, other):
        assert each.plan.weeks.first().skill_es == "Como otro estudiante."
        item = each.rating_items.get()
        assert (item.text, item.text_es) == ("Plays with a peer", "Juega con otro estudiante")
