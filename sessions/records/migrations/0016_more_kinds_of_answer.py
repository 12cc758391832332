import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("records", "0015_fill_doubts_and_draft_summaries")]

    operations = [
        migrations.AlterField(
            "checkin",
            "size",
            models.PositiveSmallIntegerField(help_text="Empty if only a face was picked.", null=True),
        ),
        migrations.AddField("response", "asked_with", models.BigIntegerField(blank=True, null=True)),
        migrations.AddField("response", "hands", models.JSONField(blank=True, default=list)),
        migrations.AddField("response", "is_for_the_room", models.BooleanField(default=False)),
        migrations.AddField(
            "response",
            "adds_to",
            models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="records.response"
            ),
        ),
    ]
