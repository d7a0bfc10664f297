"""Sheets that a careless reader would take for something else."""

from datetime import date

import pytest

from league.sheets import SheetError
from matches.importing.choices import Background, WhichColumnError, WhichTabError
from matches.importing.history import RowStatus
from matches.models import Fixture
from tests.factories import fixture, table, teams
from tests.sheets import imported, read, repacked, workbook


def told(content, **choices):
    reading = read(content, **choices)
    return [str(each) for each in (*reading.lines, *reading.problems)]


def days(cells, season=None, **choices):
    rows = "".join(f'\n"{cell}",A{at},B{at},1-0' for at, cell in enumerate(cells))
    reading = read("Date,Home,Away,Score" + rows, season, **choices)
    return [*(line.when and str(line.when.day) for line in reading.lines), *map(str, reading.problems)]


@pytest.mark.parametrize(
    "content",
    [
        "Week,Warband,Opponent,Result\n4,A,B,Won\n4,B,A,Lost",
        "Player,Opponent,Outcome\nA,B,Victory\nB,A,Defeat",
        "Timestamp,Team,Opponent,Result\n2026-03-05 21:02,A,B,W\n2026-03-05 21:40,B,A,L",
        "Round,Player,Warband,Opponent,Opponent's warband,Result\n1,A,Orcs,B,Orcs,W\n1,B,Orcs,A,Orcs,L",
        "Round,Player,Warband,Opponent,Result\n1,A,Reds,B,W\n1,B,Blues,A,L",
        "Round,Team,Opponent,Result\n1,A,B,W\n1,B,A,L\n1,B,A,L",
    ],
)
def test_a_row_for_each_side_is_one_game(content):
    assert told(content) == ["A (win) v B"]


def test_each_sides_own_score_is_read_and_two_games_of_one_night_stay_two():
    rows = "1,A,B,3,1\n1,A,B,0,2\n1,B,A,2,0\n1,B,A,1,3"
    assert told(f"Round,Team,Opponent,Score,Opponent score\n{rows}") == ["A 3 (win) v B 1", "A 0 v B 2 (win)"]


def test_a_row_without_its_other_side_is_pointed_out_where_the_rest_have_theirs():
    reading = read("Team,Opponent,Result\nA,B,W\nB,A,L\nA,Cats,W\nCat,A,L")
    assert [doubt.row for doubt in reading.doubts] == [4, 5]


def test_two_sides_that_both_claim_a_game_are_refused_unless_they_played_twice():
    content = "Round,Team,Opponent,Result\n1,A,B,Win\n1,B,A,Win"
    assert "Row 3: B (win) v A disagrees with the other side's row 2" in told(content)[-1]
    assert told(content, separate=[3]) == ["A (win) v B", "B (win) v A"]


@pytest.mark.parametrize(("header", "when"), [("Date", "2026-04-09"), ("Round", "2")])
def test_a_row_pasted_twice_counts_once_unless_they_played_twice(header, when):
    content = f"{header},Home,Away,Score\n{when},A,B,4-2\n{when},C,D,0-0\n{when},A,B,4-2"
    reading = read(content)
    assert [line.row for line in reading.lines] == [2, 3]
    assert list(map(str, reading.passed)) == ["Row 4: A 4 (win) v B 2 repeats row 2."]
    assert [line.row for line in read(content, separate=[4]).lines] == [2, 3, 4]


@pytest.mark.parametrize(
    ("content", "doubts"),
    [
        ("Home,Away,Winner\nA,B,A\nA,B,A", [3]),
        ("Round,Home,Away,Winner\n1,A,B,A\n1,B,A,A", [3]),
        ("Round,Home,Away,Winner,Notes\n1,A,B,A,Close\n1,A,B,A,Quick", [3]),
        ("Round,Game no,Home,Away,Winner\n1,1,A,B,A\n1,2,A,B,A", []),
    ],
)
def test_what_may_be_a_rematch_counts_and_is_pointed_out(content, doubts):
    reading = read(content)
    assert (len(reading.lines), [doubt.row for doubt in reading.doubts]) == (2, doubts)


PLAYERS = "Player 1,Warband 1,VP 1,Player 2,Warband 2,VP 2\n"


@pytest.mark.parametrize(
    ("rows", "known", "sides"),
    [
        ("Eve,Rat Men,2,Fay,Ghouls,0\nGus,Rat Men,1,Hal,Trolls,1", (), ("Eve", "Fay")),
        ("Eve,Skaven,2,Fay,Ghouls,0", (), ("Eve", "Fay")),
        ("Eve,Rat Men,2,Fay,Ghouls,0", (), ("Rat Men", "Ghouls")),
        ("Eve,Rat Men,2,Fay,Ghouls,0", ("eve",), ("Eve", "Fay")),
    ],
)
def test_players_name_the_teams_where_their_warbands_would_not_tell_them_apart(rows, known, sides):
    assert read(PLAYERS + rows, Background(teams=known)).lines[0].teams == sides


