from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from league.admin.base import LeagueAdmin, Link, admin_url
from league.admin.desk.items import DeskItem, Task, in_care_of
from league.admin.forms import ShownInput, amount
from league.admin.views import AdminFormView
from league.campaign import captives
from league.errors import LeagueError
from league.models import Captivity, Cause, KnightStatus, Release, Team
from league.models.users import is_organiser
from matches.admin.history import UndoEntryView


def _speaks_for(request: HttpRequest, team_id: int) -> bool:
    return Team.objects.managed_by(request.user).filter(pk=team_id).exists()


def _ending(captivity: Captivity) -> Release | None:
    return captivity.releases.filter(cause__void=False).first()


def _held_for(captivity: Captivity) -> str:
    return f"Held, for {captivity.terms}" if captivity.terms else "Held. The captor has named no terms"


class SellForm(forms.Form):
    face = forms.IntegerField(
        label="Your D6",
        min_value=1,
        max_value=6,
        required=False,
        help_text="Leave it empty for the server to roll.",
    )


class CaptorView(AdminFormView[Captivity]):
    organisers_only = False

    def check(self) -> None:
        if not _speaks_for(self.request, self.object.captor_id):
            raise PermissionDenied


class TermsView(CaptorView):
    title, button = "Name your terms", "Send"
    intro = "{object.knight} is freed when {object.knight.team} accepts, or at once for 0."
    success_message = "Your terms are named."

    def get_form(self, form_class: Any = None) -> forms.Form:
        form = forms.Form(self.data, initial={"gold": self.object.asking, "swap": self.object.swap})
        form.fields["gold"] = amount("Ransom in gold", 0)
        if (swaps := captives.swaps_for(self.object)).exists():
            form.fields["swap"] = forms.ModelChoiceField(swaps, label="Or an exchange for", required=False)
        return form

    def save(self, form: forms.Form) -> None:
        gold, swap = form.cleaned_data["gold"], form.cleaned_data.get("swap")
        if gold is None and not swap:
            raise LeagueError("Name a ransom, even if it is 0.")
        captives.name_terms(captivity=self.object, gold=gold or 0, swap=swap, by=self.user)


class SellView(CaptorView):
    form_class = SellForm
    title, button = "Sell the captive", "Sell"
    intro = "{object.knight} is gone for good. The captor gains D6 × 5 gold and the equipment."
    success_message = "The captive is sold."

    def save(self, form: SellForm) -> None:
        captives.sell_captive(captivity=self.object, by=self.user, **form.cleaned_data)


class SacrificeView(CaptorView):
    how = Release.Kind.SACRIFICED
    title = button = "Sacrifice the captive"
    intro = "{object.knight} dies, which may start a feud. {object.captor} keeps the equipment."
    success_message = "The captive is {view.how}."

    def get_intro(self) -> str:
        rule = captives.rites_of(self.object.captor).get(self.how)
        return f"{rule.text if rule else ''} {super().get_intro()}".strip()

    def save(self, form: forms.Form) -> None:
        captives.kill_captive(captivity=self.object, how=self.how, by=self.user)


class RaiseView(SacrificeView):
    how = Release.Kind.RAISED
    title = button = "Kill and raise the captive"


RITES = {Release.Kind.RAISED: ("raise", RaiseView), Release.Kind.SACRIFICED: ("sacrifice", SacrificeView)}


class AcceptView(AdminFormView[Captivity]):
    organisers_only = False
    title, button = "Accept the terms", "Accept"
    success_message = "{object.knight} is free."

    def check(self) -> None:
        if not _speaks_for(self.request, self.object.knight.team_id):
            raise PermissionDenied

    def get_intro(self) -> str:
        return (
            f"{self.object.captor} will free {self.object.knight} for {self.object.terms or 'nothing yet'}."
        )

    def get_form(self, form_class: Any = None) -> forms.Form:
        form = forms.Form(self.data)
        form.fields["terms"] = forms.CharField(widget=ShownInput(self.object.terms), required=False)
        return form

    def save(self, form: forms.Form) -> None:
        captives.accept_terms(captivity=self.object, by=self.user, **form.cleaned_data)


class UndoDealView(UndoEntryView):
    title = "Undo the deal"
    intro = "{object.knight} is a captive again, and any gold and equipment go back."
    success_message = "The deal is undone."

    def check(self) -> None:
        if (ending := _ending(self.object)) is None:
            raise LeagueError(f"{self.object.knight} is still held, so there is no deal to undo.")
        self.ending = ending

    def get_cause(self) -> Cause:
        return self.ending.cause


@admin.register(Captivity)
class CaptivityAdmin(LeagueAdmin):
    team_paths = ("knight__team", "captor")
    fields = readonly_fields = list_display = ("captive", "held_by", "state")
    object_views = {
        "terms": TermsView,
        "accept": AcceptView,
        "sell": SellView,
        "undo": UndoDealView,
        **dict(RITES.values()),
    }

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

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        teams = in_care_of(request.user)
        held = Captivity.objects.held().select_related("knight__team", "captor", "swap__knight")
        for each in held.filter(Q(knight__team__in=teams) | Q(captor__in=teams)):
            yield DeskItem(Task.CAPTIVE, str(each), _held_for(each), admin_url(each), about=each.knight)

    def page_context(self, request: HttpRequest, obj: Captivity) -> dict[str, Any]:
        if _ending(obj):
            return {
                "links": [Link("Undo the deal", admin_url(obj, "undo"))] if is_organiser(request.user) else []
            }
        links = []
        if _speaks_for(request, obj.captor_id):
            links += [
                Link("Name your terms", admin_url(obj, "terms")),
                Link("Sell the captive", admin_url(obj, "sell")),
            ]
            rites = (RITES[kind] for kind in captives.rites_of(obj.captor))
            links += [Link(view.title, admin_url(obj, page)) for page, view in rites]
        if obj.terms and _speaks_for(request, obj.knight.team_id):
            links.append(Link("Accept the terms", admin_url(obj, "accept")))
        return {"links": links}
