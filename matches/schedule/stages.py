"""Planning, starting and ending a season's stages, and taking their draws back."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from league.errors import LeagueError
from league.models import Season, Team, User
from league.rosters.approval import MOST_TEAMS
from matches.locks import lock_sides
from matches.models import Fixture, Format, Round, Stage, Withdrawal
from matches.results.voiding import void_fixture
from matches.schedule.advancing import draw, hand_over, waiting_for
from matches.schedule.pairing import local_moment, on_the_clock
from matches.schedule.rounds import (
    close_round,
    first_in_play,
    lock_season,
    log_change,
    remove_rounds,
    unplayed,
)
from rules.engine.commentary import counted

# The least and the most that `Stage.count` may be, and what it counts.
COUNTS = {
    Format.SWISS: (1, 50, "rounds"),
    Format.KNOCK_OUT: (2, MOST_TEAMS, "teams"),
    Format.OPEN_PLAY: (1, 100, "periods"),
}
SETTINGS = ("double", "count", "game", "first", "every_days", "at", "days_to_play")


def _lock(seen: Stage) -> tuple[Stage, list[Team]]:
    teams = lock_season(seen.season)
    stage = Stage.objects.select_related("season").filter(pk=seen.pk).first()
    if stage is None:
        raise LeagueError("This stage has been removed.")
    return stage, teams


def _check(stage: Stage) -> None:
    if stage.format not in Format.values:
        raise LeagueError(f"There is no format “{stage.format}”.")
    if limits := COUNTS.get(Format(stage.format)):
        least, most, things = limits
        if not least <= stage.count <= most:
            raise LeagueError(f"{stage.get_format_display()}: give {least} to {most} {things}.")
    if not stage.every_days and stage.format in (Format.ROUND_ROBIN, Format.OPEN_PLAY):
        raise LeagueError(f"{stage.get_format_display()}: give at least one day from one round to the next.")
    if stage.game and not stage.season.programme.filter(game=stage.game).exists():
        raise LeagueError(f"{stage.get_game_display()} is not in the season's programme.")


def changeable(stage: Stage) -> tuple[str, ...]:
    """The settings that can still have an effect."""
    if stage.ended:
        return ()
    if not stage.rounds.exists():
        return SETTINGS
    calendar = ("game", "every_days", "at", "days_to_play")
    return {Format.ROUND_ROBIN: (), Format.TOURNEY: (), Format.KNOCK_OUT: calendar}.get(
        Format(stage.format), ("count", *calendar)
    )


@transaction.atomic
def add_stage(*, season: Season, format: str, by: User | None, **settings: Any) -> Stage:
    """After the others. The first stage waits for `start_stage`, and a later one for the one before it."""
    lock_season(season)
    last = season.stages.last()
    stage = Stage(season=season, format=format, position=last.position + 1 if last else 1, **settings)
    _check(stage)
    if last and last.ended:
        stage.state = Stage.State.RUNNING
    stage.save()
    log_change(stage.season_id, f"Added a stage: {stage}.", by)
    return stage


@transaction.atomic
def change_stage(*, stage: Stage, by: User | None, **settings: Any) -> None:
    """Rounds that are drawn already stay as they are."""
    stage, _ = _lock(stage)
    if not (allowed := changeable(stage)) or not set(settings) <= set(allowed):
        raise LeagueError("This stage has been drawn, so that can no longer be changed.")
    was = str(stage)
    vars(stage).update(settings)
    _check(stage)
    drawn = stage.rounds.filter(event=False).count()
    if "count" in settings and stage.count < drawn:
        raise LeagueError(f"{counted(drawn, 'round')} of this stage have been drawn already.")
    if "first" in settings:
        stage.next_on = None
    if "count" in settings:
        stage.stopped_after = None
    stage.save()
    log_change(stage.season_id, f"Changed the stage “{was}”. It is now: {stage}.", by)


@transaction.atomic
def remove_stage(*, stage: Stage, by: User | None) -> None:
    """With its rounds, if nothing has been played or reported in them."""
    stage, _ = _lock(stage)
    rounds = _with_other_games(stage.season, list(stage.rounds.all()))
    if first_in_play(rounds) or (rounds and stage.ended):
        raise LeagueError("This stage has been played in, so it cannot be removed. End it early instead.")
    remove_rounds(rounds)
    if stage.running and stage.season.stages.filter(position__lt=stage.position).exists():
        hand_over(stage, Stage.State.STOPPED)
    stage.delete()
    log_change(stage.season_id, f"Removed a stage: {stage}.", by)


def may_start(stage: Stage) -> bool:
    return stage.state == Stage.State.PLANNED and stage.season.stages.first() == stage


@transaction.atomic
def start_stage(*, stage: Stage, first: date, by: User | None) -> list[Round]:
    """Draw the beginning of the first stage, and close the season to rosters."""
    stage, teams = _lock(stage)
    if not may_start(stage):
        raise LeagueError("This stage has started already, or starts by itself after the one before it.")
    if stage.format in (Format.SWISS, Format.KNOCK_OUT) and (reason := waiting_for(stage)):
        raise LeagueError(f"This draw is made from the table, which still waits for {reason}.")
    season = stage.season
    stage.state, stage.first = Stage.State.RUNNING, first
    rounds = draw(stage, teams, local_moment(first, stage.at, season.zone), by=by)
    season.open_for_rosters = False
    season.save(update_fields=["open_for_rosters"])
    return rounds


def stop_stage(stage: Stage) -> int:
    """For a locked, running stage. Returns how many fixtures were called off."""
    unfinished = Q(pk__in=unplayed(stage.season).values("round")) | Q(open_play=True, closed=False)
    called_off = sum(close_round(round) for round in stage.rounds.filter(unfinished))
    stage.stopped_after = stage.rounds.filter(event=False).count()
    stage.state, stage.problem = Stage.State.STOPPED, ""
    stage.save()
    return called_off


@transaction.atomic
def end_stage(*, stage: Stage, by: User | None, reason: str) -> None:
    """Call off what is unplayed, draw no more of it, and go on to the next stage."""
    stage, _ = _lock(stage)
    if not stage.running:
        raise LeagueError("This stage is not under way.")
    what = f"Ended “{stage}” early, and called off {counted(stop_stage(stage), 'fixture')}."
    hand_over(stage, Stage.State.STOPPED)
    log_change(stage.season_id, what, by, reason)


def _with_other_games(season: Season, rounds: Sequence[Round]) -> list[Round]:
    """With the rounds that hold the other games of any period of open play among them."""
    periods = Q(open_play=True, number__in=[round.number for round in rounds if round.open_play])
    return list(season.rounds.filter(Q(pk__in=[round.pk for round in rounds]) | periods, withdrawn=False))


def rounds_drawn_from(fixture: Fixture) -> list[Round]:
    """The first later round that was paired from this fixture's result, and all that stages drew after it."""
    round = fixture.round
    if round.settles_id or round.tourney_id or round.withdrawn:
        return []
    later = round.season.rounds.exclude(stage=None).filter(number__gt=round.number)
    # A play-off is not in the table, so only its own bracket relies on it.
    paired = (
        later.filter(stage=round.stage_id)
        if round.playoff
        else later.filter(stage__format__in=(Format.SWISS, Format.KNOCK_OUT), event=False)
    )
    first = paired.first()
    return _with_other_games(round.season, list(later.filter(number__gte=first.number))) if first else []


