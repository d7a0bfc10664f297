from typing import Any

from matches.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run Celery beat, which has the workers look for due fixtures every few seconds."

    def handle(self, *args: Any, **options: Any) -> None:
        self.start("beat")
