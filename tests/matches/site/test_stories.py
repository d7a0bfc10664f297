"""Coaches' stories and the organiser's posts: on the match report, in the chronicle and in the yearbook."""

import re

import pytest

from league.admin.base import admin_url
from league.errors import NotYoursError
from league.models import Season
from league.models.pictures import Picture, PictureFile
from league.pictures.decoding import decode
from matches.consequences.feuds import end_feud
from matches.models.stories import Story
from matches.reports.answering import reply_to
from matches.reports.stories import tell_story
from matches.schedule.rollover import end_season, roll_over
from tests.battles import agreed, band, corrected, report, side
from tests.browsing import Tab
from tests.factories import SeasonFactory, feud_between, fixture, knight_of
from tests.photos import decoded, photo, tale, upload

pytestmark = pytest.mark.slow


@pytest.fixture
def sides(season, owner, rival, monkeypatch):
    monkeypatch.setattr("league.admin.pictures.read_picture", decode)
    return band(season, "Reds", coach=owner), band(season, "Blues", coach=rival)


def uploads(*shades):
    return [upload(photo(colour=(shade * 30, 0, 0))) for shade in shades]


def test_a_story_waits_out_a_dispute_and_a_voiding_and_is_in_the_chronicle_while_the_result_stands(
    season, sides, owner, rival, organiser, coach, client
):
    battle = fixture(*sides, game="battle")
    url, match, chronicle = (
        admin_url(battle, "story"),
        f"/fixtures/{battle.pk}/",
        f"/seasons/{season.slug}/chronicle/",
    )
    assert "Report the game first" in coach.get(url, follow=True).text
    filed = report(battle, side("win"), side(), by=owner, story="Fog <all> day")
    assert url in coach.get(admin_url(battle)).text
    assert Tab(coach, url).save(text="We <came> by night", added=uploads(1))
    tell_story(fixture=battle, team=sides[1], text="They cheated", by=rival)
    picture = Picture.objects.get()

    def shown(page):
        text = client.get(page).text
        return [words in text for words in ("We &lt;came&gt; by night", "They cheated", picture.url)]

    reply_to(report=filed, agrees=False, reason="No", by=rival)
    assert (all(shown(match)), any(shown(chronicle))) == (True, False)
    reply_to(report=filed, agrees=True, by=rival)
    assert all(shown(chronicle))
    assert all(
        words in client.get(chronicle).text for words in ("Fog &lt;all&gt; day", "A picture of Reds v Blues")
    )
    ours, theirs = client.get(f"/api/v1{match}").json()["stories"]
    assert (ours["pictures"][0]["url"], theirs["text"]) == (f"http://testserver{picture.url}", "They cheated")

    corrected(battle, by=organiser)
    assert not any(shown(match) + shown(chronicle))
    assert "is shown once it has one" in Tab(coach, url).text
    agreed(battle, side(), side("win"))
    assert all(shown(chronicle))
    assert "Fog" not in client.get(chronicle).text

    Season.objects.update(public=False)
    assert (client.get(picture.url).status_code, coach.get(picture.url).status_code) == (404, 200)
    Story.objects.all().delete()
    assert not PictureFile.objects.exists()


def test_a_side_has_six_pictures_of_its_own_and_a_stale_page_loses_none(sides, owner, coach, desk):
    battle = fixture(*sides, game="battle")
    agreed(battle, side("win"), side())
    url = admin_url(battle, "story")
    stale = Tab(coach, url)
    assert Tab(coach, url).save(added=uploads(1, 1, 2))
    first, second = Picture.objects.all()
    assert Tab(coach, url).save(**{f"caption_{first.pk}": "The bridge", f"remove_{second.pk}": "on"})
    assert not stale.save(text="At last", added=uploads(2, 3, 4, 5, 6, 7))
    assert "That would make 7 pictures, and a side may have 6" in stale.text
    assert (Picture.objects.get(), Story.objects.get().text) == (first, "")
    assert stale.save(added=uploads(2))
    assert [each.caption for each in Picture.objects.all()] == ["The bridge", ""]
    assert Story.objects.get().text == "At last"

    assert coach.post(f"{url}?team=blues", {"text": "We ran"}).status_code == 404
    with pytest.raises(NotYoursError):
        tell_story(fixture=battle, team=sides[1], text="We ran", by=owner)
    tell_story(fixture=battle, team=sides[1], text="", removed=[first.pk], by=sides[1].coach)
    assert Picture.objects.count() == 2
    assert Tab(desk, f"{url}?team=reds").save(text="", **{f"remove_{first.pk}": "on"})
    assert (Picture.objects.count(), Story.objects.get(team=sides[0]).text) == (1, "")


def test_the_yearbook_tells_the_season_as_it_ended_whatever_its_teams_do_later(
    season, sides, organiser, client
):
    reds, blues = sides
    url, post = f"/seasons/{season.slug}/yearbook/", season.announcements.create
    post(title="Post one")
    assert "Post one" in client.get(url, follow=True).text
    feud = feud_between(reds, blues)
    post(title="Post two")
    battle = fixture(reds, blues, game="battle")
    agreed(battle, side("win", fielded=[2]), side(fielded=[2]))
    tell_story(fixture=battle, team=reds, text="By night", added=[decoded()], by=reds.coach)
    post(title="Post three")
    banner, face = tale(reds, "From the hills").picture, tale(knight_of(blues), "Much missed").picture
    end_season(season=season, by=organiser)

    def order(page):
        return re.findall(r'Post \w+|(?<=id="chapter-)\d|By night', client.get(page).text)

    def part(start):
        return re.search(rf"{start}.*?</(section|header)>", client.get(url).text, re.DOTALL)[0]

    assert order(url) == ["Post one", "1", "Post two", "2", "By night", "Post three"]
    chronicle = f"/seasons/{season.slug}/chronicle/"
    assert order(chronicle) == ["Post three", "2", "By night", "Post two", "1", "Post one"]
    assert all(url in client.get(page).text for page in (chronicle, f"/seasons/{season.slug}/"))
    expected = {
        'class="cover"': ["Champion", ">Reds<", "Won 2 of 2 games", banner.url, "Runner-up"],
        'id="table"': ["2-0-0", "0-0-2"],
        'id="honours"': ["Kills", "Reds 1"],
        'id="teams"': ["From the hills", "Much missed"],
        'id="dead"': ["Blues 1", face.thumbnail_url],
        'id="feuds"': ["At feud", "killed"],
    }
    book = {start: part(start) for start in expected}
    assert [words for start, all in expected.items() for words in all if words not in book[start]] == []

    roll_over(season=season, teams=sides, into=SeasonFactory(), by=organiser)
    for team in sides:
        team.refresh_from_db()
    feud_between(blues, reds)
    end_feud(feud=feud, reason="Enough", by=organiser)
    assert all(part(start) == book[start] for start in ('id="dead"', 'id="feuds"', 'class="cover"'))
    Season.objects.exclude(pk=season.pk).update(public=False)
    text = client.get(url).text
    assert ("Reds" in text, banner.url in text, "From the hills" in text) == (True, False, False)
