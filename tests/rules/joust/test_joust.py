import pytest

from rules.engine.commentary import tell
from rules.engine.dice import Dice
from rules.engine.lineups import field_side
from rules.engine.prompts import Report
from rules.errors import IllegalAnswerError
from rules.joust import GAME
from rules.joust.bot import default_bot
from tests.rules.helpers import events, knight, roster, scripted, set_up

MISS = (6, 5)
QUIET_PASS = (MISS, MISS)
HORSE = ("Warhorse",)
RECOVERS = (4, 1)


def joust(*answers, red=None, blue=None, **options):
    """Red (JV 7) rolls first in the odd passes, and Blue (JV 7, the higher Initiative) in the even."""
    red = knight("Red", **{"WS": 4, "equipment": HORSE, **(red or {})})
    blue = knight("Blue", **{"WS": 4, "I": 4, "equipment": HORSE, **(blue or {})})
    setup = set_up(GAME, roster(red, name="Reds"), roster(blue, name="Blues"), **{"knocks": False, **options})
    return scripted(GAME, setup, *answers)


def blows(match):
    return [(strike.result, strike.points) for strike in events(match, "strike")]


def asked(match):
    return match.waiting[0].question, match.waiting[0].side


@pytest.mark.clause("J1")
def test_only_a_game_to_miss_bars_a_knight():
    scarred = knight("Scarred", WS=4, conditions=("old_battle_wound", "horrible_scars"))
    team = roster(knight("Laid up", WS=6, misses=1), scarred, knight("Page", WS=2))
    assert field_side(GAME, team, {}, 2).knights[0].name == "Scarred"
    assert field_side(GAME, roster(knight(misses=1)), {}, 2) is None


@pytest.mark.clause("J3", "C4")
@pytest.mark.parametrize(
    ("traits", "value"),
    [
        ({}, 7),
        ({"S": 4}, 8),
        ({"equipment": ("Warhorse", "Lance", "Double-handed Weapon")}, 7),
        ({"skills": ("mighty blow",)}, 8),
        ({"skills": ("Mighty Blow", "UNSTOPPABLE CHARGE")}, 9),
        ({"equipment": ()}, 6),
        ({"equipment": ("Horse",)}, 6),
        ({"equipment": ("War Horse",)}, 7),
    ],
)
def test_joust_value_is_skill_and_strength(traits, value):
    match = joust((3, 4), MISS, red=traits)
    assert events(match, "strike")[0].value == value
    assert blows(match)[0][0] == ("touch" if value >= 7 else "miss")


@pytest.mark.clause("J4")
def test_the_quicker_knight_rolls_second_and_the_order_alternates_for_six_passes():
    match = joust(*QUIET_PASS * 6)
    assert [each.first for each in events(match, "pass_begun")] == ["0.1", "1.1"] * 3
    assert match.result.length == 6


@pytest.mark.clause("J4")
def test_equal_initiative_is_rolled_off_until_settled():
    assert asked(joust(3, 3, 5, 2, blue={"I": 3})) == ("lance", 1)
    assert asked(joust(2, 5, blue={"I": 3})) == ("lance", 0)


@pytest.mark.clause("J5")
def test_a_two_always_hits_and_a_twelve_always_misses():
    assert blows(joust((1, 1), MISS, red={"WS": 0, "S": 1}))[0] == ("unhorsing", 10)
    assert blows(joust((6, 6), MISS, red={"WS": 10, "S": 10}))[0] == ("miss", 0)


@pytest.mark.clause("J5", "J7")
@pytest.mark.parametrize(
    ("faces", "blow"),
    [
        ((5, 3), ("miss", 0)),
        ((4, 4), ("miss", 0)),
        ((3, 4), ("touch", 1)),
        ((1, 4), ("touch", 1)),
        ((1, 3), ("broken", 3)),
        ((1, 2), ("broken", 3)),
        ((3, 3), ("shattered", 5)),
        ((2, 2), ("shattered", 5)),
        ((1, 1), ("unhorsing", 10)),
    ],
)
def test_only_the_best_result_is_scored(faces, blow):
    assert blows(joust(faces, MISS)) == [blow, ("miss", 0)]


@pytest.mark.clause("J6")
def test_a_knock_strikes_on_a_six_and_the_new_face_stands():
    match = joust((1, 1), 0, 6, 5, 1, 5, 6, 4, knocks=True)
    assert [(knock.die, knock.roll, knock.now) for knock in events(match, "knock")] == [
        (0, 5, None),
        (1, 6, 4),
    ]
    assert [strike.faces for strike in events(match, "strike")] == [(1, 4), (6, 5)]
    assert not events(match, "unhorsed")


@pytest.mark.clause("J6")
def test_the_second_roller_sees_all_earlier_faces_and_may_decline_to_aim():
    match = joust((2, 3), 0, 4, 6, 1, knocks=True)
    assert (*asked(match), match.waiting[0].about) == ("aim", 1, ((1, 3), (4,)))
    assert asked(joust((2, 3), None, 4, None, 6, knocks=True)) == ("lance", 1)


