import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import cache, cached_property
from typing import Any, Self
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models.catalogue import ClubWarband
from league.models.scenarios import ClubScenario
from league.models.users import Viewer, admitted_to, is_organiser
from league.words import worded_lazy
from rules.campaign import income
from rules.campaign.limits import Limits
from rules.campaign.sobriety import SOBERING
from rules.catalogue.house_rules import HouseRules
from rules.catalogue.lists import Catalogue
from rules.catalogue.parsing import parse
from rules.catalogue.scenarios import Scenarios
from rules.registry import GAMES
from rules.roster_json import MOST_MODELS

MODEL_COUNT = [MinValueValidator(1), MaxValueValidator(MOST_MODELS)]


def new_token() -> str:
    return secrets.token_hex(16)


def usual_tiebreakers() -> list[str]:
    return ["head_to_head", "difference"]


def usual_table_games() -> list[str]:
    return [game.key for game in GAMES.values() if game.post_battle]


def game_choices() -> list[tuple[str, str]]:
    return [(game.key, game.name) for game in GAMES.values()]


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [
        (zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})
    ]


class RankedBy(models.TextChoices):
    POINTS = "points", "Total points"
    AVERAGE = "average", "Average points a game"
    BEST = "best", "Points from the best games"
    RATING = "rating"
    WYRDSTONE = "wyrdstone", "Wyrdstone found"


class AtDeadline(models.TextChoices):
    OPEN = "open", "Leave it open"
    FORFEIT = "forfeit", worded_lazy("Every coach's team forfeits")
    SIMULATE = "simulate", "Simulate it"


class OnLeaving(models.TextChoices):
    FORFEIT = "forfeit", "Its results stand, and it forfeits the rest"
    STRIKE = "strike", "Its games are struck out of the table"


class Feuds(models.TextChoices):
    ANY = "any", "Any killing starts a blood feud"
    HEROES = "heroes", "Only the killing of a hero starts a blood feud"
    OFF = "off", "No killing starts a blood feud"


class SeasonQuerySet(models.QuerySet["Season"]):
    def visible_to(self, user: Viewer) -> Self:
        if is_organiser(user):
            return self
        shown = models.Q(public=True) | models.Q(pk__in=admitted_to(user))
        if not user.is_authenticated:
            return self.filter(shown)
        joined = Season.objects.filter(models.Q(teams__coach=user) | models.Q(entries__team__coach=user))
        return self.filter(shown | models.Q(pk__in=joined))


