"""What NPC teams do for themselves around a fixture (C21, C25).

It has causes of its own, straight after the game's. They follow any correction of what led to them.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from typing import Any

from league.campaign.deals import write_dismissal
from league.campaign.upkeep import Act, Opener, plan_upkeep
from league.ledger.causes import mark_void, open_cause
from league.ledger.histories import knights_as_of, treasury_as_of
from league.ledger.history_rows import Until
from league.ledger.running_totals import Rosters, add_to_totals
from league.models import Advance, Amendment, Cause, Change, Knight, LedgerEntry, Offer, Peace, Team, User
from league.models.knights import ON_ROSTER
from matches.consequences.rewards import cause_in
from matches.models import Fixture
from rules.engine.dice import Dice
from rules.registry import GAMES

# What tells one row of upkeep from another.
COMPARED_FIELDS: dict[type[Advance | LedgerEntry | Change], tuple[str, ...]] = {
    Advance: ("knight_id", "at_xp", "characteristic", "skill", "promoted"),
    LedgerEntry: ("gold", "shards"),
    Change: ("knight_id", "fate"),
}


def opener(fixture: Fixture, follows: Cause | None) -> Opener:
    position = follows.position + 1 if follows else None
    return lambda teams, what: open_cause(
        cause_in(fixture, Cause.Kind.UPKEEP, follows=follows), teams, what=what, position=position
    )


def _planner(fixture: Fixture) -> Callable[..., list[Act]]:
    """A team gets ready for every game of the season."""
    rounds = (*fixture.season.scheduled_games, (fixture.round.game, fixture.round.options))
    games = [(GAMES[game], options) for game, options in rounds]
    needed = max(game.places(options, 2).fewest for game, options in games)
    battles = any(game.post_battle for game, _ in games)

    def plan(team: Team, **given: Any) -> list[Act]:
        fewest = max(needed, team.limits.min_models) if battles else needed
        return plan_upkeep(team=team, round=fixture.round.number, needed=fewest, **given)

    return plan


def keep_up_npcs(
    fixture: Fixture,
    teams: Sequence[Team],
    rosters: Rosters,
    follows: Cause | None,
    fought: Mapping[int, Collection[int]] | None = None,
) -> None:
    """Let the NPC ones among the locked teams act now. `fought` is roster numbers, by team id."""
    if not any(team.npc for team in teams):
        return
    plan = _planner(fixture)
    for side, team in enumerate(teams):
        if not team.npc:
            continue
        acts = plan(
            team,
            knights=rosters[team.pk],
            treasury=(team.gold, team.shards),
            fought=(fought or {}).get(team.pk, ()),
            dice=Dice(fixture.seed("upkeep" if follows else "recruiting", side)),
        )
        causes = [opener(fixture, follows)([team], act.words) for act in acts]
        for act, cause in zip(acts, causes, strict=True):
            act.write(cause)
        if acts:
            recruits = [act.recruit for act in acts if act.recruit]
            add_to_totals([team], causes, None if recruits else {team.pk: rosters[team.pk]})


def redo_upkeep(
    fixture: Fixture,
    side: int,
    team: Team,
    result: Cause,
    fought: Collection[int],
    by: User | None,
    reason: str,
) -> None:
    """Plan again, with the same dice, from the team as that game left it. Only what differs is touched."""
    until = Until(result.season_id, before=result.position + 1)
    acts = _planner(fixture)(
        _with_list_of_then(team, until),
        knights=knights_as_of([team], until)[team.pk],
        treasury=treasury_as_of(team, until),
        fought=fought,
        dice=Dice(fixture.seed("upkeep", side)),
    )
    causes = team.causes.filter(kind=Cause.Kind.UPKEEP, void=False, position=result.position + 1)
    causes = causes.exclude(follows=None).exclude(pk__in=Offer.objects.exclude(cause=None).values("cause"))
    done: dict[int, list[tuple[Any, ...]]] = {cause.pk: [] for cause in causes}
    for kind in COMPARED_FIELDS:
        for row in kind.objects.filter(cause__in=list(done)).order_by("pk"):
            done[row.cause_id].append(_told(row))
    recruits = {knight.hired_by_id: knight for knight in Knight.objects.filter(hired_by__in=list(done))}
    # One who has played is in the records, so he keeps the place that he was hired for.
    settled = team.knights.filter(hired_by__void=False, games__gt=0).exclude(replaces=None)
    filled = set(settled.values_list("replaces", flat=True))
    for act in acts:
        same = next((pk for pk in done if _is_done(act, done[pk], recruits.get(pk))), None)
        if same:
            del done[same]
        elif not (act.recruit and act.recruit.replaces_id in filled):
            act.write(opener(fixture, result)([team], act.words))
    for cause_id in done:
        if not (cause_id in recruits and recruits[cause_id].games):
            mark_void(cause_id=cause_id, by=by, reason=reason, superseded=True)


def _with_list_of_then(team: Team, until: Until) -> Team:
    """A list to which it was matched later changes nothing that it did before."""
    matched = Amendment.objects.standing().filter(team=team, now__has_key="warband")
    if team.warband and matched.filter(cause__position__gte=until.before).exists():
        team = copy(team)
        team.warband = ""
    return team


def _told(row: Advance | LedgerEntry | Change) -> tuple[Any, ...]:
    return tuple(getattr(row, name) for name in COMPARED_FIELDS[type(row)])


def _is_done(act: Act, rows: list[tuple[Any, ...]], hired: Knight | None) -> bool:
    if act.recruit and hired:
        return hired.replaces_id == act.recruit.replaces_id and (
            hired.games > 0 or hired.name == act.recruit.name
        )
    return not act.recruit and not hired and rows == [_told(row) for row in act.rows]


def take_back_needless(teams: Sequence[Team], by: User | None) -> bool:
    """Undo any blood price or replacement for a death that is undone, and say if anything was written.

    A recruit who has played is in the records, and so cannot vanish. He leaves.
    """
    spare = Knight.objects.filter(team__in=teams, hired_by__void=False, replaces__status__in=ON_ROSTER)
    paid = Peace.objects.standing().filter(payer__in=teams, cause__kind=Cause.Kind.UPKEEP)
    causes = [
        *spare.values_list("hired_by", flat=True),
        *paid.exclude(settles__cause__void=False).values_list("cause", flat=True),
    ]
    for cause_id in causes:
        mark_void(cause_id=cause_id, by=by, reason="The death was undone")
    unhired = Knight.objects.filter(team__in=teams, hired_by__void=True, hired_by__kind=Cause.Kind.UPKEEP)
    leaving = list(unhired.filter(status__in=ON_ROSTER, games__gt=0).select_related("team"))
    for knight in leaving:
        write_dismissal(knight=knight, by=by, reason="His hiring was undone")
    return bool(causes or leaving)
