"""Simulated jousts against odds worked out exactly, by a second reading of the rules.

Only the bot's choice of aim is borrowed from the code under test.
"""

from collections import Counter, defaultdict
from itertools import product
from math import sqrt

import pytest

from rules.engine.simulation import Simulation
from rules.joust import GAME
from rules.joust.bot import best_aim
from tests.rules.helpers import knight, roster, set_up

GAMES = 8000
D6 = range(1, 7)
RED = knight("Red", WS=4, S=4, T=3, I=4, equipment=("Warhorse", "Heavy Armour", "Shield"))
BLUE = knight("Blue", WS=5, S=3, T=4, I=3, equipment=("Light Armour", "Shield"))
# By side: JV, and the chances to fail a save with the shield, a save without it and a Toughness test.
VALUE = (8, 7)
FAILS_WITH_SHIELD = (1 / 6, 3 / 6)
FAILS_WITHOUT = (2 / 6, 4 / 6)
FAILS_TOUGHNESS = (3 / 6, 2 / 6)


def final_faces(first_value, second_value, style, knocks):
    """The chance of each (first roller's faces, second roller's faces)."""
    states = {(faces, ()): 1 / 36 for faces in product(D6, D6)}
    for _ in range(2):
        after = defaultdict(float)
        for (faces, own), chance in states.items():
            aim = (
                best_aim(faces, own, first_value, second_value, 2 + (style == "tilean"))[0]
                if knocks
                else None
            )
            for thrown in D6:
                after[faces, (*own, thrown)] += chance / 6 * (1 if aim is None else 5 / 6)
                for face in D6 if aim is not None else ():
                    after[(face, faces[1]) if aim == 0 else (faces[0], face), (*own, thrown)] += chance / 216
        states = after
    return states


def strike(style, side, faces, values):
    """A side's points, and the chance that they put the other knight out."""
    hit = [sum(f) == 2 or sum(f) <= min(value, 11) for f, value in zip(faces, values, strict=True)]
    total, victim = sum(faces[side]), 1 - side
    if not hit[side]:
        return 0, 0
    if total == 2 or (total == 3 and style == "tilean"):
        return 10, (FAILS_WITHOUT if style == "empire" else FAILS_WITH_SHIELD)[victim]
    if hit[victim] and total == sum(faces[victim]):
        return 5, 0
    points = max(1, 3 * (total <= values[side] - 3), 5 * (len(set(faces[side])) == 1))
    return points, FAILS_TOUGHNESS[victim] * FAILS_WITHOUT[victim] * (points > 1 and style == "tilean")


def one_pass(style, first, knocks):
    """The chance of each (red's points, blue's points, red out, blue out)."""
    values = [value + (style == "empire") for value in VALUE]
    odds = defaultdict(float)
    for faces, chance in final_faces(values[first], values[1 - first], style, knocks).items():
        by_side = faces if first == 0 else faces[::-1]
        (red, blue_falls), (blue, red_falls) = (strike(style, side, by_side, values) for side in (0, 1))
        for red_out, blue_out in product((0, 1), repeat=2):
            odds[red, blue, red_out, blue_out] += (
                chance
                * (red_falls if red_out else 1 - red_falls)
                * (blue_falls if blue_out else 1 - blue_falls)
            )
    return {outcome: chance for outcome, chance in odds.items() if chance}


def whole_joust(style, knocks):
    """The chance of each (red's score, blue's score, red out, blue out, passes)."""
    if style == "random":
        thirds = (Counter(whole_joust(each, knocks)) for each in ("bretonnian", "empire", "tilean"))
        return {end: chance / 3 for end, chance in sum(thirds, Counter()).items()}
    passes = [one_pass(style, first, knocks) for first in (0, 1)]
    riding, ends = {(0, 0): 1.0}, defaultdict(float)
    for number in range(1, 7):
        before, riding = riding, defaultdict(float)
        for (red, blue), reached in before.items():
            for (red_gain, blue_gain, *out), chance in passes[number % 2].items():
                if any(out) or number == 6:
                    ends[red + red_gain, blue + blue_gain, *out, number] += reached * chance
                else:
                    riding[red + red_gain, blue + blue_gain] += reached * chance
    return ends


@pytest.mark.slow
@pytest.mark.parametrize(("war", "knocks"), [(False, True), (True, False)])
@pytest.mark.parametrize("style", ["bretonnian", "empire", "tilean", "random"])
def test_simulated_jousts_agree_with_exact_odds(style, war, knocks):
    ends = whole_joust(style, knocks)
    setup = set_up(GAME, roster(RED), roster(BLUE), style=style, war=war, knocks=knocks)
    seen = Simulation(GAME, setup, "odds").run(GAMES).summary()

    def agrees(observed, measure):
        mean = sum(measure(*end) * chance for end, chance in ends.items())
        variance = sum((measure(*end) - mean) ** 2 * chance for end, chance in ends.items())
        assert observed == pytest.approx(mean, abs=4 * sqrt(variance / GAMES))

    assert sum(ends.values()) == pytest.approx(1)
    agrees(seen["wins"][0] / GAMES, lambda red, blue, *_: red > blue)
    agrees(seen["wins"][1] / GAMES, lambda red, blue, *_: red < blue)
    agrees(seen["draws"] / GAMES, lambda red, blue, *_: red == blue)
    agrees(seen["mean_length"], lambda *end: end[4])
    for side in (0, 1):
        agrees(seen["mean_scores"][side], lambda *end, side=side: end[side])
        if war or style == "tilean":
            agrees(seen["casualties"][side] / GAMES, lambda *end, side=side: end[2 + side])
        elif style != "random":
            assert seen["casualties"][side] == 0


def test_aiming_by_the_odds_beats_aiming_at_random():
    setup = set_up(GAME, roster(RED), roster(RED))
    default, random = Simulation(GAME, setup, "aim", ["default", "random"]).run(GAMES).summary()["wins"]
    assert default - random > 3 * sqrt(GAMES)
