"""Uploading a file for a team that is in play already."""

import json
from datetime import timedelta

import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, Hiring, enter_deal
from league.models import Injury, Revision
from league.rosters.files import read_roster_file
from matches.corrections.entries import enter_drink, undo_entry
from matches.post_battle.sequence import finish
from rules.campaign.advances import advances_owed
from tests.admin_forms import said
from tests.battles import CHEST_WOUND, Sequence, report, side
from tests.factories import approved, fixture, knight_of, present_state
from tests.roster_pages import befall, injure, judge, living, preview, revise, roster_file, send, upload

YSOLDE = {"name": "Ysolde", "xp": 8, "cost": 100, "skills": ["Dodge"], "equipment": ["Sword"]}
WAT = {"name": "Old Wat"}
MUDFOOTS = {"name": "Mudfoots", "role": "henchman", "count": 3, "cost": 20}


def changes(coach, team, content):
    return preview(coach, team, content).context["plan"].lines


def a_hard_season(team, by):
    injure(team, 1, "chest_wound", by)
    injure(team, 1, "old_battle_wound", by)
    injure(team, 4, "dead", by)
    befall(team, 1, by, xp=2, gold=20, shards=1, items=["Map"], skill="Leap", changes={"WS": 1}, misses=1)
    befall(team, 3, by, xp=1)
    enter_drink(knight=knight_of(team, 2), left_with=0, reason="Club night", by=by)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["csv", "json"])
def test_the_teams_own_export_changes_nothing(spur, coach, desk, organiser, kind):
    revise(coach, spur, {1: {"name": "=Wat & <Sons>", "m": "2D6"}}, stash="Broom, Broom")
    judge(desk, spur)
    injure(spur, 2, "leg_wound", organiser)
    a_hard_season(spur, organiser)
    export = coach.get(admin_url(spur, "export"), {"format": kind}).content
    page = preview(coach, spur, export)
    assert (page.context["plan"].lines, page.context["merged"].kept) == ([], [])
    assert "changes nothing" in said(send(coach, page, "_accept"))
    assert not Revision.objects.pending().exists()


def test_the_first_file_again_takes_back_nothing_that_play_did(spur, coach, organiser):
    a_hard_season(spur, organiser)
    page = preview(coach, spur, roster_file(YSOLDE, WAT, MUDFOOTS, gold=340, shards=0))
    assert page.context["plan"].lines == []
    assert "(dead) is still in the file" in page.text
    assert "T 3 → 2" in page.text


@pytest.mark.slow
def test_a_file_that_shows_what_play_did_counts_none_of_it_twice(spur, coach, desk, organiser):
    a_hard_season(spur, organiser)
    ysolde = YSOLDE | {
        "T": 2,
        "WS": 4,
        "xp": 11,
        "misses": 1,
        "I": 4,
        "equipment": ["sword", "Map", "Shield"],
    }
    ysolde |= {"injuries": ["Chest Wound", "Old Battle Wound", "Hardened"], "skills": ["Leap", "Dodge"]}
    content = roster_file(ysolde, WAT, MUDFOOTS | {"count": 2}, gold=355, shards=1)
    upload(coach, spur, content)
    judge(desk, spur)
    knight = knight_of(spur)
    assert (knight.profile_now, knight.xp_now, knight.misses) == ([4, 4, 3, 3, 2, 1, 4, 1, 7], 11, 1)
    assert (knight.equipment_now, knight.conditions) == (
        ["Sword", "Map", "Shield"],
        ["old_battle_wound", "hardened"],
    )
    assert (spur.gold, spur.shards, Injury.objects.count(), len(living(spur))) == (355, 1, 3, 4)
    assert advances_owed(knight.in_round(None)) == []
    befall(spur, 1, organiser, xp=1, gold=10, changes={"I": -1})
    assert changes(coach, spur, content) == []


def test_a_file_that_agreed_changes_nothing_after_the_next_match_either(spur, coach, organiser):
    befall(spur, 1, organiser, gold=20, changes={"WS": 1})
    content = roster_file(YSOLDE | {"WS": 4}, WAT, MUDFOOTS, gold=360)
    upload(coach, spur, content)
    befall(spur, 1, organiser, gold=20, changes={"WS": -1})
    assert changes(coach, spur, content) == []


