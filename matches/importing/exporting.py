"""A season's fixtures and results, as a sheet that imports to the same table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from league.models import Season
from league.sheets import write_csv
from matches.importing.extra_rows import BONUS, LEFT, NO_GAMES, NPC, RESTART, SETTING, STRUCK
from matches.importing.outcomes import DRAW, DRAWS, FORFEIT, WIN
from matches.importing.reading import LEAGUE, OPEN_PLAY
from matches.importing.scores import phrase
from matches.importing.season_settings import unusual_settings
from matches.models import Bonus, Bye, Fixture, FixtureStatus, Report, Round
from matches.standings.counting import count_games
from matches.standings.points import scales_of
from matches.standings.reading import EVERY_ROUND, read_extra_games, read_meetings

Cells = dict[str, str | int | None]

CALLED_OFF = "called off"
STATUSES = {FixtureStatus.VOID.value: CALLED_OFF, FixtureStatus.DOUBLE_FORFEIT.value: "double forfeit"}
RARE_COLUMNS = ("Game number", "Does not count for", "Bonus points", "Details")


def export_results(season: Season) -> str:
    rows = sorted([*_fixtures(season), *_byes(season)], key=lambda row: int(row["Round"] or 0))
    _number_rematches(rows)
    rows += [*_bonuses(season), *_teams(season, rows)]
    rows += [{"Status": SETTING, "Details": setting} for setting in unusual_settings(season)]
    sides = range(1, max([2, *(sum(column.startswith("Team ") for column in row) for row in rows)]) + 1)
    kinds = ["Team", "Score"]
    if any(row.get(f"Casualties {side}") for row in rows for side in sides):
        kinds.append("Casualties")
    columns = ["Round", "Date", "Game", "Scenario", *(f"{kind} {side}" for kind in kinds for side in sides)]
    columns += ["Winner", "Forfeit", "Status", "Stage"]
    columns += [column for column in RARE_COLUMNS if any(column in row for row in rows)]
    return write_csv([columns, *([row.get(column) for column in columns] for row in rows)])


def _number_rematches(rows: Sequence[Cells]) -> None:
    """So that a second game of the same teams in a round is not taken for a row that was pasted twice."""
    met: Counter[object] = Counter()
    for row in rows:
        meeting = row["Round"], frozenset(name for column, name in row.items() if column.startswith("Team "))
        met[meeting] += 1
        if met[meeting] > 1:
            row["Game number"] = met[meeting]


def _bonuses(season: Season) -> Iterator[Cells]:
    for bonus in Bonus.objects.filter(entry__season=season, void=False).select_related("entry__team"):
        row: Cells = {"Round": bonus.round, "Team 1": bonus.entry.team.name, "Status": BONUS}
        yield row | {"Bonus points": bonus.points, "Details": bonus.reason}


def _teams(season: Season, rows: Sequence[Cells]) -> Iterator[Cells]:
    """Those whose place in the table the games do not show."""
    in_standings = [
        row for row in rows if row["Stage"] in (LEAGUE, OPEN_PLAY) and row["Status"] != CALLED_OFF
    ]
    named = {name for row in in_standings for column, name in row.items() if column.startswith("Team ")}
    entries = {entry.team_id: entry for entry in season.entries.select_related("team").order_by("team__slug")}
    heirs = season.restarts.filter(keeps_points=True).heirs()
    for pk, entry in entries.items():
        row: Cells = {"Team 1": entry.team.name}
        if heirs.get(pk) in entries:
            yield row | {"Team 2": entries[heirs[pk]].team.name, "Status": RESTART}
        elif entry.left or entry.struck:
            yield row | {"Status": STRUCK if entry.struck else LEFT}
        elif entry.team.name not in named:
            yield row | {"Status": NO_GAMES}
        if entry.team.npc and not season.npcs_placed:
            yield row | {"Status": NPC}


def _stage(round: Round) -> str:
    if round.settles_id:
        return "settlement match"
    if round.tourney_id:
        return "tourney game"
    if round.playoff:
        return "play-off"
    return OPEN_PLAY if round.open_play else LEAGUE


def _byes(season: Season) -> Iterator[Cells]:
    byes = Bye.objects.filter(round__in=season.rounds.league()).select_related("round", "team")
    for bye in byes.order_by("round", "team__slug"):
        yield {
            "Round": bye.round.number or 1,
            "Game": bye.round.title,
            "Team 1": bye.team.name,
            "Status": "bye",
            "Stage": _stage(bye.round),
        }


def _fixtures(season: Season) -> Iterator[Cells]:
    """Results come in the order in which the table counts them, which decides those over the cap."""
    counted = count_games(read_meetings(season, EVERY_ROUND), scales_of(season))
    order = {meeting.fixture: at for at, meeting in enumerate(counted)}
    extra = read_extra_games(season)
    reports = Report.objects.live().filter(fixture__round__season=season)
    scenarios = dict(reports.values_list("fixture", "scenario"))
    fixtures = Fixture.objects.current().filter(round__season=season).with_sides()
    for fixture in sorted(
        fixtures.select_related("imported_row").iterator(500), key=lambda each: order.get(each.pk, len(order))
    ):
        lines, imported = fixture.lines, getattr(fixture, "imported_row", None)
        row: Cells = {
            "Round": fixture.round.number or 1,
            "Date": f"{fixture.local_time:%Y-%m-%d %H:%M}",
            "Game": fixture.title,
            "Scenario": scenarios.get(fixture.pk) or (imported.scenario if imported else ""),
            "Status": STATUSES.get(fixture.status, fixture.status),
            "Stage": _stage(fixture.round),
        }
        for side, (team, score) in enumerate(lines, 1):
            row[f"Team {side}"] = team.name
            if score:
                row[f"Score {side}"], row[f"Casualties {side}"] = score.score, score.casualties
        if slugs := extra.get(fixture.pk):
            row["Does not count for"] = "; ".join(team.name for team, _ in lines if team.slug in slugs)
        outcomes = [(team.name, score.outcome) for team, score in lines if score]
        yield row | {"Winner": _winner(outcomes), "Forfeit": _those(outcomes, FORFEIT)}


def _those(outcomes: Sequence[tuple[str, str]], wanted: str) -> str:
    return "; ".join(name for name, outcome in outcomes if outcome == wanted)


def _winner(outcomes: Sequence[tuple[str, str]]) -> str:
    if not (drawing := _those(outcomes, DRAW)):
        return _those(outcomes, WIN)
    plain = all(outcome in (DRAW, FORFEIT) and phrase(name) not in DRAWS for name, outcome in outcomes)
    return "draw" if plain else f"draw: {drawing}"
