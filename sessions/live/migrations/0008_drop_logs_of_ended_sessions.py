from django.db import migrations, models


def drop_logs(apps, schema_editor):
    """Keep only the keys of the actions that could be sent again."""
    ended = apps.get_model("live", "Room").objects.exclude(session__ended_at=None)
    actions = apps.get_model("live", "Action").objects
    for pk in list(ended.values_list("pk", flat=True)):
        keys = actions.filter(room=pk, version=None).values_list("key", flat=True)
        ended.filter(pk=pk).update(applied_keys=list(keys))
    actions.filter(room__in=ended).delete()


class Migration(migrations.Migration):
    dependencies = [("live", "0007_sealed_links")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="applied_keys",
            field=models.JSONField(default=list, help_text="What the end kept of the action log."),
        ),
        migrations.RunPython(drop_logs, migrations.RunPython.noop),
    ]
