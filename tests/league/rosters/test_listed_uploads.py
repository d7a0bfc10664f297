"""Uploads and the API's rosters, read against a warband list."""

import json

import pytest

from league.admin.base import admin_url
from league.models import Team
from league.rosters.approval import approve_roster
from league.rosters.catalogue.club_lists import add_club_list
from league.rosters.legality import problems_of
from tests.api_clients import Bot
from tests.factories import SeasonFactory, knight_of
from tests.roster_pages import NEW_UPLOAD, befall, fields_of, injure, preview, roster_file, send, upload

QUIET = b"Name,Type,Count,Equipment\nOrlo,Vampire,,Sword\nIg,Dreg,,\nShamblers,Zombies,3,\n"


def asked(page, words):
    """The name of the choice whose label has those words."""
    return next(field.name for field in page.context["choices"] if words in field.label)


@pytest.fixture
def quiet(season, coach, organiser):
    upload(coach, None, QUIET)
    return approve_roster(team=Team.objects.get(), by=organiser)


@pytest.mark.clause("W6")
@pytest.mark.slow
def test_a_full_file_is_offered_its_likeliest_list_and_its_spellings(season, coach):
    content = roster_file(
        {"name": "Ig", "type": "Dreg", "equipment": ["Swrod"]}, {"name": "O", "type": "Vampier"}
    )
    page = preview(coach, None, content)
    assert fields_of(page)["warband"] == "undead"
    assert "Vampier is not on the list" in page.text
    page = send(coach, page, "_again", **{asked(page, "Vampier"): "Vampire"})
    assert ("Swrod is on no list" in page.text, Team.objects.exists()) == (True, False)
    send(coach, page, **{asked(page, "Swrod"): "Sword"})
    team = Team.objects.get()
    assert (team.warband, team.kind) == ("undead", "Undead")
    assert list(team.knights.values_list("race", "cost", "traits")) == [
        ("human", 30, []),
        ("vampire", 110, ["leads"]),
    ]

    upload(coach, team, content, warband="")
    assert (Team.objects.get().warband, team.knights.first().cost) == ("", 0)


def test_a_preview_asks_which_list_and_what_a_column_is(season, coach):
    page = preview(coach, None, b"Name,Type,Bods\nHob,Mercenary Captain,\nLads,Swordsmen,3\n")
    assert "Several warband lists fit" in page.text
    page = send(coach, page, warband="marienburgers", **{asked(page, "Bods"): "count"})
    assert "<strong>Legal</strong> by the Marienburgers list" in page.text
    assert "columns that are not used" not in page.text
    assert "count must be" not in send(coach, page, "_again").text
    assert "role must be one of" in send(coach, page, **{asked(page, "Bods"): "role"}).text
    send(coach, page)
    assert list(Team.objects.get().knights.values_list("count", flat=True)) == [1, 3]


@pytest.mark.parametrize(("xp", "codes"), [(20, ["over_budget"]), (26, [])])
def test_only_a_warband_that_has_played_is_let_off_its_gold(season, coach, xp, codes):
    rows = f"Name,Type,Count,XP\nOrlo,Vampire,,{xp}\nA,Dire Wolf,5,\nB,Ghoul,5,\n"
    upload(coach, None, rows.encode())
    team = Team.objects.get()
    assert ([problem.code for problem in problems_of(team)], team.veteran) == (codes, not codes)


@pytest.mark.slow
def test_neither_an_export_nor_names_and_types_undo_what_play_has_done(quiet, coach, organiser):
    injure(quiet, 1, "robbed", organiser)
    injure(quiet, 2, "chest_wound", organiser)
    befall(quiet, 2, organiser, xp=1)
    assert knight_of(quiet).equipment_now == []
    exports = [coach.get(admin_url(quiet, "export"), {"format": kind}).content for kind in ("csv", "json")]
    for content in (*exports, QUIET.replace(b"Sword", b"")):
        assert preview(coach, quiet, content).context["plan"].lines == []


def test_a_changed_choice_is_previewed_before_a_revision_is_sent(quiet, coach):
    page = preview(coach, quiet, QUIET + b"Ug,Drg,,\n")
    assert "Did you mean Dreg?" in page.text
    page = send(coach, page, **{asked(page, "Drg"): "Dreg"})
    page = send(coach, page, "_accept", **{asked(page, "Drg"): "Ghoul"})
    assert not quiet.revisions.exists()
    send(coach, page, "_accept")
    assert [(card["type"], card["cost"]) for card in quiet.revisions.get().changes["recruits"]] == [
        ("Ghoul", 40)
    ]


def test_the_api_prices_by_the_season_and_names_the_problems(season, owner, organiser):
    season.applied_rules = {"prices": {"Sword": 400}}
    season.save()
    bot, body = Bot(owner), {"season": season.slug, "name": "Quiet", "roster": QUIET.decode()}
    made = bot.post("rosters/", body).json()
    problem = {"code": "over_budget", "knight": None, "message": "It costs 575 gold, and has 500 to spend."}
    assert (made["warband"], made["problems"]) == ("undead", [problem])
    approve_roster(team=Team.objects.get(), by=organiser, exceptions=["over_budget 0"])

    route, armed = "teams/quiet/revision/", QUIET.decode().replace("Dreg,,", "Dreg,,Handgun")
    for told in (bot.post(route, {"roster": armed}).json(), bot.get(route).json()):
        assert told["warband"] == "undead"
        assert [(each["code"], each["knight"]) for each in told["problems"]] == [("item_not_allowed", "Ig")]
    other = json.loads(roster_file({"name": "Al"}, warband="skaven"))
    assert "cannot change the list" in bot.post(route, {"roster": other}).json()["detail"]


def test_a_club_list_is_told_from_the_built_in_one_of_its_name(season, coach):
    add_club_list(name="Undead", copy_of="undead", by=None)
    page = preview(coach, None, QUIET)
    assert "fit this roster: Undead and Undead (club list)." in page.text
    assert dict(page.context["choices"].fields["warband"].choices)["club-undead"] == "Undead (club list)"


def test_a_preview_keeps_the_builders_season_and_lets_a_type_start_above_its_race(season, coach):
    SeasonFactory()
    link = f"{NEW_UPLOAD}?season={season.pk}"
    assert link in coach.get(f"/admin/league/team/build/?season={season.pk}").text
    page = coach.post(link, {"text": "Name,Type,Ld\nWoe,Flagellant,10\nZeal,Zealot,10\n"})
    assert fields_of(page)["season"] == str(season.pk)
    assert page.context["notes"] == ["Zeal is above the human maximum: Ld 10 (at most 9)."]
