"""What is really true of a poet, and so may be mocked."""

from rules.campaign.combat import BODY_ARMOUR, HORSE, SHIELD, WARHORSE
from rules.campaign.d20 import full_sobriety
from rules.campaign.sobriety import arriving_sobriety
from rules.knights import Knight, Role
from rules.profiles import PLAIN_HUMAN
from rules.slam.state import Poet, Tavern

VETERAN_XP = 20


def standing_facts(knight: Knight) -> list[str]:
    """What anyone could read on the roster."""
    armoured = any(knight.has(armour) for armour in BODY_ARMOUR)
    profile = knight.profile._asdict()
    facts = {
        "name": True,
        "team": True,
        "type": bool(knight.type.strip()),
        "no_warhorse": not knight.has(WARHORSE) and not knight.has(HORSE),
        "warhorse": knight.has(WARHORSE),
        "no_armour": not armoured,
        "armour": armoured,
        "shield": knight.has(SHIELD),
        "average": knight.profile == PLAIN_HUMAN,
        **{f"low_{name}": profile[name] < plain for name, plain in PLAIN_HUMAN._asdict().items()},
        "green": knight.xp == 0 and not knight.deeds and not knight.misfortunes,
        "veteran": knight.xp >= VETERAN_XP,
        "no_deeds": not knight.deeds,
        "no_skills": not knight.skills,
        "henchman": knight.role == Role.HENCHMAN,
        "hired_sword": knight.role == Role.HIRED_SWORD,
        "leader": knight.leader,
        "large": knight.large,
    }
    return [*(fact for fact, true in facts.items() if true), *knight.conditions]


def tonights_facts(tavern: Tavern, poet: Poet) -> list[str]:
    """What the room has seen for itself."""
    arrived = arriving_sobriety(poet.knight)
    facts = {
        "hung_over": arrived < full_sobriety(poet.knight),
        "tipsy": 1 < poet.sobriety < arrived,
        "sodden": poet.sobriety <= 1 and poet.sobriety < arrived,
        "has_spoken": poet.verses > 0,
        "feud": tavern.setup.grudge and len(tavern.teams) == 2,
    }
    partners = [f"partner_{each.out or 'standing'}" for each in tavern.teams[poet.side] if each is not poet]
    return [*(fact for fact, true in facts.items() if true), *partners]
