"""A board kept from stored events alone, and a match checked against it at every prompt."""

from rules.engine.driver import Match, autopilot
from rules.hexball import GAME


class Replay:
    def __init__(self):
        self.models, self.ball, self.carrier = {}, None, None
        self.clock, self.scores, self.initiative = 0, [0, 0], 0

    def apply(self, event):
        match event["kind"]:
            case "restart_begun":
                self.models, self.ball, self.carrier = {}, event["at"], None
            case "placed" | "returned":
                self.models[event["player"]] = event["at"]
            case "moved":
                assert self.models[event["player"]] == event["start"]
                self.models[event["player"]] = event["to"]
            case "card" | "carried_off":
                del self.models[event["player"]]
                self.carrier = self.carrier if self.carrier in self.models else None
            case "ball_taken":
                self.carrier = event["player"]
            case "ball_loose":
                assert self.ball == event["start"]
                self.ball, self.carrier = event["to"], None
            case "initiative":
                self.initiative = event["side"]
        if self.carrier:
            self.ball = self.models[self.carrier]
        assert event.get("clock", self.clock) >= self.clock, "the clock ran backward"
        self.clock = event.get("clock", self.clock)
        self.scores = event.get("scores", self.scores)
        shared = len(self.models) - len({tuple(at) for at in self.models.values()})
        assert shared == event.get("swapping", 0), "a hex is shared, but for the instant of a swap"

    def check(self, pitch):
        assert self.models == {player.id: list(player.at) for side in pitch.sides for player in side}
        assert all(pitch.ground.on_pitch(at) for at in self.models.values())
        assert self.carrier == (pitch.carrier and pitch.carrier.id)
        assert self.ball == list(pitch.ball)
        assert pitch.ground.on_board(pitch.ball)
        assert (self.scores, self.initiative) == (pitch.scores, pitch.initiative)


def replayed(setup, seed, bots):
    """A finished match, whose events gave the true board, with its one ball, at every prompt."""
    match, replay, told = Match(GAME, setup), Replay(), 0
    pilot = autopilot(GAME, setup, str(seed), bots)
    while match.waiting:
        pilot.step(match)
        for event in match.state.events[told:]:
            replay.apply(event.as_json())
        told = len(match.state.events)
        if replay.ball:
            replay.check(match.state)
    assert replay.clock == match.state.clock
    return match
