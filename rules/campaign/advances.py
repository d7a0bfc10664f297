"""Advances: when they are earned, what they give, and how high a value may go (C12 to C14)."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from rules.engine.prompts import Choice, Play, ask, choose, die, roll
from rules.engine.setup import Entrant, entrant_id
from rules.knights import LONGEST_NAME, Knight, Role, Trait, name_key
from rules.profiles import CHARACTERISTICS, HIGHEST, Profile, value_named

HERO_THRESHOLDS = (2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
HENCHMAN_THRESHOLDS = (2, 5, 9, 14)

MAXIMA = {
    "human": Profile(4, 6, 6, 4, 4, 3, 6, 4, 9),
    "elf": Profile(5, 7, 7, 4, 4, 3, 9, 4, 10),
    "dwarf": Profile(3, 7, 6, 4, 5, 3, 5, 4, 10),
    "halfling": Profile(4, 5, 7, 3, 3, 3, 9, 4, 10),
    "ogre": Profile(6, 6, 5, 5, 5, 5, 6, 5, 9),
    "orc": Profile(4, 6, 6, 4, 5, 3, 5, 4, 9),
    "goblin": Profile(4, 5, 6, 4, 4, 3, 6, 4, 7),
    "skaven": Profile(6, 6, 6, 4, 4, 3, 7, 4, 7),
    "vampire": Profile(6, 8, 6, 7, 6, 4, 9, 4, 10),
    "possessed": Profile(6, 8, 0, 6, 6, 4, 7, 5, 10),
    # The errata raise his M from 4.
    "beastman": Profile(5, 7, 6, 4, 5, 4, 6, 4, 9),
    "ghoul": Profile(5, 5, 2, 4, 5, 3, 5, 5, 7),
    "ungor": Profile(6, 6, 6, 4, 4, 3, 7, 4, 7),
    "centigor": Profile(9, 7, 6, 4, 5, 4, 6, 4, 9),
    "minotaur": Profile(6, 6, 5, 5, 5, 5, 6, 5, 9),
    "black orc": Profile(4, 7, 6, 5, 6, 3, 5, 4, 9),
    "hobgoblin": Profile(4, 5, 5, 4, 4, 3, 5, 3, 8),
    "pestilens skaven": Profile(5, 6, 6, 4, 5, 3, 7, 4, 7),
    "saurus": Profile(4, 6, 0, 5, 5, 3, 4, 4, 10),
    "skink": Profile(6, 5, 6, 4, 3, 3, 7, 4, 8),
    "werecreature": Profile(8, 6, 0, 6, 5, 4, 7, 4, 9),
    "tomb lord": Profile(4, 6, 6, 5, 5, 5, 5, 4, 9),
    "liche priest": Profile(4, 6, 6, 4, 4, 3, 6, 4, 9),
    "liche": Profile(5, 4, 4, 4, 4, 8, 6, 3, 10),
    "grave guard": Profile(5, 5, 5, 4, 4, 4, 5, 4, 10),
    "bull centaur": Profile(8, 7, 6, 5, 5, 4, 6, 5, 10),
    "hashut bull centaur": Profile(7, 7, 3, 5, 5, 4, 4, 5, 9),
    "marauder": Profile(4, 7, 7, 4, 4, 3, 7, 4, 9),
    "chaos warrior": Profile(4, 8, 8, 5, 5, 3, 8, 5, 9),
}
NO_MAXIMA = Profile(*[HIGHEST] * len(CHARACTERISTICS))

# By 2D6. A hero's other totals are a skill, and a henchman's a promotion.
HERO_VALUES = {6: ("S", "A"), 7: ("WS", "BS"), 8: ("I", "Ld"), 9: ("W", "T")}
HERO_CHOOSES_ON = 7
HENCHMAN_VALUES = {
    2: ("I",),
    3: ("I",),
    4: ("I",),
    5: ("S",),
    6: ("WS", "BS"),
    7: ("WS", "BS"),
    8: ("A",),
    9: ("Ld",),
}


TABLES_OF_THE_PROMOTED = 2
# The one thing that raises a racial maximum.
TRAINING_MANUAL = name_key("Training Manual")
ROLL_SPELL, ROLL_AGAIN, MAKE_EASIER = "a new spell", "roll again", "lower its difficulty by 1"
HERO_ROLL = "2 to 5, or 10 to 12, is a skill. 6 is S or A, 7 WS or BS, 8 I or Ld, and 9 W or T."
HENCHMAN_ROLL = "2 to 4 is I, 5 S, 6 or 7 WS or BS, 8 A and 9 Ld."


@dataclass(frozen=True)
class Lessons:
    """What a hero may learn (W12, W13). `spells` is his lore in the order of the D6.

    `tables` has the skills of each table, for one who was a henchman and has yet to pick his own.
    """

    skills: Sequence[str] = ()
    spells: Sequence[str] = ()
    without_difficulty: Sequence[str] = ()
    tables: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Advance:
    """What the knight of that roster number took for reaching `at_xp`: nothing, if he has it all.

    A spell that he takes again is 1 easier to cast.
    """

    number: int
    at_xp: int
    characteristic: str = ""
    skill: str = ""
    promoted: bool = False
    tables: Sequence[str] = ()

    def applied_to(self, knight: Knight) -> Knight:
        raised = (self.characteristic,) if self.characteristic else ()
        return replace(
            knight,
            profile=knight.profile.changed(dict.fromkeys(raised, 1)),
            raised=knight.raised + raised,
            skills=knight.skills + ((self.skill,) if self.skill else ()),
            role=Role.HERO if self.promoted else knight.role,
            advanced_to=self.at_xp,
        )


def thresholds_for(role: str) -> tuple[int, ...]:
    return HERO_THRESHOLDS if role == Role.HERO else HENCHMAN_THRESHOLDS


def advanced_to(role: str, starting_xp: int, promotions: Sequence[bool]) -> int:
    """The XP that his advances took to earn. `promotions` says of each, in order, if it made him a hero."""
    xp = starting_xp
    for promoted in promotions:
        xp = next((threshold for threshold in thresholds_for(role) if threshold > xp), xp)
        role = Role.HERO if promoted else role
    return xp


def advances_earned(role: str, xp: int) -> int:
    return bisect_right(thresholds_for(role), xp)


def moved_by(role: str, xp: int, advances: int) -> int:
    """The threshold that lies so many advances above that XP, or below it."""
    steps = (0, *thresholds_for(role))
    return steps[max(0, min(advances_earned(role, xp) + advances, len(steps) - 1))] if advances else xp


def group_of(knight: Knight) -> object:
    """Equal for the henchmen of one group, who share their experience and their advances."""
    if knight.role != Role.HENCHMAN:
        return knight.number
    return knight.group or knight.number, knight.xp, tuple(advances_owed(knight))


def advances_owed(knight: Knight) -> list[int]:
    """The thresholds that he has passed since his starting XP and his last advance."""
    if not knight.gains_xp:
        return []
    return [xp for xp in thresholds_for(knight.role) if knight.advanced_to < xp <= knight.xp]


def can_rise(knight: Knight, values: Sequence[str]) -> list[str]:
    maxima = MAXIMA.get(knight.race.strip().lower(), NO_MAXIMA)
    if knight.has(TRAINING_MANUAL):
        maxima = maxima.changed({"WS": 1})
    spent = knight.raised if knight.role == Role.HENCHMAN else ()
    return [v for v in values if getattr(knight.profile, v) < getattr(maxima, v) and v not in spent]


def _actor(knight: Knight) -> Entrant:
    return Entrant(entrant_id(0, knight.number), 0, knight)


def why_not_learn(knight: Knight, skill: object) -> str | None:
    if not isinstance(skill, str) or not 0 < len(skill.strip()) <= LONGEST_NAME or not skill.isprintable():
        return f"Name the skill or spell, in up to {LONGEST_NAME} letters."
    if value := value_named(skill):
        return f"“{skill}” is the value {value}, and not a skill or a spell."
    return f"{knight.name} has {skill} already." if knight.has(name_key(skill)) else None


def hero_advance(knight: Knight, at_xp: int, lessons: Lessons | None, news: str = "") -> Play[Advance]:
    """For a hero or a hired sword. Without `lessons` he may name any skill or spell, once."""
    actor = _actor(knight)
    tables: list[str] = []
    if lessons and lessons.tables:
        while len(tables) < min(TABLES_OF_THE_PROMOTED, len(lessons.tables)):
            about = f"{news} Pick his {'second' if tables else 'first'} table of skills.".strip()
            tables.append(
                (yield from ask(choose(actor, "table", sorted({*lessons.tables} - {*tables}), about)))
            )
        lessons = replace(lessons, skills=[*lessons.skills, *(s for t in tables for s in lessons.tables[t])])
    taken = partial(Advance, knight.number, at_xp, tables=tuple(tables))
    total = sum((yield from roll(actor, "advance", 2, about=f"{news} {HERO_ROLL}".strip())))
    if total not in HERO_VALUES and (skill := (yield from _learn(knight, lessons, f"{total} is a skill."))):
        return taken(skill=skill)
    values = can_rise(knight, HERO_VALUES.get(total, ()))
    about = f"{total} raises {' or '.join(HERO_VALUES.get(total, ['a value']))}."
    if len(values) == 2 and total != HERO_CHOOSES_ON:
        face = yield from die(actor, "which value", about=f"{about} 1 to 3 is {values[0]}.")
        values = [values[0] if face <= 3 else values[1]]
    if not values:
        values, about = (
            can_rise(knight, CHARACTERISTICS),
            f"He has all that {total} gives, so pick any value.",
        )
    return taken((yield from ask(choose(actor, "value", values, about))) if values else "")


def _learn(knight: Knight, lessons: Lessons | None, about: str) -> Play[str]:
    """It is empty if there is nothing left for him."""
    actor = _actor(knight)
    if lessons is None:
        naming = Choice(
            "skill or spell", actor.side, actor.id, check=partial(why_not_learn, knight), about=about
        )
        return str((yield naming))
    options = [skill for skill in dict.fromkeys(lessons.skills) if not knight.has(name_key(skill))]
    spent = [spell for spell in lessons.without_difficulty if knight.has(name_key(spell))]
    if set(lessons.spells) - set(spent):
        options.append(ROLL_SPELL)
    skill: str = (yield from ask(choose(actor, "skill", options, about))) if options else ""
    about = "The die picks it from his lore."
    while skill == ROLL_SPELL:
        face = yield from die(actor, "spell", len(lessons.spells), about)
        spell = lessons.spells[face - 1]
        about = f"{face} is {spell}, which he knows."
        ways = [ROLL_AGAIN] if spell in spent else [MAKE_EASIER, ROLL_AGAIN]
        known = knight.has(name_key(spell))
        if not known or (yield from ask(choose(actor, "known spell", ways, about))) == MAKE_EASIER:
            skill = spell
    return skill


def group_advance(
    group: Sequence[Knight], at_xp: int, lessons: Lessons | None, *, may_promote: bool, news: str = ""
) -> Play[list[Advance]]:
    """One roll for a henchman group. A value that cannot rise is rolled again."""
    actor, may_promote = _actor(group[0]), may_promote and Trait.NEVER_HERO not in group[0].traits
    means = f"{HENCHMAN_ROLL} 10 to 12 {'makes a hero' if may_promote else 'is rolled again'}."
    while may_promote or any(can_rise(group[0], values) for values in HENCHMAN_VALUES.values()):
        total = sum((yield from roll(actor, "advance", 2, about=f"{news} {means}".strip())))
        if total not in HENCHMAN_VALUES and may_promote:
            news = f"{total} makes a hero of #{group[0].number}, who has an advance of his own."
            hero = yield from hero_advance(replace(group[0], role=Role.HERO), at_xp, lessons, news)
            others = group_advance(group[1:], at_xp, lessons, may_promote=False, news="Now the rest roll.")
            return [replace(hero, promoted=True), *((yield from others) if group[1:] else [])]
        if values := can_rise(group[0], HENCHMAN_VALUES.get(total, ())):
            value = yield from ask(choose(actor, "value", values, f"{total} raises {' or '.join(values)}."))
            return [Advance(knight.number, at_xp, value) for knight in group]
        news = f"{total} gives them nothing that they can take, so roll again."
    return [Advance(knight.number, at_xp) for knight in group]


def advance_of(group: Sequence[Knight], lessons: Lessons | None, *, may_promote: bool) -> Play[list[Advance]]:
    """The first advance owed to a henchman group, or to one knight of another role."""
    at_xp = advances_owed(group[0])[0]
    if group[0].role == Role.HENCHMAN:
        return (yield from group_advance(group, at_xp, lessons, may_promote=may_promote))
    return [(yield from hero_advance(group[0], at_xp, lessons))]