@pytest.mark.slow
def test_a_file_whose_approval_was_undone_can_be_sent_again(spur, coach, desk, organiser):
    content = roster_file(YSOLDE | {"WS": 4}, WAT, MUDFOOTS)
    upload(coach, spur, content)
    judge(desk, spur)
    upload(coach, spur, content)
    undo_entry(cause=Revision.objects.first().cause, by=organiser, reason="Wrong team")
    assert changes(coach, spur, content) == [("Ysolde", ["WS 3 → 4"])]


def test_a_sheet_of_names_and_values_wipes_nothing_else(spur, coach):
    rows = [f"{name},4,3,3,3,3,1,3,1,7" for name in ("Ysolde", "Old Wat", *["Mudfoots"] * 3)]
    assert changes(coach, spur, "\n".join(["Name,M,WS,BS,S,T,W,I,A,Ld", *rows]).encode()) == []


@pytest.mark.slow
def test_groups_shrink_and_grow_and_recruits_are_paid_for_once(spur, coach, desk):
    for count, gold, treasury in ((2, 340, 340), (4, 300, 300), (5, 300, 280)):
        content = roster_file(YSOLDE, WAT, MUDFOOTS | {"count": count}, gold=gold)
        upload(coach, spur, content)
        judge(desk, spur)
        assert (len(living(spur)), spur.gold) == (2 + count, treasury)
        assert changes(coach, spur, content) == []


def test_namesakes_are_told_apart_whatever_their_order(season, owner, coach, organiser):
    errants = [{"name": "Errant", "xp": xp} for xp in (1, 5, 9)]
    team = approved(season, "A", errants, coach=owner)
    injure(team, 2, "dead", organiser)
    page = preview(coach, team, roster_file(errants[1], errants[2] | {"WS": 4}, errants[0]))
    assert page.context["form"].matches == ["2", "3", "1"]
    page = preview(coach, team, roster_file(errants[1], errants[2]))
    assert page.context["form"].matches == ["1", "3"]


def test_a_respelt_name_is_the_same_knight_but_another_number_is_not(season, owner, coach):
    team = approved(season, "A", [{"name": name} for name in ("Ysolde", "Old Wat", "Archer 1")], coach=owner)
    content = roster_file(*({"name": name} for name in ("Isolde", "OLD  WAT", "Archer 2")))
    assert preview(coach, team, content).context["form"].matches == ["1", "2", "new"]


def test_the_coach_corrects_a_match_and_reads_the_outcome_before_it_is_sent(spur, coach, desk):
    page = preview(coach, spur, roster_file(YSOLDE, {"name": "Walter the Bold"}, MUDFOOTS))
    assert ("Old Wat", ["leaves, with his equipment"]) in page.context["plan"].lines
    assert "Ysolde is chosen for 2 models" in send(coach, page, "_accept", match_1="1").text
    assert "valid choice" in send(coach, page, "_accept", match_1="99").text
    again = send(coach, page, "_accept", match_1="2")
    assert (again.context["plan"].lines, Revision.objects.count()) == (
        [("Old Wat", ["name Old Wat → Walter the Bold"])],
        0,
    )
    send(coach, again, "_accept")
    judge(desk, spur)
    assert living(spur)[1] == (2, "Walter the Bold")


def test_a_dead_henchman_is_replaced_only_when_the_coach_says_so(spur, coach, desk, organiser):
    injure(spur, 4, "dead", organiser)
    content = roster_file(YSOLDE, WAT, MUDFOOTS)
    send(coach, send(coach, preview(coach, spur, content), match_4="new"), "_accept")
    judge(desk, spur)
    assert ([number for number, _ in living(spur)], spur.gold) == ([1, 2, 3, 5, 6], 320)
    assert changes(coach, spur, content) == []


def test_a_knight_hired_here_stays_though_the_file_has_not_heard_of_him(spur, coach, desk):
    revise(coach, spur, {3: {"name": "Piers"}})
    judge(desk, spur)
    page = preview(coach, spur, roster_file(YSOLDE, WAT, MUDFOOTS))
    assert page.context["plan"].lines == []
    assert send(coach, page, absent_6="leaves").context["plan"].leaving == [6]


