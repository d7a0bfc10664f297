"""An exported sheet imports to the same table."""

import csv
import io

import pytest

from league.errors import LeagueError
from league.models import Season, Team
from matches.importing.exporting import export_results
from matches.models import Bye, Fixture, Round, Score
from matches.schedule.leavers import leave_season
from matches.standings.points import give_bonus, set_game_points, undo_bonus
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import approved, feud_between, fixture, score, table, teams
from tests.formats import club, play_out, weekly
from tests.sheets import imported

pytestmark = pytest.mark.django_db

NAMES = ["Sigmar's Öath & <Sons>", "=1+1", "Витязи", "Draw", "Bye", 'Smith, "Jones"; and Co', "'+44", "Total"]
FIGURES = ("rank", "played", "won", "drawn", "lost", "points", "score_for", "score_against", "form")


def figures(season):
    return {name: [row[key] for key in FIGURES] for name, row in table(season).items()}


@pytest.mark.slow
def test_awkward_names_many_sides_shared_wins_forfeits_and_fixtures_all_read_back(season, organiser):
    a, b, c, d, e, f, g, h = teams(season, NAMES)
    score(fixture(a, b, style="empire", war=True), 3, 1, by=organiser)
    score(fixture(d, e), 2, 2, by=organiser)
    score(fixture(b, c, d, game="rings"), 4, 4, 1, by=organiser)
    score(fixture(g, h), None, 0, by=organiser)
    score(fixture(f, c), None, None, by=organiser)
    score(fixture(f, b, h, game="rings"), 5, None, 2, by=organiser)
    allies = score(fixture(a, f, g, game="rings"), 1, 2, 3, by=organiser)
    allies.scores.exclude(team=g).update(outcome="win", casualties=2)
    allies.scores.filter(team=g).update(outcome="loss")
    score(fixture(c, e), 1, 0, by=organiser).scores.update(score=None)
    fixture(h, a)
    text = export_results(season)
    copy = imported(text.encode("utf-8-sig"), "copy").season
    assert figures(copy) == figures(season)
    assert sorted(export_results(copy).splitlines()) == sorted(text.splitlines())
    assert set(copy.teams.values_list("name", flat=True)) == set(NAMES)
    assert all(slug.isascii() and slug for slug in Team.objects.values_list("slug", flat=True))
    assert not [
        cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+-@"))
    ]
    assert imported(text, season.slug).changes == []


def test_play_offs_settlements_and_called_off_games_do_not_come_back_as_league_games(season, organiser):
    a, b = teams(season, "AB")
    offer = feud_between(a, b).offers.create(by=a, to=b, game="joust", status="accepted")
    final, settlement, off = (fixture(a, b) for _ in range(3))
    score(final, 0, 9, by=organiser)
    score(settlement, 0, 9, by=organiser)
    Round.objects.filter(pk=final.round_id).update(playoff=True)
    Round.objects.filter(pk=settlement.round_id).update(settles=offer)
    Fixture.objects.filter(pk=off.pk).update(status="void")
    done = imported(export_results(season), "copy")
    assert [remark.row for remark in done.reading.passed] == [3, 4, 5]
    assert Score.objects.filter(team__season=done.season).count() == 2


def test_a_scenario_is_kept():
    season = imported("Home,Away,Winner,Scenario\nA,B,A,Wyrdstone Hunt").season
    assert next(csv.DictReader(io.StringIO(export_results(season))))["Scenario"] == "Wyrdstone Hunt"


def whole_table(season):
    """All but what belongs to a team and not to the season."""
    return [(name, row | {"team": None}) for name, row in table(Season.objects.get(pk=season.pk)).items()]


def reads_back(season):
    text = export_results(Season.objects.get(pk=season.pk))
    done = imported(text.encode("utf-8-sig"), "copy")
    assert whole_table(done.season) == whole_table(season)
    assert imported(text, "copy").changes == imported(text, season.slug).changes == []
    return done


