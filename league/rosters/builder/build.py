"""A warband as it is being built or changed. The page carries it from tap to tap, so nothing is stored."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from league.errors import LeagueError
from league.ledger.snapshots import as_submitted
from league.models import Knight, KnightStatus, Team
from league.rosters.revisions.cards import (
    Card,
    Changes,
    current_card,
    knight_of,
    less,
    recruit_card,
    team_card,
)
from league.rosters.revisions.planning import make_plan
from league.rosters.revisions.sending import pending_revision
from rules import knights as plain
from rules.catalogue.hiring import GOLD_FOR_XP, cost_of, included, price_of
from rules.catalogue.lists import WarbandList
from rules.knights import Role

# Recruits are numbered far above the rest, since an exception is remembered by roster number.
RECRUITS_FROM = 100_000


@dataclass
class Row:
    """A hero, a hired sword or a henchman group. `numbers` are its models who are in the team already.

    `prices` are those that were typed, by item, and `fee` is that of a type which no list has.
    """

    id: int
    card: Card
    count: int = 1
    numbers: list[int] = field(default_factory=list)
    group: int = 0
    leader: bool = False
    prices: dict[str, int] = field(default_factory=dict)
    fee: int = 0

    @property
    def knight(self) -> plain.Knight:
        return replace(knight_of(self.card), leader=self.leader)

    @property
    def recruits(self) -> int:
        return max(0, self.count - len(self.numbers))

    def price(self, army: WarbandList, item: str) -> int:
        warrior = army.type_of(self.knight)
        return self.prices.get(item, price_of(army, warrior, item) if warrior else 0)

    def free_items(self, army: WarbandList) -> list[str]:
        warrior = army.type_of(self.knight)
        return included(army, warrior, self.card["equipment"]) if warrior else []

    def cost(self, army: WarbandList) -> int:
        """Of one recruit, with all that he carries."""
        warrior, free = army.type_of(self.knight), self.free_items(army)
        fee = cost_of(army, warrior, free, self.card["skills"]) if warrior else self.fee
        if self.numbers:
            fee += GOLD_FOR_XP * max(0, self.card["xp"] - (warrior.xp if warrior else 0))
        return fee + sum(self.price(army, item) for item in less(self.card["equipment"], free))


class Purse(NamedTuple):
    gold: int
    stash: list[str]


@dataclass
class Build:
    """`stamp` is the version of the draft, or the waiting revision, that it was opened on.

    For an approved team, `shown` has its cards as they were then, by roster number, `team` has its own, and
    `leader` is a roster number. `adjustment` is gold that waiting changes add or take beyond their purchases.
    """

    warband: str
    name: str
    stamp: str = ""
    rows: list[Row] = field(default_factory=list)
    open_row: int = 0
    last_id: int = 0
    shown: dict[str, Card] = field(default_factory=dict)
    team: Card = field(default_factory=dict)
    leader: int | None = None
    adjustment: int = 0
    # The rest of what those changes ask for the team, such as its wyrdstone.
    waiting: Card = field(default_factory=dict)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return replace(cls(**data), rows=[Row(**row) for row in data["rows"]])

    def add(self, card: Card, **more: Any) -> Row:
        self.last_id += 1
        self.rows.append(Row(self.last_id, card, **more))
        return self.rows[-1]

    def row(self, id: str) -> Row:
        for row in self.rows:
            if str(row.id) == id:
                return row
        raise LeagueError("That warrior is no longer on the page.")

    def models(self, army: WarbandList) -> list[plain.Knight]:
        models: list[plain.Knight] = []
        for row in self.rows:
            first = RECRUITS_FROM * row.id
            knight = replace(row.knight, cost=row.cost(army), group=row.group or first)
            numbers = [*row.numbers[: row.count], *range(first, first + row.recruits)]
            models += [replace(knight, number=number) for number in numbers]
        return models

    def purse(self, army: WarbandList) -> Purse:
        """An approved team's. What is given up goes to the stash, and what is in the stash is not bought."""
        gold, stash = self.team["gold"] + self.adjustment, Counter[str](self.team["stash"])
        wanted: list[tuple[Row, str]] = []
        for row in self.rows:
            held = row.card["equipment"]
            for number in row.numbers[: row.count]:
                was = self.shown[str(number)]
                stash.update(less(was["equipment"], held))
                wanted += [(row, item) for item in less(held, was["equipment"])]
                if warrior := army.type_of(row.knight):
                    now, then = (cost_of(army, warrior, (), card["skills"]) for card in (row.card, was))
                    gold -= max(0, now - then)
            bought = less(held, row.free_items(army))
            gold -= row.recruits * (row.cost(army) - sum(row.price(army, item) for item in bought))
            wanted += [(row, item) for item in bought] * row.recruits
        for row, item in wanted:
            if stash[item]:
                stash[item] -= 1
            else:
                gold -= row.price(army, item)
        return Purse(gold, list(stash.elements()))


