"""A question that was left with a jot becomes a spoken answer, unless its note is signed."""

from django.db import migrations
from django.db.models import Exists, F, OuterRef


def take_jots_as_answers(apps, schema_editor):
    notes = apps.get_model("records", "Note").objects
    signed = notes.filter(session=OuterRef("session"), child=OuterRef("child")).exclude(signed_at=None)
    left = apps.get_model("records", "Response").objects.filter(
        ~Exists(signed), status="shown", session__ended_at__isnull=False
    )
    left.exclude(jot="").update(
        status="answered", how="said", confirmed=True, answered_at=F("shown_at")
    )


class Migration(migrations.Migration):
    dependencies = [("records", "0016_more_kinds_of_answer")]

    operations = [migrations.RunPython(take_jots_as_answers, migrations.RunPython.noop)]
