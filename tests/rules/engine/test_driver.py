from dataclasses import dataclass, replace

import pytest

from rules.engine.commentary import Cast
from rules.engine.dice import Dice, derive_seed
from rules.engine.driver import Match, play, resume
from rules.engine.events import Event
from rules.engine.lineups import Orders, field_side
from rules.engine.prompts import choose, sealed
from rules.engine.record import Record
from rules.engine.result import Result, by_score
from rules.engine.setup import State
from rules.errors import IllegalAnswerError, RecordError, SetupError
from rules.joust import GAME as JOUST
from rules.knights import Role
from rules.rings import GAME as RINGS
from tests.rules.helpers import knight, plain_roster, roster, scripted, set_up

SETUP = set_up(JOUST, plain_roster("Reds"), plain_roster("Blues", I=4))


@dataclass(frozen=True)
class HandsShown(Event):
    hands: tuple


def highest_hand(state):
    hands = yield from sealed(*(choose(state.setup.entrants(side)[0], "hand", (1, 2, 3)) for side in (0, 1)))
    state.emit(HandsShown(hands))
    return Result(hands, by_score(hands), 1)


HANDS = replace(JOUST, key="hands", start=State, play=highest_hand)


def test_sealed_choices_come_in_any_order_and_arrive_together():
    match = Match(HANDS, SETUP)
    match.answer(1, 3)
    assert match.record().events == ()
    with pytest.raises(IllegalAnswerError, match="turn"):
        match.answer(1, 2)
    match = resume(HANDS, match.record())
    match.answer(0, 1)
    assert match.record().events == ({"kind": "hands_shown", "hands": [1, 3]},)
    with pytest.raises(IllegalAnswerError, match="over"):
        match.answer(0, 1)


@pytest.mark.parametrize("faces", [(0, 1), (1, 7), (1,), (1, 2, 3), (True, 2), (1.0, 2), "12"])
def test_impossible_dice_are_refused(faces):
    match = Match(JOUST, SETUP)
    with pytest.raises(IllegalAnswerError, match="2 face"):
        match.answer(0, faces)
    assert match.step == 0


def test_true_is_not_taken_for_the_option_one():
    with pytest.raises(IllegalAnswerError):
        scripted(JOUST, SETUP, (3, 3), True)


def test_a_record_says_who_gave_each_answer():
    assert {answer.by for answer in play(JOUST, SETUP, "1").answers} == {"dice", "bot"}
    assert scripted(JOUST, SETUP, (3, 3)).record().answers[0].by == "person"


def test_resuming_notices_a_changed_target_number_that_no_prompt_shows():
    record = scripted(JOUST, SETUP, (3, 4)).record()
    stronger = set_up(JOUST, plain_roster("Reds", WS=4), plain_roster("Blues", I=4))
    with pytest.raises(RecordError, match="Event 1 differs"):
        resume(JOUST, replace(record, setup=stronger))


def test_resuming_refuses_another_revision_a_stray_answer_or_a_changed_result():
    record = play(JOUST, SETUP, "1")
    with pytest.raises(RecordError, match="revision"):
        resume(replace(JOUST, revision=2), record)
    with pytest.raises(RecordError, match="Answer 1 is to “aim”"):
        resume(JOUST, replace(record, answers=record.answers[1:]))
    with pytest.raises(RecordError, match="result differs"):
        resume(JOUST, replace(record, result=replace(record.result, scores=(99, 0))))


def test_a_damaged_or_newer_record_is_refused():
    stored = play(JOUST, SETUP, "1").as_json()
    with pytest.raises(RecordError, match="format 99"):
        Record.from_json({**stored, "format": 99})
    with pytest.raises(RecordError, match="damaged"):
        Record.from_json({**stored, "lineups": [{}]})


def test_seeds_differ_by_secret_and_by_every_part():
    seeds = [derive_seed(*parts) for parts in (("s", 1, 11), ("s", 11, 1), ("t", 1, 11), ("s", 1, 11, "bot"))]
    assert len(set(seeds)) == 4
    assert Dice(seeds[0]).roll(20) == Dice(seeds[0]).roll(20) != Dice(seeds[1]).roll(20)


def test_the_coachs_order_comes_first_and_the_best_fill_what_is_left():
    team = roster(knight("Poor", WS=2), knight("Hurt", misses=1), knight("Best", WS=6), knight("Fair", WS=4))

    def riders(*numbers):
        lineup = field_side(RINGS, team, {}, 2, Orders([(number, "rider") for number in numbers]))
        return [each.name for each in lineup.knights]

    assert riders() == ["Best", "Fair"]
    assert riders(2, 77, 1) == ["Poor", "Best"]
    assert riders(4, 4, 1, 3) == ["Fair", "Poor"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"style": "dwarven"}, "style must be one of"),
        ({"war": "maybe"}, "true or false"),
        ({"x": 1}, "no option"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(SetupError, match=message):
        JOUST.read_options(options)


def test_namesakes_are_told_apart():
    cast = Cast(
        set_up(RINGS, roster(knight("Bob"), knight("Bob")), roster(knight("Bob"), knight("Al"), name="B"))
    )
    assert [cast[each] for each in ("0.2", "1.1", "1.2")] == ["Bob #2 (Reds)", "Bob (B)", "Al"]


def test_one_of_a_group_with_a_collective_name_is_named_so_that_a_verb_agrees():
    groups = (knight(name, role=Role.HENCHMAN) for name in ("The Rusty Knives", "Spearman"))
    cast = Cast(set_up(RINGS, roster(*groups), roster(knight("The Kid"), name="B")))
    assert [cast[each] for each in ("0.1", "0.2", "1.1")] == [
        "No. 1 of the Rusty Knives",
        "Spearman #2",
        "The Kid",
    ]


def test_a_hero_who_still_has_his_old_groups_name_is_named_as_they_are():
    lads = (knight("The Rusty Knives", role=role) for role in (Role.HERO, Role.HENCHMAN))
    cast = Cast(set_up(RINGS, roster(*lads), roster(knight("Al"), name="B")))
    assert cast["0.1"] == "No. 1 of the Rusty Knives"
