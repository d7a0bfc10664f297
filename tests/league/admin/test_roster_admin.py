import re

import pytest

from league.admin.base import admin_url
from league.models import Cause, Injury, Knight, Team
from league.rosters.approval import submit_roster
from tests.admin_forms import roster_form, said
from tests.factories import (
    StepFactory,
    approved,
    draft,
    fixture,
    knight_of,
    present_state,
    table,
    teams,
    unhorse,
)

ADD = "/admin/league/team/add/"


def knight_errors(response):
    formset = response.context["inline_admin_formsets"][0].formset
    return {
        (at, name): errors[0] for at, form in enumerate(formset.forms) for name, errors in form.errors.items()
    }


@pytest.mark.slow
def test_a_roster_is_drafted_submitted_returned_mended_and_approved(season, owner, organiser, signed_in):
    coach, desk = signed_in(owner), signed_in(organiser)
    coach.post(ADD, roster_form(season, [{"cost": 90, "equipment": "Warhorse ; Shield,"}]))
    team = Team.objects.get()
    captain = {"id": team.knights.get().pk, "cost": 90, "equipment": "Warhorse, Shield"}
    assert (team.coach, team.status, team.knights.get().equipment) == (owner, "draft", ["Warhorse", "Shield"])

    coach.post(admin_url(team), roster_form(season, [captain, {"role": "henchman", "count": 2}], "_submit"))
    assert "The Reds" in desk.get("/admin/").text
    review = {"name": "The Reds", "station": "gentry", "coach": owner.pk}
    assert "Tell the coach why" in desk.post(admin_url(team), {**review, "_return": 1}).text
    desk.post(admin_url(team), {**review, "_return": 1, "returned_because": "Pay <your> men"})
    assert "Pay &lt;your&gt; men" in coach.get(admin_url(team)).text

    mob = {"id": team.knights.last().pk, "role": "henchman", "count": 4, "cost": 25}
    coach.post(admin_url(team), roster_form(season, [captain, mob], "_submit"))
    assert table(season) == {}
    desk.post(admin_url(team), {**review, "_approve": 1})
    team.refresh_from_db()
    assert (team.status, team.slug, team.gold, team.rating, team.returned_because) == (
        "approved",
        "the-reds",
        310,
        30,
        "",
    )
    assert table(season)["The Reds"]["team"]["coach"] == "owner"


@pytest.mark.clause("C1")
def test_a_group_becomes_one_knight_a_model_and_a_rolled_value_is_shown_as_typed(season, client):
    team = approved(season, "A", [{"name": "Squigs", "role": "henchman", "count": 3, "m": "2D6"}, {}])
    assert list(team.knights.values_list("number", "name", "count")) == [
        *((number, "Squigs", 1) for number in (1, 2, 3)),
        (4, "A 2", 1),
    ]
    assert knight_of(team, 3).profile_now[0] == 7
    assert "<dd>2D6</dd>" in client.get("/teams/a/").text


@pytest.mark.clause("C19")
@pytest.mark.parametrize(
    ("knights", "field", "message"),
    [
        ([{}] * 7, (6, "role"), "This makes 7 heroes, and the limit is 6."),
        ([{}, {"role": "henchman", "count": 15}], (1, "count"), "This makes 16 models, and the limit is 15."),
        ([{"cost": 300}, {"cost": 201}], (1, "cost"), "The roster costs 501 gold, and the limit is 500."),
        ([{"ws": 11}], (0, "ws"), "“11” is not a number from 0 to 10"),
        ([{"ws": "%s"}], (0, "ws"), "“%s” is not a number from 0 to 10"),
        ([{"count": 2}], (0, "count"), "Only henchmen come in groups."),
        ([{"leader": "on"}] * 2, (1, "leader"), "A team has one leader."),
        ([{"skills": "x" * 81}], (0, "skills"), "Give up to 50 names"),
    ],
)
def test_a_breach_is_named_on_its_field_and_nothing_is_saved(
    season, owner, signed_in, knights, field, message
):
    response = signed_in(owner).post(ADD, roster_form(season, knights))
    assert list(knight_errors(response)) == [field]
    assert message in response.text
    assert not Team.objects.exists()


