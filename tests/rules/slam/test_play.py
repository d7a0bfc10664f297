"""The rules of the slam, with scripted dice."""

import json

import pytest

from rules.engine.commentary import tell
from rules.engine.driver import Match, play, resume
from rules.engine.record import Record
from rules.engine.result import Feat, Outcome
from rules.errors import IllegalAnswerError, SetupError
from rules.knights import Tale
from rules.slam import GAME
from rules.slam.verse import INVENTION, simulated_verse, timed_verse
from tests.rules.helpers import events, knight, plain_roster, roster, scripted, set_up

REDS_OPEN = (6, 1)
WIN, LOSS = Outcome.WIN, Outcome.LOSS


def lines(count=8, about="a goose"):
    return "\n".join(f"Line {n} is all about {about}" for n in range(1, count + 1))


def typed(deed=0, text=None, seconds=10, began=1):
    return timed_verse(lines(about=deed) if text is None else text, deed, seconds=seconds, began=began)


def turn(deed=0, save=20):
    """A simulated verse that stands, and the horn after it."""
    return simulated_verse(lines(), deed), 20, 1, save


STUMBLE = (simulated_verse(lines(), 7), 1)


def duel(*answers, red=None, blue=None, **settings):
    rosters = roster(knight("Red", **red or {})), roster(knight("Blue", **blue or {}), name="Blues")
    return scripted(GAME, set_up(GAME, *rosters, **settings), *REDS_OPEN, *answers)


def crowd(mode, sides, *answers, **traits):
    setup = set_up(GAME, *(plain_roster(f"Side {n}", 2, **traits) for n in range(sides)), mode=mode)
    return scripted(GAME, setup, 6, *[1] * (sides - 1), *answers)


def outs(match):
    return [(event.knight, event.reason) for event in events(match, "out")]


def asked(match):
    return match.waiting[0].question, match.waiting[0].who


def told(match):
    return [line.text for line in tell(GAME.commentary, match.record())]


@pytest.mark.clause("S1")
def test_the_winner_of_the_roll_off_opens():
    setup = set_up(GAME, plain_roster("Reds"), plain_roster("Blues"))
    assert asked(scripted(GAME, setup, 3, 3, 2, 5)) == ("verse", "1.1")


@pytest.mark.clause("S1")
def test_the_opponent_drinks_the_horn_and_speaks_next():
    match = duel(*turn(save=1))
    assert [(horn.knight, horn.by, horn.sobriety) for horn in events(match, "horn")] == [("1.1", "0.1", 3)]
    assert match.state.poets["0.1"].sobriety == 4
    assert asked(match) == ("verse", "1.1")


@pytest.mark.clause("S2", "S11")
@pytest.mark.parametrize("text", [lines(8), lines(9), lines(8).replace("\n", "\r\n\r\n")])
def test_eight_lines_stand_without_rhyme_and_the_insult_is_taken_on_trust(text):
    assert asked(duel(typed(text=text), 1)) == ("save against poison", "1.1")


@pytest.mark.clause("S2", "S9", "S11")
@pytest.mark.parametrize("text", [lines(7), lines(7) + "\n \n...", ""])
def test_a_verse_short_of_eight_lines_puts_its_speaker_out(text):
    assert outs(duel(typed(text=text))) == [("0.1", "short")]


@pytest.mark.clause("S2", "S9")
def test_a_verse_without_a_deed_puts_its_speaker_out():
    assert outs(duel(typed(None))) == [("0.1", "no_deed")]


@pytest.mark.clause("S3")
def test_a_knight_has_the_deeds_of_his_record_and_eight_small_ones():
    record = (Tale("unhorsing", "Blue"), Tale("told", text="Slew a wyrm"))
    cue = duel(red={"deeds": record}).waiting[0].about
    assert cue.deeds[:2] == record
    assert len(set(cue.deeds)) == len(cue.untold) == 10


@pytest.mark.clause("S3", "S9")
def test_a_deed_may_be_told_once_by_each_knight():
    match = duel(*turn(3), *turn(3))
    assert outs(match) == []
    assert match.waiting[0].about.untold == (0, 1, 2, 4, 5, 6, 7)
    assert outs(duel(*turn(3), *turn(3), typed(3))) == [("0.1", "repeated")]
    assert outs(duel(*turn(3), *turn(3), *turn(3)[:2])) == [("0.1", "repeated")]


