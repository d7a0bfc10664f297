"""Battles of every sort, and what must hold of any of them."""

from contextlib import suppress
from functools import cache

from rules.battle import GAME
from rules.campaign.limits import Limits
from rules.catalogue.arming import CONDITIONS, ONE_ARM
from rules.catalogue.loading import common_tables
from rules.catalogue.npcs.mustering import muster_warband
from rules.engine.commentary import tell
from rules.engine.dice import Dice
from rules.engine.driver import Match, play
from rules.engine.result import Outcome, side_of
from rules.knights import Role
from rules.profiles import CHARACTERISTICS
from tests.rules.helpers import CATALOGUE, NO_LIST, knight, roster, set_up


def official_lists():
    return [each.key for each in CATALOGUE.warbands() if each.grade == "1a"]


def starting_warband(key, seed=0, rating=None):
    army = CATALOGUE.find(key)
    return muster_warband(army, army.limits(Limits()), Dice(f"{key} {seed}"), rating=rating)


@cache
def _simulated():
    """The items, and the skills, spells and rules, that have any effect."""
    tables = common_tables()
    learnt = [
        each
        for table in (*tables.skills.values(), *tables.lores.values(), tables.rules)
        for each in table.values()
    ]
    return [[each.name for each in entries if each.simulated] for entries in (tables.items.values(), learnt)]


def _anyone(dice):
    items, skills = _simulated()
    return knight(
        role=dice.pick(list(Role)),
        equipment=tuple(dice.pick(items) for _ in range(dice.die(6) - 1)),
        skills=tuple(dice.pick(skills) for _ in range(dice.die(5) - 1)),
        conditions=tuple(dice.pick([ONE_ARM, *CONDITIONS]) for _ in range(dice.die(4) // 4)),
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
    present, fallen, stunned, down = set(knights), [], set(), set()
    for event in record.events:
        match event["kind"]:
            case "approach_turn" | "round_begun":
                paired, critical = set(), set()
            case "fight_begun":
                assert paired.isdisjoint(event["order"])
                paired.update(event["order"])
            case "attack":
                model, target = event["knight"], event["target"]
                assert {model, target} <= present
                assert model not in stunned | down
                assert side_of(model) != side_of(target)
                if event["critical"]:
                    assert model not in critical
                    critical.add(model)
            case "knocked_down":
                assert event["knight"] not in stunned
                down.add(event["knight"])
            case "got_up":
                down.remove(event["knight"])
            case "stunned":
                stunned.add(event["knight"])
                down.discard(event["knight"])
            case "came_round":
                stunned.remove(event["knight"])
            case "out_of_action":
                assert event["roll"] or event["knight"] in stunned | down
                present.remove(event["knight"])
                fallen.append((event["knight"], event["by"]))
            case "routed":
                present = {model for model in present if side_of(model) != event["side"]}
    left = {side_of(model) for model in present}
    unbeaten = {side for side in sides if result.outcomes[side] != Outcome.LOSS}
    assert len(left) == 1 or result.length == 20
    assert (len(unbeaten) == 1 and unbeaten <= left) if setup.needs_winner else unbeaten == left
    assert [(each.knight, each.by) for each in result.casualties] == fallen
    assert list(result.scores) == [sum(side_of(by) == side for _, by in fallen) for side in sides]
    assert [(feat.against, feat.knight) for feat in result.feats] == [
        (victim, by) for victim, by in fallen if knights[by].role == Role.HERO
    ]
    assert not [line for line in tell(GAME.commentary, record) if "None" in line.text]


def answered(procedure, **dice):
    """Each question takes its listed answers, and then shows 1s: a miss, a test passed, or lots in order."""
    left = {question.replace("_", " "): list(answers) for question, answers in dice.items()}
    faces = None
    with suppress(StopIteration):
        while prompt := procedure.send(faces):
            queue = left.get(prompt.question.replace("-", " "))
            faces = queue.pop(0) if queue else (1,) * prompt.count
            faces = prompt.accept((faces,) if isinstance(faces, int) else faces)
    assert not any(left.values()), f"these answers were not asked for: {left}"


def sides(*teams, warband="", **settings):
    names = ("Reds", "Blues", "Greens")
    return set_up(
        GAME,
        *(roster(*team, name=names[side], warband=warband) for side, team in enumerate(teams)),
        **settings,
    )


def fought(setup, **dice):
    """A whole battle, as a match that has ended."""
    match = Match(GAME, setup)

    def prompts():
        while match.waiting:
            (prompt,) = match.waiting
            match.answer(prompt.side, (yield prompt))

    answered(prompts(), **dice)
    return match


def having(*names, **traits):
    """A plain human with those items and skills."""
    items = tuple(name for name in names if (item := NO_LIST.item(name)) and item.kind != "mutation")
    return knight(equipment=items, skills=tuple(name for name in names if name not in items), **traits)
