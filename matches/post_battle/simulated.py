"""A game that a worker played, read as a battle report."""

from collections.abc import Sequence

from league.models import Team
from matches.consequences.rewards import TAKEDOWN
from matches.lineups.battle_report import BattleReport, Fall, Part
from matches.models import Fixture, MatchRecord, Report, Result
from rules.engine.record import Record
from rules.engine.result import Harm


class StoredGame:
    """A standing result with no report, and its record if it has one."""

    def __init__(self, result: Result, teams: Sequence[Team]) -> None:
        by_team = {score.team_id: score for score in result.scores.all()}
        self.scores = [by_team[team.pk] for team in teams]
        stored = MatchRecord.objects.filter(result=result).first()
        self.record = Record.from_json(stored.data) if stored else None
        self.result = self.record.result if self.record else None
        self._sides = {score.lineup: side for side, score in enumerate(self.scores)}

    def find(self, entrant: str) -> tuple[int, int]:
        """The side of the fixture, and the roster number."""
        lineup, number = entrant.split(".")
        return self._sides[int(lineup)], int(number)

    def harms(self, side: int) -> dict[int, Sequence[Harm]]:
        """What lasted of each casualty's injuries, by roster number."""
        casualties = (
            (self.find(each.knight), each.harms) for each in (self.result.casualties if self.result else ())
        )
        return {
            number: () if self.scores[side].spared else harms
            for (at, number), harms in casualties
            if at == side
        }

    def part(self, side: int, *, battle: bool) -> Part:
        score = self.scores[side]
        if self.record is None or self.result is None or score.lineup is None:
            return Part(score.outcome, score.score)

        def ours(entrant: str) -> bool:
            return self.find(entrant)[0] == side

        def who(entrant: str | None) -> tuple[int | None, int | None]:
            return self.find(entrant) if entrant else (None, None)

        result = self.result
        return Part(
            claim=score.outcome,
            score=None if battle else score.score,
            fielded=tuple(knight.number for knight in self.record.setup.lineups[score.lineup].knights),
            falls=tuple(
                Fall(self.find(c.knight)[1], *who(c.by)) for c in result.casualties if ours(c.knight)
            ),
            drinks=tuple((self.find(each)[1], left) for each, left in result.sobriety.items() if ours(each)),
            feats=tuple(
                (self.find(feat.knight)[1], feat.kind, *who(feat.against))
                for feat in result.feats
                if ours(feat.knight) and feat.kind != TAKEDOWN
            ),
        )


def stored_game(fixture: Fixture, teams: Sequence[Team]) -> StoredGame | None:
    result = fixture.results.filter(standing=True).first()
    return StoredGame(result, teams) if result else None


def as_report(fixture: Fixture, sides: int, played: StoredGame | None) -> BattleReport:
    """With no game, it says nothing yet."""
    if played is None:
        return BattleReport((Part(),) * sides)
    parts = tuple(played.part(side, battle=fixture.round.rules.post_battle) for side in range(sides))
    return BattleReport(parts, history=played.record is None and hasattr(fixture, "imported_row"))


def battle_report_of(fixture: Fixture, teams: Sequence[Team]) -> BattleReport:
    """What is held to have happened: the live report, or else the standing result."""
    if report := fixture.reports.live().first():
        return BattleReport.from_json(report.battle_report)
    return as_report(fixture, len(teams), stored_game(fixture, teams))


def last_fought(fixture: Fixture) -> BattleReport | None:
    """The latest version that names knights and feats, which one in which a side conceded does not."""
    versions = fixture.reports.filter(attempt=fixture.attempt).exclude(status=Report.Status.VOID)
    told = [BattleReport.from_json(version.battle_report) for version in versions]
    return next((each for each in reversed(told) if each.fighting), None)
