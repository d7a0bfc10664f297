"""Scenarios, what they award, and the table on which one is rolled (W18, W19)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple

from rules.catalogue.entries import Entry, index, singular
from rules.catalogue.loading import read_file
from rules.catalogue.parsing import parse
from rules.catalogue.rewards import Reward, summary
from rules.engine.commentary import listed
from rules.knights import Role

TOTALS = range(2, 13)
MOST_PLAYERS = 16
MOST_TIMES = 50
# What a table has, in place of a scenario's name, where the lowest rating chooses.
CHOICE, LOWEST_CHOOSES = "", "The lowest rating chooses"


class Earner(StrEnum):
    """Who does the deed. What the whole warband earns of XP is its leader's."""

    WARRIOR = "warrior"
    HERO = "hero"
    WARBAND = "warband"
    # Every side that wins has it, and is not asked.
    WINNER = "winner"


class Attacker(StrEnum):
    NOBODY = "nobody"
    CHOSEN = "chosen"
    MORE_MODELS = "more_models"
    LOWER_RATING = "lower_rating"


ATTACKERS = {
    Attacker.NOBODY: "Nobody attacks or defends",
    Attacker.CHOSEN: "The lowest rating chooses who defends",
    Attacker.MORE_MODELS: "The warband with the fewest models defends",
    Attacker.LOWER_RATING: "The warband with the highest rating defends",
}


@dataclass(frozen=True, kw_only=True)
class Award(Entry):
    """Its name is the deed. It gives its `xp` and the rest each time, up to `most` times for a side."""

    earner: Earner = Earner.WARBAND
    most: int = 1
    # No warrior earns it twice.
    once_each: bool = False
    # A warrior who is put out of action loses it, as he drops a counter.
    lost_if_out: bool = False
    xp: int = 0
    gives: tuple[Reward, ...] = ()

    @property
    def personal(self) -> bool:
        return self.earner in (Earner.WARRIOR, Earner.HERO)

    @property
    def most_each(self) -> int:
        """For one warrior, or for the warband if it is not personal."""
        return 1 if self.once_each else self.most

    @property
    def worth(self) -> str:
        prizes = [f"{self.xp} XP"] if self.xp else []
        prizes += [summary(each) + (f" on {each.on}+" if each.on else "") for each in self.gives]
        return listed(prizes)


@dataclass(frozen=True, kw_only=True)
class Scenario(Entry):
    """`text` says how to win."""

    text: str
    min_players: int = 2
    max_players: int = MOST_PLAYERS
    attacker: Attacker = Attacker.NOBODY
    rout_tests: bool = True
    awards: tuple[Award, ...] = ()

    def suits(self, players: int) -> bool:
        return self.min_players <= players <= self.max_players

    @property
    def roles(self) -> str:
        return ATTACKERS[self.attacker]

    def defender(self, ratings: Sequence[int], models: Sequence[int]) -> int | None:
        """Its side, or None if there is none or the coaches must settle it."""
        if self.attacker in (Attacker.NOBODY, Attacker.CHOSEN):
            return None
        claims: list[tuple[int, ...]] = [(-count,) for count in models]
        if self.attacker == Attacker.LOWER_RATING:
            claims = list(zip(ratings, models, strict=True))
        return claims.index(max(claims)) if claims.count(max(claims)) == 1 else None


@dataclass(frozen=True)
class BuiltIn:
    """Each table has a name for every total of 2D6 in turn."""

    table_for_two: tuple[str, ...]
    table_for_more: tuple[str, ...]
    scenarios: dict[str, Scenario]

    def table(self, players: int) -> dict[int, str]:
        return dict(zip(TOTALS, self.table_for_two if players == 2 else self.table_for_more, strict=True))

    @property
    def chest(self) -> tuple[Reward, ...]:
        return self.scenarios["Hidden Treasure"].awards[-1].gives


@cache
def built_in_scenarios() -> BuiltIn:
    return parse(BuiltIn, read_file(".", "scenarios"), "scenarios.toml")


@dataclass(frozen=True)
class Scenarios:
    """The built-in ones and a club's `own`, which win. `changes` are a season's to the table, by total."""

    own: Sequence[Scenario] = ()
    changes: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def all(self) -> list[Scenario]:
        every = (*built_in_scenarios().scenarios.values(), *self.own)
        return list({singular(each.name): each for each in every}.values())

    @cached_property
    def _index(self) -> dict[str, Scenario]:
        return index(self.all)

    def find(self, name: str) -> Scenario | None:
        return self._index.get(singular(name)) if name else None

    def table(self, players: int) -> dict[int, str]:
        """Ruling: a season's change holds for any number of players that its scenario suits."""
        table = built_in_scenarios().table(players)
        for total in TOTALS:
            changed = self.changes.get(str(total))
            if changed == CHOICE:
                table[total] = CHOICE
            elif (scenario := self.find(changed or "")) and scenario.suits(players):
                table[total] = scenario.name
        return table


class Deed(NamedTuple):
    """So many times, an award was earned by the knight of that number, or with 0 by the warband."""

    award: str
    knight: int = 0
    times: int = 1


def may_claim(award: Award, role: Role | None, *, out: bool = False) -> bool:
    """Whether a warrior of that role may, or with None the warband."""
    if role is None:
        return award.earner == Earner.WARBAND
    suits = award.earner == Earner.WARRIOR or (award.earner, role) == (Earner.HERO, Role.HERO)
    return suits and not (out and award.lost_if_out)


def deeds_done(awards: Sequence[Award], claimed: Iterable[Deed], *, won: bool) -> list[Deed]:
    """Those that a side's report claims, and those that come of winning."""
    return [*claimed, *(Deed(award.name) for award in awards if won and award.earner == Earner.WINNER)]


def awarded_xp(awards: Sequence[Award], deeds: Iterable[Deed], leader: int) -> Counter[int]:
    """By roster number."""
    worth = {award.name: award.xp for award in awards}
    xp: Counter[int] = Counter()
    for deed in deeds:
        xp[deed.knight or leader] += deed.times * worth[deed.award]
    return xp
