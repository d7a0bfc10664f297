from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_typed_conflicts"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="notice",
            name="url",
        ),
    ]
