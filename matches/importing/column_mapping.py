"""What each column of a results sheet is: as the organiser says, or else by its heading and its cells."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from league.sheets import Sheet, SheetError, whole_number
from league.sheets.cells import quoted
from league.sheets.headers import letter_of
from matches.importing.choices import WhichColumnError
from matches.importing.columns import IGNORE, MEANINGS, ONE_SIDES, RESULTS, kind_of
from matches.importing.extra_rows import EXTRAS
from matches.importing.names import name_key
from matches.importing.outcomes import DRAWS, VERDICTS
from matches.importing.scores import HALVES, is_blank, phrase

# What several players may field at once, and so no team's own name.
WARBAND_KIND = re.compile(
    r"(?:the )?(?:reikland(?:ers)?|middenheim(?:ers)?|marienburg(?:ers)?|averland(?:ers)?|ostland(?:ers)?"
    r"|mercenaries|(?:cult of the )?possessed|witch hunters|sisters(?: of sigmar)?|undead|skaven|kislevites"
    r"|orcs(?: and goblins| goblins)?|dwarfs|dwarves|beastmen|carnival of chaos|lizardmen|(?:dark )?elves)"
)
# Not a time of day, a date or a range of years.
A_SCORE = re.compile(r"(?<![\d:/.-])\d{1,3}(?: ?[-–] ?\d{1,3}| ?: ?\d)(?![\d:/-])|\b(?:won|wins|beat)\b")


def column_name(sheet: Sheet, at: int) -> str:
    return quoted(sheet.headings[at]) if sheet.headings[at] else letter_of(at)


def meanings_of(sheet: Sheet, chosen: Mapping[str | int, str], teams: Collection[str]) -> list[str]:
    """One for each column, and empty if it is not read. `teams` are the season's, by `name_key`."""
    said = {_place(sheet, column): _meaning(text) for column, text in chosen.items()}
    taken = set(map(_as_side, said.values()))
    guesses = ["" if _as_side(guess) in taken else guess for guess in _guesses(sheet, teams)]
    return [said.get(at, guess) for at, guess in enumerate(guesses)]


def places_of(sheet: Sheet, meanings: list[str]) -> dict[str, int]:
    """Where each column that is used stands. Those of one side are numbered, as in `team 3` and `score 3`."""
    places: dict[str, int] = {}
    for at, meaning in enumerate(map(_as_side, meanings)):
        if meaning in places:
            first, second = column_name(sheet, places[meaning]), column_name(sheet, at)
            raise WhichColumnError(f"The columns {first} and {second} mean the same.")
        if meaning not in ("", IGNORE):
            places[meaning] = at
    if sum(kind_of(column) == "team" for column in places) > 1:
        places.pop("teams", None)
        places.pop("loser", None)
    elif "teams" not in places and not {"winner", "loser"} <= places.keys():
        raise WhichColumnError(f"No header was found that names the sides. {RESULTS.wanted}")
    return places


def check_unplayed(
    sheet: Sheet, meanings: list[str], unplayed: Collection[int], *, none_played: bool
) -> None:
    """Refuse to take rows for unplayed games while a column that is not read may hold their results."""
    rows = [row for row in sheet.rows if row.number in unplayed]
    doubtful = {}
    for at in (at for at, meaning in enumerate(meanings) if not meaning):
        unknown = none_played and not sheet.columns[at]
        cells = (row.cells[at] for row in rows if not is_blank(row.cells[at]))
        if cell := next((cell for cell in cells if unknown or _like_a_result(cell)), ""):
            doubtful[at] = f"{column_name(sheet, at)} (as in {quoted(cell)})"
    if doubtful:
        raise WhichColumnError(
            "Games would be read as unplayed, but their results may be in a column that is not recognised: "
            f"{', '.join(list(doubtful.values())[:10])}."
        )


def _like_a_result(cell: str) -> bool:
    word = phrase(cell)
    verdict = word in VERDICTS or (word in DRAWS and word.startswith(("dr", "ti")))
    return verdict or bool(A_SCORE.search(cell.lower()) or HALVES.fullmatch(cell))


def _as_side(meaning: str) -> str:
    return "team 2" if meaning == "opponent" else meaning


def _place(sheet: Sheet, column: str | int) -> int:
    places = range(len(sheet.headings))
    found = [at for at in places if at == column]
    if isinstance(column, str):
        found = [at for at in places if sheet.headings[at].casefold() == column.casefold()]
        found = found or [at for at in places if letter_of(at) == column.upper()]
    if len(found) > 1:
        letters = " or ".join(map(letter_of, found))
        raise SheetError(f"Several columns are called {quoted(str(column))}. Give its letter: {letters}.")
    if not found:
        there = ", ".join(column_name(sheet, at) for at in places[:30])
        raise SheetError(f"There is no column {quoted(str(column))}. The columns are {there}.")
    return found[0]


def _meaning(text: str) -> str:
    """By its own name, or by any heading that stands for it."""
    meaning = phrase(text) if phrase(text) in MEANINGS else RESULTS.column(text)
    if meaning not in MEANINGS and not (" " in meaning and kind_of(meaning) in ONE_SIDES):
        known = [*(f"{kind}{side}" for kind in ONE_SIDES for side in (1, 2)), *MEANINGS]
        raise SheetError(f"A column cannot be {quoted(text)}. It can be {', '.join(known)}.")
    return meaning


