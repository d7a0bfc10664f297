from typing import Any

from django.core.management import CommandError
from rich.console import Console
from rich.progress import Progress

from league.management.base import TiltyardCommand, require_migrated
from matches.models import Fixture
from matches.schedule.due import count_due
from matches.worker.timed_jobs import work_until_idle
from rules.engine.commentary import counted


class Command(TiltyardCommand):
    help = "Play every simulated fixture, enforce every deadline and draw every round that is due."

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        parked = Fixture.objects.filter(parked=True)
        parked_before = parked.count()
        played = 0
        with Progress(console=Console(stderr=True)) as progress:
            total = count_due()
            bar = progress.add_task("Resolving", total=total)
            for played, _ in enumerate(work_until_idle(), 1):
                if played > total:
                    # A round has been drawn, or a deadline has passed, since the count.
                    total = played + count_due()
                progress.update(bar, completed=played, total=total)
        self.stdout.write(f"Resolved {counted(played, 'fixture')}.")
        if (failed := parked.count() - parked_before) > 0:
            raise CommandError(
                f"Parked {counted(failed, 'fixture')} that kept failing. See Fixtures in the admin."
            )
