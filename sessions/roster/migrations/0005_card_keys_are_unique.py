from django.db import migrations, models

import sessions.roster.models


class Migration(migrations.Migration):
    """Apart from 0004, because PostgreSQL cannot alter a table in the transaction that filled it."""

    dependencies = [("roster", "0004_card_keys")]

    operations = [
        migrations.AlterField(
            "membership",
            "card_key",
            models.CharField(
                default=sessions.roster.models.new_card_key,
                editable=False,
                help_text="The secret on the child's printed joining card.",
                max_length=32,
                unique=True,
            ),
        ),
    ]
