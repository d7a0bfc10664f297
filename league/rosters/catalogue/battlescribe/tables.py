"""The equipment lists, items, skills, spells and rules that a catalogue's warriors lead to."""

import re
from collections import defaultdict
from collections.abc import Iterator

from league.rosters.catalogue.battlescribe.entries import Entry
from rules.catalogue.entries import Item, Kind, index, singular
from rules.catalogue.loading import built_in, common_tables, warband_data
from rules.engine.plain import JsonObject
from rules.knights import LONGEST_NAME

# Tiltyard gives a warrior his first dagger, and counts two pistols as a brace.
IMPLIED = re.compile(r"free |brace of ", re.IGNORECASE)
MUTATIONS = re.compile("mutation|blessing", re.IGNORECASE)
# These only tell a player how to keep his roster.
NOT_RULES = re.compile(r"\bmax\b|^exp\b|^advancement|^promotion$|^leader$", re.IGNORECASE)
KINDS = {"ranged|missile": Kind.MISSILE, "weapon": Kind.CLOSE, "armou?r": Kind.ARMOUR}

USUAL_PRICE = "Their prices are in a file that was not given, so these have the trading post's"
MISSING = "These are in a file that was not given, and are left out"
NEW_ITEMS = "These items are new to Tiltyard, so check their figures"
REMINDERS = "These rules, skills and spells are kept as reminders, and Tiltyard applies nothing of them"
NOT_READ = "These were not understood, and are left out"


