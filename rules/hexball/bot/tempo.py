"""Choosing the kind of turn, by the pressure on the ball, the score and the clock."""

from rules.hexball.bot.defence import race_odds, tackle_odds
from rules.hexball.bot.worth import P, Outlook, lead_of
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
        open_play = tackle_odds(pitch, theirs) < P["pressed"] and P["norm"]
        upfield = sum(pitch.ground.to_go(side, each.at) < 12 for each in ours)
        open_play = open_play and (upfield < P["up"] or pitch.ground.to_go(side, pitch.ball) < 25)
    elif pitch.carrier:
        open_play = tackle_odds(pitch, ours) > 0.5 and P["opn"]
    else:
        open_play = race_odds(pitch, ours, theirs) > 0.6 and P["opn"]
    by_score = style.tempo == "by the score"
    if style.tempo == "slow" or (lead > 0 and (style.trick == "stall" or (by_score and last_period and left < P["late"]))):
        return SLOW if open_play or not holding else FAST
    hurry = style.tempo == "fast" or (lead < 0 and last_period and left < P["late"])
    if hurry or (left < NORMAL.minutes + NORMAL.sides and not after_penalty):
        return QUICK
    if holding and open_play and P["slow"] and upfield < P["up"]:
        return SLOW
    return NORMAL if open_play else QUICK
