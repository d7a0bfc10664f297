"""What is done to every response: the content security policy, compression and the turn to HTTPS."""

import gzip
import re
from pathlib import Path

import pytest
from django.test import Client

from league.rosters.approval import generate_npc_teams
from tests.environment import configure, settings_with

ROOT = Path(__file__).parents[2]
SITE = "https://league.example.org"
INLINE = re.compile(r"<script(?![^>]*\bsrc=)|<style|\son[a-z]+=[\"']|javascript:")


def policy(response):
    return dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))


def test_every_response_has_a_policy_and_only_the_admin_may_evaluate_text(client, season):
    strict = ("/", "/play/", "/nowhere/", "/%00", "/healthz", "/api/v1/docs/", "/static/league/icon.svg")
    for path in (*strict, "/admin/login/", "/password/"):
        stated = policy(client.get(path))
        assert stated["script-src"] == ("'self'" if path in strict else "'self' 'unsafe-eval'"), path
        assert stated["default-src"] == stated["frame-ancestors"] == stated["base-uri"] == "'none'", path


def test_the_embed_may_be_framed_and_runs_no_script_even_when_it_is_unchanged(client, season):
    path = f"/seasons/{season.slug}/embed/"
    first = client.get(path)
    again = client.get(path, headers={"If-None-Match": first["ETag"]})
    assert again.status_code == 304
    assert policy(again) == policy(first)
    assert not {"frame-ancestors", "script-src"} & set(policy(first))


def test_only_the_admin_and_the_apis_browser_may_show_images_from_data(client, season):
    paths = ("/", "/admin/login/", "/api/v1/docs/", "/api/v1/")
    assert ["data:" in policy(client.get(path))["img-src"] for path in paths] == [False, True, True, False]


def test_no_template_holds_what_the_policy_would_block():
    templates = [
        path for package in ("api", "league", "matches") for path in (ROOT / package).rglob("*.html")
    ]
    assert len(templates) > 50
    assert [path.name for path in templates if INLINE.search(path.read_text(encoding="utf-8"))] == []


def test_the_api_is_compressed_under_the_same_etag_and_pages_are_not(client, season):
    generate_npc_teams(season=season, count=32)
    path, packed = f"/api/v1/seasons/{season.slug}/standings/", {"Accept-Encoding": "br, gzip;q=0.5"}
    plain, small = client.get(path), client.get(path, headers=packed)
    assert gzip.decompress(small.content) == plain.content
    assert int(small["Content-Length"]) == len(small.content) < len(plain.content) / 4
    again = client.get(path, headers={**packed, "If-None-Match": small["ETag"]})
    assert again.status_code == 304
    assert small["ETag"] == again["ETag"] == f"W/{plain['ETag']}"
    for each in (plain, small, again):
        assert "Accept-Encoding" in each["Vary"]

    page = client.get(f"/seasons/{season.slug}/", headers=packed)
    assert len(page.content) > len(plain.content)
    refused = client.get(path, headers={"Accept-Encoding": "br"})
    for each in (plain, page, refused, client.get("/healthz", headers=packed)):
        assert "Content-Encoding" not in each


@pytest.fixture
def public(settings, db):
    configure(settings, TILTYARD_URL=SITE, TILTYARD_HOSTS="old.example.org")
    return Client()


@pytest.mark.parametrize(
    ("host", "status"), [("league.example.org", 200), ("old.example.org", 200), ("other.example.org", 400)]
)
def test_an_https_site_answers_only_to_its_own_names(public, host, status):
    assert public.get("/", headers={"Host": host, "X-Forwarded-Proto": "https"}).status_code == status


def test_plain_http_is_sent_to_the_public_address_except_for_the_health_check(public):
    assert public.get("/feuds/?a=1", headers={"Host": "10.1.2.3:8000"})["Location"] == f"{SITE}/feuds/?a=1"
    assert public.get("/healthz", headers={"Host": "10.1.2.3:8000"}).status_code == 200


def test_a_proxy_that_is_not_trusted_is_named_rather_than_redirected_for_ever(public):
    response = public.get("/", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR="10.0.0.7")
    assert response.status_code == 400
    assert response.json() == {"detail": "The proxy at 10.0.0.7 is not listed in TILTYARD_PROXIES."}


@pytest.mark.parametrize("site", ["", "http://192.168.1.20:8000"])
def test_a_site_on_plain_http_is_left_as_it_is(site):
    assert [name for name in settings_with(TILTYARD_URL=site) if "SECURE" in name] == []
