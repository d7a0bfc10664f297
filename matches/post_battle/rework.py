"""Working out again, in the order of play, all that the rules derived from a past that has changed.

Dice and what people chose are facts, and stay. Where one no longer fits, `league.ledger.conflicts` says so.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from heapq import heappop, heappush
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q

from league.ledger.amendments import hold_fixed_xp
from league.ledger.histories import holdings, read_histories
from league.ledger.history_rows import Until
from league.ledger.locks import lock_teams, publish_changes
from league.ledger.ratings import ratings_as_of
from league.ledger.rebuilding import rebuild_totals
from league.models import Advance, Cause, Deed, Injury, LedgerEntry, Team, User
from matches.consequences.npcs import redo_upkeep, take_back_needless
from matches.models import Fixture, PostBattle, Step
from matches.post_battle.chosen import after_battle, redo_sale, undo_unowed_upkeep
from matches.post_battle.earnings import redo_game
from matches.post_battle.scene import Scene
from matches.post_battle.steps import void_choice
from rules.campaign.injuries import items_lost, loss_by

FINDS = (Step.Kind.LOOT, Step.Kind.EXPLORATION, Step.Kind.PLACE)


def is_latest(teams: Sequence[Team], causes: Sequence[Cause]) -> bool:
    """Whether nothing can depend yet on the rows just written under these causes of one game."""
    finds = [cause for cause in causes if cause.kind == Cause.Kind.STEP and cause.step.kind in FINDS]
    rows = [
        row for cause in causes if cause not in finds for row in cause.new_rows if not isinstance(row, Deed)
    ]
    for team in teams:
        own = [row for row in rows if _team_of(row) == team.pk]
        found = any(cause.step.post_battle.team_id == team.pk for cause in finds)
        if not (own or found) or team.last_position <= causes[0].position:
            continue
        # A team explores after its advances and any offer from an NPC enemy, which owe nothing to its finds.
        later = team.causes.filter(void=False, position__gt=causes[0].position)
        later = later.exclude(step__kind=Step.Kind.ADVANCE).exclude(kind=Cause.Kind.UPKEEP)
        if not all(isinstance(row, LedgerEntry) for row in own) or later.exists():
            return False
    return True


def _team_of(row: Any) -> int:
    return int(row.team_id if isinstance(row, LedgerEntry) else row.knight.team_id)


def rework(teams: Sequence[Team], *, since: int, by: User | None, reason: str) -> None:
    """For locked teams whose history has changed at that position. It rebuilds their totals.

    A rival whose gains change with theirs is taken in, from that game on.
    """
    _Rework(teams, by, reason).run(since)


class _Rework:
    def __init__(self, teams: Sequence[Team], by: User | None, reason: str) -> None:
        self.given, self.by, self.reason = teams, by, reason
        self.locked = {team.pk: team for team in teams}
        self.changed: set[int] = set()
        # By position, fixture id and any team id, what is still to be looked at.
        self.queue: list[tuple[int, int, int]] = []
        self.work: dict[tuple[int, int, int], Callable[[Scene], None]] = {}

    def run(self, since: int) -> None:
        _redo_losses(self.given, since)
        _void_advances_of_the_dead(self.given, since, self.by, self.reason)
        hold_fixed_xp(self.given)
        rebuild_totals(self.given)
        wrote = take_back_needless(self.given, self.by)
        self._add_teams(list(self.locked), since)
        while self.queue:
            key = heappop(self.queue)
            self.work[key](self._scene(key[1]))
        if wrote or self.work:
            changed = [self.locked[pk] for pk in sorted(self.changed)]
            rebuild_totals(changed)
            _redo_new_ratings(changed, since)
            if rivals := [team for team in changed if team not in self.given]:
                publish_changes(rivals)

    def _add_teams(self, team_ids: Collection[int], since: int) -> None:
        self.changed.update(team_ids)
        games = Fixture.objects.filter(sides__team__in=team_ids, position__gte=since).order_by()
        for position, fixture_id in games.values_list("position", "pk"):
            if position and position > since:
                self._add(position, fixture_id, self._game)
            self._add((position or 0) + 1, fixture_id, self._after_game)
        sales = Step.objects.filter(
            kind=Step.Kind.SALE, post_battle__team__in=team_ids, cause__void=False, cause__position__gt=since
        )
        for position, fixture_id, team_id in sales.values_list(
            "cause__position", "post_battle__fixture", "post_battle__team"
        ):
            self._add(position, fixture_id, partial(self._sale, team_id), team_id)

    def _add(self, position: int, fixture_id: int, work: Callable[[Scene], None], team_id: int = 0) -> None:
        key = (position, fixture_id, team_id)
        if key not in self.work:
            self.work[key] = work
            heappush(self.queue, key)

    def _scene(self, fixture_id: int) -> Scene:
        fixture = Fixture.objects.select_related("round__season").get(pk=fixture_id)
        sides = list(fixture.sides.values_list("team", flat=True))
        if others := set(sides) - set(self.locked):
            self.locked |= {team.pk: team for team in lock_teams(others)}
        return Scene(fixture, [self.locked[pk] for pk in sides])

    def _game(self, scene: Scene) -> None:
        changed = redo_game(scene, by=self.by, reason=self.reason)
        hold_fixed_xp([scene.teams[side] for side in changed])
        if rivals := {scene.teams[side].pk for side in changed} - self.changed:
            self._add_teams(rivals, scene.fixture.eve.before)

    def _after_game(self, scene: Scene) -> None:
        fixture = scene.fixture
        result = fixture.results.filter(standing=True).select_related("cause").first()
        npcs = set(result.scores.filter(npc=True).values_list("team", flat=True)) if result else set()
        for side, team in enumerate(scene.teams):
            if team.pk not in self.changed:
                continue
            if result and team.pk in npcs:
                redo_upkeep(
                    fixture, side, team, result.cause, after_battle(scene, side), self.by, self.reason
                )
            if side in scene.post_battles:
                undo_unowed_upkeep(scene, side, by=self.by, reason=self.reason)

    def _sale(self, team_id: int, scene: Scene) -> None:
        redo_sale(scene, scene.teams.index(self.locked[team_id]), by=self.by, reason=self.reason)


def _redo_losses(teams: Sequence[Team], since: int) -> None:
    """An injury that takes a knight's equipment takes what he then carried."""
    injuries = Injury.objects.standing().filter(knight__team__in=teams, cause__position__gte=since)
    for injury in injuries.in_order().select_related("knight__team"):
        if loses := loss_by(injury.result, injury.detail):
            history = read_histories([injury.knight.team]).knights[injury.knight_id]
            carried = holdings(injury.knight.equipment, history.kit, history.injuries).carried[injury]
            injury.lost_equipment = items_lost(loses, carried)
            injury.save(update_fields=["lost_equipment"])


