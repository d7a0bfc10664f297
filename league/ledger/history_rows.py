"""The queries that read the standing rows of some teams, all of them or up to some point."""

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
    Succession,
)

# The largest number that every database's integer holds.
LAST = 2**31 - 1
MOMENT = ("cause__position", "cause__season_id", "cause__round")


class Moment(NamedTuple):
    """A cause's place in the order of play, with its labels from the calendar."""

    position: int
    season: int
    round: int


class Until(NamedTuple):
    """The part of a history up to the end of a season or of one of its rounds, and `before` a position."""

    season: int
    round: int = LAST
    before: int = LAST

    def has(self, moment: Moment) -> bool:
        return (moment.season, moment.round) <= (self.season, self.round) and moment.position < self.before


def _counting(until: Until | None) -> Q:
    counts = Q(cause__void=False)
    if until:
        counts &= Q(cause__season__lt=until.season) | Q(
            cause__season=until.season, cause__round__lte=until.round
        )
        counts &= Q(cause__position__lt=until.before)
    return counts


def _of_knights(teams: Ids, until: Until | None) -> Q:
    return _counting(until) & Q(knight__team__in=teams)


@composed_once
def knights(teams: Ids) -> QuerySet[Knight]:
    return Knight.objects.filter(team__in=teams).select_related("hired_by")


@composed_once
def treasuries(teams: Ids, until: Until | None) -> QuerySet[Any]:
    """(team, gold, shards)"""
    ledger = LedgerEntry.objects.filter(_counting(until), team__in=teams)
    return ledger.values_list("team").annotate(Sum("gold"), Sum("shards"))


@composed_once
def harms(teams: Ids, until: Until | None, kind: type[Injury | Change]) -> QuerySet[Injury | Change]:
    return kind.objects.filter(_of_knights(teams, until)).select_related("cause").in_order()


@composed_once
def games(knights: Ids, until: Until | None, kind: type[Absence | Appearance]) -> QuerySet[Any]:
    """(knight, *moment)"""
    return kind.objects.filter(_counting(until), knight__in=knights).values_list("knight", *MOMENT)


@composed_once
def game_counts(teams: Ids, until: Until | None) -> QuerySet[Any]:
    """(knight, games played)"""
    return Appearance.objects.filter(_of_knights(teams, until)).values_list("knight").annotate(Count("id"))


@composed_once
def experience(teams: Ids, until: Until | None) -> QuerySet[Any]:
    """(knight, XP gained)"""
    return Experience.objects.filter(_of_knights(teams, until)).values_list("knight").annotate(Sum("xp"))


@composed_once
def drinks(teams: Ids, until: Until | None) -> QuerySet[Any]:
    """(knight, round, left with, sobering), in the last of the seasons."""
    season = until.season if until else F("knight__team__season")
    rows = Drink.objects.filter(_of_knights(teams, until), cause__season=season)
    return rows.in_order().values_list("knight", "round", "left_with", "sobering")


@composed_once
def advances(teams: Ids, until: Until | None) -> QuerySet[Advance]:
    return Advance.objects.filter(_of_knights(teams, until)).select_related("cause").in_order()


@composed_once
def kit(teams: Ids, until: Until | None) -> QuerySet[Kit]:
    return Kit.objects.filter(_counting(until), team__in=teams).select_related("cause").in_order()


@composed_once
def amendments(teams: Ids) -> QuerySet[Amendment]:
    """Void ones too, since the first of all holds the name to go back to."""
    return Amendment.objects.filter(team__in=teams).select_related("cause").order_by("id")


@composed_once
def captivities(teams: Ids, until: Until | None) -> QuerySet[Captivity]:
    return Captivity.objects.filter(_of_knights(teams, until)).select_related("cause")


@composed_once
def releases(teams: Ids, until: Until | None) -> QuerySet[Release]:
    return Release.objects.filter(_counting(until), captivity__knight__team__in=teams).select_related("cause")


@composed_once
def successions(teams: Ids, until: Until | None) -> QuerySet[Any]:
    """(the leader who left, or None where the coach chose; the new leader)"""
    return Succession.objects.filter(_of_knights(teams, until)).in_order().values_list("follows", "knight")


@composed_once
def paid_for_nothing(teams: Ids, until: Until | None) -> QuerySet[Peace]:
    """Blood prices for killings that have all been voided."""
    paid = Peace.objects.filter(_counting(until), payer__in=teams).select_related("payer", "cause")
    return paid.exclude(settles__cause__void=False).order_by("pk")
