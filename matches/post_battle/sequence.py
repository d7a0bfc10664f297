"""Working through a sequence: answering, dealing, undoing and finishing."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from league import audit
from league.campaign.deals import Deal, FreeEntry, Hiring
from league.errors import ClashError, LeagueError
from league.ledger.causes import mark_void, open_cause, open_entry
from league.ledger.conflicts import open_conflicts
from league.ledger.locks import publish_changes
from league.models import Cause, Knight, LedgerEntry, Team, User
from league.models.users import is_organiser
from league.rosters.legality import rules_broken
from league.words import worded
from matches.consequences.rewards import cause_in
from matches.locks import lock_game
from matches.models import Fixture, PostBattle, Side, Step
from matches.post_battle import reported
from matches.post_battle.rework import is_latest, rework
from matches.post_battle.scene import Scene
from matches.post_battle.stages import BEFORE_TRADING, next_stage, update_finished
from matches.post_battle.steps import TOTALS, Task, answers_of, apply, how, withdraw
from rules.campaign.kept import Source, answer_to
from rules.catalogue.market.stall import VETERANS
from rules.engine.plain import to_json
from rules.engine.prompts import Roll
from rules.knights import Role


def read_scene(post_battle: PostBattle) -> tuple[Scene, int]:
    sides = Side.objects.filter(fixture=post_battle.fixture_id).select_related(
        "team", "fixture__round__season"
    )
    teams = [side.team for side in sides]
    return Scene(sides[0].fixture, teams), teams.index(post_battle.team)


@contextmanager
def working_on(seen: PostBattle, by: User) -> Iterator[tuple[Scene, int]]:
    """Every side is locked, since a death or a ransom touches another."""
    with transaction.atomic():
        teams = lock_game(seen.fixture_id)
        scene = Scene(Fixture.objects.select_related("round__season").get(pk=seen.fixture_id), teams)
        side = teams.index(seen.team)
        if scene.post_battles.get(side) != seen:
            raise LeagueError("This game's result has been voided, and its sequence with it.")
        if scene.post_battles[side].finished and not is_organiser(by):
            raise ClashError("This sequence is finished. The organiser can open it again.")
        yield scene, side
        update_finished(scene, side)
        publish_changes(teams)


def follow_dice(scene: Scene, by: User, reason: str, *, undoing: bool = False) -> None:
    """Write what the game's dice now give, and let all that came after the game follow."""
    fixture = scene.fixture
    voided, written = reported.update_steps(scene, by=by, reason=reason)
    # An NPC team has spent its gold as soon as the result stands, and a peace has no place in the totals.
    paid = {row.team_id for cause in written for row in cause.new_rows if isinstance(row, LedgerEntry)}
    npc_paid = not fixture.reported and any(team.npc and team.pk in paid for team in scene.teams)
    if undoing or voided or npc_paid or fixture.round.settles_id or not is_latest(scene.teams, written):
        rework(scene.teams, since=fixture.eve.before, by=by, reason=reason)
        scene.read_again()
    else:
        scene.add(*written)


def apply_if_complete(scene: Scene, side: int, task: Task, by: User) -> None:
    """Write what the task has come to, if it is complete."""
    progress = task.progress
    if progress.waiting:
        audit.note(f"{scene.teams[side]}, {task.title}: {how(task.step)}", by=by, team=scene.teams[side])
    elif task.step.kind in Step.REPORTED:
        follow_dice(scene, by, "A later roll changed it")
    else:
        scene.add(apply(scene, side, task.step, task.effect(progress.value), by=by))


def answer(*, post_battle: PostBattle, key: str, answered: int, given: Any, by: User) -> None:
    """`answered` is how many answers the step had when it was shown. With None given, the server rolls."""
    with working_on(post_battle, by) as (scene, side):
        task = next((task for task in next_stage(scene, side)[1] if task.step.key == key), None)
        prompt = task.progress.waiting if task else None
        if task is None or prompt is None or len(task.step.answers) != answered:
            raise ClashError("That has been answered already, or does not come next.")
        if given is None and not isinstance(prompt, Roll):
            raise LeagueError("This needs your choice.")
        while prompt:
            task.step.answers.append(to_json(answer_to(prompt, given, reported.dice_for(scene, side, task))))
            # The server throws every die that follows, up to the next choice.
            further = task.progress.waiting
            prompt = further if given is None and isinstance(further, Roll) else None
        task.step.save()
        apply_if_complete(scene, side, task, by)


def make_deal(*, post_battle: PostBattle, deal: Deal, by: User) -> None:
    with working_on(post_battle, by) as (scene, side):
        write_deal(scene, side, deal, by)


def write_deal(scene: Scene, side: int, deal: Deal, by: User) -> Step:
    """It has a cause of its own, and so outlasts the voiding of the result."""
    if not scene.game.post_battle or not scene.fought(side):
        raise LeagueError(worded("A team trades only after a battle."))
    if not isinstance(deal, FreeEntry) and (stage := next_stage(scene, side)[0]) in BEFORE_TRADING:
        raise LeagueError(f"{stage.label} must come before trading.")
    if isinstance(deal, Hiring) and deal.recruit.role == Role.HENCHMAN:
        wanted, left = deal.recruit.xp * deal.count, veterans_left(scene, side)
        if wanted > left:
            raise LeagueError(f"These veterans have {wanted} XP in all, and {left} is on offer.")
    team = scene.teams[side]
    step = scene.step(side, Step.Kind.DEAL, len(scene.steps_of(side, Step.Kind.DEAL)) + 1)
    if scene.fixture.season.finished and team.season_id != scene.fixture.season.pk:
        # The table of a season that the team has left behind must not move.
        step.cause = open_entry(teams=[team], by=by, reason="Trading", what="")
    else:
        step.cause = open_cause(cause_in(scene.fixture, Cause.Kind.ENTRY, by), [team])
    step.words, step.basis = deal.write(step.cause, team), True
    step.save()
    audit.note(f"{team}: {step.words}", by=by, cause=step.cause)
    scene.add(step.cause)
    return step


