"""Hiring, buying, moving equipment and free entries. Each form gives a `deal`."""

from typing import Any

from django import forms

from league.admin.forms import NamesField, amount
from league.admin.teams.forms import KnightForm
from league.admin.views import AdminFormView
from league.campaign.deals import Deal, FreeEntry, Handover, Hiring, Purchase, enter_deal
from league.errors import LeagueError
from league.ledger.snapshots import as_submitted
from league.models import Knight, KnightStatus, Team
from league.models.knights import VALUE_FIELDS
from league.words import worded
from rules.campaign.advances import advances_owed, group_of
from rules.knights import LONGEST_NAME, Role
from rules.profiles import CHARACTERISTICS
from rules.roster_json import LARGEST_AMOUNT, MOST_MODELS

MOST_COST = 30_000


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


class GroupForm(forms.Form):
    """More models like those of a henchman group as it is now."""

    def __init__(self, data: Any, *, team: Team) -> None:
        super().__init__(data)
        knights = team.knights.filter(status=KnightStatus.ACTIVE, role_now=Role.HENCHMAN)
        firsts = {group_of(knight.in_round(None)): knight for knight in reversed(knights)}
        self.groups = {str(knight.number): knight for knight in reversed(firsts.values())}
        choices = [(number, f"{knight.label} ({knight.xp_now} XP)") for number, knight in self.groups.items()]
        self.fields["group"] = forms.ChoiceField(choices=choices)
        self.fields["count"] = forms.IntegerField(
            label="Models", initial=1, min_value=1, max_value=MOST_MODELS
        )
        self.fields["cost"] = forms.IntegerField(
            label="Gold each", min_value=0, max_value=MOST_COST, help_text="With the group's equipment."
        )

    @property
    def deal(self) -> Deal:
        data = self.cleaned_data
        model = self.groups[data["group"]].in_round(None)
        if advances_owed(model):
            raise LeagueError(f"{model.name} must take their advance first.")
        return Hiring(model, data["count"], price=data["cost"])


class PurchaseForm(forms.Form):
    def __init__(self, data: Any, *, team: Team) -> None:
        super().__init__(data)
        self.fields["items"] = NamesField(help_text="With commas between, such as Sword, Light Armour.")
        self.fields["gold"] = forms.IntegerField(label="Gold in all", min_value=0, max_value=LARGEST_AMOUNT)
        self.fields["knight"] = OwnKnightField(team, "For", "The stash")

    @property
    def deal(self) -> Deal:
        return Purchase(**self.cleaned_data)


class HandoverForm(forms.Form):
    def __init__(self, data: Any, *, team: Team) -> None:
        super().__init__(data)
        knights = team.knights.filter(status=KnightStatus.ACTIVE)
        held = [(None, team.stash_now), *((knight, knight.equipment_now) for knight in knights)]
        self.held = {
            f"{giver.number if giver else 0} {item}": (giver, item) for giver, items in held for item in items
        }
        choices = [
            (key, f"{item} ({giver.label if giver else 'stash'})") for key, (giver, item) in self.held.items()
        ]
        self.fields["item"] = forms.ChoiceField(choices=choices)
        self.fields["taker"] = OwnKnightField(team, "Give it to", "The stash")
        self.fields["sold_for"] = amount("Or sell it for", 0)
        self.fields["sold_for"].help_text = "In gold. Use 0 for an item that is used up or thrown away."

    @property
    def deal(self) -> Deal:
        data = self.cleaned_data
        giver, item = self.held[data["item"]]
        if data["taker"] and data["sold_for"] is not None:
            raise LeagueError("Give it to someone or sell it, not both.")
        return Handover(item, giver, data["taker"], data["sold_for"])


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
