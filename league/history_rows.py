"""The queries that read the standing rows of some teams, up to a moment if one is given."""

from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum

from league.composing import Ids, composed_once
from league.models import (
    Absence,
    Advance,
    Amendment,
    Appearance,
    Captivity,
    Change,
    Drink,
    Experience,
    Injury,
    Kit,
    Knight,
    LedgerEntry,
    Peace,
    Release,
)
from league.models.history import CAUSE_ORDER


class Moment(NamedTuple):
    """A place in the order of causes."""

    season: int
    round: int
    slot: int


def _counting(until: Moment | None) -> Q:
    counts = Q(cause__void=False)
    if until:
        in_round = Q(cause__round__lt=until.round) | Q(cause__round=until.round, cause__slot__lte=until.slot)
        counts &= Q(cause__season__lt=until.season) | Q(in_round, cause__season=until.season)
    return counts


def _of_knights(teams: Ids, until: Moment | None) -> Q:
    return _counting(until) & Q(knight__team__in=teams)


@composed_once
def knights(teams: Ids) -> QuerySet[Knight]:
    return Knight.objects.filter(team__in=teams).select_related("hired_by")


@composed_once
def treasuries(teams: Ids) -> QuerySet[Any]:
    """(team, gold, shards)"""
    ledger = LedgerEntry.objects.standing().filter(team__in=teams)
    return ledger.values_list("team").annotate(Sum("gold"), Sum("shards"))


@composed_once
def harms(teams: Ids, until: Moment | None, kind: type[Injury | Change]) -> QuerySet[Injury | Change]:
    return kind.objects.filter(_of_knights(teams, until)).select_related("cause").in_order()


@composed_once
def games(knights: Ids, until: Moment | None, kind: type[Absence | Appearance]) -> QuerySet[Any]:
    """(knight, season, round, slot)"""
    return kind.objects.filter(_counting(until), knight__in=knights).values_list("knight", *CAUSE_ORDER[:3])


@composed_once
def game_counts(teams: Ids, until: Moment | None) -> QuerySet[Any]:
    """(knight, games played)"""
    return Appearance.objects.filter(_of_knights(teams, until)).values_list("knight").annotate(Count("id"))


@composed_once
def experience(teams: Ids, until: Moment | None) -> QuerySet[Any]:
    """(knight, XP gained)"""
    return Experience.objects.filter(_of_knights(teams, until)).values_list("knight").annotate(Sum("xp"))


@composed_once
def drinks(teams: Ids, until: Moment | None) -> QuerySet[Any]:
    """(knight, round, left with, sobering), in each team's present season."""
    rows = Drink.objects.filter(_of_knights(teams, until), cause__season=F("knight__team__season"))
    return rows.in_order().values_list("knight", "cause__round", "left_with", "sobering")


@composed_once
def advances(teams: Ids, until: Moment | None) -> QuerySet[Advance]:
    return Advance.objects.filter(_of_knights(teams, until)).in_order()


@composed_once
def kit(teams: Ids, until: Moment | None) -> QuerySet[Kit]:
    return Kit.objects.filter(_counting(until), team__in=teams).in_order()


@composed_once
def amendments(teams: Ids) -> QuerySet[Amendment]:
    """Void ones too, since the first of all holds the name to go back to."""
    return Amendment.objects.filter(team__in=teams).select_related("cause").order_by("id")


@composed_once
def captivities(teams: Ids, until: Moment | None) -> QuerySet[Captivity]:
    return Captivity.objects.filter(_of_knights(teams, until)).select_related("cause")


@composed_once
def releases(teams: Ids, until: Moment | None) -> QuerySet[Release]:
    return Release.objects.filter(_counting(until), captivity__knight__team__in=teams).select_related("cause")


@composed_once
def paid_for_nothing(teams: Ids, until: Moment | None) -> QuerySet[Peace]:
    """Blood prices for killings that have all been voided."""
    paid = Peace.objects.filter(_counting(until), payer__in=teams).select_related("payer")
    return paid.exclude(settles__cause__void=False).order_by("pk")
