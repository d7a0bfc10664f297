import csv
import io
import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from league.rosters.files import (
    blank_template,
    parse_roster,
    read_roster_upload,
    sample_rosters,
    write_csv,
    write_json,
)
from rules.campaign.injuries import CONDITIONS, NAMES
from rules.roster_json import MOST_STASHED
from tests.roster_files import HEADER, HOB, KETTLES, SPOUTS, as_battlescribe, lines, zipped
from tests.rules.test_roster_json import VALUES
from tests.sheets import workbook

AWKWARD = [
    "Sigmar's Öath & <Sons>",
    "=1+1",
    "'@x",
    "Дружина",
    "Total",
    "Gold:",
    "-",
    "None",
    "2 x Axe",
    "Heroes",
]
TEXT = st.sampled_from(AWKWARD) | st.text("a ,;|\"()'x2", max_size=8).filter(str.strip)
TEXTS = st.lists(TEXT, max_size=3)
KNIGHT = st.fixed_dictionaries(
    {"name": TEXT, **{key: st.sampled_from([0, value, "2D6"]) for key, value in VALUES.items()}},
    optional={
        "role": st.sampled_from(["hero", "henchman", "hired_sword"]),
        "count": st.integers(1, 3),
        "injuries": st.lists(st.sampled_from([*NAMES.values(), *CONDITIONS.values()]), max_size=5),
        **dict.fromkeys(("type", "race"), TEXT),
        **dict.fromkeys(("skills", "equipment", "deeds"), TEXTS),
        **dict.fromkeys(("xp", "cost", "upkeep", "rating", "misses"), st.integers(0, 90)),
        **dict.fromkeys(("leader", "large", "named_character"), st.booleans()),
    },
)
TEAM = st.fixed_dictionaries(
    {"name": TEXT, "knights": st.lists(KNIGHT, min_size=1, max_size=3)},
    optional={"kind": TEXT, "motto": TEXT, "stash": TEXTS, "gold": st.integers(0, 999), "shards": st.just(2)},
)


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def run(*args):
    out = io.StringIO()
    call_command(*map(str, args), stdout=out)
    return out.getvalue()


@pytest.fixture
def rosz(tmp_path):
    path = tmp_path / "kettles.rosz"
    path.write_bytes(zipped({"kettles.ros": as_battlescribe(KETTLES)}))
    return path


@settings(derandomize=True, max_examples=100, deadline=None)
@given(TEAM)
def test_any_roster_reads_back_the_same_and_holds_no_formula(team):
    roster = parse_roster(json.dumps(team).encode())
    assert parse_roster(write_json(roster)) == roster
    assert parse_roster(write_csv(roster)) == roster
    assert not any(cell.startswith(tuple("=+-@")) for row in cells(write_csv(roster)) for cell in row)


@pytest.mark.parametrize("write", [write_csv, write_json])
def test_the_sample_teams_read_back_the_same(write):
    assert [parse_roster(write(roster)) for roster in sample_rosters()] == sample_rosters()


@pytest.mark.parametrize("write", [write_csv, write_json])
@pytest.mark.parametrize("size", [51, MOST_STASHED])
def test_a_roster_reads_back_whatever_its_stash(write, size):
    stash = tuple(f"{AWKWARD[at % len(AWKWARD)]}, the {'very ' * 8}{at // 2}" for at in range(size))
    roster = replace(sample_rosters()[0], stash=stash)
    assert read_roster_upload(write(roster)).roster == roster


def test_the_template_reads_once_it_is_filled_in():
    rows = cells(blank_template())
    rows[0][1] = "Tin Kettles"
    rows.append(["Hob", "", "Hired Sword", "", *VALUES.values(), 3, "", "Axe", "", 40, "", "yes"])
    roster = parse_roster(workbook(*rows))
    (hob,) = roster.knights
    assert (roster.name, hob.role, hob.xp, hob.cost, hob.leader) == (
        "Tin Kettles",
        "hired_sword",
        3,
        40,
        True,
    )


def test_the_command_prints_the_knights_the_rating_and_what_was_passed_over(rosz):
    printed = " ".join(run("roster", rosz).split())
    assert "Dame Höb (Captain) hero 1 4 5 3 4 2 1 4 1 8 20 Leap; Warhorse, Shield; Chest Wound" in printed
    assert "rating 51, gold 35." in printed
    assert "Passed over: Entries that are not knights: “Warband Rules”." in printed


def test_the_commands_json_has_henchmen_in_their_groups(rosz):
    rows = json.loads(run("roster", rosz, "--json"))["knights"]
    assert [(row["name"], row["count"], row["xp"]) for row in rows] == [
        ("Dame Höb", 1, 20),
        ("The Spouts", 3, 2),
    ]


def test_the_command_names_a_file_that_is_missing(tmp_path):
    with pytest.raises(CommandError, match=r"lost\.csv: No such file"):
        run("roster", tmp_path / "lost.csv")


def test_games_are_played_between_files_of_any_kind(rosz, tmp_path):
    sheet = tmp_path / "Pots.tsv"
    sheet.write_bytes(lines(HEADER, HOB, SPOUTS).encode())
    record = json.loads(run("play", "joust", rosz, sheet, "--json"))
    assert [lineup["name"] for lineup in record["lineups"]] == ["The Tin Kettles", "Pots"]
    assert json.loads(run("simulate", "battle", rosz, sheet, "-n", 3, "--json"))["games"] == 3
