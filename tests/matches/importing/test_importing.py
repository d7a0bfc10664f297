"""Importing a sheet into a season, and importing it again."""

from datetime import timedelta

import pytest
from django.apps import apps

from league.errors import LeagueError
from league.models import LogLine, Season, Team
from matches.importing.history import RowStatus
from matches.importing.teams import merge_teams
from matches.models import Fixture, FixtureStatus, Result
from matches.results.voiding import void_result
from matches.schedule import due
from matches.worker.resolving import resolve_all_due
from tests.factories import StepFactory, approved, draft, fixture, present_state, reread, score, table, teams
from tests.sheets import imported

pytestmark = pytest.mark.django_db

HEADER = "Round,Date,Home,Away,Score\n"
# A and B end level on 6 points. A won their meeting, and B has the better difference.
TIED = HEADER + "1,,A,B,1-0\n1,,C,D,0-0\n2,,A,C,0-1\n2,,B,D,5-0\n3,,A,D,1-0\n3,,B,C,5-0\n"


def everything():
    models = [*apps.get_app_config("league").get_models(), *apps.get_app_config("matches").get_models()]
    return [list(model.objects.order_by("pk").values()) for model in models]


def statuses(done):
    return [row.status for row in done.rows]


def rounds():
    return list(Fixture.objects.order_by("pk").values_list("round__number", flat=True))


@pytest.mark.parametrize(("tiebreaker", "order"), [("head_to_head", "ABCD"), ("difference", "BACD")])
def test_a_sheet_makes_the_season_its_teams_and_its_table(organiser, tiebreaker, order):
    done = imported(TIED, points=[4, 2, 1], tiebreakers=[tiebreaker], by=organiser)
    assert [(name, row["points"]) for name, row in table(done.season).items()] == [
        *zip(order, (9, 9, 7, 4), strict=True)
    ]
    assert set(Team.objects.values_list("npc", "coach", "knights")) == {(False, None, None)}
    line = LogLine.objects.get(what__startswith="Imported")
    assert (line.by, line.why) == (organiser, "From results.csv")
    assert "4 teams, 6 results" in line.what


def test_the_game_is_the_usual_one_unless_the_season_or_the_organiser_has_another(season, monkeypatch):
    StepFactory(season=season, game="slam")
    monkeypatch.setattr("matches.importing.settings.USUAL_GAME", "quidditch")
    played = [imported(TIED, "new"), imported(TIED, season.slug), imported(TIED, "told", game="joust")]
    assert [{each.game for each in done.season.rounds.all()} for done in played] == [
        {"quidditch"},
        {"slam"},
        {"joust"},
    ]


def test_a_dry_run_shows_the_same_table_and_saves_nothing():
    before = everything()
    preview = imported(TIED, dry_run=True)
    assert everything() == before
    assert preview.standings == imported(TIED).standings


def test_every_bad_row_is_named_and_nothing_is_saved():
    rows = [f"A{row},B{row},,1-0" for row in range(2, 12)]
    rows[5], rows[7] = "A7,B7,,lots", "A9,B9,C9,1-0-0"
    before = everything()
    with pytest.raises(LeagueError, match=r"Row 7: “lots” is not a score.*\nRow 9: Joust is for two sides"):
        imported("\n".join(["Home,Away,Team 3,Score", *rows]), game="joust")
    assert everything() == before


def test_history_causes_no_income_experience_or_upkeep(season, owner):
    sides = approved(season, "A", coach=owner), approved(season, "B", npc=True)
    before = present_state(*sides)
    imported("Home,Away,Winner\na,b,A", season.slug, game="quidditch")
    assert present_state(*sides) == before
    assert (table(season)["A"]["won"], Result.objects.get().simulated) == (1, False)


@pytest.mark.parametrize(
    "content",
    [
        TIED,
        "Home,Away,Winner\nA,B,A\nA,B,A\nB,A,A\nA,B,\nA,B,",
        "Date,Home,Away,Score\n2026-03-01,A,B,1-0\n2026-03-01,A,B,1-0\n2026-03-08,A,B,",
        "Round,Home,Away,Score\n1,A,B,1-0\n1,A,B,1-0\n1,C,BYE,",
    ],
)
def test_every_row_counts_once_though_the_sheet_is_imported_twice(content):
    twice = {"separate": [3]}
    assert statuses(imported(content, choices=twice))[:2] == [RowStatus.RESULT] * 2
    before = everything()
    assert set(statuses(imported(content, choices=twice)) + statuses(imported(content))) == {RowStatus.THERE}
    assert everything() == before


