"""A roster to take away: as a file that reads back the same, as a sheet to print, or blank."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.admin.base import admin_url
from league.admin.views import AdminView
from league.errors import LeagueError
from league.models import Team
from league.rosters.exports import roster_of
from league.rosters.files import blank_template, write_csv, write_json
from league.rosters.playable import sheet_context
from league.rosters.revisions.versions import note_export
from league.words import worded

CSV = "text/csv; charset=utf-8"
FORMATS = {"csv": (write_csv, CSV), "json": (write_json, "application/json")}


def attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def blank_roster(request: HttpRequest) -> HttpResponse:
    return attachment(blank_template(), CSV, "roster-template.csv")


class ExportView(AdminView[Team]):
    organisers_only = False

    def get(self, request: HttpRequest) -> HttpResponse:
        team = self.object
        if (kind := request.GET.get("format", "csv")) not in FORMATS:
            raise Http404
        roster = roster_of(team)
        if not roster.knights:
            raise LeagueError(f"{team} has no {worded('knights')} to export.")
        if team.approved:
            note_export(team=team, by=self.user)
        write, content_type = FORMATS[kind]
        return attachment(write(roster), content_type, f"{slugify(team.name, True) or 'roster'}.{kind}")


class SheetView(AdminView[Team]):
    organisers_only = False

    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "league/roster_sheet.html", sheet_context(self.object, admin_url(self.object)))
