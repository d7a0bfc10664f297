"""The organiser copies, makes, edits, exports, imports and deletes the club's own lists."""

import json
import tomllib
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.admin.base import admin_url
from league.admin.stale import digest
from league.models import ClubWarband, LogLine, Season
from league.rosters.catalogue.club_lists import add_club_list
from rules.catalogue.loading import built_in
from tests.admin_forms import said
from tests.browsing import Tab
from tests.catalogue_files import BOG_FOLK
from tests.factories import draft

LISTS = "/admin/league/clubwarband/"


@pytest.fixture
def copy(db):
    return add_club_list(name="Night Watch", copy_of="undead", by=None)


def part(desk, club_list, page, name=""):
    return Tab(desk, f"{admin_url(club_list, page)}?name={name}")


def stored():
    return ClubWarband.objects.get().warband


def test_a_copy_is_served_as_its_original_is_and_has_a_key_of_its_own(season, desk):
    assert Tab(desk, f"{LISTS}add/").save(name="Sisters of Sigmar", copy_of="sisters-of-sigmar")
    catalogue = Season.objects.get().catalogue
    copy, original = catalogue.find("club-sisters-of-sigmar"), catalogue.find("sisters-of-sigmar")
    assert (copy.warband.grade, original.warband.grade) == ("club", "1a")
    assert (copy.trading_post(), copy.hired_swords()) == (original.trading_post(), original.hired_swords())
    assert Season.objects.get().version != season.version
    assert "Sisters of Sigmar" in desk.get(LISTS).text
    again = Tab(desk, f"{LISTS}add/")
    assert not again.save(name="sisters of sigmar")
    assert "has a list called Sisters of Sigmar already" in again.text


def test_edits_change_only_what_was_typed(season, desk, copy):
    undead = built_in("undead")
    assert Tab(desk, admin_url(copy)).save(max_models=18)
    assert part(desk, copy, "warrior", "Dreg").save(name="Drudge", cost=25, max="", WS="3")
    prices = {f"price_{digest('Sword')}": 12, f"price_{digest('Bow')}": "", "new_0_name": "slings"}
    assert part(desk, copy, "equipment", "Undead").save(**prices)
    drudge = replace(undead.warriors["Dreg"], name="Drudge", also=("Dreg",), cost=25, max=None)
    warriors = undead.warriors | {"Drudge": replace(drudge, profile="4 3 2 3 3 1 3 1 7")}
    equipment = undead.equipment["Undead"] | {"Sword": 12, "Sling": 2}
    del warriors["Dreg"], equipment["Bow"]
    own = {"key": copy.key, "name": "Night Watch", "also": (), "grade": "club", "max_models": 18}
    assert stored() == replace(undead, **own, warriors=warriors, equipment={"Undead": equipment})
    assert list(stored().warriors)[2] == "Drudge"
    assert Season.objects.get().catalogue.find(copy.key).warrior("Dregs").cost == 25
    assert LogLine.objects.filter(what__startswith="The warband list Night Watch").count() == 4


def test_a_new_list_gains_and_loses_types_and_equipment_lists(desk):
    assert Tab(desk, f"{LISTS}add/").save(name="Болото")
    new = ClubWarband.objects.get()
    assert part(desk, new, "equipment").save(name="Fen", new_0_name="Spear", new_0_price=6)
    assert part(desk, new, "warrior").save(name="Eeler", equipment=["Fen"], rules=["Causes Fear"])
    assert (new.key, stored().equipment["Fen"]) == ("club-boloto", {"Spear": 6})
    assert stored().warriors["Eeler"].equipment == ("Fen",)
    assert part(desk, new, "equipment", "Fen").save(remove="on")
    assert part(desk, new, "warrior", "Leader").save(remove="on")
    assert [(each.name, each.equipment) for each in stored().warriors.values()] == [("Eeler", ())]
    last = part(desk, new, "warrior", "Eeler")
    assert (last.save(remove="on"), "it has no warriors" in last.text) == (False, True)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"traits": ["leads"]}, "only one of its types can lead"),
        ({"name": "zombies"}, "a type called Zombie already"),
        ({"min": 4}, "less than the fewest"),
        ({"S": "strong"}, "is not a number"),
    ],
)
def test_a_type_that_would_break_the_list_is_refused(desk, copy, typed, words):
    tab = part(desk, copy, "warrior", "Dreg")
    assert (tab.save(**typed), words in tab.text, stored()) == (False, True, copy.warband)


def test_a_stale_equipment_list_does_not_drop_an_item_added_meanwhile(desk, copy):
    first, second = (part(desk, copy, "equipment", "Undead") for _ in range(2))
    assert first.save(new_0_name="Sling")
    assert [second.save(new_0_name="Flail"), second.save()] == [False, True]
    assert list(stored().equipment["Undead"])[-2:] == ["Sling", "Flail"]


def test_a_list_keeps_its_order_in_a_database_that_sorts_keys(copy):
    copy.data = json.loads(json.dumps(copy.data, sort_keys=True))
    assert list(copy.warband.warriors) == list(built_in("undead").warriors)


def test_only_a_list_that_no_team_uses_is_deleted(season, desk, copy):
    tab, team = Tab(desk, admin_url(copy, "delete")), draft(season, "Watch", [], warband=copy.key)
    assert "the list of 1 team" in said(desk.post(tab.url, tab.data))
    team.delete()
    assert Tab(desk, tab.url).save()
    assert not ClubWarband.objects.exists()


@pytest.mark.slow
def test_an_export_is_previewed_and_imported_over_its_list_unless_that_has_changed(desk, copy):
    exported = desk.get(admin_url(copy, "export")).content
    assert tomllib.loads(exported.decode()) == copy.contents
    files = [SimpleUploadedFile("watch.toml", exported), SimpleUploadedFile("bog.cat", BOG_FOLK)]
    tab = Tab(desk, f"{LISTS}import/")
    assert (tab.save(), "Choose a file" in tab.text) == (False, True)
    assert not tab.save(uploads=files)
    assert all(words in tab.text for words in ("It replaces", "Marsh Wolf", "left out: Wisp"))
    assert Tab(desk, admin_url(copy)).save(gold=1)
    assert (tab.save(), "Night Watch has changed" in tab.text, stored().gold) == (False, True, 1)
    assert tab.save()
    bog, watch = ClubWarband.objects.all()
    assert (bog.key, watch.warband) == ("club-bog-folk", copy.warband)
