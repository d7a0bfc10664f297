"""Making and revoking tokens. The reply to the form is the only place where a secret is ever shown."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.timesince import timesince

from league.accounts.tokens.credentials import PARAMETER, USE_NOTED_EVERY
from league.accounts.tokens.issuing import issue_coach_token, issue_season_token, revoke_token
from league.admin.accounts.sharing import link_to_share
from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.models import CoachToken, Season, SeasonToken
from league.models.users import is_organiser

AnyToken = CoachToken | SeasonToken


class NameForm(forms.Form):
    name = forms.CharField(
        max_length=80, help_text="What it is for, such as “Discord bot”, so that you know which to revoke."
    )


class SeasonTokenForm(NameForm):
    season = forms.ModelChoiceField(Season.objects.order_by("public", "-id"), empty_label=None)
    field_order = ("season", "name")


def _ago(moment: datetime) -> str:
    recent = datetime.now(moment.tzinfo) - moment < USE_NOTED_EVERY
    return "just now" if recent else f"{timesince(moment, depth=1)} ago"


class TokenAdmin(LeagueAdmin):
    pages = ("revoke",)
    ordering = (F("revoked_at").desc(nulls_first=True), "-id")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def made(self, token: AnyToken) -> str:
        return _ago(token.made_at).capitalize()

    def last_used(self, token: AnyToken) -> str:
        return _ago(token.used_at).capitalize() if token.used_at else "Never"

    def state(self, token: AnyToken) -> str:
        return f"Revoked {_ago(token.revoked_at)}" if token.revoked_at else "It works"

    def page_context(self, request: HttpRequest, obj: AnyToken) -> dict[str, Any]:
        if obj.revoked_at:
            return {}
        return {
            "notice": "A token is shown only when it is made. If it is lost, revoke it and make another.",
            "links": [Link("Revoke", admin_url(obj, "revoke"))],
        }

    def revoke(self, request: HttpRequest, token: AnyToken) -> HttpResponse:
        return self.form_page(
            request,
            token,
            title="Revoke the token",
            intro=f"“{token}” stops working at once, and for good.",
            form=forms.Form(posted(request)),
            button="Revoke",
            act=lambda data: revoke_token(token=token, by=acting_user(request)),
            done="The token is revoked.",
            then=self._list_url(),
        )

    def _list_url(self) -> str:
        return reverse(f"admin:league_{self.opts.model_name}_changelist")

    def _ask(self, request: HttpRequest, form: forms.Form, intro: str) -> HttpResponse:
        context = {"intro": intro, "button": "Make the token", "back": self._list_url()}
        return self.show_form(request, f"New {self.opts.verbose_name}", form, context)

    def _show(self, request: HttpRequest, form: forms.Form, context: dict[str, Any]) -> HttpResponse:
        """Not by a redirect, for which the secret would have to be kept somewhere."""
        context |= {"back": self._list_url()}
        return self.show_form(request, form.cleaned_data["name"], form, context, "tokens/made.html")


@admin.register(CoachToken)
class CoachTokenAdmin(TokenAdmin):
    """Everybody makes their own. An organiser also sees the others', and can revoke them."""

    place_in_menu, icon = 91, "key"
    list_display = ("name", "user", "last_used", "state")
    fields = readonly_fields = ("name", "user", "made", "last_used", "state")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active

    def get_queryset(self, request: HttpRequest) -> QuerySet[CoachToken]:
        tokens = CoachToken.objects.select_related("user").order_by(*self.ordering)
        return tokens if is_organiser(request.user) else tokens.filter(user=acting_user(request))

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        form, user = NameForm(posted(request)), acting_user(request)
        if secret := self.attempt(form, lambda: issue_coach_token(user=user, **form.cleaned_data)):
            api = link_to_share(request, "/api/v1/")["share"]
            context = {
                "copies": [("The token", "Keep it as you would your password.", secret)],
                "trial": f'curl -H "Authorization: Bearer TOKEN" {api}me/',
            }
            return self._show(request, form, context)
        rights = "as an organiser, for every team" if is_organiser(user) else "for your teams"
        return self._ask(
            request,
            form,
            f"A program that has the token can see what you see, submit rosters, and report and confirm "
            f"results {rights}. It works until you revoke it or change your password.",
        )


@admin.register(SeasonToken)
class SeasonTokenAdmin(TokenAdmin):
    place_in_menu, icon = 92, "visibility"
    list_display = ("name", "season", "last_used", "state")
    list_filter = (("season", RelatedFilter),)
    list_select_related = ("season",)
    fields = readonly_fields = ("name", "season", "made", "last_used", "state")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = SeasonTokenForm(posted(request), initial={"season": request.GET.get("season")})
        if secret := self.attempt(
            form, lambda: issue_season_token(by=acting_user(request), **form.cleaned_data)
        ):
            shared = link_to_share(request, reverse("season", args=[form.cleaned_data["season"].slug]))
            page, query = shared["share"], f"?{PARAMETER}={secret}"
            copies = [
                ("The season's pages", "For friends who follow the season.", page + query),
                ("Its calendar", "To subscribe to in a calendar app.", f"{page}calendar.ics{query}"),
                (
                    "Its table",
                    "For a frame, whose viewers can read the season.",
                    f"{page}embed/{query}",
                ),
                ("The token", "For a program that reads the API.", secret),
            ]
            return self._show(request, form, {"copies": copies, "only_here": shared["only_here"]})
        return self._ask(
            request,
            form,
            "Whoever has the token can read one season though it is private: its pages, calendars and API. "
            "They need no account, and can change nothing.",
        )
