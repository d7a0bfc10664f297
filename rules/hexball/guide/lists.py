"""The choices whose options are few: the toss, the kind of turn, whom to send, and foul dice."""

from rules.engine.commentary import Cast, counted
from rules.engine.guide import Move, Odds, Question
from rules.engine.prompts import Choice, Report
from rules.hexball.ball import CAUGHT_ON, SNATCHED_ON
from rules.hexball.commentary import in_hexes
from rules.hexball.fouls import HURTS_WITH_DICE
from rules.hexball.guide.chances import and_otherwise, of_catch, of_race, of_tackle, tackle_chance, whistles
from rules.hexball.guide.dice import of_time, word_margin
from rules.hexball.hexes import distance
from rules.hexball.margins import running_dice
from rules.hexball.menus import NOBODY
from rules.hexball.odds import at_most
from rules.hexball.state import PACES, Pace, Pitch, Player
from rules.hexball.tackles import Tackle

SENDING = {
    "catch kick-off": "Who runs to catch the kick-off?",
    "catch": "Who runs to catch it?",
    "pick up": "The ball is loose. Who goes for it?",
    "tackle catcher": "They have caught their own kick. Who tackles the catcher?",
    "last ditch": "He is over your line! Who makes the last-ditch tackle?",
}


def _sixes(pitch: Pitch, report: Choice, cast: Cast) -> Question:
    question = report.question.removeprefix("sixes in ").rpartition(" ")[0]
    roll = word_margin(pitch, pitch.players[str(report.who)], question, report.about, cast)
    moves = [Move({0: "No sixes", 1: "1 six"}.get(each, f"{each} sixes"), each) for each in report.options]
    return Question(f"{roll.text} How many sixes came up?", moves, roll.odds)


def _pace(pitch: Pitch, pace: Pace) -> Move:
    minutes = counted(pace.minutes + pace.sides, "minute")
    if pace.sides:
        minutes = f"{pace.minutes + 1} to {minutes}"
    if pace.single_action:
        allows = "one action" + (
            f", and a run of {pace.longest_run} hexes at most" if pace.longest_run else ""
        )
    else:
        allows = "any number of actions, after moves of " + (
            in_hexes(pace.longest_move) if pace.longest_move else "any length"
        )
        if pace.fewer_dice:
            allows += f", with {pace.fewer_dice} dice fewer on every margin"
    return Move(
        f"{pace.name.capitalize()}, {minutes}: {allows}", pace.name, of_time(pitch, pace.minutes, pace.sides)
    )


def _turn(pitch: Pitch, choice: Choice) -> Question:
    text = f"Minute {pitch.clock} of {pitch.period.end}, and you have the initiative. What kind of turn?"
    if choice.about:
        text += " After a penalty it is played even if time runs out."
    return Question(text, [_pace(pitch, PACES[name]) for name in choice.options])


def _pile(pitch: Pitch, tackle: Tackle, pile: int) -> Move:
    ran = None if tackle.how == "standing" else tackle.ran
    made = tackle_chance(pitch, tackle.tackler, tackle.at, ran, pile)
    if pile == 0:
        return Move("Tackle cleanly", 0, of_tackle(made))
    label = f"Foul with {'1 die' if pile == 1 else f'{pile} dice'}"
    if pile >= HURTS_WITH_DICE and pitch.setup.options["injuries"] and not tackle.passing:
        label += ", enough to injure"
    unseen = Odds("The tackle is made, and the foul unseen", made * at_most(pile, 0))
    odds = and_otherwise("He is beaten, and the foul unseen", unseen, *whistles(pile))
    return Move(label, pile, odds, group="Dirty tackles")


def _foul_dice(pitch: Pitch, choice: Choice, cast: Cast) -> Question:
    tackle: Tackle = choice.about
    text = f"{cast[tackle.tackler.id]} tackles with {len(choice.options)} dice. Do any go to a foul instead?"
    if pitch.ground.scores_at(tackle.carrier.side, tackle.at):
        text += " A penalty here also gives away the try."
    return Question(text, [_pile(pitch, tackle, pile) for pile in choice.options])


def _sent(pitch: Pitch, choice: Choice, player: Player, cast: Cast) -> Move:
    hexes = distance(player.at, pitch.ball)
    match choice.question:
        case "catch kick-off":
            odds = of_catch(hexes, CAUGHT_ON)
        case "catch":
            odds = of_catch(running_dice(pitch, player, hexes), CAUGHT_ON)
        case "pick up":
            odds = of_race(pitch, player, [choice.about] if choice.about else [])
        case question:
            odds = of_tackle(
                tackle_chance(pitch, player, pitch.ball, pitch.ran if question == "last ditch" else None)
            )
    return Move(f"Send {cast[player.id]}, from {in_hexes(hexes)}", player.id, odds, knight=player.id)


def _sending(pitch: Pitch, choice: Choice, cast: Cast) -> Question:
    text = SENDING[choice.question]
    if choice.about:
        text = f"{cast[choice.about.id]} goes for the loose ball. Who races him?"
    moves = [
        Move("Send nobody", NOBODY) if each == NOBODY else _sent(pitch, choice, pitch.players[each], cast)
        for each in choice.options
    ]
    return Question(text, moves)


def _chase(pitch: Pitch, tackler: Player, cast: Cast) -> Question:
    hexes = distance(tackler.at, pitch.ball)
    odds = of_catch(running_dice(pitch, tackler, hexes), SNATCHED_ON)
    moves = [Move(f"Chase it {in_hexes(hexes)}", "chase", odds), Move("Stay", "stay")]
    return Question(f"The ball is knocked loose. Does {cast[tackler.id]} chase it?", moves)


def ask(pitch: Pitch, choice: Choice, cast: Cast) -> Question:
    if isinstance(choice, Report):
        return _sixes(pitch, choice, cast)
    match choice.question:
        case "kick or receive":
            return Question("You have won the toss.", [Move("Kick off", "kick"), Move("Receive", "receive")])
        case "turn":
            return _turn(pitch, choice)
        case "foul dice":
            return _foul_dice(pitch, choice, cast)
        case "chase":
            return _chase(pitch, pitch.players[str(choice.who)], cast)
        case "thrower":
            return Question("Who takes the line-out?", [Move(cast[each], each) for each in choice.options])
    return _sending(pitch, choice, cast)
