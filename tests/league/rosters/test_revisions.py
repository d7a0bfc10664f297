import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, enter_deal
from league.ledger.rebuilding import rebuilding
from league.models import Advance, Injury, LogLine, Revision, Team
from matches.corrections.entries import undo_entry
from rules.campaign.advances import advances_owed
from tests.admin_forms import said
from tests.factories import approved, knight_of, present_state, table, unhorse
from tests.roster_pages import befall, injure, judge, living, revise, send

EVERYTHING = {
    0: {"name": "Dame Ysolde", "ws": 5, "m": "2d6", "xp": 12, "skills": "Resilient", "equipment": "Warhorse"},
    1: {"DELETE": "on"},
    2: {"count": 4},
    3: {"name": "Piers", "cost": 40},
}


def test_a_change_waits_for_the_organiser_who_sees_it_as_a_difference(spur, coach, desk):
    before = present_state(spur)
    revise(
        coach, spur, EVERYTHING, gold=300, shards=2, stash="Sword", name="Gilded Spur", note="Market <day>"
    )
    assert present_state(spur) == before
    assert admin_url(spur, "revision") in desk.get("/admin/").text
    page = desk.get(admin_url(spur, "revision")).text
    for words in ("WS 3 → 5", "Forgets Dodge", "Treasury 340 → 240", "Leaves", "Piers", "Market &lt;day&gt;"):
        assert words in page
    judge(desk, spur)
    ysolde = knight_of(spur)
    assert (ysolde.shown_profile["M"], ysolde.profile_now[:2], ysolde.xp_now) == ("2D6", [7, 5], 12)
    assert (ysolde.skills_now, ysolde.equipment_now) == (["Resilient"], ["Warhorse"])
    assert (ysolde.m, ysolde.ws, ysolde.xp, ysolde.skills) == ("4", "3", 8, ["Dodge"])
    assert living(spur) == [(1, "Dame Ysolde"), *((n, "Mudfoots") for n in (3, 4, 5, 6)), (7, "Piers")]
    assert (spur.gold, spur.shards, spur.stash_now, spur.slug) == (240, 2, ["Sword"], "spur")
    assert table(spur.season)["Gilded Spur"]["team"]["rating"] == 47
    assert admin_url(spur, "revision") not in desk.get("/admin/").text


def test_an_approved_change_is_undone_exactly_from_the_log(spur, coach, desk):
    before = present_state(spur)
    revise(coach, spur, EVERYTHING, shards=2, stash="Sword", name="Gilded Spur")
    judge(desk, spur)
    desk.post(admin_url(LogLine.objects.first(), "undo"), {"reason": "Too soon"})
    assert present_state(spur) == before
    assert list(Team.objects.values_list("name", "stash_now", "conflicts")) == [("Spur", [], [])]


def test_renames_are_undone_in_any_order_and_the_organisers_mending_stands(spur, coach, desk, organiser):
    for name in ("Second", "Third"):
        revise(coach, spur, {0: {"name": name}})
        judge(desk, spur)
    names = []
    for revision in Revision.objects.all():
        undo_entry(cause=revision.cause, by=organiser, reason="No")
        names.append(knight_of(spur).name)
    desk.post(admin_url(knight_of(spur)), {"name": "Mended"})
    assert [*names, knight_of(spur).name] == ["Third", "Ysolde", "Mended"]


@pytest.mark.parametrize("while_typing", [True, False])
def test_what_play_does_meanwhile_is_kept(spur, coach, desk, organiser, while_typing):
    def play():
        injure(spur, 1, "chest_wound", organiser)
        befall(spur, 1, organiser, xp=2, gold=20, items=["Map"], misses=1)

    page = coach.get(admin_url(spur, "revise"))
    if while_typing:
        play()
    send(coach, page, rows={0: {"ws": 4, "xp": 9, "equipment": "Sword, Shield"}}, gold=335)
    if not while_typing:
        play()
    assert "it has become 10 since. Both changes count" in desk.get(admin_url(spur, "revision")).text
    judge(desk, spur)
    ysolde = knight_of(spur)
    assert (ysolde.profile_now[1], ysolde.profile_now[4], ysolde.xp_now, ysolde.misses) == (4, 2, 11, 1)
    assert (ysolde.equipment_now, spur.gold) == (["Sword", "Map", "Shield"], 355)


