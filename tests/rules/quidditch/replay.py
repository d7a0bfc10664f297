"""A pitch rebuilt from events alone, and random games checked against it."""

from rules.engine.dice import Dice
from rules.engine.driver import Autopilot, Match
from rules.engine.result import Outcome, side_of
from rules.knights import Role
from rules.profiles import CHARACTERISTICS
from rules.quidditch import GAME
from rules.quidditch.grid import Cell
from tests.rules.helpers import knight, plain_roster, roster, set_up

ACTIONS = ("pass", "tackle", "foul", "beat")


class Replay:
    """What a page could draw. It reads events as dictionaries, and refuses one that breaks an invariant."""

    def __init__(self):
        self.cells, self.hit_points, self.positions = {}, {}, {}
        self.stalled, self.hanging, self.pursuing = set(), set(), set()
        self.carrier = self.lying = None
        self.scores = [0, 0]
        self.spent = set()

    def see(self, event):
        kind = event["kind"]
        if kind in ACTIONS or (kind == "shot" and not event["free"]):
            self.spend(event["player"], "action")
        if "scores" in event:
            scorer = event.get("player") or event.get("seeker")
            if scorer:
                self.scores[side_of(scorer)] += 10 if kind == "goal" else 30
            assert list(event["scores"]) == self.scores
        if handler := getattr(self, f"on_{kind}", None):
            handler(event)

    def spend(self, player, what):
        assert player in self.cells, "he has left the game"
        assert (player, what) not in self.spent, f"a second {what} in one round"
        self.spent.add((player, what))

    def on_game_begun(self, event):
        self.zones, self.lanes = list(event["zones"]), event["lanes"]
        for starter in event["players"]:
            self.hit_points[starter["player"]] = starter["hit_points"]
            self.positions[starter["player"]] = starter["position"]

    def on_round_begun(self, event):
        self.spent.clear()

    def on_placed(self, event):
        self.cells[event["piece"]] = Cell(*event["cell"])

    def on_moved(self, event):
        origin, to = Cell(*event["origin"]), Cell(*event["to"])
        assert self.cells[event["piece"]] == origin
        assert to.lane in self.lanes
        assert abs(self.zones.index(origin.zone) - self.zones.index(to.zone)) <= 1
        assert {origin.lane, to.lane} != {"left", "right"}
        if event["why"] in ("move", "pursuit"):
            self.spend(event["piece"], "move")
        self.cells[event["piece"]] = to

    def on_stalled(self, event):
        assert event["piece"] not in self.stalled
        self.stalled.add(event["piece"])

    def on_turn_lost(self, event):
        self.stalled.remove(event["piece"])
        self.spent |= {(event["piece"], "move"), (event["piece"], "action")}

    def on_quaffle_held(self, event):
        assert self.cells[event["player"]] == Cell(*event["cell"])
        self.carrier, self.lying = event["player"], None

    def on_quaffle_lost(self, event):
        self.carrier, self.lying = None, Cell(*event["cell"])

    def on_pass(self, event):
        assert self.carrier == event["player"]

    def on_tackle(self, event):
        assert self.positions[event["player"]] == "chaser"
        assert self.carrier == event["carrier"]
        assert self.cells[event["player"]] == self.cells[self.carrier]

    def on_shot(self, event):
        assert self.positions[event["player"]] == "chaser"
        assert event["free"] or self.carrier == event["player"]

    def on_scramble(self, event):
        assert not self.stalled & {bid["piece"] for bid in event["bids"]}

    def on_bludger_attack(self, event):
        assert self.positions[event["target"]] != "keeper"
        assert self.cells[event["bludger"]] == self.cells[event["target"]]
        if event["effect"] == "hanging":
            self.hanging.add(event["target"])

    def on_climbed(self, event):
        self.hanging.remove(event["player"])

    def on_hurt(self, event):
        player = event["player"]
        assert event["hit_points"] == max(0, self.hit_points[player] - event["damage"])
        assert event["by"] is None or side_of(event["by"]) != side_of(player)
        self.hit_points[player] = event["hit_points"]
        if event["how"] in ("fall", "high_fall", "goring"):
            self.hanging.discard(player)

    def on_player_left(self, event):
        assert self.hit_points[event["player"]] == 0
        del self.cells[event["player"]]
        self.stalled.discard(event["player"])
        self.hanging.discard(event["player"])

    def on_seeker_named(self, event):
        self.positions[event["player"]] = "seeker"

    def on_pursuit_begun(self, event):
        assert self.positions[event["seeker"]] == "seeker"
        assert event["seeker"] not in self.pursuing
        self.pursuing.add(event["seeker"])

    def on_pursuit(self, event):
        assert event["seeker"] in self.pursuing

    def on_pursuit_ended(self, event):
        self.pursuing.remove(event["seeker"])

    def agree_with(self, pitch):
        """Between turns, the replay shows just what the rules hold."""
        players = [player for team in pitch.teams for player in team]
        pieces = [*players, *pitch.bludgers]
        assert self.cells == {piece.id: piece.cell for piece in pieces}
        assert self.hit_points == {player.id: player.hit_points for player in pitch.players.values()}
        assert self.positions == {player.id: player.position for player in pitch.players.values()}
        assert self.stalled == {piece.id for piece in pieces if piece.stalled}
        assert self.hanging == {player.id for player in players if player.hanging}
        assert self.pursuing == {player.id for player in players if player.pursuing}
        assert self.scores == pitch.scores
        assert (self.carrier, self.lying) == (pitch.carrier and pitch.carrier.id, pitch.lying)
        assert (pitch.carrier in players) != (pitch.lying is not None), "there is one Quaffle"
        assert all(player.hit_points > 0 for player in players)
        assert all([each.position for each in team].count("seeker") == 1 for team in pitch.teams if team)


