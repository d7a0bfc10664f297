"""Feuds for a list or a map, read without the whole story of each.

`seasons` are those that the viewer may see. What happened in any other is left out.
"""

from collections.abc import Sequence

from django.db.models import Count, Exists, OuterRef, Q, Window
from django.db.models.functions import RowNumber

from league.models import Feud, Grievance, Peace, Season, Team
from league.models.feuds import FeudQuerySet

# A feud's card tells so many of its killings and peaces, and links to the rest.
LATEST_ROWS = 2
# All that a card reads of a row and its cause. Whole rows of so many tables are slow to fetch.
SHOWN = (
    *("feud", "cause__note", "cause__round", "cause__season__name", "cause__result__fixture"),
    *("cause__follows__result__fixture", "cause__step__post_battle__fixture"),
)
KNIGHTS_SHOWN = [f"{who}__{name}" for who in ("victim", "killer") for name in ("name", "role", "number")]


def hottest_first(feuds: FeudQuerySet, seasons: Sequence[Season]) -> list[Feud]:
    """Those that the viewer may see: first the open ones, and then those with most dead."""
    settled = Exists(Peace.objects.standing().filter(settles=OuterRef("pk")))
    killings = Grievance.objects.standing().filter(feud__in=feuds, cause__season__in=seasons)
    sums = killings.values_list("feud").annotate(Count("pk"), unsettled=Count("pk", filter=~Q(settled)))
    totals = {feud: (dead, bool(unsettled)) for feud, dead, unsettled in sums}
    found = [feud for feud in feuds if feud.pk in totals]
    ids = {team for feud in found for team in (feud.first_id, feud.second_id)}
    teams = Team.objects.approved().filter(season__in=seasons).in_bulk(ids)
    found = [feud for feud in found if feud.first_id in teams and feud.second_id in teams]
    for feud in found:
        feud.first, feud.second = teams[feud.first_id], teams[feud.second_id]
        feud.dead, feud.is_open = totals[feud.pk]
    return sorted(found, key=lambda feud: (not feud.is_open, -feud.dead))


def _latest(
    kind: type[Grievance | Peace], count: int, feuds: list[Feud], seasons: Sequence[Season]
) -> list[int]:
    """The ids of so many rows of each feud."""
    rows = kind.objects.standing().filter(feud__in=feuds, cause__season__in=seasons)
    back = Window(RowNumber(), partition_by="feud", order_by=("-cause_id", "-pk"))
    return list(rows.alias(back=back).filter(back__lte=count).values_list("pk", flat=True))


def with_latest_rows(feuds: list[Feud], seasons: Sequence[Season]) -> list[Feud]:
    """Give each feud a `story` that has only its end."""
    killings = Grievance.objects.filter(pk__in=_latest(Grievance, LATEST_ROWS, feuds, seasons))
    peaces = Peace.objects.filter(pk__in=_latest(Peace, LATEST_ROWS, feuds, seasons))
    killings = killings.with_fixtures().select_related("victim", "killer__team")
    rows: list[Grievance | Peace] = [
        *killings.only(*SHOWN, *KNIGHTS_SHOWN, "killer__team__name"),
        *peaces.with_fixtures().select_related("payer").only(*SHOWN, "kind", "gold", "payer__name"),
    ]
    rows.sort(key=lambda row: row.cause_id)
    for feud in feuds:
        feud.story = [row for row in rows if row.feud_id == feud.pk][-LATEST_ROWS:]
    return feuds


def last_killings(feuds: list[Feud], seasons: Sequence[Season]) -> dict[int, str]:
    """In words, by feud id."""
    killings = Grievance.objects.filter(pk__in=_latest(Grievance, 1, feuds, seasons))
    names = killings.values_list(
        "feud", "killer__name", "killer__team__name", "victim__name", "victim__team__name"
    )
    return {feud: "{} of {} killed {} of {}".format(*told) for feud, *told in names}
