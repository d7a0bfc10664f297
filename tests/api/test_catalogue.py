import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from api.serializers.catalogue import CatalogueSerializer
from tests.factories import SeasonFactory
from tests.warbands import listed


def printed(*arguments):
    call_command("catalogue", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def named(entries, name):
    (entry,) = (each for each in entries if name in (each.get("name"), each.get("type")))
    return entry


def test_the_api_and_the_command_give_the_catalogue_that_the_schema_describes(db, client):
    response = client.get("/api/v1/catalogue/")
    data = response.json()
    assert data == json.loads(printed("--json")) == CatalogueSerializer(data).data
    vampire = named(named(data["warbands"], "Undead")["warriors"], "Vampire")
    assert {"role": "hero", "cost": 110, "max": 1, "gains_xp": True, "M": 6}.items() <= vampire.items()
    assert {"price": 35, "dice": "3D6", "rarity": 12}.items() <= named(data["items"], "Elf Bow").items()
    assert named(data["items"], "Light Armour")["rarity"] is None
    assert (len(data["places"]), named(data["scenarios"], "Hidden Treasure")["awards"][0]["xp"]) == (30, 2)
    assert named(data["skills"], "Well 'Ard")["warband"] == "orc-mob"
    assert client.get("/api/v1/catalogue/", headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_a_seasons_catalogue_has_what_it_allows_at_its_prices_as_soon_as_they_change(db, client):
    rules = {"warbands": ["undead"], "banned": ["Halberd", "Warlock"], "prices": {"Sword": 13}}
    season = SeasonFactory(applied_rules=rules, starting_gold=450)
    url = f"/api/v1/seasons/{season.slug}/catalogue/"
    first = client.get(url)
    (undead,) = first.json()["warbands"]
    assert (undead["gold"], named(undead["equipment_lists"]["Undead"], "Sword")["price"]) == (450, 13)
    assert [
        name for name in ('"Halberd","text"', '"Halberd","kind"', '"Warlock"') if name in first.text
    ] == []
    season.applied_rules["prices"]["Sword"] = 14
    season.save()
    later = client.get(url, headers={"If-None-Match": first["ETag"]})
    assert named(later.json()["items"], "Sword")["price"] == 14


def test_a_team_has_its_warband_and_a_knight_his_traits(season, client):
    listed(season, "Quiet", "undead", "Vampire", "Zombie", "Zombie")
    assert client.get("/api/v1/teams/quiet/").json()["warband"] == "undead"
    knights = client.get("/api/v1/knights/").json()["results"]
    assert [knight["traits"][0] for knight in knights] == ["leads", "no_experience", "no_experience"]


def test_the_command_prints_every_list_or_one_without_a_database():
    assert "sisters-of-sigmar" in printed()
    for words in ("500 gold, 3 to 15 models", "Necromancer", "Sword 10", "Raising Captives"):
        assert words in printed("The Undead")
    assert "Runts (by hand)" in printed("orc-mob")
    assert [each["key"] for each in json.loads(printed("skaven", "--json"))["warbands"]] == ["skaven"]
    with pytest.raises(CommandError, match=r"no built-in warband “skavn”\. Is it “skaven”"):
        printed("skavn")
