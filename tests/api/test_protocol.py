"""CORS, caching, limits and errors: what holds for every route."""

import re
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from environ import Env
from rest_framework.exceptions import ValidationError

from api.http.limits import RateLimit
from api.http.middleware import LARGEST_BODY
from api.http.protocol import error_response
from api.index import whole_schema
from league.project.limit_settings import proxy_networks, requests_a_minute
from tests.factories import knight_of, teams, unhorse

ELSEWHERE = {"Origin": "https://club.example"}
SEASONS = "/api/v1/seasons/"


@pytest.fixture
def reads(season):
    a, b = teams(season, "AB")
    match = unhorse(a, b, (1, 1))
    lists = ("", "seasons/", "teams/", "knights/", "injuries/", "feuds/", "fixtures/", "schema/")
    table = f"seasons/{season.slug}/standings/"
    items = ("teams/a/", f"knights/{knight_of(a).pk}/", f"fixtures/{match.pk}/record/", table)
    return [
        *(f"/api/v1/{path}" for path in (*lists, *items, f"{table}?format=csv")),
        *(f"/seasons/{season.slug}/calendar.ics", "/teams/a/calendar.ics"),
    ]


@pytest.mark.slow
def test_every_read_is_304_for_its_etag_even_when_a_proxy_has_weakened_it(client, reads):
    for url in reads:
        etag = client.get(url)["ETag"]
        for sent, status in ((etag, 304), (f"W/{etag.removeprefix('W/')}", 304), ('"old"', 200)):
            response = client.get(url, headers={"If-None-Match": sent})
            assert (response.status_code, response["ETag"]) == (status, etag), url
            assert bool(response.content) == (status == 200)


def test_a_lists_etag_changes_with_what_it_holds(client, season):
    etag = client.get("/api/v1/teams/")["ETag"]
    teams(season, "A")
    assert client.get("/api/v1/teams/", headers={"If-None-Match": etag}).status_code == 200


@pytest.mark.slow
def test_what_a_member_is_shown_is_kept_out_of_shared_caches(client, reads, owner, signed_in):
    member = signed_in(owner)
    for url in reads:
        public = client.get(url)
        assert (public["Cache-Control"], member.get(url)["Cache-Control"]) == (
            "no-cache",
            "no-cache, private",
        )
        assert {"Authorization", "Cookie"} <= set(public["Vary"].split(", "))


@pytest.mark.slow
def test_any_page_may_read_but_never_with_cookies(client, reads, season):
    for url in (*reads, season.teams.first().arms_url, "/api/v1/nothing/"):
        response = client.get(url, headers=ELSEWHERE)
        assert response["Access-Control-Allow-Origin"] == "*", url
        assert "Access-Control-Allow-Credentials" not in response
        exposed = response["Access-Control-Expose-Headers"].split(", ")
        assert {"ETag", "Retry-After", "RateLimit-Remaining"} <= set(exposed)
    for url in ("/", "/admin/login/", f"/seasons/{season.slug}/"):
        assert "Access-Control-Allow-Origin" not in client.get(url, headers=ELSEWHERE)


def test_a_preflight_allows_tokens_etags_and_idempotency_keys(client):
    response = client.options(SEASONS, headers={**ELSEWHERE, "Access-Control-Request-Method": "POST"})
    allowed = set(response["Access-Control-Allow-Headers"].split(", "))
    assert {"authorization", "if-none-match", "idempotency-key", "content-type"} <= allowed


def test_options_is_answered_whatever_format_the_address_names(client, reads):
    assert {client.options(url).status_code for url in reads if url.startswith("/api/")} == {200}


@pytest.fixture
def clock(settings, db):
    """Two reads and one write a minute, by a clock that stands still until it is set."""
    settings.READ_LIMIT, settings.WRITE_LIMIT = 2, 1
    RateLimit.cache.clear()
    with patch.object(RateLimit, "timer", return_value=1000.0) as timer:
        yield timer


def statuses(client, times=3, **request):
    return [client.get(SEASONS, **request).status_code for _ in range(times)]


