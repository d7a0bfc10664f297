import re

import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Knight, Team
from league.rosters.approval import approve_roster
from league.rosters.legality import problems_of
from league.rosters.revisions.cards import Changes
from league.rosters.revisions.sending import approve_revision, pending_revision, plan_of, send_revision
from tests.builder import BuilderPage
from tests.factories import SeasonFactory, approved, draft

UNDEAD = ("warband|undead", "buy|*|Sword", "hire|Zombie", "more|*", "hire|Dreg", "buy|*|Bow")


@pytest.fixture
def undead(season, coach):
    """A Vampire with a sword, two Zombies and a Dreg with a bow, in rows 1 to 3. It has 320 gold left."""
    return BuilderPage(coach).tap(*UNDEAD)


@pytest.fixture
def team(undead, organiser):
    undead.send(save="submit", name="The Quiet Ones")
    return Team.objects.get(pk=approve_roster(team=Team.objects.get(), by=organiser).pk)


def approve_changes(team, organiser):
    approve_revision(revision=pending_revision(team), by=organiser)
    team.refresh_from_db()


def kit(team):
    return [(k.type, k.equipment_now) for k in team.knights.filter(status="active")]


def test_taps_make_a_legal_warband_with_its_races_traits_and_costs(undead, team, owner):
    assert (undead.overview.gold, undead.overview.rating, undead.broken) == (320, 40, [])
    assert (team.name, team.coach, team.warband, team.kind) == ("The Quiet Ones", owner, "undead", "Undead")
    assert (team.gold, team.rating) == (320, 40)
    vampire, zombie, other, dreg = team.knights.all()
    assert (vampire.leader_now, vampire.race, vampire.cost, vampire.xp_now) == (True, "vampire", 120, 20)
    assert (zombie.gains_xp, zombie.group, dreg.equipment_now) == (False, other.group, ["Dagger", "Bow"])
    assert len({vampire.name, zombie.name, dreg.name}) == 3


def test_only_what_is_allowed_is_offered_and_a_tap_saves_nothing(undead):
    assert {"hire|Dreg", "buy|3|Axe", "hire_sword|Warlock"} <= set(undead.taps)
    assert not {"hire|Vampire", "buy|3|Pistol", "hire_sword|Elf Ranger", "drop|3|Dagger"} & set(undead.taps)
    assert not [tap for tap in undead.tap("open|2").taps if tap.startswith("buy")]
    assert not Team.objects.exists()


@pytest.mark.clause("W6")
def test_a_broken_rule_is_shown_may_be_submitted_and_is_approved_as_an_exception(undead, desk, organiser):
    undead.tap("buy|*|Axe", "buy|*|Mace", "buy|*|Sword").tap(
        "item", **{"item-name": "<Broom>", "item-price": 9}
    )
    assert (undead.broken, undead.overview.gold) == (["unknown_item", "too_many_weapons"], 293)
    undead.send(save="submit")
    team = Team.objects.get()
    with pytest.raises(LeagueError, match="3 close combat weapons"):
        approve_roster(team=team, by=organiser)
    page = desk.get(admin_url(team)).text
    assert ("Approve as an exception" in page, "<Broom>" in page) == (True, False)
    seen = re.findall(r'name="exception" value="([^"]*)"', page.replace("&lt;", "<").replace("&gt;", ">"))
    form = {"name": team.name, "station": team.station, "coach": team.coach_id, "exception": seen}
    desk.post(admin_url(team), form | {"_approve": "1"})
    team.refresh_from_db()
    assert (team.approved, team.gold, problems_of(team)) == (True, 293, [])

    page = BuilderPage(desk, admin_url(team, "build")).tap("open|1", "buy|1|Axe", "buy|1|Mace")
    assert [problem.knight.number for problem in page.overview.problems] == [1]


