from rules.engine.driver import play
from rules.knights import Tale, whom
from rules.slam import GAME
from rules.slam.poetry.boasts import BOASTS
from rules.slam.poetry.drink import sobered, stumbled, trailed_off
from tests.rules.helpers import knight, roster, set_up


def says_it_to_his_face(victims_team):
    odo = knight("Odo", deeds=(Tale("unhorsing", "Warrior", whom=whom(victims_team, 1)),))
    setup = set_up(GAME, roster(odo), roster(knight("Warrior"), name="Blues"))
    events = [event for seed in "1234" for event in play(GAME, setup, seed).events]
    heard = {sobered(line) for event in events for line in event.get("lines", ()) if event["kind"] == "verse"}
    return any(couplet.mark in heard for couplet in BOASTS["unhorsing_personal"])


def test_a_poet_does_not_mistake_a_namesake_for_his_victim():
    assert (says_it_to_his_face("Blues"), says_it_to_his_face("Greens")) == (True, False)


def test_a_broken_line_leaves_no_quotation_open():
    line = "They say, “stay close to the ground and the wall”."
    assert "“" not in stumbled(line, 0) + trailed_off(line, 0)
