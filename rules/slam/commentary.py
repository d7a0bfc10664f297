"""Words for a slam's events."""

from zlib import crc32

from rules.engine.commentary import Cast, Commentary, counted, listed
from rules.engine.plain import JsonObject
from rules.engine.result import side_of
from rules.slam.poetry.drink import stumbled, trailed_off

MODES = {"duel": "A duel in verse", "free_for_all": "A free-for-all in verse", "tag": "A tag match in verse"}
FAULTS = {
    "stumbled": "a stumble",
    "hesitated": "hesitation",
    "short": "a verse cut short",
    "no_deed": "no deed",
    "no_insult": "no insult",
    "repeated": "a deed told twice",
}
DELIVERED = ("the verse stands", "every word lands", "tankards bang on the tables", "all eight lines arrive")
SAVED = ("never blinks", "might as well be drinking water", "asks whether that was all", "holds it well")
FAILED = ("it goes straight to the head", "the room tilts", "that one bites", "the candles begin to swim")
EXITS = {
    "stumbled": (
        "trips over a word and never gets up",
        "loses a wrestling match with a syllable",
        "stumbles, and the whole room repeats it back",
    ),
    "short": (
        "falls short of eight lines",
        "runs out of poem before the poem is over",
        "has mislaid the rest of the verse",
    ),
    "hesitated": ("hesitates, and is lost", "waits too long for the muse"),
    "overran": ("is beaten by the clock", "is still composing when the sand runs out"),
    "no_deed": ("has forgotten to boast of anything",),
    "no_insult": ("has been far too polite",),
    "repeated": ("tells a deed that the room has heard already",),
    "caught": ("is shown the door for lying", "is pelted with crusts for a liar"),
    "passed_out": (
        "slides gently under the table",
        "passes out in the middle of a bow",
        "topples like a felled oak, and snores",
    ),
    "yielded": ("sets down the horn and yields",),
}


def _one_of(words: tuple[str, ...], event: JsonObject) -> str:
    """Varied, but the same at every telling, in whatever order the event's keys were stored."""
    return words[crc32(ascii([event[key] for key in sorted(event)]).encode()) % len(words)]


def _sv(sobriety: int | None) -> str:
    return "" if sobriety is None else f" (SV {sobriety})".replace("-", "−")


def _begun(event: JsonObject, cast: Cast) -> str:
    sides: list[list[str]] = [[] for _ in cast.teams]
    for poet, sobriety in sorted(event["sobriety"].items()):
        sides[side_of(poet)].append(cast[poet] + _sv(sobriety))
    bill = "; ".join(f"{listed(poets)} for {team}" for poets, team in zip(sides, cast.teams, strict=True))
    mead = ", with real mead" if event["real_mead"] else ""
    judge = ", before a judge" if event["judged"] else ""
    return f"{MODES[event['mode']]}{mead}{judge}: {bill}."


def _tagged_in(event: JsonObject, cast: Cast) -> str:
    if event["forced"]:
        return f"{cast[event['knight']]} steps up, and must go on alone."
    return f"{cast[event['partner']]} tags in {cast[event['knight']]}."


def _verse_begun(event: JsonObject, cast: Cast) -> str:
    speaker = cast[event["knight"]] + _sv(event["sobriety"])
    return f"Verse {event['number']}: {speaker} to {cast[event['target']]}"


def _verse(event: JsonObject, cast: Cast) -> str:
    lines = list(event["lines"])
    if lines and event["slip"]:
        spoil = stumbled if event["slip"] == "stumbled" else trailed_off
        lines[-1] = spoil(lines[-1], crc32("".join(lines).encode()))
    return "\n".join(lines)


def _delivery(event: JsonObject, cast: Cast) -> str:
    end = FAULTS[event["slip"]] if event["slip"] else _one_of(DELIVERED, event)
    needed = event["fails_on"] + 1
    return f"{cast[event['knight']]} needs {needed}+ to deliver it and rolls [{event['roll']}]: {end}."


def _timed(event: JsonObject, cast: Cast) -> str:
    what = "speaks aloud" if event["lines"] is None else f"gives {counted(event['lines'], 'line')}"
    return (
        f"{cast[event['knight']]} {what}, beginning at {event['began']:g} s "
        f"and ending at {event['seconds']:g} s of the {event['limit']} allowed."
    )


def _ruling(event: JsonObject, cast: Cast) -> str:
    if event["ruling"] == "stands":
        return "The judge lets the verse stand."
    return f"The judge rules against {cast[event['knight']]}: {FAULTS[event['ruling']]}."


def _bluff(event: JsonObject) -> str:
    return f"[{event['roll']}] against CHA {event['charisma']}"


def _caught(event: JsonObject, cast: Cast) -> str:
    return f"“That never happened!” {cast[event['knight']]} bluffs with {_bluff(event)}, and is caught."


def _horn(event: JsonObject, cast: Cast) -> str:
    drinks = f"{cast[event['knight']]} drains the horn"
    if event["roll"] is None:
        return f"{drinks}."
    bonus = f"{event['bonus']:+d}".replace("-", "−") if event["bonus"] else ""
    save = f"{drinks}, needs {event['needed']} and rolls [{event['roll']}]{bonus}"
    if event["saved"]:
        return f"{save}, and {_one_of(SAVED, event)}{_sv(event['sobriety'])}."
    return f"{save}: {_one_of(FAILED, event)}{_sv(event['sobriety'])}."


def _last_standing(event: JsonObject, cast: Cast) -> str:
    poets = [cast[poet] for poet in event["knights"]]
    verb = "is" if len(poets) == 1 else "are"
    return f"After {counted(event['verses'], 'verse')}, {listed(poets)} {verb} the last standing."


def _lie_revealed(event: JsonObject, cast: Cast) -> str:
    liar = cast[event["knight"]]
    return f"It can now be told: {liar} made up the deed in verse {event['verse']}, {_bluff(event)}."


COMMENTARY = Commentary(
    narrators={
        "slam_begun": _begun,
        "tagged_in": _tagged_in,
        "verse_begun": _verse_begun,
        "verse": _verse,
        "delivery": _delivery,
        "timed": _timed,
        "ruling": _ruling,
        "caught": _caught,
        "horn": _horn,
        "out": lambda event, cast: f"{cast[event['knight']]} {_one_of(EXITS[event['reason']], event)}. Out!",
        "last_standing": _last_standing,
        "lie_revealed": _lie_revealed,
    },
    styles={
        "verse_begun": "heading",
        "verse": "verse",
        "delivery": "aside",
        "timed": "aside",
        "out": "highlight",
        "last_standing": "highlight",
        "lie_revealed": "aside",
    },
)
