"""The install script, run with its paths moved into a folder, and with stand-ins for apt and systemd."""

import getpass
import os
import re
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.deployment import (
    PACKAGES,
    ROOT,
    Proxy,
    attempt,
    become_organiser,
    check_proxying,
    clean_env,
    copy_source,
    download_backup,
    moved,
    run,
)
from tests.servers import free_port, is_root, program, wait_for

FOLDERS = ("/etc/", "/opt/", "/var/", "/usr/local/")
STAND_INS = {
    "apt-get": "",
    "useradd": "exit 1",
    "journalctl": '[ "$1" = --sync ] || cat "$FOLDER/journal"',
    # It runs the unit's own command, in a process group that the test can end.
    "systemctl": """
case "$*" in
"start tiltyard")
    command=$(sed -n 's/^ExecStart=//p' "$FOLDER/etc/systemd/system/tiltyard.service")
    setsid $command >"$FOLDER/journal" 2>&1 &
    echo $! >"$FOLDER/pid" ;;
"stop tiltyard")
    [ -e "$FOLDER/pid" ] || exit 0
    kill "$(cat "$FOLDER/pid")"
    while grep -qs tiltyard "/proc/$(cat "$FOLDER/pid")/cmdline"; do sleep 0.1; done
    rm "$FOLDER/pid" ;;
*) echo "$*" >>"$FOLDER/asked" ;;
esac""",
}
OTHER_SITE = 'http:// {\n    respond "Another site"\n}\n'
HARMFUL_MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    atomic = False
    dependencies = [("matches", "{last}")]
    operations = [migrations.RunSQL("DELETE FROM django_session"), migrations.RunSQL("NO SUCH THING")]
