"""The rules of each small game, with scripted dice."""

import pytest

from rules.campaign.income import divide_pot
from rules.campaign.sobriety import hung_over
from rules.engine.dice import Dice
from rules.engine.result import Feat, Outcome
from rules.errors import IllegalAnswerError
from rules.registry import GAMES
from tests.rules.field.balance import between
from tests.rules.helpers import events, knight, roster, scripted, set_up

LOW, HIGH = (1, 1), (6, 6)


def played(key, *answers, first=None, second=None, sides=2, table_form=False):
    """The first side wins the roll-off."""
    setup = between(GAMES[key], [first or {}, second or {}, *[{}] * (sides - 2)], at_table=table_form)
    return scripted(GAMES[key], setup, *["table form"] * table_form, 6, *[1] * (sides - 1), *answers)


def totalling(total):
    return total // 2, total - total // 2


def asked(match):
    return [(prompt.side, prompt.label) for prompt in match.waiting]


def words(match):
    """What a table form asks."""
    return match.waiting[0].about


@pytest.mark.clause("F5")
@pytest.mark.parametrize(("pace", "needed", "points"), [("trot", 9, 2), ("canter", 7, 4), ("gallop", 5, 6)])
def test_a_faster_course_is_harder_and_worth_more(pace, needed, points):
    scores = [
        played("quintain", pace, totalling(n), first={"WS": 4}).state.scores for n in (needed, needed + 1)
    ]
    assert scores == [(points, 0), (0, 0)]


@pytest.mark.clause("F5")
def test_three_courses_are_ridden_in_turn_and_three_strikes_are_a_deed():
    result = played("quintain", *("trot", LOW, 1, "gallop", HIGH) * 3).result
    assert (result.scores, result.length, result.feats) == ((6, 0), 3, (Feat("0.1", "quintain_run"),))


@pytest.mark.clause("F6")
@pytest.mark.parametrize(
    ("quickness", "pace", "face", "score"),
    [(3, "trot", 3, 2), (3, "trot", 4, 1), (3, "gallop", 5, 6), (9, "gallop", 6, 5)],
)
def test_the_sandbag_costs_a_point(quickness, pace, face, score):
    assert played("quintain", pace, LOW, face, first={"I": quickness}).state.scores[0] == score


@pytest.mark.clause("F6", "F3")
@pytest.mark.parametrize(("skill", "lowest"), [(4, [3, 4, 5]), (5, [3, 3, 4])])
def test_the_pencil_needs_a_band_for_each_pace(skill, lowest):
    def strikes(pace, band):
        return played("quintain", pace, band, first={"WS": skill}, table_form=True).state.scores[0] > 0

    paces = ("trot", "canter", "gallop")
    assert [min(band for band in (0, 3, 4, 5, 6) if strikes(pace, band)) for pace in paces] == lowest


@pytest.mark.clause("F7")
@pytest.mark.parametrize(("skill", "distance", "needed"), [(3, 0, 3), (4, 2, 4), (1, 3, 6), (9, 0, 2)])
def test_a_leader_who_hits_is_followed_and_one_who_misses_loses_the_lead(skill, distance, needed):
    hit, miss = (played("tartar", distance, face, first={"BS": skill}) for face in (needed, needed - 1))
    assert (asked(hit), asked(miss)) == ([(1, "javelin 1d6")], [(1, "range")])
    assert events(miss, "javelin")[0].letters == ""


@pytest.mark.clause("F7", "F8")
def test_each_rival_who_misses_takes_letters_by_the_range_until_he_has_spelled_heart():
    match = played("tartar", 0, 6, 1, 6, 3, 6, 1, 1, sides=3)
    assert [each.letters for each in events(match, "javelin") if not each.leads] == ["H", "", "HEART", "HEAR"]
    result = played("tartar", 0, 6, 1, 6, 3, 6, 1, 1, 0, 6, 1, sides=3).result
    assert (result.scores, result.outcomes) == ((7, 0, 1), ("win", "loss", "loss"))
    assert result.feats == (Feat("0.1", "long_javelin"),)


@pytest.mark.clause("F8")
def test_after_forty_leads_the_fewest_letters_win():
    result = played("tartar", 0, 1, 0, 6, 1, *(0, 1) * 38).result
    assert (result.length, result.scores, result.outcomes) == (40, (4, 5), ("loss", "win"))


@pytest.mark.clause("F8", "F3")
def test_a_coin_is_flicked_from_one_to_four_spans_with_a_second_try_for_a_good_shot():
    assert "4 hand-spans, with two tries." in words(played("tartar", 3, first={"BS": 4}, table_form=True))
    assert "1 hand-span." in words(played("tartar", 0, "yes", first={"BS": 4}, table_form=True))
    assert played("tartar", 1, "yes", "no", table_form=True).state.scores == (5, 3)


