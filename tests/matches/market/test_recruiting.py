import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Captivity, Team
from league.models.knights import VALUE_FIELDS
from league.rosters.legality import problems_of
from matches.market.leading import Lead
from matches.post_battle import sequence
from matches.verifying.checking import verify
from rules.catalogue.market.equipment import Buy, Sell
from rules.catalogue.market.recruiting import Dismiss, Hire, Join
from tests.admin_forms import said
from tests.battles import CAPTURED, DEAD, Sequence, agreed, bought, column, now, side
from tests.factories import fixture, knight_of
from tests.listed_teams import everyone, fought, listed_team
from tests.pages import admin_words


def refused(after, order, cause):
    with pytest.raises(LeagueError, match=cause):
        after.order(order)


@pytest.mark.clause("W9")
def test_a_veteran_pays_for_his_xp_out_of_the_roll_and_is_equipped_like_his_group(after, band):
    refused(after, Join(3), "needs 1 XP from the roll")
    after.answer(2, key="veterans").order(Buy("Sword", 3), Buy("Sword"), Join(3), Join(3))
    assert (now(band).gold, band.stash_now) == (200 - 30 - (25 + 2) - (25 + 2 + 10), [])
    assert column(band, "equipment_now")[2:] == [["Dagger", "Sword"]] * 4
    refused(after, Join(3), "and 0 is on offer")
    after.deal(bought(["Freed Prisoner"], 0)).order(Join(3))
    assert (now(band).gold, band.stash_now, column(band, "xp_now")[2:]) == (106 - 10, [], [1] * 5)
    refused(after, Join(3), "5 models at most")
    refused(after, Join(1), "Only a henchman group")
    after.order(Dismiss(3))
    assert (now(band).stash_now, knight_of(band, 7).status, problems_of(band)) == (["Sword"], "left", [])


@pytest.mark.clause("W9", "W10")
def test_only_those_whom_the_list_allows_are_hired(after, band):
    after.order(
        Hire("Champion", name="Hans"),
        Hire("Marksman", count=2),
        Hire("Warlock", hired_sword=True, spell_die=2),
    )
    assert now(band).gold == 200 - 35 - 50 - 30
    assert (knight_of(band, 5).name, knight_of(band, 5).xp_now, knight_of(band, 6).profile_now[2]) == (
        "Hans",
        8,
        4,
    )
    assert knight_of(band, 8).skills_now[0] == list(band.army_list.tables.lores["Lesser Magic"])[1]
    for order, cause in (
        (Hire("Champion"), "may have 2 Champions"),
        (Hire("Mercenary Captain"), "may have 1"),
        (Hire("Vampire"), "has no “Vampire”"),
        (Hire("Warlock"), "only one Warlock"),
        (Hire("Warrior", count=6), "from 1 to 5"),
        (Hire("Youngblood", mutations=["Tentacle"]), "can have Tentacle"),
        (Hire("Johann the Knife"), "must find"),
        (Buy("Axe", 8), "keeps his own equipment"),
        (Sell("Staff", 8), "keeps his own equipment"),
    ):
        refused(after, order, cause)


@pytest.mark.clause("W10")
def test_a_named_character_is_found_on_a_roll_under_initiative(after, band):
    refused(after.answer("Johann the Knife", [4], key="search 1"), Hire("Johann the Knife"), "must find")
    after.answer("Johann the Knife", [2], key="search 2").order(Hire("Johann the Knife"))
    after.deal(bought(["Favour Owed"], 0)).order(Hire("Ogre Bodyguard"))
    assert (now(band).gold, band.stash_now, column(band, "name")[4]) == (200 - 70, [], "Johann the Knife")


@pytest.mark.clause("W3", "W9")
def test_the_form_hires_a_mutant_with_his_mutations(season, owner, blues, coach):
    cult = listed_team(season, "possessed", "Magister", ("Brethren", 2), coach=owner)
    fought(cult, blues).answer([1], 0)
    url, gold = admin_url(cult, "hire") + "?type=Mutant", now(cult).gold
    assert "starts with 1 mutation or more" in coach.post(url, {"name": "Grub"}).text
    done = coach.post(url, {"name": "Grub", "mutations": ["Great Claw", "Tentacle"]})
    assert (done.url[-6:], now(cult).gold) == ("?for=4", gold - 25 - 50 - 2 * 35)


