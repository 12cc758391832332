"""Whatever is entered in a term, and whenever, the plan, the log and the reports agree."""

import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from sessions.plans.models import DaysOff
from sessions.plans.schedule import open_weeks, weeks_of
from sessions.records.models import Attendance
from sessions.roster.models import Membership
from tests.paperwork.pages import dom, words
from tests.plans.term import on
from tests.records.autumn import owe, table, text_of

STEPS = 45


class Facilitator:
    """Does one thing after another, and keeps her own note of when each child was a member."""

    def __init__(self, term, seed):
        self.term, self.chance = term, random.Random(seed)
        began = datetime.min.replace(tzinfo=UTC)
        self.stays = {name: [[began, None]] for name in ("Maya", "Theo", "Imani")}
        self.there_after_all = set()
        for name in self.stays:
            self._owe(name)

    def _owe(self, name):
        owe(self.term.group, self.term.child(name), 30, "week", on(1, 1), on(12, 31))

    def _pick(self, rows):
        rows = list(rows)
        return self.chance.choice(rows) if rows else None

    def _day(self, earliest, latest):
        """Return one of these days from today, most often one that the plan has something on."""
        group, today = self.term.group, timezone.localdate()
        days = [today + timedelta(days=n) for n in range(earliest, latest + 1)]
        named = {each.day for each in (*weeks_of([group]), *group.missed_meetings.all())}
        return self.chance.choices(days, [10 if day in named else 1 for day in days])[0]

    def _open_week(self):
        return self._pick(open_weeks([self.term.group]))

    def _session(self):
        return self._pick(self.term.group.sessions.order_by("pk"))

    def was_a_member(self, name, start):
        stays = self.stays[name]
        within = any(since <= start and (not until or start < until) for since, until in stays)
        return within or (name, start.date()) in self.there_after_all

    def wait(self):
        self.term.at(self._day(1, 6))

    def join(self):
        name = self.chance.choice(("Theo", "Imani", "Grace", "Dev"))
        if name not in self.stays:
            self.term.add(name)
            self._owe(name)
        elif self.stays[name][-1][1]:
            self.term.bring_back(name)
        else:
            return
        today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
        self.stays.setdefault(name, []).append([today, None])

    def leave(self):
        here = [name for name, stays in self.stays.items() if not stays[-1][1]]
        if name := self._pick(here[2:]):
            self.term.remove(name)
            self.stays[name][-1][1] = timezone.now()

    def move(self):
        if week := self._open_week():
            later = {"later_too": "on"} if self.chance.random() < 0.5 else {}
            self.term.move(week.number, week.day + timedelta(self.chance.randint(-8, 8)), **later)

    def change_the_day(self):
        self.term.change_day(weekday=self.chance.randrange(5))

    def cancel(self):
        if week := self._open_week():
            kind = self.chance.choice(("canceled", "canceled", "skipped"))
            self.term.cancel(week.number, self.chance.random() < 0.6, kind)

    def undo(self):
        if missed := self._pick(self.term.group.missed_meetings.order_by("pk")):
            self.term.undo(missed.day)

    def hold(self):
        week = self._open_week()
        self.term.start(week.number if week and self.chance.random() < 0.5 else None)

    def enter_late(self):
        week = self._open_week()
        if week and week.is_past:
            self.term.enter(week.number, day=self._pick([week.day, self._day(-10, -1)]))
        else:
            self.term.enter(day=self._day(-10, -1), start="10:30")

    def meet_after_all(self):
        if missed := self._pick(self.term.group.missed_meetings.order_by("pk")):
            self.term.at(max(missed.day, timezone.localdate())).enter(day=missed.day, start="10:30")

    def hold_another_week(self):
        due, other = open_weeks([self.term.group]).first(), self._open_week()
        if due:
            self.term.at(max(due.day, timezone.localdate())).enter(other.number, day=due.day)

    def correct(self):
        if session := self._session():
            day, there = self._day(-14, -1), [n for n in self.stays if self.chance.random() < 0.3]
            self.term.correct(session, there, day=day)
            self.there_after_all |= {(name, day) for name in there}

    def mark(self):
        if entry := self._pick(Attendance.objects.expected().order_by("pk")):
            self.term.mark(entry.session, entry.child.name, "absent" if entry.came else "present")

    def remove_a_session(self):
        if session := self._session():
            self.term.remove_session(session)

    def make_up(self):
        name = self._pick(self.stays)
        page = self.term.get(f"/children/{self.term.child(name).pk}/minutes/")
        if link := self._pick(dom(page).xpath("//a[.='Make up']/@href")):
            day, child = re.search(r"make-up/(.*)/\?child=(.*)", link).groups()
            self.term.make_up(day, {"child": child})

    def add_days_off(self):
        first = self._day(-7, 25)
        self.term.days_off(first, first + timedelta(self.chance.randrange(10)))

    def remove_days_off(self):
        if days_off := self._pick(DaysOff.objects.all()):
            self.term.post("/settings/calendar/remove/", days_off=days_off.pk)

    def act(self):
        often = (self.wait, self.cancel, self.make_up, self.enter_late, self.correct, self.mark)
        others = (
            *(self.wait, self.join, self.leave, self.move, self.change_the_day, self.undo),
            *(self.hold, self.remove_a_session, self.add_days_off, self.remove_days_off),
            *(self.meet_after_all, self.hold_another_week),
        )
        before = {entry.pk for entry in Attendance.objects.exclude(makes_up_for=None)}
        self.chance.choice(often * 2 + others)()
        # A child was there at a make-up that has since become an ordinary session.
        for entry in Attendance.objects.filter(pk__in=before, makes_up_for=None):
            self.there_after_all.add((entry.child.name, entry.session.started_at.date()))


