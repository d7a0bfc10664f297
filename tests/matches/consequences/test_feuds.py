from unittest.mock import patch

import pytest
from django.utils import timezone

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, enter_deal
from league.errors import LeagueError
from league.models import Feud, Offer, Peace, Team
from matches.consequences.feuds import answer_offer, end_feud, make_offer, pending_settlement
from matches.corrections.entries import enter_injury, undo_entry
from matches.results.voiding import void_result
from matches.schedule.scheduling import draw_round_robin
from matches.worker.resolving import resolve_all_due
from rules.campaign.feuds import Terms
from rules.campaign.injuries import by_result
from tests.admin_forms import said
from tests.factories import (
    SeasonFactory,
    StepFactory,
    approved,
    feud_between,
    fixture,
    knight_of,
    load_dice,
    present_state,
    ready_fixtures,
    reread,
    resolve_fixture,
    resolve_with,
    score,
    table,
    teams,
    unhorse,
)

FIVE = [{}] * 5


@pytest.fixture
def sides(season, owner, rival):
    return approved(season, "A", FIVE, coach=owner), approved(season, "B", FIVE, coach=rival)


@pytest.fixture
def feud(sides):
    return feud_between(*sides)


def is_open(feud):
    return Feud.objects.open().filter(pk=feud.pk).exists()


def gold(*sides):
    return [Team.objects.get(pk=team.pk).gold for team in sides]


def agreed(feud, team, by, **terms):
    answer_offer(
        offer=make_offer(feud=feud, team=team, terms=Terms(**terms), by=by), status="accepted", by=by
    )
    return pending_settlement(feud)


@pytest.mark.clause("C23")
def test_a_killing_starts_one_feud_which_lists_each_grievance(sides, client):
    a, b = sides
    unhorse(a, b, (2, 6))
    assert not Feud.objects.exists()
    first, second = unhorse(a, b, (1, 1)), unhorse(b, a, (1, 5))
    (feud,) = client.get("/api/v1/feuds/").json()["results"]
    assert (feud["open"], [team["slug"] for team in feud["teams"]], feud["peaces"]) == (True, ["a", "b"], [])
    assert [
        (each["victim"]["name"], each["killer"]["name"], each["fixture"]) for each in feud["grievances"]
    ] == [
        ("B 1", "A 1", first.pk),
        ("A 1", "B 2", second.pk),
    ]


@pytest.mark.clause("C23")
def test_a_death_on_the_table_starts_a_feud_only_if_an_opposing_knight_caused_it(sides, organiser, signed_in):
    a, b = sides
    desk, death = signed_in(organiser), {"result": "dead", "reason": "Table battle"}
    assert (
        "valid choice"
        in desk.post(admin_url(knight_of(b), "injure"), {**death, "culprit": knight_of(b, 2).pk}).text
    )
    desk.post(admin_url(knight_of(b), "injure"), death)
    assert not Feud.objects.exists()
    desk.post(admin_url(knight_of(b, 2), "injure"), {**death, "culprit": knight_of(a).pk})
    assert Feud.objects.open().exists()


@pytest.mark.clause("C23")
def test_a_death_that_does_not_last_starts_no_feud(sides, season):
    season.lasting_harm = False
    season.save()
    unhorse(*sides, (1, 1))
    assert not Feud.objects.exists()


def test_voiding_a_killing_takes_its_feud_and_deed_but_keeps_a_second_killing(sides, organiser, client):
    first, second = unhorse(*sides, (1, 1)), unhorse(*sides, (1, 1))
    void_result(fixture=first, by=organiser, reason="Wrong")
    (feud,) = client.get("/api/v1/feuds/").json()["results"]
    assert (feud["open"], [each["fixture"] for each in feud["grievances"]]) == (True, [second.pk])
    void_result(fixture=second, by=organiser, reason="Wrong")
    assert client.get("/api/v1/feuds/").json()["results"] == []
    assert client.get(f"/api/v1/knights/{knight_of(sides[0]).pk}/").json()["deeds"] == []
    assert not reread(first).grudge


