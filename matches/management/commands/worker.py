import os
import socket
from argparse import ArgumentParser
from typing import Any

from league.management.base import whole_number
from matches.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Run a Celery worker on the Redis at REDIS_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=whole_number(1, 256), default=1, help="how many processes")

    def handle(self, *args: Any, **options: Any) -> None:
        self.start(
            "worker",
            f"--concurrency={options['concurrency']}",
            f"--hostname=tiltyard-{os.getpid()}@{socket.gethostname()}",
            "--without-mingle",
            "--without-gossip",
        )
