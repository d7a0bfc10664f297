"""Making and revoking tokens. The reply to the form is the only place where a secret is ever shown."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from league.accounts.tokens.credentials import PARAMETER
from league.accounts.tokens.issuing import issue_coach_token, issue_season_token, revoke_token
from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, ago, link_to_share
from league.admin.views import AdminFormView
from league.models import CoachToken, Season, SeasonToken
from league.models.users import is_organiser
from league.words import worded

AnyToken = CoachToken | SeasonToken


class NameForm(forms.Form):
    name = forms.CharField(
        max_length=80, help_text="What it is for, such as “Discord bot”, so that you know which to revoke."
    )


class SeasonTokenForm(NameForm):
    season = forms.ModelChoiceField(Season.objects.order_by("public", "-id"), empty_label=None)
    field_order = ("season", "name")


class TokenView(AdminFormView[AnyToken]):
    organisers_only = False
    title, button = "New {view.model_admin.opts.verbose_name}", "Make the token"

    def get_back_url(self) -> str:
        return reverse(f"admin:league_{self.model_admin.opts.model_name}_changelist")

    def show_secret(self, form: NameForm, **context: Any) -> HttpResponse:
        """Not by a redirect, for which the secret would have to be kept somewhere."""
        context = self.get_context_data(form=form, title=form.cleaned_data["name"], **context)
        return TemplateResponse(self.request, "tokens/made.html", context)


class RevokeView(TokenView):
    title, button = "Revoke the token", "Revoke"
    intro = "“{object}” stops working at once, and for good."
    success_message = "The token is revoked."

    def save(self, form: Any) -> None:
        revoke_token(token=self.object, by=self.user)


class NewCoachTokenView(TokenView):
    form_class = NameForm

    def get_intro(self) -> str:
        rights = (
            worded("as an organiser, for every team") if is_organiser(self.user) else worded("for your teams")
        )
        return (
            "A program that has the token can see what you see, submit rosters, and report and confirm "
            f"results {rights}. It works until you revoke it or change your password."
        )

    def form_valid(self, form: NameForm) -> HttpResponse:
        secret = issue_coach_token(user=self.user, **form.cleaned_data)
        api = link_to_share(self.request, "/api/v1/")["share"]
        copies = [("The token", "Keep it as you would your password.", secret)]
        return self.show_secret(form, copies=copies, trial=f'curl -H "Authorization: Bearer TOKEN" {api}me/')


class NewSeasonTokenView(TokenView):
    organisers_only = True
    intro = (
        "Whoever has the token can read one season though it is private: its pages, calendars and API. "
        "They need no account, and can change nothing."
    )

    def get_form(self, form_class: Any = None) -> SeasonTokenForm:
        return SeasonTokenForm(self.data, initial={"season": self.request.GET.get("season")})

    def form_valid(self, form: SeasonTokenForm) -> HttpResponse:
        secret = issue_season_token(by=self.user, **form.cleaned_data)
        shared = link_to_share(self.request, reverse("season", args=[form.cleaned_data["season"].slug]))
        page, query = shared["share"], f"?{PARAMETER}={secret}"
        copies = [
            ("The season's pages", "For friends who follow the season.", page + query),
            ("Its calendar", "To subscribe to in a calendar app.", f"{page}calendar.ics{query}"),
            ("Its table", "For a frame, whose viewers can read the season.", f"{page}embed/{query}"),
            ("The token", "For a program that reads the API.", secret),
        ]
        return self.show_secret(form, copies=copies, only_here=shared["only_here"])


class TokenAdmin(LeagueAdmin):
    ordering = (F("revoked_at").desc(nulls_first=True), "-id")
    object_views = {"revoke": RevokeView}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def made(self, token: AnyToken) -> str:
        return ago(token.made_at).capitalize()

    def last_used(self, token: AnyToken) -> str:
        return ago(token.used_at).capitalize() if token.used_at else "Never"

    def state(self, token: AnyToken) -> str:
        return f"Revoked {ago(token.revoked_at)}" if token.revoked_at else "It works"

    def page_context(self, request: HttpRequest, obj: AnyToken) -> dict[str, Any]:
        if obj.revoked_at:
            return {}
        return {
            "notice": "A token is shown only when it is made. If it is lost, revoke it and make another.",
            "links": [Link("Revoke", admin_url(obj, "revoke"))],
        }


@admin.register(CoachToken)
class CoachTokenAdmin(TokenAdmin):
    """Everybody makes their own. An organiser also sees the others', and can revoke them."""

    list_display = ("name", "user", "last_used", "state")
    fields = readonly_fields = ("name", "user", "made", "last_used", "state")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active

    def get_queryset(self, request: HttpRequest) -> QuerySet[CoachToken]:
        tokens = CoachToken.objects.select_related("user").order_by(*self.ordering)
        return tokens if is_organiser(request.user) else tokens.filter(user=acting_user(request))

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return NewCoachTokenView.as_view(model_admin=self)(request)


@admin.register(SeasonToken)
class SeasonTokenAdmin(TokenAdmin):
    list_display = ("name", "season", "last_used", "state")
    list_filter = (("season", RelatedFilter),)
    list_select_related = ("season",)
    fields = readonly_fields = ("name", "season", "made", "last_used", "state")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return NewSeasonTokenView.as_view(model_admin=self)(request)
