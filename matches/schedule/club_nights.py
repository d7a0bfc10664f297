"""Proposing pairings for the teams that came to a club night. `insert_round` publishes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from league.errors import LeagueError
from league.models import Season, Team
from league.words import worded
from matches.models import Bye, Fixture, FixtureStatus
from matches.schedule.draws import past_form
from matches.schedule.matching import club_night
from matches.schedule.rounds import check_meetings, playing
from rules.engine.dice import Dice, derive_seed
from rules.registry import game_named

MOST_AT_A_NIGHT = 200


@dataclass(frozen=True)
class Proposal:
    """`met` has, for each team, how often it has met those at its table."""

    meetings: list[list[Team]]
    byes: list[Team]
    met: dict[Team, dict[Team, int]]


def propose_pairings(*, season: Season, came: Sequence[Team], game: str, options: dict[str, Any]) -> Proposal:
    """Nothing is saved, and the same teams get the same proposal until a game is played."""
    check_meetings(season, playing(season), [came])
    if not 2 <= len(came) <= MOST_AT_A_NIGHT:
        raise LeagueError(f"Tick from 2 to {MOST_AT_A_NIGHT} {worded('teams')}.")
    teams, rules = sorted(came, key=lambda team: team.name), game_named(game)
    rounds = season.rounds.league()
    # A club night's games count from when they are published, so that a second round can follow at once.
    arranged = Q(status=FixtureStatus.UNPLAYED) & (Q(reported=True) | Q(round__stage=None))
    held = Fixture.objects.current().filter(Q(status=FixtureStatus.PLAYED) | arranged, round__in=rounds)
    byes = Bye.objects.filter(round__in=rounds.filter(stage=None))
    field, met = past_form(teams, [team.rating for team in teams], held, byes)
    draw = club_night(
        field,
        met,
        three_way=rules.most_sides(rules.read_options(options)) > 2,
        dice=Dice(derive_seed(season.secret, "club night", rounds.count())),
    )
    return Proposal(
        meetings=[[teams[at] for at in meeting] for meeting in draw.meetings],
        byes=[] if draw.bye is None else [teams[draw.bye]],
        met={
            teams[a]: {teams[b]: met[min(a, b), max(a, b)] for b in meeting if b != a}
            for meeting in draw.meetings
            for a in meeting
        },
    )
