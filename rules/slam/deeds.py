"""What a knight may truthfully boast of (S3)."""

from rules.knights import Knight, Tale

SMALL_DEEDS = (
    Tale("beast", text="Got the better of a small animal"),
    Tale("feast", text="Finished a meal that others feared"),
    Tale("rescue", text="Came to somebody's aid"),
    Tale("ruins", text="Went into the ruins and came out again"),
    Tale("wager", text="Won a bet or a village contest"),
    Tale("watch", text="Stood a whole watch"),
    Tale("furniture", text="Defeated something that could not fight back"),
    Tale("errand", text="Made a journey and arrived"),
)


def true_deeds(knight: Knight) -> tuple[Tale, ...]:
    """A verse names its deed by its index here, so two like entries in a record are two deeds."""
    return (*knight.deeds, *SMALL_DEEDS)
