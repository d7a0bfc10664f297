from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.accounts import invitations
from league.admin.accounts.sharing import link_to_share
from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.models import Invitation, Season, Team
from league.models.users import is_organiser
from league.notify.mail_setup import mail_is_on, mail_problem

Kind = Invitation.Kind


class TeamField(forms.ModelChoiceField[Team]):
    def label_from_instance(self, team: Team) -> str:
        return f"{team} ({'NPC, ' * team.npc}{team.season})"


class InvitationForm(forms.Form):
    kind = forms.ChoiceField(
        label="Who is it for?",
        choices=[
            (Kind.CLUB, "Several coaches: one link for the club chat"),
            (Kind.COACH, "One coach: it works once"),
            (Kind.ORGANISER, "Another organiser: it works once"),
        ],
    )
    season = forms.ModelChoiceField(
        Season.objects.filter(finished=False),
        required=False,
        help_text="They can enter a team even if it is private, or closed to rosters.",
    )
    team = TeamField(
        Team.objects.filter(coach=None, season__finished=False).select_related("season"),
        label="Team to take over",
        required=False,
        empty_label="None: they start a new team",
        help_text="For one coach. Teams with no coach are listed.",
    )
    days = forms.IntegerField(
        label="Days until it expires",
        min_value=1,
        max_value=invitations.MOST_DAYS,
        initial=invitations.USUAL_DAYS,
    )
    note = forms.CharField(max_length=80, required=False, help_text="Such as a name. Only organisers see it.")
    mail_to = forms.EmailField(label="Mail it to", max_length=254, required=False, help_text="Optional.")


class AddressForm(forms.Form):
    address = forms.EmailField(label="Mail address", max_length=254)


@admin.register(Invitation)
class InvitationAdmin(LeagueAdmin):
    place_in_menu, icon = 88, "person_add"
    organiser_pages = ("revoke", "mail")
    change_form_template = "accounts/invitation.html"
    list_display = ("__str__", "kind", "note", "state", "accepted")
    fields = readonly_fields = ("kind", "note", "by", "state")
    list_filter = (("season", RelatedFilter),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        rows = super().get_queryset(request).exclude(kind=Kind.FIRST)
        return rows.select_related("season", "team__season", "by").prefetch_related("acceptances")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_organiser(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_organiser(request.user)

    def state(self, invitation: Invitation) -> str:
        ends = invitation.expires_at.astimezone(invitation.season.zone if invitation.season else None)
        return invitation.problem or f"It works until {ends.day} {ends:%B %Y, %H:%M %Z}."

    def accepted(self, invitation: Invitation) -> int:
        return len(invitation.acceptances.all())

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        asked = {name: request.GET[name] for name in ("kind", "season", "team") if request.GET.get(name)}
        usual = (
            {"kind": Kind.COACH}
            if "team" in asked
            else {"season": Season.objects.filter(finished=False).first()}
        )
        form = InvitationForm(posted(request), initial=usual | asked)
        if not mail_is_on():
            del form.fields["mail_to"]
        if made := self.attempt(
            form, lambda: invitations.invite(by=acting_user(request), **form.cleaned_data)
        ):
            return redirect(admin_url(made))
        context = {
            "intro": f"Whoever opens the link makes an account, or uses their own. {mail_problem()}",
            "button": "Make the link",
            "back": reverse("admin:index"),
        }
        return self.show_form(request, "Invite", form, context)

    def page_context(self, request: HttpRequest, obj: Invitation) -> dict[str, Any]:
        context = {
            "acceptances": obj.acceptances.select_related("user", "team"),
            "letters": obj.letters.all(),
        }
        if obj.problem:
            return {**context, "notice": obj.problem}
        revoke = Link("Revoke", admin_url(obj, "revoke"))
        if obj.from_backup:
            return {**context, "notice": invitations.NOT_SHOWN, "links": [revoke]}
        links = [Link("Mail it", admin_url(obj, "mail"))] * mail_is_on()
        return {
            **context,
            **link_to_share(request, invitations.path_of(obj)),
            "links": [*links, revoke],
        }

    def revoke(self, request: HttpRequest, invitation: Invitation) -> HttpResponse:
        return self.form_page(
            request,
            invitation,
            title="Revoke the link",
            intro="It stops working at once. Those who have used it keep their accounts and teams.",
            form=forms.Form(posted(request)),
            button="Revoke",
            act=lambda data: invitations.revoke(invitation=invitation, by=acting_user(request)),
            done="The link is revoked.",
        )

    def mail(self, request: HttpRequest, invitation: Invitation) -> HttpResponse:
        return self.form_page(
            request,
            invitation,
            title="Mail the link",
            intro=mail_problem(),
            form=AddressForm(posted(request)),
            button="Send",
            act=lambda data: invitations.mail_invitation(
                invitation=invitation, by=acting_user(request), **data
            ),
            done="The mail is on its way.",
        )
