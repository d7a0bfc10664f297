"""Rows that are one game: one for each side, or one pasted twice."""

from collections import defaultdict
from collections.abc import Collection, Hashable

from league.sheets import Sheet
from matches.importing.names import name_key
from matches.importing.reading import Line, Reading, Remark


def drop_repeats(reading: Reading, sheet: Sheet, meanings: list[str], separate: Collection[int]) -> None:
    """The organiser has said that the `separate` rows are games of their own."""
    if "opponent" in meanings:
        _join_sides(reading, separate)
    _drop_copies(reading, sheet, meanings, separate)
    reading.repeats.sort()


def _teams(line: Line) -> tuple[str, ...]:
    return tuple(map(name_key, line.teams))


def _result(line: Line) -> Hashable:
    return frozenset(zip(_teams(line), line.parts, strict=False))


def _occasion(line: Line) -> Hashable:
    return line.round, line.when and line.when.day, line.game


def _join_sides(reading: Reading, separate: Collection[int]) -> None:
    waiting: dict[Hashable, list[Line]] = defaultdict(list)
    seconds = set()
    for line in (line for line in reading.lines if len(line.teams) == 2):
        if others := waiting[_occasion(line), _teams(line)[::-1], _result(line)]:
            first = others.pop(0)
            reading.repeats.append(Remark(line.row, f"{line} is row {first.row} from the other side."))
            seconds.add(line.row)
        else:
            waiting[_occasion(line), _teams(line), _result(line)].append(line)
    alone: dict[Hashable, Line] = {}
    for line in sorted((line for lines in waiting.values() for line in lines), key=lambda line: line.row):
        other = alone.pop((_occasion(line), _teams(line)[::-1]), None)
        if other is None:
            alone[_occasion(line), _teams(line)] = line
        elif seconds or line.round or line.when:
            fault = f"{line} disagrees with the other side's row {other.row}, {other}."
            reading.repeats.append(Remark(line.row, fault))
            if line.row not in separate:
                reading.problems.append(Remark(line.row, f"{fault} Mend one, or say that they played twice."))
    if seconds := seconds.difference(separate):
        # A name that is misspelt in one of a game's two rows leaves both of them alone.
        reading.doubts += [
            Remark(line.row, f"{line} has no row from the other side.") for line in alone.values()
        ]
        rows = ", ".join(map(str, sorted(seconds)[:10])) + ("…" if len(seconds) > 10 else "")
        reading.passed.append(Remark(0, f"Rows that give an earlier game from its other side: {rows}."))
        reading.lines = [line for line in reading.lines if line.row not in seconds]


def _drop_copies(reading: Reading, sheet: Sheet, meanings: list[str], separate: Collection[int]) -> None:
    """A copy is left out if it has a round or a date. Without either, a rematch looks just the same."""
    cells = dict(sheet.rows)
    numbers = [at for at, meaning in enumerate(meanings) if meaning == "number"]
    unread = [at for at, meaning in enumerate(meanings) if not meaning]
    alike: dict[Hashable, int] = {}
    same: dict[Hashable, int] = {}
    copies = set()
    for line in (line for line in reading.lines if not line.bye):
        own = cells[line.row]
        game = _occasion(line), frozenset(_teams(line)), _result(line), *(own[at] for at in numbers)
        # Home and away may be two legs, but a row for each side may come either way round.
        order = None if "opponent" in meanings else _teams(line)
        details = order, line.when, line.scenario, line.casualties, *sorted(own[at] for at in unread)
        like, original = alike.setdefault(game, line.row), same.setdefault((game, details), line.row)
        placed = line.round or line.when
        if original != line.row and placed:
            reading.repeats.append(Remark(line.row, f"{line} repeats row {original}."))
            if line.row not in separate:
                reading.passed.append(reading.repeats[-1])
                copies.add(line.row)
        elif like != line.row and line.parts and line.row not in separate:
            reading.doubts.append(Remark(line.row, f"{line} is like row {like}, and counts as another game."))
    reading.lines = [line for line in reading.lines if line.row not in copies]
