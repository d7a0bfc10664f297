"""A step's key, such as "injury 3" or "advance 2 4+", becomes columns."""

from typing import Any

from django.db import migrations, models

KINDS = (
    "turnout",
    "injury",
    "experience",
    "exploration",
    "peace",
    "advance",
    "sale",
    "upkeep",
    "veterans",
    "search",
    "deal",
)


def split_keys(apps: Any, schema_editor: object) -> None:
    steps = apps.get_model("matches", "Step").objects
    for key in set(steps.values_list("key", flat=True)):
        kind, *numbers = key.rstrip("+").split()
        columns = dict(zip(("number", "at_xp"), map(int, numbers), strict=False))
        steps.filter(key=key).update(kind=kind, repeat=key.count("+"), **columns)


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_plain_names")]

    operations = [
        migrations.AddField(
            "step",
            "kind",
            models.CharField(max_length=12, choices=[(kind, kind.title()) for kind in KINDS], default=""),
            preserve_default=False,
        ),
        migrations.AddField("step", "number", models.PositiveIntegerField(default=0)),
        migrations.AddField("step", "at_xp", models.PositiveIntegerField(default=0)),
        migrations.AddField("step", "repeat", models.PositiveSmallIntegerField(default=0)),
        migrations.RunPython(split_keys),
    ]
