"""What the trading post has, what it pays, and how a hero finds what is rare (W7, W8, W10)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign.amounts import roll_amount
from rules.catalogue.entries import Item, Kind, Rule, Warrior
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import listed
from rules.engine.prompts import Choice, Play, die, roll
from rules.knights import Knight, Role


@dataclass(frozen=True)
class Search:
    """What a hero sought. `price` is None unless he found it."""

    name: str
    price: int | None
    words: str


def wares(army: WarbandList) -> list[Item]:
    """All that it sells to the warband. A material is sold as each weapon of the warband's own lists."""
    items = army.trading_post()
    own = {name for warrior in army.warband.warriors.values() for name in army.prices_for(warrior)}
    weapons = [each for each in items if each.kind == Kind.CLOSE and not each.rarity]
    weapons = [each for each in weapons if each.name in own or not army.warband.key]
    materials = [each.name.split()[0] for each in items if each.kind == Kind.MATERIAL]
    fine = (army.item(f"{material} {weapon.name}") for material in materials for weapon in weapons)
    return [*(each for each in items if each.kind != Kind.MATERIAL), *filter(None, fine)]


def why_not_for_sale(army: WarbandList, name: str) -> str:
    item = army.item(name)
    if item is None:
        return f"The trading post has nothing called “{name[:80]}”."
    if army.bans(item):
        return f"The season bans {item.name}."
    if item.kind == Kind.MATERIAL:
        return f"Name the weapon too, as in {item.name.split()[0]} Sword."
    if not all(army.may_buy(part) for part in (item, *army.parts_of(item.name)) if part):
        return f"The trading post does not sell {item.name} to this warband."
    return ""


def selling_price(army: WarbandList, name: str) -> int:
    """W8. What no list knows fetches nothing."""
    return item.price // 2 if (item := army.item(name)) else 0


def character_named(army: WarbandList, name: str) -> Warrior | None:
    warrior = army.warrior(name, Role.HIRED_SWORD)
    return warrior if warrior and warrior.named_character else None


def _why_not_seek(army: WarbandList, name: object) -> str | None:
    if not isinstance(name, str):
        return "Name a rare item, or a named character."
    if character := character_named(army, name):
        return None if army.may_hire(character) else f"{character.name} does not serve this warband."
    if (item := army.item(name)) and not item.rarity and not why_not_for_sale(army, name):
        return f"{item.name} is common, and needs no roll."
    return why_not_for_sale(army, name) or None


def search(army: WarbandList, hero: Knight, territories: Sequence[Rule] = ()) -> Play[Search]:
    """He names what he seeks before he rolls."""
    name = yield Choice("sought", 0, None, check=lambda name: _why_not_seek(army, name))
    if character := character_named(army, name):
        about = f"He finds {character.name} on a roll under his I of {hero.profile.I}."
        found = (yield from die(None, "named character", about=about)) < hero.profile.I
        words = f"{hero.name} {'finds' if found else 'does not find'} {character.name}"
        return Search(character.name, character.cost if found else None, words)
    item = army.item(name)
    assert item
    rarity = item.rarity or 0
    helping = [rule for rule in (*army.rules_of_all([hero]), *territories) if rule.rare_rolls]
    bonus = sum(rule.rare_rolls for rule in helping)
    counting = f", with {bonus:+d} for {listed([rule.name for rule in helping])}" if bonus else ""
    about = f"{item.name} needs {rarity} or more{counting}."
    total = sum((yield from roll(None, "rare item", 2, about=about))) + bonus
    if total < rarity:
        return Search(
            item.name,
            None,
            f"{hero.name} does not find {item.name}: {total}{counting}, is under {rarity}",
        )
    about = f"{total} finds {item.name}, which costs {item.price} + {item.dice} gold."
    price = item.price + (yield from roll_amount(item.dice, "price", about))[0]
    return Search(item.name, price, f"{hero.name} finds {item.name} on {total}{counting}, at {price} gold")
