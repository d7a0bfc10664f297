"""The forms in which an organiser imports a sheet and merges teams."""

from typing import Any

from django import forms
from django.core import signing
from unfold.widgets import UnfoldAdminTextareaWidget

from league.admin.widgets import dress
from league.errors import LeagueError
from league.models import Season, Team
from league.models.seasons import game_choices
from league.sheets import LARGEST_FILE, Row, Sheet, SheetError, read_sheet
from league.sheets.dates import DAY_FIRST, MONTH_FIRST
from league.slugs import unique_slug
from matches.admin.season_forms import TiebreakersField
from matches.importing.columns import RESULTS
from matches.importing.settings import Settings, read_points
from matches.importing.teams import Cast, without_rosters

SALT = "results sheet"
LONGEST_PASTE = 500_000
# Beyond this many teams, a name's list offers only the one that it looks like.
MOST_OFFERED = 100
MERGE = "merge:"


class ImportForm(forms.Form):
    """Between the upload and the import, the page itself carries the sheet, so a preview saves nothing."""

    file = forms.FileField(
        label="Your sheet",
        required=False,
        allow_empty_file=True,
        help_text="Excel (.xlsx), CSV or TSV.",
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
        self.fresh = False
        dress(self)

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
        file, pasted = data.get("file"), data.get("pasted", "")
        self.fresh = bool(file or pasted.strip())
        try:
            if self.fresh:
                self.sheet = read_sheet(file.read(LARGEST_FILE + 1) if file else pasted, RESULTS)
                self.source = file.name if file else "pasted rows"
            else:
                self.source, (headings, columns, rows, titles, *rest) = signing.loads(
                    data.get("carried", ""), salt=SALT
                )
                self.sheet = Sheet(
                    headings, columns, [Row(*r) for r in rows], [Row(*r) for r in titles], *rest
                )
        except SheetError as error:
            raise forms.ValidationError(str(error)) from None
        except signing.BadSignature:
            raise forms.ValidationError("Choose a file, or paste some rows.") from None
        self.carry = signing.dumps([self.source, self.sheet], salt=SALT, compress=True)

    @property
    def merges(self) -> dict[str, str]:
        chosen = {} if self.fresh else self.data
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
            dates=data["dates"],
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


class TeamChoice(forms.ModelChoiceField[Team]):
    def label_from_instance(self, team: Team) -> str:
        return f"{team} ({team.season})"


class MergeForm(forms.Form):
    team = TeamChoice(without_rosters().select_related("season"), label="The team without a roster")
    into = TeamChoice(
        Team.objects.approved().filter(season__finished=False).select_related("season"),
        label="Give its games to",
    )
    keep_name = forms.BooleanField(label="Give it the name and address too", required=False)
