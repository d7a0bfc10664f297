from argparse import ArgumentParser
from difflib import get_close_matches
from typing import Any

from django.core.management import CommandError
from rich import box
from rich.table import Table

from league.management.base import TiltyardCommand
from rules.catalogue.as_json import catalogue_json
from rules.catalogue.entries import Kind, Warband
from rules.catalogue.lists import Catalogue
from rules.catalogue.loading import warband_keys
from rules.engine.plain import JsonObject
from rules.profiles import CHARACTERISTICS


class Command(TiltyardCommand):
    help = "Print the built-in warband lists, or one of them. With --json, add the items, skills and spells."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("warband", metavar="WARBAND", nargs="?", help="a key or a name, such as undead")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = None if options["warband"] is None else [_warband_named(options["warband"])]
        data = catalogue_json(Catalogue(), warbands=chosen)
        if options["json"]:
            self.print_json(data)
        elif chosen:
            self.print_warband(data["warbands"][0])
        else:
            self.print_table(_warbands_table(data["warbands"]))
            self.stdout.write("Give a key to see that list.")

    def print_warband(self, warband: JsonObject) -> None:
        self.stdout.write(
            f"{warband['name']} (grade {warband['grade']}): {warband['gold']} gold, "
            f"{_models(warband)} models, up to {warband['max_heroes']} heroes."
        )
        self.print_table(_warriors_table(warband["warriors"]))
        for name, items in warband["equipment_lists"].items():
            self.stdout.write(f"Equipment list {name}: {', '.join(map(_priced, items))}.\n\n")
        rules = [*warband["rules"], *(rule for warrior in warband["warriors"] for rule in warrior["rules"])]
        for name, rule in {rule["name"]: rule for rule in rules}.items():
            self.stdout.write(f"{name}{' (by hand)' if rule['by_hand'] else ''}: {rule['text']}")
        self.stdout.write(f"\nIt may hire: {', '.join(warband['hired_swords']) or 'nobody'}.")


def _warband_named(name: str) -> Warband:
    if army := Catalogue().find(name):
        return army.warband
    hint = "".join(f" Is it “{key}”?" for key in get_close_matches(name.lower(), warband_keys(), 1))
    raise CommandError(f"There is no built-in warband “{name}”.{hint} `catalogue` lists them.")


def _models(warband: JsonObject) -> str:
    return f"{warband['min_models']} to {warband['max_models']}"


def _priced(item: JsonObject) -> str:
    return f"{item['name']} {'×' if item['kind'] == Kind.MATERIAL else ''}{item['price']}"


def _warbands_table(warbands: list[JsonObject]) -> Table:
    table = Table("Key", "Name", "Grade", "Gold", "Models", box=box.SIMPLE_HEAD, pad_edge=False)
    for each in warbands:
        table.add_row(each["key"], each["name"], each["grade"], str(each["gold"]), _models(each))
    return table


def _warriors_table(warriors: list[JsonObject]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 0), pad_edge=False)
    table.add_column("Type", overflow="fold")
    table.add_column("Role", overflow="fold")
    for heading in ("Number", "Gold", "XP", *CHARACTERISTICS):
        table.add_column(heading, justify="right", no_wrap=True, min_width=2)
    table.add_column("Has", overflow="fold")
    for each in warriors:
        has = {
            "equipment": each["equipment_lists"] + each["comes_with"],
            "skills": each["skill_tables"],
            "lore": [each["lore"]] if each["lore"] else [],
            "rules": [rule["name"] for rule in each["rules"]],
        }
        table.add_row(
            each["type"],
            each["role"],
            f"{each['min']}+" if each["max"] is None else f"{each['min']}–{each['max']}",
            str(each["cost"]),
            str(each["xp"]) if each["gains_xp"] else "–",
            *(str(each[name]) for name in CHARACTERISTICS),
            "; ".join(f"{what}: {', '.join(names)}" for what, names in has.items() if names),
        )
    return table
