"""A small club with some of everything, for tests of whole installations."""

from django.test import Client

from league.accounts.invitations import invite, path_of
from league.accounts.tokens.issuing import issue_coach_token, issue_season_token
from league.campaign.maps import draw_map
from league.models import Letter, Season, User, Webhook
from matches.results.voiding import void_result
from matches.standings.points import give_bonus
from rules.registry import GAMES
from tests import live
from tests.battles import DEAD, Sequence, agreed, band, side
from tests.factories import feud_between, fixture, reread, resolve_fixture
from tests.maps import give

PASSWORD = "a long password"
NAME = "Sigmar's Öath & <Sons>"
CENTURY_DAYS = 36_500


def build_club():
    """Returns what its people hold, which no row shows: the secrets of tokens, and a link."""
    organiser = User.objects.create_superuser("organiser", password=PASSWORD)
    first, second = (User.objects.create_user(name, f"{name}@example.org") for name in ("first", "second"))
    Webhook.objects.create(name="Club Discord", url="https://hooks.invalid/club")
    season = Season.objects.create(
        name="The Old Season",
        slug="old",
        secret="a fixed secret",
        table_games=[],
        house_rules="=1+1\r\nДа 🐎",
    )
    npcs = [live.side(season, name, size=8, npc=True, starting_gold=2000) for name in (NAME, "Грифоны")]
    for game in GAMES:
        assert resolve_fixture(fixture_id=fixture(*npcs, game=game).pk)
    again = fixture(*npcs, game="rings")
    resolve_fixture(fixture_id=again.pk)
    void_result(fixture=reread(again), by=organiser, reason="The wrong day")
    resolve_fixture(fixture_id=again.pk)

    reds, blues = band(season, "Reds", coach=first), band(season, "Blues", coach=second)
    red, blue = live.Player(first), live.Player(second)
    online = live.start(red, blue, fixture=fixture(reds, blues, game="rings", due=live.LATER).pk)
    live.play_on(online, red, blue)
    live.play_on(live.start(red, game="joust", teams=["reds", "blues"], bots=["blues"]), red)
    # A joust might end at its first pass.
    unfinished = live.start(red, game="rings", teams=["reds", "blues"], bots=["blues"])
    assert live.play_on(unfinished, red, until=lambda prompt: True)
    red.follow(unfinished, red.prompt(unfinished))
    assert live.row(unfinished).state == "playing"

    season.table_games = ["battle"]
    season.save()
    battle = fixture(reds, blues, game="battle")
    agreed(battle, side("win"), side("", (2, 0, 1)))
    Sequence(battle, blues).answer(DEAD).until("Trading")
    Sequence(battle, reds).until("Trading")
    give_bonus(season=season, team=reds, points=1, reason="Painted", by=organiser)

    private = Season.objects.create(
        name="Behind Doors", slug="private", public=False, secret="another secret"
    )
    feud_between(greens := band(private, "Greens"), band(private, "Greys"))
    draw_map(season=private, districts=6, by=organiser)
    give(private.territories.first(), greens)
    Letter.objects.create(user=first)
    link = invite(kind="club", season=season, by=organiser, days=CENTURY_DAYS)
    return {
        "coach_token": issue_coach_token(user=first, name="Kept"),
        "season_token": issue_season_token(season=private, name="Kept", by=organiser),
        "invitation": path_of(link),
        "unfinished": unfinished["id"],
    }


def check_access(held):
    """Every way in still works."""
    client = Client()
    assert client.get("/api/v1/seasons/private/").status_code == 404
    for token, path in (("season_token", "seasons/private"), ("coach_token", "me")):
        reply = client.get(f"/api/v1/{path}/", headers={"Authorization": f"Bearer {held[token]}"})
        assert reply.status_code == 200, f"The {token} no longer works"
    assert "The Old Season" in client.get(held["invitation"]).text
    assert client.login(username="organiser", password=PASSWORD), "The password no longer works"
    return client
