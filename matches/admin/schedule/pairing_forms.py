"""The forms in which an organiser says who meets whom."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.html import escape

from league.admin.forms import ReasonForm
from league.models import ProgrammeStep, Season, Team
from league.words import worded
from matches.admin.schedule.calendar_forms import SeasonalForm, TimesForm
from matches.admin.seasons.forms import TeamsField
from matches.models import Round
from matches.schedule.club_nights import MOST_AT_A_NIGHT, Proposal
from matches.schedule.playoffs import ties_of
from matches.schedule.rounds import playing
from rules.engine.commentary import counted
from rules.registry import GAMES

BYE, ABSENT = "bye", "absent"


class GameField(forms.ModelChoiceField[ProgrammeStep]):
    """A step of the programme. The first that is played on the table is offered first."""

    def __init__(self, season: Season) -> None:
        steps = season.programme.all()
        usual = steps.filter(game__in=season.table_games).first()
        super().__init__(steps, label="Game", empty_label=None, initial=usual)

    def label_from_instance(self, obj: ProgrammeStep) -> str:
        return GAMES[obj.game].title(obj.options)


class WhoCameForm(SeasonalForm):
    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data, season=season)
        self.fields["step"] = GameField(season)
        self.fields["came"] = TeamsField(playing(season), label="Who came")

    def clean_came(self) -> list[Team]:
        came = list(self.cleaned_data["came"])
        if not 2 <= len(came) <= MOST_AT_A_NIGHT:
            raise forms.ValidationError(f"Tick from 2 to {MOST_AT_A_NIGHT} {worded('teams')}.")
        return came


class TablesForm(TimesForm):
    """A table for each team. Those with the same one meet, so a change of pairing is two taps."""

    name = forms.CharField(max_length=40, required=False)

    def __init__(self, data: Any, *, season: Season, proposal: Proposal) -> None:
        super().__init__(data, season=season, initial={"name": "Club night"})
        self.show(timezone.now().replace(second=0, microsecond=0), None)
        places = {team: str(at) for at, sides in enumerate(proposal.meetings, 1) for team in sides}
        places |= dict.fromkeys(proposal.byes, BYE)
        tables = [(str(at), f"Table {at}") for at in range(1, len(places) // 2 + 1)]
        self.teams = {f"team_{team.pk}": team for team in places}
        for field, team in self.teams.items():
            met = proposal.met.get(team, {})
            past = [f" Has met {other} {counted(times, 'time')}." for other, times in met.items() if times]
            self.fields[field] = forms.ChoiceField(
                label=team.name,
                choices=[*tables, (BYE, "A bye"), (ABSENT, "Not playing")],
                initial=places[team],
                help_text=escape(f"Rating {team.rating}.{''.join(past)}"),
            )
        self.order_fields(self.teams)
        self.suggested = tuple(self.fields)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        places: dict[str, list[Team]] = defaultdict(list)
        for field, team in self.teams.items():
            places[self.cleaned_data[field]].append(team)
        tables = [places[place] for place in sorted(filter(str.isdecimal, places), key=int)]
        self.cleaned_data |= {"meetings": tables, "byes": places[BYE]}
        for alone, *others in tables:
            if not others:
                self.add_error(f"team_{alone.pk}", "It is alone at this table.")


class SidesForm(forms.Form):
    def __init__(self, data: Any, *, round: Round) -> None:
        super().__init__(data)
        self.fields["sides"] = TeamsField(playing(round.season), label=worded("Teams that meet"))


class NewRoundForm(TimesForm):
    name = forms.CharField(max_length=40, required=False, help_text="Optional.")

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data, season=season, initial={"at": "19:00"})
        self.initial["day"] = self.today + timedelta(days=1)
        self.fields["step"] = GameField(season)
        self.fields["sides"] = TeamsField(
            playing(season), label=worded("Teams that meet in its first fixture")
        )
        self.order_fields(["step", "sides"])

    def clean(self) -> None:
        super().clean()
        self.cleaned_data["meetings"] = [list(self.cleaned_data.get("sides", ()))]


class SendOnForm(ReasonForm):
    NEITHER = "neither"

    def __init__(self, data: Any, *, round: Round) -> None:
        super().__init__(data)
        self.ties = {f"tie_{tie.fixture.pk}": tie for tie in ties_of(round) if tie.without_winner}
        for name, tie in self.ties.items():
            sides = [(str(team.pk), f"{team} goes on") for team, _ in tie.fixture.lines]
            self.fields[name] = forms.ChoiceField(
                label=str(tie.fixture),
                choices=[("", "Not decided yet"), *sides, (self.NEITHER, "Neither goes on")],
                initial=(tie.ruling.team_id or self.NEITHER) if tie.ruling else "",
                required=False,
            )
        self.order_fields(self.ties)

    def clean(self) -> None:
        self.cleaned_data["rulings"] = rulings = [
            (tie.fixture, next((team for team, _ in tie.fixture.lines if str(team.pk) == word), None))
            for name, tie in self.ties.items()
            if (word := self.cleaned_data.get(name))
        ]
        if not rulings and not self.errors:
            raise forms.ValidationError(
                "Choose who goes on." if self.ties else "No play-off here lacks a winner."
            )
