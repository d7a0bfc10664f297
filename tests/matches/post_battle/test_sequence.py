from unittest.mock import patch

import pytest

from league.campaign.deals import FreeEntry, Hiring
from league.errors import LeagueError
from league.models import Deed, Feud, Injury, LogLine
from matches.consequences.feuds import answer_offer, make_offer, pending_settlement
from matches.models import Step
from matches.post_battle import sequence
from matches.post_battle.steps import how
from matches.reports.answering import reply_to
from rules.campaign.feuds import Terms
from rules.catalogue.market.equipment import Buy, Move, Sell
from rules.errors import IllegalAnswerError
from rules.knights import Role
from tests.battles import (
    BAND,
    CHEST_WOUND,
    DEAD,
    RECOVERS,
    AnyTime,
    Sequence,
    agreed,
    band,
    bought,
    column,
    now,
    report,
    side,
)
from tests.factories import fixture, knight_of, present_state, reread, resolve_fixture, unhorse
from tests.rules.helpers import knight

SELL_NONE = 0


@pytest.fixture
def trading(battle, reds):
    """The Reds have lost, found one shard and kept it."""
    agreed(battle, side(), side("win"))
    return Sequence(battle, reds).answer([1, 2], SELL_NONE)


@pytest.mark.slow
@pytest.mark.clause("C10", "C16", "C17", "C18")
def test_the_sequence_goes_in_order_from_injuries_to_the_new_rating(season, blues, owner):
    reds = band(
        season, "Reds", coach=owner, knights=[*BAND, {"name": "Ogre", "role": "hired_sword", "upkeep": 30}]
    )
    match = fixture(reds, blues, game="battle")
    report(
        match, side("win", (2, 1, 1), (3, 1), fielded=range(1, 6)), side("", (3, 0, 1), (4, 0, 3)), by=owner
    )
    after = Sequence(match, reds)
    assert (after.stage, column(reds, "xp_now")) == ("Injuries", [0] * 5)
    after.answer(CHEST_WOUND, [2])
    assert (column(reds, "xp_now"), column(reds, "status")[2]) == ([3, 1, 0, 1, 1], "dead")
    assert after.stage == "Advances"
    assert after.answer([3, 4], "BS").stage == "Exploration"
    assert after.answer([6, 6]).stage == "A place in the ruins"
    assert "Double 6s find “Ruined Hovels”" in after.step("exploration").words
    assert after.answer([4]).stage == "Selling"
    assert after.answer(2).stage == "Upkeep"
    assert after.answer("pay").stage == "Trading"
    assert (now(reds).shards, reds.gold, knight_of(reds).profile_now[2]) == (1, 500 + 4 + 60 - 30, 4)
    sequence.finish(post_battle=after.row, by=owner)
    assert (after.row.rating, after.row.new_rating) == (25, 4 * 5 + 6)


@pytest.mark.clause("C18")
def test_nothing_can_be_done_out_of_order(battle, reds, owner):
    report(battle, side("win", (2, 1)), side(), by=owner)
    after = Sequence(battle, reds)
    with pytest.raises(LeagueError, match="does not come next"):
        sequence.answer(post_battle=after.row, key="exploration", answered=0, given=None, by=owner)
    with pytest.raises(LeagueError, match="Injuries must come before trading"):
        after.deal(Hiring(knight()))
    with pytest.raises(LeagueError, match="must first work through"):
        after.order(Buy("Axe"))
    with pytest.raises(LeagueError, match="Injuries must be dealt with"):
        sequence.finish(post_battle=after.row, by=owner)


@pytest.mark.clause("C11")
def test_an_underdog_gains_by_the_ratings_that_the_teams_went_in_with(season, reds, rival):
    match = fixture(reds, band(season, "Old", coach=rival, knights=[{"xp": 81}, {}, {}]), game="battle")
    agreed(match, side(awards=((2, 5),)), side("win", fielded=[1]))
    assert column(reds, "xp_now") == [3, 8, 3, 3]


def test_the_server_rolls_once_and_the_log_says_who_rolled(battle, reds, owner):
    report(battle, side("win", (3, 1), (4, 1)), side(), by=owner)
    after = Sequence(battle, reds).answer(None, [6])
    assert "rolled by the server" in how(after.step("injury 3"))
    assert how(after.step("injury 4")) == "injury [6], typed from real dice"
    assert LogLine.objects.filter(by=owner, why=how(after.step("injury 4"))).count() == 1
    with pytest.raises(LeagueError, match="answered already"):
        sequence.answer(post_battle=after.row, key="injury 3", answered=0, given=None, by=owner)
    with pytest.raises(LeagueError, match="server rolled it"):
        after.undo("injury 3")


