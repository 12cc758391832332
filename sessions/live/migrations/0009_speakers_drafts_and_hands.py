import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0008_drop_logs_of_ended_sessions"),
        ("records", "0016_more_kinds_of_answer"),
    ]

    operations = [
        migrations.AddField("prompt", "chosen_on_own_tablet", models.BooleanField(default=False)),
        migrations.AddField(
            "table",
            "uncovered_on",
            models.CharField(
                blank=True, help_text="The shared screen that shows the hand on turn.", max_length=40
            ),
        ),
        migrations.AddField(
            "seat", "unsent", models.JSONField(default=dict, help_text="Its drafts: see `live.unsent`.")
        ),
        migrations.RenameField("table", "listening_to", "speaker"),
        migrations.AlterField(
            "table",
            "speaker",
            models.BigIntegerField(help_text="A response, where each child is asked.", null=True),
        ),
        migrations.AddField(
            "table",
            "just_spoke",
            models.JSONField(default=list, help_text="Responses, until the adult moves on."),
        ),
        migrations.AlterField(
            "table",
            "showing",
            models.JSONField(help_text="A `room.Showing`: totals or a drawing.", null=True),
        ),
        migrations.AlterField(
            "prompt",
            "response",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="records.response"
            ),
        ),
        migrations.AlterField(
            "prompt",
            "seat",
            models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="live.seat"
            ),
        ),
    ]
