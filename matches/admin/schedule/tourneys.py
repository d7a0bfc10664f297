"""The organiser's pages for tourneys."""

from collections.abc import Iterator
from datetime import time, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html_join

from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url
from league.admin.desk.items import MOST_READ, DeskItem, Task
from league.admin.forms import ReasonForm
from league.admin.views import AdminFormView
from league.models import Season
from league.words import worded
from matches.admin.schedule.calendar_forms import ClockField, DayField, SeasonalForm
from matches.admin.seasons.forms import TeamsField
from matches.models.tourneys import TOURNEY_GAMES, Tourney
from matches.schedule.pairing import local_moment, on_the_clock
from matches.schedule.rounds import in_words, playing
from matches.schedule.tourneys import call_off_tourney, change_tourney, games_left, hold_tourney, move_tourney
from rules.engine.commentary import listed

DESCRIPTION = ("name", "prize", "gold")


class PrizeForm(forms.Form):
    name, prize, gold = forms.fields_for_model(Tourney, DESCRIPTION).values()


class WhenForm(SeasonalForm):
    """It cleans its date and time to `starts_at`."""

    day = DayField(label="Date")
    at = ClockField(
        label="Local time",
        initial=time(22),
        help_text="The server then plays every game that is left, but for those played on the table.",
    )

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            data["starts_at"] = local_moment(data["day"], data["at"], self.season.zone)
            if data["starts_at"] <= timezone.now():
                self.confirm("past", "That time has passed. Play the games at once.")


class NewTourneyForm(WhenForm, PrizeForm):
    games = forms.MultipleChoiceField(
        choices=[(game.key, game.name) for game in TOURNEY_GAMES],
        widget=forms.CheckboxSelectMultiple,
        help_text="They are played in this order.",
    )

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data, season=season)
        teams = playing(season).order_by("name")
        self.fields["teams"] = TeamsField(teams, label=worded("Teams"))
        self.initial = {"name": "Tourney", "day": self.today + timedelta(days=1), "teams": list(teams)}
        self.order_fields([*DESCRIPTION, "games", "teams"])

    def clean(self) -> None:
        for name in ("games", "teams"):
            if len(self.cleaned_data.get(name, ())) == 1:
                self.add_error(name, "Tick two or more.")
        super().clean()


class NewTourneyView(AdminFormView[Season]):
    form_class, object_kwarg = NewTourneyForm, "season"
    title = button = "Hold a tourney"
    intro = (
        "Each team sends a knight to each game, and placings earn points towards the prize. Coaches can play "
        "their games live beforehand. It leaves the season's table alone, but purses and injuries are real."
    )
    success_message = "The tourney is drawn."

    def save(self, form: NewTourneyForm) -> None:
        chosen = {name: form.cleaned_data[name] for name in (*DESCRIPTION, "games", "starts_at")}
        teams = list(form.cleaned_data["teams"])
        self.success_url = admin_url(hold_tourney(season=self.object, teams=teams, by=self.user, **chosen))


class PrizeView(AdminFormView[Tourney]):
    title, success_message = "Name and prize: {object}", "The name and the prize are saved."
    intro = "If the tourney has been won, its champion's gold is put right at once."

    def get_form(self, form_class: Any = None) -> PrizeForm:
        return PrizeForm(self.data, initial={name: getattr(self.object, name) for name in DESCRIPTION})

    def save(self, form: PrizeForm) -> None:
        change_tourney(tourney=self.object, by=self.user, **form.cleaned_data)


class MoveView(AdminFormView[Tourney]):
    title, button, success_message = "Reschedule: {object}", "Reschedule", "The tourney is rescheduled."
    intro = "In {object.season.time_zone} time. The games that are still to play move."

    def get_form(self, form_class: Any = None) -> WhenForm:
        tourney, left = self.object, games_left(self.object)
        local = on_the_clock(left[0].starts_at if left else tourney.starts_at, tourney.season.zone)
        return WhenForm(self.data, season=tourney.season, initial={"day": local.date(), "at": local.time()})

    def save(self, form: WhenForm) -> None:
        move_tourney(tourney=self.object, starts_at=form.cleaned_data["starts_at"], by=self.user)


class CallOffView(AdminFormView[Tourney]):
    form_class = ReasonForm
    title, button, success_message = "Call off: {object}", "Call off", "What was left to play is called off."
    intro = "The games that have been played stand, and decide the prize."

    def save(self, form: ReasonForm) -> None:
        call_off_tourney(tourney=self.object, by=self.user, **form.cleaned_data)
        self.success_url = admin_url(self.object.season)


@admin.register(Tourney)
class TourneyAdmin(LeagueAdmin):
    list_display = ("name", "season", "when", "champion")
    list_filter = (("season", RelatedFilter),)
    fields = readonly_fields = ("season", "when", "prize", "gold", "champion", "games")
    object_views = {"prize": PrizeView, "move": MoveView, "call_off": CallOffView}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tourney]:
        tourneys: Any = super().get_queryset(request)
        held: QuerySet[Tourney] = tourneys.held().with_champions().select_related("season")
        return held

    def when(self, tourney: Tourney) -> str:
        return in_words(tourney.starts_at, tourney.season)

    def champion(self, tourney: Tourney) -> str:
        return listed([prize.team.name for prize in tourney.won]) if tourney.won else "Nobody"

    def games(self, tourney: Tourney) -> str:
        rows = ((admin_url(round), round.title) for round in tourney.rounds.all())
        return format_html_join("", '<p><a class="text-link" href="{}">{}</a></p>', rows)

    def page_context(self, request: HttpRequest, obj: Tourney) -> dict[str, Any]:
        pages = {"prize": "Name and prize"}
        if games_left(obj):
            pages |= {"move": "Reschedule", "call_off": "Call off"}
        links = [Link(text, admin_url(obj, page)) for page, text in pages.items()]
        return {"links": [Link("See the placings", obj.get_absolute_url()), *links]}

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        unnamed = Tourney.objects.held().filter(prize="", season__finished=False).select_related("season")
        for each in unnamed[:MOST_READ]:
            yield DeskItem(Task.RULING, "Name the prize", f"{each}, {each.season}.", admin_url(each, "prize"))
