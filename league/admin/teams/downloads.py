"""A roster to take away: as a file that reads back the same, as a sheet to print, or blank."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.admin.base import LeagueAdmin, acting_user, admin_url
from league.admin.revisions.views import turn_back
from league.models import Team
from league.rosters.exports import groups_of, roster_of
from league.rosters.files import blank_template, write_csv, write_json
from league.rosters.revisions.versions import note_export
from rules.campaign.rating import team_rating

CSV = "text/csv; charset=utf-8"
FORMATS = {"csv": (write_csv, CSV), "json": (write_json, "application/json")}


def _attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


class DownloadPages(LeagueAdmin):
    def get_urls(self) -> list[URLPattern]:
        blank = path("template/", self.admin_site.admin_view(self.blank), name="league_team_template")
        return [blank, *super().get_urls()]

    def blank(self, request: HttpRequest) -> HttpResponse:
        return _attachment(blank_template(), CSV, "roster-template.csv")

    def export(self, request: HttpRequest, team: Team) -> HttpResponse:
        if (kind := request.GET.get("format", "csv")) not in FORMATS:
            raise Http404
        roster = roster_of(team)
        if not roster.knights:
            return turn_back(request, team, f"{team} has no knights to export.")
        if team.approved:
            note_export(team=team, by=acting_user(request))
        write, content_type = FORMATS[kind]
        return _attachment(write(roster), content_type, f"{slugify(team.name, True) or 'roster'}.{kind}")

    def sheet(self, request: HttpRequest, team: Team) -> HttpResponse:
        roster = roster_of(team)
        context = {
            "team": team,
            "roster": roster,
            "groups": groups_of(team),
            "rating": team_rating(roster.knights),
            "today": timezone.localdate(timezone=team.season.zone),
            "back": admin_url(team),
        }
        return render(request, "league/roster_sheet.html", context)
