from datetime import timedelta

import factory
import pytest
from django.utils import timezone
from factory.django import DjangoModelFactory

from sessions.records.attendance import recounting
from sessions.records.models import Attendance, Response, Session
from sessions.roster.models import Child, Group, Membership
from sessions.staff.models import Facilitator

PASSWORD = "a long walk by the river"
# A page's random token spells a given short name now and then, and one of these never in practice.
with_long_names = pytest.mark.parametrize(
    "childrens_names", [("Marguerite", "Thelonious", "Immaculata")], ids=["long names"]
)


class FacilitatorFactory(DjangoModelFactory):
    class Meta:
        model = Facilitator

    username = factory.Sequence(lambda n: f"facilitator{n}")
    name = factory.LazyAttribute(lambda made: made.username.title())
    password = factory.django.Password(PASSWORD)
    is_staff = True


class GroupFactory(DjangoModelFactory):
    class Meta:
        model = Group
        skip_postgeneration_save = True

    name = "Tuesday group"
    owner = factory.SubFactory(FacilitatorFactory)

    @factory.post_generation
    def children(self, create, names):
        for name in names or []:
            Membership.objects.create(group=self, child=ChildFactory(name=name))


class ChildFactory(DjangoModelFactory):
    class Meta:
        model = Child

    name = factory.Sequence(lambda n: f"Child{n}")


class SessionFactory(DjangoModelFactory):
    """A finished session that all of the group's children attended."""

    class Meta:
        model = Session
        skip_postgeneration_save = True

    group = factory.SubFactory(GroupFactory)
    led_by = factory.SelfAttribute("group.owner")
    kind = factory.LazyAttribute(lambda made: "class" if made.group.is_class else "small-group")
    started_at = factory.LazyFunction(lambda: timezone.now() - timedelta(hours=1))
    ended_at = factory.LazyAttribute(lambda made: made.started_at + timedelta(minutes=30))
    minutes = 30
    activity = "Royal Rage"

    @factory.post_generation
    def attended(self, create, extracted):
        with recounting(self):
            for child in self.group.current_children():
                Attendance.objects.create(session=self, child=child, minutes=self.minutes)


def mark_absent(session, name):
    with recounting(session):
        session.attendance.filter(child__name=name).update(status="absent", minutes=0)


class ResponseFactory(DjangoModelFactory):
    class Meta:
        model = Response

    session = factory.SubFactory(SessionFactory)
    wording = "What helps a grumpy goat feel better?"
    topic = "Calming down"
    status = Response.Status.ANSWERED
    how = Response.How.SAID
    confirmed = True
    asked_at = factory.SelfAttribute("session.started_at")
    shown_at = factory.SelfAttribute("asked_at")
    answered_at = factory.SelfAttribute("asked_at")
