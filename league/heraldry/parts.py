"""Tinctures, divisions and ordinaries, on a shield 100 wide and 120 high.

A key is part of the stored codes: add to these, but never rename or remove one.
"""

from dataclasses import dataclass

SHIELD = "M2 2H98V58Q98 100 50 118Q2 100 2 58z"


@dataclass(frozen=True)
class Tincture:
    blazon: str
    plain: str
    paint: str
    metal: bool = False


TINCTURES = {
    "or": Tincture("Or", "Gold", "#f0bf3c", metal=True),
    "argent": Tincture("argent", "Silver", "#f6f2e7", metal=True),
    "gules": Tincture("gules", "Red", "#b5241f"),
    "azure": Tincture("azure", "Blue", "#1f56a5"),
    "vert": Tincture("vert", "Green", "#1d6f42"),
    "purpure": Tincture("purpure", "Purple", "#712f86"),
    "sable": Tincture("sable", "Black", "#26221f"),
    "tenne": Tincture("tenné", "Tawny", "#96501a"),
}


@dataclass(frozen=True)
class Division:
    """`path` covers what has the second tincture."""

    blazon: str
    path: str


DIVISIONS = {
    "perpale": Division("per pale", "M50 0H100V120H50z"),
    "perfess": Division("per fess", "M0 56H100V120H0z"),
    "perbend": Division("per bend", "M0 0L100 108V120H0z"),
    "persinister": Division("per bend sinister", "M100 0V120H0V108z"),
    "perchevron": Division("per chevron", "M0 88L50 38L100 88V120H0z"),
    "persaltire": Division("per saltire", "M0 0L100 108V0L0 108z"),
    "quarterly": Division("quarterly", "M50 0H100V56H0V120H50z"),
    "gyronny": Division("gyronny", "M0 0L50 54V0zM100 0L50 54H100zM100 108L50 54V120H100zM0 108L50 54H0z"),
    "barry": Division("barry", "M0 20H100V39H0zM0 58H100V77H0zM0 96H100V120H0z"),
    "paly": Division("paly", "M18 0H34V120H18zM50 0H66V120H50zM82 0H100V120H82z"),
}

# Where a charge goes: its middle, and its size.
Place = tuple[int, int, int]
ALONE: tuple[Place, ...] = ((50, 53, 74),)
THREE: tuple[Place, ...] = ((28, 29, 38), (72, 29, 38), (50, 79, 44))


@dataclass(frozen=True)
class Ordinary:
    """One that lies `between` its charges is blazoned before them, and any other after."""

    blazon: str
    path: str
    places: tuple[Place, ...]
    between: bool = False


_UNDER_CHIEF = ((50, 67, 62),)
ORDINARIES = {
    "chief": Ordinary("a chief", "M0 0H100V28H0z", _UNDER_CHIEF),
    "embattled": Ordinary(
        "a chief embattled", "M0 0H100V30H85V19H71V30H57V19H43V30H29V19H15V30H0z", _UNDER_CHIEF
    ),
    "indented": Ordinary(
        "a chief indented", "M0 0H100V17L86 31L74 17L62 31L50 17L38 31L26 17L14 31L0 17z", _UNDER_CHIEF
    ),
    "wavy": Ordinary("a base wavy", "M0 87Q10 79 20 87T40 87T60 87T80 87T100 87V120H0z", ((50, 43, 68),)),
    "bordure": Ordinary(
        "a bordure", "M0 0H100V120H0zM12 12V58Q12 92 50 107Q88 92 88 58V12z", ((50, 52, 60),)
    ),
    "flaunches": Ordinary("two flaunches", "M0 2Q38 52 0 104zM100 2Q62 52 100 104z", ((50, 54, 57),)),
    "fess": Ordinary("a fess", "M0 44H100V68H0z", ((28, 23, 33), (72, 23, 33), (50, 89, 35)), between=True),
    "pale": Ordinary("a pale", "M39 0H61V120H39z", ((21, 48, 31), (79, 48, 31)), between=True),
    "bend": Ordinary("a bend", "M0 0H16L100 91V120L0 16z", ((74, 26, 36), (30, 77, 32)), between=True),
    "chevron": Ordinary(
        "a chevron",
        "M0 78L50 34L100 78V101L50 57L0 101z",
        ((24, 25, 34), (76, 25, 34), (50, 90, 32)),
        between=True,
    ),
    "cross": Ordinary(
        "a cross",
        "M41 0H59V43H100V61H59V120H41V61H0V43H41z",
        ((22, 23, 30), (78, 23, 30), (26, 77, 24), (74, 77, 24)),
        between=True,
    ),
    "saltire": Ordinary(
        "a saltire",
        "M0 0H12L50 42L88 0H100V13L62 54L100 95V120L50 66L0 120V95L38 54L0 13z",
        ((50, 17, 25), (17, 54, 24), (83, 54, 24), (50, 94, 26)),
        between=True,
    ),
}
