"""Six passes, each with a card that is played face down."""

from dataclasses import dataclass

from rules.campaign.combat import joust_value
from rules.engine.events import Event
from rules.engine.prompts import Play, Report, choose, sealed
from rules.engine.result import Feat, Result
from rules.engine.setup import Entrant, Setup
from rules.field.contest import Contest, Turn, attempt, begin, finish
from rules.field.throws import Throw, one_die_under, two_dice_under

PASSES = 6
HAND = ("shield", "shield", "helmet", "helmet", "plume", "swipe", "duck")
# What each aim adds to the Joust Value, and the honour that it earns.
MODIFIER = {"shield": 1, "helmet": -1, "plume": -3}
HONOUR = {"shield": 2, "helmet": 4, "plume": 10}
DEFENCE_COSTS = 1
# Ruling: enough to pay for both defences, so that no score is below 0.
FIRST_HONOUR = 2 * DEFENCE_COSTS


@dataclass(frozen=True)
class CardsShown(Event):
    """By side. The scores have paid for any defence."""

    cards: tuple[str, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Lance(Turn):
    """`honour` is 0 for one that lands but must still pass a Swipe."""

    card: str
    honour: int


@dataclass(frozen=True)
class Swipe(Turn):
    """The `knight` is the one who swipes, and `honour` is what his rival earns."""

    honour: int


@dataclass(frozen=True)
class Ducked(Event):
    knight: str
    card: str


class Hands(Contest):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.hands = [list(HAND) for _ in self.entrants]
        self.points = [FIRST_HONOUR for _ in self.entrants]


def to_land(value: int, card: str) -> Throw:
    return two_dice_under(value + MODIFIER[card])


def is_ducked(card: str, against: str) -> bool:
    return against == "duck" and card != "shield"


def play(table: Hands) -> Play[Result]:
    yield from begin(table, "Play real cards, and enter them once they are turned over")
    for _ in range(PASSES):
        table.next_round()
        cards = yield from _play_cards(table)
        for side, card in enumerate(cards):
            table.hands[side].remove(card)
            table.points[side] -= 0 if card in HONOUR else DEFENCE_COSTS
        table.emit(CardsShown(cards, table.scores))
        for rider in table.order:
            if cards[rider.side] in HONOUR:
                yield from _aim(table, rider, cards[rider.side], cards[1 - rider.side])
    return (yield from finish(table))


def _play_cards(table: Hands) -> Play[tuple[str, ...]]:
    held = [(rider, tuple(dict.fromkeys(table.hands[rider.side]))) for rider in table.entrants]
    if not table.table_form:
        return (yield from sealed(*(choose(rider, "card", cards) for rider, cards in held)))
    shown = []
    for rider, cards in held:
        shown.append((yield Report("card shown", rider.side, rider.id, cards)))
    return tuple(shown)


def _aim(table: Hands, rider: Entrant, card: str, against: str) -> Play[None]:
    rival = table.entrants[1 - rider.side]
    if is_ducked(card, against):
        table.emit(Ducked(rival.id, card))
        return
    throw = to_land(joust_value(rider.knight), card)
    lance = yield from attempt(table, rider, "lance", throw, f"aims at the {card}")
    if lance.made and against == "swipe":
        table.emit(Lance(rider.id, lance, table.scores, card, 0))
        throw = one_die_under(rival.knight.profile.WS)
        swipe = yield from attempt(table, rival, "swipe", throw, "swipes at the lance")
        honour = 0 if swipe.made else _earn(table, rider, card)
        table.emit(Swipe(rival.id, swipe, table.scores, honour))
    else:
        honour = _earn(table, rider, card) if lance.made else 0
        table.emit(Lance(rider.id, lance, table.scores, card, honour))


def _earn(table: Hands, rider: Entrant, card: str) -> int:
    table.points[rider.side] += HONOUR[card]
    if card == "plume":
        table.feats.append(Feat(rider.id, "lanced_plume", table.entrants[1 - rider.side].id))
    return HONOUR[card]
