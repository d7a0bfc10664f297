"""Matching a team that has played to a list, and correcting or undoing things afterwards."""

import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, enter_deal
from league.errors import LeagueError
from league.models import Advance, Cause, LogLine
from league.rosters.list_matching.accepting import match_to_list
from league.rosters.list_matching.guessing import groups_of
from league.rosters.revisions.cards import Changes
from league.rosters.revisions.sending import send_revision
from matches.corrections.entries import undo_entry
from matches.verifying.checking import verify
from tests.admin_forms import said
from tests.battles import Sequence, agreed, band, column, conflicts, corrected, now, side
from tests.browsing import Tab
from tests.factories import fixture, knight_of, present_state, resolve_fixture

pytestmark = pytest.mark.clause("W2")
TYPED = (
    {"name": "Orlo", "type": "Vampyre", "leader": True, "xp": 20},
    {"name": "Cook", "type": "<b>Chef</b>"},
    {"name": "Shamblers", "type": "zombies", "role": "henchman", "count": 2},
)


@pytest.fixture
def reds(season, owner):
    return band(season, "Reds", coach=owner, kind="Undead", knights=TYPED)


@pytest.fixture
def promoted(battle, reds):
    """The Zombies gain 2 XP. One becomes a hero with Dodge, and the other gains an Attack."""
    agreed(battle, side(awards=((3, 1),)), side("win"))
    return Sequence(battle, reds).answer(12, 12, "Dodge", 8)


def match(team, by, key="undead"):
    groups = groups_of(team, team.season.catalogue.find(key))
    return match_to_list(team=team, warband=key, types={each.number: each.known for each in groups}, by=by)


def zombies(team):
    knights = team.knights.filter(number__gt=2)
    return [(k.status, k.role_now, k.xp_now, k.raised, k.skills_now, k.gains_xp) for k in knights]


RAW = [("active", "henchman", 0, [], [], False)] * 2


@pytest.mark.slow
def test_a_coach_sees_what_would_change_and_the_organiser_undoes_it_exactly(promoted, reds, coach, desk):
    before, url = present_state(reds), admin_url(reds, "match")
    assert url in coach.get(admin_url(reds)).text
    assert '<option value="undead" selected>' in coach.get(url).text
    tab = Tab(coach, f"{url}?warband=undead")
    assert [tab.data[f"type_{n}"] for n in (1, 2, 4)] == [[""], [""], ["henchman Zombie"]]
    shown = ("Did you mean Vampire?", "XP 2 → 0", "Forgets Dodge", "A 2 → 1", "Role hero → henchman")
    assert [
        words for words in (*shown, "Loses 1 advance", "Vampyre is not on") if words not in tab.text
    ] == []
    assert "<b>Chef" not in coach.get(tab.url).text
    assert not tab.save(type_1="hero Vampire", _accept="1")
    assert "Race none → vampire" in tab.text
    assert present_state(reds) == before
    assert tab.save(_accept="1")
    assert (now(reds).warband, zombies(reds)) == ("undead", RAW)
    assert column(reds, "type") == ["Vampire", "<b>Chef</b>", "Zombie", "Zombie"]
    assert verify().differences == []

    line = LogLine.objects.get(cause=Cause.objects.get(kind="entry"))
    desk.post(admin_url(line, "undo"), {"reason": "Wrong list"})
    assert (now(reds).warband, present_state(reds), verify().differences) == ("", before, [])
    assert "only an organiser can match it again" in said(coach.get(url))
    assert url in desk.get(admin_url(reds)).text


@pytest.mark.parametrize("awards", [(), ((3, 6),), None], ids=["less", "more", "voided"])
def test_a_correction_of_an_earlier_game_leaves_a_zombie_as_he_was_raised(promoted, reds, organiser, awards):
    match(reds, organiser)
    corrected(promoted.fixture, *([] if awards is None else [side(awards=awards), side("win")]), by=organiser)
    assert (zombies(reds), conflicts(reds), verify().differences) == (RAW, [], [])


def test_one_whom_a_correction_brings_back_is_matched_too(battle, reds, organiser):
    agreed(battle, side("", (3, 1, 1)), side("win"))
    Sequence(battle, reds).answer([1])
    match(reds, organiser)
    corrected(battle, side(), side("win"), by=organiser)
    assert zombies(reds) == RAW


def test_an_open_sequence_gives_a_zombie_nothing_until_the_match_is_undone(battle, reds, owner, organiser):
    agreed(battle, side("", (3, 1, 1), awards=((3, 1),)), side("win"))
    cause = match(reds, owner)
    after = Sequence(battle, reds).answer([6])
    assert (after.stage, zombies(reds), verify().differences) == ("Exploration", RAW, [])
    undo_entry(cause=cause, by=organiser, reason="Wrong list")
    assert (after.stage, column(reds, "xp_now")) == ("Advances", [21, 1, 2, 2])


def test_a_correction_leaves_what_an_npc_team_learnt_before_its_match(season, blues, organiser):
    npcs = band(season, "Greys", npc=True, knights=[{"type": "Necromancer"}] * 3)
    agreed(first := fixture(blues, npcs, game="battle"), side("win"), side(fielded=[1]))
    enter_deal(team=npcs, deal=FreeEntry("Study", knight=knight_of(npcs), xp=30), by=organiser)
    assert resolve_fixture(fixture_id=fixture(npcs, blues, game="rings").pk)
    learnt = Advance.objects.standing().filter(knight__team=npcs).exclude(skill="")
    before = list(learnt.all())
    match(npcs, organiser)
    corrected(first, side("win", awards=((1, 1),)), side(fielded=[1]), by=organiser)
    assert before
    assert list(learnt.all()) == before


def test_a_coach_matches_only_their_own_team_to_an_allowed_list(season, reds, blues, owner, coach, organiser):
    season.applied_rules = {"warbands": ["skaven"]}
    season.save()
    assert coach.get(admin_url(blues, "match")).status_code == 404
    assert 'value="undead"' not in coach.get(admin_url(reds, "match")).text
    for team, refusal in ((blues, "Only its coach"), (reds, "does not allow Undead")):
        with pytest.raises(LeagueError, match=refusal):
            match(team, owner)
    match(reds, organiser)
    with pytest.raises(LeagueError, match="has a list already"):
        match(reds, owner, "skaven")


def test_pending_changes_are_settled_first(reds, owner, coach):
    send_revision(team=reds, changes=Changes(knights={"3": {"xp": [0, 2]}}), by=owner)
    assert "Changes to Reds are pending" in said(coach.get(admin_url(reds, "match")))
    with pytest.raises(LeagueError, match="are pending"):
        match(reds, owner)
