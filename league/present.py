"""Rewriting a team's present values from its standing rows, and the locks that this needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Sum

from league.models import (
    Absence,
    Advance,
    Appearance,
    Drink,
    Entry,
    Experience,
    Injury,
    Knight,
    KnightStatus,
    LedgerEntry,
    Team,
)
from league.models.history import CAUSE_ORDER
from league.models.seasons import new_token, touch_seasons
from league.snapshots import as_submitted
from rules.campaign.rating import knight_rating
from rules.knights import Role


def lock_teams(team_ids: Iterable[int]) -> list[Team]:
    """Always in slug order, so that two transactions cannot each hold a team that the other needs."""
    teams = Team.objects.filter(pk__in=list(team_ids)).select_related("season").order_by("slug")
    return list(teams.select_for_update(of=("self",), no_key=True))


def touch_tables(teams: Iterable[Team]) -> None:
    """Outdate every table that shows one of the teams. Call it last in a transaction."""
    touch_seasons(Entry.objects.filter(team__in=list(teams)).values_list("season_id", flat=True))


@contextmanager
def changing(*team_ids: int) -> Iterator[list[Team]]:
    """A transaction that locks the teams, and afterwards brings them and their tables up to date."""
    with transaction.atomic():
        teams = lock_teams(team_ids)
        yield teams
        refresh(teams)
        touch_tables(teams)


@dataclass
class _History:
    """One knight's standing rows. `layoffs` is (place in order, games): negative for a game served."""

    injuries: list[Injury] = field(default_factory=list)
    advances: list[Advance] = field(default_factory=list)
    layoffs: list[tuple[tuple[int, ...], int]] = field(default_factory=list)
    drinking: list[list[int]] = field(default_factory=list)
    xp: int = 0
    games: int = 0


def refresh(teams: Sequence[Team]) -> dict[int, list[Knight]]:
    """Rewrite the locked teams and their knights, and return the knights by team id."""
    histories = _histories(teams)
    knights: dict[int, list[Knight]] = {team.pk: [] for team in teams}
    for knight in Knight.objects.filter(team__in=teams).select_related("hired_by"):
        values = _present_values(knight, histories[knight.pk])
        _rewrite(knight, {name: value for name, value in values.items() if getattr(knight, name) != value})
        knights[knight.team_id].append(knight)
    ledger = LedgerEntry.objects.standing().filter(team__in=teams).values_list("team")
    holdings = {team: (gold, shards) for team, gold, shards in ledger.annotate(Sum("gold"), Sum("shards"))}
    for team in teams:
        active = [knight for knight in knights[team.pk] if knight.status == KnightStatus.ACTIVE]
        rating = sum(knight.count * knight_rating(knight.in_round(None)) for knight in active)
        gold, shards = holdings.get(team.pk, (0, 0))
        _rewrite(team, {"gold": gold, "shards": shards, "rating": rating, "version": new_token()})
    return knights


def _rewrite(row: Knight | Team, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=list(values))


def _histories(teams: Sequence[Team]) -> dict[int, _History]:
    histories: dict[int, _History] = defaultdict(_History)
    ours = {"knight__team__in": teams}
    for injury in Injury.objects.standing().filter(**ours).select_related("cause").in_order():
        cause = injury.cause
        histories[injury.knight_id].injuries.append(injury)
        histories[injury.knight_id].layoffs.append(
            ((cause.season_id, cause.round, cause.slot), injury.misses)
        )
    for knight, *order in Absence.objects.standing().filter(**ours).values_list("knight", *CAUSE_ORDER[:3]):
        histories[knight].layoffs.append((tuple(order), -1))
    drinks = Drink.objects.standing().filter(**ours, cause__season=F("knight__team__season")).in_order()
    for knight, *drink in drinks.values_list("knight", "cause__round", "left_with", "sobering"):
        histories[knight].drinking.append(drink)
    for advance in Advance.objects.standing().filter(**ours).in_order():
        histories[advance.knight_id].advances.append(advance)
    for knight, xp in Experience.objects.standing().filter(**ours).values_list("knight").annotate(Sum("xp")):
        histories[knight].xp = xp
    for knight, games in (
        Appearance.objects.standing().filter(**ours).values_list("knight").annotate(Count("id"))
    ):
        histories[knight].games = games
    return histories


def _present_values(knight: Knight, history: _History) -> dict[str, Any]:
    injuries, advances = history.injuries, history.advances
    raised = [advance.characteristic for advance in advances if advance.characteristic]
    changes = Counter(raised)
    equipment = list(knight.equipment)
    for injury in injuries:
        changes.update(injury.changes)
        equipment = [item for item in equipment if item not in injury.lost_equipment]
    misses = 0
    # In order, so that a game served for an injury since voided is not set against a later one.
    for _, games in sorted(history.layoffs):
        misses = max(0, misses + games)
    return {
        "status": _status(knight, history),
        "role_now": Role.HERO.value if any(advance.promoted for advance in advances) else knight.role,
        "profile_now": list(as_submitted(knight).profile.changed(changes)),
        "xp_now": knight.xp + history.xp,
        "skills_now": [*knight.skills, *(advance.skill for advance in advances if advance.skill)],
        "equipment_now": equipment,
        "conditions": list(dict.fromkeys(injury.condition for injury in injuries if injury.condition)),
        "raised": raised,
        "advanced_to": max([knight.xp, *(advance.at_xp for advance in advances)]),
        "drinking": history.drinking,
        "misses": misses,
        "games": history.games,
    }


def _status(knight: Knight, history: _History) -> str:
    # A recruit whose hiring is voided stays if he has played since, as the later results stand.
    if knight.hired_by and knight.hired_by.void and not (history.games or history.injuries):
        return KnightStatus.UNHIRED
    return next((injury.fate for injury in history.injuries if injury.fate), KnightStatus.ACTIVE)
