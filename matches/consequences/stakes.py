"""The gold that changes hands in a game for stakes (F15). A correction works it out again the same way."""

from collections.abc import Mapping

from django.db.models import Sum

from league.ledger.histories import treasury_as_of
from league.models import Cause, Team
from matches.models import Fixture, SideOutcome
from rules.campaign.income import divide_pot
from rules.engine.dice import Dice
from rules.engine.options import Options
from rules.engine.result import Outcome


def winnings(fixture: Fixture, options: Options, outcomes: Mapping[Team, str]) -> dict[Team, int]:
    """What each team that played gains or loses. It comes to 0."""
    stake_of = fixture.round.rules.stake
    if stake_of is None:
        return {}
    teams = sorted((team for team in outcomes if outcomes[team] != SideOutcome.FORFEIT), key=lambda t: t.slug)
    ends, seed = [Outcome(outcomes[team]) for team in teams], fixture.seed("pot")
    paying = [gain < 0 for gain in divide_pot(1, ends, Dice(seed))]
    means = (
        treasury_as_of(team, fixture.eve)[0] - (_spent_since(team, fixture) if pays else 0)
        for team, pays in zip(teams, paying, strict=True)
    )
    stake = max(0, min(stake_of(options), *means))
    return dict(zip(teams, divide_pot(stake, ends, Dice(seed)), strict=True))


def _spent_since(team: Team, fixture: Fixture) -> int:
    """Of the gold that it came with, as it may have while a report waited to be confirmed.

    What later games and an NPC's upkeep took does not count: those are worked out again after this one.
    """
    position = fixture.eve.before
    since = (
        team.ledger.standing()
        .filter(cause__position__gte=position)
        .exclude(cause__kind=Cause.Kind.RESULT, cause__position=position)
        .exclude(cause__kind__in=(Cause.Kind.RESULT, Cause.Kind.UPKEEP), gold__lt=0)
    )
    gained: int = since.aggregate(gold=Sum("gold", default=0))["gold"]
    return max(0, -gained)
