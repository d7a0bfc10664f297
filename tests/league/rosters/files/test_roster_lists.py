"""A file that is read against a warband list."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from league.rosters.files import parse_roster, read_roster_file, write_csv, write_json
from rules.errors import RosterError
from tests.roster_files import HEADER, HOB, lines
from tests.rules.test_roster_json import VALUES

ORLO = {"name": "Orlo", "type": "Vampire", "equipment": ["Sword"]}
SHAMBLERS = {"name": "Shamblers", "type": "zombies", "count": 3}
HEAD = ["Name", "Type", "Count", "Equipment"]
ROWS = [["Orlo", "Vampire", "", "Sword"], ["Shamblers", "Zombies", 3]]


def ours(*knights, warband="undead"):
    return json.dumps({"name": "Quiet", "warband": warband, "knights": knights}).encode()


def sheet(*rows, filename="Quiet.csv"):
    return read_roster_file(lines(*rows).encode(), filename).roster


@pytest.mark.clause("W1")
def test_names_and_types_are_enough_and_no_file_chooses_its_traits():
    roster = parse_roster(ours(ORLO, SHAMBLERS | {"traits": ["leads"], "cost": 1}))
    orlo, zombie, *_ = roster.knights
    assert (roster.kind, orlo.race, orlo.xp, orlo.cost, orlo.leader) == ("Undead", "vampire", 20, 120, True)
    assert (orlo.equipment, orlo.profile.M) == (("Dagger", "Sword"), 6)
    assert (zombie.type, zombie.role, zombie.cost) == ("Zombie", "henchman", 15)
    assert zombie.traits == ("no_experience", "carries_nothing")


@pytest.mark.parametrize(
    "rows",
    [
        [["Warband", "The Undead"], HEAD, *ROWS],
        [["Warband", *HEAD], *(["undead", *row] for row in ROWS)],
        [["Kind: Undead"], HEAD, *ROWS],
        [HEAD, *ROWS, ["Total", "", 4]],
        [["Heroes", "Type", "Gear"], ["Orlo", "Vampire", "Sword"], ["Henchmen", "Type", "Qty"], ROWS[1]],
        [[*HEAD, *VALUES], *ROWS],
    ],
    ids=["a line", "a column", "its kind", "its types", "two tables", "empty values"],
)
def test_a_sheet_states_its_list_or_has_it_worked_out(rows):
    assert sheet(*rows) == parse_roster(ours(ORLO, SHAMBLERS))


def test_a_name_tells_apart_the_lists_that_have_the_same_types():
    rows = [["Name", "Type"], ["Hob", "Mercenary Captain"], ["Wat", "Swordsman"]]
    assert sheet(*rows, filename="Middenheim Wolves.csv").warband == "middenheimers"
    with pytest.raises(RosterError, match=r"Several .* Marienburgers, Middenheimers.* Reiklanders"):
        sheet(*rows)


def test_a_short_row_among_full_ones_is_a_knight_only_if_the_list_knows_his_type():
    rows = [["Name", "Type", *VALUES], ["Orlo", "Vampire", *VALUES.values()], ["Ig", "Dreg"], ["By", "Ann"]]
    assert [knight.name for knight in sheet(*rows).knights] == ["Orlo"]
    assert [knight.name for knight in sheet(["Warband: Undead"], *rows).knights] == ["Orlo", "Ig"]


def test_a_full_file_that_states_no_warband_gains_nothing():
    roster = sheet(["Kind", "Undead"], ["Type", *HEADER], ["Vampire", *HOB])
    assert (roster.warband, roster.knights[0].cost, roster.knights[0].traits) == ("", 0, ())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ours(ORLO, warband="undaed"), "no warband list “undaed”. Did you mean Undead"),
        (lines(["Warband", "Undaed"], HEAD, *ROWS).encode(), "Did you mean Undead"),
        (ours(ORLO | {"type": "Vampier"}), r"Knight 1 \(Orlo\): “Vampier” .* Did you mean Vampire"),
        (ours({"name": "Orlo"}), "no type.* Necromancer"),
        (ours(ORLO | {"equipment": ["Axe"] * 51}), "at most 50"),
        (lines(HEAD, ["Al", "Plumber"]).encode(), "Row 2: “Plumber” has no profile"),
    ],
    ids=["warband", "sheet's warband", "type", "no type", "long list", "no list"],
)
def test_what_no_list_knows_is_refused_with_a_suggestion(content, cause):
    with pytest.raises(RosterError, match=cause):
        parse_roster(content)


@pytest.mark.clause("W4")
def test_a_brace_is_two_and_a_skill_among_the_equipment_is_a_skill():
    hob = {"name": "Hob", "type": "Champion", "equipment": ["Brace of Pistols", "dodge"]}
    (knight,) = parse_roster(ours(hob, warband="Reikland")).knights
    assert (knight.equipment, knight.skills, knight.cost) == (("Dagger", "Pistol", "Pistol"), ("Dodge",), 65)


@pytest.mark.parametrize("write", [write_csv, write_json])
def test_an_export_names_its_warband_and_reads_back_the_same(write):
    roster = parse_roster(ours(ORLO, {"name": "Ig", "type": "Dreg", "leader": True}, SHAMBLERS))
    assert [knight.name for knight in roster.knights if knight.leader] == ["Ig"]
    assert parse_roster(write(roster)) == roster


@pytest.mark.clause("W6")
def test_the_check_gives_the_cost_and_fails_on_a_broken_rule(tmp_path):
    path, out = tmp_path / "quiet.json", io.StringIO()
    path.write_bytes(ours(ORLO, SHAMBLERS))
    call_command("roster", path, "--check", "--json", stdout=out)
    assert json.loads(out.getvalue()) == {
        "warband": "undead",
        "cost": 165,
        "rating": 40,
        "problems": [],
        "notes": [],
    }

    out = io.StringIO()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"gold": 336, "stash": ["Elf Bow"]}))
    call_command("roster", path, "--check", stdout=out)
    assert "a treasury of 336 gold, where a new team would have 335." in out.getvalue()
    assert "a stash, which is not in its cost: Elf Bow." in out.getvalue()

    out = io.StringIO()
    path.write_bytes(ours(ORLO, SHAMBLERS | {"count": 6}, {"name": "Ig", "type": "Drg"}))
    with pytest.raises(CommandError, match="breaks 2 rules"):
        call_command("roster", path, "--check", "--json", stdout=out)
    size, unknown = json.loads(out.getvalue())["problems"]
    assert (size["code"], unknown["code"], unknown["knight"]) == ("group_size", "unknown_type", "Ig")
    assert unknown["message"].endswith("Did you mean Dreg?")
