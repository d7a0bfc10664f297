"""The bots' verses."""

import re
from collections import Counter

import pytest

from rules.campaign.injuries import CONDITIONS, NAMES
from rules.engine.commentary import tell
from rules.engine.dice import Dice
from rules.engine.driver import play
from rules.knights import Tale
from rules.slam import GAME
from rules.slam.deeds import SMALL_DEEDS
from rules.slam.poetry import compose
from rules.slam.poetry.compose import Composer, short_name
from rules.slam.poetry.drink import HICCUP, slurred, sobered, stumbled, trailed_off
from rules.slam.poetry.facts import standing_facts, tonights_facts
from rules.slam.state import Tavern
from rules.slam.verse import lines_of
from tests.rules.helpers import knight, plain_roster, roster, set_up
from tests.rules.slam.company import DEEDS, MISFORTUNES, contest, repeats

BOOKS = ("BOASTS", "SMALL_BOASTS", "MISFORTUNES", "JIBES", "HECKLES", "OPENINGS", "TOASTS")
POOLS = [compose.INSULTS, *(pool for book in BOOKS for pool in getattr(compose, book).values())]
COUPLETS = [couplet for pool in POOLS for couplet in pool]
LINES = [line for couplet in COUPLETS for line in couplet.lines]
RUDE = re.compile(r"\b(shit|shat\b|shag|piss|slut|twat|crap|fuck|cunt)", re.IGNORECASE)


def tavern_of(speaker, target):
    return Tavern(set_up(GAME, roster(speaker), roster(target, name="Blues")))


def verses(deed=SMALL_DEEDS[0], speaker=None, count=12, **target):
    tavern = tavern_of(speaker or knight("Red"), knight(**{"name": "Blue", **target}))
    return [Composer(tavern, *tavern.floor, Dice(seed)).verse(deed) for seed in range(count)]


def draws_on(verse, pool):
    return bool({sobered(line) for line in lines_of(verse)} & {couplet.mark for couplet in pool})


@pytest.mark.clause("S2", "S10")
@pytest.mark.parametrize("other", ["", "Pip", "Blue"])
@pytest.mark.parametrize("kind", DEEDS)
def test_a_verse_is_eight_lines_that_tell_the_deed_named(kind, other):
    pool = compose.BOASTS[kind] + compose.BOASTS.get(f"{kind}_personal", ())
    for verse in verses(Tale(kind, other), count=4):
        assert len(lines_of(verse)) == 8
        assert draws_on(verse, pool)


@pytest.mark.clause("S10")
@pytest.mark.parametrize("kind", [*MISFORTUNES, *NAMES])
def test_a_verse_mocks_the_targets_real_misfortune(kind):
    for other in ("", "Pip"):
        for verse in verses(misfortunes=(Tale(kind, other),), count=2):
            assert draws_on(verse, compose.MISFORTUNES[kind])


def test_a_tale_names_its_other_party_or_is_thrown_in_his_face():
    assert any("Pip" in verse for verse in verses(Tale("kill", "Pip")))
    for verse in verses(Tale("unhorsing", "Blue"), misfortunes=(Tale("defeat", "Reds"),)):
        assert draws_on(verse, compose.BOASTS["unhorsing_personal"])
        assert draws_on(verse, compose.MISFORTUNES["defeat_personal"])


def test_free_text_and_unknown_kinds_are_quoted():
    for verse in verses(Tale("told", text="slaying a wyrm."), misfortunes=(Tale("eaten_by_bears"),)):
        assert "“slaying a wyrm”" in verse
        assert "“eaten by bears”" in verse


def test_nothing_untrue_is_said_of_a_target_with_no_history():
    target = {"equipment": ("Warhorse", "Heavy Armour"), "xp": 5, "WS": 2}
    true = {"name", "team", "warhorse", "armour", "low_WS", "no_deeds", "no_skills"}
    assert set(standing_facts(knight(**target))) == true
    pools = {**compose.MISFORTUNES, **compose.HECKLES, **compose.JIBES}
    said = verses(count=60, **target)
    assert {fact for fact, pool in pools.items() for verse in said if draws_on(verse, pool)} == true


def test_the_room_sees_who_is_drunk_and_how_a_partner_went_out():
    tavern = Tavern(set_up(GAME, plain_roster("Reds", sobriety=3), plain_roster("Blues"), mode="tag"))
    poet, partner = tavern.teams[0]
    assert tonights_facts(tavern, poet) == ["hung_over", "partner_standing"]
    poet.sobriety, partner.out = 1, "stumbled"
    assert tonights_facts(tavern, poet) == ["hung_over", "sodden", "partner_stumbled"]


