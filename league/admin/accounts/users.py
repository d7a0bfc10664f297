from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from league.accounts import passwords, throttle
from league.accounts.forms import OwnAccountForm
from league.admin.accounts.sharing import link_to_share
from league.admin.base import DeskItem, Link, OrganiserAdmin, acting_user, admin_url, posted
from league.admin.stale import refuse_if_stale, take_turns
from league.ledger.totals import publish_changes
from league.mail.sending import trouble
from league.models import User
from league.notify.mail_setup import mail_problem

PERSON = ("first_name", "last_name", "email", "is_superuser")
LOCKED = "After too many failed sign-ins, this account is locked for a while where they came from."


@admin.register(User)
class AccountAdmin(UserAdmin[User], OrganiserAdmin):  # type: ignore[misc]
    place_in_menu, icon = 90, "person"
    organiser_pages = ("reset_link", "unlock")
    form, add_form, change_password_form = UserChangeForm, UserCreationForm, AdminPasswordChangeForm
    fieldsets = ((None, {"fields": ("username", "password", *PERSON, "is_active", "wants_mail")}),)
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", *PERSON)}),)
    list_display = ("username", "first_name", "last_name", "organiser", "is_active")
    list_filter = ()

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
        return rows, counts, forbidden, advice * bool(protected)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("own/", self.admin_site.admin_view(self.own), name="league_user_own"),
            *super().get_urls(),
        ]

    def page_context(self, request: HttpRequest, obj: User | None) -> dict[str, Any]:
        if obj is None:
            return {}
        links = [Link("Make a password link", admin_url(obj, "reset_link"))]
        if not throttle.is_locked(obj):
            return {"links": links}
        return {"links": [Link("Lift the lock", admin_url(obj, "unlock")), *links], "notice": LOCKED}

    def own(self, request: HttpRequest) -> HttpResponse:
        """For everybody who is signed in."""
        user = acting_user(request)
        take_turns(User, user.pk)
        user.refresh_from_db()
        form = OwnAccountForm(posted(request), user=user)
        refuse_if_stale(form)
        if form.is_valid():
            passwords.update_own_account(user=user, **form.changes)
            if form.changes["password"]:
                update_session_auth_hash(request, user)
            messages.success(request, "Your account is saved.")
            return redirect("admin:index")
        context = {
            "intro": f"You sign in as {user.username}.",
            "button": "Save",
            "back": reverse("admin:index"),
            # Or the heading would lead a coach to the list of accounts, which is for organisers.
            "opts": None,
        }
        return self.show_form(request, "Your account", form, context)

    def reset_link(self, request: HttpRequest, user: User) -> HttpResponse:
        form, kept = forms.Form(posted(request)), f"password link {user.pk}"
        if made := self.attempt(form, lambda: passwords.make_reset_link(user=user, by=acting_user(request))):
            request.session[kept] = made
            return redirect(f"{request.path}?made")
        context = {
            "intro": f"Whoever has the link can choose a new password for {user.username}, "
            "so send it to them alone. It works once, and for a day.",
            "button": "Make the link",
            "back": admin_url(user),
            "original": user,
        }
        if "made" in request.GET and kept in request.session:
            context |= link_to_share(request, request.session[kept])
        return self.show_form(request, "Password link", form, context, "accounts/reset_link.html")

    def unlock(self, request: HttpRequest, user: User) -> HttpResponse:
        return self.form_page(
            request,
            user,
            title="Lift the lock",
            intro=f"The failed sign-ins of {user.username} are forgotten, and they can try again at once.",
            form=forms.Form(posted(request)),
            button="Lift the lock",
            act=lambda data: throttle.lift_lock(user=user, by=acting_user(request)),
            done="The lock is lifted.",
        )

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        items = [
            DeskItem("Locked accounts", user.username, LOCKED, admin_url(user))
            for user in throttle.locked_accounts()
        ]
        if problem := mail_problem():
            items.append(DeskItem("Mail", "Mail is not fully set up", problem, reverse("admin:index")))
        for letter in trouble():
            if row := letter.invitation or letter.user:
                text = (
                    "Mail is waiting, and will be tried again" if letter.next_try else f"{letter} was refused"
                )
                items.append(DeskItem("Mail", text, letter.error, admin_url(row)))
        return items
