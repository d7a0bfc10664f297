"""The course of a mêlée."""

from fractions import Fraction

from rules.battle.blows import strike
from rules.battle.events import (
    BattleBegun,
    BattleEnded,
    CameRound,
    FightBegun,
    GotUp,
    RoundBegun,
    Routed,
    RoutTest,
    WonOnScore,
)
from rules.battle.lots import highest_first
from rules.battle.pairing import Fight, pair_off
from rules.battle.state import Field
from rules.campaign.injuries import out_of_action
from rules.engine.prompts import Play, Roll
from rules.engine.result import Feat, Outcome, Result, won_by
from rules.engine.rolloff import roll_off
from rules.knights import Role

ROUNDS = 20
SHAKEN_AT = Fraction(1, 4)


def play(field: Field) -> Play[Result]:
    field.emit(BattleBegun(tuple(field.sizes), field.setup.grudge))
    while len(field.sides_left) > 1 and field.round < ROUNDS:
        yield from _round(field)
    field.emit(BattleEnded(tuple(field.sides_left), field.round))
    outcomes = yield from _outcomes(field)
    casualties = []
    for victim, by in field.fallen:
        casualties.append((yield from out_of_action(field, victim.entrant, by.entrant)))
    feats = (Feat(by.id, "takedown", victim.id) for victim, by in field.fallen if by.knight.role == Role.HERO)
    return Result(tuple(field.scores), outcomes, field.round, tuple(casualties), tuple(feats))


def _round(field: Field) -> Play[None]:
    for model in field.models:
        if 0 < model.stunned_until <= field.round:
            model.stunned_until = 0
            field.emit(CameRound(model.id))
    field.round += 1
    field.emit(RoundBegun(field.round, tuple(len(team) for team in field.teams)))
    # Ruling: the knocked down and the stunned are paired too, or nobody could finish them off.
    for fight in (yield from pair_off(field.models)):
        yield from _fight(field, fight)
    yield from _rout_tests(field)


def _fight(field: Field, fight: Fight) -> Play[None]:
    """No blow crosses from one fight to another, so Initiative matters only within each."""
    order = yield from highest_first("first blow", fight, lambda model: model.knight.profile.I)
    pair, _, *spares = ((model.id, target.id) for model, target in fight.items())
    field.emit(FightBegun(pair, tuple(spares), tuple(model.id for model in order)))
    for model in order:
        if model.out or model.stunned_until:
            continue
        if model.knocked_down:
            model.knocked_down = False
            field.emit(GotUp(model.id))
        else:
            yield from strike(field, model, fight[model])


def _rout_tests(field: Field) -> Play[None]:
    """Ruling: the worst mauled tests first, and a side that is left alone need not test."""
    if len(field.sides_left) == 1:
        return
    out = {side: field.sizes[side] - len(field.teams[side]) for side in field.sides_left}
    share = {side: Fraction(out[side], field.sizes[side]) for side in out}
    shaken = [side for side in share if share[side] >= SHAKEN_AT]
    for side in (yield from highest_first("first rout test", shaken, lambda side: share[side])):
        leadership = max(model.knight.profile.Ld for model in field.teams[side])
        faces = yield Roll("rout test", side, None, 2)
        passed = sum(faces) <= leadership
        field.emit(RoutTest(side, out[side], field.sizes[side], leadership, faces, passed))
        if not passed:
            field.teams[side].clear()
            field.emit(Routed(side))
            if len(field.sides_left) == 1:
                return


def _outcomes(field: Field) -> Play[tuple[Outcome, ...]]:
    left, sides = field.sides_left, len(field.teams)
    if len(left) == 1:
        return won_by(left[0], sides)
    if not field.setup.needs_winner:
        return tuple(Outcome.DRAW if side in left else Outcome.LOSS for side in range(sides))
    # Ruling: the best score among those still on the field, and then a roll-off.
    best = max(field.scores[side] for side in left)
    leaders = [side for side in left if field.scores[side] == best]
    if len(leaders) > 1:
        return won_by((yield from roll_off(field, "the victory", leaders)), sides)
    field.emit(WonOnScore(leaders[0]))
    return won_by(leaders[0], sides)
