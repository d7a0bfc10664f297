"""The commentary's phrases, by the manner in which a weapon hurts."""

from collections.abc import Sequence
from zlib import crc32

from rules.arms import Manner

VERBS: dict[str, tuple[str, ...]] = {
    Manner.CUT: ("swings at", "hacks at", "slashes at", "goes for"),
    Manner.THRUST: ("lunges at", "jabs at", "stabs at"),
    Manner.CRUSH: ("swings at", "batters at", "lays into"),
    Manner.MAUL: ("tears at", "leaps on", "lashes out at"),
    Manner.SHOT: ("shoots at", "lets fly at", "takes aim at"),
    Manner.BLAST: ("fires at", "blazes away at"),
}
CRITICALS = ("finds a vital part", "finds a gap in the armour", "is a master strike")
MISSES = ("Nothing happens.", "There is a smell of burnt hair, and no more.", "The words come out wrong.")
WOUNDS: dict[str, dict[str, tuple[str, ...]]] = {
    Manner.CUT: {
        "down": ("gashes {} across the shin", "nicks {} behind the knee", "slices {} along the hip"),
        "stunned": ("splits the scalp of {}", "catches {} across the brow", "clips {} behind the ear"),
        "out": (
            "lays {} open from shoulder to hip",
            "cuts the legs from under {}",
            "opens the ribs of {}",
            "cleaves the collarbone of {}",
            "carves deep into the thigh of {}",
        ),
    },
    Manner.THRUST: {
        "down": ("pinks {} in the calf", "jabs {} in the hip"),
        "stunned": ("scores the temple of {}", "drives the breath out of {}"),
        "out": (
            "runs {} through",
            "skewers {} under the arm",
            "slips between the ribs of {}",
            "pierces the gut of {}",
        ),
    },
    Manner.CRUSH: {
        "down": ("cracks {} across the knee", "thumps {} in the stomach"),
        "stunned": ("rings the skull of {}", "clouts {} on the jaw", "brains {}"),
        "out": (
            "staves in the ribs of {}",
            "shatters the hip of {}",
            "breaks the jaw of {}",
            "smashes {} into a wall",
        ),
    },
    Manner.MAUL: {
        "down": ("drags {} down by the ankle", "rakes the legs of {}"),
        "stunned": ("dashes {} against the cobbles", "rakes {} across the face"),
        "out": ("tears at the throat of {}", "savages the arm of {}", "rips open the side of {}"),
    },
    Manner.SHOT: {
        "down": ("hits {} in the foot", "wings {} in the shoulder"),
        "stunned": ("creases the skull of {}", "hits {} above the eye"),
        "out": (
            "drops {} by a shot to the chest",
            "hits {} full in the neck",
            "picks off {} by a shot to the thigh",
        ),
    },
    Manner.BLAST: {
        "down": ("grazes the hip of {}", "shoots {} in the boot"),
        "stunned": ("parts the hair of {}", "scorches the face of {}"),
        "out": (
            "blows a hole in the shoulder of {}",
            "shoots {} through the belly",
            "blasts {} in the chest",
        ),
    },
    Manner.SPELL: {
        "down": ("hurls {} to the ground", "sears the legs of {}"),
        "stunned": ("scrambles the wits of {}", "blasts {} senseless"),
        "out": ("sears {} to the bone", "wracks {} from head to foot", "flays the hide off {}"),
    },
}
FINISHED = ("finishes off the fallen {}", "shows the fallen {} no mercy", "dispatches the helpless {}")


def pick(phrases: Sequence[str], *what: object) -> str:
    """The same for the same event, and with no dice."""
    return phrases[crc32(repr(what).encode()) % len(phrases)]


def wound_words(manner: str, severity: str, victim: str, *what: object) -> str:
    return pick(WOUNDS[manner].get(severity, FINISHED), victim, *what).format(victim)
