from pathlib import Path

import pytest


@pytest.mark.parametrize("app", ["api", "league", "matches"])
def test_an_app_has_no_more_than_ten_loose_modules(app):
    loose = [path.name for path in (Path(__file__).parents[1] / app).glob("[!_]*.py")]
    assert 0 < len(loose) <= 10, loose