@pytest.mark.clause("S3")
def test_typing_the_same_verse_again_repeats_its_deed():
    assert outs(duel(typed(0, lines()), 1, 20, *turn(), typed(1, lines()))) == [("0.1", "repeated")]


@pytest.mark.clause("S4", "S9")
@pytest.mark.parametrize(("leadership", "charisma"), [(7, 10), (9, 14)])
def test_a_liar_is_caught_on_a_roll_above_his_charisma(leadership, charisma):
    assert outs(duel(typed(INVENTION), charisma, red={"Ld": leadership})) == []
    match = duel(typed(INVENTION), charisma + 1, red={"Ld": leadership})
    assert outs(match) == [("0.1", "caught")]
    assert f"[{charisma + 1}] against CHA {charisma}" in told(match)[-4]


@pytest.mark.clause("S4")
def test_the_truth_stands_whatever_the_straight_face_rolls():
    assert outs(duel(typed(0), 20)) == []


@pytest.mark.clause("S4")
def test_a_lie_that_works_shows_in_no_event_state_or_prompt():
    def public(match):
        state = {name: value for name, value in vars(match.state).items() if name != "emit"}
        return state, asked(match), match.waiting[0].label, match.step

    rest = (5, 20)
    for steps in range(len(rest) + 1):
        liar, honest = (duel(typed(deed, lines()), *rest[:steps]) for deed in (INVENTION, 0))
        assert public(liar) == public(honest)
    assert liar.waiting[0].about == honest.waiting[0].about


@pytest.mark.clause("S4")
def test_a_lie_that_worked_is_revealed_at_the_end():
    match = duel(typed(INVENTION), 5, 20, *STUMBLE)
    assert [event.kind for event in match.state.events[-2:]] == ["last_standing", "lie_revealed"]
    assert told(match)[-2] == "It can now be told: Red made up the deed in verse 1, [5] against CHA 10."


@pytest.mark.clause("S5")
@pytest.mark.parametrize(
    ("traits", "sobriety"),
    [
        ({"T": 3}, 4),
        ({"T": 5}, 6),
        ({"T": 1}, 2),
        ({"scores": {"CON": 3}}, 0),
        ({"sobriety": 1}, 1),
        ({"sobriety": 0}, 0),
        ({"sobriety": 9}, 4),
    ],
)
def test_sobriety_starts_at_four_plus_constitution_or_as_he_arrived(traits, sobriety):
    assert events(duel(red=traits), "slam_begun")[0].sobriety == {"0.1": sobriety, "1.1": 4}


@pytest.mark.clause("S6")
@pytest.mark.parametrize(
    ("toughness", "face", "left"), [(3, 11, 4), (3, 10, 3), (5, 9, 6), (5, 8, 5), (2, 12, 3), (2, 11, 2)]
)
def test_a_horn_costs_a_point_unless_the_save_makes_eleven(toughness, face, left):
    assert events(duel(*turn(save=face), blue={"T": toughness}), "horn")[0].sobriety == left


@pytest.mark.clause("S7", "S9", "S11")
@pytest.mark.parametrize(("sobriety", "limit"), [(4, 120), (1, 30), (0, 20)])
def test_the_clock_shrinks_with_sobriety(sobriety, limit):
    red = {"sobriety": sobriety}
    assert events(duel(red=red), "verse_begun")[0].limit == limit
    assert outs(duel(typed(seconds=limit), red=red)) == []
    assert outs(duel(typed(seconds=limit + 0.1), red=red)) == [("0.1", "overran")]


@pytest.mark.clause("S7", "S11")
def test_only_at_no_sobriety_must_he_begin_within_five_seconds():
    assert outs(duel(typed(began=5), red={"sobriety": 0})) == []
    assert outs(duel(typed(began=5.5), red={"sobriety": 0})) == [("0.1", "hesitated")]
    assert outs(duel(typed(began=9), red={"sobriety": 1})) == []