def test_an_organisers_undoing_gives_the_same_dice_again(battle, reds, owner, organiser):
    report(battle, side("win"), side(), by=owner)
    after = Sequence(battle, reds).until("Selling")
    rolled = after.step("exploration").answers
    Sequence(battle, reds, organiser).undo("exploration")
    assert now(reds).shards == 0
    assert after.answer(None).step("exploration").answers == rolled


def test_typed_dice_are_checked_and_can_be_taken_back(battle, reds, owner):
    report(battle, side("win", (1, 1, 2)), side(), by=owner)
    after = Sequence(battle, reds)
    for bad in ([7, 1], [1], [1, 1, 1], "11"):
        with pytest.raises(IllegalAnswerError):
            after.answer(bad)
    after.answer(DEAD)
    assert (column(reds, "status")[0], Feud.objects.open().count()) == ("dead", 1)
    after.undo("injury 1")
    assert (column(reds, "status")[0], Feud.objects.real().count(), after.stage) == ("active", 0, "Injuries")
    assert (knight_of(reds).equipment_now, column(reds, "leader_now")) == (
        ["Sword"],
        [True, False, False, False],
    )


def test_a_choice_can_be_taken_back_but_not_the_roll_before_it(battle, reds, owner):
    report(battle, side("win"), side(), by=owner)
    with patch("rules.engine.dice.Dice.roll", return_value=(1, 1)):
        after = Sequence(battle, reds).answer(None, "Dodge")
    after.undo("advance 1 2").answer("Leap")
    assert knight_of(reds).skills_now == ["Leap"]
    assert how(after.step("advance 1 2")) == "advance [1][1], rolled by the server; skill or spell: Leap"


@pytest.mark.slow
def test_rolls_are_kept_through_a_dispute_and_a_changed_report(battle, reds, blues, owner, rival):
    filed = report(battle, side("", (2, 1, 1)), side("win"), by=owner)
    after = Sequence(battle, reds).answer(CHEST_WOUND, [5])
    reply_to(report=filed, agrees=False, reason="Nobody fell, and you won", by=rival)
    assert (knight_of(reds, 2).profile_now[4], now(reds).shards) == (2, 1)

    report(battle, side("win"), side(), by=rival)
    assert (
        knight_of(reds, 2).profile_now[4],
        after.until("Exploration").next[1][0].progress.waiting.count,
    ) == (3, 2)
    after.answer([6, 6])
    assert now(reds).shards == 3

    report(battle, side("", (2, 1, 2)), side("win"), by=owner)
    (injury,) = Injury.objects.standing()
    assert (injury.result, injury.by, now(reds).shards) == ("chest_wound", knight_of(blues, 2), 1)


def test_an_open_sequence_never_blocks_the_next_report_and_gives_no_second_roll(battle, reds, blues, owner):
    report(battle, side("win"), side(), by=owner)
    first = Sequence(battle, reds).answer([1, 1])
    second = fixture(reds, blues, game="battle")
    report(second, side(fielded=[1]), side("win"), by=owner)
    assert Sequence(second, reds).stage == "Exploration"
    first.answer("Dodge")
    assert knight_of(reds).skills_now == ["Dodge"]


@pytest.mark.clause("C13")
def test_a_group_advances_once_and_one_of_it_may_become_a_hero(battle, reds):
    agreed(battle, side(awards=((3, 1),)), side("win"))
    Sequence(battle, reds).answer([6, 6], [1, 1], "Dodge", [2, 3])
    assert column(reds, "role_now")[2:] == ["hero", "henchman"]
    assert (knight_of(reds, 3).skills_now, knight_of(reds, 4).raised) == (["Dodge"], ["S"])


@pytest.mark.clause("C13")
def test_two_groups_cannot_both_take_the_last_place_for_a_hero(season, blues, owner):
    groups = [{"name": name, "role": "henchman", "xp": 1} for name in ("Spears", "Bows")]
    reds = band(season, "Reds", coach=owner, knights=[{}, *groups], max_heroes=2)
    agreed(match := fixture(reds, blues, game="battle"), side(fielded=[1, 2, 3]), side("win"))
    after = Sequence(match, reds).answer([6, 6], key="advance 2 2").answer([6, 6], [2, 3], key="advance 3 2")
    after.answer([3, 4], "WS")
    assert column(reds, "role_now") == ["hero", "hero", "henchman"]


@pytest.mark.clause("C8")
def test_a_coach_may_fight_in_the_pits_on_the_table(battle, reds):
    agreed(battle, side("", (2, 1)), side("win"))
    Sequence(battle, reds).answer([6, 5], "won on the table")
    assert (now(reds).gold, knight_of(reds, 2).xp_now) == (550, 3)


