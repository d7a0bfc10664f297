"""What a table depends on besides its games: the season's settings, its bonuses, and how its teams stand."""

from collections import Counter
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import Model

from league import audit
from league.errors import LeagueError
from league.models import Season, Team, User
from league.sheets.cells import quoted
from matches.importing.extra_rows import BONUS, LEFT, NPC, RESTART, SETTING, STRUCK, Extra
from matches.importing.names import name_key
from matches.importing.reading import Reading, Remark
from matches.importing.settings import Settings
from matches.importing.teams import TeamLookup, teams_by_key
from matches.models import Bonus, GamePoints, Score
from matches.standings.counting import Scale
from matches.standings.points import check_bonus, check_game_points
from rules.registry import GAMES

SETTINGS = (
    *(f"points_{outcome}" for outcome in Scale._fields),
    *("ranked_by", "min_games", "best_games", "games_a_round", "npcs_placed", "tiebreakers", "time_zone"),
)


def _written(value: object) -> str:
    return ", ".join(value) if isinstance(value, list) else str(value)


def unusual_settings(season: Season) -> list[str]:
    """Such as `points_win = 4`, and for one game `joust.win = 2`."""
    usual = Season()
    values = {
        name: getattr(season, name) for name in SETTINGS if getattr(season, name) != getattr(usual, name)
    }
    for row in season.game_points.all():
        values |= {f"{row.game}.{outcome}": getattr(row, outcome) for outcome in Scale._fields}
    return [f"{name} = {_written(value)}" for name, value in values.items() if value is not None]


def import_settings(season: Season, reading: Reading, by: User | None) -> bool:
    """Say whether any changed. A season with results keeps its own, so that an old sheet undoes nothing."""
    begun, changed = Score.objects.filter(result__fixture__round__season=season).exists(), []
    for extra in (extra for extra in reading.extras if extra.kind == SETTING):
        try:
            row, name, value = _setting(season, extra.details)
        except LeagueError as error:
            reading.problems.append(Remark(extra.row, str(error)))
            continue
        if getattr(row, name) == value:
            continue
        if begun:
            why = f"{quoted(extra.details)}, since {season} has results and keeps its own settings."
            reading.passed.append(Remark(extra.row, why))
        else:
            setattr(row, name, value)
            row.save(update_fields=[name] if row.pk else None)
            changed.append(extra.details)
    if changed:
        audit.note(f"Set {'; '.join(changed)}", by=by, why="From an imported sheet", season_id=season.pk)
    return bool(changed)


def _setting(season: Season, text: str) -> tuple[Model, str, object]:
    key, _, value = (part.strip() for part in text.partition("="))
    game, _, name = key.rpartition(".")
    row: Season | GamePoints = season
    if game in GAMES and name in Scale._fields:
        row = season.game_points.filter(game=game).first() or GamePoints(season=season, game=game)
    elif key not in SETTINGS:
        raise LeagueError(f"there is no setting {quoted(key)}.")
    if name == "tiebreakers":
        return row, name, Settings(season.slug, tiebreakers=value.replace(",", " ").split()).tiebreakers
    field = next(field for field in row._meta.fields if field.name == name)
    try:
        cleaned = field.clean(value, row)
    except ValidationError as error:
        raise LeagueError(f"{quoted(text)}: {error.messages[0]}") from None
    if game:
        check_game_points({name: cleaned})
    return row, name, cleaned


def heirs_of(season: Season, reading: Reading) -> dict[str, str]:
    """By name, the teams that keep the points of one that the season does not know, and so take its games."""
    known, heirs = teams_by_key(season), {}
    for extra in (extra for extra in reading.extras if extra.kind == RESTART):
        old, new = extra.teams
        if any({old, new} <= set(line.teams) for line in reading.lines):
            reading.passed.append(Remark(extra.row, f"{old} has played {new}, so they are not merged."))
        elif name_key(old) not in known:
            heirs[old] = new
    return heirs


def import_team_statuses(season: Season, reading: Reading, lookup: TeamLookup) -> None:
    """Only of the teams that the import founds: an old sheet does not make a team leave again."""
    for extra in reading.extras:
        if extra.kind not in (LEFT, STRUCK, NPC) or extra.teams[0] in lookup.merged:
            continue
        team = lookup.teams[name_key(extra.teams[0])]
        entry = season.entries.filter(team=team)
        wanted = {"left": True, "struck": extra.kind == STRUCK}
        if team.name not in lookup.founded:
            if not (team.npc if extra.kind == NPC else entry.filter(**wanted).exists()):
                why = f"{team} is marked {quoted(extra.kind)}, but stays as it is in {season}."
                reading.passed.append(Remark(extra.row, why))
        elif extra.kind == NPC:
            team.npc = True
            Team.objects.filter(pk=team.pk).update(npc=True)
        else:
            entry.update(**wanted)


def check_bonuses(season: Season, extras: Sequence[Extra]) -> list[Remark]:
    problems = []
    for extra in (extra for extra in extras if extra.kind == BONUS):
        try:
            check_bonus(season=season, points=extra.points, reason=extra.details, round=None)
        except LeagueError as error:
            problems.append(Remark(extra.row, str(error)))
    return problems


def import_bonuses(season: Season, extras: Sequence[Extra], lookup: TeamLookup, by: User | None) -> int:
    """Give those that the season has not had, and count them. One that was undone does not come back."""
    own = Bonus.objects.filter(entry__season=season)
    had = Counter(
        (row.entry.team_id, row.round, row.points, name_key(row.reason))
        for row in own.select_related("entry")
    )
    entries, new = {entry.team_id: entry for entry in season.entries.all()}, []
    for extra in (extra for extra in extras if extra.kind == BONUS):
        team = lookup.teams[name_key(extra.teams[0])]
        key = team.pk, extra.round, extra.points, name_key(extra.details)
        had[key] -= 1
        if had[key] < 0:
            new.append(
                Bonus(
                    entry=entries[team.pk],
                    round=extra.round,
                    points=extra.points,
                    reason=extra.details,
                    by=by,
                )
            )
    return len(Bonus.objects.bulk_create(new))
