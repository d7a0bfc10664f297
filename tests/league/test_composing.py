from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from league.composing import MOST_IDS, composed_once
from league.models import Knight
from tests.factories import KnightFactory, TeamFactory


def knights_but(teams, name):
    """The ids are used twice, with another parameter between."""
    knights = Knight.objects.filter(team__in=teams).exclude(name=name).filter(team__pk__in=teams)
    return knights.select_related("team").order_by("pk")


def seen(knights):
    return [(knight.name, knight.skills, knight.team.name) for knight in knights]


@pytest.fixture
def teams(season):
    teams = TeamFactory.create_batch(MOST_IDS + 1, season=season)
    for team in teams:
        KnightFactory(team=team, name="Odo")
        KnightFactory(team=team, skills=[f"Skill of {team.name}"])
    return [team.pk for team in teams]


@pytest.mark.parametrize("count", [0, 1, 2, MOST_IDS, MOST_IDS + 1])
def test_the_rows_are_those_of_the_plain_query(teams, count):
    read = composed_once(knights_but)
    for ids in (teams[:count], teams[::-1][:count]):
        for name, each in (("Odo", 1), ("100% '%s'", 2)):
            assert seen(read(ids, name)) == seen(knights_but(ids, name))
            assert len(read(ids, name)) == each * count


def test_a_query_is_built_once_and_reads_the_database_each_time(teams, django_assert_num_queries):
    built = []

    @composed_once
    def names(ids):
        built.append(ids)
        return Knight.objects.filter(team__in=ids, name__startswith="O").values_list("name", flat=True)

    assert names(teams[:1]) == ["Odo"]
    Knight.objects.filter(team=teams[0], name="Odo").update(name="Osric")
    with django_assert_num_queries(2):
        assert (names(teams[:1]), names(teams[1:2])) == (["Osric"], ["Odo"])
    assert len(built) == 1


@pytest.mark.django_db(transaction=True)
def test_each_thread_reads_its_own_ids_on_its_own_connection(teams):
    read = composed_once(knights_but)

    def teams_read(team):
        try:
            return {knight.team_id for _ in range(20) for knight in read([team], "Odo")}
        finally:
            connection.close()

    read(teams[:1], "Odo")
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(teams_read, teams)) == [{team} for team in teams]
