"""Matches a second by `simulate`, on one core, between two sample teams or two starting warbands."""

import json

from rules.roster_json import as_json
from tests.bench.speed.figures import Figure
from tests.bench.speed.stack import ROOT
from tests.installation import Installation
from tests.rules.battle.armies import starting_warband

ROSTERS = [ROOT / "league" / "samples" / f"{name}.json" for name in ("brass-herons", "crag-kites")]
# Each game's target, and how many matches are timed.
GAMES = {"joust": (3000, 20_000), "quidditch": (50, 300), "hexball": (10, 100)}


def rate(installation, game, matches, bots, rosters=ROSTERS):
    output = installation.run(
        "simulate", game, *rosters, "-n", matches, "--bots", bots, "--seed", 1, "--json"
    )
    summary = json.loads(output)
    return summary["games"] / summary["seconds"]


def measure(stack, quick):
    installation = Installation(stack.folder)
    for game, (target, matches) in GAMES.items():
        ours, random = (
            rate(installation, game, 3 if quick else matches, bots) for bots in ("default", "random")
        )
        yield Figure(game, ours, "a second", "with random bots", random, least=target, absolute=True)
    warbands = [stack.folder / f"{key}.json" for key in ("reiklanders", "skaven")]
    for path in warbands:
        path.write_text(json.dumps(as_json(starting_warband(path.stem))), encoding="utf-8")
    armed, plain = (
        rate(installation, "battle", 3 if quick else 2000, "default", each) for each in (warbands, ROSTERS)
    )
    yield Figure("battle", armed, "a second", "between the sample teams", plain, least=200, absolute=True)
