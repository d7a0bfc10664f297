from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.admin.forms import ReasonForm
from matches.admin.schedule.calendar_forms import MoveFixtureForm, MoveRoundForm, SceneForm, fixture_field
from matches.admin.schedule.pairing_forms import SendOnForm, SidesForm
from matches.models import Fixture, FixtureStatus, Round
from matches.schedule.playoffs import send_on, strays, ties_of
from matches.schedule.rescheduling import call_off_fixture, end_round, may_end, move_fixture, move_round
from matches.schedule.rounds import in_words, unplayed
from matches.schedule.scheduling import add_fixture
from matches.schedule.stages import take_back
from matches.schedule.venues import set_scene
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


@admin.register(Round)
class RoundAdmin(LeagueAdmin):
    place_in_menu, icon = 38, "event_repeat"
    organiser_pages = ("scene", "move", "end", "add_fixture", "move_fixture", "call_off", "send_on", "redraw")
    list_display = ("round", "season", "played_as", "when", "until", "scenario", "venue")
    list_filter = (("season", RelatedFilter),)
    list_select_related = ("season",)
    ordering = ("-season_id", "number", "starts_at", "key")
    fields = readonly_fields = (*list_display, "games", "resting")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).filter(withdrawn=False)

    def round(self, round: Round) -> str:
        return f"{round}" + ", open play" * round.open_play + ", ended early" * round.closed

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
            "add_fixture": ("Add a fixture", not (obj.closed or obj.needs_winner or obj.open_play)),
            "move_fixture": ("Reschedule a fixture", movable.exists()),
            "call_off": ("Call off a fixture", movable.filter(status=FixtureStatus.UNPLAYED).exists()),
            "end": ("End the round", may_end(obj)),
        }
        offered = {} if obj.season.finished else pages
        return {"links": [Link(text, admin_url(obj, page)) for page, (text, can) in offered.items() if can]}

    def scene(self, request: HttpRequest, round: Round) -> HttpResponse:
        return self.form_page(
            request,
            round,
            title=f"Scenario and venue: {round}",
            intro="They are shown with the round on the season's page, and in its chronicle.",
            form=SceneForm(posted(request), initial={"scenario": round.scenario, "venue": round.venue}),
            button="Save",
            act=lambda data: set_scene(round=round, by=acting_user(request), **data),
            done="The scenario and venue are saved.",
        )

    def move(self, request: HttpRequest, round: Round) -> HttpResponse:
        form = MoveRoundForm(posted(request), round=round)
        return self.form_page(
            request,
            round,
            title=f"Reschedule: {round}",
            intro=f"In {round.season.time_zone} time. All its unplayed fixtures move with it.",
            form=form,
            button="Reschedule",
            act=lambda data: move_round(
                round=round, by=acting_user(request), **form.chosen("later_too", "reason")
            ),
            done="The round is rescheduled.",
        )

    def end(self, request: HttpRequest, round: Round) -> HttpResponse:
        count = unplayed(round.season).filter(round=round).not_begun().count()
        what = (
            "The period ends now"
            if round.open_play
            else f"This calls off {counted(count, 'unplayed fixture')}"
        )
        return self.form_page(
            request,
            round,
            title=f"End early: {round}",
            intro=f"{what}, and the season goes on. Reported games still count once confirmed.",
            form=ReasonForm(posted(request)),
            button="End the round",
            act=lambda data: end_round(round=round, by=acting_user(request), **data),
            done="The round has ended.",
        )

    def redraw(self, request: HttpRequest, round: Round) -> HttpResponse:
        rounds = list(round.season.rounds.exclude(stage=None).filter(number__gte=round.number))
        return self.form_page(
            request,
            round,
            title=f"Draw again: {round}",
            intro="This round and any after it are drawn afresh. Void any results in them first.",
            form=ReasonForm(posted(request)),
            button="Draw again",
            act=lambda data: take_back(rounds=rounds, by=acting_user(request), **data),
            done="The draw is taken back, and will be made again.",
            then=admin_url(round.season),
        )

    def add_fixture(self, request: HttpRequest, round: Round) -> HttpResponse:
        return self.form_page(
            request,
            round,
            title=f"Add a fixture to {round}",
            intro="A team may play twice in a round. One that had a bye loses it.",
            form=SidesForm(posted(request), round=round),
            button="Add",
            act=lambda data: add_fixture(round=round, sides=list(data["sides"]), by=acting_user(request)),
            done="The fixture is added.",
        )

    def move_fixture(self, request: HttpRequest, round: Round) -> HttpResponse:
        chosen = request.GET.get("fixture", "")
        form = MoveFixtureForm(posted(request), round=round, fixtures=_movable(round), chosen=chosen)
        return self.form_page(
            request,
            round,
            title="Reschedule a fixture",
            intro=f"In {round.season.time_zone} time. It stays in its round. "
            "If it was called off, it is on again.",
            form=form,
            button="Reschedule",
            act=lambda data: move_fixture(by=acting_user(request), **form.chosen("fixture", "reason")),
            done="The fixture is rescheduled.",
        )

    def call_off(self, request: HttpRequest, round: Round) -> HttpResponse:
        form = ReasonForm(posted(request))
        fixtures = _movable(round).filter(status=FixtureStatus.UNPLAYED)
        form.fields["fixture"] = fixture_field(fixtures, request.GET.get("fixture", ""))
        form.order_fields(["fixture"])
        return self.form_page(
            request,
            round,
            title="Call off a fixture",
            intro="It has no result, and counts for nobody. Rescheduling it puts it on again.",
            form=form,
            button="Call off",
            act=lambda data: call_off_fixture(by=acting_user(request), **data),
            done="The fixture is called off.",
        )

    def send_on(self, request: HttpRequest, round: Round) -> HttpResponse:
        @transaction.atomic
        def act(data: dict[str, Any]) -> None:
            for fixture, team in data["rulings"]:
                send_on(fixture=fixture, team=team, by=acting_user(request), reason=data["reason"])

        return self.form_page(
            request,
            round,
            title=f"{round}: who goes on?",
            intro="The result stays as it is. A team that you send on from the final is champion. If neither "
            "goes on, the next opponent has a bye. "
            "To have it played instead, void the result or reschedule it.",
            form=SendOnForm(posted(request), round=round),
            button="Save",
            act=act,
            done="Your word is recorded.",
        )
