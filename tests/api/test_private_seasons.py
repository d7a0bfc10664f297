"""A sweep of the whole URLconf: no route tells of a private season, or gives away a secret or a seed.

All that belongs to a private season has its word in its name. "Hush" is under way. "Veil" has ended, and two
of its teams have gone on to the public season with their feud, their dead and their drinking. One team has
gone the other way, from a past public season into Hush.
"""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client

from league.accounts.invitations import invite
from league.accounts.tokens.credentials import COOKIE
from league.accounts.tokens.issuing import issue_season_token, revoke_token
from league.campaign.maps import draw_map
from league.models import Season
from matches.companion.beginning import begin_fixture
from matches.consequences.feuds import make_offer
from matches.corrections.entries import enter_drink
from matches.live.answering import WHOLE_MATCH, hand_over
from matches.live.challenges import play_friendly
from matches.market.trades import Goods
from matches.models import Battle, Fixture, LiveMatch, Trade
from matches.reports.stories import tell_story
from matches.results.voiding import void_result
from matches.schedule.rollover import end_season, roll_over
from matches.schedule.stages import add_stage
from matches.standings.factions import set_factions
from matches.standings.points import give_bonus
from rules.campaign.feuds import Terms
from rules.engine.plain import to_json
from tests.api_clients import Bot, roster
from tests.battles import CAPTURED, Sequence, agreed, now, report, side
from tests.factories import (
    SeasonFactory,
    StepFactory,
    UserFactory,
    approved,
    draft,
    feud_between,
    fixture,
    knight_of,
    reread,
    resolve_fixture,
    unhorse,
)
from tests.maps import give
from tests.photos import decoded, picture, tale
from tests.routes import addresses, admin_searches, routes
from tests.tourneys import hold

WORDS = ("hush", "veil")
# These are reached by a key or a code, and name no row by its id.
NOT_BY_ROW = ("/join/", "/password/", "/arms/")


def private(word):
    season = SeasonFactory(
        name=f"{word} season", slug=f"{word}-season", public=False, secret=word[::-1] * 8, house_rules=word
    )
    season.announcements.create(title=word, text=word, picture=picture(season=season, caption=word))
    StepFactory(season=season)
    return season


def fight(one, other, word):
    battle = fixture(one, other, game="battle")
    parts = side("win", fielded=[3]), side("", (3, 0, 3), fielded=[3])
    filed = report(battle, *parts, by=one.coach, scenario=word, story=word)
    tell_story(fixture=battle, team=one, text=word, added=[decoded()], by=one.coach)
    for subject in (one, knight_of(one)):
        tale(subject, word, caption=word)
    return filed


def friendlies(team, other):
    """One that is over, and one in play."""
    over, _ = (
        play_friendly(teams=[team, other], game="rings", bots=[other], by=team.coach) for _ in range(2)
    )
    hand_over(match=over, handed=[WHOLE_MATCH], by=team.coach)


