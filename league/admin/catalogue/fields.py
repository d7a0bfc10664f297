"""Picking things from the catalogue by name, in a form that has a row for each of those picked so far."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from django import forms

from league.admin.stale import digest
from league.sheets.cells import quoted
from rules.catalogue.entries import Entry, index, singular
from rules.knights import LONGEST_NAME
from rules.roster_json import LARGEST_FIGURE

# The id of the datalist in `admin/picking.html`.
OFFERED = "offered"


def figure(label: str, least: int = 0, most: int = LARGEST_FIGURE, **more: Any) -> forms.IntegerField:
    more.setdefault("required", False)
    return forms.IntegerField(label=label, min_value=least, max_value=most, **more)


def ticks(label: str, choices: Iterable[tuple[str, str]], help_text: str = "") -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=list(choices),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=help_text,
    )


class EntryField(forms.CharField):
    """A name that the browser completes. It is cleaned to its entry, or to None if it is empty."""

    def __init__(self, label: str, entries: dict[str, Entry]) -> None:
        self.entries = entries
        widget = forms.TextInput(
            {"list": OFFERED, "autocomplete": "off", "placeholder": "Type a few letters"}
        )
        super().__init__(label=label, max_length=LONGEST_NAME, required=False, widget=widget)

    def clean(self, value: Any) -> Entry | None:
        if not (name := super().clean(value)):
            return None
        key = singular(name)
        if entry := self.entries.get(key):
            return entry
        close = [
            *get_close_matches(key, self.entries),
            *(each for each in self.entries if key and key in each),
        ]
        names = list(dict.fromkeys(self.entries[each].name for each in close))[:3]
        hint = (
            f"Is it {' or '.join(names)}?" if names else "Type a few letters, and pick from what is offered."
        )
        raise forms.ValidationError(f"The catalogue has no {quoted(name)}. {hint}")


class PickingForm(forms.Form):
    """A row that is there already has a field that is named after its entry, so that two tabs can be merged.

    The blank rows are for more.
    """

    def __init__(self, data: Any, *, entries: Iterable[Entry], **kwargs: Any) -> None:
        super().__init__(None if data is None else data.copy(), **kwargs)
        self.entries = index(entries)
        self.offered = sorted({entry.name for entry in self.entries.values()})
        self.suggested: list[str] = []
        self.watched: dict[str, object] = {}
        self.blank_names: list[list[str]] = []

    def add_figures(self, prefix: str, figures: dict[str, int], most: int = LARGEST_FIGURE) -> None:
        for name, value in figures.items():
            field = f"{prefix}_{digest(name)}"
            self.fields[field] = figure(name, most=most, initial=value)
            if self.is_bound:
                # A page that was opened before the row was added does not take it away.
                self.data.setdefault(field, str(value))  # type: ignore[attr-defined]
        self.watched[f"Somebody has added or removed a {prefix}. The form now shows that."] = sorted(figures)

    def figures(self, prefix: str, names: Iterable[str]) -> dict[str, int]:
        """Without those that were emptied."""
        given = {name: self.cleaned_data[f"{prefix}_{digest(name)}"] for name in names}
        return {name: value for name, value in given.items() if value is not None}

    def add_blank_row(self, **fields: forms.Field) -> None:
        numbered = {f"new_{len(self.blank_names)}_{name}": field for name, field in fields.items()}
        self.fields.update(numbered)
        self.blank_names.append(list(numbered))
        self.suggested += numbered

    def blank_rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in names] for names in self.blank_names]

    def filled_rows(self) -> Iterator[tuple[str, list[Any]]]:
        """The name of each one's first field, and its values. A row with an error is left out."""
        for names in self.blank_names:
            values = [self.cleaned_data.get(name) for name in names]
            if not any(name in self.errors for name in names):
                if values[0]:
                    yield names[0], values
                elif any(value is not None and value is not False for value in values):
                    self.add_error(names[0], "Say what this row is for.")

    def fields_of(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(f"{prefix}_")]
