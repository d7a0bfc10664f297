"""Holding a team to its list, and remembering the exceptions that an organiser has made (W6)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from league import audit
from league.ledger.snapshots import as_submitted
from league.models import Knight, Team, User
from league.models.knights import ON_ROSTER
from rules import knights as plain
from rules.catalogue.legality import Problem, entry_problems, find_problems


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
    return [problem for problem in found if problem.key not in team.exceptions]


def problems_of(team: Team) -> list[Problem]:
    if not team.warband:
        return []
    if team.approved:
        return problems_among(team, [k.in_round(None) for k in team.knights.filter(status__in=ON_ROSTER)])
    return problems_among(team, models_of(team.knights.all()))


def make_exceptions(team: Team, problems: Sequence[Problem], by: User | None) -> None:
    """For a locked team."""
    if problems:
        team.exceptions = [*team.exceptions, *(problem.key for problem in problems)]
        team.save(update_fields=["exceptions"])
        told = " ".join(problem.message for problem in problems)
        audit.note(f"Made exceptions for {team}. {told}", by=by, team=team)
