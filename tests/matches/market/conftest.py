import pytest

from league.campaign.deals import FreeEntry, enter_deal
from tests.battles import now
from tests.listed_teams import fought, listed_team


@pytest.fixture
def band(season, owner, organiser):
    """A captain, a champion and two warriors, with 200 gold."""
    team = listed_team(season, "reiklanders", "Mercenary Captain", "Champion", ("Warrior", 2), coach=owner)
    enter_deal(team=team, deal=FreeEntry("Dues", gold=200 - team.gold), by=organiser)
    return now(team)


@pytest.fixture
def after(band, blues):
    """At the trading post, with a shard that it has not sold."""
    return fought(band, blues).answer([1, 2], 0)
