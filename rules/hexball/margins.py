"""Margins of error: how many dice, and the rolling of them (H2 to H4)."""

from rules.engine.prompts import Play, Report, Roll
from rules.hexball.events import Contest, Margin
from rules.hexball.hexes import Hex, inches
from rules.hexball.state import Pitch, Player


def kick_off_dice(hexes: int) -> int:
    length = inches(hexes)
    return length + max(0, length - 10)


def running_dice(pitch: Pitch, player: Player, hexes: int) -> int:
    return _reduced(hexes if hexes <= 6 else 2 * hexes - 6, player.speed + pitch.pace.fewer_dice)


def tackling_dice(pitch: Pitch, player: Player, hexes: int) -> int:
    return _reduced(hexes if hexes <= 6 else 2 * hexes - 6, player.tackling + pitch.pace.fewer_dice)


def pass_dice(pitch: Pitch, player: Player, hexes: int) -> int:
    length = inches(hexes)
    return _reduced(2 * length + 2 * max(0, length - 3), player.aim + pitch.pace.fewer_dice)


def throw_dice(pitch: Pitch, player: Player, hexes: int) -> int:
    length = inches(hexes)
    return _reduced(length + max(0, length - 6), player.aim + pitch.pace.fewer_dice)


def kick_dice(pitch: Pitch, player: Player, hexes: int) -> int:
    return _reduced(2 * inches(hexes), player.aim + pitch.pace.fewer_dice)


def _reduced(dice: int, fewer: int) -> int:
    """No fewer than 1, but a distance of 0 rolls none, whatever the profile."""
    if dice > fewer:
        return dice and dice - fewer
    return dice and 1


def halved(dice: int) -> int:
    return (dice + 1) // 2


def roll_margin(pitch: Pitch, player: Player, question: str, dice: int) -> Play[Margin]:
    if dice == 0:
        return Margin(0, (), 0)
    if pitch.setup.at_table:
        sixes = yield Report(
            f"sixes in {question} {dice}d6",
            player.side,
            player.id,
            options=range(dice + 1),
            sample=lambda chance: chance.roll(dice).count(6),
            about=dice,
        )
        return Margin(dice, (), sixes)
    faces = yield Roll(question, player.side, player.id, dice)
    return Margin(dice, faces, faces.count(6))


def contest(
    pitch: Pitch, over: str, at: Hex, first: Player, first_dice: int, second: Player, second_dice: int
) -> Play[int]:
    """An opposed roll (H13), as the sixes by which `first` won it; negative if he lost."""
    first_dice, second_dice = max(1, first_dice), max(1, second_dice)
    while True:
        pitch.against = second_dice
        pitch.against = ours = yield from roll_margin(pitch, first, over, first_dice)
        theirs = yield from roll_margin(pitch, second, "dodge" if over == "tackle" else over, second_dice)
        pitch.against = None
        lead = theirs.sixes - ours.sixes
        winner = None if lead == 0 else first.id if lead > 0 else second.id
        pitch.emit(Contest(over, at, (first.id, second.id), (ours, theirs), winner))
        if lead:
            return lead
        first_dice, second_dice = halved(first_dice), halved(second_dice)
