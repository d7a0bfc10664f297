"""The guided post-battle sequence."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.base import DeskItem, LeagueAdmin, Link, acting_user, admin_url, posted
from league.admin.teams.deal_forms import EntryForm, GroupForm, HandoverForm, PurchaseForm, RecruitForm
from league.errors import LeagueError
from league.models import Captivity
from league.models.users import is_organiser
from matches.admin.post_battle.forms import Question, TotalsForm
from matches.models import PostBattle
from matches.post_battle import sequence
from matches.post_battle.stages import SequenceStage, next_stage
from matches.post_battle.totals import enter_totals
from matches.reports.wording import told_steps
from rules.errors import RulesError

DEALS: dict[str, tuple[str, Any]] = {
    "recruit": ("Recruit", RecruitForm),
    "group": ("Add to a henchman group", GroupForm),
    "buy": ("Buy equipment", PurchaseForm),
    "move": ("Move or sell equipment", HandoverForm),
    "entry": ("Free entry", EntryForm),
}


def _questions(tasks: Any) -> list[Question]:
    return [Question(task, task.progress.waiting) for task in tasks]


@admin.register(PostBattle)
class PostBattleAdmin(LeagueAdmin):
    place_in_menu, icon = 42, "checklist"
    team_paths = ("team",)
    pages, organiser_pages = ("answer", "totals", "deal", "undo", "finish"), ("reopen",)
    change_form_template = "admin/post_battle.html"
    list_display = ("team", "game", "finished")
    list_filter = ("finished",)
    search_fields = ("team__name",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[PostBattle]:
        rows = super().get_queryset(request).filter(void=False).select_related("team", "fixture__round")
        return rows.prefetch_related("fixture__sides__team")

    def get_fields(self, request: HttpRequest, obj: PostBattle | None = None) -> tuple[str, ...]:
        return ()

    def game(self, post_battle: PostBattle) -> str:
        return f"{post_battle.fixture.round}: {post_battle.fixture}"

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        unfinished = self.get_queryset(request).filter(finished=False)
        items = [
            DeskItem("After the game", each.team.name, self.game(each), admin_url(each))
            for each in unfinished.filter(team__coach=request.user.pk).order_by("id")
        ]
        if is_organiser(request.user):
            heading = "Sequences of teams with no coach"
            items += [
                DeskItem(heading, each.team.name, self.game(each), admin_url(each))
                for each in unfinished.filter(team__coach=None)
            ]
        return items

    def page_context(self, request: HttpRequest, obj: PostBattle) -> dict[str, Any]:
        scene, side = sequence.read_scene(obj)
        user, team = acting_user(request), scene.teams[side]
        stage, tasks = (None, []) if obj.finished else next_stage(scene, side)
        log = told_steps(scene, side)
        for line in log:
            line["may_undo"] = (is_organiser(user) or not obj.finished) and sequence.may_undo(
                line["step"], user
            )
        deals = (
            list(DEALS)
            if stage == SequenceStage.TRADING
            else ["entry"] * bool(stage and scene.game.post_battle)
        )
        captives = Captivity.objects.held()
        return {
            "post_battle": obj,
            "scene": scene,
            "team": team,
            "stage": stage,
            "trading": stage == SequenceStage.TRADING,
            "questions": _questions(tasks),
            "may_undo": [task.step.key for task in tasks if sequence.may_undo(task.step, user)],
            "log": log,
            "deals": [Link(DEALS[kind][0], f"{admin_url(obj, 'deal')}?kind={kind}") for kind in deals],
            "captives": captives.filter(knight__team=team) | captives.filter(captor=team),
            "organiser": is_organiser(user),
            "fixture_url": admin_url(obj.fixture),
        }

    def answer(self, request: HttpRequest, post_battle: PostBattle) -> HttpResponse:
        if request.method == "POST":
            scene, side = sequence.read_scene(post_battle)
            key, answered = request.POST.get("key", ""), request.POST.get("answered", "")
            asked = [each for each in _questions(next_stage(scene, side)[1]) if each.task.step.key == key]
            try:
                sequence.answer(
                    post_battle=post_battle,
                    key=key,
                    answered=int(answered) if answered.isdecimal() and len(answered) < 5 else -1,
                    given=asked[0].read(request.POST) if asked else "",
                    by=acting_user(request),
                )
            except (LeagueError, RulesError) as error:
                messages.error(request, str(error))
            else:
                if (step := post_battle.find_step(key)) and step.words:
                    messages.success(request, f"{step.words}.")
        return redirect(admin_url(post_battle))

    def totals(self, request: HttpRequest, post_battle: PostBattle) -> HttpResponse:
        scene, side = sequence.read_scene(post_battle)
        form = TotalsForm(posted(request), scene=scene, side=side)
        return self.form_page(
            request,
            post_battle,
            title="Enter totals",
            intro="For what you have worked out on paper. Whatever you leave empty stays open.",
            form=form,
            button="Save",
            act=lambda data: enter_totals(
                post_battle=post_battle, totals=form.totals, by=acting_user(request)
            ),
            done="The totals are entered.",
            template="admin/totals.html",
        )

    def deal(self, request: HttpRequest, post_battle: PostBattle) -> HttpResponse:
        kind, team = request.GET.get("kind", "entry"), post_battle.team
        if kind not in DEALS:
            raise Http404
        title, form_class = DEALS[kind]
        form = form_class(posted(request), team=team)
        return self.form_page(
            request,
            post_battle,
            title=title,
            intro=f"{team} has {team.gold} gold and {team.shards} wyrdstone.",
            form=form,
            button="Save",
            act=lambda data: sequence.make_deal(
                post_battle=post_battle, deal=form.deal, by=acting_user(request)
            ),
            done="Done.",
            template="admin/recruit.html" if kind == "recruit" else "admin/form_page.html",
        )

    def undo(self, request: HttpRequest, post_battle: PostBattle) -> HttpResponse:
        key, user = request.GET.get("step", ""), acting_user(request)
        step = post_battle.find_step(key)
        form = forms.Form(posted(request))
        form.fields["reason"] = forms.CharField(max_length=200, required=is_organiser(user))
        return self.form_page(
            request,
            post_battle,
            title="Take it back",
            intro=f"“{step or 'This'}” will no longer count. The server's dice never change.",
            form=form,
            button="Take it back",
            act=lambda data: sequence.undo_step(post_battle=post_battle, key=key, by=user, **data),
            done="It is taken back.",
        )

    def finish(self, request: HttpRequest, post_battle: PostBattle) -> HttpResponse:
        team = post_battle.team
        return self.form_page(
            request,
            post_battle,
            title="Finish the sequence",
            intro=f"{team} can trade no more until after its next battle, and keeps {team.gold} gold and "
            f"{team.shards} wyrdstone. Only the organiser can open the sequence again.",
            form=forms.Form(posted(request)),
            button="Finish",
            act=lambda data: sequence.finish(post_battle=post_battle, by=acting_user(request)),
            done="The sequence is finished.",
        )

    def reopen(self, request: HttpRequest, post_battle: PostBattle) -> HttpResponse:
        return self.form_page(
            request,
            post_battle,
            title="Open the sequence again",
            intro="Its coach will be able to trade again, and to take back what was typed in.",
            form=forms.Form(posted(request)),
            button="Open it",
            act=lambda data: sequence.reopen(post_battle=post_battle, by=acting_user(request)),
            done="The sequence is open.",
        )
