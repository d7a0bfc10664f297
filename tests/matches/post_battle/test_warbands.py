"""Henchman groups, hired swords, leaders and what is typed in after a battle."""

import json

import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, enter_deal
from league.models import Knight, Team
from league.rosters.approval import approve_roster
from league.rosters.exports import groups_of
from matches.post_battle.steps import how
from rules.errors import IllegalAnswerError
from tests.admin_forms import said
from tests.battles import BAND, CAPTURED, DEAD, ROBBED, Sequence, agreed, band, column, now, side
from tests.factories import fixture, knight_of
from tests.roster_pages import judge, revise, roster_file, upload

SPEARS = BAND[2]
SIX = range(1, 7)


def printed(team):
    return [
        (group.knight.name, group.numbers) for group in groups_of(team) if group.knight.role == "henchman"
    ]


def gain_xp(team, numbers, xp, by):
    for number in numbers:
        enter_deal(team=team, deal=FreeEntry("Drill", knight=knight_of(team, number), xp=xp), by=by)


@pytest.mark.clause("C13")
def test_two_groups_of_one_name_each_roll_their_own_advance(season, blues, owner, organiser):
    reds = band(season, "Reds", coach=owner, knights=[*BAND, SPEARS])
    gain_xp(reds, (3, 4, 5, 6), 1, organiser)
    agreed(match := fixture(reds, blues, game="battle"), side(fielded=SIX), side("win"))
    after = Sequence(match, reds)
    assert [task.title for task in after.next[1]] == [
        f"Spears × 2 ({each}), at 2 XP" for each in ("#3, #4", "#5, #6")
    ]
    after.answer([1, 1], [1, 4])
    assert column(reds, "raised")[2:] == [["I"], ["I"], ["S"], ["S"]]


def test_two_groups_of_one_name_stay_two_through_a_file_and_the_editor(season, coach, desk, organiser):
    upload(coach, None, roster_file({"name": "Hob"}, SPEARS, SPEARS), season=season.pk)
    team = Team.objects.get()
    approve_roster(team=team, by=organiser)
    assert [
        row["count"]
        for row in json.loads(coach.get(admin_url(team, "export"), {"format": "json"}).content)["knights"]
    ] == [1, 2, 2]
    revise(coach, team, {1: {"count": 3}})
    judge(desk, team)
    assert printed(team) == [("Spears", [2, 3, 6]), ("Spears", [4, 5])]


@pytest.mark.clause("C13")
@pytest.mark.parametrize("route", ["sequence", "editor", "file"])
def test_a_recruit_joins_his_group_with_its_advances(battle, reds, blues, coach, desk, organiser, route):
    gain_xp(reds, (3, 4), 1, organiser)
    agreed(battle, side(), side("win"))
    after = Sequence(battle, reds).answer([3, 3], "WS").until("Trading").answer([3, 3], key="veterans")
    if route == "sequence":
        gold = now(reds).gold
        coach.post(admin_url(reds, "market") + "?for=3", {"tap": "join|"})
        assert now(reds).gold == gold - knight_of(reds, 3).cost - 2 * 2
    elif route == "editor":
        revise(coach, reds, {2: {"count": 3}})
        judge(desk, reds)
    else:
        file = json.loads(coach.get(admin_url(reds, "export"), {"format": "json"}).content)
        file["knights"][2]["count"] = 3
        upload(coach, reds, json.dumps(file).encode())
        judge(desk, reds)
    assert printed(reds) == [("Spears", [3, 4, 5])]
    gain_xp(reds, (3, 4, 5), 3, organiser)
    after.answer([3, 3])
    if after.stage == "Advances":
        assert after.next[1][0].progress.waiting.options == ("BS",)
        after.answer("BS")
    assert [profile[1:3] for profile in column(reds, "profile_now")[2:]] == [[4, 4]] * 3


def test_a_named_character_rolls_as_a_hero_and_gains_nothing(season, blues, owner):
    aenur = {"name": "Aenur", "role": "hired_sword", "named_character": True, "rating": 100}
    reds = band(season, "Reds", coach=owner, knights=[*BAND, aenur])
    agreed(match := fixture(reds, blues, game="battle"), side("win", (5, 1, 1), fielded=range(1, 6)), side())
    Sequence(match, reds).answer([6, 6])
    assert (knight_of(reds, 5).injuries.get().result, column(reds, "xp_now")[3:]) == (
        "survives_against_the_odds",
        [1, 0],
    )


@pytest.mark.clause("C18")
def test_a_hired_sword_who_sat_out_owes_no_upkeep(season, blues, owner):
    ogre = {"name": "Ogre", "role": "hired_sword", "upkeep": 30}
    reds, greys = (
        band(season, name, knights=[*BAND, ogre], **who)
        for name, who in (("Reds", {"coach": owner}), ("Greys", {"npc": True}))
    )
    agreed(match := fixture(reds, greys, game="battle"), side(), side("win"))
    assert Sequence(match, reds).answer([1, 2], 0).stage == "Trading"
    assert not greys.ledger.filter(gold=-30).exists()


