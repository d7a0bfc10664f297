"""Django's admin app, with Tiltyard's site as its default."""

from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "league.admin_site.AdminSite"
