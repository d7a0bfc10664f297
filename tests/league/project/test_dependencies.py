"""requirements.txt pins everything that is tested, and the wheel asks only for what running needs."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[3]
FOR_TESTS = {"pytest-django", "factory-boy"}


def versions(lines):
    wanted = (Requirement(line) for line in lines if line and not line.startswith("#"))
    return {canonicalize_name(each.name): str(each.specifier) for each in wanted}


CHOSEN, INDIRECT = (
    versions(part.splitlines())
    for part in (ROOT / "requirements.txt").read_text().split("# What those need.")
)
WHEEL = versions(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])


def test_the_wheel_asks_for_the_pinned_versions_of_all_but_the_test_tools():
    assert {name: pin for name, pin in CHOSEN.items() if name not in FOR_TESTS} == WHEEL
    assert all(pin.startswith("==") for pin in (CHOSEN | INDIRECT).values())
    assert set(CHOSEN) >= {"django", "djangorestframework", "celery", "redis", *FOR_TESTS}
