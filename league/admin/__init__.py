from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group

from league.admin import (
    accounts,
    announcements,
    backups,
    captives,
    history,
    invitations,
    knights,
    log,
    notices,
    teams,
    tokens,
    webhooks,
)

__all__ = [
    "accounts",
    "announcements",
    "auth_admin",
    "backups",
    "captives",
    "history",
    "invitations",
    "knights",
    "log",
    "notices",
    "teams",
    "tokens",
    "webhooks",
]

# Importing Django's auth admin registered groups, which Tiltyard does not use.
admin.site.unregister(Group)
