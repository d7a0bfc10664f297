import pytest
from django.utils import timezone

from matches.models import Round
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


@pytest.fixture
def open_play(season):
    season.table_games = ["battle", "joust"]
    season.save()
    return Round.objects.create(
        season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True
    )
