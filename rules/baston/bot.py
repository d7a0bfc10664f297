"""Striking or guarding, by the plumes that each may be expected to win and to save."""

from rules.baston.play import GUARD, Melee, hitting, plume_chance
from rules.campaign.combat import strength, toughness
from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.engine.setup import Entrant
from rules.knights import Knight

# By how much more a knight prizes his own plumes, for each that he has struck more than the best rival.
CAUTION = 1.3
# A guard's worth is misjudged by up to so much either way, so that no rival can count on the choice.
WHIM = 0.1


def aptitude(knight: Knight, position: str) -> float:
    return knight.profile.WS + strength(knight) + toughness(knight)


def _appeal(melee: Melee, striker: Entrant, target: Entrant) -> float:
    """The best target has struck many plumes, has few left, and cannot guard."""
    threat = (1 + melee.points[target.side]) / melee.plumes[target.side]
    return plume_chance(striker, target) * threat * (1.5 if melee.guarded[target.side] else 1)


def _chance_of_attack(melee: Melee, rival: Entrant, me: Entrant) -> float:
    appeals = sum(_appeal(melee, rival, each) for each in melee.rivals(rival.side))
    return _appeal(melee, rival, me) / appeals if appeals else 0


def choose_stance(melee: Melee, choice: Choice, dice: Dice) -> str:
    me, rivals = melee.entrants[choice.side], melee.rivals(choice.side)
    target = max(dice.shuffled(rivals), key=lambda rival: _appeal(melee, me, rival))
    if GUARD not in choice.options:
        return target.id
    caution = CAUTION ** (melee.points[me.side] - max(melee.points[rival.side] for rival in rivals))
    guarding = sum(
        _chance_of_attack(melee, rival, me)
        * (1 - hitting(rival, me).chance)
        * (caution * plume_chance(rival, me) + plume_chance(me, rival))
        for rival in rivals
    )
    return GUARD if guarding * (1 + WHIM * (2 * dice.random() - 1)) > plume_chance(me, target) else target.id
