import re
from html import unescape

import pytest

from league.admin.base import admin_url
from league.models import Season
from rules.catalogue.lists import WarbandList
from tests.factories import SeasonFactory, approved, knight_of
from tests.pages import queries
from tests.roster_pages import injure
from tests.warbands import listed

SPELL = next(iter(WarbandList().tables.lores["Necromancy"].values()))
VAMPIRE = ("Vampire", {"equipment": ("Halberd", "Heavy Armour")})
NECROMANCER = ("Necromancer", {"skills": (SPELL.name,)})


def text(client, url):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", client.get(url).text)).split())


def pages_of(team):
    return admin_url(team), f"/teams/{team.slug}/", admin_url(team, "sheet")


@pytest.mark.clause("C3", "W20")
def test_the_admin_the_site_and_the_print_can_each_be_played_from(season, owner, coach, organiser):
    team = listed(season, "Quiet", "undead", VAMPIRE, NECROMANCER, *["Zombie"] * 3, coach=owner)
    injure(team, 1, "old_battle_wound", organiser)
    his = ("Halberd two-handed – 5 −2", "Armour save 5+", "No Pain. A stunned", "on a 1 he stays behind")
    theirs = (
        "Rout test once 2 of 5 models are out of action, on Ld 8 (Vampire).",
        f"{SPELL.name} (difficulty {SPELL.difficulty})",
        "Raising Captives.",
    )
    for url in pages_of(team):
        page = text(coach, url)
        assert [words for words in (*his, *theirs) if words not in page] == [], url
        assert coach.get(url).text.count('class="xp-boxes"') == 2
    orcs = listed(season, "Loud", "orc-mob", "Orc Boss", *["Orc Boy"] * 2, coach=owner)
    assert all("By hand marks a rule" in text(coach, url) for url in pages_of(orcs))
    for url in (admin_url(knight_of(team)), f"/knights/{knight_of(team).pk}/"):
        page = text(coach, url)
        assert [words for words in his if words not in page] == [], url
    assert text(coach, admin_url(team, "sheet")).count("No Pain. A stunned") == 1
    assert f"/seasons/{season.slug}/catalogue/warbands/undead/" in coach.get("/teams/quiet/").text


def test_a_draft_counts_every_model_of_its_groups(season, owner, coach):
    team = listed(season, "Quiet", "undead", VAMPIRE, *["Zombie"] * 4, coach=owner, approve=False)
    for url in (admin_url(team), admin_url(team, "sheet")):
        assert "once 2 of 5 models" in text(coach, url)


def test_a_team_without_a_list_is_helped_from_the_common_tables(season, client):
    approved(season, "Free", knights=[{"equipment": ["axe", "<b>Teapot"], "skills": ["Dodge"]}, {}, {}])
    page = text(client, "/teams/free/")
    for words in ("Axe – 3 −1", "Skills Dodge", "Not in any list <b>Teapot", "once 1 of 3 models is out"):
        assert words in page


def test_a_card_does_not_tell_of_an_injury_from_a_private_season(season, organiser, client):
    team = approved(season, "Moved")
    injure(team, 1, "chest_wound", organiser)
    assert "Chest Wound" in text(client, "/teams/moved/")
    Season.objects.update(public=False)
    team.season = SeasonFactory()
    team.save()
    assert "<dt>T</dt><dd>2</dd>" in client.get("/teams/moved/").text
    assert "Chest Wound" not in text(client, "/teams/moved/")


@pytest.mark.slow
def test_no_page_asks_more_queries_of_a_larger_warband(season, owner, coach, organiser):
    counts = []
    for name, more in (("Few", 0), ("Many", 3)):
        team = listed(
            season, name, "undead", VAMPIRE, *["Zombie"] * (2 + more), *["Dreg"] * more, coach=owner
        )
        for number in range(1, more + 2):
            injure(team, number, "leg_wound", organiser)
        coach.get(admin_url(team))
        counts.append([queries(coach, url) for url in pages_of(team)])
    assert counts[0] == counts[1]
