"""Winning the ball: whom to send, where to tackle, and when to foul."""

from collections.abc import Callable, Sequence

from rules.engine.plain import JsonObject
from rules.hexball.bot.attack import best_interception, meetings, worst_meeting
from rules.hexball.bot.worth import MARKED, Outlook
from rules.hexball.fouls import HURTS_WITH_DICE, PENALTY_FROM_TRY_LINE, RED_ON, YELLOW_ON
from rules.hexball.ground import back
from rules.hexball.hexes import Hex, distance
from rules.hexball.margins import running_dice, tackling_dice
from rules.hexball.menus import DONE
from rules.hexball.odds import at_most, wins
from rules.hexball.state import TEAM, Pitch, Player
from rules.hexball.tackles import STANDING_TACKLE_ON, Tackle

# Beyond this many hexes of a route, the carrier has so many dice that any tackle will do.
HEXES_WEIGHED = 40
LARGEST_FOUL = 12
YELLOW_COSTS, RED_COSTS = 0.4, 1.5


def quickest(pitch: Pitch, players: Sequence[Player], dice: Callable[[Pitch, Player, int], int]) -> Player:
    """Whoever reaches the ball with the fewest dice; of equals, the strongest."""
    return min(
        players, key=lambda player: (dice(pitch, player, distance(player.at, pitch.ball)), -player.strength)
    )


def tackle_odds(pitch: Pitch, players: Sequence[Player]) -> float:
    """Their best chance of a tackle on the standing carrier."""
    dice = [tackling_dice(pitch, player, distance(player.at, pitch.ball)) for player in players]
    return at_most(min(dice), STANDING_TACKLE_ON) if dice else 0.0


def race_odds(pitch: Pitch, ours: Sequence[Player], theirs: Sequence[Player]) -> float:
    """The chance that the best of ours beats the best of theirs to the loose ball."""
    if not ours or not theirs:
        return float(bool(ours))
    return wins(
        *(
            min(running_dice(pitch, each, distance(each.at, pitch.ball)) for each in side)
            for side in (ours, theirs)
        )
    )


def better_next_turn(outlook: Outlook) -> bool:
    """Whether to keep the initiative for a new turn, in which nobody on either side has moved."""
    pitch, side = outlook.pitch, outlook.side
    now, later = (
        tackle_odds(pitch, teams[side]) if pitch.carrier else race_odds(pitch, teams[side], teams[1 - side])
        for teams in (outlook.unmoved, pitch.sides)
    )
    return later > now and outlook.minutes_left > 0


def challenge(outlook: Outlook, action: str) -> JsonObject:
    dice = tackling_dice if action == "tackle" else running_dice
    return {"action": action, "player": quickest(outlook.pitch, outlook.unmoved[outlook.side], dice).id}


def tackle_run(outlook: Outlook, route: Sequence[Hex]) -> JsonObject:
    carrier = outlook.pitch.carrier
    assert carrier
    _, meeting = worst_meeting(outlook, carrier, route, meetings(outlook, carrier, route[:HEXES_WEIGHED]))
    return {"action": "tackle", "player": meeting.tackler.id, "at": meeting.at} if meeting else DONE


def intercept(outlook: Outlook, path: Sequence[Hex]) -> JsonObject:
    _, player, at = best_interception(outlook, outlook.side, path)
    return {"action": "intercept", "player": player.id, "at": at} if player else DONE


def _piles(outlook: Outlook, tackle: Tackle, dice: int) -> range:
    """The sizes of foul pile that the side's style allows."""
    style, most = outlook.style, min(dice, LARGEST_FOUL)
    if style.trick == "foul":
        return range(1, most)
    if style.fouls == "never":
        return range(1)
    may_hurt = outlook.pitch.setup.options["injuries"] and dice > HURTS_WITH_DICE and not tackle.passing
    return range(HURTS_WITH_DICE if style.fouls == "to injure" and may_hurt else 0, most)


def foul_dice(outlook: Outlook, tackle: Tackle, dice: int) -> int:
    """The split that leaves the carrier's side worst off, cards counted."""
    pitch, carrier = outlook.pitch, tackle.carrier
    floored = outlook.tackled(carrier, tackle.at)
    end, length = (tackle.route[-1], len(tackle.route)) if tackle.route else (tackle.at, tackle.ran)
    if tackle.how == "last ditch":
        through = outlook.try_worth[carrier.side]
    else:
        through = outlook.gained(carrier, end, length, tackle.tackler, max(MARKED, length - tackle.ran))
    too_near = max(0, PENALTY_FROM_TRY_LINE - outlook.ground.to_go(carrier.side, tackle.at))
    penalty = outlook.restarted(carrier.side, back(carrier.side, tackle.at, too_near))
    if tackle.how == "last ditch":
        penalty += through
    # Each model lost is missed more than the last.
    scarcity = TEAM / len(pitch.sides[outlook.side])
    yellow, red = YELLOW_COSTS * scarcity**2, RED_COSTS * scarcity**2
    dodge_dice = running_dice(pitch, carrier, tackle.ran)

    def cost(pile: int) -> float:
        made = (
            at_most(dice - pile, STANDING_TACKLE_ON)
            if tackle.how == "standing"
            else wins(dice - pile, dodge_dice)
        )
        unseen, no_card, no_red = at_most(pile, 0), at_most(pile, YELLOW_ON - 1), at_most(pile, RED_ON - 1)
        cards = (no_red - no_card) * yellow + (1 - no_red) * red
        return unseen * (made * floored + (1 - made) * through) + (1 - unseen) * penalty + cards

    return min(_piles(outlook, tackle, dice), key=cost)
