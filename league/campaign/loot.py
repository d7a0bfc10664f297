"""Writing what a place or a scenario has given a team."""

from collections import Counter
from collections.abc import Mapping

from django.db import connection

from league.campaign.deals import enlist, give
from league.ledger.leaders import write_succession
from league.models import Cause, Change, Experience, Kit, Knight, KnightStatus, LedgerEntry, Season, Team
from league.notify.notices import tell_of_death
from rules.catalogue.hiring import recruit
from rules.catalogue.names import band_name
from rules.catalogue.places import ruins
from rules.catalogue.rewards import Loot
from rules.engine.dice import Dice, derive_seed


def write_loot(
    cause: Cause, *, team: Team, knights: Mapping[int | None, Knight], loot: Loot, source: str
) -> None:
    """`knights` is by roster number. It refuses nothing, since a correction may be writing it again."""
    if loot.gold or loot.shards:
        cause.write(LedgerEntry(team=team, gold=loot.gold, shards=loot.shards, reason=source))
    give(cause, team, None, loot.items)
    for number, xp in Counter(loot.xp).items():
        cause.write(Experience(knight=knights[number], xp=xp, reason=source))
    cause.write(*(Change(knight=knights[number], skill=skill) for number, skill in loot.skills))
    cause.write(*(Change(knight=knights[number], misses=games) for number, games in loot.misses))
    for number in loot.dead:
        cause.write(Change(knight=knights[number], fate=KnightStatus.DEAD))
        tell_of_death(cause, knights[number])
        write_succession(cause=cause, leaving=knights[number])
    for kind, count in Counter(loot.recruits).items():
        army, dice = team.army_list, Dice(derive_seed(cause.season.secret, team.slug, cause.position))
        name = band_name(army.warband, dice, [knight.name for knight in knights.values()])
        enlist(cause, team, recruit(army, army.warband.warriors[kind], name), count)


def artefacts_found(season: Season) -> list[str]:
    """By its teams, in this season or before it (W16)."""
    if connection.in_atomic_block:
        # Or two teams could find the same one at once.
        Season.objects.select_for_update(no_key=True).get(pk=season.pk)
    finds = Kit.objects.standing().filter(cause__kind=Cause.Kind.STEP, team__entries__season=season)
    return sorted(set(finds.filter(item__in=ruins().artefacts).values_list("item", flat=True)))
