"""A game is one folder and one line in the registry."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.installation import Installation

ROOT = Path(__file__).parents[2]
VISIT = """
import io, json, django
django.setup()
from django.core.management import call_command
from django.test import Client
from league.models import Deed, Season, User
from matches.schedule.presets import PRESETS

call_command("makemigrations", "--check", "--dry-run", verbosity=0)
call_command("demo", "--due", "--teams", "3", "--seed", "1", stdout=io.StringIO())
season, client = Season.objects.get(), Client()
season.rounds.filter(number__gt=1).delete()
call_command("resolve", stdout=io.StringIO())
call_command("verify", stdout=io.StringIO())
client.force_login(User.objects.create_superuser("organiser"))
deed = Deed.objects.get(kind="smash")
pages = {
    "fixture": f"/fixtures/{deed.cause.fixture_id}/",
    "knight": f"/knights/{deed.knight_id}/",
    "leaders": "/api/v1/seasons/demo/leaders/",
    "chronicle": "/seasons/demo/chronicle/",
    "admin": f"/admin/league/season/{season.pk}/change/",
    "schema": "/api/v1/schema/",
}
seen = {name: client.get(path).text for name, path in pages.items()}
print(json.dumps(seen | {"festival": [step.game for step in PRESETS["festival"].steps()]}))
"""


@pytest.mark.slow
def test_a_new_game_reaches_the_demo_the_presets_the_pages_the_admin_and_the_api(tmp_path):
    rules = Path(shutil.copytree(ROOT / "rules", tmp_path / "rules"))
    (rules / "conkers").mkdir()
    shutil.copy(ROOT / "tests/rules/toy_game.py", rules / "conkers/__init__.py")
    registry = (rules / "registry.py").read_text(encoding="utf-8")
    (rules / "registry.py").write_text(
        registry.replace("FOLDERS = (", 'FOLDERS = ("conkers", '), encoding="utf-8"
    )

    env = Installation(tmp_path / "data").migrated().env
    env |= {"PYTHONPATH": str(ROOT), "DJANGO_SETTINGS_MODULE": "league.project.settings"}
    done = subprocess.run(
        [sys.executable, "-c", VISIT], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout.splitlines()[-1])

    board = next(each for each in json.loads(seen["leaders"])["boards"] if each["key"] == "smashes")
    assert [leader["count"] for leader in board["leaders"]] == [1]
    assert "conkers" in seen["festival"]
    for page, words in (
        ("fixture", "swings true."),
        ("knight", "Conkers smashed"),
        ("knight", "mashed the conker of"),
        ("chronicle", "The chestnuts were strung."),
        ("chronicle", "the Dead Orchard"),
        ("chronicle", ">shelled<"),
        ("admin", 'value="conkers"'),
        ("admin", "Pickled in vinegar"),
        ("schema", "- conkers"),
    ):
        assert words in seen[page], page
