"""Hiring a recruit who is on no list, and free entries. Each form gives a `deal`."""

from typing import Any

from django import forms

from league.admin.forms import NamesField, amount
from league.admin.teams.forms import KnightForm
from league.admin.views import AdminFormView
from league.campaign.deals import Deal, FreeEntry, Hiring, enter_deal
from league.ledger.snapshots import as_submitted
from league.models import Knight, KnightStatus, Team
from league.models.knights import VALUE_FIELDS
from league.words import worded
from rules.knights import LONGEST_NAME
from rules.profiles import CHARACTERISTICS


class OwnKnightField(forms.ModelChoiceField[Knight]):
    def __init__(self, team: Team, label: str, nobody: str) -> None:
        knights = team.knights.filter(status=KnightStatus.ACTIVE)
        super().__init__(knights, label=label, empty_label=nobody, required=False)

    def label_from_instance(self, obj: Knight) -> str:
        return obj.label


class RecruitForm(KnightForm):
    class Meta:
        model = Knight
        fields = (
            *("name", "type", "role", "count", "cost", "xp", *VALUE_FIELDS, "equipment", "skills"),
            *("race", "large", "rating", "upkeep", "named_character"),
        )

    def __init__(self, data: Any, *, team: Team) -> None:
        super().__init__(data)

    @property
    def deal(self) -> Deal:
        return Hiring(as_submitted(self.instance), self.instance.count)


class EntryForm(forms.Form):
    def __init__(self, data: Any, *, team: Team) -> None:
        super().__init__(data)
        values = [
            ("", "—"),
            *((f"{name} {by}", f"{by} {name}") for by in ("+1", "-1") for name in CHARACTERISTICS),
        ]
        fates = [
            ("", "Stays"),
            (KnightStatus.LEFT.value, worded("Leaves the team")),
            (KnightStatus.DEAD.value, "Dies"),
        ]
        self.fields |= {
            "reason": forms.CharField(
                max_length=150, help_text="Such as a place that was found, or a house rule."
            ),
            "gold": amount("Gold"),
            "shards": amount("Wyrdstone"),
            "items": NamesField(label="Items gained"),
            "knight": OwnKnightField(team, worded("Knight"), "Nobody: items go to the stash"),
            "xp": amount("XP", -99, 99),
            "value": forms.ChoiceField(choices=values, required=False),
            "skill": forms.CharField(label="Skill or spell", max_length=LONGEST_NAME, required=False),
            "misses": amount("Games to miss", -9, 9),
            "fate": forms.ChoiceField(choices=fates, required=False),
        }
        self.fields["gold"].help_text = "Use a minus to take some away, here and below."

    @property
    def deal(self) -> Deal:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        if value := given.pop("value", ""):
            name, by = value.split()
            given["changes"] = {name: int(by)}
        return FreeEntry(**given)


class FreeEntryView(AdminFormView[Team]):
    form_class, object_kwarg = EntryForm, "team"
    title, intro = "Free entry", "{object} has {object.gold} gold and {object.shards} wyrdstone."
    success_message = "The entry is made. It can be undone from the audit log."

    def save(self, form: EntryForm) -> None:
        enter_deal(team=self.object, deal=form.deal, by=self.user)
