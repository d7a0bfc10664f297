"""The words that describe a knight or a team, which an amendment may replace."""

from collections.abc import Mapping
from typing import Any

from league.ledger.causes import open_entry
from league.models import Amendment, Knight, Team, User

TEAM_WORDS = ("name", "kind", "motto", "warband")
KNIGHT_WORDS = ("name", "type", "race", "cost", "upkeep", "rating", "large", "named_character", "traits")


def keep_mended(*, team: Team, knight: Knight | None, mended: Mapping[str, Any], by: User | None) -> None:
    """For a locked team whose organiser edits a column by hand.

    A column that was ever amended is rewritten from its amendments, so the edit must be one too.
    """
    rows = Amendment.objects.filter(team=team, knight=knight)
    amended = {name for now in rows.values_list("now", flat=True) for name in now}
    if now := {name: value for name, value in mended.items() if name in amended}:
        what = f"{knight or team}: mended the {' and '.join(now)}"
        cause = open_entry(teams=[team], by=by, reason=what, what=what)
        Amendment.objects.create(cause=cause, team=team, knight=knight, now=now)
