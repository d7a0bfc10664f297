from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Injury
from matches.models import Fixture, Report, Result, Round
from matches.reports.answering import reply_to, uphold, withdraw_report
from matches.reports.filing import file_report, rule_on
from matches.reports.fixtures import find_fixture, report_open_game
from matches.worker.timed_jobs import run_timed_jobs
from tests.battles import DEAD, Sequence, agreed, band, column, filing, now, report, side
from tests.factories import (
    SeasonFactory,
    UserFactory,
    fixture,
    present_state,
    ready_fixtures,
    reread,
    table,
    unhorse,
)


def points(season):
    return {name: row["points"] for name, row in table(season).items()}


def time_passes():
    Report.objects.update(confirm_by=timezone.now())


def test_a_report_counts_only_once_the_opponent_confirms_it(season, battle, owner, rival):
    filed = report(battle, side("win"), side("", (2, 0, 1)), by=owner)
    assert (points(season), reread(battle).reported) == ({"Blues": 0, "Reds": 0}, True)
    with pytest.raises(LeagueError, match="does not wait for your answer"):
        reply_to(report=filed, agrees=True, by=owner)
    reply_to(report=filed, agrees=True, by=rival)
    assert (points(season), reread(battle).reported) == ({"Reds": 3, "Blues": 0}, False)


@pytest.mark.clause("C26")
def test_three_teams_fight_two_win_as_allies_and_each_scores_those_it_put_out(season, reds, blues):
    match = fixture(reds, blues, band(season, "Greys", npc=True), game="battle")
    agreed(match, side("win", (3,)), side("win", (1, 2, 2)), side("", (1, 0, 1), (2, 0), (3, 1, 3)))
    assert points(season) == {"Reds": 2, "Blues": 2, "Greys": 0}
    assert [(score.outcome, score.score) for _, score in reread(match).lines] == [
        ("win", 2),
        ("win", 1),
        ("loss", 1),
    ]


@pytest.mark.clause("C26")
def test_a_battle_may_have_no_winner_whoever_scored_more(season, battle):
    agreed(battle, side("draw"), side("", (1, 0, 1)))
    assert points(season) == {"Blues": 1, "Reds": 1}


def test_silence_confirms_a_report_after_the_seasons_hours_and_no_sooner(season, battle, owner):
    filed = report(battle, side("win"), side(), by=owner)
    assert abs(filed.confirm_by - filed.at - timedelta(hours=48)) < timedelta(minutes=1)
    assert run_timed_jobs() == 0
    time_passes()
    assert (run_timed_jobs(), run_timed_jobs(), points(season)["Reds"]) == (1, 0, 3)


def test_a_dispute_outlasts_silence_until_the_organiser_upholds_the_report(
    season, battle, owner, rival, organiser
):
    filed = report(battle, side("win"), side(), by=owner)
    with pytest.raises(LeagueError, match="what is wrong"):
        reply_to(report=filed, agrees=False, by=rival)
    reply_to(report=filed, agrees=False, reason="We won", by=rival)
    time_passes()
    assert run_timed_jobs() == 0
    uphold(report=filed, by=organiser)
    assert points(season)["Reds"] == 3


def test_the_organiser_overrules_a_report(season, battle, owner, organiser):
    report(battle, side("win"), side(), by=owner)
    rule_on(fixture=reread(battle), filing=filing(side(), side("win")), by=organiser, reason="I saw it")
    assert points(season) == {"Blues": 3, "Reds": 0}
    assert list(battle.reports.values_list("status", flat=True)) == ["replaced", "confirmed"]


def test_a_corrected_report_needs_the_other_sides_word_and_the_old_one_cannot_be_confirmed(
    battle, owner, rival
):
    first = report(battle, side("win"), side(), by=owner)
    second = report(battle, side(), side("win"), by=rival)
    with pytest.raises(LeagueError, match="replaced"):
        reply_to(report=first, agrees=True, by=rival)
    assert [reply.team.coach for reply in second.replies.all()] == [owner]


def test_every_opponent_must_agree(season, reds, blues, owner, rival):
    third = UserFactory()
    match = fixture(reds, blues, band(season, "Greys", coach=third), game="battle")
    filed = report(match, side("win"), side(), side(), by=owner)
    reply_to(report=filed, agrees=True, by=rival)
    reply_to(report=filed, agrees=False, reason="No", by=third)
    assert reread(match).status == "unplayed"
    reply_to(report=filed, agrees=True, by=third)
    assert reread(match).status == "played"


@pytest.mark.clause("C21")
def test_a_game_against_an_npc_team_counts_at_once_and_the_server_does_its_sequence(season, reds, owner):
    greys = band(season, "Greys", npc=True)
    match = fixture(reds, greys, game="battle")
    report(match, side(), side("win", (2, 0, 1)), by=owner)
    assert points(season)["Greys"] == 3
    assert Injury.objects.filter(knight__team=greys).exists()
    assert (now(greys).shards, greys.ledger.filter(reason="Sold wyrdstone").count()) == (0, 1)
    assert (greys.knights.first().advances.count(), Sequence(match, greys).row.finished) == (1, True)