def test_a_warband_that_the_season_knows_keeps_its_name_and_a_second_player_is_pointed_out():
    rows = "Eve,Rat Men,2,Fay,Ghouls,0\nGus,Rat Men,1,Hal,Trolls,1"
    reading = read(PLAYERS + rows, Background(teams=("rat men",)))
    assert reading.lines[1].teams == ("Rat Men", "Trolls")
    assert "Rat Men has several players" in str(reading.doubts[0])


def test_ids_are_names_and_a_number_that_several_games_share_is_their_round():
    header = "gameNumber,player1_id,player2_id,score1,score2,player1Faction\n"
    lines = read(header + "1,007,008,5,4,Orcs\n1,009,010,0,3,Orcs\n2.0,007,010,1,1,Orcs\nKept by Ann").lines
    assert [(line.round, *line.teams) for line in lines] == [
        (1, "007", "008"),
        (1, "009", "010"),
        (2, "007", "010"),
    ]
    assert {line.round for line in read(header + "1,007,008,5,4,\n2,009,010,0,3,").lines} == {None}


@pytest.mark.parametrize(
    ("content", "meaning"),
    [
        ("P1,P2,Winner\nA,B,P2", "A v B (win)"),
        ("P1,P1 score,P2,P2 score\nA,1,B,0", "A 1 (win) v B 0"),
        ("Player 1,Player 2,Result\nA,B,Player 1 wins", "A (win) v B"),
        ("Home,Away,Result\nA,B,Victory", "A (win) v B"),
        ("Home,Away,Victory\nA,B,B", "A v B (win)"),
        ("Home,Away,Result\nA,B,½-½", "A (draw) v B (draw)"),
        ("Home,Away,Result\nA,B,½", "A (draw) v B (draw)"),
        ("Home,Away,Score\nA,B,1/2-1/2", "A (draw) v B (draw)"),
        ("Home;Away;Score 1;Score 2\nA;B;0,5;0,5", "A (draw) v B (draw)"),
    ],
)
def test_other_games_words_for_a_result_are_read(content, meaning):
    assert told(content) == [meaning]


def test_v_and_d_are_not_taken_for_an_unplayed_game_and_a_draw():
    assert "may be victory and defeat" in told("Home,Away,Result\nA,B,V\nA,C,D")[-1]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("Home,Away,Tore\nA,B,2-1", "“Tore”"),
        ("Home,Away,Sieger\nA,B,B", "“Sieger”"),
        ("Home,Away,Kills,Losses\nA,B,2,1", "“Kills”"),
        ("Home,,Away\nA,2:1,B", ": B "),
        ("Home,Away,Score,Notes\nA,B,1-0,\nA,C,,A won", "“Notes”"),
    ],
)
def test_results_under_an_unknown_heading_are_not_taken_for_unplayed_games(content, named):
    with pytest.raises(WhichColumnError, match=named):
        read(content)


def test_a_list_of_fixtures_is_still_one():
    assert told("Home,Away,Venue,Table\nA,B,The Crown,3") == ["A v B"]
    assert told("Home,Away,Score,Start,Ref\nA,B,1-0,19:00,1\nA,C,,19:30,2") == ["A 1 (win) v B 0", "A v C"]
    assert told("Home,Away,Ort\nA,B,Ulm", columns={"ort": "ignore"}) == ["A v B"]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("Home,Away,Tore\nA,B,2-1", {"Tore": "score"}),
        (
            "Unsere Liga\nHeim;Gast;x;y\nA;B;2;1",
            {"Heim": "team1", "Gast": "away", "c": "score1", "D": "score 2"},
        ),
        ("A,B,2-1", {0: "team 1", 1: "team 2", 2: "score"}),
        (PLAYERS + "A,Reds,2,B,Blues,1", {"Player 1": "team1", "Player 2": "team2"}),
    ],
)
def test_the_organiser_says_what_each_column_is(content, columns):
    assert told(content, columns=columns) == ["A 2 (win) v B 1"]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"Tor": "score"}, "no column “Tor”. The columns are “Home”, “Away”"),
        ({"C": "luck"}, "cannot be “luck”. It can be team1"),
        ({"x": "score"}, "Give its letter: C or D"),
        ({"C": "score", "D": "score"}, "mean the same"),
        ({"Home": "ignore"}, "No header was found that names the sides"),
    ],
)
def test_a_choice_of_columns_that_makes_no_sense_is_refused(columns, cause):
    with pytest.raises(SheetError, match=cause):
        read("Home,Away,x,x\nA,B,2,1", columns=columns)


