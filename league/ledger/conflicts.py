"""What no longer adds up in a team's history, when a correction has undercut what somebody chose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from league.ledger.histories import Histories, History, holdings, moment_of, read_histories
from league.models import Cause, Kit, Knight, KnightStatus, Team
from league.models.knights import ON_ROSTER
from rules.campaign.advances import advances_earned


class Kind(StrEnum):
    OVERDRAWN = auto()
    OVERSOLD = auto()
    NOT_IN_STASH = auto()
    NOT_CARRIED = auto()
    NEEDLESS_BLOOD_PRICE = auto()
    UNEARNED_ADVANCE = auto()
    UNHIRED_TRADED = auto()
    UNHIRED_PLAYED = auto()
    PLAYED_AFTER_LEAVING = auto()
    PLAYED_AS_CAPTIVE = auto()
    PLAYED_INJURED = auto()


CHANGED = "That conflict has changed, or is mended already."
UNFIT = (Kind.PLAYED_AFTER_LEAVING, Kind.PLAYED_AS_CAPTIVE, Kind.PLAYED_INJURED)
WORDS = {
    Kind.OVERDRAWN: "The treasury is overdrawn by {debt} gold.",
    Kind.OVERSOLD: "{debt} more wyrdstone has been sold than was found.",
    Kind.NOT_IN_STASH: "The stash gave up {item}, which it never held.",
    Kind.NOT_CARRIED: "{knight.label} gave up {item}, without having held it.",
    Kind.NEEDLESS_BLOOD_PRICE: "{peace}, for a killing that is undone. It stays paid.",
    Kind.UNEARNED_ADVANCE: "{knight.label} has an unearned advance, which needs {knight.advanced_to} XP.",
    Kind.UNHIRED_TRADED: "{knight.label} gave or took {item}, though the hiring was undone.",
    Kind.UNHIRED_PLAYED: "{knight.label} has played, though the hiring was undone.",
    Kind.PLAYED_AFTER_LEAVING: (
        "{knight.label} played in round {game.round}, after leaving the roster in round {left.round}."
    ),
    Kind.PLAYED_AS_CAPTIVE: "{knight.label} played in round {game.round}, while a captive.",
    Kind.PLAYED_INJURED: "{knight.label} played in round {game.round}, with a game to miss.",
}


@dataclass(frozen=True)
class Conflict:
    """`position` is that of the game or the deal, and `causes` are what should not have been."""

    kind: Kind
    knight: Knight | None = None
    position: int = 0
    item: str = ""
    debt: int = 0
    causes: Sequence[Cause] = ()
    details: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return WORDS[self.kind].format(knight=self.knight, item=self.item, debt=self.debt, **self.details)

    @property
    def key(self) -> str:
        """Which of a team's conflicts it is. `Team.conflicts_accepted` stores it."""
        return f"{self.kind}:{self.knight.pk if self.knight else 0}:{self.position}:{self.item}"

    @property
    def stamp(self) -> str:
        """Differs also when a debt does, so that a stale form can be told."""
        return f"{self.key}:{self.debt}"


def open_conflicts(team: Team) -> list[Conflict]:
    """Those that the organiser has not let stand."""
    if not team.conflicts:
        return []
    return _unaccepted(team, list(team.knights.select_related("hired_by")), read_histories([team]))


def conflict_values(team: Team, knights: Sequence[Knight], histories: Histories) -> dict[str, Any]:
    """The team's two columns. An accepted debt shrinks as it is repaid, so that it covers no later one."""
    accepted = dict(team.conflicts_accepted)
    for kind, balance in ((Kind.OVERDRAWN, team.gold), (Kind.OVERSOLD, team.shards)):
        key = Conflict(kind).key
        if (debt := min(accepted.pop(key, 0), -balance)) > 0:
            accepted[key] = debt
    kinds = {conflict.kind.value for conflict in _unaccepted(team, knights, histories)}
    return {"conflicts": sorted(kinds), "conflicts_accepted": accepted}


def _unaccepted(team: Team, knights: Sequence[Knight], histories: Histories) -> list[Conflict]:
    found = {conflict.key: conflict for conflict in find_conflicts(team, knights, histories)}
    accepted = team.conflicts_accepted
    return [each for key, each in found.items() if key not in accepted or each.debt > accepted[key]]


def find_conflicts(team: Team, knights: Sequence[Knight], histories: Histories) -> Iterator[Conflict]:
    """For a team and knights whose present values are up to date."""
    if team.gold < 0:
        yield Conflict(Kind.OVERDRAWN, debt=-team.gold)
    if team.shards < 0:
        yield Conflict(Kind.OVERSOLD, debt=-team.shards)
    yield from _of_items(Kind.NOT_IN_STASH, None, holdings(team.stash, histories.stashes[team.pk]).missing)
    for peace in histories.paid_for_nothing:
        if peace.payer_id == team.pk:
            kind, cause = Kind.NEEDLESS_BLOOD_PRICE, peace.cause
            yield Conflict(kind, position=cause.position, causes=[cause], details={"peace": peace})
    for knight in knights:
        history = histories.knights[knight.pk]
        if knight.status == KnightStatus.UNHIRED:
            yield from _of_items(Kind.UNHIRED_TRADED, knight, sorted(history.kit, key=lambda row: row.item))
        else:
            yield from _of_games(knight, history)
            if knight.status in ON_ROSTER:
                yield from _of_gains(knight, history)


def _of_items(kind: Kind, knight: Knight | None, rows: Sequence[Kit]) -> list[Conflict]:
    return [Conflict(kind, knight, row.cause.position, row.item, causes=[row.cause]) for row in rows]


def _of_games(knight: Knight, history: History) -> Iterator[Conflict]:
    if knight.hired_by and knight.hired_by.void and knight.status in ON_ROSTER:
        yield Conflict(Kind.UNHIRED_PLAYED, knight)
    left = min((moment_of(harm.cause) for harm in history.harms if harm.fate), default=None)
    for game in sorted(history.played):
        if left and game > left:
            kind = Kind.PLAYED_AFTER_LEAVING
        elif any(since < game and (until is None or game <= until) for since, until in history.held):
            kind = Kind.PLAYED_AS_CAPTIVE
        elif history.misses_before(game):
            kind = Kind.PLAYED_INJURED
        else:
            continue
        yield Conflict(kind, knight, game.position, details={"game": game, "left": left})


def _of_gains(knight: Knight, history: History) -> Iterator[Conflict]:
    if history.advances and knight.advanced_to > knight.xp_now:
        taken, earned = (advances_earned(knight.role_now, xp) for xp in (knight.advanced_to, knight.xp_now))
        causes = [row.cause for row in history.advances[-max(1, taken - earned) :]]
        yield Conflict(Kind.UNEARNED_ADVANCE, knight, causes[-1].position, causes=causes)
    missing = holdings(knight.equipment, history.kit, history.injuries).missing
    yield from _of_items(Kind.NOT_CARRIED, knight, missing)
