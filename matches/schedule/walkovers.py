"""Giving up one fixture of a team that has left."""

from django.db.models import Max

from league.models import Cause, Entry, User
from matches.locks import lock_sides
from matches.models import Fixture, Withdrawal
from matches.results.storing import walkover, write_results
from matches.schedule.rounds import alter, call_off


def withdraw(fixture: Fixture, entry: Entry, by: User | None) -> None:
    row = Fixture.objects.filter(pk=fixture.pk)
    sides = lock_sides(fixture.pk)
    if len(sides) > 2:
        alter(row)
        fixture.sides.filter(team=entry.team_id).delete()
    elif entry.struck and not fixture.round.playoff:
        call_off(row)
    else:
        present = Cause.objects.filter(season=entry.season_id, void=False).aggregate(
            n=Max("round", default=0)
        )
        stayed = [side.pk for side in sides if side.pk != entry.team_id]
        (result,) = write_results([walkover(fixture, sides, stayed)], by=by)
        # The latest cause tells which round a season is in, and a forfeit in advance must not move that on.
        Cause.objects.filter(pk=result.cause_id, round__gt=present["n"]).update(round=present["n"])
    Withdrawal.objects.create(
        team_id=entry.team_id, round=fixture.round, fixture=fixture, changes=row.get().changes
    )
