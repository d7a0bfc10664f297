"""Reports that change, steps that are taken back and games entered late, with other things built on them."""

import pytest

from league.admin.base import admin_url
from league.campaign.captives import sell_captive
from league.campaign.deals import Hiring
from league.errors import LeagueError
from league.models import Captivity, Feud, Injury, LogLine
from league.rosters.approval import generate_npc_teams
from matches.consequences.feuds import answer_offer, make_offer
from matches.corrections.correcting import Correction, correct
from matches.models import Fixture
from matches.post_battle.simulated import battle_report_of
from matches.post_battle.totals import Totals, enter_totals
from matches.reports.versions import Filing
from matches.worker.resolving import resolve_all_due
from rules.campaign.feuds import Terms
from rules.catalogue.market.equipment import Move
from rules.knights import Role
from tests.battles import (
    CAPTURED,
    DEAD,
    RECOVERS,
    AnyTime,
    Sequence,
    agreed,
    band,
    column,
    conflicts,
    corrected,
    now,
    report,
    side,
)
from tests.factories import fixture, knight_of, load_dice, reread, teams, unhorse
from tests.rules.helpers import knight

CONCEDED = side("forfeit", fielded=[]), side(fielded=[])


@pytest.mark.slow
def test_amending_any_game_of_an_npc_season_to_what_it_was_changes_nothing(season, organiser):
    a, b, c = generate_npc_teams(season=season, count=3)
    for sides in ((a, b), (b, c), (c, a), (a, b, c), (b, a), (c, b)):
        fixture(*sides, game="battle")
    list(resolve_all_due())
    for match in Fixture.objects.filter(round__game="battle", status="played").with_sides():
        same = Filing(battle_report_of(match, [team for team, _ in match.lines]))
        assert correct(fixture=match, correction=Correction("None", same), by=organiser).changes == {}


@pytest.mark.slow
def test_an_npc_team_lets_a_stand_in_go_when_the_death_is_amended_away(season, organiser):
    a, b = teams(season, "AB", npc=True)
    match = unhorse(a, b, (1, 1))
    assert "B 1: Dead" in LogLine.objects.get(cause=match.result.cause).what
    assert (b.knights.hired().count(), LogLine.objects.filter(what__startswith="B hired").count()) == (4, 1)
    corrected(match, side(fielded=[1], score=3), side(fielded=[1], score=0), by=organiser)
    assert (column(b, "status"), now(b).gold) == (["active"] * 3, 500)


def test_naming_another_model_of_the_group_gives_no_second_roll(battle, reds, owner, client):
    report(battle, side("win", (3, 1), (2, 1)), side(), by=owner)
    Sequence(battle, reds).answer([1], DEAD)
    report(battle, side("win", (4, 1)), side(), by=owner)
    assert column(reds, "status") == ["active", "active", "active", "dead"]
    assert (
        "no longer a casualty:</strong> Reds 2: serious injury [1][1]"
        in client.get(f"/fixtures/{battle.pk}/").text
    )


def test_a_coach_cannot_take_back_a_death_that_was_paid_for(battle, reds, blues, owner, rival):
    agreed(battle, side("win"), side("", (2, 0, 1)))
    after = Sequence(battle, blues).answer(DEAD)
    offer = make_offer(feud=Feud.objects.get(), team=reds, terms=Terms(gold=100), by=owner)
    answer_offer(offer=offer, status="accepted", by=rival)
    with pytest.raises(LeagueError, match="for a killing that is undone"):
        after.undo("injury 2")


def test_a_coach_cannot_undo_the_sale_of_their_captive(battle, blues, owner, rival):
    report(battle, side("win"), side("", (2, 0, 1)), by=owner)
    after = Sequence(battle, blues).answer(CAPTURED)
    sell_captive(captivity=Captivity.objects.get(), face=3, by=owner)
    for undoing in (lambda: after.undo("injury 2"), lambda: report(battle, side("win"), side(), by=rival)):
        with pytest.raises(LeagueError, match="deal has been struck"):
            undoing()


@pytest.mark.slow
def test_an_advance_that_is_begun_keeps_its_dice_until_it_is_earned_again(battle, reds, organiser):
    agreed(battle, side("win"), side())
    after = Sequence(battle, reds).answer([1, 1])
    corrected(battle, *CONCEDED, by=organiser)
    assert (after.stage, after.row.finished) == ("", True)
    corrected(battle, side("win"), side(), by=organiser)
    after.answer("Dodge")
    assert knight_of(reds).skills_now == ["Dodge"]


def test_a_sequence_goes_on_after_a_concession_is_corrected_back(battle, reds, owner, rival):
    report(battle, side(), side("win"), by=owner)
    after = Sequence(battle, reds).answer([6, 6], [4])
    report(battle, *CONCEDED, by=rival)
    report(battle, side(), side("win"), by=owner)
    assert (after.row.finished, after.stage, now(reds).shards) == (False, "Selling", 3)


