"""Sheets as people save them, and a short way to import one."""

import io
import zipfile

from openpyxl import Workbook

from league.sheets import read_sheet
from matches.importing.columns import RESULTS
from matches.importing.importer import import_results
from matches.importing.reading import read_results
from matches.importing.settings import Settings


def workbook(*rows, **more_tabs):
    book = Workbook()
    for tab, lines in [
        (book.active, rows),
        *((book.create_sheet(name), each) for name, each in more_tabs.items()),
    ]:
        for line in lines:
            tab.append(line)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def repacked(content, change, part="xl/worksheets/sheet1.xml"):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return saved.getvalue()


def read(content, dates=""):
    return read_results(read_sheet(content, RESULTS), dates)


def imported(content, slug="club", dry_run=False, by=None, **settings):
    return import_results(
        sheet=read_sheet(content, RESULTS),
        settings=Settings(slug=slug, **settings),
        source="results.csv",
        by=by,
        dry_run=dry_run,
    )
