import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.invitations
import league.models.knights
import league.models.seasons
import league.models.webhooks


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Backups",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("night", models.DateField()),
                ("asked", models.BooleanField(default=False)),
                ("busy_until", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                ("retry_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "backups",
                "verbose_name_plural": "backups",
            },
        ),
        migrations.CreateModel(
            name="Feud",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("location", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "slug",
                    models.SlugField(
                        blank=True,
                        help_text="The season's name in links.",
                        max_length=80,
                        unique=True,
                        verbose_name="address",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        choices=league.models.seasons.time_zone_choices,
                        default="Europe/London",
                        max_length=64,
                    ),
                ),
                (
                    "public",
                    models.BooleanField(
                        default=True, help_text="If not, only organisers and its coaches see it."
                    ),
                ),
                (
                    "open_for_rosters",
                    models.BooleanField(default=True, help_text="Coaches may enter and submit teams."),
                ),
                (
                    "house_rules",
                    models.TextField(
                        blank=True,
                        help_text="Plain text, shown under Rules on the season's page.",
                        max_length=20000,
                    ),
                ),
                ("points_win", models.SmallIntegerField(default=3, verbose_name="points for a win")),
                ("points_draw", models.SmallIntegerField(default=1, verbose_name="for a draw")),
                ("points_loss", models.SmallIntegerField(default=0, verbose_name="for a loss")),
                ("points_forfeit", models.SmallIntegerField(default=0, verbose_name="for conceding")),
                ("points_shared_win", models.SmallIntegerField(default=2, verbose_name="for a shared win")),
                ("points_bye", models.SmallIntegerField(default=0, verbose_name="for a bye")),
                ("points_turning_up", models.SmallIntegerField(default=0, verbose_name="for turning up")),
                (
                    "ranked_by",
                    models.CharField(
                        choices=[
                            ("points", "Total points"),
                            ("average", "Average points a game"),
                            ("best", "Points from the best games"),
                            ("rating", "Rating"),
                            ("wyrdstone", "Wyrdstone found"),
                        ],
                        default="points",
                        max_length=10,
                    ),
                ),
                (
                    "min_games",
                    models.PositiveSmallIntegerField(
                        default=3, help_text="To be placed by average.", verbose_name="fewest games"
                    ),
                ),
                (
                    "best_games",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="How many count, when ranked by the best.",
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "games_a_round",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="In open play. A team's later games in the round earn it no points.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="games that count in a round",
                    ),
                ),
                ("npcs_placed", models.BooleanField(default=True, verbose_name="NPC teams take places")),
                (
                    "tiebreakers",
                    models.JSONField(
                        blank=True,
                        default=league.models.seasons.usual_tiebreakers,
                        verbose_name="tie-breakers",
                    ),
                ),
                (
                    "table_games",
                    models.JSONField(
                        blank=True,
                        default=league.models.seasons.usual_table_games,
                        verbose_name="played on the table",
                    ),
                ),
                (
                    "at_deadline",
                    models.CharField(
                        choices=[
                            ("open", "Leave it open"),
                            ("forfeit", "Every coach's team forfeits"),
                            ("simulate", "Simulate it"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="a table game unplayed at its deadline",
                    ),
                ),
                (
                    "on_leaving",
                    models.CharField(
                        choices=[
                            ("forfeit", "Its results stand, and it forfeits the rest"),
                            ("strike", "Its games are struck out of the table"),
                        ],
                        default="forfeit",
                        max_length=10,
                        verbose_name="when a team leaves",
                    ),
                ),
                ("finished", models.BooleanField(default=False, editable=False)),
                (
                    "confirm_hours",
                    models.PositiveSmallIntegerField(
                        default=48,
                        help_text="After this long, an opponent's silence confirms it.",
                        verbose_name="hours to confirm a report",
                    ),
                ),
                (
                    "live_fixtures",
                    models.BooleanField(
                        default=True,
                        help_text="If not, coaches play only friendlies live.",
                        verbose_name="fixtures may be played live",
                    ),
                ),
                (
                    "turn_minutes",
                    models.PositiveIntegerField(
                        default=1440,
                        help_text="Online, after this long the bot answers for a coach. 1440 is a day.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(43200),
                        ],
                        verbose_name="minutes for a move",
                    ),
                ),
                ("starting_gold", models.PositiveSmallIntegerField(default=500)),
                (
                    "min_models",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="fewest models",
                    ),
                ),
                (
                    "max_models",
                    models.PositiveSmallIntegerField(
                        default=15,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="most models",
                    ),
                ),
                ("max_heroes", models.PositiveSmallIntegerField(default=6, verbose_name="most heroes")),
                (
                    "purse_win",
                    models.PositiveSmallIntegerField(
                        default=20,
                        help_text="In gold. A mini-game, such as a joust, pays half.",
                        verbose_name="purse for a win",
                    ),
                ),
                ("purse_draw", models.PositiveSmallIntegerField(default=10, verbose_name="purse for a draw")),
                (
                    "xp_for_game",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="To each hero who survives a full game, or wins a joust or a slam.",
                        verbose_name="XP for a game",
                    ),
                ),
                (
                    "lasting_harm",
                    models.BooleanField(
                        default=True,
                        help_text="If not, a simulated game leaves no injury on a coach's knights.",
                    ),
                ),
                (
                    "sobering",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="The points of sobriety that a knight regains each round after a slam.",
                    ),
                ),
                (
                    "feuds_to_war",
                    models.BooleanField(
                        default=True, help_text="A joust between feuding teams is a Joust of War."
                    ),
                ),
                (
                    "secret",
                    models.CharField(default=league.models.seasons.new_token, editable=False, max_length=64),
                ),
                (
                    "version",
                    models.CharField(default=league.models.seasons.new_token, editable=False, max_length=32),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
                ),
                ("wants_mail", models.BooleanField(default=True, verbose_name="notices by mail")),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "account",
                "ordering": ("username",),
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Cause",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("slot", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("founding", "Founding"),
                            ("result", "Result"),
                            ("upkeep", "NPC upkeep"),
                            ("step", "Post-battle step"),
                            ("entry", "Entry"),
                        ],
                        max_length=12,
                    ),
                ),
                ("note", models.CharField(max_length=200)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("void", models.BooleanField(default=False)),
                ("superseded", models.BooleanField(default=False)),
                ("voided_at", models.DateTimeField(null=True)),
                ("voided_because", models.CharField(blank=True, max_length=200)),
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
                    "follows",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.cause",
                    ),
                ),
                (
                    "voided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="causes", to="league.season"
                    ),
                ),
            ],
            options={
                "ordering": ("season_id", "round", "slot", "id"),
            },
        ),
        migrations.CreateModel(
            name="CoachToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="What it is for, so that you know which to revoke.", max_length=80
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("made_at", models.DateTimeField(auto_now_add=True, verbose_name="made")),
                ("used_at", models.DateTimeField(editable=False, null=True, verbose_name="last used")),
                ("revoked_at", models.DateTimeField(editable=False, null=True, verbose_name="revoked")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=league.models.invitations.new_link_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("club", "Any number of coaches"),
                            ("coach", "One coach"),
                            ("organiser", "Another organiser"),
                            ("first", "The first organiser"),
                        ],
                        max_length=10,
                        verbose_name="for",
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=80)),
                ("expires_at", models.DateTimeField()),
                ("revoked", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="made by",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Knight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(editable=False, null=True)),
                ("name", models.CharField(max_length=80)),
                ("type", models.CharField(blank=True, max_length=80)),
                (
                    "role",
                    models.CharField(
                        choices=[("hero", "Hero"), ("henchman", "Henchman"), ("hired_sword", "Hired sword")],
                        default="hero",
                        max_length=12,
                    ),
                ),
                (
                    "count",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="models",
                    ),
                ),
                (
                    "m",
                    models.CharField(
                        default="4",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="M",
                    ),
                ),
                (
                    "ws",
                    models.CharField(
                        default="3",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="WS",
                    ),
                ),
                (
                    "bs",
                    models.CharField(
                        default="3",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="BS",
                    ),
                ),
                (
                    "s",
                    models.CharField(
                        default="3",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="S",
                    ),
                ),
                (
                    "t",
                    models.CharField(
                        default="3",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="T",
                    ),
                ),
                (
                    "w",
                    models.CharField(
                        default="1",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="W",
                    ),
                ),
                (
                    "i",
                    models.CharField(
                        default="3",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="I",
                    ),
                ),
                (
                    "a",
                    models.CharField(
                        default="1",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="A",
                    ),
                ),
                (
                    "ld",
                    models.CharField(
                        default="7",
                        max_length=8,
                        validators=[league.models.knights.validate_value],
                        verbose_name="Ld",
                    ),
                ),
                ("xp", models.PositiveSmallIntegerField(default=0, verbose_name="XP")),
                ("cost", models.PositiveSmallIntegerField(default=0, verbose_name="gold each")),
                (
                    "upkeep",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="hired sword's upkeep"
                    ),
                ),
                ("skills", models.JSONField(blank=True, default=list)),
                ("equipment", models.JSONField(blank=True, default=list)),
                ("race", models.CharField(blank=True, max_length=80)),
                ("leader", models.BooleanField(default=False)),
                ("large", models.BooleanField(default=False, verbose_name="large creature")),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="hired sword's rating"
                    ),
                ),
                ("named_character", models.BooleanField(default=False)),
                ("told_deeds", models.JSONField(blank=True, default=list, verbose_name="deeds")),
                ("old_injuries", models.JSONField(blank=True, default=list)),
                (
                    "old_misses",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="games to miss"),
                ),
                ("scores", models.JSONField(default=dict, editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("dead", "Dead"),
                            ("retired", "Retired"),
                            ("captive", "Captive"),
                            ("sold", "Sold as a captive"),
                            ("left", "Left the team"),
                            ("unhired", "Never hired"),
                        ],
                        default="active",
                        editable=False,
                        max_length=10,
                    ),
                ),
                (
                    "role_now",
                    models.CharField(
                        choices=[("hero", "Hero"), ("henchman", "Henchman"), ("hired_sword", "Hired sword")],
                        default="hero",
                        editable=False,
                        max_length=12,
                        verbose_name="role",
                    ),
                ),
                ("leader_now", models.BooleanField(default=False, editable=False)),
                ("profile_now", models.JSONField(default=list, editable=False)),
                ("rolls_now", models.JSONField(default=dict, editable=False)),
                ("xp_now", models.IntegerField(default=0, editable=False, verbose_name="XP")),
                ("skills_now", models.JSONField(default=list, editable=False)),
                ("equipment_now", models.JSONField(default=list, editable=False)),
                ("conditions", models.JSONField(default=list, editable=False)),
                ("raised", models.JSONField(default=list, editable=False)),
                ("drinking", models.JSONField(default=list, editable=False)),
                ("advanced_to", models.IntegerField(default=0, editable=False)),
                ("misses", models.IntegerField(default=0, editable=False, verbose_name="games to miss")),
                ("games", models.IntegerField(default=0, editable=False, verbose_name="games played")),
                (
                    "hired_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="recruits",
                        to="league.cause",
                    ),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "ordering": ("team_id", "number", "id"),
            },
        ),
        migrations.CreateModel(
            name="Injury",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "result",
                    models.CharField(
                        choices=[
                            ("dead", "Dead"),
                            ("multiple_injuries", "Multiple Injuries"),
                            ("leg_wound", "Leg Wound"),
                            ("arm_wound", "Arm Wound"),
                            ("madness", "Madness"),
                            ("smashed_leg", "Smashed Leg"),
                            ("chest_wound", "Chest Wound"),
                            ("blinded", "Blinded in One Eye"),
                            ("old_battle_wound", "Old Battle Wound"),
                            ("nervous_condition", "Nervous Condition"),
                            ("hand_injury", "Hand Injury"),
                            ("deep_wound", "Deep Wound"),
                            ("robbed", "Robbed"),
                            ("full_recovery", "Full Recovery"),
                            ("bitter_enmity", "Bitter Enmity"),
                            ("captured", "Captured"),
                            ("hardened", "Hardened"),
                            ("horrible_scars", "Horrible Scars"),
                            ("sold_to_the_pits", "Sold to the Pits"),
                            ("survives_against_the_odds", "Survives Against the Odds"),
                        ],
                        max_length=30,
                    ),
                ),
                ("roll", models.PositiveSmallIntegerField()),
                ("changes", models.JSONField(default=dict)),
                ("misses", models.PositiveSmallIntegerField(default=0)),
                ("condition", models.CharField(blank=True, max_length=30)),
                ("detail", models.CharField(blank=True, max_length=200)),
                ("fate", models.CharField(blank=True, max_length=10)),
                ("lost_equipment", models.JSONField(default=list)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="injuries_caused",
                        to="league.knight",
                        verbose_name="caused by",
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="injuries",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "injuries",
            },
        ),
        migrations.CreateModel(
            name="Grievance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("worth", models.PositiveIntegerField()),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "feud",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grievances",
                        to="league.feud",
                    ),
                ),
                (
                    "killer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.knight"
                    ),
                ),
                (
                    "victim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.knight"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Experience",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("xp", models.SmallIntegerField()),
                ("reason", models.CharField(max_length=200)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="experience",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Drink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("left_with", models.SmallIntegerField(verbose_name="SV left")),
                ("full", models.SmallIntegerField(verbose_name="out of")),
                ("sobering", models.PositiveSmallIntegerField(verbose_name="regained each round")),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drinks", to="league.knight"
                    ),
                ),
            ],
            options={
                "verbose_name": "drink",
                "verbose_name_plural": "sobriety",
            },
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "against",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.knight",
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deeds", to="league.knight"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("changes", models.JSONField(default=dict)),
                ("skill", models.CharField(blank=True, max_length=80)),
                ("misses", models.SmallIntegerField(default=0)),
                ("fate", models.CharField(blank=True, max_length=10)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Captivity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asking", models.PositiveIntegerField(null=True)),
                (
                    "swap",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.captivity",
                    ),
                ),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="captivities",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "verbose_name": "captive",
                "verbose_name_plural": "captives",
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Advance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at_xp", models.PositiveSmallIntegerField()),
                ("characteristic", models.CharField(blank=True, max_length=2)),
                ("skill", models.CharField(blank=True, max_length=80)),
                ("promoted", models.BooleanField(default=False)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="advances",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="absences",
                        to="league.knight",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("roster", "Roster"),
                            ("fixture", "Fixture"),
                            ("confirm", "Confirm"),
                            ("turn", "Turn"),
                            ("death", "Death"),
                            ("feud", "Feud"),
                        ],
                        max_length=10,
                    ),
                ),
                ("about", models.BigIntegerField(default=0)),
                ("key", models.CharField(max_length=80)),
                ("text", models.TextField()),
                ("detail", models.TextField(blank=True)),
                ("url", models.CharField(max_length=200)),
                ("due_at", models.DateTimeField(null=True)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.EmailField(blank=True, max_length=254)),
                ("message_id", models.CharField(default=league.models.seasons.new_token, max_length=32)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "next_try",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True),
                ),
                ("tries", models.PositiveIntegerField(default=0)),
                ("sent", models.BooleanField(default=False)),
                ("error", models.CharField(blank=True, max_length=300)),
                (
                    "invitation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letters",
                        to="league.invitation",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "notice",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letter",
                        to="league.notice",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ransomed", "Ransomed"),
                            ("exchanged", "Exchanged"),
                            ("freed", "Freed"),
                            ("sold", "Sold"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "captivity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="releases",
                        to="league.captivity",
                    ),
                ),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WatchedTable",
            fields=[
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="watched_table",
                        serialize=False,
                        to="league.season",
                    ),
                ),
                ("told_version", models.CharField(blank=True, max_length=32)),
                ("told_digest", models.CharField(max_length=64, null=True)),
                ("seen_version", models.CharField(blank=True, max_length=32)),
                ("seen_at", models.DateTimeField(null=True)),
                ("stirred_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ProgrammeStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=league.models.seasons.game_choices, max_length=20)),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "all_teams",
                    models.BooleanField(
                        default=False,
                        help_text="An extra round in which every team meets at once.",
                        verbose_name="one event for all teams",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="programme",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "programme",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField(null=True, unique=True)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("result.recorded", "Result"),
                            ("result.amended", "Result amended"),
                            ("result.voided", "Result voided"),
                            ("result.imported", "Results imported"),
                            ("death.recorded", "Death"),
                            ("death.undone", "Death Undone"),
                            ("feud.opened", "Feud"),
                            ("feud.ended", "Feud Ended"),
                            ("standings.changed", "Standings"),
                            ("webhook.test", "Test"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("about", models.BigIntegerField(db_index=True, null=True)),
                ("text", models.TextField()),
                ("path", models.CharField(max_length=120)),
                ("data", models.JSONField(default=dict)),
                (
                    "other_season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.season",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=120)),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        help_text="Plain text. Line breaks are kept, and web addresses become links.",
                        max_length=5000,
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ("-at", "-id"),
            },
        ),
        migrations.CreateModel(
            name="SeasonToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="What it is for, so that you know which to revoke.", max_length=80
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("made_at", models.DateTimeField(auto_now_add=True, verbose_name="made")),
                ("used_at", models.DateTimeField(editable=False, null=True, verbose_name="last used")),
                ("revoked_at", models.DateTimeField(editable=False, null=True, verbose_name="revoked")),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="league.season"
                    ),
                ),
            ],
            options={
                "verbose_name": "read-only token",
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Succession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "follows",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.knight"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.knight"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "slug",
                    models.SlugField(
                        default=league.models.seasons.new_token, editable=False, max_length=80, unique=True
                    ),
                ),
                (
                    "npc",
                    models.BooleanField(
                        default=False,
                        help_text="It has no coach, and looks after itself.",
                        verbose_name="NPC team",
                    ),
                ),
                (
                    "kind",
                    models.CharField(blank=True, help_text="Such as Mercenaries or Undead.", max_length=80),
                ),
                ("motto", models.CharField(blank=True, max_length=200)),
                ("arms", models.CharField(blank=True, editable=False, max_length=80)),
                (
                    "station",
                    models.CharField(
                        choices=[
                            ("commoners", "Commoners"),
                            ("gentry", "Gentry"),
                            ("hill_tribe", "Hill tribe"),
                        ],
                        default="commoners",
                        help_text="Gentry and hill tribes fly at Quidditch. Others need seven brooms.",
                        max_length=12,
                    ),
                ),
                (
                    "stash",
                    models.JSONField(blank=True, default=list, help_text="Equipment that no knight carries."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("submitted", "Waiting for approval"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                        ],
                        default="draft",
                        editable=False,
                        max_length=10,
                    ),
                ),
                (
                    "returned_because",
                    models.TextField(blank=True, max_length=2000, verbose_name="reason for returning"),
                ),
                ("invited", models.BooleanField(default=False, editable=False)),
                (
                    "veteran",
                    models.BooleanField(
                        default=False,
                        help_text="For a warband that has played before. The organiser is asked to raise its limits.",
                        verbose_name="over the starting limits",
                    ),
                ),
                (
                    "stated_gold",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Leave empty to keep the starting gold that is not spent.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100000)],
                        verbose_name="treasury",
                    ),
                ),
                (
                    "stated_shards",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100000)],
                        verbose_name="wyrdstone",
                    ),
                ),
                ("starting_gold", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "min_models",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="fewest models",
                    ),
                ),
                (
                    "max_models",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="most models",
                    ),
                ),
                (
                    "max_heroes",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="most heroes"),
                ),
                ("conflicts_accepted", models.JSONField(default=list, editable=False)),
                ("gold", models.IntegerField(default=0, editable=False, verbose_name="treasury")),
                ("shards", models.IntegerField(default=0, editable=False, verbose_name="wyrdstone")),
                ("rating", models.IntegerField(default=0, editable=False)),
                ("stash_now", models.JSONField(default=list, editable=False)),
                ("conflicts", models.JSONField(default=list, editable=False)),
                (
                    "version",
                    models.CharField(default=league.models.seasons.new_token, editable=False, max_length=32),
                ),
                (
                    "coach",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="teams",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="teams", to="league.season"
                    ),
                ),
            ],
            options={
                "ordering": ("name", "slug"),
            },
        ),
        migrations.CreateModel(
            name="StandingOrder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=league.models.seasons.game_choices, max_length=20)),
                ("picks", models.JSONField(default=list)),
                ("settings", models.JSONField(default=dict)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="orders", to="league.team"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for approval"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                            ("withdrawn", "Withdrawn"),
                            ("agreed", "A file that changed nothing"),
                            ("exported", "Exported"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("changes", models.JSONField(default=dict)),
                ("file", models.JSONField(default=dict)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("returned_because", models.TextField(blank=True, max_length=2000)),
                ("at", models.DateTimeField(auto_now_add=True)),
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
                    "cause",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revision",
                        to="league.cause",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="league.team",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Restart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("keeps_points", models.BooleanField()),
                ("done", models.BooleanField(default=False)),
                (
                    "by",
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
                        related_name="restarts",
                        to="league.season",
                    ),
                ),
                (
                    "new",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.team"
                    ),
                ),
                (
                    "old",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.team"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Peace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("settlement", "Settlement"),
                            ("blood_price", "Blood Price"),
                            ("organiser", "Organiser"),
                        ],
                        max_length=12,
                    ),
                ),
                ("gold", models.PositiveIntegerField(default=0)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "feud",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="peaces", to="league.feud"
                    ),
                ),
                ("settles", models.ManyToManyField(related_name="peaces", to="league.grievance")),
                (
                    "payer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.team",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(blank=True, choices=league.models.seasons.game_choices, max_length=20),
                ),
                ("gold", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("reply", models.CharField(blank=True, max_length=200)),
                (
                    "cause",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.cause",
                    ),
                ),
                (
                    "feud",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="offers", to="league.feud"
                    ),
                ),
                ("grievances", models.ManyToManyField(related_name="offers", to="league.grievance")),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.team"
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.team"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.AddField(
            model_name="notice",
            name="team",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="league.team"
            ),
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                (
                    "via",
                    models.CharField(
                        choices=[
                            ("admin", "Admin"),
                            ("site", "Site"),
                            ("api", "API"),
                            ("command", "Command"),
                            ("worker", "Worker"),
                        ],
                        max_length=10,
                        verbose_name="through",
                    ),
                ),
                ("what", models.TextField()),
                ("why", models.TextField(blank=True)),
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
                    "cause",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.cause",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.season",
                    ),
                ),
                ("teams", models.ManyToManyField(related_name="log", to="league.team")),
            ],
            options={
                "verbose_name": "log line",
                "verbose_name_plural": "audit log",
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gold", models.IntegerField(default=0)),
                ("shards", models.IntegerField(default=0, verbose_name="wyrdstone")),
                ("reason", models.CharField(max_length=200)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="league.team"
                    ),
                ),
            ],
            options={
                "verbose_name": "treasury entry",
                "verbose_name_plural": "treasury",
            },
        ),
        migrations.AddField(
            model_name="knight",
            name="team",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="knights", to="league.team"
            ),
        ),
        migrations.CreateModel(
            name="Kit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("item", models.CharField(max_length=80)),
                ("gained", models.BooleanField()),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kit",
                        to="league.knight",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="kit", to="league.team"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="invitation",
            name="team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="league.team",
            ),
        ),
        migrations.AddField(
            model_name="feud",
            name="first",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.team"
            ),
        ),
        migrations.AddField(
            model_name="feud",
            name="second",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.team"
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("left", models.BooleanField(default=False)),
                ("struck", models.BooleanField(default=False)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="league.season",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="league.team"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddField(
            model_name="cause",
            name="teams",
            field=models.ManyToManyField(related_name="causes", to="league.team"),
        ),
        migrations.AddField(
            model_name="captivity",
            name="captor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.team"
            ),
        ),
        migrations.CreateModel(
            name="Amendment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("was", models.JSONField(default=dict)),
                ("now", models.JSONField(default=dict)),
                ("role", models.CharField(blank=True, max_length=12)),
                ("values", models.JSONField(default=dict)),
                ("rolls", models.JSONField(default=dict)),
                ("learnt", models.JSONField(default=list)),
                ("forgotten", models.JSONField(default=list)),
                ("conditions", models.JSONField(default=list)),
                ("advances", models.SmallIntegerField(default=0)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="league.cause"
                    ),
                ),
                (
                    "knight",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="amendments",
                        to="league.knight",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="amendments",
                        to="league.team",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Acceptance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("receipt", models.CharField(blank=True, max_length=64)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acceptances",
                        to="league.invitation",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.team",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Tries",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("source", models.CharField(max_length=80)),
                ("count", models.IntegerField(default=0)),
                ("until", models.DateTimeField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "tries",
                "constraints": [
                    models.UniqueConstraint(fields=("name", "source"), name="one_count_a_source")
                ],
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="For your own use, such as “Club Discord”.", max_length=80),
                ),
                (
                    "url",
                    models.CharField(
                        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL. Keep it to yourself, since anyone who has it can post there.",
                        max_length=1000,
                        verbose_name="address",
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("discord", "Messages in a Discord channel"),
                            ("json", "JSON, for a bot or another program"),
                        ],
                        default="discord",
                        max_length=10,
                    ),
                ),
                (
                    "active",
                    models.BooleanField(
                        default=True,
                        help_text="What happens while it is off is not sent later.",
                        verbose_name="on",
                    ),
                ),
                (
                    "private_seasons",
                    models.BooleanField(
                        default=False,
                        help_text="Without this, nothing of a private season is sent. With it, everyone who can read the channel sees that season's news.",
                        verbose_name="private seasons too",
                    ),
                ),
                ("results", models.BooleanField(default=True, help_text="With their corrections.")),
                (
                    "standings",
                    models.BooleanField(default=True, help_text="The table, once a run of results is over."),
                ),
                ("deaths", models.BooleanField(default=True)),
                ("feuds", models.BooleanField(default=True)),
                (
                    "secret",
                    models.CharField(
                        default=league.models.webhooks.new_secret, editable=False, max_length=100
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("claimed_until", models.DateTimeField(editable=False, null=True)),
                ("next_try", models.DateTimeField(editable=False, null=True)),
                ("failures", models.PositiveIntegerField(default=0, editable=False)),
                ("error", models.CharField(blank=True, editable=False, max_length=300)),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ("name", "id"),
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "message_id",
                    models.CharField(default=league.models.webhooks.new_message_id, max_length=40),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("failed", "Given up"),
                            ("skipped", "Skipped"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("queued_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("tried_at", models.DateTimeField(null=True)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("outcome", models.CharField(blank=True, max_length=300)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="league.event",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="league.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name": "webhook message",
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Idempotency",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                ("asked", models.CharField(max_length=64)),
                ("status", models.PositiveSmallIntegerField(default=0)),
                ("body", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "key"), name="one_write_a_key")],
            },
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.CheckConstraint(
                condition=models.Q(("npc", False), ("coach", None), _connector="OR"),
                name="npc_team_has_no_coach",
                violation_error_message="An NPC team cannot have a coach.",
            ),
        ),
        migrations.AddConstraint(
            model_name="standingorder",
            constraint=models.UniqueConstraint(fields=("team", "game"), name="one_order_a_game"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ("waiting", "returned"))),
                fields=("team",),
                name="one_pending_revision_a_team",
            ),
        ),
        migrations.AddConstraint(
            model_name="restart",
            constraint=models.UniqueConstraint(fields=("season", "old"), name="one_restart_a_team"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(
                fields=("team", "kind", "about", "user"), name="one_notice_a_matter"
            ),
        ),
        migrations.AddConstraint(
            model_name="knight",
            constraint=models.UniqueConstraint(fields=("team", "number"), name="one_knight_a_number"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "first")), fields=("kind",), name="one_first_organiser_link"
            ),
        ),
        migrations.AddConstraint(
            model_name="feud",
            constraint=models.UniqueConstraint(fields=("first", "second"), name="one_feud_a_pair"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("season", "team"), name="one_entry_a_season"),
        ),
        migrations.AddIndex(
            model_name="cause",
            index=models.Index(fields=["season", "round"], name="league_caus_season__97fc68_idx"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["webhook", "status"], name="league_deli_webhook_e1f183_idx"),
        ),
    ]
