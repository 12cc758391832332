"""What a class list, permission slips and an IEP would add to the demo's invented children."""

from datetime import timedelta

from sessions.demo.plan import WEEKS_BEHIND, tuesday
from sessions.records.models import GoalReview
from sessions.roster.minutes_owed import MinutesOwed
from sessions.roster.models import Child, Consent, Group
from sessions.roster.services import add_child

# Family name, student ID, grade and teacher.
CHILDREN = {
    "Maya": ("Lindqvist", "00412", "2", "Ms. Abara"),
    "Theo": ("Marchetti", "00437", "2", "Ms. Abara"),
    "Imani": ("Okonjo", "00358", "3", "Mr. Pell"),
    "Luis": ("Quintero", "00371", "3", "Mr. Pell"),
}
# Those with an IEP: minutes a week, and the review of their goal.
OWED = {
    "Theo": (30, GoalReview.Status.ON_TRACK, "0 of 2 chances", "Now asks for a break by himself."),
    "Imani": (20, GoalReview.Status.MET, "0 of 1 chance", "Now speaks up without a prompt."),
}


def add_children(group: Group) -> None:
    for name, (family_name, student_id, grade, teacher) in CHILDREN.items():
        # Not saved one by one, which would search the records for each new name.
        Child.objects.filter(pk=add_child(group, name).pk).update(
            legal_name=f"{name} {family_name}",
            student_id=student_id,
            grade=grade,
            teacher=teacher,
        )
    answered = tuesday(0) - timedelta(weeks=1)
    group.memberships.update(
        consent=Consent.GIVEN, consent_by="their guardian", consent_on=answered
    )


def add_minutes_and_reviews(group: Group) -> None:
    monday = tuesday(0) - timedelta(days=1)
    for goal in group.goals.filter(child__name__in=OWED).select_related("child"):
        minutes, status, baseline, comment = OWED[goal.child.name]
        MinutesOwed.objects.create(
            child=goal.child,
            group=group,
            minutes=minutes,
            per=MinutesOwed.Per.WEEK,
            start=monday,
            end=monday + timedelta(weeks=8, days=-1),
        )
        goal.reviews.create(
            author=group.owner,
            day=tuesday(WEEKS_BEHIND - 1),
            status=status,
            baseline=baseline,
            comment=comment,
        )
