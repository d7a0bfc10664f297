"""The arms that a name gives.

Teams are known by these, so nothing here may change, not even by a new word or charge.
That is why the lists are written out, and not read from the tables of parts.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256

from league.heraldry.coats import Coat, compose

METALS = ("or", "argent")
COLOURS = ("gules", "azure", "vert", "purpure", "sable", "tenne")
DIVISIONS = (
    "perpale",
    "perfess",
    "perbend",
    "persinister",
    "perchevron",
    "persaltire",
    "quarterly",
    "gyronny",
)
# Each of these leaves room for one large charge, which can be made out at any size.
ROOMY = ("", "chief", "embattled", "indented", "wavy", "bordure", "flaunches")
CROWDED = ("three", "fess", "bend", "chevron", "cross", "saltire")

# The words that call for each charge. One that ends in * may begin a longer word.
CANTING = {
    "anvil": "anvil* smith* forge* dwarf* dwarves iron*",
    "axe": "axe axemen slayer* reaver* raider* marauder* orc headsmen",
    "bat": "bat vampire* count night*",
    "bell": "bell belfry chime* toll",
    "boar": "boar pig hog swine tusk* badger*",
    "candle": "candle* lantern* lamp* tallow wick",
    "cauldron": "cauldron* kettle* ladle* pot stew* breakfast* cook* witch* halfling*",
    "chalice": "chalice* cup grail* goblet* mead ale beer* drunk* temperance tankard*",
    "comet": "comet* sigmar* wyrd* meteor*",
    "crescent": "moon* crescent* lunar",
    "crown": "crown* king queen* prince* royal* emperor* duke baron",
    "eagle": "eagle* griffin* griffon* gryphon* kite hawk* falcon*",
    "fish": "fish* pike otter* trout salmon herring* shark* carp",
    "flame": "flame* fire* burning ember* cinder* blaze torch* pyre",
    "gauntlet": "gauntlet* hand fist* glove*",
    "goose": "goose geese swan duck gander",
    "grapes": "wine* grape* vine vineyard* vintner*",
    "hammer": "hammer* warhammer* mallet* maul*",
    "hare": "hare rabbit* coney",
    "heart": "heart* love lover*",
    "heron": "heron* crane stork* egret*",
    "horse": "horse horsemen stallion* steed* mare pony ponies",
    "horseshoe": "horseshoe* stirrup* luck* farrier*",
    "key": "key lock gaoler* jailer* thief thieves",
    "mountain": "mountain* crag* peak hill",
    "purse": "purse* coin creditor* merchant* debt* money* marienburg*",
    "rat": "rat ratcatcher* ratmen skaven vermin* mouse mice eshin",
    "raven": "raven crow magpie* rook jackdaw* blackbird*",
    "rose": "rose flower* thorn* bloom*",
    "serpent": "serpent* snake* eel viper* adder wyrm* worm dragon*",
    "ship": "ship galley* fjord* pirate* corsair* sailor* sea viking* norse*",
    "skull": "skull* bone* dead death* undead grave* ghoul* skeleton*",
    "spider": "spider* web",
    "star": "star starlit starry spur",
    "sun": "sun sunlit dawn* solar",
    "sword": "sword* blade* sabre* duellist*",
    "thistle": "thistle* nettle*",
    "toad": "toad* frog*",
    "tower": "tower* castle* keep gate* fort bastion* watch",
    "tree": "tree oak* wood forest* elf elves",
    "wheel": "wheel* cart wagon* carnival*",
    "wolf": "wolf* wolves hound* dog fox ulric* middenheim*",
}
TINTS = {
    "or": "gold golden gilded gilt brass brazen yellow",
    "argent": "silver white pale moonlit ashen grey",
    "gules": "red crimson scarlet blood bloody",
    "azure": "blue azure",
    "vert": "green emerald",
    "purpure": "purple violet",
    "sable": "black sable",
    "tenne": "rusted rusty brown tawny",
}


def _called_for(words: Sequence[str], table: dict[str, str]) -> str:
    """The last word that calls for anything decides, as that is usually the noun."""
    for word in reversed(words):
        for key, calls in table.items():
            for call in calls.split():
                if word in (call, f"{call}s") or (word == f"{call}es" and call.endswith("x")):
                    return key
                if call.endswith("*") and word.startswith(call[:-1]):
                    return key
    return ""


@lru_cache(maxsize=4096)
def coat_for(name: str) -> Coat:
    """Case and spacing make no difference."""
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    words = re.findall(r"\w+", name)

    def pick(purpose: str, options: Sequence[str]) -> str:
        digest = sha256(f"{purpose}:{name}".encode(errors="replace")).digest()
        return options[int.from_bytes(digest[:8]) % len(options)]

    canting, tint = _called_for(words, CANTING), _called_for(words, TINTS)
    # A metal field cannot be divided well, so it is the rarer, and more so without a word to ask for it.
    on_metal = tint in COLOURS if tint else pick("ground", ("metal", "", "", "", "")) == "metal"
    ground, borne = (METALS, COLOURS) if on_metal else (COLOURS, METALS)
    field = pick("field", ground)
    layout = pick("layout", ROOMY if canting else ROOMY + ROOMY + CROWDED)
    return compose(
        field,
        division="" if on_metal else pick("division", ("", *DIVISIONS)),
        second=pick("second", [tincture for tincture in ground if tincture != field]),
        ordinary="" if layout == "three" else layout,
        ordinary_tincture=pick("ordinary", borne),
        three=layout == "three",
        charge=canting or pick("charge", list(CANTING)),
        charge_tincture=tint or pick("tincture", borne),
    )
