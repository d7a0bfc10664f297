import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.seasons


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("league", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.PositiveIntegerField()),
                ("due_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("unplayed", "Unplayed"),
                            ("played", "Played"),
                            ("forfeit", "Forfeit"),
                            ("double_forfeit", "Double Forfeit"),
                            ("void", "Called off"),
                        ],
                        default="unplayed",
                        max_length=16,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("changes", models.PositiveIntegerField(default=0)),
                ("reported", models.BooleanField(default=False)),
                ("live", models.BooleanField(default=False)),
                ("deadline", models.DateTimeField(null=True)),
                ("left_to_dice", models.BooleanField(default=False)),
                ("imported", models.BooleanField(default=False)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("parked", models.BooleanField(default=False)),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "ordering": ("round__season_id", "round__number", "round__key", "slot"),
            },
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="forecast",
                        serialize=False,
                        to="league.season",
                    ),
                ),
                ("odds", models.JSONField(null=True)),
                ("made_at", models.DateTimeField(null=True)),
                ("made_from", models.CharField(blank=True, max_length=32)),
                ("version", models.CharField(blank=True, max_length=32)),
                ("prospect", models.JSONField(null=True)),
                ("progress", models.JSONField(null=True)),
                ("done_with", models.CharField(blank=True, max_length=32)),
                ("slices", models.PositiveBigIntegerField(default=0)),
                ("worked_at", models.DateTimeField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("retry_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("standing", models.BooleanField(default=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("unplayed", "Unplayed"),
                            ("played", "Played"),
                            ("forfeit", "Forfeit"),
                            ("double_forfeit", "Double Forfeit"),
                            ("void", "Called off"),
                        ],
                        max_length=16,
                    ),
                ),
                ("simulated", models.BooleanField()),
                ("live", models.BooleanField(default=False)),
                ("grudge", models.BooleanField(default=False)),
                ("options", models.JSONField(default=dict)),
                (
                    "cause",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="result", to="league.cause"
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="matches.fixture",
                    ),
                ),
            ],
            options={
                "ordering": ("version",),
            },
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Bonus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("points", models.SmallIntegerField()),
                ("reason", models.CharField(max_length=200)),
                ("at", models.DateTimeField(auto_now_add=True, verbose_name="entered at")),
                ("void", models.BooleanField(default=False)),
                ("voided_at", models.DateTimeField(null=True, verbose_name="undone at")),
                (
                    "voided_because",
                    models.CharField(blank=True, max_length=200, verbose_name="undone because"),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="entered by",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bonuses",
                        to="league.entry",
                        verbose_name="team",
                    ),
                ),
                (
                    "voided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="undone by",
                    ),
                ),
            ],
            options={
                "verbose_name": "bonus or penalty",
                "verbose_name_plural": "bonuses and penalties",
                "ordering": ("round", "id"),
            },
        ),
        migrations.CreateModel(
            name="Aftermath",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("roster", models.JSONField()),
                ("rating", models.IntegerField(verbose_name="rating before")),
                ("new_rating", models.IntegerField(null=True, verbose_name="rating after")),
                ("finished", models.BooleanField(default=False)),
                ("void", models.BooleanField(default=False)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="aftermaths",
                        to="league.team",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aftermaths",
                        to="matches.fixture",
                    ),
                ),
            ],
            options={
                "verbose_name": "post-battle sequence",
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="GamePoints",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=league.models.seasons.game_choices, max_length=20)),
                ("win", models.SmallIntegerField(blank=True, null=True, verbose_name="for a win")),
                (
                    "shared_win",
                    models.SmallIntegerField(blank=True, null=True, verbose_name="for a shared win"),
                ),
                ("draw", models.SmallIntegerField(blank=True, null=True, verbose_name="for a draw")),
                ("loss", models.SmallIntegerField(blank=True, null=True, verbose_name="for a loss")),
                ("forfeit", models.SmallIntegerField(blank=True, null=True, verbose_name="for conceding")),
                ("bye", models.SmallIntegerField(blank=True, null=True, verbose_name="for a bye")),
                (
                    "turning_up",
                    models.SmallIntegerField(blank=True, null=True, verbose_name="for turning up"),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="game_points",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "points for a game",
                "verbose_name_plural": "points by game",
                "ordering": ("-season_id", "game"),
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=200, verbose_name="sheet")),
                ("at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                ("summary", models.TextField()),
                ("remarks", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="who",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="ImportedRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField(null=True)),
                ("day", models.DateField(null=True)),
                ("scenario", models.CharField(blank=True, max_length=80)),
                (
                    "fixture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imported_row",
                        to="matches.fixture",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LiveMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fixture_changes", models.PositiveIntegerField(default=0)),
                ("game", models.CharField(choices=league.models.seasons.game_choices, max_length=20)),
                ("options", models.JSONField(default=dict)),
                ("at_table", models.BooleanField(default=False, verbose_name="at the table")),
                ("judge_ready_at", models.DateTimeField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("lobby", "Waiting to start"),
                            ("playing", "In play"),
                            ("to_confirm", "Waiting to be confirmed"),
                            ("disputed", "Disputed"),
                            ("stuck", "With the organiser"),
                            ("finished", "Finished"),
                            ("called_off", "Called off"),
                        ],
                        db_index=True,
                        default="lobby",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "moved_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="last move"),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("seed", models.CharField(default=league.models.seasons.new_token, max_length=64)),
                ("revision", models.PositiveIntegerField(null=True)),
                ("setup", models.JSONField(null=True)),
                ("length", models.PositiveIntegerField(default=0)),
                ("stamp", models.CharField(blank=True, max_length=32)),
                ("moments", models.PositiveIntegerField(default=0)),
                ("epoch", models.PositiveIntegerField(default=0)),
                ("waiting", models.JSONField(default=list)),
                ("clock_from", models.DateTimeField(null=True)),
                ("begun_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("result", models.JSONField(null=True)),
                (
                    "fixture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="live_matches",
                        to="matches.fixture",
                    ),
                ),
                (
                    "judge",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "opened_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="live_matches",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "live matches",
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="MatchRecord",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="record",
                        serialize=False,
                        to="matches.result",
                    ),
                ),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("places", models.PositiveSmallIntegerField()),
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="plan", to="league.season"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("moment", models.PositiveIntegerField()),
                ("text", models.TextField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="matches.livematch",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("account", models.JSONField()),
                ("scenario", models.CharField(blank=True, max_length=80)),
                ("story", models.TextField(blank=True, max_length=5000)),
                ("options", models.JSONField(default=dict)),
                ("feuding", models.JSONField(default=list)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting to be confirmed"),
                            ("disputed", "Disputed"),
                            ("confirmed", "Confirmed"),
                            ("replaced", "Replaced"),
                            ("void", "Void"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("confirm_by", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="matches.fixture",
                    ),
                ),
                (
                    "result",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="report",
                        to="matches.result",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("agrees", models.BooleanField(null=True)),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.team"
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="matches.report",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("game", models.CharField(choices=league.models.seasons.game_choices, max_length=20)),
                ("options", models.JSONField(default=dict)),
                ("starts_at", models.DateTimeField()),
                ("key", models.CharField(blank=True, max_length=64)),
                ("open_play", models.BooleanField(default=False)),
                ("playoff", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("scenario", models.CharField(blank=True, max_length=80)),
                ("venue", models.CharField(blank=True, max_length=120)),
                ("event", models.BooleanField(default=False)),
                ("deadline", models.DateTimeField(null=True)),
                ("closed", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="league.season"
                    ),
                ),
                (
                    "settles",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="round",
                        to="league.offer",
                    ),
                ),
            ],
            options={
                "ordering": ("season_id", "number", "key"),
            },
        ),
        migrations.AddField(
            model_name="fixture",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="fixtures", to="matches.round"
            ),
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="byes", to="league.team"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="byes", to="matches.round"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sampling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                ("sample", models.JSONField()),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samplings",
                        to="league.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[("win", "Win"), ("draw", "Draw"), ("loss", "Loss"), ("forfeit", "Forfeit")],
                        max_length=8,
                    ),
                ),
                ("score", models.PositiveIntegerField(null=True)),
                (
                    "casualties",
                    models.PositiveSmallIntegerField(default=0, help_text="Opponents put out of action."),
                ),
                ("rating", models.IntegerField(default=0, help_text="The team's, before the game.")),
                (
                    "lineup",
                    models.PositiveSmallIntegerField(
                        help_text="The team's side in the match record.", null=True
                    ),
                ),
                (
                    "spared",
                    models.BooleanField(
                        default=False, help_text="It had injuries rolled, and they did not last."
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="matches.result",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="scores", to="league.team"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("side", models.PositiveSmallIntegerField(null=True)),
                ("bot", models.BooleanField(default=False)),
                ("feuding", models.BooleanField(default=False)),
                ("handed", models.JSONField(default=list)),
                ("ready_at", models.DateTimeField(null=True)),
                ("agrees", models.BooleanField(null=True)),
                ("wanted", models.BooleanField(default=False)),
                ("called", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.livematch",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="league.team"
                    ),
                ),
            ],
            options={
                "ordering": ("position",),
            },
        ),
        migrations.CreateModel(
            name="SentOn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("changes", models.PositiveIntegerField()),
                (
                    "fixture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sent_on",
                        to="matches.fixture",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="matches.fixture",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="sides", to="league.team"
                    ),
                ),
            ],
            options={
                "ordering": ("position",),
            },
        ),
        migrations.CreateModel(
            name="Spelling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spellings",
                        to="league.season",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spellings",
                        to="league.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("round_robin", "Round robin"),
                            ("swiss", "Swiss"),
                            ("knock_out", "Play-offs"),
                            ("open_play", "Open play"),
                        ],
                        max_length=12,
                    ),
                ),
                ("double", models.BooleanField(default=False)),
                ("count", models.PositiveSmallIntegerField(default=0)),
                (
                    "game",
                    models.CharField(blank=True, choices=league.models.seasons.game_choices, max_length=20),
                ),
                ("first", models.DateField(null=True)),
                ("every_days", models.PositiveSmallIntegerField(default=7)),
                ("at", models.TimeField(default=datetime.time(19, 0))),
                ("days_to_play", models.PositiveSmallIntegerField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("running", "Under way"),
                            ("over", "Over"),
                            ("stopped", "Ended early"),
                        ],
                        default="planned",
                        max_length=8,
                    ),
                ),
                ("next_on", models.DateField(null=True)),
                ("stopped_after", models.PositiveSmallIntegerField(null=True)),
                ("problem", models.TextField(blank=True)),
                ("failed_on", models.CharField(blank=True, max_length=32)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stages", to="league.season"
                    ),
                ),
            ],
            options={
                "ordering": ("season_id", "position"),
            },
        ),
        migrations.CreateModel(
            name="Seed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.team"
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seeds", to="matches.stage"
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
            },
        ),
        migrations.AddField(
            model_name="round",
            name="stage",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="matches.stage",
            ),
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("subject", models.JSONField(null=True)),
                ("answers", models.JSONField(default=list)),
                ("outcome", models.JSONField(null=True)),
                ("basis", models.JSONField(null=True)),
                ("words", models.TextField(blank=True)),
                (
                    "aftermath",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="matches.aftermath",
                    ),
                ),
                (
                    "cause",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="step",
                        to="league.cause",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Stretch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("stamp", models.CharField(default=league.models.seasons.new_token, max_length=32)),
                ("answers", models.JSONField()),
                ("events", models.JSONField()),
                ("moments", models.PositiveIntegerField()),
                ("entry", models.TextField(blank=True)),
                ("final", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stretches",
                        to="matches.livematch",
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=20)),
                ("count", models.PositiveIntegerField()),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="league.knight",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="matches.result",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("changes", models.PositiveIntegerField(default=0)),
                (
                    "fixture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="matches.fixture",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="matches.round"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.team"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.AddConstraint(
            model_name="aftermath",
            constraint=models.UniqueConstraint(
                condition=models.Q(("void", False)), fields=("fixture", "team"), name="one_aftermath_a_side"
            ),
        ),
        migrations.AddConstraint(
            model_name="gamepoints",
            constraint=models.UniqueConstraint(
                fields=("season", "game"),
                name="one_scale_a_game",
                violation_error_message="That game has points of its own in this season already.",
            ),
        ),
        migrations.AddConstraint(
            model_name="livematch",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ("finished", "called_off")), _negated=True),
                fields=("fixture",),
                name="one_open_match_a_fixture",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("fixture", "version"), name="one_result_a_version"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("standing", True)), fields=("fixture",), name="one_standing_result"
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(fields=["status", "confirm_by"], name="matches_rep_status_3e5d41_idx"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ("waiting", "disputed", "confirmed"))),
                fields=("fixture",),
                name="one_live_report",
            ),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("report", "team"), name="one_reply_a_team"),
        ),
        migrations.AddIndex(
            model_name="fixture",
            index=models.Index(fields=["status", "due_at"], name="matches_fix_status_2131f4_idx"),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.UniqueConstraint(fields=("round", "slot"), name="one_fixture_a_slot"),
        ),
        migrations.AddConstraint(
            model_name="bye",
            constraint=models.UniqueConstraint(fields=("round", "team"), name="one_bye_a_round"),
        ),
        migrations.AddConstraint(
            model_name="sampling",
            constraint=models.UniqueConstraint(fields=("season", "digest"), name="one_sampling_a_digest"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(fields=("result", "team"), name="one_score_a_team"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "team"), name="one_seat_a_team"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("fixture", "position"), name="one_side_a_position"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("fixture", "team"), name="one_side_a_team"),
        ),
        migrations.AddConstraint(
            model_name="spelling",
            constraint=models.UniqueConstraint(fields=("season", "key"), name="one_team_a_spelling"),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("season", "position"), name="one_stage_a_position"),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")), fields=("season",), name="one_running_stage"
            ),
        ),
        migrations.AddConstraint(
            model_name="seed",
            constraint=models.UniqueConstraint(fields=("stage", "team"), name="one_seed_a_team"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("season", "number", "key"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("aftermath", "key"), name="one_step_a_key"),
        ),
        migrations.AddIndex(
            model_name="stretch",
            index=models.Index(fields=["match", "moments"], name="matches_str_match_i_8e9507_idx"),
        ),
        migrations.AddConstraint(
            model_name="stretch",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_stretch_a_number"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("result", "knight", "kind"), name="one_tally_a_kind"),
        ),
    ]