def stamp_of(team: Team) -> str:
    if not team.approved:
        return team.stamp if team.pk else ""
    pending = pending_revision(team)
    return str(pending.pk) if pending else ""


def open_build(team: Team) -> Build:
    """The team may be unsaved."""
    build = Build(team.warband, team.name, stamp_of(team))
    if team.approved:
        return _open_approved(team, build)
    for knight in team.knights.all() if team.pk else ():
        card = recruit_card(as_submitted(knight))
        card |= {name: getattr(knight, name) for name in ("old_injuries", "old_misses", "told_deeds")}
        keep_price(team.army_list, build.add(card, count=knight.count, leader=knight.leader))
    return build


def keep_price(army: WarbandList, row: Row) -> None:
    """What was paid beyond the catalogue's prices is taken to be for the thing that it does not know."""
    if army.type_of(row.knight) is None:
        row.fee = row.card["cost"]
    elif unknown := [item for item in row.card["equipment"] if army.item(item) is None]:
        row.prices = {unknown[0]: max(0, row.card["cost"] - row.cost(army)) // unknown.count(unknown[0])}


def _open_approved(team: Team, build: Build) -> Build:
    """It goes on from the changes that wait, unless they are a file's, or more than it can show."""
    army, pending = team.price_list, pending_revision(team)
    waiting = Changes(**pending.changes) if pending and not pending.file else Changes()
    active = {knight.number or 0: knight for knight in team.knights.filter(status=KnightStatus.ACTIVE)}
    build.team, build.shown = team_card(team), {str(number): current_card(k) for number, k in active.items()}
    build.leader = next((number for number, knight in active.items() if knight.leader_now), None)
    for changes in (waiting, Changes()):
        plan, build.rows = make_plan(team, changes), []
        for number in sorted(active, key=lambda number: number in plan.leaving):
            row = _row_for(build, active[number], plan.knights.get(number, build.shown[str(number)]))
            row.leader = row.leader or number == (plan.leader or build.leader)
            if number not in plan.leaving:
                row.count += 1
        for card in plan.recruits:
            _seat_recruit(army, build, card)
        for row in build.rows:
            row.prices |= {
                item: price for item, price in changes.prices.items() if item in row.card["equipment"]
            }
        purse = build.purse(army)
        if Counter(purse.stash) == Counter(plan.team["stash"]):
            build.name, build.adjustment = plan.team["name"], plan.team["gold"] - purse.gold
            build.waiting = plan.team
            break
    return build


def _row_for(build: Build, knight: Knight, card: Card) -> Row:
    """The models of a group who are alike share one."""
    henchmen = (row for row in build.rows if card["role"] == Role.HENCHMAN and row.group == knight.group)
    row = next((row for row in henchmen if row.card | {"cost": card["cost"]} == card), None)
    row = row or build.add(dict(card), count=0, group=knight.group, fee=card["cost"])
    row.numbers.append(knight.number or 0)
    return row


def _seat_recruit(army: WarbandList, build: Build, card: Card) -> None:
    for row in build.rows:
        if card.get("joins") in row.numbers or (row.card == card and card["role"] == Role.HENCHMAN):
            row.count += 1
            return
    keep_price(army, build.add(card))
