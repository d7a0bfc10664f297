"""Between the database's knights and teams and the plain values that the rules take."""

from collections.abc import Iterable

from league.models import Knight, KnightStatus, Team
from rules import knights as plain
from rules.profiles import CHARACTERISTICS, Profile, plays_as

UNCHANGING = ("name", "type", "race", "cost", "leader", "large", "rating", "named_character")


def as_submitted(knight: Knight) -> plain.Knight:
    return plain.Knight(
        number=knight.number or 0,
        profile=Profile(*(plays_as(text) for text in knight.typed.values())),
        typed=knight.rolled,
        role=plain.Role(knight.role),
        xp=knight.xp,
        advanced_to=knight.xp,
        skills=tuple(knight.skills),
        equipment=tuple(knight.equipment),
        **{name: getattr(knight, name) for name in UNCHANGING},
    )


def as_present(knight: Knight) -> plain.Knight:
    return plain.Knight(
        number=knight.number or 0,
        profile=Profile(*knight.profile_now),
        typed=knight.rolled,
        role=plain.Role(knight.role_now),
        xp=knight.xp_now,
        advanced_to=knight.advanced_to,
        raised=tuple(knight.raised),
        skills=tuple(knight.skills_now),
        equipment=tuple(knight.equipment_now),
        conditions=tuple(knight.conditions),
        misses=knight.misses,
        **{name: getattr(knight, name) for name in UNCHANGING},
    )


def as_roster(team: Team, knights: Iterable[Knight]) -> plain.Roster:
    """The team as it is now, without the dead and the retired."""
    return plain.Roster(
        name=team.name,
        knights=tuple(as_present(knight) for knight in knights if knight.status == KnightStatus.ACTIVE),
        kind=team.kind,
        gold=team.gold,
        shards=team.shards,
        stash=tuple(team.stash),
        npc=team.npc,
    )


def new_knight(team: Team, knight: plain.Knight) -> Knight:
    """An unsaved row for a knight from a file or a generator."""
    values = dict(zip(CHARACTERISTICS, map(str, knight.profile), strict=True)) | knight.typed
    return Knight(
        team=team,
        number=knight.number,
        role=knight.role.value,
        xp=knight.xp,
        skills=list(knight.skills),
        equipment=list(knight.equipment),
        told_deeds=[deed.text for deed in knight.deeds],
        **{name.lower(): text for name, text in values.items()},
        **{name: getattr(knight, name) for name in UNCHANGING},
    )
