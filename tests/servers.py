"""Real programs for the tests, each on a free loopback port."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
import redis

PATIENCE_SECONDS = 120

# Tests roll back, so autovacuum would find every table empty, and joins planned for that take many seconds.
POSTGRES_FLAGS = ("-k", "", "-F", "-c", "autovacuum=off")


def free_port():
    """A connection that has just been closed keeps the system from giving its port to anybody else."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_for(condition, what, ignoring=()):
    """The condition's first true value. The time limit only ends a test that would hang."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < PATIENCE_SECONDS:
        with suppress(*ignoring):
            if value := condition():
                return value
        # Asking takes the processor from what is waited for.
        time.sleep(min(0.05 + waited / 10, 0.5))
    pytest.fail(f"Gave up waiting for {what}.")


def program(*names, also=()):
    for name in names:
        if path := shutil.which(name, path=os.pathsep.join([*map(str, also), os.environ["PATH"]])):
            return path
    pytest.skip(f"{names[0]} is not installed")


def home_made_tls(folder, name):
    """A server's context, and the certificate that a client must trust. `name` is like `DNS:bot.test`."""
    pem, key = folder / "server.pem", folder / "server.key"
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    more = ["-addext", f"subjectAltName={name}", "-out", pem, "-keyout", key]
    subprocess.run([program("openssl"), *make.split(), *more], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, key)
    return tls, pem


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


@contextmanager
def running(command, stop=signal.SIGTERM, **options):
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def postgres_url(port, database):
    return f"postgresql://postgres@127.0.0.1:{port}/{database}"


class Postgres(ExitStack):
    def __init__(self, port, flags):
        super().__init__()
        self.port, self.flags = port, flags
        self.initdb = Path(
            program("initdb", also=sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
        ).resolve()
        folder = self.enter_context(TemporaryDirectory())
        self.options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if is_root():  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            self.options["user"] = "nobody"

    def create(self):
        subprocess.run(
            [self.initdb, "-D", "db", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"],
            check=True,
            **self.options,
        )

    def start(self):
        command = [self.initdb.with_name("postgres"), "-D", "db", "-h", "127.0.0.1", "-p", str(self.port)]
        self.process = self.enter_context(running([*command, *self.flags], signal.SIGINT, **self.options))
        wait_for(
            lambda: psycopg.connect(postgres_url(self.port, "postgres")),
            "PostgreSQL",
            [psycopg.OperationalError],
        ).close()

    @contextmanager
    def crashed(self):
        """SIGQUIT stops it with no checkpoint, so it has to recover as after a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE_SECONDS)
        try:
            yield
        finally:
            self.start()


@contextmanager
def postgres_server(port, flags=POSTGRES_FLAGS):
    with Postgres(port, flags) as server:
        server.create()
        server.start()
        yield server


@contextmanager
def redis_server(port=None):
    """It saves nothing, and is killed at the end."""
    port = port or free_port()
    command = [
        program("redis-server", "valkey-server"),
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--save",
        "",
    ]
    with (
        running(command, signal.SIGKILL, stdout=subprocess.DEVNULL),
        redis.Redis("127.0.0.1", port) as client,
    ):
        wait_for(client.ping, "Redis", [redis.ConnectionError])
        yield f"redis://127.0.0.1:{port}/0"
