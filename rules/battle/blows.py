"""One model's attacks in the mêlée."""

from collections.abc import Sequence

from rules.arms import Quality, Weapon
from rules.battle.events import Attack, Throw, thrown
from rules.battle.psychology import is_afraid, vents_hatred
from rules.battle.state import Field, Model
from rules.battle.wounds import land, put_out, throw
from rules.campaign.combat import to_hit
from rules.engine.prompts import Play, Roll

MOST_ATTACKS = 20


def strike(
    field: Field, model: Model, target: Model, *, charging: bool = False, outnumbered: bool = False
) -> Play[None]:
    """He rolls to hit with them all at once. Any that are left when the target goes out are lost."""
    weapons = _attacks(field, model, charging=charging, outnumbered=outnumbered)
    if target.out or not weapons:
        return
    if target.stunned_until:
        put_out(field, target, model, weapons[0], None)
        return
    # One whom he knocks down himself is not at his mercy until he strikes again.
    if target.knocked_down:
        for weapon in weapons:
            if not target.out:
                yield from land(field, model, target, weapon, None, helpless=True)
        return
    hits = yield from _roll_to_hit(field, model, target, weapons, charging=charging)
    parried, parry = -1, None
    if target.arms.parry_rolls and target.parried_in < field.turn:
        parried, parry = yield from _parry(field, target, weapons, hits)
    for at, weapon in enumerate(weapons):
        if target.out:
            return
        hit, tried = hits[at], parry if at == parried else None
        if hit.passed and not (tried and tried.passed):
            yield from land(field, model, target, weapon, hit, parry=tried)
        else:
            field.emit(Attack(model.id, target.id, weapon.name, weapon.manner, hit, target.wounds, tried))


def _attacks(field: Field, model: Model, *, charging: bool, outnumbered: bool) -> list[Weapon]:
    """The weapon of each. One with no Attacks makes none, whatever he holds."""
    if not model.knight.profile.A:
        return []
    main, *others = model.arms.weapons
    count = model.knight.profile.A * (2 if model.frenzied else 1) + main.does.attacks
    if charging:
        count += main.does.charge_attacks
    if outnumbered:
        count += main.does.outnumbered_attacks
    if field.round == 1:
        count += any(Quality.WHIPCRACK in each.qualities for each in model.arms.weapons)
        others += model.arms.pistols
    return ([main] * count + others)[:MOST_ATTACKS]


def _roll_to_hit(
    field: Field, model: Model, target: Model, weapons: Sequence[Weapon], *, charging: bool
) -> Play[list[Throw]]:
    afraid = target.does.causes_fear and (yield from is_afraid(field, model, target))
    hateful = bool(model.does.hates) and vents_hatred(field, model, target)
    against = target.knight.profile.WS + target.arms.weapons[0].does.ws
    faces = yield Roll("to hit", model.side, model.id, len(weapons))
    hits = []
    for weapon, face in zip(weapons, faces, strict=True):
        does = weapon.does
        skill, bonus = model.knight.profile.WS + does.ws, does.to_hit - target.does.harder_to_hit
        if charging:
            skill, bonus = skill + does.charge_ws, bonus + does.charge_to_hit
        needed = 6 if afraid else max(2, min(6, to_hit(skill, against) - bonus))
        if face < needed and (hateful or does.rerolls_misses or (charging and does.charge_rerolls)):
            (face,) = yield Roll("to hit again", model.side, model.id)
        hits.append(thrown(needed, face))
    return hits


def _parry(
    field: Field, target: Model, weapons: Sequence[Weapon], hits: Sequence[Throw]
) -> Play[tuple[int, Throw | None]]:
    """Which attack he tried to parry, and how it went. He must beat the best hit, so a 6 leaves no hope."""
    best, at = max((hit.roll or 0 if hit.passed else 0, -at) for at, hit in enumerate(hits))
    weapon = weapons[-at]
    strength = weapon.strength_when(opening=field.round == 1)
    if best in (0, 6) or strength >= 2 * target.knight.profile.S or Quality.NO_PARRY in weapon.qualities:
        return -1, None
    target.parried_in = field.turn
    parry = yield from throw(target, "parry", best + 1)
    if not parry.passed and target.arms.parry_rolls > 1:
        parry = yield from throw(target, "parry", best + 1)
    return -at, parry
