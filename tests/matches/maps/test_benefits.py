"""What territories give, and that a correction takes back exactly that."""

import pytest

from league.campaign.maps import save_territory
from league.models import Claim
from matches.consequences.territory_stakes import NOTHING
from matches.corrections.entries import undo_entry
from matches.post_battle import sequence
from matches.reports.filing import rule_on
from matches.verifying.checking import _check_table, _check_team
from rules.catalogue.market.equipment import Buy
from tests.battles import Sequence, corrected, filing, now, side
from tests.factories import fixture, reread, resolve_fixture
from tests.maps import beats, claimed, confirm, give, holders, mapped

pytestmark = [pytest.mark.clause("W24"), pytest.mark.django_db]


def income(team):
    rows = team.ledger.standing().in_order().filter(reason__startswith="Holding")
    return list(rows.values_list("gold", flat=True))


@pytest.mark.clause("W15")
def test_every_benefit_applies_by_itself_from_the_battle_that_wins_it():
    benefits = {"gold": 10, "exploration_dice": 1, "exploration_rerolls": 1, "rare_rolls": 2, "discount": 4}
    _, (a, b), (mint,) = mapped("AB", Mint=benefits)
    give(mint, b)
    before = now(a).gold
    after = Sequence(claimed(fixture(a, b, game="battle"), mint).fixture, a)
    assert (now(a).gold, after.step("income").words) == (before + 10, "Territories: 10 gold from Mint")
    assert income(b) == []

    search = after.until("Exploration").next[1][0].progress.waiting
    assert (search.count, search.about.endswith("one for winning, one for Mint.")) == (4, True)
    after.answer([1, 2, 3, 4], "Mint", 1, [6])
    assert after.step("exploration").words == "Explored with 2, 3, 4, 6. Found 3 shards"

    after.until("Trading").answer("Holy Relic", 6, [1, 1, 1], key="search 1")
    assert "on 8, with +2 for Mint" in after.step("search 1").words
    before = now(a).gold
    after.order(Buy("Sword"), Buy("Sword"))
    assert before - now(a).gold == 6 + 10


def test_an_edit_counts_from_the_next_battle_even_when_an_earlier_one_is_worked_out_again(organiser):
    season, (a, b), (mint,) = mapped("AB", Mint={"gold": 10})
    first = beats(a, b)
    beats(a, b, mint)
    for gold in (20, 30):
        save_territory(season=season, pk=mint.pk, values={"gold": gold}, neighbours=[], by=organiser)
    beats(a, b)
    corrected(first, by=organiser)
    assert income(a) == [10, 30]


def test_a_late_confirmation_and_an_undone_gift_reach_the_battles_since(organiser):
    season, (a, b, c), (mint, docks) = mapped("ABC", Mint={"gold": 10}, Docks={"gold": 3})
    give(docks, c)
    waiting = claimed(fixture(a, b, game="battle"), mint)
    beats(a, c)
    assert (income(a), income(c)) == ([10], [3])
    confirm(waiting)
    undo_entry(cause=Claim.objects.get(territory=docks).cause, by=organiser, reason="A slip")
    assert (income(a), income(c), holders(season)) == ([10, 10], [], {"Mint": "A"})


def test_a_postponed_battle_takes_the_map_as_it_is_on_the_day():
    season, (a, b, c), (mint,) = mapped("ABC", Mint={"gold": 10})
    postponed = fixture(c, a, game="battle")
    beats(a, b, mint)
    confirm(claimed(postponed, mint))
    assert (holders(season), income(a), income(c)) == ({"Mint": "C"}, [10], [10])


def explore(battle, team):
    """It takes as many of the same dice as it may throw."""
    after = Sequence(battle, team)
    if not after.step("exploration"):
        after.until("Exploration")
    if after.stage == "Exploration":
        thrown = sum(len(each["value"]) for each in getattr(after.step("exploration"), "answers", ()))
        after.answer([6, 5, 4, 3, 2][thrown:][: after.next[1][0].progress.waiting.count])
    return after


