"""Holding one's drink (S5, S6), how it wears off, and what it costs meanwhile (C22)."""

from dataclasses import replace

from rules.campaign.d20 import full_sobriety, modifier, scores
from rules.knights import Knight

SOBERING = 2
POINTS_A_PENALTY = 2
WEAKENED = ("WS", "BS", "I")
SAVE_ON = 11


def arriving_sobriety(knight: Knight) -> int:
    """S5. Ruling: never above his own maximum, and whoever is fielded starts on his feet."""
    full = full_sobriety(knight)
    return max(0, full if knight.sobriety is None else min(full, knight.sobriety))


def save_bonus(knight: Knight) -> int:
    return modifier(scores(knight).CON)


def drink_penalty(knight: Knight, sobriety: int) -> int:
    return (full_sobriety(knight) - sobriety) // POINTS_A_PENALTY


def after_drinking(knight: Knight, left_with: int, rounds_since: int, sobering: int = SOBERING) -> Knight:
    """The knight with his SV so many rounds after a slam. His profile is still his sober one."""
    value = left_with + rounds_since * sobering
    return replace(knight, sobriety=value if value < full_sobriety(knight) else None)


def hung_over(knight: Knight) -> Knight:
    """The knight as he plays, with the drink taken off his profile."""
    if knight.sobriety is None:
        return knight
    penalty = drink_penalty(knight, knight.sobriety)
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
