"""Choosing the kind of turn, by the pressure on the ball, the score and the clock."""

from rules.hexball.bot.defence import race_odds, tackle_odds
from rules.hexball.bot.worth import Outlook, lead_of
from rules.hexball.state import FAST, NORMAL, QUICK, SECOND_HALF, SLOW, Pace

# In an open turn the other side may go for the ball first (H12), and whoever wins it may play on.
PRESSED = 0.3
LIKELY_TACKLE, LIKELY_RACE = 0.5, 0.6
# Within this many rows, a run and a kick in the same turn are worth an open turn by themselves.
STRIKING_RANGE = 25
STALL_MINUTES, HURRY_MINUTES = 25, 10


def _open_turn(outlook: Outlook) -> Pace | None:
    """The open turn that the position calls for, if any."""
    pitch, side = outlook.pitch, outlook.side
    ours, theirs = outlook.unmoved[side], outlook.unmoved[1 - side]
    if pitch.carrier is None:
        return NORMAL if race_odds(pitch, ours, theirs) > LIKELY_RACE else None
    if pitch.carrier.side != side:
        return NORMAL if tackle_odds(pitch, ours) > LIKELY_TACKLE else None
    if tackle_odds(pitch, theirs) >= PRESSED:
        return None
    if not theirs or pitch.ground.to_go(side, pitch.ball) < STRIKING_RANGE:
        return NORMAL
    # Only a slow play lets chasers go the length of the pitch.
    return None if outlook.has_chasers[side] else SLOW


def pace(outlook: Outlook, after_penalty: bool) -> Pace:
    pitch, side, style = outlook.pitch, outlook.side, outlook.style
    if style.trick == "quick":
        return QUICK
    lead, left = lead_of(pitch, side), outlook.minutes_left
    late_lead = lead if pitch.period is SECOND_HALF else 0
    if late_lead > 0 and left < SLOW.minutes + SLOW.sides // 2 and not after_penalty:
        # The time is rolled first, so this turn will probably never be played.
        return SLOW
    by_score = style.tempo == "by the score"
    stalling = (lead > 0 and style.trick == "stall") or (by_score and late_lead > 0 and left < STALL_MINUTES)
    if stalling or style.tempo == "slow":
        holding = pitch.carrier is not None and pitch.carrier.side == side
        return FAST if holding and tackle_odds(pitch, outlook.unmoved[1 - side]) >= PRESSED else SLOW
    if not after_penalty and (style.tempo == "fast" or (late_lead < 0 and left < HURRY_MINUTES)):
        return QUICK
    wanted = _open_turn(outlook)
    return wanted if wanted and (after_penalty or left >= wanted.minutes + wanted.sides // 2) else QUICK
