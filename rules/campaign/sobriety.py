"""How drink wears off, and what it costs meanwhile (C22)."""

from dataclasses import replace

from rules.campaign.d20 import full_sobriety
from rules.knights import Knight

SOBERING = 2
POINTS_A_PENALTY = 2
WEAKENED = ("WS", "BS", "I")


def after_drinking(knight: Knight, left_with: int, rounds_since: int, sobering: int = SOBERING) -> Knight:
    """The knight with his SV so many rounds after a slam. His profile is still his sober one."""
    value = left_with + rounds_since * sobering
    return replace(knight, sobriety=value if value < full_sobriety(knight) else None)


def hung_over(knight: Knight) -> Knight:
    """The knight as he plays, with the drink taken off his profile."""
    if knight.sobriety is None:
        return knight
    penalty = (full_sobriety(knight) - knight.sobriety) // POINTS_A_PENALTY
    return replace(
        knight, hangover=penalty, profile=knight.profile.changed(dict.fromkeys(WEAKENED, -penalty))
    )


def describe_sobriety(playing: Knight) -> str:
    """For a knight who has been through `hung_over`."""
    if playing.sobriety is None:
        return "sober"
    value = f"SV {playing.sobriety} of {full_sobriety(playing)}".replace("-", "−")
    if playing.sobriety < 0:
        return f"{value}, unfit to play"
    return f"{value}, −{playing.hangover} WS, BS and I" if playing.hangover else value
