"""Words for hexball's events. Placing, and moves that another line has told, are passed over."""

from collections.abc import Sequence

from rules.campaign.commentary import INJURY_NARRATORS
from rules.engine.commentary import Cast, Commentary, counted, show_dice
from rules.engine.plain import JsonObject
from rules.hexball.hexes import distance

MOST_FACES_SHOWN = 12
ENDS = {"first half": "Half time", "second half": "Full time", "extra time": "The end of extra time"}
AIMS = {
    "kick-off": "kicks off {hexes} to {target}",
    "pass": "passes {hexes} to {target}",
    "throw": "throws {hexes} to {target}",
    "kick": "kicks {hexes} to {target}",
    "field goal": "kicks at goal from {hexes}, aiming at {target}",
}
SPOILED_PASSES = {
    "short": "it drops short",
    "scattered": "it squirts away, and nobody may chase it",
    "stolen": "it goes straight to the tackler",
}
STRAY_SHOTS = {
    "left": "drifts left",
    "right": "drifts right",
    "short": "falls short",
    "long": "flies too long",
}
CATCHES = {
    "catch": ("runs {hexes} for the catch", "and holds it.", "and spills it."),
    "interception": ("runs {hexes} to intercept", "and has it!", "and misses."),
    "chase": ("chases {hexes} after it", "and gathers it.", "and cannot gather it."),
    "landing": ("is under the ball", "and holds it.", "and it drops loose."),
}
CHALLENGES = {
    "standing": "{tackler} goes for {carrier} from {hexes} away.",
    "running": "{tackler} comes {hexes} to meet {carrier} at {at}.",
    "waiting": "{tackler} stands in the way of {carrier} at {at}.",
    "last ditch": "{carrier} is over the line! {tackler} tries a last-ditch tackle from {hexes} away.",
}
TACKLE_TABLE = (
    "is shoved aside",
    "is brought down",
    "is driven back and brought down",
    "is knocked back and loses the ball",
    "is sent flying and loses the ball",
    "is knocked back and stripped of the ball",
)


def in_hexes(number: int) -> str:
    return "1 hex" if number == 1 else f"{number} hexes"


def hex_name(at: Sequence[int]) -> str:
    return f"({at[0]}, {at[1]})"


def _dice(faces: list[int]) -> str:
    return f" {show_dice(faces)}" if faces else ""


def _margin(margin: JsonObject) -> str:
    dice, sixes = margin["dice"], margin["sixes"]
    if dice == 0:
        return "no dice"
    count = {0: "no sixes", 1: "1 six"}.get(sixes, f"{sixes} sixes")
    if margin["faces"] and dice <= MOST_FACES_SHOWN:
        return f"{count} in {show_dice(margin['faces'])}"
    return f"{count} in {dice} {'die' if dice == 1 else 'dice'}"


def _score(event: JsonObject, cast: Cast) -> str:
    return ", ".join(f"{team} {points}" for team, points in zip(cast.teams, event["scores"], strict=True))


def _match_begun(event: JsonObject, cast: Cast) -> str:
    ground = event["ground"]
    return f"Hexball on a board of {ground['width']} by {ground['length']}: {' against '.join(cast.teams)}."


def _period_ended(event: JsonObject, cast: Cast) -> str:
    end = (
        "A side has nobody left, and the match is stopped"
        if event["why"] == "no players"
        else ENDS[event["period"]]
    )
    return f"{end}: {_score(event, cast)}."


def _turn_begun(event: JsonObject, cast: Cast) -> str:
    late = ", with time up, for the penalty" if event["overtime"] else ""
    # With time up the die no longer matters, and may be that of a slow play which became a normal one.
    dice = [] if event["overtime"] else event["dice"]
    turn = f"a {event['pace']}{_dice(dice)} by {cast.teams[event['side']]}"
    return f"Minute {event['clock']}: {turn}{late}"


def _turn_unplayed(event: JsonObject, cast: Cast) -> str:
    return (
        f"A {event['pace']} by {cast.teams[event['side']]} would take "
        f"{counted(event['minutes'], 'minute')}{_dice(event['dice'])}, and there is no time for it."
    )


def _restart_begun(event: JsonObject, cast: Cast) -> str:
    if event["restart"] == "kick-off":
        return ""
    return f"A {event['restart']} to {cast.teams[event['side']]} on row {event['at'][1]}."


def _moved(event: JsonObject, cast: Cast) -> str:
    name, to = cast[event["player"]], hex_name(event["to"])
    match event["how"]:
        case "off the ball":
            return f"{name} moves {in_hexes(distance(event['start'], event['to']))} to {to}."
        case "beaten":
            return f"{name} is left grasping at {to}{_dice(event['dice'])}."
        case "pushed" | "felled" | "knocked back":
            return f"{name} ends up at {to}{_dice(event['dice'])}."
    return ""


def _ball_taken(event: JsonObject, cast: Cast) -> str:
    words = {"pick-up": "picks up the ball", "tackle": "has the ball"}.get(event["how"])
    return f"{cast[event['player']]} {words} at {hex_name(event['at'])}." if words else ""


def _ball_loose(event: JsonObject, cast: Cast) -> str:
    if event["how"] in ("goes over", "is carried out"):
        return ""
    where = {"goes wide": "and lands at", "scatters": "to", "is fumbled": "to", "is knocked back": "to"}
    how = event["how"]
    return f"The ball {how} {where.get(how, 'at')} {hex_name(event['to'])}{_dice(event['dice'])}."


def _run_declared(event: JsonObject, cast: Cast) -> str:
    route = event["route"]
    return f"{cast[event['player']]} sets off on a run of {in_hexes(len(route))}, for {hex_name(route[-1])}."


