"""The pages of teams and knights, the graveyard and the honours."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import escape

from league.ledger.history_rows import Until
from league.ledger.ratings import ratings_as_of
from league.models import Injury, Knight, Season
from matches.corrections.entries import enter_drink, enter_injury
from matches.demo import create_demo
from matches.results.voiding import void_result
from matches.schedule import final_places
from matches.schedule.rollover import end_season, roll_over
from matches.site.trends import Reading, trend_of
from matches.standings.leaderboards import leaders_of
from matches.standings.points import give_bonus
from matches.worker.timed_jobs import work_until_idle
from rules.engine.result import Harm
from tests.factories import (
    SeasonFactory,
    StepFactory,
    approved,
    fixture,
    knight_of,
    reread,
    score,
    teams,
    unhorse,
)
from tests.formats import begin, club, last_round, win
from tests.pages import queries, words

UNHURT, CHEST_WOUND, DEAD = (4, 4), (2, 6), (1, 1)
OVER_ALL = ("/feuds/", "/graveyard/", "/honours/")


def go_on(sides, by, name="Spring", **fields):
    """End the teams' season, and take them into a new one."""
    season, later = Season.objects.get(pk=sides[0].season_id), SeasonFactory(name=name, **fields)
    end_season(season=season, by=by)
    roll_over(season=season, teams=sides, into=later, by=by)
    for team in sides:
        team.refresh_from_db()
    return later


def pages_of(*sides):
    return [url for team in sides for url in (f"/teams/{team.slug}/", f"/knights/{knight_of(team).pk}/")]


def charted(client, url):
    return [point.reading[1:3] for point in client.get(url).context["trend"].points]


def drink(knight, left_with, by, round=None):
    enter_drink(knight=knight, left_with=left_with, reason="A wake", by=by, round=round)


@pytest.mark.slow
def test_a_teams_page_tells_its_career_deeds_feuds_fixtures_and_roster(season, organiser, owner, client):
    a, b = approved(season, "A", coach=owner, motto="Onward"), approved(season, "B")
    unhorse(a, b, DEAD)
    go_on([a, b], organiser)
    score(fixture(a, b), 0, 1, by=organiser)
    fixture(a, b, due=timedelta(days=1))
    page = words(client, "/teams/a/")
    for told in (
        "“Onward” Coached by owner",
        "In the table 2nd of 2 Title 1",
        f"Spring 2nd of 2 so far 1 0 0 1 0 {season} Champion · 1st of 2 1 1 0 0 3 In all 2 1 0 1",
        "Kills 1 by A 1 Unhorsings 1 by A 1",
        "A and B At feud A 1 of A killed B 1.",
        "To come Round 2 · Joust",
        "Results Round 1 · Joust",
    ):
        assert told in page
    assert "Fallen and departed B 1 Dead" in words(client, "/teams/b/")
    assert 'href="/teams/a/calendar.ics"' in client.get("/teams/a/").text


def test_only_its_coach_is_offered_the_choice_of_arms(season, owner, rival, signed_in, client):
    approved(season, "A", coach=owner)
    approved(season, "B")
    asked = [(signed_in(owner), "a"), (signed_in(rival), "a"), (client, "a"), (client, "b")]
    offered = ["Choose your arms" in words(visitor, f"/teams/{slug}/") for visitor, slug in asked]
    assert offered == [True, False, False, False]


@pytest.mark.slow
def test_the_rating_runs_over_the_seasons_and_forgets_a_voided_game(season, organiser, client):
    a, b = teams(season, "AB")
    first = unhorse(a, b, UNHURT)
    unhorse(a, b, DEAD)
    go_on([a, b], organiser)
    unhorse(a, b, UNHURT)
    assert charted(client, "/teams/a/") == [(0, 15), (1, 16), (2, 17), (1, 18)]
    assert charted(client, "/teams/b/") == [(0, 15), (1, 15), (2, 10), (1, 10)]
    assert "At the start: 15. Round 1: 16. Round 2: 17. Spring. Round 1: 18." in words(client, "/teams/a/")
    void_result(fixture=first, by=organiser, reason="Wrong riders")
    assert charted(client, "/teams/a/") == [(0, 15), (2, 16), (1, 17)]


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_played_league_has_the_ratings_of_its_tables_and_the_records_of_its_leaders(db, client):
    games = [(game, {}) for game in ("quidditch", "slam", "battle")]
    season = create_demo(
        slug="s", teams=4, first=timezone.now(), interval=timedelta(0), programme=games, seed=1
    )
    list(work_until_idle())
    for team in season.teams.all():
        expected = [
            (round, ratings_as_of([team], [Until(season.pk, round)])[0][team.pk]) for round in range(4)
        ]
        assert charted(client, f"/teams/{team.slug}/") == expected
    records = {feat.heading: (feat.most, feat.total) for feat in client.get("/honours/").context["feats"]}
    boards = {board.key: [place.count for place in board.places] for board in leaders_of(season, 100)}
    for heading, key in (("Quidditch goals", "goals"), ("Horns of mead", "horns")):
        assert records[heading] == (max(boards[key]), sum(boards[key]))
    for knight in Knight.objects.filter(number__lte=2):
        career = client.get(f"/knights/{knight.pk}/").context["career"]
        assert sum(len(each.games) for each in career) == knight.games
        assert sum(each.xp for each in career) == knight.xp_now - knight.xp


