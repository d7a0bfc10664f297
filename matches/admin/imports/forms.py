"""The forms in which an organiser imports a sheet and merges teams."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.core import signing
from unfold.widgets import UnfoldAdminTextareaWidget

from league.admin.forms import FileInput, TeamField, dress
from league.errors import LeagueError
from league.models import Season, Team
from league.models.seasons import game_choices
from league.sheets import LARGEST_FILE, SheetError
from league.sheets.cells import quoted
from league.sheets.dates import DAY_FIRST, MONTH_FIRST
from league.sheets.resource_limits import TooHeavyError, run_limited
from league.slugs import unique_slug
from league.words import worded, worded_lazy
from matches.admin.seasons.forms import TiebreakersField
from matches.importing.choices import Choices
from matches.importing.columns import MEANINGS, ONE_SIDES, kind_of
from matches.importing.importer import background_of
from matches.importing.reading import Reading
from matches.importing.settings import Settings, read_points
from matches.importing.teams import TeamLookup, without_rosters
from matches.importing.uploads import Upload, read_upload

SALT = "results file"
LONGEST_PASTE = 500_000
# Beyond this many teams, a name's list offers only the one that it looks like.
MOST_OFFERED = 100
MERGE = "merge:"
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
        offered = {meaning: worded(label) for meaning, label in (offered | MEANINGS).items()}
        for column in upload.columns[:MOST_COLUMNS_SHOWN]:
            own = {column.meaning: worded(column.meaning.capitalize()) or "Not read"}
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


class ImportForm(forms.Form):
    """Between the upload and the import, the page itself carries the sheet, so a preview saves nothing.

    Validating it reads the sheet, so do that outside any transaction. `seen` is whether the page that was
    sent showed the same tab and columns.
    """

    file = forms.FileField(
        label="Your sheet",
        required=False,
        allow_empty_file=True,
        help_text="A spreadsheet (.xlsx, .xls or .ods), CSV or TSV.",
        widget=FileInput,
    )
    pasted = forms.CharField(
        label="Or paste its rows, with the header",
        required=False,
        strip=False,
        max_length=LONGEST_PASTE,
        widget=UnfoldAdminTextareaWidget({"rows": 5, "wrap": "off"}),
    )
    carried = forms.CharField(required=False, widget=forms.HiddenInput)
    season = forms.ModelChoiceField(
        Season.objects.filter(finished=False), label="Into", required=False, empty_label="A new season"
    )
    name = forms.CharField(label="The new season's name", required=False, max_length=80)
    game = forms.ChoiceField(
        label="The game, where a row names none",
        required=False,
        choices=lambda: [("", "The season's usual game"), *game_choices()],
    )
    dates = forms.ChoiceField(
        label="03/04/2026 means",
        required=False,
        choices=[("", "Tell from the sheet"), (DAY_FIRST, "3 April"), (MONTH_FIRST, "March 4")],
    )
    points = forms.CharField(
        label="Points for a win, a draw and a loss",
        required=False,
        help_text="Such as 3,1,0. Leave empty for the season's.",
    )
    tiebreakers = TiebreakersField(
        label="Tie-breakers", required=False, help_text="Leave empty for the season's."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.source = self.carry = ""
        self.seen = False
        self.choices = Choices()
        self.upload: Upload | None = None

    def clean_points(self) -> list[int] | None:
        try:
            return read_points(text) if (text := self.cleaned_data["points"]) else None
        except LeagueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        data = self.cleaned_data
        if "season" in data and not data["season"] and "name" in data:
            if not data["name"]:
                self.add_error("name", "Name the new season, or choose one above.")
            elif Season.objects.filter(name__iexact=data["name"]).exists():
                self.add_error(
                    "name", "There is a season of that name. Choose it above, or give another name."
                )
        try:
            self._read()
        except (SheetError, TooHeavyError) as error:
            raise forms.ValidationError(str(error)) from None

    def _read(self) -> None:
        data = self.cleaned_data
        file, pasted, dates = data.get("file"), data.get("pasted", ""), data.get("dates", "")
        try:
            self.source, packed, shown = signing.loads(data.get("carried", ""), salt=SALT)
            content = b64decode(packed)
        except signing.BadSignature:
            content, shown = b"", None
        # Rows that are still in the box as they were read are no new sheet, and keep their choices.
        if file or (pasted.strip() and pasted.encode("utf-8-sig") != content):
            self.source, shown = file.name if file else "pasted rows", None
            content = file.read(LARGEST_FILE + 1) if file else pasted.encode("utf-8-sig")
            self.choices = Choices(dates=dates)
        elif shown:
            self.carry, self.choices = data["carried"], chosen_in(self.data, shown, dates)
        else:
            raise SheetError("Choose a file, or paste some rows.")
        season = background_of(data.get("season"), data.get("name", ""))
        self.upload = run_limited(read_upload, content, self.choices, season)
        self.seen = shown == shown_as(self.upload)
        carried = [self.source, b64encode(content).decode(), shown_as(self.upload)]
        self.carry = signing.dumps(carried, salt=SALT, compress=True)

    @property
    def merges(self) -> dict[str, str]:
        """Under another tab or other columns, the names are others."""
        chosen = self.data if self.seen else {}
        return {
            key.removeprefix(MERGE): chosen[key] for key in chosen if key.startswith(MERGE) and chosen[key]
        }

    @property
    def settings(self) -> Settings:
        data = self.cleaned_data
        return Settings(
            slug=data["season"].slug
            if data["season"]
            else unique_slug(data["name"], Season.objects.all(), "season"),
            name=data["name"],
            points=data["points"],
            tiebreakers=data["tiebreakers"] or None,
            game=data["game"],
            merges=self.merges,
        )


class NamesForm(forms.Form):
    """For each name that the season does not know, whether it is a new team. Doubtful ones come first."""

    def __init__(self, lookup: TeamLookup, merges: dict[str, str]) -> None:
        super().__init__()
        names = sorted([*lookup.known, *lookup.new], key=str.casefold)
        self.doubtful: list[tuple[str, str | None]] = []
        self.plain: list[tuple[str, str | None]] = []
        for name in sorted(lookup.new, key=str.casefold):
            like = merges.get(name) or lookup.lookalikes.get(name)
            others = dict.fromkeys(filter(None, [like, *(names if len(names) <= MOST_OFFERED else ())]))
            self.fields[MERGE + name] = forms.ChoiceField(
                label=name,
                required=False,
                initial=merges.get(name),
                choices=[
                    ("", worded("A new team")),
                    *((other, f"The same as {other}") for other in others if other != name),
                ],
            )
            (self.doubtful if like else self.plain).append((MERGE + name, lookup.lookalikes.get(name)))
        dress(self)

    def groups(self) -> list[list[tuple[forms.BoundField, str | None]]]:
        return [[(self[key], like) for key, like in group] for group in (self.doubtful, self.plain)]


class MergeForm(forms.Form):
    team = TeamField(
        without_rosters().select_related("season"), label=worded_lazy("The team without a roster")
    )
    into = TeamField(
        Team.objects.approved().filter(season__finished=False).select_related("season"),
        label="Give its games to",
    )
    keep_name = forms.BooleanField(label="Give it the name and address too", required=False)
