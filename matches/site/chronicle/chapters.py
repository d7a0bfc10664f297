"""A round's chapter, put together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from league.models import Announcement, Season, Team, Viewer
from matches.models import FixtureStatus, SideOutcome
from matches.site.chronicle import games, knights
from matches.site.chronicle.conquests import conquests
from matches.site.chronicle.contributions import Posts, Told, games_told
from matches.site.chronicle.narrator import Narrator, paragraph
from matches.site.chronicle.reading import Happenings, read_happenings
from matches.site.chronicle.standings import StandingsChange
from matches.site.places import Places, places_of
from rules.engine.commentary import counted, listed

# The lists of `Happenings`, in their order at one position: a match, what befell in it, and then peace.
KINDS = ("fixtures", "injuries", "killings", "peaces")
PEACEMAKING = ("fixtures", "peaces")


@dataclass(frozen=True)
class Chapter:
    number: int
    name: str
    headline: str
    starts_at: datetime | None
    unfinished: bool
    paragraphs: list[SafeString]
    told: Told
    posts_before: list[Announcement]
    posts_after: list[Announcement]


def chapters_of(season: Season, numbers: Sequence[int], viewer: Viewer) -> list[Chapter]:
    # A team that has gone on to a private season keeps its part in this one, but has no page to link to.
    hidden = set(
        season.entries.exclude(team__in=Team.objects.visible_to(viewer)).values_list("team", flat=True)
    )
    places, rounds, posts = places_of(season), read_happenings(season, numbers, viewer), Posts(season)
    told = games_told([fixture for round in rounds for fixture in round.fixtures])
    return [_chapter(season, round, places, hidden, told[round.number], posts) for round in rounds]


def _chapter(
    season: Season, round: Happenings, places: Places, hidden: Collection[int], told: Told, posts: Posts
) -> Chapter:
    narrator = Narrator(season, round.number, hidden)
    in_standings = any(each.result and each.round.in_standings for each in round.fixtures)
    change = StandingsChange(places, round.number) if in_standings else None
    stories = games.stories_of(round, change.before if change else {})
    unfinished = bool(games.to_come(round)) or round.still_open
    paragraphs = (
        [*games.opening(round, narrator), *games.leading_results(round, stories, narrator)],
        games.other_results(round, stories, narrator),
        games.champions(round, narrator),
        conquests(season, narrator),
        change.tell(narrator, complete=not unfinished) if change else (),
        knights.deeds(round, narrator),
        *(_blood_and_peace(turn, narrator) for turn in in_turns(round)),
    )
    first = round.rounds[0] if round.rounds else None
    return Chapter(
        number=round.number,
        name=str(first) if first else f"Round {round.number}" if round.number else "Before the first round",
        headline=_headline(round, stories, change),
        starts_at=first.starts_at if first else None,
        unfinished=unfinished,
        paragraphs=[text for sentences in paragraphs if (text := paragraph(sentences))],
        told=told,
        posts_before=posts.before[round.number],
        posts_after=posts.after[round.number],
    )


def _blood_and_peace(turn: Happenings, narrator: Narrator) -> Iterator[SafeString]:
    for tell in (knights.blood, knights.feuds, games.settlements, knights.peaces):
        yield from tell(turn, narrator)


def _headline(round: Happenings, stories: Sequence[games.Story], change: StandingsChange | None) -> str:
    """The round's greatest news."""
    through = [tie.goes_on for tie in round.ties.values() if tie.goes_on]
    if through and round.rounds[0].name == "Final":
        return f"The final goes to {through[0]}"
    if change and change.new_leader and change.former:
        return f"The lead passes to {change.new_leader}"
    if dead := knights.deaths(round):
        return f"The death of {dead[0].knight.label}" if len(dead) == 1 else f"{len(dead)} new graves"
    if 0 < len(through) <= 2:
        return f"Onward go {listed([team.name for team in through])}"
    if stories and stories[0].kind.startswith("upset"):
        return f"A fall for {games.sides(stories[0].fixture, SideOutcome.LOSS)[0]}"
    if any(ended for _, ended in round.peaces):
        return "A feud is laid to rest"
    if change and len(change.leaders) == 1:
        return f"{'Still' if change.former else 'First'} in front: {change.leaders[0]}"
    played = sum(fixture.status == FixtureStatus.PLAYED for fixture in round.fixtures)
    return f"{counted(played, 'game')} in the ruins" if played else "Quiet in the ruins"


class Event(NamedTuple):
    position: int
    kind: str
    teams: list[Team]
    item: Any


def in_turns(round: Happenings) -> list[Happenings]:
    """Its wounds, killings, settlement matches and peaces, in as few parts as keep each team's order.

    A part is told with its bloodshed first. So blood that was shed in or after peacemaking begins another.
    """
    turns: dict[int, Happenings] = defaultdict(lambda: Happenings(round.number))
    # By team, the turn that it has reached, and whether it is at the peacemaking in it.
    reached: dict[Team, tuple[int, bool]] = defaultdict(lambda: (0, False))
    for event in sorted(_events(round), key=lambda event: (event.position, KINDS.index(event.kind))):
        turn, making_peace = max(reached[team] for team in event.teams)
        if making_peace and event.kind not in PEACEMAKING:
            turn += 1
        reached.update(dict.fromkeys(event.teams, (turn, event.kind in PEACEMAKING)))
        getattr(turns[turn], event.kind).append(event.item)
    return list(turns.values())


def _events(round: Happenings) -> list[Event]:
    settlements = [each for each in round.fixtures if each.round.settles_id and each.result]
    return [
        *(
            Event(each.position or 0, "fixtures", [team for team, _ in each.lines], each)
            for each in settlements
        ),
        *(Event(each.cause.position, "injuries", [each.knight.team], each) for each in round.injuries),
        *(
            Event(row.cause.position, "killings", row.feud.teams, (row, began))
            for row, began in round.killings
        ),
        *(Event(row.cause.position, "peaces", row.feud.teams, (row, ended)) for row, ended in round.peaces),
    ]
