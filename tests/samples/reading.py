"""What any release must make of the samples. It may add keys and change words, and lose nothing."""

import json
from pathlib import Path

from django.test import Client
from django.utils.html import escape

from league.models import Feud, Knight, Season, Team, User
from matches.live.clocks import look_after
from matches.models import Fixture, LiveMatch, MatchRecord
from rules.engine.commentary import tell
from rules.engine.record import Record
from rules.registry import GAMES
from tests import live
from tests.club import check_access

KEPT = {
    Team: ("slug", "name", "gold", "shards", "rating"),
    Knight: ("name", "status", "xp_now", "games", "misses", "profile_now"),
    Fixture: ("status",),
    LiveMatch: ("state",),
    Feud: ("first", "second"),
}
ROW = ("rank", "played", "won", "drawn", "lost", "points", "score_for", "score_against")


def told(record):
    """The events that have a line of commentary."""
    return [line.event for line in tell(GAMES[record.game].commentary, record) if line.event is not None]


def organiser_client():
    client = Client()
    client.force_login(User.objects.get(username="organiser"))
    return client


def facts():
    """Each is one line, so that a difference is easy to read."""
    found, client = [], organiser_client()
    for model, names in KEPT.items():
        found += [f"{model.__name__} {row}" for row in model.objects.order_by("pk").values_list("pk", *names)]
    for season in Season.objects.order_by("pk"):
        for row in client.get(f"/api/v1/seasons/{season.slug}/standings/").json()["standings"]:
            found.append(f"Table {season.slug} {row['team']['slug']} {[row[name] for name in ROW]}")
    return found


def pages():
    yield from ("/", "/feuds/", "/admin/", "/admin/league/backups/", "/api/v1/events/")
    for season in Season.objects.all():
        yield from (f"/seasons/{season.slug}/{page}" for page in ("", "calendar.ics", "embed/"))
        yield f"/api/v1/seasons/{season.slug}/leaders/"
    for team in Team.objects.all():
        yield from (f"/teams/{team.slug}/", f"/admin/league/team/{team.pk}/change/")
    yield from (f"/knights/{knight.pk}/" for knight in Knight.objects.hired().filter(number__lte=2))
    for fixture in Fixture.objects.current():
        yield from (f"/fixtures/{fixture.pk}/", f"/api/v1/fixtures/{fixture.pk}/")
    for match in LiveMatch.objects.all():
        yield from (match.get_absolute_url(), f"/api/v1/matches/{match.pk}/")


def check_club(path):
    """In an installation that the sample has just been restored to."""
    sample = json.loads(Path(path).read_text(encoding="utf-8"))
    changed = sorted(set(sample["facts"]) ^ set(facts()))
    assert not changed, f"These are not as they were: {changed}"
    client = check_access(sample["held"])
    for page in pages():
        assert (status := client.get(page).status_code) == 200, f"{page} answers {status}"
    for stored in MatchRecord.objects.filter(result__standing=True):
        page, record = f"/fixtures/{stored.result.fixture_id}/", Record.from_json(stored.data)
        *_, verdict = tell(GAMES[record.game].commentary, record)
        assert escape(verdict.text) in client.get(page).text, f"{page} has no replay"

    match = {"id": sample["held"]["unfinished"]}
    row, coach = live.row(match), live.Player()
    if row.revision == row.rules.revision:
        coach.client = Client(headers={"Authorization": f"Bearer {sample['held']['coach_token']}"})
        live.play_on(match, coach)
        assert live.row(match).state == "finished", "The match in mid-game cannot be played to its end"
    else:
        look_after(match=row)
        assert live.row(match).state == "stuck", "The match under old rules has not gone to the organiser"
