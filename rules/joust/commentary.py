"""Words for a joust's events."""

from rules.campaign.commentary import INJURY_NARRATORS
from rules.engine.commentary import Cast, Commentary, counted, show_dice
from rules.engine.plain import JsonObject

STYLE_NAMES = {"bretonnian": "Bretonnian", "empire": "Empire", "tilean": "Northern Tilean"}
BLOWS = {
    "miss": ("a miss", "the lance finds only air", "wide of the mark"),
    "touch": ("a touch", "a glancing touch", "the point skids off for a touch"),
    "broken": ("a broken lance", "the lance breaks square on", "a crack, and a broken lance"),
    "shattered": (
        "a shattered lance",
        "the lance shatters to the grip",
        "splinters fly from a shattered lance",
    ),
    "tip_to_tip": ("tip to tip",),
    "unhorsing": ("an unhorsing blow",),
}


def _begun(event: JsonObject, cast: Cast) -> str:
    riders = [
        f"{cast[rider]} (JV {value}) rides for {team}"
        for rider, value, team in zip(event["riders"], event["values"], cast.teams, strict=True)
    ]
    kind = "War" if event["war"] else "Peace"
    lot = ", drawn by lot" if event["by_lot"] else ""
    return f"A Joust of {kind} in the {STYLE_NAMES[event['style']]} style{lot}. {riders[0]}, and {riders[1]}."


def _pass_begun(event: JsonObject, cast: Cast) -> str:
    return f"Pass {event['number']}" + (", to break the tie" if event["extra"] else "")


def _knock(event: JsonObject, cast: Cast) -> str:
    aim = f"{cast[event['target']]} shows {show_dice(event['faces'])}, and {cast[event['knight']]}"
    face = event["faces"][event["die"]]
    if event["now"] is None:
        return f"{aim} aims at the {face}: [{event['roll']}], no knock."
    return f"{aim} aims at the {face}: [{event['roll']}], a knock! It lands on [{event['now']}]."


def _strike(event: JsonObject, cast: Cast) -> str:
    words = BLOWS[event["result"]]
    total = sum(event["faces"])
    points = f" {counted(event['points'], 'point')}, making {event['score']}." if event["points"] else ""
    return (
        f"{cast[event['knight']]} has {show_dice(event['faces'])} = {total} against JV {event['value']}: "
        f"{words[(total + event['score']) % len(words)]}.{points}"
    )


def _toughness_test(event: JsonObject, cast: Cast) -> str:
    end = "shrugs off the blow" if event["passed"] else "reels in the saddle"
    return f"{cast[event['knight']]} tests Toughness {event['toughness']}, rolls [{event['roll']}] and {end}."


def _save(event: JsonObject, cast: Cast) -> str:
    if event["roll"] is None:
        return f"{cast[event['knight']]} has no save against such a blow."
    end = "rides on" if event["saved"] else "fails"
    return f"{cast[event['knight']]} needs {event['needed']}+ to save, rolls [{event['roll']}] and {end}."


def _stopped(event: JsonObject, cast: Cast) -> str:
    end = "is carried from the lists" if event["hurt"] else "is unhurt but can ride no further"
    return f"{cast[event['knight']]} {end}."


COMMENTARY = Commentary(
    narrators={
        **INJURY_NARRATORS,
        "joust_begun": _begun,
        "pass_begun": _pass_begun,
        "knock": _knock,
        "strike": _strike,
        "unhorsed": lambda event, cast: f"{cast[event['by']]} unhorses {cast[event['knight']]}!",
        "toughness_test": _toughness_test,
        "save": _save,
        "stopped": _stopped,
    },
    styles={"pass_begun": "heading", "unhorsed": "highlight", "injury_roll": "highlight", "knock": "aside"},
)
