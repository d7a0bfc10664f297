"""A rough measure of what a warrior's arms are worth.

It picks the weapons that he takes in hand, and all that an NPC warband buys and learns. No battle's
dice depend on it.
"""

from functools import cache

from rules.arms import Arms, Quality, Weapon
from rules.campaign.combat import NO_ARMOUR, save_penalty, to_hit, to_wound
from rules.profiles import Profile, plays_as

# The WS, T and save of the two foes against whom everything is measured.
FOES = ((3, 3, NO_ARMOUR), (4, 4, 5))
# The share of a warrior's blows that he strikes in the first round, and what a shot is worth beside one.
OPENING, SHOT = 0.4, 0.4


def _chance(needed: int) -> float:
    """Of rolling that or more on a D6. A roll of 0 stands for a save that he does not have."""
    return min(5, max(0, 7 - needed)) / 6 if needed else 0


@cache
def _unsaved(strength: int, modifier: int, easiest: int) -> float:
    chances = (
        _chance(min(to_wound(strength, t), easiest or 7))
        * (1 - _chance(save + save_penalty(strength) - modifier))
        for _, t, save in FOES
    )
    return sum(chances) / len(FOES)


def _harm(weapon: Weapon, strength: int) -> float:
    """Of one hit."""
    does, qualities = weapon.does, weapon.qualities
    modifier = -6 if Quality.NO_SAVE in qualities else weapon.save_modifier
    worse = (
        does.injury * 4
        + does.critical
        + (1 if Quality.CONCUSSION in qualities else 0)
        + (4 if Quality.POISONED in qualities else 0)
    )
    return _unsaved(strength, modifier, does.wounds_on) * (1 + worse / 20)


def _blow(profile: Profile, weapon: Weapon, *, opening: bool) -> float:
    does, charges = weapon.does, 0.5 if opening else 0
    skill = profile.WS + does.ws + charges * does.charge_ws
    hits = sum(_chance(to_hit(round(skill + 0.1), ws) - does.to_hit) for ws, _, _ in FOES) / len(FOES)
    hits += charges * does.charge_to_hit / 6
    rerolls = 1 if does.rerolls_misses else charges if does.charge_rerolls else 0
    return (hits + rerolls * hits * (1 - hits)) * _harm(weapon, weapon.strength_when(opening=opening))


def _round(profile: Profile, arms: Arms, *, opening: bool) -> float:
    main, *others = arms.weapons
    attacks = profile.A * (1 + arms.does.frenzy) + main.does.attacks + main.does.outnumbered_attacks / 4
    if opening:
        attacks += main.does.charge_attacks / 2 + (Quality.WHIPCRACK in main.qualities)
        others += arms.pistols
    harm = attacks * _blow(profile, main, opening=opening)
    harm += sum(_blow(profile, each, opening=opening) for each in others)
    if Quality.STRIKES_LAST in main.qualities and not main.does.never_last:
        return harm * 0.72
    first = opening and (Quality.STRIKES_FIRST in main.qualities or arms.does.lightning_reflexes)
    return harm * (0.85 + 0.03 * (profile.I + main.does.initiative) + (0.15 if first else 0))


def shooting_worth(profile: Profile, weapon: Weapon) -> float:
    """Over a whole approach."""
    does, qualities, turns = weapon.does, weapon.qualities, min(3, 1 + weapon.range // 12)
    if Quality.FIRES_ONCE in qualities:
        turns = 1
    elif Quality.SLOW in qualities and not does.quick_reload:
        turns = (turns + 1) // 2
    if weapon.manner == "spell":
        hits = plays_as(weapon.hits) * weapon.targets * min(1, (13 + does.casting - weapon.difficulty) / 10)
    else:
        needed = 8 - profile.BS - does.to_hit - does.ignores_cover - (Quality.THROWN in qualities)
        hits = (
            (1 if does.never_misses else _chance(max(2, needed)))
            * (1 + does.shots)
            * (1 + weapon.range / 200)
        )
    return turns * hits * _harm(weapon, weapon.strength)


def worth(profile: Profile, arms: Arms) -> float:
    """The root of the harm that he does times the blows that he withstands, so that a warband's add up."""
    does = arms.does
    harm = OPENING * _round(profile, arms, opening=True) + (1 - OPENING) * _round(
        profile, arms, opening=False
    )
    shots = (shooting_worth(profile, each) for each in (arms.missile, *arms.spells) if each)
    harm += SHOT * max(shots, default=0)
    struck = sum(
        _chance(to_hit(ws, profile.WS) + does.harder_to_hit)
        * _chance(min(6, to_wound(s, profile.T + does.resilience)))
        * (1 - _chance(arms.save + save_penalty(s)))
        for ws, s, _ in FOES
    )
    struck *= (1 - _chance(does.blow_save)) * (1 - _chance(does.shot_save) / 8) * (1 - 0.1 * arms.parry_rolls)
    hardy = (
        sum([does.no_pain, does.causes_fear, does.jumps_up])
        + (2 if does.hard_to_kill else 0)
        + _chance(does.stun_save)
    )
    lives = max(1, profile.W) ** 0.7 * (1 + hardy / 10) / max(struck, 0.01)
    return float((harm * (0.7 if does.stupidity else 1) * lives) ** 0.5)
