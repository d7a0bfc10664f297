"""Where a round is played, and its scenario."""

from django.db import transaction

from league.audit import note
from league.models import User
from league.models.seasons import outdate_standings
from matches.models import Round
from matches.schedule.rounds import lock_round
from rules.engine.commentary import counted


@transaction.atomic
def set_scene(*, round: Round, scenario: str, venue: str, later_too: bool = False, by: User | None) -> None:
    """With `later_too`, the later rounds that are drawn take the venue, and keep their own scenarios."""
    round, _ = lock_round(round)
    round.scenario, round.venue = scenario, venue
    round.save(update_fields=["scenario", "venue"])
    what = f"{round}: the scenario is {scenario or 'not set'}, and the venue is {venue or 'not set'}."
    if later_too:
        later = round.season.rounds.league().filter(starts_at__gte=round.starts_at, number__gte=round.number)
        count = later.exclude(pk=round.pk).update(venue=venue)
        what += f" So is the venue of {counted(count, 'later round')}."
    note(what, by=by, season_id=round.season_id)
    outdate_standings([round.season_id])
