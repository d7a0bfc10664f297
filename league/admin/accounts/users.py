from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from league.accounts import passwords, throttle
from league.accounts.forms import OwnAccountForm
from league.admin.base import LeagueAdmin, Link, admin_url, link_to_share
from league.admin.desk.items import DeskItem, News, Task
from league.admin.stale import take_turns
from league.admin.views import AdminFormView
from league.ledger.locks import publish_changes
from league.mail.sending import trouble
from league.models import User
from league.notify.mail_setup import mail_problem

PERSON = ("first_name", "last_name", "email", "is_superuser")
LOCKED = "After too many failed sign-ins, this account is locked for a while where they came from."


class OwnAccountView(AdminFormView[User]):
    organisers_only = False
    title, intro = "Your account", "You sign in as {view.user.username}."
    # Or the heading would lead a coach to the list of accounts, which is for organisers.
    extra_context = {"opts": None}

    def get_form(self, form_class: Any = None) -> OwnAccountForm:
        take_turns(User, self.user.pk)
        self.user.refresh_from_db()
        return OwnAccountForm(self.data, user=self.user)

    def form_valid(self, form: OwnAccountForm) -> HttpResponse:
        passwords.update_own_account(user=self.user, **form.changes)
        if form.changes["password"]:
            update_session_auth_hash(self.request, self.user)
        messages.success(self.request, "Your account is saved.")
        return redirect("admin:index")


class ResetLinkView(AdminFormView[User]):
    template_name = "accounts/reset_link.html"
    title, button = "Password link", "Make the link"
    intro = (
        "Whoever has the link can choose a new password for {object.username}, "
        "so send it to them alone. It works once, and for a day."
    )

    def form_valid(self, form: Any) -> HttpResponse:
        link = passwords.make_reset_link(user=self.object, by=self.user)
        self.request.session[f"password link {self.object.pk}"] = link
        return redirect(f"{self.request.path}?made")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if "made" in self.request.GET and (
            link := self.request.session.get(f"password link {self.object.pk}")
        ):
            kwargs |= link_to_share(self.request, link)
        return super().get_context_data(**kwargs)


class UnlockView(AdminFormView[User]):
    title = button = "Lift the lock"
    intro = "The failed sign-ins of {object.username} are forgotten, and they can try again at once."
    success_message = "The lock is lifted."

    def save(self, form: Any) -> None:
        throttle.lift_lock(user=self.object, by=self.user)


@admin.register(User)
class AccountAdmin(UserAdmin[User], LeagueAdmin):  # type: ignore[misc]
    organisers_add = organisers_change = organisers_delete = True
    form, add_form, change_password_form = UserChangeForm, UserCreationForm, AdminPasswordChangeForm
    fieldsets = ((None, {"fields": ("username", "password", *PERSON, "is_active", "wants_mail")}),)
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", *PERSON)}),)
    list_display = ("username", "first_name", "last_name", "organiser", "is_active")
    list_filter = ()
    object_views = {"reset_link": ResetLinkView, "unlock": UnlockView}

    @admin.display(boolean=True)
    def organiser(self, user: User) -> bool:
        return user.is_superuser

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        form.base_fields["first_name"].help_text = "The site shows this name, or else the username."
        field = form.base_fields["is_superuser"]
        field.label, field.help_text = "Organiser", "Runs the league. Any other account is a coach's."
        if obj == request.user:
            # Otherwise the only organiser could lock everyone out.
            field.disabled = form.base_fields["is_active"].disabled = True
        return form

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        publish_changes(obj.teams.all())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, ...]:
        """An account that has done anything is named in the log, and is closed instead."""
        rows, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        advice = ["What it has done in the league. To close the account instead, untick Active on its page."]
        return rows, counts, forbidden, advice if protected else []

    def get_urls(self) -> list[URLPattern]:
        return [path("own/", self.view(OwnAccountView), name="league_user_own"), *super().get_urls()]

    def page_context(self, request: HttpRequest, obj: User | None) -> dict[str, Any]:
        if obj is None:
            return {}
        links = [Link("Make a password link", admin_url(obj, "reset_link"))]
        if not throttle.is_locked(obj):
            return {"links": links}
        return {"links": [Link("Lift the lock", admin_url(obj, "unlock")), *links], "notice": LOCKED}

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        for user in throttle.locked_accounts():
            yield DeskItem(Task.LOCKED_ACCOUNT, user.username, LOCKED, admin_url(user))
        if problem := mail_problem():
            yield DeskItem(News.MAIL, "Mail is not fully set up", problem)
        for letter in trouble():
            if row := letter.invitation or letter.user:
                text = (
                    "Mail is waiting, and will be tried again" if letter.next_try else f"{letter} was refused"
                )
                yield DeskItem(News.MAIL, text, letter.error, admin_url(row))
