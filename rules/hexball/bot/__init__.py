"""The default bot, and five that each play one trick. All are stateless, and can take over at any prompt."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.engine.dice import Dice
from rules.engine.game import Bot
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice, Report
from rules.hexball.bot import attack, defence, positions, tempo
from rules.hexball.bot.style import style_of
from rules.hexball.bot.worth import Outlook
from rules.hexball.margins import running_dice, tackling_dice
from rules.hexball.menus import DONE, END_TURN, NOBODY
from rules.hexball.state import Pitch, Player
from rules.knights import Knight

TRICKS = ("goal", "relay", "quick", "stall", "foul")
WORTH_A_TACKLE = 0.2
WORTH_A_RACE = 0.4


def aptitude(knight: Knight, position: str) -> float:
    """Movement takes dice off the most rolls, and Toughness counts only against fouls."""
    profile = knight.profile
    return 3 * profile.M + 2 * profile.BS + profile.WS + profile.S + profile.T / 4


def _named(pitch: Pitch, choice: Choice) -> list[Player]:
    return [pitch.players[each] for each in choice.options if each != NOBODY]


def _runner(outlook: Outlook, choice: Choice) -> str:
    return defence.quickest(outlook.pitch, _named(outlook.pitch, choice), running_dice).id


def _tackler(outlook: Outlook, choice: Choice) -> str:
    return defence.quickest(outlook.pitch, _named(outlook.pitch, choice), tackling_dice).id


def _reply(outlook: Outlook, choice: Choice) -> JsonObject:
    pitch, offers, reply = outlook.pitch, choice.about.offers, choice.about.facts
    ours, theirs = outlook.unmoved[choice.side], outlook.unmoved[1 - choice.side]
    if "tackle" in offers and defence.tackle_odds(pitch, ours) > WORTH_A_TACKLE:
        return defence.challenge(outlook, "tackle")
    if "pick up" in offers and defence.race_odds(pitch, ours, theirs) > WORTH_A_RACE:
        return defence.challenge(outlook, "pick up")
    return positions.mark(outlook, choice.about, reply.mover, reply.hexes) if "move" in offers else DONE


def _action(outlook: Outlook, choice: Choice) -> JsonObject:
    carrier, offers, must_act = outlook.pitch.carrier, choice.about.offers, choice.about.facts
    if carrier and carrier.side == choice.side:
        return attack.carry(outlook, carrier, offers, must_act)
    if "end turn" in offers and not must_act and defence.better_next_turn(outlook):
        return END_TURN
    return defence.challenge(outlook, "tackle" if carrier else "pick up")


def _dodge_or_pass(outlook: Outlook, choice: Choice) -> JsonObject:
    tackle = choice.about.facts
    carrier, end, length = tackle.carrier, tackle.route[-1], len(tackle.route)
    meeting = attack.Meeting(outlook, carrier, tackle.tackler, tackle.at, tackle.ran)
    passing, target = attack.best_pass(outlook, meeting)
    if passing > meeting.dodging(outlook, end, length, outlook.gained(carrier, end, length)):
        return {"action": "pass", "at": target}
    return {"action": "dodge"}


ANSWERS: dict[str, Callable[[Outlook, Choice], Any]] = {
    "kick or receive": lambda outlook, choice: "receive",
    "kick-off": lambda outlook, choice: positions.kick_off(outlook, outlook.pitch.players[str(choice.who)]),
    "thrower": lambda outlook, choice: max(_named(outlook.pitch, choice), key=lambda player: player.aim).id,
    "turn": lambda outlook, choice: tempo.pace(outlook, choice.about).name,
    "move": lambda outlook, choice: positions.support(outlook, choice.about),
    "reply": _reply,
    "action": _action,
    "tackle run": lambda outlook, choice: defence.tackle_run(outlook, choice.about.facts),
    "dodge or pass": _dodge_or_pass,
    "intercept": lambda outlook, choice: defence.intercept(outlook, choice.about.facts),
    "foul dice": lambda outlook, choice: defence.foul_dice(outlook, choice.about, choice.options),
    "chase": lambda outlook, choice: "chase",
    "catch kick-off": _runner,
    "catch": _runner,
    "pick up": _runner,
    "tackle catcher": _tackler,
    "last ditch": _tackler,
}


def decide(trick: str, pitch: Pitch, choice: Choice, dice: Dice) -> Any:
    if isinstance(choice, Report):
        return dice.roll(choice.about).count(6)
    if choice.question == "place":
        return positions.place(pitch, choice.side, choice.about)
    outlook = Outlook(pitch, choice.side, style_of(pitch.setup, choice.side, trick))
    return ANSWERS[choice.question](outlook, choice)


BOTS: dict[str, Bot] = {"default": partial(decide, ""), **{trick: partial(decide, trick) for trick in TRICKS}}
