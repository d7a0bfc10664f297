"""Two tabs are open on one form, and the second is saved after the first."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection, transaction

from league.admin.base import admin_url
from league.models import Announcement, ClubScenario, Revision, Season, Webhook
from league.rosters.catalogue.club_lists import add_club_list
from matches.schedule.rescheduling import call_off_fixture
from matches.standings.points import set_game_points
from tests.browsing import Tab
from tests.factories import StepFactory, approved, draft
from tests.formats import club, plan, weekly
from tests.roster_pages import preview, roster_file, send, upload
from tests.routes import addresses, routes
from tests.tourneys import hold

STALE = "Nothing was saved, because there have been changes since you opened this page."
EDIT_PAGES = {
    "league/announcement/change",
    "league/clubscenario/change",
    "league/clubwarband/change",
    "league/knight/change",
    "league/season/change",
    "league/season/factions",
    "league/season/house_rules",
    "league/team/arms",
    "league/team/change",
    "league/team/hand_over",
    "league/team/orders",
    "league/team/revise",
    "league/team/tale",
    "league/knight/tale",
    "league/user/change",
    "league/user/own",
    "league/webhook/change",
    "matches/gamepoints/change",
    "matches/round/move",
    "matches/round/scene",
    "matches/stage/edit",
    "matches/tourney/move",
    "matches/tourney/prize",
}


@pytest.fixture
def settings_page(season):
    StepFactory(season=season)
    return admin_url(season)


def undone_by_a_stale_save(client, url):
    """None if the page keeps nothing that is typed into it, and so is no edit form."""
    stale = Tab(client, url)
    for name, value in list(stale.edits())[:4]:
        with transaction.atomic():
            kept = Tab(client, url).save(**{name: value}) and Tab(client, url).data.get(name) == value
            if kept:
                stale.save(**dict([edit for edit in stale.edits() if edit[0] != name][:1]))
                undone = Tab(client, url).data[name] != value
            transaction.set_rollback(True)
        if kept:
            return undone
    return None


@pytest.mark.slow
def test_no_form_of_the_admin_undoes_a_save_that_was_made_after_it_was_opened(season, desk, owner, organiser):
    teams = club(season, "AB")
    weekly(season)
    hold(teams, due=timedelta(days=50_000))
    plan(season, "swiss", count=2)
    draft(season, "C", coach=owner)
    Announcement.objects.create(season=season, title="Club night", text="Bring dice.")
    Webhook.objects.create(name="Bot", url="http://127.0.0.1:9/", active=False)
    set_game_points(season=season, game="joust", points={"win": 1}, by=organiser)
    add_club_list(name="Bog Folk", by=organiser)
    ClubScenario.objects.create(name="Bell Tower", text="Ring it.").awards.create(name="Rang it")
    undone = {}
    for route in routes():
        if route.startswith("/admin/") and not route.endswith(("/add/", "/history/", "/delete/")):
            rows = addresses(route)
            for address in rows[:1] + rows[1:][-1:] * route.startswith(
                ("/admin/league/team/", "/admin/matches/stage/")
            ):
                url = address.path + "?game=joust" * route.endswith("/orders/")
                if (lost := undone_by_a_stale_save(desk, url)) is not None:
                    undone[url] = lost
    assert [url for url, lost in undone.items() if lost] == []
    pages = {"/".join(part for part in url.split("/")[2:-1] if not part.isdecimal()) for url in undone}
    assert pages >= EDIT_PAGES


@pytest.mark.slow
def test_a_stale_settings_page_comes_back_with_both_changes_and_then_saves_them(season, desk, settings_page):
    first, second = Tab(desk, settings_page), Tab(desk, settings_page)
    rules = "No <b>slings</b>.\r\nPaint your models."
    ties = {"tiebreakers_0": "wins", "tiebreakers_1": "", "table_games": ["slam", "joust"]}
    assert first.save(public=[], house_rules=rules, **ties)
    assert not second.save(points_win=5)
    assert STALE in second.text
    assert all(f"“{label}”" in second.text for label in ("Public", "House rules", "Tie-breakers"))
    assert Season.objects.get().points_win == 3
    assert second.save()
    season.refresh_from_db()
    assert (season.public, season.house_rules, season.points_win) == (False, rules, 5)
    assert (season.tiebreakers, sorted(season.table_games)) == (["wins"], ["joust", "slam"])


@pytest.mark.slow
def test_whoever_changes_the_same_field_is_shown_the_other_value_before_replacing_it(desk, settings_page):
    first, second = Tab(desk, settings_page), Tab(desk, settings_page)
    assert first.save(on_leaving="strike", name="<i>Winter</i>")
    response = desk.post(settings_page, second.data | {"name": "Spring"})
    assert "“Name” was changed to “&lt;i&gt;Winter&lt;/i&gt;”" in response.text
    assert not second.save(name="Spring")
    assert second.save()
    assert Season.objects.values_list("name", "on_leaving").get() == ("Spring", "strike")


def test_play_and_the_same_change_twice_make_no_page_stale(season, desk, settings_page):
    first, second = Tab(desk, settings_page), Tab(desk, settings_page)
    approved(season, "A")
    assert first.save(points_win=4)
    assert second.save(points_win=4, points_draw=2)


@pytest.mark.slow
def test_a_stale_page_does_not_bring_back_a_game_of_the_programme(season, desk, settings_page):
    StepFactory(season=season, game="slam")
    first, second = Tab(desk, settings_page), Tab(desk, settings_page)
    assert first.save(**{"programme-1-DELETE": "on"})
    assert [second.save(points_win=5), second.save()] == [False, False]
    assert "has changed since you opened it" in second.text
    assert (season.programme.get().game, second.data["points_win"]) == ("joust", ["5"])


def test_a_stale_account_page_leaves_a_closed_account_closed(desk, owner):
    first, second = Tab(desk, admin_url(owner)), Tab(desk, admin_url(owner))
    assert first.save(is_active=[])
    assert [second.save(first_name="Olga"), second.save()] == [False, True]
    owner.refresh_from_db()
    assert (owner.is_active, owner.first_name) == (False, "Olga")


def test_a_stale_page_neither_draws_over_a_schedule_nor_puts_a_fixture_on_again(season, desk, organiser):
    club(season, "AB")
    drawing = Tab(desk, admin_url(season, "schedule"))
    (round,) = weekly(season)
    assert not drawing.save()
    assert "drawing it again replaces every round" in drawing.text
    game = round.fixtures.get()
    moving = Tab(desk, f"{admin_url(round, 'move_fixture')}?fixture={game.pk}")
    call_off_fixture(fixture=game, by=organiser, reason="Snow")
    assert not moving.save(at="20:00")
    assert round.fixtures.get().status == "void"


@pytest.mark.slow
def test_a_preview_does_not_replace_a_draft_or_changes_that_it_has_not_shown(season, owner, signed_in):
    coach, new, old = signed_in(owner), draft(season, "A", coach=owner), approved(season, "Spur", coach=owner)
    content = roster_file(*({"name": f"Spur {number}", "WS": 4} for number in (1, 2, 3)))
    previews = preview(coach, new, roster_file({"name": "Una"}, name="A")), preview(coach, old, content)
    assert Tab(coach, admin_url(new)).save(**{"knights-0-name": "Renamed"})
    upload(coach, old, content.replace(b'"WS": 4', b'"WS": 5'), note="First")
    assert all(STALE in send(coach, page, "_accept").text for page in previews)
    assert (new.knights.count(), Revision.objects.get().note) == (3, "First")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_of_several_saves_at_one_moment_only_one_is_taken(organiser, signed_in, settings_page):
    tabs, together = [Tab(signed_in(organiser), settings_page) for _ in range(3)], Barrier(3)

    def save(points):
        together.wait()
        try:
            return tabs[points - 4].save(points_win=points)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        saved = list(pool.map(save, (4, 5, 6)))
    assert (saved.count(True), Season.objects.get().points_win) == (1, 4 + saved.index(True))
