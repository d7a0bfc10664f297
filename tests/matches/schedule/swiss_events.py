"""A whole Swiss event with random results, without a database."""

from collections import Counter
from itertools import combinations
from types import SimpleNamespace

from matches.schedule.matching import Entrant, swiss
from rules.engine.dice import Dice


def swiss_event(size, rounds, seed):
    dice, met = Dice(seed), Counter()
    points, byes, firsts = [0] * size, [0] * size, [0] * size
    for played in range(rounds):
        order = sorted(dice.shuffled(range(size)), key=lambda team: -points[team])
        levels = sorted(set(points), reverse=True)
        field = [Entrant(levels.index(points[team]), byes[team], firsts[team]) for team in order]
        place = {team: at for at, team in enumerate(order)}
        before = {tuple(sorted(map(place.get, pair))): times for pair, times in met.items()}
        draw = swiss(field, before, rounds_left=rounds - played, dice=dice)
        drawn = [at for meeting in draw.meetings for at in meeting] + [draw.bye] * (size % 2)
        assert sorted(drawn) == list(range(size))
        for first, second in ([order[at] for at in meeting] for meeting in draw.meetings):
            met.update(combinations(sorted((first, second)), 2))
            firsts[first] += 1
            firsts[second] -= 1
            points[dice.pick((first, second))] += 3
        if draw.bye is not None:
            byes[order[draw.bye]] += 1
    return SimpleNamespace(met=met, byes=byes, firsts=firsts)
