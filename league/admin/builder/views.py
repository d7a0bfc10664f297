"""Each tap sends the build, and gets it back changed. Only the last button saves anything."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.base import admin_url
from league.admin.builder.forms import TYPED_FORMS, NamesForm
from league.admin.forms import dress, read_signed, sign
from league.admin.revisions.views import sent
from league.admin.uploads.views import seasons_to_enter
from league.admin.views import AdminFormView
from league.errors import LeagueError
from league.models import Revision, Team
from league.models.users import is_organiser
from league.rosters.builder.build import Build, open_build, stamp_of
from league.rosters.builder.offers import Overview
from league.rosters.builder.saving import StaleBuildError, save_draft, send_build
from league.rosters.builder.taps import Builder
from league.rosters.revisions.sending import pending_revision, why_not_revise
from rules.catalogue.entries import GRADES


class BuilderView(AdminFormView[Team]):
    organisers_only = False
    template_name = "admin/builder.html"
    saves_with = "save"

    def check(self) -> None:
        team = self.team = self.object or self._new_team()
        if team.approved and (reason := why_not_revise(team)):
            raise LeagueError(reason)
        if team.approved and not team.warband:
            raise LeagueError(f"{team} has no list yet, so its roster is changed by typing.")
        if not team.approved and not team.with_coach:
            raise LeagueError(
                f"{team} is waiting for approval, and cannot be changed until the organiser answers."
            )

    def _new_team(self) -> Team:
        if not self.model_admin.has_add_permission(self.request):
            raise PermissionDenied
        self.seasons = (
            seasons_to_enter(self.request).filter(finished=False).order_by("-open_for_rosters", "-id")
        )
        wanted = self.request.POST.get("season") or self.request.GET.get("season")
        season = next((each for each in self.seasons if wanted in (None, str(each.pk))), None)
        if season is None:
            raise LeagueError("That season is not open for rosters.")
        return Team(season=season, coach=None if is_organiser(self.user) else self.user)

    def get_title(self) -> str:
        return f"Change the roster of {self.team}" if self.team.approved else "Build a warband"

    @property
    def _purpose(self) -> str:
        """A build from before an approval cannot be read back, or it would hire and buy all of it again."""
        team = self.team
        approvals = team.revisions.filter(status=Revision.Status.APPROVED).count() if team.approved else None
        return f"build of {team.pk} in {team.season_id} after {approvals}"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._show(Builder(self.team, open_build(self.team)))

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            build = Build.from_json(read_signed(request.POST.get("build", ""), self._purpose))
        except LeagueError:
            refusal = (
                "That page was out of date, and nothing of it was saved. This is the roster as it is now."
            )
            return self._show(Builder(self.team, open_build(self.team)), refusal=refusal)
        builder, names, tap = (
            Builder(self.team, build),
            NamesForm(request.POST, build),
            request.POST.get("tap", ""),
        )
        names.apply()
        try:
            for name, errors in names.errors.items():
                raise LeagueError(f"{names[name].label}: {errors[0]}")
            if "save" in request.POST:
                return self._save(build, names.cleaned_data["note"])
            if tap not in TYPED_FORMS:
                builder.tap(tap)
            elif (typed := TYPED_FORMS[tap](request.POST)).is_valid():
                typed.apply(builder)
            else:
                return self._show(builder, **{tap: dress(typed)})
        except LeagueError as error:
            if isinstance(error, StaleBuildError):
                build.stamp = stamp_of(Team.objects.get(pk=self.team.pk))
            return self._show(builder, refusal=str(error))
        return self._show(builder)

    def _save(self, build: Build, note: str) -> HttpResponse:
        if self.team.approved:
            send_build(team=self.team, build=build, note=note, by=self.user)
            return sent(self.request, self.team)
        if not build.warband:
            raise LeagueError("Choose a warband first.")
        submit = self.request.POST["save"] == "submit"
        team = save_draft(team=self.team, build=build, submit=submit, by=self.user)
        messages.success(
            self.request, f"{team} is {'submitted for approval' if submit else 'saved as a draft'}."
        )
        return redirect(admin_url(team))

    def _show(self, builder: Builder, **more: Any) -> HttpResponse:
        build, team, overview = builder.build, self.team, Overview(builder)
        context: dict[str, Any] = {name: dress(form()) for name, form in TYPED_FORMS.items()}
        for row in (row for row in overview.rows if row.is_open):
            context["figures"].initial = {"profile": " ".join(row.values.values()), "xp": row.knight.xp}
        if not build.warband:
            allowed = groupby(team.season.catalogue.allowed(), key=lambda warband: warband.grade)
            context["grades"] = [(GRADES[grade], list(warbands)) for grade, warbands in allowed]
        context |= {
            "team": team,
            "build": build,
            "signed": sign(asdict(build), self._purpose),
            "overview": overview,
            "seasons": () if self.object else self.seasons,
            "pending": team.approved and pending_revision(team),
            "organiser": is_organiser(self.user),
            "note": self.request.POST.get("note", ""),
        }
        if self.request.headers.get("X-Requested-With") == "builder":
            self.template_name = "admin/builder_body.html"
            return self.render_to_response(context | more)
        return self.render_to_response(self.get_context_data(form=forms.Form(), **context | more))