def veterans_left(scene: Scene, side: int) -> int:
    """A recruit whose fee a place has paid is no veteran for hire."""
    hired = Knight.objects.filter(
        hired_by__step__post_battle=scene.post_battles[side],
        hired_by__step__kind=Step.Kind.DEAL,
        hired_by__void=False,
        role=Role.HENCHMAN,
    )
    army = scene.teams[side].army_list
    earned = 0
    for type, xp, used in hired.values_list("type", "xp", "hired_by__step__subject"):
        if used is None or VETERANS in used:
            earned += xp - (warrior.xp if (warrior := army.warband.warriors.get(type)) else 0)
    on_offer: int = scene.step(side, Step.Kind.VETERANS).basis or 0
    return max(0, on_offer - earned)


def rolls_used(scene: Scene, side: int) -> Counter[str]:
    """How often the standing deals have drawn on each roll at the trading post, by its step's key."""
    deals = (step for step in scene.steps_of(side, Step.Kind.DEAL) if step.cause and not step.cause.void)
    return Counter(key for step in deals for key in step.subject or ())


def _kept_answers(step: Step, by: User) -> list[Any]:
    """A coach takes back what was typed or chosen since the server last rolled. An organiser takes all."""
    rolled = [at + 1 for at, each in enumerate(answers_of(step)) if each.source == Source.SERVER]
    if is_organiser(by) or not rolled:
        return []
    if step.kind == Step.Kind.EXPLORATION and rolled[-1] < len(step.answers):
        # Or a coach who disliked the server's dice in a place could keep other dice, and so not find it.
        place = step.post_battle.find_step(Step.Kind.PLACE)
        if place and any(each.source == Source.SERVER for each in answers_of(place)):
            return list(step.answers)
    return list(step.answers[: rolled[-1]])


def may_undo(step: Step, by: User) -> bool:
    if step.kind == Step.Kind.DEAL:
        if step.cause is None or step.cause.void:
            return False
        # What was ordered at the trading post has served in any game since.
        since = Fixture.objects.filter(sides__team=step.post_battle.team_id, position__gt=step.cause.position)
        return is_organiser(by) or step.subject is None or not since.exists()
    if step.outcome:
        return bool(step.outcome["source"] == TOTALS)
    return len(_kept_answers(step, by)) < len(step.answers)


def undo_step(*, post_battle: PostBattle, key: str, by: User, reason: str = "") -> None:
    """The server's dice are fixed by their seed, so even after an organiser's undoing they fall the same."""
    with working_on(post_battle, by) as (scene, side):
        step, team = scene.steps[side].get(key), scene.teams[side]
        if step is None or not may_undo(step, by):
            raise LeagueError(
                "That cannot be taken back: the server rolled it, a game has come since, or it is undone."
            )
        if rolls_used(scene, side)[key] or (
            step.kind == Step.Kind.VETERANS and veterans_left(scene, side) < (step.basis or 0)
        ):
            raise LeagueError("First take back what you bought or hired with that roll.")
        reason, before = reason or f"Taken back by {by}", misfits_of(scene.teams)
        if step.kind == Step.Kind.DEAL and step.cause_id:
            mark_void(cause_id=step.cause_id, by=by, reason=reason)
        else:
            audit.note(f"{team} took back {key}: {how(step)}", by=by, why=reason, team=team)
            step.answers, step.outcome = _kept_answers(step, by), None
            withdraw(step, by=by, reason=reason)
            if step.kind == Step.Kind.ADVANCE and not step.answers:
                scene.steps[side].pop(key).delete()
            scene.post_battles[side].new_rating = None
            scene.post_battles[side].save(update_fields=["new_rating"])
        scene.rebuild_totals()
        follow_dice(scene, by, reason, undoing=True)
        refuse_new_misfits(scene.teams, before, by)


def misfits_of(teams: Sequence[Team]) -> dict[tuple[int, str], str]:
    """Their conflicts, and the rules that they break, in words."""
    found = {(team.pk, each.stamp): str(each) for team in teams for each in open_conflicts(team)}
    return found | {(team.pk, key): words for team in teams for key, words in rules_broken(team).items()}


def refuse_new_misfits(teams: Sequence[Team], before: Collection[tuple[int, str]], by: User) -> None:
    """A coach cannot take back what something later rests on."""
    if not is_organiser(by) and (
        arisen := {words: key for key, words in misfits_of(teams).items() if key not in before}
    ):
        raise LeagueError(f"Take back what followed from it first. Otherwise: {' '.join(arisen)}")


def finish(*, post_battle: PostBattle, by: User) -> None:
    with working_on(post_battle, by) as (scene, side):
        mark_finished(scene, side, by)


def mark_finished(scene: Scene, side: int, by: User) -> None:
    if (stage := next_stage(scene, side)[0]) in BEFORE_TRADING:
        raise LeagueError(f"{stage.label} must be dealt with first.")
    post_battle, team = scene.post_battles[side], scene.teams[side]
    post_battle.new_rating = team.rating
    audit.note(f"{team} finished its post-battle sequence, rated {team.rating}", by=by, team=team)


def reopen(*, post_battle: PostBattle, by: User) -> None:
    with working_on(post_battle, by) as (scene, side):
        scene.post_battles[side].new_rating = None
        audit.note(f"Opened the sequence of {post_battle} again", by=by, team=scene.teams[side])
