"""Live matches in the admin. Its pages name no answer, prompt or seed, for organisers either."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url
from league.admin.desk.items import MOST_READ, DeskItem, News, Task, in_play
from league.admin.forms import ReasonForm
from league.admin.views import AdminFormView
from league.models import Entry, Team, Viewer
from league.models.users import is_organiser
from league.words import worded_lazy
from matches.live import confirming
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
    return [Link("Play it live", challenge_url(fixture))] if ours and may_be_live(fixture) else []


def _troubled() -> Q:
    now, objections = timezone.now(), Seat.objects.filter(agrees=False).values("match")
    left = Q(moved_at__lt=now - LEFT_AFTER) | Q(fixture__deadline__lte=now)
    at_table = Q(left, state=MatchState.PLAYING, at_table=True, fixture__isnull=False)
    return Q(state=MatchState.STUCK) | Q(pk__in=objections) | at_table


class UpholdView(AdminFormView[LiveMatch]):
    form_class = ReasonForm
    title, button = "Uphold the result", "Uphold"
    intro, success_message = "It stands as the scorekeeper entered it.", "The result stands."

    def save(self, form: ReasonForm) -> None:
        confirming.uphold(match=self.object, by=self.user, **form.cleaned_data)


class ResumeView(AdminFormView[LiveMatch]):
    title = button = "Try again"
    intro = (
        "A match goes on only under the rules that it began with. If an upgrade has changed them, "
        "go back to the earlier release until it is over, call it off, or enter a result."
    )
    success_message = "The match goes on."

    def save(self, form: Any) -> None:
        confirming.resume(match=self.object, by=self.user)


class CallOffView(AdminFormView[LiveMatch]):
    form_class = ReasonForm
    title = button = "Call it off"
    intro = (
        "Nothing that happened in it counts. A fixture is unplayed again, with new dice, "
        "and is simulated at once if it is due."
    )
    success_message = "The match is called off."

    def save(self, form: ReasonForm) -> None:
        confirming.call_off(match=self.object, by=self.user, **form.cleaned_data)


@admin.register(LiveMatch)
class LiveMatchAdmin(LeagueAdmin):
    team_paths = ("seats__team",)
    list_display = ("teams", "season", "occasion", "state", "moved_at")
    list_filter = (("season", RelatedFilter), "state")
    fields = readonly_fields = (*list_display, "reason")
    object_views = {"uphold": UpholdView, "resume": ResumeView, "call_off": CallOffView}

    def get_queryset(self, request: HttpRequest) -> QuerySet[LiveMatch]:
        matches: Any = super().get_queryset(request)
        with_seats: QuerySet[LiveMatch] = matches.with_seats().defer("setup", "waiting", "seed")
        return with_seats

    @admin.display(description=worded_lazy("teams"))
    def teams(self, match: LiveMatch) -> str:
        return str(match)

    @admin.display(description="Match")
    def occasion(self, match: LiveMatch) -> str:
        where = "at the table" if match.at_table else "online"
        return f"{match.fixture.round if match.fixture else 'A friendly'}: {match.title}, {where}"

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        user, matches = acting_user(request), LiveMatch.objects.open().with_seats().defer("setup", "waiting")
        for each in matches.of(user)[:MOST_READ]:
            yield DeskItem(News.LIVE_MATCH, str(each), self._doing(each), each.get_absolute_url(), about=each)
        rivals = Entry.objects.filter(season=OuterRef("season"), left=False).exclude(team=OuterRef("pk"))
        for team in in_play(Team.objects.filter(Exists(rivals), coach=user))[:MOST_READ]:
            url = reverse("while-you-wait", args=[team.slug])
            yield DeskItem(News.PASTIME, "While you wait", f"A friendly on this phone, for {team}.", url)
        if is_organiser(user):
            for each in matches.filter(_troubled())[:MOST_READ]:
                yield DeskItem(Task.LIVE_MATCH, str(each), self._doing(each), admin_url(each), about=each)

    def _doing(self, match: LiveMatch) -> str:
        awaited = ", ".join(str(seat) for seat in match.seats.all() if seat.wanted)
        state = f"Waiting for {awaited}" if awaited else match.get_state_display()
        return f"{self.occasion(match)}. {state}. {match.reason}".strip()

    def page_context(self, request: HttpRequest, obj: LiveMatch) -> dict[str, Any]:
        links = [Link("The match", obj.get_absolute_url())]
        if is_organiser(request.user):
            if obj.state in PLAYED_OUT:
                links.append(Link("Uphold the result", admin_url(obj, "uphold")))
            if obj.state == MatchState.STUCK:
                links.append(Link("Try again", admin_url(obj, "resume")))
            if not obj.closed:
                links.append(Link("Call it off", admin_url(obj, "call_off")))
            if obj.fixture and not obj.closed:
                links.append(Link("Enter a result instead", admin_url(obj.fixture, "score")))
        return {"links": links}
