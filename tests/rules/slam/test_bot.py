"""The bots' choices, and whole contests between them."""

import pytest

from rules.engine.commentary import tell
from rules.engine.dice import Dice
from rules.engine.simulation import Simulation
from rules.knights import Tale
from rules.slam import GAME
from rules.slam.bot import default_bot, stamina
from rules.slam.verse import INVENTION
from tests.rules.helpers import knight, plain_roster, roster, scripted, set_up
from tests.rules.slam.company import check_invariants, fuzzed


def choice_of(match, seed=0):
    return default_bot(match.state, match.waiting[0], Dice(seed))


def test_stamina_is_the_expected_number_of_verses():
    # At SV 0 he speaks with chance 0.55, bluffs with 0.5, and keeps his feet with 0.5.
    assert stamina(0, 0, 0, 10) == pytest.approx(0.275 / (1 - 0.275 * 0.5))
    assert stamina(0, 0, 1, 10) == pytest.approx(0.55 * (1 + 0.5 * stamina(0, 0, 0, 10)))


def test_a_team_fields_its_hardest_head_unless_it_is_hung_over():
    def fielded(*knights):
        return set_up(GAME, roster(*knights), plain_roster("Blues")).lineups[0].knights[0].name

    assert fielded(knight("Plain"), knight("Tough", T=4)) == "Tough"
    assert fielded(knight("Plain"), knight("Tough", T=4, sobriety=1)) == "Plain"


def test_the_bot_tells_its_record_first_and_lies_only_when_out_of_deeds():
    red = roster(knight(deeds=(Tale("goal"), Tale("kill", "Pip"))))
    match = scripted(GAME, set_up(GAME, red, plain_roster("Blues")), 6, 1)
    deeds = []
    while len(deeds) < 12:
        side, answer = match.waiting[0].side, choice_of(match, match.step)
        deeds += [answer["deed"]] * (side == 0)
        for value in (answer, (20,), (1,), (20,)):
            match.answer(match.waiting[0].side, value)
    assert sorted(deeds[:2]) == [0, 1]
    assert sorted(deeds[2:10]) == list(range(2, 10))
    assert deeds[10:] == [INVENTION] * 2


def test_the_bot_plies_its_most_dangerous_rival():
    rosters = [plain_roster(f"Side {n}", T=toughness) for n, toughness in enumerate((3, 2, 5, 3))]
    assert choice_of(scripted(GAME, set_up(GAME, *rosters, mode="free_for_all"), 6, 1, 1, 1)) == "2.1"


def test_the_bot_swaps_when_its_partner_is_the_soberer():
    match = scripted(GAME, set_up(GAME, plain_roster("Reds"), plain_roster("Blues"), mode="tag"), 6, 1)
    assert {choice_of(match, seed) for seed in range(8)} == {"0.1"}
    match.state.poets["0.1"].sobriety = 2
    assert choice_of(match) == "0.2"


def test_the_default_bot_beats_the_random_one():
    setup = set_up(GAME, plain_roster("Reds"), plain_roster("Blues"), mode="tag")
    wins = Simulation(GAME, setup, "seed", ("default", "random")).run(150).summary()["wins"]
    assert wins[0] > 1.3 * wins[1]


def test_random_contests_of_every_mode_end_with_every_invariant_kept():
    reasons = set()
    for seed in range(120):
        record = fuzzed(seed)
        check_invariants(record)
        assert not [line for line in tell(GAME.commentary, record) if "None" in line.text or "{" in line.text]
        reasons |= {event["reason"] for event in record.events if event["kind"] == "out"}
    assert reasons >= {"stumbled", "short", "repeated", "caught", "passed_out", "overran", "no_deed"}
