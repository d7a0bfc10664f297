"""Pitches drawn as text, and scripted turns on them.

A row is a lane and a column a zone, from the Reds' goal in the west. Capitals are Reds and small letters
Blues: S, C1 to C3, B1, B2 and K. A star marks the carrier, Q a lying Quaffle, and @1 and @2 the Bludgers.
Whatever is not drawn is not on the pitch.
"""

from dataclasses import replace

from rules.engine.lineups import Orders, field_side
from rules.engine.setup import Setup
from rules.quidditch import GAME
from rules.quidditch.grid import ZONES, Cell
from rules.quidditch.play import play_round
from rules.quidditch.state import POSITIONS, Pitch
from tests.rules.helpers import events, knight, roster, scripted

REDS = ("S", "C1", "C2", "C3", "B1", "B2", "K")
BLUES = tuple(mark.lower() for mark in REDS)
ID = {
    **{mark: f"{side}.{n}" for side, marks in enumerate((REDS, BLUES)) for n, mark in enumerate(marks, 1)},
    "@1": "bludger_1",
    "@2": "bludger_2",
}
END = ("end_turn",)


def teams(traits=None, orders=None, npc=False, needs_winner=False, grudge=False, **options):
    """Plain humans named by their marks, but for `traits` such as {"C1": {"BS": 5}}. Reds get the orders."""
    options = GAME.read_options(options)
    picks = list(enumerate(POSITIONS, 1))
    lineups = []
    for name, marks, settings in (("Reds", REDS, orders or {}), ("Blues", BLUES, {})):
        knights = (knight(mark, **(traits or {}).get(mark, {})) for mark in marks)
        lineups.append(
            field_side(GAME, roster(*knights, name=name, npc=npc), options, 2, Orders(picks, settings))
        )
    return Setup(tuple(lineups), options, needs_winner=needs_winner, grudge=grudge)


def board(drawing, **settings):
    pitch = Pitch(teams(**settings))
    pitch.round = 1
    drawn = {}
    for row in drawing.strip().splitlines():
        lane, *columns = row.split("|")
        for zone, column in zip(ZONES, columns[:-1], strict=True):
            for mark in column.split():
                if mark == "Q":
                    pitch.lying = Cell(zone, lane.strip())
                    continue
                drawn[ID[mark.rstrip("*")]] = Cell(zone, lane.strip())
                if mark.endswith("*"):
                    pitch.carrier = piece(pitch, mark[:-1])
    pitch.bludgers = [bludger for bludger in pitch.bludgers if bludger.id in drawn]
    for each in (*pitch.players.values(), *pitch.bludgers):
        if each.id in drawn:
            each.cell = drawn[each.id]
        else:
            pitch.remove(each)
    return pitch


def piece(pitch, mark):
    return next(each for each in (*pitch.players.values(), *pitch.bludgers) if each.id == ID[mark])


def do(verb, *marks):
    return (verb, *(ID[mark] for mark in marks))


def script(pitch, procedure, *answers):
    """The match in which a procedure has been given these answers, through the real driver."""
    return scripted(replace(GAME, start=lambda _: pitch, play=lambda _: procedure), pitch.setup, *answers)


def begin_turn(pitch, mark, *answers):
    return script(pitch, play_round(pitch, [piece(pitch, mark)]), *answers)


def turn(pitch, mark, *answers):
    """A round in which only this piece plays, and which takes exactly these answers."""
    waiting = begin_turn(pitch, mark, *answers).waiting
    assert not waiting, f"no answer is scripted for {waiting}"


def offered(pitch, mark, verb, *answers):
    """The steps of one kind that are open to a player after these answers."""
    (choice,) = begin_turn(pitch, mark, *answers).waiting
    return {step for step in choice.options if step[0] == verb}


def last(pitch, kind):
    return events(pitch, kind)[-1]
