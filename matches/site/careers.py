"""What teams and knights have done over the seasons, from the rows that stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Max, Sum

from league.ledger.history_rows import LAST, Until
from league.ledger.ratings import ratings_as_of
from league.models import Appearance, Cause, Deed, Drink, Experience, Injury, Knight, Season, Team, Viewer
from matches.models import Fixture, Score
from matches.site.trends import Reading


def games_of(team: Team, seasons: Sequence[Season]) -> list[tuple[Season, int, Until]]:
    """The season and the round of each game, and the point at which the next began. The latest is first.

    The last is the start of the team's first season, as round 0.
    """
    by_id = {season.pk: season for season in seasons}
    fought = Fixture.objects.filter(sides__team=team, round__season__in=seasons, played_at__isnull=False)
    games, following = [], LAST
    for season, round, position in fought.order_by("-position").values_list(
        "round__season", "round__number", "position"
    ):
        games.append((by_id[season], round, Until(season, before=following)))
        following = position or LAST
    if games:
        first = games[-1][0]
        founding = team.causes.filter(kind=Cause.Kind.FOUNDING, season=first).last()
        games.append(
            (first, 0, Until(first.pk, before=founding.position + 1) if founding else Until(first.pk - 1))
        )
    return games


def ratings_after(team: Team, games: Sequence[tuple[Season, int, Until]]) -> list[Reading]:
    """In the order of play, for some of `games_of`."""
    ratings = ratings_as_of([team], [point for *_, point in games]) if games else []
    return [
        Reading(season, round, then[team.pk]) for (season, round, _), then in zip(games, ratings, strict=True)
    ][::-1]


@dataclass
class KnightSeason:
    """`games` are his team's scores in the games that he played."""

    season: Season
    games: list[Score] = field(default_factory=list)
    deeds: int = 0
    xp: int = 0

    @property
    def outcomes(self) -> dict[str, int]:
        counts = Counter(score.outcome for score in self.games)
        return {"won": counts["win"], "drawn": counts["draw"], "lost": counts["loss"] + counts["forfeit"]}


def career_of(knight: Knight, deeds: Sequence[Deed], user: Viewer) -> list[KnightSeason]:
    """The newest season first. `deeds` are his own, fetched `with_fixtures`."""
    played = Appearance.objects.visible_to(user).filter(knight=knight).with_fixtures()
    scores = Score.objects.filter(
        team=knight.team_id,
        result__standing=True,
        result__fixture__in={row.cause.fixture_id for row in played},
    )
    games: dict[int, list[Score]] = defaultdict(list)
    in_order = scores.order_by("result__cause__position", "result")
    for score in in_order.select_related("result__cause"):
        games[score.result.cause.season_id].append(score)
    gains = Experience.objects.visible_to(user).filter(knight=knight).order_by()
    xp = dict(gains.values_list("cause__season").annotate(Sum("xp")))
    done = Counter(deed.cause.season_id for deed in deeds)
    return [
        KnightSeason(season, games[season.pk], done[season.pk], xp.get(season.pk, 0))
        for season in Season.objects.filter(pk__in=[*games, *xp, *done])
    ]


def sobriety_of(drinks: Sequence[Drink], end: Injury | None) -> list[Reading]:
    """His SV after each round of the seasons in which he drank (C22), until the injury that was his `end`.

    A season begins sober (C28). `drinks` are his own, fetched `with_fixtures`.
    """
    seasons: dict[Season, dict[int, Drink]] = defaultdict(dict)
    for row in drinks:
        seasons[row.cause.season][row.round] = row
    causes = Cause.objects.filter(season__in=list(seasons), void=False).order_by()
    reached = dict(causes.values_list("season").annotate(Max("round")))
    if end:
        reached[end.cause.season_id] = end.cause.round
    readings = []
    for season, by_round in seasons.items():
        drink = None
        for round in range(max(*by_round, reached.get(season.pk, 0)) + 1):
            if drink := by_round.get(round, drink):
                value = min(drink.full, drink.left_with + (round - drink.round) * drink.sobering)
            else:
                value = by_round[min(by_round)].full
            readings.append(Reading(season, round, value, marked=round in by_round))
    return readings
