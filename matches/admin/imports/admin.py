"""Importing results with a preview, exporting them, and the list of past imports."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse, reverse_lazy

from league.admin.base import LeagueAdmin, Link, admin_url
from league.admin.teams.downloads import CSV, attachment
from league.admin.views import AdminFormView, AdminView
from league.double_submits import ignore_double_submit
from league.errors import LeagueError
from league.models import Season
from league.sheets.dates import UnknownOrderError
from league.words import speak_of, worded
from matches.admin.imports.forms import ImportForm, MergeForm, NamesForm, SheetForm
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


class ImportView(AdminFormView[Import]):
    refuses_stale = False
    template_name, form_class, title = "admin/import_page.html", ImportForm, "Import results"
    extra_context = {"back": reverse_lazy("admin:matches_import_changelist")}

    def get_initial(self) -> dict[str, Any]:
        return {"season": self.request.GET.get("season")}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        # This reads the sheet, before anything is locked.
        form.is_valid()
        if form.is_bound and (season := form.cleaned_data.get("season")):
            speak_of(season.pk)
        return ignore_double_submit(self._answer)(request, form)

    def _answer(self, request: HttpRequest, form: ImportForm) -> HttpResponse:
        done = self._import(form, form.upload) if form.is_valid() and form.upload else None
        if done and done.record:
            messages.success(request, f"The sheet is imported. {done.summary}")
            return redirect(admin_url(done.record))
        context = self.get_context_data(form=form, done=done)
        if form.upload:
            context["sheet"] = SheetForm(form.upload, form.choices)
        if done:
            context["doubtful"], context["plain"] = NamesForm(done.lookup, form.merges).groups()
            context["changed"] = "_import" in request.POST and not form.seen
            context["rows"] = done.rows[:MOST_ROWS_SHOWN]
        return self.render_to_response(context)

    def _import(self, form: ImportForm, upload: Upload) -> Imported | None:
        try:
            return import_results(
                reading=upload.reading(),
                settings=form.settings,
                source=form.source,
                by=self.user,
                # No sheet is imported before it has been seen.
                dry_run=not form.seen or "_import" not in self.data,
            )
        except BadRowsError as error:
            for problem in error.problems:
                form.add_error(None, problem)
        except LeagueError as error:
            form.add_error(None, f"{error}{ADVICE.get(type(error), '')}")
        return None


class ExportView(AdminView[Import]):
    def get(self, request: HttpRequest) -> HttpResponse:
        season = get_object_or_404(Season, slug=self.kwargs["slug"])
        return attachment(export_results(season).encode("utf-8-sig"), CSV, f"{season.slug}-results.csv")


class MergeView(AdminFormView[Import]):
    form_class = MergeForm
    title, button = "Merge two teams", "Merge"
    intro = (
        "For a misspelt name, or an imported team whose coach has now entered a roster. "
        "The first team's games go to the second, and the first is removed. It cannot be undone."
    )
    extra_context = ImportView.extra_context

    def form_valid(self, form: MergeForm) -> HttpResponse:
        team = merge_teams(**form.cleaned_data, by=self.user)
        messages.success(self.request, f"The {worded('teams')} are merged, as {team}.")
        return redirect(admin_url(team))


@admin.register(Import)
class ImportAdmin(LeagueAdmin):
    organisers_add = True
    list_display = ("source", "season", "at", "summary")
    list_select_related = ("season",)
    fields = ("source", "season", "by", "at", "summary", "remarks")
    list_before_template = "admin/import_links.html"

    def get_urls(self) -> list[URLPattern]:
        upload = self.admin_site.preview_view(ImportView.as_view(model_admin=self))
        return [
            path("add/", upload, name="matches_import_add"),
            path("export/<slug:slug>/", self.view(ExportView), name="matches_import_export"),
            path("merge/", self.view(MergeView), name="matches_import_merge"),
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
