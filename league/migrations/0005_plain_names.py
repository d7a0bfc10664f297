from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0004_notices_of_deals")]

    operations = [
        migrations.RenameModel("WatchedTable", "WatchedStandings"),
        migrations.AlterField(
            "watchedstandings",
            "season",
            models.OneToOneField(
                "league.season",
                models.CASCADE,
                primary_key=True,
                related_name="watched_standings",
                serialize=False,
            ),
        ),
    ]
