"""The product's settings, kept away from any real installation.

With TILTYARD_TEST_POSTGRES=1 the tests' database is on a PostgreSQL server that `conftest` starts.
"""

import os
import sys
from tempfile import TemporaryDirectory

from tests.servers import free_port, postgres_url

# Each of the hundreds of processes that the tests start would otherwise compile the whole project.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

_data = TemporaryDirectory(prefix="tiltyard-tests-")
os.environ["TILTYARD_DATA"] = _data.name
for _name in (
    "DATABASE_URL",
    "REDIS_URL",
    "TILTYARD_BACKUPS",
    "TILTYARD_BACKUPS_KEPT",
    "TILTYARD_DEBUG",
    "TILTYARD_HOSTS",
    "TILTYARD_PRIVATE_WEBHOOKS",
    "TILTYARD_PROXIES",
    "TILTYARD_URL",
    "EMAIL_URL",
    "EMAIL_FROM",
):
    os.environ.pop(_name, None)
# Every test comes from one address. Those that are about the limits set their own.
os.environ["TILTYARD_READ_LIMIT"] = os.environ["TILTYARD_WRITE_LIMIT"] = "0"
POSTGRES_PORT = free_port()
if os.environ.get("TILTYARD_TEST_POSTGRES"):
    os.environ["DATABASE_URL"] = postgres_url(POSTGRES_PORT, "league")

from league.project.settings import *  # noqa: E402, F403

if "sqlite" in DATABASES["default"]["ENGINE"]:  # noqa: F405
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Look for a static file when it is asked for, rather than index them all for each test's client.
WHITENOISE_AUTOREFRESH = True