def shallow(event):
    """Much quicker than the stored form, for long runs."""
    nested = event.kind in ("game_begun", "scramble")
    return event.as_json() if nested else {"kind": event.kind, **vars(event)}


def audited(setup, seed, bot="random", as_dictionary=shallow):
    """A whole match, compared with its replay at the first turn of each round and at the end."""
    match, replay = Match(GAME, setup), Replay()
    pitch, pilot = match.state, Autopilot(str(seed), [GAME.bot(bot)] * 2)
    seen = compared = 0
    while True:
        if match.result or (pitch.round > compared and match.waiting[0].question == "turn"):
            for event in pitch.events[seen:]:
                replay.see(as_dictionary(event))
            replay.agree_with(pitch)
            seen, compared = len(pitch.events), pitch.round
        if match.result:
            break
        pilot.step(match)
    result = match.result
    assert list(result.scores) == replay.scores
    assert result.length == setup.options["max_rounds"] or pitch.over
    assert result.length <= setup.options["max_rounds"]
    assert not (setup.needs_winner and Outcome.DRAW in result.outcomes)
    fallen = [(e.player, e.by) for e in pitch.events if e.kind == "player_left" and e.out_of_action]
    assert [(casualty.knight, casualty.by) for casualty in result.casualties] == fallen
    assert setup.options["cheating"] or all(event.kind != "foul" for event in pitch.events)
    return match


def _any_roster(name, dice):
    """Plain humans, or values from 0 up to some ceiling: a low one makes a side that is soon wiped out."""
    ceiling = dice.pick((None, 1, 5, 10))
    if ceiling is None:
        return plain_roster(name)
    knights = [
        knight(
            name, role=dice.pick(list(Role)), **{key: dice.die(ceiling + 1) - 1 for key in CHARACTERISTICS}
        )
        for _ in range(7)
    ]
    return roster(*knights, name=name, npc=dice.die(2) == 1)


def any_setup(seed):
    dice = Dice(f"set-up {seed}")
    return set_up(
        GAME,
        _any_roster("Reds", dice),
        _any_roster("Blues", dice),
        needs_winner=dice.die(2) == 1,
        grudge=dice.die(2) == 1,
        variant=("flying", "low")[seed % 2],
        initiative=dice.pick(("once", "each_round")),
        cheating=dice.die(4) > 1,
        max_rounds=dice.pick((1, 10, 30, 60, 200, 1000)),
    )