@pytest.mark.clause("J6")
def test_nobody_aims_without_knocks():
    assert "aim" not in [answer.asked for answer in joust(*QUIET_PASS * 6).record().answers]


@pytest.mark.clause("J6")
def test_at_the_table_the_final_faces_are_entered():
    match = joust([3, 3], at_table=True, knocks=True)
    assert isinstance(match.waiting[0], Report)
    with pytest.raises(IllegalAnswerError, match="1 to 6"):
        match.answer(1, [7, 1])
    match.answer(1, [3, 4])
    assert blows(match) == [("shattered", 5), ("touch", 1)]


def test_the_bot_aims_at_a_natural_two_and_leaves_a_miss_alone():
    def aim(faces):
        match = joust(faces, knocks=True)
        return default_bot(match.state, match.waiting[0], Dice(0))

    assert (aim((1, 1)), aim((5, 1)), aim((6, 6))) == (0, 1, None)


@pytest.mark.clause("J7", "J8")
@pytest.mark.parametrize("faces", [((3, 4), (2, 5)), ((1, 3), (2, 2)), ((3, 3), (1, 5))])
def test_tip_to_tip_replaces_lesser_hits(faces):
    assert blows(joust(*faces)) == [("tip_to_tip", 5)] * 2


@pytest.mark.clause("J7")
def test_tip_to_tip_needs_both_to_hit():
    assert blows(joust((3, 4), (3, 4), blue={"WS": 3})) == [("touch", 1), ("miss", 0)]


@pytest.mark.clause("J8", "J10")
def test_two_natural_twos_unhorse_both_and_both_are_resolved():
    match = joust((1, 1), (1, 1), 1, 1)
    assert [each.knight for each in events(match, "stopped")] == ["1.1", "0.1"]
    assert (match.result.scores, match.result.outcomes) == ((10, 10), ("draw", "draw"))


@pytest.mark.clause("J10")
def test_both_blows_land_before_either_injury_is_rolled():
    match = joust((1, 1), (1, 1), 1, 1, (1, 1), (2, 2), war=True)
    assert [(each.knight, each.died) for each in match.result.casualties] == [("1.1", True), ("0.1", False)]


@pytest.mark.clause("J9", "C3")
@pytest.mark.parametrize(
    ("kit", "striker", "needed"),
    [
        ((), {}, 5),
        (("Barding", "Warhorse"), {}, 5),
        (("Light Armor",), {}, 4),
        (("Heavy Armour", "Shield"), {}, 2),
        (("Heavy Armour", "Shield"), {"equipment": ("Lance",)}, 2),
        (("Heavy Armour", "Shield"), {"S": 4}, 3),
        (("Heavy Armour", "Shield"), {"S": 4, "skills": ("Mighty Blow",)}, 4),
    ],
)
def test_the_opponent_saves_as_if_mounted_and_barded(kit, striker, needed):
    def save(face):
        (event,) = events(joust((1, 1), MISS, face, red=striker, blue={"equipment": kit}), "save")
        return event.knight, event.needed, event.saved

    assert save(needed) == ("1.1", needed, True)
    assert save(needed - 1) == ("1.1", needed, False)


@pytest.mark.clause("J9")
def test_a_natural_one_fails_the_best_armour():
    assert joust((1, 1), MISS, 1, blue={"equipment": ("Gromril Armour", "Shield")}).result.length == 1


@pytest.mark.clause("J9", "C4")
def test_a_blow_too_strong_allows_no_save_even_to_the_resilient():
    match = joust((1, 1), MISS, red={"S": 5}, blue={"skills": ("Resilient",)})
    assert (events(match, "save")[0].roll, match.result.length) == (None, 1)


@pytest.mark.clause("J10")
def test_a_saved_knight_rides_on_and_a_failed_one_ends_a_joust_of_peace_unhurt():
    assert joust((1, 1), MISS, 5).result is None
    result = joust((1, 1), (3, 4), 4).result
    assert (result.scores, result.length, result.casualties) == ((10, 1), 1, ())


@pytest.mark.clause("J11")
def test_a_knight_who_had_to_stop_wins_on_points():
    result = joust(MISS, (3, 3), (3, 3), MISS, (1, 1), (3, 4), 1).result
    assert (result.scores, result.outcomes) == ((10, 11), ("loss", "win"))


@pytest.mark.clause("J11")
def test_a_tie_is_a_draw_unless_a_winner_is_needed():
    assert joust(*QUIET_PASS * 6).result.outcomes == ("draw", "draw")
    result = joust(*QUIET_PASS * 7, (3, 4), MISS, needs_winner=True).result
    assert (result.length, result.outcomes) == (8, ("loss", "win"))


