"""The course of a battle. A Red is quicker than a Blue, so only the pairing needs lots."""

import pytest

from rules.battle import GAME
from rules.engine.commentary import tell
from rules.engine.driver import Match, play
from rules.engine.result import Feat, Outcome
from rules.engine.simulation import Simulation
from rules.errors import SetupError
from rules.knights import Role
from rules.registry import GAMES
from tests.rules.battle.armies import check_invariants, fuzzed
from tests.rules.helpers import events, knight, plain_roster, roster, scripted, set_up

WIN, DRAW, LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
RED, BLUE, IDLER = knight("Red", I=4), knight("Blue"), knight("Idler", A=0, I=1)
PAIR = MISS = 1
KNOCK_DOWN, STUN, PUT_OUT = (4, 4, 1), (4, 4, 3), (4, 4, 5)
UNHURT = (4, 1)


def sides(*teams, **settings):
    names = ("Reds", "Blues", "Greens")
    return set_up(GAME, *(roster(*team, name=names[side]) for side, team in enumerate(teams)), **settings)


def duel(*dice, red=RED, blue=BLUE):
    return scripted(GAME, sides([red], [blue]), *dice)


def fought(setup, **dice):
    """A whole battle. Each question takes its listed answers, and then shows 1s: a miss, or a test passed."""
    match = Match(GAME, setup)
    left = {question.replace("_", " "): list(answers) for question, answers in dice.items()}
    while match.waiting:
        (prompt,) = match.waiting
        queue = left.get(prompt.question.replace("-", " "))
        faces = queue.pop(0) if queue else (1,) * prompt.count
        match.answer(prompt.side, (faces,) if isinstance(faces, int) else faces)
    assert not any(left.values()), f"these answers were not asked for: {left}"
    return match


def putting_out(count):
    """The first attacks of the battle each put their target out."""
    return {"to_hit": [6] * count, "to_wound": [6] * count, "felling": [6] * count}


def strikers(match):
    """Who attacked, in each round."""
    rounds = []
    for event in match.state.events:
        if event.kind == "round_begun":
            rounds.append([])
        elif event.kind == "attack":
            rounds[-1].append(event.knight)
    return rounds


def told(match):
    return [line.text for line in tell(GAME.commentary, match.record())]


@pytest.mark.clause("C26")
def test_only_the_battle_is_followed_by_the_post_battle_sequence():
    assert [game.key for game in GAMES.values() if game.post_battle and game.full_game] == ["battle"]


@pytest.mark.clause("C26")
def test_every_fit_knight_takes_part_and_one_is_enough():
    setup = sides([RED, knight(misses=1), knight(sobriety=-1), IDLER], [BLUE])
    assert [[each.number for each in lineup.knights] for lineup in setup.lineups] == [[1, 4], [1]]
    with pytest.raises(SetupError, match="needs 1"):
        sides([RED], [knight(misses=1)])


@pytest.mark.clause("C26")
def test_a_battle_is_for_sixteen_sides_at_most():
    with pytest.raises(SetupError, match="2 to 16 sides, not 17"):
        set_up(GAME, *(plain_roster(f"Side {n}", 1) for n in range(17)))


@pytest.mark.clause("C26", "C27")
def test_a_model_put_out_scores_for_his_enemy_and_rolls_his_injury_with_the_culprit_named():
    result = duel(PAIR, *PUT_OUT, (1, 1)).result
    assert (result.scores, result.outcomes, result.length) == ((1, 0), (WIN, LOSS), 1)
    assert [(each.knight, each.by, each.died) for each in result.casualties] == [("1.1", "0.1", True)]


@pytest.mark.clause("C26")
@pytest.mark.parametrize("role", Role)
def test_only_a_hero_has_a_takedown_to_boast_of(role):
    result = duel(PAIR, *PUT_OUT, 3, red=knight(I=4, role=role), blue=knight(role=Role.HENCHMAN)).result
    assert result.feats == ((Feat("0.1", "takedown", "1.1"),) if role == Role.HERO else ())


