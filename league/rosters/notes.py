"""What an organiser should know of a roster before approving it. None of it is a refusal."""

from collections.abc import Sequence

from league.models import Knight, Team
from league.words import worded
from rules.campaign.advances import MAXIMA, NO_MAXIMA
from rules.catalogue.legality import Problem
from rules.engine.commentary import counted, listed
from rules.engine.plain import JsonObject
from rules.profiles import CHARACTERISTICS, plays_as


def problem_as_json(problem: Problem) -> JsonObject:
    knight = problem.knight.name if problem.knight else None
    return {"code": problem.code.value, "knight": knight, "message": problem.message}


def above_maxima(name: str, race: str, values: Sequence[int]) -> list[str]:
    """C14. Clubs have house rules."""
    maxima = MAXIMA.get(race.strip().lower(), NO_MAXIMA)
    over = [
        f"{each} {value} (at most {most})"
        for each, value, most in zip(CHARACTERISTICS, values, maxima, strict=True)
        if value > most
    ]
    return [f"{name} is above the {race.strip().lower()} maximum: {listed(over)}."] if over else []


def brought_wealth(team: Team, knights: Sequence[Knight]) -> list[str]:
    """What an unapproved team says it has, beyond what a new one would."""
    unspent = max(0, team.limits.starting_gold - sum(knight.cost * knight.count for knight in knights))
    notes = []
    if team.stated_gold is not None and team.stated_gold > unspent:
        notes.append(
            f"It brings a treasury of {team.stated_gold} gold, "
            f"where a new {worded('team')} would have {unspent}."
        )
    if team.stated_shards:
        notes.append(f"It brings {team.stated_shards} wyrdstone.")
    if team.warband and team.stash:
        notes.append(f"It brings a stash, which is not in its cost: {', '.join(team.stash)}.")
    if team.warband and team.veteran:
        cost = sum(knight.cost * knight.count for knight in knights)
        notes.append(
            f"It has played before, and so is not held to a new warband's gold and figures. "
            f"It is worth {cost} gold."
        )
    return notes


def notes_on(team: Team, knights: Sequence[Knight]) -> list[str]:
    notes = brought_wealth(team, knights)
    for knight in knights:
        notes += above_maxima(knight.name, knight.race, [plays_as(text) for text in knight.typed.values()])
        past = knight.old_injury_names
        if knight.old_misses:
            past.append(f"{counted(knight.old_misses, 'game')} to miss")
        if past:
            notes.append(f"{knight.name} comes with: {', '.join(past)}.")
    return list(dict.fromkeys(notes))
