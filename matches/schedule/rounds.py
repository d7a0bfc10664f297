"""The parts of every change to a schedule. The callers write the log and touch the season."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from league.audit import note
from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Season, Team, User
from league.models.seasons import new_token, outdate_standings
from matches.models import Bye, Fixture, FixtureStatus, LiveMatch, PostBattle, Report, Result, Round, Side
from matches.models.fixtures import FixtureQuerySet
from matches.schedule.pairing import on_the_clock, shifted
from rules.registry import game_named

Meetings = Sequence[Sequence[Team]]


def lock_season(season: Season) -> list[Team]:
    """Lock all its teams, which serves as the lock of its schedule. Return those still in it, by name."""
    teams = lock_teams(season.entries.values_list("team_id", flat=True))
    if Season.objects.filter(pk=season.pk, finished=True).exists():
        raise LeagueError(f"{season} has ended.")
    left = set(season.entries.filter(left=True).values_list("team_id", flat=True))
    return sorted((team for team in teams if team.pk not in left), key=lambda team: team.name)


def lock_round(seen: Round) -> tuple[Round, list[Team]]:
    teams = lock_season(seen.season)
    round = Round.objects.select_related("season").filter(pk=seen.pk, withdrawn=False).first()
    if round is None:
        raise LeagueError("This round is no longer in the schedule.")
    return round, teams


def log_change(season_id: int, what: str, by: User | None, why: str = "", team: Team | None = None) -> None:
    """Write the log, and outdate the season's pages. It locks the season, so it comes last."""
    note(what, by=by, why=why, season_id=season_id, team=team)
    outdate_standings([season_id])


def playing(season: Season) -> QuerySet[Team]:
    return Team.objects.filter(entries__season=season, entries__left=False)


def unplayed(season: Season) -> FixtureQuerySet:
    return Fixture.objects.current().filter(round__season=season, status=FixtureStatus.UNPLAYED)


def in_words(moment: datetime, season: Season) -> str:
    return date_format(moment.astimezone(season.zone), "D j M Y, H:i T")


def deadline_after(starts_at: datetime, days: int | None, season: Season) -> datetime | None:
    """At the same local time. A round that is drawn after its date still gets all its days."""
    if not days:
        return None
    late = timezone.localdate(timezone=season.zone) - on_the_clock(starts_at, season.zone).date()
    return shifted(starts_at, timedelta(days=days + max(late.days, 0)), season.zone)


def check_deadline(starts_at: datetime, deadline: datetime | None) -> None:
    if deadline and deadline <= max(starts_at, timezone.now()):
        raise LeagueError("A deadline must come after the start, and must not have passed.")


def for_table(round: Round, sides: Iterable[Team]) -> bool:
    return round.game in round.season.table_games and not all(team.npc for team in sides)


def check_meetings(
    season: Season, teams: Iterable[Team], meetings: Meetings, byes: Sequence[Team] = ()
) -> None:
    free = set(teams)
    for team in (team for sides in (*meetings, byes) for team in sides):
        if team not in free:
            raise LeagueError(f"{team} is not in {season}, or is named twice in the round.")
        free.remove(team)


def create_round(
    *,
    season: Season,
    game: str,
    options: dict[str, Any],
    starts_at: datetime,
    meetings: Meetings,
    byes: Iterable[Team] = (),
    number: int | None = None,
    **fields: Any,
) -> Round:
    """Without a number, it comes after all the others."""
    if number is None:
        number = (season.rounds.league().aggregate(last=Max("number"))["last"] or 0) + 1
    round = Round.objects.create(
        season=season,
        number=number,
        game=game,
        options=game_named(game).read_options(options),
        starts_at=starts_at,
        **fields,
    )
    create_fixtures(round, meetings, due_at=starts_at, deadline=round.deadline)
    Bye.objects.bulk_create(Bye(round=round, team=team) for team in byes)
    return round


