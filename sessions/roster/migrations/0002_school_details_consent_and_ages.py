from django.db import migrations, models


def note_given_consent(apps, schema_editor):
    children = apps.get_model("roster", "Child").objects
    children.exclude(consent_by="", consent_on=None).update(consent="given")


class Migration(migrations.Migration):

    dependencies = [
        ('roster', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='child',
            name='avatar',
            field=models.CharField(blank=True, help_text='The picture that they picked.', max_length=20),
        ),
        migrations.AddField(
            model_name='child',
            name='consent',
            field=models.CharField(choices=[('not-sent', 'Not sent'), ('sent', 'Sent'), ('given', 'Given'), ('declined', 'Declined')], default='not-sent', max_length=8),
        ),
        migrations.AddField(
            model_name='child',
            name='grade',
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name='child',
            name='legal_name',
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name='child',
            name='read_aloud',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='child',
            name='student_id',
            field=models.CharField(blank=True, max_length=40, verbose_name='student ID'),
        ),
        migrations.AddField(
            model_name='child',
            name='teacher',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='group',
            name='age_band',
            field=models.CharField(blank=True, choices=[('6-8', '6 to 8'), ('9-11', '9 to 11'), ('12-14', '12 to 14')], max_length=5),
        ),
        migrations.AddField(
            model_name='group',
            name='read_aloud',
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(note_given_consent, migrations.RunPython.noop),
    ]
