"""Who fights whom in a round."""

from rules.battle.lots import draw
from rules.battle.state import Model
from rules.engine.prompts import Play

# Each model in one fight, with his target: first the pair, then any spare models who joined them.
Fight = dict[Model, Model]


def pair_off(models: list[Model]) -> Play[list[Fight]]:
    """`models` are in order of side, and of two sides at least."""
    free = list(models)
    fights: list[Fight] = []
    while free and free[0].side != free[-1].side:
        first = yield from draw("pairing", free)
        second = yield from draw("opponent", [model for model in free if model.side != first.side])
        free.remove(first)
        free.remove(second)
        fights.append({first: second, second: first})
    if free:
        yield from _gang_up(free, fights)
    return fights


def _gang_up(spares: list[Model], fights: list[Fight]) -> Play[None]:
    """The spare models are all of one side. Ruling: they spread evenly over its enemies."""
    fight_of = {model: fight for fight in fights for model in fight if model.side != spares[0].side}
    targets: list[Model] = []
    for spare in spares:
        targets = targets or list(fight_of)
        target = yield from draw("ganging up", targets)
        targets.remove(target)
        fight_of[target][spare] = target
