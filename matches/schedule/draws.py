"""Drawing the rounds of a stage, in each format. The caller holds the season locked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import combinations, cycle, groupby
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from league.errors import LeagueError
from league.models import ProgrammeStep, Season, Team
from league.words import worded
from matches.models import Bye, Fixture, FixtureStatus, Format, Round, Seed, Side, Stage
from matches.schedule.heats import USUAL_NAME, in_heats, lay_out_tourney
from matches.schedule.matching import Entrant, Pair, swiss
from matches.schedule.pairing import (
    calendar,
    knock_out,
    knock_out_names,
    local_moment,
    on_the_clock,
    round_robin,
    still_owed,
)
from matches.schedule.playoffs import survivors
from matches.schedule.rounds import Meetings, create_round, deadline_after
from matches.standings.cache import compute_standings
from rules.engine.dice import Dice, derive_seed
from rules.registry import game_named

T = TypeVar("T")

MOST_IN_ROUND_ROBIN = 200


def draw_next(stage: Stage, teams: Sequence[Team], starts_at: datetime) -> list[Round]:
    """The stage's next round, or a whole round robin or tourney. Nothing, if it has run its course."""
    drawn = list(stage.rounds.all())
    if stage.format == Format.ROUND_ROBIN:
        zone = stage.season.zone
        times = calendar(on_the_clock(starts_at, zone).date(), stage.every_days, stage.at, zone)
        return [] if drawn else lay_out_round_robin(stage, teams, times)
    if stage.format == Format.TOURNEY:
        return [] if drawn else _tourney(stage, teams, starts_at)
    draw = {Format.SWISS: _swiss, Format.KNOCK_OUT: _play_off, Format.OPEN_PLAY: _period}[
        Format(stage.format)
    ]
    round = draw(stage, teams, drawn, starts_at)
    return [round] if round else []


def steps_of(stage: Stage) -> list[ProgrammeStep]:
    steps = list(stage.season.programme.all())
    if not steps:
        raise LeagueError("Add at least one game to the season's programme first.")
    if stage.game and not (steps := [step for step in steps if step.game == stage.game]):
        raise LeagueError(f"{stage.get_game_display()} is not in the season's programme.")
    return steps


def step_for_pairs(stage: Stage, at: int) -> ProgrammeStep:
    """Events for all teams are passed over. If there is nothing else, their games are played in pairs."""
    steps = steps_of(stage)
    steps = [step for step in steps if not step.all_teams] or steps
    return steps[at % len(steps)]


def _round(stage: Stage, step: ProgrammeStep, starts_at: datetime, meetings: Meetings, **more: Any) -> Round:
    more.setdefault("deadline", deadline_after(starts_at, stage.days_to_play, stage.season))
    if more.get("event"):
        game = game_named(step.game)
        meetings = in_heats(meetings[0], game.most_sides(game.read_options(step.options)))
    return create_round(
        season=stage.season,
        stage=stage,
        game=step.game,
        options=step.options,
        starts_at=starts_at,
        meetings=meetings,
        **more,
    )


def _seed(stage: Stage, teams: Iterable[Team]) -> None:
    Seed.objects.bulk_create(Seed(stage=stage, team=team, number=at) for at, team in enumerate(teams, 1))


def lay_out_round_robin(stage: Stage, teams: Sequence[Team], times: Iterable[datetime]) -> list[Round]:
    if not 2 <= len(teams) <= MOST_IN_ROUND_ROBIN:
        raise LeagueError(
            f"A round robin needs 2 to {MOST_IN_ROUND_ROBIN} approved {worded('teams')}, "
            f"and there are {len(teams)}."
        )
    purpose = f"draw {stage.position}" if stage.position else "draw"
    order = Dice(derive_seed(stage.season.secret, purpose)).shuffled(teams)
    _seed(stage, order)
    pairings, met = round_robin(order, double=stage.double), imported_meetings(stage, order)
    plan = plan_round_robin(steps_of(stage), still_owed(pairings, met) if met else pairings, order)
    rounds = []
    for (step, meetings), starts_at in zip(plan, times, strict=False):
        # A team that rests because it has played its game already has no bye.
        byes = () if met else set(order).difference(*meetings)
        rounds.append(_round(stage, step, starts_at, meetings, byes=byes, event=step.all_teams))
    return rounds


def imported_meetings(stage: Stage, teams: Sequence[Team]) -> list[tuple[Team, Team]]:
    """The imported fixtures of two sides, which a season's first stage goes on from."""
    if stage.season.stages.filter(position__lt=stage.position).exists():
        return []
    by_id = {team.pk: team for team in teams}
    imported = Fixture.objects.filter(round__season=stage.season, imported=True).exclude(
        status=FixtureStatus.VOID
    )
    sides = Side.objects.filter(fixture__in=imported).order_by("fixture", "position")
    games = ([side.team_id for side in game] for _, game in groupby(sides, key=lambda side: side.fixture_id))
    return [
        (by_id[game[0]], by_id[game[1]]) for game in games if len(game) == 2 and set(game) <= by_id.keys()
    ]


def plan_round_robin(
    steps: Sequence[ProgrammeStep], pairings: Sequence[Sequence[Sequence[T]]], teams: Sequence[T]
) -> Iterator[tuple[ProgrammeStep, Sequence[Sequence[T]]]]:
    """An event for all teams is an extra round, unless the programme holds nothing else."""
    left = list(pairings)
    only_events = all(step.all_teams for step in steps)
    for at, step in cycle(enumerate(steps)):
        # The events that follow the last pairing in the programme are still held, as a finale.
        if not left and (at == 0 or only_events or not step.all_teams):
            return
        if only_events:
            left.pop()
        yield step, [teams] if step.all_teams else left.pop(0)


