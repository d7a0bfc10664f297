"""Writing injuries and drink, whether a game caused them or an organiser enters them."""

from collections.abc import Iterable

from league.campaign.feuds import write_killing
from league.ledger.leaders import write_succession
from league.models import Cause, Drink, Experience, Injury, Knight, LedgerEntry
from league.notify.notices import tell_of_death
from rules.campaign.d20 import full_sobriety
from rules.campaign.injuries import items_lost
from rules.engine.result import Harm


def write_harm(
    *,
    cause: Cause,
    knight: Knight,
    harm: Harm,
    by: Knight | None = None,
    carried: Iterable[str] | None = None,
) -> Injury:
    """The injury, and any feud, gold and XP that came with it. A captor is the caller's to deal with.

    `carried` is his equipment at the time, if that was not now.
    """
    injury = Injury(
        knight=knight,
        by=by,
        lost_equipment=items_lost(harm.loses, knight.equipment_now if carried is None else carried),
        **{
            name: getattr(harm, name)
            for name in ("result", "roll", "changes", "misses", "condition", "detail", "fate")
        },
    )
    cause.write(injury)
    if harm.fate == "dead":
        tell_of_death(cause, knight, by)
    if by and harm.fate == "dead":
        write_killing(cause=cause, victim=knight, killer=by)
    if harm.fate:
        write_succession(cause=cause, leaving=knight)
    if harm.xp and knight.gains_xp:
        cause.write(Experience(knight=knight, xp=harm.xp, reason=injury.get_result_display()))
    if harm.gold:
        cause.write(LedgerEntry(team_id=knight.team_id, gold=harm.gold, reason=str(injury)))
    return injury


def write_drink(*, cause: Cause, knight: Knight, left_with: int, round: int) -> None:
    full = full_sobriety(knight.in_round(None))
    cause.write(
        Drink(knight=knight, round=round, left_with=left_with, full=full, sobering=cause.season.sobering)
    )
