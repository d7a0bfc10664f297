"""Holding a team to its list, and remembering the exceptions that an organiser has made (W6)."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.ledger.snapshots import as_submitted
from league.models import Knight, Season, Team, User
from league.models.knights import ON_ROSTER
from rules import knights as plain
from rules.catalogue.hiring import own_names
from rules.catalogue.legality import Code, Problem, entry_problems, find_problems
from rules.catalogue.lists import WarbandList
from rules.roster_json import MOST_MODELS

MENDED = "That rule is no longer broken, or has an exception already."


def models_of(rows: Iterable[Knight]) -> list[plain.Knight]:
    """A draft's models, each with the roster number and the group that approval will give him."""
    models: list[plain.Knight] = []
    for row in rows:
        first = len(models) + 1
        models += [replace(as_submitted(row), number=first + at, group=first) for at in range(row.count)]
    return models


def problems_among(
    team: Team, models: Sequence[plain.Knight], first_recruit: int | None = None
) -> list[Problem]:
    """What the team would break with these models, apart from its exceptions."""
    if not team.warband:
        return []
    army, new = team.army_list, not (team.approved or team.veteran)
    found = find_problems(army, models, team.limits, new=new, first_recruit=first_recruit)
    if team.veteran and not team.approved:
        found = [*entry_problems(army), *found]
    allowed = Counter(team.exceptions)

    def is_excepted(problem: Problem) -> bool:
        bought = _purchases(army, problem, models)
        return problem.key in allowed or (bool(bought) and bought <= allowed)

    return [problem for problem in found if not is_excepted(problem)]


def _purchases(army: WarbandList, problem: Problem, models: Sequence[plain.Knight]) -> Counter[str]:
    """The hired sword, or each model's copies of the item, that the problem is about."""
    purchases: Counter[str] = Counter()
    for model in models if problem.code in (Code.HIRED_SWORD, Code.ITEM_NOT_ALLOWED) else ():
        if replace(problem, knight=model).key == problem.key:
            copies = own_names(army, model.equipment).count(problem.subject) if problem.subject else 1
            purchases[f"bought {model.number} {problem.subject or model.type}"] += copies
    return purchases


def _models_now(team: Team) -> list[plain.Knight]:
    if team.approved:
        return [k.in_round(None) for k in team.knights.filter(status__in=ON_ROSTER)]
    return models_of(team.knights.all())


def problems_of(team: Team) -> list[Problem]:
    return problems_among(team, _models_now(team)) if team.warband else []


def rules_broken(team: Team) -> dict[str, str]:
    """In words, by keys that tell whether a change to an approved team makes matters worse.

    An excess has a key for each count up to its own, so that a smaller one is nothing new. Nobody chooses to
    have too few models, and an item that no list knows may go from hand to hand.
    """
    broken = {}
    for problem in problems_of(team):
        if problem.code in (Code.TOO_FEW_MODELS, Code.UNKNOWN_ITEM):
            continue
        rule, _, count = problem.key.rpartition(" ")
        if problem.knight:
            broken[problem.key] = problem.message
        elif not any(f"{rule} {more}" in team.exceptions for more in range(int(count), MOST_MODELS + 1)):
            broken |= {f"{rule} {fewer}": problem.message for fewer in range(int(count) + 1)}
    return broken


def keep_purchases(team: Team, season: Season) -> None:
    """Let a locked team keep what it has bought. `season` is its own, with house rules not yet saved.

    Each copy is an exception of its own, so one more is still a broken rule, even in the same hands.
    """
    models = _models_now(team)
    broken = {problem.key for problem in problems_among(team, models)}
    team.season = season
    bought: Counter[str] = Counter()
    for problem in problems_among(team, models):
        if problem.key not in broken:
            bought += _purchases(team.army_list, problem, models)
    if new := bought - Counter(team.exceptions):
        team.exceptions = [*team.exceptions, *new.elements()]
        team.save(update_fields=["exceptions"])


def make_exceptions(team: Team, problems: Sequence[Problem], by: User | None) -> None:
    """For a locked team."""
    if problems:
        team.exceptions = [*team.exceptions, *(problem.key for problem in problems)]
        team.save(update_fields=["exceptions"])
        told = " ".join(problem.message for problem in problems)
        audit.note(f"Made exceptions for {team}. {told}", by=by, team=team)


@transaction.atomic
def allow_exceptions(*, team: Team, keys: Collection[str], by: User) -> None:
    """For an approved team, which a match to a list or a change of its list may leave with broken rules."""
    (team,) = lock_teams([team.pk])
    problems = [problem for problem in problems_of(team) if problem.key in keys]
    if len(problems) < len(set(keys)):
        raise LeagueError(MENDED)
    make_exceptions(team, problems, by)
