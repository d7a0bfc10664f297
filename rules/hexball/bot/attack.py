"""The carrier's options, each weighed against the other side's best answer to it."""

from collections.abc import Iterator, Sequence
from math import sqrt

from rules.engine.plain import JsonObject
from rules.hexball.ball import CAUGHT_ON
from rules.hexball.bot.worth import FAR, MARKED, Outlook, lead_of, nearest
from rules.hexball.carrying import CATCHABLE_ON, FALLS_SHORT_BEYOND_INCHES
from rules.hexball.ground import FORWARD, TRY_AREA_ROWS, back
from rules.hexball.hexes import Hex, distance, inches, line
from rules.hexball.margins import kick_dice, pass_dice, running_dice, tackling_dice, throw_dice
from rules.hexball.menus import END_TURN
from rules.hexball.odds import at_most, scores_goal, sixes, wins
from rules.hexball.state import Player
from rules.hexball.tackles import STANDING_TACKLE_ON

Plan = tuple[float, JsonObject]

LONGEST_RUN = 15
RUN_LENGTHS = (1, 3, 6, 10, LONGEST_RUN)
# With no turn to come, a try from further out than this is no hope beside a shot.
LAST_DASH = 6
LONGEST_THROW = 26
LEAD = 3
PASS_LENGTHS = (2, 4)
KEEPS_SPOILED_PASS = 0.3
WAITING_COSTS = 0.05


def worth_of(plan: Plan) -> float:
    return plan[0]


def shot(outlook: Outlook, kicker: Player) -> Plan:
    pitch, (middle, row) = outlook.pitch, outlook.goals[kicker.side]
    chance, target = max(
        (
            scores_goal(kick_dice(pitch, kicker, distance(kicker.at, (column, row))), column - middle),
            (column, row),
        )
        for column in pitch.ground.mouth
        if (column, row) != kicker.at
    )
    worth = chance * outlook.goal_worth[kicker.side] + (1 - chance) * _missed(outlook, kicker, target)
    return worth, {"action": "field goal", "at": target}


def _missed(outlook: Outlook, kicker: Player, target: Hex) -> float:
    """H30: two in three go wide, and a third of those stay in the try area. The rest fall short or go out."""
    side, (column, row) = kicker.side, target
    out = outlook.loose(kicker, back(side, target, -TRY_AREA_ROWS - 1))
    # A typical miss stands for each kind: five wide and four deep, or four from the posts.
    wide = sum(outlook.loose(kicker, back(side, (column + drift, row), -4)) for drift in (-5, 5)) / 2
    far = inches(distance(kicker.at, target)) > FALLS_SHORT_BEYOND_INCHES
    return (2 * wide + 4 * out) / 9 + (outlook.scattered(kicker, target, 4) if far else out) / 3


def best_pass(outlook: Outlook, meeting: "Meeting") -> tuple[float, Hex]:
    """The worth and target of the best pass toward the nearest team-mate who may run to it."""
    pitch, carrier, at, tackled = outlook.pitch, meeting.carrier, meeting.at, 1 - meeting.dodges
    side = carrier.side
    mates = [player for player in outlook.unmoved[side] if player is not carrier]
    ahead = pitch.ground.onto_pitch(back(side, at, -PASS_LENGTHS[0]))
    mate, _ = nearest(mates, ahead)
    if mate is None or mate.at == at:
        return -FAR, ahead
    spoiled = outlook.contested(carrier, at, KEEPS_SPOILED_PASS)
    path = line(at, mate.at)
    best = (-float(FAR), ahead)
    for hexes in PASS_LENGTHS:
        target = path[:hexes][-1]
        dice = pass_dice(pitch, carrier, min(hexes, len(path)))
        arrives = tackled * at_most(dice, 0) + (1 - tackled) * at_most(dice, CATCHABLE_ON)
        ran = max(0, len(path) - hexes)
        caught = arrives * at_most(running_dice(pitch, mate, ran), CAUGHT_ON)
        held = outlook.gained(mate, target, ran, meeting.tackler, hexes)
        best = max(best, (caught * held + (1 - caught) * spoiled, target))
    return best


