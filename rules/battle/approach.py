"""The approach, in which the warbands close, shoot and cast (W21)."""

from math import ceil

from rules.arms import Quality, Weapon
from rules.battle.events import Attack, SpellCast, thrown
from rules.battle.lots import shuffled
from rules.battle.psychology import is_witless
from rules.battle.state import Field, Model
from rules.battle.wounds import land
from rules.campaign.amounts import roll_amount
from rules.engine.prompts import Play, Roll, die

# In inches.
OPENING_GAP, CHARGING_GAP = 28, 8
MOST_TURNS, MOST_SHOTS = 6, 6


def _pace(model: Model) -> float:
    """Half the distance that he can run, since he must pick his way through ruins."""
    return model.knight.profile.M * (0.5 if model.does.cannot_run else 1.5 if model.does.sprints else 1)


def gaps(field: Field) -> list[int]:
    """How far apart the warbands are in each turn. It closes by two warbands' mean pace."""
    paces = [sum(map(_pace, team)) / len(team) for team in field.teams]
    closing = max(2 * sum(paces) / len(paces), (OPENING_GAP - CHARGING_GAP) / MOST_TURNS)
    turns = ceil(round((OPENING_GAP - CHARGING_GAP) / closing, 6))
    return [round(OPENING_GAP - turn * closing) for turn in range(turns)]


def volley(field: Field, gap: int, *, last: bool) -> Play[None]:
    """Ruling: in the `last` turn the warbands leave their cover, and every weapon and spell is in range."""
    ready = {
        model: weapon
        for model in field.models
        if (model.arms.missile or model.arms.spells) and (weapon := _ready(field, model, 0 if last else gap))
    }
    for model in (yield from shuffled("first shot", list(ready))):
        if len(field.sides_left) == 1:
            return
        if not model.standing or (model.does.stupidity and (yield from is_witless(field, model))):
            continue
        if ready[model].hits:
            yield from _cast(field, model, ready[model])
        else:
            yield from _shoot(field, model, ready[model], gap, in_cover=not last)


def _ready(field: Field, model: Model, gap: int) -> Weapon | None:
    """A spell if he has one that reaches, or else his missile weapon if that does and is loaded."""
    for spell in model.arms.spells:
        if spell.range >= gap:
            return spell
    weapon = model.arms.missile
    if weapon is None or weapon.range < gap:
        return None
    if Quality.FIRES_ONCE in weapon.qualities:
        # He keeps it for the best moment.
        return None if gap else weapon
    slow = Quality.SLOW in weapon.qualities and not weapon.does.quick_reload
    return None if slow and model.fired_in and model.fired_in == field.turn - 1 else weapon


def _pick_target(field: Field, model: Model) -> Play[Model | None]:
    """By lot, among the enemies who are standing if any are."""
    enemies = [each for side, team in enumerate(field.teams) if side != model.side for each in team]
    enemies = [each for each in enemies if each.standing] or enemies
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    return enemies[(yield from die(model, "target", len(enemies))) - 1]


def _shoot(field: Field, model: Model, weapon: Weapon, gap: int, *, in_cover: bool) -> Play[None]:
    does, far = weapon.does, 2 * gap > weapon.range and Quality.THROWN not in weapon.qualities
    needed = 7 - model.knight.profile.BS - does.to_hit + far + (in_cover and not does.ignores_cover)
    shots = max(1, min(MOST_SHOTS, 1 + does.shots))
    if Quality.FIRES_TWICE in weapon.qualities and not far and needed < 5:
        shots, needed = 2, needed + 1
    # He does not waste a shot that cannot hit.
    if (needed > 6 and not does.never_misses) or not (target := (yield from _pick_target(field, model))):
        return
    model.fired_in = field.turn
    for _ in range(shots):
        hit = None
        if not does.never_misses:
            (face,) = yield Roll("to hit", model.side, model.id)
            hit = thrown(max(2, needed + target.does.harder_to_shoot), face)
        if hit and not hit.passed:
            field.emit(Attack(model.id, target.id, weapon.name, weapon.manner, hit, target.wounds))
        else:
            yield from land(field, model, target, weapon, hit)
        if target.out:
            return


def _cast(field: Field, model: Model, spell: Weapon) -> Play[None]:
    needed = spell.difficulty - spell.does.casting
    faces = yield Roll("casting", model.side, model.id, 2)
    field.emit(SpellCast(model.id, spell.name, faces, needed, sum(faces) >= needed))
    for _ in range(spell.targets if sum(faces) >= needed else 0):
        if target := (yield from _pick_target(field, model)):
            for _ in range((yield from roll_amount(spell.hits, "hits"))[0]):
                if not target.out:
                    yield from land(field, model, target, spell, None)
