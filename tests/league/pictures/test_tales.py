"""Faces and tales, from the coach's form to every page that shows them."""

import pytest
from django.db import connection
from django.test import Client

from league.accounts.tokens.issuing import issue_season_token
from league.admin.base import admin_url
from league.errors import NotYoursError
from league.models import Announcement, LogLine, Season
from league.models.pictures import Picture, PictureFile, Tale
from league.pictures.decoding import decode
from league.pictures.storing import PictureChange
from league.pictures.tales import tell_tale
from matches.schedule.rollover import end_season, roll_over
from tests.browsing import Tab
from tests.factories import SeasonFactory, approved, draft, feud_between, knight_of
from tests.photos import BLUE, photo, tale, upload

pytestmark = pytest.mark.slow
WORDS = "<b>Born</b> in a ditch."
ESCAPED = "&lt;b&gt;Born&lt;/b&gt; in a ditch."


@pytest.fixture(autouse=True)
def in_transaction(monkeypatch):
    """For each picture that is decoded, whether a transaction was open. It saves starting a process too."""
    seen = []

    def read(content, longest):
        seen.append(connection.in_atomic_block)
        return decode(content, longest)

    monkeypatch.setattr("league.admin.pictures.read_picture", read)
    return seen


@pytest.fixture
def team(season, owner):
    return approved(season, "Reds", coach=owner)


def test_a_face_and_a_tale_show_on_the_pages_and_in_the_api_and_stay_after_death(season, team, coach, client):
    knight = knight_of(team)
    pages = ["/teams/reds/", f"/knights/{knight.pk}/"]
    assert not any(
        "/pictures/" in client.get(page).text or "portrait" in client.get(page).text for page in pages
    )
    assert [client.get("/api/v1/teams/reds/").json()[key] for key in ("tale", "picture")] == ["", None]
    for subject in (team, knight):
        assert Tab(coach, admin_url(subject, "tale")).save(
            photo=upload(), text=WORDS, caption='A "red" cloak'
        )
    banner, face = Picture.objects.all()
    assert (face.width, face.height) == (120, 160)
    for page, shown in zip(pages, ([banner.url, face.thumbnail_url], [face.url]), strict=True):
        text = client.get(page).text
        assert all(each in text for each in (*shown, ESCAPED, 'alt="A &quot;red&quot; cloak"'))
    for path, picture in (("teams/reds", banner), (f"knights/{knight.pk}", face)):
        told = client.get(f"/api/v1/{path}/").json()
        assert (told["tale"], told["picture"]["url"]) == (WORDS, f"http://testserver{picture.url}")
        assert client.get(told["picture"]["thumbnail"]).content.startswith(b"\xff\xd8")

    feud_between(approved(season, "Blues"), team)
    assert face.thumbnail_url in client.get("/graveyard/").text
    assert Tab(coach, admin_url(knight, "tale")).save(photo=upload(photo(colour=BLUE)))
    assert client.get(face.url).status_code == 404
    assert Tab(coach, admin_url(knight, "tale")).save(remove="on", text="")
    assert (Tale.objects.get().team, PictureFile.objects.get().pk) == (team, banner.pk)


def test_a_refused_form_keeps_its_words_and_one_sent_twice_or_late_undoes_nothing(team, coach):
    url = admin_url(team, "tale")
    tab, stale = Tab(coach, url), Tab(coach, url)
    assert not tab.save(photo=upload(b"Dear Sir", "letter.jpg"), text=WORDS)
    assert ("“letter.jpg” is not a picture" in tab.text, tab.data["text"]) == (True, [WORDS])
    assert not tab.save(caption="A cloak")
    assert "Choose the picture that these words describe" in tab.text
    assert not Tale.objects.exists()
    for _ in range(2):
        assert coach.post(url, tab.data | {"photo": upload()}).status_code == 302
    first = Picture.objects.get()
    assert LogLine.objects.filter(what__contains="tale").count() == 1

    assert not stale.save(photo=upload(photo(colour=BLUE)))
    assert all(words in stale.text for words in ("The picture has been changed", "Choose this again"))
    assert (Picture.objects.get(), stale.data["text"]) == (first, [WORDS])
    assert stale.save(photo=upload(photo(colour=BLUE)))
    assert Picture.objects.get() != first


def test_a_coach_changes_only_their_own_and_an_organiser_removes_any(
    season, team, owner, rival, desk, signed_in
):
    face, other = tale(knight_of(team), WORDS).picture, signed_in(rival)
    for subject in (team, knight_of(team)):
        assert other.post(admin_url(subject, "tale"), {"text": "Cowards"}).status_code == 404
        with pytest.raises(NotYoursError):
            tell_tale(subject=subject, text="Cowards", face=PictureChange(), by=rival)
    assert other.post(admin_url(face, "delete"), {"post": "yes"}).status_code == 403
    early = other.post(admin_url(draft(season, "Early", coach=rival), "tale"), {"text": "Soon"}, follow=True)
    assert "once its roster is approved" in early.text
    assert face.thumbnail_url in desk.get("/admin/league/picture/").text
    assert Tab(desk, admin_url(face, "delete")).save()
    assert (PictureFile.objects.count(), Tale.objects.get().text) == (0, WORDS)
    assert LogLine.objects.filter(what=f"Removed a picture that {owner} had added", teams=team).exists()


def test_a_face_is_as_private_as_its_team_is_now_and_no_cache_may_tell_otherwise(
    season, team, organiser, coach, client
):
    face = tale(team).picture
    public = client.get(face.url)
    cached = {"If-None-Match": public["ETag"]}
    assert (public["Cache-Control"], client.get(face.url, headers=cached).status_code) == ("no-cache", 304)
    assert client.get(face.thumbnail_url, headers=cached).status_code == 200

    end_season(season=season, by=organiser)
    hidden = roll_over(season=season, teams=[team], into=SeasonFactory(public=False), by=organiser)
    reader = Client()
    reader.get("/teams/reds/", {"token": issue_season_token(season=hidden, name="Friends", by=organiser)})
    for url in (face.url, face.thumbnail_url):
        assert client.get(url, headers=cached).status_code == 404
        for response in (coach.get(url), reader.get(url)):
            assert (response.status_code, "private" in response["Cache-Control"]) == (200, True)
    Season.objects.update(public=True)
    assert face.url in client.get("/teams/reds/").text


@pytest.mark.django_db(transaction=True)
def test_no_form_decodes_in_a_transaction_and_a_post_takes_its_picture_with_it(
    season, team, desk, client, in_transaction
):
    assert Tab(desk, admin_url(team, "tale")).save(photo=upload())
    tab = Tab(desk, "/admin/league/announcement/add/")
    assert not tab.save(season=season.pk, text=WORDS, photo=upload())
    assert ("Choose this again" in tab.text, tab.data["text"]) == (True, [WORDS])
    assert tab.save(title="Prizes", photo=upload(), caption="The cup")
    assert in_transaction == [False] * 3

    post = Announcement.objects.get()
    assert Tab(desk, admin_url(post)).save(title="The prizes")
    for page in ("", "announcements/", "chronicle/"):
        assert 'alt="The cup"' in client.get(f"/seasons/{season.slug}/{page}").text
    (told,) = client.get(f"/api/v1/seasons/{season.slug}/").json()["announcements"]
    assert (told["title"], told["picture"]["caption"]) == ("The prizes", "The cup")
    assert Tab(desk, admin_url(post, "delete")).save()
    assert not season.pictures.exists()
