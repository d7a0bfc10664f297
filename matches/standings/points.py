"""Table points that the organiser sets: each game's own values, and bonuses and penalties."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Entry, Season, Team, User
from league.models.seasons import outdate_standings
from matches.models import Bonus, FixtureStatus, GamePoints
from matches.models.points import LONGEST_REASON
from matches.models.rounds import RoundQuerySet
from matches.standings.counting import Scale
from rules.registry import GAMES, game_named

MOST_POINTS = 1000


def standings_rounds(season: Season) -> RoundQuerySet:
    """The rounds whose results count in the table."""
    return season.rounds.league().filter(playoff=False)


def round_reached(season: Season) -> int:
    """The last of the table's rounds in which a game has been played, or else 0."""
    played = standings_rounds(season).filter(fixtures__status=FixtureStatus.PLAYED)
    return played.aggregate(last=Max("number"))["last"] or 0


def usual_scale(season: Season) -> Scale:
    return Scale(*(getattr(season, f"points_{outcome}") for outcome in Scale._fields))


def own_scales(season: Season) -> dict[str, Scale]:
    """For the games that have points of their own."""
    usual = usual_scale(season)
    return {row.game: usual._replace(**_given(row)) for row in season.game_points.all()}


def scales_of(season: Season) -> dict[str, Scale]:
    """For every game."""
    return dict.fromkeys(GAMES, usual_scale(season)) | own_scales(season)


def _given(row: GamePoints) -> dict[str, int]:
    return {outcome: value for outcome in Scale._fields if (value := getattr(row, outcome)) is not None}


def check_game_points(points: Mapping[str, int | None]) -> None:
    if unknown := set(points) - set(Scale._fields):
        raise LeagueError(f"There is no outcome “{min(unknown)}”. Outcomes: {', '.join(Scale._fields)}.")
    given = [value for value in points.values() if value is not None]
    if not given:
        raise LeagueError("Give the points for at least one outcome.")
    if max(map(abs, given)) > MOST_POINTS:
        raise LeagueError(f"Give points from −{MOST_POINTS} to {MOST_POINTS}.")


@transaction.atomic
def set_game_points(
    *, season: Season, game: str, points: Mapping[str, int | None], by: User | None
) -> GamePoints:
    """For all its results, past ones too. An outcome that is left out earns what the season gives."""
    game_named(game)
    check_game_points(points)
    values = {outcome: points.get(outcome) for outcome in Scale._fields}
    row, _ = GamePoints.objects.update_or_create(season=season, game=game, defaults=values)
    words = ", ".join(f"{outcome.replace('_', ' ')} {value}" for outcome, value in _given(row).items())
    audit.note(f"Set the points for {row}: {words}", by=by, season_id=season.pk)
    outdate_standings([season.pk])
    return row


@transaction.atomic
def clear_game_points(*, season: Season, game: str, by: User | None) -> None:
    """The game earns the season's points again."""
    if season.game_points.filter(game=game).delete()[0]:
        audit.note(f"Gave {game_named(game).name} the usual points of {season}", by=by, season_id=season.pk)
        outdate_standings([season.pk])


def _check_reason(reason: str) -> None:
    if not reason.strip() or len(reason) > LONGEST_REASON:
        raise LeagueError(f"Give a reason, of up to {LONGEST_REASON} letters.")


def check_bonus(*, season: Season, points: int, reason: str, round: int | None) -> None:
    if not 0 < abs(points) <= MOST_POINTS:
        raise LeagueError(f"Give 1 to {MOST_POINTS} points, with a minus for a penalty.")
    _check_reason(reason)
    if round and not standings_rounds(season).filter(number=round).exists():
        raise LeagueError(f"{season} has no round {round} that counts in its table.")


@transaction.atomic
def give_bonus(
    *, season: Season, team: Team, points: int, reason: str, by: User | None, round: int | None = None
) -> Bonus:
    """A penalty if `points` is negative. It belongs to the round reached, unless another is given."""
    lock_teams([team.pk])
    entry = Entry.objects.filter(season=season, team=team).first()
    if entry is None:
        raise LeagueError(f"{team} is not in {season}.")
    check_bonus(season=season, points=points, reason=reason, round=round)
    round = round_reached(season) if round is None else round
    bonus = Bonus.objects.create(entry=entry, round=round, points=points, reason=reason, by=by)
    audit.note(f"{bonus}, in round {round}", by=by, why=reason, season_id=season.pk, team=team)
    outdate_standings([season.pk])
    return bonus


@transaction.atomic
def undo_bonus(*, bonus: Bonus, reason: str, by: User | None) -> None:
    _check_reason(reason)
    entry = bonus.entry
    lock_teams([entry.team_id])
    standing = Bonus.objects.filter(pk=bonus.pk, void=False)
    if not standing.update(void=True, voided_by=by, voided_at=timezone.now(), voided_because=reason):
        raise LeagueError("This has been undone already.")
    audit.note(f"Undone: {bonus}", by=by, why=reason, season_id=entry.season_id, team=entry.team)
    outdate_standings([entry.season_id])
