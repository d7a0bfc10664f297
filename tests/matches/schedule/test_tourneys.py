from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import Sum
from django.utils import timezone

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Cause, Knight, LedgerEntry
from league.rosters.approval import set_orders
from matches.corrections.correcting import Correction, correct
from matches.importing.exporting import export_results
from matches.models import Fixture
from matches.models.tourneys import Tourney
from matches.schedule.leavers import leave_season
from matches.schedule.prizes import unsettled_tourneys
from matches.schedule.rollover import end_season, reopen_season
from matches.schedule.scheduling import add_fixture
from matches.schedule.stages import remove_stage
from matches.schedule.starting import create_season, start_season
from matches.schedule.tourneys import call_off_tourney, change_tourney
from matches.standings.tourneys import placings_of
from matches.verifying.checking import mend, verify
from matches.worker.timed_jobs import run_timed_jobs, work_until_idle
from rules.engine.lineups import Orders
from rules.registry import GAMES
from tests import live
from tests.browsing import Tab
from tests.factories import StepFactory, approved, reread, score, table, teams
from tests.formats import names, weekly
from tests.tourneys import hold

LATER = timedelta(days=1)


def placings(tourney):
    return placings_of(Tourney.objects.with_games().get(pk=tourney.pk))


def totals(tourney):
    return [(each.rank, each.team.name, each.points) for each in placings(tourney).totals]


def heats(tourney, game):
    return list(Fixture.objects.filter(round__tourney=tourney, round__game=game))


def enter(tourney, game, by, **scores):
    for heat in heats(tourney, game):
        score(heat, *(scores[name] for name in names(heat)), by=by)


def prize_gold():
    paid = LedgerEntry.objects.standing().filter(cause__kind=Cause.Kind.PRIZE)
    return dict(paid.values_list("team__name").annotate(Sum("gold")))


def void(fixture, by, **more):
    given = {"fixture": reread(fixture), "correction": Correction("Wrong", **more), "by": by}
    return correct(**given, seen=correct(**given).digest)


def test_heats_are_as_few_and_as_even_as_the_game_allows_and_the_bye_goes_round(season, monkeypatch):
    monkeypatch.setitem(GAMES, "rings", replace(GAMES["rings"], most_sides=lambda options: 4))
    tourney = hold(teams(season, "ABCDE"), games=("slam", "rings", "joust"), due=LATER)
    rounds = list(tourney.rounds.all())
    assert [each.game for each in rounds] == ["joust", "rings", "slam"]
    sizes = [[len(names(heat)) for heat in each.fixtures.all()] for each in rounds]
    assert sizes == [[2, 2], [3, 2], [2, 2]]
    byes = ["".join(bye.team.name for bye in each.byes.all()) for each in rounds]
    assert byes[0] != byes[2]
    for each, bye in zip(rounds, byes, strict=True):
        assert sorted(bye + "".join(map(names, each.fixtures.all()))) == list("ABCDE")
    with pytest.raises(LeagueError, match="a tourney"):
        add_fixture(round=rounds[0], sides=list(season.teams.all()[:2]), by=None)


def test_heats_make_one_list_in_which_a_bye_is_a_draw_and_a_forfeit_earns_nothing(season, organiser):
    tourney = hold(teams(season, "ABCDE"), due=LATER)
    won, drawn = heats(tourney, "joust")
    score(won, 5, 1, by=organiser)
    assert {points for *_, points in totals(tourney)} == {0}
    score(drawn, 2, 2, by=organiser)
    winner, loser = names(won)
    points = Counter(dict.fromkeys("ABCDE", 4) | {winner: 5, loser: 1})
    assert {name: earned for _, name, earned in totals(tourney)} == points
    assert placings(tourney).champions == []

    enter(tourney, "rings", organiser, A=3, B=9, C=3, D=None, E=1)
    rings = [(each.place, each.team.name, each.points) for each in placings(tourney).games[1].places]
    assert rings == [(1, "B", 5), (2, "A", 4), (2, "C", 4), (4, "E", 2)]
    assert {name: earned for _, name, earned in totals(tourney)} == points + Counter(B=5, A=4, C=4, E=2)


