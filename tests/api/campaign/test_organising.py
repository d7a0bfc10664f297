"""An organiser's approvals and rulings, under the guards that the admin has."""

import pytest

from league.campaign.deals import FreeEntry, enter_deal
from league.models import Deed, Season, Team
from league.rosters.approval import submit_roster
from matches.models import Fixture
from matches.verifying.checking import verify
from tests.battles import Sequence, corrected, report, side
from tests.factories import draft, fixture, knight_of, present_state, reread, table, teams, unhorse
from tests.formats import club, weekly
from tests.sheets import imported

pytestmark = pytest.mark.slow


def undead(*types, **more):
    knights = [{"name": f"{type} {at}", "type": type} for at, type in enumerate(types, 1)]
    return {"name": "Quiet Ones", "warband": "undead", "knights": knights, **more}


def test_a_roster_is_approved_only_as_it_was_read_with_its_wealth_its_calendar_and_its_problems(
    chief, red, season, rival
):
    club(season, "ABC")
    weekly(season)
    Season.objects.update(open_for_rosters=True)
    file = undead("Vampire", *["Dreg"] * 4, gold=900)
    id = red.send("rosters/", 201, season=season.slug, roster=file)["id"]
    route = f"organiser/rosters/{id}/"
    assert [each["id"] for each in chief.read("organiser/waiting/")["rosters"]] == [id]
    first = chief.read(route)
    assert "treasury of 900 gold" in first["notes"][0]
    assert (len(first["calendar"]), len(first["roster"]["knights"])) == (3, 5)
    assert "seen" in chief.refused(f"{route}approve/", exceptions=True)
    assert "3 Dregs" in chief.refused(f"{route}approve/", seen=first["seen"])
    assert "reason" in chief.refused(f"{route}return/", seen=first["seen"], reason=" ")
    assert chief.send(f"{route}return/", seen=first["seen"], reason="Too rich")["status"] == "returned"
    assert "with its coach" in chief.refused(f"{route}approve/", 409, seen=chief.read(route)["seen"])

    red.post(f"rosters/{id}/", {"roster": file | {"gold": 800}}, method="put")
    assert "has changed" in chief.refused(f"{route}approve/", 409, seen=first["seen"], exceptions=True)
    seen = chief.read(route)["seen"]
    season.rounds.update(starts_at=Fixture.objects.last().due_at)
    assert "has changed" in chief.refused(f"{route}approve/", 409, seen=seen, exceptions=True)
    body = {"seen": chief.read(route)["seen"], "exceptions": True}
    assert "raise_limits" in chief.refused(f"{route}approve/", **body, raise_limits=True)
    replies = [chief.checked(chief.post(f"{route}approve/", body, key="once"), 200) for _ in range(2)]
    assert [(each["slug"], each["problems"]) for each in replies] == [("quiet-ones", [])] * 2
    assert "approved already" in chief.refused(f"{route}approve/", 409, **body)
    assert Team.objects.get(pk=id).gold == 800

    submit_roster(
        team=(veterans := draft(season, "Veterans", [{"cost": 200}] * 3, coach=rival, veteran=True))
    )
    shown = chief.read(route := f"organiser/rosters/{veterans.pk}/")
    assert shown["over"][0] in chief.refused(f"{route}approve/", seen=shown["seen"])
    assert chief.send(f"{route}approve/", seen=shown["seen"], raise_limits=True)["status"] == "approved"


def test_a_revision_is_approved_or_returned_only_as_it_was_read(chief, red, season, owner, organiser):
    id = red.send("rosters/", 201, season=season.slug, roster=undead("Vampire", "Dreg", "Dreg"))["id"]
    chief.send(f"organiser/rosters/{id}/approve/", seen=chief.read(f"organiser/rosters/{id}/")["seen"])

    def revise(dregs):
        red.send("teams/quiet-ones/revision/", 201, roster=undead("Vampire", *["Dreg"] * dregs))
        (waiting,) = chief.read("organiser/waiting/")["revisions"]
        route = f"organiser/revisions/{waiting['id']}/"
        return route, chief.read(route)["seen"]

    old, seen = revise(3)
    assert chief.send(f"{old}return/", seen=seen, reason="No room")["status"] == "returned"
    route, seen = revise(4)
    assert "replaced" in chief.refused(f"{old}approve/", 409, seen=seen)
    assert "3 Dregs" in chief.refused(f"{route}approve/", seen=seen)
    enter_deal(team=Team.objects.get(pk=id), deal=FreeEntry("Dues", gold=-1), by=organiser)
    assert "has changed" in chief.refused(f"{route}approve/", 409, seen=seen, exceptions=True)
    assert (
        chief.send(f"{route}approve/", seen=chief.read(route)["seen"], exceptions=True)["status"]
        == "approved"
    )
    assert (Team.objects.get(pk=id).knights.count(), red.read(f"rosters/{id}/")["problems"]) == (5, [])


