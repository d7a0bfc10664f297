"""The ratings that teams had in the past. Only the rows that bear on a rating are read (C15)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, Sum

from league.ledger.histories import holdings, moment_of
from league.ledger.history_rows import MOMENT, Moment, Until, standing_rows
from league.ledger.snapshots import as_submitted
from league.models import Amendment, Appearance, Change, Experience, Injury, Kit, Knight, Release, Team
from league.models.history import Row, RowQuerySet
from rules import knights as plain
from rules.campaign.rating import knight_rating


def ratings_as_of(teams: Sequence[Team], points: Sequence[Until]) -> list[Counter[int]]:
    """For each point, by team id. The cost goes by what happened after the earliest, and not before it."""
    earliest = min(points)._replace(before=min(point.before for point in points))
    candidates = Knight.objects.filter(team__in=teams).select_related("hired_by")
    harms: list[RowQuerySet[Any]] = [Injury.objects.all(), Change.objects.all()]
    for harm in harms:
        fatal = standing_rows(harm.filter(knight=OuterRef("pk")).exclude(fate=""), earliest)
        candidates = candidates.exclude(Exists(fatal))
    knights = list(candidates)
    rows = _rows_of(knights)
    gains = Experience.objects.standing().filter(knight__in=knights)
    earlier = standing_rows(gains, earliest)
    earlier_xp = dict(earlier.values_list("knight").annotate(Sum("xp")))
    later_xp = defaultdict(list)
    for pk, xp, *at in gains.exclude(pk__in=earlier).values_list("knight", "xp", *MOMENT):
        later_xp[pk].append((Moment(*at), xp))
    ratings = [Counter[int]() for _ in points]
    for knight in knights:
        submitted = as_submitted(knight)
        for point, by_team in zip(points, ratings, strict=True):
            then = [row for at, row in rows[knight.pk] if point.has(at)]
            if _on_roster(knight, then, point):
                xp = earlier_xp.get(knight.pk, 0) + sum(xp for at, xp in later_xp[knight.pk] if point.has(at))
                by_team[knight.team_id] += knight.count * _rating(submitted, then, xp)
    return ratings


def _rows_of(knights: Sequence[Knight]) -> dict[int, list[tuple[Moment, Row]]]:
    unhired = [knight for knight in knights if knight.hired_by and knight.hired_by.void]
    sales = Release.objects.filter(kind=Release.Kind.SOLD, captivity__cause__void=False)
    found: dict[Any, list[tuple[Moment, Row]]] = defaultdict(list)
    for rows in (
        Injury.objects.filter(
            ~Q(fate="") | ~Q(lost_equipment=[]) | Q(knight__in=unhired), knight__in=knights
        ),
        Change.objects.filter(knight__in=knights).exclude(fate=""),
        Kit.objects.filter(knight__in=knights),
        Amendment.objects.filter(knight__in=knights).exclude(role=""),
        Appearance.objects.filter(knight__in=unhired),
        sales.filter(captivity__knight__in=knights).annotate(knight_id=F("captivity__knight")),
    ):
        for row in rows.standing().select_related("cause").order_by("cause__position", "cause_id", "pk"):
            found[row.knight_id].append((moment_of(row.cause), row))
    return found


def _on_roster(knight: Knight, rows: Sequence[Row], point: Until) -> bool:
    if any(isinstance(row, Release) or getattr(row, "fate", "") for row in rows):
        return False
    if knight.hired_by is None:
        return True
    # A recruit whose hiring is voided stays if he has played since, as the later results stand.
    stays = not knight.hired_by.void or any(isinstance(row, Appearance | Injury) for row in rows)
    return stays and point.has(moment_of(knight.hired_by))


def _rating(knight: plain.Knight, rows: Sequence[Row], xp_gained: int) -> int:
    kit, injuries = [r for r in rows if isinstance(r, Kit)], [r for r in rows if isinstance(r, Injury)]
    roles = [knight.role, *(plain.Role(row.role) for row in rows if isinstance(row, Amendment))]
    held = holdings(knight.equipment, kit, injuries).held
    return knight_rating(replace(knight, xp=knight.xp + xp_gained, role=roles[-1], equipment=tuple(held)))
