"""Every factory, and the short ways in which tests put a league together."""

from datetime import timedelta
from itertools import chain
from unittest.mock import patch

import factory
from django.utils import timezone

from league.models import Feud, Knight, ProgrammeStep, Season, Team, User
from league.rosters.approval import approve_roster
from matches.lineups.battle_report import BattleReport, Part
from matches.lineups.fielding import muster_sides
from matches.models import Fixture
from matches.reports.filing import rule_on
from matches.reports.versions import Filing
from matches.schedule.due import ready_batches
from matches.standings.cache import standings_of
from matches.worker.resolving import resolve_fixtures
from rules.engine.driver import play
from rules.engine.result import by_score
from tests.rounds import add_round
from tests.rules.helpers import scripted


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("coach{}".format)
    password = factory.django.Password("a long password")


class SeasonFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Season

    name = factory.Sequence("Season {}".format)
    slug = factory.Sequence("season-{}".format)
    secret = "a fixed secret"


class StepFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = ProgrammeStep

    game = "joust"


class TeamFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Team

    name = factory.Sequence("Team {}".format)
    season = factory.SubFactory(SeasonFactory)


class KnightFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Knight

    name = factory.Sequence("Knight {}".format)


def draft(season, name, knights=({}, {}, {}), **fields):
    team = TeamFactory(season=season, name=name, **fields)
    for number, traits in enumerate(knights, 1):
        KnightFactory(team=team, **{"name": f"{name} {number}", **traits})
    return team


def approved(season, name, knights=({}, {}, {}), **fields):
    team = draft(season, name, knights, **fields)
    approve_roster(team=team, by=None)
    team.refresh_from_db()
    return team


def teams(season, names, **fields):
    return [approved(season, name, **fields) for name in names]


def knight_of(team, number=1):
    return team.knights.get(number=number)


def fixture(*sides, game="joust", due=timedelta(0), **options):
    """A round of its own, due now or so far ahead."""
    round = add_round(
        season=sides[0].season, game=game, options=options, starts_at=timezone.now() + due, meetings=[sides]
    )
    return round.fixtures.get()


def reread(fixture):
    return Fixture.objects.with_sides().get(pk=fixture.pk)


def score(fixture, *scores, by, fielded=()):
    """The organiser enters a bare score, with None for a side that concedes."""
    outcomes = iter(by_score([each for each in scores if each is not None] or [0]))
    parts = tuple(
        Part(
            claim="forfeit" if given is None else next(outcomes).value,
            score=given,
            fielded=tuple(knight.number for knight in fielded if knight.team_id == side.team_id),
        )
        for side, given in zip(fixture.sides.all(), scores, strict=True)
    )
    return rule_on(fixture=reread(fixture), filing=Filing(BattleReport(parts)), by=by)


def table(season):
    season.refresh_from_db()
    return {row["team"]["name"]: row for row in standings_of(season).data["standings"]}


def ready_fixtures():
    return [fixture_id for batch in ready_batches() for fixture_id in batch]


def resolve_fixture(*, fixture_id):
    return bool(resolve_fixtures([fixture_id]))


def resolve_with(fixture, *answers):
    """Resolve a fixture as a worker does, on scripted dice."""
    with patch(
        "matches.worker.resolving.play", lambda game, setup, seed: scripted(game, setup, *answers).record()
    ):
        assert resolve_fixture(fixture_id=fixture.pk)
    return reread(fixture)


def unhorse(winner, loser, *injury):
    """A Joust of War between plain knights, in which the loser falls at once and rolls these dice."""
    roll_off, first_pass, save = (1, 6), ((1, 1), (6, 6)), (1,)
    return resolve_with(
        fixture(winner, loser, war=True, knocks=False), *chain(roll_off, first_pass, save, injury)
    )


def feud_between(killers, victims):
    """The feud after a joust in which the first team's rider kills the second's."""
    unhorse(killers, victims, (1, 1))
    return Feud.objects.with_history().of(killers).of(victims).get()


def load_dice(fixture, wanted):
    """Give the season a secret under which the fixture's record will be one that `wanted` accepts."""
    fixture = reread(fixture)
    season = fixture.season
    for attempt in range(2000):
        season.secret = f"loaded {attempt}"
        _, setup = muster_sides(fixture, [team for team, _ in fixture.lines])
        if wanted(play(fixture.round.rules, setup, fixture.seed("match"))):
            season.save(update_fields=["secret"])
            return
    raise AssertionError("No secret gives such a match.")


def present_state(*sides):
    """Everything that play can change about the teams."""
    knights = Knight.objects.hired().filter(team__in=sides)
    return (
        list(Team.objects.filter(pk__in=[team.pk for team in sides]).values("gold", "shards", "rating")),
        list(knights.values()),
    )
