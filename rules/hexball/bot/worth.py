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

FAR = 99
MARKED = 2
LONGEST_FREE_RUN = 4
# A side has chasers when so many of its models stand within so many rows of the line that it attacks.
CHASERS, UPFIELD = 2, 12
CLOSING_MINUTES = 8
LEANING = {"best odds": (1.0, 1.0), "tries": (1.5, 0.5), "field goals": (0.5, 1.3)}

# Estimates in points, chosen by playing the bot against itself.
HANDING_OVER = 0.2
KICK_FOR_CHASERS, LESS_EACH_HEX = 1.6, 0.025
HELD_SHORT_OF_A_TRY = 0.8
HELD_IN_THE_AREA = 3.0
# Estimates of a chance, and of the dice of a last-ditch tackler who is not yet known.
KEEPS_BALL_WHEN_TACKLED = 0.4
LAST_DITCH_DICE = 7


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


def upfield(pitch: Pitch, player: Player) -> bool:
    return pitch.ground.to_go(player.side, player.at) < UPFIELD


def lead_of(pitch: Pitch, side: int) -> int:
    return pitch.scores[side] - pitch.scores[1 - side]


class Outlook:
    """One side's view of one moment. Each method gives worth to the side of the model that it is given."""

    def __init__(self, pitch: Pitch, side: int, style: Style) -> None:
        self.pitch, self.ground, self.side, self.style = pitch, pitch.ground, side, style
        self.goals = (self.ground.goal(0), self.ground.goal(1))
        self.unmoved = (pitch.unmoved(0), pitch.unmoved(1))
        self.has_chasers = [sum(upfield(pitch, each) for each in team) >= CHASERS for team in pitch.sides]
        self.minutes_left = max(0, pitch.period.last_minute - pitch.clock)
        self.try_worth = [TRY_POINTS - HANDING_OVER] * 2
        self.goal_worth = [self._goal_worth(0), self._goal_worth(1)]
        for_tries, for_goals = LEANING[style.scoring]
        self.try_worth[side] *= for_tries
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

    def kicking(self, side: int, hexes: int, aim: int = 0) -> float:
        """The ball so far from the posts is worth a shot, or a kick for chasers if the side has some."""
        hexes = max(1, hexes - aim)
        shot = scores_goal(hexes) * self.goal_worth[side]
        return max(shot, KICK_FOR_CHASERS - LESS_EACH_HEX * hexes) if self.has_chasers[side] else shot

    def held(self, player: Player, at: Hex, gap: int) -> float:
        """He has the ball and the initiative outside the try area, `gap` hexes from the nearest opponent."""
        side = player.side
        free_run = min((gap - MARKED) // 2, LONGEST_FREE_RUN) if gap > MARKED else 0
        worth = self.kicking(side, distance(at, self.goals[side]) - free_run, player.aim)
        to_go = self.ground.to_go(side, at) + 1
        if to_go <= 2 * LONGEST_FREE_RUN:
            dice = to_go - player.speed
            through = wins(dice, max(gap, to_go - 1, MARKED)) * wins(dice, LAST_DITCH_DICE)
            worth = max(worth, through * self.try_worth[side] + (1 - through) * HELD_SHORT_OF_A_TRY)
        return worth

    def line_out(self, side: int, mark: Hex) -> float:
        """A line-out brings every chaser back behind the ball, which leaves only the shot."""
        return scores_goal(distance(mark, self.goals[side])) * self.goal_worth[side]

    def conceded(self, side: int, at: Hex) -> float:
        """The other side has the ball on a hex, closely marked."""
        return -self.kicking(1 - side, distance(at, self.goals[1 - side]))

    def gained(
        self, player: Player, at: Hex, ran: int, beaten: Player | None = None, gap: int = MARKED
    ) -> float:
        """He comes to hold the ball on a hex, leaving any opponent whom he has beaten `gap` hexes away."""
        pitch, foes = self.pitch, self.pitch.sides[1 - player.side]
        if not self.ground.scores_at(player.side, at):
            return self.held(player, at, min(nearest(foes, at)[1], gap if beaten else FAR))
        foe, hexes = nearest([each for each in foes if each is not beaten], at)
        through = wins(running_dice(pitch, player, ran), tackling_dice(pitch, foe, hexes)) if foe else 1.0
        return through * self.try_worth[player.side] + (1 - through) * HELD_SHORT_OF_A_TRY

    def contested(self, player: Player, at: Hex, ours: float) -> float:
        """A scramble that his side wins with that chance."""
        won = HELD_IN_THE_AREA if self.ground.scores_at(player.side, at) else self.held(player, at, MARKED)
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
            return -self.line_out(1 - side, line_out_mark(self.ground, at, behind))
        mate, ours = nearest(pitch.sides[side], at)
        foe, theirs = nearest(pitch.sides[1 - side], at)
        if mate is None or foe is None:
            return self.contested(player, at, float(foe is None))
        chance = wins(running_dice(pitch, mate, ours), running_dice(pitch, foe, theirs))
        if self.ground.scores_at(side, at):
            return chance * self.gained(mate, at, ours, foe) + (1 - chance) * self.conceded(side, at)
        return chance * self.held(mate, at, MARKED) + (1 - chance) * self.conceded(side, at)

    def scattered(self, player: Player, around: Hex, *hexes: int) -> float:
        """The mean of a loose ball in each direction, at each of these distances."""
        landings = [step(around, direction, each) for each in hexes for direction in DIRECTIONS]
        return sum(self.loose(player, at) for at in landings) / len(landings)
