"""Writing a plan down as rows under one cause, so that voiding the cause undoes all of it."""

from collections.abc import Iterable
from typing import Any

from league.ledger.amendments import KNIGHT_WORDS, TEAM_WORDS
from league.ledger.histories import History, amended_profile, read_histories
from league.ledger.leaders import write_succession
from league.ledger.rebuilding import rebuild_totals
from league.models import (
    Amendment,
    Cause,
    Change,
    Experience,
    Kit,
    Knight,
    KnightStatus,
    LedgerEntry,
    Succession,
    Team,
)
from league.rosters.revisions.cards import Card, current_card, dice_of, less, recruit_row
from league.rosters.revisions.planning import Plan
from rules.campaign.advances import advances_earned, advances_owed
from rules.profiles import CHARACTERISTICS, plays_as

REASON = "Roster changed"


def write_plan(*, cause: Cause, team: Team, plan: Plan) -> None:
    """The team is locked and up to date, and the caller rebuilds its totals."""
    knights = {knight.number: knight for knight in team.knights.all()}
    histories = read_histories([team])
    if words := _new_words(team, plan.team, TEAM_WORDS):
        Amendment.objects.create(cause=cause, team=team, **words)
    gold, shards = plan.team["gold"] - team.gold, plan.team["shards"] - team.shards
    if gold or shards:
        LedgerEntry.objects.create(cause=cause, team=team, gold=gold, shards=shards, reason=REASON)
    _write_kit(cause, team, None, team.stash_now, plan.team["stash"])
    for number, card in plan.knights.items():
        _amend(cause, team, knights[number], histories.knights[knights[number].pk], card)
    first = len(knights) + 1
    for number, card in enumerate(plan.recruits, first):
        recruit = recruit_row(card, team)
        recruit.number, recruit.hired_by, recruit.group = number, cause, first + plan.recruits.index(card)
        if fellow := knights.get(card.get("joins")):
            recruit.group, recruit.old_raised = fellow.group, fellow.raised
        recruit.save()
        if recruit.old_misses:
            Change.objects.create(cause=cause, knight=recruit, misses=recruit.old_misses)
    for number in plan.leaving:
        Change.objects.create(cause=cause, knight=knights[number], fate=KnightStatus.LEFT)
    if plan.leader:
        Succession.objects.create(cause=cause, knight=knights[plan.leader], follows=None)
    elif leader := next((knights[number] for number in plan.leaving if knights[number].leader_now), None):
        # So that the heir is chosen among those who stay.
        rebuild_totals([team])
        write_succession(cause=cause, leaving=leader)


def _new_words(row: Team | Knight, card: Card, names: Iterable[str]) -> dict[str, Any]:
    now = {name: card[name] for name in names if card[name] != getattr(row, name)}
    return {"was": {name: getattr(row, name) for name in now}, "now": now} if now else {}


def _write_kit(cause: Cause, team: Team, knight: Knight | None, held: list[str], wanted: list[str]) -> None:
    Kit.objects.bulk_create(
        Kit(cause=cause, team=team, knight=knight, item=item, gained=gained)
        for gained, items in ((False, less(held, wanted)), (True, less(wanted, held)))
        for item in items
    )


def _amend(cause: Cause, team: Team, knight: Knight, history: History, card: Card) -> None:
    now = current_card(knight)
    if xp := card["xp"] - now["xp"]:
        Experience.objects.create(cause=cause, knight=knight, xp=xp, reason=REASON)
    _write_kit(cause, team, knight, now["equipment"], card["equipment"])
    texts = {name: (now[name.lower()], card[name.lower()]) for name in CHARACTERISTICS}
    Amendment.objects.create(
        cause=cause,
        team=team,
        knight=knight,
        role=card["role"] if card["role"] != now["role"] else "",
        values={
            name: _shift(knight, history, name, plays_as(new))
            for name, (old, new) in texts.items()
            if old != new
        },
        rolls={name: new for name, (old, new) in texts.items() if dice_of(old) != dice_of(new)},
        learnt=less(card["skills"], now["skills"]),
        forgotten=less(now["skills"], card["skills"]),
        conditions=less(card["conditions"], now["conditions"]),
        advances=_advances_included(knight, card) if xp or card["role"] != now["role"] else 0,
        **_new_words(knight, card, KNIGHT_WORDS),
    )


def _shift(knight: Knight, history: History, name: str, wanted: int) -> int:
    """How far his submitted value must move to come to `wanted`. An injury may have met the floor of 1."""
    played = history.changes[name]
    beneath = 0 if wanted == 0 and played < 0 else wanted - played
    return beneath - int(getattr(amended_profile(knight, history), name))


def _advances_included(knight: Knight, card: Card) -> int:
    """Ruling: XP from a revision comes with its advances in the values, so he is owed as many as before."""
    owed = len(advances_owed(knight.in_round(None)))
    taken = advances_earned(card["role"], knight.advanced_to)
    gained = advances_earned(card["role"], card["xp"]) - taken - owed
    # XP that is taken away takes the advances that he is still owed first.
    return gained if gained >= 0 else min(0, gained + owed)
