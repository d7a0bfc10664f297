"""The forms in which an organiser imports a sheet and merges teams."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.core import signing
from unfold.widgets import UnfoldAdminTextareaWidget

from league.admin.forms import TeamField, dress
from league.errors import LeagueError
from league.models import Season, Team
from league.models.seasons import game_choices
from league.sheets import LARGEST_FILE, SheetError
from league.sheets.capped import TooHeavyError, capped
from league.sheets.dates import DAY_FIRST, MONTH_FIRST
from league.slugs import unique_slug
from matches.admin.imports.sheet_forms import chosen_in, shown_as
from matches.admin.seasons.forms import TiebreakersField
from matches.importing.choices import Choices
from matches.importing.importer import background_of
from matches.importing.settings import Settings, read_points
from matches.importing.teams import Cast, without_rosters
from matches.importing.uploads import Upload, read_upload

SALT = "results file"
LONGEST_PASTE = 500_000
# Beyond this many teams, a name's list offers only the one that it looks like.
MOST_OFFERED = 100
MERGE = "merge:"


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
        widget=forms.FileInput({"class": "upload"}),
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
        self.upload = capped(read_upload, content, self.choices, season)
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

    def __init__(self, cast: Cast, merges: dict[str, str]) -> None:
        super().__init__()
        names = sorted([*cast.known, *cast.new], key=str.casefold)
        self.doubtful: list[tuple[str, str | None]] = []
        self.plain: list[tuple[str, str | None]] = []
        for name in sorted(cast.new, key=str.casefold):
            like = merges.get(name) or cast.lookalikes.get(name)
            others = dict.fromkeys(filter(None, [like, *(names if len(names) <= MOST_OFFERED else ())]))
            self.fields[MERGE + name] = forms.ChoiceField(
                label=name,
                required=False,
                initial=merges.get(name),
                choices=[
                    ("", "A new team"),
                    *((other, f"The same as {other}") for other in others if other != name),
                ],
            )
            (self.doubtful if like else self.plain).append((MERGE + name, cast.lookalikes.get(name)))
        dress(self)

    def groups(self) -> list[list[tuple[forms.BoundField, str | None]]]:
        return [[(self[key], like) for key, like in group] for group in (self.doubtful, self.plain)]


class MergeForm(forms.Form):
    team = TeamField(without_rosters().select_related("season"), label="The team without a roster")
    into = TeamField(
        Team.objects.approved().filter(season__finished=False).select_related("season"),
        label="Give its games to",
    )
    keep_name = forms.BooleanField(label="Give it the name and address too", required=False)
