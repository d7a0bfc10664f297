"""Matching a team to a list: one page chooses the list, and the next the types, with what would change."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.html import escape

from league.admin.base import Link, admin_url
from league.admin.forms import ShownInput
from league.admin.views import AdminFormView
from league.errors import LeagueError
from league.models import Team, User
from league.rosters.list_matching import accepting
from league.rosters.list_matching.guessing import Group, groups_of, likeliest_list, type_spelt_like
from league.rosters.list_matching.planning import Types, plan_matching
from rules.catalogue.entries import GRADES, Warband, Warrior
from rules.catalogue.lists import WarbandList

ACCEPT = "_accept"


def matching_links(team: Team, user: User) -> list[Link]:
    return (
        [] if accepting.why_not_match(team, user) else [Link("Match it to a list", admin_url(team, "match"))]
    )


class ListForm(forms.Form):
    def __init__(self, team: Team, warbands: Sequence[Warband]) -> None:
        super().__init__()
        headings: dict[str, list[tuple[str, str]]] = {}
        for warband in warbands:
            allowed = team.season.catalogue.house_rules.allows(warband)
            heading = GRADES[warband.grade] if allowed else "Not allowed in this season"
            headings.setdefault(heading, []).append((warband.key, warband.name))
        self.fields["warband"] = forms.ChoiceField(
            label="List", choices=list(headings.items()), initial=likeliest_list(team, warbands).key
        )


def _key(warrior: Warrior) -> str:
    """A type and a hired sword may share a name."""
    return f"{warrior.role} {warrior.name}"


def _options(warriors: Sequence[Warrior]) -> list[tuple[str, str]]:
    return [(_key(warrior), warrior.name) for warrior in warriors]


class TypesForm(forms.Form):
    seen = forms.CharField(required=False)

    def __init__(self, data: Any, *, team: Team, army: WarbandList) -> None:
        super().__init__(data)
        self.groups = groups_of(team, army)
        own = list(army.warband.warriors.values())
        offered = [*own, *army.hired_swords(), *(group.known for group in self.groups if group.known)]
        self.warriors = {_key(warrior): warrior for warrior in offered}
        hirelings = [each for each in self.warriors.values() if each not in own]
        choices = [(army.warband.name, _options(own)), ("Hired swords", _options(hirelings))]
        for group in self.groups:
            self.fields[f"type_{group.number}"] = self._field(group, army, choices)

    def _field(self, group: Group, army: WarbandList, choices: list[Any]) -> forms.ChoiceField:
        knight = group.knights[0]
        help_text = f"Typed as “{knight.type}”." if knight.type else "No type was given."
        if not group.known and (near := type_spelt_like(group.typed, self.warriors.values())):
            help_text += f" Did you mean {near.name}?"
            choices = [("Did you mean", _options([near])), *choices]
        if not army.warrior(knight.type, knight.role_now):
            choices = [("", "Keep as typed"), *choices]
        return forms.ChoiceField(
            label=group.name,
            choices=choices,
            initial=_key(group.known) if group.known else "",
            required=False,
            # Django takes help text for HTML.
            help_text=escape(help_text),
        )

    @property
    def types(self) -> Types:
        return {
            group.number: self.warriors.get(self[f"type_{group.number}"].value()) for group in self.groups
        }


class MatchView(AdminFormView[Team]):
    """Accepting is refused unless the page showed the very changes that it would make."""

    organisers_only = refuses_stale = False
    title, button = "Match {object} to a list", "Next"
    intro = (
        "With a list, its warriors have the races and traits of their types, and you are told of any rule "
        "that it breaks. You will see every change before you accept."
    )
    success_message = "{object} is matched to its list. An organiser can undo that from the audit log."
    army: WarbandList | None = None

    def check(self) -> None:
        accepting.check_may_match(self.object, self.user)
        if "warband" in self.request.GET:
            self.army = accepting.list_named(self.request.GET["warband"], self.object, self.user)
            self.template_name = "admin/list_matching.html"

    def get_form(self, form_class: Any = None) -> forms.Form:
        if self.army is None:
            if not (warbands := accepting.lists_for(self.object, self.user)):
                raise LeagueError(f"{self.object.season} allows no list.")
            return ListForm(self.object, warbands)
        form = TypesForm(self.data, team=self.object, army=self.army)
        self.plan = plan_matching(self.object, self.army, form.types).plan
        form.fields["seen"].widget = ShownInput(self.plan.stamp)
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if self.army is None:
            return super().get_context_data(**kwargs, query={"step": "types"})
        return super().get_context_data(**kwargs, army=self.army, plan=self.plan)

    def form_valid(self, form: TypesForm) -> HttpResponse:
        if ACCEPT not in self.request.POST:
            return self.render_to_response(self.get_context_data(form=form))
        return super().form_valid(form)

    def save(self, form: TypesForm) -> None:
        accepting.match_to_list(
            team=self.object,
            warband=self.request.GET["warband"],
            types=form.types,
            seen=form.cleaned_data["seen"],
            by=self.user,
        )
