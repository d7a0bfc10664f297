"""The moves and odds that coaches are shown, against the real play code."""

import json
from itertools import product

import pytest

from rules.engine.commentary import Cast
from rules.engine.dice import Dice
from rules.engine.plain import frozen
from rules.engine.prompts import Roll
from rules.errors import IllegalAnswerError
from rules.hexball.guide import GUIDE
from rules.hexball.hexes import ring
from rules.hexball.state import Restart
from tests.rules.hexball.boards import (
    CLEAN,
    DODGE,
    DONE,
    END_TURN,
    FAST,
    ID,
    NORMAL,
    QUICK,
    Board,
    act,
    hexball,
    run_down,
)

TRAITS = {"a": {"BS": 4, "M": 5}, "b": {"M": 3}, "t": {"WS": 4, "S": 5}, "u": {"M": 5}}
SETUP = hexball(TRAITS)
CAST = Cast(SETUP)
ATTACK = """
    40 . . . . . . . . . . . . . .
    43 . . . . . . . . . . A . . .
    45 . . . . . . . t . . . . . .
    48 . . . . . . . . . . b . . .
    49 . . . . . . . . . . . . u .
    53 . . v . . . . . . . . . . .
"""
LOOSE = """
    28 a . . . . b
    30 . . . *
    35 . t . . u
"""
TRIES = 1500


def attack(*answers, pace=FAST):
    return Board(ATTACK, setup=SETUP).play(pace, *[1] * (pace != QUICK), *answers)


def loose(*answers):
    return Board(LOOSE, setup=SETUP).play(QUICK, *answers)


def ask(board, narrow=None):
    if isinstance(board.prompt, Roll):
        return GUIDE.of_roll(board.pitch, board.prompt, CAST)
    return GUIDE.ask(board.pitch, board.prompt, CAST, narrow)


def odds(board, answer):
    move = GUIDE.of_answer(board.pitch, board.prompt, CAST, board.prompt.accept(answer))
    return {each.outcome: each.chance for each in move.odds}


def hoped(board, answer):
    return next(iter(odds(board, answer).values()))


def likeliest(board):
    """The whole answer with the best odds, as a keen opponent would pick it; of equals, the furthest on."""
    moves = [move for move in ask(board).moves if move.odds and move.narrow is None]
    return max(reversed(moves), key=lambda move: move.odds[0].chance).answer


def sampled(start, *happenings):
    """How often each thing happens before the next turn, if all tackle cleanly and send their likeliest."""
    dice, counts, decided = Dice(1), [0] * len(happenings), {}
    for _ in range(TRIES):
        board = start()
        while board.prompt and board.prompt.question not in ("turn", "place", "thrower"):
            prompt, pitch = board.prompt, board.pitch
            if isinstance(prompt, Roll):
                board.play(dice.roll(prompt.count, prompt.sides))
                continue
            key = (prompt.question, pitch.ball, *(each.at for each in pitch.players.values()))
            if key not in decided:
                fixed = {"foul dice": CLEAN, "dodge or pass": DODGE}
                decided[key] = fixed[key[0]] if key[0] in fixed else likeliest(board)
            board.play(decided[key])
        counts = [count + bool(happens(board)) for count, happens in zip(counts, happenings, strict=True)]
    return [about(count / TRIES) for count in counts]


def about(share):
    """Within three standard errors."""
    return pytest.approx(share, abs=3 * (max(share * (1 - share), 0.001) / TRIES) ** 0.5)


def held(*hows, side=0):
    def happens(board):
        tries = [each for each in board.events("catch_tried") if each.how in hows]
        return tries and tries[0].held and tries[0].player.startswith(str(side))

    return happens


def landed_out(board):
    flights = board.events("ball_loose")
    return flights and flights[0].how == "lands" and not board.pitch.ground.on_pitch(flights[0].to)


def tackled(board):
    return board.events("tackle_table")


@pytest.mark.parametrize(("action", "at"), [("kick", (24, 49)), ("throw", (23, 47)), ("throw", (26, 47))])
def test_a_throw_or_kick_is_caught_intercepted_and_lost_as_often_as_stated(action, at):
    stated = odds(attack(), act(action, at=at))
    caught, stolen, out = sampled(
        lambda: attack(act(action, at=at)), held("catch"), held("interception", side=1), landed_out
    )
    assert next(iter(stated.values())) == caught
    assert stated.get("Their best-placed player intercepts", 0) == stolen
    assert stated.get("It lands out of bounds", 0) == out


def test_a_pass_is_caught_and_a_dodge_succeeds_as_often_as_stated():
    met = (run_down(22, 44, 47), act("tackle", "t", (22, 46)))
    passing = act("pass", at=(21, 47))
    assert [hoped(attack(*met), passing)] == sampled(lambda: attack(*met, passing), held("catch"))
    assert [1 - hoped(attack(*met), DODGE)] == sampled(lambda: attack(*met), tackled)


