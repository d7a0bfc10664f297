import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from league.rosters.builder.build import open_build
from league.rosters.builder.offers import Overview
from league.rosters.builder.taps import Builder
from rules.catalogue.market.equipment import Buy, Move, Sell
from rules.errors import IllegalAnswerError
from tests.admin_forms import said
from tests.battles import bought, column, now
from tests.factories import knight_of, present_state
from tests.listed_teams import fought, listed_team
from tests.pages import admin_words

pytestmark = pytest.mark.clause("W7", "W8")


def house_rules(season, **rules):
    season.applied_rules = rules
    season.save()


def test_a_group_buys_moves_and_sells_as_one_at_the_seasons_prices(after, band, season):
    house_rules(season, prices={"Spear": 7})
    after.order(Buy("spears", 4), Buy("Axe"), Move("Spear", 3, 1), Move("Axe", to=2))
    assert (now(band).gold, band.stash_now) == (200 - 14 - 5, ["Spear"])
    assert [items[1:] for items in column(band, "equipment_now")] == [["Spear"], ["Axe"], [], []]
    after.order(Move("spear", 1, 3), Sell("SPEARS", 3), Sell("Axe", 2))
    assert (now(band).gold, band.stash_now, column(band, "equipment_now")) == (
        181 + 6 + 2,
        [],
        [["Dagger"]] * 4,
    )


def test_an_order_that_breaks_a_rule_names_it_and_saves_nothing(after, band, season):
    house_rules(season, banned=["Hunting Rifle"], prices={"Halberd": 201})
    before = present_state(after.order(Buy("Sword", 1), Buy("Axe", 1), Buy("Shield")).team)
    for order, cause in (
        (Buy("Mace", 1), "3 close combat weapons"),
        (Buy("Lantern", 3), "only for heroes"),
        (Buy("Long Bow", 3), "not on his equipment list"),
        (Buy("Hunting Rifle"), "season bans"),
        (Buy("Pistol", 2), "must find it first"),
        (Buy("Weeping Blades"), "does not sell"),
        (Buy("Bow of Seeking"), "does not sell"),
        (Buy("Gromril Weapon"), "Name the weapon"),
        (Buy("Halberd"), "only 180 gold"),
        (Buy("Crown"), "nothing called"),
        (Buy("Axe", 9), "Number 9"),
        (Move("Shield", to=3), "would need 2"),
        (Move("Shield"), "already"),
        (Sell("Bow", 1), "There is no Bow"),
    ):
        with pytest.raises(LeagueError, match=cause):
            after.order(order)
    with pytest.raises(IllegalAnswerError, match="season bans"):
        after.answer("Hunting Rifle", key="search 1")
    assert present_state(band) == before


def test_a_hero_names_a_rare_item_and_rolls_once_for_one(after, band):
    after.answer("Elf Bow", 11, key="search 2")
    with pytest.raises(LeagueError, match="must find it first"):
        after.order(Buy("Elf Bow"))
    after.undo("search 2").answer("Elf Bow", 12, [1, 2, 3], key="search 2").answer(
        "Gromril Sword", 11, key="search 1"
    )
    after.order(Buy("Elf Bow"), Buy("Gromril Sword", 1))
    assert (now(band).gold, [task.step.key for task in after.next[1]]) == (200 - 41 - 40, ["veterans"])
    with pytest.raises(LeagueError, match="must find it first"):
        after.order(Buy("Elf Bow"))
    with pytest.raises(LeagueError, match="First take back what you bought"):
        after.undo("search 2")
    assert now(after.undo("deal 1").order(Buy("Elf Bow"), Sell("Elf Bow")).team).gold == 119 + 17


def test_haggling_lowers_one_price_and_a_map_is_read_once(after, band):
    after.deal(bought(["Symbol of the Freetraders", "Mordheim Map"], 0, knight_of(band)))
    after.answer(7, key="haggle 1").order(Buy("Axe"), Buy("Axe")).answer([5], key="reading 1")
    assert (now(band).gold, band.stash_now) == (200 - 1 - 5, ["Axe", "Axe", "Accurate Map"])
    assert "reading 2" not in [task.step.key for task in after.next[1]]


@pytest.mark.slow
def test_the_page_offers_what_the_holder_may_have_and_acts_on_a_tap(after, band, coach, signed_in, rival):
    def tap(tab, what, **more):
        return said(coach.post(f"{url}?for={tab}", {"tap": what, **more}))

    url = admin_url(band, "market")
    page = admin_words(coach, f"{url}?for=3")
    assert ("Sword × 2" in page, "20 gold" in page, "Lantern" in page) == (True, True, False)
    assert "Bought Sword × 2 for Warrior × 2, at 20 gold" in tap(3, "buy|Sword")
    tap(1, "seek|Pistol", seeker="search 2")
    assert "Pistol needs 8 or more" in admin_words(coach, url)
    assert "does not come next" in tap(1, "seek|Pistol", seeker="search 2")
    assert "taken back" in tap(3, "undo|deal 1")
    for tab, what in (("x", "buy|Axe"), (1, "steal|Axe"), (1, "take_back|x")):
        assert "no longer on the page" in tap(tab, what)
    assert "Ogre Bodyguard" in admin_words(coach, f"{url}?for=recruits")
    assert (signed_in(rival).post(url, {"tap": "buy|Axe"}).status_code, now(band).gold) == (404, 200)


def test_the_builder_too_asks_the_posts_price_once_a_warband_has_fought(season, owner, blues):
    cult = listed_team(season, "possessed", "Magister", ("Brethren", 2), coach=owner)

    def bow():
        shelf = Overview(Builder(now(cult), open_build(cult))).rows[0].shop
        return next(offer.price for offer in shelf["Missile weapons"] if offer.label == "Bow")

    before = bow()
    fought(cult, blues)
    assert (before, bow()) == (15, 10)
