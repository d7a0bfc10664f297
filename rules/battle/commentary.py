"""Words for a battle's events. A team's name may be singular or plural, so none is given a verb."""

from rules.campaign.commentary import INJURY_NARRATORS
from rules.engine.commentary import Cast, Commentary, counted, listed, show_dice
from rules.engine.plain import JsonObject
from rules.engine.result import side_of

VERBS = ("swings at", "lunges at", "hacks at", "strikes at", "lashes out at", "goes for")


def _begun(event: JsonObject, cast: Cast) -> str:
    sides = zip(cast.teams, event["models"], strict=True)
    forces = listed([f"{counted(models, 'warrior')} for {team}" for team, models in sides])
    grudge = ", with a grudge to settle" if event["grudge"] else ""
    return f"Battle is joined{grudge}: {forces}."


def _round_begun(event: JsonObject, cast: Cast) -> str:
    sides = zip(cast.teams, event["models"], strict=True)
    return f"Round {event['number']}: " + ", ".join(f"{team} {models}" for team, models in sides if models)


def _fight_begun(event: JsonObject, cast: Cast) -> str:
    """A plain pair goes untold, since its attacks say who is in it."""
    sentences = []
    for target, opponent in (event["pair"], event["pair"][::-1]):
        if spares := [spare for spare, aim in event["spares"] if aim == target]:
            gang = listed([cast[each] for each in (opponent, *spares)])
            sentences.append(f"{gang} gang up on {cast[target]}.")
    return " ".join(sentences)


def _throw(throw: JsonObject, passed: str, failed: str) -> str:
    return f"[{throw['roll']}] on {throw['needed']}+ {passed if throw['passed'] else failed}"


def _attack(event: JsonObject, cast: Cast) -> str:
    hit, wound, save = event["hit"], event["wound"], event["save"]
    steps = [_throw(hit, "hits", "misses")]
    if wound:
        steps.append(_throw(wound, "wounds", "fails to wound") if wound["roll"] else "but cannot wound")
    if save:
        steps.append(_throw(save, "saves", "fails to save") if save["roll"] else "no save")
        if event["wounds"] and not save["passed"]:
            steps.append(f"{counted(event['wounds'], 'Wound')} left")
    target = cast[event["target"]]
    verb = VERBS[(hit["roll"] + len(target)) % len(VERBS)]
    return f"{cast[event['knight']]} {verb} {target}: {', '.join(steps)}."


def _out_of_action(event: JsonObject, cast: Cast) -> str:
    by, victim = cast[event["by"]], cast[event["knight"]]
    if event["roll"] is None:
        deed = f"{victim} lies stunned, and is put out of action by {by}!"
    else:
        deed = f"[{event['roll']}] {victim} is put out of action by {by}!"
    return f"{deed} That makes {event['score']} for {cast.teams[side_of(event['by'])]}."


def _rout_test(event: JsonObject, cast: Cast) -> str:
    return (
        f"A rout test for {cast.teams[event['side']]}, with {event['out']} of {event['models']} out: "
        f"{show_dice(event['faces'])} = {sum(event['faces'])} against Ld {event['leadership']}. "
        + ("The line holds." if event["passed"] else "The line breaks.")
    )


def _ended(event: JsonObject, cast: Cast) -> str:
    teams = listed([cast.teams[side] for side in event["sides"]])
    rounds = counted(event["rounds"], "round")
    if len(event["sides"]) == 1:
        return f"After {rounds}, the field belongs to {teams}"
    return f"Night falls after {rounds}, with {teams} still on the field"


COMMENTARY = Commentary(
    narrators={
        **INJURY_NARRATORS,
        "battle_begun": _begun,
        "round_begun": _round_begun,
        "fight_begun": _fight_begun,
        "attack": _attack,
        "knocked_down": lambda event, cast: f"[{event['roll']}] {cast[event['knight']]} is knocked down.",
        "stunned": lambda event, cast: f"[{event['roll']}] {cast[event['knight']]} is stunned.",
        "out_of_action": _out_of_action,
        "got_up": lambda event, cast: f"{cast[event['knight']]} scrambles up, too late to strike.",
        "came_round": lambda event, cast: f"{cast[event['knight']]} comes round.",
        "wiped_out": lambda event, cast: f"Nobody is left to fight for {cast.teams[event['side']]}!",
        "rout_test": _rout_test,
        "routed": lambda event, cast: (
            f"A rout! All who are left of {cast.teams[event['side']]} flee the field."
        ),
        "battle_ended": _ended,
        "won_on_score": lambda event, cast: (
            f"A winner is needed, so the best score on the field takes it for {cast.teams[event['side']]}."
        ),
    },
    styles={
        **dict.fromkeys(("round_begun", "battle_ended"), "heading"),
        **dict.fromkeys(("out_of_action", "wiped_out", "routed", "injury_roll"), "highlight"),
        **dict.fromkeys(("fight_begun", "got_up", "came_round"), "aside"),
    },
)
