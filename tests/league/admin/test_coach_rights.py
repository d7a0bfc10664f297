"""A coach can see and change only what is theirs: by URL, form field, autocomplete and bulk action."""

from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin

from league.accounts.invitations import invite
from league.accounts.tokens.issuing import issue_coach_token
from league.admin.base import admin_url
from league.backups.nightly import ask_for_backup
from league.models import ClubScenario, CoachToken, Injury, Team, Webhook
from league.rosters.approval import submit_roster
from league.rosters.catalogue.club_lists import add_club_list
from matches.consequences.feuds import end_feud, make_offer
from matches.corrections.entries import enter_drink
from matches.live.challenges import play_friendly
from matches.models import Trade
from matches.schedule.stages import add_stage
from matches.standings.points import give_bonus, set_game_points
from rules.campaign.feuds import Terms
from tests.admin_forms import roster_form
from tests.battles import CAPTURED, Sequence, report, side
from tests.factories import (
    SeasonFactory,
    StepFactory,
    approved,
    draft,
    feud_between,
    fixture,
    knight_of,
    unhorse,
)
from tests.photos import picture
from tests.routes import admin_list, row_pages
from tests.tourneys import hold

HIDDEN = "Hush"


@pytest.fixture
def league(season, owner, rival, signed_in):
    StepFactory(season=season)
    ask_for_backup()
    add_club_list(name="Bog Folk", by=None)
    ClubScenario.objects.create(name="Bell Tower", text="Ring it.")
    Webhook.objects.create(name=f"{HIDDEN} hook", url=f"https://hooks.invalid/{HIDDEN}")
    add_stage(season=season, format="swiss", count=3, by=None)
    own, other = approved(season, "Own", coach=owner), approved(season, "Other", coach=rival)
    match = unhorse(other, own, (2, 6))
    end_feud(feud=feud_between(own, other), reason="Truce", by=rival)
    feud = feud_between(own, other)
    offer = make_offer(feud=feud, team=other, terms=Terms(gold=5), by=rival)
    enter_drink(knight=knight_of(own), left_with=0, reason="Club night", by=rival)
    private = SeasonFactory(name=f"{HIDDEN} season", public=False)
    unhorse(approved(private, f"{HIDDEN} one", coach=rival), approved(private, f"{HIDDEN} two"), (1, 1))
    give_bonus(season=private, team=private.teams.first(), points=1, reason=HIDDEN, by=rival)
    set_game_points(season=private, game="joust", points={"win": 1}, by=rival)
    invite(kind="club", season=private, note=HIDDEN, by=rival)
    private.announcements.create(title=HIDDEN, picture=picture(season=private, caption=HIDDEN))
    issue_coach_token(user=rival, name=HIDDEN)
    private.tokens.create(name=HIDDEN, digest="none")
    season.imports.create(source=f"{HIDDEN}.csv")
    for sides in ((other, own), private.teams.order_by("name")):
        Trade.objects.create(by=sides[0], to=sides[1], gives={"gold": 1}, asks={})
        battle = fixture(*sides, game="battle")
        report(battle, side("win", fielded=[3]), side("", (2, 0, 3), fielded=[2, 3]), by=rival)
    for sides in ((other, own), list(private.teams.order_by("name"))):
        play_friendly(teams=sides, game="rings", by=rival, at_table=True)
    Sequence(own.post_battles.first().fixture, own).answer(CAPTURED)
    hold(list(private.teams.all()), name=HIDDEN, prize=HIDDEN)
    return SimpleNamespace(
        own=own,
        other=other,
        match=match,
        feud=feud,
        offer=offer,
        private=private,
        own_draft=draft(season, "Own draft", coach=owner),
        secret=draft(season, f"{HIDDEN} draft", coach=rival),
        client=signed_in(owner),
    )


def everything():
    models = [*apps.get_app_config("league").get_models(), *apps.get_app_config("matches").get_models()]
    return [list(model.objects.order_by("pk").values()) for model in models]


@pytest.mark.slow
def test_no_admin_page_of_any_row_shows_a_coach_what_is_hidden(league):
    urls = ["/admin/", "/admin/league/", "/admin/matches/", "/admin/search/?s=hush", "/admin/search/?s=team"]
    for model, model_admin in admin.site._registry.items():
        base = admin_list(model)
        urls += [base, f"{base}add/", f"{base}?q=hush", f"{base}?_facets=True", f"{base}?_popup=1"]
        pages = ("change", "history", "delete", *row_pages(model_admin))
        urls += [f"{base}{row.pk}/{page}/?game=joust" for row in model.objects.all() for page in pages]
    for url in urls:
        response = league.client.get(url)
        assert response.status_code in (200, 302, 403, 404), url
        assert HIDDEN not in response.text, url
    assert len(urls) > 100


