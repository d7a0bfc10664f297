"""The fixture admin's pages for organisers: entering, upholding, amending and voiding a result,
and mending the conflicts that this can leave.
"""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.http import url_has_allowed_host_and_scheme

from league.admin.base import acting_user, admin_url, posted
from league.models import Team
from league.models.users import is_organiser
from matches.admin.report_forms import ReportForm
from matches.admin.reporting import ReportingAdmin
from matches.corrections.correcting import Correction, correct
from matches.corrections.mending import mend_conflict, mends_of
from matches.models import Fixture
from matches.reports.answering import uphold
from matches.reports.filing import rule_on
from matches.reports.versions import Filing
from matches.results.storing import cannot_be_replayed
from matches.schedule.stages import rounds_drawn_from

CHOICES = ("replay", "redraw")


class VoidForm(forms.Form):
    stamp = forms.CharField(widget=forms.HiddenInput)
    call_off = forms.BooleanField(
        label="Call the fixture off, so that it is not played again", required=False
    )


class MendForm(forms.Form):
    button = forms.CharField(widget=forms.HiddenInput)


class CorrectingAdmin(ReportingAdmin):
    def get_urls(self) -> list[URLPattern]:
        mend = path("mend/<int:team_id>/", self.admin_site.admin_view(self.mend), name="matches_mend")
        return [mend, *super().get_urls()]

    def mend(self, request: HttpRequest, team_id: int) -> HttpResponse:
        if not is_organiser(request.user):
            raise PermissionDenied
        team, conflict = get_object_or_404(Team, pk=team_id), request.GET.get("conflict", "")
        back = request.GET.get("back", "")
        back = back if url_has_allowed_host_and_scheme(back, None) else admin_url(team)
        mend = next((mend for mend in mends_of(team) if mend.conflict == conflict), None)
        if mend is None:
            messages.info(request, "That conflict has changed, or is mended already.")
            return redirect(back)
        return self.form_page(
            request,
            team,
            title="Mend the conflict",
            intro=f"{team}: {conflict} This mends it: {mend.button}.",
            form=MendForm(posted(request), initial={"button": mend.button}),
            button="Mend it",
            act=lambda data: mend_conflict(team=team, conflict=conflict, by=acting_user(request), **data),
            done="The conflict is mended.",
            then=back,
        )

    def score(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        amending = bool(fixture.result or fixture.reported or rounds_drawn_from(fixture))
        teams = [team for team, _ in fixture.lines]
        form = ReportForm(posted(request), fixture=fixture, teams=teams, amending=amending)
        context = {"intro": f"{fixture.round}, {fixture.title}: {fixture}.", "back": admin_url(fixture)}
        if amending:
            context["intro"] += " Dice that were thrown are kept, and the old version stays in the log."
            return self._correction(request, fixture, form, "Amend the result", context, lambda: form.filing)
        by = acting_user(request)
        if self.attempt(
            form,
            lambda: rule_on(fixture=fixture, filing=form.filing, by=by, stamp=form.cleaned_data["stamp"]),
        ):
            messages.success(request, "The result is entered.")
            return redirect(admin_url(fixture))
        return self.show_form(
            request, "Enter the result", form, {**context, "button": "Save"}, "admin/report_form.html"
        )

    def void(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        intro = (
            f"{fixture.round}: {fixture}. The result and all that it caused are undone, and the fixture is "
        )
        if cannot_be_replayed(fixture):
            intro += "called off."
        elif fixture.on_table or fixture.left_to_dice:
            intro += "unplayed again."
        else:
            intro += "simulated again, with new dice and the rosters as they stand."
        form = VoidForm(posted(request), initial={"stamp": fixture.stamp})
        context = {"intro": intro, "back": admin_url(fixture)}
        return self._correction(request, fixture, form, "Void the result", context, lambda: None)

    def _correction(
        self,
        request: HttpRequest,
        fixture: Fixture,
        form: forms.Form,
        title: str,
        context: dict[str, Any],
        filing: Callable[[], Filing | None],
    ) -> HttpResponse:
        """The form, then its preview. A change to the form, the choices or the league brings another."""
        form.fields["reason"] = forms.CharField(max_length=200, help_text="For the log.")

        def make() -> Any:
            data, chosen = form.cleaned_data, {name: name in request.POST for name in CHOICES}
            correction = Correction(data["reason"], filing(), data.get("call_off", False), **chosen)
            seen = request.POST.get("seen", "")
            return correct(
                fixture=fixture,
                correction=correction,
                by=acting_user(request),
                stamp=data["stamp"],
                seen=seen,
            )

        preview = None if "edit" in request.POST else self.attempt(form, make)
        if preview is None:
            template = "admin/report_form.html" if isinstance(form, ReportForm) else "admin/form_page.html"
            return self.show_form(
                request, title, form, {**context, "button": "See what will change"}, template
            )
        if preview.done:
            messages.success(request, "The result is amended." if filing() else "The result is voided.")
            remains = Fixture.objects.current().filter(pk=fixture.pk).exists()
            return redirect(admin_url(fixture) if remains else reverse("admin:matches_fixture_changelist"))
        context |= {
            "preview": preview,
            "again": "seen" in request.POST,
            "chosen": {name: name in request.POST for name in CHOICES},
            "replayable": sum(each.replayable for each in preview.later),
        }
        return self.show_form(request, title, form, context, "admin/correction.html")

    def uphold(self, request: HttpRequest, fixture: Fixture) -> HttpResponse:
        return self.answer_page(
            request,
            fixture,
            title="Uphold the report",
            reason="Reason",
            act=lambda report, reason: uphold(report=report, by=acting_user(request), reason=reason),
            done="The report is the result.",
        )