@pytest.mark.clause("C24")
@pytest.mark.parametrize("to_war", [True, False])
def test_a_grudge_joust_doubles_the_purse_and_is_of_war_if_the_season_says(
    sides, feud, season, client, to_war
):
    season.feuds_to_war = to_war
    season.save()
    match = fixture(*sides, knocks=False)
    assert ("Joust of War" in client.get(f"/fixtures/{match.pk}/").text, reread(match).grudge) == (
        to_war,
        True,
    )
    match = resolve_with(match, 1, 6, (1, 1), (6, 6), 1, *[(4, 1)] * to_war)
    record = match.result.record.data
    assert (record["grudge"], record["options"]["war"], match.options["war"]) == (True, to_war, to_war)
    assert (gold(*sides), table(season)["A"]["points"]) == ([530, 500], 6)


@pytest.mark.clause("C24")
def test_only_the_feuding_teams_in_an_event_earn_the_double_purse(sides, feud, season, organiser):
    others = teams(season, "CD")
    apart = fixture(sides[0], others[0])
    score(fixture(*sides, *others, game="rings"), 1, 9, 9, 1, by=organiser)
    assert (gold(sides[1], others[0]), reread(apart).grudge) == ([510, 505], False)


@pytest.mark.clause("C24")
def test_an_npc_side_plays_dirty_in_a_grudge_match_and_a_coachs_does_not(season, owner):
    squad = [{"role": "henchman", "count": 12}]
    npc, coached = approved(season, "NPC", squad, npc=True), approved(season, "Coached", squad, coach=owner)

    def fouls():
        match = fixture(npc, coached, game="quidditch")
        resolve_fixture(fixture_id=match.pk)
        turns = [each for each in reread(match).result.record.data["answers"] if each["asked"] == "turn"]
        return [sum(each["value"][0] == "foul" for each in turns if each["side"] == side) for side in (0, 1)]

    feud_between(npc, coached)
    dirty, steady = fouls()
    assert dirty > 2 * steady


@pytest.mark.clause("C25")
def test_coaches_challenge_and_accept_and_the_match_ends_the_feud_without_points(
    sides, feud, season, owner, rival, signed_in, client
):
    before = table(season)["A"]["played"]
    signed_in(owner).post(admin_url(feud, "challenge"), {"team": sides[0].pk, "game": "rings"})
    answer = f"{admin_url(feud, 'answer')}?offer={Offer.objects.get().pk}"
    assert answer in signed_in(rival).get("/admin/").text
    assert answer not in signed_in(owner).get("/admin/").text
    assert list(resolve_all_due()) == []
    signed_in(rival).post(answer, {"status": "accepted"})
    assert "answered or withdrawn already" in signed_in(rival).post(answer, {"status": "accepted"}).text
    (played,) = resolve_all_due()
    settlement = client.get(f"/api/v1/fixtures/{played}/").json()
    assert (settlement["settles"], sorted(side["outcome"] for side in settlement["sides"])) == (
        feud.pk,
        ["loss", "win"],
    )
    assert (is_open(feud), table(season)["A"]["played"]) == (False, before)
    assert "A settlement match was played" in client.get("/feuds/").text
    assert "Settlement match" in client.get(f"/seasons/{season.slug}/").text
    assert not reread(fixture(*sides)).grudge


@pytest.mark.clause("C25")
def test_a_settlement_that_brings_another_death_settles_nothing(sides, feud, organiser):
    settlement = agreed(feud, sides[1], organiser, game="joust")
    load_dice(settlement, lambda record: any(each.died for each in record.result.casualties))
    resolve_fixture(fixture_id=settlement.pk)
    assert (is_open(feud), Peace.objects.count()) == (True, 0)
    assert len(Feud.objects.with_history().get().unsettled) == 2


@pytest.fixture
def on_table(sides, feud, season, organiser):
    """A settlement match that waits for its score."""
    season.table_games = ["slam"]
    season.save()
    return agreed(feud, sides[0], organiser, game="slam")


def test_a_settlement_on_the_table_needs_a_winner_and_can_be_voided(on_table, feud, organiser):
    with pytest.raises(LeagueError, match="needs a winner"):
        score(on_table, 1, 1, by=organiser)
    score(on_table, 1, 0, by=organiser)
    assert not is_open(feud)
    void_result(fixture=reread(on_table), by=organiser, reason="Not played after all")
    assert (is_open(feud), pending_settlement(feud)) == (True, on_table)
    score(on_table, None, None, by=organiser)
    assert is_open(feud)


