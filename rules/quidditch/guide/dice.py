"""Every roll of Quidditch, for whoever throws it at the table."""

from itertools import product

from rules.engine.commentary import Cast
from rules.engine.guide import Question, either, evenly
from rules.engine.prompts import Roll
from rules.quidditch import events
from rules.quidditch.bludgers import EFFECTS, ROAMING
from rules.quidditch.commentary import place_name, word
from rules.quidditch.guide import chances
from rules.quidditch.harm import damage_of, kind_of_fall
from rules.quidditch.quaffle import GUARDED_HOOP, OPEN_HOOP, guard_of
from rules.quidditch.rolls import Trial, attacks, check_chance, hit_chance
from rules.quidditch.scramble import bid_bonus
from rules.quidditch.snidget import GLIMPSES_ON
from rules.quidditch.state import Pitch, Player

WHIMS = {"stays": "It stays", "zone": "It changes zone", "lane": "It changes lane"}


def _needs(bonus: int, armour_class: int) -> str:
    return f"{next(each.roll for each in attacks(bonus, armour_class) if each.hit)}+"


def _plus(bonus: int) -> str:
    return f", at {bonus:+d}".replace("-", "−") if bonus else ""


def _shot(pitch: Pitch, chaser: Player, cast: Cast) -> Question:
    """The hoops stay secret until the shot is told, so this does not read the roll's own target."""
    text = f"{cast[chaser.id]} shoots, needing {_needs(chaser.ranged, OPEN_HOOP)}"
    if guard_of(pitch, 1 - chaser.side):
        text += f", or {_needs(chaser.ranged, GUARDED_HOOP)} if the Keeper has picked the same hoop"
    return Question(f"{text}.", odds=chances.of_shot(pitch, chaser))


def _attack(pitch: Pitch, roll: Trial, cast: Cast) -> Question:
    bonus, armour_class, at = roll.about
    needing = f"needing {_needs(bonus, armour_class)}."
    bludger = word(cast, "bludger")
    if roll.question == "bludger's attack":
        odds = either("A hit", hit_chance(bonus, armour_class), "A miss")
        return Question(f"The {bludger} {word(cast, 'strikes')} {cast[at.id]}, {needing}", odds=odds)
    player = pitch.players[str(roll.who)]
    if roll.question == "pass":
        deed, odds = f"passes to {cast[at.id]}", chances.of_pass(bonus, armour_class)
    elif roll.question == "tackle":
        deed, odds = f"tackles {cast[at.id]}", chances.of_tackle(player, at)
    else:
        deed = f"beats the {bludger} " + (f"at {cast[at.id]}" if at else "back")
        odds = chances.of_beat(player, at)
    return Question(f"{cast[player.id]} {deed}, {needing}", odds=odds)


def _trial(pitch: Pitch, roll: Trial, cast: Cast) -> Question:
    bludger = word(cast, "bludger")
    match roll.question:
        case "shot":
            return _shot(pitch, pitch.players[str(roll.who)], cast)
        case "direction":
            ways = [f"{face}: {place_name(cast, way)}" for face, way in enumerate(roll.about, 1)]
            mover = f"the pursuit take {cast[roll.who]}" if roll.who else f"the {bludger} go"
            return Question(f"Where does {mover}?", odds=evenly(ways))
        case "bludger's victim":
            victims = [f"{face}: {cast[each.id]}" for face, each in enumerate(roll.about, 1)]
            return Question(f"Whom does the {bludger} go for?", odds=evenly(victims))
        case question if question.endswith(" check"):
            text = f"{cast[str(roll.who)]} makes a {question}, needing {roll.about} or less."
            return Question(text, odds=either("Passed", check_chance(roll.about), "Failed"))
    return _attack(pitch, roll, cast)


def _damage(pitch: Pitch, roll: Roll, cast: Cast) -> Question:
    victim, how = pitch.players[str(roll.who)], roll.question
    if how == "damage":
        tackle = next(each for each in reversed(pitch.events) if isinstance(each, events.Tackle))
        victim = pitch.players[tackle.carrier]
    elif how == "fall":
        how = kind_of_fall(victim)
    throws = list(product(range(1, roll.sides + 1), repeat=roll.count))
    lasts = sum(damage_of(how, dice) < victim.hit_points for dice in throws) / len(throws)
    doubled = ", doubled from High," if how == "high_fall" else ""
    return Question(
        f"Roll the damage{doubled} to {cast[victim.id]}, whose hit points are {victim.hit_points}.",
        odds=either("He plays on", lasts, "He is out of action"),
    )


def _blow(pitch: Pitch, cast: Cast) -> Question:
    words = {
        "bruised": "That much bruising",
        "off_course": "He loses a turn",
        "hanging": f"He {word(cast, 'hanging')}",
        "felled": f"He {word(cast, 'felled')}",
    }
    odds = evenly([words[effect] for effect in EFFECTS])
    return Question(f"The {word(cast, 'bludger')} has hit. Roll for what it does.", odds=odds)


def word_roll(pitch: Pitch, roll: Roll, cast: Cast) -> Question | None:
    if isinstance(roll, Trial):
        return _trial(pitch, roll, cast)
    bludger, quarry = word(cast, "bludger"), word(cast, "quarry")
    player = pitch.players.get(roll.who or "")
    match roll.question:
        case "bludger's initiative":
            return Question(f"Roll the initiative of a {bludger}.")
        case "bludger's move":
            odds = evenly([WHIMS[each] for each in ROAMING])
            return Question(f"A {bludger} has nobody to attack. Roll for its move.", odds=odds)
        case "bludger's blow":
            return _blow(pitch, cast)
        case "damage" | "fall" | "goring":
            return _damage(pitch, roll, cast)
        case "initiative" if player:
            return Question(f"{cast[player.id]} rolls for initiative{_plus(player.agility)}.")
        case "lost ball" if player and pitch.lying:
            bonus = _plus(bid_bonus(player, pitch.lying))
            return Question(f"{cast[player.id]} goes for the Quaffle{bonus}. The highest total has it.")
        case "glimpse" if player:
            text = f"{cast[player.id]} looks for the {quarry}, and sees it on a {GLIMPSES_ON}."
            return Question(text, odds=chances.of_glimpse())
        case "pursuit" if player:
            text = f"{cast[player.id]} pursues the {quarry}{_plus(player.gaining)}."
            return Question(text, odds=chances.of_pursuit(pitch, player))
    return None