@pytest.mark.clause("C27")
def test_the_higher_initiative_strikes_first():
    assert strikers(duel(PAIR, MISS, MISS, blue=knight(I=5)))[0] == ["1.1", "0.1"]


@pytest.mark.clause("C27")
@pytest.mark.parametrize(("lot", "order"), [(1, ["0.1", "1.1"]), (2, ["1.1", "0.1"])])
def test_equal_initiative_goes_by_lot(lot, order):
    assert strikers(duel(PAIR, lot, MISS, MISS, blue=RED))[0] == order


@pytest.mark.clause("C27")
def test_a_model_knocked_down_before_his_turn_loses_this_rounds_attacks():
    assert strikers(duel(PAIR, *KNOCK_DOWN, PAIR, MISS, MISS))[:2] == [["0.1"], ["0.1", "1.1"]]


@pytest.mark.clause("C27")
def test_a_model_knocked_down_after_his_turn_loses_the_next_rounds_attacks():
    match = duel(PAIR, MISS, *KNOCK_DOWN, PAIR, MISS, PAIR, MISS, MISS)
    assert strikers(match)[:3] == [["0.1", "1.1"], ["1.1"], ["0.1", "1.1"]]


@pytest.mark.clause("C27")
@pytest.mark.parametrize("blows", [(*STUN, MISS), (*KNOCK_DOWN, *STUN)])
def test_a_stunned_model_loses_the_rest_of_the_round_and_the_next_and_no_more(blows):
    match = duel(PAIR, *blows, PAIR, MISS, MISS, PAIR, MISS, MISS, MISS, red=knight(I=4, A=2))
    assert [each.count("1.1") for each in strikers(match)[:3]] == [0, 0, 1]


@pytest.mark.clause("C27")
def test_a_stunned_model_is_paired_in_the_next_round_and_can_be_finished_off():
    assert duel(PAIR, *STUN, PAIR, 4, UNHURT).result.outcomes == (WIN, LOSS)


@pytest.mark.clause("C27")
def test_a_hit_on_a_model_who_has_come_round_must_wound_again():
    match = duel(PAIR, *STUN, PAIR, MISS, PAIR, 4, 3)
    assert not events(match, "attack")[-1].wound.passed
    assert not events(match, "out_of_action")


@pytest.mark.clause("C27")
def test_a_spare_model_strikes_without_being_struck():
    match = fought(sides([RED, knight(I=5)], [BLUE]))
    blows = [(attack.knight, attack.target) for attack in events(match, "attack")]
    assert blows[:3] == [("0.2", "1.1"), ("0.1", "1.1"), ("1.1", "0.1")]


@pytest.mark.clause("C27")
@pytest.mark.parametrize(("size", "tests"), [(4, 20), (5, 0)])
def test_a_side_tests_every_round_once_a_quarter_of_its_models_are_out(size, tests):
    match = fought(sides([RED], [IDLER] * size), **putting_out(1))
    assert [test.side for test in events(match, "rout_test")] == [1] * tests


@pytest.mark.clause("C27")
def test_a_side_holds_on_the_best_leadership_still_on_the_field_and_routs_above_it():
    blues = [knight(A=0, Ld=10), knight(A=0, Ld=5), knight(A=0, Ld=8)]
    result = fought(sides([RED], blues), **putting_out(1), rout_test=[(4, 4), (4, 5)]).result
    assert (result.outcomes, result.length) == ((WIN, LOSS), 2)


@pytest.mark.clause("C26", "C27")
def test_those_who_flee_are_unhurt_and_score_nothing_for_the_enemy():
    result = fought(sides([RED], [knight(A=0, Ld=0)] * 4), **putting_out(1)).result
    assert (result.length, result.scores, len(result.casualties)) == (1, (1, 0), 1)


