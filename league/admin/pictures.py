"""Taking pictures in through a form of the admin."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.admin.forms import FileInput
from league.admin.views import AdminFormView, M
from league.double_submits import ignore_double_submit
from league.pictures.decoding import LARGEST_MB, Decoded, PictureError, read_picture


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


class PictureFormView(AdminFormView[M]):
    """Decodes the pictures of `form_class` before the transaction begins, since that takes seconds."""

    opens_own_transaction = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        for name, field in self.form_class.base_fields.items():
            if isinstance(field, PictureField):
                with suppress(forms.ValidationError):
                    field.clean(field.widget.value_from_datadict(request.POST, request.FILES, name))
        respond: Any = super().dispatch
        return ignore_double_submit(respond)(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"files": self.request.FILES or None}
