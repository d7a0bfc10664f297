"""What webhooks are told of rounds to come, and of the organiser's announcements."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from league.admin.base import admin_url
from league.models import Announcement
from matches.schedule.announcing import announce_pairings
from matches.schedule.rescheduling import move_round
from matches.schedule.rounds import create_round
from tests.factories import SeasonFactory, score, teams
from tests.receiver import send

DAY = timedelta(days=1)
EVENING = datetime(2040, 1, 3, 18, tzinfo=UTC)


def draw(*meetings, at=EVENING, game="battle", **more):
    season = meetings[0][0].season
    return create_round(season=season, game=game, options={}, starts_at=at, meetings=meetings, **more)


@pytest.fixture
def rounds_told(receiver):
    hook = receiver.hook(results=False, deaths=False, feuds=False)

    def told():
        announce_pairings()
        announce_pairings()
        send(hook)
        return [each["data"]["round"] for each in receiver.events]

    return told


def test_discord_gets_the_pairings_with_names_as_plain_text(receiver, client):
    hook = receiver.hook(format="discord")
    a, b, c = teams(SeasonFactory(name="Winter"), ["- @everyone", "*B*", "C"])
    draw((a, b), byes=[c], game="joust")
    announce_pairings()
    send(hook)
    assert receiver.events[0]["content"].splitlines() == [
        "**Winter** · Round 1, Joust: Tue 3 Jan 2040, 18:00 GMT.",
        r"• - \@everyone v \*B\*",
        "• C has a bye",
    ]
    assert client.get("/api/v1/events/").json()["results"] == []


def test_each_round_is_told_once_when_the_one_before_is_over(season, organiser, rounds_told):
    a, b, c, d = teams(season, "ABCD")
    first, *_ = [draw((a, b), (c, d), at=EVENING + 7 * week * DAY, game="joust") for week in range(3)]
    told = [rounds_told()]
    for each in first.fixtures.all():
        score(each, 1, 0, by=organiser)
        told.append(rounds_told())
    assert told == [[1], [1], [1, 2]]


def test_a_postponed_game_holds_no_later_round_back(season, rounds_told):
    pair = teams(season, "AB")
    draw(pair, at=timezone.now() - 6 * DAY)
    assert rounds_told() == [1]
    for days in (1, 8):
        draw(pair, at=timezone.now() + days * DAY)
    assert rounds_told() == [1, 2]


def test_a_moved_round_is_told_again_in_place_of_what_still_waits(season, organiser, rounds_told, receiver):
    round = draw(teams(season, "AB"))
    rounds_told()
    for days in (1, 2):
        move_round(round=round, starts_at=EVENING + days * DAY, deadline=None, by=organiser)
        announce_pairings()
    assert rounds_told() == [1, 1]
    assert receiver.events[1]["text"].startswith("Changed: Round 1")
    assert receiver.events[1]["data"]["fixtures"] == [
        {
            "fixture": round.fixtures.get().pk,
            "due_at": "2040-01-05T18:00:00Z",
            "teams": [{"slug": "a", "name": "A"}, {"slug": "b", "name": "B"}],
        }
    ]


def test_a_private_season_and_games_that_the_worker_is_playing_are_not_told(season, rounds_told):
    draw(teams(SeasonFactory(public=False), "AB"))
    draw(teams(season, "CD", npc=True), at=timezone.now(), game="joust")
    assert rounds_told() == []


def test_an_announcement_is_sent_once_unless_it_is_private_unwanted_or_deleted_first(
    receiver, organiser, signed_in
):
    desk, season = signed_in(organiser), SeasonFactory(name="Winter")
    hook, unwilling = receiver.hook(format="discord"), receiver.hook(announcements=False)
    for title, where in (("Snow", season), ("Oops", season), ("Hush", SeasonFactory(public=False))):
        given = {"season": where.pk, "title": title, "text": "No games, @everyone.\r\n# Stay warm"}
        desk.post("/admin/league/announcement/add/", given)
    desk.post(admin_url(Announcement.objects.get(title="Oops"), "delete"), {"post": "yes"})
    assert (send(hook), send(unwilling)) == (["sent", "skipped"], [])
    assert receiver.events[0]["content"] == "**Winter** · Snow\nNo games, \\@everyone.\n\\# Stay warm"
