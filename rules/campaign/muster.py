"""A new NPC team, made up within a season's limits."""

from collections.abc import Collection
from dataclasses import replace

from rules.campaign.limits import Limits
from rules.campaign.names import knight_name, team_name
from rules.engine.dice import Dice
from rules.knights import Knight, Role, Roster
from rules.profiles import PLAIN_HUMAN, Profile

USUAL_MODELS, USUAL_HEROES = 8, 3

CAPTAIN = Knight(
    0, "", Profile(4, 4, 4, 3, 3, 1, 4, 1, 8), "Captain", xp=20, race="human", cost=60, leader=True
)
CHAMPION = Knight(0, "", Profile(4, 4, 3, 3, 3, 1, 3, 1, 7), "Champion", xp=8, race="human", cost=35)
RETAINER = Knight(0, "", PLAIN_HUMAN, "Retainer", Role.HENCHMAN, race="human", cost=25)
TALENTS = ("WS", "BS", "S", "T", "I", "Ld")
PRICES = {"Warhorse": 80, "Heavy Armour": 50, "Light Armour": 20, "Shield": 5}
KITS = (
    ("Warhorse", "Heavy Armour", "Shield"),
    ("Warhorse", "Light Armour", "Shield"),
    ("Heavy Armour", "Shield"),
    ("Light Armour", "Shield"),
)


def muster(dice: Dice, limits: Limits, taken: Collection[str] = ()) -> Roster:
    """A captain, champions and retainers. The heroes are equipped, in order, while the gold lasts."""
    models = min(max(USUAL_MODELS, limits.min_models), limits.max_models)
    heroes = min(USUAL_HEROES, limits.max_heroes, models)
    kinds = [CAPTAIN, *[CHAMPION] * heroes][:heroes] + [RETAINER] * (models - heroes)
    gold = limits.starting_gold
    knights: list[Knight] = []
    for number, kind in enumerate(kinds, 1):
        # With too little gold to go round, the last to join serve for what is left.
        cost = min(kind.cost, gold)
        gold -= cost
        name = knight_name(dice, [knight.name for knight in knights])
        knights.append(replace(kind, number=number, name=name, cost=cost, advanced_to=kind.xp))
    for at, hero in enumerate(knights[:heroes]):
        kit, price = [], 0
        for item in dice.pick(KITS):
            if price + PRICES[item] <= gold:
                kit.append(item)
                price += PRICES[item]
        gold -= price
        profile = hero.profile.changed({dice.pick(TALENTS): 1})
        knights[at] = replace(hero, profile=profile, equipment=tuple(kit), cost=hero.cost + price)
    return Roster(team_name(dice, taken), tuple(knights), kind="Mercenaries", gold=gold, npc=True)