def test_a_recruit_from_a_file_brings_his_past_and_goes_with_the_undo(spur, coach, desk, organiser):
    before = present_state(spur)
    upload(
        coach,
        spur,
        roster_file(YSOLDE, WAT, MUDFOOTS, {"name": "Piers", "injuries": ["frenzy"], "misses": 2}),
    )
    revise(coach, spur, {3: {"ws": 4}})
    assert "Frenzy, misses 2 games" in desk.get(admin_url(spur, "revision")).text
    judge(desk, spur)
    assert knight_of(spur, 6).state == "Misses 2 games; frenzy"
    undo_entry(cause=Revision.objects.last().cause, by=organiser, reason="No")
    assert present_state(spur) == before


def test_a_file_over_the_limits_is_not_sent(spur, coach):
    assert (
        "16 models, and the limit is 15"
        in upload(coach, spur, roster_file(YSOLDE, WAT, MUDFOOTS | {"count": 14})).text
    )
    assert not Revision.objects.exists()


def test_a_file_sent_ahead_of_its_battles_report_is_not_counted_on_top_of_it(spur, coach, desk, organiser):
    ysolde = YSOLDE | {"T": 2, "xp": 10, "I": 4, "equipment": ["Sword", "Map"]}
    upload(coach, spur, roster_file(ysolde, WAT, MUDFOOTS, gold=360))
    injure(spur, 1, "chest_wound", organiser)
    befall(spur, 1, organiser, xp=2, gold=20, items=["Map"])
    assert "XP has become 10 since, as in the file." in desk.get(admin_url(spur, "revision")).text
    judge(desk, spur)
    knight = knight_of(spur)
    assert (knight.profile_now[4:7], knight.xp_now, spur.gold) == ([2, 1, 4], 10, 360)
    assert knight.equipment_now == ["Sword", "Map"]


def test_the_organiser_is_told_of_a_recruit_who_has_been_hired_meanwhile(spur, coach, desk, organiser):
    content = roster_file(YSOLDE, WAT, MUDFOOTS, {"name": "Piers"})
    upload(coach, spur, content)
    enter_deal(team=spur, deal=Hiring(read_roster_file(content).roster.knights[-1]), by=organiser)
    assert "Piers has been hired since" in desk.get(admin_url(spur, "revision")).text


def test_the_coach_is_told_when_a_files_treasury_replaces_one_that_play_has_moved(spur, coach, organiser):
    befall(spur, 1, organiser, gold=20)
    assert "gone from 340 to 360" in preview(coach, spur, roster_file(YSOLDE, WAT, MUDFOOTS, gold=330)).text


def export_of(coach, team):
    return json.loads(coach.get(admin_url(team, "export"), {"format": "json"}).content)


@pytest.mark.slow
def test_an_old_export_and_then_the_first_file_undo_nothing(spur, coach, organiser):
    a_hard_season(spur, organiser)
    export = json.dumps(export_of(coach, spur)).encode()
    befall(spur, 1, organiser, gold=85, changes={"I": 1})
    assert changes(coach, spur, export) == []
    upload(coach, spur, export)
    assert changes(coach, spur, roster_file(YSOLDE, WAT, MUDFOOTS, gold=340)) == []
    assert changes(coach, spur, roster_file(YSOLDE, WAT | {"S": 4}, MUDFOOTS, gold=340)) == [
        ("Old Wat", ["S 3 → 4"])
    ]


def test_an_item_from_play_is_moved_in_an_export_and_not_doubled(spur, coach, desk, organiser):
    befall(spur, 1, organiser, items=["Map"], xp=1, gold=5)
    export = export_of(coach, spur)
    export["knights"][0]["equipment"].remove("Map")
    upload(coach, spur, json.dumps(export | {"stash": ["Map"]}).encode())
    judge(desk, spur)
    assert (knight_of(spur).equipment_now, spur.stash_now) == (["Sword"], ["Map"])


