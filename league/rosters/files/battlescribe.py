"""A roster from BattleScribe or New Recruit. Names get translated, so what has an id is matched by it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from league.rosters.files.drafts import Draft, Line
from league.rosters.files.selections import Node, without_grade
from league.rosters.files.upgrades import EXPERIENCE, LEADER, PROMOTED, english, upgrades
from league.rosters.files.words import plain
from league.sheets.cells import quoted
from league.words import worded
from rules.campaign.advances import MAXIMA
from rules.campaign.combat import HORSE, WARHORSE
from rules.campaign.rating import LARGE_MODEL
from rules.errors import RosterError
from rules.knights import Role, name_key
from rules.roster_json import MOST_STASHED

DRAMATIS_PERSONAE = "0aea-26b8-980b-28aa"
ROLES = {
    DRAMATIS_PERSONAE: Role.HIRED_SWORD,
    "71f7-5ee6-ab09-7fd9": Role.HIRED_SWORD,
    "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94": Role.HERO,
    "f9b08d8e-4922-78d5-78ad-2047bff52dc8": Role.HENCHMAN,
}
GOLD, RATING = "points", "wb-rating"
STASH = ("stash", "magot")
TREASURY = ("variablegoldcost", "or", "gold")
SHARDS = re.compile("wyrdstone|malepierre|pierremagique")
LISTS = ("skills", "equipment", "injuries", "spells")
# Enough for `read_roster` to refuse one of the lists as too long.
MOST_UPGRADES = MOST_STASHED + 1


def read_battlescribe(data: dict[str, Any], kind: str) -> Draft:
    roster = Node(data)
    game = roster.text("gameSystemName")
    if not game:
        raise RosterError("The roster does not say which game it is for.")
    # Other games reuse Mordheim's id.
    if "mordheim" not in game.lower():
        raise RosterError(f"This roster is for {quoted(game)}, and not for Mordheim.")
    draft = Draft(kind, {"name": roster.text("name")})
    others = []
    for force in _forces(roster):
        if catalogue := force.text("catalogueName"):
            draft.team.setdefault("kind", without_grade(catalogue))
        for selection in force.children:
            if selection.key in STASH:
                _read_stash(selection, draft.team)
            elif selection.values is not None or _categories(selection) or _models(selection, profiled=True):
                _read_knights(selection, draft)
            else:
                others.append(selection.name)
    draft.note_names(worded("Entries that are not knights"), others)
    return draft


def _forces(parent: Node) -> Iterator[Node]:
    for force in parent.each("forces"):
        yield force
        yield from _forces(force)


def _read_stash(stash: Node, team: dict[str, Any]) -> None:
    team.setdefault("gold", 0)
    items = []
    for child in stash.children:
        if child.key in TREASURY:
            team["gold"] += child.number
        elif SHARDS.search(child.key) and "pend" not in child.key:
            # A wyrdstone pendulum is an item.
            team["shards"] = team.get("shards", 0) + child.number
        else:
            items.append(child)
    team.setdefault("stash", []).extend(name for _, name in islice(upgrades(items, 1), MOST_UPGRADES))


def _categories(selection: Node) -> list[str]:
    ids = {category.text("entryId") for category in selection.each("categories")}
    return [each for each in ROLES if each in ids]


def _models(selection: Node, *, profiled: bool = False) -> list[Node]:
    """The children that are its own models, and not what they ride."""
    return [
        child
        for child in selection.children
        if (child.text("type") == "model" or child.key == selection.key)
        # A spell or a weapon may be marked as a model, but has a profile of another kind.
        and (child.values is not None or child.race or not child.each("profiles"))
        and name_key(english(child)) not in (HORSE, WARHORSE)
        and (child.values is not None or not profiled)
        and (selection.values is None or child.values in (None, selection.values))
    ]


def _read_knights(selection: Node, draft: Draft) -> None:
    """Models of one unit that differ in profile or in what they carry become groups of their own."""
    place = draft.next_place
    models = _models(selection)
    count = sum(model.number for model in models) if models else selection.number
    apart = set(models)
    own = [child for child in selection.children if child not in apart]
    shared = _shared(selection, own, count or 1)
    shared_upgrades = list(islice(upgrades(own, count or 1), MOST_UPGRADES))
    if not count:
        draft.notes.append(f"{quoted(selection.name)} has no models.")
    for model in models or [selection]:
        if not model.number:
            continue
        values = model.values or selection.values
        if values is None:
            raise RosterError(f"{place} ({shared['name']}) has no profile.")
        knight: dict[str, Any] = shared | {key: plain(key, text) for key, text in values.items()}
        knight["count"] = model.number
        found = shared_upgrades
        if model is not selection:
            found = [*found, *islice(upgrades(model.children, model.number), MOST_UPGRADES)]
            knight["name"] = model.text("customName") or knight["name"]
            if xp := _experience(model.children):
                knight["xp"] = xp if xp % model.number else xp // model.number
            if any(child.key in PROMOTED for child in model.children):
                knight["role"] = Role.HERO
        if (race := model.race or selection.race) in MAXIMA:
            knight["race"] = race
        knight |= {sort: [name for each, name in found if each == sort] for sort in LISTS}
        draft.add(Line(draft.next_place, knight))


def _experience(nodes: list[Node]) -> int:
    return sum(node.number for node in nodes if node.key in EXPERIENCE)


def _shared(selection: Node, own: list[Node], count: int) -> dict[str, Any]:
    categories = _categories(selection)
    role = ROLES[categories[0]] if categories else None
    if role == Role.HENCHMAN and any(child.key in PROMOTED for child in own):
        role = Role.HERO
    gold = sum(node.cost(GOLD) for node in (selection, *selection.descendants()))
    knight: dict[str, Any] = {
        "name": selection.text("customName") or without_grade(selection.name),
        "type": without_grade(selection.name),
        "role": role,
        "xp": _experience(own),
        "cost": max(0, round(gold / count)),
    }
    rating = round(sum(node.cost(RATING) for node in (selection, *_models(selection))) / count)
    if role == Role.HIRED_SWORD and rating > 0:
        knight |= {"rating": rating, "named_character": DRAMATIS_PERSONAE in categories}
    elif rating == LARGE_MODEL:
        knight["large"] = True
    if any(node.key in LEADER for node in (*selection.each("rules"), *own)):
        knight["leader"] = True
    return knight
