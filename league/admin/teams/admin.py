from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url
from league.admin.builder.views import BuilderView
from league.admin.desk.items import DeskItem, Task
from league.admin.forms import ReasonForm
from league.admin.revisions.views import ReviseView, VerdictView, revisions_on_desk
from league.admin.teams.arms import ArmsView, PreviewView
from league.admin.teams.deals import FreeEntryView
from league.admin.teams.downloads import ExportView, SheetView, blank_roster
from league.admin.teams.editor import draft_editor, totals_of
from league.admin.teams.exceptions import ExceptionsView
from league.admin.teams.forms import APPROVE, RAISE, RETURN, SUBMIT, KnightInline, TeamForm
from league.admin.teams.handover import HandOverView, StartAgainView, handover_links, restart_notice
from league.admin.teams.list_matching import MatchView, matching_links
from league.admin.teams.orders import OrdersView
from league.admin.uploads.views import UploadView, open_seasons, seasons_to_enter
from league.admin.views import AdminFormView
from league.errors import LeagueError
from league.ledger.conflicts import CHANGED, open_conflicts
from league.ledger.locks import lock_teams
from league.ledger.rebuilding import rebuilding
from league.models import Captivity, Feud, Offer, RosterStatus, Season, Team
from league.models.users import is_organiser
from league.rosters import approval
from league.rosters.legality import problems_of
from league.rosters.notes import brought_wealth, notes_on
from league.rosters.playable import playable_roster
from league.rosters.revisions.sending import pending_revision
from league.words import played, worded
from rules.registry import GAMES


class ConflictsView(AdminFormView[Team]):
    title, button = "Let conflicts stand", "Let them stand"
    intro = "Nothing changes, but those that you tick are no longer shown."
    success_message = "They stand."

    def get_form(self, form_class: Any = None) -> ReasonForm:
        form = ReasonForm(self.data)
        choices = [(each.stamp, str(each)) for each in open_conflicts(self.object)]
        form.fields["conflicts"] = forms.MultipleChoiceField(
            choices=choices, widget=forms.CheckboxSelectMultiple, error_messages={"invalid_choice": CHANGED}
        )
        form.order_fields(["conflicts"])
        return form

    def save(self, form: ReasonForm) -> None:
        approval.accept_conflicts(team=self.object, by=self.user, **form.cleaned_data)


def _games_to_field(team: Team) -> list[str]:
    """A feud may be settled at any game. A Mordheim season waits until a challenge names one."""
    feuds = Feud.objects.of(team).open()
    if played().mordheim:
        live = (Offer.Status.WAITING, Offer.Status.ACCEPTED)
        challenges = Offer.objects.current().filter(feud__in=feuds, status__in=live).exclude(game="")
        return list(dict.fromkeys(challenges.values_list("game", flat=True)))
    if feuds.exists():
        return list(GAMES)
    return list(dict.fromkeys(team.season.programme.values_list("game", flat=True)))


