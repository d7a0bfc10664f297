"""The forms in which a team and its knights are entered."""

from typing import Any

from django import forms
from django.http import HttpRequest
from unfold.admin import StackedInline
from unfold.forms import PaginationInlineFormSet

from league.admin.forms import NamesField
from league.admin.teams.editor import OLD_INJURIES
from league.models import Knight, Team
from league.models.knights import VALUE_FIELDS
from league.rosters.approval import name_is_taken
from league.words import worded, worded_lazy
from rules.campaign.injuries import NAMES
from rules.campaign.limits import Hire, breaches
from rules.knights import Role, name_key
from rules.roster_json import INJURIES, LONGEST_TEXT, MOST_MODELS, MOST_STASHED

# The names of the buttons that move a roster on.
SUBMIT, APPROVE, RETURN = "_submit", "_approve", "_return"
RAISE = "_raise_and_approve"
HIRE = ("role", "cost", "count")


class TeamForm(forms.ModelForm[Team]):
    stash = NamesField(
        most=MOST_STASHED, help_text=worded_lazy("Equipment that no knight carries, with commas between.")
    )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        season = data.get("season") if "season" in self.fields else self.instance.season
        if season and name_is_taken(data.get("name", ""), season, self.instance):
            self.add_error("name", worded("Another team in the season has that name."))
        # An invitation is to one season, and does not follow a team that moves.
        self.instance.invited &= season is None or season.pk == self.instance.season_id
        trial = Team(
            pk=self.instance.pk, season=season, status=self.instance.status, invited=self.instance.invited
        )
        if season and SUBMIT in self.data and not trial.may_be_submitted:
            self.add_error(None, f"{season} is closed to new rosters.")
        if RETURN in self.data and "returned_because" in self.fields and not data.get("returned_because"):
            self.add_error("returned_because", "Tell the coach why the roster is returned.")


class KnightForm(forms.ModelForm[Knight]):
    skills = NamesField(help_text="With commas between, such as Mighty Blow, Resilient.")
    equipment = NamesField(help_text="Such as Warhorse, Heavy Armour, Shield.")

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("count", 1) > 1 and data.get("role") != Role.HENCHMAN:
            self.add_error("count", "Only henchmen come in groups.")
        for name in ("rating", "upkeep", "named_character"):
            if data.get(name) and data.get("role") != Role.HIRED_SWORD:
                self.add_error(name, "This is for hired swords only.")


class InjuriesField(NamesField):
    """Typed by name, and kept by key."""

    def prepare_value(self, value: Any) -> Any:
        names = [OLD_INJURIES.get(key) or NAMES[key] for key in value] if isinstance(value, list) else value
        return super().prepare_value(names)

    def clean(self, value: Any) -> list[str]:
        names = super().clean(value)
        for name in names:
            if name_key(name) not in INJURIES:
                raise forms.ValidationError(f"“{name}” is not on the Serious Injury chart.")
        return [next(filter(None, INJURIES[name_key(name)])) for name in names]


class FounderForm(KnightForm):
    old_injuries = InjuriesField(help_text="From earlier games. Write the nine values as they are with them.")
    told_deeds = NamesField(
        label="Deeds",
        separator=";",
        longest=LONGEST_TEXT,
        help_text="Past glories to boast of in a slam, with semicolons between.",
    )


class KnightFormSet(PaginationInlineFormSet):
    def clean(self) -> None:
        """Name each breach of the limits on the field at fault.

        A draft may still be short of models, and a veteran warband over the limits until its approval.
        """
        super().clean()
        rows = [form for form in self.forms if form.cleaned_data and not self._should_delete_form(form)]
        if self.instance.season_id is None:
            return
        counted = [form for form in rows if all(name in form.cleaned_data for name in HIRE)]
        for form in [form for form in rows if form.cleaned_data["leader"]][1:]:
            form.add_error("leader", worded("A team has one leader."))
        hires = [Hire(*(form.cleaned_data[name] for name in HIRE)) for form in counted]
        excused = self.instance.veteran and APPROVE not in self.data
        for breach in breaches(hires, self.instance.limits):
            if breach.row is not None:
                if not excused:
                    counted[breach.row].add_error(breach.field, breach.message)
            elif counted == rows and {SUBMIT, APPROVE, RAISE} & set(self.data):
                raise forms.ValidationError(breach.message)


class KnightInline(StackedInline):
    """Shown only while the roster may be edited, which the team's admin decides."""

    model = Knight
    form, formset = FounderForm, KnightFormSet
    max_num = MOST_MODELS
    fieldsets = (
        (
            None,
            {
                "classes": ("knight",),
                "fields": (
                    ("name", "type"),
                    ("role", "count", "cost", "xp"),
                    VALUE_FIELDS,
                    ("equipment", "skills"),
                ),
            },
        ),
        (
            "More",
            {
                "classes": ("knight", "collapse"),
                "fields": (
                    ("race", "rating", "upkeep"),
                    ("leader", "large", "named_character"),
                    ("old_injuries", "old_misses"),
                    "told_deeds",
                ),
            },
        ),
    )

    def get_extra(self, request: HttpRequest, obj: Team | None = None, **kwargs: Any) -> int:
        """One empty row is always there, for a browser that runs no scripts."""
        return 1 if obj and obj.knights.exists() else 3

    def has_view_permission(self, request: HttpRequest, obj: Team | None = None) -> bool:
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
