"""The dead, and what is cut on their stones."""

from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery

from league.models import Deed, Injury, Viewer
from league.models.history import CAUSE_ORDER
from rules.registry import DEEDS


@dataclass(frozen=True)
class Grave:
    """`deed` is the one that he is remembered for."""

    death: Injury
    deed: Deed | None


def deaths_seen_by(user: Viewer) -> QuerySet[Injury]:
    """The latest first."""
    deaths = Injury.objects.visible_to(user).filter(fate="dead")
    # A correction can leave a knight with two deaths that stand, and he has one grave.
    first = deaths.filter(knight=OuterRef("knight")).in_order().values("pk")[:1]
    deaths = deaths.filter(pk=Subquery(first))
    return (
        deaths.with_fixtures()
        .select_related("knight__team", "knight__tale__face", "by__team")
        .order_by("cause__season_id", "cause__round", *CAUSE_ORDER[1:])
        .reverse()
    )


def graves_of(deaths: list[Injury], user: Viewer) -> list[Grave]:
    """Each is remembered for the last of his weightiest kind of deed."""
    weights = {kind: -place for place, kind in enumerate(DEEDS)}
    deeds = Deed.objects.visible_to(user).filter(knight__in=[death.knight_id for death in deaths])
    lightest_first = sorted(
        deeds.in_order().select_related("against"), key=lambda deed: weights.get(deed.kind, -len(weights))
    )
    best = {deed.knight_id: deed for deed in lightest_first}
    return [Grave(death, best.get(death.knight_id)) for death in deaths]
