"""The forms that put stages, rounds and fixtures on the calendar, in the season's local time."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from league.models import RosterStatus, Season
from league.words import worded_lazy
from matches.models import Fixture, FixtureStatus, Format, Round, Stage
from matches.schedule.pairing import calendar, local_moment, on_the_clock
from matches.schedule.stages import COUNTS, changeable
from rules.engine.commentary import counted


class DayField(forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **kwargs)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not 2000 <= value.year <= 2200:
            raise forms.ValidationError("Give a year from 2000 to 2200.")


class ClockField(forms.TimeField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.TimeInput({"type": "time"}, "%H:%M"), **kwargs)


class SeasonalForm(forms.Form):
    def __init__(self, data: Any, *, season: Season, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.season = season
        self.today = timezone.localdate(timezone=season.zone)

    def confirm(self, name: str, label: str) -> None:
        """Ask for a tick before going on with a likely mistake."""
        self.fields[name] = forms.BooleanField(label=label)
        if name not in self.data:
            self.add_error(name, "Tick this to go on.")

    def confirm_start(self, first: datetime) -> None:
        if first <= timezone.now():
            self.confirm("past", "The first round's time has passed. Play every round that is due, at once.")
        if waiting := self.season.teams.filter(status=RosterStatus.SUBMITTED).count():
            self.confirm("waiting", f"Leave out the {counted(waiting, 'roster')} still waiting for approval.")


class CalendarForm(SeasonalForm):
    double = forms.TypedChoiceField(
        label=worded_lazy("Teams meet"),
        choices=[("once", "Once"), ("twice", "Twice")],
        coerce=lambda word: word == "twice",
    )
    first = DayField(label="First round")
    every_days = forms.IntegerField(label="Days between rounds", initial=7, min_value=1, max_value=365)
    at = ClockField(label="Local time", initial=time(19))
    days_to_play = forms.IntegerField(
        label="Days to play a table game", required=False, min_value=1, max_value=365
    )

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data, season=season)
        rule = season.get_at_deadline_display().lower()
        self.fields[
            "days_to_play"
        ].help_text = f"Leave it empty for no deadline. If it is unplayed by then: {rule}."


class ScheduleForm(CalendarForm):
    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data, season=season)
        self.initial["first"] = self.today + timedelta(days=1)
        rounds = list(season.rounds.league().values_list("pk", "starts_at"))
        self.watched = {"The schedule has changed, and drawing it again replaces every round.": rounds}
        if not season.programme.filter(game__in=season.table_games).exists():
            del self.fields["days_to_play"]

    def clean(self) -> None:
        if not self.errors:
            self.confirm_start(next(self.times()))

    def times(self) -> Iterator[datetime]:
        data = self.cleaned_data
        return calendar(data["first"], data["every_days"], data["at"], self.season.zone)


class StageForm(CalendarForm):
    """The settings that the stage's format has. For a stage that exists, those that can still change."""

    COUNT = {
        Format.SWISS: ("Rounds", 5),
        Format.KNOCK_OUT: (worded_lazy("Teams, from the top of the table"), 4),
        Format.OPEN_PLAY: ("Periods", 6),
    }

    def __init__(self, data: Any, *, season: Season, format: Format, stage: Stage | None = None) -> None:
        super().__init__(data, season=season)
        fields = self.fields
        if format != Format.ROUND_ROBIN:
            del fields["double"]
        if format in COUNTS:
            (label, usual), (least, most, _) = self.COUNT[format], COUNTS[format]
            fields["count"] = forms.IntegerField(label=label, initial=usual, min_value=least, max_value=most)
        games = {step.game: str(step) for step in season.programme.all()}
        if format != Format.TOURNEY and (len(games) > 1 or (stage and stage.game)):
            fields["game"] = forms.ChoiceField(
                choices=[("", "The programme's games in turn"), *games.items()], required=False
            )
        if format == Format.OPEN_PLAY:
            del fields["days_to_play"]
            fields["first"].label, fields["every_days"].label = "First day", "Days in a period"
        elif format != Format.ROUND_ROBIN:
            fields["every_days"] = forms.IntegerField(
                label="Days between rounds",
                initial=7,
                min_value=0,
                max_value=365,
                help_text="With 0, each round starts as soon as the one before it ends.",
            )
        fields["first"].required = False
        fields["first"].help_text = "Leave it empty to follow on from the stage before."
        if season.stages.first() == stage:
            # The first stage is given its date when it is started.
            del fields["first"]
        if stage:
            allowed = changeable(stage)
            self.fields = {name: field for name, field in fields.items() if name in allowed}
            self.initial = {name: getattr(stage, name) for name in self.fields}
            self.initial["double"] = "twice" if stage.double else "once"
        self.order_fields(["double", "count", "game"])


