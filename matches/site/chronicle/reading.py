"""What happened in some rounds of a season, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q
from django.utils import timezone

from league.campaign.territories import read_transfers
from league.ledger.histories import moment_of
from league.models import Deed, Grievance, Injury, Peace, Season, Team, Viewer
from matches.models import Bye, Fixture, FixtureStatus, Round
from matches.models.tourneys import Prize, Tourney
from matches.schedule.playoffs import Tie, ties_among


@dataclass
class Happenings:
    """All that has one round's number: extra rounds, settlement matches and the organiser's entries too.

    `killings` come with whether each began a feud, and `peaces` with whether each ended one.
    """

    number: int
    # A period of open play that has not ended.
    still_open: bool = False
    rounds: list[Round] = field(default_factory=list)
    fixtures: list[Fixture] = field(default_factory=list)
    ties: dict[int, Tie] = field(default_factory=dict)
    byes: list[Team] = field(default_factory=list)
    champions: dict[Tourney, list[Team]] = field(default_factory=dict)
    deeds: list[Deed] = field(default_factory=list)
    injuries: list[Injury] = field(default_factory=list)
    killings: list[tuple[Grievance, bool]] = field(default_factory=list)
    peaces: list[tuple[Peace, bool]] = field(default_factory=list)


def rounds_to_tell(season: Season) -> list[int]:
    """The numbers of the rounds in which something has happened, the latest first."""
    fixtures = Fixture.objects.filter(round__season=season, round__withdrawn=False).order_by()
    # A leaver's forfeits are written long before their rounds, but a play-off is drawn only in its turn.
    due = Q(due_at__lte=timezone.now()) | Q(round__playoff=True)
    begun = fixtures.filter(Q(status=FixtureStatus.PLAYED) | Q(due, results__standing=True))
    numbers = set(begun.values_list("round__number", flat=True).distinct())
    for rows in (Injury.objects.exclude(fate=""), Peace.objects.filter(settles__cause__void=False)):
        standing = rows.filter(cause__season=season, cause__void=False)
        numbers.update(standing.values_list("cause__round", flat=True).distinct())
    if season.has_map:
        numbers.update(each.claim.cause.round for each in read_transfers(season))
    return sorted(numbers, reverse=True)


def read_happenings(season: Season, numbers: Sequence[int], viewer: Viewer) -> list[Happenings]:
    open_now = set(season.rounds.open_now().values_list("number", flat=True))
    found = {number: Happenings(number, number in open_now) for number in numbers}
    for round in season.rounds.league().filter(number__in=numbers):
        found[round.number].rounds.append(round)
    within = Q(round__season=season, round__number__in=numbers, round__withdrawn=False)
    fixtures = list(Fixture.objects.current().filter(within).with_sides())
    for fixture in fixtures:
        found[fixture.round.number].fixtures.append(fixture)
    for tie in ties_among((each for each in fixtures if each.round.playoff), season.pk):
        found[tie.fixture.round.number].ties[tie.fixture.pk] = tie
    for bye in Bye.objects.filter(within).select_related("round", "team").order_by("team__name"):
        found[bye.round.number].byes.append(bye.team)
    caused = Q(cause__season=season, cause__round__in=numbers)
    for prize in Prize.objects.filter(caused, cause__void=False).select_related("cause", "tourney", "team"):
        found[prize.cause.round].champions.setdefault(prize.tourney, []).append(prize.team)
    for deed in (
        Deed.objects.filter(caused)
        .exclude(kind="kill")
        .with_fixtures()
        .select_related("knight__team", "against__team")
    ):
        found[deed.cause.round].deeds.append(deed)
    for injury in Injury.objects.filter(caused).with_fixtures().select_related("knight__team", "by__team"):
        found[injury.cause.round].injuries.append(injury)
    _read_feuds(season, found, caused, viewer)
    return list(found.values())


def _read_feuds(season: Season, found: dict[int, Happenings], caused: Q, viewer: Viewer) -> None:
    """Whether a feud was then open depends on its earlier seasons, of which only the viewer's count."""
    stirred = Q(feud__in=Grievance.objects.filter(caused).values("feud"))
    stirred |= Q(feud__in=Peace.objects.filter(caused).values("feud"))
    known = Q(stirred, cause__season__in=Season.objects.visible_to(viewer))
    teams = ("feud__first", "feud__second")
    killings = Grievance.objects.filter(known).with_fixtures().select_related(*teams)
    peaces = Peace.objects.filter(known).with_fixtures().select_related(*teams, "payer")
    settles = defaultdict(set)
    links = Peace.settles.through.objects.filter(peace__in=peaces.values("pk"))
    for peace, grievance in links.values_list("peace", "grievance"):
        settles[peace].add(grievance)

    # A correction writes a killing again, later than a peace that was made over it in the same place.
    written = {row.pk: row.cause_id for row in killings}

    def order(row: Grievance | Peace) -> tuple[object, ...]:
        over = [written.get(each, 0) for each in settles[row.pk]] if isinstance(row, Peace) else []
        return moment_of(row.cause), max([row.cause_id, *over]), isinstance(row, Peace)

    unsettled: dict[int, set[int]] = defaultdict(set)
    rows: list[Grievance | Peace] = [*killings, *peaces]
    for row in sorted(rows, key=order):
        here = found.get(row.cause.round) if row.cause.season_id == season.pk else None
        blood = unsettled[row.feud_id]
        if isinstance(row, Grievance):
            if here:
                here.killings.append((row, not blood))
            blood.add(row.pk)
        elif blood & settles[row.pk]:
            blood -= settles[row.pk]
            if here:
                here.peaces.append((row, not blood))
