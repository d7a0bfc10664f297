"""A menu, put a step at a time: an action or a model first, and then a hex.

A `narrow` has the "action", and at most one more key: the "player" who takes it; "anywhere", for the hexes
beyond the likely ones; "around" one of those; or the "route" that has been traced so far.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.engine.guide import NOT_OFFERED, Move, Question
from rules.engine.plain import JsonObject
from rules.errors import IllegalAnswerError
from rules.hexball.commentary import hex_name, in_hexes
from rules.hexball.guide.formations import next_in_formations
from rules.hexball.guide.moves import Adviser
from rules.hexball.guide.texts import heading
from rules.hexball.hexes import Hex, distance, ring
from rules.hexball.menus import Aim

# The odds of a whole board would be slow to work out and to send to a phone, so these come first.
LIKELY_RUN, LIKELY_CATCH = 10, 3
AROUND = 2
ACTIONS = {"run": "Run", "throw": "Throw", "kick": "Kick", "pass": "Pass", "field goal": "Kick at goal"}
GROUPS = {"place": "Place by hand", "place with ball": "Place by hand, with the ball"}
WHERE = {
    "place": "stand",
    "place with ball": "stand with the ball",
    "move": "move",
    "tackle": "make his tackle",
    "intercept": "go for the ball",
}


def ask_of_menu(adviser: Adviser, narrow: Any) -> Question:
    if narrow is None:
        return Question(heading(adviser), list(_first_moves(adviser)))
    action = narrow.get("action") if isinstance(narrow, dict) and len(narrow) <= 2 else None
    offer = adviser.menu.offers.get(action) if isinstance(action, str) else None
    question = None
    if action and offer and offer.aim and adviser.choice.question != "kick-off":
        if offer.players:
            question = _for_player(adviser, action, narrow.get("player"))
        else:
            question = _for_carrier(adviser, action, narrow)
    if question is None:
        raise IllegalAnswerError(NOT_OFFERED)
    return question


def _aim(adviser: Adviser, action: str) -> Aim:
    aim = adviser.menu.offers[action].aim
    assert aim
    return aim


def _hexes(adviser: Adviser, action: str, player: str = "") -> Iterator[Hex]:
    """Every hex at which the action may be aimed."""
    aim, ground = _aim(adviser, action), adviser.pitch.ground
    if action == "run":
        return filter(adviser.runs.can_end_on, ground.hexes())
    hexes = aim.hexes or ground.hexes()
    reply = adviser.menu.facts if adviser.choice.question == "reply" else None
    if action == "move" and reply:
        start = adviser.pitch.players[player].at
        hexes = [at for at in hexes if abs(at[1] - start[1]) <= reply.hexes]
    return (at for at in hexes if aim.refuse(at, player) is None)


def _best(moves: list[Move]) -> Move:
    return max(moves, key=lambda move: move.odds[0].chance)


def _first_moves(adviser: Adviser) -> Iterator[Move]:
    if adviser.choice.question == "place":
        for name, answer in next_in_formations(adviser.pitch, adviser.choice.side, adviser.menu):
            move = adviser.move(answer)
            yield Move(f"{name}: {move.label}", answer, path=[answer["at"]], group="Ready formations")
    for action, offer in adviser.menu.offers.items():
        if offer.aim is None:
            named = [{"player": each} for each in offer.players] or [{}]
            yield from (adviser.move({"action": action, **each}) for each in named)
        elif adviser.choice.question == "kick-off":
            yield from (adviser.aimed(action, at) for at in _hexes(adviser, action))
        elif offer.players:
            yield from _players(adviser, action)
        else:
            shots = [adviser.aimed(action, at) for at in offer.aim.hexes]
            yield Move(ACTIONS[action], odds=_best(shots).odds if shots else (), narrow={"action": action})


def _players(adviser: Adviser, action: str) -> Iterator[Move]:
    """Those who may take an action. Where it has odds, each hex also offers the best man for it."""
    players, few = adviser.menu.offers[action].players, _aim(adviser, action).hexes
    tries = {each: [adviser.aimed(action, at, each) for at in few] for each in players}
    for each in players:
        name, narrow = adviser.cast[each], {"action": action, "player": each}
        if action in GROUPS:
            yield Move(f"{name}, to {WHERE[action]}", narrow=narrow, knight=each, group=GROUPS[action])
        elif few:
            yield Move(f"Send {name}", odds=_best(tries[each]).odds, narrow=narrow, knight=each)
        elif any(_hexes(adviser, action, each)):
            yield Move(f"Move {name}", narrow=narrow, knight=each)
    yield from (_best(list(rivals)) for rivals in zip(*tries.values(), strict=True))


def _for_player(adviser: Adviser, action: str, player: Any) -> Question | None:
    if player not in adviser.menu.offers[action].players:
        return None
    moves = [adviser.aimed(action, at, player) for at in _hexes(adviser, action, player)]
    return Question(f"Where does {adviser.cast[player]} {WHERE[action]}?", moves) if moves else None


def _as_hex(value: Any) -> Hex | None:
    if isinstance(value, list | tuple) and len(value) == 2 and all(type(each) is int for each in value):
        return value[0], value[1]
    return None


def _near(centre: Hex, radius: int) -> set[Hex]:
    return {centre, *(at for each in range(1, radius + 1) for at in ring(centre, each))}


def _to(adviser: Adviser, action: str, hexes: list[Hex]) -> list[Move]:
    if action == "run":
        return [adviser.run(adviser.runs.safest[at]) for at in hexes]
    return [adviser.aimed(action, at) for at in hexes]


def _for_carrier(adviser: Adviser, action: str, narrow: JsonObject) -> Question | None:
    if len(narrow) == 1:
        return _likely(adviser, action)
    if action == "run" and "route" in narrow:
        return _tracing(adviser, narrow["route"])
    if not _goes_far(adviser, action):
        return None
    if narrow.get("anywhere") is True:
        moves = [
            Move(f"Around {hex_name(at)}", narrow={"action": action, "around": list(at)}, cell=list(at))
            for at in _hexes(adviser, action)
        ]
        return Question(f"{ACTIONS[action]} where? Pick a hex to see the odds around it.", moves)
    centre = _as_hex(narrow.get("around"))
    legal = list(_hexes(adviser, action)) if centre else []
    if centre is None or centre not in legal:
        return None
    hexes = [at for at in legal if distance(at, centre) <= AROUND]
    return Question(f"{ACTIONS[action]} to which hex?", _to(adviser, action, hexes))


def _goes_far(adviser: Adviser, action: str) -> bool:
    return adviser.pitch.pace.longest_run is None if action == "run" else action != "field goal"


def _likely(adviser: Adviser, action: str) -> Question:
    carrier, ground, hexes = adviser.carrier, adviser.pitch.ground, list(_hexes(adviser, action))
    name, further = adviser.cast[carrier.id], []
    if _goes_far(adviser, action):
        further.append(Move("Somewhere else", narrow={"action": action, "anywhere": True}))
    if action == "run":
        text = f"Where does {name} run? Each hex has its safest route, and the odds against clean tackles."
        near = _near(carrier.at, LIKELY_RUN)
        hexes = [at for at in hexes if at in near or ground.scores_at(carrier.side, at)]
        further.append(Move("Trace a route by hand", narrow={"action": action, "route": []}))
    elif action == "field goal":
        text = f"Where between the posts does {name} aim?"
    else:
        mates = [each.at for each in adviser.flights.catchers.players]
        text = f"Where does {name} {action} it? "
        text += (
            "The hexes near those who may run to catch it are lit."
            if mates
            else "Nobody may run to catch it."
        )
        near = {at for each in mates or [carrier.at] for at in _near(each, LIKELY_CATCH)}
        hexes = [at for at in hexes if at in near]
    return Question(text, [*_to(adviser, action, hexes), *further])


def _tracing(adviser: Adviser, given: Any) -> Question | None:
    ground, aim = adviser.pitch.ground, _aim(adviser, "run")
    if not isinstance(given, list | tuple) or len(given) > ground.width * ground.length:
        return None
    route = [at for at in map(_as_hex, given) if at]
    if len(route) < len(given) or (route and (aim.refuse(route, "") or _is_whole(adviser, route))):
        return None
    moves = [replace(adviser.run(route), cell=None)] if route else []
    for at in ring(route[-1] if route else adviser.carrier.at, 1):
        longer = [*route, at]
        if aim.refuse(longer, "") is None:
            move = adviser.run(longer)
            if not _is_whole(adviser, longer):
                move = replace(move, label=f"On to {hex_name(at)}", answer=None, narrow=move.answer)
            moves.append(move)
    text = (
        f"{in_hexes(len(route))} so far. Pick the next, or run."
        if route
        else "Pick the first hex of the route."
    )
    return Question(text, moves, detail={"path": [list(at) for at in route]})


def _is_whole(adviser: Adviser, route: list[Hex]) -> bool:
    pitch = adviser.pitch
    return len(route) == pitch.pace.longest_run or pitch.ground.scores_at(adviser.carrier.side, route[-1])
