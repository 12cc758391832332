"""After any edits, hand-overs, removals and erasures, the past stands and no copy gains a name."""

import random
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from sessions.groups.erasure.erasing import erase_child
from sessions.groups.services import hand_over, remove_child
from sessions.paperwork.child_session import child_session_records
from sessions.paperwork.copies.gather.documents import request_document
from sessions.paperwork.corrections.addenda import amending
from sessions.paperwork.facts import facts
from sessions.paperwork.note_content import signed
from sessions.paperwork.notes import services as notes
from sessions.plans.models import MissedMeeting
from sessions.records.access import sessions_of
from sessions.records.models import GoalTry, Note, Response, Session
from sessions.redaction.blocks import cleaned
from sessions.redaction.copies import check_for
from sessions.reports.service_log import service_log
from sessions.roster.access import children_of
from sessions.roster.changing import change_goal, rename_group, replace_goal
from sessions.roster.directory import Directory
from sessions.roster.models import Child, Goal, Group
from sessions.roster.services import add_child
from sessions.staff.acting import acting_as
from tests.factories import GroupFactory, ResponseFactory, SessionFactory

NAMES = "Maya Theo Imani Priya Zoë Luis Anika Kofi Noor Wanjiru Oskar Yusuf Bao Elif Ravi".split()  # noqa: SIM905
# This says who, as they are called today.
LABELS = {"Child"}
STEPS = 12


class School:
    """Each step is something that `adult` may do to one of their groups."""

    def __init__(self, seed, adults):
        self.chance, self.adults = random.Random(seed), adults
        self.unused, self.borne = list(NAMES), {}
        groups = [GroupFactory(owner=owner) for owner in (adults[0], *adults[:2])]
        for group in groups * 2:
            self.add(group, group.owner)
        for group in groups:
            self.meet(group)
            self.add(group, group.owner)  # One who has not been to a session.

    def meet(self, group):
        by = group.owner
        session = SessionFactory(group=group, summary=self.sentence(by))
        when = {"starts_at": timezone.now() - timedelta(days=7), "minutes": 30}
        missed = group.missed_meetings.create(kind="canceled", led_by=by, **when)
        missed.children.set(group.current_children())
        for child in group.current_children():
            words = {"answer": self.sentence(by), "jot": self.sentence(by)}
            ResponseFactory(session=session, child=child, how="typed", **words)
            goal = Goal.objects.create(child=child, group=group, text=self.sentence(by))
            GoalTry.objects.create(session=session, goal=goal, result="own")
        note = notes.blank_note(session, child)
        notes.save_draft(note, {"note": self.sentence(by)})
        notes.sign(note, by)

    def sentence(self, adult):
        return f"sat by {self.chance.choice(children_of(adult).order_by('pk')).name}"

    def member(self, group):
        return self.chance.choice(group.memberships.order_by("pk"))

    def name(self, child):
        child.name = self.unused.pop()
        self.borne[child.name] = child.pk

    def add(self, group, adult):
        if self.unused:
            child = add_child(group, self.unused.pop())
            self.borne[child.name] = child.pk

    def rename(self, group, adult):
        if self.unused:
            child = self.member(group).child
            self.name(child)
            child.save()

    def edit(self, group, adult):
        responses = Response.objects.filter(session__group=group).order_by("pk")
        for response in responses[:1]:
            words = f"{response.jot} {self.sentence(adult)}".split()
            response.jot = " ".join(self.chance.sample(words, len(words)))
            response.save()

    def change_settings(self, group, adult):
        group.is_class, adult.name = not group.is_class, f"{adult.name}x"
        group.save()
        adult.save()
        rename_group(group, f"{group.name}x")

    def change_goals(self, group, adult):
        for goal in group.goals.filter(closed_at=None).order_by("pk"):
            change = self.chance.choice([change_goal, replace_goal])
            change(
                goal, f"Asks for help {self.chance.randint(1, 99)}", self.chance.randint(1, 3), 5
            )

    def enter_late(self, group, adult):
        """A try is removed and entered again, which has to give the facts that there were."""
        for attempt in GoalTry.objects.filter(session__group=group).order_by("pk")[:2]:
            session, goal = attempt.session, attempt.goal
            with amending(session, adult, goal.child):
                attempt.delete()
            assert_signed_counts_are_true(session, goal.child)
            with amending(session, adult, goal.child):
                GoalTry.objects.create(session=session, goal=goal, result="own")
            assert_signed_counts_are_true(session, goal.child)

    def share(self, group, adult):
        others = [other for other in self.adults if other != group.owner]
        group.co_facilitators.set(self.chance.sample(others, self.chance.randint(0, 2)))

    def hand_over(self, group, adult):
        to = self.chance.choice([other for other in self.adults if other != adult])
        hand_over(group, to, by=adult, stay_on=self.chance.random() < 0.3)

    def remove(self, group, adult):
        remove_child(self.member(group), group.owner)

    def erase(self, group, adult):
        erase_child(self.member(group).child, adult)

    def step(self):
        group = self.chance.choice(Group.objects.exclude(memberships=None).order_by("pk"))
        steps = "add rename edit edit change_settings share hand_over hand_over remove erase"
        step = self.chance.choice([*steps.split(), "change_goals", "change_goals", "enter_late"])
        adult = (
            group.co_facilitators.first()
            if step in ("edit", "change_goals", "enter_late")
            else None
        )
        with acting_as(adult or group.owner):
            getattr(self, step)(group, adult or group.owner)
        return step

    def leaks(self):
        for adult in self.adults:
            for child in children_of(adult).exclude(attendance=None):
                check, found = (
                    check_for(child, adult),
                    child_session_records(child, sessions_of(adult)),
                )
                # Not `take_out`, which would itself mark what this adult knows.
                whole = request_document(child, found, Group.objects.none(), check.finder)
                copy = " ".join(cleaned(block, check).text for block in whole.blocks)
                for word in re.findall(r"\w+", copy):
                    if self.borne.get(word, child.pk) != child.pk:
                        yield adult.username, child.name, word


