"""What each tap does to a build. One that breaks a rule is taken, and the rule is shown (W6)."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from league.errors import LeagueError
from league.models import Team
from league.rosters.builder.build import Build, Row, keep_price
from league.rosters.revisions.cards import less, recruit_card, value_text
from rules import knights as plain
from rules.catalogue.entries import Kind, Warrior
from rules.catalogue.hiring import own_names, priced, recruit
from rules.catalogue.lists import WarbandList
from rules.catalogue.names import band_name, warrior_name
from rules.engine.dice import Dice
from rules.knights import Role
from rules.profiles import HIGHEST, plays_as
from rules.roster_json import MOST_ITEMS, MOST_MODELS

GONE = "That is no longer in the catalogue."


class Builder:
    """The team may be unsaved, and has the build's warband."""

    def __init__(self, team: Team, build: Build) -> None:
        self.team, self.build, self.dice = team, build, Dice(secrets.token_hex(8))
        team.warband = build.warband
        self.army: WarbandList = team.price_list

    def tap(self, tap: str) -> None:
        """It is a verb and what it is about, such as "hire|Champion" or "buy|3|Sword"."""
        verb, _, about = tap.partition("|")
        of_warband: dict[str, Callable[[str], None]] = {
            "warband": self.choose_warband,
            "hire": self.hire,
            "hire_sword": lambda name: self.hire(name, Role.HIRED_SWORD),
        }
        of_row: dict[str, Callable[[Row, str], None]] = {
            "open": self.open,
            "more": self.more,
            "fewer": self.fewer,
            "rename": self.rename,
            "lead": self.lead,
            "buy": self.buy,
            "drop": self.drop,
            "kit": self.choose_kit,
            "learn": self.learn,
            "roll": self.roll_spell,
            "forget": self.forget,
        }
        if verb in of_warband:
            of_warband[verb](about)
        elif verb in of_row:
            id, _, name = about.partition("|")
            of_row[verb](self.build.row(id), name)

    def choose_warband(self, key: str) -> None:
        """Warriors who were typed freely are kept, and matched to it. No key goes back to the choice."""
        build = self.build
        if self.team.approved:
            raise LeagueError("An approved warband keeps its list.")
        if key and key not in [each.key for each in self.team.season.catalogue.allowed()]:
            raise LeagueError("The season does not allow that warband.")
        if build.warband:
            build.rows = []
        build.warband = self.team.warband = key
        self.army = self.team.army_list
        for row in build.rows:
            past = {name: row.card[name] for name in ("old_injuries", "old_misses", "told_deeds")}
            row.card, row.prices = recruit_card(priced(self.army, row.knight)) | past, {}
            keep_price(self.army, row)
        if key and not build.rows:
            for warrior in self.army.warband.warriors.values():
                for _ in range(warrior.min if warrior.role == Role.HERO else 0):
                    self.hire(warrior.name)
            build.open_row = build.rows[0].id if build.rows else 0
        if key and not build.name:
            taken = [*self.team.season.teams.approved().values_list("name", flat=True), *self._names]
            build.name = band_name(self.army.warband, self.dice, taken)

    @property
    def _names(self) -> list[str]:
        return [self.build.name, *(row.card["name"] for row in self.build.rows)]

    def _offered_name(self, role: str) -> str:
        offer = band_name if role == Role.HENCHMAN else warrior_name
        return offer(self.army.warband, self.dice, self._names)

    def _check_room(self) -> None:
        if sum(row.count for row in self.build.rows) >= MOST_MODELS:
            raise LeagueError(f"A roster holds {MOST_MODELS} models at most.")

    def hire(self, type: str, role: str = "") -> None:
        if (warrior := self.army.warrior(type, role)) is None:
            raise LeagueError(GONE)
        name = warrior.name if warrior.named_character else self._offered_name(warrior.role)
        self.add(recruit(self.army, warrior, name))

    def add(self, knight: plain.Knight) -> None:
        """He may be of a type that no list has, whose fee is then his cost."""
        self._check_room()
        knight = replace(knight, name=knight.name or self._offered_name(knight.role))
        leader = knight.leader and not self.team.approved and not any(row.leader for row in self.build.rows)
        self.build.open_row = self.build.add(recruit_card(knight), leader=leader, fee=knight.cost).id

    def open(self, row: Row, _: str) -> None:
        self.build.open_row = 0 if self.build.open_row == row.id else row.id

    def more(self, row: Row, _: str) -> None:
        if row.card["role"] == Role.HENCHMAN or not row.count:
            self._check_room()
            row.count += 1

    def fewer(self, row: Row, _: str) -> None:
        """One who is in the team stays on the page, so that his dismissal can be taken back."""
        row.count = max(0, row.count - 1)
        if not row.count and not row.numbers:
            self.build.rows.remove(row)

    def rename(self, row: Row, _: str) -> None:
        row.card["name"] = self._offered_name(row.card["role"])

    def lead(self, row: Row, _: str) -> None:
        for each in self.build.rows:
            each.leader = each is row

    def buy(self, row: Row, name: str, price: int | None = None) -> None:
        """A typed price counts for what no list has, and for an approved team, which may have rolled it."""
        item = self.army.item(name)
        if item and item.kind == Kind.MUTATION:
            return self.learn(row, item.name)
        name = item.name if item else name
        self._add_to(row, "equipment", name)
        if price is not None and (item is None or self.team.approved or not self._type(row)):
            row.prices[name] = price
        return None

    def drop(self, row: Row, name: str) -> None:
        self._take_from(row, "equipment", name)

    def choose_kit(self, row: Row, number: str) -> None:
        warrior = self._type(row)
        kits = {str(at): kit for at, kit in enumerate(warrior.kits if warrior and not row.numbers else ())}
        if warrior is None or number not in kits:
            raise LeagueError(GONE)
        bought = less(row.card["equipment"], row.free_items(self.army))
        row.card["equipment"] = own_names(self.army, [*warrior.comes_with, *kits[number], *bought])

    def learn(self, row: Row, name: str) -> None:
        skill = self.army.skill(name, self._type(row))
        self._add_to(row, "skills", skill.name if skill else name)

    def roll_spell(self, row: Row, _: str) -> None:
        """W13. One that he knows is rolled again."""
        warrior = self._type(row)
        lore = self.army.tables.lores.get(warrior.lore, {}) if warrior else {}
        if unknown := less(list(lore), row.card["skills"]):
            self.learn(row, self.dice.pick(unknown))

    def forget(self, row: Row, name: str) -> None:
        self._take_from(row, "skills", name)

    def _type(self, row: Row) -> Warrior | None:
        return self.army.type_of(row.knight)

    def _add_to(self, row: Row, held: str, name: str) -> None:
        if not name.isprintable() or not 0 < len(name) <= plain.LONGEST_NAME:
            raise LeagueError(f"Give a name of up to {plain.LONGEST_NAME} letters.")
        if len(row.card[held]) >= MOST_ITEMS:
            raise LeagueError(f"A list holds {MOST_ITEMS} names at most.")
        row.card[held] = [*row.card[held], name]
        self._change_profile(row, name, 1)

    def _take_from(self, row: Row, held: str, name: str) -> None:
        if name in row.card[held]:
            row.card[held] = less(row.card[held], [name])
            self._change_profile(row, name, -1)

    def _change_profile(self, row: Row, name: str, sign: int) -> None:
        item = self.army.item(name)
        for value, change in item.changes.items() if item else ():
            text = row.card[value.lower()]
            row.card[value.lower()] = value_text(min(max(0, plays_as(text) + sign * change), HIGHEST), text)
