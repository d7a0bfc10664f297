"""The forms for signing in, joining, and looking after one's own account."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.password_validation import validate_password
from django.views.decorators.debug import sensitive_variables
from unfold.forms import AuthenticationForm

from league.accounts import throttle
from league.accounts.invitations import Newcomer
from league.errors import LeagueError
from league.models import Invitation, User
from league.notify.mail_setup import mail_is_on
from league.words import worded_lazy
from rules.knights import LONGEST_NAME

LONGEST_USERNAME, LONGEST_ADDRESS = 150, 254


class SignInForm(AuthenticationForm):
    """Every active account may sign in; there is no separate staff."""

    error_messages = {
        "invalid_login": "That username and password do not match. Capital letters matter in both."
    }

    @sensitive_variables()
    def clean(self) -> dict[str, Any]:
        if not self.errors:
            username = self.cleaned_data["username"]
            try:
                throttle.count_sign_in(request=self.request, username=username)
            except LeagueError as error:
                raise forms.ValidationError(str(error)) from error
            super().clean()
            throttle.forgive(request=self.request, username=username)
        return dict(self.cleaned_data)

    def confirm_login_allowed(self, user: User) -> None:
        if not user.is_active:
            raise self.get_invalid_login_error()


def _secret(label: str, autocomplete: str = "new-password", **more: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, **more)


def _address(help_text: str) -> forms.EmailField:
    return forms.EmailField(
        label="Mail address", max_length=LONGEST_ADDRESS, required=False, help_text=help_text
    )


class NewPasswordForm(forms.Form):
    password = _secret("Password", help_text="At least 8 characters.")
    again = _secret("Type it again")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            validate_password(password)
        return password

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError("The two passwords differ.")
        return again


class JoinForm(NewPasswordForm):
    """Only the team's name, for somebody who is signed in."""

    team = forms.CharField(
        label=worded_lazy("Team name"),
        max_length=LONGEST_NAME,
        help_text="You can change it until you submit the roster.",
    )
    name = forms.CharField(
        label="Your name",
        max_length=150,
        required=False,
        help_text="The site shows it, or else the username.",
    )
    username = UsernameField(
        max_length=LONGEST_USERNAME,
        validators=[User.username_validator],
        help_text="To sign in with. It has no spaces.",
    )
    email = _address("Optional, and never shown to other coaches.")
    field_order = ("team", "name", "username", "email")

    def __init__(self, data: Any, *, invitation: Invitation, signed_in: bool) -> None:
        super().__init__(data)
        if signed_in:
            self.fields = {"team": self.fields["team"]}
        if invitation.makes_organiser or invitation.team_id:
            del self.fields["team"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError("That username is taken. If it is yours, sign in first.")
        return username

    @property
    def newcomer(self) -> Newcomer:
        return Newcomer(*(self.cleaned_data[name] for name in ("username", "password", "name", "email")))


class ForgottenForm(forms.Form):
    name = UsernameField(label="Username or mail address", max_length=LONGEST_ADDRESS)


class OwnAccountForm(NewPasswordForm):
    first_name = forms.CharField(
        max_length=150, required=False, help_text="The site shows your name, or else your username."
    )
    last_name = forms.CharField(max_length=150, required=False)
    email = _address("Only organisers see it.")
    wants_mail = forms.BooleanField(label="Send me notices by mail", required=False)
    present = _secret(
        "Present password",
        "current-password",
        required=False,
        help_text="Needed only to change your mail address or your password.",
    )
    password = _secret(
        "New password",
        required=False,
        help_text="Leave it empty to keep the present one. A new one revokes your API tokens.",
    )
    again = _secret("Type it again", required=False)
    field_order = ("first_name", "last_name", "email", "wants_mail", "present")

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data, initial={name: getattr(user, name) for name in self.field_order[:4]})
        self.user = user
        if not mail_is_on():
            self.fields["wants_mail"].help_text = "This league sends no mail at present."

    def clean(self) -> None:
        data = self.cleaned_data
        # Whoever can change the address can reset the password, so both are guarded.
        guarded = data.get("password") or data.get("email", self.user.email) != self.user.email
        if guarded and not self.user.check_password(data.get("present", "")):
            self.add_error("present", "Give your present password to change your mail address or password.")

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in ("present", "again")}
