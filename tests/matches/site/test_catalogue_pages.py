import pytest

from league.models import ClubWarband
from matches.site.views.catalogue import TITLES
from rules.catalogue.loading import warband_data, warband_keys
from tests.factories import SeasonFactory
from tests.pages import words

HOUSE_RULES = {
    "grades": ["club"],
    "warbands": ["undead"],
    "banned": ["Halberd", "Warlock", "Tentacle"],
    "prices": {"Sword": 13, "Ogre Bodyguard": 99},
    "rarities": {"Sword": 7},
}


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("", "Marienburgers 600 gold · 3 to 15 models"),
        ("warbands/undead/", "Vampire 110 gold Hero · exactly 1 · starts with 20 XP"),
        ("warbands/skaven/", "for +1 to his save. By hand"),
        ("trading-post/", "35 + 3D6 gold · rare 12 · range 36″ · S 3 · enemy's save −1"),
        ("skills/", "Mighty Blow. +1 S in close combat"),
        ("spells/", "Necromancy"),
        ("mutations/", "Cloven Hoofs. +1 M. 40 gold"),
        ("maxima/", "Human 4 6 6 4 4 3 6 4 9"),
        ("hired-swords/", "Pit Fighter 30 gold Rating 22 · upkeep 15 gold"),
        ("named-characters/", "Veskit"),
        ("scenarios/", "7 Skirmish Street Brawl"),
        ("places/", "he is sick for a game. 1 1"),
        ("finds/", "Catacomb Map. You pick the next scenario."),
    ],
)
def test_the_built_in_catalogue_can_be_browsed(db, client, page, shown):
    assert shown in words(client, f"/catalogue/{page}")


@pytest.mark.slow
def test_every_warband_has_a_page(db, client):
    for key in warband_keys():
        assert "Whom it may hire" in words(client, f"/catalogue/warbands/{key}/")


def test_a_seasons_catalogue_follows_its_house_rules_and_has_the_clubs_lists(db, client):
    SeasonFactory(slug="strict", applied_rules=HOUSE_RULES, starting_gold=550)
    ClubWarband.objects.create(key="ours", data=warband_data("skaven") | {"name": "<i>Ours", "grade": "club"})
    root = "/seasons/strict/catalogue/"
    pages = {page: words(client, f"{root}{page}/") for page in (*TITLES, "warbands/undead", "warbands/ours")}
    assert "Undead 550 gold" in words(client, root)
    assert "<i>Ours" in words(client, root)
    assert "Ours" not in words(client, "/catalogue/")
    assert "13 gold · rare 7" in pages["trading-post"]
    assert "Sword 13 gold" in pages["warbands/undead"]
    assert "Ogre Bodyguard 99 gold" in pages["hired-swords"]
    for page, absent in (
        ("trading-post", "Halberd."),
        ("warbands/undead", "Halberd"),
        ("hired-swords", "Warlock"),
        ("hired-swords", "Reiklanders"),
        ("mutations", "Tentacle"),
    ):
        assert absent not in pages[page]
    assert "do not allow a new warband" in words(client, f"{root}warbands/skaven/")


def test_an_unknown_page_and_a_private_seasons_catalogue_are_not_found(db, client):
    SeasonFactory(slug="hush", public=False)
    for url in ("/catalogue/gossip/", "/catalogue/warbands/nobody/", "/seasons/hush/catalogue/skills/"):
        assert client.get(url).status_code == 404
