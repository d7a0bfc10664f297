"""Choosing the kind of turn, by the pressure on the ball, the score and the clock."""

from rules.hexball.bot.defence import race_odds, tackle_odds
from rules.hexball.bot.worth import Outlook, lead_of
from rules.hexball.state import FAST, NORMAL, QUICK, SECOND_HALF, SLOW, Pace

# The chance of a tackle on a standing carrier above which an open turn is not worth the risk (H12).
PRESSED = 0.3
HURRY_MINUTES = 30


def pace(outlook: Outlook, after_penalty: bool) -> Pace:
    pitch, side, style = outlook.pitch, outlook.side, outlook.style
    lead, left = lead_of(pitch, side), outlook.minutes_left
    ours, theirs = pitch.sides[side], pitch.sides[1 - side]
    if style.trick == "quick":
        return QUICK
    last_period = pitch.period is SECOND_HALF
    if lead > 0 and last_period and left < SLOW.minutes + SLOW.sides // 2 and not after_penalty:
        # The time is rolled first, so this turn will probably never be played.
        return SLOW
    holding = pitch.carrier is not None and pitch.carrier.side == side
    if holding:
        open_play = tackle_odds(pitch, theirs) < PRESSED
    elif pitch.carrier:
        open_play = tackle_odds(pitch, ours) > PRESSED
    else:
        open_play = race_odds(pitch, ours, theirs) > 0.5
    if lead > 0 and style.trick == "stall":
        return SLOW if open_play or not holding else FAST
    by_score = style.tempo == "by the score"
    if style.tempo == "slow" or (by_score and lead > 0):
        return SLOW if open_play or not holding else FAST
    hurry = style.tempo == "fast" or (lead < 0 and last_period and left < HURRY_MINUTES)
    if hurry or (left < NORMAL.minutes + NORMAL.sides and not after_penalty):
        return QUICK
    return NORMAL if open_play else QUICK
