"""Importing results with a preview, exporting them, and the list of past imports."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import content_disposition_header

from league.admin.base import LeagueAdmin, Link, acting_user, admin_url, posted
from league.admin.forms import dress
from league.double_submits import ignore_double_submit
from league.errors import LeagueError
from league.models import Season
from league.models.users import is_organiser
from league.sheets.dates import UnknownOrderError
from matches.admin.imports.forms import ImportForm, MergeForm, NamesForm
from matches.admin.imports.sheet_forms import SheetForm
from matches.importing.choices import WhichColumnError, WhichTabError
from matches.importing.exporting import export_results
from matches.importing.importer import Imported, import_results
from matches.importing.reading import BadRowsError
from matches.importing.teams import merge_teams
from matches.importing.uploads import Upload
from matches.models import Import

MOST_ROWS_SHOWN = 1000
ADVICE: dict[type[Exception], str] = {
    UnknownOrderError: " Say which, below.",
    WhichTabError: " Choose one below, and import the others afterwards.",
    WhichColumnError: " Say below what each column is.",
}


@admin.register(Import)
class ImportAdmin(LeagueAdmin):
    place_in_menu, icon = 70, "upload_file"
    list_display = ("source", "season", "at", "summary")
    list_select_related = ("season",)
    fields = ("source", "season", "by", "at", "summary", "remarks")
    list_before_template = "admin/import_links.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_organiser(request.user)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("add/", self.admin_site.upload_view(self.add_view), name="matches_import_add"),
            path("export/<slug:slug>/", view(self.export), name="matches_import_export"),
            path("merge/", view(self.merge), name="matches_import_merge"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"seasons": Season.objects.visible_to(request.user)})

    def page_context(self, request: HttpRequest, obj: Import) -> dict[str, Any]:
        slug = obj.season.slug
        links = [
            Link("The table", reverse("season", args=[slug])),
            Link("The season's settings", admin_url(obj.season)),
            Link("Export its results", reverse("admin:matches_import_export", args=[slug])),
        ]
        return {"links": links}

    def _organisers_only(self, request: HttpRequest) -> None:
        if not is_organiser(request.user):
            raise PermissionDenied

    def _page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context |= {"opts": self.opts, "back": reverse("admin:matches_import_changelist")}
        return TemplateResponse(request, template, {**self.admin_site.each_context(request), **context})

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        self._organisers_only(request)
        form = ImportForm(
            posted(request), request.FILES or None, initial={"season": request.GET.get("season")}
        )
        # This reads the sheet, before anything is locked.
        form.is_valid()
        return ignore_double_submit(self._answer)(request, form)

    def _answer(self, request: HttpRequest, form: ImportForm) -> HttpResponse:
        done = self._attempt(request, form, form.upload) if form.is_valid() and form.upload else None
        if done and done.record:
            messages.success(request, f"The sheet is imported. {done.summary}")
            return redirect(admin_url(done.record))
        context: dict[str, Any] = {"title": "Import results", "form": form, "done": done}
        if form.upload:
            context["sheet"] = SheetForm(form.upload, form.choices)
        if done:
            context["doubtful"], context["plain"] = NamesForm(done.cast, form.merges).groups()
            context["changed"] = "_import" in request.POST and not form.seen
            context["rows"] = done.rows[:MOST_ROWS_SHOWN]
        return self._page(request, "admin/import_page.html", **context)

    def _attempt(self, request: HttpRequest, form: ImportForm, upload: Upload) -> Imported | None:
        try:
            return import_results(
                reading=upload.reading(),
                settings=form.settings,
                source=form.source,
                by=acting_user(request),
                # No sheet is imported before it has been seen.
                dry_run=not form.seen or "_import" not in request.POST,
            )
        except BadRowsError as error:
            for problem in error.problems:
                form.add_error(None, problem)
        except LeagueError as error:
            form.add_error(None, f"{error}{ADVICE.get(type(error), '')}")
        return None

    def export(self, request: HttpRequest, slug: str) -> HttpResponse:
        self._organisers_only(request)
        text = export_results(get_object_or_404(Season, slug=slug))
        name = content_disposition_header(as_attachment=True, filename=f"{slug}-results.csv")
        return HttpResponse(
            text.encode("utf-8-sig"), "text/csv; charset=utf-8", headers={"Content-Disposition": name}
        )

    def merge(self, request: HttpRequest) -> HttpResponse:
        self._organisers_only(request)
        form = dress(MergeForm(posted(request)))
        if form.is_valid():
            try:
                team = merge_teams(**form.cleaned_data, by=acting_user(request))
            except LeagueError as error:
                form.add_error(None, str(error))
            else:
                messages.success(request, f"The teams are merged, as {team}.")
                return redirect(admin_url(team))
        intro = (
            "For a misspelt name, or an imported team whose coach has now entered a roster. "
            "The first team's games go to the second, and the first is removed. It cannot be undone."
        )
        return self._page(
            request, "admin/form_page.html", title="Merge two teams", intro=intro, form=form, button="Merge"
        )
