"""Who fights whom in a round."""

from collections import deque
from collections.abc import Sequence
from itertools import cycle

from rules.battle.state import Model

# Each model in one fight, with his target: first the pair, then any spare models who joined them.
Fight = dict[Model, Model]


def pair_off(models: Sequence[Model]) -> list[Fight]:
    """In the order given, each of the standing meets the first enemy who is still free.

    Those left over are all of one side. Ruling: only a third of them, rounded up, find a way through the
    ruins. Those spread evenly over the enemies, standing or fallen.
    """
    free: deque[Model] = deque()
    fights: list[Fight] = []
    for model in (each for each in models if each.standing):
        if free and free[0].side != model.side:
            fights.append({(first := free.popleft()): model, model: first})
        else:
            free.append(model)
    fight_of = {model: fight for fight in fights for model in fight}
    enemies = [model for model in models if free and model.side != free[0].side]
    for spare, target in zip(list(free)[::3], cycle(enemies), strict=False):
        if target in fight_of:
            fight_of[target][spare] = target
        else:
            fights.append(fight_of.setdefault(target, {spare: target, target: spare}))
    return fights
