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


@pytest.mark.parametrize(("as_coach", "examples"), [(False, 2), (True, 6)])
def test_every_route_keeps_to_the_schema(league, as_coach, examples):
    """The phases of boundary values and of linked calls take minutes, and are in `tests.bench.api_fuzz`."""
    options = ("--phases", "examples,fuzzing", "--max-examples", examples, "--seed", 1, "--no-shrink")
    outcome = league.fuzz(*options, as_coach=as_coach)
    assert outcome.passed, outcome.output
    assert [route for route, statuses in outcome.statuses.items() if not statuses] == []
    if as_coach:
        stocked = [route for route in outcome.statuses if STOCKED.fullmatch(route)]
        writes = (route for route in league.league["writes"] if route.startswith(("POST", "PUT")))
        stocked += [route.replace(" ", f" {ROOT}") for route in writes]
        assert [route for route in stocked if min(outcome.statuses[route]) >= 300] == []
