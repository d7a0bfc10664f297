"""The steps in which a coach chooses: a new leader, selling and upkeep. Each is taken once."""

from collections.abc import Sequence
from functools import partial

from django.db.models import Sum

from league.campaign.upkeep import Act, sale_price, upkeep_row
from league.errors import LeagueError
from league.ledger.histories import knights_as_of, treasury_as_of
from league.ledger.history_rows import Until
from league.models import Cause, Injury, KnightStatus, LedgerEntry, Succession, Team, User
from league.models.knights import ON_ROSTER
from league.rosters.npc_plans import AfterBattle
from matches.models import Step
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Effect, Task, apply, unwritten, withdraw
from rules.campaign.income import WYRDSTONE
from rules.campaign.leaders import claimants
from rules.engine.commentary import counted
from rules.engine.prompts import Choice, ask, pick
from rules.knights import Knight

PAY, LET_GO = "pay", "let go"


def leader_tasks(scene: Scene, side: int) -> list[Task]:
    """For a battle that has left several heroes with one claim to follow the leader (W14)."""
    roster, knights = scene.went_in(side), scene.knights(side)
    fallen = next((knights[each.number] for each in roster if each.leader), None)
    if not scene.game.post_battle or fallen is None or fallen.status in ON_ROSTER:
        return []
    later = scene.teams[side].post_battles.filter(void=False, fixture__position__gt=scene.fixture.eve.before)
    if any(each["number"] == fallen.number for went_in in later for each in went_in.roster):
        # He was lost after a later game, whose sequence asks.
        return []
    standing = [each for each in roster if knights[each.number].status == KnightStatus.ACTIVE]
    tied = claimants(standing, scene.teams[side].army_list.first_in_line)
    heirs = {f"#{each.number} {each.name}": knights[each.number] for each in tied}
    if len(heirs) < 2 or not any(heir.leader_now for heir in heirs.values()):
        return []

    def effect(name: str | None) -> Effect:
        heir = heirs[name] if name else next(each for each in heirs.values() if each.leader_now)
        row = Succession(knight=heir, follows=fallen)
        return Effect(heir.number, f"{heir} leads in place of {fallen}", lambda cause: cause.write(row))

    start = partial(pick, "new leader", list(heirs), "They are level in Ld and XP, so you choose.")
    return unwritten([Task(scene.step(side, Step.Kind.LEADER), f"Who follows {fallen}?", start, effect)])


def _found(scene: Scene, side: int) -> int:
    """The shards from this game."""
    rows = scene.teams[side].ledger.filter(cause__void=False, cause__position=scene.fixture.eve.before)
    return int(rows.filter(shards__gt=0).aggregate(shards=Sum("shards", default=0))["shards"])


def _describe_sale(shards: int, gold: int) -> str:
    return f"{counted(shards, 'shard')} for {gold} gold" if shards else "none"


def _sale(team: Team, basis: dict[str, int | None], shards: int, gold: int) -> Effect:
    rows = [LedgerEntry(team=team, gold=gold, shards=-shards, reason="Sold wyrdstone")] if shards else []
    act = Act(f"Sold wyrdstone: {_describe_sale(shards, gold)}", rows)
    return Effect(basis | {"shards": shards, "gold": gold}, act.words, act.write)


def sale_tasks(scene: Scene, side: int) -> list[Task]:
    """C17. The basis keeps what was `asked`, and if that was all, what the game had `found`."""
    team = scene.teams[side]
    if not scene.game.post_battle or team.shards < 1:
        return []
    price = partial(sale_price, scene.knights(side).values())

    def effect(shards: int) -> Effect:
        if shards > team.shards:
            raise LeagueError(f"{team} has only {team.gold} gold and {team.shards} wyrdstone.")
        found = _found(scene, side) if shards == team.shards else None
        return _sale(team, {"asked": shards, "found": found}, shards, price(shards))

    # More than the table's last row fetch no more.
    choice = Choice(
        "shards to sell",
        side,
        None,
        range(min(team.shards, len(WYRDSTONE)), -1, -1),
        about="What you keep can be sold after a later battle.",
    )
    title = f"You hold {counted(team.shards, 'shard')}"
    task = Task(
        scene.step(side, Step.Kind.SALE),
        title,
        partial(ask, choice),
        effect,
        label=lambda shards: _describe_sale(shards, price(shards)),
    )
    return unwritten([task])