@pytest.mark.clause("C18")
def test_a_dead_leader_is_followed_for_good_and_leads_again_if_the_death_is_undone(
    season, blues, owner, organiser
):
    reds = band(
        season, "Reds", coach=owner, knights=[{"leader": True}, {"xp": 1}, {"xp": 3}, {"ld": 6, "xp": 9}]
    )
    agreed(match := fixture(reds, blues, game="battle"), side("", (1, 1), awards=((2, 9),)), side("win"))
    Sequence(match, reds).answer(DEAD)
    assert (column(reds, "leader_now"), column(reds, "xp_now")[1:3]) == ([False, False, True, False], [11, 4])
    Sequence(match, reds, organiser).undo("injury 1")
    assert column(reds, "leader_now") == [True, False, False, False]


@pytest.mark.clause("C18")
def test_a_hired_sword_who_cannot_be_paid_leaves(season, blues, owner):
    ogre = {"name": "Ogre", "role": "hired_sword", "upkeep": 600}
    reds, greys = (
        band(season, "Reds", coach=owner, knights=[*BAND, ogre]),
        band(season, "Greys", npc=True, knights=[*BAND, {**ogre, "upkeep": 900}, {**ogre, "upkeep": 7}]),
    )
    match = fixture(reds, greys, game="battle")
    agreed(match, side(fielded=range(1, 6)), side("win", fielded=range(1, 7)))
    after = Sequence(match, reds).until("Upkeep")
    with pytest.raises(LeagueError, match="Ogre asks 600"):
        after.answer("pay")
    after.answer("let go")
    assert (column(reds, "status")[4], column(greys, "status")[4:]) == ("left", ["left", "active"])
    assert greys.ledger.filter(gold=-7).count() == 1


@pytest.mark.clause("C9")
def test_one_who_sits_a_battle_out_is_fit_afterwards_and_has_not_played(battle, reds, blues):
    agreed(battle, side("", (2, 1)), side("win"))
    Sequence(battle, reds).answer([3, 5], [1])
    assert knight_of(reds, 2).misses == 1
    agreed(fixture(reds, blues, game="battle"), side(fielded=[1, 3, 4]), side("win"))
    assert (knight_of(reds, 2).misses, column(reds, "games")) == (0, [2, 1, 2, 2])


def test_a_team_recruits_buys_and_moves_equipment_at_once(trading, reds):
    trading.deal(Hiring(knight("Bows", role=Role.HENCHMAN, cost=30), 2)).deal(bought(["Horse"], 40))
    trading.order(Buy("Axe"), Move("Horse", to=2), Sell("Sword", 1))
    assert (now(reds).gold, reds.stash_now, reds.rating) == (500 - 60 - 45 + 5, ["Axe"], 6 * 5 + 4 + 3)
    assert column(reds, "equipment_now") == [[], ["Bow", "Horse"], [], [], [], []]


@pytest.mark.clause("C18")
def test_veterans_are_hired_only_up_to_the_experience_on_offer(trading, reds):
    veteran = knight("Spears", role=Role.HENCHMAN, xp=1)
    with pytest.raises(LeagueError, match="0 is on offer"):
        trading.deal(Hiring(veteran))
    trading.answer([1, 2], key="veterans").deal(Hiring(veteran, 2))
    with pytest.raises(LeagueError, match="2 XP in all, and 1 is on offer"):
        trading.deal(Hiring(veteran, 2))


@pytest.mark.clause("C19")
@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (bought(["Crown"], 501), "only 500 gold"),
        (Hiring(knight(role=Role.HENCHMAN), 12), "16 models, and the limit is 15"),
        (Hiring(knight(), 2), "Only henchmen"),
        (AnyTime(Sell("Crown")), "no Crown with the stash"),
        (FreeEntry("Thieves", shards=-2), "1 wyrdstone"),
        (FreeEntry(" ", gold=1), "reason"),
        (FreeEntry("Nothing"), "changes nothing"),
        (FreeEntry("A tome", gold=5, xp=1), "Choose the knight"),
    ],
)
def test_a_bad_deal_is_refused_whole(trading, reds, deal, cause):
    before = present_state(reds), LogLine.objects.count()
    with pytest.raises(LeagueError, match=cause):
        trading.deal(deal)
    assert (present_state(reds), LogLine.objects.count()) == before


def test_a_deal_cannot_touch_another_teams_knight(trading, blues):
    with pytest.raises(LeagueError, match="not with Reds"):
        trading.deal(FreeEntry("A curse", knight=knight_of(blues), fate="dead"))