@pytest.fixture
def world(db, organiser, owner, rival):
    past = SeasonFactory(secret="tsap" * 8)
    foxes = approved(past, "Foxes")
    feud_between(foxes, approved(past, "Hares", coach=organiser))
    approved(past, "Wolves", npc=True)
    end_season(season=past, by=organiser)
    veil, hush, public = private("veil"), private("hush"), SeasonFactory(slug="open", secret="nepo" * 8)
    veterans = [approved(veil, name, coach=UserFactory()) for name in ("Elks", "Owls")]
    stayed = approved(veil, "Veil stayers", coach=UserFactory(username="veil coach"))
    feud_between(*veterans)
    unhorse(stayed, veterans[0], (2, 6))
    unhorse(veterans[0], stayed, (1, 1))
    agreed(
        fixture(veterans[0], stayed, game="battle"),
        side("win", fielded=[2]),
        side("", (2, 0, 2), fielded=[2]),
    )
    enter_drink(knight=knight_of(veterans[0], 2), left_with=0, reason="Veil night", by=organiser)
    end_season(season=veil, by=organiser)
    roll_over(season=veil, teams=veterans, into=public, by=organiser)
    veterans = [now(team) for team in veterans]

    rivals = approved(public, "Rivals", coach=rival)
    feud_between(*veterans)
    friendlies(rivals, veterans[0])
    resolve_fixture(fixture_id=fixture(rivals, veterans[0], knocks=False).pk)
    fight(rivals, veterans[1], "Open")

    ours = approved(hush, "Hush ours", coach=owner)
    theirs = approved(hush, "Hush theirs", coach=UserFactory(username="hush coach"))
    friendlies(ours, theirs)
    roll_over(season=past, teams=[foxes], into=hush, by=organiser)
    unhorse(now(foxes), theirs, (2, 6))
    make_offer(feud=feud_between(ours, theirs), team=theirs, terms=Terms(gold=5), by=theirs.coach)
    Sequence(fight(theirs, ours, "Hush").fixture, ours).answer(CAPTURED)
    resolve_fixture(fixture_id=(voided := fixture(ours, theirs, game="rings")).pk)
    void_result(fixture=reread(voided), by=organiser, reason="Hush")
    fixture(rivals, veterans[1], due=timedelta(days=1))
    for sides in ((rivals, veterans[1]), (ours, theirs)):
        begin_fixture(fixture=fixture(*sides, game="battle"), by=organiser)
    hold([rivals, veterans[1]], due=timedelta(days=2))
    hold([ours, theirs], name="Hush day", prize="Hush cup", due=timedelta(days=2))
    Trade.objects.create(by=theirs, to=ours, gives=to_json(Goods(gold=1)), asks=to_json(Goods()))
    draw_map(season=hush, districts=6, by=organiser)
    hush.territories.update(name="Hush")
    give(hush.territories.first(), ours)
    set_factions(season=hush, factions={ours: "Hush"}, by=organiser)
    give_bonus(season=hush, team=ours, points=1, reason="Hush", by=organiser)
    add_stage(season=hush, format="swiss", count=3, by=None)
    invite(kind="club", season=hush, note="Hush", by=organiser)
    draft(hush, "Hush draft", coach=owner)
    Bot(theirs.coach).post("teams/hush-theirs/revision/", {"roster": roster("Hush", "Hush A", "Hush B")})
    return SimpleNamespace(
        hush=hush, veil=veil, ours=ours, key=issue_season_token(season=hush, name="Hush", by=organiser)
    )