@pytest.mark.clause("F9")
@pytest.mark.parametrize(
    ("traits", "needed"),
    [
        ({}, 8),
        ({"I": 4, "M": 5}, 6),
        ({"equipment": ("Heavy Armour",)}, 9),
        ({"equipment": ("Ithilmar Armour",), "skills": ("Leap", "Acrobat")}, 6),
        ({"I": 1, "M": 1}, 12),
        ({"I": 10}, 3),
    ],
)
def test_the_cart_is_cleared_by_a_quick_and_light_knight(traits, needed):
    tries = (played("vault", *["pass"] * 6, "try", totalling(n), first=traits) for n in (needed, needed - 1))
    assert [(v.obstacle, v.attempt.made) for m in tries for v in events(m, "vault")] == [
        ("cart", True),
        ("cart", False),
    ]


@pytest.mark.clause("F9", "F10")
def test_three_failures_in_all_put_a_vaulter_out_and_the_highest_obstacle_still_wins():
    hurdle, barrel = ("try", LOW, "pass", "try", HIGH), ("try", LOW, "try", HIGH, "pass")
    match = played("vault", *hurdle, *barrel, "try", LOW, *["pass"] * 5)
    assert [out.knight for out in events(match, "knight_out")] == ["0.1"]
    assert (match.result.scores, match.result.outcomes) == ((5, 4), ("win", "loss"))


@pytest.mark.clause("F10")
def test_at_one_height_the_fewest_failures_win():
    result = played("vault", *["pass"] * 12, "try", LOW, "try", HIGH, "try", HIGH).result
    assert (result.scores, result.outcomes) == ((27, 28), ("loss", "win"))
    assert [feat.kind for feat in result.feats] == ["high_vault"] * 2


@pytest.mark.clause("F10", "F3")
def test_a_coin_is_flipped_over_a_die_for_each_obstacle():
    match = played("vault", "try", "yes", "try", "no", "pass", "try", table_form=True)
    assert (match.state.scores, words(match).endswith("a stack of 2 dice?")) == ((4, 0), True)


@pytest.mark.clause("F11", "C2", "C27")
def test_a_blow_hits_by_skill_and_takes_a_plume_by_strength():
    assert asked(played("baston")) == [(0, "stance"), (1, "stance")]
    sides = {"first": {"WS": 4, "S": 4}, "second": {"S": 2}}
    assert played("baston", "1.1", "0.1", 3, 3, 4, 4, **sides).state.plumes == [3, 2]
    assert played("baston", "1.1", "0.1", 3, 2, 4, 5, **sides).state.plumes == [2, 3]
    assert asked(played("baston", "1.1", "0.1", 2, 3, **sides)) == [(0, "stance"), (1, "stance")]


@pytest.mark.clause("F11")
def test_nobody_guards_twice_running():
    match = played("baston", "guard", "guard", "guard", sides=3)
    with pytest.raises(IllegalAnswerError):
        match.answer(0, "guard")
    assert "guard" in played("baston", "guard", "guard", 1, 1).waiting[0].options


@pytest.mark.clause("F12")
@pytest.mark.parametrize(("faces", "plumes"), [((4, 4, 4), [3, 2]), ((4, 3), [3, 3]), ((3, 4, 4), [2, 3])])
def test_a_guard_must_be_hit_twice_and_returns_a_miss(faces, plumes):
    match = played("baston", "1.1", "guard", *faces)
    assert (match.state.plumes, asked(match)) == (plumes, [(0, "stance")])


@pytest.mark.clause("F11", "F12")
def test_blows_fall_together_and_the_last_crest_wins():
    trade = ("1.1", "0.1", 6, 6, 6, 6)
    assert played("baston", *trade * 3).result.outcomes == ("draw", "draw")
    result = played("baston", *trade * 2, "1.1", "0.1", 6, 6, 1).result
    assert (result.outcomes, result.feats) == (("win", "loss"), (Feat("0.1", "cropped_crest", "1.1"),))


@pytest.mark.clause("F12")
def test_after_twelve_bouts_the_most_plumes_struck_win():
    stances = ("2.1", "0.1", "0.1")
    result = played("baston", *stances, 6, 6, 1, 1, *(*stances, 1, 1, 1) * 11, sides=3).result
    assert (result.length, result.scores, result.outcomes) == (12, (1, 0, 0), ("win", "loss", "loss"))


@pytest.mark.clause("F13", "J3")
@pytest.mark.parametrize(("card", "needed", "honour"), [("shield", 8, 2), ("helmet", 6, 4), ("plume", 4, 10)])
def test_an_aim_lands_by_the_joust_value(card, needed, honour):
    rider = {"WS": 4, "equipment": ("Warhorse",)}
    passes = (played("cards", card, "shield", totalling(n), first=rider) for n in (needed, needed + 1))
    assert [match.state.scores[0] for match in passes] == [2 + honour, 2]


@pytest.mark.clause("F13", "F14")
def test_a_card_is_spent_and_after_six_passes_the_most_honour_wins():
    with pytest.raises(IllegalAnswerError):
        played("cards", "duck", "duck", "duck")
    wide = [each for card in ("shield", "shield", "helmet") for each in (card, card, HIGH, HIGH)]
    result = played("cards", "duck", "duck", "swipe", "swipe", *wide, "plume", "helmet", LOW, HIGH).result
    assert (result.scores, result.outcomes, result.length) == ((10, 0), ("win", "loss"), 6)
    assert result.feats == (Feat("0.1", "lanced_plume", "1.1"),)


