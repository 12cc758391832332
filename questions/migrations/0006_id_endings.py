from django.db import migrations, models
from django.utils.crypto import salted_hmac

import questions.models


def store_endings(apps, schema_editor):
    """Store the endings that exports have had so far, which came from the secret key."""
    Question = apps.get_model("questions", "Question")
    cards = list(Question.objects.only("pk"))
    for card in cards:
        card.id_ending = salted_hmac("questions.import_updates", str(card.pk)).hexdigest()[:4]
    Question.objects.bulk_update(cards, ["id_ending"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("questions", "0005_pictures_and_ages")]

    operations = [
        migrations.AddField(
            model_name="question",
            name="id_ending",
            field=models.CharField(
                default=questions.models.new_id_ending,
                editable=False,
                help_text="In an export, tells it from a card of the same number in another database.",
                max_length=8,
            ),
        ),
        migrations.RunPython(store_endings, migrations.RunPython.noop),
    ]
