"""`import_results` and `export_results`."""

import json

import pytest
from django.core.management import CommandError, call_command

from tests.sheets import workbook

SHEET = "Home;Away;Score\nВитязи;Rats;2:1\nВитязь;Owls;0:0\n"


@pytest.mark.slow
def test_a_sheet_goes_into_an_empty_data_folder_and_comes_out_again(empty_installation, tmp_path):
    (path := tmp_path / "results.csv").write_text(SHEET, "utf-16")
    done = empty_installation.attempt("import_results", path, "--season", "club", "--points", "5,2,0")
    assert (done.returncode, done.stdout) == (0, "New: the season “Club”, 4 teams, 2 results.\n")
    assert "--merge 'Витязь' 'Витязи'" in done.stderr
    rows = json.loads(empty_installation.run("standings", "club", "--json"))["standings"]
    assert [row["points"] for row in rows] == [5, 2, 2, 0]
    assert "Витязи,Rats,2,1,Витязи" in empty_installation.run("export_results", "club")


@pytest.mark.slow
@pytest.mark.django_db
def test_a_dry_run_lists_the_rows_and_makes_no_season(tmp_path, capsys):
    (path := tmp_path / "results.csv").write_text(SHEET, "utf-8")
    call_command("import_results", path, "--season=club", "--dry-run", "--merge", "Витязь", "Витязи")
    out = capsys.readouterr().out
    assert "Row 2: Витязи 2 (win) v Rats 1; round 1. New result." in out
    assert "3 teams, 2 results, 1 merged name. This was a dry run" in out
    with pytest.raises(CommandError, match="There is no season “club”"):
        call_command("export_results", "club")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("content", "flag", "cause"),
    [
        (None, "--dry-run", "No such file"),
        ("Home,Away\n", "--dry-run", "no league games"),
        ("Date,Home,Away\n1/2/26,A,B", "--dry-run", "Add --dates dmy or --dates mdy"),
        (SHEET, "--points=3,1", "as in 3,1,0"),
        (SHEET, "--tiebreakers=luck", "no tie-breaker “luck”"),
        (SHEET, "--game=chess", "no game “chess”"),
        (SHEET, "--season=a b", "slug"),
    ],
)
def test_a_mistake_is_a_short_message(tmp_path, content, flag, cause):
    path = tmp_path / "results.csv"
    if content:
        path.write_text(content, "utf-8")
    with pytest.raises(CommandError, match=cause):
        call_command("import_results", path, "--season=club", flag)


@pytest.mark.slow
@pytest.mark.django_db
def test_the_tab_the_columns_and_a_rematch_are_asked_for_and_given_as_flags(tmp_path, capsys):
    game = [1, "A", "B", "2-1"]
    book = workbook(["Home", "Away"], ["C", "D"], Liga=[["Round", "Home", "Away", "Tore"], game, game])
    (path := tmp_path / "results.xlsx").write_bytes(book)
    command = ["import_results", path, "--season=club"]
    with pytest.raises(CommandError, match=r"“Sheet”, “Liga”\. Choose one with --tab"):
        call_command(*command)
    with pytest.raises(CommandError, match=r"“Tore” .* Add --column"):
        call_command(*command, "--tab=Liga")
    command += ["--tab=Liga", "--column", "Tore", "score"]
    call_command(*command)
    out, err = capsys.readouterr()
    assert "2 teams, 1 result." in out
    assert "Row 3: A 2 (win) v B 1 repeats row 2." in err
    assert "--separate ROW" in err
    call_command(*command, "--separate=3")
    assert "New: 1 result. Already there: 1 row." in capsys.readouterr().out
