from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.admin.base import admin_url
from league.admin.desk.items import DeskItem, News, Task, arrange
from league.models import Knight
from league.notify.notices import current
from league.rosters.approval import return_roster, submit_roster
from matches.corrections.entries import enter_drink
from matches.live.challenges import play_friendly
from matches.models import Fixture, WorkerHeartbeat
from matches.reports.answering import reply_to
from matches.schedule.notices import remind
from matches.schedule.rounds import in_words
from matches.schedule.starting import create_season
from matches.tasks import sweep
from matches.worker.health import record_heartbeat
from tests.battles import CAPTURED, Sequence, band, report, side
from tests.factories import approved, draft, fixture, knight_of
from tests.routes import admin_list
from tests.servers import wait_for


def sections(client):
    return {section.heading: section.items for section in client.get("/admin/").context["sections"]}


def trouble(owner, rival, number):
    """One of everything that a desk lists, in a season of its own."""
    season = create_season(preset="mordheim", name=f"S{number}", places=4, time_zone="Asia/Tokyo", by=None)
    reds, blues = band(season, "Reds", coach=owner), band(season, "Blues", coach=rival)
    submit_roster(team=draft(season, "Late", coach=rival))
    late, parked, disputed, asked = (fixture(reds, blues, game="battle") for _ in range(4))
    Fixture.objects.filter(pk=late.pk).update(deadline=timezone.now())
    Fixture.objects.filter(pk=parked.pk).update(parked=True)
    reply_to(report=report(disputed, side("win"), side(), by=owner), agrees=False, reason="No", by=rival)
    report(asked, side("", (2, 1, 1)), side("win"), by=rival)
    Sequence(asked, reds).answer(CAPTURED)
    enter_drink(knight=knight_of(reds), left_with=-1, reason="Club night", by=rival)
    return late


def test_a_new_installation_is_told_its_next_step(desk):
    sweep()
    page = sections(desk)
    assert list(page) == ["Next step", "Worker"]
    assert page["Next step"][0].url == "/admin/league/season/new/"
    assert desk.get("/admin/").text.count("/admin/league/season/new/") == 1


def test_a_desk_with_nothing_to_do_says_so(desk, season, owner, signed_in):
    sweep()
    fixture(approved(season, "A", coach=owner), approved(season, "B"), due=timedelta(days=1))
    for client in (desk, signed_in(owner)):
        assert "Nothing is waiting for you." in client.get("/admin/").text
    assert sections(signed_in(owner))["Next fixture"][0].button.text == "Play it yourself"


def test_a_coachs_desk_says_what_comes_next_from_the_roster_to_the_battle(season, owner, signed_in):
    coach = signed_in(owner)
    submit_roster(team=draft(season, "Late", coach=owner))
    assert "The organiser looks at your roster next" in coach.get("/admin/").text
    battle = fixture(band(season, "Reds", coach=owner), band(season, "Blues", coach=None), game="battle")
    assert "Nothing is waiting" not in coach.get("/admin/").text
    assert next(iter(sections(coach))) == "To play now"
    Fixture.objects.update(due_at=timezone.now() + timedelta(days=1))
    assert headings_of(coach, admin_url(battle)) == ["Next fixture"]


def test_the_organisers_desk_is_in_order_of_urgency(desk, owner, rival):
    trouble(owner, rival, 1)
    assert list(sections(desk)) == [
        "The worker is not running",
        "Disputes",
        "Parked fixtures",
        "Rosters to approve",
        "Overdue fixtures",
        "Getting ready: S1",
        "Seasons",
    ]
    assert sections(desk)["Getting ready: S1"][0].detail == "2 of 4 places taken, and 1 roster on the way."


def test_a_coach_sees_what_to_answer_then_the_game_to_play_then_who_is_unwell(owner, rival, signed_in):
    late = trouble(owner, rival, 1)
    late.refresh_from_db()
    page = sections(signed_in(owner))
    order = ["Reports to confirm", "Captives", "To play now", "Hurt or drunk"]
    assert [heading for heading in page if heading in order] == order
    coming = page["To play now"][0]
    assert f"by {in_words(late.deadline, late.season)}" in coming.detail
    assert "JST" in coming.detail
    assert coming.button.url == admin_url(late, "table")
    unwell = [(item.text, item.detail.split(".")[0]) for item in page["Hurt or drunk"]]
    assert unwell == [("Reds 1", "Dead drunk")]
    assert [item.about.name for item in page["Captives"]] == ["Reds 2"]


def test_a_wiped_out_warband_is_offered_a_new_start(desk, season):
    team = approved(season, "A")
    Knight.objects.update(status="dead")
    (item,) = sections(desk)["Wiped out"]
    desk.post(item.button.url, {"keeps_points": "keep"})
    assert item.text == team.name
    assert "Wiped out" not in sections(desk)