def test_a_client_over_the_limit_is_told_how_long_to_wait(client, clock):
    first = client.get(SEASONS)
    assert [first[f"RateLimit-{name}"] for name in ("Limit", "Remaining", "Reset")] == ["2", "1", "60"]
    clock.return_value += 20
    assert statuses(client) == [200, 429, 429]
    refused = client.get(SEASONS, headers=ELSEWHERE)
    assert (refused["Retry-After"], refused["RateLimit-Remaining"]) == ("40", "0")
    assert ("40 seconds" in refused.json()["detail"], refused["Access-Control-Allow-Origin"]) == (True, "*")
    clock.return_value += 40
    assert statuses(client) == [200, 429, 429]


def test_standings_have_no_limit_and_use_none_of_it(client, clock, season):
    table = f"{SEASONS}{season.slug}/standings/"
    assert {client.get(table + query).status_code for query in ("", "?format=csv") * 3} == {200}
    assert statuses(client) == [200, 200, 429]
    assert client.get(table).status_code == 200


def test_writes_are_counted_apart(client, clock):
    assert [client.post(SEASONS).status_code for _ in range(2)] == [405, 429]
    assert statuses(client) == [200, 200, 429]


def test_a_limit_of_nought_is_none(client, clock, settings):
    settings.READ_LIMIT = 0
    assert (statuses(client), "RateLimit-Limit" in client.get(SEASONS)) == ([200] * 3, False)


def test_members_at_one_address_each_have_their_own_allowance(client, clock, owner, rival, signed_in):
    assert [statuses(each) for each in (client, signed_in(owner), signed_in(rival))] == [[200, 200, 429]] * 3


@pytest.mark.parametrize(
    ("proxies", "peers", "forwarded", "one_client"),
    [
        ([], ["192.0.2.1"] * 3, ["198.51.100.1", "198.51.100.2", "198.51.100.3"], True),
        (["10.0.0.0/8"], ["192.0.2.1"] * 3, ["198.51.100.1", "198.51.100.2", "198.51.100.3"], True),
        (["10.0.0.0/8"], ["10.0.0.1"] * 3, ["198.51.100.1", "198.51.100.2", "198.51.100.3"], False),
        (["10.0.0.0/8"], ["10.0.0.1"] * 3, [f"198.51.100.{n}, 192.0.2.1:{n}" for n in (1, 2, 3)], True),
        (["10.0.0.0/8"], ["::ffff:10.0.0.1"] * 3, [f"192.0.2.{n}, 10.0.0.2" for n in (1, 2, 3)], False),
        (["10.0.0.0/8"], ["10.0.0.1"] * 3, ["x", "", "192.0.2.1, y"], True),
        ([], ["2001:db8::1", "2001:db8::2", "2001:db8::3"], [""] * 3, True),
        ([], ["2001:db8:1::1", "2001:db8:2::1", "2001:db8:3::1"], [""] * 3, False),
    ],
)
def test_only_a_trusted_proxy_says_who_the_client_is(clock, settings, proxies, peers, forwarded, one_client):
    settings.TRUSTED_PROXIES = proxy_networks(proxies)
    client = Client()
    replies = [
        client.get(SEASONS, REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=hops)
        for peer, hops in zip(peers, forwarded, strict=True)
    ]
    assert [each.status_code for each in replies] == [200, 200, 429 if one_client else 200]