def test_of_several_tabs_of_games_one_must_be_chosen_and_its_name_may_be_its_round():
    header = ["Home", "Away", "Score"]
    book = workbook(
        ["Rules"], **{"Round 1": [header, ["A", "B", "1-0"]], "Round 2": [header, ["C", "D", "0-0"]]}
    )
    with pytest.raises(WhichTabError, match="“Round 1”, “Round 2”"):
        read(book)
    assert [(line.round, line.teams) for line in read(book, tab="round 2").lines] == [(2, ("C", "D"))]
    with pytest.raises(SheetError, match=r"no tab “Final”\. The tabs are “Sheet”, “Round 1”"):
        read(book, tab="Final")


NIGHTS = [["2026-03-05", *"AB"], [None, *"CD"], ["2026-03-12", *"AC"], [None, *"BD"]]
MERGED = b'</sheetData><mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="A4:A5"/></mergeCells>'


@pytest.mark.django_db
@pytest.mark.parametrize(
    "content",
    [
        repacked(
            workbook(["Date", "Home", "Away"], *NIGHTS), lambda xml: xml.replace(b"</sheetData>", MERGED)
        ),
        "Date,Home,Away\n2026-03-05,A,B\n,C,D\n2026-03-12,A,C\n,B,D",
        "Date,Home,Away\n2026-03-05,,\n,A,B\n,C,D\n2026-03-12,,\n,A,C\n,B,D",
    ],
    ids=["merged", "saved as text", "above its games"],
)
def test_a_date_that_is_given_once_holds_for_its_night(content):
    imported(content)
    placed = Fixture.objects.order_by("pk").values_list("round__number", "due_at__day")
    assert list(placed) == [(1, 5), (1, 5), (2, 12), (2, 12)]


@pytest.mark.parametrize("row", ["1,,A,C,", "2,,C,D,1-0", "1,TBD,C,D,"])
def test_a_date_does_not_hold_for_a_game_to_be_arranged_or_for_another_round(row):
    assert read(f"Round,Date,Home,Away,Score\n1,2026-03-05,A,B,1-0\n{row}").lines[1].when is None


WINTER = Background(days=[date(2026, 11, 5), date(2027, 2, 18)])


@pytest.mark.parametrize(
    "cells",
    [
        ("17 Dec", "7 January"),
        ("17/12", "7/1"),
        ("12/17", "Thu 1/7"),
        ("17.12.", "7.1."),
        ("17-Dec", "Jan 7"),
    ],
)
def test_the_season_gives_a_date_its_year(cells):
    assert days(cells, WINTER) == ["2026-12-17", "2027-01-07"]


def test_the_other_dates_or_a_new_seasons_name_may_give_the_year():
    assert days(["3 Dec 2026", "7 Jan"]) == ["2026-12-03", "2027-01-07"]
    assert days(["5 March", "9 April"], Background("spring-2024")) == ["2024-03-05", "2024-04-09"]
    assert days(["9 Oct"], Background(days=[date(2026, 3, 5)], today=date(2026, 10, 20))) == ["2026-10-09"]


@pytest.mark.parametrize(
    ("cells", "season", "cause"),
    [
        (["5 March"], None, "has no year, and the season does not settle it"),
        (["5 July"], WINTER, "does not settle it"),
        (["29 Feb"], WINTER, "does not settle it"),
        (["5 Nov", "7 Jan"], Background("Winter 2026"), "does not settle it"),
        (["5 March"], Background(days=[date(2025, 2, 1), date(2026, 4, 1)]), "could be in 2025 or 2026"),
        (["March"], WINTER, "is not a date"),
    ],
)
def test_a_year_is_never_guessed(cells, season, cause):
    assert all(cause in problem for problem in days(cells, season))


def test_a_date_without_a_year_may_also_have_the_day_or_the_month_first():
    with pytest.raises(SheetError, match="the day or the month first"):
        days(["1/2"], WINTER)
    assert days(["1/2"], WINTER, dates="mdy") == ["2027-01-02"]


@pytest.mark.django_db
def test_a_date_without_a_year_finds_its_scheduled_fixture(season):
    scheduled = fixture(*teams(season, "AB"))
    done = imported(f"Date,Home,Away,Score\n{scheduled.local_time:%d %b},A,B,1-0", season.slug)
    assert ([row.status for row in done.rows], table(season)["A"]["won"]) == ([RowStatus.FILLS], 1)
