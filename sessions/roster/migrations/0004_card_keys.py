from django.db import migrations, models

import sessions.roster.models


def give_each_member_a_card(apps, schema_editor):
    members = list(apps.get_model("roster", "Membership").objects.only("pk"))
    for member in members:
        member.card_key = sessions.roster.models.new_card_key()
    apps.get_model("roster", "Membership").objects.bulk_update(members, ["card_key"], 500)
    groups = apps.get_model("roster", "Group").objects
    groups.filter(memberships__isnull=False).update(may_have_old_cards=True)


class Migration(migrations.Migration):
    dependencies = [("roster", "0003_minutes_owed")]

    operations = [
        migrations.AddField(
            "group",
            "may_have_old_cards",
            models.BooleanField(
                default=False,
                editable=False,
                help_text="Its page says to print new joining cards.",
            ),
        ),
        migrations.AddField("membership", "card_key", models.CharField(max_length=32, null=True)),
        migrations.RunPython(give_each_member_a_card, migrations.RunPython.noop),
    ]
