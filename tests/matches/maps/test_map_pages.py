"""The map and the factions on the site, in the admin, in the API and in the feed."""

import pytest
from django.test import Client
from django.utils import timezone

from league.accounts.tokens.issuing import issue_season_token
from league.admin.base import admin_url
from league.campaign.maps import draw_map
from league.models import Delivery, Event, Webhook
from league.notify.webhooks.discord import for_discord
from league.rosters.approval import generate_npc_teams
from matches.companion.beginning import begin_battle
from matches.models import Round
from matches.schedule.rollover import end_season
from matches.standings.announcing import _event, _row
from matches.standings.factions import set_factions
from tests.api_clients import Bot
from tests.factories import StepFactory, fixture, reread
from tests.maps import bands, beats, give, holders, mapped

pytestmark = [pytest.mark.clause("W24"), pytest.mark.django_db]
MARKUP = "<b>Mint</b> & {co}"


def test_a_season_without_a_map_or_factions_shows_nothing_of_them(season, desk, signed_in):
    StepFactory(season=season, game="battle")
    a, b = bands(season, "AB")
    played, coming = beats(a, b), fixture(a, b, game="battle")
    end = f"/seasons/{season.slug}/"
    for client, path in (
        *((desk, path) for path in (end, f"{end}chronicle/", f"{end}rules/", f"/fixtures/{played.pk}/")),
        (desk, f"/api/v1{end}standings/"),
        (signed_in(a.coach), admin_url(coming, "report")),
        (signed_in(a.coach), admin_url(coming)),
    ):
        text = client.get(path).text.lower()
        assert [word for word in ("territor", "faction", "stake", "/map/") if word in text] == [], path
    assert "Territories held" not in desk.get(admin_url(season)).text
    assert desk.get(f"/api/v1{end}territories/").json()["territories"] == []


def test_the_site_the_api_and_the_feed_tell_who_held_what_and_names_stay_text(client, organiser):
    Webhook.objects.create(name="On", url="https://hooks.invalid/on")
    Webhook.objects.create(name="Off", url="https://hooks.invalid/off", territories=False)
    season, (a, b, c), (mint, docks) = mapped(
        ["<i>A</i>", "B", "C"], **{MARKUP: {"text": "<u>"}, "Docks": {}}
    )
    set_factions(season=season, factions={a: "<s>Order", b: " <S>order ", c: "Chaos"}, by=organiser)
    give(docks, c)
    battle = beats(a, b, mint)
    beats(c, a, mint)
    end_season(season=season, by=organiser)
    page, api = f"/seasons/{season.slug}/", f"/api/v1/seasons/{season.slug}/"

    paths = [page + each for each in ("map/", "map/embed/", "chronicle/", "yearbook/")]
    for path in (*paths, f"/fixtures/{battle.pk}/"):
        text = client.get(path).text
        assert "&lt;b&gt;Mint&lt;/b&gt; &amp; {co}" in text, path
        assert not any(markup in text for markup in ("<b>Mint", "<i>A", "<u>", "<s>"))
    assert "was granted</a> to" in client.get(f"{page}chronicle/").text
    assert "&lt;s&gt;Order" in client.get(page).text.partition('id="factions"')[2]
    assert "After round 1" in client.get(f"{page}map/?round=1").text

    def held(query=""):
        territories = client.get(f"{api}territories/{query}").json()["territories"]
        return [each["holder"] and each["holder"]["name"] for each in territories]

    assert [held("?round=0"), held("?round=1"), held()] == [[None, "C"], ["<i>A</i>", "C"], ["C", "C"]]
    assert {client.get(f"{api}territories/?round={bad}").status_code for bad in ("x", "9", "-1")} == {400}
    assert client.get(f"/api/v1/fixtures/{battle.pk}/").json()["stake"] == mint.pk
    table = client.get(f"{api}standings/").json()
    assert [
        (each["rank"], each["name"], each["points"], each["territories"]) for each in table["factions"]
    ] == [
        (1, "Chaos", 3, 2),
        (2, "<s>Order", 3, 0),
    ]
    event = _event(season, [_row(row) for row in table["standings"]], table["factions"], begun=True)
    assert for_discord(event)["content"].endswith(r"Factions: Chaos 3 · \<s\>Order 3")

    events = client.get("/api/v1/events/").json()["results"]
    assert [each["data"]["faction"] for each in events[:3]] == ["<s>Order", "<s>Order", "Chaos"]
    assert (events[-1]["type"], events[-1]["data"]["former_holder"]["slug"]) == ("territory.changed", a.slug)
    ours = Event.objects.filter(type__in=("territory.changed", "faction.changed"))
    assert list(Delivery.objects.filter(event__in=ours).values_list("webhook__name", flat=True)) == ["On"] * 6


