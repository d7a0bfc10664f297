import pytest

from league.admin.base import admin_url
from league.campaign.captives import accept_terms, kill_captive, name_terms, sell_captive
from league.errors import LeagueError
from league.models import Captivity, Feud, LogLine
from matches.verifying.checking import verify
from tests.battles import CAPTURED, Sequence, agreed, band, column, corrected, now, side
from tests.browsing import Tab
from tests.factories import fixture, knight_of, present_state
from tests.listed_teams import listed_team
from tests.pages import words

pytestmark = pytest.mark.clause("C6")


@pytest.fixture
def captive(battle, reds):
    """The Blues hold the Reds' leader."""
    agreed(battle, side("", (1, 1, 1)), side("win", (2, 0, 2)))
    Sequence(battle, reds).answer(CAPTURED)
    return Captivity.objects.get()


def test_a_captive_counts_in_the_rating_and_cannot_play(captive, reds, blues):
    assert (knight_of(reds).status, knight_of(reds).xp_now, now(reds).rating) == ("captive", 1, 25)
    with pytest.raises(LeagueError, match="Reds 1 was captive"):
        agreed(fixture(reds, blues, game="battle"), side("win"), side())


def test_a_ransom_is_paid_only_on_the_terms_that_were_read_and_can_be_afforded(
    captive, reds, blues, owner, rival
):
    name_terms(captivity=captive, gold=501, by=rival)
    with pytest.raises(LeagueError, match="only 500 gold"):
        accept_terms(captivity=captive, terms="a ransom of 501 gold", by=owner)
    name_terms(captivity=captive, gold=40, by=rival)
    with pytest.raises(LeagueError, match="have changed"):
        accept_terms(captivity=captive, terms="a ransom of 30 gold", by=owner)
    accept_terms(captivity=captive, terms="a ransom of 40 gold", by=owner)
    assert (knight_of(reds).state, now(reds).gold, now(blues).gold) == ("Fit", 460, 540)
    with pytest.raises(LeagueError, match="no longer held"):
        sell_captive(captivity=captive, face=6, by=rival)


def test_two_captives_are_exchanged(captive, battle, reds, blues, owner, rival):
    Sequence(battle, blues).answer(CAPTURED)
    name_terms(captivity=captive, swap=Captivity.objects.get(captor=reds), by=rival)
    accept_terms(captivity=captive, terms="an exchange for Blues 2", by=owner)
    assert {*column(reds, "status"), *column(blues, "status")} == {"active"}


def test_a_captive_is_sold_with_his_equipment_and_another_leads(captive, reds, blues, rival):
    sell_captive(captivity=captive, face=4, by=rival)
    assert (knight_of(reds).status, now(blues).gold, blues.stash_now) == ("sold", 520, ["Sword"])
    assert column(reds, "leader_now") == [False, True, False, False]
    assert "typed from real dice" in LogLine.objects.first().what


@pytest.mark.slow
def test_a_deal_holds_through_an_amendment_and_goes_with_the_capture(
    captive, battle, reds, blues, rival, organiser
):
    sell_captive(captivity=captive, face=None, by=rival)
    gold = now(blues).gold
    corrected(battle, side("", (1, 1, 2)), side("win"), by=organiser)
    assert (knight_of(reds).status, now(blues).gold) == ("sold", gold)
    corrected(battle, side(), side("win"), by=organiser)
    assert (knight_of(reds).equipment_now, now(blues).gold, blues.stash_now) == (["Sword"], 500, [])
    assert column(reds, "leader_now")[0]


@pytest.mark.clause("C8")
def test_an_npc_captor_is_paid_at_once(season, reds):
    greys = band(season, "Greys", npc=True)
    agreed(match := fixture(reds, greys, game="battle"), side("", (1, 1)), side("win"))
    Sequence(match, reds).answer(CAPTURED, [3])
    assert (knight_of(reds).state, now(reds).gold, greys.ledger.last().gold) == ("Misses 1 game", 485, 15)


def test_each_coach_speaks_only_for_their_own_side_in_the_admin(
    captive, reds, blues, owner, rival, organiser, signed_in
):
    home, captor = signed_in(owner), signed_in(rival)
    before = present_state(reds, blues)
    assert [home.post(admin_url(captive, page), {"gold": 0}).status_code for page in ("terms", "sell")] == [
        403
    ] * 2
    captor.post(admin_url(captive, "terms"), {"gold": 25})
    terms = {"terms": "a ransom of 25 gold"}
    assert captor.post(admin_url(captive, "accept"), terms).status_code == 403
    assert "a ransom of 25 gold" in home.get("/admin/").text
    home.post(admin_url(captive, "accept"), terms)
    assert now(reds).gold == 475
    signed_in(organiser).post(admin_url(captive, "undo"), {"reason": "A slip"})
    assert present_state(reds, blues) == before
    captor.post(admin_url(captive, "terms"), {"gold": 0})
    assert knight_of(reds).status == "active"


