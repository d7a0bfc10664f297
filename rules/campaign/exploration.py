"""Searching the ruins after a battle (C16, W15)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.engine.prompts import Play, die, pick, roll
from rules.knights import Knight, Role, Trait

KEEP = "keep these dice"
MOST_KEPT, LOW_DIE = 6, 3
# The highest total that finds 1 shard, 2 shards and so on. Any more finds 7.
SHARD_TOTALS = (5, 11, 17, 24, 30, 35)
SETS = {2: "Double", 3: "Triple", 4: "Four", 5: "Five", 6: "Six"}


class Help(StrEnum):
    DIE = "die"
    # One more die, after which one is dropped.
    SPARE_DIE = "spare_die"
    # Its holder rolls two dice, and keeps one.
    PAIR = "pair"
    REROLL = "reroll"
    CHANGE = "change"
    SHARD = "shard"


@dataclass(frozen=True)
class Aid:
    """One use of a skill, an item or a place. `holder` is a roster number, or 0 for the warband."""

    name: str
    gives: str
    holder: int = 0


@dataclass(frozen=True)
class Find:
    kept: tuple[int, ...]
    extra_shards: int = 0

    @property
    def shards(self) -> int:
        return bisect_left(SHARD_TOTALS, sum(self.kept)) + 1 + self.extra_shards if self.kept else 0

    @property
    def best_set(self) -> tuple[int, int]:
        """How many dice show which face. It is the largest set, and then the highest (W16)."""
        return max(((count, face) for face, count in Counter(self.kept).items()), default=(0, 0))

    @property
    def place(self) -> str:
        """That set in words, such as "Triple 4s", or "" if there is none."""
        count, face = self.best_set
        return f"{SETS[count]} {face}s" if count in SETS else ""


def searchers(roster: Iterable[Knight], fought: Collection[int], fallen: Collection[int]) -> list[Knight]:
    """Ruling: a hero who sat the battle out does not search."""
    return [k for k in roster if k.role == Role.HERO and k.number in fought and k.number not in fallen]


def explore(
    heroes: Sequence[Knight],
    *,
    won: bool,
    aids: Sequence[Aid] = (),
    describe: Callable[[Find], str] = lambda find: "",
    bot: bool = False,
) -> Play[Find]:
    """The first option of each choice never costs a shard. A `bot` uses its aids while it has a low die.

    A hero's pair of dice has questions of its own, so that a correction never gives its answers to another.
    """
    traits = Counter(trait for hero in heroes for trait in hero.traits)
    helps = Counter(aid.gives for aid in aids)
    pairs = min(traits[Trait.CHOOSES_DIE] + helps[Help.PAIR], len(heroes))
    shards = min(traits[Trait.EXTRA_SHARD], 1) + helps[Help.SHARD]
    extras = [aid.name for aid in aids if aid.gives in (Help.DIE, Help.SPARE_DIE)]
    if traits[Trait.EXTRA_DIE]:
        extras.insert(0, "the warband's own rule")
    if won:
        extras.insert(0, "winning")
    about = f"A die for each hero who is still standing{''.join(f', one for {each}' for each in extras)}."
    count = len(heroes) - pairs + len(extras)
    kept = list((yield from roll(None, "exploration", count, about=about))) if count else []
    for _ in range(pairs):
        pair = yield from roll(None, "exploration with two dice, to keep one", 2)
        kept.append((yield from pick("die to keep", sorted(set(pair), reverse=True))))

    def so_far() -> str:
        return describe(Find(tuple(sorted(kept)), shards))

    yield from _improve(
        kept, [aid for aid in aids if aid.gives in (Help.REROLL, Help.CHANGE)], so_far, bot=bot
    )
    most = min(MOST_KEPT, len(kept) - helps[Help.SPARE_DIE])
    while len(kept) > most:
        about = f"You have {', '.join(map(str, sorted(kept)))}, and may keep {most}."
        kept.remove((yield from pick("die to drop", sorted(set(kept)), about)))
    return Find(tuple(sorted(kept)), shards)


def _improve(dice: list[int], aids: list[Aid], so_far: Callable[[], str], *, bot: bool) -> Play[None]:
    """Each aid is used once, and no die is re-rolled twice."""
    rerolled: list[int] = []
    while dice:
        fresh = sorted(Counter(dice) - Counter(rerolled))
        usable = {aid.name: aid for aid in aids if fresh or aid.gives == Help.CHANGE}
        if bot:
            name = next(iter(usable), KEEP) if min(fresh or dice) <= LOW_DIE else KEEP
        else:
            name = yield from pick("re-roll or change", [KEEP, *usable], so_far())
        if name == KEEP:
            return
        aids.remove(usable[name])
        if usable[name].gives == Help.REROLL:
            old = yield from pick("die to re-roll", fresh, so_far())
            new = yield from die(None, "re-roll", about=f"It takes the place of the {old}.")
            rerolled.append(new)
        else:
            ways = {f"{a} to {b}": (a, b) for a in sorted(dice) for b in (a + 1, a - 1) if 1 <= b <= 6}
            old, new = ways[(yield from pick("die to change", list(ways), so_far()))]
            if old not in fresh:
                rerolled[rerolled.index(old)] = new
        dice[dice.index(old)] = new
