"""The figures that a shield can bear, each drawn in a square of 100, facing left."""

from dataclasses import dataclass
from math import cos, radians, sin


@dataclass(frozen=True)
class Charge:
    """The paths are SVG's. `body` is filled and `limbs` are stroked, both in the charge's tincture.

    `lines` and `spots` are the details on top. Of a `mirrored` charge only the left half is given.
    """

    one: str
    many: str
    body: str
    limbs: str = ""
    lines: str = ""
    spots: str = ""
    mirrored: bool = False
    limb_width: int = 5


def dot(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y:g}{half} {2 * radius} 0{half} {-2 * radius} 0z"


def _around(radius: float, degrees: float, x: int = 50, y: int = 50) -> tuple[float, float]:
    return round(x + radius * sin(radians(degrees)), 1), round(y - radius * cos(radians(degrees)), 1)


def _star(points: int, outer: int, inner: int, x: int = 50, y: int = 50) -> str:
    corners = (_around(inner if n % 2 else outer, 180 * n / points, x, y) for n in range(2 * points))
    return "M" + "L".join(f"{across} {down}" for across, down in corners) + "z"


def _spokes(count: int, start: int, end: int, turn: int = 0) -> str:
    angles = [turn + 360 * n / count for n in range(count)]
    return "".join("M{} {}L{} {}".format(*_around(start, angle), *_around(end, angle)) for angle in angles)


_GRAPES = "".join(
    dot(50 - 9 * (3 - row) + 18 * n, 40 + 16 * row, 10) for row in range(4) for n in range(4 - row)
)

