from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from league.campaign.deals import FreeEntry, enter_deal
from league.models import Injury
from matches.corrections.entries import enter_injury
from matches.demo import create_demo
from matches.models import Fixture
from matches.results.voiding import void_result
from matches.worker.resolving import resolve_all_due
from rules.campaign.injuries import by_result
from rules.registry import GAMES
from tests.factories import (
    approved,
    fixture,
    knight_of,
    reread,
    resolve_fixture,
    resolve_with,
    table,
    teams,
    unhorse,
)

KIT = {"equipment": ["Sword", "Warhorse"]}


@pytest.fixture
def sides(season):
    return approved(season, "A"), approved(season, "B", [KIT, {}, {}])


@pytest.fixture
def full_rings(monkeypatch):
    """The rings, standing in for a full game."""
    monkeypatch.setitem(GAMES, "rings", replace(GAMES["rings"], full_game=True))


def gold(*sides):
    return [type(team).objects.get(pk=team.pk).gold for team in sides]


@pytest.mark.clause("C5", "C6")
def test_an_injury_lowers_the_present_profile_and_leaves_the_submitted_one(sides):
    for _ in range(3):
        unhorse(*sides, (2, 6))
    hurt = knight_of(sides[1])
    assert (hurt.t, hurt.shown_profile["T"]) == ("3", "1")
    assert {injury.by for injury in hurt.injuries.all()} == {knight_of(sides[0])}


@pytest.mark.clause("C6", "C15")
def test_a_death_takes_the_knight_his_equipment_and_his_rating(sides, season):
    unhorse(*sides, (1, 1))
    dead = knight_of(sides[1])
    assert (dead.status, dead.equipment_now) == ("dead", [])
    assert (sides[1].rating, table(season)["B"]["team"]["rating"]) == (20, 10)


@pytest.mark.clause("C6", "C8")
def test_the_pits_pay_a_winner_and_strip_a_loser(sides):
    unhorse(*sides, (6, 5), (6, 1))
    assert (gold(sides[1]), knight_of(sides[1]).xp_now) == ([550], 2)
    unhorse(*sides, (6, 5), (1, 6), (2, 2))
    assert knight_of(sides[1]).equipment_now == ["Warhorse"]


@pytest.mark.clause("C8")
@pytest.mark.parametrize(("treasury", "paid"), [(500, 30), (12, 12)])
def test_a_ransom_goes_to_the_captor_and_is_never_more_than_the_treasury(season, treasury, paid):
    a, b = approved(season, "A"), approved(season, "B", starting_gold=treasury)
    unhorse(a, b, (6, 1), 6)
    assert (gold(a, b), knight_of(b).misses) == ([510 + paid, treasury - paid], 1)


@pytest.mark.clause("C20")
def test_a_joust_pays_half_the_purse_and_gives_its_winner_experience(sides, season):
    season.purse_win, season.purse_draw, season.xp_for_game = 30, 8, 2
    season.save()
    unhorse(*sides, (4, 1))
    assert (gold(*sides), [knight_of(team).xp_now for team in sides]) == ([515, 500], [2, 0])
    resolve_with(fixture(*sides, knocks=False), 1, 6, *[(6, 6)] * 12)
    assert (gold(*sides), [knight_of(team).games for team in sides]) == ([519, 504], [2, 2])


@pytest.mark.clause("C20")
def test_without_lasting_harm_only_npc_knights_are_hurt(season, owner, client):
    season.lasting_harm = False
    season.save()
    coached, npc = approved(season, "Coached", coach=owner), approved(season, "NPC", npc=True)
    spared = unhorse(npc, coached, (1, 1))
    unhorse(coached, npc, (1, 1))
    assert [injury.knight.team for injury in Injury.objects.all()] == [npc]
    assert "have healed" in client.get(f"/fixtures/{spared.pk}/").text


