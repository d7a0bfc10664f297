"""What no longer adds up in a team's history, as after a correction or a result entered out of order."""

from collections.abc import Iterator, Sequence

from league.histories import Histories, History, holdings, moment_of
from league.models import Knight, KnightStatus, Team
from league.models.knights import ON_ROSTER


def find_conflicts(team: Team, knights: Sequence[Knight], histories: Histories) -> list[str]:
    """For a team and knights whose present values are up to date."""
    found = []
    if team.gold < 0:
        found.append(f"The treasury is overdrawn by {-team.gold} gold.")
    if team.shards < 0:
        found.append(f"{-team.shards} more wyrdstone has been sold than was found.")
    for item in holdings(team.stash, histories.stashes[team.pk])[1]:
        found.append(f"The stash gave up {item}, which it never held.")
    for peace in histories.paid_for_nothing:
        if peace.payer_id == team.pk:
            found.append(f"{peace}, for a killing that is undone. It stays paid.")
    for knight in knights:
        if knight.status == KnightStatus.UNHIRED:
            moved = sorted({row.item for row in histories.knights[knight.pk].kit})
            found += (f"{knight.label} gave or took {item}, though the hiring was undone." for item in moved)
        else:
            found += (
                f"{knight.label} {words}." for words in _of_knight(knight, histories.knights[knight.pk])
            )
    return list(dict.fromkeys(found))


def _of_knight(knight: Knight, history: History) -> Iterator[str]:
    if knight.hired_by and knight.hired_by.void:
        yield "has played, though the hiring was undone"
    left = min((moment_of(harm.cause) for harm in history.harms if harm.fate), default=None)
    for game in sorted(history.played):
        if left and game > left:
            yield f"played in round {game.round}, after leaving the roster in round {left.round}"
        elif any(since < game and (until is None or game <= until) for since, until in history.held):
            yield f"played in round {game.round}, while a captive"
        elif history.misses_before(game):
            yield f"played in round {game.round}, with a game to miss"
    if knight.status in ON_ROSTER:
        if history.advances and knight.advanced_to > knight.xp_now:
            yield f"has an unearned advance, which needs {knight.advanced_to} XP"
        for item in holdings(knight.equipment, history.kit)[1]:
            yield f"gave up {item}, without having held it"
