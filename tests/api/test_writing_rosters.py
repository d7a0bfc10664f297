"""Submitting a roster through the API, with a coach's rights and no more."""

import pytest

from league.admin.base import admin_url
from league.models import LogLine, Revision, Team
from league.rosters.approval import approve_roster, return_roster
from league.rosters.revisions.sending import approve_revision, pending_revision, return_revision
from tests.api_clients import Bot, roster
from tests.browsing import Tab
from tests.factories import SeasonFactory, approved

NAME = "Sigmar's Öath & <Sons>"
SHEET = "Name,M,WS,BS,S,T,W,I,A,Ld\n" + "".join(f"{name},4,3,3,3,3,1,3,1,7\n" for name in ("Ян", "=1+1", "C"))


@pytest.fixture
def bot(owner):
    return Bot(owner)


@pytest.fixture
def team(bot, season, organiser):
    made = bot.post("rosters/", {"season": season.slug, "roster": roster("Reds")}).json()
    return approve_roster(team=Team.objects.get(pk=made["id"]), by=organiser)


@pytest.mark.slow
def test_a_roster_is_submitted_returned_sent_again_and_approved(bot, season, owner, organiser):
    body = {"season": season.slug, "roster": roster(NAME) | {"coach": "organiser", "status": "approved"}}
    made = bot.post("rosters/", body)
    team, route = Team.objects.get(), f"rosters/{made.json()['id']}/"
    assert (made.status_code, made.json()["slug"]) == (201, None)
    assert (team.name, team.coach, team.status, team.knights.count()) == (NAME, owner, "submitted", 3)
    assert {(line.by, line.via) for line in LogLine.objects.filter(teams=team)} == {(owner, "api")}
    assert bot.post("rosters/", body).status_code == 409
    assert bot.post(route, {"roster": SHEET}, method="put").status_code == 409

    return_roster(team=team, reason="Too plain", by=organiser)
    assert bot.get(route).json()["returned_because"] == "Too plain"
    assert bot.post(route, {"roster": SHEET}, method="put").json()["status"] == "submitted"
    approve_roster(team=team, by=organiser)
    (mine,) = bot.get("me/").json()["rosters"]
    assert (mine["name"], mine["status"]) == (NAME, "approved")
    knights = bot.get(f"knights/?team={mine['slug']}").json()["results"]
    assert [knight["name"] for knight in knights] == ["Ян", "=1+1", "C"]


@pytest.mark.slow
def test_a_roster_that_the_admin_would_refuse_leaves_nothing(bot, season):
    approved(season, "Taken")
    closed, private = SeasonFactory(open_for_rosters=False), SeasonFactory(public=False)
    before = Team.objects.count(), LogLine.objects.count()
    for body, cause in (
        ({"season": closed.slug}, "closed to new rosters"),
        ({"season": private.slug}, "season: There is no season with that slug."),
        ({"season": "none"}, "season: There is no season with that slug."),
        ({"roster": roster("Few", "A")}, "at least 3"),
        ({"name": "TAKEN"}, "has that name"),
        ({"roster": SHEET}, "name: The file does not name its team"),
        ({"roster": {"name": "Bare", "knights": [{"name": "A"}]}}, "roster: Knight 1 (A): M is missing."),
        ({"roster": roster("\ud800")}, "cannot be printed"),
        ({"roster": 7}, "roster: Give a roster"),
        ({"coach": "rival"}, "no key"),
    ):
        response = bot.post("rosters/", {"season": season.slug, "roster": roster("Reds")} | body)
        assert response.status_code == 400, cause
        assert cause in response.json()["detail"]
    assert (Team.objects.count(), LogLine.objects.count()) == before


def test_a_roster_is_taken_for_a_team_that_came_from_a_results_sheet(bot, season, owner):
    Team.objects.create(season=season, name="Reds", coach=owner, status="approved")
    assert bot.post("rosters/", {"season": season.slug, "roster": roster("Reds")}).status_code == 201


