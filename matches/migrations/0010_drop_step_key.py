from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0009_step_kinds")]

    operations = [
        migrations.RemoveConstraint("step", "one_step_a_key"),
        migrations.RemoveField("step", "key"),
        migrations.AddConstraint(
            "step",
            models.UniqueConstraint(
                fields=("post_battle", "kind", "number", "at_xp", "repeat"), name="one_step_a_key"
            ),
        ),
    ]