def test_the_prize_follows_every_correction_and_the_table_is_left_alone(season, organiser, client):
    a, b = teams(season, "AB")
    tourney = hold([a, b], due=LATER, name="Yule <b>", gold=31)
    enter(tourney, "joust", organiser, A=2, B=1)
    enter(tourney, "rings", organiser, A=2, B=1)
    assert verify().differences == []
    assert (run_timed_jobs(), run_timed_jobs(), prize_gold()) == (1, 0, {"A": 31})
    assert {row["played"] for row in table(season).values()} == {0}
    assert export_results(season).count("tourney game") == 2
    honours = client.get("/honours/").text
    assert 'Yule &lt;b&gt;</a>: won by <a href="/teams/a/">A</a>' in honours
    assert "A silver spur, and 31 gold" in honours
    chronicle = f"/seasons/{season.slug}/chronicle/"
    assert "Yule &lt;b&gt;</a>. The prize: A silver spur, and 31 gold." in client.get(chronicle).text

    (rings,) = heats(tourney, "rings")
    preview = void(rings, organiser)
    assert preview.changes["Tourneys"] == ["Undone: A: Champion of Yule <b> (A silver spur), with 31 gold"]
    assert prize_gold() == {}
    assert "Yule" not in client.get("/honours/").text
    assert "The prize" not in client.get(chronicle).text

    enter(tourney, "rings", organiser, A=1, B=2)
    run_timed_jobs()
    assert prize_gold() == {"A": 15, "B": 15}
    assert client.get(tourney.get_absolute_url()).text.count("Joint champion of the day") == 2
    void(heats(tourney, "joust")[0], organiser, call_off=True)
    assert prize_gold() == {"B": 31}
    change_tourney(tourney=tourney, name="Midwinter", prize="A cheese", gold=8, by=organiser)
    assert prize_gold() == {"B": 8}
    assert (verify().differences, unsettled_tourneys().count()) == ([], 0)

    read = client.get("/api/v1/tourneys/", {"season": season.slug}).json()["results"][0]
    assert (read["name"], read["ended"], read["champions"]) == (
        "Midwinter",
        True,
        [{"slug": "b", "name": "B"}],
    )
    assert [(row["rank"], row["points"], row["won"]) for row in read["placings"]] == [(1, 2, 1), (2, 1, 0)]
    assert [(game["fixtures"], len(game["places"])) for game in read["games"]][1] == ([rings.pk], 2)
    listed = client.get("/api/v1/fixtures/", {"tourney": tourney.pk}).json()["results"]
    assert [each["tourney"] for each in listed] == [tourney.pk] * 2

    Tourney.objects.update(gold=9)
    (found,) = verify().differences
    assert "with 8 gold”, but its results give" in found.words
    mend(differences=[found])
    assert prize_gold() == {"B": 9}


def test_teams_level_on_points_go_by_games_won(season, organiser):
    tourney = hold(teams(season, "ABC"), due=LATER)
    (joust,) = heats(tourney, "joust")
    score(joust, 1, 0, by=organiser)
    winner, loser = names(joust)
    (rested,) = set("ABC") - {winner, loser}
    enter(tourney, "rings", organiser, **{winner: 1, loser: 2, rested: 2})
    assert totals(tourney) == [(1, rested, 5), (2, winner, 4), (3, loser, 4)]


def test_coaches_send_their_picks_play_live_and_forfeit_with_nobody_fit(season, owner, rival, coach):
    StepFactory(season=season, game="battle")
    reds, hurt = approved(season, "Reds", coach=owner), approved(season, "Hurt", coach=rival)
    tourney = hold([reds, hurt, approved(season, "Bots", npc=True)], games=("rings", "slam"), due=LATER)
    page = coach.get(tourney.get_absolute_url()).text
    assert f"{admin_url(reds, 'orders')}?game=rings" in page
    assert admin_url(hurt, "orders") not in page
    assert ">Warband<" in page

    set_orders(team=reds, game="rings", orders=Orders([(3, "rider")]))
    Knight.objects.filter(team=hurt).update(misses=1)
    (rings,) = heats(tourney, "rings")
    players = live.Player(owner), live.Player(rival)
    live.play_on(live.start(*players, fixture=rings.pk), *players)
    record = reread(rings).result.record.data
    assert [side["knights"][0]["number"] for side in record["lineups"] if side["name"] == "Reds"] == [3]
    assert {each.team.name for each in placings(tourney).games[0].places} == {"Reds", "Bots"}

    Fixture.objects.update(due_at=timezone.now())
    list(work_until_idle())
    assert sum(prize_gold().values()) == 30
    assert "Hurt" not in prize_gold()


