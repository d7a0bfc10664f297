"""What territories give their holders after a battle (W24).

Ruling: a team has the benefits of all that it holds as the battle ends. None is frozen in a step, so each
follows a correction of the map.
"""

from collections import defaultdict
from collections.abc import Sequence

from league.campaign.territories import holders_of
from league.models import LedgerEntry, Team
from league.models.territories import Benefit
from matches.consequences.territory_stakes import winner_of
from matches.models import Fixture
from rules.campaign.exploration import Aid


def benefits_after(fixture: Fixture) -> dict[int, list[Benefit]]:
    """By team id. The stake counts from the report on, as the sequence does."""
    benefits: dict[int, list[Benefit]] = defaultdict(list)
    if not (fixture.on_map and fixture.played_at):
        return benefits
    position = fixture.eve.before
    holders = holders_of(fixture.season, position)
    if (stake := fixture.stake_id) and (winner := winner_of(fixture)):
        holder = holders.get(stake)
        if holder is None or fixture.sides.filter(team=holder).exists():
            holders[stake] = winner
    for territory in fixture.season.territories.filter(pk__in=holders):
        benefits[holders[territory.pk]].append(territory.benefit_at(position))
    return benefits


def income_rows(team: Team, benefits: Sequence[Benefit]) -> list[LedgerEntry]:
    return [
        LedgerEntry(team=team, gold=each.gold, reason=f"Holding {each.name}")
        for each in benefits
        if each.gold
    ]


def aids_from(benefits: Sequence[Benefit]) -> list[Aid]:
    return [
        Aid(each.name, gives)
        for each in benefits
        for gives, count in each.exploration.items()
        for _ in range(count)
    ]
