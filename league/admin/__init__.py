from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group

from league.admin import accounts, captives, history, invitations, knights, log, notices, teams

__all__ = [
    "accounts",
    "auth_admin",
    "captives",
    "history",
    "invitations",
    "knights",
    "log",
    "notices",
    "teams",
]

# Importing Django's auth admin registered groups, which Tiltyard does not use.
admin.site.unregister(Group)
