"""Drawing a tourney's games. The caller holds the season locked."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import Any

from league.errors import LeagueError
from league.models import Team
from league.words import worded
from matches.models import Round
from matches.models.tourneys import Tourney
from matches.schedule.rounds import create_round
from matches.standings.tourneys import only_tourneys
from rules.engine.dice import Dice, derive_seed
from rules.registry import game_named

# Of the tourney that a stage draws, until the organiser gives it another.
USUAL_NAME = "Grand tourney"


def in_heats(teams: Sequence[Team], most: int) -> list[Sequence[Team]]:
    """As few, and as even, as will do."""
    heats = ceil(len(teams) / most)
    return [teams[heat::heats] for heat in range(heats)]


def lay_out_tourney(
    tourney: Tourney,
    games: Sequence[tuple[str, dict[str, Any]]],
    teams: Sequence[Team],
    starts_at: datetime,
    **fields: Any,
) -> list[Round]:
    """A round for each game, in as few heats as the game allows. They are drawn afresh by lot for each."""
    if len(teams) < 2:
        raise LeagueError(worded("A tourney needs two teams or more."))
    season = tourney.season
    ordinal = season.tourneys.count()
    before = season.rounds.league().filter(starts_at__lte=starts_at).last()
    # Knights sober up by the round, so a season of nothing but tourneys must count them.
    number = before.number if before else season.tourneys.held().count() + 1 if only_tourneys(season) else 0
    dice = Dice(derive_seed(season.secret, "tourney", ordinal))
    turns = dice.shuffled(sorted(teams, key=lambda team: team.name))
    rounds = []
    for at, (key, options) in enumerate(games, 1):
        game, byes = game_named(key), []
        most = game.most_sides(game.read_options(options))
        if most == 2 and len(teams) % 2:
            byes, turns = turns[:1], turns[1:] + turns[:1]
        field = dice.shuffled(team for team in turns if team not in byes)
        rounds.append(
            create_round(
                season=season,
                tourney=tourney,
                name=tourney.name,
                number=number,
                key=f"tourney {ordinal:04} {at:03}",
                game=key,
                options=options,
                starts_at=starts_at,
                meetings=in_heats(field, most),
                byes=byes,
                **fields,
            )
        )
    return rounds
