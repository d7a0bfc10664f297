"""Trades between coaches, of gold, wyrdstone and what is in their stashes (W11)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from league import audit
from league.campaign.deals import give, pay, take
from league.errors import ClashError, LeagueError, NotYoursError
from league.ledger.causes import open_entry
from league.ledger.locks import adding_to, lock_teams
from league.ledger.running_totals import add_to_totals
from league.models import Team, User
from league.notify.deal_notices import tell_of_deal
from matches.market.shopping import visit
from matches.models import Trade
from rules.catalogue.places import benefits_among
from rules.engine.commentary import counted, group_name, listed
from rules.engine.plain import to_json


@dataclass(frozen=True)
class Goods:
    gold: int = 0
    shards: int = 0
    items: Sequence[str] = ()

    def __str__(self) -> str:
        parts = [
            f"{self.gold} gold" if self.gold else "",
            counted(self.shards, "shard") if self.shards else "",
        ]
        parts += [group_name(name, count) for name, count in Counter(self.items).items()]
        return listed(list(filter(None, parts))) or "nothing"


def tell_trade(trade: Trade) -> str:
    return f"{trade.by} gives {Goods(**trade.gives)}, and {trade.to} gives {Goods(**trade.asks)}"


def partners_of(team: Team) -> QuerySet[Team]:
    playing = Team.objects.filter(season=team.season_id, entries__season=team.season_id, entries__left=False)
    return playing.filter(npc=False).exclude(pk=team.pk)


def tradable(team: Team) -> list[str]:
    """Its stash, without the benefits of places."""
    benefits = {item.name for item in benefits_among(team.army_list, team.stash_now)}
    return [name for name in team.stash_now if name not in benefits]


def _check(team: Team, goods: Goods, other: Team) -> None:
    if min(goods.gold, goods.shards) < 0:
        raise LeagueError("No amount can be less than 0.")
    if goods.gold > max(team.gold, 0) or goods.shards > max(team.shards, 0):
        raise LeagueError(f"{team} has only {team.gold} gold and {team.shards} wyrdstone.")
    if missing := Counter(goods.items) - Counter(tradable(team)):
        raise LeagueError(f"The stash of {team} has no {min(missing)[:80]} to trade.")
    if not partners_of(other).filter(pk=team.pk).exists():
        raise LeagueError("A trade is between two coaches' teams that are playing in one season.")


@transaction.atomic
def offer_trade(*, team: Team, to: Team, gives: Goods, asks: Goods, by: User) -> Trade:
    """It takes the place of any earlier offer to that team. Nothing moves until it is accepted."""
    locked = {each.pk: each for each in lock_teams([team.pk, to.pk])}
    team, to = locked[team.pk], locked[to.pk]
    visit(team, by)
    _check(team, gives, to)
    _check(to, asks, team)
    if not any((goods.gold or goods.shards or goods.items) for goods in (gives, asks)):
        raise LeagueError("Offer something, or ask for something.")
    Trade.objects.filter(by=team, to=to, status=Trade.Status.WAITING).update(status=Trade.Status.WITHDRAWN)
    trade = Trade.objects.create(by=team, to=to, gives=to_json(gives), asks=to_json(asks))
    audit.note(f"Offered a trade: {tell_trade(trade)}", by=by, teams=[team, to])
    return trade


def answer_trade(*, trade: Trade, answer: str, by: User) -> None:
    """`answer` is its new status. The team that offered may withdraw, and the other accept or decline."""
    with adding_to(trade.by_id, trade.to_id) as teams:
        speaker = trade.by_id if answer == Trade.Status.WITHDRAWN else trade.to_id
        if not Team.objects.managed_by(by).filter(pk=speaker).exists():
            raise NotYoursError("That answer is for the other coach to give.")
        if not Trade.objects.filter(pk=trade.pk, status=Trade.Status.WAITING).update(status=answer):
            raise ClashError("This offer has been answered, withdrawn or replaced.")
        if answer != Trade.Status.ACCEPTED:
            audit.note(f"An offer is {answer}: {tell_trade(trade)}", by=by, teams=teams)
            return
        first, second = sorted(teams, key=lambda team: team.pk != trade.by_id)
        words = f"Trade: {tell_trade(trade)}"
        cause = open_entry(teams=teams, by=by, reason=words, what=words)
        for giver, taker, goods in (
            (first, second, Goods(**trade.gives)),
            (second, first, Goods(**trade.asks)),
        ):
            visit(giver, by)
            _check(giver, goods, taker)
            pay(cause, giver, f"Trade with {taker}", gold=-goods.gold, shards=-goods.shards)
            pay(cause, taker, f"Trade with {giver}", gold=goods.gold, shards=goods.shards)
            take(cause, giver, None, goods.items)
            give(cause, taker, None, goods.items)
        Trade.objects.filter(pk=trade.pk).update(cause=cause)
        tell_of_deal(cause=cause, teams=teams, text=words, by=by)
        add_to_totals(teams, [cause])
