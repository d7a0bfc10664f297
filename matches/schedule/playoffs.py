"""Who goes on from a play-off round, and who is champion."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from league.errors import LeagueError
from league.models import Season, Team, User
from matches.models import Fixture, FixtureStatus, Format, Round, Score, SentOn, Side, SideOutcome
from matches.schedule.pairing import knock_out_names
from matches.schedule.rounds import lock_round, log_change
from matches.standings.cache import standings_of
from rules.engine.plain import JsonObject


@dataclass(frozen=True)
class Tie:
    """A play-off fixture, with the side that won it or else the organiser's word on it."""

    fixture: Fixture
    winner: Team | None
    ruling: SentOn | None

    @property
    def goes_on(self) -> Team | None:
        return self.ruling.team if self.ruling else self.winner

    @property
    def without_winner(self) -> bool:
        return self.fixture.status != FixtureStatus.UNPLAYED and self.winner is None

    @property
    def undecided(self) -> bool:
        return self.without_winner and self.ruling is None


def ties_among(fixtures: Iterable[Fixture], season_id: int) -> list[Tie]:
    """For play-off fixtures that were fetched `with_sides`."""
    sent = SentOn.objects.filter(fixture__round__season=season_id).select_related("team")
    rulings = {(ruling.fixture_id, ruling.changes): ruling for ruling in sent}
    ties = []
    for fixture in fixtures:
        won = [team for team, score in fixture.lines if score and score.outcome == SideOutcome.WIN]
        ruling = rulings.get((fixture.pk, fixture.changes))
        ties.append(Tie(fixture, won[0] if len(won) == 1 else None, ruling))
    return ties


def ties_of(round: Round) -> list[Tie]:
    return ties_among(Fixture.objects.filter(round=round).with_sides(), round.season_id)


def survivors(round: Round) -> list[Team]:
    through = [tie.goes_on for tie in ties_of(round) if tie.goes_on]
    return through + [bye.team for bye in round.byes.select_related("team")]


def strays() -> QuerySet[Side]:
    """The sides of play-offs that an earlier round, as corrected since, did not send on."""
    won = Score.objects.filter(
        result__fixture=OuterRef("fixture"),
        result__standing=True,
        team=OuterRef("team"),
        outcome=SideOutcome.WIN,
    )
    sent = SentOn.objects.filter(
        fixture=OuterRef("fixture"), team=OuterRef("team"), changes=F("fixture__changes")
    )
    stopped = Side.objects.filter(
        ~Exists(won),
        ~Exists(sent),
        team=OuterRef("team"),
        fixture__round__stage=OuterRef("fixture__round__stage"),
        fixture__round__number__lt=OuterRef("fixture__round__number"),
    )
    return Side.objects.filter(Exists(stopped), fixture__round__playoff=True)


def champion(season: Season) -> Team | None:
    """The winner of the final of the season's last play-offs. One that has left must have won it in play."""
    stage = season.stages.filter(format=Format.KNOCK_OUT).last()
    rounds = list(stage.rounds.all()) if stage else []
    last_seed = stage.seeds.last() if stage else None
    if last_seed is None or len(rounds) < len(knock_out_names(last_seed.number)):
        return None
    if strays().filter(fixture__round__in=rounds).exists():
        return None
    winner = next(iter(survivors(rounds[-1])), None)
    left = season.entries.filter(team=winner, left=True).exclude(team__in=season.restarts.values("old"))
    if left.exists() and not rounds[-1].fixtures.filter(status=FixtureStatus.PLAYED).exists():
        return None
    return winner


def first_and_second(rows: Sequence[JsonObject]) -> tuple[list[str], list[str]]:
    """The slugs at the top of a table, without those that have left. A shared first leaves no second."""
    ranks = {row["team"]["slug"]: row["rank"] for row in rows if row["rank"] and not row["left"]}
    played = {row["team"]["slug"] for row in rows if row["played"]}
    first, second, *_ = [list(level) for _, level in groupby(ranks, ranks.get)] + [[], []]
    second = second if len(first) == 1 else []
    return [slug for slug in first if slug in played], [slug for slug in second if slug in played]


def champions(season: Season) -> list[Team]:
    """The final of the last play-offs decides. Without one the table does, once the season has ended."""
    if winner := champion(season):
        return [winner]
    if not season.finished:
        return []
    first, _ = first_and_second(standings_of(season).data["standings"])
    return list(Team.objects.filter(slug__in=first))


@transaction.atomic
def send_on(*, fixture: Fixture, team: Team | None, by: User, reason: str) -> None:
    """Say which side of a play-off that nobody won goes on, or that neither does. Its result stays."""
    round, teams = lock_round(fixture.round)
    tie = next((tie for tie in ties_of(round) if tie.fixture == fixture), None)
    if not round.playoff or tie is None or not tie.without_winner:
        raise LeagueError("Only a play-off that ended without a winner needs your word.")
    if round.stage and round.stage.rounds.last() != round:
        raise LeagueError("The next round has been drawn already.")
    if team and (team not in teams or team not in dict(tie.fixture.lines)):
        raise LeagueError(f"{team} is not a side of this fixture, or has left the season.")
    ruling, _ = SentOn.objects.update_or_create(
        fixture=fixture, defaults={"team": team, "changes": tie.fixture.changes}
    )
    log_change(round.season_id, f"{round}, {tie.fixture}: {ruling}.", by, reason, team=team)
