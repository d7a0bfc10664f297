"""Telling a match from its stored events. Nothing here runs a rule, so old records stay readable."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.engine.plain import JsonObject
from rules.engine.record import Record
from rules.engine.result import Outcome, Result
from rules.engine.setup import Setup
from rules.knights import Role


class Cast:
    """The names in a match. Namesakes are told apart by team and number, and henchmen always numbered."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.teams = [lineup.name for lineup in setup.lineups]
        entrants = [entrant for side in range(len(self.teams)) for entrant in setup.entrants(side)]
        in_match = Counter(entrant.knight.name for entrant in entrants)
        in_side = Counter((entrant.side, entrant.knight.name) for entrant in entrants)
        groups = {(each.side, each.knight.name) for each in entrants if each.knight.role == Role.HENCHMAN}
        self._names = {}
        for entrant in entrants:
            name = entrant.knight.name
            namesakes = in_side[entrant.side, name]
            henchman, number = entrant.knight.role == Role.HENCHMAN, entrant.knight.number
            team = f" ({self.teams[entrant.side]})" if in_match[name] > namesakes else ""
            if (entrant.side, name) in groups and name.startswith("The "):
                # That names his whole group, even if he is a hero now, and would not suit a verb for one.
                name = f"No. {number} of the {name.removeprefix('The ')}"
            elif henchman or namesakes > 1:
                name = f"{name} #{number}"
            self._names[entrant.id] = name + team

    def __getitem__(self, entrant: str) -> str:
        return self._names[entrant]


# A narrator gives the words for one stored event, or "" to pass over it.
Narrator = Callable[[JsonObject, Cast], str]


@dataclass(frozen=True)
class Commentary:
    """A narrator for each kind of event, and a style for some: heading, highlight, aside or verse."""

    narrators: Mapping[str, Narrator]
    styles: Mapping[str, str]


@dataclass(frozen=True)
class Line:
    """`event` is the index of the event told, or None for a line about the line-ups or the result."""

    text: str
    style: str
    event: int | None


def show_dice(faces: Iterable[int]) -> str:
    return "".join(f"[{face}]" for face in faces)


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def group_name(name: str, models: int) -> str:
    return f"{name} × {models}" if models > 1 else name


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _roll_off(event: JsonObject, cast: Cast) -> str:
    rolls = zip(event["sides"], event["faces"], strict=True)
    shown = ", ".join(f"{cast.teams[side]} [{face}]" for side, face in rolls)
    verdict = "A tie: again!" if event["winner"] is None else f"It goes to {cast.teams[event['winner']]}."
    return f"A roll-off for {event['prize']}: {shown}. {verdict}"


def tell_verdict(result: Result, cast: Cast) -> str:
    scores = ", ".join(f"{team} {score}" for team, score in zip(cast.teams, result.scores, strict=True))
    winners = [team for team, end in zip(cast.teams, result.outcomes, strict=True) if end == Outcome.WIN]
    return f"Final score: {scores}. " + (f"Victory to {listed(winners)}." if winners else "It is a draw.")


def narrators_of(commentary: Commentary) -> Mapping[str, Narrator]:
    return {"roll_off": _roll_off, **commentary.narrators}


def tell_events(
    commentary: Commentary, cast: Cast, events: Iterable[JsonObject], first: int = 0
) -> Iterator[Line]:
    narrators = narrators_of(commentary)
    for index, event in enumerate(events, first):
        if text := narrators[event["kind"]](event, cast):
            yield Line(text, commentary.styles.get(event["kind"], ""), index)


def tell_arrivals(cast: Cast) -> Iterator[Line]:
    for side in range(len(cast.teams)):
        for entrant in cast.setup.entrants(side):
            if penalty := entrant.knight.hangover:
                state = f"is hung over, at SV {entrant.knight.sobriety}: −{penalty} WS, BS and I."
                yield Line(f"{cast[entrant.id]} {state}", "highlight", None)


def tell(commentary: Commentary, record: Record) -> Iterator[Line]:
    cast = Cast(record.setup)
    yield from tell_arrivals(cast)
    yield from tell_events(commentary, cast, record.events)
    if record.result:
        yield Line(tell_verdict(record.result, cast), "verdict", None)
