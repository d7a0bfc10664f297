from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url
from league.admin.forms import ReasonForm
from league.admin.views import AdminFormView
from matches.admin.schedule.calendar_forms import MoveFixtureForm, MoveRoundForm, SceneForm, fixture_field
from matches.admin.schedule.pairing_forms import SendOnForm, SidesForm
from matches.models import Fixture, FixtureStatus, Round
from matches.schedule.playoffs import send_on, strays, ties_of
from matches.schedule.rescheduling import (
    call_off_fixture,
    end_round,
    may_end,
    move_fixture,
    move_round,
    set_scene,
)
from matches.schedule.rounds import in_words, unplayed
from matches.schedule.scheduling import add_fixture
from matches.schedule.stages import take_back
from rules.engine.commentary import counted


def _movable(round: Round) -> QuerySet[Fixture]:
    without_result = (FixtureStatus.UNPLAYED, FixtureStatus.VOID)
    return Fixture.objects.current().filter(round=round, status__in=without_result).not_begun()


def calendar_links(fixture: Fixture) -> list[Link]:
    """For the organiser, on a fixture's own page."""
    round = fixture.round
    if round.season.finished or round.withdrawn or not _movable(round).filter(pk=fixture.pk).exists():
        return []
    pages = {"move_fixture": "Reschedule", "call_off": "Call off"}
    if fixture.status == FixtureStatus.VOID:
        pages = {"move_fixture": "Put it on again"}
    return [Link(text, f"{admin_url(round, page)}?fixture={fixture.pk}") for page, text in pages.items()]


class SceneView(AdminFormView[Round]):
    title = "Scenario and venue: {object}"
    intro = "They are shown with the round on the season's page, and in its chronicle."
    success_message = "The scenario and venue are saved."

    def get_form(self, form_class: Any = None) -> SceneForm:
        form = SceneForm(self.data, initial={"scenario": self.object.scenario, "venue": self.object.venue})
        if self.object.rules.post_battle:
            names = [each.name for each in self.object.season.scenarios.all]
            self.extra_context = {"above": "admin/scenario_names.html", "scenario_names": names}
            form.fields["scenario"].widget.attrs.update(list="scenarios", autocomplete="off")
            form.fields[
                "scenario"
            ].help_text = (
                "Pick one, or any other name has no awards. If it is empty, the coaches roll or agree."
            )
        return form

    def save(self, form: SceneForm) -> None:
        set_scene(round=self.object, by=self.user, **form.cleaned_data)


class MoveView(AdminFormView[Round]):
    form_class, object_kwarg = MoveRoundForm, "round"
    title, button = "Reschedule: {object}", "Reschedule"
    intro = "In {object.season.time_zone} time. All its unplayed fixtures move with it."
    success_message = "The round is rescheduled."

    def save(self, form: MoveRoundForm) -> None:
        move_round(round=self.object, by=self.user, **form.chosen("later_too", "reason"))


class EndView(AdminFormView[Round]):
    form_class = ReasonForm
    title, button = "End early: {object}", "End the round"
    success_message = "The round has ended."

    def get_intro(self) -> str:
        what = "The period ends now"
        if not self.object.open_play:
            count = unplayed(self.object.season).filter(round=self.object).not_begun().count()
            what = f"This calls off {counted(count, 'unplayed fixture')}"
        return f"{what}, and the season goes on. Reported games still count once confirmed."

    def save(self, form: ReasonForm) -> None:
        end_round(round=self.object, by=self.user, **form.cleaned_data)


class RedrawView(AdminFormView[Round]):
    form_class = ReasonForm
    title, button = "Draw again: {object}", "Draw again"
    intro = "This round and any after it are drawn afresh. Void any results in them first."
    success_message = "The draw is taken back, and will be made again."

    def save(self, form: ReasonForm) -> None:
        rounds = self.object.season.rounds.exclude(stage=None).filter(number__gte=self.object.number)
        take_back(rounds=list(rounds), by=self.user, **form.cleaned_data)
        self.success_url = admin_url(self.object.season)


class AddFixtureView(AdminFormView[Round]):
    form_class, object_kwarg = SidesForm, "round"
    title, button = "Add a fixture to {object}", "Add"
    intro = "A team may play twice in a round. One that had a bye loses it."
    success_message = "The fixture is added."

    def save(self, form: SidesForm) -> None:
        add_fixture(round=self.object, sides=list(form.cleaned_data["sides"]), by=self.user)