class TablesRead:
    """What Tiltyard knows by name, in the common tables or the `original` built-in list, is used as it is."""

    def __init__(self, original: str) -> None:
        self.original = warband_data(original) if original else {}
        own_items = built_in(original).items.values() if original else ()
        self.known_items = index([*common_tables().items.values(), *own_items])
        self.contents: defaultdict[str, JsonObject] = defaultdict(dict)
        # The names that each remark is about.
        self.remarks: dict[str, list[str]] = defaultdict(list)

    def remark(self, words: str, name: str) -> None:
        if name not in self.remarks[words]:
            self.remarks[words].append(name)

    def equipment_list(self, entry: Entry, owner: str) -> str | None:
        """The name of the list that the entry holds."""
        mutations = bool(MUTATIONS.search(entry.name))
        if mutations and entry.missing and entry.name in common_tables().equipment:
            return entry.name
        prices: dict[str, int] = {}
        for item, price in self._prices(entry, mutations):
            # A mutation is listed again at the double price of a second one.
            prices[item] = min(price, prices.get(item, price))
        if not prices:
            return None
        lists = self.contents["equipment"]
        bracketed = re.search(r"\(\s*(\S.*)\)", entry.name)
        name = bracketed[1].strip() if bracketed else entry.name
        if lists.get(name, prices) != prices:
            name = f"{owner}: {name}"[:LONGEST_NAME]
        lists[name] = lists.get(name, {}) | prices
        return name

    def _prices(self, holder: Entry, mutations: bool) -> Iterator[tuple[str, int]]:
        if holder.missing:
            self.remark(MISSING, holder.name)
        for entry in holder.choices():
            if IMPLIED.match(entry.name):
                continue
            if entry.kind and (items := self._items_called(entry.name)):
                yield from (self._known_item(entry, item) for item in items)
            elif entry.kind and (entry.gold() or entry.profiles()):
                yield self._new_item(entry, mutations)
            elif entry.missing or entry.choices():
                yield from self._prices(entry, mutations)
            elif entry.kind:
                self.remark(NOT_READ, entry.name)

    def _items_called(self, name: str) -> list[Item]:
        """A name may stand for several, as "Mace/Hammer" and "Throwing Knives/Stars" do."""
        if item := self.known_items.get(singular(name)):
            return [item]
        known, first_word = self.known_items, name.split()[0]
        items = [
            known.get(singular(part)) or known.get(singular(first_word + part)) for part in name.split("/")
        ]
        return list(filter(None, items)) if all(items) else []

    def _known_item(self, entry: Entry, item: Item) -> tuple[str, int]:
        if own := self.original.get("items", {}).get(item.name):
            self.contents["items"][item.name] = own
        if entry.missing and entry.gold() is None:
            self.remark(USUAL_PRICE, item.name)
        # A material's figure is what multiplies a price, which a catalogue cannot say.
        return item.name, item.price if item.kind == Kind.MATERIAL else entry.gold(item.price) or 0

    def _new_item(self, entry: Entry, mutation: bool) -> tuple[str, int]:
        price, kind = entry.gold() or 0, Kind.MUTATION if mutation else Kind.MISC
        item: JsonObject = {"price": price, "for_sale": False, "text": entry.text}
        for profile in entry.profiles()[:1]:
            type_name, values = (profile.target or profile.node).get("typeName", ""), profile.values
            if not mutation:
                kind = next((k for words, k in KINDS.items() if re.search(words, type_name.lower())), kind)
            strength = (values.get("str") or values.get("strength", "")).replace(" ", "")
            if found := re.search(r"[+-]?[0-9]{1,2}", strength):
                item["strength"] = found[0]
            for key, name in (("range", "range"), ("save", "armour save")):
                if found := re.match(r"[0-9]{1,2}", values.get(name, "")):
                    item[key] = int(found[0])
        self.contents["items"].setdefault(entry.name, {"kind": kind.value} | item)
        self.remark(NEW_ITEMS, entry.name)
        return entry.name, price

    def skill_tables(self, entry: Entry) -> Iterator[str]:
        """The names of those that the entry is, or holds."""
        first_word = entry.name.split()[0].lower()
        groups = [each for each in entry.choices() if not each.kind or "skil" in each.name.lower()]
        if first_word in common_tables().skills:
            yield first_word
        elif entry.missing:
            self.remark(MISSING, entry.name)
        elif groups:
            yield from (name for group in groups for name in self.skill_tables(group))
        elif skills := entry.choices():
            self.contents["skills"][entry.name] = dict(map(self._skill, skills))
            yield entry.name

    def _skill(self, entry: Entry) -> tuple[str, JsonObject | str]:
        """Without the original's conditions, which name types and skills that this list may lack."""
        for table in self.original.get("skills", {}).values():
            for name, own in table.items():
                if singular(name) == singular(entry.name):
                    effects = {"text": own} if isinstance(own, str) else own
                    return name, {key: each for key, each in effects.items() if key not in ("only", "needs")}
        return entry.name, self._reminder(entry)

    def lore(self, entry: Entry) -> str | None:
        """The name of the one that the entry is, or holds."""
        own = self.original.get("lores", {})
        for name in (*own, *common_tables().lores):
            if singular(name) == singular(entry.name):
                if name in own:
                    self.contents["lores"][name] = own[name]
                return str(name)
        spells = {
            each.name: self._spell(each, profile.values["difficulty"])
            for each in entry.choices()
            for profile in each.profiles()
            if "difficulty" in profile.values
        }
        if spells:
            self.contents["lores"][entry.name] = spells
            return entry.name
        return next(filter(None, map(self.lore, entry.choices())), None)

    def _spell(self, entry: Entry, difficulty: str) -> JsonObject:
        found = re.match(r"[0-9]{1,2}", difficulty)
        return {"text": self._reminder(entry)} | ({"difficulty": int(found[0])} if found else {})

    def rules_of(self, holder: Entry) -> list[str]:
        names = (self._rule(rule) for rule in holder.rules() if not NOT_RULES.search(rule.name))
        return list(dict.fromkeys(filter(None, names)))

    def _rule(self, rule: Entry) -> str | None:
        keys = (singular(rule.name), singular(f"Causes {rule.name}"))
        for name, own in self.original.get("rules", {}).items():
            if singular(name) in keys:
                self.contents["rules"][name] = own
                return str(name)
        for name in common_tables().rules:
            if singular(name) in keys:
                return name
        if rule.missing:
            self.remark(MISSING, rule.name)
            return None
        self.contents["rules"].setdefault(rule.name, self._reminder(rule))
        return rule.name

    def _reminder(self, entry: Entry) -> str:
        self.remark(REMINDERS, entry.name)
        return entry.text