@pytest.mark.clause("F14")
@pytest.mark.parametrize(
    ("script", "skill", "score"),
    [
        (("helmet", "duck"), 3, 2),
        (("plume", "duck"), 3, 2),
        (("shield", "duck", LOW), 3, 4),
        (("plume", "swipe", LOW, 3), 3, 2),
        (("shield", "swipe", LOW, 4), 3, 4),
        (("helmet", "swipe", LOW, 6), 9, 6),
    ],
)
def test_a_duck_or_a_swipe_may_save_a_rider_and_costs_him_honour(script, skill, score):
    match = played("cards", *script, second={"WS": skill})
    assert (match.state.scores, asked(match)) == ((score, 1), [(0, "card"), (1, "card")])


@pytest.mark.clause("F14", "F3")
def test_real_cards_are_entered_one_after_the_other():
    assert asked(played("cards", "shield", table_form=True)) == [(1, "card shown")]
    assert played("cards", "shield", "duck", LOW, table_form=True).state.scores == (4, 1)


@pytest.mark.clause("F15")
def test_the_winners_divide_the_pot_and_the_odd_gold_goes_by_lot():
    assert divide_pot(5, [Outcome.LOSS, Outcome.WIN, Outcome.LOSS], Dice(0)) == [-5, 10, -5]
    assert divide_pot(5, [Outcome.DRAW] * 2, Dice(0)) == [0, 0]
    shared = {tuple(divide_pot(5, [Outcome.DRAW, Outcome.LOSS, Outcome.DRAW], Dice(n))) for n in range(20)}
    assert shared == {(3, -5, 2), (2, -5, 3)}


@pytest.mark.clause("F16")
def test_a_catch_is_kept_or_tossed_again_for_double_or_nothing():
    assert [asked(played("knucklebones", first={"I": n})) for n in (3, 9)] == [
        [(0, "toss 5d6")],
        [(0, "toss 8d6")],
    ]
    three, none = (4, 5, 6, 3, 1), (3,) * 5
    turns = (three, "keep", three, "toss", (3, 4), none, three, "toss", (4, 4), three, "keep", three, "keep")
    result = played("knucklebones", *turns).result
    assert (result.scores, result.feats) == ((6, 9), (Feat("1.1", "swept_pot"),))


@pytest.mark.clause("F16", "F3")
def test_real_dice_are_counted_as_they_are_caught():
    assert played("knucklebones", 5, "toss", "yes", 2, "toss", "no", table_form=True).state.scores == (10, 0)
    with pytest.raises(IllegalAnswerError):
        played("knucklebones", 6, table_form=True)


# The first knight sets down a die, the second adds one that cannot fall, and the first topples the third.
TOPPLES = ("stack", "stack", LOW)


@pytest.mark.clause("F17")
def test_a_tower_stands_while_the_roll_and_initiative_beat_its_height_by_three():
    tall = ("stack", "stack", HIGH, "stack", HIGH, "stack")
    stands, falls = (events(played("stacking", *tall, totalling(n)), "stacked")[-1] for n in (5, 4))
    assert [(each.height, each.attempt.made) for each in (stands, falls)] == [(5, True), (5, False)]


@pytest.mark.clause("F17", "S6", "C22")
def test_whoever_topples_it_drinks_two_horns_and_is_the_less_steady_for_them():
    match = played("stacking", *TOPPLES, 10, 10, "stack", (1, 1))
    second_tower = [(each.knight, each.height, each.attempt.made) for each in events(match, "stacked")[3:]]
    assert (match.state.scores, second_tower) == ((2, 4), [("1.1", 1, True), ("0.1", 2, False)])
    assert played("stacking", *TOPPLES, 11, 10).state.scores == (3, 4)


@pytest.mark.clause("F17")
def test_nobody_drinks_twice_running():
    match = played("stacking", "drink", 20, "drink", 1)
    assert (match.state.scores, match.state.height, asked(match)) == ((3, 4), 2, [(0, "stack 2d6")])


@pytest.mark.clause("F17", "C22")
def test_a_hangover_is_taken_off_only_once():
    sides = roster(hung_over(knight(sobriety=2))), roster(knight(), name="Blues")
    match = scripted(GAMES["stacking"], set_up(GAMES["stacking"], *sides), 6, 1, "stack", "stack")
    assert (match.state.scores, match.state.throw.needed) == ((2, 4), 4)


@pytest.mark.clause("F18")
def test_below_no_sobriety_a_knight_is_out_and_the_last_upright_wins():
    result = played("stacking", *TOPPLES, 1, first={"sobriety": 0}).result
    assert (result.outcomes, result.sobriety) == (("loss", "win"), {"0.1": -1, "1.1": 4})


@pytest.mark.clause("F18", "F3")
def test_after_five_real_towers_the_highest_sobriety_wins():
    result = played("stacking", *("stack", "no", 20, 20) * 4, "stack", "no", 20, 1, table_form=True).result
    assert (result.length, result.outcomes, result.sobriety) == (5, ("win", "loss"), {"0.1": 4, "1.1": 3})
