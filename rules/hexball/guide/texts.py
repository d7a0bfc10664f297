"""The question that heads each menu."""

from rules.hexball.aims import CLEAR_OF_BALL
from rules.hexball.commentary import hex_name, in_hexes
from rules.hexball.guide.moves import Adviser
from rules.hexball.restarts import Placing


def _placing(adviser: Adviser) -> str:
    facts: Placing = adviser.menu.facts
    left = len(next(iter(adviser.menu.offers.values())).players)
    whose = "your" if facts.restart.side == adviser.choice.side else "their"
    where = " in the front rank" if facts.front else ""
    return f"Place a player{where} for {whose} {facts.restart.kind}. You have {left} to place."


def _reply(adviser: Adviser) -> str:
    reply, offers = adviser.menu.facts, adviser.menu.offers
    words = {"move": "move a player as far", "tackle": "tackle the carrier", "pick up": "go for the ball"}
    ways = " or ".join(words[action] for action in offers if action in words)
    if reply.mover is None:
        return f"They have finished moving. You may {ways}."
    return f"{adviser.cast[reply.mover.id]} has moved {in_hexes(reply.hexes)}. You may {ways}."


def _action(adviser: Adviser) -> str:
    carrier, free = adviser.pitch.carrier, "end turn" in adviser.menu.offers
    if carrier is None:
        return "The ball is loose. Who goes for it?"
    name = adviser.cast[carrier.id]
    if carrier.side != adviser.choice.side:
        return f"{name} has the ball. Who tackles him?"
    return f"{name} has the ball. What does he do?" if free else f"{name} has the ball, and must run with it."


def heading(adviser: Adviser) -> str:
    facts, cast = adviser.menu.facts, adviser.cast
    match adviser.choice.question:
        case "place":
            return _placing(adviser)
        case "reply":
            return _reply(adviser)
        case "action":
            return _action(adviser)
        case "move":
            return f"Move a player off the ball? He may not end within {CLEAR_OF_BALL} hexes of it."
        case "kick-off":
            return f"Where does {cast[adviser.carrier.id]} aim the kick-off?"
        case "tackle run":
            run = f"{in_hexes(len(facts))} to {hex_name(facts[-1])}"
            return f"{cast[adviser.carrier.id]} runs {run}. Pick a hex of his route, or a tackler."
        case "intercept":
            return f"{cast[adviser.carrier.id]} throws. Intercept? Pick a hex of its path, or a player."
    return f"{cast[facts.tackler.id]} meets {cast[facts.carrier.id]} at {hex_name(facts.at)}. Dodge, or pass?"