def test_neither_entering_nor_correcting_a_settlement_forgives_a_later_killing(
    on_table, sides, feud, organiser
):
    unhorse(*sides, (1, 1))
    for scores in ((1, 0), (0, 1)):
        score(on_table, *scores, by=organiser)
        assert [each.victim.name for each in Feud.objects.with_history().get().unsettled] == ["B 2"]


def test_a_killing_in_a_replayed_fixture_is_not_covered_by_an_earlier_price(sides, organiser, signed_in):
    killing = unhorse(*sides, (1, 1))
    feud = Feud.objects.get()
    agreed(feud, sides[0], organiser, gold=40)
    assert (
        "stays paid"
        in signed_in(organiser).post(admin_url(killing, "void"), {"stamp": killing.stamp, "reason": "x"}).text
    )
    void_result(fixture=killing, by=organiser, reason="Replay")
    resolve_with(killing, 1, 6, (1, 1), (6, 6), 1, (1, 1))
    assert is_open(feud)


def test_voiding_one_of_two_killings_keeps_the_agreed_settlement(sides, organiser):
    first = unhorse(*sides, (1, 1))
    feud = feud_between(*sides)
    settlement = agreed(feud, sides[0], organiser, game="slam")
    void_result(fixture=first, by=organiser, reason="Wrong")
    assert pending_settlement(feud) == settlement


def test_voiding_a_meeting_takes_back_the_challenge_that_npcs_made_after_it(season, organiser):
    a, b = teams(season, "AB", npc=True)
    enter_injury(
        knight=knight_of(b), harm=by_result("dead"), culprit=knight_of(a), reason="Brawl", by=organiser
    )
    feud, meeting = Feud.objects.get(), fixture(a, b)
    with patch("matches.consequences.feuds.overture", return_value=Terms("joust")):
        score(meeting, 1, 0, by=organiser)
    assert pending_settlement(feud)
    void_result(fixture=reread(meeting), by=organiser, reason="Wrong")
    assert (is_open(feud), pending_settlement(feud)) == (True, None)


def test_a_settlement_before_the_draw_does_not_block_it(sides, season, organiser):
    StepFactory(season=season)
    enter_injury(
        knight=knight_of(sides[1]),
        harm=by_result("dead"),
        culprit=knight_of(sides[0]),
        reason="Brawl",
        by=organiser,
    )
    agreed(Feud.objects.get(), sides[0], organiser, game="rings")
    assert len(list(resolve_all_due())) == 1
    assert [each.number for each in draw_round_robin(season=season, times=[timezone.now()])] == [1]


def test_the_organiser_reopens_a_feud_ended_by_mistake(feud, organiser, signed_in, client):
    end_feud(feud=feud, reason="Wrong feud.", by=organiser)
    assert "Wrong feud.." not in client.get("/feuds/").text
    signed_in(organiser).post(admin_url(feud, "reopen"), {"reason": "Slip of the thumb"})
    assert is_open(feud)


@pytest.mark.clause("C25")
def test_a_blood_price_changes_hands_and_ends_the_feud_until_the_next_killing(
    sides, feud, owner, rival, signed_in
):
    url = admin_url(feud, "price")
    assert "cannot pay" in signed_in(owner).post(url, {"team": sides[0].pk, "gold": 511}).text
    for amount in (10, 60):
        signed_in(owner).post(url, {"team": sides[0].pk, "gold": amount})
    assert list(Offer.objects.values_list("status", flat=True)) == ["withdrawn", "waiting"]
    answer_offer(offer=Offer.objects.last(), status="accepted", by=rival)
    assert (is_open(feud), gold(*sides)) == (False, [450, 560])
    again = feud_between(*sides)
    assert (again.pk, again.is_open, len(again.unsettled), len(again.story)) == (feud.pk, True, 1, 3)