@pytest.mark.slow
def test_no_desk_makes_more_queries_as_the_league_grows(desk, owner, rival, signed_in):
    def queries(client):
        with CaptureQueriesContext(connection) as captured:
            client.get("/admin/")
        return len(captured)

    clients = (desk, signed_in(owner))
    trouble(owner, rival, 1)
    small = [queries(client) for client in clients]
    for number in (2, 3):
        trouble(owner, rival, number)
    assert [queries(client) for client in clients] == small


def test_a_long_list_is_folded_and_then_cut_short():
    (section,) = arrange(DeskItem(Task.DISPUTE, str(number), "", "/") for number in range(40))
    assert (len(section.shown), len(section.folded), section.cut_short) == (5, 20, True)


def test_tasks_come_before_news_whatever_the_order_of_finding():
    order = [Task.APPROVE_ROSTER, Task.APPROVE_REVISION, Task.CONFLICT, News.NEXT_FIXTURE, News.SEASON]
    sections = arrange(DeskItem(kind, "", "") for kind in order[::-1])
    assert [each.kind for each in sections] == order
    assert [each.is_task for each in sections] == [True, True, True, False, False]


def headings_of(client, url):
    return [heading for heading, items in sections(client).items() for item in items if item.url == url]


@pytest.fixture
def sides(season, owner, rival):
    return band(season, "Reds", coach=owner), band(season, "Blues", coach=rival)


def test_a_due_table_game_and_then_its_report_are_each_shown_once(sides, owner, rival, signed_in):
    battle, client = fixture(*sides, game="battle"), signed_in(rival)
    remind()
    assert current().filter(user=rival, kind="fixture").exists()
    assert headings_of(client, admin_url(battle)) == ["To play now"]
    report(battle, side("win"), side(), by=owner)
    assert current().filter(user=rival, kind="confirm").exists()
    assert headings_of(client, admin_url(battle)) == ["Reports to confirm"]
    assert admin_url(battle) in client.get("/admin/league/notice/").text


def test_a_second_due_game_keeps_its_notice(sides, owner, signed_in):
    games = [fixture(*sides, game="battle") for _ in range(2)]
    remind()
    assert [headings_of(signed_in(owner), admin_url(each)) for each in games] == [
        ["To play now"],
        ["Notices"],
    ]


def test_a_returned_roster_is_shown_once(season, owner, signed_in):
    team = draft(season, "Reds", coach=owner)
    submit_roster(team=team)
    return_roster(team=team, reason="Too many swords")
    assert list(sections(signed_in(owner))) == ["Rosters to finish"]


def test_a_live_match_is_shown_by_its_notice_until_that_is_dismissed(sides, owner, rival, signed_in):
    url = play_friendly(teams=list(sides), game="joust", by=owner).get_absolute_url()
    assert headings_of(signed_in(rival), url) == ["Notices"]
    rival.notices.update(dismissed=True)
    assert headings_of(signed_in(rival), url) == ["Live matches"]


@pytest.mark.slow
def test_an_organiser_who_plays_is_shown_each_fixture_once(desk, organiser, rival):
    late = trouble(organiser, rival, 1)
    remind()
    Fixture.objects.filter(parked=True).update(deadline=timezone.now())
    assert headings_of(desk, admin_url(late)) == ["Overdue fixtures"]
    assert [len(headings_of(desk, admin_url(each))) for each in Fixture.objects.all()] == [1] * 4


def test_the_heartbeat_is_seldom_written_and_is_missed_when_it_stops(desk, django_assert_num_queries):
    sweep()
    with django_assert_num_queries(1):
        record_heartbeat()
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(minutes=5)):
        (item,) = sections(desk)["The worker is not running"]
        assert "5\xa0minutes ago" in item.text
        assert "start it again" in item.detail
        sweep()
        assert "Worker" in sections(desk)
        assert WorkerHeartbeat.objects.count() == 1


@pytest.mark.slow
def test_the_real_worker_writes_the_heartbeat_and_serve_does_not_wait_for_it(installation):
    installation.serve()
    assert installation.count("matches_workerheartbeat") == 1
    installation.execute("DELETE FROM matches_workerheartbeat")
    wait_for(lambda: installation.count("matches_workerheartbeat"), "a sweep")
    assert installation.count("matches_workerheartbeat") == 1


def test_a_coachs_sidebar_is_short(owner, signed_in):
    first, more = signed_in(owner).get("/admin/").context["sidebar_navigation"]
    assert [item["title"] for item in first["items"]] == [
        "Desk",
        "Teams",
        "Knights",
        "Fixtures",
        "League site",
        "Manual",
    ]
    assert more["collapsible"]


def test_an_organisers_sidebar_leads_to_every_list(desk):
    groups = desk.get("/admin/").context["sidebar_navigation"]
    links = [item["link"] for group in groups for item in group["items"]]
    assert sorted(links) == sorted(["/", "/admin/", "/manual/", *map(admin_list, admin.site._registry)])
