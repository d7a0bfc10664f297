"""The places that exploration finds, and what helps a warband to find them (W15, W16)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from rules.campaign.exploration import Aid, Find, Help
from rules.catalogue.entries import Entry, Item, Kind, Rule
from rules.catalogue.lists import WarbandList
from rules.catalogue.loading import read_file
from rules.catalogue.parsing import parse
from rules.catalogue.rewards import Reward
from rules.knights import Knight, Role

AS_TRAITS = (Help.SHARD, Help.DIE, Help.PAIR)


@dataclass(frozen=True, kw_only=True)
class Place(Entry):
    """It is found when so many `dice` show its `face`."""

    dice: int
    face: int
    text: str
    gives: tuple[Reward, ...]

    @property
    def called(self) -> str:
        return f"“{self.name}”"


@dataclass(frozen=True)
class Ruins:
    """`readings` has, by an item's name, what takes its place once it is rolled for."""

    artefacts: tuple[str, ...]
    places: dict[str, Place]
    readings: dict[str, Reward]


@cache
def ruins() -> Ruins:
    return parse(Ruins, read_file(".", "places"), "places.toml")


def place_of(find: Find) -> Place | None:
    return next((each for each in ruins().places.values() if (each.dice, each.face) == find.best_set), None)


def benefits_among(army: WarbandList, stash: Sequence[str]) -> list[Item]:
    return [item for item in map(army.item, stash) if item and item.kind == Kind.BENEFIT]


def aids_of(army: WarbandList, knights: Sequence[Knight], benefits: Sequence[Item]) -> list[Aid]:
    """Ruling: two of one item or benefit help no more than one."""

    def uses(rules: Sequence[Rule], holder: int, passed_over: Sequence[Help] = ()) -> Iterator[Aid]:
        for rule in {each.name: each for each in rules}.values():
            for gives, count in rule.exploration.items():
                # What a type's or a warband's own rule gives of these, its heroes have as a trait.
                if type(rule) is not Rule or gives not in passed_over:
                    yield from [Aid(rule.name, gives, holder)] * count

    aids = list(uses([*army.warband_rules, *benefits], 0, AS_TRAITS))
    for knight in knights:
        if army.warband.key or knight.role == Role.HERO:
            passed_over = () if knight.role == Role.HIRED_SWORD else AS_TRAITS
            aids += uses(army.rules_of(knight), knight.number, passed_over)
    return aids
