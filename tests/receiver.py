"""A web server on loopback that keeps what webhooks send it."""

import json
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from league.models import Webhook
from league.notify.webhooks.sending import send_due


@dataclass(frozen=True)
class Received:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append(Received(self.path, self.headers, body))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        with suppress(OSError):
            if callable(answer):
                answer = answer(self)
            if answer:
                status, headers = answer if isinstance(answer, tuple) else (answer, {})
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """Each of `answers` serves one request: a status, (status, headers), or a function of the handler."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.received, self.answers = [], []
        self.url = f"http://127.0.0.1:{self.server_port}/hook/s3cret?wait=true"

    @property
    def events(self):
        return [each.json for each in self.received]

    def hook(self, **fields):
        return Webhook.objects.create(**{"name": "Bot", "url": self.url, "format": "json", **fields})


@contextmanager
def receiving(tls=None):
    with Receiver() as receiver:
        if tls:
            receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.shutdown()


def send(hook):
    """What the worker's thread does, and then the statuses of the webhook's messages, oldest first."""
    send_due(hook.pk)
    hook.refresh_from_db()
    return list(hook.deliveries.order_by("pk").values_list("status", flat=True))
