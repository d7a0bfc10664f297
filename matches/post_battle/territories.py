"""The benefits of territories in a post-battle sequence: the gold, and the discount at the trading post."""

from collections.abc import Iterable, Sequence

from django.db.models import Sum

from league import audit
from league.models import LedgerEntry, Season, Team, User
from league.models.territories import Benefit
from matches.consequences.benefits import benefits_after, income_rows
from matches.models import Step
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Effect
from rules.catalogue.market.stall import FIRST_PURCHASE, discounted
from rules.engine.commentary import listed


def gold_of(scene: Scene, side: int) -> int:
    return sum(each.gold for each in scene.benefits[side])


def income(scene: Scene, side: int) -> Effect | None:
    """For a battle that was reported. That of a simulated one comes with its result."""
    benefits = scene.benefits[side]
    if not (paying := [(each.name, each.gold) for each in benefits if each.gold]):
        return None
    words = f"Territories: {listed([f'{gold} gold from {name}' for name, gold in paying])}"
    return Effect(paying, words, lambda cause: cause.write(*income_rows(scene.teams[side], benefits)))


def _discount(benefits: Iterable[Benefit]) -> int:
    return sum(each.discount for each in benefits)


def _full_price(keys: Iterable[str]) -> int | None:
    return next(
        (int(key.removeprefix(FIRST_PURCHASE)) for key in keys if key.startswith(FIRST_PURCHASE)), None
    )


def discount_of(scene: Scene, side: int, used: Iterable[str]) -> int | None:
    """None without a map, and once the purchase has been made."""
    return _discount(scene.benefits[side]) if scene.fixture.on_map and _full_price(used) is None else None


def redo_discounts(season: Season, teams: Sequence[Team], since: int, by: User | None) -> bool:
    """Charge each first purchase what it should have cost, and say whether any had cost something else."""
    deals = Step.objects.filter(
        kind=Step.Kind.DEAL,
        post_battle__team__in=teams,
        post_battle__fixture__round__season=season,
        cause__void=False,
        cause__position__gt=since,
    )
    changed = False
    for step in deals.select_related("post_battle__team", "post_battle__fixture__round__season", "cause"):
        if (full := _full_price(step.subject or ())) is None or step.cause is None:
            continue
        team, fixture = step.post_battle.team, step.post_battle.fixture
        due = discounted(full, _discount(() if step.post_battle.void else benefits_after(fixture)[team.pk]))
        paid = -team.ledger.filter(cause=step.cause).aggregate(gold=Sum("gold", default=0))["gold"]
        if due != paid:
            reason = "A territory's discount, worked out again"
            LedgerEntry.objects.create(cause=step.cause, team=team, gold=paid - due, reason=reason)
            step.words = f"{step.words.removesuffix(f', at {paid} gold')}, at {due} gold"
            step.save(update_fields=["words"])
            audit.note(f"{reason}: {team} {paid - due:+d} gold", by=by, team=team)
            changed = True
    return changed
