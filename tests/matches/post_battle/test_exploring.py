"""Aids, places and a scenario's loot, through a sequence and its corrections."""

import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from matches.models import Step
from matches.post_battle import sequence
from matches.post_battle.totals import Totals, enter_totals
from matches.verifying.checking import verify
from rules.campaign.exploration import KEEP
from tests.battles import DEAD, Sequence, agreed, column, corrected, now, side
from tests.factories import fixture, knight_of, resolve_fixture
from tests.listed_teams import everyone, fought, listed_team
from tests.pages import admin_words

pytestmark = pytest.mark.clause("W15", "W16")
PLACE = "A place in the ruins"


@pytest.fixture
def undead(season, owner):
    return listed_team(season, "undead", "Vampire", "Necromancer", "Zombie", coach=owner)


@pytest.fixture
def mercenaries(season, owner):
    return listed_team(season, "reiklanders", "Mercenary Captain", "Champion", "Warrior", coach=owner)


@pytest.mark.slow
def test_a_zombie_from_the_ruins_follows_the_dice_through_corrections(undead, blues, organiser):
    after = fought(undead, blues).answer([4, 4])
    assert (after.stage, column(undead, "type")[3:]) == ("Selling", ["Zombie"])
    corrected(after.fixture, everyone(undead, (2, 1), fielded=[1, 2, 3]), side("win"), by=organiser)
    after.answer([4, 4])
    assert (after.stage, column(undead, "type")[3:], now(undead).shards) == ("Selling", [], 1)
    corrected(after.fixture, side(fielded=[1, 2, 3]), side("win"), by=organiser)
    assert (column(undead, "type")[3:], now(undead).shards, verify().differences) == (["Zombie"], 2, [])


@pytest.mark.slow
def test_a_stragglers_directions_serve_once_and_not_at_all_if_he_was_never_found(
    mercenaries, blues, organiser, coach
):
    first = fought(mercenaries, blues).answer([4, 4], 0)
    assert now(mercenaries).stash_now == ["Straggler's Directions"]
    second = fought(mercenaries, blues).until("Exploration")
    assert "one for Straggler's Directions" in admin_words(coach, admin_url(second.row))
    second.answer([1, 5, 6], 1)
    assert (now(mercenaries).stash_now, mercenaries.shards) == ([], 2 + 2)
    corrected(first.fixture, by=organiser)
    assert (now(mercenaries).stash_now, mercenaries.shards) == ([], 2)
    assert mercenaries.conflicts == ["unearned_advance"]


@pytest.mark.slow
def test_the_tavern_is_tested_again_on_the_ld_of_whoever_turns_out_to_lead(season, owner, blues, organiser):
    team = listed_team(
        season, "reiklanders", "Mercenary Captain", *["Champion"] * 2, "Youngblood", coach=owner
    )
    after = fought(team, blues).answer([1, 1, 1, 2], [4, 4], [6, 5, 5, 5])
    gold = now(team).gold
    corrected(after.fixture, everyone(team, (1, 1)), side("win"), by=organiser)
    after.answer(DEAD, "#3 Champion")
    assert (after.stage, column(team, "leader_now")) == (PLACE, [False, False, True, False])
    assert now(after.answer([2]).team).gold == gold - 21 + 2


@pytest.mark.slow
def test_a_season_has_one_of_each_artefact(season, owner, rival):
    rows = "Assassin Adept", "Eshin Sorcerer", *["Black Skaven"] * 2, *["Night Runner"] * 2
    teams = [
        listed_team(season, "skaven", *rows, name=coach.username, coach=coach) for coach in (owner, rival)
    ]
    agreed(battle := fixture(*teams, game="battle"), *(everyone(team, claim="draw") for team in teams))
    Sequence(battle, teams[0]).answer([6] * 6, [6], [4])
    second = Sequence(battle, teams[1]).answer([6] * 6, [6], [4])
    assert "has been found already" in second.next[1][0].progress.waiting.about
    second.answer([5])
    assert [now(team).stash_now for team in teams] == [["Bow of Seeking"], ["Executioner's Hood"]]


def test_a_re_roll_is_offered_with_its_reminder_and_only_while_its_holder_stands(mercenaries, blues, coach):
    mercenaries.knights.filter(number=2).update(skills=["Wyrdstone Hunter"], skills_now=["Wyrdstone Hunter"])
    after = fought(mercenaries, blues).answer([1, 6])
    page = admin_words(coach, admin_url(after.row))
    assert "You have 1, 6: 2 shards." in page
    assert "you may re-roll one exploration die" in page
    assert after.answer("Wyrdstone Hunter", 1, [6]).stage == PLACE
    assert after.undo("exploration").answer([1, 6], KEEP).stage == "Selling"
    fallen = fought(mercenaries, blues, (2, 1)).answer([4, 4]).until("Exploration")
    assert fallen.answer([3]).stage == "Selling"


def test_the_dice_that_were_kept_stand_once_the_server_has_rolled_in_their_place(mercenaries, blues):
    mercenaries.knights.filter(number=2).update(skills=["Wyrdstone Hunter"], skills_now=["Wyrdstone Hunter"])
    after = fought(mercenaries, blues).answer([6, 6])
    rolled = [{"question": "exploration", "value": [6, 6], "source": "server"}]
    Step.objects.filter(kind="exploration").update(answers=rolled)
    assert after.next[1][0].progress.waiting.about.endswith("“Ruined Hovels”. They have D6 gold.")
    after.answer(KEEP, [1]).undo("exploration").answer(KEEP).undo("place").answer(None)
    with pytest.raises(LeagueError, match="the server rolled it"):
        after.undo("exploration")


def test_a_place_can_be_counted_in_totals(mercenaries, blues, owner):
    after = fought(mercenaries, blues).answer([6, 6])
    with pytest.raises(LeagueError, match="A place in the ruins must be dealt with"):
        sequence.finish(post_battle=after.row, by=owner)
    enter_totals(post_battle=after.row, totals=Totals(on_paper=["place"], sold=0, finish=True), by=owner)
    assert (after.row.finished, after.step("place").words) == (True, "Ruined Hovels: dealt with on paper")


def test_an_exploration_from_before_places_were_played_out_stays_as_it_is(mercenaries, blues):
    after = fought(mercenaries, blues).answer([6, 6])
    Step.objects.filter(kind="exploration").update(subject=None)
    assert after.stage == "Selling"


@pytest.mark.slow
def test_the_place_of_a_simulated_battle_waits_for_its_coach(season, owner):
    rows = "Assassin Adept", "Eshin Sorcerer", *["Black Skaven"] * 2, *["Night Runner"] * 2, "Rat Ogre"
    ours, theirs = (
        listed_team(season, "skaven", *rows, coach=owner),
        listed_team(season, "undead", "Dreg", npc=True),
    )
    season.table_games = []
    season.save()
    resolve_fixture(fixture_id=(battle := fixture(ours, theirs, game="battle")).pk)
    after = Sequence(battle, ours)
    assert (after.until(PLACE).stage, after.step("place")) == (PLACE, None)
    place = after.step("exploration").words.partition("“")[2].partition("”")[0]
    assert place
    assert after.until("Selling").step("place").words.startswith(place)
    assert (verify().differences, knight_of(ours).games) == ([], 1)