def test_a_knight_killed_meanwhile_stays_dead_and_hands_nothing_over(season, owner, coach, desk):
    team = approved(season, "A", [{"equipment": ["Map"]}, {}, {}], coach=owner)
    revise(coach, team, {0: {"ws": 5, "equipment": ""}, 1: {"equipment": "Map, Rope"}})
    unhorse(approved(season, "B"), team, (1, 1))
    page = desk.get(admin_url(team, "revision")).text
    assert "A 1 (dead) is not with the team" in page
    assert "A 2 does not get Map" in page
    judge(desk, team)
    assert (knight_of(team).status, knight_of(team).profile_now[1]) == ("dead", 3)
    assert knight_of(team, 2).equipment_now == ["Rope"]


def test_what_no_longer_fits_is_shown_and_left_out(spur, coach, desk, organiser):
    revise(coach, spur, {0: {"name": "Iseult", "t": 1, "skills": "Dodge, Leap", "equipment": "", "ws": 4}})
    injure(spur, 1, "chest_wound", organiser)
    injure(spur, 1, "robbed", organiser)
    befall(spur, 1, organiser, skill="leap")
    desk.post(admin_url(knight_of(spur)), {"name": "Isolde"})
    assert len(desk.get(admin_url(spur, "revision")).context["plan"].misfits) == 4
    judge(desk, spur)
    knight = knight_of(spur)
    assert (knight.name, knight.profile_now[1:5], knight.skills_now) == (
        "Isolde",
        [4, 3, 3, 2],
        ["Dodge", "leap"],
    )
    assert spur.conflicts == []


def test_the_organiser_never_approves_what_they_have_not_read(spur, coach, desk, organiser):
    revise(coach, spur, {0: {"ws": 4}})
    page = desk.get(admin_url(spur, "revision"))
    injure(spur, 1, "hand_injury", organiser)
    assert "has changed since you opened" in said(send(desk, page, "_approve"))
    revise(coach, spur, {0: {"ws": 9}})
    assert "were replaced" in said(send(desk, page, "_return", reason="No"))
    assert (knight_of(spur).profile_now[1], Revision.objects.pending().count()) == (2, 1)


def test_gold_that_is_gone_by_approval_stops_it(spur, coach, desk, organiser):
    revise(coach, spur, {3: {"name": "Piers", "cost": 300}})
    befall(spur, 1, organiser, gold=-100)
    assert "This takes 300 gold, and Spur has 240." in said(judge(desk, spur))
    assert spur.knights.count() == 5


@pytest.mark.clause("C19")
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({2: {"count": 14}}, "This makes 16 models, and the limit is 15."),
        ({1: {"DELETE": "on"}, 2: {"count": 1}}, "at least 3 models; this leaves 2."),
        ({3: {"name": "Piers", "cost": 341}}, "This takes 341 gold"),
        ({0: {"ws": 11}}, "is not a number from 0 to 10"),
        ({0: {"count": 2}}, "Only henchmen come in groups."),
        ({3: {"cost": 5}}, "This field is required."),
        ({0: {"ws": "3.0", "equipment": " Sword, "}}, "This changes nothing."),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_with_its_cause(spur, coach, rows, message):
    assert message in revise(coach, spur, rows).text
    assert not Revision.objects.exists()


def test_a_team_over_a_limit_may_change_but_not_go_further_over(spur, coach):
    Team.objects.update(max_heroes=1)
    assert "3 heroes, and the limit is 1" in revise(coach, spur, {3: {"name": "Piers"}}).text
    assert revise(coach, spur, {0: {"ws": 4}}).status_code == 302


def test_a_returned_change_is_mended_from_where_it_was(spur, coach, desk):
    revise(coach, spur, {0: {"ws": 9}, 2: {"count": 2}, 3: {"name": "Piers", "cost": 40}})
    assert "Tell the coach why" in said(judge(desk, spur, "_return"))
    judge(desk, spur, "_return", reason="Not <WS 9>")
    assert "Not &lt;WS 9&gt;" in coach.get("/admin/").text
    revise(coach, spur, {0: {"ws": 4}})
    judge(desk, spur)
    assert (knight_of(spur).profile_now[1], spur.gold) == (4, 300)
    assert [number for number, _ in living(spur)] == [1, 2, 3, 4, 6]