def test_every_condition_and_small_deed_has_couplets():
    assert {c for c in CONDITIONS if not c.startswith("blind")} <= set(compose.JIBES)
    assert [deed.kind for deed in SMALL_DEEDS] == list(compose.SMALL_BOASTS)


@pytest.mark.clause("S4")
def test_a_lie_is_worded_like_a_truth():
    truths = [couplet for pool in compose.SMALL_BOASTS.values() for couplet in pool]
    assert all(draws_on(verse, truths) for verse in verses(None))


@pytest.mark.parametrize("name", ["{foe} {0} {", "A\nB\x00C\u2028D", "W" * 5000, "李", "%s $x \\1", ""])
def test_any_name_stays_text_and_leaves_eight_lines(name):
    tales = (Tale("told", name, name), Tale("unhorsing", name), Tale(name))
    poet = knight(name, type=name, deeds=tales, misfortunes=tales, sobriety=1)
    setup = set_up(GAME, roster(poet, name=name), roster(poet, name="Blues"))
    for seed in range(8):
        record = play(GAME, setup, str(seed))
        assert {len(a.value["text"].split("\n")) for a in record.answers if a.asked == "verse"} == {8}
        assert list(tell(GAME.commentary, record))[-1].style == "verdict"


def test_a_name_is_neither_expanded_nor_slurred():
    said = verses(speaker=knight(sobriety=0), name="Sos {me}", count=60)
    assert any("Sos {me}" in verse for verse in said)
    assert not any("Shos" in verse or "Sosh" in verse for verse in said)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Dame Ysolde", "Dame Ysolde"),
        ("Sir Odo of the Weeping Marsh", "Sir Odo"),
        ("Katarina von Essen", "Katarina"),
        ("Brother Anselm", "Anselm"),
        ("Knights of the Lake", "Knights of the Lake"),
    ],
)
def test_a_long_name_is_shortened_to_fit_the_line(name, short):
    assert short_name(name) == short


def test_a_verse_is_drunker_as_sobriety_falls():
    said = [verses(speaker=knight(sobriety=sobriety), count=40) for sobriety in (4, 2, 1, 0)]
    assert [each[0].count(HICCUP) for each in said] == [0, 0, 1, 2]
    slurs = [sum(line not in LINES for verse in each for line in lines_of(verse)) for each in said]
    assert slurs == sorted(set(slurs))
    assert all(draws_on(verse, compose.TOASTS["sodden"] + compose.INSULTS) for verse in said[-1])


def test_no_line_is_in_the_material_twice_and_each_is_known_however_slurred():
    assert [line for line, count in Counter(map(sobered, LINES)).items() if count > 1] == []
    for couplet in COUPLETS:
        assert couplet.mark in map(sobered, slurred(list(couplet.lines), 0, Dice(couplet.mark)))


def test_the_material_uses_known_slots_and_assumes_no_gender():
    assert set().union(*(c.slots for c in COUPLETS)) == {"foe", "team", "type", "me", "other", "text"}
    named = [" ".join(c.lines) for c in COUPLETS if c.slots & {"foe", "other", "me"}]
    # The one "he" is Morr.
    assert len([text for text in named if re.search(r"\b(he|she|him|his|her|sir)\b", text, re.I)]) == 1


def test_neither_drink_nor_a_stumble_makes_a_line_rude():
    dice = Dice(0)
    dice.random = lambda: 0.0
    spoilt = [spoil(line, n) for line in LINES for spoil in (stumbled, trailed_off) for n in range(5)]
    assert [line for line in (*slurred(LINES, 0, dice), *spoilt) if RUDE.search(line)] == []


@pytest.mark.clause("S10")
@pytest.mark.parametrize("histories", [False, True])
@pytest.mark.parametrize(("mode", "sides"), [("duel", 2), ("tag", 2), ("free_for_all", 4)])
def test_no_line_repeats_in_an_ordinary_contest(mode, sides, histories):
    records = [play(GAME, contest(seed, mode, sides, histories=histories), str(seed)) for seed in range(25)]
    assert max(record.result.length for record in records) >= 15
    assert [repeats(record) for record in records] == [0] * 25


def test_a_contest_of_sixty_four_repeats_lines_only_far_apart():
    record = play(GAME, contest(0, "free_for_all", 64, histories=False), "seed")
    last, gaps = {}, []
    for number, event in enumerate(event for event in record.events if event["kind"] == "verse"):
        for line in map(sobered, event["lines"]):
            gaps += [number - last[line]] if line in last else []
            last[line] = number
    assert min(gaps) >= 8