class Meeting:
    """A tackle on a run, `ran` hexes into it."""

    __slots__ = ("at", "carrier", "dodges", "floored", "passed", "ran", "tackler")

    def __init__(self, outlook: Outlook, carrier: Player, tackler: Player, at: Hex, ran: int) -> None:
        pitch = outlook.pitch
        self.carrier, self.tackler, self.at, self.ran = carrier, tackler, at, ran
        self.dodges = wins(
            running_dice(pitch, carrier, ran), tackling_dice(pitch, tackler, distance(tackler.at, at))
        )
        self.floored = outlook.tackled(carrier, at)
        self.passed: float | None = None

    def dodging(self, outlook: Outlook, end: Hex, length: int, unopposed: float) -> float:
        through = unopposed
        if outlook.pitch.pace.single_action or outlook.ground.scores_at(self.carrier.side, end):
            # The beaten tackler is left close behind, to mark him or to make the last-ditch tackle.
            through = outlook.gained(self.carrier, end, length, self.tackler, length - self.ran + 1)
        return self.dodges * through + (1 - self.dodges) * self.floored

    def passing(self, outlook: Outlook) -> float:
        if self.passed is None:
            self.passed = best_pass(outlook, self)[0]
        return self.passed


def meetings(outlook: Outlook, carrier: Player, route: Sequence[Hex]) -> list[Meeting]:
    """For each hex of a route, the tackle by the nearest opponent who may make one."""
    foes = outlook.unmoved[1 - carrier.side]
    return [
        Meeting(outlook, carrier, tackler, at, ran)
        for ran, at in enumerate(route, 1)
        if (tackler := nearest(foes, at)[0])
    ]


def worst_meeting(
    outlook: Outlook, carrier: Player, route: Sequence[Hex], options: Sequence[Meeting], floor: float = -FAR
) -> tuple[float, Meeting | None]:
    """What a run is worth against the best tackle on it, or against none. It stops looking below `floor`."""
    end, length = route[-1], len(route)
    least = unopposed = outlook.gained(carrier, end, length)
    worst = None
    for meeting in reversed(options):
        if least <= floor:
            break
        worth = meeting.dodging(outlook, end, length, unopposed)
        if worth < least and (worth := max(worth, meeting.passing(outlook))) < least:
            least, worst = worth, meeting
    return least, worst


def _routes(outlook: Outlook, carrier: Player) -> Iterator[tuple[Hex, ...]]:
    """For the posts, and to either side at the steepest slant that gains a row with each hex."""
    ground, (column, row) = outlook.ground, carrier.at
    rows = ground.to_go(carrier.side, carrier.at) + 1
    opposed = bool(outlook.unmoved[1 - carrier.side])
    rows = min(rows, outlook.pitch.pace.longest_run or (LONGEST_RUN if opposed else rows))
    most = rows // 2
    for slant in dict.fromkeys((min(max(ground.centre[0] - column, -most), most), most, -most)):
        end = ground.onto_pitch((column + slant, row + rows * FORWARD[carrier.side]))
        route = []
        for at in line(carrier.at, end):
            route.append(ground.onto_pitch(at))
            if ground.scores_at(carrier.side, at):
                break
        yield tuple(route)


def best_run(outlook: Outlook, carrier: Player, floor: float) -> Plan:
    """The best run, or one worth no more than `floor` if none is."""
    best: Plan = (-FAR, {})
    for route in _routes(outlook, carrier):
        options = meetings(outlook, carrier, route)
        # A run to the line may stop one short of it, to kick at goal or to go over with fewer dice.
        short = len(route) - 1 if outlook.ground.scores_at(carrier.side, route[-1]) else len(route)
        for length in sorted({len(route), short, *(each for each in RUN_LENGTHS if each < short)} - {0}):
            worth, _ = worst_meeting(outlook, carrier, route[:length], options[:length], max(floor, best[0]))
            if worth > best[0]:
                best = (worth, {"action": "run", "route": route[:length]})
    return best


def best_interception(outlook: Outlook, side: int, path: Sequence[Hex]) -> tuple[float, Player | None, Hex]:
    best: tuple[float, Player | None, Hex] = (0.0, None, path[-1])
    for at in path:
        player, hexes = nearest(outlook.unmoved[side], at)
        if player and (chance := at_most(running_dice(outlook.pitch, player, hexes), 0)) > best[0]:
            best = (chance, player, at)
    return best


def _reaches_mate(outlook: Outlook, mate: Player, target: Hex, dice: int) -> float:
    """The chance that the ball comes close enough to be run to, and that he holds it."""
    if mate.moved:
        return 0.0
    ran = distance(mate.at, target)
    return sum(
        chance * at_most(running_dice(outlook.pitch, mate, max(ran, margin)), CAUGHT_ON)
        for margin, chance in enumerate(sixes(dice)[: CATCHABLE_ON + 1])
    )


