"""Knights, set-ups and scripted dice for the rules' tests."""

from dataclasses import replace

from rules.catalogue.arming import armed
from rules.catalogue.lists import Catalogue, WarbandList
from rules.engine.driver import Match
from rules.engine.lineups import friendly
from rules.engine.prompts import Roll
from rules.knights import Knight, Roster
from rules.profiles import CHARACTERISTICS, PLAIN_HUMAN

CATALOGUE, NO_LIST = Catalogue(), WarbandList()


def knight(name="Sir Plain", number=1, **traits):
    """A plain human, but for the traits given: knight(WS=5, skills=("Mighty Blow",))."""
    values = {key: traits.pop(key) for key in CHARACTERISTICS if key in traits}
    return Knight(number, name, PLAIN_HUMAN._replace(**values), **traits)


def roster(*knights, name="Reds", **traits):
    return Roster(name, tuple(replace(each, number=n) for n, each in enumerate(knights, 1)), **traits)


def plain_roster(name, size=7, **traits):
    return roster(*(knight(f"{name} {n}", **traits) for n in range(1, size + 1)), name=name)


def set_up(game, *rosters, needs_winner=False, at_table=False, grudge=False, **options):
    armies = (CATALOGUE.find(each.warband) or NO_LIST for each in rosters)
    setup = armed(game, friendly(game, rosters, options), armies, {})
    return replace(setup, needs_winner=needs_winner, at_table=at_table, grudge=grudge)


def _as_answer(prompt, value):
    return (value,) if isinstance(prompt, Roll) and isinstance(value, int) else value


def scripted(game, setup, *answers):
    """A match that has been given these answers in turn. One die may be written as a number."""
    match = Match(game, setup)
    for value in answers:
        assert match.waiting, f"the match ended before the answer {value!r}"
        prompt = match.waiting[0]
        match.answer(prompt.side, _as_answer(prompt, value))
    return match


def run(procedure, *answers):
    """What a procedure returns on exactly these answers."""
    left = list(answers)
    try:
        prompt = next(procedure)
        while True:
            assert left, f"no answer is scripted for {prompt}"
            prompt = procedure.send(prompt.accept(_as_answer(prompt, left.pop(0))))
    except StopIteration as stop:
        returned = stop.value
    assert not left, f"these answers were not asked for: {left}"
    return returned


def events(match_or_state, kind):
    state = getattr(match_or_state, "state", match_or_state)
    return [event for event in state.events if event.kind == kind]
