"""What a hit does, whether a blow, a shot or a spell made it."""

from rules.arms import Manner, Quality, Weapon
from rules.battle.events import Attack, JumpedUp, KnockedDown, OutOfAction, Stunned, Throw, WipedOut, thrown
from rules.battle.state import Field, Model
from rules.campaign.combat import save_penalty, to_wound
from rules.engine.prompts import Play, Roll

# A critical hit is two wounds. From these rolls on it also ignores armour, and adds to the injury roll.
EXPOSED_SPOT, MASTER_STRIKE, MASTER_STRIKE_INJURY = 3, 5, 2
POISONED = Throw(0, None, passed=True)


def throw(model: Model, question: str, needed: int) -> Play[Throw]:
    """A 1 always fails, and no die is thrown for what no face can reach."""
    if needed > 6:
        return thrown(needed, None)
    (face,) = yield Roll(question, model.side, model.id)
    return thrown(max(2, needed), face)


def land(
    field: Field,
    model: Model,
    target: Model,
    weapon: Weapon,
    hit: Throw | None,
    *,
    parry: Throw | None = None,
    helpless: bool = False,
) -> Play[None]:
    """`hit` is None where no roll was needed. One who is `helpless` goes out at any unsaved wound."""
    close, does = field.round > 0, weapon.does
    strength = weapon.strength_when(opening=field.round == 1)
    critical, save, ward = 0, None, None
    if hit and hit.roll == 6 and Quality.POISONED in weapon.qualities and not target.does.immune_to_poison:
        wound = POISONED
    else:
        needed = to_wound(strength, target.knight.profile.T + (target.does.resilience if close else 0))
        wound = yield from throw(model, "to wound", min(needed, does.wounds_on or needed))
    if (
        wound.roll == 6
        and wound.needed < 6
        and model.critical_in < field.turn
        and weapon.manner != Manner.SPELL
    ):
        model.critical_in = field.turn
        (face,) = yield Roll("critical hit", model.side, model.id)
        critical = max(1, min(6, face + does.critical))
    if wounded := wound.passed:
        armour = target.arms.save if close else target.arms.save_at_range
        pierced = critical >= EXPOSED_SPOT or Quality.NO_SAVE in weapon.qualities
        save = yield from throw(
            target, "save", 7 if pierced else armour + save_penalty(strength) - weapon.save_modifier
        )
        wounded = not save.passed
    special = target.does.blow_save if close else target.does.shot_save
    if wounded and special and weapon.manner != Manner.SPELL:
        ward = yield from throw(target, "special save", special)
        wounded = not ward.passed
    lost = (2 if critical else 1) if wounded else 0
    # There is an injury roll for his last Wound, and for each after it.
    rolls = lost - max(0, target.wounds - 1)
    target.wounds = max(0, target.wounds - lost)
    field.emit(
        Attack(
            model.id,
            target.id,
            weapon.name,
            weapon.manner,
            hit,
            target.wounds,
            parry,
            wound,
            critical,
            save,
            ward,
        )
    )
    if lost and helpless:
        put_out(field, target, model, weapon, None)
    elif rolls > 0:
        faces = yield Roll("felling", model.side, model.id, rolls)
        bonus = does.injury + (MASTER_STRIKE_INJURY if critical >= MASTER_STRIKE else 0)
        yield from _fell(field, target, model, weapon, max(1, min(6, max(faces) + bonus)))


def _fell(field: Field, victim: Model, by: Model, weapon: Weapon, roll: int) -> Play[None]:
    does, helmet = victim.does, None
    if roll >= (6 if does.hard_to_kill else 5):
        put_out(field, victim, by, weapon, roll)
        return
    concussed = Quality.CONCUSSION in weapon.qualities and not does.hard_head
    if stunned := roll >= 3 - concussed + does.true_grit:
        if does.stun_save and not does.no_pain:
            helmet = yield from throw(victim, "helmet", does.stun_save)
        stunned = not does.no_pain and not (helmet and helmet.passed)
    elif does.jumps_up and victim.standing:
        field.emit(JumpedUp(victim.id, by.id, roll))
        return
    victim.frenzied = False
    if stunned:
        # Ruling: the round that he loses is the whole of the next, and it covers any knocking down.
        victim.knocked_down, victim.stunned_until = False, field.turn + 1
        field.emit(Stunned(victim.id, by.id, roll, weapon.name, weapon.manner, helmet))
    elif not victim.stunned_until:
        victim.knocked_down = True
        field.emit(KnockedDown(victim.id, by.id, roll, weapon.name, weapon.manner, helmet))


def put_out(field: Field, victim: Model, by: Model, weapon: Weapon, roll: int | None) -> None:
    victim.out = True
    field.teams[victim.side].remove(victim)
    field.fallen.append((victim, by))
    field.scores[by.side] += 1
    field.emit(OutOfAction(victim.id, by.id, roll, field.scores[by.side], weapon.name, weapon.manner))
    if not field.teams[victim.side]:
        field.emit(WipedOut(victim.side))
