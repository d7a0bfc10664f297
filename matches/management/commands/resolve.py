from typing import Any

from django.core.management import CommandError
from rich.console import Console
from rich.progress import track

from league.management.base import TiltyardCommand, require_migrated
from matches.due import count_due
from matches.models import Fixture
from matches.resolving import resolve_all_due
from rules.engine.commentary import counted


class Command(TiltyardCommand):
    help = "Play every simulated fixture that is due, in this process."

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        parked = Fixture.objects.filter(parked=True)
        parked_before = parked.count()
        played = sum(
            1 for _ in track(resolve_all_due(), "Resolving", count_due(), console=Console(stderr=True))
        )
        self.stdout.write(f"Resolved {counted(played, 'fixture')}.")
        if (failed := parked.count() - parked_before) > 0:
            raise CommandError(
                f"Parked {counted(failed, 'fixture')} that kept failing. See Fixtures in the admin."
            )
