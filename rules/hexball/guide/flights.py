"""The exact odds of a ball that is passed, thrown or kicked, if each side sends its best-placed model."""

from functools import cached_property, lru_cache

from rules.engine.guide import Odds, either
from rules.hexball.ball import CAUGHT_ON, SNATCHED_ON
from rules.hexball.carrying import CATCHABLE_ON, arrives_on
from rules.hexball.ground import Ground
from rules.hexball.guide.chances import Quickest, and_otherwise, supposing, tackle_chance
from rules.hexball.hexes import DIRECTIONS, Hex, distance, line, step
from rules.hexball.margins import kick_dice, kick_off_dice, pass_dice, running_dice, throw_dice
from rules.hexball.odds import at_most, scores_goal, sixes
from rules.hexball.state import Pitch, Player
from rules.hexball.tackles import Tackle

OUT = "It lands out of bounds"
Standing = dict[Hex, Player]


def _within(start: int, by: int, low: int, high: int) -> tuple[float, float]:
    """The fewest and the most steps after which a coordinate is in bounds."""
    if by == 0:
        return (0, float("inf")) if low <= start <= high else (1, 0)
    near, far = (low, high) if by > 0 else (high, low)
    return -((start - near) // by), (far - start) // by


@lru_cache(maxsize=1 << 12)
def _margins_in_play(ground: Ground, target: Hex) -> tuple[range, ...]:
    """For each direction, the margins above 0 that bring the ball down on the pitch."""
    spans = []
    for across, down in DIRECTIONS.values():
        columns = _within(2 * target[0] + (target[1] & 1), across, 2 * ground.left, 2 * ground.right + 1)
        rows = _within(target[1], down, ground.top, ground.bottom)
        spans.append(range(int(max(1, columns[0], rows[0])), int(min(columns[1], rows[1])) + 1))
    return tuple(spans)


def _out_chance(ground: Ground, target: Hex, dice: int) -> float:
    spans = _margins_in_play(ground, target)
    strays = sum(at_most(dice, span[-1]) - at_most(dice, span[0] - 1) for span in spans if span)
    on_target = at_most(dice, 0) if ground.on_pitch(target) else 0
    return 1 - strays / len(DIRECTIONS) - on_target


def _standing(pitch: Pitch) -> Standing:
    return {each.at: each for side in pitch.sides for each in side}


def of_goal(ground: Ground, dice: int, target: Hex) -> tuple[Odds, ...]:
    return either("A field goal", scores_goal(dice, target[0] - ground.centre[0]), "A miss")


class Flights:
    """Where the carrier may send the ball at one moment."""

    def __init__(self, pitch: Pitch, sender: Player) -> None:
        self.pitch, self.sender = pitch, sender
        mates = [each for each in pitch.unmoved(sender.side) if each is not sender]
        self.catchers = Quickest(pitch, mates, running_dice)
        self.thieves = Quickest(pitch, pitch.unmoved(1 - sender.side), running_dice)
        self._standing = _standing(pitch)
        self._after_missing: dict[Hex, Standing] = {}
        self._after_tackle: list[tuple[float, bool, Standing]] = []
        self._catches: dict[Hex, float] = {}

    def _held(self, standing: Standing, start: Hex, at: Hex) -> float:
        """H19 and H23: the chance that the sender's side catches a ball that may be run for."""
        if at not in self._catches:
            reachable = self.catchers.players and self.pitch.ground.on_pitch(at)
            self._catches[at] = at_most(self.catchers[at][0], CAUGHT_ON) if reachable else 0.0
        if at not in standing:
            return self._catches[at]
        under_it = standing[at]
        snatched = at_most(running_dice(self.pitch, under_it, distance(start, at)), SNATCHED_ON)
        if under_it.side != self.sender.side:
            return (1 - snatched) * self._catches[at]
        return self._catches[at] if self.catchers.players else snatched

    def _delivered(self, standing: Standing, target: Hex, dice: int, stolen: float) -> tuple[Odds, ...]:
        start, chances = self.sender.at, sixes(dice)
        held = chances[0] * self._held(standing, start, target)
        for margin, chance in enumerate(chances[1 : CATCHABLE_ON + 1], 1):
            around = [self._held(standing, start, step(target, way, margin)) for way in DIRECTIONS]
            held += chance * sum(around) / len(around)
        return and_otherwise(
            "It is spilled, goes astray or falls to them",
            Odds("It comes down near enough, and your side catches it", (1 - stolen) * held),
            Odds("Their best-placed player intercepts", stolen),
            Odds(OUT, (1 - stolen) * _out_chance(self.pitch.ground, target, dice)),
        )

    def kick(self, target: Hex) -> tuple[Odds, ...]:
        dice = kick_dice(self.pitch, self.sender, distance(self.sender.at, target))
        return self._delivered(self._standing, target, dice, 0.0)

    def throw(self, target: Hex) -> tuple[Odds, ...]:
        pitch, thieves = self.pitch, self.thieves
        dice = throw_dice(pitch, self.sender, distance(self.sender.at, target))
        path = list(filter(pitch.ground.on_pitch, line(self.sender.at, target))) if thieves.players else []
        if not path:
            return self._delivered(self._standing, target, dice, 0.0)
        at = min(reversed(path), key=lambda at: thieves[at][0])
        fewest, thief = thieves[at]
        # If he misses he stays there, where the ball may yet come down on him.
        if at not in self._after_missing:
            self._after_missing[at] = _standing(supposing(pitch, thief, at))
        return self._delivered(self._after_missing[at], target, dice, at_most(fewest, SNATCHED_ON))

    def pass_under(self, tackle: Tackle, target: Hex) -> tuple[Odds, ...]:
        """H18, under a clean tackle."""
        pitch = self.pitch
        if not self._after_tackle:
            made = tackle_chance(pitch, tackle.tackler, tackle.at, tackle.ran)
            met = supposing(pitch, self.sender, tackle.at)
            ends = [(made, True, tackle.at)]
            ends += [((1 - made) / len(DIRECTIONS), False, step(tackle.at, way)) for way in DIRECTIONS]
            self._after_tackle = [
                (chance, tackled, _standing(supposing(met, tackle.tackler, at)))
                for chance, tackled, at in ends
            ]
        dice = pass_dice(pitch, self.sender, distance(tackle.at, target))
        arrives = held = 0.0
        for chance, tackled, standing in self._after_tackle:
            share = chance * at_most(dice, arrives_on(tackled))
            arrives += share
            held += share * self._held(standing, tackle.at, target)
        return and_otherwise(
            "The pass is spoiled",
            Odds("It arrives, and your side catches it", held),
            Odds("It arrives, but is not caught" if pitch.ground.on_pitch(target) else OUT, arrives - held),
        )

    @cached_property
    def _receivers(self) -> Quickest:
        """H3: a die for each hex, whatever his profile."""
        return Quickest(
            self.pitch, self.pitch.sides[1 - self.sender.side], lambda pitch, player, hexes: hexes
        )

    def kick_off(self, target: Hex) -> tuple[Odds, ...]:
        ground, receivers = self.pitch.ground, self._receivers
        dice = kick_off_dice(distance(self.sender.at, target))
        chances, caught = sixes(dice), 0.0
        if receivers.players:
            for way, span in zip(DIRECTIONS, _margins_in_play(ground, target), strict=True):
                for margin in span[:dice]:
                    caught += chances[margin] * at_most(receivers[step(target, way, margin)][0], CAUGHT_ON)
            caught = caught / len(DIRECTIONS) + chances[0] * at_most(receivers[target][0], CAUGHT_ON)
        out = _out_chance(ground, target, dice)
        hoped = Odds("It lands in play, and their nearest player misses it", max(0.0, 1 - caught - out))
        return and_otherwise(OUT, hoped, Odds("He catches it", caught))
