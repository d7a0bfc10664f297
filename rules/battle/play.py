"""The course of a battle: the approach, and then the mêlée."""

from rules.arms import Quality
from rules.battle.approach import gaps, volley
from rules.battle.blows import strike
from rules.battle.events import (
    ApproachTurn,
    BattleBegun,
    BattleEnded,
    CameRound,
    FightBegun,
    GotUp,
    RoundBegun,
    WonOnScore,
)
from rules.battle.lots import shuffled
from rules.battle.pairing import Fight, pair_off
from rules.battle.psychology import is_witless, rout_tests
from rules.battle.state import Field, Model
from rules.campaign.injuries import out_of_action
from rules.engine.prompts import Play, Roll
from rules.engine.result import Feat, Outcome, Result, won_by
from rules.engine.rolloff import roll_off
from rules.knights import Role

ROUNDS = 20


def play(field: Field) -> Play[Result]:
    field.emit(BattleBegun(_counts(field), field.setup.grudge))
    ahead = gaps(field)
    while len(field.sides_left) > 1 and field.round < ROUNDS:
        _come_round(field)
        field.turn += 1
        if field.turn <= len(ahead):
            field.emit(ApproachTurn(field.turn, len(ahead), ahead[field.turn - 1]))
            down = [model for model in field.models if model.knocked_down]
            yield from volley(field, ahead[field.turn - 1], last=field.turn == len(ahead))
            _get_up(field, down)
        else:
            yield from _round(field)
        yield from rout_tests(field)
    field.emit(BattleEnded(tuple(field.sides_left), field.round))
    outcomes = yield from _outcomes(field)
    casualties = []
    for victim, by in field.fallen:
        casualties.append((yield from out_of_action(field, victim.entrant, by.entrant)))
    feats = (Feat(by.id, "takedown", victim.id) for victim, by in field.fallen if by.knight.role == Role.HERO)
    return Result(tuple(field.scores), outcomes, field.round, tuple(casualties), tuple(feats))


def _counts(field: Field) -> tuple[int, ...]:
    return tuple(len(team) for team in field.teams)


def _come_round(field: Field) -> None:
    for model in field.models:
        if 0 < model.stunned_until <= field.turn:
            model.stunned_until = 0
            field.emit(CameRound(model.id))


def _get_up(field: Field, models: list[Model]) -> None:
    """Those of them who are still knocked down have now lost a turn."""
    for model in models:
        if model.knocked_down and not model.out:
            model.knocked_down = False
            field.emit(GotUp(model.id))


def _round(field: Field) -> Play[None]:
    field.round += 1
    field.emit(RoundBegun(field.round, _counts(field)))
    models = field.models
    down = [model for model in models if model.knocked_down]
    fights = pair_off((yield from shuffled("pairing", models)))
    lots = {model: -at for at, model in enumerate((yield from shuffled("first blow", models)))}
    for fight in fights:
        yield from _fight(field, fight, lots)
    _get_up(field, [model for model in down if not any(model in fight for fight in fights)])


def _chargers(fight: Fight, lots: dict[Model, int]) -> Play[list[Model]]:
    """Ruling: of the pair it is the one with the higher M + D6, and all who join them charge too."""
    first, second, *spares = fight
    if not second.standing:
        return [first, *spares]
    faces = yield Roll("charge", None, None, 2)
    reach = [
        (model.knight.profile.M + face, lots[model])
        for model, face in zip((first, second), faces, strict=True)
    ]
    return [first if reach[0] > reach[1] else second, *spares]


def _fight(field: Field, fight: Fight, lots: dict[Model, int]) -> Play[None]:
    """No blow crosses from one fight to another, so the order of striking matters only within each."""
    chargers = (yield from _chargers(fight, lots)) if field.round == 1 else []

    def speed(model: Model) -> tuple[int, int, int]:
        weapon, rank = model.arms.weapons[0], 0
        if Quality.STRIKES_LAST in weapon.qualities and not weapon.does.never_last:
            rank = -1
        elif chargers:
            rank = (
                model in chargers
                or model.does.lightning_reflexes
                or Quality.STRIKES_FIRST in weapon.qualities
            )
        return rank, model.knight.profile.I + weapon.does.initiative, lots[model]

    order = sorted(fight, key=speed, reverse=True)
    pair, _, *spares = [(model.id, target.id) for model, target in fight.items()]
    charger = chargers[0].id if chargers else None
    field.emit(FightBegun(pair, tuple(spares), tuple([model.id for model in order]), charger))
    for model in order:
        if not model.standing:
            _get_up(field, [model])
        elif not (model.does.stupidity and (yield from is_witless(field, model))):
            outnumbered = bool(spares) and list(fight.values()).count(model) > 1
            yield from strike(field, model, fight[model], charging=model in chargers, outnumbered=outnumbered)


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
