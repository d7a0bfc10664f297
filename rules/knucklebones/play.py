"""Three turns with the bones. The pot is the league's to pay, since only it knows the treasuries."""

from dataclasses import dataclass

from rules.engine.commentary import counted
from rules.engine.dice import Dice
from rules.engine.events import Event
from rules.engine.prompts import Play, Report, choose, roll
from rules.engine.result import Result
from rules.engine.setup import Entrant
from rules.field.contest import Contest, Turn, attempt, begin, finish
from rules.field.throws import Throw, two_dice_under
from rules.knights import Knight

TURNS = 3
MOST_BONES = 8
CATCH = Throw(4)
KEEP_OR_TOSS = ("keep", "toss")


@dataclass(frozen=True)
class StakeNamed(Event):
    stake: int


@dataclass(frozen=True)
class Toss(Turn):
    bones: int
    caught: int


@dataclass(frozen=True)
class Kept(Event):
    knight: str
    points: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class SecondToss(Turn):
    points: int


def bones_of(knight: Knight) -> int:
    return min(MOST_BONES, knight.profile.I + 2)


def to_double(knight: Knight, caught: int) -> Throw:
    return two_dice_under(knight.profile.I + 7 - caught)


def play(contest: Contest) -> Play[Result]:
    contest.emit(StakeNamed(contest.setup.options["stake"]))
    yield from begin(contest, "Toss real dice, and catch them on the back of the hand")
    for _ in range(TURNS):
        contest.next_round()
        for player in contest.order:
            if caught := (yield from _toss(contest, player)):
                yield from _keep_or_toss(contest, player, caught)
    return (yield from finish(contest, winners_deed="swept_pot"))


def _toss(contest: Contest, player: Entrant) -> Play[int]:
    bones = bones_of(player.knight)

    def sample(dice: Dice) -> int:
        return sum(map(CATCH.passes, dice.roll(bones)))

    faces: tuple[int, ...] = ()
    if contest.table_form:
        caught: int = yield Report("caught", player.side, player.id, range(bones + 1), sample=sample)
    else:
        doing = f"tosses {bones} bones, and catches each on a {CATCH.needed} or more"
        faces = yield from roll(player, "toss", bones, about=doing)
        caught = sum(map(CATCH.passes, faces))
    contest.emit(Toss(player.id, CATCH.came_to(faces, made=caught > 0), contest.scores, bones, caught))
    return caught


def _keep_or_toss(contest: Contest, player: Entrant, caught: int) -> Play[None]:
    if (yield choose(player, "keep or toss", KEEP_OR_TOSS, about=caught)) == "keep":
        contest.points[player.side] += caught
        contest.emit(Kept(player.id, caught, contest.scores))
        return
    doing = f"tosses {counted(caught, 'bone')} again"
    by_hand = f"{doing}, from the back of the hand to the palm. Did every one stay in it?"
    toss = yield from attempt(
        contest, player, "second toss", to_double(player.knight, caught), doing, by_hand
    )
    points = 2 * caught if toss.made else 0
    contest.points[player.side] += points
    contest.emit(SecondToss(player.id, toss, contest.scores, points))