def test_a_private_seasons_map_is_private_and_a_token_frames_it_with_its_drawing(season, organiser):
    season.public = False
    season.save()
    draw_map(season=season, districts=6, by=organiser)
    token = issue_season_token(season=season, name="Club site", by=organiser)
    page = f"/seasons/{season.slug}/map/"
    for path in (page, f"{page}embed/", f"{page}city.svg", f"/api/v1/seasons/{season.slug}/territories/"):
        assert [Client().get(path, query).status_code for query in ({}, {"token": token})] == [404, 200]
    framed = Client().get(f"{page}embed/", {"token": token})
    assert f"{page}city.svg?token={token}" in framed.text
    assert "X-Frame-Options" not in framed
    assert "frame-ancestors" not in framed["Content-Security-Policy"]


def test_a_bot_picks_a_stake_and_reports_for_another():
    season, (a, b, c), (mint, docks, pit) = mapped("ABC", Mint={}, Docks={}, Pit={})
    give(pit, c)
    route = f"fixtures/{fixture(a, b, game='battle').pk}/"
    bot, stranger = Bot(a.coach), Bot(c.coach)
    assert bot.post(f"{route}stake/", {"stake": mint.pk}).json() == {
        "stake": mint.pk,
        "options": [mint.pk, docks.pk],
    }
    assert stranger.post(f"{route}stake/", {"stake": None}).status_code == 403
    assert "held by C" in bot.post(f"{route}stake/", {"stake": pit.pk}).json()["detail"]
    sides = [{"team": a.slug, "outcome": "win"}, {"team": b.slug}]
    first = bot.post(f"{route}report/", {"sides": sides}).json()
    second = bot.post(f"{route}report/", {"sides": sides, "stake": docks.pk, "replaces": first["id"]}).json()
    assert (first["stake"], second["stake"]) == (mint.pk, docks.pk)
    Bot(b.coach).post(f"reports/{second['id']}/confirm/", {})
    assert holders(season) == {"Docks": "A", "Pit": "C"}


def test_a_report_starts_from_the_npcs_pick_and_a_stale_one_is_told_why_it_cannot_have_it(signed_in):
    season, (a, c), (mint,) = mapped("AC", **{MARKUP: {}})
    (npc,) = generate_npc_teams(season=season, count=1)
    coach, battle = signed_in(a.coach), fixture(a, npc, game="battle")
    page = coach.get(admin_url(battle, "report"))
    assert page.context["form"]["stake"].value() == mint.pk
    assert ("goes for &lt;b&gt;Mint" in page.text, "<b>Mint" in page.text) == (True, False)
    give(mint, c)
    sent = {"stamp": battle.stamp, "claim_0": "win", "stake": mint.pk}
    assert "is held by C" in coach.post(admin_url(battle, "report"), sent).text
    assert reread(battle).status == "unplayed"


@pytest.mark.parametrize("open_play", [False, True])
def test_the_companion_names_the_npcs_pick_that_the_report_starts_from(signed_in, open_play):
    season, (a,), laid = mapped("A", {"secret": "a fixed secret"}, **{name: {} for name in "PQRSTUVW"})
    (npc,) = generate_npc_teams(season=season, count=1)
    if open_play:
        Round.objects.create(season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True)
    else:
        fixture(a, npc, game="battle")
    coach = signed_in(a.coach)
    page = coach.get(begin_battle(teams=[a, npc], by=a.coach).companion_url)
    form = coach.get(page.context["for_phone"]["report_url"], follow=True).context["form"]
    (picked,) = [each for each in laid if each.pk == form["stake"].value()]
    assert f">{picked}</a>. Nobody holds it." in page.text
    assert "goes for it, unless you change the stake" in page.text


def test_the_organisers_forms_refuse_what_is_stale_or_wrong(desk):
    season, (a, b), (mint, _) = mapped("AB", Mint={}, Docks={})
    giving = f"{admin_url(season, 'give_territory')}?territory={mint.pk}"
    opened = desk.get(giving).context["form"].opened
    beats(b, a, mint)
    assert "Nothing was saved" in desk.post(giving, {"opened": opened, "team": a.pk, "reason": "Why"}).text
    assert "This field is required" in desk.post(giving, {"team": a.pk}).text
    assert holders(season) == {"Mint": "B"}
    fields = dict.fromkeys(
        ("x", "y", "gold", "exploration_dice", "exploration_rerolls", "rare_rolls", "discount"), 0
    )
    for wrong, refusal in (
        ({"name": "docks"}, "called docks already"),
        ({"x": "nan"}, "Enter a number"),
        ({"y": 101}, "100"),
    ):
        assert refusal in desk.post(admin_url(season, "territory"), fields | {"name": "New"} | wrong).text
    assert season.territories.count() == 2
