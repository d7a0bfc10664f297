"""The wheel, an install from git, and what the Dockerfile and the compose file run, as plain processes."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urljoin

import psycopg
import pytest
import yaml

from matches.site.manual.files import served_files
from tests.deployment import (
    PACKAGES,
    ROOT,
    Proxy,
    Visitor,
    attempt,
    become_organiser,
    check_proxying,
    clean_env,
    copy_source,
    download_backup,
    moved,
    run,
)
from tests.servers import free_port, postgres_server, postgres_url, program, redis_server, running, wait_for

STATIC = re.compile(r'"(/static/[^"]+)"')
IMPORTED = {
    "js": re.compile(r'^(?:import|export|\}) (?:.*from )?"(\.[^"]+)";', re.MULTILINE),
    "css": re.compile(r"""(?:url\(["']?|@import ["'])(?!data:)([\w./-]+\.\w+)"""),
}


def instructions(word):
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    return [line.removeprefix(f"{word} ") for line in lines if line.startswith(f"{word} ")]


class Image:
    """The Dockerfile's wheel, installed by its own commands from the files that .dockerignore lets in."""

    def __init__(self, folder):
        source, context = copy_source(folder), folder / "src"
        context.mkdir()
        for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
            for path in list(source.glob(name)):
                path.rename(context / path.name)
        self.venv = folder / "venv"
        places = {"/src": context, "/wheels": folder / "wheels", "/opt/tiltyard": self.venv}
        *steps, account = instructions("RUN")
        assert account.startswith("useradd")
        for step in steps:
            run(moved(step, places | {"python -m": f"{sys.executable} -m"}), shell=True, cwd=folder)
        shutil.rmtree(context)
        self.settings = dict(moved(line, places).split("=") for line in instructions("ENV"))
        self.settings["PATH"] = self.settings["PATH"].replace("$PATH", "/usr/bin:/bin")
        self.entry, self.command = (json.loads(instructions(word)[0]) for word in ("ENTRYPOINT", "CMD"))
        self.check = json.loads(instructions("HEALTHCHECK")[0].partition("CMD")[2])

    def is_healthy(self, port):
        check = [word.replace("8000", str(port)) for word in self.check]
        return attempt(check, env=clean_env(**self.settings)).returncode == 0


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return Image(tmp_path_factory.mktemp("image"))


def on_loopback(command, port):
    return [moved(word, {"0.0.0.0": "127.0.0.1", "8000": port}) for word in command]


@contextmanager
def logged(command, log, settings):
    with log.open("w") as file:
        options = {"env": clean_env(**settings), "cwd": log.parent, "stderr": subprocess.STDOUT}
        with running(command, stdout=file, **options) as process:
            if "serve" in command:
                wait_for(lambda: "Ctrl+C" in log.read_text() or process.poll() is not None, "serve")
            assert process.poll() is None, log.read_text()
            yield
    assert "Traceback" not in log.read_text(), log.read_text()


def files_in(folder):
    """Nothing of `__pycache__`, where a running process writes each file under a passing name first."""
    found = (path for package in PACKAGES for path in (folder / package).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder) for path in found if path.parent.name != "__pycache__"}


def check_demo(venv, port):
    assert files_in(next(venv.glob("lib/*/site-packages"))) == files_in(ROOT)
    visitor = Visitor(f"http://127.0.0.1:{port}")
    table = "/api/v1/seasons/demo/standings/"
    assert min(row["played"] for row in visitor.get(table).json()["standings"]) >= 3

    played = visitor.get("/api/v1/fixtures/?season=demo&status=played").json()["results"]
    replays = {fixture["game"]: f"/fixtures/{fixture['id']}/" for fixture in played}
    pages = ["/", "/seasons/demo/", "/seasons/demo/embed/", "/feuds/", "/api/v1/docs/", "/admin/login/"]
    manual = [*served_files(), "/manual/?q=wyrdstone"]
    waiting, seen = (
        [*pages, "/catalogue/", "/seasons/the-city-of-the-damned/map/", *manual, *replays.values()],
        set(),
    )
    while waiting:
        seen.add(path := waiting.pop())
        reply = visitor.get(path)
        assert reply.status_code == 200, path
        pattern = IMPORTED.get(path.rpartition(".")[2]) if path.startswith("/static/") else STATIC
        named = {urljoin(path, name) for name in pattern.findall(reply.text)} if pattern else set()
        waiting += named - seen - set(waiting)
    assert {"/static/site/replay/svg.js", "/static/site/boards/joust.js", "/static/site/skyline.svg"} <= seen
    assert any(path.endswith(".woff2") for path in seen)


def test_the_wheel_serves_the_demo_outside_the_checkout(image, tmp_path):
    port = free_port()
    command = [*image.entry, *on_loopback(image.command, port), "--demo"]
    with logged(command, tmp_path / "log", image.settings | {"TILTYARD_DATA": str(tmp_path / "data")}):
        check_demo(image.venv, port)
        assert image.is_healthy(port)


def test_the_wheel_brings_no_test_tools(image):
    installed = {path.name for path in image.venv.glob("lib/*/site-packages/*")}
    assert "django" in installed
    assert not installed & {"pytest", "pytest_django", "factory", "faker"}


def test_an_install_from_git_serves_the_demo_and_keeps_its_data_at_home(tmp_path):
    git, source, venv = program("git"), copy_source(tmp_path), tmp_path / "venv"
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message", "All"]):
        run([git, *step], cwd=source)
    run([sys.executable, "-m", "venv", venv])
    run([venv / "bin/pip", "install", f"git+{source.as_uri()}"], cwd=tmp_path)
    shutil.rmtree(source)
    port = free_port()
    command = [venv / "bin/tiltyard", "serve", "--demo", "--port", str(port)]
    with logged(command, tmp_path / "log", {"HOME": str(tmp_path)}):
        check_demo(venv, port)
    assert (tmp_path / ".tiltyard/tiltyard.sqlite3").exists()


def create_database(port, user, password):
    """As the postgres image does, with a password asked of every connection."""
    with psycopg.connect(postgres_url(port, "postgres"), autocommit=True) as admin:
        admin.execute(psycopg.sql.SQL(f"CREATE USER {user} PASSWORD {{}}").format(password))
        admin.execute(f"CREATE DATABASE {user} OWNER {user}")
        rules = Path(admin.execute("SHOW hba_file").fetchone()[0])
        rules.write_text(f"host all {user} all scram-sha-256\n{rules.read_text()}")
        admin.execute("SELECT pg_reload_conf()")


def test_the_compose_files_processes_play_a_season_behind_caddy(image, tmp_path):
    proxy, port, database = Proxy(tmp_path), free_port(), free_port()
    dotenv = {"TILTYARD_URL": proxy.site, "POSTGRES_PASSWORD": "p@ss/word"}
    with ExitStack() as stack:
        places = {
            "redis://redis:6379/0": stack.enter_context(redis_server()),
            "postgres:5432": f"127.0.0.1:{database}",
            "web:8000": f"127.0.0.1:{port}",
            "172.16.0.0/12": "127.0.0.1",
        }
        text = re.sub(r"\$\{(\w+):\?.*?\}", lambda name: dotenv[name[1]], (ROOT / "compose.yaml").read_text())
        services = yaml.safe_load(moved(text, places))["services"]
        stack.enter_context(postgres_server(database))
        given = services["postgres"]["environment"]
        create_database(database, given["POSTGRES_USER"], given["POSTGRES_PASSWORD"])

        def settings(name):
            assert services[name]["volumes"] == [f"data:{image.settings['TILTYARD_DATA']}"]
            data = {"TILTYARD_DATA": str(tmp_path / "data")}
            return image.settings | dotenv | services[name]["environment"] | data

        # The first two are not waited for, so all three meet an empty database.
        for name in ("worker", "beat", "web"):
            command = [*image.entry, *on_loopback(services[name]["command"], port)]
            stack.enter_context(logged(command, tmp_path / f"{name}.log", settings(name)))
        shipped = ROOT / services["proxy"]["volumes"][0].partition(":")[0]
        (caddyfile := tmp_path / "Caddyfile").write_text(proxy.options + shipped.read_text())
        stack.enter_context(proxy.running(caddyfile, **services["proxy"]["environment"]))

        env = clean_env(**settings("web"))
        organiser = become_organiser(proxy, (tmp_path / "web.log").read_text())
        run([*image.entry, "demo", "--teams", "4", "--games", "joust", "--due"], env=env)
        table = "/api/v1/seasons/demo/standings/"
        wait_for(
            lambda: {row["played"] for row in organiser.get(table).json()["standings"]} == {3}, "the end"
        )
        check_proxying(proxy)
        assert download_backup(organiser)
        assert image.is_healthy(port)
        check_bodies(proxy.visitor(), Visitor(f"http://127.0.0.1:{port}"))
        web = [*image.entry, *on_loopback(services["web"]["command"], port)]
        assert f"Cannot listen on 127.0.0.1, port {port}" in attempt(web, env=env).stdout
        assert "--processes needs REDIS_URL" in attempt(web, env=env | {"REDIS_URL": ""}).stdout

        with psycopg.connect(postgres_url(database, "postgres")) as admin:
            held = admin.execute("SELECT count(*) FROM pg_stat_activity WHERE usename = 'tiltyard'")
            # Four threads in each of two processes, two workers, a backup that may be ending,
            # and the one by which each of the three commands shows `restore` that it runs.
            assert held.fetchone()[0] <= 14


def test_the_compose_file_lets_the_proxy_see_an_ipv6_visitors_own_address():
    compose = yaml.safe_load((ROOT / "compose.yaml").read_text())
    networks = compose["services"]["proxy"].get("networks", ["default"])
    assert all(compose["networks"][name]["enable_ipv6"] for name in networks)


def check_bodies(visitor, direct):
    """Granian hands on a body of unstated length as it comes, and of any size."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', visitor.get("/admin/login/").text)[1]
    headers = {"Origin": visitor.site, "Content-Type": "application/x-www-form-urlencoded"}
    parts = iter([b"username=stranger&password=wrong&", b"csrfmiddlewaretoken=", token.encode()])
    assert 'value="stranger"' in visitor.post("/admin/login/", data=parts, headers=headers).text
    too_much = iter([b"x" * (40 * 1024 * 1024 + 1)])
    assert direct.post("/healthz", data=too_much).status_code == 413