def check_rows(adult):
    rows, regular, missed, made_up = adult.term.log(), Counter(), set(), Counter()
    for row in rows:
        name, day = row["Child"], row["Date"]
        if row["Make-up for"]:
            made_up[name, row["Make-up for"]] += row["Attendance"] != "Absent"
            continue
        start = datetime.fromisoformat(f"{day} {row['Session start']}:59Z")
        assert adult.was_a_member(name, start) or adult.was_a_member(
            name, start - timedelta(minutes=1)
        ), row
        regular[name, day, row["Attendance"] == "Canceled"] += 1
        if row["Attendance"] in ("Absent", "Canceled"):
            missed.add((name, day))
    for name, day, is_canceled in regular:
        if is_canceled:
            assert (regular[name, day, True], regular[name, day, False]) == (1, 0), (name, day)
    assert made_up.keys() <= missed
    assert set(made_up.values()) <= {0, 1}


def check_weeks(term):
    weeks = list(weeks_of([term.group]))
    still_open = [week.day for week in open_weeks([term.group])]
    taken = {week.day for week in weeks if week.session_pk}
    taken |= {missed.day for missed in term.group.missed_meetings.all()}
    assert len(set(still_open) - taken) == len(still_open)
    for week in weeks:
        sessions = [timezone.localdate(each.started_at) for each in week.sessions.all()]
        assert sessions in ([], [week.day])
        assert not (sessions and hasattr(week, "missed"))


def check_minutes(term, **days):
    rows = term.log(**days)
    first, last = map(str, days.values())
    in_table = {row[0].split()[0]: row[3] for row in table(term.get("/reports/minutes/", **days))}
    for member in Membership.objects.select_related("child"):
        name = member.child.name
        held = sum(int(row["Child minutes"]) for row in rows if row["Child"] == name)
        counted = sum(
            int(row["Child minutes"])
            for row in term.log()
            if row["Child"] == name and first <= (row["Make-up for"] or row["Date"]) <= last
        )
        report = words(term.get(f"/children/{member.child_id}/progress-report/", **days))
        assert f"Minutes delivered {held} " in report
        assert f": {counted} of " in report
        assert in_table[name].split()[0].rstrip("*") == str(counted)


def check_days(term):
    page = dom(term.get(f"{term.base}/plan/"))
    labels = map(text_of, page.xpath("//li[not(contains(@class, 'is-missed'))]//p[@class='label']"))
    found = (re.match(r"Week (\d+) · \w+, (\w+ \d+)", label).groups() for label in labels)
    in_plan = {int(number): day for number, day in found}
    in_file = term.calendar()
    assert in_plan == {number: f"{day:%b} {day.day}" for number, day in in_file.items()}
    assert dict(re.findall(r"Week (\d+) · (\w+ \d+)", term.letter("week"))) == {
        str(number): day for number, day in in_plan.items()
    }
    today, home = timezone.localdate(), words(term.get("/"))
    coming = [week for week in open_weeks([term.group]) if week.day >= today]
    for week in coming[:1]:
        day = "Today" if week.day == today else f"{week.day:%a}, {in_plan[week.number]},"
        assert f"{day} {week.time.hour % 12 or 12}:{week.time:%M}, week {week.number} of" in home
    slip = term.letter("slip")
    for week in coming:
        named = f"{week.day:%A}, {week.day:%B} {week.day.day} at"
        assert f"on {week.day:%A}s at" in slip or named in slip


@pytest.mark.parametrize("seed", range(3))
def test_a_term_adds_up(term, seed):
    adult = Facilitator(term, seed)
    for step in range(1, STEPS + 1):
        adult.act()
        check_rows(adult)
        check_weeks(term)
        if step % 15 == 0:
            today = timezone.localdate()
            check_minutes(term, start=today - timedelta(days=10), end=today)
            check_days(term)
