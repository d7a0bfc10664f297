import pytest

from league.rosters.files import read_roster_file
from rules.errors import RosterError
from tests.roster_files import HEADER, HOB, SPOUTS, lines
from tests.sheets import workbook


def read(*rows):
    return read_roster_file(lines(*rows).encode(), "kettles.tsv")


def with_cell(row, heading, cell):
    return [cell if each == heading else old for each, old in zip(HEADER, row, strict=True)]


CLEAN = read(HEADER, HOB, SPOUTS)
LONG = "warrior,CATEGORY,Head Count,movement,Weapon  Skill,ballistic_skill,Strength,Toughness,Wounds,"
LONG += "Initiative,Attacks,Leadership,Exp.,Gear"
SAVED = {
    "semicolons in Windows-1252": lines(HEADER, HOB, SPOUTS, separator=";").encode("cp1252"),
    "a last list without quotation marks": lines(HEADER, HOB, SPOUTS, separator=",").encode("utf-8-sig"),
    "UTF-16": lines(HEADER, HOB, SPOUTS).encode("utf-16"),
    "a workbook": workbook(["My warband"], [], [None, *HEADER], [None, *HOB], [None, *SPOUTS]),
    "lines in a cell": workbook(HEADER, with_cell(HOB, "Equipment", "Warhorse\nShield"), SPOUTS),
    "other words": lines(LONG.split(","), HOB, SPOUTS).encode(),
    "another order": lines(HEADER[::-1], HOB[::-1], SPOUTS[::-1]).encode(),
    "titles and totals": lines(["[Draft] 3"], [], HEADER, HOB, [""] * 9, SPOUTS, ["Total", "", 4]).encode(),
    "totals with no label": lines(HEADER, HOB, SPOUTS, ["", "", 4, 8, 8, 3, 7, 6, 2, 7, 2, 15]).encode(),
    "numbered lines": lines(["No.", *HEADER], [1, *HOB], [2, *SPOUTS]).encode(),
    "no heading over the names": lines(["", *HEADER[1:]], HOB, SPOUTS).encode(),
    "a table for each role": lines(
        ["Heroes", *HEADER[3:]],
        [HOB[0], *HOB[3:]],
        ["HENCHMEN"],
        ["Name", *HEADER[2:]],
        [SPOUTS[0], *SPOUTS[2:]],
    ).encode(),
    "no roles": lines(*([row[0], *row[2:]] for row in (HEADER, HOB, SPOUTS))).encode(),
}


def test_a_row_is_a_knight_or_a_group_and_the_file_names_the_team():
    hob, *spouts = CLEAN.roster.knights
    assert (hob.name, hob.profile, hob.xp) == ("Dame Höb", (4, 5, 3, 4, 3, 1, 4, 1, 8), 20)
    assert hob.equipment == ("Warhorse", "Shield")
    assert [(each.name, each.role, each.xp) for each in spouts] == [("The Spouts", "henchman", 2)] * 3
    assert (CLEAN.roster.name, CLEAN.named, CLEAN.passed_over) == ("kettles", False, ())


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(how):
    assert read_roster_file(SAVED[how], "kettles.json").roster == CLEAN.roster


@pytest.mark.parametrize(
    ("typed", "value"),
    [("4.0", 4), ("4,0", 4), ('4"', 4), ("4”", 4), ("2D6", 7), ("-", 0), ("4 + 1", 5), ("3(4)", 3)],
)
def test_a_value_may_be_typed_in_many_ways(typed, value):
    assert read(HEADER, with_cell(HOB, "M", typed)).roster.knights[0].profile[0] == value


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("Axe; Net,Rope", ("Axe", "Net", "Rope")),
        ("Pistol (brace, old), 2 x Club, Net x2", ("Pistol (brace, old)", "Club", "Club", "Net", "Net")),
        ("-", ()),
    ],
)
def test_a_list_is_split_between_its_items(typed, items):
    assert read(HEADER, with_cell(HOB, "Equipment", typed)).roster.knights[0].equipment == items


