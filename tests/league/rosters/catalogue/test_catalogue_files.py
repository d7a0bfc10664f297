"""Reading warband lists from files, and importing them by the command."""

import json
from io import StringIO

import pytest
import tomli_w
from django.core.management import CommandError, call_command

from league.models import ClubWarband
from league.rosters.catalogue.files import read_files
from rules.catalogue.loading import read_warband, warband_data
from rules.errors import CatalogueError
from tests.catalogue_files import BOG_FOLK, LIBRARY
from tests.roster_files import zipped

LEAST = b'name = "Few"\n[warriors.One]\nrole = "hero"\ncost = 5\nprofile = "4 3 3 3 3 1 3 1 7"\n'


def read(*files, built_in=None):
    (found,) = read_files(files, built_in or {}).lists
    return read_warband(found.contents | {"key": "club"}, ""), " ".join(found.notes)


def test_a_catalogue_gives_its_types_and_its_library_their_prices():
    band, notes = read(("bog.cat", BOG_FOLK), ("stores.cat", LIBRARY))
    reeve, wolf = band.warriors.values()
    assert (band.name, reeve.name, reeve.cost, reeve.xp, reeve.min, reeve.max) == (
        "Bög Folk",
        "Reeve",
        55,
        20,
        1,
        1,
    )
    assert (reeve.traits, reeve.skills, reeve.equipment) == (("leads",), ("combat",), ("Fen",))
    assert (wolf.counted(1), wolf.counted(2), wolf.cost, wolf.max) == (
        "1 Marsh Wolf",
        "2 Marsh Wolves",
        18,
        4,
    )
    assert (wolf.profile, wolf.traits) == ("2D6 3 0 4 3 1 3 1 5", ("no_experience", "carries_nothing"))
    assert band.equipment == {"Fen": {"Sword": 12, "Short Bow": 8, "Eel Fork": 7}}
    assert (band.items["Eel Fork"].kind, band.items["Eel Fork"].strength) == ("close", "+1")
    assert band.rules["Damp"].text == "It is <b>never</b> set alight."
    assert "left out: Punts of the Reeve" in notes
    assert "no profile that can be read, and are left out: Wisp" in notes


def test_a_catalogue_without_its_library_says_what_is_missing():
    band, notes = read(("bog.cat", BOG_FOLK))
    assert band.equipment == {"Fen": {"Sword": 10, "Short Bow": 8}}
    assert all(
        words in notes for words in ("links to Stores", "trading post's: Sword.", "left out: Eel Fork")
    )


def test_a_catalogue_of_a_built_in_warband_takes_from_it_what_no_catalogue_says():
    band, notes = read(("bog.cat", BOG_FOLK), built_in={"bögfolk": "skaven"})
    assert (band.max_models, band.race, "skaven" in band.tags, band.grade) == (20, "skaven", True, "club")
    assert "those of the built-in" in notes


def test_a_zip_may_hold_zipped_catalogues_among_other_files():
    parts = {"x/bog.catz": zipped({"bog.cat": BOG_FOLK}), "x/stores.cat": LIBRARY, "x/README.md": "Hello"}
    band, _ = read(("all.zip", zipped(parts | {"__MACOSX/x/._bog.cat": b"\0\5"})))
    assert band.equipment["Fen"]["Sword"] == 12


def test_a_built_in_file_saved_by_notepad_becomes_a_club_list_that_counts_as_its_original():
    content = tomli_w.dumps(warband_data("reiklanders")).replace("\n", "\r\n").encode("utf-16")
    band, notes = read(("r.toml", content), built_in={"reiklander": "reiklanders"})
    assert (band.grade, band.tags[-1], "key and grade" in notes) == ("club", "reiklanders", True)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"Name,Cost\nOne,5", "line 1"),
        (b'<roster name="Reds"/>', "team's page"),
        (BOG_FOLK[:900], "damaged"),
        (b'<!DOCTYPE c [<!ENTITY a "b">]><catalogue name="&a;"/>', "DOCTYPE"),
        (b"<catalogue>" + b"<a>" * 101, "nested too deeply"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b" " * (5 * 1024 * 1024 + 1), "larger than 5 MB"),
        (zipped({"a.catz": zipped({"b.catz": zipped({"c.cat": BOG_FOLK})})}), "zip within zips"),
        (zipped({"a.cat": BOG_FOLK})[:-30], "zip is damaged"),
        (LIBRARY, "No warband list was found"),
        (LEAST.replace(b"cost", b"costs"), "Is it “cost”"),
        (LEAST + b"name = 2020-01-01", "named by its heading"),
        (LEAST + b'lore = "Cookery"', "no such lore as Cookery"),
        (zipped({"a.toml": LEAST, "b.toml": LEAST + b"xp = 1"}), "another list called Few"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, words):
    with pytest.raises(CatalogueError, match=words):
        read_files([("bad", content)], {})


@pytest.mark.slow
def test_the_command_saves_nothing_on_a_dry_run_or_a_fault_and_replaces_on_a_second_run(db, tmp_path):
    def run(*arguments):
        call_command("import_catalogue", str(path), *arguments, stdout=(out := StringIO()))
        return out.getvalue()

    path = tmp_path / "bog.cat"
    path.write_bytes(BOG_FOLK)
    (band,) = json.loads(run("--dry-run", "--json"))["warbands"]
    assert (band["key"], band["warriors"][0]["type"], band["warriors"][0]["WS"]) == (
        "club-bog-folk",
        "Reeve",
        4,
    )
    with pytest.raises(CommandError, match="No such file"):
        run(str(tmp_path / "lost.cat"))
    assert not ClubWarband.objects.exists()
    assert "It is a new list" in run()
    path.write_bytes(BOG_FOLK.replace(b'"55"', b'"65"'))
    assert "It replaces" in run()
    assert ClubWarband.objects.get().warband.warriors["Reeve"].cost == 65
