from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from league import audit
from league.management.base import TiltyardCommand, migrate
from league.models import User


class Command(TiltyardCommand, createsuperuser.Command):
    help = "Make an organiser's account, setting up the database first if it is new."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        super().handle(*args, **options)
        audit.note(f"Added the organiser {User.objects.latest('pk').username}", by=None)
