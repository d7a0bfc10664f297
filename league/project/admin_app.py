"""Django's admin app, with Tiltyard's site as its default."""

from django.contrib.admin import apps


class AdminConfig(apps.SimpleAdminConfig):
    """The URLconf loads the admin's pages, which are a third of the time that a command takes to start."""

    default_site = "league.admin_site.AdminSite"