class TeamAdmin(LeagueAdmin):
    """`matches.admin.teams` adds the calendar to it, and registers it."""

    team_paths = ("pk",)
    form = TeamForm
    change_form_template = "admin/team_form.html"
    list_display = ("name", "season", "status", "coach", "npc", "rating")
    list_filter = ("status", ("season", RelatedFilter), "npc")
    list_select_related = ("season", "coach")
    search_fields = ("name",)
    autocomplete_fields = ("coach",)
    actions = ("approve",)
    object_views = {
        "orders": OrdersView,
        "revise": ReviseView,
        "revision": VerdictView,
        "match": MatchView,
        "export": ExportView,
        "sheet": SheetView,
        "arms": ArmsView,
        "arms_preview": PreviewView,
        "entry": FreeEntryView,
        "conflicts": ConflictsView,
        "exceptions": ExceptionsView,
        "hand_over": HandOverView,
        "start_again": StartAgainView,
    }

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_organiser(request.user) or open_seasons(request).exists()

    def has_change_permission(self, request: HttpRequest, obj: Team | None = None) -> bool:
        theirs = obj is not None and obj.coach_id == request.user.pk and obj.with_coach
        return is_organiser(request.user) or theirs

    def has_delete_permission(self, request: HttpRequest, obj: Team | None = None) -> bool:
        return self.has_change_permission(request, obj)

    def has_approve_permission(self, request: HttpRequest) -> bool:
        return is_organiser(request.user)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Team | None:
        team: Team | None = super().get_object(request, object_id, from_field)
        if team and request.method == "POST" and request.path in (admin_url(team), admin_url(team, "delete")):
            # Locked before the permission check, or an edit could slip in behind an approval.
            return next(iter(lock_teams([team.pk])), None)
        return team

    def stamp_of(self, obj: Team) -> str:
        return obj.stamp

    def get_fieldsets(self, request: HttpRequest, obj: Team | None = None) -> list[Any]:
        fields = ["name", "season", "kind", "motto", "station", "stash"]
        if not played().station:
            fields.remove("station")
        past = {"fields": approval.BROUGHT, "classes": () if obj and obj.veteran else ("collapse",)}
        brought = [("If the warband has played before", past)] if obj is None or obj.with_coach else []
        if not is_organiser(request.user):
            # A locked roster shows its stash with its knights, and not as raw data.
            fields = fields[:-1] if obj and not obj.with_coach else fields
            return [(None, {"fields": fields}), *brought]
        fields += ["coach", "npc"]
        if obj and obj.status == RosterStatus.SUBMITTED:
            fields.append("returned_because")
        limits = {
            "fields": approval.OWN_LIMITS,
            "classes": ("collapse",),
            "description": "Leave empty for the season's.",
        }
        return [(None, {"fields": fields}), *brought, (worded("This team's own limits"), limits)]

    def get_readonly_fields(self, request: HttpRequest, obj: Team | None = None) -> tuple[str, ...]:
        """An approved team changes hands by Hand over, which takes along all that goes with it."""
        if obj and obj.approved:
            return ("season", "coach", "npc")
        # A warband with a list was bought at its season's prices.
        return ("season",) if obj and (obj.warband or not obj.with_coach) else ()

    def get_inlines(self, request: HttpRequest, obj: Team | None) -> list[type]:
        return [KnightInline] if obj is None or (obj.with_coach and not obj.warband) else []

    def get_form(self, request: HttpRequest, obj: Team | None = None, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, **kwargs)
        if (field := form.base_fields.get("season")) and not is_organiser(request.user):
            field.queryset = Season.objects.filter(
                Q(pk__in=open_seasons(request)) | Q(pk=obj.season_id if obj else None)
            )
        return form

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"season": open_seasons(request).first(), **super().get_changeform_initial_data(request)}

    def view_on_site(self, team: Team) -> str | None:
        return reverse("team", args=[team.slug]) if team.approved else None

    def page_context(self, request: HttpRequest, obj: Team | None) -> dict[str, Any]:
        organiser = is_organiser(request.user)
        buttons = {}
        if obj is None or obj.with_coach:
            buttons = {APPROVE: "Save and approve"} if organiser else {SUBMIT: "Save and submit"}
        elif organiser and not obj.approved:
            buttons = {APPROVE: "Approve", RETURN: "Return to the coach"}
        problems = problems_of(Team.objects.get(pk=obj.pk)) if obj else []
        if problems and APPROVE in buttons:
            buttons[APPROVE] = "Approve as an exception"
        if organiser and obj and obj.veteran and not obj.approved and not obj.warband:
            buttons[RAISE] = "Raise its limits and approve"
        context: dict[str, Any] = {
            "actions_submit_line": [
                {"action_name": name, "description": text} for name, text in buttons.items()
            ],
        }
        if obj is None:
            editor = draft_editor(None, seasons_to_enter(request))
            return {**context, "open_seasons": open_seasons(request), "editor": editor}
        # A refused form has written its values into `obj`, so the page's summary reads the team afresh.
        team = Team.objects.get(pk=obj.pk)
        knights = list(team.knights.hired().with_round())
        if team.with_coach and not team.warband:
            context["editor"] = draft_editor(team, seasons_to_enter(request))
        if team.approved:
            context |= {"revision": pending_revision(team), "may_except": organiser}
        else:
            over = [breach for breach in approval.limits_broken(team) if breach.row is not None]
            context |= {"notes": notes_on(team, knights), "over": over, "totals": totals_of(knights)}
        return {
            **context,
            "team": team,
            "knights": knights,
            "playable": playable_roster(team, knights),
            "problems": problems,
            "to_approve": organiser and team.status == RosterStatus.SUBMITTED,
            "imported": not team.approved and approval.place_kept_for(team.name, team.season),
            "links": matching_links(team, acting_user(request))
            + self._links(team, organiser)
            + (handover_links(team) if organiser else []),
            "notice": restart_notice(team),
        }

    def _links(self, team: Team, organiser: bool) -> list[Link]:
        if not team.approved:
            return []
        links = [
            Link(f"{GAMES[key].name}: line-up", f"{admin_url(team, 'orders')}?game={key}")
            for key in _games_to_field(team)
            if not GAMES[key].post_battle
        ]
        held = Captivity.objects.held().filter(Q(captor=team) | Q(knight__team=team))
        links += [Link(f"Captive: {each.knight}", admin_url(each)) for each in held.select_related("knight")]
        if organiser:
            if not team.knights.exists():
                links.append(
                    Link(worded("Merge it into another team"), reverse("admin:matches_import_merge"))
                )
            links.append(Link("Free entry", admin_url(team, "entry")))
            if team.conflicts:
                links.append(Link("Let conflicts stand", admin_url(team, "conflicts")))
        return links

    def save_model(self, request: HttpRequest, obj: Team, form: TeamForm, change: bool) -> None:
        if change:
            approval.update_team(team=obj, fields=[*form.changed_data, "invited"], by=acting_user(request))
            return
        if not is_organiser(request.user):
            obj.coach = acting_user(request)
        obj.save()

    def save_related(self, request: HttpRequest, form: TeamForm, formsets: Any, change: bool) -> None:
        team, organiser = form.instance, is_organiser(request.user)
        with rebuilding(team.pk):
            super().save_related(request, form, formsets, change)
        if SUBMIT in request.POST:
            approval.submit_roster(team=team, by=acting_user(request))
        elif {APPROVE, RAISE} & set(request.POST) and organiser:
            if RAISE in request.POST:
                approval.raise_limits(team=team, by=acting_user(request))
            exceptions = request.POST.getlist("exception")
            team.pk = approval.approve_roster(team=team, by=acting_user(request), exceptions=exceptions).pk
        elif RETURN in request.POST and organiser:
            approval.return_roster(team=team, reason=team.returned_because, by=acting_user(request))

    def response_change(self, request: HttpRequest, obj: Team) -> HttpResponse:
        obj.refresh_from_db()
        saved = f"{obj} is saved. Its roster is now: {obj.get_status_display().lower()}."
        if {APPROVE, RAISE, RETURN} & set(request.POST):
            back = '{} <a class="underline" href="{}">Back to your desk</a>'
            saved = format_html(back, saved, reverse("admin:index"))
        messages.success(request, saved)
        return redirect(admin_url(obj))

    response_add = response_change

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, ...]:
        """Its knights and rows go with a team, though nobody may delete them one by one."""
        *_, protected = super().get_deleted_objects(objs, request)
        return [f"{team}, with its {worded('knights')}" for team in objs], {}, set(), protected

    def delete_model(self, request: HttpRequest, obj: Team) -> None:
        approval.delete_team(team=obj)

    @admin.action(description="Approve the chosen rosters", permissions=["approve"])
    def approve(self, request: HttpRequest, teams: QuerySet[Team]) -> None:
        for team in teams:
            try:
                if team.coach_id and team.with_coach:
                    raise LeagueError(f"{team} has not been submitted by its coach.")
                knights = list(team.knights.all())
                if not team.approved and (wealth := brought_wealth(team, knights)):
                    raise LeagueError(f"Approve {team} from its own page. {' '.join(wealth)}")
                approval.approve_roster(team=team, by=acting_user(request))
            except LeagueError as error:
                messages.error(request, str(error))
            else:
                messages.success(request, " ".join([f"{team} is approved.", *notes_on(team, knights)]))

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        yield from revisions_on_desk(acting_user(request))
        for team in Team.objects.managed_by(request.user).exclude(conflicts=[]):
            yield DeskItem(
                Task.CONFLICT, team.name, " ".join(map(str, open_conflicts(team))), admin_url(team)
            )

    def get_urls(self) -> list[URLPattern]:
        upload = self.admin_site.preview_view(UploadView.as_view(model_admin=self))
        build = self.admin_site.preview_view(BuilderView.as_view(model_admin=self))
        return [
            path("build/", build, name="league_team_build_new"),
            path("<int:object_id>/build/", build, name="league_team_build"),
            path("template/", self.admin_site.admin_view(blank_roster), name="league_team_template"),
            path("upload/", upload, name="league_team_upload_new"),
            path("<int:object_id>/upload/", upload, name="league_team_upload"),
            *super().get_urls(),
        ]
