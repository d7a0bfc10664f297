"""What NPC teams do for themselves around a fixture (C21, C25).

It has causes of its own, which follow the result's. They go if that is voided, and stay if it is amended.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from league.causes import mark_void
from league.composing import Ids, composed_once
from league.models import Cause, Knight, Peace, Team, User
from league.models.knights import ON_ROSTER
from league.present import refresh
from league.upkeep import Opener, keep_up
from matches.consequences import open_fixture_cause
from matches.models import Fixture, Round
from rules.engine.dice import Dice
from rules.registry import GAMES


def opener(fixture: Fixture, follows: Cause | None) -> Opener:
    return lambda teams, what: open_fixture_cause(
        fixture, Cause.Kind.UPKEEP, teams, what=what, follows=follows
    )


@composed_once
def _games_of(seasons: Ids) -> QuerySet[Round, tuple[str, Any]]:
    """Each with its options."""
    return (
        Round.objects.league().filter(season__in=seasons).order_by().values_list("game", "options").distinct()
    )


def keep_up_npcs(
    fixture: Fixture, teams: Sequence[Team], follows: Cause | None, *, after_battle: bool = False
) -> None:
    """Refresh the locked teams, and let the NPC ones get ready for every game of the season."""
    knights = refresh(teams)
    if not any(team.npc for team in teams):
        return
    rounds = _games_of([fixture.season.pk])
    games = [
        (GAMES[game], options) for game, options in (*rounds, (fixture.round.game, fixture.round.options))
    ]
    needed = max(game.places(options, 2).fewest for game, options in games)
    battles = any(game.post_battle for game, _ in games)
    changed = [
        team
        for position, team in enumerate(teams)
        if team.npc
        and keep_up(
            team=team,
            knights=knights[team.pk],
            round=fixture.round.number,
            needed=max(needed, team.limits.min_models * battles),
            open_cause=opener(fixture, follows),
            dice=Dice(fixture.seed("upkeep" if follows else "recruiting", position)),
            after_battle=after_battle,
        )
    ]
    if changed:
        refresh(changed)


def take_back_needless(teams: Sequence[Team], by: User | None) -> None:
    """Undo what NPC teams did over a death that is undone: a blood price, or an unplayed recruit."""
    spare = Knight.objects.filter(
        team__in=teams, hired_by__void=False, replaces__status__in=ON_ROSTER, games=0
    )
    paid = Peace.objects.standing().filter(payer__in=teams, cause__kind=Cause.Kind.UPKEEP)
    causes = [
        *spare.values_list("hired_by", flat=True),
        *paid.exclude(settles__cause__void=False).values_list("cause", flat=True),
    ]
    for cause_id in causes:
        mark_void(cause_id=cause_id, by=by, reason="The death was undone")
    if causes:
        refresh(teams)
