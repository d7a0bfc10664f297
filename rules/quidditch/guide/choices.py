"""Every choice of Quidditch, with all its moves."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine.commentary import Cast, listed
from rules.engine.guide import Move, Question, either
from rules.engine.prompts import Choice
from rules.quidditch.commentary import piece_name, word
from rules.quidditch.grid import DEPTH, Cell, pass_armour_class
from rules.quidditch.guide import chances
from rules.quidditch.harm import CLIMB, HANG_ON
from rules.quidditch.rolls import check_chance
from rules.quidditch.scramble import GO, STAY
from rules.quidditch.snidget import HOLD_OFF, PURSUE, SNIDGET_POINTS, would_join
from rules.quidditch.state import SEEKER, Pitch, Player
from rules.quidditch.turn import ACTION_ONLY, MOVE_ONLY, WHOLE_TURN, Step

# By depth. The board and the commentary are for both sides, so each zone has one name, and an owner.
ZONE_NAMES = ("your Goal", "your Rear", "their Rear", "their Goal")
LEFT_TO_DO = {
    WHOLE_TURN: "may move and act, in either order",
    MOVE_ONLY: "may still move",
    ACTION_ONLY: "may still act",
}


def _place(side: int, cell: Cell) -> str:
    return f"{ZONE_NAMES[DEPTH[side][cell.zone]]} zone, {cell.lane.title()} lane"


def _titled(cast: Cast, player: Player) -> str:
    return f"{cast[player.id]} ({player.position.title()})"


def _move(pitch: Pitch, player: Player, cast: Cast, to: Cell) -> Move:
    seeker = player.position == SEEKER
    joins = seeker and would_join(pitch, player, to)
    label = f"Move to {_place(player.side, to)}"
    if pitch.lying == to:
        label += ", and pick up the Quaffle"
    if joins:
        label += ", and join the pursuit"
    if any(bludger.cell == to for bludger in pitch.bludgers):
        label += f" (a {word(cast, 'bludger')} is there)"
    odds = chances.of_glimpse() if seeker and not joins else ()
    return Move(label, odds=odds, cell=list(to), group="Move")


def _step(pitch: Pitch, player: Player, cast: Cast, step: Step) -> Move:
    match step:
        case ("move", zone, lane):
            return _move(pitch, player, cast, Cell(zone, lane))
        case ("shoot",):
            return Move("Shoot", odds=chances.of_shot(pitch, player), group="Shoot")
        case ("beat_back", bludger):
            label = f"Beat {piece_name(cast, bludger)} back"
            return Move(label, odds=chances.of_beat(player, None), group="Beat")
        case ("end_turn",):
            return Move("End the turn")
    other = pitch.players[step[-1]]
    match step[0]:
        case "pass":
            verb, odds = "Pass to", chances.of_pass(player.ranged, pass_armour_class(player.cell, other.cell))
        case "tackle":
            verb, odds = "Tackle", chances.of_tackle(player, other)
        case "foul":
            verb, odds = "Foul", chances.of_foul(player)
        case _:
            verb, odds = f"Beat {piece_name(cast, step[1])} at", chances.of_beat(player, other)
    return Move(f"{verb} {_titled(cast, other)}", odds=odds, knight=other.id, group=verb.split()[0])


def _turn(pitch: Pitch, player: Player, choice: Choice, cast: Cast) -> Question:
    carrying = " has the Quaffle, and" if pitch.carrier is player else ""
    moves = [replace(_step(pitch, player, cast, step), answer=list(step)) for step in choice.options]
    return Question(f"{_titled(cast, player)}{carrying} {LEFT_TO_DO[choice.about]}.", moves)


def _starting_lane(pitch: Pitch, player: Player, choice: Choice, cast: Cast) -> Question:
    moves = [Move(f"{lane.title()} lane", lane, cell=[player.cell.zone, lane]) for lane in choice.options]
    return Question(f"In which lane does {_titled(cast, player)} start?", moves)


def _lost_ball(pitch: Pitch, player: Player, choice: Choice, cast: Cast) -> Question:
    cell: Cell = choice.about
    text = f"The Quaffle is loose in {_place(player.side, cell)}. Does {_titled(cast, player)} go for it?"
    if pitch.going:
        text += f" Going already: {listed([cast[each.id] for each in pitch.going])}."
    go = "Go for it"
    if player.pursuing and player.cell != cell:
        go += ", and give up the pursuit if he wins it"
    odds = chances.of_scramble(pitch, player, cell)
    return Question(text, [Move(go, GO, odds, cell=list(cell)), Move("Leave it", STAY)])


def _hanging(pitch: Pitch, player: Player, choice: Choice, cast: Cast) -> Question:
    grip = either("Plays his turn", check_chance(player.scores.CON), "Falls" if pitch.flying else "Is gored")
    climb = "Spend the turn climbing up" if pitch.flying else "Spend the turn getting free"
    return Question(
        f"{_titled(cast, player)} {word(cast, 'hanging')}.",
        [Move(climb, CLIMB), Move("Play on regardless", HANG_ON, grip)],
    )


def _snidget(pitch: Pitch, player: Player, choice: Choice, cast: Cast) -> Question:
    quarry = word(cast, "quarry")
    ours, theirs = pitch.scores[player.side] + SNIDGET_POINTS, pitch.scores[1 - player.side]
    end = "win" if ours > theirs else "lose" if ours < theirs else "finish level at"
    if player.pursuing:
        text, yes, no = f"is after the {quarry}", "Keep up the pursuit", "Give it up, and play the turn"
    else:
        text, yes, no = f"glimpses the {quarry}", "Pursue it from his next turn", "Let it go"
    return Question(
        f"{cast[player.id]} {text}. With a catch now, you would {end} {ours} to {theirs}.",
        [Move(yes, PURSUE, chances.of_pursuit(pitch, player)), Move(no, HOLD_OFF)],
    )


def _hoop(pitch: Pitch, player: Player, choice: Choice, cast: Cast) -> Question:
    chaser: Player = choice.about
    odds = chances.of_shot(pitch, chaser)
    if player is chaser:
        text = f"At which hoop does {cast[chaser.id]} shoot? It is harder if the Keeper picks the same."
    else:
        text, odds = f"{cast[chaser.id]} shoots. Which hoop does {cast[player.id]} guard?", odds[::-1]
    return Question(text, [Move(f"The {hoop} hoop", hoop, odds) for hoop in choice.options])


def _naming(pitch: Pitch, choice: Choice, cast: Cast) -> Question:
    named = [pitch.players[each] for each in choice.options]
    if choice.question == "free shot":
        moves = [Move(cast[each.id], each.id, chances.of_shot(pitch, each), knight=each.id) for each in named]
        return Question("The foul was seen. Which Chaser takes the free shot?", moves)
    if choice.question == "first carrier":
        moves = [Move(cast[each.id], each.id, knight=each.id) for each in named]
        return Question("Which Chaser starts with the Quaffle?", moves)
    moves = [Move(f"{_titled(cast, each)}, DEX {each.scores.DEX}", each.id, knight=each.id) for each in named]
    return Question("Your Seeker is off. Who gives up his own position to seek?", moves)


QUESTIONS: dict[str, Callable[[Pitch, Player, Choice, Cast], Question]] = {
    "turn": _turn,
    "starting lane": _starting_lane,
    "lost ball": _lost_ball,
    "hanging": _hanging,
    "snidget": _snidget,
    "hoop": _hoop,
}


def ask(pitch: Pitch, choice: Choice, cast: Cast) -> Question:
    if choice.who is None:
        return _naming(pitch, choice, cast)
    return QUESTIONS[choice.question](pitch, pitch.players[choice.who], choice, cast)
