"""What an organiser should know of a roster before approving it. None of it is a refusal."""

from collections.abc import Sequence

from league.ledger.snapshots import as_submitted
from league.models import Knight, Team
from league.words import worded
from rules import knights as plain
from rules.campaign.advances import MAXIMA, NO_MAXIMA
from rules.catalogue.hiring import starting_profile
from rules.catalogue.legality import Problem
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import counted, listed
from rules.engine.plain import JsonObject
from rules.profiles import CHARACTERISTICS


def problem_as_json(problem: Problem) -> JsonObject:
    knight = problem.knight.name if problem.knight else None
    return {"code": problem.code.value, "knight": knight, "message": problem.message}


def above_maxima(army: WarbandList, knight: plain.Knight) -> list[str]:
    """C14. Clubs have house rules. A type may start above its race, as a Flagellant's Ld does."""
    race, warrior = knight.race.strip().lower(), army.type_of(knight)
    maxima = list(MAXIMA.get(race, NO_MAXIMA))
    if warrior:
        maxima = list(map(max, maxima, starting_profile(army, warrior, knight.skills)))
    over = [
        f"{each} {value} (at most {most})"
        for each, value, most in zip(CHARACTERISTICS, knight.profile, maxima, strict=True)
        if value > most
    ]
    return [f"{knight.name} is above the {race} maximum: {listed(over)}."] if over else []


def unearned(*, unspent: int, gold: int | None, shards: int | None, stash: Sequence[str]) -> list[str]:
    """What a roster says it has, beyond what a new one would."""
    notes, left = [], max(0, unspent)
    if gold is not None and gold > left:
        notes.append(f"It brings a treasury of {gold} gold, where a new {worded('team')} would have {left}.")
    if shards:
        notes.append(f"It brings {shards} wyrdstone.")
    if stash:
        notes.append(f"It brings a stash, which is not in its cost: {', '.join(stash)}.")
    return notes


def brought_wealth(team: Team, knights: Sequence[Knight]) -> list[str]:
    """For an unapproved team."""
    cost = sum(knight.cost * knight.count for knight in knights)
    notes = unearned(
        unspent=team.limits.starting_gold - cost,
        gold=team.stated_gold,
        shards=team.stated_shards,
        stash=team.stash if team.warband else (),
    )
    if team.warband and team.veteran:
        notes.append(
            f"It has played before, and so is not held to a new warband's gold and figures. "
            f"It is worth {cost} gold."
        )
    return notes


def notes_on(team: Team, knights: Sequence[Knight]) -> list[str]:
    notes, army = brought_wealth(team, knights), team.army_list
    for knight in knights:
        notes += above_maxima(army, as_submitted(knight))
        past = knight.old_injury_names
        if knight.old_misses:
            past.append(f"{counted(knight.old_misses, 'game')} to miss")
        if past:
            notes.append(f"{knight.name} comes with: {', '.join(past)}.")
    return list(dict.fromkeys(notes))
