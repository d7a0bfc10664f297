"""What a knight has really done and suffered, for the poets to use (S3, S10)."""

from dataclasses import replace

from league.models import Deed, Injury, Knight
from matches.models import Score, SideOutcome
from rules import knights as plain
from rules.knights import Tale

# The latest of each sort, so that a veteran's line-up does not swell every record that he is in.
MOST_TALES = 12
MOST_DEFEATS = 3


def with_tales(fielded: plain.Knight, knight: Knight) -> plain.Knight:
    deeds = Deed.objects.standing().in_order().reverse()
    done = deeds.filter(knight=knight).values_list("kind", "against__name")[:MOST_TALES]
    suffered = deeds.filter(against=knight).values_list("kind", "knight__name")[:MOST_TALES]
    injuries = Injury.objects.standing().in_order().reverse().filter(knight=knight)
    lost = Score.objects.filter(result__standing=True, team=knight.team_id, outcome=SideOutcome.LOSS)
    victors = Score.objects.filter(result__in=lost.values("result"), outcome=SideOutcome.WIN)
    latest = victors.order_by("-result__cause__season_id", "-result__cause__round", "-result_id")
    misfortunes = (
        *suffered,
        *injuries.values_list("result", "by__name")[:MOST_TALES],
        *(("defeat", name) for name in latest.values_list("team__name", flat=True)[:MOST_DEFEATS]),
    )
    told = (Tale("told", text=text) for text in knight.told_deeds)
    return replace(
        fielded,
        deeds=(*(Tale(kind, other or "") for kind, other in done), *told),
        misfortunes=tuple(Tale(kind, other or "") for kind, other in misfortunes),
    )
