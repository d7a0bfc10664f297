"""What the admin's forms share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.core import signing
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from unfold import widgets

from league.errors import LeagueError
from league.models import Team
from rules.engine.options import Option
from rules.errors import RulesError
from rules.knights import LONGEST_NAME
from rules.roster_json import LARGEST_AMOUNT, MOST_ITEMS

F = TypeVar("F", bound=forms.BaseForm)


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal as an error of the form."""
    try:
        yield
    except (LeagueError, RulesError) as error:
        form.add_error(field, str(error))


def sign(data: Any, purpose: str) -> str:
    """For what a page carries to its next step in a hidden field, so that it comes back as it was sent."""
    return signing.dumps(data, salt=purpose, compress=True)


def read_signed(text: str, purpose: str) -> Any:
    try:
        return signing.loads(text, salt=purpose)
    except signing.BadSignature:
        raise LeagueError("That page could not be read back. Start again from here.") from None


def dress(form: F) -> F:
    """Give a form's plain Django widgets the admin's look."""
    for field in form.fields.values():
        if "class" in field.widget.attrs or isinstance(field.widget, forms.MultiWidget):
            continue
        if isinstance(field.widget, forms.CheckboxSelectMultiple):
            field.widget = widgets.UnfoldAdminCheckboxSelectMultipleWidget(choices=field.widget.choices)
        elif isinstance(field.widget, forms.Select):
            field.widget = widgets.UnfoldAdminSelectWidget(choices=field.widget.choices)
        elif isinstance(field.widget, forms.CheckboxInput):
            field.widget.attrs["class"] = " ".join(widgets.CHECKBOX_CLASSES)
        else:
            field.widget.attrs["class"] = " ".join(widgets.INPUT_CLASSES)
    return form


class FileInput(forms.FileInput):
    """The browser's own, which can say that several files are chosen."""

    def __init__(self) -> None:
        super().__init__({"class": "upload"})

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        # The theme's script writes the file's name into the nearest text box, and fails without one.
        return format_html('{}<input type="text" hidden>', super().render(*args, **kwargs))


class NamesField(forms.CharField):
    """A list of names, typed with commas between them, or semicolons if they may hold commas."""

    def __init__(
        self, separator: str = ",", longest: int = LONGEST_NAME, most: int = MOST_ITEMS, **kwargs: Any
    ) -> None:
        self.separator, self.longest, self.most = separator, longest, most
        super().__init__(required=False, widget=widgets.UnfoldAdminTextInputWidget, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return f"{self.separator} ".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[str]:
        names = [
            " ".join(name.split())
            for name in re.split(f"[{self.separator};\n]", super().clean(value))
            if name.strip()
        ]
        if len(names) > self.most or any(len(name) > self.longest for name in names):
            raise forms.ValidationError(
                f"Give up to {self.most} names of up to {self.longest} letters, "
                f"with “{self.separator}” between them."
            )
        return names


class TeamField(forms.ModelChoiceField[Team]):
    def label_from_instance(self, team: Team) -> str:
        return f"{team} (NPC, {team.season})" if team.npc else f"{team} ({team.season})"


class ShownInput(forms.HiddenInput):
    """Says which version of a thing the page showed. A refused page shows the newest, and so says that."""

    def __init__(self, shown: object) -> None:
        super().__init__()
        self.shown = shown

    def format_value(self, value: Any) -> str | None:
        return None if self.shown is None else str(self.shown)


def amount(label: str, least: int = -LARGEST_AMOUNT, most: int = LARGEST_AMOUNT) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False)


def option_field(option: Option, *, required: bool = True) -> forms.Field:
    shared: dict[str, Any] = {"label": option.label, "help_text": option.help, "initial": option.default}
    if isinstance(option.default, bool):
        return forms.BooleanField(required=False, **shared)
    if isinstance(option.choices, range):
        first, last, step = option.choices[0], option.choices[-1], option.choices.step
        return forms.IntegerField(
            min_value=first, max_value=last, step_size=step, required=required, **shared
        )
    choices = [(choice, choice.replace("_", " ").capitalize()) for choice in option.choices]
    return forms.ChoiceField(choices=choices, required=required, **shared)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=200)
