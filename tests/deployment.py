"""What the tests of installing share: a copy of the source, Caddy on loopback, and a first visit."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from requests.adapters import HTTPAdapter

from tests.servers import PATIENCE_SECONDS, free_port, program, running, wait_for

ROOT = Path(__file__).parents[1]
PACKAGES = ("api", "league", "matches", "rules")
PASSWORD = "a long password"
# With no more than this, Caddy asks no authority for a certificate, and changes nothing outside its folder.
CADDY_ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    http_port {port}
}}
"""


def clean_env(**settings):
    """Nothing of this checkout or of its tests. Compiling every module would double an install's time."""
    own = ("TILTYARD_", "DJANGO_", "PYTHON", "DATABASE_URL", "REDIS_URL", "VIRTUAL_ENV")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    # For pip, a false value of a `NO_` option is what turns the thing off.
    return kept | {"PIP_NO_COMPILE": "0", **settings}


def attempt(command, **options):
    options = {"env": clean_env(), "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
    return subprocess.run(command, text=True, timeout=10 * PATIENCE_SECONDS, check=False, **options)


def run(command, **options):
    done = attempt(command, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def copy_source(folder):
    """The checkout as it stands, for pip to build in."""
    download = [sys.executable, "-m", "pip", "download", "--retries=1", "--no-deps", "setuptools"]
    if attempt(download, cwd=folder).returncode:
        pytest.skip("pip can reach no packages")
    left_out = shutil.ignore_patterns(".venv", ".git", ".*_cache", ".env", "__pycache__", "*.egg-info")
    own = ("build", "data", "dist")
    return shutil.copytree(
        ROOT,
        folder / "source",
        ignore=lambda at, names: [*left_out(at, names), *(own if Path(at) == ROOT else ())],
    )


def moved(text, places):
    """With each path or address of a real server replaced by the test's own."""
    return re.sub("|".join(map(re.escape, places)), lambda found: str(places[found[0]]), text)


class FromAddress(HTTPAdapter):
    def __init__(self, address):
        self.address = address
        super().__init__()

    def init_poolmanager(self, *args, **options):
        super().init_poolmanager(*args, source_address=(self.address, 0), **options)


class Visitor(requests.Session):
    def __init__(self, site, authority=True, address="127.0.0.1"):
        super().__init__()
        self.site, self.verify, self.trust_env = site, authority, False
        self.mount("https://", FromAddress(address))

    def request(self, method, url, **options):
        url = self.site + url if url.startswith("/") else url
        return super().request(method, url, timeout=PATIENCE_SECONDS, **options)

    def submit(self, url, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(url).text)[1]
        reply = self.post(url, data={"csrfmiddlewaretoken": token, **fields}, headers={"Origin": self.site})
        assert [step.status_code for step in (*reply.history, reply)] == [302, 200], reply.text
        return reply


class Proxy:
    def __init__(self, folder):
        self.caddy, self.folder = program("caddy"), folder / "caddy"
        self.name, self.plain_port = f"localhost:{free_port()}", free_port()
        self.site = f"https://{self.name}"
        self.options = CADDY_ON_LOOPBACK.format(port=self.plain_port)

    def visitor(self, address="127.0.0.1"):
        return Visitor(self.site, str(self.folder / "caddy/pki/authorities/local/root.crt"), address)

    @contextmanager
    def running(self, caddyfile, **settings):
        assert caddyfile.read_text().startswith(self.options)
        self.folder.mkdir()
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)) | settings
        with running([self.caddy, "run", "--config", caddyfile], env=env):
            wait_for(lambda: self.visitor().get("/healthz").ok, "Caddy", [OSError])
            yield


def become_organiser(proxy, output):
    """By the link that was printed, and then by the password, as from another browser."""
    link = re.search(rf"{proxy.site}/join/\w+/", output)[0]
    proxy.visitor().submit(link, name="Olga", username="olga", password=PASSWORD, again=PASSWORD)
    organiser = proxy.visitor()
    desk = organiser.submit("/admin/login/", username="olga", password=PASSWORD, next="/admin/")
    assert desk.url == f"{proxy.site}/admin/"
    assert len(organiser.cookies) == 3
    assert all(cookie.secure for cookie in organiser.cookies)
    assert desk.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
    assert "default-src 'none'" in desk.headers["Content-Security-Policy"]
    assert "Content-Encoding" not in desk.headers
    return organiser


def download_backup(organiser):
    page = "/admin/league/backups/"
    organiser.submit(page)
    link = wait_for(lambda: re.search(rf'{page}files/[^"]+', organiser.get(page).text), "a backup")[0]
    reply = organiser.get(link)
    assert reply.ok
    return reply.content


def check_proxying(proxy):
    visitor = proxy.visitor()
    plain = visitor.get(f"http://localhost:{proxy.plain_port}/feuds/?a=1", allow_redirects=False)
    assert (plain.status_code, plain.headers["Location"]) == (308, f"{proxy.site}/feuds/?a=1")
    assert visitor.get("/api/v1/teams/?page_size=1").json()["next"].startswith(f"{proxy.site}/api/")
    assert visitor.get("/static/site/site.css").headers["Content-Encoding"] == "gzip"

    def requests_left(address, headers):
        reply = proxy.visitor(address).get("/api/v1/seasons/", headers=headers)
        return int(reply.headers["RateLimit-Remaining"])

    # Each visitor has one count, whoever they claim to be. Of five requests, one of two processes sees three.
    for address, header in (("127.0.0.2", "X-Forwarded-For"), ("127.0.0.3", "X_Forwarded_For")):
        assert min(requests_left(address, {header: f"10.0.0.{n}"}) for n in range(5)) <= 597, header
    assert requests_left("127.0.0.4", {}) == 599
