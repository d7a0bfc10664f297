"""Words for a battle's events. A team's name may be singular or plural, so none is given a verb.

The events of revision 1 name no weapon, and must still be told.
"""

from rules.arms import Manner
from rules.battle.wording import CRITICALS, MISSES, VERBS, pick, wound_words
from rules.campaign.commentary import effects
from rules.campaign.injuries import NAMES
from rules.engine.commentary import Cast, Commentary, counted, listed, show_dice
from rules.engine.plain import JsonObject
from rules.engine.result import Harm, side_of


def _begun(event: JsonObject, cast: Cast) -> str:
    sides = zip(cast.teams, event["models"], strict=True)
    forces = listed([f"{counted(models, 'warrior')} for {team}" for team, models in sides])
    grudge = ", with a grudge to settle" if event["grudge"] else ""
    return f"Battle is joined{grudge}: {forces}."


def _approach_turn(event: JsonObject, cast: Cast) -> str:
    if event["number"] == event["turns"]:
        return f"The warbands break cover, {event['gap']} inches apart"
    return f"The approach: {event['gap']} inches of ruins lie between them"


def _round_begun(event: JsonObject, cast: Cast) -> str:
    sides = zip(cast.teams, event["models"], strict=True)
    return f"Round {event['number']}: " + ", ".join(f"{team} {models}" for team, models in sides if models)


def _fight_begun(event: JsonObject, cast: Cast) -> str:
    """A plain pair goes untold, since its attacks say who is in it."""
    sentences = []
    for target, opponent in (event["pair"], event["pair"][::-1]):
        if opponent == event.get("charger"):
            sentences.append(f"{cast[opponent]} charges {cast[target]}.")
        if spares := [spare for spare, aim in event["spares"] if aim == target]:
            gang = listed([cast[each] for each in (opponent, *spares)])
            sentences.append(f"{gang} gang up on {cast[target]}.")
    return " ".join(sentences)


def _throw(throw: JsonObject, passed: str, failed: str) -> str:
    return f"[{throw['roll']}] on {throw['needed']}+ {passed if throw['passed'] else failed}"


def _steps(event: JsonObject) -> list[str]:
    hit, wound, save, ward = event["hit"], event["wound"], event["save"], event.get("ward")
    steps = [_throw(hit, "hits", "misses")] if hit else []
    if parry := event.get("parry"):
        steps.append(_throw(parry, "is parried", "is not parried"))
    if wound and wound["roll"]:
        steps.append(_throw(wound, "wounds", "fails to wound"))
    elif wound:
        steps.append("the poison wounds" if wound["passed"] else "but cannot wound")
    if critical := event.get("critical"):
        steps.append(f"[{critical}] {CRITICALS[(critical - 1) // 2]}")
    if save:
        steps.append(_throw(save, "saves", "fails to save") if save["roll"] else "no save")
    if ward:
        steps.append(_throw(ward, "escapes harm", "does not escape"))
    if save and event["wounds"] and not (ward or save)["passed"]:
        steps.append(f"{counted(event['wounds'], 'Wound')} left")
    return steps


def _attack(event: JsonObject, cast: Cast) -> str:
    striker, target, manner = cast[event["knight"]], cast[event["target"]], event.get("manner", Manner.CUT)
    steps = ", ".join(_steps(event))
    if manner == Manner.SPELL:
        return f"{event['weapon']} falls on {target}: {steps}."
    weapon = f" with {_weapon(event)}" if "weapon" in event else ""
    return f"{striker} {pick(VERBS[manner], striker, target, steps)} {target}{weapon}: {steps}."


def _weapon(event: JsonObject) -> str:
    """As it follows "with"."""
    name = str(event["weapon"]).lower().replace("sigmar", "Sigmar")
    if name.endswith("s") or " and " in name:
        return name
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _wound(event: JsonObject, cast: Cast, severity: str) -> str:
    """Who did what to whom, and with which weapon."""
    by, victim = cast[event["by"]], cast[event["knight"]]
    if "weapon" not in event:
        return f"{by} fells {victim}"
    weapon = event["weapon"] if event["manner"] == Manner.SPELL else _weapon(event)
    return f"{by} {wound_words(event['manner'], severity, victim, by, event['roll'])} with {weapon}"


def _knocked_down(event: JsonObject, cast: Cast) -> str:
    helmet = event.get("helmet")
    spared = f" {_throw(helmet, 'keeps a clear head', '')}." if helmet else ""
    return f"[{event['roll']}] {_wound(event, cast, 'down')}: knocked down.{spared}"


