"""What a player without the Quaffle could do to the other side, each with its worth in points."""

from rules.quidditch.bludgers import AIMING, BLUDGER_ARMOUR_CLASS, BLUDGER_BONUS, exposed, targets
from rules.quidditch.bot.carrying import Plan, shot_worth, usual_worth
from rules.quidditch.bot.orders import foul_play_of
from rules.quidditch.grid import Cell
from rules.quidditch.rolls import check_chance, hit_chance
from rules.quidditch.snidget import SNIDGET_POINTS, catch_chance
from rules.quidditch.state import CHASER, SEEKER, Pitch, Player

# In points: an ordinary turn, a Bludger's hit on an ordinary player, and a poor Chaser's free shot.
A_TURN = 0.6
A_BLOW = 1.5
LEAST_PENALTY = 4.0
# A player counts as badly hurt as his hit points fall towards the worst that one blow usually does.
HARD_BLOW = 8


def frailty(player: Player) -> float:
    """From nearly 0 for the hale, to 1 for a player whom the next blow may finish."""
    return HARD_BLOW / player.hit_points if player.hit_points > HARD_BLOW else 1.0


def tackles(pitch: Pitch, chaser: Player, cells: tuple[Cell, ...]) -> list[Plan]:
    carrier = pitch.carrier
    if carrier is None or carrier.side == chaser.side or carrier.cell not in cells:
        return []
    chance = hit_chance(chaser.melee, carrier.armour_class)
    swing = usual_worth(chaser.side, carrier.cell) + usual_worth(carrier.side, carrier.cell)
    return [(chance * swing - (1 - chance) * A_TURN, carrier.cell, ("tackle", carrier.id))]


def _blow(pitch: Pitch, victim: Player, spite: float) -> float:
    """Of a Bludger's attack on him."""
    weight = 1 + 2 * spite * frailty(victim)
    if victim is pitch.carrier or victim.pursuing:
        weight += 0.5
    if victim.position == SEEKER:
        weight += 0.25
    return A_BLOW * weight * hit_chance(BLUDGER_BONUS, victim.armour_class)


def _threat(pitch: Pitch, side: int, cell: Cell) -> float:
    """Of a Bludger that begins its turn there. It counts for the side when it would strike an opponent."""
    there = exposed(pitch, cell)
    total = 0.0
    for each in there:
        total += _blow(pitch, each, 1) if each.side == side else -_blow(pitch, each, 1)
    return total / len(there) if there else 0


def beats(pitch: Pitch, beater: Player, cells: tuple[Cell, ...]) -> list[Plan]:
    """Beating back guards those in the cell; aiming hurts the best target, and guards them a little."""
    plans: list[Plan] = []
    for bludger in pitch.bludgers:
        cell = bludger.cell
        if bludger.stalled or cell not in cells:
            continue
        threat = _threat(pitch, beater.side, cell)
        plans.append(
            (hit_chance(beater.melee, BLUDGER_ARMOUR_CLASS) * threat, cell, ("beat_back", bludger.id))
        )
        spite = foul_play_of(pitch.setup, beater.side).spite
        target, most = None, 0.0
        for each in targets(pitch, beater.side, cell):
            if (worth := _blow(pitch, each, spite)) > most:
                target, most = each, worth
        if target:
            chance = hit_chance(beater.melee + AIMING, BLUDGER_ARMOUR_CLASS)
            plans.append((chance * (most + threat / 3), cell, ("beat_at", bludger.id, target.id)))
    return plans


def fouls(pitch: Pitch, cheat: Player, cells: tuple[Cell, ...]) -> list[Plan]:
    """A foul gains the victim's turn if unseen, and otherwise costs his own and a free shot."""
    if not pitch.cheating:
        return []
    unseen = check_chance(cheat.scores.DEX)
    gain = foul_play_of(pitch.setup, cheat.side).appetite * unseen
    carrier, ordinary, least_cost = pitch.carrier, gain * A_TURN, (1 - unseen) * LEAST_PENALTY
    plans: list[Plan] = []
    for victim in pitch.teams[1 - cheat.side]:
        if victim.pursuing:
            worth = gain * 2 * SNIDGET_POINTS * catch_chance(pitch, victim)
        elif victim is carrier:
            worth = gain * usual_worth(victim.side, victim.cell)
        else:
            worth = ordinary
        if worth > least_cost and victim.cell in cells and not victim.stalled:
            shots = [shot_worth(pitch, each) for each in pitch.playing_as(victim.side, CHASER)]
            cost = (1 - unseen) * (max(shots, default=0) + A_TURN)
            plans.append((worth - cost, victim.cell, ("foul", victim.id)))
    return plans
