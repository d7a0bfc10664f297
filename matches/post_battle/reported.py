"""The steps that follow from a report: who played, experience, and those of `injuries` and `exploring`.

They belong to the game, whenever their dice are thrown. They are worked out afresh from the live
report and the dice kept, so a correction moves only what it must.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from league.campaign.captives import void_stray_releases
from league.campaign.feuds import write_settlement
from league.errors import LeagueError
from league.models import Cause, User
from league.models.users import is_organiser
from league.words import Played
from matches.consequences.rewards import experience_rows, turnout_rows
from matches.lineups.battle_report import BattleReport
from matches.models import FixtureStatus, Step
from matches.post_battle.exploring import exploration_tasks, is_bots, loot_tasks, place_tasks
from matches.post_battle.injuries import harms_of, injury_tasks
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Effect, Task, answers_of, apply, withdraw
from matches.post_battle.territories import income
from rules.campaign.experience import battle_xp, underdog_bonus
from rules.campaign.income import earns_xp
from rules.campaign.kept import Source, answer_to, finish
from rules.catalogue.scenarios import awarded_xp
from rules.engine.commentary import counted
from rules.engine.dice import Dice
from rules.engine.plain import to_json
from rules.engine.prompts import Roll
from rules.engine.result import Harm, Outcome
from rules.knights import seniority


def earned_xp(scene: Scene, battle_report: BattleReport, side: int) -> dict[int, int]:
    """By the rules alone, for each knight who survives."""
    part, roster, game = battle_report.parts[side], scene.went_in(side), scene.game
    if not game.post_battle:
        outcome = Outcome(battle_report.outcomes(game)[side])
        return {
            knight.number: scene.fixture.season.xp_for_game
            for knight in roster
            if knight.number in part.fielded and earns_xp(game, knight, outcome, survived=True)
        }
    winners = battle_report.winners(game)
    ratings = [
        scene.post_battles[at].rating if at in battle_report.fighting else 0 for at in range(len(scene.teams))
    ]
    leader = max((knight for knight in roster if knight.number in part.fielded), key=seniority, default=None)
    awards = awarded_xp(*scene.deeds(side), leader.number if leader else 0)
    awards.update(dict(part.awards))
    return battle_xp(
        roster,
        fought=part.fielded,
        takedowns=battle_report.takedowns(side),
        won=side in winners,
        underdog=underdog_bonus(ratings, winners, side),
        awards=awards,
    )


def _survived(harms: Sequence[Harm] | None) -> bool:
    return harms is not None and not any(harm.fate == "dead" for harm in harms)


def _experience(scene: Scene, battle_report: BattleReport, side: int) -> Effect | None:
    step, harms = scene.step(side, Step.Kind.EXPERIENCE), harms_of(scene, side)
    # Once given, it is not taken from everyone because a correction has added one casualty.
    if None in harms.values() and step.basis is None:
        return None
    extra = dict(step.outcome["value"]) if step.outcome else {}
    earned = [
        (number, total)
        for number, xp in earned_xp(scene, battle_report, side).items()
        if _survived(harms.get(number, ())) and (total := xp + extra.get(number, 0)) > 0
    ]
    if not earned:
        return None
    knights = scene.knights(side)
    words = ", ".join(f"{knights[number].label} +{xp}" for number, xp in earned)
    return Effect(
        earned,
        f"Experience: {words}",
        lambda cause: cause.write(*experience_rows(scene.game, knights, earned)),
    )


def _finds(scene: Scene, side: int) -> Iterator[tuple[Step, Effect | None]]:
    for task in (*loot_tasks(scene, side), *exploration_tasks(scene, side), *place_tasks(scene, side)):
        if not (progress := task.progress).waiting:
            yield task.step, task.effect(progress.value)
        elif task.step.kind == Step.Kind.EXPLORATION and task.step.basis:
            # While a correction waits for one more die, what the others found stands.
            for step in (task.step, scene.step(side, Step.Kind.PLACE)):
                yield step, Effect(step.basis, step.words) if step.basis else None


def _effects(scene: Scene, side: int) -> Iterator[tuple[Step, Effect | None]]:
    battle_report, fixture = scene.battle_report, scene.fixture
    if battle_report is None:
        yield from _finds(scene, side)
    if battle_report is None or side not in battle_report.fighting:
        return
    fielded = sorted(battle_report.parts[side].fielded)

    def turn_out(cause: Cause) -> None:
        knights = scene.knights(side)
        went_in = [knights[each.number] for each in scene.went_in(side)]
        cause.write(*turnout_rows(scene.game, went_in, [knights[number] for number in fielded]))

    if fielded or scene.game.full_game:
        present = sorted(knight.number for knight in scene.went_in(side))
        words = f"{counted(len(fielded), Played((scene.game,)).word('knight'))} took part"
        yield scene.step(side, Step.Kind.TURNOUT), Effect([fielded, present], words, turn_out)
    for task in injury_tasks(scene, side):
        progress = task.progress
        yield task.step, None if progress.waiting else task.effect(progress.value)
    yield scene.step(side, Step.Kind.EXPERIENCE), _experience(scene, battle_report, side)
    yield from _finds(scene, side)
    yield scene.step(side, Step.Kind.INCOME), income(scene, side)
    offer = fixture.round.settles
    if offer and side == battle_report.fighting[0] and fixture.status == FixtureStatus.PLAYED:
        bloodless = all(
            _survived(harms) for at in battle_report.fighting for harms in harms_of(scene, at).values()
        )
        if bloodless:
            settled = Effect(
                True, "The feud is settled", lambda cause: write_settlement(cause=cause, offer=offer)
            )
            yield scene.step(side, Step.Kind.PEACE), settled


def _roll_for_server(scene: Scene, side: int) -> None:
    """All of an NPC team's steps. For a coach, the dice of a search that the server begins or has begun."""
    npc, bot = scene.teams[side].npc, is_bots(scene, side)
    for task in [*injury_tasks(scene, side), *loot_tasks(scene, side)] if npc else []:
        _finish(scene, side, task)
    for task in exploration_tasks(scene, side):
        if bot:
            task.step.answers = []
        if npc or bot:
            _finish(scene, side, task)
        while isinstance(prompt := task.progress.waiting, Roll):
            answers = answers_of(task.step)
            if scene.report and not (answers and answers[0].source == Source.SERVER):
                break
            task.step.answers.append(to_json(answer_to(prompt, None, dice_for(scene, side, task))))
            task.step.save()
    for task in place_tasks(scene, side) if bot else []:
        _finish(scene, side, task)


