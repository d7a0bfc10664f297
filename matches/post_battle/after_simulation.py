"""The sequences that follow a game which a worker played."""

from collections.abc import Sequence

from league.ledger.running_totals import Rosters
from league.models import KnightStatus, Team
from matches.consequences.rewards import Showing
from matches.lineups.battle_report import Part
from matches.models import Fixture, PostBattle, Result, SideOutcome, Step
from matches.post_battle.reported import update_steps
from matches.post_battle.scene import Scene, frozen_roster
from matches.post_battle.simulated import StoredGame
from matches.post_battle.steps import SIMULATED, give_outcome
from rules.campaign.advances import advances_owed
from rules.campaign.exploration import explore, searchers
from rules.campaign.kept import Answer, finish
from rules.engine.dice import Dice
from rules.engine.plain import to_json


def _open(fixture: Fixture, showing: Showing) -> PostBattle:
    roster = frozen_roster([knight for knight in showing.knights if knight.status == KnightStatus.ACTIVE])
    return PostBattle.objects.create(
        fixture=fixture,
        team=showing.team,
        roster=roster,
        rating=showing.rating or 0,
        finished=showing.team.npc,
    )


def explore_after_battle(scene: Scene, showings: Sequence[Showing]) -> Rosters:
    """Open each side's sequence, and roll its exploration. The battle is in the teams' totals already."""
    for showing in showings:
        if showing.fielded:
            _open(scene.fixture, showing).steps.create(kind=Step.Kind.EXPLORATION)
    scene.read_again()
    return scene.add(*update_steps(scene, by=None, reason="").written)


def open_for_advances(fixture: Fixture, showings: Sequence[Showing]) -> None:
    """After any other game, for each coach who is owed one and has no sequence open."""
    for showing in showings:
        team: Team = showing.team
        if team.npc or not showing.fielded:
            continue
        owed = any(advances_owed(k.in_round(None)) for k in team.knights.filter(status=KnightStatus.ACTIVE))
        if owed and not team.post_battles.filter(void=False, finished=False).exists():
            _open(fixture, showing)


def keep_dice(*, scene: Scene, result: Result) -> None:
    """An amended game keeps the injuries and the finds that it was simulated with."""
    played = StoredGame(result, scene.teams)
    if played.record is None or played.result is None:
        return
    for side in scene.post_battles:
        for number, harms in played.harms(side).items():
            give_outcome(scene.step(side, Step.Kind.INJURY, number), harms, SIMULATED)
        step = scene.step(side, Step.Kind.EXPLORATION)
        if scene.game.post_battle and not step.pk and (part := played.part(side, battle=True)).fielded:
            _roll_as_first_release_did(scene, side, part, step)


def _roll_as_first_release_did(scene: Scene, side: int, part: Part, step: Step) -> None:
    """It stored only the shards of a simulated search, with the result."""
    heroes = searchers(scene.went_in(side), part.fielded, [fall.knight for fall in part.falls])
    answers: list[Answer] = []
    dice = Dice(scene.fixture.seed("exploration", side))
    finish(lambda: explore(heroes, won=part.claim == SideOutcome.WIN), answers, dice)
    step.answers = to_json(answers)
    step.save()
