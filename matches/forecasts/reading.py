"""Reading a season's table and all that is still to come in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby, islice

from league.errors import LeagueError
from league.models import ProgrammeStep, Season
from league.models.seasons import RankedBy
from matches.forecasts.prospects import Contest, Matchup, NoTitle, Playoffs, Prospect, Runner, Undrawn
from matches.models import Bye, Fixture, FixtureStatus, Format, Side, Stage
from matches.schedule import due
from matches.schedule.draws import plan_round_robin, step_for_pairs, steps_of
from matches.schedule.pairing import knock_out_names, round_robin
from matches.schedule.playoffs import champion, ties_of
from matches.schedule.rounds import playing, unplayed
from matches.standings.cache import standings_of
from matches.standings.counting import Meeting, count_games
from matches.standings.inheritance import Inheritance
from matches.standings.points import scales_of, standings_rounds
from matches.standings.ranking import Method, Unplaced
from matches.standings.reading import EVERY_ROUND, read_extra_games, read_meetings

# Reading a season, and playing it out once, are not divided between slices. This keeps each within one.
MOST_GAMES = 10_000
MOST_TRIALS = 120
SOME_DAY = datetime(9000, 1, 1, tzinfo=UTC)


def read_prospect(season: Season) -> Prospect:
    method = Method(season.ranked_by, season.tiebreakers, season.min_games, season.best_games)
    prospect = Prospect(method, scales_of(season))
    stages, room = list(season.stages.all()), MOST_GAMES
    room -= Fixture.objects.filter(round__season=season).exclude(status=FixtureStatus.VOID).count()
    if room < 0:
        prospect.no_title = NoTitle.TOO_LARGE
        return prospect
    slugs = dict(season.entries.values_list("team", "team__slug"))
    rests = _read_fixtures(season, prospect, slugs)
    _read_table(season, prospect, slugs)
    try:
        prospect.no_title = _read_stages(season, stages, prospect, room)
    except LeagueError:
        # The stage's game has gone from the programme, so the season cannot draw it either.
        prospect.no_title = NoTitle.NO_SCHEDULE
    if prospect.no_title:
        prospect.undrawn, prospect.playoffs = [], None
    last = season.rounds.league().last()
    for contest, sides in _trials(prospect):
        rested = [rests[side] for side in sides]
        prospect.matchups.append(Matchup(None, contest, last.number + 1 if last else 1, sides, rested))
    return prospect


def _read_fixtures(season: Season, prospect: Prospect, slugs: Mapping[int, str]) -> Counter[str]:
    """Returns the full games that each team has to come."""
    rounds = {round.pk: round for round in season.rounds.all()}
    simulated = set(due.queue(season, SOME_DAY).order_by().values_list("pk", flat=True))
    sides = Side.objects.filter(fixture__in=unplayed(season).order_by()).order_by(
        *(f"fixture__{name}" for name in due.QUEUE_ORDER), "position"
    )
    rests: Counter[str] = Counter()
    contests: dict[tuple[int, bool], int] = {}
    extra = read_extra_games(season)
    rows = sides.values_list("fixture", "fixture__round", "team")
    for (fixture, round_id), of_fixture in groupby(rows, key=lambda row: row[:2]):
        teams = [slugs[team] for *_, team in of_fixture if team in slugs]
        # A round that was drawn since they were read comes with a new version, and so another reading.
        if len(teams) < 2 or not (round := rounds.get(round_id)):
            continue
        if (key := (round_id, fixture in simulated)) not in contests:
            contests[key] = prospect.contest(Contest(round.game, round.options, round.needs_winner, key[1]))
        in_standings = not (round.needs_winner or round.withdrawn)
        rested = [rests[team] for team in teams]
        prospect.matchups.append(
            Matchup(fixture, contests[key], round.number, teams, rested, in_standings, extra.get(fixture, ()))
        )
        rests.update(teams if round.rules.full_game else ())
    return rests


def _read_table(season: Season, prospect: Prospect, slugs: Mapping[int, str]) -> None:
    rows = standings_of(season).data["standings"]
    kept = Inheritance(season, slugs)
    known = {row["team"]["slug"] for row in rows}
    struck = {row["team"]["slug"] for row in rows if row["unplaced_because"] == Unplaced.STRUCK}
    prospect.matchups = [each for each in prospect.matchups if known.issuperset(each.sides)]
    # A fixture that was played since it was read as coming must not count twice.
    coming = {each.fixture for each in prospect.matchups}
    meetings = [
        each
        for each in kept.meetings(read_meetings(season, EVERY_ROUND))
        if each.fixture not in coming and known.issuperset(part.team for part in each.parts)
    ]
    counted = count_games(meetings, prospect.scales, struck=struck, games_a_round=season.games_a_round)
    prospect.played = [(meeting.game, meeting.parts) for meeting in counted]
    byes = _read_byes(season, prospect, meetings)
    kept.pool(byes)
    for row in rows:
        slug, because = row["team"]["slug"], row["unplaced_because"]
        prospect.runners.append(
            Runner(
                slug=slug,
                rank=row["rank"],
                points=row["points"],
                rating=row["team"]["rating"],
                bonus=sum(bonus["points"] for bonus in row["bonuses"]),
                byes=[] if slug in struck else byes[slug],
                barred=None if because == Unplaced.TOO_FEW_GAMES else because,
                playing=not row["left"],
            )
        )


def _read_byes(season: Season, prospect: Prospect, meetings: Sequence[Meeting]) -> dict[str, list[int]]:
    """By slug, the points of each bye that will count once the drawn rounds are played."""
    busy = {(meeting.round, part.team) for meeting in meetings for part in meeting.parts}
    busy |= {(each.round, side) for each in prospect.matchups if each.in_standings for side in each.sides}
    held = {number for number, _ in busy}
    byes = defaultdict(list)
    rows = Bye.objects.filter(round__in=standings_rounds(season)).order_by("round")
    for number, game, slug in rows.values_list("round__number", "round__game", "team__slug"):
        if number in held and (number, slug) not in busy:
            busy.add((number, slug))
            byes[slug].append(prospect.scales[game].bye)
    return byes


def _read_stages(season: Season, stages: Sequence[Stage], prospect: Prospect, room: int) -> NoTitle | None:
    """The last play-offs give the title, and so the stages after them do not matter."""
    begun = any(stage.state != Stage.State.PLANNED for stage in stages)
    if not prospect.runners or (prospect.standings_are_final and not begun and not season.finished):
        return NoTitle.NO_SCHEDULE
    ahead = [stage for stage in stages if not (stage.ended or season.finished)]
    knock_outs = [stage for stage in stages if stage.format == Format.KNOCK_OUT]
    deciding = next((each for each in reversed(knock_outs) if each in ahead or each.seeds.exists()), None)
    all_npcs = not playing(season).filter(npc=False).exists()

    def contest(step: ProgrammeStep, *, needs_winner: bool = False) -> int:
        simulated = all_npcs or step.game not in season.table_games
        return prospect.contest(Contest(step.game, step.options, needs_winner, simulated))

    if deciding:
        playoffs = _read_playoffs(deciding, prospect)
        rounds = len(knock_out_names(playoffs.places))
        if deciding not in ahead and playoffs.drawn < rounds:
            return NoTitle.NO_CHAMPION
        steps = [step_for_pairs(deciding, at) for at in range(playoffs.drawn, rounds)]
        prospect.playoffs = playoffs._replace(contests=[contest(step, needs_winner=True) for step in steps])
        if playoffs.drawn:
            return None if playoffs.ties else NoTitle.NO_CHAMPION
        ahead = [stage for stage in ahead if stage.position < deciding.position]
    teams = sum(runner.playing for runner in prospect.runners)
    for stage in ahead:
        if stage.format == Format.OPEN_PLAY:
            return NoTitle.OPEN_PLAY
        if (
            stage.format == Format.ROUND_ROBIN
            and not stage.rounds.exists()
            and teams * teams > 2 * MOST_GAMES
        ):
            return NoTitle.TOO_LARGE
        for step, meetings in _undrawn(stage, teams) if teams > 1 else ():
            prospect.undrawn.append(Undrawn(contest(step), meetings))
    if len(prospect.undrawn) * (teams // 2) > room:
        return NoTitle.TOO_LARGE
    if season.ranked_by in (RankedBy.RATING, RankedBy.WYRDSTONE) and not prospect.standings_are_final:
        return NoTitle.NOT_BY_POINTS
    return None


def _undrawn(stage: Stage, teams: int) -> Iterator[tuple[ProgrammeStep, Sequence[Sequence[int]] | None]]:
    """The rounds of the table that `matches.schedule.draws` has yet to draw for the stage."""
    events, places = list(stage.rounds.values_list("event", flat=True)), list(range(teams))
    if stage.format == Format.ROUND_ROBIN and not events:
        yield from plan_round_robin(steps_of(stage), round_robin(places, double=stage.double), places)
    elif stage.format == Format.SWISS:
        steps = steps_of(stage)
        only_events = all(step.all_teams for step in steps)
        at, left = len(events) % len(steps), stage.length - events.count(False)
        while ((event := steps[at].all_teams and not only_events) and at) or left > 0:
            yield steps[at], [places] if event else None
            at, left = (at + 1) % len(steps), left - (not event)


def _read_playoffs(stage: Stage, prospect: Prospect) -> Playoffs:
    seeds = dict(stage.seeds.values_list("team__slug", "number"))
    rounds = list(stage.rounds.all())
    if not (seeds and rounds):
        entrants = sum(runner.playing and not runner.barred for runner in prospect.runners)
        return Playoffs(max(1, min(stage.count, entrants)), (), {})
    places = max(seeds.values())
    slugs = dict(stage.season.entries.values_list("team", "team__slug"))
    coming = {matchup.fixture: at for at, matchup in enumerate(prospect.matchups)}
    # Each is the ids of those that may go on, and the matchup that decides between them.
    ties: list[tuple[list[int], int | None]] = [([bye.team_id], None) for bye in rounds[-1].byes.all()]
    for tie in ties_of(rounds[-1]):
        if tie.goes_on:
            ties.append(([tie.goes_on.pk], None))
        elif not (tie.ruling or stage.ended):
            ties.append(([team.pk for team, _ in tie.fixture.lines], coming.get(tie.fixture.pk)))
    heirs, winner = stage.season.restarts.heirs(), champion(stage.season)
    alive = {runner.slug for runner in prospect.runners if runner.playing}
    alive = (alive | {winner.slug} if winner else alive) & seeds.keys()
    named = [([slugs.get(heirs.get(team, team), "") for team in teams], at) for teams, at in ties]
    left = [([slug for slug in teams if slug in alive], at) for teams, at in named]
    return Playoffs(places, (), seeds, len(rounds), [tie for tie in left if tie[0]])


def _trials(prospect: Prospect) -> Iterator[tuple[int, list[str]]]:
    """Meetings for the engines to sample, in the simulated rounds that are not drawn yet."""
    teams = [runner.slug for runner in prospect.runners if runner.playing]
    events = {each.contest for each in prospect.undrawn if each.meetings and len(each.meetings[0]) > 2}
    paired = {each.contest for each in prospect.undrawn} - events
    if playoffs := prospect.playoffs:
        paired.update(playoffs.contests)
        teams = [team for tie, _ in playoffs.ties for team in tie] or teams
    yield from ((at, teams) for at in sorted(events) if prospect.contests[at].simulated)
    contests = [at for at in sorted(paired) if prospect.contests[at].simulated]
    # Neighbours in the table come first, as they are the likeliest to meet.
    pairs = ([teams[at], teams[at + gap]] for gap in range(1, len(teams)) for at in range(len(teams) - gap))
    if contests:
        yield from islice(((at, pair) for pair in pairs for at in contests), MOST_TRIALS)
