"""Reading a season's table and all that is still to come in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby

from league.errors import LeagueError
from league.models import Season
from league.models.seasons import RankedBy
from matches.forecasts.snapshot import ComingFixture, NoTitle, Playoffs, Snapshot, TeamRow, UndrawnRound
from matches.models import Bye, Fixture, FixtureStatus, Format, Side, Stage
from matches.schedule import due
from matches.schedule.draws import plan_round_robin, step_for_pairs, steps_of
from matches.schedule.pairing import knock_out_names, round_robin
from matches.schedule.playoffs import champion, ties_of
from matches.schedule.rounds import unplayed
from matches.standings.cache import standings_of
from matches.standings.counting import Meeting, count_games
from matches.standings.inheritance import Inheritance
from matches.standings.points import scales_of, standings_rounds
from matches.standings.ranking import Method, Unplaced
from matches.standings.reading import EVERY_ROUND, read_extra_games, read_meetings

# Each step of a forecast reads the season, and plays it out at least once. This keeps a step short.
MOST_GAMES = 10_000
SOME_DAY = datetime(9000, 1, 1, tzinfo=UTC)


def read_snapshot(season: Season) -> Snapshot:
    method = Method(season.ranked_by, season.tiebreakers, season.min_games, season.best_games)
    snapshot = Snapshot(method, scales_of(season))
    drawn = Fixture.objects.filter(round__season=season).exclude(status=FixtureStatus.VOID).count()
    if drawn > MOST_GAMES:
        snapshot.no_title = NoTitle.TOO_LARGE
        return snapshot
    slugs = dict(season.entries.values_list("team", "team__slug"))
    snapshot.coming = list(_read_fixtures(season, slugs))
    _read_table(season, snapshot, slugs)
    try:
        snapshot.no_title = _read_stages(season, snapshot, slugs, room=MOST_GAMES - drawn)
    except LeagueError:
        # The stage's game has gone from the programme, so the season cannot draw it either.
        snapshot.no_title = NoTitle.NO_SCHEDULE
    if snapshot.no_title:
        snapshot.undrawn, snapshot.playoffs = [], None
    return snapshot


def _read_fixtures(season: Season, slugs: Mapping[int, str]) -> Iterator[ComingFixture]:
    rounds = season.rounds.in_bulk()
    simulated = set(due.queue(season, SOME_DAY).order_by().values_list("pk", flat=True))
    sides = Side.objects.filter(fixture__in=unplayed(season).order_by()).order_by(
        *(f"fixture__{name}" for name in due.QUEUE_ORDER), "position"
    )
    full_games: Counter[str] = Counter()
    extra = read_extra_games(season)
    rows = sides.values_list("fixture", "fixture__round", "team")
    for (fixture, round_id), of_fixture in groupby(rows, key=lambda row: row[:2]):
        teams = [slugs[team] for *_, team in of_fixture if team in slugs]
        # A round that was drawn since they were read comes with a new version, and so another reading.
        if len(teams) < 2 or not (round := rounds.get(round_id)):
            continue
        yield ComingFixture(
            id=fixture,
            round=round.number,
            game=round.game,
            options=round.options,
            needs_winner=round.needs_winner,
            simulated=fixture in simulated,
            sides=teams,
            games_before=[full_games[team] for team in teams],
            in_standings=round.in_standings,
            not_counting=extra.get(fixture, ()),
        )
        if round.rules.full_game:
            full_games.update(teams)


def _read_table(season: Season, snapshot: Snapshot, slugs: Mapping[int, str]) -> None:
    rows = standings_of(season).data["standings"]
    kept = Inheritance(season, slugs)
    known = {row["team"]["slug"] for row in rows}
    struck = {row["team"]["slug"] for row in rows if row["unplaced_because"] == Unplaced.STRUCK}
    snapshot.coming = [each for each in snapshot.coming if known.issuperset(each.sides)]
    # A fixture that was played since it was read as coming must not count twice.
    coming = {each.id for each in snapshot.coming}
    meetings = [
        each
        for each in kept.meetings(read_meetings(season, EVERY_ROUND))
        if each.fixture not in coming and known.issuperset(part.team for part in each.parts)
    ]
    snapshot.played = count_games(
        meetings, snapshot.scales, struck=struck, games_a_round=season.games_a_round
    )
    byes = _read_byes(season, snapshot, meetings)
    kept.pool(byes)
    for row in rows:
        slug, because = row["team"]["slug"], row["unplaced_because"]
        snapshot.teams.append(
            TeamRow(
                slug=slug,
                rank=row["rank"],
                points=row["points"],
                rating=row["team"]["rating"],
                bonus=sum(bonus["points"] for bonus in row["bonuses"]),
                byes=[] if slug in struck else byes[slug],
                barred=None if because in (None, Unplaced.TOO_FEW_GAMES) else Unplaced(because),
                playing=not row["left"],
            )
        )


def _read_byes(season: Season, snapshot: Snapshot, meetings: Sequence[Meeting]) -> dict[str, list[int]]:
    """By slug, the points of each bye that will count once the drawn rounds are played."""
    busy = {(meeting.round, part.team) for meeting in meetings for part in meeting.parts}
    busy |= {(each.round, side) for each in snapshot.coming if each.in_standings for side in each.sides}
    held = {number for number, _ in busy}
    byes = defaultdict(list)
    rows = Bye.objects.filter(round__in=standings_rounds(season)).order_by("round")
    for number, game, slug in rows.values_list("round__number", "round__game", "team__slug"):
        if number in held and (number, slug) not in busy:
            busy.add((number, slug))
            byes[slug].append(snapshot.scales[game].bye)
    return byes


def _read_stages(season: Season, snapshot: Snapshot, slugs: Mapping[int, str], room: int) -> NoTitle | None:
    """The last play-offs give the title, and so the stages after them do not matter."""
    stages = list(season.stages.exclude(format=Format.TOURNEY))
    begun = any(stage.state != Stage.State.PLANNED for stage in stages)
    if not snapshot.teams or (snapshot.standings_are_final and not begun and not season.finished):
        return NoTitle.NO_SCHEDULE
    ahead = [stage for stage in stages if not (stage.ended or season.finished)]
    knock_outs = [stage for stage in stages if stage.format == Format.KNOCK_OUT]
    deciding = next((each for each in reversed(knock_outs) if each in ahead or each.seeds.exists()), None)
    if deciding:
        playoffs = _read_playoffs(deciding, snapshot, slugs)
        rounds = len(knock_out_names(playoffs.places))
        if deciding not in ahead and playoffs.drawn < rounds:
            return NoTitle.NO_CHAMPION
        games = [step_for_pairs(deciding, at).game for at in range(playoffs.drawn, rounds)]
        snapshot.playoffs = playoffs._replace(games=games)
        if playoffs.drawn:
            return None if playoffs.ties else NoTitle.NO_CHAMPION
        ahead = [stage for stage in ahead if stage.position < deciding.position]
    teams = len(snapshot.playing)
    for stage in ahead:
        if stage.format == Format.OPEN_PLAY:
            return NoTitle.OPEN_PLAY
        if (
            stage.format == Format.ROUND_ROBIN
            and not stage.rounds.exists()
            and teams * teams > 2 * MOST_GAMES
        ):
            return NoTitle.TOO_LARGE
        if teams > 1:
            snapshot.undrawn += _undrawn(stage, teams)
    if len(snapshot.undrawn) * (teams // 2) > room:
        return NoTitle.TOO_LARGE
    unforeseen = season.ranked_by in (RankedBy.RATING, RankedBy.WYRDSTONE) or season.points_territory
    if unforeseen and not snapshot.standings_are_final:
        return NoTitle.NOT_BY_POINTS
    return None


def _undrawn(stage: Stage, teams: int) -> Iterator[UndrawnRound]:
    """The rounds of the table that `matches.schedule.draws` has yet to draw for the stage."""
    events, places = list(stage.rounds.values_list("event", flat=True)), list(range(teams))
    if stage.format == Format.ROUND_ROBIN and not events:
        plan = plan_round_robin(steps_of(stage), round_robin(places, double=stage.double), places)
        yield from (UndrawnRound(step.game, meetings) for step, meetings in plan)
    elif stage.format == Format.SWISS:
        steps = steps_of(stage)
        only_events = all(step.all_teams for step in steps)
        at, left = len(events) % len(steps), stage.length - events.count(False)
        while ((event := steps[at].all_teams and not only_events) and at) or left > 0:
            yield UndrawnRound(steps[at].game, [places] if event else None)
            at = (at + 1) % len(steps)
            if not event:
                left -= 1


def _read_playoffs(stage: Stage, snapshot: Snapshot, slugs: Mapping[int, str]) -> Playoffs:
    seeds = dict(stage.seeds.values_list("team__slug", "number"))
    rounds = list(stage.rounds.all())
    if not (seeds and rounds):
        entrants = sum(not team.barred for team in snapshot.playing)
        return Playoffs(max(1, min(stage.count, entrants)), {})
    coming = {fixture.id: fixture for fixture in snapshot.coming}
    # Each is the ids of those that may go on, and the fixture that decides between them.
    ties: list[tuple[list[int], ComingFixture | None]] = [
        ([bye.team_id], None) for bye in rounds[-1].byes.all()
    ]
    for tie in ties_of(rounds[-1]):
        if tie.goes_on:
            ties.append(([tie.goes_on.pk], None))
        elif not (tie.ruling or stage.ended):
            ties.append(([team.pk for team, _ in tie.fixture.lines], coming.get(tie.fixture.pk)))
    heirs, winner = stage.season.restarts.heirs(), champion(stage.season)
    alive = {team.slug for team in snapshot.playing}
    alive = (alive | {winner.slug} if winner else alive) & seeds.keys()
    named = [([slugs.get(heirs.get(team, team), "") for team in teams], game) for teams, game in ties]
    left = [([slug for slug in teams if slug in alive], game) for teams, game in named]
    return Playoffs(max(seeds.values()), seeds, len(rounds), [tie for tie in left if tie[0]])