def _void_advances_of_the_dead(teams: Sequence[Team], since: int, by: User | None, reason: str) -> None:
    """Those that a coach took for a knight, or a whole group, who now turns out to have died before."""
    died = Injury.objects.standing().filter(
        knight=OuterRef("knight"), fate="dead", cause__position__lt=OuterRef("cause__position")
    )
    advances = Advance.objects.standing().filter(
        knight__team__in=teams, cause__position__gt=since, cause__step__isnull=False
    )
    taken = list(advances.annotate(dead=Exists(died)).values_list("cause", "dead"))
    for cause_id in sorted({cause for cause, dead in taken if dead and (cause, False) not in taken}):
        void_choice(cause_id, by=by, reason=reason)


def _redo_new_ratings(teams: Sequence[Team], since: int) -> None:
    finished = PostBattle.objects.filter(team__in=teams, void=False, new_rating__isnull=False).annotate(
        last=Max("steps__cause__position", filter=Q(steps__cause__void=False), default=0)
    )
    for post_battle in finished.filter(Q(last__gte=since) | Q(fixture__position__gte=since)).select_related(
        "team", "fixture__round"
    ):
        until = Until(
            post_battle.fixture.round.season_id,
            before=max(post_battle.last, post_battle.fixture.position or 0) + 1,
        )
        post_battle.new_rating = ratings_as_of([post_battle.team], [until])[0][post_battle.team_id]
        post_battle.save(update_fields=["new_rating"])