def test_bonuses_and_the_cap_on_open_play_read_back(season, organiser):
    a, b, c = teams(season, "ABC")
    Season.objects.update(games_a_round=2, points_win=5, tiebreakers=["wins"])
    set_game_points(season=season, game="slam", points={"win": 7, "loss": -1}, by=organiser)
    played = [
        fixture(a, b),
        fixture(a, c, game="slam"),
        fixture(a, b),
        fixture(a, b),
        fixture(b, c, game="slam"),
    ]
    for at, each in enumerate(played):
        score(each, 2, 1, by=organiser)
        Round.objects.filter(pk=each.round_id).update(number=1, key=f"game-{at}", open_play=True)
    Fixture.objects.update(due_at=played[0].due_at)
    for team, points, reason in [
        (b, 2, "Painted"),
        (b, 2, "Painted"),
        (c, -3, "=Late; twice"),
        (a, 9, "Oops"),
    ]:
        bonus = give_bonus(season=season, team=team, points=points, reason=reason, by=organiser)
    undo_bonus(bonus=bonus, reason="Wrong team", by=organiser)
    copy = reads_back(season).season
    assert {name: (row["points"], row["uncounted"]) for name, row in table(copy).items()} == {
        "A": (12, 2),
        "B": (4, 2),
        "C": (-5, 0),
    }
    assert not copy.rounds.open_now().exists()


@pytest.mark.slow
def test_leavers_npcs_a_new_start_and_a_team_without_games_read_back(season, organiser):
    a, b, gone, struck, old, new, _ = teams(season, ["A", "B", "Gone", "Struck", "Old", "New", "Idle"])
    for sides in ((a, b), (gone, a), (struck, b), (old, a), (new, b)):
        score(fixture(*sides), 2, 1, by=organiser)
    score(fixture(struck, a, b, game="rings"), 3, 2, 1, by=organiser)
    Bye.objects.filter(team__in=[old, new]).delete()
    Season.objects.update(npcs_placed=False)
    Team.objects.filter(pk=b.pk).update(npc=True)
    season.entries.filter(team__in=[gone, struck, old]).update(left=True)
    season.entries.filter(team=struck).update(struck=True)
    season.restarts.create(old=old, new=new, keeps_points=True, done=True, by=organiser)
    assert table(reads_back(season).season)["New"]["won"] == 2


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["forfeit", "strike"])
def test_a_season_in_which_a_joiner_took_a_leavers_place_reads_back(season, organiser, policy):
    *_, leaver = club(season, "ABCDF", on_leaving=policy, points_bye=1)
    weekly(season)
    play_out(Fixture.objects.filter(sides__team=leaver).first().round.fixtures, organiser)
    leave_season(season=season, team=leaver, by=organiser, reason="Moved away")
    approved(season, "L")
    run_timed_jobs()
    play_out(Fixture.objects.all(), organiser)
    copy = reads_back(season).season
    assert sum(row["uncounted"] for row in table(copy).values()) == (policy == "forfeit")


def test_an_old_export_undoes_nothing_in_its_own_season(season, organiser):
    a, b = teams(season, "AB")
    score(fixture(a, b), 1, 0, by=organiser)
    Season.objects.update(points_win=5)
    bonus = give_bonus(season=season, team=b, points=1, reason="Cake", by=organiser)
    text = export_results(Season.objects.get(pk=season.pk))
    Season.objects.update(points_win=4)
    undo_bonus(bonus=bonus, reason="Stale", by=organiser)
    done = imported(text, season.slug)
    assert (done.changes, [row["points"] for row in table(Season.objects.get(pk=season.pk)).values()]) == (
        [],
        [4, 0],
    )
    assert "“points_win = 5”, since" in done.remarks[-1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",,setting,,secret = 1", "no setting “secret”"),
        (",,setting,,games_a_round = 0", "greater than or equal to 1"),
        (",,setting,,tiebreakers = luck", "no tie-breaker “luck”"),
        (",,setting,,joust.win = 5000", "Give points from"),
        ("A,,bonus or penalty,lots,Cake", "not a whole number of bonus points"),
        ("A,,bonus or penalty,1,", "Give a reason"),
        (",,has left,,", "needs a side's name"),
    ],
)
def test_a_bad_bonus_or_setting_is_named_and_nothing_is_saved(row, cause):
    with pytest.raises(LeagueError, match=f"Row 3: .*{cause}"):
        imported(f"Team 1,Team 2,Status,Bonus points,Details\nA,B,unplayed,,\n{row}")
    assert not Season.objects.exists()