def test_two_reports_or_two_confirmations_at_once_leave_one_result(battle, owner, rival):
    filed = file_report(fixture=battle, filing=filing(side("win"), side()), by=owner)
    with pytest.raises(LeagueError, match="changed since"):
        file_report(fixture=battle, filing=filing(side(), side("win")), by=rival)
    reply_to(report=filed, agrees=True, by=rival)
    with pytest.raises(LeagueError, match="confirmed"):
        reply_to(report=filed, agrees=True, by=rival)
    assert Result.objects.count() == 1
    with pytest.raises(IntegrityError), transaction.atomic():
        Report.objects.create(fixture=battle, battle_report={}, confirm_by=timezone.now())


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ((side(), side()), "Say who won"),
        ((side("win"), side("draw")), "no other can have drawn"),
        ((side("draw"), side("loss")), "two sides or more"),
        ((side("win"),), "each side"),
        ((side("win", (1, 0, 2)), side()), "another side"),
        ((side("win", (1, 1, 2)), side(fielded=[1])), "did not play"),
        ((side("win", (2, 1), fielded=[1]), side()), "Reds 2 is named, but did not play"),
        ((side("win", (2, 1), (2, 1)), side()), "named twice"),
        ((side("win", fielded=[9]), side()), "no knight 9"),
        ((side("win"), side("forfeit")), "not fought"),
    ],
)
def test_an_impossible_report_is_refused_with_the_cause(battle, owner, parts, cause):
    with pytest.raises(LeagueError, match=cause):
        report(battle, *parts, by=owner)
    assert not Report.objects.exists()


def test_a_coach_reports_only_their_own_unsettled_table_games(season, reds, blues, battle, owner):
    with pytest.raises(LeagueError, match="your own"):
        report(battle, side("win"), side(), by=UserFactory())
    with pytest.raises(LeagueError, match="simulated"):
        report(fixture(reds, blues), side("win", fielded=[1]), side(fielded=[1]), by=owner)
    with pytest.raises(LeagueError, match="only the organiser can say"):
        report(
            fixture(reds, band(season, "Greys", npc=True), game="battle"),
            side(fielded=[]),
            side("forfeit"),
            by=owner,
        )
    agreed(battle, side("win"), side())
    with pytest.raises(LeagueError, match="settled"):
        report(battle, side(), side("win"), by=owner)


def test_a_report_can_be_withdrawn_only_before_any_dice_are_thrown(reds, blues, battle, owner, rival):
    before = present_state(reds, blues)
    filed = report(battle, side("win", (2, 1)), side(), by=owner)
    with pytest.raises(LeagueError, match="who made"):
        withdraw_report(report=filed, by=rival)
    withdraw_report(report=filed, by=owner)
    assert (present_state(reds, blues), reread(battle).reported) == (before, False)
    filed = report(battle, side("win", (2, 1)), side(), by=owner)
    Sequence(battle, reds).answer(None)
    with pytest.raises(LeagueError, match="has begun"):
        withdraw_report(report=filed, by=owner)


def test_no_worker_plays_a_fixture_that_has_been_reported(season, battle, owner):
    report(battle, side("win"), side(), by=owner)
    season.table_games = []
    season.save()
    assert ready_fixtures() == []


@pytest.mark.clause("C6", "C20", "C24")
def test_a_joust_is_reported_too_and_its_own_killing_makes_no_grudge_match(season, reds, blues, owner, rival):
    season.table_games = ["joust"]
    season.save()
    match = fixture(reds, blues, war=True)
    filed = report(match, side(fielded=[1], score=9), side("", (3, 0, 1), fielded=[3], score=2), by=owner)
    Sequence(match, blues).answer(DEAD)
    reply_to(report=filed, agrees=True, by=rival)
    assert (column(blues, "status")[2], now(reds).gold, column(reds, "xp_now")[0]) == ("dead", 510, 1)
    assert (reread(match).grudge, Sequence(match, blues).row.finished) == (False, True)


def test_the_visiting_coach_reports_in_a_double_round_robin(reds, blues, owner, rival, signed_in):
    first, second = fixture(reds, blues, game="battle"), fixture(blues, reds, game="battle")
    visitor, host = signed_in(rival), signed_in(owner)

    def lands_on(client, team, against):
        return client.get(
            "/admin/matches/fixture/played/", {"team": team, "against": against, "game": "battle"}
        ).url

    assert lands_on(visitor, "blues", "reds") == admin_url(first, "report")
    told = {"stamp": first.stamp, "claim_1": "win", "out_0": "1", "out_0_1": "1.2"}
    visitor.post(admin_url(first, "report"), told)
    assert lands_on(host, "reds", "blues") == admin_url(first)
    assert lands_on(visitor, "blues", "reds") == admin_url(second, "report")
    assert (
        "it is reported already"
        in host.post(admin_url(second, "report"), {"stamp": second.stamp, "claim_1": "win"}).text
    )
    reply_to(report=first.reports.get(), agrees=True, by=owner)
    assert [(team.name, each.outcome, each.score) for team, each in reread(first).lines] == [
        ("Reds", "loss", 0),
        ("Blues", "win", 1),
    ]