@pytest.mark.clause("C19")
def test_too_few_models_may_be_saved_but_not_submitted(season, owner, signed_in):
    short = [{}, {}, {"role": "hired_sword"}]
    assert "at least 3 models" in signed_in(owner).post(ADD, roster_form(season, short, "_submit")).text
    assert signed_in(owner).post(ADD, roster_form(season, short)).status_code == 302


@pytest.mark.clause("C19")
def test_the_organiser_enters_an_npc_team_with_limits_of_its_own(season, organiser, signed_in):
    horde = [{"role": "henchman", "count": 20, "cost": 29}]
    signed_in(organiser).post(
        ADD, roster_form(season, horde, "_approve", npc="on", max_models=20, starting_gold=600)
    )
    team = Team.objects.get()
    assert (team.npc, team.approved, team.knights.count(), team.gold) == (True, True, 20, 20)


def test_a_breach_is_named_beside_another_mistake(season, owner, signed_in):
    response = signed_in(owner).post(ADD, roster_form(season, [{"ws": 11, "cost": 600}]))
    assert list(knight_errors(response)) == [(0, "ws"), (0, "cost")]


def test_a_page_opened_before_the_roster_changed_is_refused(season, owner, organiser, signed_in):
    team, desk = draft(season, "A", coach=owner), signed_in(organiser)
    stamp = re.search(r'name="stamp" value="(\w+)"', desk.get(admin_url(team)).text)[1]
    submit_roster(team=team)
    edit = roster_form(season, [{"id": team.knights.first().pk, "ws": 5}], "_approve", stamp=stamp)
    assert "has changed since you opened it" in desk.post(admin_url(team), edit).text
    assert Team.objects.get().status == "submitted"


def test_only_a_returned_roster_can_be_submitted_to_a_closed_season(season, owner, signed_in):
    returned, late = draft(season, "A", coach=owner, status="returned"), draft(season, "B", coach=owner)
    season.open_for_rosters = False
    season.save()
    assert "closed to new" in signed_in(owner).post(admin_url(late), roster_form(season, [], "_submit")).text
    signed_in(owner).post(admin_url(returned), roster_form(season, [{}] * 3, "_submit"))
    assert Team.objects.get(pk=returned.pk).status == "submitted"


def test_a_form_sent_twice_is_acted_on_once_but_a_new_page_counts(season, owner, organiser, signed_in):
    coach, desk = signed_in(owner), signed_in(organiser)
    form = roster_form(season, button="_submit", csrfmiddlewaretoken="one page")
    assert [coach.post(ADD, form).url for _ in range(2)] == [admin_url(Team.objects.get())] * 2
    team = approved(season, "A")
    for page in ("first", "first", "second"):
        desk.post(
            admin_url(team, "entry"),
            {"gold": 100, "shards": 0, "reason": "x", "csrfmiddlewaretoken": page},
        )
    assert present_state(team)[0][0]["gold"] == 700


def test_an_npc_team_cannot_have_a_coach(season, organiser, owner, signed_in):
    assert (
        "cannot have a coach"
        in signed_in(organiser).post(ADD, roster_form(season, npc="on", coach=owner.pk)).text
    )


def test_approval_checks_the_limits_again(season, owner, organiser, signed_in):
    team = draft(season, "A", coach=owner)
    submit_roster(team=team)
    season.max_heroes = 2
    season.save()
    response = signed_in(organiser).post(
        admin_url(team), {"name": "B", "station": "gentry", "coach": owner.pk, "_approve": 1}
    )
    assert "Nothing was saved. B: This makes 3 heroes" in said(response)
    assert list(Team.objects.values_list("name", "status")) == [("A", "submitted")]


def test_bulk_approval_takes_what_was_submitted_and_says_why_not_the_rest(
    season, owner, organiser, signed_in
):
    ready, unfinished = draft(season, "Ready", coach=owner), draft(season, "Unfinished", coach=owner)
    submit_roster(team=ready)
    chosen = {"action": "approve", "_selected_action": [ready.pk, unfinished.pk]}
    assert "Unfinished has not been submitted" in said(
        signed_in(organiser).post("/admin/league/team/", chosen)
    )
    assert list(table(season)) == ["Ready"]


