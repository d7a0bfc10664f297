"""The traits of a list's types, and its own rules, through reports and sequences."""

from dataclasses import replace

import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, Hiring, enter_deal
from league.errors import LeagueError
from league.rosters.legality import problems_of
from matches.corrections.entries import enter_injury
from matches.post_battle.totals import Totals, enter_totals
from matches.verifying.checking import verify
from rules.campaign.injuries import by_result
from rules.campaign.upkeep import RAW_RECRUIT
from rules.knights import Role
from tests.battles import BAND, DEAD, band, column, corrected, now, side
from tests.factories import fixture, knight_of, resolve_fixture
from tests.listed_teams import everyone, fought, listed_team

pytestmark = pytest.mark.clause("W2", "W3")
SURVIVES, KILLED = by_result("survives_against_the_odds"), by_result("dead")


@pytest.fixture
def warband(season, owner):
    return lambda key, *rows: listed_team(season, key, *rows, coach=owner)


def gain_xp(team, number, xp, by):
    enter_deal(team=team, deal=FreeEntry("Drill", knight=knight_of(team, number), xp=xp), by=by)


def test_a_zombie_gains_no_xp_and_no_advance_by_any_route(warband, season, rival, owner, organiser, coach):
    undead = warband("undead", "Vampire", "Ghoul", ("Zombie", 2))
    giants = band(season, "Giants", coach=rival, knights=[BAND[0] | {"xp": 90}, *BAND[1:]])
    after = fought(undead, giants, awards=((3, 2),))
    assert column(undead, "xp_now") == [22, 2, 0, 0]
    assert [task.title for task in after.next[1]] == ["Ghoul, at 2 XP"]
    page = coach.get(admin_url(after.row, "totals")).text
    assert "Ghoul: XP gained" in page.replace(" #2", "")
    assert 'name="advances_3"' not in page
    enter_totals(post_battle=after.row, totals=Totals(xp={2: 3, 3: 5}), by=owner)
    with pytest.raises(LeagueError, match="earned no advance"):
        enter_totals(post_battle=after.row, totals=Totals(advances={3: ["WS"]}), by=owner)
    with pytest.raises(LeagueError, match="gains no experience"):
        after.deal(FreeEntry("A find", knight=knight_of(undead, 3), xp=1))
    enter_injury(knight=knight_of(undead, 3), harm=SURVIVES, reason="Luck", by=organiser)
    assert column(undead, "xp_now") == [22, 3, 0, 0]


def test_a_goblin_rolls_a_promotion_again_and_a_troll_is_paid(warband, blues, owner):
    orcs = warband("orc-mob", "Orc Boss", "Goblin Warrior", "Troll")
    after = fought(orcs, blues, awards=((2, 1),))
    with pytest.raises(LeagueError, match="no Goblin Warrior can become a hero"):
        enter_totals(post_battle=after.row, totals=Totals(advances={2: ["hero", "Dodge"]}), by=owner)
    after.answer(12, 8)
    assert (knight_of(orcs, 2).role_now, knight_of(orcs, 2).raised) == ("henchman", ["A"])
    gold = now(after.until("Upkeep").team).gold
    assert [task.title for task in after.next[1]] == ["Troll asks 15 gold"]
    assert now(after.answer("pay").team).gold == gold - 15


@pytest.mark.clause("C14", "C18")
def test_a_human_stops_at_s4_and_a_promoted_flagellant_never_leads(warband, blues):
    hunters = warband("witch-hunters", "Witch Hunter Captain", "Witch Hunter", "Flagellant")
    after = fought(hunters, blues, awards=((2, 5), (3, 1)))
    # A 6 is S or A by a further die, and A with no die once S can rise no more.
    after.answer(6, [1], key="advance 2 11").answer(6, key="advance 2 14").answer(
        12, "speed", "combat", 12, "Dodge"
    )
    assert knight_of(hunters, 2).raised == ["S", "A"]
    assert column(hunters, "role_now") == ["hero"] * 3
    fought(hunters, blues, (1, 1, 1)).answer(DEAD)
    assert column(hunters, "leader_now") == [False, True, False]


