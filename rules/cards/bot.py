"""Choosing a card. It counts the cards that are spent, and expects any of the rest."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from rules.campaign.combat import joust_value
from rules.cards.play import DEFENCE_COSTS, HONOUR, Hands, is_ducked, to_land
from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.field.bots import Spread, mean, share_of_win
from rules.field.throws import one_die_under

# With so few cards in hand, it works out every way in which the joust can end.
ENDGAME = 3
# Until then it is slow to spend the cards that are best kept until the score is known.
EAGERNESS = {"shield": 2, "helmet": 8, "plume": 6, "swipe": 7, "duck": 5}


class Rider(NamedTuple):
    value: int
    skill: int
    hand: tuple[str, ...]

    def without(self, card: str) -> "Rider":
        at = self.hand.index(card)
        return Rider(self.value, self.skill, self.hand[:at] + self.hand[at + 1 :])


def _honour(rider: Rider, card: str, rival: Rider, against: str) -> Spread:
    if card not in HONOUR:
        return ((-DEFENCE_COSTS, 1),)
    lands = 0 if is_ducked(card, against) else to_land(rider.value, card).chance
    if against == "swipe":
        lands *= 1 - one_die_under(rival.skill).chance
    return (HONOUR[card], lands), (0, 1 - lands)


@lru_cache(maxsize=10_000)
def _mean_gain(me: Rider, card: str, rival: Rider) -> float:
    return fmean(
        mean(_honour(me, card, rival, his)) - mean(_honour(rival, his, me, card)) for his in rival.hand
    )


@lru_cache(maxsize=50_000)
def _chance_of_win(me: Rider, card: str, rival: Rider, lead: int) -> float:
    rest = me.without(card)

    def afterwards(his: str, lead: int) -> float:
        if len(rest.hand) == 1:
            return share_of_win(lead)
        return max(_chance_of_win(rest, each, rival.without(his), lead) for each in rest.hand)

    return fmean(
        sum(
            p * q * afterwards(his, lead + won - lost)
            for won, p in _honour(me, card, rival, his)
            for lost, q in _honour(rival, his, me, card)
        )
        for his in rival.hand
    )


def choose_card(table: Hands, choice: Choice, dice: Dice) -> str:
    me, rival = (
        Rider(joust_value(each.knight), each.knight.profile.WS, tuple(table.hands[each.side]))
        for each in (table.entrants[choice.side], table.entrants[1 - choice.side])
    )
    if len(me.hand) > ENDGAME:
        # One card is never played. The others come in an order that no rival can foresee.
        rest = me.without(min(me.hand, key=lambda card: _mean_gain(me, card, rival))).hand
        return dice.pick([card for card in rest for _ in range(EAGERNESS[card])])
    lead = table.points[choice.side] - table.points[1 - choice.side]
    return max(
        dice.shuffled(me.hand),
        key=lambda card: (round(_chance_of_win(me, card, rival, lead), 9), _mean_gain(me, card, rival)),
    )
