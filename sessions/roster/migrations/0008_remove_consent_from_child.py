from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("roster", "0007_consent_by_group")]

    operations = [
        migrations.RemoveField("child", name)
        for name in ("consent", "consent_by", "consent_on", "words_may_be_recorded")
    ]
