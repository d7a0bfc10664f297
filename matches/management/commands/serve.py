import signal
import socket
import sys
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from league.accounts.demo_logins import create_logins, working_logins
from league.accounts.invitations import first_organiser_link, path_of
from league.backups.guard import using_database
from league.management.base import TiltyardCommand, migrate, whole_number
from league.models import Season, User
from league.notify.mail_setup import mail_problem
from league.project.embedded import run_embedded
from league.project.hosts import network_addresses
from league.project.outages import bearing_outages
from league.project.servers import ManyProcesses, OneProcess
from matches.demo import create_campaign, create_demo, create_open_season, create_past_cup
from matches.live.clocks import restart_clocks
from matches.models import Format
from matches.schedule.stages import add_stage
from matches.worker.health import record_heartbeat
from matches.worker.resolving import resolve_all_due

DEMO_TEAMS = 12
DEMO_PLAY_OFFS = 4
DEMO_ROUNDS_PLAYED = 3
MINUTE = timedelta(minutes=1)
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(TiltyardCommand):
    help = "Migrate, then serve the site. Without REDIS_URL, also run the Celery worker and beat."
    # They load the views, so the first visitor need not wait for that.
    requires_system_checks = "__all__"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        parser.add_argument(
            "--processes", type=whole_number(1, 64), help="serve with granian, in so many processes"
        )
        parser.add_argument(
            "--demo", action="store_true", help="create a demo league if the database is empty"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, processes = options["host"], options["port"], options["processes"]
        if processes and not settings.REDIS_URL:
            raise CommandError("--processes needs REDIS_URL, and a `worker` and a `beat` beside it.")
        try:
            server = ManyProcesses(host, port, processes) if processes else OneProcess(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from error
        with using_database():
            migrate()
            restart_clocks()
            if options["demo"] and not Season.objects.exists():
                self.create_demo_league()
            if not settings.REDIS_URL:
                # The worker is this process, and its first sweep is some seconds away.
                with bearing_outages():
                    record_heartbeat()
            self.announce(host, port, demo=options["demo"])
            connection.close()
            if isinstance(server, OneProcess) and not settings.REDIS_URL:
                run_embedded(server)
            else:
                signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
                server.run()

    def create_demo_league(self) -> None:
        with transaction.atomic():
            create_logins()
            create_past_cup()
            create_campaign(coach=User.objects.get(username="coach"))
            create_open_season()
            # The next round falls due half a minute from now.
            first = timezone.now() - MINUTE * (DEMO_ROUNDS_PLAYED - 0.5)
            tourney = create_demo(slug="demo", teams=DEMO_TEAMS, first=first, interval=MINUTE)
            add_stage(season=tourney, format=Format.KNOCK_OUT, count=DEMO_PLAY_OFFS, by=None)
        list(resolve_all_due())

    def announce(self, host: str, port: int, *, demo: bool) -> None:
        here = EVERY_ADDRESS.get(host, host)
        address = f"http://[{here}]:{port}" if ":" in here else f"http://{here}:{port}"
        shared = [f"http://{each}:{port}" for each in network_addresses()] if host == "0.0.0.0" else []
        site = settings.PUBLIC_URL if settings.SECURE_SSL_REDIRECT else [*shared, address][0]
        lines = [f"Tiltyard is at {site}/", f"Sign in at {site}/admin/"]
        if settings.SECURE_SSL_REDIRECT:
            lines.insert(1, f"That takes a proxy which speaks HTTPS, and passes requests to {address}/")
        elif shared:
            others = " or ".join(f"{each}/" for each in [*shared[1:], address])
            lines.insert(
                1, f"Phones on the same network can open that. This computer also answers at {others}"
            )
        elif host in EVERY_ADDRESS:
            elsewhere = f"http://{socket.gethostname()}:{port}/"
            lines.insert(1, f"Other devices use this computer's name or network address, as in {elsewhere}")
        if demo:
            lines += [f"  username: {name:<10} password: {word}" for name, word in working_logins().items()]
        if first := first_organiser_link():
            lines.append("There is no organiser yet. Open this link, which works once, to become the first:")
            lines.append(f"  {settings.PUBLIC_URL or site}{path_of(first)}")
            if shared and not settings.PUBLIC_URL:
                lines.append(f"If it does not open, as from outside a container: {address}{path_of(first)}")
        if problem := mail_problem():
            lines.append(problem)
        self.stdout.write("\n".join([*lines, f"Data is kept in {settings.DATA_FOLDER}. Stop with Ctrl+C."]))
