"""Poets with and without a past, and what must hold of any contest between them."""

from rules.campaign.injuries import CONDITIONS, NAMES
from rules.campaign.sobriety import arriving_sobriety
from rules.engine.dice import Dice
from rules.engine.driver import Autopilot, Match
from rules.engine.game import random_bot
from rules.engine.result import Outcome, side_of
from rules.knights import Role, Tale
from rules.slam import GAME
from rules.slam.poetry.drink import sobered
from rules.slam.verse import INVENTION, timed_verse
from tests.rules.helpers import knight, roster, set_up

DEEDS = (
    *("unhorsing", "kill", "skewer", "catch", "mouse_catch", "goal"),
    *("vicious_tackle", "try", "field_goal", "outdrinking", "slam", "takedown"),
)
MISFORTUNES = ("unhorsing", "vicious_tackle", "outdrinking", "defeat", "takedown")
POETS = (
    *("Dame Ysolde", "Sir Odo of the Weeping Marsh", "Grimnir", "Sister Bertha", "Snikch"),
    *("Old Wilhelm", "Lady Maud", "Brother Anselm", "Pip", "Katarina von Essen"),
)
TEAMS = ("The Gilded Spur", "Ostermark Rovers", "Clan Eshin", "The Drowned Rats")
TOLD = ("Held the bridge at Essen.", "slaying the Wyrm of Nuln", "She once punched a bear")
KIT = ("Heavy Armour", "Shield", "Warhorse", "Sword")


def _poet(name, dice, histories):
    def tale(kind):
        if kind == "told":
            return Tale(kind, text=dice.pick(TOLD))
        of_teams = kind in ("defeat", "skewer", "catch", "goal", "try", "field_goal", "slam")
        return Tale(kind, dice.pick(["", *(TEAMS if of_teams else [n for n in POETS if n != name])]))

    past = {
        "deeds": tuple(tale(dice.pick((*DEEDS, "told"))) for _ in range(dice.die())),
        "misfortunes": tuple(tale(dice.pick(MISFORTUNES * 4 + tuple(NAMES))) for _ in range(dice.die())),
        "conditions": tuple(dice.shuffled(CONDITIONS)[: dice.die(2) - 1]),
        "sobriety": dice.pick((None, None, None, None, 2, 0)),
        "xp": dice.die(40),
    }
    return knight(
        name,
        type=dice.pick(("", "Questing Knight", "Youngblood", "Augur")),
        role=dice.pick((Role.HERO, *Role)),
        equipment=tuple(dice.shuffled(KIT)[: dice.die(4) - 1]),
        Ld=4 + dice.die(5),
        **{value: dice.pick((2, 3, 3, 3, 4, 4, 5)) for value in ("WS", "BS", "S", "T", "I")},
        **(past if histories else {}),
    )


def contest(seed, mode="duel", sides=2, *, histories=True, **settings):
    dice = Dice(seed)
    names, teams = dice.shuffled(POETS), dice.shuffled(TEAMS)
    rosters = [
        roster(
            *(_poet(names[(2 * side + n) % len(names)], dice, histories) for n in range(2)),
            name=teams[side] if side < len(teams) else f"Team {side}",
        )
        for side in range(sides)
    ]
    return set_up(GAME, *rosters, mode=mode, **settings)


def any_contest(seed):
    """Every mode, at the table and away from it, with real mead and without."""
    dice = Dice(f"contest {seed}")
    mode = ("duel", "tag", "free_for_all")[seed % 3]
    sides = 2 if mode != "free_for_all" else 64 if seed % 300 == 2 else 1 + dice.die(7)
    flags = {flag: dice.die(4) == 1 for flag in ("at_table", "real_mead", "grudge")}
    return contest(seed, mode, sides, histories=dice.die(2) == 1, **flags)


def random_person(tavern, choice, dice):
    """Somebody who types, usually well enough and in time."""
    if choice.question != "verse":
        return dice.pick([choice.options[0]] * 10 + list(choice.options))
    cue = choice.about
    text = "\n".join(f"Line {dice.die(1000)}" for _ in range(min(8, 6 + dice.die(20))))
    deed = dice.pick([*cue.untold * 3, 0, INVENTION, INVENTION, None])
    seconds = dice.random() * cue.limit * 1.05
    return timed_verse(None if cue.aloud else text, deed, seconds=seconds, began=seconds * dice.random())


def fuzzed(seed, people=True):
    """The record of any contest between random bots, among whom some sides may be random people."""
    setup, dice = any_contest(seed), Dice(f"sides {seed}")
    bots = [random_person if people and dice.die(3) == 1 else random_bot for _ in setup.lineups]
    match = Match(GAME, setup)
    Autopilot(str(seed), bots).finish(match)
    return match.record()


def repeats(record):
    """How many lines the room had heard before, however they were slurred."""
    lines = [sobered(line) for event in record.events if event["kind"] == "verse" for line in event["lines"]]
    return len(lines) - len(set(lines))


def check_invariants(record):
    """Recount the whole result from the events."""
    setup, result = record.setup, record.result
    sides = range(len(setup.lineups))
    sobriety = {each.id: arriving_sobriety(each.knight) for side in sides for each in setup.entrants(side)}
    standing, scores = set(sobriety), [0 for _ in sides]
    verses, outdrunk, owed, over = 0, [], None, False
    for event in record.events:
        kind, poet = event["kind"], event.get("knight")
        assert over == (kind == "lie_revealed")
        assert over or poet is None or poet in standing
        if kind == "verse_begun":
            assert owed is None
            assert all(sobriety[each] >= 0 for each in standing)
            assert event["target"] in standing
            assert side_of(event["target"]) != side_of(poet)
            verses, owed = verses + 1, event["target"]
        elif kind == "horn":
            assert poet == owed
            owed, host = None, event["by"]
            sobriety[poet] -= event["saved"] is False
        elif kind == "out":
            owed = None
            standing.remove(poet)
            for side in {side_of(each) for each in standing} - {side_of(poet)}:
                scores[side] += 1
            assert event["scores"] == scores
            if event["reason"] == "passed_out":
                outdrunk.append((host, poet))
        over = over or kind == "last_standing"
    (winner,) = {side_of(each) for each in standing}
    assert result.outcomes == tuple(Outcome.WIN if side == winner else Outcome.LOSS for side in sides)
    assert (list(result.scores), result.length) == (scores, verses)
    assert scores[winner] > max(score for side, score in enumerate(scores) if side != winner)
    assert result.sobriety == ({} if setup.options["real_mead"] else sobriety)
    assert [(f.knight, f.against) for f in result.feats if f.kind == "outdrinking"] == outdrunk
    assert [f.knight for f in result.feats if f.kind == "slam"] == [e.id for e in setup.entrants(winner)]
