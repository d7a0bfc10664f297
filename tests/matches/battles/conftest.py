import pytest

from tests.battles import band
from tests.factories import fixture


@pytest.fixture
def reds(season, owner):
    return band(season, "Reds", coach=owner)


@pytest.fixture
def blues(season, rival):
    return band(season, "Blues", coach=rival)


@pytest.fixture
def battle(reds, blues):
    return fixture(reds, blues, game="battle")