def test_a_kick_at_goal_scores_as_often_as_stated():
    shot = act("field goal", at=(18, 50))
    assert [hoped(attack(), shot)] == sampled(lambda: attack(shot), lambda board: board.events("field_goal"))


def test_a_try_is_scored_as_often_as_stated_against_the_best_defence():
    run = run_down(22, 44, 51)
    best = max(
        (move for move in ask(attack(run), {"action": "tackle", "player": ID["t"]}).moves),
        key=lambda move: move.odds[0].chance,
    )
    against_t, against_u = (
        sampled(lambda reaction=reaction: attack(run, reaction), lambda board: board.events("try"))[0]
        for reaction in (best.answer, likeliest(attack(run)))
    )
    assert hoped(attack(), run) == min(against_t, against_u, key=lambda share: share.expected)


def test_a_race_for_the_ball_is_won_as_often_as_either_side_is_told():
    going = act("pick up", "a")
    (won,) = sampled(lambda: loose(going), lambda board: board.pitch.carrier.side == 0)
    assert hoped(loose(), going) == won
    assert 1 - hoped(loose(going), likeliest(loose(going))) == won


def test_a_dirty_tackle_ends_as_often_as_stated():
    def start(*answers):
        return Board(ATTACK, setup=SETUP, initiative=1).play(QUICK, act("tackle", "v"), *answers)

    def fouled(least, most):
        return lambda board: least <= board.events("foul")[0].margin.sixes <= most

    made, penalty, yellow, red, _ = odds(start(), 8).values()
    assert [made, penalty, yellow, red] == sampled(
        lambda: start(8),
        lambda board: board.events("standing_tackle")[0].made and fouled(0, 0)(board),
        *(fouled(*each) for each in ((1, 1), (2, 2), (3, 8))),
    )


def kick_off(*answers):
    board = Board("10 a\n45 t u", setup=SETUP, restart=Restart("kick-off", 0, (15, 30)))
    return board.play(*answers)


def test_a_kick_off_is_caught_and_goes_out_as_often_as_stated():
    placed = (act("place", "t", (9, 44)), act("place with ball", "a", (12, 20)), act("place", "u", (20, 50)))
    kick = act("kick", at=(8, 42))
    _, caught, out = odds(kick_off(*placed), kick).values()
    assert [caught, out] == sampled(lambda: kick_off(*placed, kick), held("catch", side=1), landed_out)


def test_the_odds_of_an_opposed_roll_follow_it_from_the_choice_to_the_last_dice():
    board = attack(run_down(22, 44, 47))
    tackle = act("tackle", "t", (22, 47))
    chance = hoped(board, tackle)
    board.play(tackle, DODGE, CLEAN)
    assert ask(board).odds[0].chance == pytest.approx(chance)
    dice, dodges = board.prompt.count, 0.0
    for faces in product((6, 1), repeat=dice):
        after = attack(run_down(22, 44, 47), tackle, DODGE, CLEAN, faces)
        dodges += 5 ** faces.count(1) / 6**dice * ask(after).odds[0].chance
    assert dodges == pytest.approx(1 - chance)


def test_a_scorekeeper_is_asked_for_the_sixes_and_no_bot_answers_for_him():
    board = Board(ATTACK, setup=hexball(TRAITS, at_table=True)).play(QUICK, act("field goal", at=(15, 50)))
    question = ask(board)
    assert question.text == "A rolls 11 dice for the kick at goal. How many sixes came up?"
    assert question.odds[0].chance == hoped(attack(), act("field goal", at=(15, 50)))
    assert GUIDE.actors(board.pitch, board.prompt, 0) == []


@pytest.mark.parametrize("pace", [FAST, QUICK])
def test_a_run_is_as_risky_as_the_likeliest_tackle_that_it_allows(pace):
    runs = [move for move in ask(attack(pace=pace), {"action": "run"}).moves if move.answer]
    for move in Dice(1).shuffled(each for each in runs if "try" not in each.label)[:25]:
        board = attack(move.answer, pace=pace)
        assert move.odds[0].chance == pytest.approx(1 - hoped(board, likeliest(board)))


