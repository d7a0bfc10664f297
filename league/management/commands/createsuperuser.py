from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from league.management.base import TiltyardCommand, migrate


class Command(TiltyardCommand, createsuperuser.Command):
    help = "Make an organiser's account, setting up the database first if it is new."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().handle(*args, **options)
