"""What territories add to the search after a simulated battle, which nobody is there to answer for."""

from collections.abc import Sequence
from dataclasses import replace

from league.models import LedgerEntry, Team
from league.models.territories import Benefit
from matches.consequences.benefits import aids_from
from matches.consequences.rewards import exploring_dice
from matches.models import Fixture, Result, SideOutcome
from matches.post_battle.scene import Scene
from matches.post_battle.simulated import StoredGame
from matches.post_battle.territories import benefits_of
from rules.campaign.exploration import Help, explore, searchers
from rules.campaign.kept import finish

WORTH_REROLLING = 3


def _shards(fixture: Fixture, stored: StoredGame, side: int, benefits: Sequence[Benefit]) -> int:
    """On the dice of the battle's own search, and then further ones."""
    part, lineup = stored.part(side, battle=True), stored.scores[side].lineup
    if stored.record is None or lineup is None:
        return 0
    fallen, aids, dice = (
        [fall.knight for fall in part.falls],
        aids_from(benefits),
        exploring_dice(fixture, side),
    )
    heroes = searchers(stored.record.setup.lineups[lineup].knights, part.fielded, fallen)
    find = finish(lambda: explore(heroes, won=part.claim == SideOutcome.WIN, aids=aids), [], dice)
    rerolls = sum(aid.gives == Help.REROLL for aid in aids)
    kept = [
        dice.die() if at < rerolls and face <= WORTH_REROLLING else face for at, face in enumerate(find.kept)
    ]
    return replace(find, kept=tuple(kept)).shards


def write_further_shards(result: Result, teams: Sequence[Team], benefits: dict[int, list[Benefit]]) -> None:
    """Ruling: they change the shards, and not the place that is found."""
    fixture, stored = result.fixture, StoredGame(result, teams)
    for side, team in enumerate(teams):
        if more := _shards(fixture, stored, side, benefits[team.pk]) - _shards(fixture, stored, side, ()):
            result.cause.write(
                LedgerEntry(team=team, shards=more, reason="Explored with the help of territories")
            )


def redo_shards(scene: Scene, result: Result, stored: StoredGame, reason: str) -> list[tuple[int, str]]:
    """Each side whose find has changed with the map, and how."""
    lines = []
    for side, team in enumerate(scene.teams) if scene.fixture.on_map else ():
        had = sum(team.ledger.filter(cause=result.cause).values_list("shards", flat=True))
        if more := _shards(scene.fixture, stored, side, benefits_of(scene, side)) - had:
            LedgerEntry.objects.create(cause=result.cause, team=team, shards=more, reason=reason)
            lines.append((side, f"{team} {more:+d} wyrdstone"))
    return lines