@pytest.mark.clause("J11")
def test_a_stopped_tie_goes_to_the_knight_still_mounted_or_to_a_roll_off():
    assert joust((1, 1), (1, 1), 6, 1, needs_winner=True).result.outcomes == ("loss", "win")
    assert joust((1, 1), (1, 1), 1, 1, 5, 2, needs_winner=True).result.outcomes == ("win", "loss")


@pytest.mark.clause("J12")
def test_the_empire_style_adds_one_and_ignores_shields():
    assert blows(joust((5, 3), (4, 4), style="empire")) == [("tip_to_tip", 5)] * 2
    match = joust((1, 1), MISS, 2, style="empire", blue={"equipment": ("Heavy Armour", "Shield")})
    assert (events(match, "save")[0].needed, match.result.casualties) == (3, ())


@pytest.mark.clause("J13")
def test_a_tilean_three_unhorses_if_it_hits():
    match = joust((1, 2), MISS, 4, style="tilean", blue={"equipment": ("Shield",)})
    assert (blows(match)[0], events(match, "save")[0].saved) == (("unhorsing", 10), True)
    assert blows(joust((1, 2), MISS, style="tilean", red={"WS": 1, "S": 1}))[0] == ("miss", 0)
    assert blows(joust((1, 2), (2, 1), style="tilean")) == [("unhorsing", 10)] * 2


@pytest.mark.clause("J14", "C4")
@pytest.mark.parametrize("lance", [(1, 3), (3, 3)])
@pytest.mark.parametrize(
    ("traits", "face", "passed"),
    [
        ({}, 3, True),
        ({}, 4, False),
        ({"skills": ("Resilient",)}, 4, True),
        ({"T": 0}, 1, True),
        ({"T": 7}, 6, False),
    ],
)
def test_a_tilean_broken_or_shattered_lance_tests_toughness(lance, traits, face, passed):
    match = joust(lance, MISS, face, style="tilean", blue=traits)
    assert asked(match) == ("lance" if passed else "save", 1)


@pytest.mark.clause("J14")
def test_the_save_after_a_failed_test_has_no_shield():
    match = joust((3, 3), MISS, 6, 3, style="tilean", blue={"equipment": ("Heavy Armour", "Shield")})
    assert events(match, "save")[0].needed == 3


@pytest.mark.clause("J14")
def test_tip_to_tip_and_other_styles_cause_no_test():
    assert asked(joust((3, 3), (1, 5), style="tilean"))[0] == "lance"
    assert asked(joust((3, 3), MISS, style="empire"))[0] == "lance"


@pytest.mark.clause("J15")
@pytest.mark.parametrize("fall", [((1, 1), MISS, 1), ((3, 3), MISS, 6, 1)])
@pytest.mark.parametrize("rolls", [((1, 1), (2, 6)), ((2, 6), (2, 2))])
def test_tilean_peace_keeps_the_higher_of_two_injury_rolls(fall, rolls):
    (casualty,) = joust(*fall, *rolls, style="tilean").result.casualties
    assert (casualty.knight, casualty.by, casualty.harms[0].result) == ("1.1", "0.1", "chest_wound")


@pytest.mark.clause("J16", "C6")
@pytest.mark.parametrize("style", ["bretonnian", "empire", "tilean"])
def test_war_is_one_roll_on_the_chart_even_for_a_henchman(style):
    result = joust((1, 1), MISS, 1, (1, 3), style=style, war=True, blue={"role": "henchman"}).result
    assert (result.casualties[0].died, result.length) == (True, 1)


@pytest.mark.clause("J16")
def test_a_failed_save_after_a_broken_lance_counts_in_war():
    assert len(joust((1, 3), MISS, 6, 1, RECOVERS, style="tilean", war=True).result.casualties) == 1


@pytest.mark.parametrize(("lot", "style"), [(1, "bretonnian"), (2, "empire"), (3, "tilean")])
def test_a_random_style_is_drawn_by_lot(lot, style):
    assert events(joust(lot, style="random"), "joust_begun")[0].style == style


def test_the_commentary_shows_the_dice():
    match = joust((1, 1), (3, 4), 2, (2, 6), war=True)
    assert [line.text for line in tell(GAME.commentary, match.record())] == [
        "A Joust of War in the Bretonnian style. Red (JV 7) rides for Reds, and Blue (JV 7) rides for Blues.",
        "Pass 1",
        "Red has [1][1] = 2 against JV 7: an unhorsing blow. 10 points, making 10.",
        "Blue has [3][4] = 7 against JV 7: the point skids off for a touch. 1 point, making 1.",
        "Red unhorses Blue!",
        "Blue needs 5+ to save, rolls [2] and fails.",
        "Blue is carried from the lists.",
        "Blue rolls [2][6] for injury. Chest Wound: −1 T.",
        "Final score: Reds 10, Blues 1. Victory to Reds.",
    ]
