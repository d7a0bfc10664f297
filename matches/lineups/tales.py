"""What a knight has really done and suffered, for the poets to use (S3, S10)."""

from dataclasses import replace
from typing import Any

from league.models import Deed, Injury, Knight
from league.models.history import RowQuerySet
from matches.models import Score, SideOutcome
from rules import knights as plain
from rules.knights import Tale, whom
from rules.registry import deed_named

# The latest of each sort, so that a veteran's line-up does not swell every record that he is in.
MOST_TALES = 12
MOST_DEFEATS = 3


def _tales(rows: RowQuerySet[Any], kind: str, other: str) -> list[Tale]:
    """`kind` and `other` name the rows' fields for what happened and for the other knight."""
    values = (
        rows.standing()
        .in_order()
        .reverse()
        .values_list(kind, f"{other}__name", f"{other}__team__name", f"{other}__number")
    )
    return [
        Tale(what, name, whom=whom(team, number)) if name else Tale(what)
        for what, name, team, number in values[:MOST_TALES]
    ]


def _worded(deed: Tale) -> Tale:
    """In its own game's words, so that a poet can tell a deed that the slam has no verses for."""
    return replace(deed, text=deed_named(deed.kind).words.format(victim=deed.other or "a rival"))


def with_tales(fielded: plain.Knight, knight: Knight) -> plain.Knight:
    lost = Score.objects.filter(result__standing=True, team=knight.team_id, outcome=SideOutcome.LOSS)
    victors = Score.objects.filter(result__in=lost.values("result"), outcome=SideOutcome.WIN)
    latest = victors.order_by(
        "-result__cause__season_id", "-result__cause__position", "-result__cause__round", "-result_id"
    )
    return replace(
        fielded,
        deeds=(
            *map(_worded, _tales(Deed.objects.filter(knight=knight), "kind", "against")),
            *(Tale("told", text=text) for text in knight.told_deeds),
        ),
        misfortunes=(
            *_tales(Deed.objects.filter(against=knight), "kind", "knight"),
            *_tales(Injury.objects.filter(knight=knight), "result", "by"),
            *(Tale("defeat", name) for name in latest.values_list("team__name", flat=True)[:MOST_DEFEATS]),
        ),
    )
