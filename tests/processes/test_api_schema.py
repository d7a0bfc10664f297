"""Schemathesis finds no server error, and no departure from the schema."""

import re

import pytest

from tests.fuzzing.running import ROOT, ServedLeague
from tests.installation import Installation

# The reads that the league has something for. One that only ever refused would have had no body checked.
STOCKED = re.compile(r"GET /api/v1/(\w+/(\{\w+\}/((standings|leaders|forecast|record)/)?)?)?")


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("fuzzed")) as installation:
        yield ServedLeague(installation)


@pytest.mark.parametrize(
    ("as_coach", "phases"), [(False, "examples,fuzzing"), (True, "examples,coverage,fuzzing")]
)
def test_every_route_keeps_to_the_schema(league, as_coach, phases):
    outcome = league.fuzz(
        "--phases", phases, "--max-examples", 8, "--seed", 1, "--no-shrink", as_coach=as_coach
    )
    assert outcome.passed, outcome.output
    assert [route for route, statuses in outcome.statuses.items() if not statuses] == []
    if as_coach:
        stocked = [route for route in outcome.statuses if STOCKED.fullmatch(route)]
        writes = (route for route in league.league["writes"] if route.startswith(("POST", "PUT")))
        stocked += [route.replace(" ", f" {ROOT}") for route in writes]
        assert [route for route in stocked if min(outcome.statuses[route]) >= 300] == []
