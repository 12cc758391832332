from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0010_fill_asked_with")]

    operations = [
        migrations.RemoveField("room", "poll"),
        migrations.AddField(
            "room",
            "poll",
            models.BigIntegerField(help_text="The `asked_with` of the console's totals.", null=True),
        ),
    ]