@pytest.mark.slow
@pytest.mark.clause("W14")
def test_no_new_leader_is_hired_but_a_vampire_after_one_more_game(season, owner, band, blues):
    mourning = fought(band, blues, (1, 1)).answer(DEAD).until("Trading")
    refused(mourning, Hire("Mercenary Captain"), "another hero takes his place")
    refused(mourning, Dismiss(3), "needs 3 models")
    undead = listed_team(season, "undead", "Vampire", "Necromancer", "Dreg", ("Zombie", 2), coach=owner)
    undead.knights.filter(type="Dreg").update(xp=9, xp_now=9, advanced_to=9)
    first = fought(undead, blues, (1, 1)).answer(DEAD).until("Trading")
    assert undead.knights.get(leader_now=True).type == "Necromancer"
    refused(first, Hire("Vampire"), "one game without a Vampire")
    sequence.finish(post_battle=first.row, by=owner)
    second = fought(undead, blues).until("Trading").order(Hire("Vampire", name="Orlo"))
    assert undead.knights.get(leader_now=True).name == "Orlo"
    second.undo("deal 1")
    assert undead.knights.get(leader_now=True).type == "Necromancer"


def test_a_warband_with_a_list_cannot_type_in_a_recruit(after, band, coach):
    typed = {"name": "Giant", "type": "Youngblood", "role": "hero", "count": 1, "cost": 0, "xp": 0}
    refusal = coach.post(
        admin_url(after.row, "deal") + "?kind=recruit", typed | dict.fromkeys(VALUE_FIELDS, 9)
    )
    assert ("recruits at the trading post" in said(refusal), band.knights.count()) == (True, 4)


@pytest.mark.clause("W14")
def test_a_tie_for_leader_is_settled_only_after_the_battle_that_he_was_lost_in(season, owner, blues):
    team = listed_team(season, "reiklanders", "Mercenary Captain", "Champion", "Champion", coach=owner)
    first = fought(team, blues).until("Trading")
    second = fought(team, blues, (1, 1)).answer(DEAD)
    assert (first.stage, second.stage) == ("Trading", "A new leader")


@pytest.mark.slow
def test_the_pages_say_what_a_hired_sword_costs_what_a_captive_brings_and_that_nobody_trades(
    season, owner, blues, coach
):
    undead = listed_team(season, "undead", "Vampire", "Dreg", "Zombie", coach=owner)
    agreed(battle := fixture(undead, blues, game="battle"), everyone(undead), side("win", (2, 0, 1)))
    Sequence(battle, blues).answer(CAPTURED)
    Sequence(battle, undead).until("Trading")
    assert "upkeep is 15 gold" in admin_words(coach, admin_url(undead, "hire") + "?type=Warlock")
    assert "as a Zombie" in admin_words(coach, admin_url(Captivity.objects.get(), "raise"))
    Team.objects.filter(pk=blues.pk).update(npc=True, coach=None)
    assert "No other coach" in said(coach.get(admin_url(undead, "trade")))


@pytest.mark.slow
@pytest.mark.clause("W14")
def test_the_coach_settles_a_tie_for_a_leader_who_is_lost_between_games(season, owner, blues, coach):
    team = listed_team(
        season, "reiklanders", "Mercenary Captain", *["Champion"] * 2, "Youngblood", coach=owner
    )
    after = fought(team, blues).until("Trading")
    refused(after, Lead(2), "only in a tie")
    sequence.finish(post_battle=after.row, by=owner)
    drawn = after.order(Dismiss(1)).team.knights.get(leader_now=True).number
    other = 2 + 3 - drawn
    refused(after, Lead(4), "only in a tie")
    url = f"{admin_url(team, 'market')}?for={other}"
    assert "Let him lead" in coach.get(url).text
    coach.post(url, {"tap": "lead|"})
    assert (team.knights.get(leader_now=True).number, verify().differences) == (other, [])
    refused(fought(team, blues).until("Trading"), Lead(drawn), "before the next game")