def test_a_draft_opens_again_as_it_was_and_a_stale_page_is_warned_once(undead, coach):
    undead.tap(
        "warrior",
        **{
            "warrior-type": "Cat",
            "warrior-role": "henchman",
            "warrior-cost": 4,
            "warrior-profile": "6 2 - 1 1 1 2D6 1 3",
        },
    )
    undead.send(save="draft")
    team = Team.objects.get()
    stale, fresh = (BuilderPage(coach, admin_url(team, "build")) for _ in range(2))
    assert (fresh.overview.gold, fresh.broken) == (316, ["unknown_type"])
    fresh.tap("fewer|4").send(save="draft")
    stale.send(save="draft")
    assert ("changed from somewhere else" in stale.refusal, team.knights.count()) == (True, 3)
    assert stale.send(save="draft").status_code == 302
    assert team.knights.get(type="Cat").i == "2D6"


def test_saving_twice_enters_one_team(undead):
    first, second = undead.send(save="draft"), undead.send(save="draft")
    assert first.url == second.url
    undead.tap("more|2").send(save="draft")
    assert ("entered already" in undead.refusal, Team.objects.count()) == (True, 1)


def test_a_wizard_rolls_a_spell_and_a_mutation_changes_the_profile(season, coach):
    page = BuilderPage(coach).tap("warband|possessed", "roll|*", "hire|Mutant")
    assert page.broken == ["too_few_models", "mutations"]
    page.tap("buy|*|Cloven Hoofs", "hire|Brethren").send(save="draft")
    magister, mutant, _ = Knight.objects.all()
    assert magister.skills[0] in page.overview.army.tables.lores["Chaos Rituals"]
    assert (page.broken, mutant.m, mutant.skills, mutant.cost) == ([], "5", ["Cloven Hoofs"], 65)


def test_a_typed_draft_keeps_its_warriors_when_it_is_given_a_list(season, owner, coach):
    team = draft(
        season, "Ours", [{"type": "zombies", "role": "henchman", "count": 3, "cost": 1}], coach=owner
    )
    BuilderPage(coach, admin_url(team, "build")).tap("warband|undead").send(save="draft")
    assert list(team.knights.values_list("name", "type", "cost", "count")) == [("Ours 1", "Zombie", 15, 3)]


def test_an_approved_roster_is_changed_in_the_same_builder(team, coach, organiser):
    page = BuilderPage(coach, admin_url(team, "build"))
    page.tap("open|3", "drop|3|Bow", "buy|3|Axe", "more|2", "hire|Necromancer", "buy|*|Bow", "buy|*|Helmet")
    assert (page.overview.gold, page.overview.stash) == (320 - 5 - 15 - 35 - 10, [])
    page.send(save="submit", **{"name-1": "Count Orlo"})
    assert plan_of(pending_revision(team), team).problems == []

    page = BuilderPage(coach, admin_url(team, "build"))
    assert page.overview.gold == 255
    page.tap("open|1", "drop|1|Sword").send(save="submit")
    approve_changes(team, organiser)
    assert (team.gold, team.stash_now, team.knights.first().name) == (255, ["Sword"], "Count Orlo")
    assert kit(team)[3:] == [
        ("Dreg", ["Dagger", "Axe"]),
        ("Zombie", []),
        ("Necromancer", ["Dagger", "Bow", "Helmet"]),
    ]
    assert {(k.group, k.gains_xp) for k in team.knights.filter(type="Zombie")} == {(2, False)}


def test_a_dismissal_can_be_taken_back_and_too_dear_a_change_is_refused(team, coach, organiser):
    page = BuilderPage(coach, admin_url(team, "build")).tap("fewer|3", "more|3", "fewer|2")
    page.tap("hire|Dire Wolf", *["more|*"] * 4, "hire|Ghoul", "more|*").send(save="submit")
    assert ("takes 330 gold" in page.refusal, pending_revision(team)) == (True, None)
    page.tap("fewer|*").send(save="submit")
    approve_changes(team, organiser)
    assert (team.gold, [type for type, _ in kit(team)][:3]) == (30, ["Vampire", "Zombie", "Dreg"])


