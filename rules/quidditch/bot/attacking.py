"""What a player without the Quaffle could do to the other side, each with its worth in points."""

from rules.quidditch.bludgers import AIMING, BLUDGER_ARMOUR_CLASS, BLUDGER_BONUS, exposed, targets
from rules.quidditch.bot.carrying import Plan, shot_worth, usual_worth
from rules.quidditch.bot.orders import foul_play_of
from rules.quidditch.grid import Cell
from rules.quidditch.rolls import check_chance, hit_chance
from rules.quidditch.snidget import SNIDGET_POINTS, catch_chance
from rules.quidditch.state import CHASER, SEEKER, Pitch, Player

# In points: an ordinary turn, and a Bludger's hit on an ordinary player.
A_TURN = 0.6
A_BLOW = 1.5
# A player counts as badly hurt as his hit points fall towards the worst that one blow usually does.
HARD_BLOW = 8


def frailty(player: Player) -> float:
    """From nearly 0 for the hale, to 1 for a player whom the next blow may finish."""
    return min(1.0, HARD_BLOW / player.hit_points)


def tackles(pitch: Pitch, chaser: Player, cells: tuple[Cell, ...]) -> list[Plan]:
    carrier = pitch.carrier
    if carrier is None or carrier.side == chaser.side or carrier.cell not in cells:
        return []
    chance = hit_chance(chaser.melee, carrier.armour_class)
    swing = usual_worth(chaser.side, carrier.cell) + usual_worth(carrier.side, carrier.cell)
    return [(chance * swing - (1 - chance) * A_TURN, carrier.cell, ("tackle", carrier.id))]


def _blow(pitch: Pitch, victim: Player, spite: float) -> float:
    """Of a Bludger's attack on him."""
    standing = 1 + (victim is pitch.carrier) / 2 + (victim.position == SEEKER) / 4 + victim.pursuing / 2
    return A_BLOW * hit_chance(BLUDGER_BONUS, victim.armour_class) * (standing + 2 * spite * frailty(victim))


def beats(pitch: Pitch, beater: Player, cells: tuple[Cell, ...]) -> list[Plan]:
    side = beater.side
    plans: list[Plan] = []
    for bludger in pitch.bludgers:
        cell = bludger.cell
        if bludger.stalled or cell not in cells:
            continue
        spite = foul_play_of(pitch.setup, side).spite
        there = exposed(pitch, cell)
        blows = [_blow(pitch, each, 1) * (1 if each.side == side else -1) for each in there]
        threat = sum(blows) / len(there) if there else 0
        back = hit_chance(beater.melee, BLUDGER_ARMOUR_CLASS)
        plans.append((back * threat, cell, ("beat_back", bludger.id)))
        aimed = hit_chance(beater.melee + AIMING, BLUDGER_ARMOUR_CLASS)
        # An aimed Bludger leaves too, but keeps its turn and may come back.
        plans += [
            (aimed * (_blow(pitch, each, spite) + threat / 3), cell, ("beat_at", bludger.id, each.id))
            for each in targets(pitch, side, cell)
        ]
    return plans


def _turn_worth(pitch: Pitch, victim: Player) -> float:
    if victim.pursuing:
        return 2 * SNIDGET_POINTS * catch_chance(pitch, victim)
    return usual_worth(victim.side, victim.cell) if victim is pitch.carrier else A_TURN


def fouls(pitch: Pitch, cheat: Player, cells: tuple[Cell, ...]) -> list[Plan]:
    appetite = foul_play_of(pitch.setup, cheat.side).appetite
    if not (pitch.cheating and appetite):
        return []
    unseen = check_chance(cheat.scores.DEX)
    rivals = pitch.teams[1 - cheat.side]
    # An ordinary turn is worth the risk only to the very deft, so the others need look no further.
    deft = appetite * unseen > 5 * (1 - unseen)
    victims = [
        each
        for each in rivals
        if (deft or each.pursuing or each is pitch.carrier) and not each.stalled and each.cell in cells
    ]
    if not victims:
        return []
    free_shot = max([shot_worth(pitch, each) for each in rivals if each.position == CHASER], default=0)
    cost = (1 - unseen) * (free_shot + A_TURN)
    return [
        (appetite * unseen * _turn_worth(pitch, each) - cost, each.cell, ("foul", each.id))
        for each in victims
    ]
