"""Copies each child's consent to every group that they are in, or have left.

Nobody recorded which group an answer was for, so each group goes on showing what it showed.
"""

from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.utils import timezone

# The membership's field, and the child's.
MOVED = {
    "consent": "consent",
    "consent_by": "consent_by",
    "consent_on": "consent_on",
    "allows_words": "words_may_be_recorded",
}
NEVER_ASKED = {
    "consent": "not-sent",
    "consent_by": "",
    "consent_on": None,
    "words_may_be_recorded": True,
}


def keep_children_in_no_group(apps, schema_editor):
    """Make each who has consent on record a former member of an archived group, to hold it.

    The group goes to whoever last opened their record, or else to the first account.
    """
    Group, now = apps.get_model("roster.Group"), timezone.now()
    accesses = apps.get_model("staff.Access").objects.order_by("-pk")
    first = apps.get_model("staff.Facilitator").objects.order_by("pk").first()
    children = apps.get_model("roster.Child").objects.filter(memberships=None)
    for child in children.exclude(**NEVER_ASKED) if first else []:
        owner = accesses.filter(child_id=child.pk).values_list("facilitator", flat=True).first()
        group, _ = Group.objects.get_or_create(
            name="Children in no group", owner_id=owner or first.pk, archived_at=now
        )
        group.memberships.create(child=child, left_at=now)


def copy_consent(apps, schema_editor):
    child = apps.get_model("roster.Child").objects.filter(pk=OuterRef("child"))
    values = {new: Subquery(child.values(old)) for new, old in MOVED.items()}
    apps.get_model("roster.Membership").objects.update(**values)


def move_name_marks(apps, schema_editor):
    """Point each mark in "consent given by" at a copy of that text, its own group's if it can."""
    memberships = apps.get_model("roster.Membership").objects.order_by("pk")
    for mark in apps.get_model("records.NameMark").objects.filter(table="child", path="consent_by"):
        theirs = memberships.filter(child=mark.row)
        if membership := theirs.filter(group=mark.group_id).first() or theirs.first():
            mark.table, mark.row = "membership", membership.pk
            mark.save()


class Migration(migrations.Migration):
    dependencies = [
        ("roster", "0006_former_names_and_goals"),
        ("records", "0011_indexes_for_erasing"),
        ("staff", "0004_time_of_last_play"),
    ]

    operations = [
        migrations.AddField(
            "membership",
            "consent",
            models.CharField(
                choices=[
                    ("not-sent", "Not sent"),
                    ("sent", "Sent"),
                    ("given", "Given"),
                    ("declined", "Declined"),
                ],
                default="not-sent",
                max_length=8,
            ),
        ),
        migrations.AddField(
            "membership",
            "consent_by",
            models.CharField(blank=True, max_length=120, verbose_name="consent given by"),
        ),
        migrations.AddField(
            "membership",
            "consent_on",
            models.DateField(blank=True, null=True, verbose_name="consent given on"),
        ),
        migrations.AddField("membership", "allows_words", models.BooleanField(default=True)),
        migrations.AddField(
            "membership", "replaced", models.JSONField(blank=True, default=dict, editable=False)
        ),
        *map(migrations.RunPython, (keep_children_in_no_group, copy_consent, move_name_marks)),
    ]
