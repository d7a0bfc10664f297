"""The safest route to each hex, and the exact odds of any run against clean tackles (H15, H16, H31)."""

from collections.abc import Sequence
from functools import cache, cached_property

from rules.engine.guide import Odds, either
from rules.hexball.carrying import last_line
from rules.hexball.ground import Ground
from rules.hexball.guide.chances import Quickest, and_otherwise, supposing, tackle_chance
from rules.hexball.hexes import DIRECTIONS, Hex, distance, ring, step
from rules.hexball.margins import running_dice, tackling_dice
from rules.hexball.odds import wins
from rules.hexball.state import Pitch, Player

Route = tuple[Hex, ...]
STOPPED = "Their best tackler stops him"


@cache
def _neighbours(ground: Ground) -> dict[Hex, tuple[Hex, ...]]:
    return {at: tuple(filter(ground.on_pitch, ring(at, 1))) for at in ground.hexes() if ground.on_pitch(at)}


class Runs:
    """The runs that are open to the carrier at one moment."""

    def __init__(self, pitch: Pitch, carrier: Player) -> None:
        self.pitch, self.carrier = pitch, carrier
        self.tacklers = Quickest(pitch, pitch.unmoved(1 - carrier.side), tackling_dice)
        self._risks: dict[Route, float] = {}

    def _threat(self, at: Hex, dice: int) -> float:
        return wins(self.tacklers[at][0], dice) if self.tacklers.players else 0.0

    def _risk(self, route: Route) -> float:
        """They send one tackler, so a route is as risky as its worst hex."""
        if route in self._risks:
            return self._risks[route]
        pitch, carrier = self.pitch, self.carrier
        return max(self._threat(at, running_dice(pitch, carrier, ran)) for ran, at in enumerate(route, 1))

    def can_end_on(self, at: Hex) -> bool:
        pitch, longest = self.pitch, self.pitch.pace.longest_run
        hexes = distance(self.carrier.at, at)
        short_enough = longest is None or hexes <= longest
        return (
            hexes > 0
            and short_enough
            and pitch.ground.on_pitch(at)
            and pitch.ground.to_go(self.carrier.side, at) >= -1
        )

    @cached_property
    def safest(self) -> dict[Hex, Route]:
        """Routes grow a hex at a time. Length costs dice, so a longer one is kept only if it is safer."""
        pitch, carrier = self.pitch, self.carrier
        neighbours = _neighbours(pitch.ground)
        least = dict.fromkeys(neighbours, 2.0) | {carrier.at: 0.0}
        routes: dict[Hex, Route] = {}
        through: dict[Hex, float] = {}
        front: dict[Hex, Route] = {carrier.at: ()}
        for ran in range(1, (pitch.pace.longest_run or len(neighbours)) + 1):
            dice = running_dice(pitch, carrier, ran)
            grown: dict[Hex, Route] = {}
            for so_far, start, route in sorted((least[at], at, route) for at, route in front.items()):
                for at in neighbours[start]:
                    if so_far < least[at] and at not in grown:
                        risk = max(so_far, self._threat(at, dice))
                        if risk < least[at]:
                            least[at], grown[at] = risk, (*route, at)
            front = {}
            for at, route in grown.items():
                if not pitch.ground.scores_at(carrier.side, at):
                    routes[at] = front[at] = route
                # The last ditch meets the dice of the whole run, so a detour may cost more than it saves.
                elif (chance := (1 - least[at]) * self._last_ditch(pitch, route)) > through.get(at, -1):
                    routes[at], through[at] = route, chance
            if not front:
                break
        self._risks = {route: least[at] for at, route in routes.items() if at not in through}
        return routes

    def _last_ditch(self, pitch: Pitch, route: Route) -> float:
        """The chance of beating the best of their last line."""
        at = pitch.nearest_free(self.carrier, route[-1])
        defenders = last_line(pitch, 1 - self.carrier.side)
        return 1 - max((tackle_chance(pitch, each, at, len(route)) for each in defenders), default=0.0)

    def _meeting(self, tackler: Player, route: Route) -> tuple[float, Hex, Player]:
        """His likeliest tackle on the route."""
        chance, at = max((tackle_chance(self.pitch, tackler, at, ran), at) for ran, at in enumerate(route, 1))
        return chance, at, tackler

    def _of_try(self, route: Route) -> tuple[Odds, ...]:
        """Their best tackler may be worth more at the last ditch, so two are weighed, and nobody."""
        pitch = self.pitch
        defences = [(self._last_ditch(pitch, route), 0.0)]
        meetings = sorted(
            (self._meeting(each, route) for each in self.tacklers.players), key=lambda each: -each[0]
        )
        for made, at, tackler in meetings[:2]:
            beaten = (supposing(pitch, tackler, step(at, way), self.carrier) for way in DIRECTIONS)
            scores = sum(self._last_ditch(after, route) for after in beaten) / len(DIRECTIONS)
            defences.append(((1 - made) * scores, made))
        scores, made = min(defences)
        return and_otherwise(
            "The last-ditch tackle stops him",
            Odds("A try", scores),
            Odds("A tackle on the way stops him", made),
        )

    def odds(self, route: Sequence[Hex]) -> tuple[Odds, ...]:
        if self.pitch.ground.scores_at(self.carrier.side, route[-1]):
            return self._of_try(tuple(route))
        return either("He gets there", 1 - self._risk(tuple(route)), STOPPED)
