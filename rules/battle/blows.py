"""One model's attacks, and what they do to his target."""

from rules.battle.events import Attack, KnockedDown, OutOfAction, Stunned, Throw, WipedOut
from rules.battle.state import Field, Model
from rules.campaign.combat import (
    BARDING,
    HORSE,
    WARHORSE,
    armour_save,
    charging_skill,
    strength,
    to_hit,
    toughness,
)
from rules.engine.prompts import Play, die
from rules.knights import Knight

KNOCKED_DOWN_UP_TO = 2
STUNNED_UP_TO = 4


def to_wound(blow: int, against: int) -> int:
    """The D6 that a Strength needs against a Toughness; above 6 it cannot wound."""
    margin = against - blow
    return 6 if margin == 3 else max(2, 4 + margin)


def save_needed(knight: Knight, blow: int) -> int:
    """Ruling: he rides any horse that he owns, barding needs a horse, and a 1 always fails."""
    mounted = knight.has(WARHORSE) or knight.has(HORSE)
    barded = mounted and knight.has(BARDING)
    return max(2, armour_save(knight, blow, shield=True, mounted=mounted, barded=barded))


def strike(field: Field, model: Model, target: Model) -> Play[None]:
    """Ruling: attacks are settled one at a time, and those left when the target goes out are lost."""
    for _ in range(model.knight.profile.A):
        if target.out:
            return
        yield from _attack(field, model, target)


def _attack(field: Field, model: Model, target: Model) -> Play[None]:
    # Ruling: everyone charges in the first round.
    skill = charging_skill(model.knight) if field.round == 1 else model.knight.profile.WS
    blow = strength(model.knight)
    hit = yield from _throw(model, "to hit", to_hit(skill, target.knight.profile.WS))
    wound = save = None
    if hit.passed and not target.stunned_until:
        wound = yield from _throw(model, "to wound", to_wound(blow, toughness(target.knight)))
        if wound.passed:
            save = yield from _throw(target, "save", save_needed(target.knight, blow))
    wounded = save is not None and not save.passed
    if wounded:
        target.wounds = max(0, target.wounds - 1)
    field.emit(Attack(model.id, target.id, hit, wound, save, target.wounds))
    if hit.passed and target.stunned_until:
        _put_out(field, target, model, None)
    elif wounded and not target.wounds:
        yield from _fell(field, target, model)


def _throw(model: Model, question: str, needed: int) -> Play[Throw]:
    if needed > 6:
        return Throw(needed, None, passed=False)
    face = yield from die(model, question)
    return Throw(needed, face, face >= needed)


def _fell(field: Field, victim: Model, by: Model) -> Play[None]:
    face = yield from die(by, "felling")
    if face <= KNOCKED_DOWN_UP_TO:
        victim.knocked_down = True
        field.emit(KnockedDown(victim.id, by.id, face))
    elif face <= STUNNED_UP_TO:
        # Ruling: the round that he loses is the whole of the next, and it covers any knocking down.
        victim.knocked_down, victim.stunned_until = False, field.round + 1
        field.emit(Stunned(victim.id, by.id, face))
    else:
        _put_out(field, victim, by, face)


def _put_out(field: Field, victim: Model, by: Model, face: int | None) -> None:
    victim.out = True
    field.teams[victim.side].remove(victim)
    field.fallen.append((victim, by))
    field.scores[by.side] += 1
    field.emit(OutOfAction(victim.id, by.id, face, field.scores[by.side]))
    if not field.teams[victim.side]:
        field.emit(WipedOut(victim.side))
