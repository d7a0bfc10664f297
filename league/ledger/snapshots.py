"""Between the database's knights and teams and the plain values that the rules take."""

from collections.abc import Iterable

from league.models import Knight, KnightStatus, Team
from league.models.knights import UNCHANGING
from rules import knights as plain
from rules.campaign.injuries import NAMES, by_result
from rules.profiles import CHARACTERISTICS, Profile, plays_as, rolled_values


def as_submitted(knight: Knight) -> plain.Knight:
    return plain.Knight(
        number=knight.number or 0,
        profile=Profile(*(plays_as(text) for text in knight.typed.values())),
        typed=rolled_values(knight.typed),
        role=plain.Role(knight.role),
        xp=knight.xp,
        advanced_to=knight.xp,
        leader=knight.leader,
        upkeep=knight.upkeep or 0,
        skills=tuple(knight.skills),
        equipment=tuple(knight.equipment),
        falls_as_hero=knight.named_character,
        traits=tuple(knight.traits),
        **{name: getattr(knight, name) for name in UNCHANGING},
    )


def as_roster(team: Team, knights: Iterable[Knight], round: int | None = None) -> plain.Roster:
    """The team as it is now, without those who are gone or captive, and with their SVs in that round."""
    return plain.Roster(
        name=team.name,
        knights=tuple(knight.in_round(round) for knight in knights if knight.status == KnightStatus.ACTIVE),
        kind=team.kind,
        gold=team.gold,
        shards=team.shards,
        stash=tuple(team.stash_now),
        station=plain.Station(team.station),
        npc=team.npc,
        warband=team.warband,
    )


def injuries_of(knight: plain.Knight) -> list[str]:
    """The results of the chart that he has suffered, and any condition that none of them accounts for."""
    results = [tale.kind for tale in knight.misfortunes if tale.kind in NAMES]
    implied = {by_result(result).condition for result in results}
    return results + [condition for condition in knight.conditions if condition not in implied]


def new_knight(team: Team, knight: plain.Knight) -> Knight:
    """An unsaved row for a knight from a file or a generator."""
    values = dict(zip(CHARACTERISTICS, map(str, knight.profile), strict=True)) | knight.typed
    return Knight(
        team=team,
        number=knight.number,
        group=knight.group or knight.number,
        old_raised=list(knight.raised),
        role=knight.role.value,
        xp=knight.xp,
        skills=list(knight.skills),
        equipment=list(knight.equipment),
        leader=knight.leader,
        traits=list(knight.traits),
        upkeep=knight.upkeep or None,
        old_injuries=injuries_of(knight),
        old_misses=knight.misses or None,
        told_deeds=[deed.text for deed in knight.deeds],
        **{name.lower(): text for name, text in values.items()},
        **{name: getattr(knight, name) for name in UNCHANGING},
    )
