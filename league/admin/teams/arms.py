"""The page on which a coach chooses a team's arms."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse

from league.admin.forms import refusals_on
from league.admin.views import AdminFormView, AdminView
from league.heraldry.charges import CHARGES
from league.heraldry.coats import Coat, compose
from league.heraldry.naming import coat_for
from league.heraldry.parts import DIVISIONS, ORDINARIES, TINCTURES
from league.models import Team
from league.rosters.arms import grant_arms


@dataclass(frozen=True)
class Tile:
    """One thing to choose, with a shield that shows it."""

    value: str
    name: str
    sample: Coat

    @property
    def metal(self) -> bool:
        return TINCTURES[self.sample.field].metal


def _bare(blazon: str) -> str:
    """Without its "a" or its number."""
    return blazon.partition(" ")[2].capitalize()


PLAIN, RED = Coat("argent"), Coat("gules", charge_tincture="or")
SWATCHES = [Tile(key, tincture.plain, Coat(key)) for key, tincture in TINCTURES.items()]
QUESTIONS = {
    "field": ("Field", SWATCHES),
    "division": (
        "Division",
        [Tile("", "None", PLAIN)]
        + [
            Tile(key, each.blazon.capitalize(), Coat("argent", key, "azure"))
            for key, each in DIVISIONS.items()
        ],
    ),
    "second": ("Second tincture of the field", SWATCHES),
    "ordinary": (
        "Ordinary",
        [Tile("", "None", PLAIN)]
        + [
            Tile(key, _bare(each.blazon), replace(PLAIN, ordinary=key, ordinary_tincture="vert"))
            for key, each in ORDINARIES.items()
        ],
    ),
    "ordinary_tincture": ("Tincture of the ordinary", SWATCHES),
    "charge": (
        "Charge",
        [Tile("", "None", Coat("gules"))]
        + [Tile(key, _bare(each.one), replace(RED, charge=key)) for key, each in CHARGES.items()],
    ),
    "three": (
        "Number of charges",
        [
            Tile("", "One", replace(RED, charge="star")),
            Tile("three", "Three", replace(RED, three="three", charge="star")),
        ],
    ),
    "charge_tincture": ("Tincture of the charge", SWATCHES),
}


class ArmsForm(forms.Form):
    """Cleans to a `coat`, which is None for the arms of the name."""

    def __init__(self, data: Any, coat: Coat) -> None:
        super().__init__(data, initial=asdict(coat))
        self.shown = coat
        for name, (label, _) in QUESTIONS.items():
            self.fields[name] = forms.CharField(label=label, required=False)

    def clean(self) -> dict[str, Any]:
        if self.errors:
            # The tiles have no place for a field's own error.
            raise forms.ValidationError("Choose each part from those that are shown.")
        if "from_name" in self.data:
            return {"coat": None}
        with refusals_on(self):
            self.shown = compose(**{name: self.cleaned_data[name] for name in QUESTIONS})
        return {"coat": self.shown}

    @property
    def questions(self) -> list[tuple[forms.BoundField, list[Tile]]]:
        return [(self[name], tiles) for name, (_, tiles) in QUESTIONS.items()]


class ArmsView(AdminFormView[Team]):
    organisers_only = False
    template_name = "admin/arms.html"
    title, success_message = "The arms of {object}", "The arms are saved."

    def get_intro(self) -> str:
        return f"Its name gives it: {coat_for(self.object.name).blazon}."

    def get_form(self, form_class: Any = None) -> ArmsForm:
        return ArmsForm(self.data, self.object.coat)

    def save(self, form: ArmsForm) -> None:
        grant_arms(team=self.object, coat=form.cleaned_data["coat"], by=self.user)


class PreviewView(AdminView[Team]):
    organisers_only = False

    def get(self, request: HttpRequest) -> HttpResponse:
        form = ArmsForm(request.GET, self.object.coat)
        if not form.is_valid():
            return JsonResponse({"problem": " ".join(map(str, form.non_field_errors()))})
        return JsonResponse({"url": form.shown.url, "blazon": form.shown.blazon})
