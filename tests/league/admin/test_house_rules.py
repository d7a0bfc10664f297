"""A season's house rules, from the organiser's page to the Rules tab and the next season."""

import pytest

from league.admin.base import admin_url
from league.admin.stale import digest
from league.ledger.rebuilding import rebuild_totals
from league.models import LogLine, Season, Team
from league.rosters.builder.build import open_build
from league.rosters.builder.saving import changes_of
from league.rosters.legality import problems_of
from league.rosters.revisions.cards import Changes
from matches.schedule.rollover import end_season, roll_over
from tests.browsing import Tab
from tests.builder import BuilderPage
from tests.factories import approved
from tests.listed_teams import listed_team
from tests.roster_pages import judge

SWORD = f"price_{digest('Sword')}"


@pytest.fixture
def page(season):
    return admin_url(season, "house_rules")


def rules_of(season):
    return Season.objects.get(pk=season.pk).applied_rules


def test_the_rules_are_applied_logged_listed_and_taken_to_the_next_season(season, desk, page, client):
    assert page in desk.get(admin_url(season)).text
    assert Tab(desk, page).save(
        common=["cheap_armour"],
        starting_gold=550,
        grades=["1a"],
        warbands=["pirates"],
        **{"new_0_name": "slings", "new_0_banned": "on", "new_1_name": "Warlock", "new_1_price": 45},
        **{"new_2_name": "elf bow", "new_2_price": 0, "new_2_rarity": 0},
    )
    end_season(season=Season.objects.get(), by=None)
    later = roll_over(season=Season.objects.get(), teams=[], name="Later", by=None)
    army = later.catalogue.find("reiklanders")
    assert (army.item("Heavy Armour").price, army.warrior("Warlock").cost) == (25, 45)
    assert (army.item("Elf Bow").rarity, army.bans(army.item("Sling"))) == (None, True)
    assert (len(later.catalogue.allowed()), army.limits(later.limits).starting_gold) == (16, 550)
    shown, logged = (
        client.get(f"/seasons/{later.slug}/rules/").text,
        LogLine.objects.get(what__startswith="Set"),
    )
    for words in (
        "Warbands allowed: the official ones and Pirates.",
        "starts with 50 gold more",
        "Body armour is half price.",
        "Banned: Sling.",
        "Warlock costs 45 gold to hire.",
        "Elf Bow costs 0 gold, and 3D6 more",
        "Elf Bow is common.",
    ):
        assert words in shown
        assert words in logged.what


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"new_0_name": "Hevy Armor", "new_0_price": 30}, "Is it Heavy Armour"),
        ({"new_0_name": "Sword"}, "Give Sword a price or a rarity"),
        ({"new_0_price": 0}, "Say what this row is for"),
        ({"new_0_name": "Warlock", "new_0_rarity": 8}, "has no rarity"),
    ],
)
def test_a_wrong_row_is_refused_and_saves_nothing(season, desk, page, typed, words):
    tab = Tab(desk, page)
    assert not tab.save(common=["dear_slings"], **typed)
    assert (words in tab.text, tab.data["common"], rules_of(season)) == (True, ["dear_slings"], {})


def test_a_stale_page_is_refused_and_then_keeps_both_changes(season, desk, page):
    first, second = Tab(desk, page), Tab(desk, page)
    assert first.save(new_0_name="Sword", new_0_price=8, new_1_name="Sling", new_1_banned="on")
    assert not second.save(new_0_name="Axe", new_0_price=4)
    assert second.save()
    assert rules_of(season) == {"banned": ["Sling"], "prices": {"Sword": 8, "Axe": 4}}
    assert Tab(desk, page).save(**{SWORD: "", "banned": []})
    assert rules_of(season) == {"prices": {"Axe": 4}}


def test_a_later_change_alters_nothing_already_bought(season, desk, page):
    vampire = {"type": "Vampire", "m": 6, "ws": 4, "bs": 4, "s": 4, "t": 4, "w": 2, "i": 5, "a": 2, "ld": 8}
    dreg = {"type": "Dreg", "ws": 2, "bs": 2, "cost": 40, "equipment": ["Dagger", "Light Armour"]}
    knights = [
        vampire | {"xp": 20, "cost": 120, "leader": True, "equipment": ["Dagger", "Sword"]},
        dreg,
        dreg,
    ]
    team = approved(season, "Quiet", knights, warband="undead")
    before = list(team.knights.values())
    changes = {"new_0_name": "Sword", "new_0_price": 99, "new_1_name": "Light Armour", "new_1_banned": "on"}
    assert Tab(desk, page).save(starting_gold=250, warbands=["skaven"], **changes)
    rebuild_totals(list(Team.objects.all()))
    team = Team.objects.get()
    assert (team.gold, list(team.knights.values())) == (300, before)
    assert team.army_list.item("Sword").price == 99
    assert changes_of(open_build(team), team.army_list) == Changes()


@pytest.mark.clause("W6")
def test_a_later_ban_spares_what_is_held_and_not_what_is_bought_afterwards(season, desk, page, owner, coach):
    team = listed_team(season, "reiklanders", "Mercenary Captain", ("Warrior", 2), "Warlock", coach=owner)
    builder = BuilderPage(coach, admin_url(team, "build")).tap("open|2", "buy|2|Sword")
    builder.send(save="submit")
    judge(desk, team)
    bans = {"new_0_name": "Sword", "new_0_banned": "on", "new_1_name": "Warlock", "new_1_banned": "on"}
    assert Tab(desk, page).save(**bans)
    assert problems_of(Team.objects.get()) == []
    assert "bought before a ban" in coach.get(admin_url(team)).text

    for taps, code in (
        (["buy|1|Sword"], "item_not_allowed"),
        (["buy|2|Sword"], "item_not_allowed"),
        (["more|2"], "item_not_allowed"),
        (["fewer|3", "hire_sword|Warlock"], "hired_sword"),
    ):
        builder = BuilderPage(coach, admin_url(team, "build"))
        assert builder.broken == []
        for tap in taps:
            builder.send(tap=tap)
        assert builder.broken == [code]
        assert "the season bans" in builder.overview.problems[0].message


@pytest.mark.clause("W6")
def test_an_organiser_allows_a_rule_that_an_approved_team_breaks(season, desk, owner, coach):
    team = listed_team(season, "undead", "Vampire", ("Zombie", 6), ("Ghoul", 6), coach=owner)
    Team.objects.update(exceptions=[])
    url = admin_url(team, "exceptions")
    assert [url in client.get(admin_url(team)).text for client in (desk, coach)] == [True, False]
    assert coach.post(url, {"keys": "group_size 2"}).status_code == 403
    first, stale = Tab(desk, url), Tab(desk, url)
    assert (first.save(keys=["group_size 2"]), stale.save(keys=["group_size 2"])) == (True, False)
    assert [problem.key for problem in problems_of(Team.objects.get())] == ["group_size 8"]