def test_a_price_that_can_no_longer_be_paid_is_not_taken(sides, feud, organiser):
    offer = make_offer(feud=feud, team=sides[0], terms=Terms(gold=500), by=organiser)
    enter_deal(team=sides[0], deal=FreeEntry("Ale", gold=-100), by=organiser)
    with pytest.raises(LeagueError, match="cannot pay"):
        answer_offer(offer=offer, status="accepted", by=organiser)
    answer_offer(offer=offer, status="declined", by=organiser)
    assert (is_open(feud), Offer.objects.get().status) == (True, "declined")


def test_undoing_a_blood_price_returns_the_gold_and_the_feud(sides, feud, organiser):
    before = present_state(*sides)
    agreed(feud, sides[0], organiser, gold=60)
    undo_entry(cause=Peace.objects.get().cause, by=organiser, reason="Counterfeit")
    assert (is_open(feud), present_state(*sides)) == (True, before)


@pytest.mark.clause("C25")
def test_the_organisers_word_ends_a_feud_and_lapses_what_was_arranged(
    sides, feud, organiser, signed_in, client
):
    settlement = agreed(feud, sides[0], organiser, game="slam")
    make_offer(feud=feud, team=sides[0], terms=Terms(gold=5), by=organiser)
    signed_in(organiser).post(admin_url(feud, "end"), {"reason": "Shake hands"})
    assert not is_open(feud)
    with pytest.raises(LeagueError, match="is over"):
        end_feud(feud=feud, reason="Again", by=organiser)
    feud_between(*sides)
    assert (ready_fixtures(), Offer.objects.waiting().count()) == ([], 0)
    assert not resolve_fixture(fixture_id=settlement.pk)
    assert client.get(f"/api/v1/fixtures/{settlement.pk}/").status_code == 404


def test_a_challenge_is_refused_if_a_side_cannot_field_it_or_one_is_arranged(sides, feud, organiser):
    with pytest.raises(LeagueError, match="too few fit knights for Quidditch"):
        make_offer(feud=feud, team=sides[0], terms=Terms("quidditch"), by=organiser)
    agreed(feud, sides[0], organiser, game="slam")
    with pytest.raises(LeagueError, match="arranged already"):
        make_offer(feud=feud, team=sides[1], terms=Terms("joust"), by=organiser)


@pytest.mark.clause("C25")
def test_a_feud_outlasts_its_season(sides, feud, organiser):
    later = SeasonFactory()
    for team in sides:
        Team.objects.filter(pk=team.pk).update(season=later)
        team.entries.create(season=later)
        team.refresh_from_db()
    assert reread(fixture(*sides)).grudge
    agreed(feud, sides[0], organiser, gold=1)
    assert not is_open(feud)


@pytest.mark.clause("C25")
def test_an_npc_team_names_its_price_takes_it_and_accepts_any_challenge(season, owner, signed_in):
    coached, coach = approved(season, "Coached", coach=owner), signed_in(owner)
    feud = feud_between(coached, approved(season, "NPC", [{"cost": 70, "xp": 5}, {}, {}], npc=True))
    assert "no less than 80 gold" in said(
        coach.post(admin_url(feud, "price"), {"team": coached.pk, "gold": 79})
    )
    assert is_open(feud)
    coach.post(admin_url(feud, "challenge"), {"team": coached.pk, "game": "slam"})
    assert pending_settlement(feud).round.game == "slam"
    coach.post(admin_url(feud, "price"), {"team": coached.pk, "gold": 80})
    assert (is_open(feud), pending_settlement(feud)) == (False, None)


@pytest.mark.slow
@pytest.mark.clause("C25")
def test_npc_teams_offer_by_themselves_and_wait_for_a_coachs_answer(season, owner):
    for number in range(12):
        killers = approved(season, f"Killers {number}", npc=True)
        feud_between(killers, approved(season, f"Victims {number}", npc=True))
        list(resolve_all_due())
        feud_between(killers, approved(season, f"Coached {number}", coach=owner))
    assert set(Peace.objects.values_list("kind", flat=True)) == {"blood_price", "settlement"}
    assert set(Offer.objects.filter(to__coach=owner).values_list("status", "gold")) == {("waiting", 40)}
    assert Feud.objects.open().filter(first__npc=True, second__npc=True).exists()
