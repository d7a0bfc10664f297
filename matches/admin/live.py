"""Live matches in the admin. Its pages name no answer, prompt or seed, for organisers either."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from league.admin.base import DeskItem, LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.admin.desk.page import MOST_READ
from league.admin.forms import ReasonForm
from league.models import Viewer
from league.models.users import is_organiser
from matches.live import settling
from matches.live.challenges import may_be_live
from matches.models import Fixture, FixtureStatus, LiveMatch, MatchState, Seat
from matches.models.live import PLAYED_OUT

# No clock runs at the table, so a match that was left there comes to the organiser after this long.
LEFT_AFTER = timedelta(days=2)


def challenge_url(fixture: Fixture) -> str:
    return reverse("play-fixture", args=[fixture.pk])


def live_links(fixture: Fixture, user: Viewer) -> list[Link]:
    match = fixture.live_matches.exclude(state=MatchState.CALLED_OFF).first()
    # One that is finished while its fixture is unplayed has been voided.
    if match and not (match.closed and fixture.status == FixtureStatus.UNPLAYED):
        return [Link("The live match", match.get_absolute_url())]
    ours = is_organiser(user) or any(team.coach_id == user.pk for team, _ in fixture.lines)
    return [Link("Play it live", challenge_url(fixture))] * (ours and may_be_live(fixture))


def _troubled() -> Q:
    now, objections = timezone.now(), Seat.objects.filter(agrees=False).values("match")
    left = Q(moved_at__lt=now - LEFT_AFTER) | Q(fixture__deadline__lte=now)
    at_table = Q(left, state=MatchState.PLAYING, at_table=True, fixture__isnull=False)
    return Q(state=MatchState.STUCK) | Q(pk__in=objections) | at_table


@admin.register(LiveMatch)
class LiveMatchAdmin(LeagueAdmin):
    place_in_menu, icon = 42, "swords"
    team_paths = ("seats__team",)
    organiser_pages = ("uphold", "resume", "call_off")
    list_display = ("teams", "season", "occasion", "state", "moved_at")
    list_filter = (("season", RelatedFilter), "state")
    fields = readonly_fields = (*list_display, "reason")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LiveMatch]:
        matches: Any = super().get_queryset(request)
        with_seats: QuerySet[LiveMatch] = matches.with_seats().defer("setup", "waiting", "seed")
        return with_seats

    def teams(self, match: LiveMatch) -> str:
        return str(match)

    @admin.display(description="Match")
    def occasion(self, match: LiveMatch) -> str:
        where = "at the table" if match.at_table else "online"
        return f"{match.fixture.round if match.fixture else 'A friendly'}: {match.title}, {where}"

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        user, matches = acting_user(request), LiveMatch.objects.open().with_seats().defer("setup", "waiting")
        items = [
            DeskItem("Live matches", str(match), self._doing(match), match.get_absolute_url())
            for match in matches.of(user)[:MOST_READ]
        ]
        if is_organiser(user):
            items += [
                DeskItem("Live matches that need you", str(match), self._doing(match), admin_url(match))
                for match in matches.filter(_troubled())[:MOST_READ]
            ]
        return items

    def _doing(self, match: LiveMatch) -> str:
        awaited = ", ".join(str(seat) for seat in match.seats.all() if seat.wanted)
        state = f"Waiting for {awaited}" if awaited else match.get_state_display()
        return f"{self.occasion(match)}. {state}. {match.reason}".strip()

    def page_context(self, request: HttpRequest, obj: LiveMatch) -> dict[str, Any]:
        links = [Link("The match", obj.get_absolute_url())]
        if is_organiser(request.user):
            pages = {
                ("Uphold the result", "uphold"): obj.state in PLAYED_OUT,
                ("Try again", "resume"): obj.state == MatchState.STUCK,
                ("Call it off", "call_off"): not obj.closed,
            }
            links += [
                Link(text, admin_url(obj, page)) for (text, page), possible in pages.items() if possible
            ]
            if obj.fixture and not obj.closed:
                links.append(Link("Enter a result instead", admin_url(obj.fixture, "score")))
        return {"links": links}

    def uphold(self, request: HttpRequest, match: LiveMatch) -> HttpResponse:
        return self.form_page(
            request,
            match,
            title="Uphold the result",
            intro="It stands as the scorekeeper entered it.",
            form=ReasonForm(posted(request)),
            button="Uphold",
            act=lambda data: settling.uphold(match=match, by=acting_user(request), **data),
            done="The result stands.",
        )

    def resume(self, request: HttpRequest, match: LiveMatch) -> HttpResponse:
        return self.form_page(
            request,
            match,
            title="Try again",
            intro="A match goes on only under the rules that it began with. If an upgrade has changed them, "
            "go back to the earlier release until it is over, call it off, or enter a result.",
            form=forms.Form(posted(request)),
            button="Try again",
            act=lambda data: settling.resume(match=match, by=acting_user(request)),
            done="The match goes on.",
        )

    def call_off(self, request: HttpRequest, match: LiveMatch) -> HttpResponse:
        return self.form_page(
            request,
            match,
            title="Call it off",
            intro="Nothing that happened in it counts. A fixture is unplayed again, with new dice, "
            "and is simulated at once if it is due.",
            form=ReasonForm(posted(request)),
            button="Call it off",
            act=lambda data: settling.call_off(match=match, by=acting_user(request), **data),
            done="The match is called off.",
        )
