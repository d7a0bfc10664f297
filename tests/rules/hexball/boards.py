"""Boards drawn as text, and scripted play on them.

Each line of a drawing is a row number and its hexes from column 12, or from `left`; rows that are not
drawn are empty. Reds (side 0, attacking down the page) are a to g, and Blues t to z. A capital holds
the ball, and * is a loose ball. A model that is not drawn is not on the pitch.
"""

from rules.engine.plain import frozen
from rules.engine.prompts import Roll
from rules.hexball import GAME
from rules.hexball.play import play_on
from rules.hexball.state import Pitch
from tests.rules.helpers import events, knight, roster, set_up

LETTERS = ("abcdefg", "tuvwxyz")
ID = {letter: f"{side}.{n}" for side, letters in enumerate(LETTERS) for n, letter in enumerate(letters, 1)}
LETTER = {player: letter for letter, player in ID.items()}
QUICK, FAST, NORMAL, SLOW = "quick snap", "fast play", "normal play", "slow play"
DONE, END_TURN, DODGE = {"action": "done"}, {"action": "end turn"}, {"action": "dodge"}
CLEAN = 0
UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN_LEFT, LEFT, UP_LEFT = range(1, 7)


def sixes(count, of):
    """A roll of so many dice. The engine refuses it unless that is how many the rules ask for."""
    return (6,) * count + (1,) * (of - count)


def act(action, letter=None, at=None):
    return {"action": action} | ({"player": ID[letter]} if letter else {}) | ({"at": at} if at else {})


def run_down(column, first, last):
    return {"action": "run", "route": [[column, row] for row in range(first, last + 1)]}


def hexball(traits=None, **settings):
    """A set-up of plain humans, but for the traits given by letter."""
    sides = [
        roster(*(knight(letter.upper(), **(traits or {}).get(letter, {})) for letter in letters), name=name)
        for name, letters in zip(("Reds", "Blues"), LETTERS, strict=True)
    ]
    return set_up(GAME, *sides, **settings)


def marks(drawing, left=12):
    found = {}
    for line in drawing.strip().splitlines():
        row, *cells = line.split()
        for column, cell in enumerate(cells, left):
            found |= {mark: (column, int(row)) for mark in cell if mark != "."}
    return found


class Board:
    """A match from the start of a turn, or from a restart. The ball's holder has the initiative."""

    def __init__(self, drawing, *, left=12, initiative=None, clock=0, period=None, restart=None, setup=None):
        self.left = left
        self.pitch = pitch = Pitch(setup or hexball())
        pitch.sides = [[], []]
        for mark, at in sorted(marks(drawing, left).items(), key=lambda item: item[0].lower()):
            if mark == "*":
                pitch.ball = at
                continue
            player = self[mark.lower()]
            player.at = at
            pitch.sides[player.side].append(player)
            if mark.isupper():
                pitch.carrier, pitch.ball = player, at
                pitch.initiative = pitch.touched_last = player.side
        pitch.initiative = pitch.initiative if initiative is None else initiative
        pitch.clock, pitch.period = clock, period or pitch.period
        self.ended = None
        self._play = play_on(pitch, restart)
        self.prompt = next(self._play)

    def __getitem__(self, letter):
        return self.pitch.players[ID[letter]]

    def play(self, *answers):
        """Give these answers in turn. One die may be written as a number, and a model as his letter."""
        for answer in answers:
            assert self.prompt, f"the period ended before the answer {answer!r}"
            if isinstance(self.prompt, Roll) and isinstance(answer, int):
                answer = (answer,)
            accepted = self.prompt.accept(ID.get(answer, answer) if isinstance(answer, str) else answer)
            try:
                self.prompt = self._play.send(accepted)
            except StopIteration as stop:
                self.prompt, self.ended = None, stop.value
        return self

    @property
    def asks(self):
        return self.prompt.question, self.prompt.side

    @property
    def offers(self):
        return list(self.prompt.about.offers)

    def refusal(self, answer):
        return self.prompt.check(frozen(answer))

    def events(self, kind):
        return events(self.pitch, kind)

    def shows(self, drawing):
        pitch = self.pitch
        seen = {} if pitch.carrier else {"*": pitch.ball}
        for player in pitch.sides[0] + pitch.sides[1]:
            letter = LETTER[player.id]
            seen[letter.upper() if player is pitch.carrier else letter] = player.at
        assert seen == marks(drawing, self.left), f"the board holds {seen}"
        return True

    def mark(self):
        """The kind, side and hex of the last restart."""
        restart = self.events("restart_begun")[-1]
        return restart.restart, restart.side, restart.at
