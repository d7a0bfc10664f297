import copy
import json
import struct
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.rosters.files import parse_roster, read_roster_file, write_json
from league.rosters.files.trees import DEEPEST, MOST_NODES
from league.rosters.files.words import KNIGHT_WORDS, TEAM_WORDS
from league.sheets.archives import LARGEST_UNPACKED
from rules.errors import RosterError
from tests.roster_files import HEADER, HOB, KETTLES, SPOUTS, as_battlescribe, as_new_recruit, lines, zipped
from tests.rules.test_roster_json import JSON, VALUES
from tests.sheets import workbook

FUZZ = settings(derandomize=True, max_examples=100, deadline=None)
ROS = as_battlescribe(KETTLES)
BUILDER = {
    "name": "Gnawers",
    "cash": 3,
    "units": [
        {"name": "Snik", "hero": True, "stats": VALUES, "skills": ["Speed"], "equipment": "RatHeroes"},
        {"type": "Rat", "qty": 2, **VALUES, "weapons": [{"weapon": "Club", "quantity": 2}], "totalCost": 9},
    ],
}
TREES = {
    "ours": json.loads(write_json(parse_roster(ROS))),
    "builder": BUILDER,
    "recruit": {"roster": KETTLES},
}
FILES = {
    "sheet": lines(["Gold: 3"], HEADER, HOB, SPOUTS).encode(),
    "workbook": workbook(HEADER, HOB, SPOUTS),
    "builder": json.dumps(BUILDER).encode(),
    "recruit": as_new_recruit(KETTLES),
    "ros": ROS,
    "rosz": zipped({"a.ros": ROS}),
}


def understating_its_size():
    content = bytearray(zipped({"a.ros": ROS + b" " * LARGEST_UNPACKED}))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(content)


REFUSED = {
    "unpacks to more than 20 MB": lambda: zipped({"a.ros": b" " * (LARGEST_UNPACKED + 1)}),
    "it is damaged": understating_its_size,
    "unusual way": lambda: zipped({"a.ros": ROS}, zipfile.ZIP_BZIP2),
    "holds 2 files": lambda: zipped({"a.ros": ROS, "b.ros": ROS}),
    "holds 0 files": lambda: zipped({}),
    "holds another": lambda: zipped({"a.rosz": FILES["rosz"]}),
    "DOCTYPE or entities": lambda: b'<!DOCTYPE roster [<!ENTITY a "aa">]><roster name="&a;"/>',
    "XML is damaged.*line 2": lambda: ROS[:-20],
    "nested too deeply": lambda: b"<roster>" + b"<forces>" * DEEPEST,
    "more than 100 levels": lambda: b"[" * (DEEPEST + 1) + b"]" * (DEEPEST + 1),
    "more than 200,000 elements": lambda: json.dumps({"a": [0] * MOST_NODES}).encode(),
    "200,000 elements": lambda: b"<roster>" + b"<a/>" * MOST_NODES,
    "more than 1,000 rows": lambda: lines(HEADER, *[["note"]] * 1001).encode(),
    "more than 200 columns": lambda: lines(HEADER, HOB * 15).encode(),
    "more than 20,000 cells": lambda: lines(HEADER, *[HOB * 10] * 150).encode(),
    "a BattleScribe catalogue": lambda: b'<?xml version="1.0"?><catalogue/>',
    "a web page": lambda: b"<!doctype html><html>",
    "a PDF": lambda: b"%PDF-1.7",
    "no list of knights": lambda: b'{"name": "Reds"}',
}


def read_or_refuse(content):
    """Whatever is read must be sound enough to export and read again."""
    try:
        reading = read_roster_file(content)
    except RosterError as error:
        messages = [str(error)]
    else:
        assert parse_roster(write_json(reading.roster)) == reading.roster
        messages = reading.passed_over
    assert all(message.encode() for message in messages)


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(RosterError, match=cause):
        read_roster_file(REFUSED[cause]())


def test_what_is_passed_over_can_always_be_printed():
    content = json.dumps({"units": [{"name": "Al", **VALUES, "skills": ["Speed\ud800"]}]}).encode()
    assert "“Speed”" in read_roster_file(content).passed_over[0]


def test_a_refusal_can_always_be_printed():
    with pytest.raises(RosterError) as refusal:
        read_roster_file(json.dumps({"units": [{"name": "Al", **VALUES, "totalCost": "\ud800"}]}).encode())
    assert "?" in str(refusal.value).encode().decode()


@pytest.mark.parametrize("kind", FILES)
@FUZZ
@given(data=st.data())
def test_damaged_bytes_raise_only_our_own_error(kind, data):
    content = bytearray(FILES[kind])
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(content)))
        content[at : at + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    read_or_refuse(bytes(content))


@pytest.mark.parametrize("kind", TREES)
@FUZZ
@given(data=st.data())
def test_any_value_anywhere_in_a_tree_raises_only_our_own_error(kind, data):
    tree = copy.deepcopy(TREES[kind])
    places = list(slots(tree))
    for _ in range(data.draw(st.integers(1, 3))):
        node, key = places[data.draw(st.integers(0, len(places) - 1))]
        node[key] = data.draw(JSON | st.just("\ud800"))
    read_or_refuse(json.dumps(tree).encode())


CELL = st.sampled_from([*KNIGHT_WORDS, *TEAM_WORDS, "", "Total", "Heroes", "Gold:", "4", "-"]) | st.text(
    max_size=5
)


@FUZZ
@given(data=st.data())
def test_any_cell_anywhere_in_a_sheet_raises_only_our_own_error(data):
    rows = [["", ""], [*HEADER, "", ""], [*HOB, "", ""], [*SPOUTS, "", ""], [""] * 3]
    for row in rows:
        for at, cell in data.draw(st.dictionaries(st.integers(0, len(row) - 1), CELL, max_size=2)).items():
            row[at] = cell
    read_or_refuse(lines(*rows).encode())