@pytest.mark.slow
def test_a_revision_is_previewed_sent_once_and_waits_for_the_organiser(bot, team, owner, organiser):
    route, body = "teams/reds/revision/", {"roster": roster("Reds", "Anna", "Bern", "Dora"), "note": "Hired"}
    body["roster"]["knights"][2] |= {"WS": 5, "type": "Troll"}
    preview = bot.post(route, body | {"preview": True}).json()
    assert (preview["matches"], preview["leaving"], preview["submitted"]) == (["1", "2", "new"], [3], False)
    assert bot.get(route).status_code == 404

    sent = bot.post(route, body)
    assert (sent.status_code, sent.json()) == (201, preview | {"submitted": True})
    assert (LogLine.objects.first().by, LogLine.objects.first().via) == (owner, "api")
    assert bot.post(route, body).status_code == 409
    assert (Revision.objects.count(), team.knights.count()) == (1, 3)

    return_revision(revision=pending_revision(team), reason="No trolls", by=organiser)
    assert bot.get(route).json()["returned_because"] == "No trolls"
    assert bot.post(route, body | {"leaving": []}).status_code == 201
    approve_revision(revision=pending_revision(team), by=organiser)
    assert team.knights.filter(status="active").count() == 4
    lines = LogLine.objects.count()
    late = bot.post(route, body | {"leaving": []})
    assert (late.status_code, late.json()["changes"], LogLine.objects.count()) == (200, [], lines)


@pytest.mark.slow
def test_a_coach_says_who_is_who_and_can_withdraw_the_changes(bot, team):
    route, body = "teams/reds/revision/", {"roster": roster("Reds", "Anna", "Bern", "Dora")}
    for wrong, cause in (
        ({"matches": ["1"]}, "has 3 models"),
        ({"matches": ["1", "2", "9"]}, "no knight 9"),
        ({"matches": ["1", "1", "new"]}, "chosen for 2 models"),
        ({"leaving": [1]}, "cannot leave"),
    ):
        assert cause in bot.post(route, body | wrong).json()["detail"]
    (change,) = bot.post(route, body | {"matches": ["1", "2", "3"]}).json()["changes"]
    assert "Dora" in change["what"][0]
    first, again = (bot.post(route, method="delete", key="k") for _ in range(2))
    assert (first.status_code, again.status_code, pending_revision(team)) == (204, 204, None)


def test_a_rival_reads_and_changes_no_roster_of_another(bot, team, rival, season):
    bot.post("teams/reds/revision/", {"roster": roster("Reds", *"ABCD")})
    other, body, lines = Bot(rival), {"roster": roster("Reds", *"WXYZ")}, LogLine.objects.count()

    def statuses():
        revision, draft = "teams/reds/revision/", f"rosters/{team.pk}/"
        asked = other.get(revision), other.post(revision, body), other.post(revision, method="delete")
        return [
            each.status_code for each in (*asked, other.get(draft), other.post(draft, body, method="put"))
        ]

    assert statuses() == [403, 403, 403, 404, 404]
    season.public = False
    season.save()
    assert statuses() == [404] * 5
    assert LogLine.objects.count() == lines


@pytest.mark.slow
def test_a_draft_that_was_edited_in_the_admin_is_replaced_only_as_it_was_last_read(
    bot, season, owner, signed_in
):
    body = {"roster": roster("Reds")}
    route = f"rosters/{bot.post('rosters/', body | {'season': season.slug}).json()['id']}/"
    return_roster(team=(team := Team.objects.get()), reason="Too plain")
    old = bot.get(route)["ETag"]
    assert Tab(signed_in(owner), admin_url(team)).save(**{"knights-0-name": "Renamed"})
    assert [bot.post(route, body, method="put", seen=seen).status_code for seen in (None, old)] == [409, 412]
    assert team.knights.filter(name="Renamed").exists()
    assert bot.post(route, body, method="put", seen=f"W/{bot.get(route)['ETag']}").status_code == 200


@pytest.mark.slow
def test_changes_that_another_has_sent_are_replaced_or_withdrawn_only_once_read(bot, team, organiser):
    route, body = "teams/reds/revision/", {"roster": roster("Reds", *"ABCD"), "note": "Mine"}
    assert bot.post(route, body).status_code == 201
    old, other = bot.get(route)["ETag"], Bot(organiser)
    assert other.post(route, body | {"note": "Theirs"}, seen=old).status_code == 201
    for method in ("post", "delete"):
        assert [bot.post(route, body, method=method, seen=seen).status_code for seen in (None, old)] == [
            409,
            412,
        ]
    assert pending_revision(team).note == "Theirs"
    assert bot.post(route, body, seen=bot.get(route)["ETag"]).status_code == 201
    last = bot.get(route)["ETag"]
    assert bot.post(route, method="delete").status_code == 204
    assert bot.post(route, body, seen=last).status_code == 412