def test_an_export_does_not_wipe_a_debt(spur, coach, organiser):
    prize = enter_deal(team=spur, deal=FreeEntry("A prize", gold=50), by=organiser)
    befall(spur, 1, organiser, gold=-385)
    undo_entry(cause=prize, by=organiser, reason="A slip")
    assert changes(coach, spur, json.dumps(export_of(coach, spur)).encode()) == []


def test_a_report_that_catches_up_in_part_with_a_waiting_file_is_not_added_to_it(
    spur, coach, desk, organiser
):
    upload(
        coach,
        spur,
        roster_file(YSOLDE | {"xp": 11, "equipment": ["Sword", "Helmet", "Axe"]}, WAT, MUDFOOTS, gold=380),
    )
    befall(spur, 1, organiser, xp=2, gold=50, items=["Helmet"])
    judge(desk, spur)
    assert (knight_of(spur).xp_now, knight_of(spur).equipment_now, spur.gold) == (
        11,
        ["Sword", "Helmet", "Axe"],
        390,
    )


def test_the_organiser_is_warned_of_an_unreported_game_and_of_unpaid_items(season, spur, coach, desk):
    fixture(spur, approved(season, "Greys", npc=True), game="battle", due=timedelta(days=7))
    upload(
        coach,
        spur,
        roster_file(YSOLDE | {"xp": 10, "equipment": ["Sword", "Horse"]}, WAT, MUDFOOTS, gold=340),
    )
    page = desk.get(admin_url(spur, "revision")).text
    assert ("has not been reported" in page, "pays nothing for Horse" in page) == (True, True)


def test_a_dead_henchmans_namesake_is_new_once_a_file_has_left_him_out(spur, coach, organiser):
    injure(spur, 4, "dead", organiser)
    upload(coach, spur, roster_file(YSOLDE, WAT, MUDFOOTS | {"count": 2}, gold=340))
    assert (
        preview(coach, spur, roster_file(YSOLDE, WAT, MUDFOOTS, gold=320)).context["form"].matches[-1]
        == "new"
    )


def test_the_right_file_withdraws_a_wrong_one_that_waits(spur, coach):
    for xp in (82, 8):
        upload(coach, spur, roster_file(YSOLDE | {"xp": xp}, WAT, MUDFOOTS))
    assert not Revision.objects.pending().exists()


def test_what_a_file_cannot_change_is_named(spur, coach):
    page = preview(
        coach, spur, roster_file(YSOLDE | {"M": 3, "injuries": ["Leg Wound"]}, WAT, MUDFOOTS, name="Other")
    )
    assert ("keeps its name" in page.text, "Leg Wound is not added" in page.text) == (True, True)


def test_a_henchman_who_is_promoted_in_the_file_keeps_his_place(season, owner, coach):
    spears = {"name": "Spears", "type": "Warrior", "role": "henchman", "count": 3, "xp": 2}
    team = approved(season, "A", [spears], coach=owner)
    content = roster_file(spears | {"count": 2}, {"name": "Hob", "type": "Warrior", "xp": 2, "WS": 4})
    assert preview(coach, team, content).context["form"].matches == ["1", "2", "3"]


def test_a_file_waits_for_the_game_that_it_shows_and_then_counts_it_once(season, spur, coach, desk, owner):
    battle = fixture(spur, approved(season, "Greys", npc=True), game="battle")
    upload(coach, spur, roster_file(YSOLDE | {"xp": 9, "T": 2, "I": 4}, WAT, MUDFOOTS))
    assert "has not been reported" in said(judge(desk, spur))
    report(battle, side("", (1, 1), fielded=[1]), side("win", fielded=[1]), by=owner)
    assert "is not finished" in said(judge(desk, spur))
    finish(post_battle=Sequence(battle, spur).answer(CHEST_WOUND).row, by=owner)
    judge(desk, spur)
    assert (knight_of(spur).xp_now, knight_of(spur).profile_now[4:7]) == (9, [2, 1, 4])


def test_the_organiser_may_say_that_a_file_does_not_show_the_game_that_is_due(season, spur, coach, desk):
    fixture(spur, approved(season, "Greys", npc=True), game="battle")
    upload(coach, spur, roster_file(YSOLDE | {"xp": 9}, WAT, MUDFOOTS))
    judge(desk, spur, regardless="on")
    assert knight_of(spur).xp_now == 9