def test_a_knights_page_tells_his_career_deeds_scars_and_death(season, client):
    a = approved(season, "A", knights=[{"old_injuries": ["leg_wound"], "told_deeds": ["ate a pie"]}, {}, {}])
    b = approved(season, "B")
    unhorse(a, b, UNHURT)
    unhorse(a, b, DEAD)
    victor, victim = (words(client, f"/knights/{knight_of(team).pk}/") for team in (a, b))
    assert f"{season} 2 2 0 0 3 2" in victor
    assert "Kills 1 Unhorsings 2" in victor
    assert f"Killed B 1. Round 2, Joust · {season}" in victor
    assert "Ate a pie So it is said" in victor
    assert "Leg Wound. From before the league" in victor
    assert f"Slain by A 1 of A. Round 2, Joust · {season}" in victim
    assert "Full Recovery. Felled by A 1 of A. Round 1, Joust" in victim
    assert "Round 2, Joust: loss" in victim


@pytest.mark.slow
@pytest.mark.clause("C22")
def test_sobriety_comes_back_round_by_round_and_with_a_new_season(season, organiser, client):
    a, b = teams(season, "AB")
    for _ in range(5):
        score(fixture(a, b), 1, 0, by=organiser)
    drink(knight_of(a), -1, organiser, round=1)
    drink(knight_of(a), 0, organiser, round=5)
    url = f"/knights/{knight_of(a).pk}/"
    assert charted(client, url) == [(0, 4), (1, -1), (2, 1), (3, 3), (4, 4), (5, 0)]
    assert "Passed out at SV -1 of 4. After round 1" in words(client, url)
    go_on([a, b], organiser)
    score(fixture(a, b), 1, 0, by=organiser)
    drink(knight_of(a), 3, organiser)
    enter_injury(knight=knight_of(a), harm=Harm("dead", 11, fate="dead"), reason="A fall", by=organiser)
    score(fixture(a, b), 1, 0, by=organiser)
    assert charted(client, url)[6:] == [(0, 4), (1, 3)]


@pytest.mark.parametrize("values", [(15, 15), (0, 1), (-1, 4, 7), (99, 1234, 80), (0, 0)])
def test_a_chart_keeps_every_point_between_a_few_round_levels(values):
    trend = trend_of([Reading(None, round, value) for round, value in enumerate(values)])
    (low, bottom), *_, (high, top) = trend.levels
    assert len(trend.levels) <= 5
    assert low <= min(values) <= max(values) <= high
    assert all(top <= point.y <= bottom and 0 < point.x < 100 for point in trend.points)


@pytest.mark.slow
def test_the_graveyard_has_the_latest_first_and_can_be_narrowed(season, organiser, client):
    assert "Nobody lies here" in words(client, "/graveyard/")
    a, b = teams(season, "AB")
    unhorse(b, a, UNHURT)
    unhorse(a, b, DEAD)
    later = go_on([a, b], organiser)
    enter_injury(knight=knight_of(a, 2), harm=Harm("dead", 11, fate="dead"), reason="Plague", by=organiser)
    page = words(client, "/graveyard/")
    assert "A 2 Hero of A 0 games · 0 XP Died by no known hand. Before round 1 · Spring B 1 Hero" in page
    assert "B 1 Hero of B 2 games · 1 XP Unhorsed A 1. Slain by A 1 of A." in page

    def buried(query):
        return [grave.death.knight.name for grave in client.get(f"/graveyard/?{query}").context["graves"]]

    assert [buried(query) for query in ("team=b", f"season={later.slug}", "team=&season=&page=x")] == [
        ["B 1"],
        ["A 2"],
        ["A 2", "B 1"],
    ]
    assert client.get("/graveyard/?team=nobody").status_code == 404