@pytest.mark.parametrize(
    "rows",
    [
        (["Warband: Tin Kettles"], HEADER, HOB, ["Treasury", "35 gc", "Wyrdstone:", 2]),
        ([*HEADER, "Team", "Gold", "Shards"], [*HOB, "Tin Kettles", 35, 2], [*SPOUTS, "Tin Kettles"]),
    ],
)
def test_the_teams_details_may_stand_around_the_table_or_in_it(rows):
    reading = read(*rows)
    assert (reading.roster.name, reading.roster.gold, reading.roster.shards) == ("Tin Kettles", 35, 2)
    assert reading.stated == {"gold", "shards", "role", "xp", "equipment"}


def test_a_column_of_numbers_that_nobody_filled_in_states_nothing():
    assert read(HEADER, [*HOB[:-2], "", ""]).stated == {"role", "equipment"}


def test_what_is_passed_over_is_listed_with_its_row():
    reading = read(["Spring"], [*HEADER, "Paint", "Injuries"], [*HOB, "red", "Gout"], ["Total", "", 1])
    assert reading.passed_over == (
        "Row 1: “Spring” is not a knight.",
        "Row 2: columns that are not used: “Paint”.",
        "Row 3: injuries that are not on the chart: “Gout”.",
        "Row 4: a row of totals.",
    )


def test_a_knight_who_is_named_like_a_total_keeps_his_row():
    assert read(["Name", *HEADER[3:12]], ["Average Joe", *HOB[3:12]]).roster.knights[0].name == "Average Joe"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (with_cell(HOB, "T", "tough"), r"Row 7 \(Dame Höb\): T is wrong: “tough”"),
        (with_cell(HOB, "Ld", ""), "Row 7 .* Ld is missing"),
        (with_cell(HOB, "Name", ""), "Row 7: name is missing"),
        (with_cell(HOB, "XP", "1.000"), "Row 7 .* xp must be a whole number"),
        (with_cell(HOB, "XP", 40_000), "Row 7 .* xp must be a whole number"),
        (with_cell(HOB, "Role", "cook"), "Row 7 .* role must be one of"),
        (with_cell(HOB, "Count", 199), "Row 7 .* more than 200 models"),
        (HOB[:3], "Row 7 .* M is missing"),
    ],
)
def test_a_bad_row_among_good_ones_is_named_with_its_cause(bad, cause):
    with pytest.raises(RosterError, match=cause):
        read(HEADER, *[HOB] * 5, bad, *[HOB] * 3)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ((HEADER[:10], HOB[:10]), "Row 1: the header has no column for A, Ld"),
        ((HEADER[:-1], HOB), "Row 2 has more cells than the header"),
        (([*HEADER, "Team"], [*HOB, "Reds"], [*HOB, "Blues"]), "Row 3 is of the team “Blues”"),
        ((["Home", "Away"], ["Reds", "Blues"]), "No header was found"),
        ((HEADER,), "no knights"),
    ],
)
def test_a_sheet_that_is_not_one_whole_roster_is_refused(rows, cause):
    with pytest.raises(RosterError, match=cause):
        read(*rows)


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("Sword & Shield + 2 x Net", ("Sword", "Shield", "Net", "Net")),
        ("Rope & Hook and Axe, Ball and Chain", ("Rope & Hook", "Axe", "Ball and Chain")),
        ("Sword +1, Salt & Pepper, Axe (old & bent)", ("Sword +1", "Salt & Pepper", "Axe (old & bent)")),
    ],
)
def test_joined_items_are_parted_unless_they_are_one_thing(typed, items):
    assert read(HEADER, with_cell(HOB, "Equipment", typed)).roster.knights[0].equipment == items


def test_the_dead_are_left_out_and_a_strange_status_is_shown():
    reading = read([*HEADER, "Status"], [*HOB, "sulking"], [*SPOUTS, "Dead"], [*HOB, "Miss next game"])
    assert [knight.misses for knight in reading.roster.knights] == [0, 1]
    assert reading.passed_over == (
        "Row 2: the status “sulking” is not used.",
        "Row 3: “The Spouts” is left out, since his status is “Dead”.",
    )
