"""Tests of Leadership: fear, stupidity and rout (W20, W22)."""

from collections.abc import Collection

from rules.battle.events import FearTest, Routed, RoutTest, StupidityTest
from rules.battle.lots import shuffled
from rules.battle.state import Field, Model
from rules.campaign.rout import rout_test
from rules.engine.prompts import Play, Roll
from rules.engine.setup import entrant_id

EVERYBODY = "everybody"
HOPELESS_ODDS = 2


def _test(field: Field, model: Model, question: str) -> Play[tuple[int, tuple[int, ...], bool]]:
    """Ruling: he is near enough to use his leader's Ld whenever the leader is on his feet."""
    leader, leadership = field.leaders[model.side], model.knight.profile.Ld
    if leader and leader.standing:
        leadership = max(leadership, leader.knight.profile.Ld)
    faces = yield Roll(question, model.side, model.id, 2)
    return leadership, faces, sum(faces) <= leadership


def is_witless(field: Field, model: Model) -> Play[bool]:
    """For one with stupidity, who tests whenever he would act."""
    if model.does.immune_to_psychology or model.frenzied:
        return False
    leadership, faces, passed = yield from _test(field, model, "stupidity")
    field.emit(StupidityTest(model.id, leadership, faces, passed))
    return not passed


def is_afraid(field: Field, model: Model, of: Model) -> Play[bool]:
    """Of one who causes fear. Ruling: he tests only at the first whom he faces."""
    does = model.does
    if (
        model.met_fear
        or model.frenzied
        or does.causes_fear
        or does.immune_to_fear
        or does.immune_to_psychology
    ):
        return False
    model.met_fear = True
    leadership, faces, passed = yield from _test(field, model, "fear")
    field.emit(FearTest(model.id, of.id, leadership, faces, passed))
    return not passed


def vents_hatred(field: Field, model: Model, target: Model) -> bool:
    """Ruling: it counts in the first round in which he faces one whom he hates."""
    if model.met_hated or model.does.immune_to_psychology:
        return False
    foes = field.setup.lineups[target.side]
    # As a Bitter Enmity names them.
    names = (target.knight.name, foes.name, f"all {foes.kind}", f"all teams like {foes.name}")
    model.met_hated = not {EVERYBODY, *target.arms.tags, *names}.isdisjoint(model.does.hates)
    return model.met_hated


def _is_hopeless(field: Field, side: int, testing: Collection[int]) -> bool:
    """Ruling: it routs by choice, as a coach would, from a far larger enemy who is not even testing yet.

    Otherwise a brave warband would be wiped out in every defeat, and have no hero left to explore.
    """
    enemies = (len(team) for other, team in enumerate(field.teams) if other not in testing)
    return max(enemies, default=0) >= HOPELESS_ODDS * len(field.teams[side])


def rout_tests(field: Field) -> Play[None]:
    """Ruling: the worst mauled tests first, and a side that is left alone need not test."""
    due = []
    for side in field.sides_left:
        if out := {victim.knight.number for victim, _ in field.fallen if victim.side == side}:
            stunned = {model.knight.number for model in field.teams[side] if model.stunned_until}
            if (test := rout_test(field.setup.lineups[side].knights, out, stunned)).due:
                due.append((side, test))
    due = yield from shuffled("first rout test", due)
    for side, test in sorted(due, key=lambda each: -each[1].lost / each[1].models):
        if len(field.sides_left) == 1:
            return
        if field.round and _is_hopeless(field, side, [each for each, _ in due]):
            field.teams[side].clear()
            field.emit(Routed(side, by_choice=True))
            continue
        leadership = test.knight.profile.Ld if test.knight else 0
        for _ in range(1 + any(model.does.rerolls_rout for model in field.teams[side])):
            faces = yield Roll("rout test", side, None, 2)
            passed = sum(faces) <= leadership
            by = entrant_id(side, test.knight.number) if test.knight else None
            field.emit(RoutTest(side, test.lost, test.models, leadership, faces, passed, by))
            if passed:
                break
        else:
            field.teams[side].clear()
            field.emit(Routed(side))
