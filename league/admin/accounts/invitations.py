from typing import Any

import segno
from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString, mark_safe

from league.accounts import invitations
from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url, link_to_share
from league.admin.forms import TeamField
from league.admin.views import AdminFormView
from league.models import Invitation, Season, Team
from league.notify.mail_setup import mail_is_on, mail_problem
from league.words import worded_lazy

Kind = Invitation.Kind


def qr_code(link: str) -> SafeString:
    """Black on its own white margin, since not every phone reads a code that is light on dark."""
    code = segno.make_qr(link, error="m")
    return mark_safe(code.svg_inline(dark="#000", light="#fff", omitsize=True))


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
        help_text=worded_lazy("They can enter a team even if it is private, or closed to rosters."),
    )
    team = TeamField(
        Team.objects.filter(coach=None, season__finished=False).select_related("season"),
        label=worded_lazy("Team to take over"),
        required=False,
        empty_label=worded_lazy("None: they start a new team"),
        help_text=worded_lazy("For one coach. Teams with no coach are listed."),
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


class InviteView(AdminFormView[Invitation]):
    title, button = "Invite", "Make the link"
    refuses_stale = False

    def get_intro(self) -> str:
        return f"Whoever opens the link makes an account, or uses their own. {mail_problem()}"

    def get_form(self, form_class: Any = None) -> InvitationForm:
        asked = {name: value for name in ("kind", "season", "team") if (value := self.request.GET.get(name))}
        season = Season.objects.filter(finished=False).first()
        usual = {"kind": Kind.COACH} if "team" in asked else {"season": season}
        form = InvitationForm(self.data, initial=usual | asked)
        if not mail_is_on():
            del form.fields["mail_to"]
        return form

    def form_valid(self, form: InvitationForm) -> HttpResponse:
        return redirect(admin_url(invitations.invite(by=self.user, **form.cleaned_data)))


class RevokeView(AdminFormView[Invitation]):
    title, button = "Revoke the link", "Revoke"
    intro = "It stops working at once. Those who have used it keep their accounts and teams."
    success_message = "The link is revoked."

    def save(self, form: Any) -> None:
        invitations.revoke(invitation=self.object, by=self.user)


class MailView(AdminFormView[Invitation]):
    form_class = AddressForm
    title, button = "Mail the link", "Send"
    success_message = "The mail is on its way."

    def get_intro(self) -> str:
        return mail_problem()

    def save(self, form: AddressForm) -> None:
        invitations.mail_invitation(invitation=self.object, by=self.user, **form.cleaned_data)


@admin.register(Invitation)
class InvitationAdmin(LeagueAdmin):
    change_form_template = "accounts/invitation.html"
    organisers_add = organisers_delete = True
    list_display = ("__str__", "kind", "note", "state", "accepted")
    fields = readonly_fields = ("kind", "note", "by", "state")
    list_filter = (("season", RelatedFilter),)
    object_views = {"revoke": RevokeView, "mail": MailView}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        rows = super().get_queryset(request).exclude(kind=Kind.FIRST)
        return rows.select_related("season", "team__season", "by").prefetch_related("acceptances")

    def state(self, invitation: Invitation) -> str:
        ends = invitation.expires_at.astimezone(invitation.season.zone if invitation.season else None)
        return invitation.problem or f"It works until {ends.day} {ends:%B %Y, %H:%M %Z}."

    def accepted(self, invitation: Invitation) -> int:
        return len(invitation.acceptances.all())

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return InviteView.as_view(model_admin=self)(request)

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
        links = [Link("Mail it", admin_url(obj, "mail")), revoke] if mail_is_on() else [revoke]
        shared = link_to_share(request, invitations.path_of(obj))
        return {
            **context,
            **shared,
            "links": links,
            "qr_code": qr_code(shared["share"]),
            "until": self.state(obj),
        }
