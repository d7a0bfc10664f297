"""A coat of arms, the code that stores it, and its blazon."""

from collections.abc import Collection
from dataclasses import dataclass

from league.errors import LeagueError
from league.heraldry.charges import CHARGES
from league.heraldry.parts import ALONE, DIVISIONS, ORDINARIES, THREE, TINCTURES, Place

NUMBERS = {2: "two", 3: "three", 4: "four"}


@dataclass(frozen=True)
class Coat:
    """Made by `compose`. A part that the coat lacks is empty."""

    field: str
    division: str = ""
    second: str = ""
    ordinary: str = ""
    ordinary_tincture: str = ""
    three: str = ""
    charge: str = ""
    charge_tincture: str = ""

    @property
    def code(self) -> str:
        """Such as `azure-chief-or-heron-argent`. Each coat has exactly one."""
        return "-".join(filter(None, vars(self).values()))

    @property
    def url(self) -> str:
        return f"/arms/{self.code}.svg"

    @property
    def counterchanged(self) -> bool:
        """On a field of a metal and a colour, whatever lies on one takes the other."""
        return bool(self.second) and TINCTURES[self.field].metal != TINCTURES[self.second].metal

    @property
    def places(self) -> tuple[Place, ...]:
        if not self.charge:
            return ()
        return ORDINARIES[self.ordinary].places if self.ordinary else THREE if self.three else ALONE

    @property
    def blazon(self) -> str:
        words = TINCTURES[self.field].blazon
        if self.division:
            words = f"{DIVISIONS[self.division].blazon} {words} and {TINCTURES[self.second].blazon}"
        words = ", ".join(filter(None, [words, self._borne()]))
        return words[0].upper() + words[1:]

    def _borne(self) -> str:
        things, link = [], " and "
        if self.charge:
            charge, count = CHARGES[self.charge], len(self.places)
            things = [(charge.one if count == 1 else f"{NUMBERS[count]} {charge.many}", self.charge_tincture)]
        if self.ordinary:
            ordinary = ORDINARIES[self.ordinary]
            things.insert(0 if ordinary.between else 1, (ordinary.blazon, self.ordinary_tincture))
            link = " between " if ordinary.between else " within " if self.ordinary == "bordure" else link
        named = [f"{thing} {TINCTURES[key].blazon if key else 'counterchanged'}" for thing, key in things]
        # A tincture that two things share is named once, after the last.
        if len(things) == 2 and things[0][1] == things[1][1]:
            named[0] = things[0][0]
        return link.join(named)


def _known(word: str, words: Collection[str], what: str) -> str:
    if word not in words:
        raise LeagueError(f"Choose {what}.")
    return word


def _lying_on(ground: Coat, tincture: str, what: str) -> str:
    if ground.counterchanged:
        return ""
    metal = TINCTURES[_known(tincture, TINCTURES, f"a tincture for the {what}")].metal
    if metal == TINCTURES[ground.field].metal:
        kind, remedy = ("metal", "a colour") if metal else ("colour", "gold or silver")
        raise LeagueError(f"The rule of tincture forbids {kind} on {kind}. Make the {what} {remedy}.")
    return tincture


def compose(
    field: str,
    division: str = "",
    second: str = "",
    ordinary: str = "",
    ordinary_tincture: str = "",
    three: object = "",
    charge: str = "",
    charge_tincture: str = "",
) -> Coat:
    """Leave out the choices that would not show, and refuse those that heraldry forbids."""
    ground = Coat(_known(field, TINCTURES, "a tincture for the field"))
    if division:
        _known(division, DIVISIONS, "a division")
        if _known(second, TINCTURES, "a second tincture") == field:
            raise LeagueError("A divided field needs two different tinctures.")
        ground = Coat(field, division, second)
    return Coat(
        field,
        division,
        ground.second,
        ordinary and _known(ordinary, ORDINARIES, "an ordinary"),
        ordinary and _lying_on(ground, ordinary_tincture, "ordinary"),
        "three" if three and charge and not ordinary else "",
        charge and _known(charge, CHARGES, "a charge"),
        charge and _lying_on(ground, charge_tincture, "charge"),
    )


def read_code(code: str) -> Coat | None:
    words = code.split("-")
    slots = (TINCTURES, DIVISIONS, TINCTURES, ORDINARIES, TINCTURES, ("three",), CHARGES, TINCTURES)
    parts = [words.pop(0) if words and words[0] in slot else "" for slot in slots]
    try:
        coat = compose(*parts)
    except LeagueError:
        return None
    return coat if coat.code == code else None