@pytest.mark.slow
def test_a_simulated_battle_keeps_its_dice_through_a_concession_and_back(
    season, battle, organiser, signed_in
):
    season.table_games = []
    season.save()
    load_dice(battle, lambda record: len(record.result.casualties) > 1)
    list(resolve_all_due())
    injuries = sorted(Injury.objects.standing().values_list("knight", "roll", "by"))
    corrected(battle, *CONCEDED, by=organiser)
    desk, url = signed_in(organiser), admin_url(battle, "score")
    sent = {name: value for name, value in desk.get(url).context["form"].initial.items() if value is not None}
    sent |= {"claim_0": "win", "claim_1": "", "reason": "It was fought"}
    desk.post(url, sent | {"seen": desk.post(url, sent).context["preview"].digest})
    assert sorted(Injury.objects.standing().values_list("knight", "roll", "by")) == injuries


def test_an_advance_that_other_games_have_earned_outlasts_a_voiding(battle, reds, blues, organiser):
    agreed(battle, side(fielded=[2]), side("win"))
    agreed(fixture(reds, blues, game="battle"), side("win", fielded=[1]), side())
    Sequence(battle, reds).answer([3, 4], "WS")
    corrected(battle, by=organiser)
    assert (knight_of(reds).raised, now(reds).conflicts) == (["WS"], [])


def test_a_game_fought_again_meets_the_recruit_from_its_voided_sequence(battle, reds, blues, organiser):
    agreed(battle, side(), side("win"))
    Sequence(battle, reds).answer([1, 2], 0).deal(Hiring(knight("Old", xp=60)))
    corrected(battle, by=organiser)
    agreed(battle, side(), side("win"))
    assert (Sequence(battle, reds).row.rating, column(blues, "xp_now")) == (85, [3, 2, 2, 2])


@pytest.mark.slow
def test_a_game_sat_out_stays_served_when_it_is_amended_after_his_death(battle, reds, blues, organiser):
    agreed(battle, side("", (2, 1)), side("win"))
    Sequence(battle, reds).answer([3, 5], [1])
    agreed(second := fixture(reds, blues, game="battle"), side(fielded=[1, 3, 4]), side("win"))
    agreed(third := fixture(reds, blues, game="battle"), side("", (2, 1)), side("win"))
    Sequence(third, reds).answer(DEAD)
    corrected(second, side(fielded=[1, 3]), side("win"), by=organiser)
    assert now(reds).conflicts == []


def test_a_capture_that_is_rolled_late_is_a_conflict_and_the_dead_are_not_sold(battle, reds, blues, rival):
    agreed(battle, side("", (2, 1)), side("win"))
    agreed(second := fixture(reds, blues, game="battle"), side("", (2, 1)), side("win"))
    Sequence(battle, reds).answer(CAPTURED)
    assert conflicts(reds) == ["Reds 2 played in round 2, while a captive."]
    Sequence(second, reds).answer(DEAD)
    with pytest.raises(LeagueError, match="no longer held"):
        sell_captive(captivity=Captivity.objects.get(), face=6, by=rival)


def test_a_hiring_cannot_be_taken_back_while_his_equipment_or_the_veterans_roll_is_in_use(battle, reds):
    agreed(battle, side(), side("win"))
    after = Sequence(battle, reds).answer([1, 2], 0).answer([6, 6], key="veterans")
    after.deal(Hiring(knight("Bows", role=Role.HENCHMAN, xp=1, equipment=("Armour",), cost=80)))
    after.deal(AnyTime(Move("Armour", 5, 1)))
    with pytest.raises(LeagueError, match="gave or took Armour"):
        after.undo("deal 1")
    with pytest.raises(LeagueError, match="hired with that roll"):
        after.undo("veterans")


@pytest.mark.slow
def test_an_overruled_injury_shows_in_the_form_and_the_roll_comes_back(battle, reds, organiser, signed_in):
    parts = side("", (2, 1)), side("win")
    agreed(battle, *parts)
    Sequence(battle, reds).answer(RECOVERS)
    corrected(battle, *parts, injuries={(0, 2): ("dead", 1)}, by=organiser)
    assert (
        signed_in(organiser).get(admin_url(battle, "score")).context["form"].initial["injury_0_2"] == "Dead"
    )
    corrected(battle, *parts, by=organiser)
    assert Injury.objects.standing().get().result == "full_recovery"


@pytest.mark.slow
def test_a_capture_and_a_hatred_given_as_totals_follow_a_corrected_culprit(
    season, reds, blues, owner, organiser
):
    match = fixture(reds, blues, band(season, "Greys", npc=True), game="battle")
    agreed(match, side("", (1, 1, 1), (2, 1, 1)), side("win"), side())
    totals = Totals(injuries={1: ["Captured (held captive)"], 2: ["Bitter Enmity (hates Blues 1)"]})
    enter_totals(post_battle=Sequence(match, reds).row, totals=totals, by=owner)
    corrected(match, side("", (1, 2, 2), (2, 2, 2)), side("win"), side(), by=organiser)
    assert (knight_of(reds).state, Injury.objects.standing().get(knight__number=2).detail) == (
        "Misses 1 game",
        "Greys 2",
    )


def test_every_old_version_can_be_read_on_the_fixtures_page(battle, owner, organiser, signed_in):
    report(battle, side("win", (2, 1, 1)), side(), by=owner, story="We were robbed")
    corrected(battle, side(), side("win"), by=organiser)
    page = signed_in(owner).get(admin_url(reread(battle))).text
    assert ("We were robbed" in page, "Reds 2, by Blues 1 of Blues" in page) == (True, True)
