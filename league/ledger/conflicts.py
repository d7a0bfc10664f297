"""What no longer adds up in a team's history, when a correction has undercut what somebody chose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from league.ledger.histories import Histories, History, holdings, moment_of
from league.models import Cause, Knight, KnightStatus, Team
from league.models.knights import ON_ROSTER
from rules.campaign.advances import advances_earned


class Kind(Enum):
    OVERDRAWN = auto()
    OVERSOLD = auto()
    # Its `causes` should not have been.
    GROUNDLESS = auto()
    # Its `knight` could not have played in the game at `position`.
    UNFIT = auto()
    # Its `knight` has played, though his hiring is void.
    UNHIRED = auto()


@dataclass(frozen=True)
class Conflict:
    kind: Kind
    words: str
    knight: Knight | None = None
    causes: Sequence[Cause] = ()
    position: int | None = None


def find_conflicts(team: Team, knights: Sequence[Knight], histories: Histories) -> Iterator[Conflict]:
    """For a team and knights whose present values are up to date."""
    if team.gold < 0:
        yield Conflict(Kind.OVERDRAWN, f"The treasury is overdrawn by {-team.gold} gold.")
    if team.shards < 0:
        yield Conflict(Kind.OVERSOLD, f"{-team.shards} more wyrdstone has been sold than was found.")
    for row in holdings(team.stash, histories.stashes[team.pk]).missing:
        yield Conflict(
            Kind.GROUNDLESS, f"The stash gave up {row.item}, which it never held.", causes=[row.cause]
        )
    for peace in histories.paid_for_nothing:
        if peace.payer_id == team.pk:
            words = f"{peace}, for a killing that is undone. It stays paid."
            yield Conflict(Kind.GROUNDLESS, words, causes=[peace.cause])
    for knight in knights:
        history = histories.knights[knight.pk]
        if knight.status == KnightStatus.UNHIRED:
            for row in sorted(history.kit, key=lambda row: row.item):
                words = f"{knight.label} gave or took {row.item}, though the hiring was undone."
                yield Conflict(Kind.GROUNDLESS, words, causes=[row.cause])
        else:
            yield from _of_games(knight, history)
            if knight.status in ON_ROSTER:
                yield from _of_gains(knight, history)


def _of_games(knight: Knight, history: History) -> Iterator[Conflict]:
    if knight.hired_by and knight.hired_by.void and knight.status in ON_ROSTER:
        yield Conflict(Kind.UNHIRED, f"{knight.label} has played, though the hiring was undone.", knight)
    left = min((moment_of(harm.cause) for harm in history.harms if harm.fate), default=None)
    for game in sorted(history.played):
        if left and game > left:
            why = f"after leaving the roster in round {left.round}"
        elif any(since < game and (until is None or game <= until) for since, until in history.held):
            why = "while a captive"
        elif history.misses_before(game):
            why = "with a game to miss"
        else:
            continue
        words = f"{knight.label} played in round {game.round}, {why}."
        yield Conflict(Kind.UNFIT, words, knight, position=game.position)


def _of_gains(knight: Knight, history: History) -> Iterator[Conflict]:
    if history.advances and knight.advanced_to > knight.xp_now:
        words = f"{knight.label} has an unearned advance, which needs {knight.advanced_to} XP."
        taken, earned = (advances_earned(knight.role_now, xp) for xp in (knight.advanced_to, knight.xp_now))
        unearned = history.advances[-max(1, taken - earned) :]
        yield Conflict(Kind.GROUNDLESS, words, causes=[row.cause for row in unearned])
    for row in holdings(knight.equipment, history.kit, history.injuries).missing:
        words = f"{knight.label} gave up {row.item}, without having held it."
        yield Conflict(Kind.GROUNDLESS, words, causes=[row.cause])
