"""The totals that ordinary play keeps are those that the whole history gives, and it never reads that."""

from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.campaign.deals import FreeEntry, enter_deal
from league.ledger.rebuilding import compute_totals, stale_values
from league.models import Team
from tests.battles import CAPTURED, DEAD, Sequence, agreed, band, conflicts, side
from tests.campaign import Campaign
from tests.factories import UserFactory, fixture, knight_of


def stale(season):
    _, held = compute_totals(list(Team.objects.filter(season=season)))
    return {str(row): values for row in held if (values := stale_values(row, held))}


def without_rebuilding():
    return patch(
        "league.ledger.rebuilding.compute_totals", side_effect=AssertionError("The history was read.")
    )


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_running_totals_equal_a_rebuild_after_every_move_of_a_random_campaign(seed):
    campaign = Campaign(seed)
    chance, coached, npcs = campaign.chance, campaign.coached, campaign.npcs
    moves = [
        *[lambda: campaign.battle(coached, falls=0.4), campaign.free_captives] * 2,
        *[lambda: campaign.simulate(npcs, "battle")] * 2,
        lambda: campaign.simulate([coached[1], npcs[1]], "joust", war=True),
        lambda: campaign.simulate([coached[0], npcs[0]], "slam"),
        lambda: campaign.simulate(npcs, "quidditch"),
    ]
    for move in chance.sample(moves, len(moves)):
        with without_rebuilding():
            move()
        assert stale(campaign.season) == {}
    # A ransom that reaches an NPC team after it has spent its gold is a correction, and may rebuild.
    campaign.battle([coached[0], npcs[0]], falls=0.3)
    assert stale(campaign.season) == {}


def test_a_leaders_death_and_a_capture_are_added_without_a_rebuild(db):
    campaign = Campaign(0)
    a, b = campaign.coached
    battle = fixture(a, b, game="battle")
    with without_rebuilding():
        agreed(battle, side("win", (1, 1, 1)), side("", (2, 0, 2)))
        Sequence(battle, a).answer(DEAD)
        Sequence(battle, b).answer(CAPTURED)
    assert (a.knights.get(leader_now=True).status, knight_of(b, 2).status) == ("active", "captive")
    assert stale(campaign.season) == {}
    with without_rebuilding():
        campaign.free_captives()
    assert knight_of(b, 2).status != "captive"
    assert stale(campaign.season) == {}


def test_an_advance_does_not_lift_a_value_that_an_injury_took_below_its_floor(season, organiser):
    a, b = (band(season, name, knights=[{"xp": 1}] * 4, coach=UserFactory(password=None)) for name in "AB")
    enter_deal(team=a, deal=FreeEntry("Cursed", knight=knight_of(a), changes={"A": -1}), by=organiser)
    battle = fixture(a, b, game="battle")
    agreed(battle, side(""), side("win"))
    Sequence(battle, a).answer([3, 3], [6])
    assert (knight_of(a).raised, knight_of(a).in_round(None).profile.A) == (["A"], 1)
    assert stale(season) == {}


def test_playing_with_a_game_to_miss_still_shows_as_a_conflict(season, organiser):
    a, b = (band(season, name, coach=UserFactory(password=None)) for name in "AB")
    enter_deal(team=a, deal=FreeEntry("Hurt", knight=knight_of(a), misses=1), by=organiser)
    agreed(fixture(a, b, game="battle"), side("win"), side())
    assert conflicts(a) == ["A 1 played in round 1, with a game to miss."]


def test_a_later_battle_takes_no_more_queries_than_the_first(season):
    a, b = (band(season, name, coach=UserFactory(password=None)) for name in "AB")
    counts = []
    for _ in range(3):
        battle = fixture(a, b, game="battle")
        with CaptureQueriesContext(connection) as queries:
            agreed(battle, side("win"), side())
        counts.append(len(queries))
    assert len(set(counts)) == 1
