"""The pages for those who are not signed in yet."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import login
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from league.accounts import invitations, passwords, throttle
from league.accounts.forms import ForgottenForm, JoinForm, NewPasswordForm
from league.admin.base import admin_url
from league.admin.forms import dress, posted, refusals_on
from league.errors import LeagueError
from league.models import Acceptance, Invitation, User
from league.notify.mail_setup import mail_is_on
from league.words import played, speak_of, worded

View = Callable[..., HttpResponse]
ASK_AN_ORGANISER = "Ask an organiser, who can make you a link that sets a new password."


def discreet(view: View) -> View:
    """For a page whose address may hold a token, which must reach no cache and no Referer."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        # Under no-referrer a browser sends "Origin: null" with a form, which the CSRF check refuses.
        response["Referrer-Policy"] = "strict-origin"
        return response

    return never_cache(sensitive_post_parameters()(wrapped))


def _page(
    request: HttpRequest, title: str, intro: str, form: BaseForm | None = None, status: int = 200, **more: Any
) -> HttpResponse:
    context = {"title": title, "intro": intro, "form": form and dress(form), **more}
    return render(request, "accounts/page.html", admin.site.each_context(request) | context, status=status)


def _let_in(request: HttpRequest, user: User, page: str) -> HttpResponse:
    login(request, user)
    response = redirect(page)
    throttle.know_browser(request, response, user)
    return response


@discreet
def sign_in(request: HttpRequest) -> HttpResponse:
    response = admin.site.login(request, {"mail_is_on": mail_is_on(), "ask": ASK_AN_ORGANISER})
    if isinstance(request.user, User):
        throttle.know_browser(request, response, request.user)
    return response


def _landing(acceptance: Acceptance) -> str:
    team = acceptance.team
    if team is None or team.coach_id != acceptance.user_id:
        return "admin:index"
    to_build = played().mordheim and team.with_coach and not team.knights.exists()
    return admin_url(team, "build" if to_build else "change")


def _receipt(request: HttpRequest) -> str:
    """Django masks the CSRF token afresh on each page, so nobody else can send the same fields."""
    sent = salted_hmac("receipt", repr(sorted(request.POST.lists())), algorithm="sha256")
    return sent.hexdigest() if request.POST.get("csrfmiddlewaretoken") else ""


@discreet
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find_invitation(token)
    if invitation is None:
        words = "Check that you have the whole link, or ask an organiser for a new one."
        return _page(request, "There is no such invitation", words, status=404)
    if request.method != "POST":
        return _join(request, invitation)
    try:
        with transaction.atomic():
            return _join(request, invitations.lock(invitation))
    except LeagueError as error:
        return _page(request, "This link no longer works", str(error), status=410)


def _join(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    if invitation.season_id:
        speak_of(invitation.season_id)
    user = request.user if isinstance(request.user, User) else None
    receipt = "" if user else _receipt(request)
    if user and (earlier := invitations.accepted_by(invitation, user)):
        return redirect(_landing(earlier))
    # After a double click the browser sees only the second answer, which must sign it in too.
    if earlier := invitations.just_accepted(invitation, receipt):
        return _let_in(request, earlier.user, _landing(earlier))
    if problem := invitation.problem:
        words = f"{problem} If you have an account, sign in. If not, ask an organiser for a new link."
        return _page(request, "This link no longer works", words, status=410)
    form = JoinForm(posted(request), invitation=invitation, signed_in=user is not None)
    with refusals_on(form):
        if form.is_valid():
            name, who = form.cleaned_data.get("team", ""), user or form.newcomer
            acceptance = invitations.accept(invitation=invitation, who=who, team_name=name, receipt=receipt)
            team = acceptance.team
            welcome = f"You are the coach of {team}." if team else "You are an organiser of this league."
            if team and team.with_coach:
                welcome += worded(" Now enter its knights.")
            messages.success(request, welcome)
            page = _landing(acceptance)
            return redirect(page) if user else _let_in(request, acceptance.user, page)
    first = invitation.kind == Invitation.Kind.FIRST
    title = "Make the first organiser" if first else str(invitation)
    intro = "This account will run the league." if first else f"From {invitation.by}."
    if user:
        intro += f" You are signed in as {user.username}, and will accept with that account."
        if own := user.teams.filter(season=invitation.season_id).first():
            intro += (
                f" You have {own} in this season already, and this would give you a second {worded('team')}."
            )
    button = "Accept" if user else "Create my account"
    return _page(request, title, intro, form, button=button, may_sign_in=not first)


@discreet
def forgotten(request: HttpRequest) -> HttpResponse:
    title = "Forgotten your password?"
    if not mail_is_on():
        return _page(request, title, f"This league sends no mail. {ASK_AN_ORGANISER}")
    form = ForgottenForm(posted(request))
    with refusals_on(form):
        if form.is_valid():
            passwords.ask_for_reset(**form.cleaned_data)
            words = (
                "If that account has a mail address, a link is on its way. If none comes, ask an organiser."
            )
            messages.success(request, words)
            return redirect("admin:login")
    intro = "We will mail you your username, and a link that sets a new password."
    return _page(request, title, intro, form, button="Mail me a link")


@discreet
def reset(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id).first()
    if user is None or not passwords.link_works(user, token):
        words = f"{passwords.DEAD_LINK} If you have just chosen a password, sign in with it."
        return _page(request, "This link no longer works", words, status=410)
    form = NewPasswordForm(posted(request))
    with refusals_on(form):
        if form.is_valid():
            user = passwords.reset_password(user=user, token=token, password=form.cleaned_data["password"])
            messages.success(request, "Your new password is saved.")
            return _let_in(request, user, "admin:index")
    intro = f"Your username is {user.username}."
    return _page(request, "Choose a new password", intro, form, button="Save and sign in")


urlpatterns = [
    # In front of the admin's own sign-in page, whose address it shares.
    path("admin/login/", sign_in),
    path("join/<str:token>/", join, name="join"),
    path("password/", forgotten, name="forgotten"),
    path("password/<int:user_id>/<str:token>/", reset, name="reset"),
]