def test_a_name_is_refused_only_if_an_approved_team_has_it(season, owner, rival, signed_in):
    draft(season, "The Reds", coach=rival)
    assert signed_in(owner).post(ADD, roster_form(season)).status_code == 302
    approved(season, "the reds")
    assert "has that name" in signed_in(owner).post(ADD, roster_form(season)).text


def test_not_even_the_organiser_rewrites_an_approved_profile(season, organiser, signed_in):
    team = approved(season, "A")
    knight = knight_of(team)
    signed_in(organiser).post(admin_url(team), roster_form(season, [{"id": knight.pk, "ws": 9}]))
    signed_in(organiser).post(admin_url(knight), {"name": "Renamed", "ws": 9})
    team.refresh_from_db()
    assert (team.name, team.slug, knight_of(team).name, knight_of(team).ws) == (
        "The Reds",
        "a",
        "Renamed",
        "3",
    )


def test_a_coach_sets_a_standing_order(season, owner, signed_in):
    StepFactory(season=season)
    team, coach = approved(season, "A", coach=owner), signed_in(owner)
    url = admin_url(team, "orders") + "?game=joust"
    assert url in coach.get(admin_url(team)).text
    assert "named above already" in coach.post(url, {"rider_1": 3, "rider_2": 3}).text
    assert "valid choice" in coach.post(url, {"rider_1": 9}).text
    coach.post(url, {"rider_1": 3, "rider_3": 1})
    assert team.orders.get().picks == [[3, "rider"], [1, "rider"]]
    assert coach.get(url).context["form"]["rider_2"].initial == 1


def test_a_team_can_be_deleted_until_it_has_a_fixture(season, organiser, signed_in):
    a, b = teams(season, "AB")
    fixture(a, b)
    c = approved(season, "C")
    assert list(table(season)) == ["A", "B", "C"]
    for team in (a, c):
        signed_in(organiser).post(admin_url(team, "delete"), {"post": "yes"})
    assert (list(table(season)), Knight.objects.count(), Cause.objects.count()) == (["A", "B"], 6, 2)


def test_an_undone_death_restores_rating_equipment_and_eligibility(season, organiser, signed_in):
    team, desk = approved(season, "A", [{"equipment": ["Warhorse"], "xp": 9}, {}, {}]), signed_in(organiser)
    before = present_state(team)
    desk.post(admin_url(knight_of(team), "injure"), {"result": "dead", "reason": "Table battle"})
    assert (knight_of(team).status, table(season)["A"]["team"]["rating"]) == ("dead", 10)
    death = Injury.objects.get()
    assert desk.post(admin_url(death, "delete"), {"post": "yes"}).status_code == 403
    desk.post(admin_url(death, "undo"), {"reason": "Wrong knight"})
    assert (present_state(team), table(season)["A"]["team"]["rating"]) == (before, 29)


def test_an_injury_from_a_match_is_not_undone_apart_from_its_result(season, organiser, signed_in):
    unhorse(*teams(season, "AB"), (1, 1))
    assert (
        "void its result"
        in signed_in(organiser).post(admin_url(Injury.objects.get(), "undo"), {"reason": "x"}).text
    )
    assert Injury.objects.standing().count() == 1


def test_an_entered_injury_asks_for_its_further_die(season, organiser, signed_in):
    knight, desk = knight_of(approved(season, "A")), signed_in(organiser)
    wound = {"result": "deep_wound", "reason": "Table joust"}
    assert "roll of a D3" in desk.post(admin_url(knight, "injure"), {**wound, "die": 4}).text
    desk.post(admin_url(knight, "injure"), {**wound, "die": 2})
    assert Knight.objects.get(pk=knight.pk).misses == 2


def test_the_organiser_adjusts_a_treasury_but_not_below_nothing(season, organiser, signed_in):
    team, desk = approved(season, "A"), signed_in(organiser)
    assert (
        "has only 500 gold"
        in desk.post(admin_url(team, "entry"), {"gold": -501, "shards": 0, "reason": "x"}).text
    )
    desk.post(admin_url(team, "entry"), {"gold": -20, "shards": 2, "reason": "Bought a map"})
    assert present_state(team)[0] == [{"gold": 480, "shards": 2, "rating": 15}]
