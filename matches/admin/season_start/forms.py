"""The guided form that makes a season, and the one that starts it."""

from datetime import date, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from league.admin import stale
from league.models import RosterStatus
from league.models.seasons import time_zone_choices
from league.words import worded_lazy
from matches.admin.schedule.calendar_forms import ClockField, DayField
from matches.models import Stage
from matches.schedule.pairing import local_moment
from matches.schedule.presets import PRESETS
from matches.schedule.preview import PlannedRound, preview_calendar
from matches.schedule.rounds import playing
from matches.schedule.starting import FEWEST_PLACES, MOST_PLACES, places_in
from rules.engine.commentary import counted

TIME_TO_JOIN = timedelta(days=14)


def _radios(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    widget = forms.RadioSelect({"class": "choices"})
    return forms.ChoiceField(label=label, choices=choices, initial=choices[0][0], widget=widget)


class BeginningForm(forms.Form):
    """It cleans `first` to None if play begins at once."""

    places = forms.IntegerField(
        initial=8,
        min_value=FEWEST_PLACES,
        max_value=MOST_PLACES,
        help_text=worded_lazy(
            "How many teams play. The server runs an NPC team in each place that coaches leave empty."
        ),
    )
    begins = _radios("Play begins", [("now", "As soon as I start the season"), ("day", "On a date")])
    first = DayField(label="First round", required=False)

    def settle_first(self, at: time, zone: ZoneInfo) -> None:
        data = self.cleaned_data
        if data["begins"] == "now":
            data["first"] = None
        elif data["first"] is None:
            self.add_error("first", "Give the date of the first round.")
        elif local_moment(data["first"], at, zone) <= timezone.now():
            self.add_error("first", f"{at:%H:%M} on that day has passed. Give a later day, or begin at once.")


class NewSeasonForm(BeginningForm):
    preset = _radios("What will you play?", [(key, each.name) for key, each in PRESETS.items()])
    name = forms.CharField(label="Name of the season", max_length=80)
    every_days = forms.IntegerField(label="Days between rounds", initial=7, min_value=1, max_value=365)
    at = ClockField(label="Time of day", initial=time(19), help_text="When each round falls due.")
    time_zone = forms.ChoiceField(choices=time_zone_choices, initial="Europe/London")
    field_order = ("preset", "name", "places", "begins", "first")

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"first": timezone.localdate() + TIME_TO_JOIN})

    def clean(self) -> None:
        if not self.errors:
            self.settle_first(self.cleaned_data["at"], ZoneInfo(self.cleaned_data["time_zone"]))

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "begins"}

    def dates(self) -> list[PlannedRound]:
        data = self.cleaned_data
        preset = PRESETS[data["preset"]]
        return preview_calendar(
            stages=preset.stages(**{name: data[name] for name in ("places", "first", "at", "every_days")}),
            steps=preset.steps(),
            teams=data["places"],
            first=data["first"],
            zone=ZoneInfo(data["time_zone"]),
        )


class StartSeasonForm(BeginningForm):
    def __init__(self, data: Any, *, stage: Stage) -> None:
        season = stage.season
        self.stage, self.teams = stage, list(playing(season))
        ahead = stage.first and local_moment(stage.first, stage.at, season.zone) > timezone.now()
        initial = {
            "places": places_in(season, len(self.teams)),
            "begins": "day" if ahead else "now",
            "first": stage.first if ahead else None,
        }
        super().__init__(data, initial=initial)
        self.fields["places"] = forms.IntegerField(
            min_value=max(FEWEST_PLACES, len(self.teams)), max_value=max(MOST_PLACES, len(self.teams))
        )
        self.unready = list(season.teams.exclude(status=RosterStatus.APPROVED))
        if self.unready:
            self.fields["without"] = forms.BooleanField(
                label=f"Start without the {counted(len(self.unready), 'roster')} not yet approved",
                required=False,
            )

    def clean(self) -> None:
        if not self.errors:
            self.settle_first(self.stage.at, self.stage.season.zone)

    @property
    def chosen(self) -> tuple[int, date | None]:
        """The places and the first day: as typed if that is sound, or else as planned."""
        values = self.cleaned_data if self.is_valid() else self.initial
        return values["places"], values["first"]

    @property
    def digest(self) -> str:
        """Differs when the page would show other teams or another calendar."""
        return stale.digest((self.chosen, [team.slug for team in (*self.teams, *self.unready)], self.dates()))

    def dates(self) -> list[PlannedRound]:
        season, (places, first) = self.stage.season, self.chosen
        stages, steps = list(season.stages.all()), list(season.programme.all())
        return preview_calendar(stages=stages, steps=steps, teams=places, first=first, zone=season.zone)
