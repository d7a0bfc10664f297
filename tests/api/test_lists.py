from base64 import b64encode
from hashlib import sha256
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Announcement, Cause, Deed
from matches.corrections.entries import enter_injury
from matches.models import Round
from matches.results.voiding import void_result
from rules.campaign.injuries import by_result
from tests.factories import SeasonFactory, StepFactory, approved, draft, fixture, knight_of, teams, unhorse

LISTS = ("seasons", "teams", "knights", "injuries", "feuds", "fixtures")


@pytest.fixture
def league(season, owner):
    StepFactory(season=season)
    a, b, c = approved(season, "A", coach=owner), approved(season, "B"), approved(season, "C", npc=True)
    played = unhorse(a, b, (1, 1))
    fixture(b, c, game="rings")
    unhorse(*teams(SeasonFactory(slug="other"), "XY"), (1, 2))
    return played


def results(client, path):
    response = client.get(f"/api/v1/{path}")
    assert response.status_code == 200, response.text
    return response.json()["results"]


@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_paged_and_each_item_has_its_own_route(client, league, name):
    url, seen = f"/api/v1/{name}/?page_size=1", []
    while url:
        page = client.get(url).json()
        assert (list(page), len(page["results"]), bool(page["previous"])) == (
            ["next", "previous", "results"],
            1,
            bool(seen),
        )
        url, seen = page["next"], seen + page["results"]
    assert seen == results(client, f"{name}/")
    assert client.get(f"/api/v1/{name}/{seen[-1].get('slug') or seen[-1]['id']}/").json() == seen[-1]


@pytest.mark.slow
@pytest.mark.parametrize("name", LISTS)
def test_a_list_asks_the_same_number_of_queries_however_long(client, league, owner, name):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            return len(results(client, f"{name}/")), len(captured)

    short = queries()
    for _ in range(3):
        unhorse(*teams(StepFactory(season=SeasonFactory()).season, "PQ", coach=owner), (1, 3))
    long = queries()
    assert (long[0] > short[0], long[1]) == (True, short[1])


FILTERED = [
    ("teams/?season=other", 2),
    ("teams/?npc=true", 1),
    ("teams/?npc=false", 4),
    ("knights/?season=other", 6),
    ("knights/?team=b&status=active", 2),
    ("injuries/?season=other", 1),
    ("injuries/?team=a", 0),
    ("feuds/?season=other", 1),
    ("feuds/?team=b&open=true", 1),
    ("feuds/?team=c", 0),
    ("feuds/?open=false", 0),
    ("fixtures/?settlement=false", 3),
    ("fixtures/?settlement=true", 0),
    ("fixtures/?season=other", 1),
    ("fixtures/?team=b", 2),
    ("fixtures/?team=b&round=2", 1),
    ("fixtures/?status=unplayed", 1),
    ("fixtures/?game=joust", 2),
]


def test_a_filter_narrows_a_list(client, league):
    for path, count in FILTERED:
        assert len(results(client, path)) == count, path


BAD_PARAMETERS = [
    *(
        "season=nowhere",
        "team=nobody",
        "round=x",
        "round=0",
        "round=1.5",
        f"round={10**30}",
        "status=lost",
    ),
    *("page_size=0", "page_size=501", "page_size=x", "cursor=x", "format=xml", "page=2", "seasn=demo"),
    *(f"cursor={b64encode(position).decode()}" for position in (b"p=abc", b"p=" + b"9" * 40, b"o=-1")),
]


def test_a_bad_parameter_is_400_and_is_named(client, league):
    for query in BAD_PARAMETERS:
        response = client.get(f"/api/v1/fixtures/?{query}")
        assert (response.status_code, list(response.json()["errors"])) == (400, [query.partition("=")[0]]), (
            query
        )


BAD_ADDRESSES = [
    ("knights/x/", 404),
    (f"knights/{10**30}/", 404),
    ("nothing/", 404),
    ("teams/%00/", 400),
    ("teams/?season=%00", 400),
]


def test_a_bad_address_is_refused_in_json(client, league):
    for path, status in BAD_ADDRESSES:
        response = client.get(f"/api/v1/{path}")
        assert (response.status_code, "detail" in response.json()) == (status, True), path


def test_nothing_can_be_written(league, organiser, signed_in):
    client = signed_in(organiser)
    refusals = [
        client.post("/api/v1/teams/"),
        client.patch("/api/v1/teams/a/"),
        client.delete("/api/v1/teams/a/"),
    ]
    assert [each.status_code for each in refusals] == [405] * 3


