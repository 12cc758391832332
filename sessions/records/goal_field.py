"""Choosing the goal of a try that is entered late."""

from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from sessions.records.models import GoalTry, Session
from sessions.roster.models import Child, Goal


def goals_to_try(session: Session, child: Child) -> QuerySet[Goal]:
    """Return the child's goals of that session's time, including any that are closed by now."""
    goals = Goal.objects.in_force(session.started_at, session.ended_at or timezone.now())
    return goals.filter(child=child, group=session.group_id).order_by("pk")


class GoalField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Offers each goal in the words that a try at it would get."""

    def __init__(self, session: Session, child: Child) -> None:
        super().__init__(goals_to_try(session, child).prefetch_related("former"), empty_label=None)
        self.session = session
        self.tried = dict(GoalTry.objects.filter(session=session).values_list("goal", "wording"))

    def label_from_instance(self, obj: Goal) -> str:
        return self.tried.get(obj.pk) or self.session.goal_as_it_stood(obj).text
