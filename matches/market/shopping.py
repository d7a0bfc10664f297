"""The one door to the trading post: in a team's post-battle sequence if it has one, or else between games."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet

from league.campaign.deals import enter_deal
from league.errors import LeagueError
from league.ledger.causes import mark_void
from league.ledger.locks import lock_teams
from league.ledger.rebuilding import rebuild_totals, rebuilding
from league.models import Cause, Claim, Team, User
from league.models.users import is_organiser
from league.rosters.legality import rules_broken
from matches.locks import lock_game
from matches.market.leading import Lead
from matches.market.stalls import Placing, TeamStall, stall_after, stall_between_games
from matches.models import Battle, Fixture, PostBattle, Step
from matches.post_battle.scene import Scene
from matches.post_battle.sequence import misfits_of, read_scene, refuse_new_misfits, working_on, write_deal
from matches.post_battle.stages import SequenceStage, next_stage
from matches.post_battle.steps import Task
from rules.catalogue.house_rules import Common
from rules.catalogue.market.stall import Order
from rules.registry import GAMES

BATTLES = [game.key for game in GAMES.values() if game.post_battle]


@dataclass(frozen=True)
class Visit:
    """Between games it has no `scene`, and so no rolls to make."""

    stall: TeamStall
    scene: Scene | None = None
    side: int = 0
    rolls: tuple[Task, ...] = ()

    @property
    def post_battle(self) -> PostBattle | None:
        return self.scene.post_battles[self.side] if self.scene else None

    @property
    def free_to_search(self) -> list[Task]:
        """The searches of the heroes who have not yet named anything."""
        return [task for task in self.rolls if task.step.kind == Step.Kind.SEARCH and not task.step.answers]


def _unfinished(team: Team) -> QuerySet[PostBattle]:
    return team.post_battles.filter(void=False, finished=False, fixture__round__game__in=BATTLES).order_by(
        "id"
    )


def visit(team: Team, by: User) -> Visit:
    """It says why, if the team cannot trade now (W11)."""
    # Nobody may be stripped or dismissed between his fall and the roll for his injury.
    for battle in Battle.objects.under_way().filter(Q(teams=team) | Q(fixture__sides__team=team)):
        if battle.fighting and team in battle.sides:
            raise LeagueError(f"{team} cannot trade until the battle {battle} is reported or abandoned.")
    scenes = [read_scene(post_battle) for post_battle in _unfinished(team)]
    stages = [(scene, side, *next_stage(scene, side)) for scene, side in scenes]
    hurt = [scene for scene, _, stage, _ in stages if stage == SequenceStage.INJURIES]
    for scene, side, stage, rolls in stages:
        if stage == SequenceStage.TRADING and not hurt:
            return Visit(stall_after(scene, side), scene, side, tuple(rolls))
    if scenes:
        first = hurt[0] if hurt else scenes[0][0]
        raise LeagueError(f"{team} must first work through its sequence after {first.fixture}.")
    if not team.warband or not team.price_list.has_fought:
        raise LeagueError(f"{team} can trade after its next battle. Until then, change its roster.")
    if team.season.finished:
        raise LeagueError(f"{team} cannot trade, since its season has ended.")
    if fixture := Fixture.objects.filter(sides__team=team, reported=True).first():
        raise LeagueError(f"{team} cannot trade while the report of {fixture} is open.")
    if Common.NO_SHOPPING_BETWEEN_GAMES in team.army_list.house_rules.common and not is_organiser(by):
        raise LeagueError(f"In this season {team} trades only after a battle. Until then, change its roster.")
    return Visit(stall_between_games(team))


@transaction.atomic
def place_order(*, team: Team, order: Order | Lead, by: User) -> str:
    """It is refused if it would break a rule of the team's list. Returns what was done, in words."""
    # A sequence locks its game's teams, which must be done in one go to keep to the order of locks.
    if first := _unfinished(team).first():
        lock_game(first.fixture_id)
    (team,) = lock_teams([team.pk])
    before, here = rules_broken(team), visit(team, by)
    placing = Placing(order, here.stall)
    if post_battle := here.post_battle:
        with working_on(post_battle, by) as (scene, side):
            step = write_deal(scene, side, placing, by)
            step.subject, words = placing.used, step.words
            step.save(update_fields=["subject"])
    else:
        words = enter_deal(team=team, deal=placing, by=by).note
    if broken := {words: key for key, words in rules_broken(team).items() if key not in before}:
        raise LeagueError(" ".join(broken))
    return words


def own_entries(team: Team, by: User) -> QuerySet[Cause]:
    """What the user has done for the team alone since its last game, outside any sequence."""
    since = Fixture.objects.filter(sides__team=team).aggregate(last=Max("position", default=0))["last"]
    later = team.causes.filter(kind=Cause.Kind.ENTRY, void=False, by=by, position__gt=since, step=None)
    later = later.exclude(pk__in=Claim.objects.values("cause"))
    alone = Cause.objects.filter(pk__in=later).annotate(parties=Count("teams")).filter(parties=1)
    return alone.order_by("position")


def take_back_entry(*, team: Team, cause_id: int, by: User) -> None:
    with rebuilding(team.pk) as (team,):
        if not own_entries(team, by).filter(pk=cause_id).exists():
            raise LeagueError("That cannot be taken back: it is undone already, or a game has come since.")
        visit(team, by)
        before = misfits_of([team])
        mark_void(cause_id=cause_id, by=by, reason=f"Taken back by {by}")
        rebuild_totals([team])
        refuse_new_misfits([team], before, by)