def _aimed(event: JsonObject, cast: Cast) -> str:
    words = AIMS[event["how"]].format(hexes=in_hexes(event["hexes"]), target=hex_name(event["target"]))
    return f"{cast[event['player']]} {words}."


def _catch_tried(event: JsonObject, cast: Cast) -> str:
    attempt, held, missed = CATCHES[event["how"]]
    name = cast[event["player"]]
    if event["margin"]["dice"] == 0:
        return f"The ball comes straight to {name}" + (
            ", who intercepts it!" if event["how"] == "interception" else "."
        )
    end = held if event["held"] else missed
    return f"{name} {attempt.format(hexes=in_hexes(event['hexes']))}, rolls {_margin(event['margin'])}, {end}"


def _challenged(event: JsonObject, cast: Cast) -> str:
    waiting = event["how"] == "running" and event["hexes"] == 0
    return CHALLENGES["waiting" if waiting else event["how"]].format(
        tackler=cast[event["tackler"]],
        carrier=cast[event["carrier"]],
        hexes=in_hexes(event["hexes"]),
        at=hex_name(event["at"]),
    )


def _standing_tackle(event: JsonObject, cast: Cast) -> str:
    end = "makes the tackle" if event["made"] else "misses"
    return f"{cast[event['tackler']]} rolls {_margin(event['margin'])}, and {end}."


def _contest(event: JsonObject, cast: Cast) -> str:
    pairs = zip(event["players"], event["margins"], strict=True)
    rolls = "; ".join(f"{cast[player]} rolls {_margin(margin)}" for player, margin in pairs)
    if event["over"] == "pick-up":
        rolls = f"Racing for the ball at {hex_name(event['at'])}, {rolls}"
    if event["winner"] is None:
        return f"{rolls}. Level: again!"
    if event["over"] == "pick-up":
        return f"{rolls}. {cast[event['winner']]} gets there first."
    return f"{rolls}. The tackle is {'made' if event['winner'] == event['players'][0] else 'beaten'}."


def _tackle_table(event: JsonObject, cast: Cast) -> str:
    strength = f" {event['modifier']:+d} for Strength".replace("-", "−") if event["modifier"] else ""
    if event["cancelled"]:
        return f"The penalty cancels the tackle, but it may still injure: [{event['roll']}]{strength}."
    result = TACKLE_TABLE[event["result"] - 1]
    return f"On the tackle table, [{event['roll']}]{strength}: {cast[event['carrier']]} {result}."


def _foul(event: JsonObject, cast: Cast) -> str:
    end = "The whistle goes!" if event["seen"] else "The referee sees nothing."
    return f"{cast[event['tackler']]} fouls {cast[event['victim']]}, with {_margin(event['margin'])}. {end}"


def _card(event: JsonObject, cast: Cast) -> str:
    until = "for the rest of the match" if event["back_at"] is None else f"until minute {event['back_at']}"
    return f"A {event['colour']} card: {cast[event['player']]} is off {until}."


def _toughness_test(event: JsonObject, cast: Cast) -> str:
    end = "gets up again" if event["passed"] else "stays down"
    return f"{cast[event['player']]} tests Toughness {event['toughness']}, rolls [{event['roll']}] and {end}."


COMMENTARY = Commentary(
    narrators={
        **INJURY_NARRATORS,
        "match_begun": _match_begun,
        "period_begun": lambda event, cast: (
            f"{event['period'].capitalize()}: {cast.teams[event['kickers']]} to kick off"
        ),
        "period_ended": _period_ended,
        "turn_begun": _turn_begun,
        "turn_unplayed": _turn_unplayed,
        "turn_wasted": lambda event, cast: (
            f"No play on the ball costs {cast.teams[event['side']]} the initiative."
        ),
        "time_wasted": lambda event, cast: (
            f"A long turn with a lead, and no score, costs {cast.teams[event['side']]} the initiative."
        ),
        "initiative": lambda event, cast: "",
        "restart_begun": _restart_begun,
        "placed": lambda event, cast: "",
        "moved": _moved,
        "ball_taken": _ball_taken,
        "ball_loose": _ball_loose,
        "ball_out": lambda event, cast: (
            f"The ball is out {'behind' if event['behind'] else 'over the sideline'}."
        ),
        "run_declared": _run_declared,
        "aimed": _aimed,
        "launched": lambda event, cast: (
            f"The {event['how'].replace('field goal', 'shot')} has {_margin(event['margin'])}."
        ),
        "pass_spoiled": lambda event, cast: (
            f"The pass goes astray [{event['roll']}]: {SPOILED_PASSES[event['result']]}."
        ),
        "shot_strayed": lambda event, cast: f"It {STRAY_SHOTS[event['result']]} [{event['roll']}].",
        "catch_tried": _catch_tried,
        "challenged": _challenged,
        "standing_tackle": _standing_tackle,
        "contest": _contest,
        "tackle_table": _tackle_table,
        "foul": _foul,
        "card": _card,
        "returned": lambda event, cast: f"{cast[event['player']]} comes back on at {hex_name(event['at'])}.",
        "toughness_test": _toughness_test,
        "carried_off": lambda event, cast: (
            f"{cast[event['player']]} is carried off, thanks to {cast[event['by']]}."
        ),
        "try": lambda event, cast: f"A try for {cast[event['player']]}! {_score(event, cast)}.",
        "field_goal": lambda event, cast: f"A field goal for {cast[event['player']]}! {_score(event, cast)}.",
    },
    styles={
        **dict.fromkeys(("period_begun", "turn_begun"), "heading"),
        **dict.fromkeys(
            ("try", "field_goal", "card", "carried_off", "injury_roll", "period_ended"), "highlight"
        ),
        **dict.fromkeys(("moved", "ball_loose", "launched"), "aside"),
    },
)
