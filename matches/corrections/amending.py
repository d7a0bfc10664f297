"""What an amendment keeps of the earlier version, when it comes from a program that cannot name it."""

from collections.abc import Sequence
from dataclasses import replace

from league.models import Team
from matches.lineups.battle_report import BattleReport
from matches.models import Fixture, Report
from matches.post_battle.casualties import rulings_on
from matches.post_battle.simulated import battle_report_of
from matches.reports.versions import Filing


def as_amendment(filing: Filing, fixture: Fixture, teams: Sequence[Team]) -> Filing:
    """With the feats of a simulated game, and the overruled injuries of those who are still casualties."""
    fought, new = battle_report_of(fixture, teams), filing.battle_report
    # A version in which a side conceded has no feats, so they come from the last that was fought.
    for version in fixture.reports.filter(attempt=fixture.attempt).exclude(status=Report.Status.VOID):
        if (earlier := BattleReport.from_json(version.battle_report)).fighting:
            fought = earlier
    parts = tuple(
        replace(part, feats=fought.parts[side].feats) if side in new.fighting else part
        for side, part in enumerate(new.parts)
    )
    fallen = {(side, fall.knight) for side, part in enumerate(parts) for fall in part.falls}
    injuries = {who: ruling for who, ruling in rulings_on(fixture, teams).items() if who in fallen}
    return replace(filing, battle_report=replace(new, parts=parts), injuries=injuries)