@pytest.mark.clause("C17")
def test_wyrdstone_is_priced_for_the_whole_warband_with_its_captives_and_without_hired_swords(
    season, blues, owner
):
    reds = band(season, "Reds", coach=owner, knights=[*BAND, *[{"role": "hired_sword"}] * 3])
    agreed(match := fixture(reds, blues, game="battle"), side("", (2, 1, 1)), side("win"))
    Sequence(match, reds).answer(CAPTURED, [1], 1)
    assert (knight_of(reds, 2).status, now(reds).gold) == ("captive", 540)


def leaders(team):
    return list(team.knights.filter(leader_now=True).values_list("number", flat=True))


def test_a_coach_changes_the_leader_who_then_earns_for_winning(battle, reds, coach, desk):
    revise(coach, reds, leader="2")
    assert "Becomes the leader" in desk.get(admin_url(reds, "revision")).text
    judge(desk, reds)
    agreed(battle, side("win"), side())
    assert (leaders(reds), column(reds, "xp_now")[:2]) == ([2], [1, 2])


def test_a_chosen_leader_is_followed_when_he_dies(battle, reds, coach, desk):
    revise(coach, reds, leader="2")
    judge(desk, reds)
    agreed(battle, side("", (2, 1, 1)), side("win"))
    Sequence(battle, reds).answer(DEAD)
    assert leaders(reds) == [1]


@pytest.mark.slow
def test_a_file_changes_the_leader_only_where_it_has_been_edited(reds, coach, desk):
    first = coach.get(admin_url(reds, "export"), {"format": "json"}).content
    revise(coach, reds, leader="2")
    judge(desk, reds)
    assert "changes nothing" in said(upload(coach, reds, first))
    file = json.loads(coach.get(admin_url(reds, "export"), {"format": "json"}).content)
    file["knights"][0]["leader"], file["knights"][1]["leader"] = True, False
    upload(coach, reds, json.dumps(file).encode())
    judge(desk, reds)
    assert leaders(reds) == [1]


@pytest.mark.slow
def test_a_second_upload_keeps_nothing_that_the_first_file_owned(season, coach):
    upload(
        coach, None, roster_file(*[{"name": "Hob"}] * 3, gold=900, shards=4, stash=["Map"]), season=season.pk
    )
    upload(coach, Team.objects.get(), roster_file(*[{"name": "Wat", "cost": 100}] * 3))
    team = Team.objects.get()
    approve_roster(team=team, by=None)
    assert (now(team).gold, team.shards, team.stash_now, Knight.objects.first().name) == (200, 0, [], "Wat")


@pytest.mark.parametrize(
    ("typed", "raised", "skills"),
    [
        *((typed, ["A"], []) for typed in ("+1 Attack", "attacks +1", "A+1", "Extra attack", "Attacks (A)")),
        ("Toughness", ["T"], []),
        ("+1 Weapon Skill", ["WS"], []),
        *((typed, [], [typed]) for typed in ("Strongman", "Step Aside", "Weapons Training")),
        ("+2 WS", [], []),
    ],
)
def test_a_value_is_never_taken_for_a_skill_under_totals(battle, reds, coach, typed, raised, skills):
    agreed(battle, side("win"), side())
    coach.post(admin_url(Sequence(battle, reds).row, "totals"), {"advances_1": typed})
    assert (knight_of(reds).raised, knight_of(reds).skills_now) == (raised, skills)


def test_a_value_is_refused_where_a_skill_is_asked_for(battle, reds):
    agreed(battle, side("win"), side())
    with pytest.raises(IllegalAnswerError, match="is the value T"):
        Sequence(battle, reds).answer([1, 1], "+1 Toughness")


@pytest.mark.parametrize(
    ("typed", "total"),
    [("11", 11), ("12", 12), ("10", 10), ("7", 7), ("1 1", 2), ("34", 7), ("1", None), ("19", None)],
)
def test_a_roll_of_which_only_the_total_counts_is_typed_as_the_total(battle, reds, coach, typed, total):
    agreed(battle, side(), side("win"))
    after = Sequence(battle, reds).answer([1, 2], 0)
    coach.post(admin_url(after.row, "answer"), {"key": "veterans", "answered": 0, "dice": typed})
    assert after.row.steps.filter(kind="veterans").values_list("basis", flat=True).first() == total
    if typed == "11":
        assert how(after.step("veterans")) == "veterans 11, typed as the total of real dice"


def test_the_print_says_whom_a_hero_hates_and_forgets_what_has_passed(battle, reds, blues, coach):
    agreed(battle, side("", (1, 1, 2), (2, 1, 1)), side("win"))
    Sequence(battle, reds).answer([5, 6], [1], ROBBED)
    agreed(second := fixture(reds, blues, game="battle"), side("", (1, 1, 1), (2, 1, 1)), side("win"))
    Sequence(second, reds).answer(CAPTURED, [6, 5], "won on the table")
    sheet = coach.get(admin_url(reds, "sheet")).text
    assert "hates Blues 2" in sheet
    assert [words for words in ("Captured", "Robbed", "Pits") if words in sheet] == []
