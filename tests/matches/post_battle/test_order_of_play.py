"""A game meets the warband as it stands when it is played, whatever its round."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from league.admin.base import admin_url
from league.campaign.deals import Hiring
from matches.post_battle.sequence import finish
from matches.reports.fixtures import report_open_game
from matches.site.careers import games_of, ratings_after
from tests.admin_forms import said
from tests.battles import DEAD, ROBBED, Sequence, agreed, bought, column, filing, now, side
from tests.factories import fixture, knight_of, reread
from tests.roster_pages import judge, upload
from tests.rules.helpers import knight


@pytest.fixture
def postponed(battle, reds, blues):
    """Round 1, after round 2 has brought the Reds a death, a recruit and a helmet."""
    agreed(second := fixture(reds, blues, game="battle"), side("win", (2, 1, 1)), side())
    after = Sequence(second, reds).answer(DEAD).until("Trading")
    after.deal(Hiring(knight("Veteran", xp=60))).deal(bought(["Helmet"], 10, knight_of(reds)))
    return battle


def test_the_report_form_of_a_postponed_game_has_the_recruit_and_not_the_dead(postponed, owner, signed_in):
    form = signed_in(owner).get(admin_url(postponed, "report")).context["form"]
    assert [int(number) for number, _ in form.fields["out_0"].choices] == [1, 3, 4, 5]
    assert form.initial["absent_0"] == []


def test_a_postponed_game_compares_the_ratings_of_the_day(postponed, reds, blues):
    assert now(reds).rating - now(blues).rating in range(51, 76)
    before = column(blues, "xp_now")
    agreed(postponed, side("win", fielded=[1, 3, 4, 5]), side())
    assert column(blues, "xp_now") == [xp + 2 for xp in before]
    assert (knight_of(reds, 2).xp_now, now(reds).conflicts, now(blues).conflicts) == (0, [], [])


@pytest.mark.slow
def test_a_robbery_in_a_postponed_game_takes_what_was_bought_before_it_and_not_after(postponed, reds):
    agreed(postponed, side("", (1, 1, 1), fielded=[1, 3, 4, 5]), side("win"))
    after = Sequence(postponed, reds).answer(ROBBED).until("Trading")
    assert knight_of(reds).equipment_now == []
    after.deal(bought(["Sword", "Axe"], 15, knight_of(reds)))
    assert (knight_of(reds).equipment_now, now(reds).conflicts) == (["Sword", "Axe"], [])


def report_open(reds, blues, *parts, **more):
    return report_open_game(teams=[reds, blues], game="battle", filing=filing(*parts), by=reds.coach, **more)


def test_in_open_play_a_robbery_rolled_late_leaves_what_was_bought_after_the_next_game(
    open_play, reds, blues
):
    first = report_open(reds, blues, side("", (1, 1, 1)), side("win"))
    second = report_open(reds, blues, side("win"), side(), another_than=first.pk)
    Sequence(second.fixture, reds).until("Trading").deal(bought(["Axe"], 5, knight_of(reds)))
    Sequence(first.fixture, reds).answer(ROBBED)
    assert (knight_of(reds).equipment_now, now(reds).conflicts) == (["Axe"], [])


def test_a_game_played_early_is_dated_when_it_was_played(reds, blues, client):
    early = fixture(reds, blues, game="battle", due=timedelta(days=400))
    began = timezone.now()
    agreed(early, side("win"), side())
    assert began <= reread(early).date <= timezone.now()
    assert (
        str(early.due_at.year)
        not in client.get(f"/fixtures/{early.pk}/").text.split("<main")[1].split("<h2")[0]
    )
    told = client.get(f"/api/v1/fixtures/{early.pk}/").json()
    assert told["played_at"] < told["due_at"]


def test_in_open_play_the_rating_chart_starts_at_the_founding_and_has_a_point_a_game(
    season, open_play, reds, blues
):
    ratings, first = [reds.rating], None
    for _ in range(2):
        first = report_open(reds, blues, side("win"), side(), another_than=first and first.pk)
        ratings.append(now(reds).rating)
    chart = ratings_after(reds, games_of(reds, [season]))
    assert [reading.value for reading in chart] == ratings == [20, 25, 30]


@pytest.mark.slow
def test_in_open_play_a_file_waits_for_the_battle_that_it_shows(
    open_play, reds, blues, owner, organiser, signed_in
):
    coach, desk = signed_in(owner), signed_in(organiser)
    file = json.loads(coach.get(admin_url(reds, "export"), {"format": "json"}).content)
    file["knights"][1] |= {"xp": 1, "T": 2}
    upload(coach, reds, json.dumps(file).encode())
    assert "has not been reported" in said(judge(desk, reds))
    filed = report_open(reds, blues, side("", (2, 1, 1)), side("win"))
    finish(post_battle=Sequence(filed.fixture, reds).answer([2, 6]).until("Trading").row, by=owner)
    judge(desk, reds)
    assert (knight_of(reds, 2).xp_now, knight_of(reds, 2).profile_now[4]) == (1, 2)
