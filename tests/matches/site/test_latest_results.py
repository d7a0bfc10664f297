"""The home page and a team's page list results in the order of play."""

from datetime import timedelta

import pytest

from matches.lineups.battle_report import Part
from matches.schedule.leavers import leave_season
from tests.battles import corrected
from tests.factories import fixture, score, teams


def test_a_walkover_is_not_among_the_results_before_its_day(season, organiser, client):
    a, b, c = teams(season, "ABC")
    missed = fixture(a, c, due=timedelta(days=-2))
    played, ahead = fixture(a, b), fixture(a, c, due=timedelta(days=7))
    score(played, 2, 1, by=organiser)
    leave_season(season=season, team=c, by=organiser, reason="Moved away")
    assert client.get("/").context["latest"] == [played, missed]
    page = client.get(f"/teams/{a.slug}/").context
    assert (list(page["results"]), list(page["coming"])) == ([played, missed], [ahead])


@pytest.mark.slow
def test_the_game_played_last_leads_whatever_its_round_or_a_later_amendment(season, organiser, client):
    a, b = teams(season, "AB")
    postponed, early = fixture(a, b, due=timedelta(days=-7)), fixture(a, b, due=timedelta(days=7))
    score(early, 2, 1, by=organiser)
    score(postponed, 2, 1, by=organiser)
    corrected(early, Part(score=1), Part(score=2), by=organiser)
    assert client.get("/").context["latest"] == [postponed, early]
    assert list(client.get(f"/teams/{a.slug}/").context["results"]) == [postponed, early]
