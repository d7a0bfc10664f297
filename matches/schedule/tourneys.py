"""Holding a tourney, and changing it, moving it or calling it off."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction

from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Season, Team, User
from matches.models import Round
from matches.models.tourneys import TOURNEY_GAMES, Tourney
from matches.schedule.heats import lay_out_tourney
from matches.schedule.prizes import settle_prize
from matches.schedule.rescheduling import may_end, move_round
from matches.schedule.rounds import (
    check_meetings,
    close_round,
    first_in_play,
    in_words,
    lock_season,
    log_change,
    remove_rounds,
)
from rules.engine.commentary import counted, listed


def _check(tourney: Tourney) -> None:
    try:
        tourney.clean_fields()
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise LeagueError(f"The tourney's {name}: {messages[0]}") from error


@transaction.atomic
def hold_tourney(
    *,
    season: Season,
    name: str,
    games: Collection[str],
    teams: Sequence[Team],
    starts_at: datetime,
    prize: str,
    gold: int = 0,
    by: User | None,
) -> Tourney:
    """A game has the options that the season's programme first gives it, or else its usual ones."""
    check_meetings(season, lock_season(season), [teams])
    chosen = [game for game in TOURNEY_GAMES if game.key in games]
    if len(chosen) < max(2, len(set(games))):
        keys = ", ".join(game.key for game in TOURNEY_GAMES)
        raise LeagueError(f"A tourney needs two games or more, out of these: {keys}.")
    tourney = Tourney(season=season, name=name, prize=prize, gold=gold)
    _check(tourney)
    tourney.save()
    options = {step.game: step.options for step in season.programme.reverse()}
    lay_out_tourney(tourney, [(game.key, options.get(game.key, {})) for game in chosen], teams, starts_at)
    what = f"Added the tourney {name} on {in_words(starts_at, season)}: {listed([g.name for g in chosen])}."
    log_change(season.pk, what, by)
    return tourney


@transaction.atomic
def change_tourney(*, tourney: Tourney, name: str, prize: str, gold: int, by: User | None) -> None:
    """A prize that has been given is given again, as it now is."""
    # Not `lock_season`, since an ended season's prize can be put right too.
    lock_teams(tourney.season.entries.values_list("team", flat=True))
    tourney.name, tourney.prize, tourney.gold = name, prize, gold
    _check(tourney)
    tourney.save(update_fields=["name", "prize", "gold"])
    tourney.rounds.update(name=name)
    settle_prize(tourney=tourney, by=by)
    log_change(tourney.season_id, f"The prize of {name} is: {tourney.reward}.", by)


def games_left(tourney: Tourney) -> list[Round]:
    return [round for round in tourney.rounds.select_related("season") if may_end(round)]


def _lock_games_left(tourney: Tourney) -> list[Round]:
    lock_season(tourney.season)
    if not (rounds := games_left(tourney)):
        raise LeagueError(f"{tourney} has no game left to play.")
    return rounds


@transaction.atomic
def move_tourney(*, tourney: Tourney, starts_at: datetime, by: User | None) -> None:
    """The games that are still to play. A deadline moves by as much."""
    for round in _lock_games_left(tourney):
        deadline = round.deadline and round.deadline + (starts_at - round.starts_at)
        # A game that was ended early may have had a heat put on again since.
        Round.objects.filter(pk=round.pk).update(closed=False)
        move_round(round=round, starts_at=starts_at, deadline=deadline, by=by)


@transaction.atomic
def call_off_tourney(*, tourney: Tourney, by: User | None, reason: str) -> None:
    """The games that were played decide it. If there are none, and it is no stage, it leaves the calendar."""
    left, rounds = _lock_games_left(tourney), list(tourney.rounds.all())
    if first_in_play(rounds) or rounds[0].stage_id:
        what = f"Ended {tourney} early, and called off {counted(sum(map(close_round, left)), 'fixture')}."
    else:
        remove_rounds(rounds)
        what = f"Called off {tourney}."
    settle_prize(tourney=tourney, by=by)
    log_change(tourney.season_id, what, by, reason)
