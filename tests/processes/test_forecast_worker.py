from tests.installation import get_json
from tests.servers import wait_for

DEMO = ("demo", "--teams", 2, "--games", "rings", "--seed", 1, "--due")
A_RETURN_MATCH = """
from datetime import timedelta
from django.utils import timezone
from league.models import Season
from matches.schedule.scheduling import insert_round
season, later = Season.objects.get(), timezone.now() + timedelta(days=1)
meetings = [list(season.teams.all())]
insert_round(season=season, game="rings", options={}, starts_at=later, meetings=meetings, by=None)
"""


def test_serve_plays_what_is_due_and_then_works_out_the_odds(installation):
    installation.run(*DEMO)
    installation.python(A_RETURN_MATCH)
    address = installation.serve()
    forecast = f"{address}/api/v1/seasons/demo/forecast/"
    assert get_json(forecast) == {"status": "pending"}
    # The season may change after the first look, and only another look asks for newer odds.
    odds = wait_for(lambda: (odds := get_json(forecast)).get("outdated") is False and odds, "the odds")
    assert [row["method"] for row in odds["fixtures"]] == ["engine"]
    assert sum(row["points"] for row in odds["teams"]) > 0
    assert "Traceback" not in installation.output
