from django.db import migrations, models

# They held the work in hand, which is begun again when somebody looks. The finished odds are kept.
GONE = ("version", "prospect", "progress", "done_with", "slices", "worked_at", "retry_at")


class Migration(migrations.Migration):
    dependencies = [("matches", "0010_drop_step_key")]

    operations = [
        migrations.DeleteModel("Sampling"),
        *(migrations.RemoveField("forecast", name) for name in GONE),
        migrations.AddField("forecast", "work_at", models.DateTimeField(null=True)),
        migrations.AddField("forecast", "progress", models.JSONField(default=dict)),
        migrations.AddField("ending", "places", models.JSONField(default=list)),
        migrations.AddField("ending", "stamp", models.CharField(blank=True, max_length=64)),
    ]
