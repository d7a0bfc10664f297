"""Importing and exporting in the admin."""

import html
import re
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from league.models import Season, Team
from league.sheets.resource_limits import run_limited
from matches.models import Fixture, Import, Result
from tests.factories import approved, table
from tests.sheets import heavy_files, imported, workbook

PAGE = "/admin/matches/import/add/"
PASTED = "Home\tAway\tWinner\nGilded Spur\t<b>Rats</b>\tGilded Spur\nGuilded Spur\t<b>Rats</b>\tdraw"


def carried(response):
    return html.unescape(re.search(r'name="carried" value="([^"]*)"', response.text)[1])


@pytest.mark.slow
@pytest.mark.both_databases
def test_the_preview_saves_nothing_and_the_import_takes_its_merges_once(desk, season):
    approved(season, "Gilded Spur")
    preview = desk.post(PAGE, {"pasted": PASTED, "season": season.pk, "_import": ""})
    assert "New: 2 teams, 2 results." in preview.text
    assert "looks like Gilded Spur" in preview.text
    assert "<b>Rats" not in preview.text
    assert (Team.objects.count(), Result.objects.count(), Import.objects.count()) == (1, 0, 0)
    chosen = {"carried": carried(preview), "season": season.pk, "merge:Guilded Spur": "Gilded Spur"}
    assert "1 team, 2 results, 1 merged name" in desk.post(PAGE, chosen).text
    for _ in range(2):
        desk.post(PAGE, {**chosen, "_import": ""})
    assert {name: row["played"] for name, row in table(season).items()} == {
        "Gilded Spur": 2,
        "<b>Rats</b>": 2,
    }
    assert Import.objects.get().source == "pasted rows"
    assert "walkover" not in desk.get(f"/fixtures/{Fixture.objects.first().pk}/").text


def test_the_preview_names_row_7_and_its_cause_and_nothing_is_saved(desk):
    rows = [["A", f"B{row}", "lots" if row == 7 else "1-0"] for row in range(2, 12)]
    file = SimpleUploadedFile("results.csv", workbook(["Home", "Away", "Score"], *rows))
    preview = desk.post(PAGE, {"file": file, "name": "Spring"})
    forced = desk.post(PAGE, {"carried": carried(preview), "name": "Spring", "_import": ""})
    assert all("Row 7: “lots” is not a score" in page.text for page in (preview, forced))
    assert not Season.objects.exists()


@pytest.mark.slow
def test_doubtful_dates_are_asked_about_without_a_second_upload(desk):
    file = SimpleUploadedFile("r.csv", b"Date,Home,Away\n03/04/2026,A,B")
    asked = desk.post(PAGE, {"file": file, "name": "Весна"})
    assert "could have the day or the month first" in asked.text
    desk.post(PAGE, {"carried": carried(asked), "name": "Весна", "dates": "mdy", "_import": ""})
    assert (Fixture.objects.get().due_at.month, Season.objects.get().slug) == (3, "vesna")


@pytest.mark.slow
def test_the_organiser_chooses_the_tab_and_the_columns_and_sees_them_read_before_importing(desk):
    game = [1, "A", "B", "2-1"]
    book = workbook(["Home", "Away"], ["C", "D"], Liga=[["Round", "Home", "Away", "Tore"], game, game])
    page = desk.post(PAGE, {"file": SimpleUploadedFile("r.xlsx", book), "name": "Spring"})
    assert "Several tabs hold games" in page.text
    chosen = {"name": "Spring", "tab": "Liga", "_import": ""}
    page = desk.post(PAGE, chosen | {"carried": carried(page), "column:0": "team 1"})
    assert "“Tore” (as in “2-1”). Say below what each column is." in page.text
    chosen["column:3"] = "score"
    page = desk.post(PAGE, chosen | {"carried": carried(page)})
    assert "Row 3: A 2 (win) v B 1 repeats row 2." in page.text
    assert "look again before you import" in page.text
    assert not Season.objects.exists()
    desk.post(PAGE, chosen | {"carried": carried(page), "separate": "3"})
    assert table(Season.objects.get())["A"]["won"] == 2


@pytest.mark.slow
def test_pasted_rows_that_stay_in_their_box_keep_their_choices(desk):
    form = {"pasted": "Heim\tGast\r\nA\tB", "name": "Spring"}
    form |= {"carried": carried(desk.post(PAGE, form)), "column:0": "team 1", "column:1": "team 2"}
    assert "2 teams, 1 unplayed fixture" in desk.post(PAGE, form).text


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_sheet_is_read_outside_any_transaction_and_a_double_click_imports_once(desk, monkeypatch):
    within = []

    def watched(*args):
        within.append(connection.in_atomic_block)
        return run_limited(*args)

    monkeypatch.setattr("matches.admin.imports.forms.run_limited", watched)
    form = {"csrfmiddlewaretoken": "as a browser sends", "name": "Spring"}
    form |= {"carried": carried(desk.post(PAGE, form | {"pasted": PASTED})), "_import": ""}
    assert [desk.post(PAGE, form).status_code for _ in range(2)] == [302, 302]
    assert (within, Import.objects.count()) == ([False] * 3, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")
def test_a_heavy_file_is_refused(desk):
    file = SimpleUploadedFile("r.xlsx", heavy_files(["Home", "Away"], ["A", "B"])["styles"]())
    assert "too much time or memory" in desk.post(PAGE, {"file": file, "name": "Spring"}).text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"name": "Spring", "carried": "altered"}, "Choose a file"),
        ({"pasted": PASTED}, "Name the new season"),
        ({"name": "Spring", "pasted": "hello"}, "No header was found"),
        ({"name": "Spring", "pasted": PASTED, "points": "3"}, "as in 3,1,0"),
    ],
)
def test_a_mistake_in_the_form_is_named(desk, data, cause):
    assert cause in desk.post(PAGE, data).text


def test_an_organiser_downloads_the_results_and_merges_teams(desk):
    imported(PASTED)
    assert "/export/club/" in desk.get("/admin/matches/import/").text
    download = desk.get("/admin/matches/import/export/club/")
    assert download["Content-Disposition"] == 'attachment; filename="club-results.csv"'
    assert download.content.startswith(b"\xef\xbb\xbfRound,Date,")
    teams = dict(Team.objects.values_list("name", "pk"))
    desk.post("/admin/matches/import/merge/", {"team": teams["Guilded Spur"], "into": teams["Gilded Spur"]})
    assert Team.objects.count() == 2


@pytest.mark.parametrize("page", ["", "add/", "merge/", "export/club/"])
def test_a_coach_may_open_none_of_it(owner, signed_in, page):
    imported(PASTED)
    coach, url = signed_in(owner), f"/admin/matches/import/{page}"
    assert coach.get(url).status_code == coach.post(url, {"pasted": PASTED, "name": "x"}).status_code == 403
