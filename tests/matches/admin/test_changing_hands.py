"""Where invitations, hand-overs, new starts, roster changes and notices meet."""

import pytest

from league.accounts.invitations import accept, invite
from league.accounts.passwords import make_reset_link
from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Team, User
from league.notify import notices
from league.rosters.handover import hand_over_team, start_again
from matches.schedule.notices import remind
from tests.battles import band, now, report, side
from tests.factories import UserFactory, approved, draft, fixture
from tests.roster_pages import judge, revise


def told(user):
    return [notice.text for notice in notices.current().filter(user=user)]


def test_an_invited_coach_gets_the_new_start_too_and_other_links_end_for_good(
    season, organiser, owner, rival
):
    team = approved(season, "Reds")
    reborn = start_again(team=team, keeps_points=False, by=organiser)
    astray, used = (invite(kind="coach", team=team, by=organiser) for _ in range(2))
    accept(invitation=used, who=owner)
    assert (now(team).coach, now(reborn).coach) == (owner, owner)
    hand_over_team(team=team, coach=None, by=organiser)
    with pytest.raises(LeagueError, match="revoked"):
        accept(invitation=astray, who=rival)


def test_a_password_link_dies_with_its_makers_rights(organiser, client):
    maker = UserFactory(is_superuser=True)
    link = make_reset_link(user=organiser, by=maker)
    assert client.get(link, follow=True).status_code == 200
    User.objects.filter(pk=maker.pk).update(is_superuser=False)
    assert client.get(link, follow=True).status_code == 410


def test_a_new_coach_is_asked_to_confirm_a_report_that_waits(season, organiser, owner, rival):
    reds, blues = band(season, "Reds", coach=owner), band(season, "Blues")
    report(fixture(reds, blues, game="battle"), side("win"), side(), by=owner)
    hand_over_team(team=blues, coach=rival, by=organiser)
    for _ in range(2):
        remind()
    assert told(rival) == ["Confirm the result of Blues against Reds"]


def test_a_notice_of_returned_changes_goes_when_they_are_sent_again(season, organiser, owner, signed_in):
    team, coach = approved(season, "Reds", coach=owner), signed_in(owner)
    revise(coach, team, {0: {"ws": 9}})
    judge(signed_in(organiser), team, "_return", reason="Too good")
    assert "The changes to Reds are returned" in told(owner)
    assert "Nothing is waiting" not in coach.get("/admin/").text
    revise(coach, team, {0: {"ws": 4}})
    assert told(owner) == ["The roster of Reds is approved"]


def test_a_veteran_starts_again_with_the_seasons_gold(season, organiser):
    team = approved(season, "Reds", veteran=True, starting_gold=900)
    assert start_again(team=team, keeps_points=False, by=organiser).limits.starting_gold == 500


def test_a_draft_that_is_handed_over_can_be_submitted_in_a_closed_season(season, organiser, owner):
    season.open_for_rosters = False
    season.save()
    team = draft(season, "Late")
    hand_over_team(team=team, coach=owner, by=organiser)
    assert now(team).may_be_submitted


def test_an_npc_team_can_be_run_for_a_coach_with_no_account(season, organiser, signed_in):
    team, desk = approved(season, "Greys", npc=True), signed_in(organiser)
    assert "Invite its coach" in desk.get(admin_url(team)).text
    desk.post(admin_url(team, "hand_over"), {"coach": ""})
    assert not Team.objects.get().npc


def test_a_link_says_that_it_is_spent_or_would_give_a_second_team(season, organiser, owner, signed_in):
    coach, single = signed_in(owner), invite(kind="coach", season=season, by=organiser)
    accept(invitation=single, who=owner, team_name="Reds")
    assert (
        "a second team" in coach.get(f"/join/{invite(kind='club', season=season, by=organiser).token}/").text
    )
    coach.post(admin_url(Team.objects.get(), "delete"), {"post": "yes"})
    assert "ask an organiser for a new link" in coach.get(f"/join/{single.token}/").text