def rule(chief, route, **body):
    preview = chief.send(route, reason="A slip", **body)
    assert (preview["done"], chief.send(route, reason="A slip", seen=preview["seen"], **body)["done"]) == (
        False,
        True,
    )
    return preview


def test_a_report_is_upheld_and_its_result_amended_voided_and_entered_after_a_preview(
    chief, reds, blues, season, owner, organiser
):
    battle, parts = fixture(reds, blues, game="battle"), (side("", (2, 1, 1), (3, 1, 1)), side("win"))
    result, void = (f"organiser/fixtures/{battle.pk}/{page}/" for page in ("result", "void"))
    chief.read(result, 404)
    old = report(battle, *parts, by=owner)
    seen = chief.send(void, reason="A slip")["seen"]
    filed = report(battle, *parts, by=owner, story="Rain")
    assert "has changed" in chief.refused(void, 409, reason="A slip", seen=seen)
    assert [each["id"] for each in chief.read("organiser/waiting/")["reports"]] == [filed.pk]
    assert "no longer waits" in chief.refused(f"organiser/reports/{old.pk}/uphold/", 409)
    assert chief.send(f"organiser/reports/{filed.pk}/uphold/")["status"] == "confirmed"
    Sequence(battle, reds).answer([1], key="injury 3")
    corrected(battle, *parts, injuries={(0, 2): ("leg_wound", 1)}, by=organiser)

    sides, before = chief.read(result)["sides"], present_state(reds, blues)
    sides[0] |= {"outcome": "win", "out": sides[0]["out"][:1]}
    sides[1] |= {"outcome": "loss"}
    preview = chief.send(result, sides=sides, reason="A slip")
    assert "Undone: Warrior #3 of Reds: Dead, by Blues 1" in preview["changes"]["Injuries"]
    for changed in ({"reason": "Another"}, {"story": "Sun"}, {"seen": "*"}):
        chief.refused(result, 409, **{"sides": sides, "reason": "A slip", "seen": preview["seen"], **changed})
    assert "no key" in chief.refused(result, sides=sides, reason="A slip", replaces=1)
    assert present_state(reds, blues) == before
    body = {"sides": sides, "reason": "A slip", "seen": preview["seen"]}
    assert [chief.post(result, body, key="once").json()["done"] for _ in range(2)] == [True, True]
    chief.refused(result, 409, **body)
    assert (table(season)["Reds"]["won"], knight_of(reds, 3).status) == (1, "active")
    assert knight_of(reds, 2).profile_now[0] == 3

    rule(chief, void)
    assert (reread(battle).status, knight_of(reds, 2).profile_now[0]) == ("unplayed", 4)
    rule(chief, result, sides=[{"team": "reds"}, {"team": "blues", "outcome": "win"}], story="Fog")
    rule(chief, result, sides=[{"team": "reds", "outcome": "draw"}, {"team": "blues"}])
    assert (table(season)["Blues"]["drawn"], chief.read(result)["story"]) == (1, "Fog")
    rule(chief, void, call_off=True)
    assert (reread(battle).status, verify().differences) == ("void", [])


def test_an_amendment_keeps_a_simulated_games_feats_and_leaves_an_imported_one_as_history(chief, season):
    a, b = teams(season, "AB")
    joust, later = unhorse(a, b, (4, 4)), unhorse(a, b, (4, 4))
    route, deeds = f"organiser/fixtures/{joust.pk}/result/", Deed.objects.standing()
    feats = sorted(deeds.values_list("kind", flat=True))
    preview = rule(chief, route, **chief.read(route))
    assert [(each["fixture"], each["replayable"]) for each in preview["later"]] == [(later.pk, True)]
    assert (sorted(deeds.values_list("kind", flat=True)), bool(feats)) == (feats, True)
    rule(chief, f"organiser/fixtures/{joust.pk}/void/", replay=True)
    assert reread(later).status == "unplayed"

    past = imported("Round,Date,Home,Away,Score\n1,,C,D,1-0\n").season
    route = f"organiser/fixtures/{Fixture.objects.get(round__season=past).pk}/result/"
    assert "imported" in chief.refused(
        route, reason="A slip", sides=[{"team": "c", "played": [1]}, {"team": "d"}]
    )
    rule(chief, route, sides=[{"team": "d", "score": 3}, {"team": "c", "score": 2}])
    assert (table(past)["D"]["won"], Fixture.objects.get(round__season=past).played_at) == (1, None)