@pytest.mark.parametrize("header", ["Round", "Date", "Notes"])
def test_a_later_version_adds_its_new_rows_and_fills_in_its_fixtures(header):
    one, two, three = ("2026-03-01", "2026-03-08", "2026-03-15") if header == "Date" else "123"
    imported(f"{header},Home,Away,Score\n{one},A,B,1-0\n{two},B,A,")
    done = imported(f"{header},Home,Away,Score\n{three},A,B,2-2\n{two},B,A,0-4\n{one},A,B,1-0")
    assert statuses(done) == [RowStatus.RESULT, RowStatus.FILLS, RowStatus.THERE]
    assert (table(done.season)["A"]["form"], rounds()) == ("WWD", [1, 2, 3])


@pytest.mark.parametrize("first", ["1,,A,B,1-0", ",2026-03-01,A,B,1-0"])
def test_a_sheet_of_only_the_new_weeks_games_adds_them(first):
    imported(HEADER + first)
    assert statuses(imported(HEADER + first.replace("1,", "8,", 1))) == [RowStatus.RESULT]


def test_a_mended_date_makes_no_second_game():
    imported(HEADER + ",2026-03-01,C,D,1-0\n,2026-03-02,A,B,1-0")
    assert set(statuses(imported(HEADER + ",2026-03-01,C,D,1-0\n,2026-03-12,A,B,1-0"))) == {RowStatus.THERE}


def test_a_row_that_disagrees_is_shown_and_the_result_stands():
    imported("Home,Away,Score\nA,B,1-0")
    done = imported("Home,Away,Score\nA,B,0-3\nA,C,1-1")
    assert statuses(done) == [RowStatus.HELD, RowStatus.RESULT]
    assert "Row 2: A 0 v B 3 (win) disagrees with the result that stands, A 1 (win) v B 0" in done.remarks[0]
    assert table(done.season)["A"]["won"] == 1
    assert statuses(imported("Round,Home,Away,Score\n3,A,B,0-3")) == [RowStatus.RESULT]


def test_a_result_that_was_voided_or_amended_does_not_come_back(organiser):
    imported(TIED, game="joust")
    voided, amended = Fixture.objects.all()[:2]
    void_result(fixture=voided, by=organiser, reason="Wrong night")
    score(amended, 2, 0, by=organiser)
    before = everything()
    assert [row.why for row in imported(TIED).held] == [
        "A 1 (win) v B 0 has been voided since.",
        "C 0 (draw) v D 0 (draw) has been corrected since, to C 2 (win) v D 0.",
    ]
    assert everything() == before
    assert statuses(imported(TIED.replace("A,B,1-0", "A,B,1-2")))[0] == RowStatus.FILLS
    assert list(voided.results.values_list("version", "standing")) == [(1, False), (2, True)]


def test_a_result_lands_on_its_scheduled_fixture_with_the_scores_on_the_right_sides(season):
    a, b = teams(season, "AB")
    first, second, third = (fixture(*sides, due=timedelta(days=9)) for sides in ((a, b), (b, a), (a, b)))
    imported("Round,Home,Away,Score\n3,B,A,7-2", season.slug)
    imported("Home,Away,Score\nB,A,7-2\nB,A,5-1", season.slug)
    assert [[part and part.score for _, part in reread(each).lines] for each in (first, second, third)] == [
        [None, None],
        [5, 1],
        [2, 7],
    ]


@pytest.mark.parametrize(
    ("state", "why"), [({"reported": True}, "report"), ({"status": "void"}, "called off")]
)
def test_a_reported_or_called_off_fixture_is_left_alone(season, state, why):
    fixture(*teams(season, "AB"))
    Fixture.objects.update(**state)
    (row,) = imported(HEADER + "1,,A,B,1-0", season.slug).held
    assert why in row.why
    assert not Result.objects.exists()


