"""What an amendment keeps of the earlier version, when it comes from a program that cannot name it."""

from collections.abc import Sequence
from dataclasses import replace

from league.models import Team
from matches.models import Fixture
from matches.post_battle.casualties import rulings_on
from matches.post_battle.simulated import battle_report_of, last_fought
from matches.reports.versions import Filing


def as_amendment(filing: Filing, fixture: Fixture, teams: Sequence[Team]) -> Filing:
    """With the feats of a simulated game, and the overruled injuries of those who are still casualties."""
    fought, new = last_fought(fixture) or battle_report_of(fixture, teams), filing.battle_report
    parts = tuple(
        replace(part, feats=fought.parts[side].feats) if side in new.fighting else part
        for side, part in enumerate(new.parts)
    )
    fallen = {(side, fall.knight) for side, part in enumerate(parts) for fall in part.falls}
    injuries = {who: ruling for who, ruling in rulings_on(fixture, teams).items() if who in fallen}
    return replace(filing, battle_report=replace(new, parts=parts), injuries=injuries)