def _standings(season: Season, teams: Sequence[Team], dice: Dice) -> list[tuple[Team, dict[str, Any]]]:
    """Teams that nothing separates go by lot, and not by their names."""
    by_slug = {team.slug: team for team in teams}
    rows = compute_standings(season)["standings"]
    standings = [(by_slug[row["team"]["slug"]], row) for row in rows if row["team"]["slug"] in by_slug]
    ranks = groupby(standings, key=lambda each: (each[1]["rank"], each[1]["points"]))
    return [each for _, level in ranks for each in dice.shuffled(level)]


def past_form(
    teams: Sequence[Team], levels: Sequence[int], fixtures: QuerySet[Fixture], byes: QuerySet[Bye]
) -> tuple[list[Entrant], Counter[Pair]]:
    """The teams as the matching takes them, and how often each pair has met in those fixtures."""
    index = {team.pk: at for at, team in enumerate(teams)}
    games: dict[int, list[int]] = defaultdict(list)
    for fixture, team in Side.objects.filter(fixture__in=fixtures.filter(round__event=False)).values_list(
        "fixture", "team"
    ):
        games[fixture].append(team)
    met: Counter[Pair] = Counter()
    firsts: Counter[int] = Counter()
    for sides in games.values():
        met.update(combinations(sorted(index[team] for team in sides if team in index), 2))
        firsts[sides[0]] += 1
        firsts[sides[-1]] -= 1
    rested = Counter(byes.values_list("team", flat=True))
    field = [Entrant(level, rested[t.pk], firsts[t.pk]) for t, level in zip(teams, levels, strict=True)]
    return field, met


def _swiss(stage: Stage, teams: Sequence[Team], drawn: Sequence[Round], starts_at: datetime) -> Round | None:
    season, steps = stage.season, steps_of(stage)
    at = len(drawn) % len(steps)
    event = steps[at].all_teams and not all(step.all_teams for step in steps)
    rounds_left = stage.length - sum(not round.event for round in drawn)
    if rounds_left <= 0 and not (event and at):
        return None
    if len(teams) < 2:
        raise LeagueError(
            f"A Swiss round needs two approved {worded('teams')} or more, and there are {len(teams)}."
        )
    if event:
        return _round(stage, steps[at], starts_at, [teams], event=True)

    dice = Dice(derive_seed(season.secret, "swiss", stage.position, len(drawn)))
    standings = _standings(season, teams, dice)
    order = [team for team, _ in standings]
    groups = groupby(standings, key=lambda each: each[1]["figure"])
    levels = [level for level, (_, group) in enumerate(groups) for _ in group]
    # Rounds outside any stage, such as imported ones, count as meetings too.
    rounds = season.rounds.league().filter(Q(stage=stage) | Q(stage=None, open_play=False))
    held = Fixture.objects.filter(round__in=rounds).exclude(status=FixtureStatus.VOID)
    field, met = past_form(order, levels, held, Bye.objects.filter(round__in=rounds))
    draw = swiss(field, met, rounds_left=rounds_left, dice=dice)
    meetings = [[order[each] for each in meeting] for meeting in draw.meetings]
    return _round(stage, steps[at], starts_at, meetings, byes=[] if draw.bye is None else [order[draw.bye]])


def _play_off(
    stage: Stage, teams: Sequence[Team], drawn: Sequence[Round], starts_at: datetime
) -> Round | None:
    if drawn:
        heirs = stage.season.restarts.heirs()
        won = {heirs.get(team.pk, team.pk) for team in survivors(drawn[-1])}
        through = {team for team in teams if team.pk in won}
    else:
        dice = Dice(derive_seed(stage.season.secret, "play-offs", stage.position))
        placed = [team for team, row in _standings(stage.season, teams, dice) if row["placed"]]
        if len(placed) < 2:
            raise LeagueError(
                f"Play-offs need two {worded('teams')} with a place in the table, "
                f"and there are {len(placed)}."
            )
        _seed(stage, placed[: stage.count])
        through = set(placed)
    seeds = {seed.number: seed.team for seed in stage.seeds.select_related("team")}
    names = knock_out_names(max(seeds))
    if len(drawn) == len(names) or not through:
        return None
    alive = {number for number, team in seeds.items() if team in through}
    ties = [[seeds[number] for number in tie] for tie in knock_out(max(seeds), alive, len(drawn))]
    return _round(
        stage,
        step_for_pairs(stage, len(drawn)),
        starts_at,
        [tie for tie in ties if len(tie) == 2],
        byes=[tie[0] for tie in ties if len(tie) == 1],
        playoff=True,
        name=names[len(drawn)],
    )


def _period(stage: Stage, teams: Sequence[Team], drawn: Sequence[Round], starts_at: datetime) -> Round | None:
    if len(drawn) >= stage.length:
        return None
    zone = stage.season.zone
    last_day = on_the_clock(starts_at, zone).date() + timedelta(days=stage.every_days)
    step = step_for_pairs(stage, len(drawn))
    return _round(stage, step, starts_at, [], open_play=True, deadline=local_moment(last_day, stage.at, zone))


def _tourney(stage: Stage, teams: Sequence[Team], starts_at: datetime) -> list[Round]:
    games = [(step.game, step.options) for step in steps_of(stage)]
    deadline = deadline_after(starts_at, stage.days_to_play, stage.season)
    tourney = stage.season.tourneys.create(name=USUAL_NAME)
    return lay_out_tourney(tourney, games, teams, starts_at, stage=stage, deadline=deadline)