def test_no_worker_plays_or_forfeits_an_imported_fixture_even_after_a_voiding(season, organiser):
    teams(season, "AB", npc=True)
    Season.objects.update(at_deadline="forfeit")
    imported(HEADER + "1,2020-03-01,A,B,1-0\n2,2020-03-08,B,A,\n2,2020-03-08,C,D,", season.slug, game="joust")
    void_result(fixture=Fixture.objects.first(), by=organiser, reason="Wrong night")
    assert (due.count_due(), list(resolve_all_due())) == (0, [])
    assert {(each.status, each.on_table, each.deadline) for each in Fixture.objects.all()} == {
        (FixtureStatus.UNPLAYED, True, None)
    }


@pytest.mark.parametrize(
    ("days", "expected"),
    [(["", "", "", ""], [1, 1, 2, 3]), ([1, 2, 3, 3], [1, 1, 2, 2]), ([15, 8, 1, 1], [3, 2, 1, 1])],
)
def test_without_rounds_one_lasts_until_a_team_plays_on_another_day(days, expected):
    dates = [day and f"{day} March 2026" for day in days]
    imported(HEADER + ",{},A,B,\n,{},C,D,\n,{},A,C,\n,{},A,D,".format(*dates))
    assert rounds() == expected


def test_a_round_may_hold_several_games_and_takes_in_a_row_of_its_day():
    imported("Round,Date,Home,Away,Game\n,2026-03-01,A,B,Joust\n4,2026-03-01,C,D,Slam\n4,,A,C,Rings")
    assert list(Fixture.objects.values_list("round__number", "round__game")) == [
        (4, "joust"),
        (4, "slam"),
        (4, "rings"),
    ]


def test_a_misspelling_is_pointed_out_and_merged_only_when_asked_and_then_for_good():
    content = "Home,Away,Score\nGilded Spur,Rats,1-0\nGILDED  SPUR,Owls,1-0\nGuilded Spur,Rats,2-0"
    assert imported(content, dry_run=True).lookup.lookalikes == {"Guilded Spur": "Gilded Spur"}
    done = imported(content, merges={"Guilded Spur": "Gilded Spur"})
    assert {name: row["played"] for name, row in table(done.season).items()} == {
        "Gilded Spur": 3,
        "Rats": 2,
        "Owls": 1,
    }
    Team.objects.filter(name="Rats").update(name="The Rats of Nuln")
    assert imported(content).changes == []


def test_a_misspelling_that_was_imported_as_a_team_can_be_merged_afterwards():
    content = "Home,Away,Score\nSpur,Rats,1-0\nSpurr,Rats,2-0"
    imported(content)
    done = imported(content, merges={"Spurr": "Spur"})
    assert (done.changes, list(table(done.season))) == (["1 merged name"], ["Spur", "Rats"])
    assert table(done.season)["Spur"]["score_for"] == 3
    assert imported(content, merges={"Spurr": "Spur"}).changes == []


@pytest.mark.parametrize(
    ("merges", "cause"),
    [
        ({"A": "B"}, "Row 2: .* one team on two sides"),
        ({"A": "C", "C": "A"}, "in a circle"),
        ({"A": "Z"}, "“Z” cannot be merged"),
        ({"Real": "A"}, "it has its own"),
    ],
)
def test_a_merge_that_makes_no_sense_is_refused(season, merges, cause):
    approved(season, "Real")
    with pytest.raises(LeagueError, match=cause):
        imported(TIED, season.slug, merges=merges)
    assert Team.objects.count() == 1


def test_a_coachs_new_roster_can_take_over_an_imported_team(owner):
    season = imported(TIED).season
    old = Team.objects.get(name="A")
    with pytest.raises(LeagueError, match="against each other"):
        merge_teams(team=old, into=Team.objects.get(name="B"), by=None)
    team = merge_teams(team=old, into=approved(season, "A again", coach=owner), keep_name=True, by=None)
    assert (team.slug, team.knights.count(), team.coach, table(season)["A"]["won"]) == ("a", 3, owner, 2)
    assert imported(TIED).changes == []


def test_a_roster_that_waits_for_approval_is_not_doubled(season):
    draft(season, "a")
    with pytest.raises(LeagueError, match="A has a roster that is not approved"):
        imported(TIED, season.slug)


def test_a_finished_season_takes_nothing_new(season):
    Season.objects.update(finished=True)
    with pytest.raises(LeagueError, match="is finished"):
        imported(TIED, season.slug)
    assert not Team.objects.exists()
