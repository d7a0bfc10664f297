"""The taps of a battle. Each says how one thing now stands, so two phones that note the same make one."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from league.errors import LeagueError
from league.models import Knight, User
from matches.companion.beginning import lock_battle
from matches.models import Battle, BattleStatus, Tap
from rules.catalogue.scenarios import MOST_TIMES, TOTALS
from rules.engine.dice import Dice, derive_seed
from rules.engine.plain import JsonObject

MOST_TAPS = 3000


class Kind(StrEnum):
    SCENARIO = "scenario"
    SCENARIO_ROLL = "scenario_roll"
    DEFENDS = "defends"
    OLD_WOUND = "old_wound"
    SITS_OUT = "sits_out"
    PLAYS = "plays"
    TURN = "turn"
    OUT = "out"
    KNOCKED_DOWN = "knocked_down"
    STUNNED = "stunned"
    STANDING = "standing"
    WOUNDS = "wounds"
    DEED = "deed"
    ROUTED = "routed"
    END = "end"
    UNDO = "undo"


class Shape(NamedTuple):
    """Of the taps on one `topic` about one team, knight or deed, the latest stands."""

    topic: str
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    values: range = range(0)


WHO = ("team", "knight")
SHAPES = {
    Kind.SCENARIO: Shape("scenario", ("name",)),
    Kind.SCENARIO_ROLL: Shape("scenario", (), ("value",), TOTALS),
    Kind.DEFENDS: Shape("defender", ("team",)),
    Kind.OLD_WOUND: Shape("old_wound", WHO, ("value",), range(1, 7)),
    Kind.SITS_OUT: Shape("turnout", WHO),
    Kind.PLAYS: Shape("turnout", WHO),
    Kind.TURN: Shape("turn", ("value",), (), range(100)),
    Kind.OUT: Shape("out", WHO, ("by_team", "by_knight")),
    Kind.KNOCKED_DOWN: Shape("stance", WHO),
    Kind.STUNNED: Shape("stance", WHO),
    Kind.STANDING: Shape("stance", WHO),
    Kind.WOUNDS: Shape("wounds", (*WHO, "value"), (), range(100)),
    Kind.DEED: Shape("deed", ("team", "name", "value"), ("knight",), range(MOST_TIMES + 1)),
    Kind.ROUTED: Shape("routed", ("team",)),
    Kind.END: Shape("end", ("winners",)),
    Kind.UNDO: Shape("undo", ("taps",)),
}

Subject = tuple[str, str, int, str]


def subject(topic: str, team: str = "", knight: int = 0, deed: str = "") -> Subject:
    return topic, "" if topic == "defender" else team, knight, deed if topic == "deed" else ""


def standing_taps(log: Sequence[JsonObject]) -> dict[Subject, JsonObject]:
    undone = {key for tap in log for key in tap.get("taps", ())}
    return {
        subject(
            SHAPES[tap["kind"]].topic, tap.get("team", ""), tap.get("knight", 0), tap.get("name", "")
        ): tap
        for tap in log
        if tap["id"] not in undone
    }


def _check_shape(says: JsonObject) -> None:
    kind = says["kind"]
    shape = SHAPES[kind]
    if missing := [key for key in shape.needs if key not in says]:
        raise LeagueError(f"A tap of the kind {kind} needs `{missing[0]}`.")
    if further := [key for key in says if key not in ("kind", *shape.needs, *shape.may_have)]:
        raise LeagueError(f"A tap of the kind {kind} has no `{further[0]}`.")
    if "value" in says and says["value"] not in shape.values:
        raise LeagueError(f"The value of {kind} is from {shape.values[0]} to {shape.values[-1]}.")


def _check_names(says: JsonObject, battle: Battle) -> None:
    teams = {team.slug: team for team in battle.sides}
    for slug in (*(says[key] for key in ("team", "by_team") if key in says), *says.get("winners", ())):
        if slug not in teams:
            raise LeagueError(f"“{slug}” is not a side of this battle.")
    if ("by_team" in says and says["by_team"] == says["team"]) or (
        "by_knight" in says and "by_team" not in says
    ):
        raise LeagueError("A warrior can only have fallen to another side, or by mishap.")
    for team, knight in (WHO, ("by_team", "by_knight")):
        if knight in says and not Knight.objects.filter(team=teams[says[team]], number=says[knight]).exists():
            raise LeagueError(f"{teams[says[team]]} has no warrior {says[knight]}.")
    if says["kind"] == Kind.DEED:
        awards = (award for scenario in battle.season.scenarios.all for award in scenario.awards)
        if all(award.name != says["name"] for award in awards):
            raise LeagueError(f"No scenario has the deed “{says['name']}”.")


def _settled(says: JsonObject, battle: Battle) -> JsonObject:
    """With the server's dice, which are the same however often they are asked for, and what they mean."""
    kind = says["kind"]
    if kind in (Kind.SCENARIO_ROLL, Kind.OLD_WOUND) and "value" not in says:
        dice = Dice(derive_seed(battle.seed, kind, says.get("team", ""), says.get("knight", 0)))
        says = {**says, "value": sum(dice.roll(2 if kind == Kind.SCENARIO_ROLL else 1)), "by_server": True}
    if kind == Kind.SCENARIO_ROLL:
        return {**says, "name": battle.season.scenarios.table(len(battle.sides))[says["value"]]}
    if kind == Kind.SCENARIO:
        if (scenario := battle.season.scenarios.find(says["name"])) is None:
            raise LeagueError(f"There is no scenario called “{says['name']}”.")
        return {**says, "name": scenario.name}
    return says


@transaction.atomic
def note_taps(*, battle: Battle, taps: Sequence[JsonObject], by: User) -> Battle:
    """One whose `id` the battle has is passed over. Those that come after its report are kept, as late.

    A tap's `at` places it among the others, however long it waited for a signal. None is in the future.
    """
    battle = lock_battle(battle, by)
    log, now = battle.log(), timezone.now()
    known, new = {tap["id"] for tap in log}, []
    latest = max(int(now.timestamp() * 1000), log[-1]["at"] if log else 0)
    for tap in taps:
        if tap["id"] in known:
            continue
        says = {key: value for key, value in tap.items() if key not in ("id", "at") and value is not None}
        _check_shape(says)
        _check_names(says, battle)
        known.add(tap["id"])
        latest += 1
        at = min(tap["at"], latest) if "at" in tap else latest
        late = battle.status != BattleStatus.UNDER_WAY
        new.append(Tap(battle=battle, key=tap["id"], at=at, says=_settled(says, battle), late=late, by=by))
    if len(known) > MOST_TAPS:
        raise LeagueError(f"A battle holds {MOST_TAPS} taps at most. Put the rest in its report.")
    if new:
        Tap.objects.bulk_create(new)
        battle.scenario = standing_taps(battle.log()).get(subject("scenario"), {}).get("name", "")
        battle.tapped_at = now
        battle.save(update_fields=["scenario", "tapped_at"])
    return battle
