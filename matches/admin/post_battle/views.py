"""The pages and buttons that a sequence's own page leads to."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from league.admin.base import admin_url
from league.admin.forms import ReasonForm
from league.admin.teams.deals import EntryForm, RecruitForm
from league.admin.views import AdminFormView, AdminView
from league.errors import LeagueError
from league.models.users import is_organiser
from matches.admin.post_battle.forms import TotalsForm
from matches.models import PostBattle
from matches.post_battle import sequence
from matches.post_battle.questions import Question, questions_of
from matches.post_battle.reading import read_choice
from matches.post_battle.stages import next_stage
from matches.post_battle.totals import enter_totals
from rules.engine.prompts import Choice

DEALS: dict[str, tuple[str, Any]] = {
    "recruit": ("Recruit somebody who is on no list", RecruitForm),
    "entry": ("Free entry", EntryForm),
}


def read_answer(question: Question, data: Any) -> Any:
    """What was sent, as the prompt takes it, or None for the server to roll."""
    if isinstance(question.prompt, Choice):
        return read_choice(question, data.get("choice", ""))
    if "roll" in data:
        return None
    typed = data.get("dice", "")
    if not re.fullmatch(r"[0-9\s,.;+/-]{1,200}", typed):
        wanted = "the total" if question.summed else "what each die shows"
        raise LeagueError(f"Type {wanted}, such as {question.example}.")
    numbers = re.findall("[0-9]+", typed)
    # Two dice typed with no space, such as 34, are no total.
    if question.summed and len(numbers) == 1 and not (len(numbers[0]) == 2 and int(numbers[0]) > 12):
        return int(numbers[0])
    return [int(face) for face in re.findall("[0-9]", typed)]


def way_back(request: HttpRequest, post_battle: PostBattle) -> str:
    """To the trading post, for a link or a form that names one of its tabs."""
    if "for" in request.GET:
        return f"{admin_url(post_battle.team, 'market')}?{urlencode({'for': request.GET['for']})}"
    return admin_url(post_battle)


class AnswerView(AdminView[PostBattle]):
    organisers_only = False

    def get_back_url(self) -> str:
        return way_back(self.request, self.object)

    def post(self, request: HttpRequest) -> HttpResponse:
        scene, side = sequence.read_scene(self.object)
        key, answered = request.POST.get("key", ""), request.POST.get("answered", "")
        asked = [each for each in questions_of(next_stage(scene, side)[1]) if each.task.step.key == key]
        last = max((step.cause_id or 0 for step in scene.steps.get(side, {}).values()), default=0)
        sequence.answer(
            post_battle=self.object,
            key=key,
            answered=int(answered) if answered.isdecimal() and len(answered) < 5 else -1,
            given=read_answer(asked[0], request.POST) if asked else "",
            by=self.user,
        )
        # One answer may settle several steps, as when exploration finds a place that asks nothing.
        for step in self.object.steps.filter(cause__gt=last, cause__void=False).order_by("cause"):
            messages.success(request, f"{step.words}.")
        return redirect(self.get_back_url())


class TotalsView(AdminFormView[PostBattle]):
    organisers_only = False
    template_name, title = "admin/totals.html", "Enter totals"
    intro = "For what you have worked out on paper. Whatever you leave empty stays open."
    success_message = "The totals are entered."

    def get_form(self, form_class: Any = None) -> TotalsForm:
        scene, side = sequence.read_scene(self.object)
        return TotalsForm(self.data, scene=scene, side=side)

    def save(self, form: TotalsForm) -> None:
        enter_totals(post_battle=self.object, totals=form.totals, by=self.user)


class DealView(AdminFormView[PostBattle]):
    organisers_only = False
    intro = "{object.team} has {object.team.gold} gold and {object.team.shards} wyrdstone."
    success_message = "Done."

    def get_form(self, form_class: Any = None) -> Any:
        if (kind := self.request.GET.get("kind", "entry")) not in DEALS:
            raise Http404
        if kind == "recruit":
            if self.object.team.warband:
                raise LeagueError("A warband with a list recruits at the trading post.")
            self.template_name = "admin/recruit.html"
        self.title, form_class = DEALS[kind]
        return form_class(self.data, team=self.object.team)

    def save(self, form: Any) -> None:
        sequence.make_deal(post_battle=self.object, deal=form.deal, by=self.user)


class UndoView(AdminFormView[PostBattle]):
    organisers_only = False
    title = button = "Take it back"
    success_message = "It is taken back."

    def get_back_url(self) -> str:
        return way_back(self.request, self.object)

    def get_intro(self) -> str:
        step = self.object.find_step(self.request.GET.get("step", ""))
        return f"“{step or 'This'}” will no longer count. The server's dice never change."

    def get_form(self, form_class: Any = None) -> ReasonForm:
        form = ReasonForm(self.data)
        form.fields["reason"].required = is_organiser(self.user)
        return form

    def save(self, form: ReasonForm) -> None:
        key = self.request.GET.get("step", "")
        sequence.undo_step(post_battle=self.object, key=key, by=self.user, **form.cleaned_data)


class FinishView(AdminFormView[PostBattle]):
    organisers_only = False
    title, button = "Finish the sequence", "Finish"
    intro = (
        "{object.team} keeps {object.team.gold} gold and {object.team.shards} wyrdstone, and gives up any "
        "rare item or veteran that it has not bought. Only the organiser can open the sequence again."
    )
    success_message = "The sequence is finished."

    def save(self, form: Any) -> None:
        sequence.finish(post_battle=self.object, by=self.user)


class ReopenView(AdminFormView[PostBattle]):
    title, button = "Open the sequence again", "Open it"
    intro = "Its coach will be able to trade again, and to take back what was typed in."
    success_message = "The sequence is open."

    def save(self, form: Any) -> None:
        sequence.reopen(post_battle=self.object, by=self.user)