@pytest.mark.clause("J2")
def test_sitting_out_a_joust_does_not_serve_a_missed_game(sides):
    unhorse(*sides, (3, 5), 1)
    unhorse(*sides, (4, 1))
    assert (knight_of(sides[1]).misses, knight_of(sides[1], 2).games) == (1, 1)


@pytest.mark.clause("C9", "C20")
def test_sitting_out_a_full_game_serves_it_and_is_no_game_of_his(sides, season, full_rings):
    unhorse(*sides, (3, 5), 1)
    resolve_fixture(fixture_id=fixture(*sides, game="rings").pk)
    rested, stand_in = knight_of(sides[1]), knight_of(sides[1], 2)
    assert (rested.misses, rested.games, table(season)["B"]["played"]) == (0, 1, 2)
    assert (rested.xp_now, stand_in.xp_now) == (0, 1)


@pytest.mark.clause("C9")
def test_a_bye_does_not_serve_a_missed_game(sides, season, full_rings):
    unhorse(*sides, (3, 5), 1)
    resolve_fixture(fixture_id=fixture(sides[0], approved(season, "C"), game="rings").pk)
    assert (sides[1].byes.count(), knight_of(sides[1]).misses) == (1, 1)


def test_a_game_served_for_a_voided_injury_is_not_set_against_a_later_one(sides, organiser, full_rings):
    first = unhorse(*sides, (3, 5), 1)
    resolve_fixture(fixture_id=fixture(*sides, game="rings").pk)
    unhorse(*sides, (3, 5), 1)
    void_result(fixture=first, by=organiser, reason="Wrong night")
    assert knight_of(sides[1]).misses == 1


@pytest.mark.slow
@pytest.mark.clause("C6")
def test_an_old_battle_wound_keeps_him_out_of_some_full_games(sides, full_rings):
    unhorse(*sides, (3, 2))
    for _ in range(24):
        resolve_fixture(fixture_id=fixture(*sides, game="rings").pk)
    assert 1 <= 25 - knight_of(sides[1]).games <= 10


@pytest.mark.clause("C21")
def test_an_npc_team_advances_sells_and_replaces_its_dead_and_a_coachs_does_not(season, organiser):
    for npc in (True, False):
        a, b = teams(season, (f"A{npc}", f"B{npc}"), npc=npc)
        enter_deal(team=a, deal=FreeEntry("Found", shards=2), by=organiser)
        enter_injury(knight=knight_of(b, 3), harm=by_result("dead"), reason="Plague", by=organiser)
        unhorse(a, b, (4, 1))
        unhorse(a, b, (4, 1))
        assert knight_of(a).advances.count() == npc
        assert gold(a, b) == ([580, 460] if npc else [520, 500])
        assert b.knights.filter(status="active").count() == 2 + npc


@pytest.mark.clause("C21")
def test_a_penniless_npc_team_with_nobody_fit_takes_a_raw_recruit_and_plays(season, organiser):
    a, b = teams(season, "AB", npc=True, starting_gold=0)
    match = fixture(a, b)
    for knight in b.knights.all():
        enter_injury(knight=knight, harm=by_result("dead"), reason="Plague", by=organiser)
    resolve_fixture(fixture_id=match.pk)
    assert (reread(match).status, knight_of(b, 4).type, knight_of(b, 4).games) == ("played", "Raw Recruit", 1)


@pytest.mark.slow
@pytest.mark.clause("C21")
def test_npc_teams_last_a_bloody_season_without_a_forfeit_or_a_debt(db):
    war = [("joust", {"war": True, "style": "tilean"})]
    season = create_demo(
        slug="war", teams=13, first=timezone.now(), interval=timedelta(0), seed=3, programme=war
    )
    assert len(list(resolve_all_due())) == Fixture.objects.filter(status="played").count()
    assert [row["played"] for row in table(season).values()] == [12] * 13
    assert Injury.objects.filter(fate="dead").exists()
    assert min(team.gold for team in season.teams.all()) >= 0
