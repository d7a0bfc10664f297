from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0007_uncounted_imported_sides")]

    operations = [
        migrations.RenameModel("Pulse", "WorkerHeartbeat"),
        migrations.RenameField("report", "account", "battle_report"),
        migrations.RemoveConstraint("aftermath", "one_aftermath_a_side"),
        migrations.RemoveConstraint("step", "one_step_a_key"),
        migrations.RenameModel("Aftermath", "PostBattle"),
        migrations.RenameField("step", "aftermath", "post_battle"),
        migrations.AlterField(
            "postbattle",
            "fixture",
            models.ForeignKey("matches.fixture", models.CASCADE, related_name="post_battles"),
        ),
        migrations.AlterField(
            "postbattle",
            "team",
            models.ForeignKey("league.team", models.PROTECT, related_name="post_battles"),
        ),
        migrations.AddConstraint(
            "postbattle",
            models.UniqueConstraint(
                condition=models.Q(void=False), fields=("fixture", "team"), name="one_post_battle_a_side"
            ),
        ),
        migrations.AddConstraint(
            "step", models.UniqueConstraint(fields=("post_battle", "key"), name="one_step_a_key")
        ),
    ]
