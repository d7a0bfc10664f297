"""Offering a trade to another coach, and answering one."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from league.admin.base import LeagueAdmin, Link, admin_url
from league.admin.desk.items import DeskItem, Task, in_care_of
from league.admin.forms import amount
from league.admin.views import AdminFormView
from league.errors import LeagueError
from league.models import Team
from matches.market.shopping import visit
from matches.market.trades import Goods, answer_trade, offer_trade, partners_of, tell_trade, tradable
from matches.models import Trade

SIDES = {"gives": "You give", "asks": "They give"}


class OfferTradeView(AdminFormView[Team]):
    """First the other team is picked, which saves nothing and so is sent by GET."""

    organisers_only = refuses_stale = False
    title, button = "Trade with another coach", "Send the offer"
    success_message = "The offer is on their desk. Nothing moves until they accept it."

    def check(self) -> None:
        visit(self.object, self.user)
        if not partners_of(self.object).exists():
            raise LeagueError("No other coach is playing in this season.")
        self.partner = partners_of(self.object).filter(slug=self.request.GET.get("with", "")).first()

    def get_intro(self) -> str:
        teams = filter(None, (self.object, self.partner))
        return " ".join(f"{team} has {Goods(team.gold, team.shards)}." for team in teams)

    def get_form(self, form_class: Any = None) -> forms.Form:
        if self.partner is None:
            form, self.button, self.extra_context = forms.Form(), "Next", {"query": {"step": "terms"}}
            form.fields["with"] = forms.ModelChoiceField(
                partners_of(self.object), to_field_name="slug", empty_label=None
            )
            return form
        form = forms.Form(self.data)
        for (side, words), team in zip(SIDES.items(), (self.object, self.partner), strict=True):
            form.fields[f"{side}_gold"] = amount(f"{words} gold", 0)
            if team.shards > 0:
                form.fields[f"{side}_shards"] = amount(f"{words} wyrdstone", 0)
            if items := [(f"{at} {name}", name) for at, name in enumerate(tradable(team))]:
                form.fields[f"{side}_items"] = forms.MultipleChoiceField(
                    label=f"{words} from the stash",
                    choices=items,
                    widget=forms.CheckboxSelectMultiple,
                    required=False,
                )
        return form

    def save(self, form: forms.Form) -> None:
        def goods(side: str) -> Goods:
            gold, shards, items = (
                form.cleaned_data.get(f"{side}_{part}") for part in ("gold", "shards", "items")
            )
            return Goods(gold or 0, shards or 0, [each.partition(" ")[2] for each in items or ()])

        assert self.partner
        offer_trade(team=self.object, to=self.partner, gives=goods("gives"), asks=goods("asks"), by=self.user)


class AnswerView(AdminFormView[Trade]):
    organisers_only = False
    answer = Trade.Status.ACCEPTED
    title = button = "Accept the trade"
    success_message = "The offer is {view.answer}."

    def get_intro(self) -> str:
        return f"{tell_trade(self.object)}."

    def save(self, form: Any) -> None:
        answer_trade(trade=self.object, answer=self.answer, by=self.user)


class DeclineView(AnswerView):
    answer = Trade.Status.DECLINED
    title = button = "Decline the trade"


class WithdrawView(AnswerView):
    answer = Trade.Status.WITHDRAWN
    title = button = "Withdraw the offer"


@admin.register(Trade)
class TradeAdmin(LeagueAdmin):
    team_paths = ("by", "to")
    fields = readonly_fields = list_display = ("terms", "state")
    object_views = {"accept": AnswerView, "decline": DeclineView, "withdraw": WithdrawView}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trade]:
        return super().get_queryset(request).select_related("by", "to", "cause")

    def terms(self, trade: Trade) -> str:
        return tell_trade(trade)

    def state(self, trade: Trade) -> str:
        return "Undone" if trade.cause and trade.cause.void else trade.get_status_display()

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        waiting = self.get_queryset(request).filter(status=Trade.Status.WAITING, to__season__finished=False)
        for each in waiting.filter(to__in=in_care_of(request.user)):
            yield DeskItem(Task.ANSWER_OFFER, f"A trade with {each.by}", tell_trade(each), admin_url(each))

    def page_context(self, request: HttpRequest, obj: Trade) -> dict[str, Any]:
        ours = (
            Team.objects.managed_by(request.user)
            if obj.status == Trade.Status.WAITING
            else Team.objects.none()
        )
        pages = ["accept", "decline"] if ours.filter(pk=obj.to_id).exists() else []
        if ours.filter(pk=obj.by_id).exists():
            pages.append("withdraw")
        return {"links": [Link(page.capitalize(), admin_url(obj, page)) for page in pages]}
