"""What a file says of a knight who is with the team already, apart from what its list filled in."""

from league.rosters.files.readings import Filled
from league.rosters.revisions.cards import Card, less
from rules.catalogue.lists import WarbandList

FROM_TYPE = ("type", "race", "upkeep", "rating", "large", "named_character", "traits")


def without_the_lists(said: Card, card: Card, last: Card, army: WarbandList, filled: Filled) -> Card:
    """`card` is the whole model in the file, and `last` the knight as he was in its last version.

    So a file of names and types takes back no advance, returns no lost dagger, and changes no price paid.
    """
    warrior = army.warrior(card["type"], card["role"])
    if warrior is None:
        return said
    said = {name: value for name, value in said.items() if name not in (*filled.fields, *FROM_TYPE, "cost")}
    if warrior != army.warrior(last["type"], last["role"]):
        said |= {name: card[name] for name in FROM_TYPE}
    for sort, find in (("equipment", army.item), ("skills", army.skill)):
        if sort in said:
            as_held = {entry.name: name for name in last[sort] if (entry := find(name))}
            names, added = ([as_held.get(name, name) for name in each] for each in (said[sort], filled.names))
            own = less(names, added)
            # Of what the list added, he has only as much as he had.
            said[sort] = less(names, less(added, less(last[sort], own)))
    return said