"""


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.source = copy_source(folder)
        places = {path: f"{folder}{path}" for path in FOLDERS} | {
            "8117": free_port(),
            "account=tiltyard": f"account={'nobody' if is_root() else getpass.getuser()}",
        }
        for file in (self.source / "scripts/server").iterdir():
            file.write_text(moved(file.read_text(), places))
        for path in ("etc/caddy", "etc/systemd/system", "usr/local/bin", "stand-ins"):
            (folder / path).mkdir(parents=True)
        for name, body in STAND_INS.items():
            (folder / "stand-ins" / name).write_text(f"#!/bin/sh\n{body}\n")
            (folder / "stand-ins" / name).chmod(0o755)
        path = f"{folder}/stand-ins:{folder}/usr/local/bin:{os.environ['PATH']}:/usr/sbin:/sbin"
        self.env = clean_env(PATH=path, FOLDER=str(folder))
        # The service's account may not write beside the modules, so it would compile them at every start.
        del self.env["PIP_NO_COMPILE"]

    def install(self, *arguments):
        return attempt([self.source / "scripts/server/install", *arguments], env=self.env)

    def run(self, *command):
        return run(command, env=self.env)

    def keep_libraries(self):
        """So that an upgrade need install only Tiltyard, which takes a fraction of the time."""
        installed = next(self.releases.pop().glob("lib/*/site-packages"))
        own = [*PACKAGES, "pip", *(path.name for path in installed.glob("tiltyard-*"))]
        kept = self.folder / "libraries"
        shutil.copytree(
            installed, kept, copy_function=os.link, ignore=lambda at, _: own if Path(at) == installed else []
        )
        self.env["PYTHONPATH"] = str(kept)

    @property
    def releases(self):
        return {path.resolve() for path in (self.folder / "opt/tiltyard/releases").iterdir()}


@pytest.fixture
def server():
    program("curl")
    ready = "import ensurepip, sys; sys.exit(sys.version_info < (3, 11))"
    if not shutil.which("apt-get") or attempt(["/usr/bin/python3", "-c", ready]).returncode:
        pytest.skip("this is not Debian with python3-venv")
    # Not pytest's own folder, which the service's account could not enter.
    with TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        try:
            yield Server(folder)
        finally:
            with suppress(FileNotFoundError, ProcessLookupError):
                os.killpg(int((folder / "pid").read_text()), signal.SIGKILL)


def test_a_club_installs_signs_in_backs_up_and_upgrades_over_https(server):
    proxy, etc = Proxy(server.folder), server.folder / "etc"
    caddyfile, settings = etc / "caddy/Caddyfile", etc / "tiltyard.conf"
    caddyfile.write_text(proxy.options + OTHER_SITE)
    for mistake in ([], ["our league"], ["example.org/league"]):
        assert "Give the site's name" in server.install(*mistake).stdout
    assert not settings.exists()

    done = server.install(f"https://{proxy.name.upper()}/")
    assert done.returncode == 0, done.stdout
    assert "enable --quiet tiltyard caddy" in (server.folder / "asked").read_text()
    assert settings.stat().st_mode & 0o007 == 0
    with proxy.running(caddyfile):
        organiser = become_organiser(proxy, done.stdout)
        server.run("tiltyard", "demo", "--teams", "2", "--games", "joust", "--due")
        check_proxying(proxy)
        assert organiser.get(f"http://127.0.0.1:{proxy.plain_port}/").text == "Another site"
        (backup := server.folder / "downloaded").write_bytes(download_backup(organiser))

        assert "found no difference" in server.run("tiltyard", "restore", backup, "--dry-run")
        elsewhere = server.env | {"TILTYARD_DATA": "trial"}
        assert (
            "always acts on" in attempt(["tiltyard", "restore", backup, "--overwrite"], env=elsewhere).stdout
        )
        (home := server.folder / "home").mkdir(mode=0o500)
        refusal = attempt(["tiltyard", "backup", "league.backup"], env=server.env, cwd=home).stdout
        assert "Permission denied. The account that Tiltyard runs as cannot reach it." in refusal

        server.keep_libraries()
        # An upgrade that fails half way puts back both the release and the rows.
        before, migrations = server.releases, server.source / "matches/migrations"
        last = max(migrations.glob("0*.py")).stem
        (migrations / "9999_harmful.py").write_text(HARMFUL_MIGRATION.format(last=last))
        assert "The one before it has been put back" in server.install().stdout
        assert server.releases == before
        wait_for(lambda: organiser.get("/healthz").ok, "the old release")
        assert organiser.get("/admin/").url == f"{proxy.site}/admin/"

        (migrations / "9999_harmful.py").unlink()
        (server.source / "league/static/league/new.css").write_text("a {}")
        settings.write_text(
            settings.read_text() + "TILTYARD_READ_LIMIT=77\nEMAIL_FROM=Ö's $club <a@b.example>"
        )
        done = server.install()
        assert done.stdout.endswith(f"Tiltyard is running at {proxy.site}/\n"), done.stdout
        assert len(server.releases - before) == len(server.releases) == 1
        assert caddyfile.read_text().count("import tiltyard.caddy") == 1
        assert organiser.get("/static/league/new.css").text == "a {}"
        assert organiser.get("/admin/").url == f"{proxy.site}/admin/"
        assert organiser.get("/api/v1/seasons/demo/").headers["RateLimit-Limit"] == "77"
        assert "Traceback" not in (server.folder / "journal").read_text()

    server.run("systemctl", "stop", "tiltyard")
    assert "Restored 1 season, 2 teams and 1 account" in server.run(
        "tiltyard", "restore", backup, "--overwrite"
    )
    settings.write_text("EMAIL_URL smtp://user:secret@host\n")
    refusal = attempt(["tiltyard", "check"], env=server.env).stdout
    assert refusal.endswith("the line that begins with EMAIL_URL must look like NAME=value.\n")


def test_the_scripts_name_no_folder_that_the_test_does_not_move():
    for name in ("install", "tiltyard", "tiltyard.service"):
        text = (ROOT / "scripts/server" / name).read_text()
        paths = set(re.findall(r"(?<![\w\"'|}./$-])/[a-z]+/[\w./-]*", text))
        read_only = ("/bin/sh", "/dev/null", "/usr/bin/python3", "/usr/sbin/nologin")
        assert paths
        assert [path for path in paths if not path.startswith(FOLDERS + read_only)] == []