def _cells(sheet: Sheet, *columns: int) -> list[str]:
    return [row.cells[at] for at in columns for row in sheet.rows if row.cells[at]]


def _guesses(sheet: Sheet, teams: Collection[str]) -> list[str]:
    columns = list(sheet.columns)
    if "score" not in map(kind_of, columns):
        columns = [column.replace("points", "score") for column in columns]
    # As in "Team, Score, Team, Score". One score alone holds every side's.
    bare = [at for at, column in enumerate(columns) if column == "score"]
    if len(bare) > 1 or ("score 2" in columns and "score 1" not in columns):
        for number, at in enumerate(bare, 1):
            columns[at] = f"score {number}"
    sides = _sides(sheet, teams)
    statuses = _cells(sheet, columns.index("status")) if "status" in columns else []
    unused = {"team", "player", "opponent", "opposing", "points", "aside"}
    if not EXTRAS.intersection(map(phrase, statuses)):
        unused |= {"bonus", "details"}
    for at, column in enumerate(columns):
        # Many sheets number their games in a column of this name.
        if column == "game" and _counts(_cells(sheet, at)):
            column = "number"
        repeated = column in columns[:at] and " " not in column and column != "winner"
        columns[at] = sides.get(at, "" if repeated or kind_of(column) in unused else column)
    if "number" in columns and "round" not in columns and _are_rounds(sheet, columns.index("number"), sides):
        columns[columns.index("number")] = "round"
    return columns


def _counts(cells: list[str]) -> bool:
    return bool(cells) and all(
        whole_number(cell.casefold().removeprefix("game").strip(" #")) is not None for cell in cells
    )


def _are_rounds(sheet: Sheet, at: int, sides: Collection[int]) -> bool:
    """Whether several games share a number, and no team has two games with the same one."""
    games = defaultdict(set)
    for row in sheet.rows:
        teams = frozenset(row.cells[side] for side in sides if row.cells[side])
        if row.cells[at] and len(teams) > 1:
            games[row.cells[at]].add(teams)
    shared = any(len(each) > 1 for each in games.values())
    apart = all(sum(map(len, each)) == len(frozenset().union(*each)) for each in games.values())
    return shared and apart and _counts(list(games))


def _names(sheet: Sheet, *columns: int) -> set[str]:
    return set(map(name_key, set(_cells(sheet, *columns))))


def _warbands_and_players(sheet: Sheet) -> tuple[list[int], list[int]]:
    """Their columns. An opponent is whichever his names show him to be."""

    def of_kind(*kinds: str) -> list[int]:
        return [at for at, column in enumerate(sheet.columns) if kind_of(column) in kinds]

    warbands, players = of_kind("team", "opposing"), of_kind("player")
    for at in of_kind("opponent"):
        as_player, as_warband = (len(_names(sheet, at) & _names(sheet, *own)) for own in (players, warbands))
        if players and (as_player > as_warband or (as_player == as_warband and len(warbands) != 1)):
            players.append(at)
        else:
            warbands.append(at)
    return warbands, players


def _sides(sheet: Sheet, teams: Collection[str]) -> dict[int, str]:
    """Warbands name the sides, unless the season knows the players, or a warband may be several people's."""
    warbands, players = _warbands_and_players(sheet)
    chosen = players if len(warbands) < 2 else warbands
    if len(players) == len(warbands):
        known = [len(_names(sheet, *each).intersection(teams)) for each in (players, warbands)]
        fielded = _fielded(sheet, warbands, players)
        shared = any(len(who) > 1 or WARBAND_KIND.fullmatch(phrase(name)) for name, who in fielded.items())
        if known[0] > known[1] or (shared and not known[1]):
            chosen = players
    sides, bare = {}, 0
    for at in chosen if len(chosen) > 1 else ():
        kind, _, number = sheet.columns[at].partition(" ")
        if kind in ("opponent", "opposing"):
            sides[at] = "opponent"
        else:
            if not number:
                bare += 1
            sides[at] = f"team {number or bare}"
    return sides


def _fielded(sheet: Sheet, warbands: list[int], players: list[int]) -> dict[str, set[str]]:
    """The players of each warband."""
    fielded = defaultdict(set)
    for row in sheet.rows:
        for warband, player in zip(warbands, players, strict=False):
            if row.cells[warband] and row.cells[player]:
                fielded[name_key(row.cells[warband])].add(name_key(row.cells[player]))
    return fielded


def shared_warbands(sheet: Sheet, meanings: list[str]) -> list[str]:
    """Those that are read as one team, though several people play them."""
    warbands, players = _warbands_and_players(sheet)
    if len(warbands) != len(players) or not all(kind_of(_as_side(meanings[at])) == "team" for at in warbands):
        return []
    names = {name_key(name): name for name in set(_cells(sheet, *warbands))}
    return [names[key] for key, who in _fielded(sheet, warbands, players).items() if len(who) > 1]
