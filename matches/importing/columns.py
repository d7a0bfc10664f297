"""The columns of a results sheet."""

from collections import Counter
from collections.abc import Collection

from league.sheets import Layout

TEAM = ("team", "side", "warband", "club")
SCORE = ("score", "goals", "vp", "vps", "victory points")
FIRST, SECOND = ("home", "host", "attacker"), ("away", "visitor", "visitors", "visiting", "guest", "defender")


def _each(firsts: Collection[str], seconds: Collection[str]) -> str:
    return ",".join(f"{first} {second}" for first in firsts for second in seconds)


NUMBERED = ("#", *(f"{team} #" for team in (*TEAM, "player", "p")))
SYNONYMS = {
    "team": _each(TEAM, ("", "#", "name", "# name", "# id")) + "," + _each(("p #", "player #"), TEAM),
    "team 1": _each(FIRST, ("", *TEAM, "team name")) + ", team one",
    "team 2": _each(SECOND, ("", *TEAM, "team name")) + ", team two",
    "player": _each(("player", "player #", "coach #", "p #"), ("", "name", "id")),
    "opponent": "opponent, opponents, opponent name, versus",
    "opposing": _each(("opponent", "opponent s", "opposing", "enemy"), TEAM),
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
    "winner": "winner, winners, won by, victor, victors, victory, who won," + _each(("winning",), TEAM),
    "loser": "loser, losers," + _each(("losing",), TEAM),
    "forfeit": "forfeit, forfeits, forfeited, forfeited by, conceded, conceded by, no show, walkover",
    "round": "round, rd, rnd, round no, round number, week, wk, matchday, gameweek, matchweek",
    "date": "date, date played, played on, match date, game date, when, date time, timestamp",
    "time": "time, kick off, start time",
    "game": "game, game type, sport",
    "scenario": "scenario, mission",
    "status": "status",
    "stage": "stage, phase",
    "number": _each(("game", "match"), ("number", "no", "id")) + ", no, number, id",
    "uncounted": "does not count for",
    "bonus": "bonus points",
    "details": "details",
    # Columns that are known to hold no result.
    "aside": "venue, location, place, ground, table, board, notes, note, comment, comments, remarks, "
    "referee, event, event name, season, group, division, day, deadline,"
    + _each(("", *NUMBERED, *FIRST, *SECOND), ("faction", "army", "race", "rating")),
}
IGNORE = "ignore"
# What the organiser can say that a column is. Those of `ONE_SIDES` are followed by the side's number.
ONE_SIDES = {"team": "Team {}", "score": "Score of team {}", "casualties": "Casualties caused by team {}"}
MEANINGS = {
    "opponent": "Opponent, where each side has a row",
    "teams": "All the teams, as in A v B",
    "score": "Score, as in 2-1",
    "result": "Result of team 1, as in Win",
    "winner": "Winner",
    "loser": "Loser",
    "forfeit": "Who forfeits",
    "round": "Round",
    "date": "Date",
    "time": "Time",
    "number": "Game number",
    "game": "Game, as in Joust",
    "scenario": "Scenario",
    "status": "Status",
    "stage": "Stage",
    "uncounted": "Teams for which it does not count",
    "bonus": "Bonus points",
    "details": "Details of a bonus or a setting",
    IGNORE: "Leave it out",
}


def kind_of(column: str) -> str:
    return column.partition(" ")[0]


def _enough(columns: Collection[str]) -> bool:
    kinds = Counter(map(kind_of, columns))
    sides = max(kinds["team"], kinds["player"])
    if kinds["opponent"] or kinds["opposing"]:
        sides += 1
    listed = kinds["teams"] and (kinds["winner"] or kinds["score"] or kinds["result"])
    return bool(sides > 1 or listed or (kinds["winner"] and kinds["loser"]))


RESULTS = Layout(
    SYNONYMS,
    _enough,
    "One row must name the columns, such as Home, Away and Score, or Side 1, Side 2 and Winner.",
    any_header=True,
)