def test_no_route_is_safer_than_the_one_offered():
    board = attack(pace=QUICK)
    offered = {tuple(m.cell): m.odds[0].chance for m in ask(board, {"action": "run"}).moves if m.answer}
    routes, safest = [()], {}
    for _ in range(5):
        grown = ((*route, at) for route in routes for at in ring(route[-1] if route else board["a"].at, 1))
        routes = [route for route in grown if board.refusal({"action": "run", "route": route}) is None]
        for route in routes[:: 1 + len(routes) // 600]:
            safest[route[-1]] = max(safest.get(route[-1], 0), hoped(board, {"action": "run", "route": route}))
    assert len(safest) > 60
    assert not [at for at, chance in safest.items() if chance > offered[at] + 1e-12]


def whole_answers(board, narrow=None):
    """All that can be reached without tracing a route. A far hex counts once it can be picked."""
    found = set()
    for move in ask(board, narrow).moves:
        if move.narrow is None:
            found.add(json.dumps(move.answer, sort_keys=True))
        elif "route" not in move.narrow and "around" not in move.narrow:
            found |= whole_answers(board, move.narrow)
        elif "around" in move.narrow:
            found.add(json.dumps({"action": move.narrow["action"], "at": move.cell}, sort_keys=True))
    return found


@pytest.mark.parametrize(
    "board",
    [
        kick_off,
        lambda: attack(pace=QUICK),
        lambda: attack(pace=NORMAL),
        lambda: attack(act("move", "b", (22, 51)), pace=NORMAL),
        lambda: attack(run_down(22, 44, 47)),
        lambda: attack(run_down(22, 44, 47), act("tackle", "t", (22, 46))),
        lambda: attack(act("throw", at=(24, 49))),
    ],
    ids=["place", "action", "move", "reply", "tackle run", "dodge or pass", "intercept"],
)
def test_every_legal_answer_can_be_reached(board):
    board = board()
    hexes = [{"at": list(at)} for at in board.pitch.ground.hexes()]
    answers = [
        {"action": action, **named, **aimed}
        for action, offer in board.prompt.about.offers.items()
        for named in [{"player": each} for each in offer.players] or [{}]
        for aimed in (hexes if offer.aim else [{}])
    ]
    legal = {json.dumps(each, sort_keys=True) for each in answers if board.prompt.check(frozen(each)) is None}
    assert {each for each in whole_answers(board) if "route" not in each} == legal


@pytest.mark.parametrize("action", ["run", "throw", "kick"])
def test_a_far_hex_is_offered_with_its_odds_once_it_is_picked(action):
    board = attack()
    for far in Dice(1).shuffled(ask(board, {"action": action, "anywhere": True}).moves)[:5]:
        (move,) = (each for each in ask(board, far.narrow).moves if each.cell == far.cell)
        assert {each.outcome: each.chance for each in move.odds} == odds(board, move.answer)


def test_any_route_can_be_traced_by_hand():
    board, narrow = attack(pace=QUICK), {"action": "run", "route": []}
    route = [[23, 43], [24, 43], [24, 44], [23, 44], [22, 44], [21, 43]]
    for at in route:
        (move,) = (each for each in ask(board, narrow).moves if each.cell == at)
        narrow = move.narrow
    assert move.answer == {"action": "run", "route": route}


@pytest.mark.parametrize(
    "narrow",
    [
        {"action": "end turn"},
        {"action": "run", "player": ID["a"]},
        {"action": "run", "anywhere": 1},
        {"action": "run", "around": [22, 54]},
        {"action": "run", "route": [[22, 45]]},
        {"action": "run", "route": [[22, 44]] * 100_000},
        {"action": "run", "route": run_down(22, 44, 51)["route"]},
        {"action": "kick", "route": []},
        {"action": "kick", "around": [22, 43]},
        {"action": "kick", "around": [10**9, True]},
        {"action": "kick", "around": [5, 5], "anywhere": True},
        {"action": "field goal", "anywhere": True},
    ],
)
def test_a_narrowing_that_is_nearly_right_is_refused(narrow):
    with pytest.raises(IllegalAnswerError):
        ask(attack(), narrow)


@pytest.mark.parametrize("name", ["Standard", "Flat line", "Wedge", "Deep"])
def test_a_ready_formation_places_both_sides_whole(name):
    board = Board("10 a b c d e f g\n45 t u v w x y z", setup=SETUP, restart=Restart("kick-off", 0, (15, 30)))
    for _ in range(14):
        board.play(next(move.answer for move in ask(board).moves if move.label.startswith(name)))
    assert board.asks == ("kick-off", 0)


def test_a_player_handed_to_the_bot_acts_when_it_would_pick_him_and_only_all_together_decline():
    def actors(board, answer):
        return GUIDE.actors(board.pitch, board.prompt, answer)

    reacting = attack(run_down(22, 44, 47))
    assert actors(reacting, act("tackle", "u", (22, 47))) == [ID["u"]]
    assert actors(reacting, DONE) == [ID["t"], ID["u"], ID["v"]]
    assert actors(loose(act("pick up", "a")), "nobody") == [ID["t"], ID["u"]]
    assert actors(attack(), END_TURN) == actors(attack(), act("kick", at=(5, 5))) == [ID["a"]]
    assert actors(Board(ATTACK), QUICK) == []


def test_a_coach_is_warned_of_the_clock_and_of_losing_the_initiative():
    late = Board(ATTACK, setup=SETUP, clock=35)
    played = [not Board(ATTACK, clock=35).play(NORMAL, face).ended for face in (1, 2, 3)]
    assert hoped(late, NORMAL) == sum(played) / 3 < 1
    for lead, label in ((0, "End the turn"), (5, "End the turn, and lose the initiative")):
        board = Board(ATTACK, setup=SETUP)
        board.pitch.scores[0] = lead
        board.play(NORMAL, 1, DONE, DONE, run_down(22, 44, 44), DONE)
        assert ask(board).moves[-1].label == label
        assert board.play(END_TURN).pitch.initiative == bool(lead)