def _stunned(event: JsonObject, cast: Cast) -> str:
    helmet = event.get("helmet")
    tried = f" {_throw(helmet, '', 'does not keep a clear head')}." if helmet else ""
    return f"[{event['roll']}] {_wound(event, cast, 'stunned')}: stunned.{tried}"


def _out_of_action(event: JsonObject, cast: Cast) -> str:
    if event["roll"] is None:
        deed = _wound(event, cast, "finished")
    else:
        deed = f"[{event['roll']}] {_wound(event, cast, 'out')}"
    return f"{deed}. Out of action! That makes {event['score']} for {cast.teams[side_of(event['by'])]}."


def _against_leadership(event: JsonObject) -> str:
    return f"{show_dice(event['faces'])} = {sum(event['faces'])} against Ld {event['leadership']}"


def _fear_test(event: JsonObject, cast: Cast) -> str:
    nerve = "stands firm before" if event["passed"] else "quails at the sight of"
    return f"{cast[event['knight']]} {nerve} {cast[event['of']]}: {_against_leadership(event)}."


def _stupidity_test(event: JsonObject, cast: Cast) -> str:
    wits = "remembers what is going on" if event["passed"] else "stands and drools"
    return f"{cast[event['knight']]} {wits}: {_against_leadership(event)}."


def _spell_cast(event: JsonObject, cast: Cast) -> str:
    ending = "It works." if event["passed"] else pick(MISSES, event["knight"], event["faces"])
    dice = f"{show_dice(event['faces'])} = {sum(event['faces'])} on {event['needed']}+"
    return f"{cast[event['knight']]} calls on {event['spell'].rstrip('!')}: {dice}. {ending}"


def _rout_test(event: JsonObject, cast: Cast) -> str:
    led = f" of {cast[event['knight']]}" if event.get("knight") else ""
    return (
        f"A rout test for {cast.teams[event['side']]}, with {event['out']:g} of {event['models']} out: "
        f"{_against_leadership(event)}{led}. "
        + ("The line holds." if event["passed"] else "The line breaks.")
    )


def _ended(event: JsonObject, cast: Cast) -> str:
    teams = listed([cast.teams[side] for side in event["sides"]])
    rounds = counted(event["rounds"], "round")
    if len(event["sides"]) > 1:
        return f"Night falls after {rounds}, with {teams} still on the field"
    return (
        f"{f'After {rounds}' if event['rounds'] else 'Before a blow is struck'}, the field belongs to {teams}"
    )


def _injury_roll(event: JsonObject, cast: Cast) -> str:
    harm, name = Harm(**event["harm"]), cast[event["knight"]]
    dice = show_dice([*(int(digit) for roll in event["rolls"] for digit in str(roll)), *event["dice"]])
    if harm.result in ("dead", "full_recovery"):
        return f"{dice} {name} {'is dead' if harm.fate else 'will fight again'}."
    return f"{dice} For {name}, {NAMES[harm.result]}{f': {words}' if (words := effects(harm)) else ''}."


COMMENTARY = Commentary(
    narrators={
        "battle_begun": _begun,
        "approach_turn": _approach_turn,
        "spell_cast": _spell_cast,
        "round_begun": _round_begun,
        "fight_begun": _fight_begun,
        "fear_test": _fear_test,
        "stupidity_test": _stupidity_test,
        "attack": _attack,
        "knocked_down": _knocked_down,
        "jumped_up": lambda event, cast: (
            f"[{event['roll']}] {cast[event['knight']]} falls, and springs up again."
        ),
        "stunned": _stunned,
        "out_of_action": _out_of_action,
        "got_up": lambda event, cast: f"{cast[event['knight']]} scrambles up, too late to strike.",
        "came_round": lambda event, cast: f"{cast[event['knight']]} comes round.",
        "wiped_out": lambda event, cast: f"Nobody is left to fight for {cast.teams[event['side']]}!",
        "rout_test": _rout_test,
        "routed": lambda event, cast: (
            f"Hopelessly outnumbered, all who are left of {cast.teams[event['side']]} give up the field."
            if event.get("by_choice")
            else f"A rout! All who are left of {cast.teams[event['side']]} flee the field."
        ),
        "battle_ended": _ended,
        "won_on_score": lambda event, cast: (
            f"A winner is needed, so the best score on the field takes it for {cast.teams[event['side']]}."
        ),
        "injury_roll": _injury_roll,
    },
    styles={
        **dict.fromkeys(("approach_turn", "round_begun", "battle_ended"), "heading"),
        **dict.fromkeys(("battle_begun", "out_of_action", "wiped_out", "routed", "injury_roll"), "highlight"),
        **dict.fromkeys(("fight_begun", "got_up", "came_round"), "aside"),
    },
)
