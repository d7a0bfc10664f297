"""A club of the first release that reported round 2 before round 1, and traded in between."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "1"
READ = """
import json
from league.ledger.conflicts import open_conflicts
from league.models import Knight, Team
facts = [
    f"Team {(t.name, t.gold, t.shards, t.rating, t.stash_now, [str(each) for each in open_conflicts(t)])}"
    for t in Team.objects.order_by("pk")
]
kept = "name status xp_now misses profile_now skills_now equipment_now leader_now".split()
facts += [f"Knight {row}" for row in Knight.objects.order_by("pk").values_list(*kept)]
spears = Knight.objects.filter(team__name="Reds", name="Spears").values_list("number", "group", "raised")
print(json.dumps([facts, list(spears)]))
"""
AMEND = """
from league.models import Knight, User
from matches.post_battle.simulated import battle_report_of
from matches.models import Fixture
from tests.battles import corrected
first = Fixture.objects.with_sides().get(round__number=1)
parts = battle_report_of(first, [team for team, _ in first.lines]).parts
corrected(first, *parts, by=User.objects.get(is_superuser=True))
print(Knight.objects.get(name="Wanderer").status)
"""


@pytest.mark.slow
def test_its_present_values_stay_and_its_groups_are_told_apart(empty_installation):
    empty_installation.run("restore", FOLDER / "postponed.backup")
    facts, spears = json.loads(empty_installation.python(READ))
    assert facts == json.loads((FOLDER / "postponed.json").read_text(encoding="utf-8"))
    assert spears == [[3, 3, ["WS"]], [4, 3, ["WS"]], [5, 5, ["WS"]], [6, 5, ["WS"]], [8, 3, ["WS"]]]
    empty_installation.run("verify")
    # He rolled as a hired sword then, and a correction does not roll for him again.
    assert empty_installation.python(AMEND).split() == ["dead"]
    empty_installation.run("verify")
