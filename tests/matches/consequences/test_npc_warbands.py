"""NPC warbands of a list: making them, and what they do between battles."""

import os
from itertools import zip_longest

import pytest
from django.db import transaction

from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Cause, Change, Injury, Kit
from league.rosters.approval import generate_npc_teams
from league.rosters.catalogue.house_rules import set_house_rules
from league.rosters.legality import problems_of
from matches.lineups.fielding import muster_sides
from matches.models import Step
from matches.post_battle.rework import rework
from matches.post_battle.simulated import battle_report_of
from matches.reports.filing import rule_on
from matches.reports.versions import Filing
from matches.results.voiding import void_result
from matches.schedule.rollover import end_season, roll_over
from matches.verifying.checking import verify
from rules.catalogue.house_rules import HouseRules
from rules.catalogue.loading import warband_keys
from tests.battles import Sequence, agreed, conflicts, corrected, now, side
from tests.factories import SeasonFactory, StepFactory, UserFactory, fixture, reread, resolve_fixture
from tests.pages import words
from tests.warbands import listed

pytestmark = [pytest.mark.django_db, pytest.mark.clause("W23")]
KEYS = warband_keys()
# With an odd number of lists, the last meets the first.
PAIRS = list(zip_longest(KEYS[::2], KEYS[1::2], fillvalue=KEYS[0]))


def campaign(secret="npcs", **fields):
    season = SeasonFactory(secret=secret, feuds="off", **fields)
    StepFactory(season=season, game="battle")
    return season


def npcs(season, *keys):
    return [generate_npc_teams(season=season, count=1, warband=key)[0] for key in keys]


def battle(*teams):
    played = fixture(*teams, game="battle")
    assert resolve_fixture(fixture_id=played.pk), reread(played).error
    return reread(played)


def broken(team):
    return [each.message for each in problems_of(now(team))]


def state(team):
    living = team.knights.filter(status="active")
    roster = living.values_list("name", "xp_now", "profile_now", "skills_now", "equipment_now")
    return (
        now(team).gold,
        team.shards,
        sorted(team.stash_now),
        [(*each[:-1], sorted(each[-1])) for each in roster],
    )


def test_a_mordheim_seasons_npcs_take_different_lists_among_those_that_it_allows():
    season = campaign(applied_rules={"warbands": ["undead", "skaven", "orc-mob"]})
    teams = generate_npc_teams(season=season, count=3)
    assert sorted(team.warband for team in teams) == ["orc-mob", "skaven", "undead"]
    assert [broken(team) for team in teams] == [[]] * 3
    with pytest.raises(LeagueError, match="lists that the season allows"):
        npcs(season, "reiklanders")


def test_another_seasons_npcs_are_plain_knights_and_so_are_those_of_one_too_poor_for_a_list():
    jousts, poor = SeasonFactory(), campaign(starting_gold=0, applied_rules={"warbands": ["undead"]})
    StepFactory(season=jousts, game="joust")
    assert [generate_npc_teams(season=each, count=1)[0].warband for each in (jousts, poor)] == ["", ""]


def test_the_organiser_adds_one_by_list_near_a_rating_and_anybody_can_print_its_cards(
    signed_in, organiser, client
):
    season, tab = campaign(), signed_in(organiser)
    url = f"/admin/league/season/{season.pk}/npcs/"
    assert "Any that the season allows" in tab.get(url).text
    assert "Only a warband of a list" in tab.post(url, {"count": 1, "warband": "", "rating": 150}).text
    assert "up to 4 at a time" in tab.post(url, {"count": 5, "warband": "*", "rating": 150}).text
    assert tab.post(url, {"count": 1, "warband": "witch-hunters", "rating": 170}).status_code == 302
    team = season.teams.get()
    assert (team.npc, broken(team), abs(team.rating - 170) <= 15) == (True, [], True)
    assert "Burn the Witch!" in words(client, f"/teams/{team.slug}/")
    assert "Burn the Witch!" in client.get(f"/teams/{team.slug}/sheet/").text
    season.public = False
    season.save()
    assert [each.get(f"/teams/{team.slug}/sheet/").status_code for each in (client, tab)] == [404, 200]


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize(
    "keys",
    PAIRS
    if os.environ.get("TILTYARD_TEST_EVERY_LIST")
    else [("undead", "reiklanders"), ("skaven", "sons-of-hashut")],
    ids="+".join,
)
def test_after_twenty_battles_each_is_still_legal_and_solvent_and_has_grown(keys):
    teams = npcs(campaign(keys[0]), *keys)
    before = [team.rating for team in teams]
    for _ in range(20):
        battle(*teams)
        assert [(broken(team), conflicts(team), team.gold >= 0) for team in teams] == [([], [], True)] * 2
    growth = {team.warband: team.rating / rating for team, rating in zip(teams, before, strict=True)}
    assert min(growth.values()) > 1.3, growth
    assert Step.objects.filter(kind=Step.Kind.PLACE, cause__void=False).exists()
    assert Kit.objects.filter(cause__kind=Cause.Kind.UPKEEP, gained=True).exists()
    assert [team.knights.exclude(hired_by=None).exists() for team in teams] == [True, True]
    assert verify().differences == []