@pytest.mark.parametrize(
    ("key", "rows", "dice", "shards"),
    [
        ("dwarf-treasure-hunters", ("Dwarf Noble", ("Beardling", 2)), [1], 2),
        ("tomb-guardians", ("Tomb Lord", ("Skeleton Warrior", 2)), [3, 4], 2),
    ],
)
def test_a_list_adds_its_shard_or_its_die_to_exploration(warband, blues, key, rows, dice, shards):
    after = fought(warband(key, *rows), blues)
    assert after.next[1][0].progress.waiting.count == len(dice)
    assert now(after.answer(dice).team).shards == shards


def test_an_augur_keeps_one_of_two_dice_also_through_corrections(warband, blues, coach, organiser):
    sisters = warband("sisters-of-sigmar", "Matriarch", "Augur", "Novice")
    after = fought(sisters, blues).answer([4])
    page = coach.get(admin_url(after.row)).text
    assert "with two dice apart for Augur" in page
    assert "Exploration with two dice, to keep one: 2D6" in page
    assert "Die to keep" in coach.get(admin_url(after.answer([6, 1]).row)).text
    assert after.answer(6).step("exploration").words == "Explored with 4, 6. Found 2 shards"
    corrected(after.fixture, everyone(sisters, (2, 1, 1)), side("win"), by=organiser)
    assert now(sisters).shards == 1
    corrected(after.fixture, everyone(sisters), side("win"), by=organiser)
    assert (now(sisters).shards, after.stage) == (2, "Selling")
    assert verify().differences == []


def test_the_server_rolls_an_augurs_dice_with_the_others(warband, blues):
    after = fought(warband("sisters-of-sigmar", "Matriarch", "Augur", "Novice"), blues).answer(None)
    first, pair = (each["value"] for each in after.step("exploration").answers)
    kept = ", ".join(map(str, sorted([*first, max(pair)])))
    assert len(pair) == 2
    assert f"Explored with {kept}." in after.until("Selling").step("exploration").words


def test_a_marienburger_has_one_more_on_a_rare_roll(warband, blues):
    after = fought(warband("marienburgers", "Captain", ("Warrior", 2)), blues).until("Trading")
    found = after.answer("Pistol", 7, key="search 1").step("search 1").words
    assert "finds Pistol on 8, with +1 for Natural Traders" in found


def test_skaven_hire_up_to_twenty_and_a_recruit_has_the_traits_of_his_type(warband, blues):
    skaven = warband("skaven", "Assassin Adept", ("Giant Rat", 14))
    after = fought(skaven, blues).until("Trading")
    rat = replace(RAW_RECRUIT, name="Squeak", type="giant rats")
    with pytest.raises(LeagueError, match="A new Giant Rat is a henchman"):
        after.deal(Hiring(replace(rat, role=Role.HERO)))
    after.deal(Hiring(rat, count=5))
    assert (knight_of(skaven, 16).type, knight_of(skaven, 16).gains_xp) == ("Giant Rat", False)
    with pytest.raises(LeagueError, match="21 models, and the limit is 20"):
        after.deal(Hiring(rat))


@pytest.mark.clause("C21")
def test_an_npc_team_keeps_to_its_list_as_it_learns_and_hires(season, blues, organiser):
    undead = listed_team(season, "undead", "Vampire", "Necromancer", "Necromancer", "Zombie", npc=True)
    gain_xp(undead, 3, 40, organiser)
    for number in (1, 2, 4):
        enter_injury(knight=knight_of(undead, number), harm=KILLED, reason="Sunrise", by=organiser)
    assert resolve_fixture(fixture_id=fixture(undead, blues, game="rings").pk)
    # A new Vampire comes only after a battle without one.
    recruits = {(k.type, k.xp, k.gains_xp) for k in undead.knights.exclude(hired_by=None)}
    assert {("Dreg", 0, True), ("Zombie", 0, False)} <= recruits
    assert "Vampire" not in {each[0] for each in recruits}
    assert knight_of(undead, 3).skills_now
    assert problems_of(now(undead)) == []
