"""Working out again what a game gave its sides, from the teams as it now turns out to have met them."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Sum

from league import audit
from league.ledger.histories import knights_as_of, rating_of, treasury_as_of
from league.ledger.leaders import write_succession
from league.models import Absence, Experience, Grievance, Injury, Knight, LedgerEntry, Peace, User
from league.models.knights import ON_ROSTER
from matches.consequences.stakes import winnings
from matches.lineups.battle_report import BattleReport
from matches.models import Result
from matches.post_battle.reported import update_steps
from matches.post_battle.scene import Scene, freeze_roster
from matches.post_battle.simulated import StoredGame
from matches.post_battle.stages import NEED_DICE, next_stage, update_finished
from matches.post_battle.territories import gold_of
from rules.campaign.experience import battle_xp, underdog_bonus
from rules.campaign.feuds import GRUDGE_PURSE
from rules.campaign.injuries import ransoms_paid

CORRECTED = "Worked out again"


def redo_game(scene: Scene, *, by: User | None, reason: str) -> set[int]:
    """Its ratings, XP, absences and gold. Returns the sides for which any of them changed."""
    fixture, teams = scene.fixture, scene.teams
    if not fixture.played_at:
        return set()
    met = knights_as_of(teams, fixture.eve)
    rosters, battle_report = [met[team.pk] for team in teams], scene.as_fought
    for side, post_battle in scene.post_battles.items():
        freeze_roster(post_battle, rosters[side], battle_report.parts[side].fielded)
        post_battle.save(update_fields=["roster", "rating"])
    feuding, changed = _feuding(scene), set()
    if scene.report:
        scene.report.feuding = feuding
        scene.report.save(update_fields=["feuding"])
    if scene.report or (scene.post_battles and scene.game.post_battle):
        updated = update_steps(scene, by=by, reason=reason)
        scene.rebuild_totals()
        if updated.voided or updated.written:
            changed = set(scene.post_battles)
    if result := fixture.results.filter(standing=True).select_related("cause").first():
        stored = StoredGame(result, teams)
        result.grudge = any(feuding)
        result.save(update_fields=["grudge"])
        for score, knights in zip(stored.scores, rosters, strict=True):
            score.rating = rating_of(knights)
            score.save(update_fields=["rating"])
        lines = _redo_gold(scene, result, stored, battle_report, feuding)
        if stored.record:
            lines += _redo_knights(scene, result, stored, battle_report, rosters)
        for side, words in lines:
            audit.note(f"{fixture.round}, {CORRECTED.lower()}: {words}", by=by, why=reason, team=teams[side])
            changed.add(side)
    fatal = Injury.objects.standing().filter(knight__team__in=teams, cause__position=fixture.eve.before)
    for injury in fatal.exclude(fate="").select_related("cause", "knight__team"):
        write_succession(cause=injury.cause, leaving=injury.knight)
    for side, post_battle in scene.post_battles.items():
        if not post_battle.finished or next_stage(scene, side)[0] in NEED_DICE:
            update_finished(scene, side)
    return changed


def _feuding(scene: Scene) -> list[bool]:
    """For each side, whether it met an enemy (C24)."""
    before = {"cause__void": False, "cause__position__lt": scene.fixture.position}
    killings = Grievance.objects.filter(feud__first__in=scene.teams, feud__second__in=scene.teams, **before)
    unsettled = killings.exclude(Exists(Peace.objects.filter(settles=OuterRef("pk"), **before)))
    enemies = {team for pair in unsettled.values_list("feud__first", "feud__second") for team in pair}
    return [team.pk in enemies for team in scene.teams]


def _redo_gold(
    scene: Scene, result: Result, stored: StoredGame, battle_report: BattleReport, feuding: Sequence[bool]
) -> list[tuple[int, str]]:
    """The gold that comes with the result. In a game from the table, a ransom comes with its injury."""
    due = [score.purse * (GRUDGE_PURSE if feuding[side] else 1) for side, score in enumerate(stored.scores)]
    outcomes = {team: score.outcome for team, score in zip(scene.teams, stored.scores, strict=True)}
    won = winnings(scene.fixture, result.options, outcomes)
    for side, team in enumerate(scene.teams):
        harms = stored.harms(side)
        if stored.record and side in battle_report.fighting:
            due[side] += gold_of(scene, side)
        due[side] += won.get(team, 0) + sum(harm.gold for his in harms.values() for harm in his)
        if any(harm.ransom for his in harms.values() for harm in his):
            paid = ransoms_paid(treasury_as_of(team, scene.fixture.eve)[0], harms)
            enemy = next(each for each in battle_report.fighting if each != side)
            for fall in battle_report.parts[side].falls:
                due[side] -= paid[fall.knight]
                due[enemy if fall.side is None else fall.side] += paid[fall.knight]
    had = dict(LedgerEntry.objects.filter(cause=result.cause).values_list("team").annotate(Sum("gold")))
    lines = []
    for side, team in enumerate(scene.teams):
        if gold := due[side] - had.get(team.pk, 0):
            LedgerEntry.objects.create(cause=result.cause, team=team, gold=gold, reason=CORRECTED)
            lines.append((side, f"{team} {gold:+d} gold"))
    return lines


def _redo_knights(
    scene: Scene,
    result: Result,
    stored: StoredGame,
    battle_report: BattleReport,
    rosters: Sequence[Sequence[Knight]],
) -> list[tuple[int, str]]:
    """For a game that the engine played. Its record stands, so whoever is in that has played."""
    game, lines = scene.game, []
    had = dict(Experience.objects.filter(cause=result.cause).values_list("knight").annotate(Sum("xp")))
    ratings = [
        score.rating if side in battle_report.fighting else 0 for side, score in enumerate(stored.scores)
    ]
    for side in battle_report.fighting:
        fielded, harms = battle_report.parts[side].fielded, stored.harms(side)
        knights = [k for k in rosters[side] if k.status in ON_ROSTER or k.number in fielded]
        if game.full_game:
            noted = set(Absence.objects.filter(cause=result.cause).values_list("knight", flat=True))
            absent = (k for k in knights if k.number not in fielded and k.pk not in noted)
            Absence.objects.bulk_create(Absence(cause=result.cause, knight=knight) for knight in absent)
        if not game.post_battle:
            continue
        winners = battle_report.winners(game)
        earned = battle_xp(
            [knight.in_round(None) for knight in knights],
            fought=fielded,
            takedowns=battle_report.takedowns(side),
            won=side in winners,
            underdog=underdog_bonus(ratings, winners, side),
            awards={},
        )
        for knight in rosters[side]:
            his = harms.get(knight.number or 0, ())
            due = sum(harm.xp for harm in his) if knight.gains_xp else 0
            if not any(harm.fate == "dead" for harm in his):
                due += earned.get(knight.number or 0, 0)
            if xp := due - had.get(knight.pk, 0):
                Experience.objects.create(cause=result.cause, knight=knight, xp=xp, reason=CORRECTED)
                lines.append((side, f"{knight.label} {xp:+d} XP"))
    return lines
