"""What the districts are called, what each gives its holder, and what stands in it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from league.campaign.city.plan import MIDDLE, District
from rules.engine.dice import Dice


class Ground(Enum):
    HOUSES = auto()
    HOVELS = auto()
    TREES = auto()
    GRAVES = auto()
    CRATER = auto()


class Character(NamedTuple):
    """`benefit` has fields of a territory."""

    name: str
    benefit: dict[str, int | str]
    ground: Ground = Ground.HOUSES


CRATER = Character("The Starfall", {"exploration_dice": 1}, Ground.CRATER)
RIVERSIDE = (
    Character("Eelmarket", {"gold": 5}, Ground.HOVELS),
    Character("Smugglers' Stairs", {"rare_rolls": 1}),
    Character("Tollkeeper's Quay", {"gold": 10}),
    Character("The Drowned Ward", {"exploration_rerolls": 1}, Ground.HOVELS),
    Character("Tanners' Reach", {"discount": 5}, Ground.HOVELS),
    Character("Salt Wharf", {"gold": 5}),
    Character("Ferryman's Rest", {"text": "You may pick the table edge on which you set up."}),
    Character("Millrace", {"gold": 5}),
)
BY_THE_WALL = (
    Character("Gallows Gate", {"gold": 5}),
    Character("Paupers' Acre", {"exploration_rerolls": 1}, Ground.GRAVES),
    Character("The Broken Barbican", {"text": "You may re-roll the die for who goes first."}),
    Character("Widow's Orchard", {"gold": 5}, Ground.TREES),
    Character("Powder Tower", {"discount": 10}),
    Character("Pilgrims' Postern", {"rare_rolls": 1}),
    Character("Knackers' Yard", {"discount": 5}, Ground.HOVELS),
    Character("Ropewalk", {"discount": 5}),
)
ANYWHERE = (
    Character("Goldbeaters' Row", {"gold": 10}),
    Character("The Burnt Library", {"exploration_rerolls": 1}),
    Character("Alchemists' Close", {"rare_rolls": 1}),
    Character("Rag Fair", {"discount": 5}, Ground.HOVELS),
    Character("The Old Mint", {"gold": 10}),
    Character("Thornwild Gardens", {"exploration_rerolls": 1}, Ground.TREES),
    Character("Anvil Street", {"discount": 10}),
    Character("The Rookery", {"rare_rolls": 1}, Ground.HOVELS),
    Character("Bellfounders' Hill", {"gold": 5}),
    Character("Saint Odo's Bones", {"text": "Once a battle, you may re-roll a rout test."}, Ground.GRAVES),
    Character("Cinder Lane", {"exploration_dice": 1}, Ground.HOVELS),
    Character("Vintners' Vaults", {"gold": 5}),
    Character("The Stargazer's Folly", {"exploration_rerolls": 1}),
    Character("Candlewick", {"gold": 5}),
    Character("The Margrave's Walk", {"gold": 10}, Ground.TREES),
    Character("Pawnbrokers' Alley", {"discount": 5}),
    Character("Leechgate", {"rare_rolls": 1}),
    Character("The Silent Playhouse", {"gold": 5}),
    Character("Crowsteeple", {"text": "One hero may set up on any roof in your half of the table."}),
    Character("Glassblowers' Court", {"gold": 5}),
    Character("The Debtors' Gaol", {"exploration_rerolls": 1}),
    Character("Mousetrap Square", {"gold": 5}),
    Character("Fletchers' End", {"discount": 5}),
    Character("The Weeping Fountain", {"gold": 5}),
    Character("Spicers' Arcade", {"rare_rolls": 1}),
    Character("Soot Hollow", {"gold": 5}, Ground.HOVELS),
    Character("The Bear Pits", {"gold": 5}),
    Character("Scriveners' Inn", {"exploration_rerolls": 1}),
    Character("Lantern Yard", {"gold": 5}),
    Character("The Corn Exchange", {"gold": 10}),
    Character("Mummers' Green", {"gold": 5}, Ground.TREES),
    Character("Tinkers' Warren", {"discount": 5}, Ground.HOVELS),
    Character("The Fallen Dome", {"exploration_dice": 1}),
    Character("Hatters' Cross", {"gold": 5}),
    Character("The Ossuary", {"exploration_rerolls": 1}, Ground.GRAVES),
    Character("Almshouse Row", {"gold": 5}),
    Character("The Clockless Tower", {"rare_rolls": 1}),
    Character("Cutlers' Passage", {"discount": 10}),
    Character("Dyers' Vats", {"gold": 5}),
)
FEWEST_DISTRICTS, MOST_DISTRICTS = 6, 1 + len(ANYWHERE)


def characters_of(districts: Sequence[District], dice: Dice) -> list[Character]:
    """A small city has only the first few of each list, among which is every kind of benefit."""
    stricken = min(districts, key=lambda each: abs(each.middle - MIDDLE) + (150 if each.riverside else 0))
    few = max(3, len(districts) // 3)
    riverside, by_the_wall = dice.shuffled(RIVERSIDE[:few]), dice.shuffled(BY_THE_WALL[:few])
    anywhere = dice.shuffled(ANYWHERE[: len(districts) - 1])

    def character(district: District) -> Character:
        if district is stricken:
            return CRATER
        if district.riverside and riverside and dice.die() > 2:
            return riverside.pop()
        return (
            by_the_wall.pop() if district.by_the_wall and by_the_wall and dice.die() > 2 else anywhere.pop()
        )

    return [character(district) for district in districts]
