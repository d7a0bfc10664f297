"""A fixture as its post-battle sequences see it."""

from collections.abc import Collection, Sequence
from functools import cached_property

from league.ledger.histories import knights_as_of, moment_of, rating_of
from league.ledger.history_rows import Until
from league.ledger.rebuilding import rebuild_totals
from league.ledger.running_totals import Rosters, add_to_totals, knights_of
from league.models import Cause, Knight, KnightStatus, Team
from league.models.territories import Benefit
from matches.consequences.benefits import benefits_after
from matches.lineups.battle_report import BattleReport
from matches.models import Fixture, PostBattle, Report, Step
from matches.post_battle.simulated import StoredGame, as_report, stored_game
from rules import knights as plain
from rules.catalogue.parsing import parse
from rules.catalogue.scenarios import Award, Deed, deeds_done
from rules.engine.plain import to_json


class Scene:
    """Everything is by side. A writer has locked `teams`, which are in the order of the sides."""

    def __init__(self, fixture: Fixture, teams: Sequence[Team]) -> None:
        self.fixture, self.teams, self.game = fixture, teams, fixture.round.rules
        self.report: Report | None = fixture.reports.live().first()
        # A simulated game has no report, and its sequences begin at the advances.
        self.battle_report = BattleReport.from_json(self.report.battle_report) if self.report else None
        self.read_again()

    def read_again(self) -> None:
        """After another scene may have written to the same sequences or teams."""
        vars(self).pop("_knights", None)
        sides = {team.pk: side for side, team in enumerate(self.teams)}
        self.post_battles = {
            sides[each.team_id]: each for each in self.fixture.post_battles.filter(void=False)
        }
        self.steps: dict[int, dict[str, Step]] = {side: {} for side in self.post_battles}
        steps = Step.objects.filter(post_battle__in=self.post_battles.values()).select_related(
            "cause", "post_battle"
        )
        for step in steps:
            self.steps[sides[step.post_battle.team_id]][step.key] = step

    def step(self, side: int, kind: Step.Kind, number: int = 0, at_xp: int = 0, repeat: int = 0) -> Step:
        """Unsaved, if it is new."""
        new = Step(post_battle=self.post_battles[side], kind=kind, number=number, at_xp=at_xp, repeat=repeat)
        return self.steps[side].setdefault(new.key, new)

    def steps_of(self, side: int, kind: Step.Kind) -> list[Step]:
        return [step for step in self.steps.get(side, {}).values() if step.kind == kind]

    def went_in(self, side: int) -> list[plain.Knight]:
        return [plain.Knight.from_json(knight) for knight in self.post_battles[side].roster]

    @cached_property
    def _knights(self) -> Rosters:
        return knights_of(self.teams)

    def knights(self, side: int) -> dict[int | None, Knight]:
        """As they are now, by roster number."""
        return {knight.number: knight for knight in self._knights[self.teams[side].pk]}

    def rebuild_totals(self) -> None:
        self._knights = rebuild_totals(self.teams)

    def add(self, *causes: Cause) -> Rosters:
        """Add what has just been written under the causes to the teams' totals."""
        self._knights = add_to_totals(self.teams, causes)
        return self._knights

    @cached_property
    def simulated(self) -> StoredGame | None:
        """The standing result, if there is no report."""
        return None if self.report else stored_game(self.fixture, self.teams)

    @cached_property
    def as_fought(self) -> BattleReport:
        """The report, or else what a simulated game's record says."""
        return self.battle_report or as_report(self.fixture, len(self.teams), self.simulated)

    @cached_property
    def benefits(self) -> list[list[Benefit]]:
        """Those of the territories that each side holds as the battle ends."""
        held = benefits_after(self.fixture)
        return [held[team.pk] for team in self.teams]

    def deeds(self, side: int) -> tuple[list[Award], list[Deed]]:
        """The scenario's awards, and what a side did to earn them."""
        if self.report is None or self.battle_report is None or side not in self.battle_report.fighting:
            return [], []
        awards = [parse(Award, each, "The scenario") for each in self.report.awards]
        won = side in self.battle_report.winners(self.game)
        return awards, deeds_done(awards, self.battle_report.parts[side].deeds, won=won)

    def fought(self, side: int) -> bool:
        return self.battle_report is None or side in self.battle_report.fighting


def eligible_knights(fixture: Fixture, teams: Sequence[Team]) -> list[list[Knight]]:
    """By side, all who may have played, each as the game met him.

    A new version of a report may name a knight who has died since, or a recruit who was entered late.
    """
    met = knights_as_of(teams, fixture.eve) if fixture.played_at else {}
    then = {knight.pk: knight for roster in met.values() for knight in roster}
    named: set[tuple[int, int | None]] = set()
    if fixture.pk:
        for each in fixture.post_battles.filter(void=False):
            named |= {(each.team_id, knight["number"]) for knight in each.roster}
        played = Knight.objects.filter(appearances__cause__result__in=fixture.results.filter(standing=True))
        named |= set(played.values_list("team", "number"))

    def eligible(knight: Knight) -> bool:
        statuses = (knight.status, then.get(knight.pk, knight).status)
        return KnightStatus.ACTIVE in statuses or (knight.team_id, knight.number) in named

    now = knights_of(teams)
    return [[then.get(k.pk, k) for k in now[team.pk] if eligible(k)] for team in teams]


def fit_to_play(knight: Knight, eve: Until) -> bool:
    """Whether he is taken to have fought in a battle, unless its report says otherwise."""
    joined_later = knight.hired_by is not None and not eve.has(moment_of(knight.hired_by))
    return knight.status == KnightStatus.ACTIVE and not knight.misses and not joined_later


def frozen_roster(knights: Sequence[Knight]) -> list[object]:
    return [to_json(knight.in_round(None)) for knight in knights]


def open_post_battles(
    fixture: Fixture, teams: Sequence[Team], battle_report: BattleReport, *, just_now: bool
) -> None:
    """Note each side as it went in, which for a game fought `just_now` is as it is.

    A later version of the report can only add knights.
    """
    opened = {each.team_id: each for each in fixture.post_battles.filter(void=False)}
    new = [teams[side] for side in battle_report.fighting if teams[side].pk not in opened]
    now = knights_of(teams)
    then = knights_as_of(new, fixture.eve) if new and not just_now else now
    for side in battle_report.fighting:
        team = teams[side]
        post_battle = opened.get(team.pk) or PostBattle(fixture=fixture, team=team, roster=[])
        if post_battle.pk is None:
            freeze_roster(post_battle, then[team.pk], ())
        missing = set(battle_report.parts[side].fielded) - {knight["number"] for knight in post_battle.roster}
        post_battle.roster += frozen_roster([knight for knight in now[team.pk] if knight.number in missing])
        post_battle.save()


def freeze_roster(post_battle: PostBattle, then: Sequence[Knight], fielded: Collection[int]) -> None:
    """Give it the knights and the rating that its game met. Whoever is said to have played stays in it."""
    active = [knight for knight in then if knight.status == KnightStatus.ACTIVE]
    others = set(fielded) - {knight.number for knight in active}
    post_battle.roster = frozen_roster(active) + [
        each for each in post_battle.roster if each["number"] in others
    ]
    post_battle.rating = rating_of(then)
