"""A season's fixtures and results, as a sheet that imports to the same table."""

from collections.abc import Iterator, Sequence

from league.models import Season
from league.sheets import write_csv
from matches.importing.outcomes import DRAW, DRAWS, FORFEIT, WIN
from matches.importing.scores import phrase
from matches.models import Bye, Fixture, FixtureStatus, Report, Round

Cells = dict[str, str | int | None]

STATUSES = {FixtureStatus.VOID.value: "called off", FixtureStatus.DOUBLE_FORFEIT.value: "double forfeit"}


def export_results(season: Season) -> str:
    rows = sorted([*_fixtures(season), *_byes(season)], key=lambda row: int(row["Round"] or 0))
    sides = range(1, max([2, *(sum(column.startswith("Team ") for column in row) for row in rows)]) + 1)
    kinds = ["Team", "Score"]
    if any(row.get(f"Casualties {side}") for row in rows for side in sides):
        kinds.append("Casualties")
    columns = ["Round", "Date", "Game", "Scenario", *(f"{kind} {side}" for kind in kinds for side in sides)]
    columns += ["Winner", "Forfeit", "Status", "Stage"]
    return write_csv([columns, *([row.get(column) for column in columns] for row in rows)])


def _stage(round: Round) -> str:
    return "settlement match" if round.settles_id else "play-off" if round.playoff else "league"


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
    struck = set(season.entries.filter(struck=True).values_list("team", flat=True))
    reports = Report.objects.live().filter(fixture__round__season=season)
    scenarios = dict(reports.values_list("fixture", "scenario"))
    fixtures = Fixture.objects.current().filter(round__season=season).with_sides()
    for fixture in fixtures.select_related("imported_row").iterator(500):
        lines, imported = fixture.lines, getattr(fixture, "imported_row", None)
        status = STATUSES.get(fixture.status, fixture.status)
        row: Cells = {
            "Round": fixture.round.number or 1,
            "Date": f"{fixture.local_time:%Y-%m-%d %H:%M}",
            "Game": fixture.title,
            "Scenario": scenarios.get(fixture.pk) or (imported.scenario if imported else ""),
            "Status": "struck out" if any(team.pk in struck for team, _ in lines) else status,
            "Stage": _stage(fixture.round),
        }
        for side, (team, score) in enumerate(lines, 1):
            row[f"Team {side}"] = team.name
            if score:
                row[f"Score {side}"], row[f"Casualties {side}"] = score.score, score.casualties
        outcomes = [(team.name, score.outcome) for team, score in lines if score]
        yield row | {"Winner": _winner(outcomes), "Forfeit": _those(outcomes, FORFEIT)}


def _those(outcomes: Sequence[tuple[str, str]], wanted: str) -> str:
    return "; ".join(name for name, outcome in outcomes if outcome == wanted)


def _winner(outcomes: Sequence[tuple[str, str]]) -> str:
    if not (drawing := _those(outcomes, DRAW)):
        return _those(outcomes, WIN)
    plain = all(outcome in (DRAW, FORFEIT) and phrase(name) not in DRAWS for name, outcome in outcomes)
    return "draw" if plain else f"draw: {drawing}"
