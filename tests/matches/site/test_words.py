import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Feud, Knight, Offer, Season, Team
from league.words import played_in, speaking_of
from matches.admin.seasons.forms import OPTION_FIELDS
from matches.importing.teams import merge_teams
from matches.live.challenges import play_friendly
from tests.battles import DEAD, Sequence, agreed, side
from tests.factories import SeasonFactory, StepFactory, approved, draft, fixture, knight_of
from tests.listed_teams import listed_team
from tests.roster_pages import VALUES, preview, revise, roster_file, send

FOREIGN = re.compile(
    r".{0,40}\b(?:teams?|knights?|brooms?|stations?|d20|sobriety|drinks?|purses?|line-up)\b.{0,40}", re.I
)
ROWS = ("Mercenary Captain", "Champion", ("Warrior", 2))


def seen(response, after=""):
    """A page's text. A script hides the options of the games that a programme has not chosen."""
    assert response.status_code == 200, response.request["PATH_INFO"]
    text = unescape(
        re.sub(r"(?s)<script.*?</script>|<[^>]+>", " ", response.text[response.text.index(after) :])
    )
    for _, option in OPTION_FIELDS.values():
        text = text.replace(option.help, "").replace(option.label, "")
    return " ".join(text.split())


@pytest.fixture
def mordheim(season):
    StepFactory(season=season, game="battle")
    return season


@pytest.mark.slow
def test_a_mordheim_season_says_warband_and_warrior_on_every_page(mordheim, owner, rival, coach, desk):
    reds = listed_team(mordheim, "reiklanders", *ROWS, name="Reds", coach=owner)
    blues = listed_team(mordheim, "reiklanders", *ROWS, name="Blues", coach=rival)
    typed, unsent = approved(mordheim, "Greys", coach=owner), draft(mordheim, "Whites", coach=owner)
    battle, coming = fixture(reds, blues, game="battle"), fixture(reds, typed, game="battle")
    agreed(battle, side("win"), side("loss", (2, 0, 1)))
    Sequence(battle, blues).answer(DEAD)
    feud, dead, after = Feud.objects.get(), knight_of(blues, 2), Sequence(battle, reds).row
    assert dead.status == "dead"
    revise(coach, typed, motto="Onward")

    tabs = ("", "chronicle/", "leaders/", "odds/", "rules/", "embed/")
    public = [
        *("/", "/play/", "/feuds/", f"/feuds/{feud.pk}/", "/graveyard/", "/honours/"),
        *(f"/seasons/{mordheim.slug}/{tab}" for tab in tabs),
        *(f"/teams/{reds.slug}/", f"/teams/{blues.slug}/", f"/knights/{dead.pk}/"),
        *(f"/fixtures/{battle.pk}/", f"/fixtures/{coming.pk}/"),
    ]
    lists = ("league_team", "league_knight", "league_injury", "league_ledgerentry", "league_notice")
    coached = [
        *(reverse(f"admin:{name}") for name in ("index", "league_team_add", "league_team_upload_new")),
        *(reverse(f"admin:{name}_changelist") for name in (*lists, "matches_fixture", "matches_postbattle")),
        *map(admin_url, (reds, typed, unsent, knight_of(reds), battle, after)),
        *(admin_url(reds, page) for page in ("sheet", "upload")),
        *(admin_url(typed, page) for page in ("revise", "revision")),
        admin_url(coming, "report"),
    ]
    organised = [
        admin_url(mordheim),
        *(admin_url(mordheim, page) for page in ("npcs", "leave", "schedule", "club_night", "add_round")),
        *(admin_url(reds, page) for page in ("entry", "hand_over")),
        admin_url(knight_of(reds), "injure"),
        reverse("admin:league_invitation_add"),
        reverse("admin:league_logline_changelist"),
    ]
    visits = [(Client(), public), (coach, coached), (desk, [*coached, *organised])]
    pages = [(url, client.get(url, follow=True)) for client, urls in visits for url in urls]
    pages.append(("a preview", preview(coach, typed, roster_file({"name": "Wat"}))))
    voiding = desk.get(admin_url(battle, "void"))
    pages.append(("a correction", send(desk, voiding, reason="The wrong day")))
    assert "Warriors" in seen(pages[-1][1])
    assert {url: found for url, page in pages if (found := FOREIGN.findall(seen(page)))} == {}

    link = f"{reverse('admin:league_team_build_new')}?season={mordheim.pk}"
    for url, words in ((reverse("admin:index"), "Enter"), (f"/seasons/{mordheim.slug}/", "enter")):
        page = coach.get(url)
        assert (f'href="{link}"' in page.text, f"{words} a warband" in seen(page)) == (True, True)
    assert "teams" in coach.get("/api/v1/").text

    Offer.objects.create(feud=feud, by=blues, to=reds, game="joust").grievances.set(feud.grievances.all())
    assert re.findall(r"\w+: line-up", seen(coach.get(admin_url(reds)))) == ["Joust: line-up"]


