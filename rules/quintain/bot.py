"""Choosing a pace."""

from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.field.bots import Spread, best_gamble, mean
from rules.field.contest import Contest
from rules.knights import Knight
from rules.quintain.play import COURSES, PACES, points_for, to_clear_bag, to_strike


def _course(knight: Knight, pace: str, pencil: bool) -> Spread:
    strikes, clears = to_strike(knight, pace, pencil=pencil).chance, to_clear_bag(knight, pace).chance
    points = points_for(pace)
    return (points, strikes * clears), (points - 1, strikes * (1 - clears)), (0, 1 - strikes)


def richest_course(knight: Knight, pencil: bool = False) -> Spread:
    return max((_course(knight, pace, pencil) for pace in PACES), key=mean)


def choose_pace(contest: Contest, choice: Choice, dice: Dice) -> str:
    pencil = contest.table_form
    paces = {pace: _course(contest.entrants[choice.side].knight, pace, pencil) for pace in PACES}
    return best_gamble(contest, choice.side, paces, lambda knight: richest_course(knight, pencil), COURSES)
