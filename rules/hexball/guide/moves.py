"""Any answer to a menu, in words and with its odds."""

from collections.abc import Sequence
from functools import cached_property

from rules.engine.commentary import Cast
from rules.engine.guide import Move, Odds, either
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice
from rules.hexball.ball import SNATCHED_ON
from rules.hexball.commentary import hex_name, in_hexes
from rules.hexball.guide.chances import of_catch, of_race, of_tackle, tackle_chance
from rules.hexball.guide.flights import Flights, of_goal
from rules.hexball.guide.runs import Runs
from rules.hexball.hexes import Hex, distance
from rules.hexball.margins import kick_dice, running_dice
from rules.hexball.menus import Menu
from rules.hexball.state import Pitch, Player

DECLINING = {
    "place": "Put no more in the front rank",
    "move": "No more moves: play the ball",
    "reply": "Make no reply",
    "tackle run": "Let him run",
    "intercept": "Let it fly",
}


class Adviser:
    """One menu at one moment. It keeps what the odds of its many answers share."""

    def __init__(self, pitch: Pitch, choice: Choice, cast: Cast) -> None:
        self.pitch, self.choice, self.cast = pitch, choice, cast
        self.menu: Menu = choice.about

    @property
    def carrier(self) -> Player:
        assert self.pitch.carrier
        return self.pitch.carrier

    @cached_property
    def runs(self) -> Runs:
        return Runs(self.pitch, self.carrier)

    @cached_property
    def flights(self) -> Flights:
        return Flights(self.pitch, self.carrier)

    def move(self, answer: JsonObject) -> Move:
        """`answer` is legal, and plain JSON."""
        action = answer["action"]
        if "route" in answer:
            return self.run([(column, row) for column, row in answer["route"]])
        if "at" in answer:
            return self.aimed(action, (answer["at"][0], answer["at"][1]), answer.get("player"))
        if "player" in answer:
            return self._challenge(answer, self.pitch.players[answer["player"]])
        if action == "dodge":
            tackle = self.menu.facts
            made = tackle_chance(self.pitch, tackle.tackler, tackle.at, tackle.ran)
            odds = either("He runs on", 1 - made, "A clean tackle stops him")
            return Move("Dodge", answer, odds, path=[list(at) for at in tackle.route])
        if action == "end turn":
            label = "End the turn, and lose the initiative" if self._loses_initiative() else "End the turn"
            return Move(label, answer)
        return Move(DECLINING[self.choice.question], answer)

    def _loses_initiative(self) -> bool:
        return bool(self.menu.facts) or self.pitch.stalling == self.choice.side

    def run(self, route: Sequence[Hex]) -> Move:
        path = [list(at) for at in route]
        scores = self.pitch.ground.scores_at(self.carrier.side, route[-1])
        label = f"Run {in_hexes(len(route))} to {hex_name(route[-1])}"
        if scores:
            label += ", for a try"
        answer = {"action": "run", "route": path}
        return Move(label, answer, self.runs.odds(route), cell=path[-1], path=path)

    def _challenge(self, answer: JsonObject, player: Player) -> Move:
        pitch = self.pitch
        if answer["action"] == "tackle":
            deed, odds = "tackles", of_tackle(tackle_chance(pitch, player, pitch.ball, None))
        else:
            deed, odds = "goes for the ball", of_race(pitch, player, pitch.unmoved(1 - player.side))
        label = f"{self.cast[player.id]} {deed}, from {in_hexes(distance(player.at, pitch.ball))}"
        return Move(label, answer, odds, knight=player.id)

    def aimed(self, action: str, at: Hex, player: str | None = None) -> Move:
        cell = list(at)
        if player is None:
            words, odds = self._sent(action, at)
            return Move(f"{words} {hex_name(at)}", {"action": action, "at": cell}, odds, cell=cell)
        words, odds = self._went(action, self.pitch.players[player], at)
        answer = {"action": action, "player": player, "at": cell}
        return Move(f"{self.cast[player]} {words} {hex_name(at)}", answer, odds, cell=cell)

    def _went(self, action: str, player: Player, at: Hex) -> tuple[str, tuple[Odds, ...]]:
        pitch, hexes = self.pitch, distance(player.at, at)
        match action:
            case "move":
                return f"moves {in_hexes(hexes)} to", ()
            case "tackle":
                return "tackles at", of_tackle(
                    tackle_chance(pitch, player, at, self.menu.facts.index(at) + 1)
                )
            case "intercept":
                return "intercepts at", of_catch(running_dice(pitch, player, hexes), SNATCHED_ON)
        return "stands with the ball at" if action == "place with ball" else "stands at", ()

    def _sent(self, action: str, at: Hex) -> tuple[str, tuple[Odds, ...]]:
        pitch, flights = self.pitch, self.flights
        hexes = distance(self.menu.facts.at if action == "pass" else self.carrier.at, at)
        far = in_hexes(hexes)
        match action:
            case "pass":
                return f"Pass {far} to", flights.pass_under(self.menu.facts, at)
            case "throw":
                return f"Throw {far} to", flights.throw(at)
            case "field goal":
                odds = of_goal(pitch.ground, kick_dice(pitch, self.carrier, hexes), at)
                return f"Kick at goal from {far}, aiming at", odds
        return f"Kick {far} to", (flights.kick_off if self.choice.question == "kick-off" else flights.kick)(
            at
        )
