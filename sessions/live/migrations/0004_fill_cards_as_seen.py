"""Moves a running session's cards from its prompts to its responses.

Ended sessions kept only the wording. The child's present language is the best that is known.
"""

from django.db import migrations


def fill(apps, _schema_editor):
    responses = apps.get_model("records", "Response").objects
    responses.filter(child__language="es").exclude(wording_es="").update(language="es")
    prompts = apps.get_model("live", "Prompt").objects.select_related("response")
    for prompt in prompts.exclude(response__question_id=None):
        response, extras = prompt.response, prompt.extras
        english = {
            "language": "en",
            "text": response.wording,
            "topic": response.topic,
            "starter": "" if extras["choices"] else extras["starter"],
            "choices": extras["choices"],
            "scale": extras["scale"],
        }
        faces = {"en": english}
        if response.wording_es:
            faces["es"] = english | {
                "language": "es",
                "text": response.wording_es,
                "topic": extras["topic_es"] or response.topic,
                "starter": "" if extras["choices"] else extras["starter_es"],
                "choices": extras["choices_es"] or extras["choices"],
            }
        responses.filter(pk=response.pk).update(faces=faces)


class Migration(migrations.Migration):
    dependencies = [("live", "0003_listening"), ("records", "0007_card_as_seen")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
