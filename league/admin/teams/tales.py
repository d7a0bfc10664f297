"""The page on which a coach gives a team, or one of its knights, a photograph and a few lines."""

from typing import Any

from django import forms

from league.admin.base import admin_url
from league.admin.pictures import OnePictureFields, PictureField, PictureFormView
from league.models import Knight, Team
from league.models.pictures import LONGEST_TALE, tale_of
from league.pictures.decoding import PORTRAIT
from league.pictures.tales import check_may_tell_tale, tell_tale


class TaleForm(OnePictureFields):
    photo = PictureField(
        longest=PORTRAIT,
        label="Photograph",
        required=False,
        help_text="Straight from your phone will do. Where it was taken is not kept.",
    )
    text = forms.CharField(
        label="Tale", max_length=LONGEST_TALE, required=False, widget=forms.Textarea({"rows": 5})
    )
    field_order = ["photo", "caption", "remove", "text"]

    def __init__(self, subject: Team | Knight, **kwargs: Any) -> None:
        tale = tale_of(subject)
        super().__init__(initial={"text": tale.text}, **kwargs)
        self.show(tale.picture)


class TaleView(PictureFormView[Any]):
    """A team's page lists its knights, and each of theirs leads back to it."""

    organisers_only = False
    form_class, object_kwarg = TaleForm, "subject"
    template_name = "admin/tale.html"
    title, intro = "The photograph and tale of {object}", "Whoever can see the team's page will see these."
    success_message = "The photograph and tale of {object} are saved."

    @property
    def team(self) -> Team:
        team: Team = getattr(self.object, "team", self.object)
        return team

    def check(self) -> None:
        check_may_tell_tale(self.team, self.user)

    def get_success_url(self) -> str:
        return admin_url(self.team, "tale")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if self.object != self.team:
            return super().get_context_data(back=self.get_success_url(), **kwargs)
        knights = self.team.knights.hired().select_related("tale__face")
        return super().get_context_data(knights=knights, way_back="Back", **kwargs)

    def save(self, form: TaleForm) -> None:
        tell_tale(subject=self.object, text=form.cleaned_data["text"], face=form.picture_change, by=self.user)
