"""The two shapes of choice in hexball: naming a model, and picking from a menu of actions.

A model is named by his id, or "nobody". An answer to a menu is an object such as
`{"action": "move", "player": "0.3", "at": [12, 30]}`, and the prompt's `about` is the `Menu` itself,
from which a page can tell what to offer and which hexes to light.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.commentary import listed
from rules.engine.dice import Dice
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice, Play, ask
from rules.hexball.hexes import Hex
from rules.hexball.state import Pitch, Player

NOBODY = "nobody"
DONE: JsonObject = {"action": "done"}
END_TURN: JsonObject = {"action": "end turn"}


@dataclass(slots=True)
class Aim:
    """The hex (`key` "at") or the route ("route") of an action.

    `refuse` gives the reason why it is illegal for the model named, or None. `draw` makes a guess at a
    legal one. `hexes` lists the legal hexes where they are few.
    """

    refuse: Callable[[Any, str], str | None]
    draw: Callable[[Dice, str], Any]
    hexes: Sequence[Hex] = ()
    key: str = "at"


@dataclass(slots=True)
class Offer:
    """An action. Its answer names one of `players` if there are any, and has an aim if this has."""

    players: Sequence[str] = ()
    aim: Aim | None = None


@dataclass(slots=True)
class Menu:
    """The offers by action, and whatever `facts` the chooser needs that the state does not show."""

    offers: dict[str, Offer]
    facts: Any = None

    def check(self, answer: Any) -> str | None:
        action = answer.get("action") if isinstance(answer, dict) else None
        if not isinstance(action, str) or action not in self.offers:
            return f"Name an action. You may choose from {_quoted(list(self.offers))}."
        offer = self.offers[action]
        keys = ["action"]
        if offer.players:
            keys.append("player")
        if offer.aim:
            keys.append(offer.aim.key)
        if answer.keys() != set(keys):
            return f"An answer of “{action}” has {_quoted(keys)}, and nothing else."
        player = answer.get("player", "")
        if offer.players and player not in offer.players:
            return f"That model cannot do so now. Choose from {listed(offer.players)}."
        if offer.aim is None:
            return None
        aimed = answer[offer.aim.key]
        hexes = aimed if offer.aim.key == "route" else (aimed,)
        if not isinstance(hexes, tuple) or not all(map(_is_hex, hexes)):
            return "A hex is [column, row] in whole numbers, and a route is a list of hexes."
        return offer.aim.refuse(aimed, player)

    def sample(self, dice: Dice) -> JsonObject:
        while True:
            answer: JsonObject = {"action": dice.pick(list(self.offers))}
            offer = self.offers[answer["action"]]
            if offer.players:
                answer["player"] = dice.pick(offer.players)
            if offer.aim:
                answer[offer.aim.key] = offer.aim.draw(dice, answer.get("player", ""))
            if self.check(answer) is None:
                return answer


def _quoted(words: Sequence[str]) -> str:
    return listed([f"“{word}”" for word in words])


def _is_hex(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and type(value[0]) is int and type(value[1]) is int


def ids(players: Sequence[Player]) -> list[str]:
    return [player.id for player in players]


def among(hexes: Sequence[Hex], reason: str) -> Aim:
    return Aim(lambda at, _: None if at in hexes else reason, lambda dice, _: dice.pick(hexes), hexes)


def from_menu(
    question: str, side: int, offers: dict[str, Offer], facts: Any = None, who: Player | None = None
) -> Choice:
    menu = Menu(offers, facts)
    return Choice(question, side, who.id if who else None, (), menu.check, menu.sample, menu)


def send(
    pitch: Pitch,
    question: str,
    players: Sequence[Player],
    *,
    must: bool = False,
    against: Player | None = None,
) -> Play[Player | None]:
    """The one of these that their side sends, if it has any and wishes to. `against` is a rival in a race."""
    if not players:
        return None
    options = ids(players) if must else [*ids(players), NOBODY]
    return pitch.players.get(
        (yield from ask(Choice(question, players[0].side, None, options, about=against)))
    )
