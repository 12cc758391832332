import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('led_to', models.TextField(blank=True, help_text='Empty if it was cut off, or led nowhere.')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
