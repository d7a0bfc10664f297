"""An exported sheet imports to the same table."""

import csv
import io

import pytest

from league.models import Team
from matches.importing.exporting import export_results
from matches.models import Fixture, Round, Score
from tests.factories import feud_between, fixture, score, table, teams
from tests.sheets import imported

pytestmark = pytest.mark.django_db

NAMES = ["Sigmar's Öath & <Sons>", "=1+1", "Витязи", "Draw", "Bye", 'Smith, "Jones"; and Co', "'+44", "Total"]
FIGURES = ("rank", "played", "won", "drawn", "lost", "points", "score_for", "score_against", "form")


def figures(season):
    return {name: [row[key] for key in FIGURES] for name, row in table(season).items()}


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
