"""Which teams can take to the air (Q27)."""

from rules.knights import Roster, Station, name_key

BROOM = name_key("Broom")
BROOMS_NEEDED = 7


def can_fly(roster: Roster) -> bool:
    """Brooms count whether they are carried or stashed."""
    items = (*roster.stash, *(item for knight in roster.knights for item in knight.equipment))
    return (
        roster.station != Station.COMMONERS or sum(name_key(item) == BROOM for item in items) >= BROOMS_NEEDED
    )
