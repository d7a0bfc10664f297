"""Winning the ball: whom to send, where to tackle, and when to foul."""

from collections.abc import Callable, Sequence

from rules.engine.plain import JsonObject
from rules.hexball.bot.attack import best_interception, meetings, worst_meeting
from rules.hexball.bot.worth import MARKED, Outlook
from rules.hexball.fouls import HURTS_WITH_DICE, RED_ON, YELLOW_ON
from rules.hexball.hexes import Hex, distance
from rules.hexball.margins import running_dice, tackling_dice
from rules.hexball.menus import DONE
from rules.hexball.odds import at_most, wins
from rules.hexball.state import TEAM, Pitch, Player
from rules.hexball.tackles import STANDING_TACKLE_ON, Tackle

# Beyond this many hexes of a route, the carrier has so many dice that any tackle will do.
HEXES_WEIGHED = 40
PILES_WEIGHED = 12
# A tackle with more dice than this is too unlikely to land for a foul to hurt anybody.
MOST_DICE_TO_INJURE = 10
YELLOW_COSTS, RED_COSTS, CHANCE_OF_MORE = 0.2, 0.8, 0.3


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


def _piles(outlook: Outlook, tackle: Tackle, legal: Sequence[int]) -> Sequence[int]:
    """The sizes of foul pile that the side's style allows."""
    style, piles = outlook.style, legal[:PILES_WEIGHED]
    if style.trick == "foul":
        return piles[1:]
    if style.fouls == "never":
        return (0,)
    if style.fouls == "to injure" and outlook.pitch.setup.options["injuries"] and not tackle.passing:
        return piles[HURTS_WITH_DICE:] if HURTS_WITH_DICE < len(legal) <= MOST_DICE_TO_INJURE else piles
    return piles


def foul_dice(outlook: Outlook, tackle: Tackle, legal: Sequence[int]) -> int:
    """The split that leaves the carrier's side worst off, cards counted."""
    pitch, carrier = outlook.pitch, tackle.carrier
    dice = len(legal)
    floored = outlook.tackled(carrier, tackle.at)
    end, length = (tackle.route[-1], len(tackle.route)) if tackle.route else (tackle.at, tackle.ran)
    if tackle.how == "last ditch":
        through = outlook.try_worth[carrier.side]
    else:
        through = outlook.gained(carrier, end, length, tackle.tackler, max(MARKED, length - tackle.ran))
    # The fouled side may run unopposed to the posts.
    penalty = outlook.goal_worth[carrier.side] + CHANCE_OF_MORE
    if pitch.ground.scores_at(carrier.side, tackle.at):
        penalty += outlook.try_worth[carrier.side]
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

    return min(_piles(outlook, tackle, legal), key=cost)
