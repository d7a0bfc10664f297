import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from league.accounts.invitations import first_organiser_link, invite, path_of
from league.admin.base import admin_url
from league.mail.sending import send_due
from league.models import Invitation, LogLine, Season, Team, User
from tests.admin_forms import roster_form
from tests.factories import SeasonFactory, StepFactory, UserFactory, approved, draft, table

ADD = "/admin/league/invitation/add/"


def newcomer(username="newt", **more):
    password = "eye of a newt"
    return {"team": f"{username}'s", "username": username, "password": password, "again": password, **more}


def test_the_first_link_makes_one_organiser_and_signs_them_in(db, client):
    link = path_of(first_organiser_link())
    assert path_of(first_organiser_link()) == link
    assert "You are an organiser" in client.post(link, newcomer(), follow=True).text
    assert Client().post(link, newcomer("toad")).status_code == 410
    assert list(User.objects.values_list("username", "is_superuser")) == [("newt", True)]
    assert first_organiser_link() is None


def test_the_first_link_is_dead_once_an_organiser_is_made_another_way(db, client):
    link = path_of(first_organiser_link())
    UserFactory(is_superuser=True)
    assert (client.post(link, newcomer()).status_code, User.objects.count()) == (410, 1)


def test_one_link_in_the_club_chat_gives_each_coach_a_draft(season, organiser, signed_in):
    page = signed_in(organiser).post(ADD, {"kind": "club", "season": season.pk, "days": 7}, follow=True)
    link = re.search(r"http://testserver(/join/\w{32}/)", page.text)[1]
    for name in ("newt", "toad"):
        page = Client().post(link, newcomer(name, is_superuser="on"), follow=True)
        team = season.teams.get(coach__username=name)
        assert (page.redirect_chain[-1][0], page.status_code) == (admin_url(team), 200)
        assert (team.status, team.coach.is_superuser) == ("draft", False)


def test_a_coach_who_is_invited_to_a_mordheim_season_lands_in_the_builder(season, organiser, client):
    StepFactory(season=season, game="battle")
    page = client.post(path_of(invite(kind="club", season=season, by=organiser)), newcomer(), follow=True)
    team = season.teams.get()
    assert page.redirect_chain[-1][0] == admin_url(team, "build")
    assert f'href="{admin_url(team)}">type it in freely' in page.text


def test_an_invited_coach_submits_to_a_private_season_that_is_closed(organiser, client):
    season = SeasonFactory(public=False, open_for_rosters=False)
    page = client.post(path_of(invite(kind="coach", season=season, by=organiser)), newcomer()).url
    client.post(page, roster_form(season, [{}] * 3, "_submit"))
    assert season.teams.get().status == "submitted"


def test_somebody_signed_in_accepts_once_with_their_account(season, organiser, owner, signed_in):
    link, client = path_of(invite(kind="club", season=season, by=organiser)), signed_in(owner)
    assert "signed in as owner" in client.get(link).text
    pages = {client.post(link, {"team": name}).url for name in ("Reds", "Blues")}
    assert pages == {admin_url(owner.teams.get(name="Reds"))}
    assert (Team.objects.count(), User.objects.count()) == (1, 2)


def test_the_answer_to_a_second_click_signs_the_coach_in_too(season, organiser):
    link = path_of(invite(kind="coach", season=season, by=organiser))
    for _ in range(2):
        assert "Save and submit" in Client().post(link, newcomer(csrfmiddlewaretoken="a"), follow=True).text
    assert Team.objects.count() == 1
    assert Client().post(link, newcomer(csrfmiddlewaretoken="b")).status_code == 410


@pytest.mark.parametrize("npc", [False, True])
def test_a_link_hands_over_a_team_that_has_no_coach(season, organiser, client, signed_in, npc):
    team = approved(season, "Orphans", npc=npc)
    assert table(season)["Orphans"]["team"]["coach"] is None
    form = signed_in(organiser).get(f"{ADD}?season={season.pk}&team={team.pk}").context["form"]
    signed_in(organiser).post(ADD, {field.name: field.value() or "" for field in form})
    second = invite(kind="coach", team=team, by=organiser)
    assert client.post(path_of(Invitation.objects.last()), newcomer()).url == admin_url(team)
    assert table(season)["Orphans"]["team"]["coach"] == "newt"
    assert "has a coach already" in Client().post(path_of(second), newcomer("toad")).text