def test_a_knight_whom_a_correction_leaves_dead_twice_has_one_grave(season, organiser, client):
    a, b = teams(season, "AB")
    unhorse(a, b, CHEST_WOUND)
    unhorse(a, b, UNHURT)
    assert Injury.objects.filter(knight=knight_of(b)).update(fate="dead") == 2
    assert [grave.death.cause.round for grave in client.get("/graveyard/").context["graves"]] == [1]


@pytest.mark.slow
def test_a_title_waits_for_the_seasons_end_and_follows_a_later_correction(season, organiser, client):
    a, b, c = teams(season, "ABC")
    won = fixture(a, b)
    score(won, 2, 0, by=organiser)
    score(fixture(b, c), 1, 0, by=organiser)
    assert f"No title has been won yet. Still to be won {season}: led by A." in words(client, "/honours/")
    go_on([a, b, c], organiser)
    page = words(client, "/honours/")
    assert f"{season} A Topped the table. Runner-up: B." in page
    assert "A 2 seasons 1 0 1 1 0 0 B 2 seasons 0 1 2 1 0 1 C 2 seasons 0 0 1 0 0 1" in page
    void_result(fixture=reread(won), by=organiser, reason="Wrong riders")
    assert f"{season} B Topped the table." in words(client, "/honours/")
    give_bonus(season=Season.objects.get(pk=season.pk), team=c, points=9, reason="Painting", by=organiser)
    assert f"{season} C Topped the table. Runner-up: B." in words(client, "/honours/")


def test_teams_that_nothing_separates_share_a_title_and_an_unplayed_season_has_none(
    season, organiser, client
):
    a, b = teams(season, "AB")
    score(fixture(a, b), 1, 1, by=organiser)
    go_on([a, b], organiser)
    go_on([a, b], organiser, "Summer")
    assert f"Champions {season} A B Shared the top of the table. Teams" in words(client, "/honours/")
    assert "Champion · Joint 1st of 2" in words(client, "/teams/b/")


@pytest.mark.slow
def test_the_winner_of_a_final_takes_the_title_from_the_top_of_the_table(season, organiser, client):
    a, b, _ = club(season, "ABC")
    score(fixture(a, b), 1, 0, by=organiser)
    give_bonus(season=season, team=b, points=1, reason="Painting", by=organiser)
    begin(season, "knock_out", count=2)
    assert "No title has been won yet" in words(client, "/honours/")
    win(last_round(season).fixtures.get(), "B", organiser)
    page = words(client, "/honours/")
    assert f"{season} B Won the final. Runner-up: A." in page
    assert "B 1 season 1 0 2 1 0 1 A 1 season 0 1 2 1 0 1" in page
    assert "1 game in the play-offs, for no points 2 1 0 1 1" in words(client, "/teams/b/")


@pytest.mark.slow
def test_a_voided_result_leaves_no_trace(season, organiser, client):
    a, b = teams(season, "AB")
    unhorse(b, a, UNHURT)
    urls = [*OVER_ALL, *pages_of(a, b)]

    def told():
        """But for the fixtures to come, among which the voided one then waits."""
        return [re.sub("To come .* Results", "Results", words(client, url)) for url in urls]

    before = told()
    killing = unhorse(a, b, DEAD)
    assert all(now != then for now, then in zip(told(), before, strict=True))
    void_result(fixture=killing, by=organiser, reason="Wrong riders")
    assert told() == before


def test_what_befell_a_team_in_a_private_season_is_told_only_to_its_members(
    owner, organiser, signed_in, client
):
    private = SeasonFactory(name="Hush", slug="hush", public=False)
    a, b = approved(private, "A", coach=owner), approved(private, "B")
    unhorse(a, b, DEAD)
    drink(knight_of(a), 1, organiser)
    go_on([a, b], organiser)
    member = signed_in(owner)
    for url in (*OVER_ALL, *pages_of(a, b)):
        assert "Hush" in member.get(url).text, url
        page = client.get(url).text
        for secret in ("Hush", "hush", "Kills", "At feud", "Slain", "Title", "SV 1"):
            assert secret not in page, url
    assert client.get("/graveyard/?season=hush").status_code == 404
    assert client.get("/feuds/?season=hush").status_code == 404