def test_a_free_entry_applies_at_once_is_logged_and_is_reversible(trading, reds):
    before = present_state(reds)
    trading.deal(FreeEntry("The well", 5, 1, ["Rope"], knight_of(reds), 1, {"T": 1}, "Dodge", 2))
    hero = knight_of(reds)
    assert (hero.xp_now, hero.profile_now[4], hero.skills_now, hero.equipment_now, hero.misses) == (
        2,
        4,
        ["Dodge"],
        ["Sword", "Rope"],
        2,
    )
    assert LogLine.objects.first().what.startswith("Reds: The well: +5 gold; +1 wyrdstone; Rope to Reds 1")
    trading.undo("deal 1")
    assert present_state(reds) == before


def test_a_coach_cannot_take_back_gold_that_is_spent(trading):
    trading.deal(FreeEntry("A chest", gold=50)).deal(bought(["Crown"], 540))
    with pytest.raises(LeagueError, match="overdrawn by 40"):
        trading.undo("deal 1")


def test_a_finished_sequence_is_closed_to_its_coach_until_the_organiser_opens_it(
    trading, owner, organiser, reds
):
    sequence.finish(post_battle=trading.row, by=owner)
    with pytest.raises(LeagueError, match="finished"):
        trading.deal(FreeEntry("A chest", gold=50))
    sequence.reopen(post_battle=trading.row, by=organiser)
    trading.deal(FreeEntry("A chest", gold=50))
    assert now(reds).gold == 550


def test_one_fatal_blow_is_one_casualty_one_death_and_one_feud(battle, reds, blues, client):
    agreed(battle, side("win"), side("", (2, 0, 1)))
    Sequence(battle, blues).answer(DEAD)
    (injury,) = client.get("/api/v1/injuries/").json()["results"]
    (feud,) = client.get("/api/v1/feuds/").json()["results"]
    assert (injury["fixture"], [each["fixture"] for each in feud["grievances"]]) == (battle.pk, [battle.pk])
    assert sorted(Deed.objects.standing().values_list("kind", flat=True)) == ["kill", "takedown"]


@pytest.mark.clause("C25")
@pytest.mark.parametrize(("dice", "still_open"), [(RECOVERS, False), (DEAD, True)])
def test_a_settlement_on_the_table_ends_the_feud_only_once_nobody_has_died(
    battle, reds, blues, owner, rival, dice, still_open
):
    agreed(battle, side("win"), side("", (2, 0, 1)))
    Sequence(battle, blues).answer(DEAD)
    feud = Feud.objects.get()
    answer_offer(
        offer=make_offer(feud=feud, team=reds, terms=Terms("battle"), by=owner), status="accepted", by=rival
    )
    match = pending_settlement(feud)
    agreed(match, side("win", (2,)), side(fielded=[1]))
    assert Feud.objects.open().exists()
    Sequence(match, reds).answer(dice)
    assert Feud.objects.open().exists() == still_open


@pytest.mark.clause("C10", "C16", "C27")
def test_a_simulated_battle_gives_experience_and_finds_and_leaves_the_coach_the_rest(
    season, battle, reds, blues
):
    season.table_games, season.lasting_harm = [], False
    season.save()
    assert resolve_fixture(fixture_id=battle.pk)
    (winner,) = [team for team, score in reread(battle).lines if score.outcome == "win"]
    takedowns = Deed.objects.filter(knight=knight_of(winner), kind="takedown").count()
    assert (knight_of(winner).xp_now, column(winner, "xp_now")[2:]) == (2 + takedowns, [1, 1])
    assert (now(winner).shards > 0, winner.gold, Injury.objects.count()) == (True, 500, 0)
    after = Sequence(battle, winner)
    assert after.stage == "Advances"
    assert after.until("Trading").next[1][0].step.key == "veterans"
    assert now(winner).gold > 500


def test_a_coach_takes_an_advance_earned_in_a_simulated_joust_but_cannot_trade(season, blues, owner):
    reds = band(season, "Reds", coach=owner, knights=[{"xp": 1}, {}, {}])
    after = Sequence(unhorse(reds, blues, RECOVERS), reds)
    with pytest.raises(LeagueError, match="only after a battle"):
        after.deal(FreeEntry("A chest", gold=50))
    after.answer([3, 4], "WS")
    assert (knight_of(reds).raised, after.row.finished, blues.post_battles.count()) == (["WS"], True, 0)


@pytest.mark.parametrize(
    ("columns", "text"),
    [
        ({"kind": Step.Kind.EXPLORATION}, "exploration"),
        ({"kind": Step.Kind.INJURY, "number": 3}, "injury 3"),
        ({"kind": Step.Kind.ADVANCE, "number": 2, "at_xp": 4}, "advance 2 4"),
        ({"kind": Step.Kind.ADVANCE, "number": 2, "at_xp": 4, "repeat": 2}, "advance 2 4++"),
    ],
)
def test_the_text_that_seeds_a_steps_dice_is_that_of_the_first_release(columns, text):
    assert Step(**columns).key == text
