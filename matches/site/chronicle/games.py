"""What the chronicle says of a round's fixtures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.safestring import SafeString

from league.models import Team
from matches.models import Fixture, FixtureStatus, Score, SideOutcome
from matches.schedule.playoffs import Tie
from matches.site.chronicle.narrator import Narrator, fill, fixture_url
from matches.site.chronicle.reading import Happenings
from matches.site.places import Place
from rules.engine.commentary import counted, listed

MOST_TOLD, MOST_BYES = 8, 4
# These go with the opening, and the rest make a paragraph of their own.
LEADING = 2
# An upset by place needs a table that means something, and a gap of a third of it.
GAMES_FOR_A_FORM, LEAST_PLACES = 2, 3
RATING_RATIO, LEAST_RATING_GAP = 1.4, 30
ROUT_RATIO, LEAST_ROUT_GAP = 4, 5
# The most telling first. The kinds that are not here come last.
NEWS = (
    "final",
    "upset_by_place",
    "upset_by_rating",
    "melee",
    "allies",
    "knocked_out",
    "nobody_came",
    "walkover",
)


@dataclass(frozen=True)
class Story:
    """One fixture, as a kind of phrase and what fills it."""

    fixture: Fixture
    kind: str
    parts: Mapping[str, object] = field(default_factory=dict)


def sides(fixture: Fixture, *outcomes: str) -> list[Team]:
    return [team for team, score in fixture.lines if score and score.outcome in outcomes]


def opening(round: Happenings, narrator: Narrator) -> Iterator[SafeString]:
    played = [fixture.round for fixture in round.fixtures if fixture.status == FixtureStatus.PLAYED]
    games = list({each.game: each.rules for each in played if not each.settles_id}.values())
    if len(games) == 1 and games[0].openings:
        yield fill(narrator.pick(games[0].key, games[0].openings))
    elif games:
        yield narrator.say("other_game", games=listed([game.name for game in games]))
    elif not any(fixture.result for fixture in round.fixtures):
        yield narrator.say("no_games")
    setting = {
        name: listed(list(dict.fromkeys(given)))
        for name in ("venue", "scenario")
        if (given := [getattr(each, name) for each in round.rounds if getattr(each, name)])
    }
    if setting and games:
        yield narrator.say("_and_".join(setting), **setting)


def champions(round: Happenings, narrator: Narrator) -> Iterator[SafeString]:
    for tourney, teams in round.champions.items():
        phrase = "{teams} shared the day at [{tourney}]." if teams[1:] else "{teams} won [{tourney}]."
        phrase += " The prize: {prize}." if tourney.reward else ""
        parts = {"teams": narrator.teams(teams), "tourney": tourney, "prize": tourney.reward.rstrip(".")}
        yield fill(phrase, tourney.get_absolute_url(), **parts)


def stories_of(round: Happenings, before: Mapping[str, Place]) -> list[Story]:
    """The league fixtures that have ended, the most telling first. `before` is the table until then."""
    ended = [each for each in round.fixtures if each.status != FixtureStatus.UNPLAYED]
    stories = [_story(each, before) for each in ended if not each.round.settles_id]

    def interest(story: Story) -> tuple[bool, int, int]:
        ranks = (before[team.slug].rank for team, _ in story.fixture.lines if team.slug in before)
        dull = len(NEWS) + 1 if story.kind == "called_off" else len(NEWS)
        news = NEWS.index(story.kind) if story.kind in NEWS else dull
        return bool(story.fixture.round.tourney_id), news, min(filter(None, ranks), default=len(before))

    return sorted(stories, key=interest)


def _story(fixture: Fixture, before: Mapping[str, Place]) -> Story:
    if fixture.status != FixtureStatus.PLAYED:
        kinds: dict[str, str] = {
            FixtureStatus.FORFEIT: "walkover",
            FixtureStatus.DOUBLE_FORFEIT: "nobody_came",
        }
        return Story(fixture, kinds.get(fixture.status, "called_off"))
    present = [
        (team, score) for team, score in fixture.lines if score and score.outcome != SideOutcome.FORFEIT
    ]
    winners = sides(fixture, SideOutcome.WIN)
    if len(present) > 2 or len(winners) > 1:
        shared = "allies" if sides(fixture, SideOutcome.LOSS) else "melee"
        return Story(fixture, ("no_victor", "melee", shared)[min(len(winners), 2)], {"count": len(present)})
    (winner, won), (loser, lost) = sorted(present, key=lambda each: each[1].outcome != SideOutcome.WIN)
    scored = won.score is not None and lost.score is not None and fixture.round.rules.score_is_news
    parts: dict[str, object] = {"score": f" {won.score}–{lost.score}" if scored else ""}
    if not winners:
        return Story(fixture, "draw", parts)
    if fixture.round.playoff:
        return Story(fixture, "final" if fixture.round.name == "Final" else "knocked_out", parts)
    if places := _upset(winner, loser, before):
        return Story(fixture, "upset_by_place", parts | places)
    # An imported result has only the ratings of the day that it was imported.
    least = max(won.rating * RATING_RATIO, won.rating + LEAST_RATING_GAP)
    if won.rating and lost.rating >= least and not fixture.imported:
        return Story(fixture, "upset_by_rating", parts | {"low": won.rating, "high": lost.rating})
    return Story(fixture, _by_margin(won, lost) if scored else "win", parts)


def _upset(winner: Team, loser: Team, before: Mapping[str, Place]) -> dict[str, object]:
    """The two teams' places, if the winner's was far the lower."""
    low, high = before.get(winner.slug), before.get(loser.slug)
    if not (low and high and low.rank and high.rank):
        return {}
    known = min(len(low.letters), len(high.letters)) >= GAMES_FOR_A_FORM
    far = low.figure < high.figure and low.rank - high.rank >= max(LEAST_PLACES, len(before) / 3)
    return {"low": ordinal(low.rank), "high": ordinal(high.rank)} if known and far else {}


def _by_margin(won: Score, lost: Score) -> str:
    more, less = won.score or 0, lost.score or 0
    if more <= less:
        return "against_the_score"
    if more >= less * ROUT_RATIO and more - less >= LEAST_ROUT_GAP:
        return "rout"
    return "close" if less and (more - less == 1 or (more - less) * 10 <= more) else "win"


def leading_results(round: Happenings, stories: list[Story], narrator: Narrator) -> Iterator[SafeString]:
    for story in stories[:LEADING]:
        yield from _tell(story, round.ties.get(story.fixture.pk), narrator)


def other_results(round: Happenings, stories: list[Story], narrator: Narrator) -> Iterator[SafeString]:
    for story in stories[LEADING:MOST_TOLD]:
        yield from _tell(story, round.ties.get(story.fixture.pk), narrator)
    if untold := stories[MOST_TOLD:]:
        yield narrator.say("more_games", narrator.round_url, games=counted(len(untold), "fixture"))
    busy = {team for fixture in round.fixtures for team, _ in fixture.lines if not fixture.round.settles_id}
    resting = [team for team in dict.fromkeys(round.byes) if team not in busy]
    if len(resting) > MOST_BYES:
        yield narrator.say("many_byes", count=len(resting))
    elif resting:
        yield narrator.say("bye", teams=narrator.teams(resting))
    if waiting := to_come(round):
        yield narrator.say("to_come", narrator.round_url, games=counted(waiting, "game"))


def settlements(turn: Happenings, narrator: Narrator) -> Iterator[SafeString]:
    for fixture in turn.fixtures[:MOST_TOLD]:
        yield from _tell(_story(fixture, {}), None, narrator)
    if untold := turn.fixtures[MOST_TOLD:]:
        yield narrator.say("more_games", narrator.round_url, games=counted(len(untold), "fixture"))


def to_come(round: Happenings) -> int:
    return sum(
        each.status == FixtureStatus.UNPLAYED and each.round in round.rounds for each in round.fixtures
    )


def _tell(story: Story, tie: Tie | None, narrator: Narrator) -> Iterator[SafeString]:
    fixture, url = story.fixture, fixture_url(story.fixture.pk)
    absent = sides(fixture, SideOutcome.FORFEIT)
    names = {
        "winner": narrator.teams(sides(fixture, SideOutcome.WIN)),
        "loser": narrator.teams(sides(fixture, SideOutcome.LOSS, SideOutcome.DRAW)),
        "absent": narrator.teams(absent),
        "teams": narrator.teams([team for team, _ in fixture.lines if team not in absent]),
    }
    yield narrator.say(story.kind, url, **names, **story.parts)
    if absent and fixture.status == FixtureStatus.PLAYED:
        yield narrator.say("conceded", url, **names)
    if fixture.round.settles_id:
        yield narrator.say("settlement")
    elif fixture.status == FixtureStatus.PLAYED and len(fixture.lines) == 2 and fixture.grudge:
        yield narrator.say("grudge")
    if tie and tie.without_winner:
        if tie.goes_on:
            yield narrator.say("sent_on", team=narrator.team(tie.goes_on))
        else:
            yield narrator.say("none_sent_on" if tie.ruling else "undecided")
