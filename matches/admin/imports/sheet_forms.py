"""The part of an import's preview in which the organiser says how the sheet is to be read."""

from typing import Any

from django import forms

from league.admin.forms import dress
from league.sheets.cells import quoted
from matches.importing.choices import Choices
from matches.importing.columns import MEANINGS, ONE_SIDES, kind_of
from matches.importing.reading import Reading
from matches.importing.uploads import Upload

COLUMN = "column:"
MOST_COLUMNS_SHOWN = 60
MOST_REPEATS_SHOWN = 1000


def shown_as(upload: Upload) -> list[Any]:
    """The tab, and each column's meaning, in a form that survives JSON."""
    return [upload.tab, [[column.place, column.meaning] for column in upload.columns]]


def chosen_in(data: Any, shown: list[Any], dates: str) -> Choices:
    """Columns and rows belong to the tab that was shown, and do not follow to another."""
    tab, columns = shown
    if data.get("tab", tab) not in (tab, ""):
        return Choices(data["tab"], dates=dates)
    said: dict[str | int, str] = {
        place: meaning for place, _ in columns if (meaning := data.get(f"{COLUMN}{place}"))
    }
    rows = [int(row) for row in data.getlist("separate") if row.isdecimal() and len(row) < 10]
    return Choices(data.get("tab", ""), said, dates, rows)


class SheetForm(forms.Form):
    """It is only ever shown. `chosen_in` reads what is sent back."""

    def __init__(self, upload: Upload, choices: Choices) -> None:
        super().__init__()
        if len(upload.tabs) > 1:
            self.fields["tab"] = forms.ChoiceField(
                label="The tab to read",
                required=False,
                initial=upload.tab,
                choices=[(tab, tab) for tab in upload.tabs],
            )
        used = [column.meaning for column in upload.columns]
        sides = range(1, max(3, 1 + sum(kind_of(meaning) == "team" for meaning in used)) + 1)
        offered = {
            f"{kind} {side}": label.format(side) for kind, label in ONE_SIDES.items() for side in sides
        }
        offered |= MEANINGS
        for column in upload.columns[:MOST_COLUMNS_SHOWN]:
            own = {column.meaning: column.meaning.capitalize() or "Not read"}
            self.fields[f"{COLUMN}{column.place}"] = forms.ChoiceField(
                label=f"{column.letter}: {column.heading}" if column.heading else f"Column {column.letter}",
                help_text=", ".join(map(quoted, column.samples)),
                required=False,
                initial=column.meaning,
                choices=list((offered if column.meaning in offered else own | offered).items()),
            )
        if isinstance(upload.outcome, Reading) and (repeats := upload.outcome.repeats[:MOST_REPEATS_SHOWN]):
            self.fields["separate"] = forms.MultipleChoiceField(
                label="Tick each row that is really another game",
                required=False,
                initial=list(choices.separate),
                choices=[(repeat.row, str(repeat)) for repeat in repeats],
                widget=forms.CheckboxSelectMultiple,
            )
        dress(self)

    def columns(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(COLUMN)]
