"""The trading post's page. Each tab is about the stash, one holder of equipment, or recruits."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from league.admin.base import admin_url
from league.admin.views import AdminFormView, AdminView, turn_back
from league.errors import LeagueError
from league.models import Team
from league.rosters.builder.offers import HEADINGS
from matches.market.leading import Lead, succession_open_to
from matches.market.receipts import receipts_of
from matches.market.shopping import Visit, place_order, take_back_entry, visit
from matches.models import Step
from matches.post_battle import sequence
from matches.post_battle.questions import questions_of
from rules.catalogue.entries import Warrior
from rules.catalogue.market import offers, recruiting
from rules.catalogue.market.equipment import Buy, Move, Sell
from rules.catalogue.market.stall import STASH, Holder, Order
from rules.catalogue.recruiting import mutations_for
from rules.engine.commentary import listed
from rules.errors import OrderError, RulesError
from rules.knights import LONGEST_NAME, Role

RECRUITS = "recruits"
ROLES = {Role.HERO: "Heroes", Role.HENCHMAN: "New henchman groups", Role.HIRED_SWORD: "Hired swords"}


def _number(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise LeagueError("That is no longer on the page.")
    return int(text)


class MarketView(AdminView[Team]):
    """A tap is a verb and what it is about, such as "buy|Sword"."""

    organisers_only = False

    def check(self) -> None:
        self.visit: Visit = visit(self.object, self.user)
        self.stall, self.tab = self.visit.stall, self.request.GET.get("for", "")

    def post(self, request: HttpRequest) -> HttpResponse:
        here = f"{request.path}?{urlencode({'for': self.tab})}"
        try:
            done = self._act(*request.POST.get("tap", "").partition("|")[::2])
        except (LeagueError, RulesError) as error:
            return turn_back(request, error, here)
        if done:
            messages.success(request, f"{done}.")
        return redirect(here)

    def _act(self, verb: str, name: str) -> str:
        post_battle = self.visit.post_battle
        if post_battle and self.request.POST.get("sequence", str(post_battle.pk)) != str(post_battle.pk):
            raise LeagueError("That page was from before your last battle, so nothing was done.")
        if verb == "seek" and post_battle:
            key = self.request.POST.get("seeker", "")
            sequence.answer(post_battle=post_battle, key=key, answered=0, given=name, by=self.user)
            return ""
        if verb == "undo" and post_battle:
            sequence.undo_step(post_battle=post_battle, key=name, by=self.user)
        elif verb == "take_back":
            take_back_entry(team=self.object, cause_id=_number(name), by=self.user)
        else:
            return place_order(team=self.object, order=self._order(verb, name), by=self.user)
        return "It is taken back"

    def _order(self, verb: str, name: str) -> Order | Lead:
        holder = _number(self.tab)
        orders: dict[str, Order | Lead] = {
            "buy": Buy(name, holder),
            "stock": Buy(name, STASH),
            "sell": Sell(name, holder),
            "stash": Move(name, holder, STASH),
            "give": Move(name, STASH, holder),
            "join": recruiting.Join(holder),
            "dismiss": recruiting.Dismiss(holder),
            "lead": Lead(holder),
        }
        if verb not in orders:
            raise LeagueError("That is no longer on the page.")
        return orders[verb]

    def get(self, request: HttpRequest) -> HttpResponse:
        holders, rolls = self.stall.holders, self.visit.rolls
        holder = (
            None
            if self.tab == RECRUITS
            else next((h for h in holders if str(h.number) == self.tab), holders[0])
        )
        wants_veterans = holder is None or holder.is_group
        seekers = self.visit.free_to_search
        asked = [
            task
            for task in rolls
            if task not in seekers and (wants_veterans or task.step.kind != Step.Kind.VETERANS)
        ]
        page: HttpResponse = self.model_admin.render(
            request,
            "admin/market.html",
            {
                "title": "Trading post",
                "original": self.object,
                "team": self.stall.team,
                "stall": self.stall,
                "post_battle": self.visit.post_battle,
                "holder": holder,
                "tab": str(holder.number) if holder else RECRUITS,
                "questions": questions_of(asked),
                "may_undo": [task.step.key for task in asked if sequence.may_undo(task.step, self.user)],
                "seekers": seekers,
                "done": self._done(),
                **(self._equipment(holder) if holder else self._recruits()),
            },
        )
        return page

    def _done(self) -> list[tuple[str, str]]:
        """The latest first, each with the tap that takes it back, if it has one."""
        verb = "undo" if self.visit.scene else "take_back"
        return [
            (each.words, f"{verb}|{each.key}" if each.may_take_back else "")
            for each in receipts_of(self.visit, self.user)
        ]

    def _equipment(self, holder: Holder) -> dict[str, Any]:
        stall, shelves = self.stall, defaultdict(list)
        wares = offers.wares_for(stall, holder)
        for ware in wares:
            shelves[HEADINGS[ware.item.kind] if ware.gold is not None else ""].append(ware)
        stashed = offers.possessions_of(stall, stall.holder(STASH)) if holder.models else []
        terms: recruiting.Terms | OrderError | None = None
        if holder.is_group:
            try:
                terms = recruiting.terms_to_join(stall, holder)
            except OrderError as refusal:
                terms = refusal
        theirs = [ware.item.name for ware in wares if ware.gold is not None]
        return {
            "possessions": offers.possessions_of(stall, holder),
            "stashed": [each for each in stashed if not stall.why_not_carry(holder, each.item)],
            "rare": sorted(shelves.pop("", []), key=lambda ware: ware.item.name),
            "shelves": dict(shelves),
            "finds": [
                (each, each.name in theirs)
                for each in dict.fromkeys(stall.finds)
                if stall.army.item(each.name)
            ],
            "terms": terms,
            "may_lead": succession_open_to(stall.team, stall, holder),
        }

    def _recruits(self) -> dict[str, Any]:
        shelves = defaultdict(list)
        for each in offers.candidates(self.stall):
            shelves["Named characters" if each.warrior.named_character else ROLES[each.warrior.role]].append(
                each
            )
        return {"candidates": dict(shelves)}


class HireView(AdminFormView[Team]):
    """It asks only what this type leaves open."""

    organisers_only = refuses_stale = False
    title, button = "Hire: {view.warrior.name}", "Hire"
    intro = "The fee is {view.fee} gold each, and {object} has {object.gold}."
    warrior: Warrior

    def check(self) -> None:
        self.stall, asked = visit(self.object, self.user).stall, self.request.GET
        if (warrior := self.stall.army.warrior(asked.get("type", ""), asked.get("role", ""))) is None:
            raise LeagueError("That warrior is not on the list.")
        self.warrior, self.fee = warrior, recruiting.fee_of(self.stall, warrior)

    def get_intro(self) -> str:
        warrior, intro = self.warrior, super().get_intro()
        if warrior.upkeep:
            intro += f" His upkeep is {warrior.upkeep} gold after each battle that he fights."
        return intro if warrior.role == Role.HIRED_SWORD else f"{intro} Buy any equipment afterwards."

    def get_back_url(self) -> str:
        return f"{admin_url(self.object, 'market')}?for={RECRUITS}"

    def get_form(self, form_class: Any = None) -> forms.Form:
        warrior, form = self.warrior, forms.Form(self.data)
        name = recruiting.offered_name(self.stall, warrior)
        form.fields["name"] = forms.CharField(max_length=LONGEST_NAME, initial=name)
        if warrior.role == Role.HENCHMAN and warrior.group > 1:
            counts = [(count, count) for count in range(1, warrior.group + 1)]
            form.fields["count"] = forms.TypedChoiceField(label="Models", choices=counts, coerce=int)
        if mutations := mutations_for(self.stall.army, warrior):
            form.fields["mutations"] = forms.MultipleChoiceField(
                choices=[
                    (name, f"{name}, {price} gold")
                    for name, price in sorted(mutations.items(), key=lambda each: -each[1])
                ],
                widget=forms.CheckboxSelectMultiple,
                required=False,
                help_text="Each after the first costs double.",
            )
        if warrior.kits:
            kits = [(at, listed(kit)) for at, kit in enumerate(warrior.kits, 1)]
            form.fields["kit"] = forms.TypedChoiceField(label="He comes with", choices=kits, coerce=int)
        if warrior.lore:
            faces = [("", "Roll for me"), *((face, f"My die shows {face}") for face in range(1, 7))]
            form.fields["spell_die"] = forms.TypedChoiceField(
                label="His first spell", choices=faces, coerce=int, required=False, empty_value=None
            )
        return form

    def form_valid(self, form: forms.Form) -> HttpResponse:
        order = recruiting.Hire(self.warrior.name, self.warrior.role == Role.HIRED_SWORD, **form.cleaned_data)
        messages.success(self.request, f"{place_order(team=self.object, order=order, by=self.user)}.")
        first = self.object.knights.count() - order.count + 1
        return redirect(f"{admin_url(self.object, 'market')}?for={first}")
