"""What becomes of a knight who is taken out of action (C6 to C8)."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from rules.campaign.combat import BARDING, HORSE, WARHORSE
from rules.engine.events import Event
from rules.engine.prompts import Play, ask, choose, die, roll
from rules.engine.result import Casualty, Harm
from rules.engine.setup import Entrant, State
from rules.knights import Role, name_key

SERIOUS_INJURY = "serious injury"


@dataclass(frozen=True)
class Row:
    """A row of the Serious Injury chart, with the part of its effect that needs no further roll."""

    first: int
    last: int
    name: str
    harm: Harm


CHART = (
    Row(11, 15, "Dead", Harm("dead", 0, fate="dead", loses="all")),
    Row(16, 21, "Multiple Injuries", Harm("multiple_injuries", 0)),
    Row(22, 22, "Leg Wound", Harm("leg_wound", 0, {"M": -1})),
    Row(23, 23, "Arm Wound", Harm("arm_wound", 0)),
    Row(24, 24, "Madness", Harm("madness", 0)),
    Row(25, 25, "Smashed Leg", Harm("smashed_leg", 0)),
    Row(26, 26, "Chest Wound", Harm("chest_wound", 0, {"T": -1})),
    Row(31, 31, "Blinded in One Eye", Harm("blinded", 0, {"BS": -1})),
    Row(32, 32, "Old Battle Wound", Harm("old_battle_wound", 0, condition="old_battle_wound")),
    Row(33, 33, "Nervous Condition", Harm("nervous_condition", 0, {"I": -1})),
    Row(34, 34, "Hand Injury", Harm("hand_injury", 0, {"WS": -1})),
    Row(35, 35, "Deep Wound", Harm("deep_wound", 0)),
    Row(36, 36, "Robbed", Harm("robbed", 0, loses="all")),
    Row(41, 55, "Full Recovery", Harm("full_recovery", 0)),
    Row(56, 56, "Bitter Enmity", Harm("bitter_enmity", 0, condition="hatred")),
    Row(61, 61, "Captured", Harm("captured", 0, misses=1)),
    Row(62, 63, "Hardened", Harm("hardened", 0, condition="hardened")),
    Row(64, 64, "Horrible Scars", Harm("horrible_scars", 0, condition="horrible_scars")),
    Row(65, 65, "Sold to the Pits", Harm("sold_to_the_pits", 0)),
    Row(66, 66, "Survives Against the Odds", Harm("survives_against_the_odds", 0, xp=1)),
)
NAMES = {row.harm.result: row.name for row in CHART}
CONDITIONS = {
    "one_arm": "one arm",
    "stupidity": "stupidity",
    "frenzy": "frenzy",
    "cannot_run": "cannot run",
    "blind_left": "blind in the left eye",
    "blind_right": "blind in the right eye",
    "old_battle_wound": "an old battle wound",
    "hatred": "hatred",
    "hardened": "immune to fear",
    "horrible_scars": "causes fear",
}
# The results that one more die completes, with its number of sides.
FURTHER_DIE = {
    "arm_wound": 6,
    "madness": 6,
    "smashed_leg": 6,
    "blinded": 6,
    "deep_wound": 3,
    "bitter_enmity": 6,
    "captured": 6,
}
FURTHER_DIE_MEANS = {
    "arm_wound": "On a 1 he loses the arm, and otherwise he misses a game.",
    "madness": "On 1 to 3 he has stupidity, and otherwise frenzy.",
    "smashed_leg": "On a 1 he can never run again, and otherwise he misses a game.",
    "blinded": "On 1 to 3 it is the left eye, and otherwise the right.",
    "deep_wound": "Roll for the games that he misses.",
    "bitter_enmity": "The higher the roll, the more enemies he hates.",
    "captured": "His ransom is 5 gold for each pip.",
}
EYES = ("blind_left", "blind_right")
NOT_AMONG_MULTIPLE = ("dead", "captured", "multiple_injuries")
HENCHMAN_GONE_ON = 2
RANSOM_PER_PIP = 5
PIT_FIGHTER = 4
PIT_PRIZE_GOLD, PIT_PRIZE_XP = 50, 2
PIT_WORST_ROLL = 35
# Equipment is free text, so the pits take everything except these, which are not weapons or armour.
NOT_ARMS = frozenset(
    {WARHORSE, HORSE, BARDING}
    | {
        name_key(name)
        for name in (
            "Broom",
            "Lantern",
            "Rope",
            "Rope & Hook",
            "Lucky Charm",
            "Holy Relic",
            "Healing Herbs",
            "Map",
        )
    }
)


@dataclass(frozen=True)
class InjuryRoll(Event):
    """`rolls` holds each D66 (or a henchman's D6) thrown, and `dice` the further dice for the result."""

    knight: str
    rolls: tuple[int, ...]
    dice: tuple[int, ...]
    harm: Harm


@dataclass(frozen=True)
class Coaches:
    """Whether there is a coach to fight in the pits, and one on each side to bargain over a captive (C8)."""

    to_fight: bool = False
    to_bargain: bool = False


ABSENT = Coaches()
HELD = "held captive"
PIT_ANSWERS = ("settle it with dice", "won on the table", "lost on the table")


def look_up(d66: int) -> Harm:
    return replace(next(row.harm for row in CHART if row.first <= d66 <= row.last), roll=d66)


def by_result(result: str) -> Harm:
    return next(replace(row.harm, roll=row.first) for row in CHART if row.harm.result == result)


def settled(harm: Harm, face: int, conditions: Collection[str]) -> Harm:
    """A result completed by its further die, for a knight who has these conditions already."""
    match harm.result:
        case "arm_wound":
            return replace(harm, condition="one_arm") if face == 1 else replace(harm, misses=1)
        case "smashed_leg":
            return replace(harm, condition="cannot_run") if face == 1 else replace(harm, misses=1)
        case "madness":
            return replace(harm, condition="stupidity" if face <= 3 else "frenzy")
        case "deep_wound":
            return replace(harm, misses=face)
        case "captured":
            return replace(harm, ransom=face * RANSOM_PER_PIP)
        case "blinded":
            eye, other = EYES if face <= 3 else EYES[::-1]
            if eye in conditions:
                # Ruling: an eye cannot be lost twice.
                return replace(harm, changes={}, detail="the eye that was already blind")
            return replace(harm, condition=eye, fate="retired" if other in conditions else "")
    return harm


def loss_by(result: str, detail: str) -> str:
    """`Harm.loses`, for a harm of which only these are kept."""
    return "arms" if (result, detail) == ("sold_to_the_pits", "lost") else by_result(result).loses


def items_lost(loses: str, equipment: Iterable[str]) -> list[str]:
    if not loses:
        return []
    return [item for item in equipment if loses == "all" or name_key(item) not in NOT_ARMS]


def ransoms_paid(treasury: int, harms: Mapping[int, Iterable[Harm] | None]) -> dict[int, int]:
    """For each casualty in turn, what is asked, or else all that is left (C8)."""
    paid: dict[int, int] = {}
    for number, his in harms.items():
        paid[number] = min(sum(harm.ransom for harm in his or ()), max(treasury - sum(paid.values()), 0))
    return paid


def out_of_action(
    state: State, victim: Entrant, by: Entrant | None, *, hero_rolls: int = 0, coaches: Coaches = ABSENT
) -> Play[Casualty]:
    """Roll the victim's injury. With `hero_rolls`, anyone keeps the highest of so many on the chart."""
    chart = _Chart(state, victim, by, coaches)
    if hero_rolls or victim.knight.role == Role.HERO or victim.knight.falls_as_hero:
        thrown = []
        for _ in range(hero_rolls or 1):
            thrown.append((yield from chart.d66("He dies on 11 to 15, and is unhurt on 41 to 55.")))
        yield from chart.suffer(look_up(max(thrown)), tuple(thrown))
    else:
        face = yield from die(victim, "injury", about="He dies on a 1 or 2, and is otherwise unhurt.")
        harm = look_up(11 if face <= HENCHMAN_GONE_ON else 41)
        chart.note(replace(harm, roll=face), (face,), ())
    return Casualty(victim.id, by.id if by else None, tuple(chart.harms))


def _read(harm: Harm) -> str:
    return f"{harm.roll} is {NAMES[harm.result]}."


class _Chart:
    """One knight's trip through the chart, which may bring several results."""

    def __init__(self, state: State, victim: Entrant, by: Entrant | None, coaches: Coaches) -> None:
        self.state, self.victim, self.by, self.coaches = state, victim, by, coaches
        self.harms: list[Harm] = []

    def note(self, harm: Harm, rolls: tuple[int, ...], dice: tuple[int, ...]) -> None:
        self.harms.append(harm)
        self.state.emit(InjuryRoll(self.victim.id, rolls, dice, harm))

    def d66(self, about: str) -> Play[int]:
        tens, units = yield from roll(self.victim, SERIOUS_INJURY, 2, about=about)
        return 10 * tens + units

    def suffer(self, harm: Harm, rolls: tuple[int, ...]) -> Play[None]:
        if harm.result == "multiple_injuries":
            count = yield from die(
                self.victim, "multiple injuries", about=f"{_read(harm)} Roll for how many."
            )
            self.note(harm, rolls, (count,))
            last = ""
            while count and not any(each.fate for each in self.harms):
                further = look_up((yield from self.d66(f"{last} Injuries still to roll: {count}.".strip())))
                last = _read(further)
                if further.result in NOT_AMONG_MULTIPLE:
                    last += " That does not count among multiple injuries."
                else:
                    count -= 1
                    yield from self.suffer(further, (further.roll,))
        elif harm.result == "sold_to_the_pits":
            yield from self.pit_fight(harm, rolls)
        elif harm.result == "captured" and self.coaches.to_bargain:
            self.note(replace(harm, misses=0, detail=HELD), rolls, ())
        elif harm.result in FURTHER_DIE:
            about = f"{_read(harm)} {FURTHER_DIE_MEANS[harm.result]}"
            face = yield from die(self.victim, NAMES[harm.result].lower(), FURTHER_DIE[harm.result], about)
            conditions = [*self.victim.knight.conditions, *(each.condition for each in self.harms)]
            harm = settled(harm, face, conditions)
            self.note(
                replace(harm, detail=self.hated(face)) if harm.condition == "hatred" else harm, rolls, (face,)
            )
        else:
            self.note(harm, rolls, ())

    def hated(self, face: int) -> str:
        lineups = self.state.setup.lineups
        foes = lineups[self.by.side if self.by else (self.victim.side + 1) % len(lineups)]
        if face <= 3 and self.by and self.by.knight.role != Role.HENCHMAN:
            return self.by.knight.name
        if face <= 4:
            return foes.leader or foes.name
        if face == 5:
            return foes.name
        return f"all {foes.kind}" if foes.kind else f"all teams like {foes.name}"

    def pit_fight(self, harm: Harm, rolls: tuple[int, ...]) -> Play[None]:
        margin = 0
        dice: tuple[int, ...] = ()
        if self.coaches.to_fight:
            about = f"{_read(harm)} He fights a Pit Fighter, for {PIT_PRIZE_GOLD} gold and {PIT_PRIZE_XP} XP."
            fought = yield from ask(choose(self.victim, "the pit fight", PIT_ANSWERS, about))
            margin = (0, 1, -1)[PIT_ANSWERS.index(fought)]
        while margin == 0:
            about = f"His die and his WS against the other die and {PIT_FIGHTER}. A tie is rolled again."
            dice = yield from roll(self.victim, "pit fight", 2, about=about)
            margin = dice[0] + self.victim.knight.profile.WS - dice[1] - PIT_FIGHTER
        if margin > 0:
            self.note(replace(harm, detail="won", gold=PIT_PRIZE_GOLD, xp=PIT_PRIZE_XP), rolls, dice)
            return
        self.note(replace(harm, detail="lost", loses="arms"), rolls, dice)
        about = f"He has lost the fight. Roll until you have {PIT_WORST_ROLL} or less."
        while (d66 := (yield from self.d66(about))) > PIT_WORST_ROLL:
            pass
        yield from self.suffer(look_up(d66), (d66,))
