"""Searching the ruins after a battle (C16), and the rolls of the trading post (C18)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from rules.engine.prompts import Choice, Play, ask, roll
from rules.knights import Knight, Role, Trait

MOST_KEPT = 6
# The highest total that finds 1 shard, 2 shards and so on. Any more finds 7.
SHARD_TOTALS = (5, 11, 17, 24, 30, 35)
SETS = {2: "Double", 3: "Triple", 4: "Four", 5: "Five", 6: "Six"}


@dataclass(frozen=True)
class Find:
    kept: tuple[int, ...]
    extra_shards: int = 0

    @property
    def shards(self) -> int:
        return bisect_left(SHARD_TOTALS, sum(self.kept)) + 1 + self.extra_shards if self.kept else 0

    @property
    def place(self) -> str:
        """The set to look up, such as "Triple 4s", or "". Ruling: the largest set, and then the highest."""
        count, face = max(((count, face) for face, count in Counter(self.kept).items()), default=(0, 0))
        return f"{SETS[count]} {face}s" if count in SETS else ""


def searchers(roster: Iterable[Knight], fought: Collection[int], fallen: Collection[int]) -> list[Knight]:
    """Ruling: a hero who sat the battle out does not search."""
    return [k for k in roster if k.role == Role.HERO and k.number in fought and k.number not in fallen]


def explore(heroes: Sequence[Knight], *, won: bool) -> Play[Find]:
    """The first option of each choice never costs a shard.

    A hero's pair of dice has questions of its own, so that a correction never gives its answers to another.
    """
    traits = Counter(trait for hero in heroes for trait in hero.traits)
    count = len(heroes) - traits[Trait.CHOOSES_DIE]
    if won:
        count += 1
    if traits[Trait.EXTRA_DIE]:
        count += 1
    kept = list((yield from roll(None, "exploration", count))) if count else []
    for _ in range(traits[Trait.CHOOSES_DIE]):
        pair = yield from roll(None, "exploration with two dice, to keep one", 2)
        kept.append((yield from ask(Choice("die to keep", 0, None, sorted(set(pair), reverse=True)))))
    kept.sort()
    while len(kept) > MOST_KEPT:
        kept.remove((yield from ask(Choice("die to drop", 0, None, sorted(set(kept))))))
    return Find(tuple(kept), 1 if traits[Trait.EXTRA_SHARD] else 0)


def total_of_two(question: str) -> Play[int]:
    """The experience that veterans on offer have in all, or a hero's search for a rare item."""
    return sum((yield from roll(None, question, 2)))
