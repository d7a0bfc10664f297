"""What a place or a scenario gives, as data, and the dice and choices that it asks for (W16, W18)."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from rules.campaign.amounts import roll_amount
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import counted, listed
from rules.engine.prompts import Play, die, pick, roll


@dataclass(frozen=True, kw_only=True)
class Reward:
    """An amount is a number, or dice such as "2D6x5" or "D6+1". Whatever is given is done in this order."""

    # Keys or tags of the warbands that it is for, or is not for.
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    # It comes only on a D6 of this or more.
    on: int = 0
    # The coach picks the hero whom the rest befalls. Otherwise that is the leader.
    hero: bool = False
    gold: str = ""
    # In place of the gold, if its dice show a double.
    double: tuple["Reward", ...] = ()
    shards: str = ""
    item: str = ""
    # A type that joins for nothing, as far as there is room.
    recruit: str = ""
    # Of the item or the recruit.
    count: str = "1"
    xp: int = 0
    # The coach hands each point to a hero.
    shared_xp: str = ""
    skill: str = ""
    misses: int = 0
    dies: bool = False
    # "T" is tested on a D6, and "Ld" on 2D6.
    test: str = ""
    passed: tuple["Reward", ...] = ()
    failed: tuple["Reward", ...] = ()
    # A D6 picks the first row whose `up_to` it does not pass.
    table: tuple["Reward", ...] = ()
    up_to: int = 6
    # The coach picks one by its `label`. The first is the safest.
    one_of: tuple["Reward", ...] = ()
    label: str = ""
    all_of: tuple["Reward", ...] = ()
    # One of the magical artefacts.
    artefact: bool = False


@dataclass(frozen=True)
class Member:
    number: int
    name: str
    T: int
    Ld: int
    gains_xp: bool


@dataclass(frozen=True)
class Party:
    """The warband as a reward finds it. Its leader is the first hero, and `room` is for further models."""

    heroes: Sequence[Member] = ()
    room: int = 0


@dataclass
class Loot:
    """All that it has come to. `xp` has a roster number for each point."""

    gold: int = 0
    shards: int = 0
    items: list[str] = field(default_factory=list)
    recruits: list[str] = field(default_factory=list)
    xp: list[int] = field(default_factory=list)
    skills: list[tuple[int, str]] = field(default_factory=list)
    misses: list[tuple[int, int]] = field(default_factory=list)
    dead: list[int] = field(default_factory=list)


def summary(reward: Reward) -> str:
    """A line of a table, as short as it can be told."""
    parts = [
        reward.gold and f"{reward.gold} gold",
        reward.shards and f"{reward.shards} wyrdstone",
        (thing := reward.item or reward.recruit)
        and (thing if reward.count == "1" else f"{reward.count} × {thing}"),
        "a magical artefact" if reward.artefact else "",
        "he dies" if reward.dies else "",
        "he misses a game" if reward.misses else "",
        " or ".join(each.label.lower() for each in reward.one_of),
        *map(summary, reward.all_of),
    ]
    return listed(list(filter(None, parts))) or "nothing"


@dataclass
class Looting:
    """One playing out. Questions begin with `name`, so that no other place is ever given its dice.

    `artefacts` are in the order of the D6, and `taken` gives those that the season has seen.
    """

    name: str
    army: WarbandList
    party: Party
    artefacts: Sequence[str]
    taken: Callable[[], Collection[str]]
    loot: Loot = field(default_factory=Loot)
    # What the last roll or choice meant.
    news: str = ""

    def play(self, rewards: Sequence[Reward]) -> Play[Loot]:
        yield from self._all(rewards, next(iter(self.party.heroes), None))
        return self.loot

    def _about(self, purpose: str) -> str:
        news, self.news = self.news, ""
        return f"{news} {purpose}".strip()

    def _all(self, rewards: Sequence[Reward], hero: Member | None) -> Play[None]:
        for reward in rewards:
            if self.army.warband.is_among(reward.only, reward.never):
                yield from self._one(reward, hero)

    def _one(self, reward: Reward, hero: Member | None) -> Play[None]:
        if reward.on:
            purpose = f"A {reward.on} or more finds {summary(reward)}."
            face = yield from die(None, f"{self.name}, {summary(reward)}", about=self._about(purpose))
            self.news = f"{face} finds {summary(reward) if face >= reward.on else 'nothing'}."
            if face < reward.on:
                return
        if reward.hero:
            heroes, test = self.party.heroes, reward.test
            values = [f"{each.name} has {test} {getattr(each, test)}." for each in heroes if test]
            hero = yield from self._pick_hero(heroes, " ".join(["Pick a hero.", *values]))
            if hero is None:
                return
        yield from self._treasure(reward, hero)
        yield from self._personal(reward, hero)
        if reward.test:
            passed = hero is not None and (yield from self._test(reward, hero))
            yield from self._all(reward.passed if passed else reward.failed, hero)
        if reward.table:
            yield from self._one((yield from self._row(reward.table)), hero)
        if ways := {each.label: each for each in reward.one_of}:
            yield from self._one(ways[(yield from pick(self.name, list(ways), self._about("")))], hero)
        yield from self._all(reward.all_of, hero)
        if reward.artefact:
            yield from self._artefact()

    def _amount(self, amount: str, what: str) -> Play[tuple[int, tuple[int, ...]]]:
        purpose = "Roll for how many." if what.startswith("×") else f"Roll for how much {what}."
        about = self._about(purpose) if "D" in amount else ""
        total, dice = yield from roll_amount(amount, f"{self.name}, {amount} {what}", about)
        if dice:
            self.news = f"That makes {total} {what}."
        return total, dice

    def _treasure(self, reward: Reward, hero: Member | None) -> Play[None]:
        loot = self.loot
        gold, dice = yield from self._amount(reward.gold, "gold")
        if reward.double and len(set(dice)) == 1:
            self.news = "A double finds something else."
            yield from self._all(reward.double, hero)
        else:
            loot.gold += gold
        loot.shards += (yield from self._amount(reward.shards, "wyrdstone"))[0]
        if reward.item:
            loot.items += [reward.item] * (yield from self._amount(reward.count, f"× {reward.item}"))[0]
        if reward.recruit in self.army.warband.warriors:
            count, _ = yield from self._amount(reward.count, f"× {reward.recruit}")
            loot.recruits += [reward.recruit] * min(count, self.party.room - len(loot.recruits))

    def _personal(self, reward: Reward, hero: Member | None) -> Play[None]:
        learners = [each for each in self.party.heroes if each.gains_xp]
        points = (yield from self._amount(reward.shared_xp, "XP"))[0] if learners else 0
        for left in range(points, 0, -1):
            if learner := (
                yield from self._pick_hero(learners, f"Give a hero 1 XP. You have {left} to give.")
            ):
                self.loot.xp.append(learner.number)
        if hero is None:
            return
        if hero.gains_xp:
            self.loot.xp += [hero.number] * reward.xp
        if reward.skill:
            self.loot.skills.append((hero.number, reward.skill))
        if reward.misses:
            self.loot.misses.append((hero.number, reward.misses))
        if reward.dies:
            self.loot.dead.append(hero.number)

    def _pick_hero(self, heroes: Sequence[Member], purpose: str) -> Play[Member | None]:
        by_name = {f"#{hero.number} {hero.name}": hero for hero in heroes}
        if not by_name:
            return None
        return by_name[(yield from pick(f"{self.name}, hero", list(by_name), self._about(purpose)))]

    def _test(self, reward: Reward, hero: Member) -> Play[bool]:
        value = getattr(hero, reward.test)
        prize = listed([summary(each) for each in reward.passed])
        about = self._about(f"{hero.name} needs {value} or less, for {prize}.")
        dice = yield from roll(
            None, f"{self.name}, {reward.test} test", 2 if reward.test == "Ld" else 1, about=about
        )
        passed: bool = sum(dice) <= value
        self.news = f"{sum(dice)} {'passes' if passed else 'fails'} the test."
        return passed

    def _row(self, table: Sequence[Reward]) -> Play[Reward]:
        rows, first = [], 1
        for row in table:
            rows.append(f"{first if first == row.up_to else f'{first} to {row.up_to}'}: {summary(row)}.")
            first = row.up_to + 1
        face = yield from die(None, f"{self.name}, what is there", about=self._about(" ".join(rows)))
        row = next(row for row in table if face <= row.up_to)
        self.news = f"{face} is {summary(row)}."
        return row

    def _artefact(self) -> Play[None]:
        """Each exists once in a season, so one that is taken is rolled again."""
        left = set(self.artefacts) - {*self.taken(), *self.loot.items}
        while left:
            face = yield from die(None, f"{self.name}, artefact", about=self._about("Roll for the artefact."))
            name = self.artefacts[face - 1]
            self.news = f"{face} is {name}{'' if name in left else ', which has been found already'}."
            if name in left:
                self.loot.items.append(name)
                return


def tell_loot(loot: Loot, name_of: Callable[[int], str]) -> str:
    def things(names: Sequence[str]) -> list[str]:
        return [name if count == 1 else f"{name} × {count}" for name, count in Counter(names).items()]

    parts = [
        f"{loot.gold} gold" if loot.gold else "",
        counted(loot.shards, "shard") if loot.shards else "",
        *things(loot.items),
        *(f"{name} for the roster" for name in things(loot.recruits)),
        *(f"{name_of(number)} gains {xp} XP" for number, xp in Counter(loot.xp).items()),
        *(f"{name_of(number)} learns {skill}" for number, skill in loot.skills),
        *(f"{name_of(number)} misses {counted(games, 'game')}" for number, games in loot.misses),
        *(f"{name_of(number)} dies" for number in loot.dead),
    ]
    return ", ".join(filter(None, parts)) or "nothing"