def test_a_link_makes_another_organiser_unless_its_maker_is_one_no_longer(organiser, owner, signed_in):
    used, kept = (path_of(invite(kind="organiser", by=organiser)) for _ in range(2))
    signed_in(owner).post(used)
    User.objects.filter(pk=organiser.pk).update(is_superuser=False)
    assert signed_in(organiser).post(kept).status_code == 410
    assert list(User.objects.filter(is_superuser=True)) == [owner]


@pytest.mark.parametrize("why", ["expired", "revoked", "used", "ended"])
def test_a_dead_link_says_why_and_makes_nothing(season, organiser, signed_in, client, why):
    invitation = invite(kind="coach", season=season, by=organiser)
    {
        "expired": lambda: Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
        "revoked": lambda: signed_in(organiser).post(admin_url(invitation, "revoke")),
        "used": lambda: Client().post(path_of(invitation), newcomer("toad")),
        "ended": lambda: Season.objects.update(finished=True),
    }[why]()
    page = client.post(path_of(invitation), newcomer())
    assert (page.status_code, why in page.text) == (410, True)
    assert not User.objects.filter(username="newt").exists()
    assert invitation.token not in signed_in(organiser).get(admin_url(invitation)).text


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"username": "ORGANISER"}, "username is taken"),
        ({"username": "two words"}, "valid username"),
        ({"again": "something else"}, "passwords differ"),
        ({"password": "password", "again": "password"}, "too common"),
        ({"team": "reds"}, "has that name"),
        ({"team": "a\0b"}, "Null characters"),
        ({"email": "newt"}, "valid email"),
    ],
)
def test_a_refused_form_saves_nothing_and_leaves_the_link_alive(season, organiser, client, wrong, words):
    approved(season, "Reds")
    link = path_of(invite(kind="coach", season=season, by=organiser))
    assert words in client.post(link, newcomer() | wrong).text
    assert (User.objects.count(), Team.objects.count()) == (1, 1)
    assert client.post(link, newcomer()).status_code == 302


def test_an_invitation_that_makes_no_sense_is_refused(season, organiser, owner, signed_in):
    free, taken = draft(season, "Free"), draft(season, "Taken", coach=owner)
    for data, words in (
        ({"kind": "club"}, "Choose the season"),
        ({"kind": "first"}, "valid choice"),
        ({"kind": "club", "team": free.pk}, "Only a link for one coach"),
        ({"kind": "coach", "team": taken.pk}, "valid choice"),
        ({"kind": "coach", "team": free.pk, "season": SeasonFactory().pk}, "Free is not in"),
    ):
        assert words in signed_in(organiser).post(ADD, {"days": 7, **data}).text
    assert signed_in(organiser).get(f"{ADD}?season=x&team=99999999999999999999").status_code == 200
    assert not Invitation.objects.exists()


def test_a_token_reaches_no_referer_log_or_coach(season, organiser, owner, signed_in, client):
    invitation = invite(kind="club", season=season, by=organiser, note="Hush")
    link = path_of(invitation)
    for page in (link, f"{reverse('admin:login')}?next={link}"):
        headers = client.get(page).headers
        assert (headers["Referrer-Policy"], "no-store" in headers["Cache-Control"]) == ("strict-origin", True)
    coach = signed_in(owner)
    coach.post(link, {"team": "Reds"})
    assert invitation.token not in str(list(LogLine.objects.values()))
    assert coach.get(admin_url(invitation)).status_code == 403
    log = coach.get("/admin/league/logline/").text
    assert ("began the roster" in log, "Hush" in log) == (True, False)
    assert client.get("/join/" + "0" * 32 + "/").status_code == 404


def test_a_link_is_mailed_unless_it_is_revoked_first(season, organiser, signed_in, mailbox):
    desk = signed_in(organiser)
    for address in ("newt@example.org", "wrong@example.org"):
        given = {"kind": "coach", "season": season.pk, "days": 7, "mail_to": address}
        desk.post(ADD, given, HTTP_HOST="elsewhere.localhost")
    desk.post(admin_url(Invitation.objects.first(), "revoke"))
    send_due()
    assert (mailbox.recipients, mailbox.last_link()) == (
        ["newt@example.org"],
        path_of(Invitation.objects.last()),
    )
    assert "newt@example.org: Sent." in desk.get(admin_url(Invitation.objects.last())).text


def test_the_organiser_is_warned_of_a_link_that_works_only_on_this_computer(
    season, organiser, signed_in, settings
):
    settings.ALLOWED_HOSTS = ["club-laptop"]
    page = admin_url(invite(kind="club", season=season, by=organiser))
    for host, warned in (("127.0.0.1:8000", True), ("club-laptop:8000", False)):
        assert ("only on this computer" in signed_in(organiser).get(page, HTTP_HOST=host).text) == warned
