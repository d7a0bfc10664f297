"""Reading what a table is made from, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, permutations

from django.db.models import Max, Q
from django.db.models.functions import Coalesce

from league.ledger.history_rows import Until
from league.ledger.ratings import ratings_as_of
from league.models import Cause, LedgerEntry, Season, Team
from matches.models import Bonus, Bye, Fixture, FixtureStatus, ImportedRow, Score, Side, Withdrawal
from matches.standings.counting import Meeting, Part, Scale, not_counting
from matches.standings.points import standings_rounds
from rules.engine.plain import JsonObject

# The largest number that every database's integer holds.
EVERY_ROUND = 2**31 - 1

# By slug, each amount after the number of its round.
Dated = dict[str, list[tuple[int, int]]]


def read_meetings(season: Season, until: int) -> list[Meeting]:
    rounds = standings_rounds(season).filter(number__lte=until)
    of_fixture = ("id", "round__number", "round__key", "slot", "round__game", "round__open_play")
    scores = (
        Score.objects.filter(result__standing=True, result__fixture__round__in=rounds)
        .order_by("result_id", "id")
        .values_list(
            *(f"result__fixture__{name}" for name in of_fixture),
            "team__slug",
            "outcome",
            "score",
            "casualties",
        )
    )
    split = len(of_fixture)
    meetings = [
        Meeting._make((*fixture, [Part(*row[split:]) for row in rows]))
        for fixture, rows in groupby(scores, key=lambda row: row[:split])
    ]
    extra = read_extra_games(season)
    return [
        each._replace(parts=not_counting(each.parts, extra[each.fixture])) if each.fixture in extra else each
        for each in meetings
    ]


def read_extra_games(season: Season) -> dict[int, list[str]]:
    """By fixture, played or not, the slugs of the sides for which it does not count.

    A leaver and the joiner who took its place are one opponent. Whoever has met the leaver still plays
    the joiner, for the joiner's sake, and would otherwise have a game more than the rest.
    An imported season has no such history, so its sheet says which they are.
    """
    taken = Withdrawal.objects.filter(round__season=season).exclude(taken_by=None)
    extra = defaultdict(list)
    marked = ImportedRow.objects.filter(fixture__round__season=season, uncounted__isnull=False)
    for fixture, positions, position, slug in marked.values_list(
        "fixture", "uncounted", "fixture__sides__position", "fixture__sides__team__slug"
    ):
        if position in (positions or ()):
            extra[fixture].append(slug)
    for stage in season.stages.filter(pk__in=taken.values("round__stage")):
        heirs, places = season.restarts.heirs(), dict[int, int]()
        for leaver, joiner in taken.filter(round__stage=stage).values_list("team", "taken_by"):
            places[heirs.get(joiner, joiner)] = places.setdefault(leaver, leaver)
        sides = (
            Side.objects.filter(fixture__round__stage=stage, fixture__round__event=False)
            .exclude(fixture__status=FixtureStatus.VOID)
            .exclude(team__in=season.entries.filter(struck=True).values("team"))
            .order_by("fixture_id")
        )
        met: dict[tuple[int, int], list[int]] = defaultdict(list)
        for fixture, rows in groupby(sides.values_list("fixture", "team", "team__slug"), lambda row: row[0]):
            for (_, own, slug), (_, other, _) in permutations(rows, 2):
                if place := places.get(heirs.get(other, other)):
                    holders = met[heirs.get(own, own), place]
                    holders.append(heirs.get(other, other))
                    if len(holders) > (2 if stage.double else 1) and len(set(holders)) > 1:
                        extra[fixture].append(slug)
    return dict(extra)


def read_byes(season: Season, until: int, meetings: Sequence[Meeting], scales: Mapping[str, Scale]) -> Dated:
    """The points of each bye that has begun to count.

    Forfeits alone begin a round only when nothing else is left of it, as a leaver's may be written
    weeks ahead. A team that found a game in the round after all has had no bye.
    """
    fixtures = Fixture.objects.filter(round__in=standings_rounds(season)).order_by()
    statuses = defaultdict(set)
    for number, status in fixtures.values_list("round__number", "status").distinct():
        statuses[number].add(status)
    begun = {
        number
        for number in {meeting.round for meeting in meetings}
        if FixtureStatus.PLAYED in statuses[number] or FixtureStatus.UNPLAYED not in statuses[number]
    }
    busy = {(meeting.round, part.team) for meeting in meetings for part in meeting.parts}
    rows = Bye.objects.filter(round__in=standings_rounds(season).filter(number__lte=until)).order_by("round")
    byes = defaultdict(list)
    for number, game, slug in rows.values_list("round__number", "round__game", "team__slug"):
        if number in begun and (number, slug) not in busy:
            busy.add((number, slug))
            byes[slug].append((number, scales[game].bye))
    return byes


def read_bonuses(season: Season, until: int) -> dict[str, list[JsonObject]]:
    """By slug, those that stand."""
    rows = Bonus.objects.filter(entry__season=season, void=False, round__lte=until)
    bonuses = defaultdict(list)
    for slug, round, points, reason in rows.values_list("entry__team__slug", "round", "points", "reason"):
        bonuses[slug].append({"round": round, "points": points, "reason": reason})
    return bonuses


def before_playoffs(season: Season, until: int) -> int:
    """The round at which ratings and wyrdstone are read, so that play-offs leave them as they were."""
    last = season.rounds.league().aggregate(
        of_table=Max("number", filter=Q(playoff=False), default=0), of_all=Max("number", default=0)
    )
    return min(until, last["of_table"]) if last["of_all"] > last["of_table"] else until


def read_ratings(season: Season, until: int, teams: Collection[Team]) -> dict[int, int]:
    """By team id. A team's present rating serves only for the present table of its present season."""
    ratings = {team.pk: team.rating for team in teams}
    if past := [team for team in teams if until != EVERY_ROUND or team.season_id != season.pk]:
        (then,) = ratings_as_of(past, [Until(season.pk, until)])
        ratings |= {team.pk: then[team.pk] for team in past}
    return ratings


def read_wyrdstone(season: Season, until: int, counted: Sequence[Meeting], heirs: Mapping[str, str]) -> Dated:
    """The shards found, less those from a game that does not count for the finder, or not yet."""
    counting = {(each.fixture, part.team) for each in counted for part in each.parts if part.counts}
    finds = (
        LedgerEntry.objects.standing()
        .filter(cause__season=season, cause__round__lte=until, shards__gt=0)
        .exclude(cause__kind=Cause.Kind.FOUNDING)
        .annotate(fixture=Coalesce("cause__result__fixture", "cause__step__post_battle__fixture"))
    )
    found = defaultdict(list)
    for fixture, finder, round, shards in finds.values_list(
        "fixture", "team__slug", "cause__round", "shards"
    ):
        slug = heirs.get(finder, finder)
        if fixture is None or (fixture, slug) in counting:
            found[slug].append((round, shards))
    return found
