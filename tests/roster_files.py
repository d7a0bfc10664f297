"""One small warband, as each tool would save it."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

from league.rosters.files.selections import MODEL_PROFILE, VALUE_IDS

HEROES = "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94"
HENCHMEN = "f9b08d8e-4922-78d5-78ad-2047bff52dc8"
HIRED_SWORDS = "71f7-5ee6-ab09-7fd9"
DRAMATIS_PERSONAE = "0aea-26b8-980b-28aa"

HEADER = ["Name", "Role", "Count", "M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "XP", "Equipment"]
HOB = ["Dame Höb", "hero", 1, 4, 5, 3, 4, 3, 1, 4, 1, 8, 20, "Warhorse, Shield"]
SPOUTS = ["The Spouts", "henchman", 3, 4, 3, 0, 3, 3, 1, 3, 1, 7, 2, "Spear"]


def lines(*rows, separator="\t"):
    return "\r\n".join(separator.join(map(str, row)) for row in rows)


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def profile(name, values):
    return {
        "name": name,
        "typeId": MODEL_PROFILE,
        "characteristics": [
            {"name": "?", "typeId": f"{start}-0000", "$text": value}
            for start, value in zip(VALUE_IDS, values.split(), strict=True)
        ],
    }


def selection(name, *children, role=None, gold=0, rating=0, **more):
    costs = [{"typeId": "points", "value": gold}, {"typeId": "wb-rating", "value": rating}]
    node = {
        "name": name,
        "number": 1,
        "type": "upgrade",
        "selections": list(children),
        "categories": role and [{"name": "?", "entryId": role}],
        "costs": [cost for cost in costs if cost["value"]],
    }
    return {key: value for key, value in (node | more).items() if value}


def model(name, *children, values="4 3 3 3 3 1 3 1 7", role=HEROES, **more):
    profiles = [profile("Human max", "4 6 6 4 4 3 6 4 9"), profile(name, values)]
    return selection(name, *children, **{"type": "model", "profiles": profiles, "role": role} | more)


def roster(*selections, game="Mordheim"):
    force = {"catalogueName": "Tinkers (1b)", "selections": list(selections)}
    return {"name": "The Tin Kettles", "gameSystemName": game, "forces": [{"forces": [force]}]}


KETTLES = roster(
    selection("Stash", selection("Variable Gold Cost", number=35, gold=35), selection("Broom", number=2)),
    selection("Warband Rules"),
    model(
        "Captain",
        selection("Warhorse", profiles=[profile("Warhorse", "8 3 0 3 3 1 3 1 5")], gold=80),
        selection("Equipment", selection("Trading Post", selection("Shield", gold=5))),
        selection("Skills", selection("Speed Skills", selection("Leap")), selection("Combat Skills")),
        selection("Characteristic Increases", selection("+1 WS")),
        selection("Serious Injury", selection("Chest Wound", selection("-1 T"))),
        selection("Experience", number=20),
        customName="Dame Höb",
        values="4 4+1 3 4 2 1 4 1 8",
        gold=60,
    ),
    model(
        "Tinker",
        selection("Tinker", type="model", number=3, gold=75),
        selection("Spear", number=3, gold=30),
        selection("Experience", number=2),
        customName="The Spouts",
        type="unit",
        role=HENCHMEN,
    ),
)


def as_new_recruit(tree):
    return json.dumps({"roster": tree}).encode()


def as_battlescribe(tree, encoding="utf-8"):
    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    _fill(root, tree)
    return tostring(root, encoding, xml_declaration=True)


def _fill(element, node):
    for key, value in node.items():
        if isinstance(value, list):
            plural = SubElement(element, key)
            for each in value:
                _fill(SubElement(plural, key.replace("ies", "ys")[:-1]), each)
        elif key == "$text":
            element.text = value
        else:
            element.set(key, str(value))
