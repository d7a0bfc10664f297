"""Importing a module registers its admins."""

# ruff: noqa: F401
import django.contrib.auth.admin
from django.contrib.admin import site
from django.contrib.auth.models import Group

import league.admin.accounts.invitations
import league.admin.accounts.tokens
import league.admin.accounts.users
import league.admin.backups
import league.admin.catalogue.club_lists
import league.admin.catalogue.scenarios
import league.admin.desk.notices
import league.admin.news.announcements
import league.admin.news.webhooks
import league.admin.pictures

# Importing Django's auth admin registered groups, which Tiltyard does not use.
site.unregister(Group)