def test_an_ended_season_crowns_by_what_was_played_until_it_is_reopened(season, organiser):
    tourney = hold(teams(season, "AB"), due=LATER)
    enter(tourney, "joust", organiser, A=0, B=1)
    end_season(season=season, by=organiser)
    run_timed_jobs()
    assert prize_gold() == {"B": 30}
    reopen_season(season=season, by=organiser)
    run_timed_jobs()
    assert prize_gold() == {}
    call_off_tourney(tourney=tourney, by=organiser, reason="Closing time")
    assert prize_gold() == {"B": 30}


def test_walkovers_alone_make_no_champion(season, organiser):
    a, b = teams(season, "AB")
    tourney = hold([a, b], due=LATER)
    leave_season(season=season, team=b, by=organiser, reason="Moved away")
    run_timed_jobs()
    assert (placings(tourney).ended, prize_gold()) == (True, {})


def test_a_tourney_neither_blocks_a_draw_nor_takes_a_rounds_number(season, organiser, client):
    StepFactory(season=season)
    tourney = hold(teams(season, "AB"), due=LATER)
    enter(tourney, "joust", organiser, A=1, B=0)
    assert [each.number for each in weekly(season)] == [1]
    assert tourney.rounds.count() == 2
    assert tourney.get_absolute_url() in client.get(f"/seasons/{season.slug}/").text
    assert "Before the first round" in client.get(f"/seasons/{season.slug}/chronicle/").text


@pytest.mark.slow
def test_the_form_names_each_mistake_acts_once_and_the_tourney_can_be_moved_and_called_off(season, desk):
    a, _ = teams(season, "AB")
    form = Tab(desk, admin_url(season, "tourney"))
    right = {"prize": "A pie", "games": ["joust", "rings"], "day": "2131-01-08"}
    for wrong, cause in (
        ({"games": ["joust"]}, "Tick two or more"),
        ({"games": ["joust", "battle"]}, "valid choice"),
        ({"teams": [a.pk]}, "Tick two or more"),
        ({"prize": " "}, "required"),
        ({"gold": -1}, "greater than or equal to 0"),
        ({"gold": 10_001}, "less than or equal to 10000"),
        ({"day": "2020-01-01"}, "That time has passed"),
    ):
        refused = desk.post(form.url, form.data | right | wrong)
        assert (refused.status_code, cause in refused.text) == (200, True), wrong
    first, again = (desk.post(form.url, form.data | right) for _ in range(2))
    tourney = Tourney.objects.get()
    assert first.url == again.url == admin_url(tourney)

    assert Tab(desk, admin_url(tourney, "move")).save(day="2131-01-09")
    assert {each.due_at.day for each in Fixture.objects.all()} == {9}
    assert Tab(desk, admin_url(tourney, "call_off")).save(reason="Snow")
    assert (Fixture.objects.count(), desk.get(tourney.get_absolute_url()).status_code) == (0, 404)


def test_the_preset_asks_for_a_prize_shows_placings_for_a_table_and_can_be_removed(desk):
    season = create_season(preset="tourney", name="May Day", places=2, time_zone="UTC", by=None)
    start_season(season=season, places=2, first=None, by=None)
    tourney = Tourney.objects.get()
    assert not Fixture.objects.filter(due_at__gt=timezone.now()).exists()
    assert admin_url(tourney, "prize") in desk.get("/admin/").text
    page = desk.get("/seasons/may-day/").text
    assert ("First place in a game earns 2 points" in page, "has not been drawn" in page) == (True, False)
    embed, rules = (desk.get(f"/seasons/may-day/{each}/").text for each in ("embed", "rules"))
    assert (embed.count('scope="row"'), "Drawn" in embed) == (2, False)
    assert ("The placings" in rules, "Ranked by" in rules) == (True, False)
    remove_stage(stage=season.stages.get(), by=None)
    assert admin_url(tourney, "prize") not in desk.get("/admin/").text