def secrets():
    """Their first halves, so that a shortened one is found too."""
    found = list(Season.objects.values_list("secret", flat=True))
    found += LiveMatch.objects.open().values_list("seed", flat=True)
    found += Battle.objects.values_list("seed", flat=True)
    for each in Fixture.objects.filter(status="unplayed"):
        found += [each.seed("match"), *(each.seed("old wounds", at) for at in (0, 1))]
    return [each[: len(each) // 2].lower() for each in found]


def season_of(row):
    for path in ("season", "cause", "fixture", "team", "first"):
        if inner := getattr(row, path, None):
            return season_of(inner)
    return row if isinstance(row, Season) else None


def everywhere(*, in_admin):
    """Of a season's like rows, the last stands for the rest, and outside the admin the first too."""
    for route in routes():
        if route.startswith("/admin/") == in_admin:
            alike = {}
            for address in addresses(route):
                kind = address.row and (vars(address.row).get("status") or vars(address.row).get("state"))
                alike.setdefault((type(address.row), season_of(address.row), kind), []).append(address)
            for group in alike.values():
                yield from group[-1:] if in_admin else dict.fromkeys([group[0], group[-1]])


def queries_for(address, world):
    """A list is also narrowed to each season and team. A filter that a route lacks is refused or ignored."""
    yield ""
    if address.path.startswith("/api/"):
        yield "?format=csv"
    if address.row is None:
        yield from (f"?season={slug}" for slug in (world.hush.slug, world.veil.slug, "open"))
        yield from (f"?team={slug}" for slug in (world.ours.slug, "elks"))


def text_of(response, url):
    """With its headers, and without what only echoes the address."""
    body = b"".join(response.streaming_content) if response.streaming else response.content
    text = f"{body.decode(errors='replace')} {response.headers}".lower()
    for slug in re.findall(rf"(?:{'|'.join(WORDS)})-\w+", url):
        text = text.replace(slug, "")
    return text


class Sweep:
    def __init__(self, client, hidden):
        self.client, self.hidden, self.leaks, self.secrets = client, hidden, [], secrets()

    def has_secret(self, text):
        return any(secret in text for secret in self.secrets)

    def ask(self, url, method="get"):
        more = {"data": "{}", "content_type": "application/json"} if method == "post" else {}
        response = getattr(self.client, method)(url, **more)
        text = text_of(response, url)
        # A random token, such as the one against CSRF, may spell a short word by chance.
        text = re.sub(r"\w{16,}", lambda run: run[0] if self.has_secret(run[0]) else "", text)
        for word in (*self.hidden, *self.secrets):
            if word in text:
                at = text.index(word)
                self.leaks.append(f"{method} {url}: {text[max(at - 60, 0) : at + 40]!r}")
        return response

    def visit(self, address, query=""):
        """A hidden row's address must answer as that of a row which does not exist, to a write too."""
        status = self.ask(address.path + query).status_code
        season = season_of(address.row)
        if not query and season and season.name.split()[0] in self.hidden:
            answers = status, self.ask(address.path, "post").status_code
            astray = tuple(self.ask(address.astray, method).status_code for method in ("get", "post"))
            if answers != astray:
                self.leaks.append(f"{address.path} gives {answers}, but {address.astray} {astray}")
        return status


def visitor(who, world, request):
    if who == "stranger":
        return Client()
    if who == "token":
        return Client(headers={"Authorization": f"Bearer {world.key}"})
    return request.getfixturevalue("signed_in")(request.getfixturevalue(who))


HIDDEN_FROM = {"stranger": WORDS, "rival": WORDS, "owner": ("veil",), "token": ("veil",), "organiser": ()}


@pytest.mark.slow
@pytest.mark.parametrize("who", HIDDEN_FROM)
def test_no_page_or_api_route_tells_what_is_hidden(world, request, who):
    sweep, reached = Sweep(visitor(who, world, request), HIDDEN_FROM[who]), {}
    for address in everywhere(in_admin=False):
        status, *_ = (sweep.visit(address, query) for query in queries_for(address, world))
        reached.setdefault(address.route, set()).add((status, season_of(address.row)))
    assert not sweep.leaks, "\n".join(sweep.leaks)
    if who == "organiser":
        # A route that is never reached is not swept. Give the world a row for it.
        missed = [route for route, seen in reached.items() if {status for status, _ in seen} <= {404}]
        assert not " ".join(route for route in missed if not route.startswith(NOT_BY_ROW))
    if who in ("owner", "token"):
        opened = [seen for seen in reached.values() if (200, Season.objects.get(slug="open")) in seen]
        assert len(opened) > 10
        assert all((200, world.hush) in seen for seen in opened)


@pytest.mark.slow
@pytest.mark.parametrize("who", ["rival", "owner", "organiser"])
def test_no_admin_page_search_filter_or_autocomplete_tells_what_is_hidden(world, request, who):
    sweep = Sweep(visitor(who, world, request), HIDDEN_FROM[who])
    narrowed = f"?game=joust&season={world.hush.pk}&team={world.ours.slug}"
    for address in everywhere(in_admin=True):
        if who == "rival" or season_of(address.row) in (None, world.hush):
            sweep.visit(address)
        if who == "rival" and season_of(address.row) not in (world.hush, world.veil):
            sweep.visit(address, narrowed)
    # A search shows what it was given, so it is given only a part of each word.
    for url in admin_searches([word[1:] for word in WORDS], [world.hush, world.veil, world.ours]):
        sweep.ask(url)
    assert not sweep.leaks, "\n".join(sweep.leaks)


@pytest.mark.slow
def test_the_admin_sends_a_stranger_and_a_tokens_holder_to_sign_in(world, request):
    for who in ("stranger", "token"):
        client = visitor(who, world, request)
        for route in routes():
            if route.startswith("/admin/") and route not in ("/admin/login/", "/admin/logout/"):
                for address in addresses(route)[-1:]:
                    assert client.get(address.path).url.startswith("/admin/login/"), route


def test_a_token_in_the_address_opens_calendars_and_embeds_and_is_kept_for_the_pages(organiser, client):
    season, other = private("hush"), private("veil")
    key = {"token": issue_season_token(season=season, name="Friends", by=organiser)}
    page = "/seasons/hush-season/"
    for path in (f"{page}calendar.ics", f"{page}embed/", f"/api/v1{page}standings/"):
        assert Client().get(path).status_code == 404
        response = Client().get(path, key)
        assert (response.status_code, "private" in response["Cache-Control"]) == (200, True)
        assert Client().get(path.replace(season.slug, other.slug), key).status_code == 404
    assert key["token"] not in client.get(page, key).cookies[COOKIE].value
    assert client.get(page).status_code == 200
    revoke_token(token=season.tokens.get(), by=organiser)
    assert (client.get(page).status_code, client.get(page, key).status_code) == (404, 401)


def test_a_coach_who_was_shown_a_season_cannot_enter_a_team_in_it(organiser, rival, signed_in):
    season, client = private("hush"), signed_in(rival)
    client.get("/seasons/hush-season/", {"token": issue_season_token(season=season, name="A", by=organiser)})
    assert client.get("/api/v1/seasons/hush-season/").status_code == 200
    body = {"season": season.slug, "roster": roster("Gatecrashers")}
    assert "no season" in client.post("/api/v1/rosters/", body, "application/json").json()["detail"]
    assert "hush" not in client.get("/admin/league/team/add/").text