@pytest.mark.clause("S8", "S9")
def test_he_passes_out_below_zero_and_not_at_it():
    assert outs(duel(*turn(save=1), blue={"sobriety": 1})) == []
    match = duel(*turn(save=1), blue={"sobriety": 0})
    assert outs(match) == [("1.1", "passed_out")]
    assert match.result.sobriety == {"0.1": 4, "1.1": -1}
    assert match.result.feats == (Feat("0.1", "outdrinking", "1.1"), Feat("0.1", "slam"))


@pytest.mark.clause("S9")
def test_the_last_one_standing_wins_and_a_failed_speakers_horn_is_not_drunk():
    match = duel(*STUMBLE)
    assert events(match, "horn") == []
    assert (match.result.outcomes, match.result.scores, match.result.length) == ((LOSS, WIN), (0, 1), 1)
    assert match.result.feats == (Feat("1.1", "slam"),)


@pytest.mark.clause("S9", "S11")
@pytest.mark.parametrize("ruling", ["stumbled", "hesitated", "short", "no_deed", "no_insult", "repeated"])
def test_a_judge_at_the_table_reads_the_verse_and_may_put_its_speaker_out(ruling):
    assert len(events(duel(typed(), at_table=True), "verse")[0].lines) == 8
    match = duel(typed(), ruling, at_table=True)
    assert outs(match) == [("0.1", ruling)]
    assert told(match)[-4].startswith("The judge rules against Red")


@pytest.mark.clause("S11")
def test_a_verse_may_go_untyped_only_before_a_judge():
    aloud = timed_verse(None, 0, seconds=30, began=2)
    assert asked(duel(aloud, "stands", 1, at_table=True)) == ("save against poison", "1.1")
    with pytest.raises(IllegalAnswerError, match="Type the verse"):
        duel(aloud)


@pytest.mark.clause("S10")
@pytest.mark.parametrize(("sobriety", "fails_on"), [(6, 1), (4, 1), (3, 3), (2, 5), (1, 7), (0, 9)])
def test_a_simulated_speaker_stumbles_on_a_low_odd_roll_and_stops_short_on_an_even(sobriety, fails_on):
    for face in range(1, 21):
        match = duel(simulated_verse(lines(), 0), face, red={"T": 5, "sobriety": sobriety})
        assert outs(match) == ([("0.1", "stumbled" if face % 2 else "short")] if face <= fails_on else [])


@pytest.mark.clause("S10")
@pytest.mark.parametrize(("face", "heard"), [(1, 8), (3, 6), (5, 4), (2, 6), (4, 4)])
def test_a_failed_verse_breaks_off_in_a_spoilt_line(face, heard):
    *whole, last = told(duel(simulated_verse(lines(), 0), face, red={"sobriety": 0}))[3].split("\n")
    assert whole == lines(heard - 1).split("\n")
    assert last.startswith(f"Line {heard} is")
    assert "goose" not in last


@pytest.mark.clause("S10", "S11")
def test_a_person_faces_the_clock_and_a_bot_the_die_in_one_contest():
    match = duel(typed(seconds=12.5), 1, 20, *STUMBLE)
    assert [event.knight for event in events(match, "timed")] == ["0.1"]
    assert [event.knight for event in events(match, "delivery")] == ["1.1"]
    stored = Record.from_json(json.loads(json.dumps(match.record().as_json())))
    assert resume(GAME, stored).result == match.result


@pytest.mark.clause("S11")
@pytest.mark.parametrize(
    "change",
    [
        *({"deed": deed} for deed in (8, -1, True, 1.0, "0", [0], {})),
        *({"seconds": seconds} for seconds in (-1, 0.5, "9", None, True, float("nan"), 10**400)),
        *({"text": text} for text in (7, ["a"] * 8, "a" * 2001, "a\n" * 33, "a\x00", "\x1b[2J", "\ud800")),
        {"began": -1},
        {"extra": 1},
    ],
)
def test_a_malformed_verse_is_refused_and_puts_nobody_out(change):
    match = duel()
    before = match.record()
    with pytest.raises(IllegalAnswerError):
        match.answer(0, typed() | change)
    assert match.record() == before


