"""A new team's roster: from a file, as a veteran, by invitation, and out again."""

import pytest

from league.admin.base import admin_url
from league.admin.teams.editor import EQUIPMENT, SKILLS
from league.models import Knight, Team
from league.rosters.approval import submit_roster
from league.rosters.exports import roster_of
from league.rosters.files import LARGEST_FILE, read_roster_file
from rules.campaign import combat
from rules.knights import name_key
from rules.quidditch.brooms import BROOM
from tests.admin_forms import roster_form, said
from tests.factories import SeasonFactory, draft, knight_of
from tests.roster_pages import NEW_UPLOAD, fields_of, injure, preview, roster_file, send, upload

VETERANS = roster_file(
    {
        "name": "Ysolde",
        "T": 2,
        "leader": True,
        "cost": 600,
        "injuries": ["Chest Wound", "Old Battle Wound"],
        "misses": 2,
    },
    {"name": "Mudfoots", "role": "henchman", "count": 16, "M": "2D6"},
    gold=35,
    shards=3,
    stash=["Map"],
)


def press(client, team, button, **changed):
    response = send(client, client.get(admin_url(team)), button, **changed)
    team.refresh_from_db()
    return response


def test_a_preview_shows_what_was_read_and_passed_over_and_saves_nothing(season, coach):
    pasted = "Name\tM\tWS\tBS\tS\tT\tW\tI\tA\tLd\tShoe size\n<b>Wat\t4\t5\t3\t3\t3\t1\t3\t1\t7\t9\n"
    page = coach.post(NEW_UPLOAD, {"text": pasted})
    for words in ("&lt;b&gt;Wat", "<dd>5</dd>", "Shoe size", "at least 3 models"):
        assert words in page.text
    assert not Team.objects.exists()


@pytest.mark.slow
def test_a_veteran_keeps_its_past_and_gets_in_by_the_organisers_word(season, owner, coach, desk):
    upload(coach, None, VETERANS)
    team = Team.objects.get()
    assert (team.coach, list(team.knights.values_list("count", flat=True))) == (owner, [1, 16])
    press(coach, team, "_submit")
    page = desk.get(admin_url(team)).text
    for words in (
        "costs 600 gold",
        "treasury of 35",
        "3 wyrdstone",
        "Chest Wound, Old Battle Wound, 2 games",
    ):
        assert words in page
    assert "limit is 15" in said(press(desk, team, "_approve"))
    press(desk, team, "_raise_and_approve")
    assert (team.approved, team.gold, team.shards, team.stash_now) == (True, 35, 3, ["Map"])
    assert (team.starting_gold, team.max_models, team.max_heroes) == (600, 17, None)
    assert (knight_of(team).profile_now[4], knight_of(team).state) == (
        2,
        "Misses 2 games; an old battle wound",
    )
    assert preview(coach, team, VETERANS).context["plan"].lines == []


def test_a_coach_cannot_raise_the_limits(season, coach):
    upload(coach, None, VETERANS)
    press(coach, team := Team.objects.get(), "_raise_and_approve")
    assert (team.status, team.starting_gold) == ("draft", None)


def test_a_treasury_beyond_a_new_teams_is_not_approved_in_bulk(season, owner, desk):
    submit_roster(team=(team := draft(season, "Rich", coach=owner, stated_gold=900)))
    chosen = {"action": "approve", "_selected_action": [team.pk]}
    assert "treasury of 900 gold" in said(desk.post("/admin/league/team/", chosen))
    assert Team.objects.get().status == "submitted"


@pytest.mark.clause("C14")
def test_a_value_above_the_races_maximum_is_a_warning_and_no_refusal(season, coach, desk):
    knights = [{"name": "Tall", "race": "Dwarf", "m": 4}, {"race": "Troll", "s": 9}, {}]
    coach.post("/admin/league/team/add/", roster_form(season, knights, "_submit"))
    team = Team.objects.get()
    assert desk.get(admin_url(team)).context["notes"] == ["Tall is above the dwarf maximum: M 4 (at most 3)."]
    press(desk, team, "_approve")
    assert team.approved


@pytest.mark.parametrize("by_file", [True, False])
def test_an_invited_coach_fills_an_empty_draft_in_a_private_closed_season(owner, coach, by_file):
    team = draft(SeasonFactory(public=False, open_for_rosters=False), "Mine", [], coach=owner, invited=True)
    page = coach.get(admin_url(team))
    assert page.text.index("Upload a roster file") < page.text.index("knights-2-name")
    if by_file:
        upload(coach, team, roster_file(*[{"name": "Errant"}] * 3))
    press(coach, team, "_submit", rows={at: {"name": "Errant"} for at in range(3)})
    assert (team.status, team.knights.count()) == ("submitted", 3)