def test_links_are_https_when_a_trusted_proxy_says_so(settings, db):
    settings.TRUSTED_PROXIES = proxy_networks(["10.0.0.1"])
    links = [
        Client().get("/api/v1/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_PROTO="https").json()["teams"]
        for peer in ("10.0.0.1", "10.0.0.2")
    ]
    assert [link.partition(":")[0] for link in links] == ["https", "http"]


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("TILTYARD_READ_LIMIT", "600/min")
    with pytest.raises(ImproperlyConfigured, match="TILTYARD_READ_LIMIT"):
        requests_a_minute(Env(), "TILTYARD_READ_LIMIT", 600)
    with pytest.raises(ImproperlyConfigured, match="TILTYARD_PROXIES"):
        proxy_networks(["nginx"])


def refusal(response):
    assert (response["Content-Type"], response["Cache-Control"]) == ("application/json", "no-store")
    assert set(response.json()) - {"errors"} == {"detail"}
    return response.status_code, response.json()["detail"]


@pytest.mark.parametrize(
    ("method", "path", "more", "status", "cause"),
    [
        ("GET", "/api/", {}, 404, "no such route"),
        ("GET", "/api/v2/seasons/", {}, 404, "no such route"),
        ("GET", "/api/v1/nothing", {}, 404, "no such route"),
        ("POST", "/api/v1/nothing/", {}, 404, "no such route"),
        ("GET", "/api/v1/seasons/none/standings/?format=csv", {}, 404, "no season"),
        ("GET", SEASONS + "?format=csv", {}, 400, "format"),
        ("GET", "/api/v1/knights/?team=", {}, 400, "team: Give a value"),
        ("GET", "/api/v1/feuds/?open=", {}, 400, "open: Give a value"),
        ("GET", SEASONS, {"HTTP_HOST": "no good"}, 400, "Host"),
        ("GET", SEASONS + "?" + "a=1&" * 7000, {}, 400, "cannot be read"),
        ("GET", SEASONS, {"HTTP_AUTHORIZATION": "Bearer tyc_none"}, 401, "token"),
        ("DELETE", SEASONS, {}, 405, "DELETE"),
        ("POST", "/api/v1/schema/", {}, 405, "POST"),
        ("POST", "/api/v1/docs/", {}, 405, "POST"),
        ("OPTIONS", "/api/v1/docs/", {}, 405, "OPTIONS"),
        ("GET", "/api/v1/schema/", {"HTTP_ACCEPT": "image/png"}, 406, "Accept"),
        ("POST", SEASONS, {"CONTENT_LENGTH": str(LARGEST_BODY + 1)}, 413, "6 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_refusal_is_json_that_names_its_cause(db, method, path, more, status, cause):
    got, detail = refusal(Client(enforce_csrf_checks=True).generic(method, path, **more))
    assert (got, cause in detail) == (status, True), detail


def test_a_fault_is_json_and_gives_nothing_away(season):
    with patch("api.views.standings_of", side_effect=RuntimeError("private matters")):
        response = Client(raise_request_exception=False).get(f"{SEASONS}{season.slug}/standings/")
    assert (refusal(response)[0], "private matters" in response.text) == (500, False)


def test_an_address_without_its_final_slash_is_redirected_with_its_method(client, db):
    replies = [client.get("/api/v1/teams"), client.post("/api/v1/teams")]
    assert [(each.status_code, each.url) for each in replies] == [
        (code, "/api/v1/teams/") for code in (301, 308)
    ]


def test_nested_errors_are_flattened_to_their_places():
    nested = {"non_field_errors": ["Too dear."], "knights": [{}, {"WS": ["Too high.", "Odd."]}]}
    assert error_response(ValidationError(nested), {}).data == {
        "detail": "Too dear. knights.1.WS: Too high. Odd.",
        "errors": {"non_field_errors": ["Too dear."], "knights.1.WS": ["Too high.", "Odd."]},
    }


def test_the_index_lists_every_route_and_its_links_work(client, season):
    index = client.get("/api/v1/").json()
    routes = index.pop("routes")
    assert {route["path"] for route in routes} == set(whole_schema()["paths"])
    assert "/api/v1/seasons/{slug}/standings/" in {route["path"] for route in routes}
    assert {client.get(link).status_code for link in index.values()} == {200}


def test_the_schema_gives_every_route_its_errors_and_every_read_its_etag():
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path, operations in whole_schema()["paths"].items():
        for method, operation in operations.items():
            responses = operation["responses"]
            assert responses["400"]["content"] == error, path
            assert ("429" in responses, "304" in responses) == ("standings" not in path, method == "get"), (
                path
            )


def test_the_docs_have_no_inline_script_or_style_and_nothing_from_outside(client, db):
    page = client.get("/api/v1/docs/").text
    assert not re.search(r"<style|<script(?![^>]* src=)", page)
    addresses = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert all(re.match(r"/(?!/)", each) for each in addresses)
    assert {client.get(each, follow=True).status_code for each in addresses} == {200}