class StartForm(SeasonalForm):
    first = DayField(label="First day")

    def __init__(self, data: Any, *, stage: Stage) -> None:
        super().__init__(data, season=stage.season)
        self.stage, self.initial["first"] = stage, stage.first or self.today + timedelta(days=1)

    def clean(self) -> None:
        if not self.errors:
            self.confirm_start(local_moment(self.cleaned_data["first"], self.stage.at, self.season.zone))


class TimesForm(SeasonalForm):
    """A start and perhaps a deadline, which it cleans to `starts_at` and `deadline`."""

    day = DayField(label="Date")
    at = ClockField(label="Local time")
    deadline_day = DayField(label="Deadline", required=False, help_text="Optional, and only for table games.")
    deadline_at = ClockField(
        label="Time of the deadline", required=False, help_text="If empty, as the start."
    )

    def show(self, starts_at: datetime, deadline: datetime | None) -> None:
        for prefix, moment in (("", starts_at), ("deadline_", deadline)):
            if moment:
                local = on_the_clock(moment, self.season.zone)
                self.initial.update({f"{prefix}day": local.date(), f"{prefix}at": local.time()})

    def clean(self) -> None:
        data, zone = self.cleaned_data, self.season.zone
        if self.errors:
            return
        data["starts_at"] = local_moment(data["day"], data["at"], zone)
        last_day, last_time = data["deadline_day"], data["deadline_at"]
        at = data["at"] if last_time is None else last_time
        data["deadline"] = local_moment(last_day, at, zone) if last_day else None

    def chosen(self, *more: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("starts_at", "deadline", *more)}


class MoveForm(TimesForm):
    reason = forms.CharField(max_length=200, required=False)
    round: Round

    def watch(self, fixtures: QuerySet[Fixture]) -> None:
        self.watched = {
            f"{each} was rescheduled or called off.": (each.status, each.due_at, each.deadline)
            for each in fixtures.prefetch_related("sides__team")
        }

    def clean(self) -> None:
        super().clean()
        starts_at = self.cleaned_data.get("starts_at")
        if starts_at and starts_at <= timezone.now() < self.round.starts_at:
            self.confirm("past", "That time has passed. Play whatever is simulated at once.")


class MoveRoundForm(MoveForm):
    later_too = forms.BooleanField(label="Move all later rounds by as much", required=False)
    field_order = ("day", "at", "deadline_day", "deadline_at", "later_too")

    def __init__(self, data: Any, *, round: Round) -> None:
        super().__init__(data, season=round.season)
        self.round = round
        self.show(round.starts_at, round.deadline)
        self.watch(round.fixtures.filter(status=FixtureStatus.UNPLAYED))
        if round.open_play:
            end = self.fields["deadline_day"]
            end.label, end.required, end.help_text = "Last day", True, ""


def fixture_field(fixtures: QuerySet[Fixture], chosen: str) -> forms.Field:
    """`chosen` is an id from a link."""
    listed = fixtures.prefetch_related("sides__team")
    return forms.ModelChoiceField(listed, initial=next((f for f in listed if str(f.pk) == chosen), None))


class MoveFixtureForm(MoveForm):
    def __init__(self, data: Any, *, round: Round, fixtures: QuerySet[Fixture], chosen: str) -> None:
        super().__init__(data, season=round.season)
        self.round = round
        self.fields["fixture"] = fixture_field(fixtures, chosen)
        self.order_fields(["fixture"])
        self.watch(fixtures)
        if fixture := self.fields["fixture"].initial:
            self.show(fixture.due_at, fixture.deadline)
        else:
            self.show(round.starts_at, round.deadline)


class SceneForm(forms.Form):
    scenario = Round._meta.get_field("scenario").formfield(help_text="Such as Wyrdstone Hunt.")
    venue = Round._meta.get_field("venue").formfield(help_text="Everyone who sees the season can read it.")
    later_too = forms.BooleanField(label="Use this venue for the later rounds too", required=False)
