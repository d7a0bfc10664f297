"""What a season adds to Quidditch, the slam and hexball."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.admin.base import admin_url
from league.models import Deed
from matches.demo import PROGRAMME, create_demo
from matches.worker.resolving import resolve_all_due
from rules.registry import DEEDS, GAMES
from tests.factories import (
    StepFactory,
    approved,
    fixture,
    knight_of,
    load_dice,
    reread,
    resolve_fixture,
    table,
    teams,
    unhorse,
)

SQUAD = [{}, {"role": "henchman", "count": 8}]


def record_of(*sides, **options):
    match = fixture(*sides, **options)
    assert resolve_fixture(fixture_id=match.pk)
    return reread(match).result.record.data


@pytest.mark.clause("Q27")
@pytest.mark.parametrize(
    ("other", "variant"),
    [
        ({"station": "hill_tribe"}, "flying"),
        ({"stash": ["Broom"] * 7}, "flying"),
        ({"stash": ["Broom"] * 6}, "low"),
    ],
)
def test_quidditch_is_flown_only_if_both_sides_have_brooms(season, client, other, variant):
    sides = approved(season, "A", SQUAD, station="gentry"), approved(season, "B", SQUAD, **other)
    assert record_of(*sides, game="quidditch", max_rounds=2)["options"]["variant"] == variant
    assert client.get("/api/v1/fixtures/").json()["results"][0]["options"]["variant"] == variant


def test_a_catch_on_foot_is_of_the_field_mouse(season):
    record_of(*teams(season, "AB", knights=SQUAD), game="quidditch")
    assert Deed.objects.get(kind__endswith="catch").words == "caught the field-mouse"


def test_a_tag_slams_line_up_has_two_poets(season, owner, signed_in):
    StepFactory(season=season, game="slam", options={"mode": "tag"})
    assert (
        "Poet 2"
        in signed_in(owner).get(admin_url(approved(season, "A", coach=owner), "orders") + "?game=slam").text
    )


def test_a_long_report_opens_with_its_highlights(season, client):
    match = fixture(*teams(season, "AB", knights=SQUAD), game="quidditch")
    load_dice(match, lambda record: record.result.length > 30)
    resolve_fixture(fixture_id=match.pk)
    page = client.get(f"/fixtures/{match.pk}/")
    assert 1 < len(page.context["highlights"]) < len(page.context["commentary"]) / 3
    assert page.text.count("Final score") == 3
    *told, link = page.context["for_chat"].splitlines()
    assert (len(told), link) == (len(page.context["highlights"]), f"http://testserver/fixtures/{match.pk}/")


def test_a_coach_sets_the_seven_and_their_orders(season, owner, signed_in):
    StepFactory(season=season, game="quidditch")
    a, b = approved(season, "A", SQUAD, coach=owner), approved(season, "B", SQUAD)
    url = admin_url(a, "orders") + "?game=quidditch"
    orders = {
        "seeker_1": 9,
        "seeker_2": 4,
        "keeper_1": 4,
        "beater_2": 1,
        "caution": "reckless",
        "foul_play": "clean",
    }
    assert "named above already" in signed_in(owner).post(url, {**orders, "chaser_1": 9}).text
    assert "every first choice" in signed_in(owner).post(url, {**orders, "chaser_4": 2}).text
    signed_in(owner).post(url, orders)
    lineup = record_of(a, b, game="quidditch", max_rounds=2)["lineups"][0]
    positions = {
        knight["number"]: at for knight, at in zip(lineup["knights"], lineup["positions"], strict=True)
    }
    assert [positions[number] for number in (9, 4, 1)] == ["seeker", "keeper", "beater"]
    assert lineup["orders"] == {"caution": "reckless", "foul_play": "clean"}


@pytest.mark.clause("Q1")
def test_a_coach_with_six_forfeits_and_an_npc_team_recruits_a_seventh(season):
    six = [{"role": "henchman", "count": 6}]
    resolve_fixture(
        fixture_id=fixture(
            approved(season, "A", six), npc := approved(season, "B", six, npc=True), game="quidditch"
        ).pk
    )
    assert (table(season)["A"]["forfeited"], table(season)["B"]["won"], npc.knights.count()) == (1, 1, 7)


@pytest.mark.clause("Q2")
def test_the_organiser_overrides_a_d20_score(season, organiser, signed_in):
    a, b = teams(season, "AB")
    url, desk = admin_url(knight_of(a)), signed_in(organiser)
    assert "less than or equal to 18" in desk.post(url, {"name": "A 1", "CON": 19}).text
    desk.post(url, {"name": "A 1", "CON": 18})
    assert "DEX 10, CON 18" in desk.get(url).text
    assert record_of(a, b, game="slam")["events"][0]["sobriety"]["0.1"] == 8


@pytest.mark.clause("S3", "S10")
def test_poets_bring_their_real_deeds_and_misfortunes_and_use_them(season):
    a = approved(season, "A", [{"told_deeds": ["ate a bee"]}], min_models=1)
    b = approved(season, "B", [{}], min_models=1)
    unhorse(a, b, (2, 2))
    record = record_of(a, b, game="slam")
    boaster, butt = (lineup["knights"][0] for lineup in record["lineups"])
    assert [tuple(tale[key] for key in ("kind", "other", "text", "whom")) for tale in boaster["deeds"]] == [
        ("unhorsing", "B 1", "unhorsed B 1", "B #1"),
        ("told", "", "ate a bee", ""),
    ]
    assert [(tale["kind"], tale["other"]) for tale in butt["misfortunes"]] == [
        ("unhorsing", "A 1"),
        ("leg_wound", "A 1"),
        ("defeat", "A"),
    ]
    assert Deed.objects.filter(kind="slam").count() == 1


@pytest.mark.clause("S12")
def test_a_free_for_all_is_one_event_with_one_winner(season):
    record_of(*teams(season, "ABCDE"), game="slam", mode="free_for_all")
    assert sorted((row["score_for"], row["won"]) for row in table(season).values()) == [
        (0, 0),
        (1, 0),
        (2, 0),
        (3, 0),
        (4, 1),
    ]


@pytest.mark.clause("S13")
def test_npcs_in_a_round_of_real_mead_still_play_by_themselves(season):
    season.table_games = ["slam"]
    season.save()
    assert (
        record_of(*teams(season, "AB", npc=True), game="slam", real_mead=True)["options"]["real_mead"]
        is False
    )


def test_a_coach_sets_the_hexball_seven_and_their_orders(season, owner, signed_in):
    StepFactory(season=season, game="hexball")
    a, b = approved(season, "A", SQUAD, coach=owner), approved(season, "B", SQUAD)
    orders = {"scoring": "field goals", "tempo": "slow", "fouls": "never", "kick_off": "short"}
    seven = {f"player_{place}": 10 - place for place in range(1, 8)}
    signed_in(owner).post(admin_url(a, "orders") + "?game=hexball", orders | seven)
    lineup = record_of(a, b, game="hexball", width=25)["lineups"][0]
    assert ([knight["number"] for knight in lineup["knights"]], lineup["orders"]) == (
        [9, 8, 7, 6, 5, 4, 3],
        orders,
    )


@pytest.mark.slow
def test_the_demo_season_has_every_game_and_each_report_and_deed_can_be_read(db, client):
    season = create_demo(slug="all", teams=6, first=timezone.now(), interval=timedelta(0), seed=1)
    assert {game for game, _ in PROGRAMME} == {key for key, game in GAMES.items() if not game.small}
    for played in resolve_all_due():
        assert "Final score" in client.get(f"/fixtures/{played}/").text
    assert set(season.rounds.values_list("game", flat=True)) >= {"joust", "quidditch", "slam", "hexball"}
    assert {"try", "goal", "slam"} <= set(Deed.objects.values_list("kind", flat=True)) <= set(DEEDS)
