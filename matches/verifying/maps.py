"""Checking that each territory's holder is the one that the claims give."""

from collections.abc import Iterator
from functools import partial

from league.campaign.territories import CORRECTION, misplaced, update_holders
from league.models import Season, Team
from matches.verifying.findings import Difference


def check_map(season: Season) -> Iterator[Difference]:
    mend = partial(update_holders, season, CORRECTION)
    for territory, team_id in misplaced(season) if season.has_map else ():
        right = Team.objects.filter(pk=team_id or 0).first() or "nobody"
        yield Difference(
            f"{territory} is held by {territory.holder or 'nobody'}, but the history gives {right}.", mend
        )
