"""The words that describe a knight or a team, which an amendment may replace."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Sum

from league.ledger.causes import open_entry
from league.models import Amendment, Experience, Knight, Team, User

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


def hold_fixed_xp(teams: Sequence[Team]) -> None:
    """Bring each knight to his `fixed_xp`, under the cause that fixed it. The caller rebuilds the totals.

    It is called again whenever an earlier game may have come to give him more or less.
    """
    rows = Amendment.objects.standing().filter(team__in=teams).exclude(fixed_xp=None)
    for knight, cause, position, fixed, submitted in rows.values_list(
        "knight", "cause", "cause__position", "fixed_xp", "knight__xp"
    ):
        gains = Experience.objects.standing().filter(knight=knight, cause__position__lte=position)
        if xp := (fixed or 0) - submitted - gains.aggregate(xp=Sum("xp", default=0))["xp"]:
            Experience.objects.create(cause_id=cause, knight_id=knight, xp=xp, reason="Gains no experience")