class Season(models.Model):
    name = models.CharField(max_length=80)
    slug = models.SlugField(
        "address", max_length=80, unique=True, blank=True, help_text="The season's name in links."
    )
    time_zone = models.CharField(max_length=64, choices=time_zone_choices, default="Europe/London")
    public = models.BooleanField(default=True, help_text="If not, only organisers and its coaches see it.")
    open_for_rosters = models.BooleanField(default=True, help_text="Coaches may enter and submit teams.")
    house_rules = models.TextField(
        max_length=20_000, blank=True, help_text="Plain text, shown under Rules on the season's page."
    )
    # The house rules that Tiltyard applies, in the shape of `HouseRules`.
    applied_rules = models.JSONField(default=dict, editable=False)

    points_win = models.SmallIntegerField("points for a win", default=3)
    points_draw = models.SmallIntegerField("for a draw", default=1)
    points_loss = models.SmallIntegerField("for a loss", default=0)
    points_forfeit = models.SmallIntegerField("for conceding", default=0)
    points_shared_win = models.SmallIntegerField("for a shared win", default=2)
    points_bye = models.SmallIntegerField("for a bye", default=0)
    points_turning_up = models.SmallIntegerField("for turning up", default=0)
    ranked_by = models.CharField(max_length=10, choices=RankedBy, default=RankedBy.POINTS)
    min_games = models.PositiveSmallIntegerField(
        "fewest games", default=3, help_text="To be placed by average."
    )
    best_games = models.PositiveSmallIntegerField(
        default=5, validators=[MinValueValidator(1)], help_text="How many count, when ranked by the best."
    )
    games_a_round = models.PositiveSmallIntegerField(
        "games that count in a round",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="In open play. A team's later games in the round earn it no points.",
    )
    npcs_placed = models.BooleanField("NPC teams take places", default=True)
    tiebreakers = models.JSONField("tie-breakers", default=usual_tiebreakers, blank=True)
    table_games = models.JSONField("played on the table", default=usual_table_games, blank=True)
    at_deadline = models.CharField(
        "a table game unplayed at its deadline", max_length=10, choices=AtDeadline, default=AtDeadline.OPEN
    )
    on_leaving = models.CharField(
        "when a team leaves", max_length=10, choices=OnLeaving, default=OnLeaving.FORFEIT
    )
    finished = models.BooleanField(default=False, editable=False)
    confirm_hours = models.PositiveSmallIntegerField(
        "hours to confirm a report",
        default=48,
        help_text="After this long, an opponent's silence confirms it.",
    )
    live_fixtures = models.BooleanField(
        "fixtures may be played live", default=True, help_text="If not, coaches play only friendlies live."
    )
    turn_minutes = models.PositiveIntegerField(
        "minutes for a move",
        default=24 * 60,
        validators=[MinValueValidator(1), MaxValueValidator(30 * 24 * 60)],
        help_text="Online, after this long the bot answers for a coach. 1440 is a day.",
    )

    starting_gold = models.PositiveSmallIntegerField(default=Limits.starting_gold)
    min_models = models.PositiveSmallIntegerField(
        "fewest models", default=Limits.min_models, validators=MODEL_COUNT
    )
    max_models = models.PositiveSmallIntegerField(
        "most models", default=Limits.max_models, validators=MODEL_COUNT
    )
    max_heroes = models.PositiveSmallIntegerField("most heroes", default=Limits.max_heroes)

    purse_win = models.PositiveSmallIntegerField(
        "purse for a win",
        default=income.PURSE_FOR_WIN,
        help_text="In gold. A mini-game, such as a joust, pays half.",
    )
    purse_draw = models.PositiveSmallIntegerField("purse for a draw", default=income.PURSE_FOR_DRAW)
    xp_for_game = models.PositiveSmallIntegerField(
        "XP for a game",
        default=income.XP_FOR_GAME,
        help_text="To each hero who survives a full game, or wins a joust or a slam.",
    )
    lasting_harm = models.BooleanField(
        default=True, help_text="If not, a simulated game leaves no injury on a coach's knights."
    )
    sobering = models.PositiveSmallIntegerField(
        default=SOBERING, help_text="The points of sobriety that a knight regains each round after a slam."
    )
    feuds = models.CharField(
        max_length=10,
        choices=Feuds,
        default=Feuds.ANY,
        help_text="A change applies to later deaths. Feuds that have begun go on.",
    )
    feuds_to_war = models.BooleanField(
        default=True, help_text="A joust between feuding teams is a Joust of War."
    )

    # Whether it has a `SeasonMap`, so that a season without one pays no query to find out.
    has_map = models.BooleanField(default=False, editable=False)
    adjacent_only = models.BooleanField(
        "only neighbouring territories may be at stake",
        default=False,
        help_text="It must lie beside one that its challenger holds. A team that holds none may go anywhere.",
    )
    points_territory = models.PositiveSmallIntegerField(
        "points for each territory held", default=0, validators=[MaxValueValidator(100)]
    )

    secret = models.CharField(max_length=64, default=new_token, editable=False)
    # Replaced by whatever alters the table. It is random because a counter would repeat after a restore.
    version = models.CharField(max_length=32, default=new_token, editable=False)

    objects = SeasonQuerySet.as_manager()

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.version = new_token()
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = [*kwargs["update_fields"], "version"]
        super().save(**kwargs)

    def clean(self) -> None:
        if self.min_models and self.max_models and self.min_models > self.max_models:
            raise ValidationError({"max_models": "The most models cannot be fewer than the fewest."})
        if self.finished and self.open_for_rosters:
            raise ValidationError({"open_for_rosters": "This season has ended."})

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def turn_limit(self) -> timedelta:
        return timedelta(minutes=self.turn_minutes)

    @property
    def limits(self) -> Limits:
        return Limits(self.starting_gold, self.min_models, self.max_models, self.max_heroes)

    @cached_property
    def catalogue(self) -> Catalogue:
        own = {each.key: each.warband for each in ClubWarband.objects.all()}
        return Catalogue(own, parse(HouseRules, self.applied_rules, "The house rules"))

    @cached_property
    def scenarios(self) -> Scenarios:
        own = [each.scenario for each in ClubScenario.objects.prefetch_related("awards")]
        return Scenarios(own, self.applied_rules.get("scenario_table", {}))

    @cached_property
    def scheduled_games(self) -> list[tuple[str, Any]]:
        """Each game that a round of it has, with its options."""
        return list(self.rounds.league().order_by().values_list("game", "options").distinct())


def outdate_standings(season_ids: Iterable[int]) -> None:
    """Outdate their cached tables. Call it last in a transaction: it locks the seasons until the commit."""
    for season_id in sorted(set(season_ids)):
        Season.objects.filter(pk=season_id).update(version=new_token())


class ProgrammeStep(models.Model):
    """One game of a season's programme. The rounds take the steps in turn, and then start again."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="programme")
    game = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField(default=dict, blank=True)
    all_teams = models.BooleanField(
        "one event for all teams",
        default=False,
        help_text="An extra round in which every team meets at once.",
    )

    class Meta:
        ordering = ("id",)
        verbose_name = "game"
        verbose_name_plural = "programme"

    def __str__(self) -> str:
        return self.get_game_display()

    @property
    def title(self) -> str:
        return GAMES[self.game].title(self.options)