@pytest.mark.clause("C27")
def test_the_worst_mauled_side_tests_first_and_the_last_side_left_does_not_test():
    setup = sides([RED, IDLER, IDLER, IDLER], [IDLER, BLUE])
    match = fought(setup, **putting_out(2), rout_test=[(6, 6)])
    assert [test.side for test in events(match, "rout_test")] == [1]
    assert (match.result.scores, match.result.outcomes) == ((1, 1), (WIN, LOSS))


@pytest.mark.clause("C27")
@pytest.mark.parametrize(("lot", "outcomes"), [(1, (LOSS, WIN)), (2, (WIN, LOSS))])
def test_sides_mauled_alike_test_in_an_order_drawn_by_lot(lot, outcomes):
    setup = sides([RED, IDLER], [IDLER, BLUE])
    match = fought(setup, **putting_out(2), first_rout_test=[lot], rout_test=[(6, 6)])
    assert match.result.outcomes == outcomes


@pytest.mark.clause("C26", "C27")
def test_after_twenty_rounds_those_on_the_field_draw_whatever_the_score_and_the_rest_lose():
    result = fought(sides([RED], [IDLER], [IDLER]), **putting_out(1)).result
    assert (result.length, result.scores, result.outcomes) == (20, (1, 0, 0), (DRAW, LOSS, DRAW))


@pytest.mark.clause("C27")
def test_where_a_winner_is_needed_the_best_score_on_the_field_takes_it():
    match = fought(sides([RED], [IDLER], [IDLER], needs_winner=True), **putting_out(1))
    assert match.result.outcomes == (WIN, LOSS, LOSS)
    assert "A winner is needed, so the best score on the field takes it for Reds." in told(match)


@pytest.mark.clause("C27")
def test_where_a_winner_is_needed_level_scores_are_rolled_off():
    match = fought(sides([IDLER], [IDLER], needs_winner=True), roll_off=[3, 3, 2, 5])
    assert match.result.outcomes == (LOSS, WIN)


@pytest.mark.clause("C27")
def test_the_commentary_shows_every_die_of_a_fight():
    match = duel(PAIR, 4, 5, 2, 6, UNHURT, blue=knight("Blue", equipment=("Light Armour",)))
    assert told(match) == [
        "Battle is joined: 1 warrior for Reds and 1 warrior for Blues.",
        "Round 1: Reds 1, Blues 1",
        "Red hacks at Blue: [4] on 4+ hits, [5] on 4+ wounds, [2] on 6+ fails to save.",
        "[6] Blue is put out of action by Red! That makes 1 for Reds.",
        "Nobody is left to fight for Blues!",
        "After 1 round, the field belongs to Reds",
        "Blue rolls [4][1] for injury. Full Recovery.",
        "Final score: Reds 1, Blues 0. Victory to Reds.",
    ]


@pytest.mark.slow
@pytest.mark.clause("C27")
@pytest.mark.parametrize("count", [2, 3])
def test_equal_sides_win_equally_often_from_any_position(count):
    setup = set_up(GAME, *(plain_roster(f"Side {n}", 2) for n in range(count)))
    wins = Simulation(GAME, setup, "fair").run(1500).summary()["wins"]
    assert [each / sum(wins) for each in wins] == pytest.approx([1 / count] * count, abs=0.04)


@pytest.mark.slow
@pytest.mark.clause("C26", "C27")
def test_battles_between_odd_profiles_keep_every_invariant():
    records = [fuzzed(seed) for seed in range(60)]
    for record in records:
        check_invariants(record)
    assert {event["kind"] for record in records for event in record.events} >= {"routed", "wiped_out"}


@pytest.mark.clause("C26", "C27")
@pytest.mark.parametrize("sizes", [(200, 200), (200, 1)])
def test_the_largest_rosters_fight_in_full(sizes):
    record = play(GAME, sides(*([BLUE] * size for size in sizes)), "host")
    check_invariants(record)
    assert record.events[0]["models"] == list(sizes)