class MoveFixtureView(AdminFormView[Round]):
    title, button = "Reschedule a fixture", "Reschedule"
    intro = "In {object.season.time_zone} time. It stays in its round. If it was called off, it is on again."
    success_message = "The fixture is rescheduled."

    def get_form(self, form_class: Any = None) -> MoveFixtureForm:
        chosen = self.request.GET.get("fixture", "")
        return MoveFixtureForm(self.data, round=self.object, fixtures=_movable(self.object), chosen=chosen)

    def save(self, form: MoveFixtureForm) -> None:
        move_fixture(by=self.user, **form.chosen("fixture", "reason"))


class CallOffView(AdminFormView[Round]):
    title, button = "Call off a fixture", "Call off"
    intro = "It has no result, and counts for nobody. Rescheduling it puts it on again."
    success_message = "The fixture is called off."

    def get_form(self, form_class: Any = None) -> ReasonForm:
        form, fixtures = ReasonForm(self.data), _movable(self.object).filter(status=FixtureStatus.UNPLAYED)
        form.fields["fixture"] = fixture_field(fixtures, self.request.GET.get("fixture", ""))
        form.order_fields(["fixture"])
        return form

    def save(self, form: ReasonForm) -> None:
        call_off_fixture(by=self.user, **form.cleaned_data)


class SendOnView(AdminFormView[Round]):
    form_class, object_kwarg = SendOnForm, "round"
    title, success_message = "{object}: who goes on?", "Your word is recorded."
    intro = (
        "The result stays as it is. A team that you send on from the final is champion. If neither goes on, "
        "the next opponent has a bye. To have it played instead, void the result or reschedule it."
    )

    def save(self, form: SendOnForm) -> None:
        for fixture, team in form.cleaned_data["rulings"]:
            send_on(fixture=fixture, team=team, by=self.user, reason=form.cleaned_data["reason"])


@admin.register(Round)
class RoundAdmin(LeagueAdmin):
    list_display = ("round", "season", "played_as", "when", "until", "scenario", "venue")
    list_filter = (("season", RelatedFilter),)
    list_select_related = ("season",)
    ordering = ("-season_id", "number", "starts_at", "key")
    fields = readonly_fields = (*list_display, "games", "resting")
    object_views = {
        "scene": SceneView,
        "move": MoveView,
        "end": EndView,
        "add_fixture": AddFixtureView,
        "move_fixture": MoveFixtureView,
        "call_off": CallOffView,
        "send_on": SendOnView,
        "redraw": RedrawView,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).filter(withdrawn=False)

    def round(self, round: Round) -> str:
        name = f"{round}, open play" if round.open_play else str(round)
        return f"{name}, ended early" if round.closed else name

    @admin.display(description="Game")
    def played_as(self, round: Round) -> str:
        return round.title

    def when(self, round: Round) -> str:
        return in_words(round.starts_at, round.season)

    @admin.display(description="Deadline")
    def until(self, round: Round) -> str:
        return in_words(round.deadline, round.season) if round.deadline else "None"

    @admin.display(description="Fixtures")
    def games(self, round: Round) -> str:
        rows = (
            (
                admin_url(fixture),
                fixture,
                "reported" if fixture.reported else fixture.get_status_display().lower(),
            )
            for fixture in Fixture.objects.current().filter(round=round).with_sides()
        )
        return format_html_join("", '<p><a class="text-link" href="{}">{}</a>: {}</p>', rows) or "None"

    @admin.display(description="Byes")
    def resting(self, round: Round) -> str:
        return ", ".join(bye.team.name for bye in round.byes.select_related("team")) or "None"

    def page_context(self, request: HttpRequest, obj: Round) -> dict[str, Any]:
        movable = _movable(obj)
        pages = {
            "send_on": ("Say who goes on", obj.playoff and any(tie.without_winner for tie in ties_of(obj))),
            "redraw": ("Draw it again", strays().filter(fixture__round=obj).exists()),
            "scene": ("Scenario and venue", True),
            "move": ("Reschedule the round", not obj.closed and not (obj.open_play and obj.key)),
            "add_fixture": ("Add a fixture", obj.in_standings and not (obj.closed or obj.open_play)),
            "move_fixture": ("Reschedule a fixture", movable.exists()),
            "call_off": ("Call off a fixture", movable.filter(status=FixtureStatus.UNPLAYED).exists()),
            "end": ("End the round", may_end(obj)),
        }
        offered = {} if obj.season.finished else pages
        return {"links": [Link(text, admin_url(obj, page)) for page, (text, can) in offered.items() if can]}
