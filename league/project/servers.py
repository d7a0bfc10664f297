"""The two web servers: waitress in this process, or granian in several."""

import socket
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server
from waitress.server import create_server

LARGEST_REQUEST = 10 * 1024 * 1024
# Each thread keeps one connection to the database. Left to itself, granian would start hundreds.
THREADS = 4


class OneProcess:
    def __init__(self, host: str, port: int) -> None:
        self.server = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            ident="Tiltyard",
            threads=THREADS,
            max_request_body_size=LARGEST_REQUEST,
            # `see_past_proxies` decides whose headers to believe.
            clear_untrusted_proxy_headers=not settings.TRUSTED_PROXIES,
        )

    def run(self) -> None:
        self.server.run()
        self.server.close()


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
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )

    def run(self) -> None:
        self.server.serve(target_loader=_load, wrap_loader=False)
