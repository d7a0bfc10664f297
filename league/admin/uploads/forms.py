"""The forms of an upload: the file, and then what its preview asks."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.db.models import QuerySet
from unfold.widgets import UnfoldAdminFileFieldWidget

from league.admin.forms import read_signed, sign
from league.admin.revisions.forms import replacing
from league.models import KnightStatus, Revision, Season, User
from league.rosters.files import LARGEST_FILE, Draft, draft_of_upload
from league.rosters.revisions.merging import LEFT_OUT, RECRUIT, Comparison
from league.words import worded, worded_lazy
from rules.knights import LONGEST_NAME

PURPOSE = "draft of a roster file"


class FileForm(forms.Form):
    file = forms.FileField(
        label="Roster file",
        required=False,
        allow_empty_file=True,
        widget=UnfoldAdminFileFieldWidget(attrs={"class": "roster-file"}),
        help_text="A spreadsheet or CSV, a builder's JSON, or a BattleScribe or New Recruit roster.",
    )
    text = forms.CharField(
        label="Or paste it here",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6}),
        help_text="Rows copied from a spreadsheet, with their headings, or JSON.",
    )

    def clean(self) -> None:
        super().clean()
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if not self.errors and len(list(filter(None, given))) != 1:
            raise forms.ValidationError("Choose a file or paste its text, but not both.")

    def read(self) -> Draft:
        if file := self.cleaned_data["file"]:
            return draft_of_upload(file.read(LARGEST_FILE + 1), file.name)
        return draft_of_upload(self.cleaned_data["text"].encode())


def sign_draft(draft: Draft) -> str:
    """The preview carries what was read, so nothing is stored until it is accepted."""
    return sign(asdict(draft), PURPOSE)


def read_signed_draft(text: str) -> Draft:
    return Draft.from_json(read_signed(text, PURPOSE))


class DraftForm(forms.Form):
    """With `seasons` it is for a new team, and an organiser may name its coach."""

    name = forms.CharField(label=worded_lazy("Team name"), max_length=LONGEST_NAME)
    watched: dict[str, object] = {}
    suggested = ("season",)

    def __init__(
        self, data: Any, *, initial: dict[str, Any], seasons: QuerySet[Season] | None, organiser: bool
    ) -> None:
        super().__init__(data, initial=initial)
        if seasons is not None:
            self.fields["season"] = forms.ModelChoiceField(seasons, empty_label=None)
            if organiser:
                coaches = User.objects.filter(is_active=True).order_by("username")
                self.fields["coach"] = forms.ModelChoiceField(
                    coaches, required=False, empty_label="Nobody yet"
                )


class MatchForm(forms.Form):
    """Who each model in the file is, and who of the rest leaves."""

    note = forms.CharField(label="A word for the organiser", max_length=200, required=False)

    def __init__(self, data: Any, comparison: Comparison, pending: Revision | None) -> None:
        super().__init__(data)
        choices = [(RECRUIT, worded("A new knight")), (LEFT_OUT, "Leave him out")]
        for number, knight in comparison.knights.items():
            state = (
                f"{knight.xp_now} XP" if knight.status == KnightStatus.ACTIVE else knight.get_status_display()
            )
            choices.append((str(number), f"#{number} {knight.name} ({state})"))
        for at, card in enumerate(comparison.cards):
            label = f"{card['name']} ({card['xp']} XP)"
            guess = comparison.guess[at]
            self.fields[f"match_{at}"] = forms.ChoiceField(label=label, choices=choices, initial=guess)
        self.matches = [self[f"match_{at}"].value() for at in range(len(comparison.cards))]
        self.absent = comparison.absent(self.matches)
        for knight in self.absent:
            self.fields[f"absent_{knight.number}"] = forms.ChoiceField(
                label=knight.label,
                choices=[("leaves", worded("Leaves the team")), ("stays", "Stays")],
                initial=(usual := "leaves" if comparison.dropped(knight) else "stays"),
            )
            if data is not None and f"absent_{knight.number}" not in data:
                # A corrected match has only now left him without a model.
                self.data = dict(self.data.items()) | {f"absent_{knight.number}": usual}
        self.watched, self.suggested = replacing(pending), list(self.fields)

    @property
    def leaving(self) -> list[int]:
        return [k.number or 0 for k in self.absent if self[f"absent_{k.number}"].value() == "leaves"]

    @property
    def match_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("match_")]

    @property
    def absent_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("absent_")]