@pytest.mark.slow
def test_a_champion_that_has_gone_on_to_a_private_season_is_named_without_a_link(season, organiser, client):
    a, b = teams(season, "AB")
    match = unhorse(a, b, DEAD)
    StepFactory(season=season)
    begin(season, "knock_out", count=2)
    win(last_round(season).fixtures.get(), "A", organiser)
    go_on([a], organiser, "Hush", public=False)
    assert f"{season} A Won the final" in words(client, "/honours/")
    assert "Champion: A" in words(client, f"/seasons/{season.slug}/")
    of_season = [f"/seasons/{season.slug}/{page}" for page in ("", "leaders/", "chronicle/", "embed/")]
    for url in (*OVER_ALL, *pages_of(b), *of_season, "/", f"/fixtures/{match.pk}/"):
        page = client.get(url).text
        assert not [hidden for hidden in ("Hush", *pages_of(a)) if hidden in page], url


@pytest.mark.parametrize("name", ['Sigmar\'s "Öath" & <Sons>', "=1+1 {0} %s", "Чёрные Вороны"])
def test_any_name_stays_text(organiser, client, name):
    season = SeasonFactory(name=name)
    a, b = approved(season, name, motto=name), approved(season, f"{name} II")
    unhorse(a, b, DEAD)
    drink(knight_of(a), 1, organiser)
    end_season(season=season, by=organiser)
    for url in (*OVER_ALL, f"/feuds/?team={a.slug}", f"/graveyard/?team={b.slug}", *pages_of(a, b)):
        page = client.get(url).text
        assert escape(name) in page
        assert not [raw for raw in ("<Sons>", '"Öath', "&amp;amp;") if raw in page], url


@pytest.mark.slow
def test_no_page_asks_more_queries_after_more_games_teams_deaths_and_seasons(season, organiser, client):
    sides = teams(season, "AB", knights=[{}] * 6)
    a, b = sides
    urls = [*OVER_ALL, "/feuds/?team=b", *pages_of(a, b)]

    def after_a_season(name, newcomers):
        sides.extend(teams(a.season, newcomers))
        for victim in sides[1:]:
            unhorse(a, victim, DEAD)
        drink(knight_of(a), 4, organiser)
        go_on(sides, organiser, name)
        fixture(a, b, due=timedelta(days=1))
        client.get("/honours/")
        # It gives every season of these teams a new version, and only the present one is judged again.
        score(fixture(a, b), 1, 0, by=organiser)
        return [queries(client, url) for url in urls]

    few = after_a_season("Spring", "")
    after_a_season("Summer", "CD")
    assert after_a_season("Autumn", "EF") == few


@pytest.mark.slow
def test_older_results_ratings_and_fallen_are_a_page_away(season, client, monkeypatch):
    for name in ("RESULTS_A_PAGE", "RATINGS_A_PAGE", "GONE_A_PAGE"):
        monkeypatch.setattr(f"matches.site.views.teams.{name}", 2)
    a, b = teams(season, "AB", knights=[{}] * 5)
    played = [unhorse(a, b, DEAD) for _ in range(4)]

    def shown(query):
        context = client.get(f"/teams/b/?{query}").context
        ratings = [point.reading[1:3] for point in context["trend"].points]
        return list(context["results"]), ratings, [knight.number for knight in context["gone"]]

    latest = (played[:1:-1], [(3, 10), (4, 5)], [4, 3])
    assert shown("") == shown("list=results&page=x") == shown("page=2") == latest
    assert shown("list=results&page=2") == (played[1::-1], *latest[1:])
    assert shown("list=ratings&page=9") == (latest[0], [(0, 25), (1, 20), (2, 15)], latest[2])
    assert shown("list=knights&page=2") == (*latest[:2], [2, 1])
    page = client.get("/teams/b/").text
    for name in ("results", "ratings", "knights"):
        assert f'href="?list={name}&amp;page=2#' in page


@pytest.mark.slow
def test_a_new_process_reads_the_places_of_ended_seasons_unless_they_have_changed(season, organiser, client):
    a, b = teams(season, "AB")
    first = fixture(a, b)

    def after_a_season(match, name):
        score(match, 1, 0, by=organiser)
        go_on([a, b], organiser, name)
        final_places._judged.clear()
        return queries(client, "/teams/a/")

    few = after_a_season(first, "Spring")
    assert after_a_season(fixture(a, b), "Summer") == few
    assert "Titles 2" in words(client, "/teams/a/")
    score(reread(first), 0, 1, by=organiser)
    final_places._judged.clear()
    assert "Title 1" in words(client, "/teams/a/")