def test_a_fixture_and_its_injury_tell_what_happened(client, league):
    played, unplayed = results(client, "fixtures/?team=b")
    assert [
        (side["team"]["slug"], side["outcome"], side["score"]) for side in played["sides"] + unplayed["sides"]
    ] == [
        ("a", "win", 10),
        ("b", "loss", 0),
        ("b", None, None),
        ("c", None, None),
    ]
    (death,) = results(client, "injuries/?team=b")
    assert (death["name"], death["fate"], death["by"]["name"], death["fixture"]) == (
        "Dead",
        "dead",
        "A 1",
        played["id"],
    )
    assert client.get(f"/api/v1/knights/{death['knight']['id']}/").json()["status"] == "dead"
    assert client.get(f"/api/v1/fixtures/{played['id']}/record/").json()["result"]["scores"] == [10, 0]
    assert client.get(f"/api/v1/fixtures/{unplayed['id']}/record/").status_code == 404


def test_a_voided_injury_is_not_listed_and_an_entered_one_has_no_fixture(client, league, organiser):
    void_result(fixture=league, by=organiser, reason="Wrong")
    enter_injury(
        knight=knight_of(league.lines[1][0]), harm=by_result("leg_wound"), reason="Fell", by=organiser
    )
    assert [
        (each["effect"], each["fixture"], each["by"]) for each in results(client, "injuries/?team=b")
    ] == [("−1 M", None, None)]
    assert client.get(f"/api/v1/fixtures/{league.pk}/record/").status_code == 404


def test_drafts_private_seasons_and_secrets_are_in_no_reply(client, league, season, rival):
    hidden = draft(season, "Hush", coach=rival)
    private = SeasonFactory(name="Hush", slug="hush", public=False)
    match = unhorse(*teams(private, ["Hush A", "Hush B"]), (1, 1))
    replies = "".join(client.get(f"/api/v1/{name}/").text for name in LISTS)
    assert "hush" not in replies.lower()
    assert season.secret not in replies
    items = (
        f"teams/{hidden.slug}",
        f"knights/{hidden.knights.first().pk}",
        f"fixtures/{match.pk}/record",
        "seasons/hush",
    )
    assert [client.get(f"/api/v1/{item}/").status_code for item in items] == [404] * 4
    assert client.get("/api/v1/teams/?season=hush").json() == client.get("/api/v1/teams/?season=none").json()


def test_a_season_has_its_house_rules_and_its_latest_announcements(client, season):
    season.house_rules = "No <b>slings</b>."
    season.save()
    for each, count in ((season, 21), (SeasonFactory(), 1)):
        Announcement.objects.bulk_create(Announcement(season=each, title=str(n)) for n in range(count))
    first, second = results(client, "seasons/")
    assert (first["house_rules"], first["public"], first["finished"]) == ("No <b>slings</b>.", True, False)
    assert [each["title"] for each in first["announcements"]] == [str(n) for n in range(20, 0, -1)]
    assert len(second["announcements"]) == 1


def test_a_fixture_has_its_rounds_venue_and_scenario_and_its_seed_only_once_played(client, league):
    Round.objects.update(venue="The Hall", scenario="Skirmish")
    played, unplayed = results(client, "fixtures/?team=b")
    assert (unplayed["venue"], unplayed["scenario"], unplayed["seed"]) == ("The Hall", "Skirmish", None)
    assert sha256(played["seed"].encode()).hexdigest() == played["seed_hash"] != unplayed["seed_hash"]


def test_a_teams_arms_are_an_address_that_gives_a_picture(client, league):
    address = client.get("/api/v1/teams/a/").json()["arms"]
    assert (address.startswith("http://testserver/"), "<svg" in client.get(address).text) == (True, True)


def test_a_knights_deeds_in_a_private_season_are_for_its_members(client, league, organiser, signed_in):
    Cause.objects.filter(result__fixture=league).update(season=SeasonFactory(slug="hush", public=False))
    url = f"/api/v1/knights/{Deed.objects.filter(knight__team__slug='a').first().knight_id}/"
    assert ["hush" in each.get(url).text for each in (client, signed_in(organiser))] == [False, True]


def test_the_schema_is_valid_and_covers_every_route(client, db):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    assert {
        f"/api/v1/{name}/" for name in (*LISTS, "seasons/{slug}/standings", "fixtures/{id}/record")
    } <= set(paths)
    assert "https://" not in client.get("/api/v1/docs/").text
