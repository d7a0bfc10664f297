from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html_join

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.admin.widgets import ReasonForm
from league.models import Knight, Peace
from league.models.users import is_organiser
from matches.models import Fixture, FixtureStatus
from matches.resolving import unpark
from matches.results import enter_score, void_result
from rules.engine.commentary import counted
from rules.roster_json import LARGEST_AMOUNT


class KnightsField(forms.ModelMultipleChoiceField[Knight]):
    def label_from_instance(self, obj: Knight) -> str:
        return obj.label if obj.state == "Fit" else f"{obj.label} ({obj.state.lower()})"


class ScoreForm(forms.Form):
    stamp = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, fixture: Fixture) -> None:
        super().__init__(data, initial={"stamp": fixture.stamp})
        self.teams = [team for team, _ in fixture.lines]
        for at, (team, score) in enumerate(fixture.lines):
            self.fields[f"score_{at}"] = forms.IntegerField(
                label=f"{team}: score", min_value=0, max_value=LARGEST_AMOUNT, required=False
            )
            self.fields[f"forfeit_{at}"] = forms.BooleanField(label=f"{team} forfeits", required=False)
            self.fields[f"fielded_{at}"] = KnightsField(
                team.knights.hired().with_round(),
                label=f"Who played for {team}",
                help_text="Optional. It counts their games and XP.",
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            if score and fixture.result:
                played = team.knights.filter(appearances__cause=fixture.result.cause_id)
                self.initial[f"score_{at}"], self.initial[f"fielded_{at}"] = score.score, played
                self.initial[f"forfeit_{at}"] = score.outcome == "forfeit"

    def clean(self) -> None:
        data = self.cleaned_data
        present = [at for at in range(len(self.teams)) if not data[f"forfeit_{at}"]]
        for at in present if len(present) > 1 and not self.errors else ():
            if data[f"score_{at}"] is None:
                self.add_error(f"score_{at}", "Give the score, or tick that this side forfeits.")
        data["scores"] = {
            team.pk: data.get(f"score_{at}") or 0 if at in present else None
            for at, team in enumerate(self.teams)
        }
        data["fielded"] = [knight for at in present for knight in data.get(f"fielded_{at}", ())]


class VoidForm(ReasonForm):
    stamp = forms.CharField(widget=forms.HiddenInput)


def _later(fixture: Fixture) -> str:
    """A warning of what has followed from the fixture's result and will outlast it."""
    warning = ""
    teams = [team for team, _ in fixture.lines]
    since = Fixture.objects.filter(round__season=fixture.season, round__number__gt=fixture.round.number)
    if count := since.filter(sides__team__in=teams).exclude(status=FixtureStatus.UNPLAYED).distinct().count():
        warning += f" These teams have {counted(count, 'later result')}. Those stand as they were played."
    cause = fixture.result.cause_id if fixture.result else None
    if cause and Peace.objects.standing().filter(gold__gt=0, settles__cause=cause).exclude(cause=cause):
        warning += " A blood price paid later for a killing in it stays paid, until you undo that too."
    return warning


@admin.register(Fixture)
class FixtureAdmin(LeagueAdmin):
    place_in_menu, icon = 40, "sports_score"
    team_paths = ("sides__team",)
    organiser_pages = ("score", "void", "retry")
    list_display = ("teams", "season", "round_and_game", "when", "state")
    list_filter = (("round__season", RelatedFilter), "status", "parked")
    search_fields = ("sides__team__name",)
    ordering = ("-round__season_id", "round__number", "round__key", "slot")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        fixtures: Any = super().get_queryset(request)
        with_sides: QuerySet[Fixture] = fixtures.current().with_sides()
        return with_sides

    def get_fields(self, request: HttpRequest, obj: Fixture | None = None) -> tuple[str, ...]:
        return (
            *self.list_display,
            "versions",
            *["error"] * bool(obj and obj.error and is_organiser(request.user)),
        )

    get_readonly_fields = get_fields

    def teams(self, fixture: Fixture) -> str:
        return str(fixture)

    @admin.display(description="Round")
    def round_and_game(self, fixture: Fixture) -> str:
        return f"{fixture.round}: {fixture.title}" + ", a grudge match" * fixture.grudge

    def when(self, fixture: Fixture) -> str:
        return date_format(fixture.local_time, "D j M Y, H:i T")

    def state(self, fixture: Fixture) -> str:
        if fixture.status == FixtureStatus.PLAYED:
            return " – ".join(
                str(score.score) for _, score in fixture.lines if score and score.score is not None
            )
        if fixture.status != FixtureStatus.UNPLAYED:
            return fixture.get_status_display()
        if fixture.parked:
            return "Parked after an error"
        return "To be played on the table" if fixture.on_table else "To be simulated"

    @admin.display(description="Results")
    def versions(self, fixture: Fixture) -> str:
        rows = (
            (
                result,
                ", ".join(map(str, result.scores.all())),
                "Simulated" if result.simulated else f"Entered by {result.cause.by}",
                "stands" if result.standing else f"voided: {result.cause.voided_because}",
            )
            for result in fixture.results.select_related("cause__by").prefetch_related("scores__team")
        )
        return format_html_join("", "<p>{}: {}. {}; {}.</p>", rows) or "None yet"

    def view_on_site(self, fixture: Fixture) -> str:
        return reverse("fixture", args=[fixture.pk])

    def page_context(self, request: HttpRequest, obj: Fixture) -> dict[str, Any]:
        links = [Link("Match report", self.view_on_site(obj))]
        if is_organiser(request.user):
            links.append(
                Link("Correct the score" if obj.result else "Enter the score", admin_url(obj, "score"))
            )
            links += [Link("Void the result", admin_url(obj, "void"))] * bool(obj.result)
            links += [Link("Try again", admin_url(obj, "retry"))] * obj.parked
        return {"links": links}

    def score(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        def act(data: dict[str, Any]) -> None:
            given = {name: data[name] for name in ("scores", "fielded", "stamp")}
            enter_score(fixture=fixture, by=acting_user(request), **given)

        replacing = " This replaces the present result, and undoes its injuries, gold and XP."
        replacing += _later(fixture)
        return self.form_page(
            request,
            fixture,
            title="Enter the score",
            intro=f"{fixture.round}: {fixture.round.title}. The highest score wins."
            + replacing * bool(fixture.result),
            form=ScoreForm(posted(request), fixture=fixture),
            button="Save",
            act=act,
            done="The score is entered.",
        )

    def void(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        again = "" if fixture.on_table else " It will be simulated again, with new dice and today's rosters."
        return self.form_page(
            request,
            fixture,
            title="Void the result",
            intro="Its points, injuries, gold and XP are undone, and the fixture is unplayed."
            + again
            + _later(fixture),
            form=VoidForm(posted(request), initial={"stamp": fixture.stamp}),
            button="Void",
            act=lambda data: void_result(fixture=fixture, by=acting_user(request), **data),
            done="The result is voided.",
        )

    def retry(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        return self.form_page(
            request,
            fixture,
            title="Try again",
            intro="The fixture goes back to the workers. If it keeps failing, enter a score instead.",
            form=forms.Form(posted(request)),
            button="Try again",
            act=lambda data: unpark(fixture=fixture),
            done="The fixture will be tried again.",
        )
