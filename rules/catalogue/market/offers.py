"""What the trading post shows a team: what it can buy for whom, and whom it can hire."""

from contextlib import suppress
from dataclasses import dataclass

from rules.catalogue.entries import Item, Kind, Warrior
from rules.catalogue.market.equipment import quote
from rules.catalogue.market.recruiting import fee_of, why_not_hire
from rules.catalogue.market.stall import Holder, Stall
from rules.catalogue.trading import selling_price, wares
from rules.errors import OrderError
from rules.knights import Role


@dataclass(frozen=True)
class Ware:
    """`gold` is for all `count` that the holder needs, and is None while a hero has yet to find them."""

    item: Item
    count: int
    gold: int | None


@dataclass(frozen=True)
class Possession:
    """`fetches` is for all that a sale would take."""

    name: str
    copies: int
    fetches: int
    item: Item | None


@dataclass(frozen=True)
class Candidate:
    """With a `refusal`, he cannot be hired now. A named character may still be `sought`."""

    warrior: Warrior
    fee: int
    refusal: str
    sought: bool


def wares_for(stall: Stall, holder: Holder) -> list[Ware]:
    """All that the holder may carry."""
    offered = []
    for item in sorted(wares(stall.army), key=lambda item: list(Kind).index(item.kind)):
        if not stall.why_not_carry(holder, item):
            count, gold = len(holder.lacking(item.name)), None
            with suppress(OrderError):
                gold, _ = quote(stall, item, count)
            offered.append(Ware(item, count, gold))
    return offered


def possessions_of(stall: Stall, holder: Holder) -> list[Possession]:
    return [
        Possession(
            name, copies, len(holder.having(name)) * selling_price(stall.army, name), stall.army.item(name)
        )
        for name, copies in holder.held.items()
    ]


def candidates(stall: Stall) -> list[Candidate]:
    """The types of its list, and the hired swords and named characters who would serve it."""
    army, found = stall.army, [each.name for each in stall.finds]
    hired = [knight.type for knight in stall.roster if knight.role == Role.HIRED_SWORD]
    return [
        Candidate(
            each,
            fee_of(stall, each),
            why_not_hire(stall, each),
            each.named_character and each.name not in (*found, *hired),
        )
        for each in (*army.warband.warriors.values(), *army.hired_swords())
    ]
