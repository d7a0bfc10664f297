"""Writing a version of a report, and making it the result. The caller holds the sides locked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from league import audit
from league.ledger.rebuilding import rebuild_totals
from league.ledger.running_totals import knights_of
from league.models import Team, User
from matches.consequences.rewards import TAKEDOWN, Showing
from matches.lineups.battle_report import BattleReport
from matches.lineups.fielding import at_feud, options_for
from matches.models import Fixture, FixtureStatus, Report, Result
from matches.post_battle.after_simulation import keep_dice
from matches.post_battle.casualties import move_injury_rolls, overrule_injuries
from matches.post_battle.reported import update_steps
from matches.post_battle.rework import rework
from matches.post_battle.scene import Scene, open_post_battles
from matches.post_battle.simulated import battle_report_of
from matches.post_battle.stages import update_finished
from matches.reports.awards import awards_for
from matches.reports.checking import check_battle_report
from matches.reports.wording import labels_of, tell_deeds, tell_falls
from matches.results.storing import NewResult, tell_result, write_results
from matches.results.voiding import set_aside
from rules.engine.plain import to_json
from rules.knights import Role


@dataclass(frozen=True)
class Filing:
    """All that a report says. An organiser may add `injuries`: (result, further die) by (side, knight)."""

    battle_report: BattleReport
    scenario: str = ""
    story: str = ""
    injuries: Mapping[tuple[int, int], tuple[str, int]] = field(default_factory=dict)
    # A territory's id, or 0 for none. With None, the stake stays as it is.
    stake: int | None = None


def write_version(
    fixture: Fixture, teams: list[Team], filing: Filing, by: User | None, reason: str, *, ruling: bool = False
) -> Report:
    battle_report, game = filing.battle_report, fixture.round.rules
    result = fixture.results.filter(standing=True).first()
    earlier = fixture.reports.live().first() or (result and _report_of(result, fixture, teams))
    # The first version fixes the options and the grudge, since the game's own deaths may start a feud.
    if earlier:
        options, feuding = earlier.options, earlier.feuding
    else:
        enemies = at_feud(teams)
        options = options_for(fixture, teams, knights_of(teams), grudge=bool(enemies), simulated=False)
        feuding = [team.pk in enemies for team in teams]
    awards = awards_for(fixture, filing.scenario, history=battle_report.history)
    check_battle_report(fixture, teams, battle_report, options, awards)
    fixture.reports.live().update(status=Report.Status.REPLACED)
    set_aside(fixture, by, reason or "Replaced by a new result", superseded=True)
    report = Report.objects.create(
        fixture=fixture,
        battle_report=to_json(battle_report),
        scenario=filing.scenario,
        awards=to_json(awards),
        story=filing.story,
        options=options,
        feuding=feuding,
        by=by,
        attempt=fixture.attempt,
        confirm_by=timezone.now() + timedelta(hours=fixture.season.confirm_hours),
    )
    fixture.take_position(
        teams, timezone.now() if battle_report.fighting and not battle_report.history else None
    )
    fixture.mark(FixtureStatus.UNPLAYED, reported=True)
    if earlier:
        rebuild_totals(teams)
    open_post_battles(fixture, teams, battle_report, just_now=not earlier)
    scene = Scene(fixture, teams)
    told = [tell_result(teams, battle_report.outcomes(game), battle_report.scores(game))]
    told += [f"Out: {fall}" for fall in tell_falls(scene, battle_report)]
    if filing.scenario:
        told.append(f"Scenario: {filing.scenario}")
    for side, part in enumerate(battle_report.parts):
        told += [f"{teams[side]}: {deed}" for deed in tell_deeds(part.deeds, labels_of(scene, side))]
    if earlier and earlier.story != filing.story:
        told.append("The story is changed")
    note_on(fixture, teams, f"Reported {'. '.join(told)}", by, reason)
    move_injury_rolls(scene, battle_report)
    if ruling:
        overrule_injuries(scene, battle_report, filing.injuries)
    reason = reason or "The report changed"
    _bring_up_to_date(scene, by, reason, correcting=bool(earlier))
    # A ruling becomes the result at once, and later games follow that.
    if earlier and not ruling:
        rework(teams, since=fixture.eve.before, by=by, reason=reason)
    return report


def _report_of(result: Result, fixture: Fixture, teams: list[Team]) -> Report:
    """A simulated or imported result as a report, with its dice, so that it is amended like any other."""
    battle_report = battle_report_of(fixture, teams)
    enemies = at_feud(teams) if len(teams) > 2 else {team.pk for team in teams}
    report = Report.objects.create(
        fixture=fixture,
        battle_report=to_json(battle_report),
        options=result.options,
        feuding=[result.grudge and team.pk in enemies for team in teams],
        status=Report.Status.CONFIRMED,
        attempt=fixture.attempt,
        confirm_by=timezone.now(),
        result=result,
    )
    open_post_battles(fixture, teams, battle_report, just_now=False)
    keep_dice(scene=Scene(fixture, teams), result=result)
    return report


def _bring_up_to_date(scene: Scene, by: User | None, reason: str, *, correcting: bool) -> None:
    written = update_steps(scene, by=by, reason=reason).written
    if correcting:
        scene.rebuild_totals()
    else:
        scene.add(*written)
    for side in scene.post_battles:
        update_finished(scene, side)


def note_on(fixture: Fixture, teams: Sequence[Team], what: str, by: User | None, why: str = "") -> None:
    audit.note(f"{fixture.round}, {fixture.round.rules.name}: {what}", by=by, why=why, teams=teams)


def make_result(fixture: Fixture, teams: list[Team], report: Report, by: User | None, why: str) -> Result:
    scene = Scene(fixture, teams)
    battle_report = BattleReport.from_json(report.battle_report)
    new = NewResult(
        fixture,
        [_showing(scene, battle_report, side) for side in range(len(teams))],
        report.options,
        feuding={team.pk for team, feuding in zip(teams, report.feuding, strict=True) if feuding},
        history=battle_report.history,
        amends=fixture.reports.filter(attempt=fixture.attempt).count() > 1,
    )
    (report.result,) = write_results([new], by=by, why=why)
    report.status = Report.Status.CONFIRMED
    report.save(update_fields=["result", "status"])
    if fixture.round.settles_id:
        _bring_up_to_date(Scene(fixture, teams), by, why, correcting=True)
        rework(teams, since=fixture.eve.before, by=by, reason=why)
    return report.result


def _showing(scene: Scene, battle_report: BattleReport, side: int) -> Showing:
    """Only what comes with the result. The rest is the post-battle sequence's."""
    game, part, knights = scene.game, battle_report.parts[side], scene.knights(side)
    feats = [feat for feat in part.feats if feat[0] in part.fielded]
    if game.post_battle and side in battle_report.fighting:
        heroes = {knight.number for knight in scene.went_in(side) if knight.role == Role.HERO}
        falls = battle_report.casualties_by(side)
        feats += [(fall.culprit, TAKEDOWN, at, fall.knight) for at, fall in falls if fall.culprit in heroes]
    return Showing(
        team=scene.teams[side],
        outcome=battle_report.outcomes(game)[side],
        score=battle_report.scores(game)[side],
        fielded=[knights[number] for number in part.fielded],
        feats=[
            (knights[number], kind, None if at is None else scene.knights(at)[victim])
            for number, kind, at, victim in feats
        ],
        drinks=[(knights[number], left_with) for number, left_with in part.drinks],
        casualties_caused=len(battle_report.casualties_by(side)),
        rating=scene.post_battles[side].rating if side in scene.post_battles else None,
    )
