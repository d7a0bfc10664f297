"""Guessing a team's list, and the type of each of its warriors. A person has the last word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from league.models import Knight, Team
from league.models.knights import ON_ROSTER
from rules.catalogue.entries import Warband, Warrior, index, singular
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import group_name
from rules.knights import Role

ALIKE = 0.6


@dataclass(frozen=True)
class Group:
    """A hero, a hired sword, or the henchmen of one group. `known` is the type that he is named as."""

    knights: Sequence[Knight]
    known: Warrior | None

    @property
    def number(self) -> int:
        return self.knights[0].number or 0

    @property
    def name(self) -> str:
        return group_name(self.knights[0].name, len(self.knights))

    @property
    def typed(self) -> str:
        return typed_as(self.knights[0])


def typed_as(knight: Knight) -> str:
    """A group that has no type is often named for it."""
    return knight.type or knight.name


def known_type(army: WarbandList, knight: Knight) -> Warrior | None:
    return army.warrior(typed_as(knight), knight.role_now)


def groups_of(team: Team, army: WarbandList) -> list[Group]:
    alike: dict[object, list[Knight]] = {}
    for knight in team.knights.filter(status__in=ON_ROSTER):
        key = (knight.group, knight.type) if knight.role_now == Role.HENCHMAN else knight.number
        alike.setdefault(key, []).append(knight)
    return [Group(knights, known_type(army, knights[0])) for knights in alike.values()]


def type_spelt_like(typed: str, warriors: Iterable[Warrior]) -> Warrior | None:
    by_key = index(warriors)
    return next((by_key[key] for key in get_close_matches(singular(typed), by_key, 1, ALIKE)), None)


def likeliest_list(team: Team, warbands: Sequence[Warband]) -> Warband:
    """Its kind counts for as much as all its types together. Of equals, it is the first."""
    knights = team.knights.filter(status__in=ON_ROSTER).exclude(role_now=Role.HIRED_SWORD)
    types = {singular(typed_as(knight)) for knight in knights}
    kind = singular(team.kind)

    def likeness(warband: Warband) -> float:
        known = len(types & index(warband.warriors.values()).keys()) / (len(types) or 1)
        if kind in warband.keys:
            return known + 1
        if kind in map(singular, warband.tags) or get_close_matches(kind, warband.keys, 1, ALIKE):
            return known + 0.5
        return known

    return max(warbands, key=likeness)
