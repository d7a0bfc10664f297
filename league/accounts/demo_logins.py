"""The accounts that `serve --demo` offers."""

import json
import secrets

from django.conf import settings

from league.models import User
from league.project.data_folder import write_private

ACCOUNTS = {"organiser": True, "coach": False}
FILE_NAME = "demo-logins.json"


def create_logins() -> None:
    passwords = {}
    for username, organiser in ACCOUNTS.items():
        if not User.objects.filter(username=username).exists():
            passwords[username] = secrets.token_hex(6)
            User.objects.create_user(username, password=passwords[username], is_superuser=organiser)
    write_private(settings.DATA_FOLDER / FILE_NAME, json.dumps(passwords))


def working_logins() -> dict[str, str]:
    """The generated passwords that have not been changed since, by user name."""
    path = settings.DATA_FOLDER / FILE_NAME
    passwords: dict[str, str] = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    users = User.objects.filter(username__in=passwords, is_active=True).order_by("-is_superuser")
    return {
        user.username: passwords[user.username]
        for user in users
        if user.check_password(passwords[user.username])
    }
