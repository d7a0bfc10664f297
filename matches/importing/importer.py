"""Importing a results sheet: all of it, or nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams, outdate_teams, publish_changes
from league.models import ProgrammeStep, Season, User
from league.sheets.cells import quoted, tidy
from league.words import worded
from matches.importing import season_settings
from matches.importing.choices import Background
from matches.importing.history import ImportedLine, RowStatus, write_history
from matches.importing.matching import Game, Known, known_fixtures, match
from matches.importing.names import name_key
from matches.importing.reading import BadRowsError, Reading, Remark
from matches.importing.settings import Settings, set_standings_rules, usual_game
from matches.importing.teams import TeamLookup, find_or_create_teams, teams_by_key
from matches.models import Fixture, Import, ImportedRow
from matches.standings.cache import compute_standings
from rules.engine.commentary import counted
from rules.engine.options import Options
from rules.engine.plain import JsonObject
from rules.errors import SetupError
from rules.registry import GAMES


@dataclass
class Imported:
    """What an import did, or would do. `record` is None unless something was saved."""

    season: Season
    new_season: bool
    new_settings: bool
    reading: Reading
    lookup: TeamLookup
    rows: list[ImportedLine]
    bonuses: int
    standings: JsonObject
    record: Import | None = None

    @property
    def changes(self) -> list[str]:
        rows = Counter(row.status for row in self.rows)
        counts = {
            worded("team"): len(self.lookup.founded),
            "result": rows[RowStatus.RESULT] + rows[RowStatus.FILLS],
            "unplayed fixture": rows[RowStatus.FIXTURE],
            "bye": rows[RowStatus.BYE],
            "merged name": len(self.lookup.merged),
        }
        changes = []
        if self.new_season:
            changes.append(f"the season {quoted(self.season.name)}")
        elif self.new_settings:
            changes.append("points or tie-breakers")
        changes += [counted(count, noun) for noun, count in counts.items() if count]
        if self.bonuses:
            changes.append(
                "1 bonus or penalty" if self.bonuses == 1 else f"{self.bonuses} bonuses or penalties"
            )
        return changes

    @property
    def held(self) -> list[ImportedLine]:
        return [row for row in self.rows if row.status == RowStatus.HELD]

    @property
    def summary(self) -> str:
        summary = f"New: {', '.join(self.changes)}." if self.changes else "Nothing is new."
        if there := sum(row.status == RowStatus.THERE for row in self.rows):
            summary += f" Already there: {counted(there, 'row')}."
        if self.held:
            summary += f" Not imported: {counted(len(self.held), 'row')}."
        return summary

    @property
    def remarks(self) -> list[str]:
        held = [Remark(row.line.row, row.why) for row in self.held]
        return [
            *(f"Not imported. {remark}" for remark in held),
            *(f"Passed over. {remark}" for remark in sorted(self.reading.passed)),
            *(f"Check. {remark}" for remark in self.reading.doubts),
        ]


def background_of(season: Season | None, name: str) -> Background:
    """What helps to read a sheet for the season, or for a new one of that name."""
    if season is None:
        return Background(name, today=timezone.localdate())
    # A sheet's row that gave no date is due at the time of its import, which says nothing.
    moments = {
        *Fixture.objects.filter(round__season=season, imported=False).values_list("due_at", flat=True),
        *(end for ends in season.rounds.periods().values_list("starts_at", "deadline") for end in ends),
    }
    days = {moment.astimezone(season.zone).date() for moment in moments if moment}
    days.update(
        filter(None, ImportedRow.objects.filter(fixture__round__season=season).values_list("day", flat=True))
    )
    return Background(season.name, set(teams_by_key(season)), days, timezone.localdate())


def import_results(
    *, reading: Reading, settings: Settings, source: str, by: User | None, dry_run: bool = False
) -> Imported:
    """A dry run does all the same work and rolls it back, so that a preview cannot differ from the import."""
    try:
        with transaction.atomic():
            done = _import(reading, settings, by)
            if dry_run or not done.changes:
                transaction.set_rollback(True)
                return done
            source = tidy(source)[:200]
            done.record = Import.objects.create(
                season=done.season,
                source=source,
                by=by,
                summary=done.summary,
                remarks="\n".join(done.remarks),
            )
            audit.note(
                f"Imported results. {done.summary}", by=by, why=f"From {source}", season_id=done.season.pk
            )
            publish_changes(done.lookup.teams.values())
    except IntegrityError as error:
        raise LeagueError(
            "Nothing was imported: the season changed at the same moment. Try again."
        ) from error
    return done


def _import(reading: Reading, settings: Settings, by: User | None) -> Imported:
    name = settings.name or settings.slug.replace("-", " ").replace("_", " ").strip().capitalize()
    season, new = Season.objects.get_or_create(slug=settings.slug, defaults={"name": name or settings.slug})
    # The teams, and then the season, so that two imports of new teams also take turns.
    lock_teams(season.entries.values_list("team_id", flat=True))
    season.refresh_from_db(from_queryset=Season.objects.select_for_update(no_key=True))
    new_settings = season_settings.import_settings(season, reading, by)
    named = [*(line.teams for line in reading.lines), *(extra.teams for extra in reading.extras)]
    merges = {**season_settings.heirs_of(season, reading), **settings.merges}
    lookup = find_or_create_teams(season, named, merges, by)
    games = [Game(line, [lookup.teams[name_key(name)] for name in line.teams]) for line in reading.lines]
    usual = usual_game(season, settings)
    matched = match(games, known_fixtures(season), usual, only_usual=bool(settings.game))
    problems = reading.problems + season_settings.check_bonuses(season, reading.extras)
    rules = _rules(season, games, matched, usual, problems)
    rows = write_history(season=season, games=games, matched=matched, rules=rules, by=by)
    if new:
        _set_programme(season, list(rules.values()))
    new_settings |= set_standings_rules(season, settings, by)
    season_settings.import_team_statuses(season, reading, lookup)
    bonuses = season_settings.import_bonuses(season, reading.extras, lookup, by)
    # New versions, so that a worker in mid-match on a fixture that now has a result starts over.
    outdate_teams(lookup.teams.values())
    done = Imported(season, new, new_settings, reading, lookup, rows, bonuses, compute_standings(season))
    if season.finished and done.changes:
        raise LeagueError(f"Nothing was imported: {season} is finished.")
    return done


def _rules(
    season: Season, games: Sequence[Game], matched: Mapping[int, Known], usual: str, found: Sequence[Remark]
) -> dict[int, tuple[str, Options]]:
    """The game and options of each row that needs a fixture. It raises every problem, with those `found`."""
    programme = {step.game: step.options for step in season.programme.reverse()}
    rules: dict[int, tuple[str, Options]] = {}
    problems = list(found)
    for line, teams in games:
        if len(set(teams)) < len(teams):
            problems.append(
                Remark(line.row, f"{line} has one {worded('team')} on two sides, once the names are merged.")
            )
        elif line.row not in matched:
            game = GAMES[line.game or usual]
            options = line.options or game.read_options(programme.get(game.key, {}))
            rules[line.row] = game.key, options
            try:
                game.check_sides(options, max(len(teams), 2))
            except SetupError as error:
                problems.append(Remark(line.row, str(error)))
    if problems:
        raise BadRowsError(problems)
    return rules


def _set_programme(season: Season, rules: Sequence[tuple[str, Options]]) -> None:
    """A club that keeps a sheet plays its games on the table, and so it will the later ones."""
    games = dict(rules)
    for game, options in games.items():
        ProgrammeStep.objects.create(season=season, game=game, options=options)
    season.table_games = list(dict.fromkeys([*season.table_games, *games]))
    season.save(update_fields=["table_games"])
