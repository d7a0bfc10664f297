"""Words for injuries, shared by every game that causes them."""

from rules.campaign.advances import Advance
from rules.campaign.injuries import CONDITIONS, NAMES
from rules.engine.commentary import Cast, Narrator, counted, listed, show_dice
from rules.engine.plain import JsonObject
from rules.engine.result import Harm


def effects(harm: Harm) -> str:
    """What a result of the chart does, such as "−1 T" or "misses 2 games"; "" if nothing."""
    parts = [f"{change:+d} {name}".replace("-", "−") for name, change in harm.changes.items()]
    if harm.condition == "hatred":
        parts.append(f"hates {harm.detail}" if harm.detail else "hatred")
    elif harm.condition == "old_battle_wound":
        parts.append("sits out a full game on a 1 of a D6")
    elif harm.condition:
        parts.append(CONDITIONS[harm.condition])
    elif harm.result == "sold_to_the_pits" and harm.detail:
        parts.append(f"{harm.detail} the fight")
    elif harm.detail:
        parts.append(harm.detail)
    amounts = (
        (harm.ransom, f"ransomed for {harm.ransom} gold"),
        (harm.misses, f"misses {counted(harm.misses, 'game')}"),
        (harm.loses == "all" and not harm.fate, "loses all equipment"),
        (harm.loses == "arms", "loses weapons and armour"),
        (harm.gold, f"wins {harm.gold} gold"),
        (harm.xp, f"gains {harm.xp} XP"),
        (harm.fate == "retired", "must retire"),
    )
    return ", ".join(parts + [words for applies, words in amounts if applies])


def named(harm: Harm) -> str:
    return NAMES[harm.result] + (f" ({words})" if (words := effects(harm)) else "")


def tell_advance(advance: Advance) -> str:
    gain = advance.skill or (f"+1 {advance.characteristic}" if advance.characteristic else "nothing can rise")
    if advance.tables:
        gain += f" and the {listed(advance.tables)} tables"
    return f"#{advance.number} becomes a hero, with {gain}" if advance.promoted else gain


def _injury_roll(event: JsonObject, cast: Cast) -> str:
    harm = Harm(**event["harm"])
    rolls = listed([show_dice(int(digit) for digit in str(each)) for each in event["rolls"]])
    kept = f", keeping {harm.roll}" if len(event["rolls"]) > 1 else ""
    further = f" {show_dice(event['dice'])}" if event["dice"] else ""
    effect = f": {words}" if (words := effects(harm)) else ""
    return f"{cast[event['knight']]} rolls {rolls} for injury{kept}. {NAMES[harm.result]}{further}{effect}."


INJURY_NARRATORS: dict[str, Narrator] = {"injury_roll": _injury_roll}