# A key is part of the stored codes: add to these, but never rename or remove one.
CHARGES = {
    "anvil": Charge(
        "an anvil",
        "anvils",
        "M1 26H32V20H97V38Q72 42 70 56Q70 68 88 74V86H68Q58 76 48 86H26V74Q44 68 44 58"
        "Q44 50 32 48Q10 44 1 26z",
        lines="M36 29H90",
    ),
    "axe": Charge(
        "a battle-axe",
        "battle-axes",
        "M50 0L45 12V22Q32 22 22 6Q-6 36 22 66Q32 48 45 46V92L42 99H50z",
        lines="M20 17Q5 36 20 55M45 22V46",
        mirrored=True,
    ),
    "bat": Charge(
        "a bat",
        "bats",
        "M50 28L41 14L39 36L42 42Q28 40 24 16Q2 30 0 66Q10 54 17 70Q28 58 34 76Q44 70 50 90z",
        lines="M23 26L17 60M25 30L33 64",
        spots=dot(45.5, 36, 2),
        mirrored=True,
    ),
    "bell": Charge(
        "a bell",
        "bells",
        "M50 16Q25 16 24 44Q23 66 8 76V84H50z" + dot(50, 90, 9),
        limbs=dot(50, 11, 7),
        lines="M17 73H50M28 36H50M40 85H50",
        mirrored=True,
    ),
    "boar": Charge(
        "a boar",
        "boars",
        "M1 52L18 40L22 22L31 31L36 20L42 27L49 17L54 26L62 19L66 28L75 24Q94 34 92 56L95 84H85L80 68L74 72"
        "L72 84H63L63 68H48L48 84H39L35 69L28 84H19L24 66L4 64z",
        limbs="M90 44Q100 42 97 32",
        lines="M6 59L22 59M19 58Q11 53 13 47M33 38Q40 50 33 61",
        spots=dot(23, 46, 2.4),
        limb_width=4,
    ),
    "candle": Charge(
        "a candle",
        "candles",
        "M50 0Q64 16 60 25Q57 31 50 31Q38 30 40 20Q42 12 50 0zM38 36H62V80H38zM14 78H80Q76 92 60 92L66 99H32"
        "L38 92Q18 92 14 78z",
        limbs=dot(83, 74, 9),
        lines="M39 44Q44 44 44 54Q48 60 50 46Q55 50 61 43M36 78H64",
    ),
    "cauldron": Charge(
        "a cauldron",
        "cauldrons",
        "M50 36H12V45H20Q0 70 26 86L20 99H30L38 90Q44 92 50 92z",
        limbs="M20 38Q22 5 50 5",
        lines="M22 46H50M20 64Q20 74 29 79",
        mirrored=True,
    ),
    "chalice": Charge(
        "a chalice",
        "chalices",
        "M50 4H16Q16 48 44 56V62Q36 67 44 72Q44 86 24 90V97H50z",
        lines="M19 15H50M32 90H50",
        spots=dot(50, 33, 5) + dot(33, 29, 3),
        mirrored=True,
    ),
    "comet": Charge(
        "a twin-tailed comet",
        "twin-tailed comets",
        _star(8, 30, 17, 30, 70) + "M18 56Q24 30 46 24Q62 18 68 0Q72 26 54 38Q42 46 40 60z"
        "M44 82Q70 76 76 54Q82 38 100 32Q74 28 62 46Q54 58 40 60z",
        lines=dot(30, 70, 9),
    ),
    "crescent": Charge("a crescent", "crescents", "M32 8A46 46 0 1 0 68 8A33 33 0 1 1 32 8z"),
    "crown": Charge(
        "a crown",
        "crowns",
        "M50 20L39 54L28 30L22 56L6 36L16 86H50z" + dot(50, 17, 7) + dot(28, 27, 6) + dot(7, 33, 6),
        lines="M15 68H50",
        spots=dot(50, 77, 3.5) + dot(30, 77, 3.5),
        mirrored=True,
    ),
    "eagle": Charge(
        "a two-headed eagle",
        "two-headed eagles",
        "M50 26H44L42 38Q28 36 24 10L4 4L12 18L0 20L11 31L1 38L14 43L7 54L21 52L20 64L32 56L40 58L40 68L45 76"
        "L34 92L44 90L50 100zM50 30H44L42 20L30 20Q30 8 42 8L50 14z",
        limbs="M42 64L27 78M27 78H17M27 78L21 86M27 78L28 86",
        lines="M16 21L26 29M17 34L28 39M22 45L32 45",
        spots=dot(41, 13.5, 1.8),
        mirrored=True,
        limb_width=4,
    ),
    "fish": Charge(
        "a fish",
        "fishes",
        "M0 46Q18 28 38 29L48 13L66 20L62 34L78 44L99 26Q90 50 99 74L78 56L64 64L66 80L50 70L38 85L32 70"
        "Q12 68 2 56L12 51z",
        lines="M27 36Q36 50 27 64M43 42Q49 50 43 58M54 43Q59 50 54 57M64 45Q68 50 64 55",
        spots=dot(18, 44, 3),
    ),
    "flame": Charge(
        "a flame",
        "flames",
        "M50 0Q72 18 66 44Q76 38 78 24Q98 56 84 80Q74 98 50 98Q24 98 15 78Q6 58 20 36Q22 50 30 52Q28 36 40 24"
        "Q50 14 50 0z",
        lines="M40 88Q28 74 42 64Q50 58 50 50Q72 72 60 88",
    ),
    "gauntlet": Charge(
        "a gauntlet",
        "gauntlets",
        "M28 38H78V58L70 74L80 98H26L36 74L26 62z",
        limbs="M34 42L31 13M47 40V7M60 40L62 10M72 44L77 22M32 62L13 44",
        lines="M37 74H69M34 83H72M30 42H76M32 54H74",
        limb_width=11,
    ),
    "goose": Charge(
        "a goose",
        "geese",
        "M4 18L18 9Q24 1 33 5Q44 12 38 30Q34 42 42 46Q66 38 80 46L98 38Q96 78 56 80Q20 80 19 56Q19 44 27 28"
        "Q29 21 20 21zM34 98L48 90L52 98zM54 98L64 90L68 98z",
        limbs="M49 78V95M64 78V95",
        lines="M42 56Q52 74 82 56M56 56H72M18 11V19",
        spots=dot(26, 11, 2.2),
    ),
    "grapes": Charge(
        "a bunch of grapes",
        "bunches of grapes",
        _GRAPES + "M54 20Q62 0 90 8Q80 30 54 20z",
        limbs="M50 32Q52 14 42 5M48 18Q34 10 24 18",
        lines=_GRAPES,
    ),
    "hammer": Charge(
        "a hammer",
        "hammers",
        "M50 2H43V12H24L20 8H10V46H20L24 42H44V88L40 92V99H50z",
        lines="M24 15V39M44 43H50M44 70H50M44 78H50",
        spots="M50 19L42 27L50 35z",
        mirrored=True,
    ),
    "hare": Charge(
        "a hare",
        "hares",
        "M8 44Q12 30 26 28Q22 8 32 0Q40 12 35 27Q42 8 58 5Q58 24 41 35L45 44Q84 40 86 78Q86 96 70 96H40"
        "Q38 88 50 87L42 78L36 96H20Q20 89 27 88Q20 70 25 54Q12 54 8 44z" + dot(89, 84, 8),
        lines="M68 64Q50 66 54 86",
        spots=dot(24, 39, 2.6),
    ),
    "heart": Charge("a heart", "hearts", "M50 26Q42 6 25 8Q4 12 5 36Q8 60 50 95z", mirrored=True),
    "heron": Charge(
        "a heron",
        "herons",
        "M2 17L28 9Q33 2 42 4L62 5L47 12Q48 20 41 27Q37 34 46 35Q72 34 92 72L74 66Q44 72 32 50Q24 36 31 26"
        "Q38 18 28 18z",
        limbs="M54 64V97M42 97H62M64 66L72 80L46 82",
        lines="M46 45Q52 60 76 59",
        spots=dot(36, 10.5, 2),
        limb_width=4,
    ),
    "horse": Charge(
        "a horse's head",
        "horses' heads",
        "M36 14L36 0L48 11Q92 18 88 97H26Q24 76 48 52Q40 56 32 54L22 64Q10 66 5 52Q20 34 26 22z",
        lines="M54 20Q78 36 77 90M10 58L19 53M48 52Q53 46 51 39",
        spots=dot(33, 30, 2.8),
    ),
    "horseshoe": Charge(
        "a horseshoe",
        "horseshoes",
        "M50 4Q8 6 8 50Q8 68 20 84H12V96H38V84Q27 68 27 50Q27 24 50 23z",
        spots=dot(34, 18, 2.6) + dot(20, 34, 2.6) + dot(18, 53, 2.6) + dot(23, 71, 2.6),
        mirrored=True,
    ),
    "key": Charge(
        "a key",
        "keys",
        "M46 2H56V62H46zM47 8H18V18H28V25H18V36H47zM39 50H63V57H39z",
        limbs=dot(51, 78, 16),
        limb_width=10,
    ),
    "mountain": Charge(
        "a mountain",
        "mountains",
        "M0 88L24 38L33 50L54 8L74 52L80 44L100 88z",
        lines="M42 36L49 43L55 34L61 44L67 39M33 50L44 72M74 52L66 68",
    ),
    "purse": Charge(
        "a purse",
        "purses",
        "M50 8L40 3L36 9L26 5L38 28Q10 48 10 74Q10 97 50 97z",
        lines="M38 28H50M48 29L36 43" + dot(50, 68, 15),
        spots="M50 59L44 68L50 77z",
        mirrored=True,
    ),
    "rat": Charge(
        "a rat",
        "rats",
        "M0 50Q10 36 26 32Q40 28 46 24Q84 14 88 52Q88 66 74 68H50Q50 62 58 61H40L34 69H20Q20 64 28 62L27 57"
        "Q10 57 0 50z" + dot(30, 27, 9),
        limbs="M84 54Q102 66 90 80Q80 88 56 82Q36 78 24 90",
        lines="M72 42Q56 44 60 60M27 30Q27 22 34 25",
        spots=dot(17, 44, 2.5),
    ),
    "raven": Charge(
        "a raven",
        "ravens",
        "M0 24Q8 14 20 14Q28 4 40 10Q48 14 50 26Q74 38 80 60L100 82L86 86L64 70Q26 72 22 40L20 28z",
        limbs="M44 66L40 92M28 94L40 92L48 95M56 68L58 92M52 96L58 92L67 95",
        lines="M38 36Q42 58 72 60M52 42L64 52M8 22H20",
        spots=dot(29, 19, 2.6),
        limb_width=4,
    ),
    "rose": Charge(
        "a rose",
        "roses",
        _star(5, 50, 20) + "".join(dot(*_around(26, 36 + 72 * n), 20) for n in range(5)) + dot(50, 50, 20),
        lines=dot(50, 50, 12) + _spokes(5, 12, 36),
        spots=dot(50, 50, 5),
    ),
    "serpent": Charge(
        "a serpent",
        "serpents",
        "M14 16Q24 2 42 5L44 22Q26 28 14 16zM36 83Q20 84 10 72Q12 96 36 95z",
        limbs="M40 13Q76 10 74 28Q72 40 48 43Q26 47 28 57Q30 66 58 63Q82 62 80 76Q78 90 36 89",
        lines="M17 17L28 18",
        spots=dot(31, 11, 2.2),
        limb_width=12,
    ),
    "ship": Charge(
        "a galley",
        "galleys",
        "M2 46Q12 46 12 58Q14 70 28 70H72Q86 70 88 58Q88 46 98 46Q100 92 68 94H32Q0 92 2 46z"
        "M26 18H78Q68 40 78 62H26Q14 40 26 18zM50 1L72 6L50 12z",
        limbs="M50 3V72",
        lines="M40 21Q31 40 40 59M59 21Q50 40 59 59",
        spots="".join(dot(x, 81, 3.5) for x in (29, 43, 57, 71)),
        limb_width=4,
    ),
    "skull": Charge(
        "a skull",
        "skulls",
        "M50 3Q10 4 10 42Q10 54 15 60Q10 74 28 76V90Q36 97 50 97z",
        lines="M30 83H50M39 77V91M50 77V92",
        spots=dot(32, 48, 11) + "M50 57L43 71H50z",
        mirrored=True,
    ),
    "spider": Charge(
        "a spider",
        "spiders",
        dot(50, 64, 18) + dot(50, 37, 11),
        limbs="M44 34L28 22L32 3M42 40L16 34L8 16M42 46L14 52L4 70M40 54L22 72L26 96",
        spots="M50 64L43 54H50zM50 64L43 74H50z",
        mirrored=True,
    ),
    "star": Charge("a mullet", "mullets", _star(5, 52, 21, y=54)),
    "sun": Charge("a sun", "suns", _star(12, 50, 29), lines=dot(50, 50, 22)),
    "sword": Charge(
        "a sword",
        "swords",
        "M50 0L41 14V66H28L22 62V77L28 74H45V88H50z" + dot(50, 92, 7),
        lines="M50 18V60M42 66H50",
        mirrored=True,
    ),
    "thistle": Charge(
        "a thistle",
        "thistles",
        "M50 0L44 10L37 2L35 13L25 8L39 32H50zM50 60H47V88L30 90L30 82L16 82L19 73L6 68L12 62L3 46L20 52"
        "L24 48L29 62L36 61L47 82V99H50z" + dot(50, 45, 17),
        lines="M40 30H50M38 38L50 54M36 49L50 36M16 61L40 83",
        mirrored=True,
    ),
    "toad": Charge(
        "a toad",
        "toads",
        "M50 8Q34 10 34 30Q24 52 36 74Q42 82 50 84z" + dot(37, 17, 7),
        limbs="M34 38L18 38L14 22M14 22L5 18M14 22L18 13M38 72L12 60L22 88M22 88L9 92M22 88L30 95",
        spots=dot(37, 17, 2.6) + dot(43, 42, 2.6) + dot(40, 56, 2.6) + dot(50, 66, 2.6),
        mirrored=True,
        limb_width=8,
    ),
    "tower": Charge(
        "a tower",
        "towers",
        "M50 3H43V13H35V3H20V26L28 34L25 84L17 90V97H50z",
        lines="M25 26H50",
        spots="M50 68Q39 68 39 80V97H50zM50 38Q46 38 46 44V56H50z",
        mirrored=True,
    ),
    "tree": Charge(
        "an oak",
        "oaks",
        "M50 30H30L44 62Q46 88 26 97H50z"
        + dot(50, 20, 18)
        + dot(29, 28, 17)
        + dot(19, 48, 15)
        + dot(38, 50, 16),
        lines="M50 64V36M50 58L34 44",
        mirrored=True,
    ),
    "wheel": Charge(
        "a wheel",
        "wheels",
        dot(50, 50, 12),
        limbs=dot(50, 50, 43) + dot(50, 50, 39) + _spokes(8, 8, 40),
        spots=dot(50, 50, 4),
        limb_width=7,
    ),
    "wolf": Charge(
        "a wolf's head",
        "wolves' heads",
        "M50 24L38 22L14 1L12 38L3 58L14 58L10 72L32 78L40 95Q44 99 50 99z",
        lines="M20 16L22 32L30 27M40 58L38 78",
        spots="M24 44L41 51L38 57L29 54zM50 80H42Q42 90 50 91z",
        mirrored=True,
    ),
}