@pytest.mark.slow
def test_voiding_an_early_battle_leaves_them_legal_and_voiding_the_last_leaves_them_as_they_were(organiser):
    teams = npcs(campaign(), "skaven", "middenheimers")
    played = [battle(*teams) for _ in range(3)]
    before = [state(team) for team in teams]
    void_result(fixture=battle(*teams), by=organiser, reason="A slip", call_off=True)
    assert [state(team) for team in teams] == before
    void_result(fixture=reread(played[0]), by=organiser, reason="A slip", call_off=True)
    assert ([broken(team) for team in teams], verify().differences) == ([[], []], [])
    battle(*teams)
    causes = list(Cause.objects.values_list("pk", "void"))
    rework(lock_teams(team.pk for team in teams), since=0, by=None, reason="Nothing")
    assert list(Cause.objects.values_list("pk", "void")) == causes


@pytest.mark.slow
def test_what_it_bought_stays_bought_under_new_prices_and_a_past_season_keeps_its_rules(organiser):
    season = campaign()
    teams = npcs(season, "skaven", "reiklanders")
    played = [battle(*teams) for _ in range(3)]
    before, rules = [state(team) for team in teams], HouseRules(banned=("Sword", "Club", "Mace", "Bow"))
    told = Filing(battle_report_of(played[0], teams))
    with transaction.atomic():
        set_house_rules(season=season, rules=rules, starting_gold=500, by=None)
        rule_on(fixture=played[0], filing=told, by=organiser, reason="Only the story")
        assert [state(team) for team in teams] == before
        assert not Cause.objects.filter(kind=Cause.Kind.UPKEEP, void=True).exists()
        transaction.set_rollback(True)

    end_season(season=season, by=None)
    roll_over(season=season, teams=teams, into=campaign(max_models=4), by=None)
    void_result(fixture=reread(played[1]), by=organiser, reason="A slip")
    assert not Change.objects.standing().filter(fate="left", cause__kind=Cause.Kind.UPKEEP).exists()


def coached(season):
    return listed(
        season, "Ours", "reiklanders", "Mercenary Captain", "Champion", "Warrior", coach=UserFactory()
    )


def test_after_a_table_battle_it_does_what_it_would_have_done_had_the_report_been_right(organiser):
    states = []
    for mistaken in (False, True):
        season = campaign()
        ours, (theirs,) = coached(season), npcs(season, "orc-mob")
        all_of_them, game = range(1, theirs.knights.count() + 1), fixture(ours, theirs, game="battle")
        right = side("", fielded=[1, 2, 3]), side("win", (2, 0, 1), fielded=all_of_them)
        wrong = side("win", fielded=[1, 2, 3]), side("", (1, 0, 1), (3, 0, 1), fielded=all_of_them)
        agreed(game, *(wrong if mistaken else right))
        if mistaken:
            corrected(game, *right, by=organiser)
        states.append(state(theirs))
    assert states[0] == states[1]
    assert theirs.causes.filter(kind=Cause.Kind.UPKEEP, void=False).count() > 2


def test_after_a_simulated_battle_a_coachs_search_is_rolled_and_the_rest_waits():
    season = campaign(table_games=[])
    ours, (theirs,) = coached(season), npcs(season, "undead")
    after = Sequence(battle(ours, theirs), ours)
    assert ("Found" in after.step("exploration").words, after.row.finished) == (True, False)
    assert after.until("Trading").stage == "Trading"


@pytest.mark.clause("W22")
def test_a_bitter_enmity_is_carried_into_a_simulated_battle():
    season = campaign()
    ours, (theirs,) = coached(season), npcs(season, "undead")
    agreed(
        game := fixture(ours, theirs, game="battle"),
        side("", (1, 1, 1), fielded=[1]),
        side("win", fielded=[1]),
    )
    Sequence(game, ours).answer([5, 6], [5])
    again = fixture(now(ours), now(theirs), game="battle")
    setup = muster_sides(again, [ours, theirs])[1]
    assert setup.lineups[0].knights[0].arms.does.hates == (Injury.objects.get(knight__team=ours).detail,)
    assert setup.lineups[0].knights[0].arms.does.hates == (theirs.name,)
