"""The columns of a results sheet."""

from collections import Counter
from collections.abc import Collection

from league.sheets import Layout, Sheet, SheetError
from league.sheets.cells import quoted

TEAM = ("team", "side", "warband", "club")
SCORE = ("score", "goals", "vp", "vps", "victory points")
FIRST, SECOND = ("home", "host", "attacker"), ("away", "visitor", "visitors", "visiting", "guest", "defender")


def _each(firsts: Collection[str], seconds: Collection[str]) -> str:
    return ",".join(f"{first} {second}" for first in firsts for second in seconds)


NUMBERED = ("#", *(f"{team} #" for team in (*TEAM, "player")))
SYNONYMS = {
    "team": _each(TEAM, ("", "#", "name", "# name")),
    "team 1": _each(FIRST, ("", *TEAM, "team name")) + ", team one",
    "team 2": _each(SECOND, ("", *TEAM, "team name")) + ", team two, opponent",
    "player": "player, player #, coach #",
    "teams": "teams, sides, warbands, players, match, fixture, pairing",
    "score": "score, scores, ft, full time, final score, ft score, goals," + _each(NUMBERED, SCORE),
    "score 1": _each(FIRST, SCORE) + ", home team score, fthg, hg, score for, goals for",
    "score 2": _each(SECOND, SCORE)
    + ", away team score, ftag, ag, opponent score, score against, goals against",
    "points": _each(NUMBERED, ("points", "pts")),
    "points 1": _each(FIRST, ("points", "pts")),
    "points 2": _each(SECOND, ("points", "pts")),
    "casualties": _each(NUMBERED, ("casualties", "cas")),
    "casualties 1": _each(FIRST, ("casualties", "cas")),
    "casualties 2": _each(SECOND, ("casualties", "cas")),
    "result": "result, results, outcome, ftr, final result",
    "winner": "winner, winners, won by, victor, victors, who won," + _each(("winning",), TEAM),
    "loser": "loser, losers," + _each(("losing",), TEAM),
    "forfeit": "forfeit, forfeits, forfeited, forfeited by, conceded, conceded by, no show, walkover",
    "round": "round, rd, rnd, round no, round number, week, wk, matchday, gameweek, matchweek",
    "date": "date, date played, played on, match date, game date, when, date time, timestamp",
    "time": "time, kick off, start time",
    "game": "game, game type, sport",
    "scenario": "scenario, mission",
    "status": "status",
    "stage": "stage, phase",
}
# Each stands in for the other only in a sheet that lacks it.
STAND_INS = {"player": "team", "points": "score"}


def _kind(column: str) -> str:
    return column.partition(" ")[0]


def _enough(columns: Collection[str]) -> bool:
    kinds = Counter(map(_kind, columns))
    listed = kinds["teams"] and (kinds["winner"] or kinds["score"] or kinds["result"])
    return bool(kinds["team"] > 1 or kinds["player"] > 1 or listed or (kinds["winner"] and kinds["loser"]))


RESULTS = Layout(
    SYNONYMS,
    _enough,
    "One row must name the columns, such as Home, Away and Score, or Team 1, Team 2 and Winner.",
)


def places_of(sheet: Sheet) -> dict[str, int]:
    """Where each column that is used stands. Those of one side are numbered, as in `team 3` and `score 3`."""
    columns = list(sheet.columns)
    for stand_in, kind in STAND_INS.items():
        present = sum(_kind(column) == kind for column in columns) > (kind == "team")
        columns = [
            ("" if present else column.replace(stand_in, kind)) if _kind(column) == stand_in else column
            for column in columns
        ]
    for kind in ("team", "score"):
        # As in "Team, Score, Team, Score". One score alone holds every side's.
        bare = [at for at, column in enumerate(columns) if column == kind]
        for number, at in enumerate(bare if kind == "team" or len(bare) > 1 else (), 1):
            columns[at] = f"{kind} {number}"
    places: dict[str, int] = {}
    for at, column in enumerate(columns):
        if column in places and (" " in column or column == "winner"):
            first, second = sheet.headings[places[column]], sheet.headings[at]
            raise SheetError(f"The columns {quoted(first)} and {quoted(second)} mean the same. Rename one.")
        if column:
            places.setdefault(column, at)
    if "team 2" in places:
        places.pop("teams", None)
        places.pop("loser", None)
    # Many sheets number their games in a column of this name.
    games = [row.cells[places["game"]].casefold() for row in sheet.rows if "game" in places]
    if any(games) and all(cell.removeprefix("game").strip(" #").isdecimal() for cell in games if cell):
        del places["game"]
    return places
