"""The course of a battle. With level dice the first side charges, and wins every tie."""

from dataclasses import replace

import pytest

from rules.battle import GAME
from rules.engine.commentary import tell
from rules.engine.driver import play, resume
from rules.engine.record import Record
from rules.engine.result import Feat, Outcome
from rules.engine.simulation import Simulation
from rules.errors import SetupError
from rules.knights import Role
from rules.registry import GAMES
from tests.rules.battle.armies import check_invariants, fought, fuzzed, having, sides, starting_warband
from tests.rules.helpers import events, knight, plain_roster, set_up

WIN, DRAW, LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
RED, BLUE, IDLER = knight("Red", I=4), knight("Blue"), knight("Idler", A=0, I=1)


def duel(red=RED, blue=BLUE, **dice):
    return fought(sides([red], [blue]), **dice)


def putting_out(count):
    """The first attacks of the battle each put their target out."""
    return {"to_hit": [6] * count, "to_wound": [5] * count, "felling": [6] * count}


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
    result = duel(**putting_out(1)).result
    assert (result.scores, result.outcomes, result.length) == ((1, 0), (WIN, LOSS), 1)
    assert [(each.knight, each.by, each.died) for each in result.casualties] == [("1.1", "0.1", True)]


@pytest.mark.clause("C26")
@pytest.mark.parametrize("role", Role)
def test_only_a_hero_has_a_takedown_to_boast_of(role):
    result = duel(knight(I=4, role=role), knight(role=Role.HENCHMAN), **putting_out(1)).result
    assert result.feats == ((Feat("0.1", "takedown", "1.1"),) if role == Role.HERO else ())


@pytest.mark.clause("C27", "W22")
@pytest.mark.parametrize(
    ("red", "blue", "first"),
    [
        (RED, knight(I=5), ["0.1", "1.1"]),
        (RED, knight(M=5), ["1.1", "0.1"]),
        (RED, having("Spear", I=5), ["1.1", "1.1"]),
        (RED, having("Spear"), ["0.1", "0.1"]),
        (RED, having("Lightning Reflexes", I=5), ["1.1", "1.1"]),
        (RED, having("Ithilmar Sword", I=4), ["0.1", "1.1"]),
        (having("Double-handed Weapon", I=9), BLUE, ["1.1", "1.1"]),
        (having("Double-handed Weapon", "Strongman", I=9), BLUE, ["0.1", "0.1"]),
    ],
)
def test_the_charger_strikes_first_and_afterwards_the_quicker_unless_a_weapon_says_otherwise(
    red, blue, first
):
    assert [each[0] for each in strikers(duel(red, blue))[:2]] == first


@pytest.mark.clause("C27")
@pytest.mark.parametrize(("lots", "order"), [((1, 2), ["0.1", "1.1"]), ((2, 1), ["1.1", "0.1"])])
def test_equal_initiative_goes_by_lot(lots, order):
    assert strikers(duel(blue=RED, first_blow=[(1, 1), lots]))[1] == order


@pytest.mark.clause("C27")
def test_a_model_knocked_down_before_his_turn_loses_this_rounds_attacks():
    assert strikers(duel(to_hit=[4], to_wound=[4]))[:2] == [["0.1"], ["0.1", "1.1"]]


@pytest.mark.clause("C27")
def test_a_model_knocked_down_after_his_turn_loses_the_next_rounds_attacks():
    assert strikers(duel(to_hit=[1, 4], to_wound=[4]))[:3] == [["0.1", "1.1"], ["1.1"], ["0.1", "1.1"]]


@pytest.mark.clause("C27")
def test_a_stunned_model_loses_the_rest_of_the_round_and_the_next_and_no_more():
    match = duel(to_hit=[4], to_wound=[4], felling=[3])
    assert (match.result.length, match.result.outcomes) == (2, (WIN, LOSS))
    match = fought(sides([RED], [BLUE, IDLER]), to_hit=[4], to_wound=[4], felling=[3])
    assert [each.count("1.1") for each in strikers(match)[:3]] == [0, 0, 1]


@pytest.mark.clause("W22")
def test_one_who_fails_a_stupidity_test_does_not_strike_that_round():
    match = duel(knight(conditions=("stupidity",)), IDLER, stupidity=[(4, 4), (3, 4)])
    assert strikers(match)[:2] == [[], ["0.1"]]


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


@pytest.mark.clause("W20")
def test_a_side_holds_on_its_leaders_leadership_though_another_has_more_and_routs_above_it():
    blues = [IDLER, knight(A=0, Ld=10), knight(A=0, Ld=8, leader=True)]
    result = fought(sides([RED], blues), **putting_out(1), rout_test=[(4, 4), (4, 5)]).result
    assert (result.outcomes, result.length) == ((WIN, LOSS), 2)


