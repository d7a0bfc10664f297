"""A results sheet, as games. Nothing here needs the database."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from league.errors import LeagueError
from league.sheets import Row, Sheet, SheetError, whole_number
from league.sheets.cells import quoted
from league.sheets.dates import When, read_date
from matches.importing.choices import Background, Choices, WhichTabError
from matches.importing.column_mapping import check_unplayed, column_name, places_of, shared_warbands
from matches.importing.columns import IGNORE
from matches.importing.extra_rows import EXTRAS, Extra, read_extra
from matches.importing.names import name_key, sides_named
from matches.importing.outcomes import LOSS, Part, read_parts, tell
from matches.importing.scores import is_blank, phrase
from matches.importing.years import Dates
from rules.engine.options import Options
from rules.knights import LONGEST_NAME
from rules.registry import GAMES

LONGEST_CELL = 20_000
MOST_CASUALTIES = 9999
MOST_PROBLEMS_TOLD = 20
ROUND = re.compile(r"(?:(?:[a-z]+ ){0,2})(\d{1,5})(?: st| nd| rd| th)?(?: round| week)?")
ROUND_HEADING = re.compile(r"(?:round|week|matchday|r) (\d{1,5})\b.*")
NOT_LEAGUE = re.compile(
    r"\b(?:play ?offs?|(?:semi|quarter)?finals?|semis?|[qs]f|round of|knock ?out|settlement|tourney game)\b"
)
NOT_COUNTED = {"called off", "cancelled", "canceled", "void", "abandoned", "struck out", "friendly"}
LEAGUE, OPEN_PLAY = "league", "open play"
STAGES = {LEAGUE: False, OPEN_PLAY: True}
FAULT = re.compile(r"#(?:REF!|NAME\?|N/A|VALUE!|DIV/0!|ERROR!|#+)")


class Remark(NamedTuple):
    row: int
    text: str

    def __str__(self) -> str:
        return f"Row {self.row}: {self.text}" if self.row else self.text


class BadRowsError(LeagueError):
    def __init__(self, problems: Iterable[Remark]) -> None:
        every = sorted(problems)
        self.problems = [str(problem) for problem in every[:MOST_PROBLEMS_TOLD]]
        if more := every[MOST_PROBLEMS_TOLD:]:
            self.problems.append(f"And {len(more)} more, from row {more[0].row} on.")
        super().__init__("\n".join(["Nothing was imported.", *self.problems]))


@dataclass(frozen=True)
class Line:
    """One row. It is a bye if it has one team, and unplayed if it has no parts.

    `open_play` is None unless the sheet gives the stage. `uncounted` are the sides for which it is no game.
    """

    row: int
    teams: tuple[str, ...]
    parts: tuple[Part, ...] = ()
    casualties: tuple[int, ...] = ()
    round: int | None = None
    when: When | None = None
    game: str = ""
    options: Options | None = None
    scenario: str = ""
    open_play: bool | None = None
    uncounted: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.teams[0]} has a bye" if self.bye else tell(self.teams, self.parts)

    @property
    def bye(self) -> bool:
        return len(self.teams) == 1


@dataclass
class Reading:
    """`passed` is what was left out, and `doubts` what was read but is worth a look.

    `repeats` are the rows that were taken for an earlier game, or would be if they were not `separate`.
    """

    columns: list[str]
    lines: list[Line] = field(default_factory=list)
    extras: list[Extra] = field(default_factory=list)
    passed: list[Remark] = field(default_factory=list)
    doubts: list[Remark] = field(default_factory=list)
    repeats: list[Remark] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)


def read_results(sheet: Sheet, meanings: list[str], choices: Choices, season: Background) -> Reading:
    if sheet.other_tabs:
        tabs = ", ".join(map(quoted, [sheet.tab, *sheet.other_tabs]))
        raise WhichTabError(f"Several tabs hold games: {tabs}.")
    places = places_of(sheet, meanings)
    read = [sheet.headings[at] or column_name(sheet, at) for at in places.values()]
    reading = Reading(read, passed=_unread(sheet, meanings, places))
    dated = {row.number: row.cells[places["date"]] for row in sheet.rows if "date" in places}
    dates = Dates(dated, choices.dates, season)
    _read_rows(reading, sheet, places, dates)
    if not (reading.lines or reading.extras or reading.problems):
        raise SheetError("There are no league games below the header.")
    unplayed = {line.row for line in reading.lines if not line.parts and not line.bye}
    check_unplayed(sheet, meanings, unplayed, none_played=not any(line.parts for line in reading.lines))
    if settled := [
        line.when.day for line in reading.lines if line.when and dated[line.row] in dates.yearless
    ]:
        span = f"{min(settled):%d %b %Y} to {max(settled):%d %b %Y}"
        reading.doubts.append(Remark(0, f"The dates without a year are taken to run from {span}."))
    for name in shared_warbands(sheet, meanings):
        reading.doubts.append(Remark(0, f"{name} has several players, and is read as one side."))
    _hold_dates(reading, dated, dates)
    return reading


def _read_rows(reading: Reading, sheet: Sheet, places: Mapping[str, int], dates: Dates) -> None:
    full = [row for row in sheet.rows if sum(map(bool, row.cells)) > 1]
    last = full[-1].number if full else 0
    names = {row.cells[at] for row in full for column, at in places.items() if column.startswith("team ")}
    above = [] if "round" in places else [*(row.cells for row in sheet.titles[-1:]), [sheet.tab]]
    round, playoffs = next(filter(None, map(_heading, above)), None), False
    results = {row.cells[places["result"]] for row in full if "result" in places}
    for row in sheet.rows:
        cells = {column: row.cells[at] for column, at in places.items()}
        first, *more = filter(None, row.cells)
        try:
            if phrase(cells.get("status", "")) in EXTRAS:
                reading.extras.append(read_extra(row.number, cells))
            elif number := _heading(row.cells):
                round, playoffs = number, False
            elif not more and first in names:
                raise SheetError(f"{first} has no opponent.")
            elif not more and NOT_LEAGUE.match(phrase(first)):
                playoffs = True
            elif _is_note(row, cells, below=row.number > last):
                reading.passed.append(Remark(row.number, f"{quoted(first)} is not a game."))
            else:
                # A round that is named once, as in merged cells, holds for the rows below.
                if not is_blank(text := cells.get("round", "")):
                    playoffs = bool(NOT_LEAGUE.search(phrase(text)))
                    round = round if playoffs else _round(text)
                if reason := _left_out(cells, playoffs):
                    reading.passed.append(Remark(row.number, reason))
                elif len(row.cells) > len(sheet.columns):
                    raise SheetError("it has more cells than the header. Put a name with a comma in quotes.")
                elif cells.get("result") == "V" and "D" in results:
                    raise SheetError(
                        "“V” and “D” may be victory and defeat, or versus and draw. Write them out."
                    )
                else:
                    _add(reading, _line(row.number, cells, round, dates))
        except SheetError as error:
            reading.problems.append(Remark(row.number, str(error)))


def _hold_dates(reading: Reading, dated: Mapping[int, str], dates: Dates) -> None:
    """A date that is given once, as merged cells are in a CSV, holds for the empty cells below in its round.

    It does not hold for a second, unplayed game of a team, which is more likely still to be arranged.
    """
    places = {line.row: at for at, line in enumerate(reading.lines)}
    above: When | SheetError | None = None
    that_day: list[Line] = []
    held = []
    for row, text in dated.items():
        if text:
            above, that_day = dates.read_as[text], []
        if row not in places or not isinstance(above, When):
            continue
        line = reading.lines[places[row]]
        again = not line.parts and any(set(line.teams) & set(other.teams) for other in that_day)
        if again or (that_day and line.round != that_day[0].round):
            above = None
        elif not text:
            reading.lines[places[row]] = replace(line, when=above)
            held.append(row)
        that_day.append(line)
    if held:
        reading.doubts.append(Remark(held[0], "an empty date is taken to be the one above, from here on."))


def _unread(sheet: Sheet, meanings: list[str], places: Mapping[str, int]) -> list[Remark]:
    passed = [Remark(number, "a totals row.") for number in sheet.totals]
    used = set(places.values())
    unread = [
        column_name(sheet, at)
        for at, heading in enumerate(sheet.headings)
        if at not in used and meanings[at] != IGNORE and (heading or any(row.cells[at] for row in sheet.rows))
    ]
    if unread:
        passed.append(Remark(0, f"Columns not read: {', '.join(unread)}."))
    if tabs := [quoted(tab) for tab in sheet.tabs if tab != sheet.tab]:
        passed.append(Remark(0, f"The tab {quoted(sheet.tab)} was read, and not {', '.join(tabs)}."))
    return passed


def _heading(cells: list[str]) -> int | None:
    """The number of a row that says only "Round 3"."""
    filled = list(filter(None, cells))
    found = ROUND_HEADING.fullmatch(phrase(filled[0])) if len(filled) == 1 else None
    return int(found[1]) if found else None


def _is_note(row: Row, cells: Mapping[str, str], *, below: bool) -> bool:
    """A row with nothing in the columns of a game, a comment, or a few words under the last game."""
    first, *more = filter(None, row.cells)
    about = ("round", "date", "time", "game", "stage", "status", "scenario", "number")
    if not any(text.strip("-–—:=") for column, text in cells.items() if column not in about):
        return True
    return not more and (below or first.startswith("#"))


def _left_out(cells: Mapping[str, str], playoffs: bool) -> str:
    if playoffs or NOT_LEAGUE.search(phrase(cells.get("stage", ""))):
        return "a play-off, a settlement match or part of a tourney, which is no league game."
    for column in ("status", "stage", "score", "result"):
        if phrase(cells.get(column, "")) in NOT_COUNTED:
            return f"it is marked {quoted(cells[column])}."
    return ""


def _round(text: str) -> int:
    found = ROUND.fullmatch(phrase(text))
    number = whole_number(text) or (int(found[1]) if found and not text.startswith("-") else 0)
    if not number:
        raise SheetError(f"the round {quoted(text)} is not a number from 1 up.")
    return number


def _add(reading: Reading, line: Line) -> None:
    if line.bye and line.round is None:
        reading.passed.append(Remark(line.row, "a bye, in no round."))
        return
    reading.lines.append(line)
    scored = [(part.score, part.outcome == LOSS) for part in line.parts if part.score is not None]
    top = [score for score, lost in scored if not lost]
    # A battle can be won with fewer kills, so this is no error.
    if top and (max(scored)[0] > max(top) or (len(top) == len(scored) and len(set(top)) > 1)):
        reading.doubts.append(Remark(line.row, f"{line} goes by the winner, and not by the scores."))


def _line(row: int, cells: Mapping[str, str], round: int | None, dates: Dates) -> Line:
    if any(len(text) > LONGEST_CELL for text in cells.values()):
        raise SheetError("a cell is far too long.")
    sides = _sides(cells)
    bye = any(phrase(cells.get(column, "")) == "bye" for column in ("status", "score", "result"))
    # Tiltyard's own sheets mark a bye by its status, so that a team may be called Bye.
    if len(sides) == 2 and not cells.get("status"):
        sides = {number: name for number, name in sides.items() if phrase(name) != "bye"}
        bye |= len(sides) == 1
    teams = tuple(sides.values())
    if len(teams) < 2 and not (teams and bye):
        raise SheetError(f"{teams[0]} has no opponent." if teams else "it names no side.")
    if len(scenario := cells.get("scenario", "")) > LONGEST_NAME:
        raise SheetError(f"the scenario's name is longer than {LONGEST_NAME} characters.")
    game, options = _game(cells.get("game", ""))
    return Line(
        row=row,
        teams=teams,
        parts=read_parts(cells, teams, list(sides)) if len(teams) > 1 else (),
        casualties=tuple(_casualties(cells.get(f"casualties {number}", "")) for number in sides),
        round=round,
        when=_when(cells, dates),
        game=game,
        options=options,
        scenario=scenario,
        open_play=STAGES.get(phrase(cells.get("stage", ""))),
        uncounted=_uncounted(cells.get("uncounted", ""), teams),
    )


def _sides(cells: Mapping[str, str]) -> dict[int, str]:
    """The teams, by the numbers of their columns."""
    sides = {int(column[5:]): name for column, name in cells.items() if column.startswith("team ")}
    if "teams" in cells:
        names = re.split(r" vs?\.? ", cells["teams"], flags=re.IGNORECASE)
        sides = dict(enumerate(names if len(names) > 1 else re.split(r"[;,]", names[0]), 1))
    elif "loser" in cells:
        sides = {1: cells.get("winner", ""), 2: cells["loser"]}
    sides = {
        n: name.strip() for n, name in sorted(sides.items()) if name.strip(" -–—") not in ("", "N/A", "n/a")
    }
    seen = set()
    for name in sides.values():
        if len(name) > LONGEST_NAME:
            raise SheetError(f"the name {quoted(name)} is longer than {LONGEST_NAME} characters.")
        if FAULT.fullmatch(name):
            raise SheetError(f"{quoted(name)} is the spreadsheet's own error, and not a name.")
        if name_key(name) in seen:
            raise SheetError(f"{name} cannot play itself.")
        seen.add(name_key(name))
    return sides


def _uncounted(text: str, teams: Sequence[str]) -> tuple[int, ...]:
    sides = sides_named(text, teams) if text else set()
    if sides is None:
        raise SheetError(f"{quoted(text)}, for which it does not count, is not one of its sides.")
    return tuple(sorted(sides))


def _casualties(text: str) -> int:
    number = 0 if is_blank(text) else whole_number(text)
    if number is None or number > MOST_CASUALTIES:
        raise SheetError(f"{quoted(text)} is not a number of casualties.")
    return number


def _when(cells: Mapping[str, str], dates: Dates) -> When | None:
    if is_blank(text := cells.get("date", "")):
        return None
    when = dates.read(text)
    if when.at is None and re.fullmatch(
        r"\d\d?(?::\d\d){1,2}(?: ?[ap]m)?", at := cells.get("time", "").lower()
    ):
        return read_date(f"{when.day} {at}", dates.order)
    return when


@lru_cache(64)
def _game(text: str) -> tuple[str, Options | None]:
    """By its key or its name, or by a title with options, such as "Joust (Empire style)"."""
    name, _, notes = text.removesuffix(")").partition("(")
    word = {"mordheim": "battle", "jousting": "joust"}.get(phrase(name), phrase(name))
    game = next((game for game in GAMES.values() if word in (game.key, phrase(game.name))), None)
    if game is None:
        if is_blank(text):
            return "", None
        raise SheetError(f"there is no game {quoted(text)}. The games are {', '.join(GAMES)}.")
    chosen = {
        option.name: value
        for option in game.options
        for value in option.choices or (True, False)
        if option.describe(value) in notes.split(", ")
    }
    return game.key, game.read_options(chosen) if chosen else None