def test_a_game_with_no_fixture_or_a_team_of_another_season_is_refused(reds, blues):
    with pytest.raises(LeagueError, match="no battle left to play"):
        find_fixture(teams=[reds, blues], game="battle")
    with pytest.raises(LeagueError, match="must be playing in"):
        find_fixture(teams=[reds, band(SeasonFactory(), "Strangers")], game="battle")


def test_in_open_play_each_report_makes_a_fixture_of_any_table_game(
    season, open_play, reds, blues, owner, rival
):
    for game, parts in (
        ("battle", (side("win"), side())),
        ("joust", (side(fielded=[1], score=1), side(fielded=[1], score=2))),
    ) * 2:
        reply_to(
            report=report_open_game(
                teams=[reds, blues],
                game=game,
                filing=filing(*parts),
                by=owner,
                another_than=Report.objects.filter(fixture__round__game=game)
                .values_list("pk", flat=True)
                .last(),
            ),
            agrees=True,
            by=rival,
        )
    games = Fixture.objects.order_by("slot").values_list("round__number", "slot", "round__game")
    assert list(games) == [(1, 1, "battle"), (1, 2, "joust"), (1, 3, "battle"), (1, 4, "joust")]
    assert points(season) == {"Blues": 6, "Reds": 6}


def test_in_open_play_two_coaches_do_not_report_one_game_twice(open_play, reds, blues, owner, rival):
    game = {"game": "battle", "filing": filing(side("win"), side())}
    first = report_open_game(teams=[reds, blues], by=owner, **game)
    with pytest.raises(LeagueError, match="owner has reported"):
        report_open_game(teams=[blues, reds], by=rival, **game)
    second = report_open_game(teams=[blues, reds], by=rival, another_than=first.pk, **game)
    withdraw_report(report=first, by=owner)
    assert list(Fixture.objects.current()) == [second.fixture]


def test_a_postponed_game_may_not_name_one_who_has_died_in_a_later_round(reds, blues, battle, owner):
    unhorse(reds, blues, (1, 1))
    with pytest.raises(LeagueError, match="Blues 1 was dead before this game"):
        report(battle, side("win"), side(), by=owner)


def test_a_story_stays_text_on_the_site_and_in_the_api(battle, owner, rival, client):
    filed = report(battle, side("win"), side(), by=owner, scenario="<b>Hunt</b>", story="<script>x</script>")
    assert "does not count in the table yet" in client.get(f"/fixtures/{battle.pk}/").text
    assert client.get(f"/api/v1/fixtures/{battle.pk}/").json()["reported"]
    reply_to(report=filed, agrees=True, by=rival)
    page = client.get(f"/fixtures/{battle.pk}/").text
    assert "&lt;script&gt;x" in page
    assert "<b>Hunt" not in page
    assert client.get(f"/api/v1/fixtures/{battle.pk}/").json()["scenario"] == "<b>Hunt</b>"


def test_an_open_game_that_is_sent_again_after_back_is_not_a_second_one(
    season, open_play, reds, owner, signed_in
):
    band(season, "Greys", npc=True)
    coach, url = signed_in(owner), "/admin/matches/fixture/played/?team=reds&against=greys&game=battle"
    told = {"stamp": "0-unplayed", "claim_0": "win"}
    for _ in range(2):
        coach.post(url, told)
    told[f"another_{Report.objects.get().pk}"] = "on"
    for _ in range(2):
        coach.post(url, told)
    assert points(season)["Reds"] == 6


def test_only_an_organiser_puts_a_game_into_a_period_that_has_ended(
    open_play, reds, blues, owner, organiser, signed_in
):
    Round.objects.update(deadline=timezone.now())
    url = "/admin/matches/fixture/played/?team=reds&against=blues&game=battle&period=1"
    for user, reports in ((owner, 0), (organiser, 1)):
        signed_in(user).post(url, {"stamp": "0-unplayed", "claim_0": "win"})
        assert Report.objects.count() == reports


def test_a_coach_can_neither_wipe_a_dispute_nor_remove_anothers_report(battle, owner, rival):
    filed = report(battle, side("win"), side(), by=owner)
    reply_to(report=filed, agrees=False, reason="No", by=rival)
    with pytest.raises(LeagueError, match="what the present report says"):
        report(battle, side("win"), side(), by=owner)
    with pytest.raises(LeagueError, match="replaced another coach's"):
        withdraw_report(report=report(battle, side(), side("win"), by=rival), by=rival)


def test_withdrawing_a_report_does_not_throw_an_npc_teams_dice_again(season, reds, blues, owner):
    greys = band(season, "Greys", npc=True)
    match, thrown = fixture(reds, blues, greys, game="battle"), []
    for _ in range(2):
        filed = report(match, side("win"), side(), side("", (1, 0), (2, 0)), by=owner)
        thrown.append(list(Sequence(match, greys).row.steps.values_list("answers", flat=True)))
        withdraw_report(report=filed, by=owner)
    assert thrown[0] == thrown[1]