def test_after_a_battle_rare_items_are_not_on_sale_and_common_sundries_are(season, coach, organiser):
    BuilderPage(coach).tap("warband|reiklanders", "hire|Warrior", "more|*").send(save="submit")
    team = approve_roster(team=Team.objects.get(), by=organiser)
    before = set(BuilderPage(coach, admin_url(team, "build")).tap("open|1").taps)
    team.knights.update(games=1)
    after = set(BuilderPage(coach, admin_url(team, "build")).tap("open|1").taps)
    assert ("buy|1|Pistol" in before - after, "buy|1|Lantern" in after - before) == (True, True)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"tap": "hire|Dragon"}, "no longer in the catalogue"),
        ({"tap": "buy|99|Sword"}, "no longer on the page"),
        ({"tap": "", "name-1": "x" * 81}, "at most 80"),
        ({"tap": "figures", "figures-profile": "4 4", "figures-xp": 1}, "nine values"),
        ({"tap": "item", "item-name": "Hat", "item-price": -1}, "greater than or equal to 0"),
    ],
)
def test_a_bad_tap_is_refused_and_the_build_is_kept(undead, fields, words):
    assert words in undead.send(**fields).text
    assert undead.overview.gold == 320


def test_a_coach_builds_only_their_own_and_in_an_open_season(season, coach, rival, signed_in):
    theirs, hidden = draft(season, "Theirs", coach=rival), SeasonFactory(public=False)
    assert coach.get(admin_url(theirs, "build")).status_code == 404
    assert coach.get(f"/admin/league/team/build/?season={hidden.pk}").status_code == 302
    typed = approved(season, "Typed", coach=rival)
    assert signed_in(rival).get(admin_url(typed, "build")).status_code == 302
    season.applied_rules = {"warbands": ["skaven"]}
    season.save()
    page = BuilderPage(coach)
    assert page.taps == ["warband|skaven"]
    assert "does not allow" in page.send(tap="warband|undead").text


def test_a_page_from_before_an_approval_starts_afresh_and_buys_nothing_again(undead, coach, organiser):
    undead.send(save="draft")
    team = Team.objects.get()
    of_draft = BuilderPage(coach, admin_url(team, "build"))
    approve_roster(team=team, by=organiser)
    of_draft.send(tap="more|2")
    assert ("out of date" in of_draft.refusal, of_draft.overview.gold) == (True, 320)
    of_draft.tap("hire|Dreg").send(save="submit")
    approve_changes(team, organiser)
    of_draft.tap("hire|Ghoul").send(save="submit")
    assert ("changes nothing" in of_draft.refusal, team.gold) == (True, 300)


def test_waiting_changes_keep_their_sales_and_typed_prices(team, coach, owner, organiser):
    sale = Changes(team={"motto": ["", "Hush"], "gold": [320, 385]})
    send_revision(team=team, changes=sale, by=owner)
    page = BuilderPage(coach, admin_url(team, "build")).tap("open|1")
    page.tap("item", **{"item-name": "Old Hat", "item-price": 40}).send(save="submit")
    page = BuilderPage(coach, admin_url(team, "build"))
    assert (page.overview.gold, page.tap("open|1", "drop|1|Old Hat").overview.gold) == (345, 385)
    page.send(save="submit")
    approve_changes(team, organiser)
    assert (team.motto, team.gold) == ("Hush", 385)


def test_a_recruit_is_held_to_his_starting_figures_and_a_late_mutation_is_paid_for(season, coach, organiser):
    BuilderPage(coach).tap("warband|possessed", "hire|Possessed", "hire|Brethren").send(save="submit")
    team = approve_roster(team=Team.objects.get(), by=organiser)
    page = BuilderPage(coach, admin_url(team, "build")).tap("open|2", "skill", **{"skill-name": "great claw"})
    assert (page.overview.gold, page.broken) == (315 - 50, [])
    page.tap("hire|Mutant").tap("figures", **{"figures-profile": "4 6 3 3 3 1 3 1 7", "figures-xp": 0})
    page.send(save="submit")
    planned = [problem.code for problem in plan_of(pending_revision(team), team).problems]
    assert page.broken == planned == ["mutations", "not_new"]