def deliveries(outlook: Outlook, carrier: Player, floor: float, *, throws: bool = True) -> Iterator[Plan]:
    """A kick and a throw for each team-mate, a little ahead of him. It leaves out some below `floor`."""
    pitch, ground, side = outlook.pitch, outlook.ground, carrier.side
    for mate in pitch.sides[side]:
        to_go = ground.to_go(side, mate.at)
        target = mate.at if to_go < 0 else back(side, mate.at, -min(LEAD, to_go + 1))
        hexes = distance(carrier.at, target)
        if mate is carrier or hexes == 0:
            continue
        caught = outlook.gained(mate, target, max(1, distance(mate.at, target)))
        if caught <= floor:
            continue
        dice = kick_dice(pitch, carrier, hexes)
        foe, gap = nearest(outlook.unmoved[1 - side], target)
        hit = at_most(tackling_dice(pitch, foe, gap), STANDING_TACKLE_ON) if foe else 0.0
        marked = outlook.gained(mate, target, LEAD, foe)
        kept = min(caught, hit * outlook.tackled(mate, target) + (1 - hit) * marked)
        chance = _reaches_mate(outlook, mate, target, dice)
        yield (
            chance * kept + (1 - chance) * _astray(outlook, mate, target, dice),
            {"action": "kick", "at": target},
        )
        if throws and hexes <= LONGEST_THROW:
            dice = throw_dice(pitch, carrier, hexes)
            chance = _reaches_mate(outlook, mate, target, dice)
            worth = chance * caught + (1 - chance) * _astray(outlook, mate, target, dice)
            if worth > floor:
                stolen, thief, at = best_interception(outlook, 1 - side, line(carrier.at, target))
                if thief:
                    worth += stolen * (-outlook.gained(thief, ground.onto_pitch(at), 0) - worth)
                yield worth, {"action": "throw", "at": target}


def _astray(outlook: Outlook, mate: Player, target: Hex, dice: int) -> float:
    """A ball that is not caught, taken to land a standard deviation either side of the mean margin."""
    mean, deviation = dice / 6, sqrt(5 * dice) / 6
    if mean <= CATCHABLE_ON:
        return outlook.scattered(mate, target, CATCHABLE_ON + 1)
    return outlook.scattered(
        mate, target, max(CATCHABLE_ON, round(mean - deviation)), round(mean + deviation)
    )


def carry(outlook: Outlook, carrier: Player, actions: Sequence[str], must_act: bool) -> JsonObject:
    if "field goal" not in actions:
        return best_run(outlook, carrier, -FAR)[1]
    if trick := _trick(outlook, carrier, actions):
        return trick
    pitch, side = outlook.pitch, carrier.side
    best = shot(outlook, carrier)
    last_action = not outlook.minutes_left and pitch.pace.single_action
    if last_action and pitch.ground.to_go(side, carrier.at) >= LAST_DASH:
        return best[1]
    if not must_act and outlook.minutes_left:
        gap = nearest(pitch.sides[1 - side], carrier.at)[1]
        best = max(best, (outlook.held(carrier, carrier.at, gap) - WAITING_COSTS, END_TURN), key=worth_of)
    best = max([best, *deliveries(outlook, carrier, best[0])], key=worth_of)
    if "run" in actions:
        # In an open turn he can still throw or kick afterwards, so a run need only better his position.
        to_beat = best[0] if pitch.pace.single_action else outlook.held(carrier, carrier.at, MARKED)
        if (run := best_run(outlook, carrier, to_beat))[0] > to_beat:
            return run[1]
    return best[1]


def _trick(outlook: Outlook, carrier: Player, actions: Sequence[str]) -> JsonObject | None:
    trick, pitch = outlook.style.trick, outlook.pitch
    if trick == "goal":
        return shot(outlook, carrier)[1]
    if trick == "relay":
        return _relay(outlook, carrier)
    if trick == "stall" and lead_of(pitch, carrier.side) > 0 and not pitch.pace.single_action:
        # Keep the ball for as long as nobody presses: a run is action enough to keep the initiative.
        return best_run(outlook, carrier, -FAR)[1] if "run" in actions else END_TURN
    return None


def _relay(outlook: Outlook, carrier: Player) -> JsonObject | None:
    """The best kick to a team-mate further on, until the posts are an even chance."""
    to_go = outlook.ground.to_go(carrier.side, carrier.at)
    kicks = [
        plan
        for plan in deliveries(outlook, carrier, -FAR, throws=False)
        if outlook.ground.to_go(carrier.side, plan[1]["at"]) < to_go
    ]
    return max(kicks, key=worth_of)[1] if kicks and scores_goal(max(1, to_go)) < 0.5 else None
