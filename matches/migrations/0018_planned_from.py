from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0017_trial_battles"),
    ]

    operations = [
        migrations.AddField(
            model_name="score",
            name="planned_from",
            field=models.CharField(
                blank=True, help_text="A digest of what an NPC warband had when it did so.", max_length=64
            ),
        ),
    ]
