import pytest

from matches.live.engines import forget_engines
from tests.factories import fixture
from tests.live import LATER, Player, side, start


@pytest.fixture(autouse=True)
def _fresh_process():
    forget_engines()


@pytest.fixture
def reds(season, owner):
    return side(season, "Reds", owner)


@pytest.fixture
def blues(season, rival):
    return side(season, "Blues", rival)


@pytest.fixture
def npcs(season):
    return side(season, "Greys", npc=True)


@pytest.fixture
def red(owner, reds):
    return Player(owner)


@pytest.fixture
def blue(rival, blues):
    return Player(rival)


@pytest.fixture
def begun(red, blue, reds, blues):
    """A fixture between the two coaches, under way. Its dice are the same in every run."""

    def begin(game="joust", at_table=False, **options):
        return start(
            red, blue, fixture=fixture(reds, blues, game=game, due=LATER, **options).pk, at_table=at_table
        )

    return begin
