import json

import pytest

from league.rosters.files import LARGEST_FILE, parse_roster, sample_rosters
from rules.errors import RosterError
from tests.rules.test_roster_json import VALUES

TEXT = json.dumps(
    {"name": "Sigmar’s Öath", "knights": [{"name": "Al", **VALUES}]}, ensure_ascii=False, indent=1
)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    roster = parse_roster(TEXT.replace("\n", "\r\n").encode(encoding))
    assert (roster.name, roster) == ("Sigmar’s Öath", parse_roster(TEXT.encode()))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "empty"),
        (b'{\n"name": Reds}', "line 2, column 9"),
        (b"[]", "must be an object"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (LARGEST_FILE + 1), "larger than 5 MB"),
        (bytes(range(256)), "not a spreadsheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(content, message):
    with pytest.raises(RosterError, match=message):
        parse_roster(content)


def test_every_sample_team_has_a_leader_and_enough_knights_for_any_game():
    samples = sample_rosters()
    assert len({roster.name for roster in samples}) == len(samples) >= 8
    assert all(len(roster.knights) >= 7 and roster.leader.leader for roster in samples)
