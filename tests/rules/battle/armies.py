"""Battles of every sort, and what must hold of any of them."""

from collections import Counter

from rules.battle import GAME
from rules.engine.commentary import tell
from rules.engine.dice import Dice
from rules.engine.driver import play
from rules.engine.result import Outcome, side_of
from rules.knights import Role
from rules.profiles import CHARACTERISTICS
from tests.rules.helpers import knight, roster, set_up

KIT = ("Gromril Armour", "Light Armour", "Shield", "Warhorse", "Horse", "Barding")
SKILLS = ("Mighty Blow", "Resilient", "Unstoppable Charge")


def _anyone(dice):
    return knight(
        role=dice.pick(list(Role)),
        equipment=tuple(dice.shuffled(KIT)[: dice.die(5) - 1]),
        skills=tuple(dice.shuffled(SKILLS)[: dice.die(3) - 1]),
        **{value: dice.pick((0, 0, 1, 1, 2, 3, 3, 4, 7, 10)) for value in CHARACTERISTICS},
    )


def fuzzed(seed):
    dice = Dice(f"battle {seed}")
    rosters = [
        roster(*(_anyone(dice) for _ in range(dice.pick((1, 1, 2, 4, 7, 15)))), name=f"Side {side}")
        for side in range(dice.pick((2, 2, 2, 2, 3, 3, 4, 5, 16)))
    ]
    flags = {flag: dice.die(2) == 1 for flag in ("needs_winner", "at_table", "grudge")}
    return play(GAME, set_up(GAME, *rosters, **flags), str(seed))


def check_invariants(record):
    """Follows the stored events, apart from the game's own state."""
    setup, result = record.setup, record.result
    sides = range(len(setup.lineups))
    knights = {each.id: each.knight for side in sides for each in setup.entrants(side)}
    present, fallen, unpaired = set(knights), [], set()
    stunned, down, attacks = set(), set(), Counter()
    for event in record.events:
        match event["kind"]:
            case "round_begun":
                assert not unpaired
                unpaired, attacks = set(present), Counter()
            case "fight_begun":
                for model in event["order"]:
                    unpaired.remove(model)
                initiative = [knights[model].profile.I for model in event["order"]]
                assert initiative == sorted(initiative, reverse=True)
            case "attack":
                model, target = event["knight"], event["target"]
                attacks[model] += 1
                assert attacks[model] <= knights[model].profile.A
                assert model in present
                assert target in present
                assert model not in stunned
                assert model not in down
                assert side_of(model) != side_of(target)
            case "knocked_down":
                down.add(event["knight"])
            case "got_up":
                down.remove(event["knight"])
            case "stunned":
                stunned.add(event["knight"])
                down.discard(event["knight"])
            case "came_round":
                stunned.remove(event["knight"])
            case "out_of_action":
                assert (event["roll"] is None) == (event["knight"] in stunned)
                present.remove(event["knight"])
                fallen.append((event["knight"], event["by"]))
            case "routed":
                present = {model for model in present if side_of(model) != event["side"]}
    left = {side_of(model) for model in present}
    unbeaten = {side for side in sides if result.outcomes[side] != Outcome.LOSS}
    assert not unpaired
    assert len(left) == 1 or result.length == 20
    assert (len(unbeaten) == 1 and unbeaten <= left) if setup.needs_winner else unbeaten == left
    assert [(each.knight, each.by) for each in result.casualties] == fallen
    assert list(result.scores) == [sum(side_of(by) == side for _, by in fallen) for side in sides]
    assert [(feat.against, feat.knight) for feat in result.feats] == [
        (victim, by) for victim, by in fallen if knights[by].role == Role.HERO
    ]
    assert not [line for line in tell(GAME.commentary, record) if "None" in line.text]
