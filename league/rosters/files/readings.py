"""A draft becomes a roster, with or without a warband list."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from league.rosters.files.drafts import Draft, Line, QuestionError, names_note
from league.rosters.files.spelling import Misspelling, did_you_mean, in_lists_words, items_of, types_like
from league.rosters.files.words import FIT, GONE, MISSES_A_GAME, NUMBERS, key_of, role_of
from league.sheets.cells import quoted, tidy
from league.words import worded
from rules.catalogue.hiring import fill_in, priced
from rules.catalogue.lists import WarbandList
from rules.engine.options import TRUTH
from rules.errors import RosterError
from rules.knights import LONGEST_NAME, Role, Roster
from rules.profiles import CHARACTERISTICS, PLAIN_HUMAN
from rules.roster_json import LARGEST_FIGURE, read_roster

MOST_NOTES = 50
NAME_LISTS = ("equipment", "skills")
ALWAYS_STATED = frozenset({"name", "count", *CHARACTERISTICS})


class Filled(NamedTuple):
    """What a model has only from his list: whole `fields`, and `names` among his equipment and skills."""

    fields: frozenset[str] = frozenset()
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """`stated` names the optional fields that the file speaks of at all, as our JSON spells them.

    The others are at their defaults in `roster`, and say nothing about the team. Unless the team
    is `named` within the file, its name is only the file's. `filled` has one for each model.
    """

    roster: Roster
    kind: str
    passed_over: tuple[str, ...]
    stated: frozenset[str]
    named: bool
    army: WarbandList | None
    filled: tuple[Filled, ...]


def reading_of(
    draft: Draft,
    army: WarbandList | None,
    spellings: Mapping[Misspelling, str] | None = None,
    *,
    checking: bool = False,
) -> Reading:
    """When `checking`, an unknown type needs no profile, since he will be named among the problems."""
    notes = list(draft.notes)
    lines = _present(draft, army, notes)
    if not lines:
        raise RosterError(f"This {draft.kind} has no {worded('knights')} in it.")
    _check_headers(draft, army)
    # An item that is moved among one knight's skills says nothing of the others' skills.
    unsaid = {sort for sort in NAME_LISTS if not any(sort in line.knight for line in lines)}
    for line in lines:
        _settle(line, draft.ours, army, spellings or {}, notes)
    # An empty list says "none", but a column of XP that nobody filled in says nothing.
    stated = frozenset(
        key
        for fields in (draft.team, *(line.knight for line in lines))
        for key, value in fields.items()
        if value not in (None, "") or key not in (*NUMBERS, "role", "station")
    )
    named = draft.ours or bool(draft.team.get("name"))
    team = draft.team | {"warband": ""} | ({} if named else {"name": draft.spare_name})
    rows = _filled_in(lines, army, checking) if army else [line.knight for line in lines]
    roster = read_roster(team | {"knights": rows}, [line.place for line in lines])
    filled: list[Filled] = []
    for line, row in zip(lines, rows, strict=True):
        filled += [_filled(line.knight, row)] * int(float(row.get("count") or 1))
    if army:
        roster = _listed(roster, army, spellings or {}, keeps_kind=bool(draft.team.get("warband")))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"And {len(notes) - MOST_NOTES} more."]
    stated -= ALWAYS_STATED | unsaid
    return Reading(roster, draft.kind, tuple(notes), stated, named, army, tuple(filled))


def _check_headers(draft: Draft, army: WarbandList | None) -> None:
    for header in draft.headers:
        if army and "type" in header.fields:
            continue
        missing = [value for value in CHARACTERISTICS if value not in header.fields]
        if "name" not in header.fields and "type" not in header.fields:
            missing.insert(0, "Name")
        if missing:
            raise QuestionError(f"Row {header.row}: the header has no column for {', '.join(missing)}.")


def _present(draft: Draft, army: WarbandList | None, notes: list[str]) -> list[Line]:
    """Copies of the lines of those who are still with the team."""
    lines = []
    for line in draft.lines:
        if line.remark:
            if army is None or army.warrior(line.type) is None:
                continue
            notes.remove(line.remark)
        knight = dict(line.knight)
        status = tidy(str(knight.pop("status", None) or ""))
        dead, alive = _flag(knight.pop("dead", None)), _flag(knight.pop("alive", None))
        if dead or alive is False:
            status = "dead"
        if key_of(status) in GONE:
            who = quoted(tidy(str(knight.get("name") or line.type)))
            notes.append(f"{line.place}: {who} is left out, since his status is {quoted(status)}.")
            continue
        if key_of(status) in MISSES_A_GAME:
            knight["misses"] = knight.get("misses") or 1
        elif key_of(status) not in FIT:
            notes.append(f"{line.place}: the status {quoted(status)} is not used.")
        lines.append(replace(line, knight=knight))
    return lines


def _flag(value: Any) -> bool | None:
    return TRUTH.get(str(value).lower())


def _settle(
    line: Line, ours: bool, army: WarbandList | None, spellings: Mapping[Misspelling, str], notes: list[str]
) -> None:
    """His role, his name and his spells, which files give in many ways or not at all."""
    knight = line.knight
    hero = knight.pop("hero", "")
    if hero not in ("", None) and not knight.get("role"):
        if (is_hero := TRUTH.get(str(hero).lower())) is None:
            raise RosterError(f"{line.place}: hero must be true or false.")
        knight["role"] = Role.HERO if is_hero else Role.HENCHMAN
    knight.update(role_of(knight.get("role")))
    if not ours and not knight.get("name"):
        if "name" in knight and knight.get("type"):
            notes.append(f"{line.place}: the name is empty, so the type stands for it.")
        knight["name"] = knight.get("type")
    spells = knight.pop("spells", [])
    if army:
        knight.update(in_lists_words(army, knight, spells, spellings))
    elif spells:
        notes += names_note(f"Spells of {quoted(knight['name'])}", spells)
    if not ours and not knight.get("role") and not (army and army.warrior(line.type)):
        count = knight.get("count")
        group = {"role": Role.HENCHMAN} if isinstance(count, int | float) and count > 1 else {}
        knight.update(role_of(knight.get("type")) or group)


def _filled_in(lines: list[Line], army: WarbandList, checking: bool) -> list[dict[str, Any]]:
    rows = []
    led = any(_flag(line.knight.get("leader")) for line in lines)
    for line in lines:
        knight = dict(line.knight)
        if led:
            knight["leader"] = knight.get("leader") or False
        if army.warrior(line.type):
            # What is no list of names stays as it is, for `read_roster` to refuse.
            odd = {sort: knight.pop(sort) for sort in NAME_LISTS if items_of(knight, sort) is None}
            knight = fill_in(army, knight) | odd
        elif line.lacks_profile and checking:
            knight |= PLAIN_HUMAN._asdict()
        elif line.lacks_profile:
            raise QuestionError(_unknown_type(line, army))
        rows.append(knight)
    return rows


def _unknown_type(line: Line, army: WarbandList) -> str:
    name, warband = tidy(str(line.knight.get("name") or "")[:LONGEST_NAME]), army.warband
    wrong = f"{quoted(line.type)} is not on the {warband.name} list" if line.type else "he has no type"
    hint = did_you_mean(types_like(army, line.type)) or f"The types are: {', '.join(warband.warriors)}."
    return f"{line.place} ({name}): {wrong}, and the file gives him no profile. {hint}"


def _filled(given: dict[str, Any], row: dict[str, Any]) -> Filled:
    if row is given:
        return Filled()
    fields = (name.lower() for name in (*CHARACTERISTICS, "xp", "role") if given.get(name) in (None, ""))
    before, after = (
        Counter(name for sort in NAME_LISTS for name in each.get(sort) or []) for each in (given, row)
    )
    return Filled(frozenset(fields), tuple((after - before).elements()))


def _listed(
    roster: Roster, army: WarbandList, spellings: Mapping[Misspelling, str], *, keeps_kind: bool
) -> Roster:
    knights = [priced(army, knight) for knight in roster.knights]
    stash = in_lists_words(army, {"stash": list(roster.stash)}, [], spellings)["stash"]
    return replace(
        roster,
        knights=tuple(replace(knight, cost=min(knight.cost, LARGEST_FIGURE)) for knight in knights),
        warband=army.warband.key,
        kind=roster.kind if keeps_kind and roster.kind else army.warband.name,
        stash=tuple(stash),
    )
