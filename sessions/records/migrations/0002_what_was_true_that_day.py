import datetime

from django.db import migrations, models

KINDS = [("individual", "Individual"), ("small-group", "Small group"), ("class", "Class")]


class Migration(migrations.Migration):
    dependencies = [("records", "0001_initial")]

    operations = [
        migrations.AddField("session", "led_by_name", models.CharField(blank=True, max_length=150)),
        migrations.AddField("session", "kind", models.CharField(choices=KINDS, default="small-group", max_length=11)),
        migrations.AddField("session", "expected", models.PositiveSmallIntegerField(default=0, verbose_name="children expected")),
        migrations.AddField("session", "group_size", models.PositiveSmallIntegerField(default=0, verbose_name="children who came")),
        migrations.AddField("session", "length_is_estimate", models.BooleanField(default=False, help_text="Until it is confirmed.")),
        migrations.AddField("attendance", "time_away", models.DurationField(default=datetime.timedelta, help_text="Left, and came back.")),
        migrations.AddField("goaltry", "target", models.PositiveSmallIntegerField(default=0), preserve_default=False),
        migrations.AddField("goaltry", "out_of", models.PositiveSmallIntegerField(default=0), preserve_default=False),
    ]
