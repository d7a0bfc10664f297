"""Invented names for NPC teams and their recruits."""

from collections.abc import Callable, Collection
from itertools import count

from rules.engine.dice import Dice

GIVEN = """Adelheid Albrecht Anselm Berthold Brunhild Casimir Clothilde Dietmar Eberhard Elspeth Falk Frieda
Gerolt Gisela Gunda Hartwig Hedwig Ingolf Irmgard Jorg Jutta Kunibert Leopold Liesl Lothar Mechtild Notker
Odila Osric Quirin Radegund Ruprecht Sieglinde Tancred Theda Ulrike Volker Walpurga Wendel Yorick"""
FAMILY = """Ashgrove Blackcandle Brackwater Cinderby Coldharbour Crookshank Dunnock Eelpie Flintlock
Gallowglass Grimsditch Halfpenny Hogsflesh Inkhorn Kettleblack Lackland Marrowbone Mudlark Nettlebed
Oddfellow Pikestaff Quicklime Rainbarrel Rushlight Saltmarsh Sourdough Tallow Thistledown Underbough
Wormwood"""
QUALITIES = """Ashen Bankrupt Belated Brazen Crooked Dented Drowned Errant Famished Grumbling Hollow Limping
Mildewed Penitent Rusted Scorched Sleepless Smoking Tarnished Threadbare Unbidden Wayward"""
EMBLEMS = """Anvil Badger Bell Boar Candle Chalice Crow Eel Gauntlet Goose Griffin Hare Kettle Key Ladle
Magpie Otter Pike Stirrup Thistle Toad Wheel"""
BANDS = ("Order", "Company", "Fellowship", "Knights", "Lances", "Riders")
TRIES = 20


def unused(draw: Callable[[], str], taken: Collection[str]) -> str:
    for _ in range(TRIES):
        if (name := draw()) not in taken:
            return name
    return next(numbered for n in count(2) if (numbered := f"{name} {n}") not in taken)


def knight_name(dice: Dice, taken: Collection[str]) -> str:
    return unused(lambda: f"{dice.pick(GIVEN.split())} {dice.pick(FAMILY.split())}", taken)


def team_name(dice: Dice, taken: Collection[str]) -> str:
    return unused(
        lambda: f"{dice.pick(BANDS)} of the {dice.pick(QUALITIES.split())} {dice.pick(EMBLEMS.split())}",
        taken,
    )
