"""What NPC teams do for themselves around a fixture (C21, C25).

It has causes of its own, straight after the game's. They follow any correction of what led to them.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from league.campaign.deals import write_dismissal
from league.campaign.upkeep import Act, Opener
from league.ledger.causes import mark_void, open_cause
from league.ledger.histories import History, current_values, knights_as_of, stash_as_of, treasury_as_of
from league.ledger.history_rows import Until
from league.ledger.running_totals import Rosters, add_to_totals
from league.models import (
    Advance,
    Amendment,
    Appearance,
    Cause,
    Change,
    Kit,
    Knight,
    KnightStatus,
    LedgerEntry,
    Offer,
    Peace,
    Team,
    User,
)
from league.models.knights import ON_ROSTER
from league.rosters.npc_plans import AfterBattle, Means, digest_of, plan_upkeep
from matches.consequences.rewards import cause_in
from matches.models import Fixture, Score
from rules.engine.dice import Dice
from rules.registry import GAMES

# What tells one row of upkeep from another, or one recruit.
COMPARED_FIELDS: dict[Any, tuple[str, ...]] = {
    Advance: ("knight_id", "at_xp", "characteristic", "skill", "promoted"),
    LedgerEntry: ("gold", "shards"),
    Change: ("knight_id", "fate"),
    Kit: ("knight_id", "item", "gained"),
    Knight: ("name", "type", "xp", "skills", "equipment", "replaces_id"),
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


def _note_means(team: Team, result: Cause, means: Means, battle: AfterBattle) -> bool:
    """Say whether a warband last planned from anything else.

    If not, its plan stands, though prices or rules have changed since, or its recruits have played.
    """
    if not team.warband:
        return True
    digest, score = digest_of(means, battle), Score.objects.filter(result__cause=result, team=team)
    return bool(score.exclude(planned_from=digest).update(planned_from=digest))


def keep_up_npcs(
    fixture: Fixture,
    teams: Sequence[Team],
    rosters: Rosters,
    follows: Cause | None,
    battles: Mapping[int, AfterBattle] | None = None,
) -> None:
    """Let the NPC ones among the locked teams act now. `battles` is by team id."""
    if not any(team.npc for team in teams):
        return
    plan = _planner(fixture)
    for side, team in enumerate(teams):
        if not team.npc:
            continue
        means = Means(rosters[team.pk], team.gold, team.shards, team.stash_now)
        battle = (battles or {}).get(team.pk, AfterBattle())
        if follows:
            _note_means(team, follows, means, battle)
        dice = Dice(fixture.seed("upkeep" if follows else "recruiting", side))
        acts = plan(team, means=means, battle=battle, dice=dice)
        causes = [opener(fixture, follows)([team], act.words) for act in acts]
        for act, cause in zip(acts, causes, strict=True):
            act.write(cause)
        if acts:
            recruits = any(act.recruits for act in acts)
            add_to_totals([team], causes, None if recruits else {team.pk: rosters[team.pk]})


def redo_upkeep(
    fixture: Fixture,
    side: int,
    team: Team,
    result: Cause,
    battle: AfterBattle,
    by: User | None,
    reason: str,
) -> None:
    """Plan again, with the same dice, from the team as that game left it. Only what differs is touched."""
    until = Until(result.season_id, before=result.position + 1)
    then = _with_list_of_then(team.as_in(fixture.season), until)
    played = Appearance.objects.standing().filter(knight__team=team, cause__position__gt=result.position)
    staying = {number or 0 for number in played.values_list("knight__number", flat=True)}
    knights = knights_as_of([team], until)[team.pk]
    for knight in knights:
        # One whose hiring is undone is about to leave.
        if then.warband and knight.status in ON_ROSTER and knight.hired_by and knight.hired_by.void:
            knight.status = KnightStatus.UNHIRED
    means = Means(knights, *treasury_as_of(team, until), stash_as_of(team, until), staying)
    if not _note_means(then, result, means, battle):
        return

    def plan(means: Means) -> list[Act]:
        return _planner(fixture)(then, means=means, battle=battle, dice=Dice(fixture.seed("upkeep", side)))

    acts, done = plan(means), _done_after(team, result)
    # One who has played is in the records, so he keeps his place, and the rest is planned around him.
    settled = {pk: act for pk, act in done.items() if any(each.number in staying for each in act.recruits)}
    if not all(_told(act) in map(_told, acts) for act in settled.values()):
        acts = plan(_after(means, list(settled.values())))
        done = {pk: act for pk, act in done.items() if pk not in settled}
    filled = team.knights.filter(hired_by__void=False, games__gt=0).exclude(replaces=None)
    places = set(filled.values_list("replaces", flat=True))
    for act in acts:
        if same := next((pk for pk, old in done.items() if _told(old) == _told(act)), None):
            del done[same]
        elif not any(each.replaces_id in places for each in act.recruits):
            act.write(opener(fixture, result)([team], act.words))
    for cause_id in done:
        mark_void(cause_id=cause_id, by=by, reason=reason, superseded=True)


def _done_after(team: Team, result: Cause) -> dict[int, Act]:
    """By the id of its cause."""
    causes = team.causes.filter(kind=Cause.Kind.UPKEEP, void=False, position=result.position + 1)
    causes = causes.exclude(follows=None).exclude(pk__in=Offer.objects.exclude(cause=None).values("cause"))
    ids, rows, recruits = list(causes.values_list("pk", flat=True)), defaultdict(list), defaultdict(list)
    for kind in (Advance, LedgerEntry, Change, Kit):
        for row in kind.objects.filter(cause__in=ids):
            rows[row.cause_id].append(row)
    for knight in Knight.objects.filter(hired_by__in=ids):
        recruits[knight.hired_by_id].append(knight)
    return {pk: Act("", rows[pk], recruits[pk]) for pk in ids}


def _after(means: Means, hirings: Sequence[Act]) -> Means:
    """With those recruits as they were hired, and paid for."""
    recruits = [copy(knight) for act in hirings for knight in act.recruits]
    for knight in recruits:
        vars(knight).update(current_values(knight, History(), 0), leader_now=False)
    paid = sum(row.gold for act in hirings for row in act.rows if isinstance(row, LedgerEntry))
    return replace(means, knights=[*means.knights, *recruits], gold=means.gold + paid)


def _with_list_of_then(team: Team, until: Until) -> Team:
    """A list to which it was matched later changes nothing that it did before."""
    matched = Amendment.objects.standing().filter(team=team, now__has_key="warband")
    if team.warband and matched.filter(cause__position__gte=until.before).exists():
        team = copy(team)
        team.warband = ""
    return team


def _told(act: Act) -> list[str]:
    rows = (*act.rows, *act.recruits)
    return sorted(json.dumps([getattr(row, name) for name in COMPARED_FIELDS[type(row)]]) for row in rows)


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