@pytest.mark.slow
def test_files_and_refusals_say_warband_and_warrior_beside_a_jousting_season(mordheim, owner, coach, desk):
    StepFactory(season=SeasonFactory(open_for_rosters=False))
    reds = approved(mordheim, "Reds", coach=owner)
    values, into = ",".join(map(str, VALUES.values())), {"season": mordheim.pk}
    sheet = f"Name,{','.join(VALUES)},Gold,Hat\nWat,{values},1,Tall\nPainted\nHob,{values},2,Flat\n"
    results = reverse("admin:matches_import_add")
    pages = {
        "“Painted” is not a warrior": preview(coach, None, sheet.encode(), "hats.csv"),
        "Warrior 1 (Wat): WS": preview(coach, None, roster_file({"name": "Wat", "WS": "good"})),
        "Warband 1, Warband 2": desk.get(results, into),
        "New: 1 warband": desk.post(results, into | {"pasted": "Home,Away,Score\nReds,Greens,1-0"}),
        "Score of warband 1": desk.post(results, into | {"pasted": "Us,Them\nReds,Greens"}),
    }
    for words, page in pages.items():
        # The sidebar, which comes before the form, is about both seasons.
        text = seen(page, after='class="form-page')
        assert (words in text, FOREIGN.findall(text)) == (True, []), words
    with speaking_of(played_in(Season.objects.filter(pk=mordheim.pk))):
        with pytest.raises(LeagueError, match="different warbands"):
            play_friendly(teams=[reds, reds], game="joust", by=owner)
        with pytest.raises(LeagueError, match="different approved warbands"):
            merge_teams(team=reds, into=reds, by=None)


def test_a_jousting_season_says_team_and_knight_beside_a_mordheim_one(mordheim, owner, coach):
    tourney = SeasonFactory()
    StepFactory(season=tourney)
    riders, band = approved(tourney, "Riders", coach=owner), approved(mordheim, "Knights Team", coach=owner)
    assert "A new team has" in seen(coach.get(f"/seasons/{tourney.slug}/rules/"))
    assert "A new warband has" in seen(coach.get(f"/seasons/{mordheim.slug}/rules/"))
    assert "Add another knight" in seen(coach.get(admin_url(riders, "revise")))
    page = seen(coach.get(admin_url(band, "revise")))
    assert all(words in page for words in ("Add another warrior", "Knights Team", "shield Teams"))
    assert all(words in seen(coach.get(reverse("admin:index"))) for words in ("Your teams", "Enter a team"))


def test_a_hidden_field_keeps_its_value_when_its_page_is_saved(mordheim, desk):
    Season.objects.update(purse_win=33, sobering=5, table_games=["battle", "slam"])
    team = approved(mordheim, "Reds", station="gentry")
    Knight.objects.update(scores={"STR": 17})
    offered = re.findall(r'name="table_games" value="(\w+)"', desk.get(admin_url(mordheim)).text)
    assert sorted(offered) == ["battle", "slam"]
    for row in (mordheim, team, knight_of(team)):
        assert send(desk, desk.get(admin_url(row)), name="Renamed").status_code in (200, 302)
    kept = ("purse_win", "sobering", "feuds_to_war", "live_fixtures")
    assert Season.objects.values_list(*kept).get(name="Renamed") == (33, 5, True, True)
    assert Team.objects.get(name="Renamed").station == "gentry"
    assert Knight.objects.get(name="Renamed").scores == {"STR": 17}


@pytest.mark.slow
def test_the_first_page_that_a_server_sends_does_not_choose_the_words_of_the_api(installation):
    printed = installation.python(
        "from django.test import Client;"
        "from league.models import Season;"
        "Season.objects.create(name='Ruins', slug='ruins').programme.create(game='battle');"
        "print(Client().get('/').status_code, Client().get('/api/v1/knights/?team=nobody').text)"
    )
    assert printed.startswith("200 ")
    assert "There is no team with that slug." in printed
