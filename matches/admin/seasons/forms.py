"""The forms in which an organiser sets up a season."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from unfold.forms import PaginationInlineFormSet
from unfold.widgets import UnfoldAdminSelectWidget

from league.admin.forms import ReasonForm, dress, option_field
from league.models import ProgrammeStep, Season, Team
from league.models.seasons import game_choices
from league.rosters.npc_rosters import ANY_LIST, usual_list
from league.words import played, worded, worded_lazy
from matches.schedule.rollover import yet_to_go_on
from matches.schedule.rounds import playing
from matches.standings.ranking import TIEBREAKERS
from rules.catalogue.npcs.mustering import HIGHEST_RATING
from rules.registry import GAMES

# Each game's options are fields of the programme's form; a script shows those of the chosen game.
OPTION_FIELDS = {
    f"{game.key}_{option.name}": (game, option) for game in GAMES.values() for option in game.options
}


class TiebreakersWidget(forms.MultiWidget):
    template_name = "admin/tiebreakers.html"

    def __init__(self) -> None:
        choices = [("", "—"), *((key, each.label.capitalize()) for key, each in TIEBREAKERS.items())]
        places = range(1, len(TIEBREAKERS) + 1)
        selects = [
            UnfoldAdminSelectWidget({"aria-label": f"Tie-breaker {place}"}, choices) for place in places
        ]
        super().__init__(selects)

    def decompress(self, value: Any) -> list[str]:
        return list(value or ())


class TiebreakersField(forms.Field):
    widget = TiebreakersWidget

    def to_python(self, value: Any) -> list[str]:
        chosen = [key for key in value or () if key]
        if not set(chosen) <= set(TIEBREAKERS) or len(set(chosen)) < len(chosen):
            raise forms.ValidationError("Choose each tie-breaker from the list, and only once.")
        return chosen


class SeasonForm(forms.ModelForm[Season]):
    tiebreakers = TiebreakersField(
        label="Tie-breakers",
        required=False,
        help_text=worded_lazy("In order, for teams that are level on points."),
    )
    table_games = forms.MultipleChoiceField(
        label="Played on the table",
        choices=game_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Coaches play and report these. All else is simulated.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.has_map and "territories" not in self.instance.tiebreakers:
            ties: Any = self.fields["tiebreakers"].widget
            for select in ties.widgets:
                select.choices = [choice for choice in select.choices if choice[0] != "territories"]
        # A form that was sent may add any game to the programme, and so offers them all.
        if self.instance.pk and played().mordheim and not self.is_bound:
            shown = {*self.instance.table_games, *(game.key for game in played().games)}
            field: Any = self.fields["table_games"]
            field.choices = [(key, name) for key, name in game_choices() if key in shown]
        dress(self)


class _StepForm(forms.ModelForm[ProgrammeStep]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(
            {f"{self.instance.game}_{name}": value for name, value in self.instance.options.items()}
        )
        dress(self)
        for name, (game, _) in OPTION_FIELDS.items():
            self.fields[name].widget.attrs["data-game"] = game.key

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors or not (game := GAMES.get(data.get("game", ""))):
            return
        given = {option.name: data[f"{game.key}_{option.name}"] for option in game.options}
        options = game.read_options({name: value for name, value in given.items() if value not in (None, "")})
        if data["all_teams"] and game.most_sides(options) == 2:
            self.add_error("all_teams", f"{game.name} is for two sides, with these options.")
        self.instance.options = options


StepForm = type(
    "StepForm",
    (_StepForm,),
    {name: option_field(option, required=False) for name, (_, option) in OPTION_FIELDS.items()},
)


class ProgrammeFormSet(PaginationInlineFormSet):
    def clean(self) -> None:
        super().clean()
        if not any(form.cleaned_data and not self._should_delete_form(form) for form in self.forms):
            raise forms.ValidationError("The programme needs at least one game.")
        for form in self.forms:
            step = form.instance
            simulated = step.options and step.game not in self.instance.table_games
            reason = simulated and GAMES[step.game].cannot_simulate(step.options)
            if reason and not self._should_delete_form(form):
                form.add_error("game", f"{reason} Tick it under “Played on the table”.")


# Each takes up to a few seconds.
MOST_TO_A_RATING = 4


class NpcForm(forms.Form):
    count = forms.IntegerField(label="How many", initial=1, min_value=1, max_value=50)
    warband = forms.ChoiceField(label="List", required=False)
    rating = forms.IntegerField(
        label="Near the rating",
        required=False,
        min_value=1,
        max_value=HIGHEST_RATING,
        help_text="For a rival to warbands that have grown. Leave it empty for a starting warband.",
    )

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data, initial={"warband": usual_list(season)})
        lists = [(each.key, each.name) for each in season.catalogue.allowed()]
        field: Any = self.fields["warband"]
        field.choices = [(ANY_LIST, "Any that the season allows"), ("", "No list"), *lists]

    def clean_rating(self) -> int | None:
        rating: int | None = self.cleaned_data["rating"]
        if rating and self.cleaned_data.get("count", 0) > MOST_TO_A_RATING:
            raise forms.ValidationError(f"Make up to {MOST_TO_A_RATING} at a time to a rating.")
        return rating


class TeamsField(forms.ModelMultipleChoiceField[Team]):
    def __init__(self, teams: QuerySet[Team], **kwargs: Any) -> None:
        super().__init__(teams, widget=forms.CheckboxSelectMultiple, **kwargs)


class LeavingForm(ReasonForm):
    def __init__(self, data: Any, *, teams: QuerySet[Team]) -> None:
        super().__init__(data)
        self.fields["team"] = forms.ModelChoiceField(teams, label=worded("Team"))
        self.order_fields(["team"])


class EndSeasonForm(forms.Form):
    sure = forms.BooleanField(label="End it now", error_messages={"required": "Tick this to go on."})


CARRY, FRESH = "carry", "fresh"


class RolloverForm(forms.Form):
    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data)
        self.teams = {f"team_{team.pk}": team for team in yet_to_go_on(season)}
        stayed = set(playing(season))
        for name, team in self.teams.items():
            self.fields[name] = forms.ChoiceField(
                label=team.name,
                choices=[(CARRY, "Carry over"), (FRESH, "Start fresh"), ("", "Not now")],
                initial=CARRY if team in stayed else "",
                required=False,
            )
        later = Season.objects.filter(finished=False, pk__gt=season.pk)
        if later.exists():
            self.fields["into"] = forms.ModelChoiceField(later, required=False, empty_label="A new season")
        self.fields["name"] = forms.CharField(label="Name of the new season", max_length=80, required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if not data.get("into") and not data["name"]:
            self.add_error("name", "Give the new season a name.")
        elif data.get("into") and data["name"]:
            self.add_error("name", "Leave this empty, or choose “A new season” above.")
        elif data.get("into") and not (self.chosen(CARRY) or self.chosen(FRESH)):
            self.add_error(None, worded("Choose the teams that go on."))

    def chosen(self, way: str) -> list[Team]:
        return [team for name, team in self.teams.items() if self.cleaned_data[name] == way]
