from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from league.admin.base import LeagueAdmin, Link, acting_user, admin_url
from league.admin.desk.items import DeskItem, Task, in_care_of
from league.models import Captivity
from league.models.users import is_organiser
from matches.admin.post_battle import views
from matches.models import PostBattle
from matches.post_battle import sequence
from matches.post_battle.questions import questions_of
from matches.post_battle.reading import rules_by_hand
from matches.post_battle.stages import SequenceStage, next_stage
from matches.reports.wording import told_steps


@admin.register(PostBattle)
class PostBattleAdmin(LeagueAdmin):
    team_paths = ("team",)
    change_form_template = "admin/post_battle.html"
    list_display = ("team", "game", "finished")
    list_filter = ("finished",)
    search_fields = ("team__name",)
    object_views = {
        "answer": views.AnswerView,
        "totals": views.TotalsView,
        "deal": views.DealView,
        "undo": views.UndoView,
        "finish": views.FinishView,
        "reopen": views.ReopenView,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[PostBattle]:
        rows = super().get_queryset(request).filter(void=False).select_related("team", "fixture__round")
        return rows.prefetch_related("fixture__sides__team")

    def get_fields(self, request: HttpRequest, obj: PostBattle | None = None) -> tuple[str, ...]:
        return ()

    def game(self, post_battle: PostBattle) -> str:
        return f"{post_battle.fixture.round}: {post_battle.fixture}"

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        unfinished = self.get_queryset(request).filter(finished=False, team__in=in_care_of(request.user))
        for each in unfinished.order_by("id"):
            kind = Task.POST_BATTLE if each.team.coach_id else Task.COACHLESS_POST_BATTLE
            yield DeskItem(kind, each.team.name, self.game(each), admin_url(each), about=each)

    def page_context(self, request: HttpRequest, obj: PostBattle) -> dict[str, Any]:
        scene, side = sequence.read_scene(obj)
        user, team = acting_user(request), scene.teams[side]
        stage, tasks = (None, []) if obj.finished else next_stage(scene, side)
        log = told_steps(scene, side)
        for line in log:
            line["may_undo"] = (is_organiser(user) or not obj.finished) and sequence.may_undo(
                line["step"], user
            )
        trading, deals = stage == SequenceStage.TRADING, ["entry"] if stage and scene.game.post_battle else []
        if trading and not team.warband:
            deals.insert(0, "recruit")
        captives = Captivity.objects.held()
        return {
            "post_battle": obj,
            "scene": scene,
            "team": team,
            "stage": stage,
            "trading": trading,
            "questions": [] if trading else questions_of(tasks),
            "by_hand": rules_by_hand(scene, side) if stage else [],
            "may_undo": [task.step.key for task in tasks if sequence.may_undo(task.step, user)],
            "log": log,
            "deals": [Link(views.DEALS[kind][0], f"{admin_url(obj, 'deal')}?kind={kind}") for kind in deals],
            "captives": captives.filter(knight__team=team) | captives.filter(captor=team),
            "organiser": is_organiser(user),
            "fixture_url": admin_url(obj.fixture),
        }