def redo_sale(scene: Scene, side: int, *, by: User | None, reason: str) -> None:
    """Sell as many as were asked, if the team then held them. A sale of all takes in a larger find."""
    step, team = scene.step(side, Step.Kind.SALE), scene.teams[side]
    if step.cause is None:
        return
    until, wanted = Until(step.cause.season_id, before=step.cause.position), step.basis["asked"]
    if step.basis["found"] is not None:
        wanted += max(0, _found(scene, side) - step.basis["found"])
    held = treasury_as_of(team, until)[1] if scene.fought(side) else 0
    shards = max(0, min(wanted, held, len(WYRDSTONE)))
    effect = _sale(team, step.basis, shards, sale_price(knights_as_of([team], until)[team.pk], shards))
    if effect.basis != step.basis:
        withdraw(step, by=by, reason=reason)
        apply(scene, side, step, effect, by=by, position=until.before)


def undo_unowed_upkeep(scene: Scene, side: int, *, by: User | None, reason: str) -> None:
    """For a hired sword who, as the report now has it, sat the battle out or died in it."""
    paid = [step for step in scene.steps_of(side, Step.Kind.UPKEEP) if step.cause]
    if not paid:
        return
    dead = Injury.objects.standing().filter(
        knight__team=scene.teams[side], cause__position=scene.fixture.eve.before
    )
    owed = set(fought_and_fallen(scene, side)[0]) - set(
        dead.exclude(fate="").values_list("knight__number", flat=True)
    )
    for step in paid:
        if step.number not in owed:
            step.answers, step.outcome = [], None
            withdraw(step, by=by, reason=reason)


def upkeep_tasks(scene: Scene, side: int) -> list[Task]:
    """For the hired swords who fought (C18)."""
    team, knights = scene.teams[side], scene.knights(side)

    def task(hireling: Knight) -> Task:
        def write(paid: bool, cause: Cause) -> None:
            if paid and hireling.upkeep > team.gold:
                raise LeagueError(
                    f"{team} has only {team.gold} gold, and {hireling.name} asks {hireling.upkeep}."
                )
            cause.write(upkeep_row(knights[hireling.number], paid=paid))

        def effect(answer: str) -> Effect:
            fate = f"is paid {hireling.upkeep} gold" if answer == PAY else "leaves unpaid"
            return Effect(answer, f"{hireling.name} {fate}", partial(write, answer == PAY))

        choice = Choice("upkeep", side, None, (PAY, LET_GO))
        title = f"{hireling.name} asks {hireling.upkeep} gold"
        return Task(scene.step(side, Step.Kind.UPKEEP, hireling.number), title, partial(ask, choice), effect)

    hirelings = [
        k for k in scene.went_in(side) if k.upkeep and knights[k.number].status == KnightStatus.ACTIVE
    ]
    fought = fought_and_fallen(scene, side)[0] if hirelings and scene.game.post_battle else ()
    return unwritten([task(knight) for knight in hirelings if knight.number in fought])


def fought_and_fallen(scene: Scene, side: int) -> tuple[Sequence[int], Sequence[int]]:
    part = scene.as_fought.parts[side]
    return part.fielded, [fall.knight for fall in part.falls]


def after_battle(scene: Scene, side: int) -> AfterBattle:
    """What an NPC team needs to know of the game."""
    if not scene.game.post_battle:
        return AfterBattle()
    return AfterBattle(*fought_and_fallen(scene, side), scene.benefits[side])
