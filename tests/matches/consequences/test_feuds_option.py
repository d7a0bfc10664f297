"""Which killings start a blood feud."""

import pytest

from league.models import Deed, Grievance
from matches.schedule.rollover import copy_season
from matches.schedule.starting import create_season
from matches.verifying.checking import verify
from tests.battles import DEAD, Sequence, agreed, corrected, side

pytestmark = pytest.mark.clause("C23")


def choose(season, feuds):
    season.feuds = feuds
    season.save()


def kill_a_hero_and_a_henchman(battle, reds):
    agreed(battle, side("", (2, 1, 1), (3, 1, 1)), side("win"))
    Sequence(battle, reds).answer(DEAD, [1])


def avenged():
    return sorted(Grievance.objects.standing().values_list("victim__number", flat=True))


@pytest.mark.parametrize(
    ("feuds", "later", "victims"), [("any", "off", [2, 3]), ("heroes", "any", [2]), ("off", "any", [])]
)
def test_a_killing_counts_by_the_option_of_its_day(season, battle, reds, organiser, feuds, later, victims):
    choose(season, feuds)
    kill_a_hero_and_a_henchman(battle, reds)
    assert avenged() == victims
    choose(season, later)
    corrected(battle, side("", (2, 1, 2), (3, 1, 2)), side("win"), by=organiser)
    assert avenged() == victims
    assert list(Deed.objects.standing().filter(kind="kill").values_list("knight__number", flat=True)) == [
        2,
        2,
    ]
    assert verify().differences == []


def test_a_mordheim_season_counts_heroes_and_says_so_and_so_does_the_next(season, client):
    mordheim = create_season(preset="mordheim", name="Ruins", places=4, time_zone="UTC", by=None)
    assert (season.feuds, copy_season(season=mordheim, name="More", by=None).feuds) == ("any", "heroes")
    assert client.get("/api/v1/seasons/ruins/").json()["feuds"] == "heroes"
    assert "Only the killing of a hero starts" in client.get("/seasons/ruins/rules/").text