def play_season(early, correct=lambda battle: None):
    """Six teams. B holds the Mint, and `early` plays a battle of A and B, which is corrected at the end."""
    season, teams, (mint, docks, pit) = mapped(
        "ABCDEF",
        Mint={"gold": 10, "discount": 4, "exploration_dice": 1},
        Docks={"gold": 7},
        Pit={"exploration_dice": 1},
    )
    a, b, c, d, e, f = teams
    give(mint, b)
    give(docks, e)
    early(first := fixture(a, b, game="battle"), mint)
    fought = []
    for winner, loser, stake in ((c, d, pit), (a, f, None), (b, e, docks), (a, c, pit)):
        battle = beats(winner, loser, stake)
        for team in (winner, loser):
            after = explore(battle, team).until("Trading").order(Buy("Sword"))
            sequence.finish(post_battle=after.row, by=team.coach)
            fought.append((battle, team))
    correct(first)
    # A team that gets a territory back throws the die that it then turns out to have had.
    for battle, team in fought:
        explore(battle, team)
    assert [found for team in teams for found in _check_team(now(team))] == list(_check_table(season)) == []
    return holders(season), {team.name: (now(team).gold, team.shards) for team in teams}


@pytest.mark.slow
def test_voiding_an_early_conquest_gives_the_map_and_the_gold_of_the_same_season_without_it(organiser):
    seen = []

    def void(battle):
        seen.append(corrected(battle, by=organiser, call_off=True).changes)

    voided = play_season(lambda battle, mint: confirm(claimed(battle, mint)), void)
    assert voided == play_season(lambda battle, mint: None)
    assert voided[0] == {"Mint": "B", "Docks": "B", "Pit": "A"}
    assert seen[0]["Map"] == ["Mint: A → B"]
    assert [line.partition(": gold")[0] for line in seen[0]["Gold and ratings"] if "gold" in line] == [
        "A",
        "B",
    ]


def test_a_correction_reaches_a_team_that_never_met_its_sides_and_a_battle_that_was_simulated(organiser):
    season, (a, b, c, d), (mint,) = mapped("ABCD", Mint={"gold": 10})
    first = confirm(claimed(fixture(a, b, game="battle"), mint, ("draw", "draw")))
    beats(c, d, mint)
    season.table_games = []
    season.save()
    assert resolve_fixture(fixture_id=fixture(c, d, game="battle").pk)
    gold = now(c).gold
    assert income(c) == [10, 10]

    changes = corrected(first, side("win"), side(), by=organiser).changes
    assert (holders(season), income(a), now(c).gold) == ({"Mint": "A"}, [10], gold - 20)
    assert f"C: gold {gold} → {gold - 20}" in changes["Gold and ratings"]
    assert season.events.filter(type="territory.changed").last().text == "Corrected. Mint passes from C to A."

    rule_on(fixture=reread(first), filing=filing(side("win"), side(), stake=NOTHING), by=organiser)
    assert (holders(season), income(a), now(c).gold) == ({"Mint": "C"}, [], gold)


@pytest.mark.slow
def test_a_simulated_battle_finds_more_with_a_territory_and_as_much_as_without_once_that_is_undone(organiser):
    def simulated(*, given):
        # A re-roll would wait for the coach's choice.
        _, (a, b), (pit,) = mapped("AB", {"table_games": []}, Pit={"gold": 10, "exploration_dice": 3})
        if given:
            give(pit, a)
        assert resolve_fixture(fixture_id=fixture(a, b, game="battle").pk)
        return lambda: [(now(team).gold, team.shards) for team in (a, b)]

    plain, helped = simulated(given=False)(), simulated(given=True)
    (gold, shards), rival = helped()
    assert (gold, shards > plain[0][1], rival) == (plain[0][0] + 10, True, plain[1])
    undo_entry(cause=Claim.objects.get().cause, by=organiser, reason="A slip")
    assert helped() == plain