def assert_signed_counts_are_true(session, child):
    """The last thing that a signed note says of a goal is what the record has."""
    [record] = child_session_records(child, Session.objects.filter(pk=session.pk))
    if record.note:
        said, held = (
            [b.aside for b in blocks if b.label == "Goal"]
            for blocks in (signed(record.note), facts(record))
        )
        assert said[-1:] == (held or ["no tries"])


def unnamed(blocks):
    """Erasing a child takes their name out of another's goal, and nothing else."""
    return [replace(block, text=re.sub("sat by .*", "sat by", block.text)) for block in blocks]


def past():
    """By child: their rows in the service log, their notes' facts, and what was signed."""
    sessions = Session.objects.all()
    (headings, *rows), _ = service_log(
        sessions, Directory(Group.objects.all()), MissedMeeting.objects.all()
    )
    # Staff minutes stand on a session's first row, whoever's that is.
    log = [dict(zip(headings, row, strict=True)) | {"Staff minutes": None} for row in rows]
    return {
        child.pk: (
            [
                {name: value for name, value in row.items() if name not in LABELS}
                for row in log
                if row["Child number"] == child.pk
            ],
            [
                (unnamed(facts(v)), v.session.led_by_id, v.session.minutes)
                for v in child_session_records(child, sessions)
            ],
            list(Note.objects.filter(child=child).values("frozen", "signed_at")),
        )
        for child in Child.objects.exclude(attendance=None)
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_past_stands_and_no_copy_gains_a_name(seed, owner, colleague, outsider):
    school = School(seed, [owner, colleague, outsider])
    before, steps = past(), []
    for _ in range(STEPS // 3):
        steps += [school.step() for _ in range(3)]
        assert list(school.leaks()) == [], steps
    group = Group.objects.earliest("pk")
    for edit in (school.change_settings, school.change_goals, school.enter_late):
        edit(group, group.owner)
    assert list(school.leaks()) == [], steps
    now = past()
    assert now == {pk: before[pk] for pk in now}, steps
    assert len(now) >= len(before) - steps.count("erase")