def test_a_coach_may_withdraw_a_change_but_not_judge_it_and_a_rival_sees_none(spur, coach, rival, signed_in):
    revise(coach, spur, {0: {"ws": 9}})
    assert [judge(coach, spur, button, reason="x").status_code for button in ("_approve", "_return")] == [
        403
    ] * 2
    for page in ("revise", "revision", "upload", "export", "sheet"):
        assert signed_in(rival).get(admin_url(spur, page)).status_code == 404
    judge(coach, spur, "_withdraw")
    assert (Revision.objects.get().status, knight_of(spur).profile_now[1]) == ("withdrawn", 3)


def test_a_double_click_approves_once(spur, coach, desk):
    revise(coach, spur, gold=300)
    page = desk.get(admin_url(spur, "revision"))
    for token in ("one", "one", "another tab"):
        send(desk, page, "_approve", csrfmiddlewaretoken=token)
    assert Team.objects.get().gold == 300


def test_a_damaged_page_is_refused(spur, coach):
    assert "could not be read back" in said(revise(coach, spur, {0: {"ws": 4}}, shown="nonsense"))


@pytest.mark.clause("C5")
def test_a_value_comes_out_as_typed_above_or_below_the_floor_of_injuries(
    season, owner, organiser, coach, desk
):
    team = approved(season, "A", [{"t": "1"}, {}, {}], coach=owner)
    injure(team, 1, "chest_wound", organiser)
    revise(coach, team, {0: {"t": 3, "bs": "-"}})
    assert "T rises, though his Chest Wound lowered it" in desk.get(admin_url(team, "revision")).text
    judge(desk, team)
    assert knight_of(team).profile_now[2:5] == [0, 3, 3]
    injure(team, 1, "chest_wound", organiser)
    assert (knight_of(team).profile_now[4], Injury.objects.standing().count()) == (2, 2)


@pytest.mark.clause("C12")
@pytest.mark.parametrize(
    ("earned", "typed", "owed"), [(0, 17, []), (3, 17, [17]), (3, 8, []), (0, 2, []), (6, 11, [11])]
)
def test_xp_from_a_change_earns_no_roll_and_cancels_none_that_is_due(
    spur, coach, desk, organiser, earned, typed, owed
):
    befall(spur, 1, organiser, xp=earned, gold=1)
    revise(coach, spur, {0: {"xp": typed}})
    judge(desk, spur)
    assert advances_owed(knight_of(spur).in_round(None)) == owed
    befall(spur, 1, organiser, xp=3)
    assert len(advances_owed(knight_of(spur).in_round(None))) == len(owed) + 1


def test_a_henchman_made_a_hero_advances_as_one(spur, coach, desk, organiser):
    revise(coach, spur, {2: {"count": 1, "role": "hero", "xp": 14}})
    judge(desk, spur)
    befall(spur, 3, organiser, xp=3)
    assert advances_owed(knight_of(spur, 3).in_round(None)) == [17]
    with rebuilding(spur.pk):
        Advance.objects.create(
            cause=spur.causes.last(), knight=knight_of(spur, 3), at_xp=17, characteristic="I"
        )
    assert advances_owed(knight_of(spur, 3).in_round(None)) == []


@pytest.mark.clause("C18")
def test_a_leader_who_leaves_is_followed_by_one_who_stays(season, owner, coach, desk):
    team = approved(season, "A", [{"ld": "9"}, {"ld": "8"}, {"xp": 1}, {}, {}], coach=owner)
    revise(coach, team, {0: {"DELETE": "on"}, 1: {"DELETE": "on"}})
    judge(desk, team)
    assert team.knights.get(leader_now=True).number == 3


def test_a_team_with_changes_can_still_be_deleted(spur, coach, desk):
    revise(coach, spur, {0: {"name": "Iseult"}, 3: {"name": "Piers"}})
    judge(desk, spur)
    desk.post(admin_url(spur, "delete"), {"post": "yes"})
    assert not Team.objects.exists()


def test_a_stash_too_long_to_type_stops_no_other_change(spur, coach, organiser):
    enter_deal(team=spur, deal=FreeEntry("Loot", items=["Broom"] * 51), by=organiser)
    assert revise(coach, spur, {0: {"ws": 4}}).status_code == 302


def test_the_coach_is_told_when_the_changes_are_approved(spur, coach, desk):
    revise(coach, spur, EVERYTHING)
    judge(desk, spur)
    assert "The changes to Spur are approved" in coach.get("/admin/").text
