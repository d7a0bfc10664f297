"""What the small games have in common."""

from dataclasses import replace

import pytest

from rules.engine.commentary import Cast, tell
from rules.engine.consistency import check_against_events
from rules.engine.driver import play
from rules.engine.lineups import friendly
from rules.engine.result import by_score
from rules.errors import SetupError
from rules.field.throws import two_dice_under
from rules.registry import GAMES
from tests.rules.field.balance import BETTER, answers_of_default_bot, between, share
from tests.rules.helpers import events, knight, roster, scripted, set_up
from tests.rules.test_contract import any_setup, finished

MISSES = ("gallop", (6, 6))
QUINTAIN = GAMES["quintain"]


@pytest.fixture(params=BETTER)
def game(request):
    return GAMES[request.param]


@pytest.mark.clause("F1")
def test_one_fit_knight_plays_for_each_of_two_to_eight_sides(game):
    team = roster(knight("Hurt", misses=1, **BETTER[game.key]), knight(), knight("Best", **BETTER[game.key]))
    most = 2 if game.key == "cards" else 8
    setup = friendly(game, [team] * most, {})
    assert [each.name for lineup in setup.lineups for each in lineup.knights] == ["Best"] * most
    assert (game.full_game, play(game, setup, "1").result.casualties) == (False, ())
    with pytest.raises(SetupError, match="sides"):
        friendly(game, [team] * (most + 1), {})


@pytest.mark.clause("F1")
def test_a_roll_off_sets_the_order_and_level_sides_draw_unless_a_winner_is_needed():
    setup, script = between(QUINTAIN, [{}] * 3), (2, 5, 3, *MISSES * 9)
    match = scripted(QUINTAIN, setup, *script)
    assert [course.knight for course in events(match, "course")] == ["1.1", "2.1", "0.1"] * 3
    assert match.result.outcomes == ("draw",) * 3
    decided = scripted(QUINTAIN, replace(setup, needs_winner=True), *script, 1, 2, 6)
    assert decided.result.outcomes == ("loss", "loss", "win")


@pytest.mark.clause("F2")
@pytest.mark.parametrize(
    ("skill", "pace", "faces", "made"), [(0, "gallop", (1, 1), True), (10, "trot", (6, 6), False)]
)
def test_a_two_always_succeeds_and_a_twelve_always_fails(skill, pace, faces, made):
    match = scripted(QUINTAIN, between(QUINTAIN, [{"WS": skill}, {}]), 6, 1, pace, faces)
    assert events(match, "course")[0].attempt.made == made
    assert [two_dice_under(value).chance for value in (-3, 7, 15)] == [1 / 36, 21 / 36, 35 / 36]


@pytest.mark.clause("F3")
def test_people_at_a_table_choose_between_dice_and_the_table_form():
    sides = roster(knight(), npc=True), roster(knight(), name="Blues")
    setup = set_up(QUINTAIN, *sides, at_table=True)
    assert [(each.question, each.side) for each in scripted(QUINTAIN, setup).waiting] == [
        ("how it is played", 1)
    ]
    for way, asked in ("dice", "strike 2d6"), ("table form", "pencil"):
        assert scripted(QUINTAIN, setup, way, 6, 1, "trot").waiting[0].label == asked
    assert scripted(QUINTAIN, replace(setup, at_table=False)).waiting[0].question == "roll-off"


def test_the_scores_give_the_outcome_and_are_those_that_the_events_tell(game):
    for seed in range(12):
        record = finished(game, any_setup(game, seed, at_table=seed % 2 == 0), seed).record()
        check_against_events(game.commentary, record)
        assert min(record.result.scores) >= 0
        assert record.result.outcomes == by_score(record.result.scores)
        assert {feat.kind for feat in record.result.feats} <= {deed.key for deed in game.deeds}


def test_a_throw_is_asked_with_its_odds_and_told_with_its_dice():
    setup = between(QUINTAIN, [{}, {}])
    match = scripted(QUINTAIN, setup, 6, 1, "canter")
    asked = QUINTAIN.guide.of_roll(match.state, match.waiting[0], Cast(setup))
    assert asked.text == "Knight 0 rides at the shield at a canter, needing 6 or less."
    assert asked.odds[0].chance == 15 / 36
    match.answer(0, (2, 4))
    assert list(tell(QUINTAIN.commentary, match.record()))[-1].text == (
        "Knight 0 comes on at a canter and rolls [2][4], needing 6 or less. The shield rings, for 4 points."
    )


@pytest.mark.slow
@pytest.mark.clause("F4")
def test_the_better_knight_wins_and_no_fixed_choice_beats_the_bot_which_uses_them_all(game):
    assert share(game, [BETTER[game.key], {}], 200) > 0.57
    fixed = set(game.bots) - {"default"}
    # Some are level with the bot, so this allows for chance. The pages of rules have the finer figures.
    assert {bot for bot in fixed if share(game, [{}, {}], 1000, bot) > 0.54} == set()
    assert set(answers_of_default_bot(game, 15)) == {bot.removeprefix("range_") for bot in fixed}
