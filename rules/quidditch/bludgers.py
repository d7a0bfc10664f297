"""The Bludgers, or the goats, and beating them (Q9, Q10, Q15 to Q17)."""

from rules.engine.prompts import Play, die
from rules.quidditch.events import Beat, BludgerAttack
from rules.quidditch.grid import Cell
from rules.quidditch.harm import SUBDUAL, fell, hurt
from rules.quidditch.rolls import attack, one_of
from rules.quidditch.state import KEEPER, Bludger, Pitch, Player

BLUDGER_ARMOUR_CLASS = 14
BLUDGER_BONUS = 3
AIMING = -2
# By the face of a d12 and of a d4.
EFFECTS = ("bruised",) * 8 + ("off_course", "off_course", "hanging", "felled")
ROAMING = ("stays", "stays", "zone", "lane")


def exposed(pitch: Pitch, cell: Cell) -> list[Player]:
    """Those whom a Bludger there might attack."""
    return [each for team in pitch.teams for each in team if each.cell == cell and each.position != KEEPER]


def targets(pitch: Pitch, side: int, cell: Cell) -> list[Player]:
    """Those at whom a side's Beater may aim a Bludger from there."""
    moves = pitch.grid.moves[cell]
    return [each for each in pitch.teams[1 - side] if moves[each.cell] <= 1 and each.position != KEEPER]


def bludger_turn(pitch: Pitch, bludger: Bludger) -> Play[None]:
    victims = exposed(pitch, bludger.cell)
    if not victims:
        yield from _roam(pitch, bludger)
        victims = exposed(pitch, bludger.cell)
    if victims:
        face = yield from one_of(None, "bludger's victim", victims)
        yield from _strike(pitch, bludger, victims[face - 1], None)


def _roam(pitch: Pitch, bludger: Bludger) -> Play[None]:
    whim = yield from die(None, "bludger's move", len(ROAMING))
    if ROAMING[whim - 1] == "stays":
        pitch.move(bludger, bludger.cell, "roam", (whim,))
        return
    ways = (pitch.grid.along if ROAMING[whim - 1] == "zone" else pitch.grid.across)[bludger.cell]
    face = yield from one_of(None, "direction", ways)
    pitch.move(bludger, ways[face - 1], "roam", (whim, face) if len(ways) > 1 else (whim,))


def swing_bonus(beater: Player, *, aimed: bool) -> int:
    return beater.melee + (AIMING if aimed else 0)


def beat(pitch: Pitch, beater: Player, bludger: Bludger, target: Player | None) -> Play[None]:
    """At a target, or with none, back."""
    bonus = swing_bonus(beater, aimed=target is not None)
    swing = yield from attack(beater, "beat", bonus, BLUDGER_ARMOUR_CLASS, target)
    pitch.emit(Beat(beater.id, bludger.id, target.id if target else None, swing))
    if not swing.hit:
        return
    if target is None:
        pitch.stall(bludger)
    else:
        pitch.move(bludger, target.cell, "beaten")
        yield from _strike(pitch, bludger, target, beater)


def _strike(pitch: Pitch, bludger: Bludger, victim: Player, by: Player | None) -> Play[None]:
    blow = yield from attack(by, "bludger's attack", BLUDGER_BONUS, victim.armour_class, victim)
    face = (yield from die(by, "bludger's blow", len(EFFECTS))) if blow.hit else None
    effect = EFFECTS[face - 1] if face else None
    pitch.emit(BludgerAttack(bludger.id, victim.id, by.id if by else None, blow, face, effect))
    if face and effect == "bruised":
        yield from hurt(pitch, victim, by, SUBDUAL, (face,))
    elif effect == "off_course":
        pitch.stall(victim)
    elif effect == "hanging":
        victim.hanging, victim.hung_by = True, by or victim.hung_by
    elif effect == "felled":
        yield from fell(pitch, victim, by)
    if not pitch.over:
        # Ruling: it moves on after any attack, a beaten one too, and attacks nobody where it lands.
        ways = pitch.grid.directions(bludger.cell)
        way = yield from one_of(None, "direction", ways)
        pitch.move(bludger, ways[way - 1], "rebound", (way,))
