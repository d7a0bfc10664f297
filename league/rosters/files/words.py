"""What other people's files call a roster's fields, and how they write their values."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any

from league.sheets import Layout, whole_number
from league.sheets.cells import words_of
from rules.campaign.injuries import CONDITIONS, NAMES
from rules.catalogue.lists import WarbandList
from rules.knights import LONGEST_NAME, Role, name_key
from rules.profiles import CHARACTERISTICS
from rules.roster_json import INJURIES, LONGEST_TEXT, MOST_STASHED

KNIGHT_WORDS = {
    "name": "name, names, knight, knight name, warrior, warrior name, fighter, fighter name, model name, "
    "unit name, hero name, group name, character, character name, custom name, nom",
    "type": "type, warrior type, knight type, unit type, model type, fighter type, class, unit, model",
    "role": "role, category, rank, hero henchman, hero or henchman",
    "hero": "hero, is hero",
    "count": "count, qty, quantity, head count, models, number, no, number of models, no of models, "
    "model count, group size, amount, nombre",
    "M": "m, move, movement, mv, mov, mouvement",
    "WS": "ws, weapon skill, cc",
    "BS": "bs, ballistic skill, ct",
    "S": "s, strength, str, f",
    "T": "t, toughness, tough, e",
    "W": "w, wounds, wound, pv",
    "I": "i, initiative, init, ini",
    "A": "a, attacks, attack, att, atk",
    "Ld": "ld, leadership, cd",
    "xp": "xp, exp, experience, experience points, total xp, total exp, total experience, starting xp",
    "skills": "skills, skill, skill #, abilities, competences",
    "equipment": "equipment, equipment #, gear, wargear, items, item #, weapons, weapon, weapon #, armour, "
    "armours, armor, armors, weapons armour, weapons and armour, mount, misc, miscellaneous, equipement",
    "injuries": "injuries, injury, injury #, serious injuries, blessures",
    "misses": "misses, games to miss, miss next game, mng",
    "cost": "cost, price, cost each, gold cost, points, pts, gc",
    "race": "race, species, ethnicity",
    "leader": "leader, is leader",
    "large": "large, is large, large creature, is large creature",
    "upkeep": "upkeep",
    "rating": "rating",
    "named_character": "named character",
    "deeds": "deeds",
    "status": "status, state",
    "dead": "dead, is dead, deceased",
    "alive": "alive, is alive",
}
TEAM_WORDS = {
    "team": "team, team name, warband name, roster name",
    "warband": "warband, warband list",
    "kind": "kind, faction, team kind, team type, warband type, warband kind, warband id",
    "motto": "motto",
    "station": "station",
    "gold": "gold, treasury, cash, gold crowns, crowns, gold in hand",
    "shards": "shards, wyrd, wyrdstone, wyrdstone shards, treasure, treasures",
    "stash": "stash, stored equipment",
}
LISTS = ("skills", "equipment", "injuries", "deeds", "stash")
NUMBERS = ("count", "xp", "misses", "cost", "upkeep", "rating", "gold", "shards")
FLAGS = ("hero", "leader", "large", "named_character", "dead", "alive")
# They are read into the other fields, and no roster has them.
ONLY_READ = ("hero", "status", "dead", "alive")

# The words of a status.
GONE = ("dead", "died", "killed", "slain", "deceased", "kia", "rip", "retired", "dismissed", "left", "sold")
MISSES_A_GAME = ("missnextgame", "missesnextgame", "missingnextgame", "missgame", "mng")
FIT = ("", "active", "alive", "fit", "ok", "ready", "healthy", "well")

ROLES: dict[str, dict[str, Any]] = {
    word: fields
    for words, fields in (
        ("hero heroes heros heroine champion", {"role": Role.HERO}),
        ("leader", {"role": Role.HERO, "leader": True}),
        (
            "henchman henchmen henchwoman hench henchmangroup henchmengroup henchmangroups henchmengroups "
            "group hommedemain hommesdemain",
            {"role": Role.HENCHMAN},
        ),
        ("hiredsword hiredswords mercenary franctireur francstireurs", {"role": Role.HIRED_SWORD}),
        ("dramatispersona dramatispersonae", {"role": Role.HIRED_SWORD, "named_character": True}),
    )
    for word in words.split()
}
DASHES = ("-", "–", "—")
NOTHING = ("", *DASHES, "none", "n/a")
TICKS = {"y": True, "x": True, "✓": True, "✔": True, "n": False}
ITEM = re.compile(
    r'"(?P<exact>(?:[^"]|"")*)" ?(?=[,;]|$)|(?P<loose>(?:\([^()]*\)|[^,; ])(?:\([^()]*\)|[^,;])*)'
)
SEVERAL = re.compile(r"([1-9][0-9]?) ?[x×] (.+)|(.+) \(?[x×] ?([1-9][0-9]?)\)?", re.IGNORECASE)
# Outside any brackets.
JOINED = re.compile(r"( ?[&+] ?(?![0-9]+(?![ ]?[x×]))| and )(?![^()]*\))", re.IGNORECASE)
ALIKE_INJURY = 0.9
COMMON = WarbandList()


def _is_header(columns: Collection[str]) -> bool:
    """Most of the nine values will do, so that an error can name the one that is missing."""
    return sum(value in columns for value in CHARACTERISTICS) > len(CHARACTERISTICS) // 2


WANTED = (
    f"A roster needs a row with Name and Type, or with Name, {', '.join(CHARACTERISTICS)}, "
    "and its models below that."
)
ROSTER = Layout(
    KNIGHT_WORDS | TEAM_WORDS,
    _is_header,
    WANTED,
    free_form=True,
)
TYPES_ONLY = Layout(
    ROSTER.synonyms,
    lambda columns: "type" in columns,
    WANTED,
    free_form=True,
)


def key_of(text: str) -> str:
    return "".join(words_of(text[:LONGEST_TEXT]))


def field_of(heading: str) -> str:
    """The field that a heading or a key stands for, or nothing. "Skill 2" is more of the skills."""
    return ROSTER.column(heading).partition(" ")[0]


def role_of(text: Any) -> dict[str, Any]:
    return ROLES.get(key_of(text), {}) if isinstance(text, str) else {}


def plain(field: str, value: Any) -> Any:
    """As our own JSON has it. What is not understood stays as it is, for `read_roster` to refuse."""
    if field == "misses" and isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    if field in CHARACTERISTICS:
        return _characteristic(value)
    if field in LISTS:
        return split_list(value, joined=field != "deeds")
    if field in (*NUMBERS, *FLAGS, "role", "station") and value.lower() in NOTHING:
        return ""
    if field in ("dead", "alive") and key_of(value) in (*GONE, "alive"):
        return (key_of(value) in GONE) == (field == "dead")
    if field in FLAGS:
        return TICKS.get(value.lower(), value)
    if field == "misses" and value.lower() in ("yes", "no", "true", "false"):
        return int(value.lower() in ("yes", "true"))
    if field in NUMBERS:
        number = whole_number(re.sub(r"(?i)^[x×] ?| ?(?:gc|gold|crowns|xp|pts|[x×])$", "", value))
        return value if number is None else number
    return value


def _characteristic(text: str) -> str:
    """`4 + 1` is 5. Of `3(4)`, the figure in brackets is what a weapon or a mount makes it."""
    bare = re.sub(r"""(?<=[0-9]) ?(?:\(\+?[0-9]{1,2}\)|["”″*]|'')$""", "", text)
    if re.fullmatch(r"[0-9]{1,2}(?: ?[+-] ?[0-9]{1,2}){1,9}", bare):
        total = sum(map(int, re.findall(r"[+-]?[0-9]+", bare.replace(" ", ""))))
        return str(total) if total >= 0 else text
    return bare


def injury_named(text: str) -> str:
    """As the chart knows it, or nothing. Of "Madness: Frenzy", the last part that is known says the most."""
    if name_key(text) in INJURIES:
        return text
    for part in reversed(re.split(r"[:(]| [-–] ", text[:LONGEST_NAME])):
        if close := get_close_matches(name_key(part.strip(" )")), INJURIES, n=1, cutoff=ALIKE_INJURY):
            result, condition = INJURIES[close[0]]
            return NAMES[result] if result else CONDITIONS[condition]
    return ""


def _counted(item: str) -> list[str]:
    if several := SEVERAL.fullmatch(item):
        return [several[2] or several[3]] * int(several[1] or several[4])
    return [] if item.lower() in NOTHING else [item]


def _is_known(text: str) -> bool:
    name = next(iter(_counted(text)), "")
    return bool(COMMON.item(name) or COMMON.skill(name)) or name_key(name) in INJURIES


def _unjoined(text: str) -> list[str]:
    """ "Sword & Shield" is two things, but "Rope & Hook" is one, and so is what has no part that is known."""
    first, *rest = JOINED.split(text) if len(text) <= LONGEST_TEXT else [text]
    parts = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        whole = parts[-1] + joint + part
        if _is_known(whole) or (joint.lower() == " and " and not _is_known(part)):
            parts[-1] = whole
        else:
            parts.append(part)
    return parts if len(parts) > 1 and any(map(_is_known, parts)) else [text]


def split_list(text: str, *, joined: bool = True) -> list[str]:
    """At commas and semicolons, but not within brackets or quotation marks. "2 x Dagger" is two."""
    items: list[str] = []
    for found in ITEM.finditer(text):
        if found["exact"] is not None:
            items.append(found["exact"].replace('""', '"'))
        else:
            loose = found["loose"].strip()
            items += [item for part in (_unjoined(loose) if joined else [loose]) for item in _counted(part)]
        if len(items) > MOST_STASHED:
            break
    return items


def join_list(items: Iterable[str]) -> str:
    """What `split_list` takes apart again, whatever the names hold."""
    return ", ".join(
        item
        if '"' not in item and split_list(f"{item}, a)") == [item, "a)"]
        else '"' + item.replace('"', '""') + '"'
        for item in items
    )