@transaction.atomic
def take_back(*, rounds: Sequence[Round], by: User | None, reason: str = "") -> None:
    """Remove the last rounds that stages drew. They are drawn again once the round before is complete."""
    if not rounds:
        return
    season = rounds[0].season
    lock_season(season)
    rounds = _with_other_games(season, rounds)
    first = rounds[0] if rounds else None
    if first is None or first.stage is None:
        raise LeagueError("These rounds were not drawn by a stage, or have been taken back already.")
    stage = first.stage
    last_ones = _with_other_games(
        season, list(season.rounds.exclude(stage=None).filter(number__gte=first.number))
    )
    if rounds != last_ones or (stage.format == Format.ROUND_ROBIN and stage.rounds.first() != first):
        raise LeagueError(f"{first} can be taken back only with all that was drawn with it and after it.")
    # Nobody has played a game that a leaver gave up.
    for each in Withdrawal.objects.filter(
        round__in=rounds, fixture__changes=F("changes"), fixture__status="forfeit"
    ):
        if each.fixture:
            void_fixture(each.fixture, lock_sides(each.fixture.pk), by, "The draw was taken back")
    if fixture := first_in_play(rounds):
        raise LeagueError(f"{fixture.round} cannot be drawn again: {fixture} has a result or a report.")
    remove_rounds(rounds)
    season.stages.filter(position__gt=stage.position).update(
        state=Stage.State.PLANNED, next_on=None, problem=""
    )
    for undrawn in season.stages.filter(position__gte=stage.position, rounds=None):
        undrawn.seeds.all().delete()
    stage.state, stage.next_on = Stage.State.RUNNING, on_the_clock(first.starts_at, season.zone).date()
    stage.save()
    names = ", ".join(dict.fromkeys(map(str, rounds)))
    log_change(stage.season_id, f"Took back the draw of {names}.", by, reason)
