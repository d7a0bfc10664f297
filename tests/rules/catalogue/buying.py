"""Warbands bought from the catalogue."""

from dataclasses import replace

from rules.campaign.limits import Limits
from rules.catalogue.hiring import priced, recruit, starting_profile
from rules.catalogue.legality import find_problems
from rules.catalogue.lists import Catalogue

CORE = (
    *("reiklanders", "middenheimers", "marienburgers", "possessed"),
    *("witch-hunters", "sisters-of-sigmar", "undead", "skaven"),
)


def army_of(key, house_rules=None):
    return (Catalogue(house_rules=house_rules) if house_rules else Catalogue()).find(key)


def hire(army, type, *items, count=1, skills=(), **changed):
    """The models of one row, with these items beside what he comes with."""
    knight = recruit(army, army.warrior(type, changed.pop("as_role", "")), type)
    knight = replace(knight, equipment=(*knight.equipment, *items), skills=(*knight.skills, *skills))
    knight = replace(knight, profile=starting_profile(army, army.type_of(knight), skills))
    return [replace(priced(army, knight), **changed)] * count


def numbered(*rows):
    models = []
    for row in rows:
        first = len(models) + 1
        models += [replace(knight, number=first + at, group=first) for at, knight in enumerate(row)]
    return models


def problems(army, *rows, new=True):
    return find_problems(army, numbered(*rows), army.limits(Limits()), new=new)


def codes(army, *rows, new=True):
    return [problem.code for problem in problems(army, *rows, new=new)]
