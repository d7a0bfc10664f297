"""What the roster editor's script is told: the limits, the rating's figures, and names to suggest."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from league.ledger.snapshots import as_submitted
from league.models import Knight, Season, Team
from league.words import played, worded
from rules.campaign.advances import MAXIMA
from rules.campaign.injuries import CONDITIONS, NAMES
from rules.campaign.rating import LARGE_MODEL, MODEL, MOUNTS, knight_rating
from rules.knights import Role

# The names that some rule looks for. Any other is kept and shown, and does nothing.
SKILLS = ("Mighty Blow", "Resilient", "Unstoppable Charge")
EQUIPMENT = (
    *("Light Armour", "Heavy Armour", "Ithilmar Armour", "Gromril Armour", "Shield"),
    *("Horse", "Warhorse", "Barding", "Broom"),
)
NOT_LASTING = ("dead", "multiple_injuries", "full_recovery")
OLD_INJURIES = {key: name for key, name in (CONDITIONS | NAMES).items() if key not in NOT_LASTING}


def _shared() -> dict[str, Any]:
    # A broom only makes up for a low station.
    equipment = [name for name in EQUIPMENT if name != "Broom" or played().station]
    return {
        "suggestions": {
            "skills": SKILLS,
            "equipment": equipment,
            "stash": equipment,
            "race": [race.capitalize() for race in MAXIMA],
            "old_injuries": list(OLD_INJURIES.values()),
        },
        "rating": {"model": MODEL, "large": LARGE_MODEL, "mounts": MOUNTS},
        "copy": worded("Copy this knight"),
    }


def totals_of(knights: Sequence[Knight]) -> dict[str, int]:
    return {
        "gold": sum(k.count * k.cost for k in knights),
        "models": sum(k.count for k in knights if k.role_now != Role.HIRED_SWORD),
        "heroes": sum(k.count for k in knights if k.role_now == Role.HERO),
        "rating": sum(
            k.count * knight_rating(k.in_round(None) if k.number else as_submitted(k)) for k in knights
        ),
    }


def draft_editor(team: Team | None, seasons: Iterable[Season]) -> dict[str, Any]:
    """The limits are by season, since the form may move the team to another."""
    own = team or Team()
    limits = {}
    for season in [*seasons, *([team.season] if team else [])]:
        names = asdict(season.limits)
        limits[season.pk] = names | {n: value for n in names if (value := getattr(own, n)) is not None}
    return _shared() | {"limits": limits, "season": own.season_id}


def revision_editor(team: Team, elsewhere: Sequence[Knight]) -> dict[str, Any]:
    """`elsewhere` are the captives, who count though they have no row."""
    limits = {team.season_id: asdict(team.limits)}
    return _shared() | {"limits": limits, "season": team.season_id, "besides": totals_of(elsewhere)}
