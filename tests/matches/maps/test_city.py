from itertools import combinations
from xml.dom.minidom import parseString

import pytest

from league.campaign.city.names import FEWEST_DISTRICTS, MOST_DISTRICTS, characters_of
from league.campaign.city.plan import Plan
from league.campaign.city.shapes import area, inside
from league.campaign.maps import draw_map, remove_map, remove_territory
from league.errors import LeagueError
from league.models import SeasonMap
from matches.schedule.rollover import end_season, roll_over
from matches.standings.factions import set_factions
from rules.engine.dice import Dice
from tests.factories import SeasonFactory
from tests.maps import bands, beats, give, holders, mapped

pytestmark = pytest.mark.clause("W24")


@pytest.mark.parametrize("count", [FEWEST_DISTRICTS, 7, 12, 23, MOST_DISTRICTS])
def test_a_city_of_any_size_is_of_named_districts_that_all_join_up(count):
    for seed in range(3):
        plan = Plan(dice := Dice(seed), count)
        districts, reached = plan.districts, {0}
        for _ in districts:
            reached |= {other for at in reached for other in districts[at].neighbours}
        assert len(reached) == len({each.name for each in characters_of(districts, dice)}) == count
        assert not any(inside(a.ground, b.middle) for a, b in combinations(districts, 2))
        assert min(area(each.ground) for each in districts) > area(plan.wall) / count / 3


def test_a_secret_gives_one_city_and_drawing_again_gives_another_until_it_is_played_on(db):
    def drawn(season):
        draw_map(season=season, districts=8, by=None)
        season.refresh_from_db()
        return SeasonMap.objects.get(season=season).drawing, list(
            season.territories.values("name", "outline")
        )

    season, twin = SeasonFactory(), SeasonFactory()
    first = drawn(season)
    assert parseString(first[0]).documentElement.tagName == "svg"
    assert drawn(twin) == first != drawn(season)
    assert all(each.benefit.words and each.neighbours.exists() for each in season.territories.all())

    give(territory := season.territories.first(), *bands(season, "A"))
    for change in (lambda: drawn(season), lambda: remove_map(season=season, by=None)):
        with pytest.raises(LeagueError, match="given or fought over"):
            change()
    with pytest.raises(LeagueError, match="given or fought over"):
        remove_territory(territory=territory, by=None)
    remove_map(season=twin, by=None)
    twin.refresh_from_db()
    assert (twin.has_map, twin.territories.count(), season.territories.count()) == (False, 0, 8)


def test_the_next_season_has_the_same_map_and_factions_and_nobody_holds_anything(db):
    season, (a, b), (mint, _) = mapped("AB", Mint={"gold": 10}, Docks={})
    set_factions(season=season, factions={a: "Order"}, by=None)
    beats(a, b, mint)
    end_season(season=season, by=None)
    new = roll_over(season=season, teams=[a, b], name="Next", by=None)
    assert (holders(season), holders(new)) == ({"Mint": "A"}, {})
    assert list(new.territories.values_list("name", "gold", "neighbours__name")) == [
        ("Mint", 10, "Docks"),
        ("Docks", 0, "Mint"),
    ]
    assert SeasonMap.objects.get(season=new).picture.season == new
    assert new.entries.get(team=a).faction == "Order"