def test_terms_that_changed_are_refused_once_and_can_then_be_accepted(captive, reds, owner, rival, signed_in):
    name_terms(captivity=captive, gold=25, by=rival)
    tab = Tab(signed_in(owner), admin_url(captive, "accept"))
    name_terms(captivity=captive, gold=40, by=rival)
    assert not tab.save()
    assert "the terms have changed to a ransom of 40 gold" in tab.text
    assert now(reds).gold == 500
    assert tab.save()
    assert (knight_of(reds).state, now(reds).gold) == ("Fit", 460)


@pytest.mark.parametrize("ending", ["freed", "ransomed for 25 gold", "sold for 20 gold"])
def test_the_other_coach_is_told_how_it_ended_until_that_is_undone(
    ending, captive, owner, rival, organiser, signed_in
):
    acting, other = rival, owner
    if ending.startswith("sold"):
        sell_captive(captivity=captive, face=4, by=rival)
    else:
        name_terms(captivity=captive, gold=0 if ending == "freed" else 25, by=rival)
    if ending.startswith("ransomed"):
        acting, other = owner, rival
        accept_terms(captivity=captive, terms="a ransom of 25 gold", by=owner)
    news = f"Reds 1, taken by Blues, was {ending}"
    assert news in signed_in(other).get("/admin/").text
    assert news not in signed_in(acting).get("/admin/").text
    signed_in(organiser).post(admin_url(captive, "undo"), {"reason": "A slip"})
    assert news not in signed_in(other).get("/admin/").text


def test_the_captors_public_page_lists_him_while_he_is_held(captive, rival, client):
    assert "Captives that it holds Reds 1 of Reds" in words(client, "/teams/blues/")
    name_terms(captivity=captive, by=rival)
    assert "Captives" not in words(client, "/teams/blues/")


def test_both_teams_own_pages_lead_to_the_captive(captive, reds, blues, rival, signed_in):
    for team in (reds, blues):
        assert admin_url(captive) in signed_in(team.coach).get(admin_url(team)).text
    name_terms(captivity=captive, by=rival)
    assert admin_url(captive) not in signed_in(rival).get(admin_url(blues)).text


@pytest.mark.slow
@pytest.mark.clause("W17")
@pytest.mark.parametrize(
    ("warband", "leader", "page", "xp", "models"),
    [
        ("undead", "Vampire", "raise", 0, ["Vampire", "Zombie"]),
        ("possessed", "Magister", "sacrifice", 1, ["Magister"]),
    ],
)
def test_a_captive_is_raised_or_sacrificed_as_a_killing_that_a_correction_undoes(
    reds, season, rival, coach, organiser, signed_in, warband, leader, page, xp, models
):
    captor = listed_team(season, warband, leader, coach=rival)
    agreed(battle := fixture(reds, captor, game="battle"), side("", (1, 1, 1)), side("win", fielded=[1]))
    Sequence(battle, reds).answer(CAPTURED)
    captive, before = Captivity.objects.get(), knight_of(captor).xp_now
    with pytest.raises(LeagueError, match="No captive of"):
        kill_captive(captivity=captive, how="raised" if xp else "sacrificed", by=rival)
    assert coach.post(admin_url(captive, page)).status_code == 403
    assert admin_url(captive, page) in signed_in(rival).get(admin_url(captive)).text
    signed_in(rival).post(admin_url(captive, page))
    assert (knight_of(reds).status, column(reds, "leader_now")[1], Feud.objects.open().count()) == (
        "dead",
        True,
        1,
    )
    assert (column(captor, "type"), knight_of(captor).xp_now, now(captor).stash_now) == (
        models,
        before + xp,
        ["Sword"],
    )
    corrected(battle, side(), side("win", fielded=[1]), by=organiser)
    assert (knight_of(reds).state, column(captor, "type"), Feud.objects.open().count()) == (
        "Fit",
        [leader],
        0,
    )
    assert (now(captor).stash_now, knight_of(reds).equipment_now, verify().differences) == ([], ["Sword"], [])
