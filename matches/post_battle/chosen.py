"""The steps in which a coach chooses: advances, selling, upkeep and searches. Each is taken once."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from django.db.models import Sum

from league.campaign.upkeep import Act, advance_rows, sale_price, upkeep_row
from league.errors import LeagueError
from league.ledger.histories import knights_as_of, treasury_as_of
from league.ledger.history_rows import Until
from league.models import Cause, Injury, KnightStatus, LedgerEntry, Team, User
from league.models.knights import ON_ROSTER
from matches.models import Step
from matches.post_battle.scene import Scene
from matches.post_battle.simulated import battle_report_of
from matches.post_battle.steps import Effect, Task, apply, withdraw
from rules.campaign.advances import HENCHMAN_VALUES, Advance, advance_of, advances_owed, group_of
from rules.campaign.commentary import tell_advance
from rules.campaign.exploration import searchers, total_of_two
from rules.campaign.income import WYRDSTONE
from rules.engine.commentary import counted, group_name, listed
from rules.engine.plain import to_json
from rules.engine.prompts import Choice, ask
from rules.knights import Knight, Role, Trait

PAY, LET_GO = "pay", "let go"


def _unwritten(tasks: Sequence[Task]) -> list[Task]:
    return [task for task in tasks if task.step.basis is None]


def _still_owed(scene: Scene, side: int, step: Step) -> bool:
    """A correction may have taken away the XP since the advance was begun. Its dice then wait."""
    group, knights = group_in(step), scene.knights(side)
    now = (knights[each.number].in_round(None) for each in group if knights[each.number].status in ON_ROSTER)
    return any(advances_owed(knight)[:1] == advances_owed(group[0])[:1] for knight in now)


def begun_advances(scene: Scene, side: int) -> list[Step]:
    begun = (step for step in scene.steps_of(side, Step.Kind.ADVANCE) if step.pk and step.basis is None)
    return [step for step in begun if _still_owed(scene, side, step)]


def advance_tasks(scene: Scene, side: int) -> list[Task]:
    """One that was begun in any of the team's sequences keeps its dice, and so is never rolled twice."""
    team, knights = scene.teams[side], scene.knights(side).values()
    unwritten = Step.objects.filter(post_battle__team=team, post_battle__void=False, basis__isnull=True)
    begun = [
        step
        for step in unwritten.filter(kind=Step.Kind.ADVANCE).select_related("post_battle")
        if _still_owed(scene, side, step)
    ]
    waiting = {
        knight["number"]
        for step in begun
        if not step.post_battle.finished or step.post_battle == scene.post_battles[side]
        for knight in step.subject["group"]
    }
    steps = begun_advances(scene, side)
    groups: dict[object, list[Knight]] = {}
    for knight in (k.in_round(None) for k in knights if k.status in ON_ROSTER and k.number not in waiting):
        if advances_owed(knight):
            groups.setdefault(group_of(knight), []).append(knight)
    for group in groups.values():
        number, at_xp = group[0].number, advances_owed(group[0])[0]
        earlier = next((step for step in begun if (step.number, step.at_xp) == (number, at_xp)), None)
        repeats = (scene.step(side, Step.Kind.ADVANCE, number, at_xp, repeat) for repeat in count())
        steps.append(next(step for step in repeats if not step.pk))
        may_promote = Trait.NEVER_HERO not in group[0].traits and room_for_hero(scene, side)
        steps[-1].subject = {"group": to_json(group), "may_promote": may_promote}
        if earlier:
            steps[-1].subject, steps[-1].answers = earlier.subject, list(earlier.answers)
    return [_advance(scene, side, step) for step in steps]


def room_for_hero(scene: Scene, side: int) -> bool:
    """A promotion that is rolled and not yet written holds its place."""
    heroes = sum(k.status in ON_ROSTER and k.role_now == Role.HERO for k in scene.knights(side).values())
    promoting = sum(
        step.subject["group"][0]["role"] == Role.HENCHMAN
        and step.subject["may_promote"]
        and any(
            each["question"] == "advance" and sum(each["value"]) not in HENCHMAN_VALUES
            for each in step.answers
        )
        for step in begun_advances(scene, side)
    )
    return heroes + promoting < scene.teams[side].limits.max_heroes


def group_in(step: Step) -> list[Knight]:
    return [Knight.from_json(knight) for knight in step.subject["group"]]


def _advance(scene: Scene, side: int, step: Step) -> Task:
    group = group_in(step)
    name = group_name(group[0].name, len(group))
    if any(k.name == group[0].name and k.group != group[0].group for k in scene.went_in(side)):
        name += f" (#{', #'.join(str(knight.number) for knight in group)})"

    def effect(advances: Sequence[Advance]) -> Effect:
        lines = dict.fromkeys(map(tell_advance, advances))
        act = Act(f"Advance for {name}: {'; '.join(lines)}", advance_rows(scene.knights(side), advances))
        return Effect(advances, act.words, act.write)

    return Task(
        step,
        f"{name}, at {step.at_xp} XP",
        partial(advance_of, group, None, may_promote=step.subject["may_promote"]),
        effect,
        read=lambda advances: [Advance(**advance) for advance in advances],
    )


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
    choice = Choice("shards to sell", side, None, range(min(team.shards, len(WYRDSTONE)), -1, -1))
    title = f"You hold {counted(team.shards, 'shard')}"
    task = Task(
        scene.step(side, Step.Kind.SALE),
        title,
        partial(ask, choice),
        effect,
        label=lambda shards: _describe_sale(shards, price(shards)),
    )
    return _unwritten([task])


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
    owed = set(_fought_and_fallen(scene, side)[0]) - set(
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
    fought = _fought_and_fallen(scene, side)[0] if hirelings and scene.game.post_battle else ()
    return _unwritten([task(knight) for knight in hirelings if knight.number in fought])


def market_tasks(scene: Scene, side: int) -> list[Task]:
    """The rolls that a coach may leave: the veterans on offer, and each hero's search for a rare item."""

    def task(step: Step, title: str, question: str, words: Callable[[int], str]) -> Task:
        return Task(step, title, partial(total_of_two, question), lambda total: Effect(total, words(total)))

    def search(hero: Knight) -> Task:
        step, title = scene.step(side, Step.Kind.SEARCH, hero.number), f"{hero.name} seeks a rare item"
        return task(step, title, "rare item", partial(_tell_search, scene.teams[side], hero))

    step, words = scene.step(side, Step.Kind.VETERANS), "Veterans with {} XP in all are on offer"
    tasks = [task(step, "Veterans on offer", "veterans", words.format)]
    tasks += map(search, searchers(scene.went_in(side), *_fought_and_fallen(scene, side)))
    return _unwritten(tasks)


def _tell_search(team: Team, hero: Knight, total: int) -> str:
    words = f"A roll of {total} for a rare item, by {hero.name}"
    rules = team.army_list.rules_of_all([hero]) if team.warband else []
    if helping := [rule for rule in rules if rule.rare_rolls]:
        total += sum(rule.rare_rolls for rule in helping)
        return f"{words}, which counts as {total} with {listed([rule.name for rule in helping])}"
    return words


def _fought_and_fallen(scene: Scene, side: int) -> tuple[Sequence[int], Sequence[int]]:
    battle_report = battle_report_of(scene.fixture, scene.teams)
    part = battle_report.parts[side]
    return part.fielded, [fall.knight for fall in part.falls]
