"""The events of results: recorded, amended, voided and imported."""

from collections.abc import Sequence

from league.models import Event, Season
from league.models.feed import EventType
from league.notify.feed import announce, team_json
from matches.models import Result, Score, SideOutcome
from rules.engine.commentary import counted, listed

MOST_NAMED = 4
# An import of more than this is one event, so that a club's back history does not flood its channel.
MOST_IMPORTED_SINGLY = 5
OPENINGS = {EventType.RESULT: "", EventType.AMENDED: "Corrected. ", EventType.VOIDED: "Voided. "}


def result_event(type: EventType, result: Result, scores: Sequence[Score]) -> Event:
    fixture = result.fixture
    round = fixture.round
    return Event(
        type=type,
        season=fixture.season,
        text=f"{OPENINGS[type]}{round}, {round.rules.title(result.options)}: {_in_words(scores)}.",
        path=f"/fixtures/{fixture.pk}/",
        data={
            "fixture": fixture.pk,
            "version": result.version,
            "round": round.number,
            "game": round.game,
            "status": result.kind,
            "sides": [
                {"team": team_json(each.team), "outcome": each.outcome, "score": each.score}
                for each in scores
            ],
        },
    )


def announce_import(season: Season, results: Sequence[Result]) -> None:
    if len(results) <= MOST_IMPORTED_SINGLY:
        announce(
            [
                result_event(EventType.RESULT, each, list(each.scores.select_related("team")))
                for each in results
            ]
        )
        return
    event = Event(
        type=EventType.IMPORTED,
        season=season,
        text=f"{counted(len(results), 'result')} were imported from a sheet.",
        path=f"/seasons/{season.slug}/",
        data={"fixtures": [each.fixture_id for each in results]},
    )
    announce([event])


def _in_words(scores: Sequence[Score]) -> str:
    won, drew, lost, conceded = ([each for each in scores if each.outcome == kind] for kind in SideOutcome)
    played = won + drew + lost
    if len(played) < 2:
        return f"{_names(conceded)} conceded" + (f" to {_names(played)}" if played else "")
    if won and drew + lost:
        words = f"{_names(won)} beat {_names(drew + lost)}"
    elif won or drew:
        words = f"{_names(won or drew)} {'won' if won else 'drew'}"
        if lost:
            words += f", ahead of {_names(lost)}"
    else:
        words = f"{_names(lost)} lost"
    figures = [each.score for each in played]
    if len(figures) <= MOST_NAMED and None not in figures:
        words += f", {'–'.join(map(str, figures))}"
    return f"{words}; {_names(conceded)} conceded" if conceded else words


def _names(scores: Sequence[Score]) -> str:
    names = [each.team.name for each in scores]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return listed(names) if names else ""
