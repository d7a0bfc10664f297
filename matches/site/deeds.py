"""Deeds counted by kind, with the knights who have done most of each."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q, Sum

from league.models import Deed, Knight, Season, Viewer
from matches.models import Tally
from rules.registry import DEEDS, deed_named

# These are a deed only once a match, or not at all, so they are counted as a season's leaders are.
TALLIED = {deed.leaderboard: deed.key for deed in DEEDS.values() if deed.leaderboard}
MOST_NAMED = 3


@dataclass(frozen=True)
class Feat:
    """`holders` have each done it `most` times, and so have `others` more."""

    heading: str
    total: int
    most: int
    holders: list[Knight]
    others: int


def _counts(user: Viewer, whose: Q) -> dict[str, dict[int, int]]:
    """By kind, and then by knight in the order of the rosters."""
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    order = ("kind", "knight__team__slug", "knight__number")
    deeds = Deed.objects.visible_to(user).filter(whose).exclude(kind__in=TALLIED.values())
    for kind, knight, count in deeds.order_by(*order).values_list("kind", "knight").annotate(Count("id")):
        counts[kind][knight] = count
    tallies = Tally.objects.standing().filter(
        whose,
        kind__in=list(TALLIED),
        knight__in=Knight.objects.visible_to(user),
        result__cause__season__in=Season.objects.visible_to(user),
    )
    for kind, knight, count in tallies.order_by(*order).values_list("kind", "knight").annotate(Sum("count")):
        counts[TALLIED[kind]][knight] = count
    return counts


def feats_of(user: Viewer, whose: Q | None = None) -> list[Feat]:
    """`whose` narrows them by `knight`."""
    counts = _counts(user, whose or Q())
    most = {kind: max(each.values()) for kind, each in counts.items()}
    best = {kind: [pk for pk, count in each.items() if count == most[kind]] for kind, each in counts.items()}
    named = [pk for holders in best.values() for pk in holders[:MOST_NAMED]]
    knights = Knight.objects.select_related("team").in_bulk(named)
    return [
        Feat(
            deed_named(kind).heading,
            sum(counts[kind].values()),
            most[kind],
            [knights[pk] for pk in best[kind][:MOST_NAMED]],
            len(best[kind][MOST_NAMED:]),
        )
        for kind in dict.fromkeys([*DEEDS, *counts])
        if kind in counts
    ]
