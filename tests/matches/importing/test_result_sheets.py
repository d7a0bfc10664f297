"""What the rows of a results sheet are read as."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.sheets import SheetError
from matches.importing.names import lookalikes
from tests.sheets import read, workbook


def told(content):
    reading = read(content)
    return [str(each) for each in (*reading.lines, *reading.problems)]


@pytest.mark.parametrize(
    "content",
    [
        "Home,Away,Score\nA,B,2-1",
        "Team 1,FT,Team 2\nA,2–1,B",
        "Result;Visitor;Home\n2 : 1;B;A",
        "HomeTeam,AwayTeam,FTHG,FTAG,FTR\nA,B,2,1,H",
        'Home,Goals away,Away,Home goals\nA,"1,0",B,2.0',
        "Team,Score,Team,Score\nA,2,B,1",
        "Player 1,Warband A,Player 2,Warband B,Score A,Score B\nAnn,A,Bob,B,2,1",
        "Game,Match,Score,Winner\n1,A v B,2-1 (aet),a",
        "Winner,Loser,Score\nA,B,02:01:00",
    ],
)
def test_a_result_is_read_in_any_layout(content):
    assert told(content) == ["A 2 (win) v B 1"]


@pytest.mark.parametrize(
    ("cells", "meaning"),
    [
        (",,,", "A v B"),
        (",v,-,no", "A v B"),
        (",,B,", "A v B (win)"),
        (",,Home,", "A (win) v B"),
        (",,Draw,", "A (draw) v B (draw)"),
        (",1-3,A,", "A 1 (win) v B 3"),
        (",,,A", "A (forfeit) v B (win)"),
        (",3-0,,yes", "A (win) v B (forfeit)"),
        (",w/o,B,", "A (forfeit) v B (win)"),
        (",,A (by forfeit),", "A (win) v B (forfeit)"),
        (",,,both", "A (forfeit) v B (forfeit)"),
        ("C & D,,A & C & D,", "A (win) v B v C & D (win)"),
        ("C,4-4-1,,", "A 4 (draw) v B 4 (draw) v C 1"),
        ("C,4-F-1,,", "A 4 (win) v B (forfeit) v C 1"),
        ("C,,C and B,A", "A (forfeit) v B (win) v C (win)"),
        ("Draw,,Draw,", "A v B v Draw (win)"),
    ],
)
def test_winners_draws_and_forfeits_are_read_and_no_score_is_invented(cells, meaning):
    assert told(f"Team 1,Team 2,Team 3,Score,Winner,Forfeit\nA,B,{cells}") == [meaning]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,A,B,two-one", "“two-one” is not a score"),
        ("1,A,B,2", "“2” is not a score"),
        ("1,A,B,-1-2", "“-1-2” is not a score"),
        ("1,A,B,1.5-2", "is not a score"),
        ("1,A,B,2-1-0", "3 scores, for 2 sides"),
        ("1,A,B,02-Jan", "turned the score into a date"),
        ("1,A,,2-1", "A has no opponent"),
        ("1,A,a,2-1", "cannot play itself"),
        ("1,A,#REF!,2-1", "the spreadsheet's own error"),
        (f"1,A,{'B' * 81},2-1", "longer than 80"),
        ("1,A,B,,C", "the winner, “C”, is not one of its sides: A, B"),
        ("1,A,B,w/o", "does not say whose"),
        ("1,A,B,F-1,A", "A both wins and forfeits"),
        ("soon,A,B,2-1", "the round “soon”"),
        ("1,A,B,2-1,,someday", "“someday” is not a date"),
        ("1,A,B,2-1,,,chess", "no game “chess”"),
        ("1,A,B,2-1,,,,C", "more cells than the header"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    (problem,) = read(f"Our league\n\nRound,Home,Away,Score,Winner,Date,Game\n{row}").problems
    assert problem.row == 4
    assert cause in problem.text


def test_one_missing_score_is_not_taken_for_nought():
    assert told("Home,Away,Home score,Away score\nA,B,2,") == ["Row 2: B has no score."]


@pytest.mark.parametrize(
    ("cell", "scores"),
    [
        (time(2, 1), [2, 1]),
        (timedelta(hours=31, minutes=7), [31, 7]),
        (datetime(2026, 3, 3), [3, 3]),  # noqa: DTZ001
        (date(2000, 4, 1), [4, 0]),
        ("Feb-00", [2, 0]),
        (date(2026, 1, 2), None),
        (date(2026, 2, 13), None),
    ],
)
def test_a_score_that_excel_made_a_date_or_time_is_recovered_only_if_it_can_be_one_score(cell, scores):
    reading = read(workbook(["Home", "Away", "Score"], ["A", "B", cell]))
    assert [[part.score for part in line.parts] for line in reading.lines] == [scores] * bool(scores)
    assert ["into a date" in problem.text for problem in reading.problems] == [True] * (not scores)


def test_a_winner_with_the_lower_score_is_pointed_out():
    assert [doubt.row for doubt in read("Home,Away,Score,Winner\nA,B,3-1,A\nA,B,1-3,A").doubts] == [3]


def test_a_round_holds_for_the_rows_below_it_and_play_offs_are_passed_over():
    column = read("Round,Home,Away\nR1,A,B\n,C,D\nWeek 2,A,C\nSemi-final,A,D\n,B,C\n\nKept by Ann")
    headings = read("Round 1\nHome,Away\nA,B\nC,D\nRound 2\nA,C\nFinal\nA,D")
    assert [line.round for line in column.lines] == [line.round for line in headings.lines] == [1, 1, 2]
    assert [remark.row for remark in column.passed] == [5, 6, 8]


def test_a_rule_of_dashes_is_passed_over_and_a_team_alone_in_the_last_row_is_not():
    assert told("| Home | Away |\n| --- | --- |\n| A | B |\n| A | |") == [
        "A v B",
        "Row 4: A has no opponent.",
    ]


def test_two_columns_for_one_side_are_refused():
    with pytest.raises(SheetError, match="“Home” and “Team 1” mean the same"):
        read("Home,Team 1,Away\nA,B,C")


def test_only_names_that_could_be_one_team_are_suggested_for_merging():
    games = [["Gilded Spur", "Team 1"], ["Gilded Spur", "Team 2"], ["Guilded Spur", "Rats"], ["Rats", "Bats"]]
    new = ["Guilded Spur", "Gilded Spur", "Team 1", "Team 2", "Rats", "Bats", "crag kites"]
    assert lookalikes(new, ["The Crag Kites"], games) == {
        "Guilded Spur": "Gilded Spur",
        "crag kites": "The Crag Kites",
    }


HEADINGS = (
    "Team 3,Teams,Score,Score 1,Score 2,Score 9,Result,Winner,Loser,Forfeit,Round,Date,Time,Game,Status"
)
WORDS = [
    "A",
    "B",
    "A; B",
    "draw",
    "draw: A",
    "F",
    "w/o",
    "bye",
    "both",
    "2",
    "1-0",
    "1:2:3",
    "3/4/26",
    "99:99",
    "",
]
CELLS = st.sampled_from(WORDS) | st.text("0123456789-:/.²٣ AF(Z+", max_size=10) | st.text(max_size=6)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(HEADINGS.split(",")), CELLS, max_size=4))
def test_any_row_is_a_whole_game_or_is_accounted_for(cells):
    with suppress(SheetError):
        reading = read("\t".join(["Home", "Away", *cells]) + "\n" + "\t".join(["A", "B", *cells.values()]))
        assert reading.lines or reading.problems
        assert all(len(line.parts) in (0, len(line.teams)) for line in reading.lines)
