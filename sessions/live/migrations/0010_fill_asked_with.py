"""Tie together the responses of a room's last poll, and of a question that each child still has."""

from collections import defaultdict

from django.db import migrations


def fill(apps, schema_editor):
    together = defaultdict(list)
    for prompt in apps.get_model("live", "Prompt").objects.filter(done=False):
        together[prompt.table_id, prompt.position].append(prompt.response_id)
    polls = apps.get_model("live", "Room").objects.values_list("poll", flat=True)
    responses = apps.get_model("records", "Response").objects
    for ids in (*together.values(), *polls):
        if ids and len(ids) > 1:
            responses.filter(pk__in=ids).update(asked_with=min(ids))
    # A count of hands was shown in place of its question, and was never kept.
    for table in apps.get_model("live", "Table").objects.exclude(showing=None):
        if table.showing and table.showing[0] == "hands":
            table.showing = None
            table.save(update_fields=["showing"])


class Migration(migrations.Migration):
    dependencies = [("live", "0009_speakers_drafts_and_hands")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
