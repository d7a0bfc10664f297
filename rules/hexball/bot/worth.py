"""What a position is worth, in points to one side.

The odds of each option are exact; the worth of the position that it leads to is this estimate.
"""

from collections.abc import Iterable

from rules.hexball.ball import line_out_mark
from rules.hexball.bot.style import Style
from rules.hexball.ground import back
from rules.hexball.hexes import DIRECTIONS, Hex, distance, step
from rules.hexball.margins import running_dice, tackling_dice
from rules.hexball.odds import scores_goal, wins
from rules.hexball.state import EXTRA_TIME, FIELD_GOAL_POINTS, SECOND_HALF, TRY_POINTS, Pitch, Player

P = dict(poss=0.0, fr=12, pressed=.3, kept=2, norm=1, late=15, wt=.2, opn=0, spots=((-4,-1),(4,-1),(0,5),(-6,8),(6,8)),backs=2,slow=1,tl=1,up=2,deep=1.1)
FAR = 99
MARKED = 2
# The ball passes to the other side after a score, and after nearly every miss.
HANDING_OVER = 0.2
KEEPS_BALL_WHEN_TACKLED = 0.4
HELD_SHORT_OF_A_TRY = 0.8
CLOSING_MINUTES = 6
LEANING = {"best odds": (1.0, 1.0), "tries": (1.5, 0.5), "field goals": (0.5, 1.3)}


def nearest(players: Iterable[Player], at: Hex) -> tuple[Player | None, int]:
    """The nearest of them and his distance. This is the bot's inner loop, so `distance` is written out."""
    x, row = 2 * at[0] + (at[1] & 1), at[1]
    best, least = None, FAR
    for player in players:
        column, their_row = player.at
        rows = abs(row - their_row)
        if rows < least:
            across = abs(x - 2 * column - (their_row & 1))
            hexes = rows if across <= rows else (across + rows) >> 1
            if hexes < least:
                best, least = player, hexes
    return best, least


def lead_of(pitch: Pitch, side: int) -> int:
    return pitch.scores[side] - pitch.scores[1 - side]


class Outlook:
    """One side's view of one moment. Each method gives worth to the side of the model that it is given."""

    def __init__(self, pitch: Pitch, side: int, style: Style) -> None:
        self.pitch, self.ground, self.side, self.style = pitch, pitch.ground, side, style
        self.goals = (self.ground.goal(0), self.ground.goal(1))
        self.unmoved = (pitch.unmoved(0), pitch.unmoved(1))
        self.minutes_left = max(0, pitch.period.last_minute - pitch.clock)
        self.try_worth = [TRY_POINTS - HANDING_OVER] * 2
        self.goal_worth = [self._goal_worth(0), self._goal_worth(1)]
        for_tries, for_goals = LEANING[style.scoring]
        self.try_worth[side] *= for_tries * P["tl"]
        self.goal_worth[side] *= for_goals

    def _goal_worth(self, side: int) -> float:
        """At the death a field goal either wins as surely as a try, or is too little."""
        pitch, behind = self.pitch, -lead_of(self.pitch, side)
        closing = pitch.period is SECOND_HALF and self.minutes_left < CLOSING_MINUTES
        if pitch.period is EXTRA_TIME or (closing and 0 <= behind < FIELD_GOAL_POINTS):
            return TRY_POINTS - HANDING_OVER
        if closing and FIELD_GOAL_POINTS * (1 + self.minutes_left // 3) < behind <= TRY_POINTS:
            return HANDING_OVER
        return FIELD_GOAL_POINTS - HANDING_OVER

    def shooting(self, player: Player, hexes: int) -> float:
        """The worth of the ball so far from the posts: a shot, or failing that a kick for ground."""
        chance = scores_goal(max(1, hexes - player.aim))
        return chance * self.goal_worth[player.side] + (1 - chance) * P["poss"]

    def held(self, player: Player, at: Hex, gap: int) -> float:
        """He has the ball and the initiative outside the try area, `gap` hexes from the nearest opponent."""
        side = player.side
        free_run = min(gap - MARKED, P["fr"]) // 2 if gap > MARKED else 0
        worth = self.shooting(player, distance(at, self.goals[side]) - free_run)
        to_go = self.ground.to_go(side, at) + 1
        if to_go <= 8:
            through = wins(to_go - player.speed, max(gap, to_go - 1, 2)) ** 2
            worth = max(worth, through * self.try_worth[side] + (1 - through) * HELD_SHORT_OF_A_TRY)
        return worth

    def conceded(self, side: int, at: Hex) -> float:
        """The other side has the ball on a hex, closely marked."""
        chance = scores_goal(max(1, distance(at, self.goals[1 - side])))
        return -chance * self.goal_worth[1 - side] - (1 - chance) * P["poss"]

    def gained(self, player: Player, at: Hex, ran: int, gap: int = FAR) -> float:
        """He comes to hold the ball on a hex. An opponent who comes with him ends `gap` hexes away."""
        pitch = self.pitch
        foe, hexes = nearest(pitch.sides[1 - player.side], at)
        hexes = min(hexes, gap)
        if not self.ground.scores_at(player.side, at):
            return self.held(player, at, hexes)
        through = wins(running_dice(pitch, player, ran), tackling_dice(pitch, foe, hexes)) if foe else 1.0
        return through * self.try_worth[player.side] + (1 - through) * HELD_SHORT_OF_A_TRY

    def contested(self, player: Player, at: Hex, ours: float) -> float:
        """A scramble that his side wins with that chance."""
        inside = self.ground.scores_at(player.side, at)
        won = self.gained(player, at, 3, 3) if inside else self.held(player, at, MARKED)
        return ours * won + (1 - ours) * self.conceded(player.side, at)

    def tackled(self, carrier: Player, at: Hex) -> float:
        if self.ground.scores_at(carrier.side, at):
            return HELD_SHORT_OF_A_TRY
        return self.contested(carrier, back(carrier.side, at, 2), KEEPS_BALL_WHEN_TACKLED)

    def loose(self, player: Player, at: Hex) -> float:
        """He has sent the ball to a hex: the nearest of each side will race for it, unless it is out."""
        pitch, side = self.pitch, player.side
        if not self.ground.on_pitch(at):
            behind = not self.ground.top <= at[1] <= self.ground.bottom
            return self.conceded(side, line_out_mark(self.ground, at, behind))
        mate, ours = nearest(pitch.sides[side], at)
        foe, theirs = nearest(pitch.sides[1 - side], at)
        if mate is None or foe is None:
            return self.contested(player, at, float(foe is None))
        chance = wins(running_dice(pitch, mate, ours), running_dice(pitch, foe, theirs))
        if chance > 0.02 and self.ground.scores_at(side, at):
            return chance * self.gained(mate, at, ours, 2) + (1 - chance) * self.conceded(side, at)
        return chance * self.held(mate, at, MARKED) + (1 - chance) * self.conceded(side, at)

    def scattered(self, player: Player, around: Hex, *hexes: int) -> float:
        """The mean of a loose ball in each direction, at each of these distances."""
        landings = [step(around, direction, each) for each in hexes for direction in DIRECTIONS]
        return sum(self.loose(player, at) for at in landings) / len(landings)