@pytest.mark.slow
def test_no_post_to_any_row_but_their_own_draft_changes_anything(league, season, owner):
    before = everything()
    forged = roster_form(
        season, [], "_approve", post="yes", coach=owner.pk, gold=9, shards=0, reason="x", result="dead"
    )
    forged |= {
        "stamp": league.match.stamp,
        "score_0": 0,
        "score_1": 9,
        "count": 1,
        "is_superuser": "on",
        "username": "owner",
    }
    forged |= {
        "double": "once",
        "first": "2027-01-01",
        "every_days": 7,
        "at": "19:00",
        "password1": "a new password",
        "password2": "a new password",
    }
    forged |= {"left_with": 0, "team": league.private.teams.first().pk, "game": "joust"}
    for model, model_admin in admin.site._registry.items():
        base = admin_list(model)
        for row in model.objects.all():
            theirs = row in (
                league.own,
                league.feud,
                *league.own.post_battles.all(),
                Trade.objects.get(to=league.own),
            )
            pages = [page for page, guarded in row_pages(model_admin).items() if guarded or not theirs]
            for page in [] if row == league.own_draft else ["change", "delete", "password", *pages]:
                league.client.post(f"{base}{row.pk}/{page}/?game=joust", forged)
        if model not in (Team, CoachToken):
            assert league.client.post(f"{base}add/", forged).status_code == 403
    assert everything() == before


@pytest.mark.slow
def test_a_coach_sees_their_own_injuries_treasury_and_fixtures(league):
    for row in (
        Injury.objects.filter(knight__team=league.own).first(),
        league.own.ledger.first(),
        league.match,
        knight_of(league.own),
    ):
        assert league.client.get(admin_url(row)).status_code == 200
    assert league.client.get(admin_url(league.other.ledger.first())).status_code == 302


@pytest.mark.slow
def test_a_coach_speaks_only_for_their_own_side_of_a_feud(league, owner):
    own = make_offer(feud=league.feud, team=league.own, terms=Terms(gold=1), by=owner)
    before = everything()
    for page, data in (
        (admin_url(league.feud, "price"), {"team": league.other.pk, "gold": 400}),
        (admin_url(league.feud, "challenge"), {"team": league.other.pk, "game": "joust"}),
        (f"{admin_url(league.feud, 'answer')}?offer={own.pk}", {"status": "accepted"}),
        (f"{admin_url(league.feud, 'answer')}?offer={league.offer.pk}", {"status": "withdrawn"}),
    ):
        assert "valid choice" in league.client.post(page, data).text
    assert everything() == before


@pytest.mark.slow
def test_a_submitted_roster_is_locked_too(league, season):
    submit_roster(team=league.own_draft)
    assert league.client.post(admin_url(league.own_draft), roster_form(season)).status_code == 403
    assert league.client.post(admin_url(league.own_draft, "delete"), {"post": "yes"}).status_code == 403


@pytest.mark.slow
@pytest.mark.parametrize("button", ["_save", "_approve", "_return", "_saveasnew"])
def test_fields_and_buttons_that_are_not_a_coachs_are_ignored(league, season, owner, rival, button):
    forged = {
        "status": "approved",
        "gold": 9999,
        "starting_gold": 9999,
        "max_heroes": 99,
        "npc": "on",
        "coach": rival.pk,
        "slug": "x",
    }
    league.client.post(
        "/admin/league/team/add/",
        roster_form(season, [{"xp_now": 50, "misses": -1, "number": 5}] * 3, button, **forged),
    )
    team = Team.objects.get(name="The Reds")
    assert (team.status, team.gold, team.starting_gold, team.max_heroes, team.npc, team.coach) == (
        "draft",
        0,
        None,
        None,
        False,
        owner,
    )
    assert set(team.knights.values_list("xp_now", "misses", "number")) == {(0, 0, None)}


@pytest.mark.slow
def test_a_roster_form_cannot_reach_another_teams_knight(league, season):
    victims = [knight_of(league.other), knight_of(league.own), league.secret.knights.first()]
    before = [type(knight).objects.values().get(pk=knight.pk) for knight in victims]
    for knight in victims:
        for row in ({"id": knight.pk}, {"id": knight.pk, "DELETE": "on"}, {"team": knight.team_id}):
            response = league.client.post(admin_url(league.own_draft), roster_form(season, [row]))
            assert HIDDEN not in response.text
    assert [type(knight).objects.values().get(pk=knight.pk) for knight in victims] == before
    assert league.other.knights.count() == league.secret.knights.count() == 3