@pytest.mark.clause("W20")
def test_while_its_leader_is_stunned_or_out_it_tests_on_the_best_who_may_lead():
    leader, hireling = knight(A=0, Ld=9, leader=True), knight(A=0, Ld=10, role=Role.HIRED_SWORD)
    blues = [IDLER, leader, hireling, knight(A=0, Ld=10, traits=("never_leads",)), knight(A=0, Ld=6)]
    match = fought(sides([RED, RED], blues[:4]), to_hit=[4, 4], to_wound=[4, 4], felling=[5, 3])
    assert events(match, "rout_test")[0].leadership == 0
    assert {
        test.leadership for test in events(fought(sides([RED, RED], blues), **putting_out(2)), "rout_test")
    } == {6}


@pytest.mark.clause("W20")
def test_those_who_count_as_half_must_fall_twice_over():
    goblin = replace(IDLER, traits=("half_for_rout",))
    setup = sides([RED], [goblin, goblin, IDLER, IDLER])
    assert [len(events(fought(setup, **putting_out(count)), "rout_test")) for count in (1, 2)] == [0, 19]


@pytest.mark.clause("W22")
def test_a_skill_may_reroll_a_failed_rout_test():
    setup = sides([RED], [IDLER, having("Bellowing Roar", A=0)], warband="beastmen-raiders")
    assert fought(setup, **putting_out(1), rout_test=[(6, 6), (1, 1), (6, 6), (6, 6)]).result.length == 2


@pytest.mark.clause("W20")
@pytest.mark.parametrize(("enemies", "by_choice"), [(5, []), (6, [True])])
def test_a_side_that_must_test_routs_by_choice_from_twice_its_number(enemies, by_choice):
    match = fought(sides([RED, *[IDLER] * (enemies - 1)], [IDLER] * 4), **putting_out(1))
    assert [each.by_choice for each in events(match, "routed")] == by_choice
    assert bool(events(match, "rout_test")) != bool(by_choice)


def test_no_side_routs_by_choice_before_the_melee():
    setup = sides([having("Crossbow"), *[IDLER] * 5], [IDLER] * 4)
    match = fought(setup, **putting_out(1))
    kinds = [event.kind for event in match.state.events]
    assert kinds.index("rout_test") < kinds.index("round_begun") < kinds.index("routed")


def test_a_side_stays_against_twice_its_number_who_must_test_too():
    match = fought(sides([RED, *[IDLER] * 3], [BLUE, IDLER]), **putting_out(2), pairing=[(1, 3, 5, 6, 4, 2)])
    assert (match.result.scores, events(match, "routed")) == ((1, 1), [])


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
@pytest.mark.parametrize(("lot", "outcomes"), [((1, 2), (LOSS, WIN)), ((2, 1), (WIN, LOSS))])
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
def test_the_commentary_shows_every_die_and_names_the_weapon_and_the_wound():
    red, blue = having("Halberd", name="Red"), having("Heavy Armour", name="Blue")
    match = duel(red, blue, to_hit=[4], to_wound=[5], save=[2], felling=[6], serious_injury=[(4, 1)])
    assert told(match) == [
        "Battle is joined: 1 warrior for Reds and 1 warrior for Blues.",
        "The approach: 28 inches of ruins lie between them",
        "The approach: 20 inches of ruins lie between them",
        "The warbands break cover, 12 inches apart",
        "Round 1: Reds 1, Blues 1",
        "Red charges Blue.",
        "Red slashes at Blue with a halberd: [4] on 4+ hits, [5] on 3+ wounds, [2] on 6+ fails to save.",
        "[6] Red carves deep into the thigh of Blue with a halberd. Out of action! That makes 1 for Reds.",
        "Nobody is left to fight for Blues!",
        "After 1 round, the field belongs to Reds",
        "[4][1] Blue will fight again.",
        "Final score: Reds 1, Blues 0. Victory to Reds.",
    ]


@pytest.mark.clause("W22")
def test_a_record_keeps_the_arms_that_it_was_fought_with():
    stored = play(GAME, sides([having("Halberd")], [BLUE]), "kept").as_json()
    stored["lineups"][0]["knights"][0]["equipment"] = ["A weapon that a later list has dropped"]
    record = Record.from_json(stored)
    assert resume(GAME, record).result == record.result


@pytest.mark.slow
@pytest.mark.clause("W21", "W22")
def test_a_warband_is_even_with_its_copy_whichever_is_named_first():
    wins = (
        Simulation(GAME, set_up(GAME, *[starting_warband("reiklanders")] * 2), "even")
        .run(600)
        .summary()["wins"]
    )
    assert wins[0] / sum(wins) == pytest.approx(0.5, abs=0.06)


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