def create_fixtures(
    round: Round, meetings: Meetings, *, due_at: datetime, deadline: datetime | None
) -> list[Fixture]:
    """In the slots after those of every round of this number, since causes are ordered by both."""
    for sides in meetings:
        round.rules.check_sides(round.options, len(sides))
    taken = Fixture.objects.filter(
        round__season=round.season, round__number=round.number, round__settles=None
    )
    last = taken.aggregate(
        slot=Max("slot", filter=Q(round__withdrawn=False), default=0),
        # A round that is drawn again must not repeat the dice of results that were voided in it.
        attempt=Max("attempt", filter=Q(round__withdrawn=True), default=1),
    )
    fixtures = Fixture.objects.bulk_create(
        Fixture(
            round=round,
            slot=slot,
            attempt=last["attempt"],
            due_at=due_at,
            deadline=deadline if for_table(round, sides) else None,
        )
        for slot, sides in enumerate(meetings, last["slot"] + 1)
    )
    Side.objects.bulk_create(
        Side(fixture=fixture, position=position, team=team)
        for fixture, sides in zip(fixtures, meetings, strict=True)
        for position, team in enumerate(sides)
    )
    return fixtures


def seat(fixture: Fixture, team: Team) -> None:
    """Add a side to an unplayed fixture."""
    position = fixture.sides.aggregate(last=Max("position", default=-1))["last"] + 1
    Side.objects.create(fixture=fixture, team=team, position=position)
    alter(Fixture.objects.filter(pk=fixture.pk))


def alter(fixtures: QuerySet[Fixture], **values: Any) -> int:
    """Change fixtures so that a form opened on one is stale, and a worker in mid-match starts over."""
    chosen = Fixture.objects.filter(pk__in=list(fixtures.values_list("pk", flat=True)))
    Team.objects.filter(pk__in=chosen.values("sides__team")).update(version=new_token())
    return chosen.update(changes=F("changes") + 1, **values)


def check_not_live(fixtures: QuerySet[Fixture]) -> None:
    if fixture := fixtures.filter(live=True).first():
        raise LeagueError(f"{fixture} is being played live. Let that match finish, or call it off, first.")


def call_off(fixtures: QuerySet[Fixture]) -> int:
    """Those that are unplayed. One that is reported or live is left to be confirmed or finished."""
    open_ones = fixtures.filter(status=FixtureStatus.UNPLAYED, reported=False, live=False)
    return alter(open_ones, status=FixtureStatus.VOID, left_to_dice=False, parked=False, failures=0, error="")


def close_round(round: Round) -> int:
    """Call off what is unplayed in it, and return how many fixtures that was."""
    called_off = call_off(unplayed(round.season).filter(round=round))
    if round.open_play:
        now = max(timezone.now(), round.starts_at)
        round.deadline = min(round.deadline or now, now)
    elif not round.playoff and not round.fixtures.exclude(status=FixtureStatus.VOID).exists():
        # Nobody sat out a round that was never held.
        round.byes.all().delete()
    round.closed = True
    round.save(update_fields=["deadline", "closed"])
    return called_off


def first_in_play(rounds: Iterable[Round]) -> Fixture | None:
    """A fixture of theirs with a standing result, a report, a live match or a post-battle sequence."""
    fixtures = Fixture.objects.filter(round__in=list(rounds))
    return fixtures.filter(
        Q(reported=True)
        | Q(live=True)
        | Q(pk__in=Result.objects.filter(standing=True).values("fixture"))
        | Q(pk__in=Report.objects.live().values("fixture"))
        | Q(pk__in=PostBattle.objects.filter(void=False).values("fixture"))
    ).first()


def remove_rounds(rounds: Sequence[Round]) -> None:
    """For rounds with nothing in play. A fixture whose dice have been seen stays, called off."""
    fixtures = Fixture.objects.filter(round__in=rounds)
    alter(fixtures, status=FixtureStatus.VOID, deadline=None, left_to_dice=False, parked=False)
    begun = LiveMatch.objects.filter(fixture__round__in=rounds, revision__isnull=False).values("fixture")
    fixtures.filter(results=None, reports=None, post_battles=None).exclude(pk__in=begun).delete()
    Bye.objects.filter(round__in=rounds).delete()
    for round in rounds:
        row = Round.objects.filter(pk=round.pk)
        if round.fixtures.exists():
            key = f"withdrawn {round.season.rounds.filter(withdrawn=True).count() + 1}"
            row.update(withdrawn=True, closed=True, stage=None, tourney=None, key=key)
        else:
            row.delete()
