"""Choosing a poet, who speaks, who drinks and what to boast of."""

from functools import lru_cache
from typing import Any

from rules.campaign.d20 import scores
from rules.campaign.sobriety import SAVE_ON, arriving_sobriety, save_bonus
from rules.engine.dice import Dice
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.knights import Knight
from rules.slam.deeds import true_deeds
from rules.slam.poetry.compose import Composer
from rules.slam.state import Poet, Tavern, fails_on
from rules.slam.verse import INVENTION, Cue, simulated_verse, timed_verse


def _chance(faces: int) -> float:
    return min(20, max(0, faces)) / 20


@lru_cache(maxsize=1 << 12)
def stamina(sobriety: int, bonus: int, deeds: int, charisma: int) -> float:
    """The verses that a poet can expect to get through, with a horn after each and `deeds` left to tell."""
    if sobriety < 0:
        return 0.0
    speaks = 1 - _chance(fails_on(sobriety))
    saves = _chance(21 - SAVE_ON + bonus)
    drunker = (1 - saves) * stamina(sobriety - 1, bonus, max(0, deeds - 1), charisma)
    if deeds:
        return speaks * (1 + saves * stamina(sobriety, bonus, deeds - 1, charisma) + drunker)
    speaks *= _chance(charisma)
    return speaks * (1 + drunker) / (1 - speaks * saves)


def _stamina_of(knight: Knight, sobriety: int, verses: int) -> float:
    # Further deeds change next to nothing, and a long career must not deepen the recursion.
    deeds = min(30, max(0, len(true_deeds(knight)) - verses))
    return stamina(sobriety, save_bonus(knight), deeds, scores(knight).CHA)


def aptitude(knight: Knight, position: str) -> float:
    return _stamina_of(knight, arriving_sobriety(knight), 0)


def default_bot(tavern: Tavern, choice: Choice, dice: Dice) -> Any:
    """It tells the truth while it can, fields its fitter poet, and plies the most dangerous rival."""
    if choice.question in ("speaker", "drinker"):
        # Among equals it picks a drinker by chance, and does not swap.
        poets = [tavern.poets[each] for each in dice.shuffled(choice.options)]
        poets.sort(key=lambda poet: poet.id != choice.who)
        return max(poets, key=lambda poet: _stamina_of(poet.knight, poet.sobriety, poet.verses)).id
    if choice.question != "verse":
        # Standing in for a judge, it finds no fault.
        return choice.options[0]
    cue: Cue = choice.about
    composer = Composer(tavern, tavern.floor[choice.side], tavern.poets[cue.target], dice)
    deed = composer.best_deed(cue.deeds, cue.untold) if cue.untold else INVENTION
    text = composer.verse(cue.deeds[deed] if isinstance(deed, int) else None)
    # With real mead it only suggests, but its answer must still be a legal one.
    return timed_verse(text, deed, seconds=0, began=0) if cue.people_only else simulated_verse(text, deed)


def any_verse(tavern: Tavern, speaker: Poet, cue: Cue, dice: Dice) -> JsonObject:
    """The random bot's verse: any deed, told already or not, or an invention."""
    deed = dice.pick([*range(len(cue.deeds)), INVENTION])
    composer = Composer(tavern, speaker, tavern.poets[cue.target], dice)
    text = composer.verse(cue.deeds[deed] if isinstance(deed, int) else None)
    if cue.people_only:
        return timed_verse(text, deed, seconds=dice.die(cue.limit + 10), began=0)
    return simulated_verse(text, deed)