def test_hiding_rows_from_the_form_does_not_get_a_roster_past_the_limits(league, season):
    league.client.post(admin_url(league.own_draft), roster_form(season, [{}] * 4, "_submit"))
    league.own_draft.refresh_from_db()
    assert (league.own_draft.status, league.own_draft.knights.count()) == ("draft", 3)


def test_a_closed_or_private_season_cannot_be_chosen(league):
    for season in (league.private, SeasonFactory(open_for_rosters=False)):
        assert "valid choice" in league.client.post("/admin/league/team/add/", roster_form(season)).text


def test_autocomplete_offers_only_what_is_theirs(league):
    def ask(app, model, field):
        return league.client.get(
            "/admin/autocomplete/", {"app_label": app, "model_name": model, "field_name": field}
        )

    assert {each["text"] for each in ask("league", "knight", "team").json()["results"]} == {
        "Own",
        "Own draft",
    }
    assert {each["text"] for each in ask("league", "injury", "knight").json()["results"]} == {
        "Own 1",
        "Own 2",
        "Own 3",
    }
    assert ask("league", "team", "coach").status_code == 403
    assert ask("league", "team", "season").status_code in (403, 404)


@pytest.mark.slow
@pytest.mark.parametrize("action", ["approve", "delete_selected"])
def test_no_bulk_action_is_open_to_a_coach(league, action):
    submit_roster(team=league.own_draft)
    before = everything()
    for model in admin.site._registry:
        chosen = {
            "action": action,
            "post": "yes",
            "_selected_action": list(model.objects.values_list("pk", flat=True)),
        }
        for more in ({}, {"select_across": 1, "index": 0}):
            league.client.post(admin_list(model), chosen | more)
    assert everything() == before


def test_a_list_cannot_be_filtered_to_guess_a_secret(league, organiser, signed_in):
    assert league.client.get("/admin/league/team/?season__secret__startswith=a").status_code == 400
    assert signed_in(organiser).get("/admin/league/season/?secret__startswith=a").status_code == 400


def test_a_stranger_or_a_closed_account_is_sent_to_sign_in(league, client, owner):
    owner.is_active = False
    owner.save()
    for visitor in (client, league.client):
        for url in ("/admin/", admin_url(league.own), admin_url(league.own, "orders")):
            assert visitor.get(url).url.startswith("/admin/login/")
    assert (
        "do not match"
        in client.post("/admin/login/", {"username": "owner", "password": "a long password"}).text
    )


@pytest.mark.slow
@pytest.mark.both_databases
def test_the_organiser_can_open_every_page(league, organiser, signed_in, season):
    desk = signed_in(organiser)
    for model, model_admin in admin.site._registry.items():
        assert desk.get(f"{admin_list(model)}?q=o").status_code == 200
        row = model.objects.order_by("pk").first()
        for page in ("change", "history", *row_pages(model_admin)):
            response = desk.get(admin_url(row, page) + f"?game=joust&offer={league.offer.pk}", follow=True)
            assert response.status_code == 200, (model, page)
            assert season.secret not in response.text


def test_the_pages_that_are_open_to_coaches_are_these():
    found = {
        model.__name__: sorted(page for page, guarded in row_pages(model_admin).items() if not guarded)
        for model, model_admin in admin.site._registry.items()
    }
    assert {name: pages for name, pages in found.items() if pages} == {
        "Captivity": ["accept", "raise", "sacrifice", "sell", "terms"],
        "CoachToken": ["revoke"],
        "Feud": ["answer", "challenge", "price"],
        "Fixture": ["confirm", "dispute", "report", "stake", "story", "table", "withdraw"],
        "Knight": ["tale"],
        "PostBattle": ["answer", "deal", "finish", "totals", "undo"],
        "SeasonToken": ["revoke"],
        "Team": [
            *("arms", "arms_preview", "build", "export", "hire", "market", "match"),
            *("orders", "revise", "revision", "sheet", "tale", "trade", "upload"),
        ],
        "Trade": ["accept", "decline", "withdraw"],
    }


@pytest.mark.slow
def test_a_page_acts_on_no_method_but_post(league):
    sequence, before = league.own.post_battles.first(), everything()
    assert league.client.put(admin_url(sequence, "finish")).status_code == 405
    assert everything() == before


@pytest.mark.slow
def test_post_battle_sequences_are_only_at_their_released_address(league):
    sequence = league.own.post_battles.first()
    assert admin_url(sequence) == f"/admin/matches/aftermath/{sequence.pk}/change/"
    assert league.client.get(admin_url(sequence)).status_code == 200
    assert league.client.get(f"/admin/matches/postbattle/{sequence.pk}/change/").status_code == 404
