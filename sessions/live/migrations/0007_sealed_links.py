from django.db import migrations, models

import sessions.live.models


def give_each_its_own_key(apps, schema_editor):
    """Adding the column gave every row the same one."""
    for name in ("Device", "DeadLink"):
        rows = apps.get_model("live", name).objects
        for pk in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=pk).update(key=sessions.live.models.new_key())


class Migration(migrations.Migration):
    dependencies = [("live", "0006_rating_steps")]

    operations = [
        migrations.RenameField("device", "token", "slug"),
        migrations.RenameField("deadlink", "token", "slug"),
        migrations.AlterField(
            "device",
            "slug",
            models.CharField(
                default=sessions.live.models.new_token,
                help_text="Public.",
                max_length=22,
                unique=True,
            ),
        ),
        migrations.AddField(
            "device",
            "key",
            models.CharField(
                default=sessions.live.models.new_key, help_text="Secret.", max_length=64
            ),
        ),
        migrations.AddField(
            "deadlink", "key", models.CharField(default=sessions.live.models.new_key, max_length=64)
        ),
        migrations.RunPython(give_each_its_own_key, migrations.RunPython.noop),
    ]
