"""Uploading warband lists. A preview comes first."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.admin.forms import FileInput, read_signed, sign
from league.admin.views import AdminFormView
from league.models import ClubWarband
from league.rosters.catalogue.files import ListRead, Reading, read_uploads
from league.rosters.catalogue.importing import import_lists, plan_import
from league.sheets import LARGEST_FILE

PURPOSE = "warband lists"
LIST = "admin:league_clubwarband_changelist"


class FilesInput(FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file) for file in data or [None]]


class FilesForm(forms.Form):
    uploads = FilesField(
        label="Files",
        allow_empty_file=True,
        error_messages={"required": "Choose a file."},
        help_text="An exported list, BattleScribe's .cat, .catz and .gst files, or a zip of them.",
    )


class PreviewView(AdminFormView[ClubWarband]):
    """`ImportView` hands on to it, at first with the files and then with the preview that is sent back."""

    template_name, title, button = "admin/club_import.html", "What the files hold", "Import"
    intro = "Nothing is saved until you press Import. Afterwards you can edit each list."
    success_message = "The import is done."
    reading: Reading

    def get_back_url(self) -> str:
        return reverse(LIST)

    def get_form(self, form_class: Any = None) -> Any:
        self.arrivals = plan_import(self.reading.lists)
        form: Any = forms.Form(self.request.POST if "reading" in self.request.POST else None)
        form.watched = {
            f"The club's list {each.read.name} has changed.": each.club_list.pk and each.club_list.contents
            for each in self.arrivals
        }
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        signed = sign(asdict(self.reading), PURPOSE)
        return super().get_context_data(
            **kwargs, arrivals=self.arrivals, notes=self.reading.notes, signed=signed
        )

    def save(self, form: Any) -> None:
        import_lists(arrivals=self.arrivals, by=self.user)


class ImportView(AdminFormView[ClubWarband]):
    form_class, refuses_stale = FilesForm, False
    title, button = "Import warband lists", "Read the files"
    intro = (
        "You will see what was understood before anything is saved. A BattleScribe catalogue keeps its "
        "prices in the files that it links to, so choose those as well."
    )
    saves_with = "reading"

    def get_back_url(self) -> str:
        return reverse(LIST)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "reading" not in request.POST:
            return super().post(request)
        sent = read_signed(request.POST["reading"], PURPOSE)
        return self._preview(Reading([ListRead(**each) for each in sent["lists"]], sent["notes"]))

    def form_valid(self, form: FilesForm) -> HttpResponse:
        files = form.cleaned_data["uploads"]
        return self._preview(read_uploads([(file.name, file.read(LARGEST_FILE + 1)) for file in files]))

    def _preview(self, reading: Reading) -> HttpResponse:
        return PreviewView(request=self.request, model_admin=self.model_admin, reading=reading).post(
            self.request
        )
