"""What the small games leave behind in a league: gold, hangovers and deeds."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.ledger.causes import open_entry
from league.ledger.rebuilding import rebuilding
from league.models import Deed, LedgerEntry, Team
from matches.demo import create_demo
from matches.lineups.battle_report import BattleReport, Part
from matches.lineups.fielding import muster_sides
from matches.models import Fixture
from matches.reports.answering import reply_to
from matches.reports.filing import file_report
from matches.reports.versions import Filing
from matches.results.voiding import void_result
from matches.verifying.checking import verify
from matches.worker.resolving import resolve_all_due
from rules.engine.driver import play
from rules.registry import GAMES
from tests.factories import (
    approved,
    feud_between,
    fixture,
    knight_of,
    reread,
    resolve_with,
    score,
    teams,
)

NONE, ONE = ((1,) * 5,), ((6, 1, 1, 1, 1), "keep")


def leave_with(team, gold):
    with rebuilding(team.pk) as (team,):
        cause = open_entry(teams=[team], by=None, reason="Spent", what="Spent")
        LedgerEntry.objects.create(cause=cause, team=team, gold=gold - team.gold, reason="Spent")


def holding(season, *gold, **fields):
    sides = teams(season, "ABCD"[: len(gold)], **fields)
    for team, amount in zip(sides, gold, strict=True):
        leave_with(team, amount)
    return sides


def gold_of(*sides):
    return [Team.objects.get(pk=team.pk).gold for team in sides]


def gamble(*sides, winners=1, **options):
    """The first sides catch one bone, and the rest none."""
    losers = len(sides) - winners
    script = (6, *[1] * (len(sides) - 1), *ONE * winners, *NONE * (losers + 2 * len(sides)))
    return resolve_with(fixture(*sides, game="knucklebones", **options), *script)


@pytest.mark.clause("F15")
def test_the_pot_goes_to_the_winners_with_no_purse_and_a_voiding_gives_it_back(season, organiser):
    a, b, c = holding(season, 50, 50, 50)
    first = gamble(a, b, c, stake=20)
    assert gold_of(a, b, c) == [90, 30, 30]
    gamble(b, c, a, winners=2)
    assert (gold_of(a), sorted(gold_of(b, c))) == ([85], [32, 33])
    shared = gold_of(b, c)
    void_result(fixture=first, by=organiser, reason="Loaded bones", call_off=True)
    assert gold_of(a, b, c) == [45, *(gold + 20 for gold in shared)]
    assert verify().differences == []


@pytest.mark.clause("F15")
def test_the_stake_is_all_that_the_poorest_has_and_follows_a_correction(season, organiser):
    a, b, c = holding(season, 3, 50, 50)
    first = gamble(a, b)
    gamble(c, a)
    gamble(b, a)
    assert gold_of(a, b, c) == [0, 48, 55]
    # Had it lost the first game, it would have had nothing for the other two.
    score(first, 0, 1, by=organiser)
    assert gold_of(a, b, c) == [0, 53, 50]
    void_result(fixture=reread(first), by=organiser, reason="Never played", call_off=True)
    assert gold_of(a, b, c) == [0, 50, 53]
    assert not any(Team.objects.values_list("conflicts", flat=True))
    assert verify().differences == []


@pytest.mark.clause("F15")
def test_a_loser_who_spends_his_gold_before_the_report_is_confirmed_is_not_overdrawn(season, owner, rival):
    season.table_games = ["knucklebones"]
    season.save()
    a, b = approved(season, "A", coach=owner), approved(season, "B", coach=rival)
    (had,), game = gold_of(a), fixture(a, b, game="knucklebones")
    parts = (Part(score=9, fielded=(1,)), Part(score=4, fielded=(1,)))
    report = file_report(fixture=reread(game), filing=Filing(BattleReport(parts)), by=owner)
    leave_with(b, 2)
    reply_to(report=report, agrees=True, by=rival)
    assert gold_of(a, b) == [had + 2, 0]
    assert verify().differences == []


@pytest.mark.clause("F15", "C24")
def test_a_feud_does_not_double_the_pot_and_a_side_that_stays_away_pays_nothing(season, organiser):
    a, b, c = holding(season, 50, 50, 0)
    feud_between(a, b)
    before = gold_of(a, b)
    score(fixture(a, b, c, game="knucklebones"), 2, 1, None, by=organiser)
    assert gold_of(a, b, c) == [before[0] + 5, before[1] - 5, 0]


@pytest.mark.clause("F18", "C22")
def test_a_stacker_takes_his_hangover_and_his_deed_to_the_next_slam(season, organiser):
    season.sobering = 0
    season.save()
    a, b = (approved(season, name, [{}], min_models=1) for name in "AB")
    topples = ("stack", "stack", (1, 1))
    # Each topples a tower for two points of SV, and the second then drinks himself out.
    script = (6, 1, *topples, 1, 1, "stack", (6, 6), "stack", (1, 1), 1, 1, "drink", 1)
    rest = ("stack", (6, 6), (1, 1), 1, 1)
    stacked = resolve_with(fixture(a, b, game="stacking"), *script, *rest)
    assert [knight_of(team).drinks.get().left_with for team in (a, b)] == [2, -1]
    c = approved(season, "C")
    _, setup = muster_sides(fixture(a, c, game="slam"), [Team.objects.get(pk=a.pk), c])
    (poet,) = setup.lineups[0].knights
    assert (poet.sobriety, poet.profile.WS) == (2, 2)
    verses = (
        answer.value["text"] for answer in play(GAMES["slam"], setup, "1").answers if answer.asked == "verse"
    )
    assert any("“stayed steadiest at dice stacking”" in verse for verse in verses)
    void_result(fixture=stacked, by=organiser, reason="The table rocked")
    assert (knight_of(a).drinking, verify().differences) == ([], [])


@pytest.mark.slow
def test_workers_play_a_season_of_them_all_which_is_told_and_can_be_corrected(db, client, organiser):
    small = [game for game in GAMES.values() if game.small]
    programme = [(game.key, {}) for game in small]
    create_demo(
        slug="fair", teams=8, first=timezone.now(), interval=timedelta(0), programme=programme, seed=1
    )
    assert len(list(resolve_all_due())) == 28
    for number, game in enumerate(small, 1):
        chronicle = client.get(f"/seasons/fair/chronicle/?round={number}").text
        assert any(line in chronicle for line in game.openings), game.key
    assert set(Deed.objects.values_list("kind", flat=True)) == {
        deed.key for game in small for deed in game.deeds
    }
    void_result(fixture=Fixture.objects.filter(round__number=1).first(), by=organiser, reason="Too early")
    pots = LedgerEntry.objects.standing().filter(cause__result__fixture__round__game="knucklebones")
    assert set(pots.values_list("gold", flat=True)) == {5, -5}
    assert (sum(entry.gold for entry in pots), verify().differences) == (0, [])
