"""The pages of the club's own warband lists."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import urlencode

from league.admin.base import LeagueAdmin, Link, admin_url
from league.admin.catalogue.forms import EquipmentForm, LimitsForm, NewListForm, WarriorForm
from league.admin.catalogue.importing import ImportView
from league.admin.teams.downloads import attachment
from league.admin.views import AdminFormView, AdminView
from league.errors import LeagueError
from league.models import ClubWarband
from league.rosters.catalogue.club_lists import (
    add_club_list,
    as_toml,
    check_unused,
    delete_club_list,
    save_club_list,
    teams_using,
)
from league.sheets.cells import quoted
from league.words import worded_lazy

LIST, ADD = "admin:league_clubwarband_changelist", "admin:league_clubwarband_add"


class NewListView(AdminFormView[ClubWarband]):
    form_class, refuses_stale = NewListForm, False
    title, button, success_message = "A new warband list", "Make it", "The list is made. Now edit it."
    intro = "A copy has all that its original has, and the same items and hired swords serve it."

    def get_initial(self) -> dict[str, Any]:
        return {"copy_of": self.request.GET.get("copy_of", "")}

    def get_back_url(self) -> str:
        return reverse(LIST)

    def save(self, form: NewListForm) -> None:
        self.success_url = admin_url(add_club_list(by=self.user, **form.cleaned_data))


class LimitsView(AdminFormView[ClubWarband]):
    """The list's own page, which leads to the others."""

    form_class, object_kwarg = LimitsForm, "club_list"
    template_name = "admin/club_list.html"
    title, success_message = "{object}", "The list is saved."
    intro = "Every season may use this list. A change alters no warrior who has been hired."

    def get_back_url(self) -> str:
        return reverse(LIST)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        club_list = self.object
        links = [
            Link("Add a type", admin_url(club_list, "warrior")),
            Link("Add an equipment list", admin_url(club_list, "equipment")),
            Link("Export", admin_url(club_list, "export")),
            Link("Copy", f"{reverse(ADD)}?copy_of={club_list.key}"),
            Link("Delete", admin_url(club_list, "delete")),
        ]
        return super().get_context_data(
            **kwargs, warband=club_list.warband, links=links, way_back="All lists"
        )

    def save(self, form: LimitsForm) -> None:
        what = "Changed " + (
            ", ".join(str(form[name].label).lower() for name in form.changed_data) or "nothing"
        )
        save_club_list(club_list=self.object, contents=form.new_contents(), what=what, by=self.user)
        self.success_url = admin_url(self.object)


class PartView(AdminFormView[ClubWarband]):
    """The page of the entry of `table` that the address names, or else of a new one."""

    table = noun = ""
    success_message = "The list is saved."

    def check(self) -> None:
        self.name = self.request.GET.get("name", "")
        if self.name and self.name not in self.object.contents.get(self.table, {}):
            raise LeagueError(
                f"{self.object} has no {self.noun} {quoted(self.name)}. It may have been renamed."
            )

    def get_title(self) -> str:
        return f"{self.object}: {self.name or f'a new {self.noun}'}"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {"data": self.data, "club_list": self.object, "name": self.name}

    def save(self, form: WarriorForm | EquipmentForm) -> None:
        done = "Removed" if form.cleaned_data.get("remove") else "Changed" if self.name else "Added"
        what = f"{done} the {self.noun} {self.name or form.cleaned_data['name']}"
        save_club_list(club_list=self.object, contents=form.new_contents(), what=what, by=self.user)


class WarriorView(PartView):
    form_class, template_name = WarriorForm, "admin/club_warrior.html"
    table, noun = "warriors", "type"


class EquipmentView(PartView):
    form_class, template_name = EquipmentForm, "admin/club_equipment.html"
    table, noun = "equipment", "equipment list"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, prices=kwargs["form"].fields_of("price"), way_back="Back")

    def save(self, form: Any) -> None:
        """It comes back with blank rows for more."""
        super().save(form)
        if not form.cleaned_data.get("remove"):
            query = urlencode({"name": self.name or form.cleaned_data["name"]})
            self.success_url = f"{self.request.path}?{query}"


class ExportView(AdminView[ClubWarband]):
    def get(self, request: HttpRequest) -> HttpResponse:
        return attachment(as_toml(self.object).encode(), "application/toml", f"{self.object.key}.toml")


class DeleteView(AdminFormView[ClubWarband]):
    title, button, success_message = "Delete {object}", "Delete it", "The list is deleted."
    intro = "No team uses this list. To be able to bring it back, export it first."

    def check(self) -> None:
        check_unused(self.object)

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form()
        form.watched = {"The list has been edited.": self.object.contents}
        return form

    def save(self, form: Any) -> None:
        delete_club_list(club_list=self.object, by=self.user)
        self.success_url = reverse(LIST)


@admin.register(ClubWarband)
class ClubWarbandAdmin(LeagueAdmin):
    organisers_add = True
    list_display = ("__str__", "types", "teams")
    list_before_template = "admin/club_lists.html"
    object_views = {
        "change": LimitsView,
        "warrior": WarriorView,
        "equipment": EquipmentView,
        "export": ExportView,
        "delete": DeleteView,
    }

    def types(self, club_list: ClubWarband) -> int:
        return len(club_list.data["warriors"])

    @admin.display(description=worded_lazy("teams"))
    def teams(self, club_list: ClubWarband) -> int:
        return teams_using(club_list)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        links = [
            Link("Copy a warband, or make one", reverse(ADD)),
            Link("Import from files", reverse("admin:league_clubwarband_import")),
        ]
        return super().changelist_view(request, {"links": links})

    def get_urls(self) -> list[URLPattern]:
        importing = self.admin_site.preview_view(ImportView.as_view(model_admin=self))
        return [
            path("add/", self.view(NewListView), name="league_clubwarband_add"),
            path("import/", importing, name="league_clubwarband_import"),
            *super().get_urls(),
        ]
