"""Buying, selling and moving equipment, for a whole henchman group at once (W4, W7, W8)."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.campaign.deals import give, pay, take
from league.errors import LeagueError
from league.models import Cause, Knight
from matches.market.stall import STASH, Holder, Rolled, Stall
from matches.post_battle.territories import FIRST_PURCHASE
from rules.catalogue.entries import Item
from rules.catalogue.hiring import own_names
from rules.catalogue.trading import selling_price, why_not_for_sale
from rules.engine.commentary import group_name


def quote(stall: Stall, item: Item, count: int) -> tuple[int, list[Rolled]]:
    """What so many cost, and the rolls that they would use up."""
    rolls = [each for each in stall.finds if each.name == item.name][:count] if item.rarity else []
    if item.rarity and len(rolls) < count:
        found = f"Only {len(rolls)} of the {count} needed is found" if rolls else "A hero must find it first"
        raise LeagueError(f"{item.name} is rare. {found}.")
    prices = [each.gold for each in rolls] or [stall.price(item)] * count
    if stall.discounts and prices[0] > 1:
        prices[0] = max(1, prices[0] - stall.discounts[0].gold)
        rolls.append(stall.discounts[0])
    full = sum(prices)
    if stall.first_discount:
        return stall.first_discount.price(full), [*rolls, Rolled(f"{FIRST_PURCHASE}{full}", 0)]
    return full, rolls


def _hand_out(cause: Cause, stall: Stall, holder: Holder, name: str, hands: Sequence[Knight | None]) -> None:
    if reason := stall.why_not_carry(holder, stall.army.item(name)):
        raise LeagueError(reason)
    for hand in hands:
        give(cause, stall.team, hand, [name])


def _take_from(cause: Cause, stall: Stall, holder: Holder, name: str) -> int:
    if holder.is_hired_sword:
        raise LeagueError(stall.why_not_carry(holder, None))
    hands = holder.having(name)
    for knight in filter(None, hands):
        # Ruling: or one whose gear fetches more than his fee could be hired and dismissed without end.
        warrior = None if knight.games else stall.army.type_of(knight.in_round(None))
        if warrior and knight.equipment_now.count(name) <= own_names(stall.army, warrior.comes_with).count(
            name
        ):
            raise LeagueError(f"{knight} came with {name}, and keeps it until he has fought.")
    for hand in hands:
        take(cause, stall.team, hand, [name])
    return len(hands)


@dataclass(frozen=True)
class Buy:
    """A holder is a roster number, or `STASH`."""

    item: str
    holder: int = STASH

    def write(self, cause: Cause, stall: Stall) -> str:
        item, holder = stall.army.item(self.item), stall.holder(self.holder)
        if (reason := why_not_for_sale(stall.army, self.item)) or item is None:
            raise LeagueError(reason)
        hands = holder.lacking(item.name)
        _hand_out(cause, stall, holder, item.name, hands)
        gold, rolls = quote(stall, item, len(hands))
        stall.used += [each.key for each in rolls]
        words = f"Bought {group_name(item.name, len(hands))} for {holder}"
        pay(cause, stall.team, words, gold=-gold)
        return f"{words}, at {gold} gold"


@dataclass(frozen=True)
class Sell:
    item: str
    holder: int = STASH

    def write(self, cause: Cause, stall: Stall) -> str:
        holder = stall.holder(self.holder)
        name = holder.spelling(self.item)
        count = _take_from(cause, stall, holder, name)
        gold, what = count * selling_price(stall.army, name), group_name(name, count)
        pay(cause, stall.team, f"Sold {what}", gold=gold)
        return f"Sold {what} from {holder}, for {gold} gold" if gold else f"Discarded {what} from {holder}"


@dataclass(frozen=True)
class Move:
    """The stash makes up what a group needs, and takes what is over."""

    item: str
    holder: int = STASH
    to: int = STASH

    def write(self, cause: Cause, stall: Stall) -> str:
        giver, taker, team = stall.holder(self.holder), stall.holder(self.to), stall.team
        name = giver.spelling(self.item)
        if giver == taker:
            raise LeagueError(f"It is with {giver} already.")
        freed = _take_from(cause, stall, giver, name) if giver.models else 0
        hands = taker.lacking(name) if taker.models else []
        if len(hands) > (spare := freed + team.stash_now.count(name)):
            raise LeagueError(f"{taker} would need {len(hands)} of {name[:80]}, and there are {spare}.")
        give(cause, team, None, [name] * (freed - len(hands)))
        take(cause, team, None, [name] * (len(hands) - freed))
        _hand_out(cause, stall, taker, name, hands)
        return f"Moved {name} from {giver} to {taker}"
