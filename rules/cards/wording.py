"""The commentary on the joust of cards, and what a player is asked."""

from rules.campaign.combat import joust_value
from rules.cards.play import DEFENCE_COSTS, HONOUR, PASSES, Hands, to_land
from rules.engine.commentary import Cast, listed
from rules.engine.guide import Move, Question, either
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.field.wording import commentary, guide, tell_attempt

DEFENCES = {"swipe": "may turn any lance", "duck": "escapes a Helmet or Plume"}
REAL_CARDS = {"shield": "jack", "helmet": "king", "plume": "ace", "swipe": "queen", "duck": "two"}


def _cards_shown(event: JsonObject, cast: Cast) -> str:
    return " ".join(
        f"{cast[cast.setup.entrants(side)[0].id]} shows a {card.capitalize()}"
        + (f", at a cost of {DEFENCE_COSTS} honour." if card in DEFENCES else ".")
        for side, card in enumerate(event["cards"])
    )


def _lance(event: JsonObject, cast: Cast) -> str:
    landed = f"It lands, for {event['honour']} honour." if event["honour"] else "The aim is true."
    return tell_attempt(event, cast, f"aims at the {event['card']}", landed, "It goes wide.")


def _swipe(event: JsonObject, cast: Cast) -> str:
    landed = f"Too slow: the lance lands, for {event['honour']} honour."
    return tell_attempt(event, cast, "swipes at it", "The lance is turned.", landed)


def _ducked(event: JsonObject, cast: Cast) -> str:
    return f"{cast[event['knight']]} ducks, and the lance meant for the {event['card']} passes overhead."


def _move(table: Hands, side: int, card: str) -> Move:
    name = card.capitalize() + (f" ({REAL_CARDS[card]})" if table.table_form else "")
    if card in DEFENCES:
        return Move(f"{name}: {DEFENCES[card]}, and costs {DEFENCE_COSTS}", card)
    chance = to_land(joust_value(table.entrants[side].knight), card).chance
    return Move(f"{name}, for {HONOUR[card]} honour", card, either("It lands, if unopposed", chance, "Wide"))


def _ask(table: Hands, choice: Choice, cast: Cast) -> Question:
    name, rival = (cast[table.entrants[side].id] for side in (choice.side, 1 - choice.side))
    held = listed([card.capitalize() for card in table.hands[1 - choice.side]])
    text = (
        f"Both lay a card face down, and turn them over. Which did {name} play?"
        if table.table_form
        else f"Which card does {name} play? {rival} holds {held}."
    )
    moves = [_move(table, choice.side, card) for card in choice.options]
    return Question(f"Pass {table.round} of {PASSES}. {text}", moves)


COMMENTARY = commentary(
    {"cards_shown": _cards_shown, "lance": _lance, "swipe": _swipe, "ducked": _ducked},
    heading="Pass {}".format,
)
GUIDE = guide(_ask)
