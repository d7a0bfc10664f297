"""What becomes of a table game that is still unplayed at its deadline."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.audit import note
from league.ledger.locks import publish_changes
from league.models.seasons import AtDeadline
from matches.locks import lock_sides
from matches.models import Battle, Fixture, FixtureStatus, Side
from matches.models.battles import GRACE
from matches.results.storing import walkover, write_results
from matches.schedule.rounds import alter


def overdue() -> QuerySet[Fixture]:
    """A battle that has been begun has a little longer, since its phones may have no signal."""
    now, begun = timezone.now(), Battle.objects.under_way().filter(fixture=OuterRef("pk"))
    return Fixture.objects.filter(
        ~Exists(begun) | Q(deadline__lte=now - GRACE),
        status=FixtureStatus.UNPLAYED,
        deadline__lte=now,
        reported=False,
        live=False,
        left_to_dice=False,
        round__open_play=False,
        round__season__finished=False,
    ).select_related("round__season")


def to_enforce() -> QuerySet[Fixture]:
    """An imported team with no roster cannot be simulated, so its game is left for the organiser."""
    no_roster = Exists(Side.objects.filter(fixture=OuterRef("pk"), team__knights=None))
    enforced = overdue().exclude(round__season__at_deadline=AtDeadline.OPEN)
    return enforced.exclude(no_roster, round__season__at_deadline=AtDeadline.SIMULATE)


@transaction.atomic
def enforce_deadline(*, fixture_id: int) -> bool:
    """Do as the season says, and tell whether this call did. Repeating it is harmless."""
    teams = lock_sides(fixture_id)
    # Read under the locks, since a report or a new deadline may have come in.
    fixture = to_enforce().filter(pk=fixture_id).first()
    if fixture is None:
        return False
    row, named = Fixture.objects.filter(pk=fixture_id), f"{fixture.round}, {fixture}"
    npcs = [team.pk for team in teams if team.npc]
    if not fixture.on_table:
        row.update(deadline=None)
        return True
    if fixture.season.at_deadline == AtDeadline.SIMULATE:
        # Due at the deadline, so that its place in the queue is the same if the server was off.
        alter(row, left_to_dice=True, due_at=fixture.deadline)
        outcome = "It will be simulated."
    elif len(npcs) > 1:
        alter(row, due_at=fixture.deadline, deadline=None)
        fixture.sides.exclude(team__in=npcs).delete()
        outcome = "The NPCs play it without the coaches."
    else:
        # Ruling: an NPC team is always ready to play, so the game was the coach's to arrange.
        write_results([walkover(fixture, teams, npcs)])
        outcome = "Every coach forfeits."
    note(f"{named}: {outcome}", by=None, why="Its deadline passed", season_id=fixture.round.season_id)
    publish_changes(teams)
    return True
