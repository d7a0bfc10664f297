"""Ready formations. The sides place a model at a time, so each gives its next model and hex."""

from collections.abc import Iterator

from rules.engine.plain import JsonObject, to_json
from rules.hexball.bot.positions import place
from rules.hexball.ground import FORWARD
from rules.hexball.menus import Menu
from rules.hexball.state import Pitch

# Each spot is (share of the way from the centre to a sideline, share of the way to the side's own try line).
FORMATIONS = {
    "Flat line": ((0.0, 0.0), (-0.3, 0.0), (0.3, 0.0), (-0.6, 0.0), (0.6, 0.0), (-0.9, 0.0), (0.9, 0.0)),
    "Wedge": ((0.0, 0.0), (-0.3, 0.3), (0.3, 0.3), (-0.6, 0.6), (0.6, 0.6), (-0.9, 0.9), (0.9, 0.9)),
    "Deep": ((0.0, 0.0), (0.0, 1.0), (-0.7, 1.0), (0.7, 1.0), (-0.4, 0.5), (0.4, 0.5), (0.0, 0.6)),
}


def next_in_formations(pitch: Pitch, side: int, menu: Menu) -> Iterator[tuple[str, JsonObject]]:
    standard = to_json(place(pitch, side, menu))
    if "at" not in standard:
        return
    yield "Standard", standard
    if menu.facts.front:
        return
    ground, rows = pitch.ground, menu.facts.rows
    first, middle = rows[-1] if side == 0 else rows[0], ground.centre[0]
    depth = max(0, (first - ground.try_lines[side]) * FORWARD[side])
    for name, shares in FORMATIONS.items():
        spots = (
            (
                middle + round(across * (middle - ground.left)),
                ground.row_back(side, first, round(deep * depth)),
            )
            for across, deep in shares
        )
        if at := next((spot for spot in spots if not pitch.standing_on(spot)), None):
            yield name, {**standard, "at": list(at)}
