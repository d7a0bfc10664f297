"""Taking pictures in through a form of the admin, and the organiser's list of them."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.admin.base import LeagueAdmin, RelatedFilter, acting_user
from league.admin.forms import FileInput
from league.admin.views import AdminFormView, M
from league.double_submits import ignore_double_submit
from league.models.pictures import LONGEST_CAPTION, Picture
from league.pictures.decoding import LARGEST_MB, Decoded, PictureError, read_picture
from league.pictures.storing import PictureChange, remove_picture


class PictureInput(FileInput):
    """Its script stops a file that is too large from being sent, since the server would cut the form off."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.allow_multiple_selected = most > 1
        self.attrs |= {"accept": "image/*,.heic,.heif", "multiple": most > 1, "data-most-mb": LARGEST_MB}

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        script = '{}<script type="module" src="{}"></script>'
        return format_html(script, super().render(*args, **kwargs), static("league/pictures.js"))


class PictureField(forms.FileField):
    """Cleans to a `Decoded` or None, or with `most` above 1 to a list. Its page is a `PictureFormView`."""

    def __init__(self, *, longest: int, most: int = 1, **kwargs: Any) -> None:
        self.longest, self.most = longest, most
        super().__init__(widget=PictureInput(most), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> Any:
        uploads = data if isinstance(data, list) else [data] if data else []
        if self.required and not uploads:
            raise forms.ValidationError("Choose a picture.")
        if len(uploads) > self.most:
            raise forms.ValidationError(f"Choose no more than {self.most} pictures.")
        decoded = [self._decoded(upload) for upload in uploads]
        return decoded if self.most > 1 else next(iter(decoded), None)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data)

    def _decoded(self, upload: "UploadedFile[Any]") -> Decoded:
        """The answer stays on the upload, so a second cleaning takes no time."""
        if "answer" not in vars(upload):
            try:
                if not upload.size:
                    raise PictureError("is empty.")
                if upload.size > LARGEST_MB * 2**20:
                    raise PictureError(f"is over the limit of {LARGEST_MB} MB. Choose a smaller copy of it.")
                vars(upload)["answer"] = read_picture(upload.read(), self.longest)
            except PictureError as error:
                vars(upload)["answer"] = f"“{upload.name}” {error}"
        answer: Decoded | str = vars(upload)["answer"]
        if isinstance(answer, str):
            raise forms.ValidationError(answer)
        return answer


def caption_field(**kwargs: Any) -> forms.CharField:
    return forms.CharField(label="What it shows", max_length=LONGEST_CAPTION, required=False, **kwargs)


def thumbnail(picture: Picture) -> SafeString:
    return format_html(
        '<img class="thumbnail" src="{}" alt="{}" loading="lazy">', picture.thumbnail_url, picture
    )


class OnePictureFields(forms.Form):
    """For a form about a place that holds one picture. It adds a `PictureField` called `photo`."""

    caption = caption_field(help_text="A few words, for those who cannot see the picture.")
    remove = forms.BooleanField(label="Remove the picture", required=False)
    old: Picture | None = None

    def show(self, old: Picture | None) -> None:
        self.old, self.initial["caption"] = old, old.caption if old else ""
        self.watched = {"The picture has been changed.": old and old.pk}
        if not old:
            self.fields["remove"].widget = forms.HiddenInput()

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.cleaned_data.get("caption") and not (self.old or self.files):
            self.add_error("photo", "Choose the picture that these words describe.")
        return self.cleaned_data

    @property
    def picture_change(self) -> PictureChange:
        return PictureChange(*(self.cleaned_data[name] for name in ("photo", "caption", "remove")))


def decode_ahead(request: HttpRequest, form_class: Any) -> None:
    """Call it before the transaction begins, since decoding takes seconds."""
    for name, field in form_class.base_fields.items():
        if isinstance(field, PictureField):
            with suppress(forms.ValidationError):
                field.clean(field.widget.value_from_datadict(request.POST, request.FILES, name))


def ask_for_files_again(form: forms.BaseForm) -> None:
    """A refused form comes back with its words, but no browser lets it keep its files."""
    for name in form.files:
        if name in form.fields and form.errors and name not in form.errors:
            form.add_error(name, "Choose this again, since the form was not saved.")


class PictureFormView(AdminFormView[M]):
    """For a `form_class` that declares a `PictureField`."""

    opens_own_transaction = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        decode_ahead(request, self.form_class)
        respond: Any = super().dispatch
        return ignore_double_submit(respond)(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"files": self.request.FILES or None}

    def form_valid(self, form: Any) -> HttpResponse:
        return super().form_valid(form) if form.has_changed() else redirect(self.get_success_url())

    def form_invalid(self, form: Any) -> HttpResponse:
        ask_for_files_again(form)
        return super().form_invalid(form)


@admin.register(Picture)
class PictureAdmin(LeagueAdmin):
    """Every picture, the latest first, so that an organiser can remove any."""

    organisers_delete = True
    list_display = ("picture", "belongs_to", "by", "at")
    list_filter = (("season", RelatedFilter), ("team", RelatedFilter))
    list_select_related = ("season", "team", "by")
    list_per_page = 30
    ordering = ("-id",)
    fields = readonly_fields = ("picture", "caption", "belongs_to", "by", "at")

    def picture(self, picture: Picture) -> str:
        return thumbnail(picture)

    def belongs_to(self, picture: Picture) -> str:
        return str(picture.team or picture.season)

    def view_on_site(self, picture: Picture) -> str:
        return picture.url

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, ...]:
        *_, protected = super().get_deleted_objects(objs, request)
        return [thumbnail(picture) for picture in objs], {}, set(), protected

    def log_deletions(self, request: HttpRequest, queryset: Any) -> None:
        """`remove_picture` writes the line, and leaves out a caption that may be the trouble."""

    def delete_model(self, request: HttpRequest, obj: Picture) -> None:
        remove_picture(picture=obj, by=acting_user(request))
