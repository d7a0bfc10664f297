"""Warbands that play at random, and try anything at the trading post, stay legal and solvent.

All the lists take eight minutes on two cores, so they run only with TILTYARD_TEST_EVERY_LIST=1.
"""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from random import Random

import pytest

from league.campaign.captives import kill_captive, name_terms, rites_of
from league.errors import LeagueError
from league.models import Captivity
from league.rosters.legality import problems_of
from matches.market.shopping import place_order, visit
from matches.post_battle import sequence
from matches.verifying.checking import verify
from rules.catalogue.entries import Kind
from rules.catalogue.hiring import priced, recruit, starting_profile
from rules.catalogue.legality import find_problems
from rules.catalogue.loading import warband_keys
from rules.catalogue.market import offers
from rules.catalogue.market.equipment import Buy, Move, Sell
from rules.catalogue.market.recruiting import Dismiss, Hire, Join
from rules.catalogue.recruiting import mutations_for
from tests.battles import Sequence, agreed, now, side
from tests.factories import SeasonFactory, UserFactory, fixture
from tests.warbands import listed

GAMES = 20
KEYS = warband_keys()
# With an odd number of lists, the last meets the first.
PAIRS = list(zip_longest(KEYS[::2], KEYS[1::2], fillvalue=KEYS[0]))
EVERY_LIST = os.environ.get("TILTYARD_TEST_EVERY_LIST")


def found(season, key):
    """Those whom it must have, and then one of each type, the cheapest first, while that is legal."""
    army, hired = season.catalogue.find(key), []
    types = sorted(army.warband.warriors.values(), key=lambda each: each.cost)
    needed = [each for each in types for _ in range(each.min)]
    for number, warrior in enumerate([*needed, *types, *types], 1):
        mutations = [name for name in army.prices_for(warrior) if army.item(name).kind == Kind.MUTATION]
        skills = (*warrior.knows, *mutations[: warrior.min_mutations])
        knight = replace(recruit(army, warrior, warrior.name), number=number, group=number, skills=skills)
        knight = priced(army, replace(knight, profile=starting_profile(army, warrior, skills)))
        broken = {
            each.code for each in find_problems(army, [*hired, knight], army.limits(season.limits), new=True)
        }
        if number <= len(needed) or (broken <= {"too_few_models"} and len(hired) < 9):
            hired.append(knight)
    rows = [
        (each.type, {"skills": each.skills, "profile": each.profile, "cost": each.cost}) for each in hired
    ]
    return listed(season, key, key, *rows, coach=UserFactory(password=None))


def fight(teams, chance):
    fit = [[k.number for k in team.knights.filter(status="active", misses=0)] for team in teams]
    winner, parts = chance.randrange(2), []
    for at, numbers in enumerate(fit):
        falls = [
            (n, 1 - at, chance.choice(fit[1 - at])) for n in numbers if fit[1 - at] and chance.random() < 0.15
        ]
        parts.append(side("win" if at == winner else "", *falls, fielded=numbers))
    agreed(battle := fixture(*teams, game="battle"), *parts)
    return battle


def work_through(after, chance):
    while (next := after.next)[0] != "trading":
        step, prompt = next[1][0].step, next[1][0].progress.waiting
        given = chance.choice(prompt.options) if hasattr(prompt, "options") else None
        if prompt.question == "upkeep" and now(after.team).gold < 100:
            given = "let go"
        sequence.answer(
            post_battle=after.row, key=step.key, answered=len(step.answers), given=given, by=after.by
        )


def any_order(stall, chance):
    """Many are refused, since little care is taken to make them legal."""
    holder, other = chance.choice(stall.holders), chance.choice(stall.holders)
    warrior = chance.choice(
        [*stall.army.warband.warriors.values(), chance.choice(offers.candidates(stall)).warrior]
    )
    mutations = list(mutations_for(stall.army, warrior))[: warrior.min_mutations]
    hire = Hire(warrior.name, warrior.role == "hired_sword", mutations=mutations)
    if len(stall.roster) < 6:
        return hire
    wanted = [each.name for each in stall.finds] or [
        each.name for each in stall.army.trading_post() if not each.rarity
    ]
    held, stashed = (chance.choice([*each.held] or ["Dagger"]) for each in (holder, stall.holders[0]))
    return chance.choice(
        [
            *[Buy(chance.choice(wanted), holder.number)] * 3,
            *(hire, hire, Join(holder.number), Join(other.number), Dismiss(holder.number)),
            *(
                Sell(held, holder.number),
                Move(held, holder.number, other.number),
                Move(stashed, to=holder.number),
            ),
        ]
    )


def shop(after, chance):
    team, by = after.team, after.by
    here = visit(now(team), by)
    if seekers := here.free_to_search:
        rare = chance.choice(
            [
                each.item.name
                for each in offers.wares_for(here.stall, here.stall.holders[0])
                if each.gold is None
            ]
        )
        after.answer(rare, None, key=seekers[0].step.key)
    if chance.random() < 0.5:
        after.answer(None, key="veterans")
    placed = 0
    for attempt in range(3):
        if attempt == 2:
            sequence.finish(post_battle=after.row, by=by)
        with suppress(LeagueError):
            place_order(team=team, order=any_order(visit(now(team), by).stall, chance), by=by)
            placed += 1
    return placed


def end_captivities():
    for captivity in Captivity.objects.held():
        by = captivity.captor.coach
        try:
            kill_captive(captivity=captivity, how=next(iter(rites_of(captivity.captor)), "eaten"), by=by)
        except LeagueError:
            name_terms(captivity=captivity, by=by)


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("keys", PAIRS if EVERY_LIST else [("possessed", "undead")], ids="+".join)
def test_twenty_random_games_leave_each_warband_legal_solvent_and_verified(keys):
    chance, season, placed = Random(keys[0]), SeasonFactory(secret=keys[0], slug="random"), 0
    teams = [found(season, key) for key in keys]
    for _ in range(GAMES):
        battle = fight(teams, chance)
        for team in teams:
            after = Sequence(battle, team)
            if not after.row.finished:
                work_through(after, chance)
                placed += shop(after, chance)
        end_captivities()
        for team in map(now, teams):
            # Deaths may leave it short until it can afford recruits.
            assert [each.message for each in problems_of(team) if each.code != "too_few_models"] == []
            assert (team.gold >= 0, team.shards >= 0, team.conflicts) == (True, True, [])
    assert (placed > GAMES, verify().differences) == (True, [])
