"""The forms in which an organiser sets up a season."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from unfold.forms import PaginationInlineFormSet
from unfold.widgets import UnfoldAdminSelectWidget

from league.admin.widgets import dress, option_field
from league.models import ProgrammeStep, RosterStatus, Season
from league.models.seasons import game_choices
from matches.pairing import calendar
from matches.ranking import TIEBREAKERS
from rules.engine.commentary import counted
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
        label="Tie-breakers", required=False, help_text="In order, for teams that are level on points."
    )
    table_games = forms.MultipleChoiceField(
        label="Played on the table",
        choices=game_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="You enter the score when a coach's team plays these. All else is simulated.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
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


class ScheduleForm(forms.Form):
    double = forms.TypedChoiceField(
        label="Teams meet",
        choices=[("once", "Once"), ("twice", "Twice")],
        coerce=lambda word: word == "twice",
    )
    first = forms.DateField(label="First round", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    every_days = forms.IntegerField(label="Days between rounds", initial=7, min_value=1, max_value=365)
    at = forms.TimeField(
        label="Local time", initial=time(19), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(
            data, initial={"first": timezone.localdate(timezone=season.zone) + timedelta(days=1)}
        )
        self.season = season

    def clean(self) -> None:
        """The first result fixes a schedule for good, so two likely mistakes must be confirmed."""
        if self.errors:
            return
        warnings = {}
        if next(self.times()) <= timezone.now():
            warnings["past"] = "The first round's time has passed. Play every round that is due, at once."
        if waiting := self.season.teams.filter(status=RosterStatus.SUBMITTED).count():
            warnings["waiting"] = f"Leave out the {counted(waiting, 'roster')} still waiting for approval."
        for name, label in warnings.items():
            self.fields[name] = forms.BooleanField(label=label)
            if name not in self.data:
                self.add_error(name, "Tick this to go on.")

    def times(self) -> Iterator[datetime]:
        data = self.cleaned_data
        return calendar(data["first"], data["every_days"], data["at"], self.season.zone)

    def clean_first(self) -> date:
        first: date = self.cleaned_data["first"]
        if not 2000 <= first.year <= 2200:
            raise forms.ValidationError("Give a year from 2000 to 2200.")
        return first


class NpcForm(forms.Form):
    count = forms.IntegerField(label="How many", initial=1, min_value=1, max_value=50)