def test_a_file_replaces_a_drafts_knights_but_not_once_it_is_submitted(season, owner, coach):
    team = draft(season, "A", coach=owner, motto="Onward")
    upload(coach, team, roster_file(*[{"name": "Errant"}] * 4))
    page = preview(coach, team, VETERANS)
    submit_roster(team=team)
    assert "waiting for approval" in said(send(coach, page))
    assert (Knight.objects.count(), Team.objects.get().motto) == (4, "Onward")


def test_an_upload_cannot_enter_a_closed_season_or_name_another_coach(season, owner, rival, coach):
    closed = SeasonFactory(open_for_rosters=False)
    assert "valid choice" in upload(coach, None, VETERANS, season=closed.pk).text
    page = preview(coach, None, VETERANS)
    coach.post(NEW_UPLOAD, fields_of(page) | {"coach": rival.pk})
    assert Team.objects.get().coach == owner


def test_a_double_click_makes_one_team_and_another_file_from_the_same_page_is_read(season, coach):
    page = preview(coach, None, VETERANS)
    assert send(coach, page).url == send(coach, page).url == admin_url(Team.objects.get())
    for name in ("One", "Two"):
        text = roster_file({"name": name}).decode()
        assert name in coach.post(NEW_UPLOAD, {"text": text, "csrfmiddlewaretoken": "one page"}).text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b" " * (LARGEST_FILE + 1), "larger than"),
        (roster_file({"name": "Wat", "WS": 11}), "(Wat): WS"),
        (roster_file({"name": "Wat", "xp": 99_999}), "(Wat): xp must be"),
    ],
    ids=["empty", "large", "value", "xp"],
)
def test_a_bad_file_is_refused_with_its_cause(season, coach, content, message):
    assert message in preview(coach, None, content).context["form"].non_field_errors()[0]


def test_an_upload_needs_a_file_or_text(season, coach):
    assert "Choose a file or paste" in coach.post(NEW_UPLOAD, {"text": " "}).text


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_an_export_reads_back_the_same(season, coach, kind):
    upload(coach, None, VETERANS, name='Öath "&" Sons')
    team = Team.objects.get()
    response = coach.get(admin_url(team, "export"), {"format": kind})
    assert response["Content-Disposition"].endswith(f"%C3%B6ath-sons.{kind}")
    roster = read_roster_file(response.content).roster
    assert roster == roster_of(team)
    assert roster.knights == read_roster_file(VETERANS).roster.knights


def test_the_blank_template_is_offered_and_can_be_filled_in(season, coach):
    assert "/admin/league/team/template/" in coach.get(NEW_UPLOAD).text
    lines = coach.get("/admin/league/team/template/").content.decode("utf-8-sig").splitlines()
    row = [
        "Wat" if heading == "Name" else "3" if len(heading) < 3 else ""
        for heading in lines[-1].split(",")[:13]
    ]
    assert "<strong>Wat</strong>" in preview(coach, None, "\n".join([*lines, ",".join(row)]).encode()).text


def test_the_printed_sheet_shows_the_team_as_it_is_now(spur, coach, organiser):
    injure(spur, 1, "chest_wound", organiser)
    injure(spur, 2, "dead", organiser)
    page = coach.get(admin_url(spur, "sheet")).text
    for words in ("<dt>T</dt><dd>2</dd>", "Chest Wound", "Mudfoots × 3", "<dd>340</dd>"):
        assert words in page
    assert "Old Wat" not in page


def test_old_injuries_are_typed_by_their_names_on_the_chart(season, coach):
    add = "/admin/league/team/add/"
    assert "“Gout” is not on" in coach.post(add, roster_form(season, [{"old_injuries": "Gout"}])).text
    coach.post(add, roster_form(season, [{"old_injuries": "leg wound, One Arm"}]))
    assert Knight.objects.get().old_injuries == ["leg_wound", "one_arm"]


def test_the_suggestions_are_the_names_that_the_rules_know():
    named = {value for name, value in vars(combat).items() if name.isupper() and isinstance(value, str)}
    assert set(map(name_key, SKILLS + EQUIPMENT)) == {*named, *combat.BODY_ARMOUR, BROOM}
