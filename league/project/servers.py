"""The two web servers: waitress in this process, or granian in several."""

import select
import socket
import time
from collections.abc import Iterable
from io import BytesIO
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

# Room for a few photographs straight from a phone.
LARGEST_REQUEST = 40 * 1024 * 1024
# Each thread keeps one connection to the database. Left to itself, granian would start hundreds.
THREADS = 4
# A process may be allowed as few as 256 open files, and waitress looks at every connection in each turn.
CONNECTIONS = 200
IDLE_AFTER_SECONDS = 0.25
# Granian counts idle connections too, and would share 1,024 out among its processes.
CONNECTIONS_A_GRANIAN = 900


def without_head_bodies(application: WSGIApplication) -> WSGIApplication:
    """As granian does. Waitress would send one, and the client would take it for the next answer."""

    def bodiless(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = application(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return body
        if hasattr(body, "close"):
            body.close()
        return []

    return bodiless


class OneProcess:
    def __init__(self, host: str, port: int) -> None:
        self.sockets: dict[int, Any] = {}
        self.stopped = False
        self.server = create_server(
            without_head_bodies(get_wsgi_application()),
            map=self.sockets,
            host=host,
            port=port,
            ident="Tiltyard",
            threads=THREADS,
            connection_limit=CONNECTIONS,
            max_request_body_size=LARGEST_REQUEST,
            # `see_past_proxies` decides whose headers to believe.
            clear_untrusted_proxy_headers=not settings.TRUSTED_PROXIES,
        )

    def run(self) -> None:
        try:
            while not self.stopped:
                wasyncore.loop(0.1, use_poll=hasattr(select, "poll"), map=self.sockets, count=1)
                if len(self.sockets) >= CONNECTIONS:
                    self._close_longest_idle()
        finally:
            self.server.task_dispatcher.shutdown()
            wasyncore.close_all(self.sockets)

    def stop(self) -> None:
        self.stopped = True

    def _close_longest_idle(self) -> None:
        """At its limit waitress takes no new connection, though all that it has may be doing nothing."""
        idle = [each for each in self.sockets.values() if isinstance(each, HTTPChannel) and not each.requests]
        longest = min(idle, key=lambda each: each.last_activity, default=None)
        if longest and time.time() - longest.last_activity > IDLE_AFTER_SECONDS:
            longest.handle_close()


def with_measured_bodies(application: WSGIApplication) -> WSGIApplication:
    """As waitress does. Granian sets no limit, and Django takes a chunked body for an empty one."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_TRANSFER_ENCODING" in environ:
            body = environ["wsgi.input"].read(LARGEST_REQUEST + 1)
            environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
        if int(environ.get("CONTENT_LENGTH") or 0) > LARGEST_REQUEST:
            start_response("413 Content Too Large", [("Content-Type", "application/json")])
            return [b'{"detail": "The request is over the limit of %d MB."}' % (LARGEST_REQUEST // 1024**2)]
        return application(environ, start_response)

    return measured


def _load() -> WSGIApplication:
    return with_measured_bodies(get_wsgi_application())


class ManyProcesses:
    def __init__(self, host: str, port: int, processes: int) -> None:
        # Granian would share a port with another granian, and say nothing.
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
        self.server = Server(
            "tiltyard",
            address=str(address[0]),
            port=port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=processes,
            blocking_threads=THREADS,
            backpressure=CONNECTIONS_A_GRANIAN,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )

    def run(self) -> None:
        self.server.serve(target_loader=_load, wrap_loader=False)
