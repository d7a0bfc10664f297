"""Between the database's teams and the trading post of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from league.campaign.upkeep import deal_as_act, stall_fields
from league.errors import LeagueError
from league.ledger.leaders import write_succession
from league.models import Appearance, Cause, Knight, KnightStatus, Team
from matches.market.leading import Lead
from matches.models import Step
from matches.post_battle.scene import Scene
from matches.post_battle.sequence import rolls_used, veterans_left
from matches.post_battle.territories import discount_of
from rules.catalogue.market.stall import Order, Rolled, Stall
from rules.engine.dice import Dice, derive_seed
from rules.errors import OrderError
from rules.knights import Trait


@dataclass(kw_only=True)
class TeamStall(Stall):
    """`rows` has its knights by roster number, with the dead and the gone."""

    team: Team
    rows: Mapping[int, Knight]

    def dice_for(self, *purpose: str | int) -> Dice:
        """They fall the same until the team has played again, so taking an order back gains nothing."""
        games = sum(knight.games for knight in self.rows.values())
        return Dice(derive_seed(self.team.season.secret, "market", self.team.slug, games, *purpose))


def stall_between_games(team: Team) -> TeamStall:
    rows = {knight.number or 0: knight for knight in team.knights.hired()}
    return TeamStall(
        team=team,
        rows=rows,
        **stall_fields(team, [*rows.values()]),
        gold=team.gold,
        knights=[each.in_round(None) for each in rows.values() if each.status == KnightStatus.ACTIVE],
        stash=team.stash_now,
        led_last_game=_led_last_game(team, rows),
    )


def _led_last_game(team: Team, rows: Mapping[int, Knight]) -> bool:
    """A lost leader's last game is the one in which he was lost."""
    lost = [
        each for each in rows.values() if Trait.LEADS in each.traits and each.status != KnightStatus.ACTIVE
    ]
    games = Appearance.objects.standing().filter(knight__team=team).order_by("-cause__position")
    return games.filter(knight__in=lost, cause__position=games.values("cause__position")[:1]).exists()


def stall_after(scene: Scene, side: int) -> TeamStall:
    """With the rolls of the side's sequence. Ruling: one find of a pistol is enough for a brace."""
    stall, used = stall_between_games(scene.teams[side]), rolls_used(scene, side)
    for step in scene.steps_of(side, Step.Kind.SEARCH):
        if isinstance(step.basis, dict) and step.basis["price"] is not None:
            item = stall.army.item(step.basis["name"])
            left = (2 if item and "brace" in item.qualities else 1) - used[step.key]
            stall.finds += [Rolled(step.key, step.basis["price"], step.basis["name"])] * left
    stall.veterans, stall.first_discount = veterans_left(scene, side), discount_of(scene, side, used)
    haggled = (step for step in scene.steps_of(side, Step.Kind.HAGGLE) if step.basis)
    stall.discounts = [Rolled(step.key, step.basis) for step in haggled if not used[step.key]]
    return stall


@dataclass
class Placing:
    """An order as a team's deal. Once it is written, `used` has the keys of the rolls that it drew on."""

    order: Order | Lead
    stall: TeamStall
    used: list[str] = field(default_factory=list)

    def write(self, cause: Cause, team: Team) -> str:
        try:
            if isinstance(self.order, Lead):
                return self.order.write(cause, team, self.stall)
            deal = self.order.deal(self.stall)
        except OrderError as refusal:
            raise LeagueError(str(refusal)) from None
        deal_as_act(team, deal, self.stall.rows).write(cause)
        if deal.leaves:
            write_succession(cause=cause, leaving=self.stall.rows[deal.leaves])
        self.used += deal.used
        return deal.words