def _finish(scene: Scene, side: int, task: Task) -> None:
    if task.progress.waiting:
        answers = answers_of(task.step)
        finish(task.start, answers, dice_for(scene, side, task))
        task.step.answers = to_json(answers)
        task.step.save()


def dice_for(scene: Scene, side: int, task: Task) -> Dice:
    if task.step.kind in (Step.Kind.LOOT, Step.Kind.PLACE) and (prompt := task.progress.waiting):
        # By the question, so that a place which a correction brings has the dice that it would have had.
        thrown = sum(each.question == prompt.question for each in answers_of(task.step))
        return Dice(scene.fixture.seed("aftermath", side, prompt.question, thrown))
    if task.step.kind != Step.Kind.EXPLORATION:
        # An NPC team throws all of a step's dice at once, and the same if a correction changes the chart.
        thrown = 0 if scene.teams[side].npc else len(task.step.answers)
        return Dice(scene.fixture.seed("aftermath", side, task.step.key, thrown))
    # A die that a correction adds is the one that would have been thrown with the others.
    dice = Dice(scene.fixture.seed("aftermath", side, task.step.key, 0))
    dice.roll(sum(len(each.value) for each in answers_of(task.step) if each.source != Source.CHOSEN))
    return dice


class Updated(NamedTuple):
    voided: bool
    written: list[Cause]


def update_steps(scene: Scene, *, by: User | None, reason: str) -> Updated:
    """Void the rows that the report and the dice no longer give, and write those that they now do.

    The caller brings the totals up to date.
    """
    due: list[tuple[int, Step, Effect]] = []
    voided = False
    for side in sorted(scene.post_battles):
        _roll_for_server(scene, side)
        effects = [(step, effect) for step, effect in _effects(scene, side) if effect]
        bases = {step.key: to_json(effect.basis) for step, effect in effects}
        for step in scene.steps[side].values():
            if step.kind in Step.REPORTED and step.basis not in (None, bases.get(step.key)):
                withdraw(step, by=by, reason=reason)
                voided = True
        due += [(side, step, effect) for step, effect in effects if step.basis is None]
    if voided:
        scene.rebuild_totals()
    written = [
        apply(scene, side, step, effect, by=by, position=scene.fixture.position) for side, step, effect in due
    ]
    released = void_stray_releases(teams=scene.teams, by=by)
    if released and by and not is_organiser(by):
        raise LeagueError(
            "A deal has been struck over a captive, so only the organiser can undo the capture."
        )
    return Updated(voided or released, written)
