from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.base import DeskItem, LeagueAdmin, Link, acting_user, admin_url, posted
from league.admin.desk.page import in_care_of
from league.admin.forms import ShownInput, amount
from league.campaign import captives
from league.errors import LeagueError
from league.models import Captivity, KnightStatus, Release, Team
from league.models.users import is_organiser


def _speaks_for(request: HttpRequest, team_id: int) -> bool:
    return Team.objects.managed_by(request.user).filter(pk=team_id).exists()


def _require(request: HttpRequest, team_id: int) -> None:
    if not _speaks_for(request, team_id):
        raise PermissionDenied


def _ending(captivity: Captivity) -> Release | None:
    return captivity.releases.filter(cause__void=False).first()


def _held_for(captivity: Captivity) -> str:
    return f"Held, for {captivity.terms}" if captivity.terms else "Held. The captor has named no terms"


@admin.register(Captivity)
class CaptivityAdmin(LeagueAdmin):
    place_in_menu, icon = 47, "lock"
    team_paths = ("knight__team", "captor")
    pages, organiser_pages = ("terms", "accept", "sell"), ("undo",)
    fields = readonly_fields = list_display = ("captive", "held_by", "state")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Captivity]:
        return (
            super().get_queryset(request).filter(cause__void=False).select_related("knight__team", "captor")
        )

    def captive(self, captivity: Captivity) -> str:
        return f"{captivity.knight} of {captivity.knight.team}"

    def held_by(self, captivity: Captivity) -> str:
        return captivity.captor.name

    def state(self, captivity: Captivity) -> str:
        if ending := _ending(captivity):
            return ending.cause.note
        if captivity.knight.status != KnightStatus.CAPTIVE:
            return captivity.knight.state
        return _held_for(captivity)

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        teams = in_care_of(request.user)
        held = Captivity.objects.held().select_related("knight__team", "captor", "swap__knight")
        ours = held.filter(Q(knight__team__in=teams) | Q(captor__in=teams))
        return [DeskItem("Captives", str(each), _held_for(each), admin_url(each)) for each in ours]

    def page_context(self, request: HttpRequest, obj: Captivity) -> dict[str, Any]:
        if _ending(obj):
            return {"links": [Link("Undo the deal", admin_url(obj, "undo"))] * is_organiser(request.user)}
        links = []
        if _speaks_for(request, obj.captor_id):
            links += [
                Link("Name your terms", admin_url(obj, "terms")),
                Link("Sell the captive", admin_url(obj, "sell")),
            ]
        if obj.terms and _speaks_for(request, obj.knight.team_id):
            links.append(Link("Accept the terms", admin_url(obj, "accept")))
        return {"links": links}

    def terms(self, request: HttpRequest, captivity: Captivity) -> HttpResponse:
        _require(request, captivity.captor_id)
        form = forms.Form(posted(request), initial={"gold": captivity.asking, "swap": captivity.swap})
        form.fields["gold"] = amount("Ransom in gold", 0)
        if (swaps := captives.swaps_for(captivity)).exists():
            form.fields["swap"] = forms.ModelChoiceField(swaps, label="Or an exchange for", required=False)

        def act(data: dict[str, Any]) -> None:
            if data["gold"] is None and not data.get("swap"):
                raise LeagueError("Name a ransom, even if it is 0.")
            captives.name_terms(
                captivity=captivity, gold=data["gold"] or 0, swap=data.get("swap"), by=acting_user(request)
            )

        return self.form_page(
            request,
            captivity,
            title="Name your terms",
            intro=f"{captivity.knight} is freed when {captivity.knight.team} accepts, or at once for 0.",
            form=form,
            button="Send",
            act=act,
            done="Your terms are named.",
        )

    def accept(self, request: HttpRequest, captivity: Captivity) -> HttpResponse:
        _require(request, captivity.knight.team_id)
        form = forms.Form(posted(request))
        form.fields["terms"] = forms.CharField(widget=ShownInput(captivity.terms), required=False)
        return self.form_page(
            request,
            captivity,
            title="Accept the terms",
            intro=f"{captivity.captor} will free {captivity.knight} for {captivity.terms or 'nothing yet'}.",
            form=form,
            button="Accept",
            act=lambda data: captives.accept_terms(captivity=captivity, by=acting_user(request), **data),
            done=f"{captivity.knight} is free.",
        )

    def sell(self, request: HttpRequest, captivity: Captivity) -> HttpResponse:
        _require(request, captivity.captor_id)
        form = forms.Form(posted(request))
        form.fields["face"] = amount("Your D6", 1, 6)
        form.fields["face"].help_text = "Leave it empty for the server to roll."
        return self.form_page(
            request,
            captivity,
            title="Sell the captive",
            intro=f"{captivity.knight} is gone for good. The captor gains D6 × 5 gold and the equipment.",
            form=form,
            button="Sell",
            act=lambda data: captives.sell_captive(captivity=captivity, by=acting_user(request), **data),
            done="The captive is sold.",
        )

    def undo(self, request: HttpRequest, captivity: Captivity) -> HttpResponse:
        ending = _ending(captivity)
        if ending is None:
            messages.info(request, f"{captivity.knight} is still held, so there is no deal to undo.")
            return redirect(admin_url(captivity))
        return self.undo_page(
            request,
            captivity,
            ending.cause,
            title="Undo the deal",
            intro=f"{captivity.knight} is a captive again, and any gold and equipment go back.",
            done="The deal is undone.",
        )