def test_a_title_names_the_mode_as_people_say_it():
    titles = [GAME.title({"mode": mode}) for mode in ("duel", "free_for_all", "tag")]
    assert titles == [f"Drunk poetry slam{note}" for note in ("", " (free-for-all)", " (tag teams)")]


@pytest.mark.clause("S12")
def test_in_a_free_for_all_the_speaker_picks_who_drinks_and_turns_go_round():
    assert crowd("free_for_all", 3).waiting[0].options == ["1.1", "2.1"]
    match = crowd("free_for_all", 3, "2.1", *turn())
    assert [horn.knight for horn in events(match, "horn")] == ["2.1"]
    assert asked(match) == ("drinker", "1.1")


@pytest.mark.clause("S12")
def test_a_side_scores_the_opponents_that_it_outlasted():
    answers = ("1.1", *turn(save=1), "0.1", *STUMBLE, *STUMBLE)
    match = crowd("free_for_all", 4, *answers, sobriety=0)
    assert outs(match) == [("1.1", "passed_out"), ("2.1", "stumbled"), ("3.1", "stumbled")]
    assert (match.result.scores, match.result.outcomes) == ((3, 0, 1, 2), (WIN, LOSS, LOSS, LOSS))


@pytest.mark.clause("S12")
def test_a_tag_team_may_swap_before_its_verse_and_whoever_spoke_drinks_next():
    match = crowd("tag", 2, "0.2", *turn(), "1.1", *turn())
    assert [(tag.knight, tag.forced) for tag in events(match, "tagged_in")] == [("0.2", False)]
    assert [horn.knight for horn in events(match, "horn")] == ["1.1", "0.2"]


@pytest.mark.clause("S12")
def test_a_tag_team_is_out_only_when_both_are():
    match = crowd("tag", 2, "0.1", *STUMBLE, "1.1", *STUMBLE, *turn(), *STUMBLE)
    assert [knight for knight, _ in outs(match)] == ["0.1", "1.1", "1.2"]
    assert (match.result.scores, match.result.outcomes) == ((2, 1), (WIN, LOSS))
    assert match.result.feats == (Feat("0.1", "slam"), Feat("0.2", "slam"))


@pytest.mark.clause("S12")
@pytest.mark.parametrize(
    ("mode", "sides", "size"), [("duel", 3, 1), ("tag", 3, 2), ("tag", 2, 1), ("free_for_all", 65, 1)]
)
def test_a_mode_refuses_the_wrong_numbers(mode, sides, size):
    with pytest.raises(SetupError):
        set_up(GAME, *(plain_roster(f"Side {n}", size) for n in range(sides)), mode=mode)


@pytest.mark.clause("S13")
def test_real_mead_has_no_sobriety_no_save_and_two_minutes_a_verse():
    slow = typed(seconds=120, began=60)
    match = duel(slow, "stands", 1, "drank", typed(seconds=121), red={"sobriety": 0}, real_mead=True)
    assert [(begun.sobriety, begun.limit) for begun in events(match, "verse_begun")] == [(None, 120)] * 2
    assert events(match, "horn")[0].roll is None
    assert outs(match) == [("1.1", "overran")]
    assert match.result.sobriety == {}
    assert not [line for line in told(match) if "SV" in line or "None" in line]


@pytest.mark.clause("S13")
@pytest.mark.parametrize(
    ("ruling", "feats"), [("passed_out", ["outdrinking", "slam"]), ("yielded", ["slam"])]
)
def test_with_real_mead_the_judge_records_who_goes_out_at_the_horn(ruling, feats):
    match = duel(typed(), "stands", 1, ruling, real_mead=True)
    assert outs(match) == [("1.1", ruling)]
    assert [feat.kind for feat in match.result.feats] == feats


@pytest.mark.clause("S13")
def test_real_mead_cannot_be_simulated():
    setup = set_up(GAME, plain_roster("Reds"), plain_roster("Blues"), real_mead=True)
    with pytest.raises(SetupError, match="cannot be simulated"):
        play(GAME, setup, "seed")
    with pytest.raises(IllegalAnswerError, match="person"):
        duel(simulated_verse(lines(), 0), real_mead=True)
    assert Match(GAME, setup).state.judged
