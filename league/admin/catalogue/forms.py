"""The forms in which a club's warband list is made and edited."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import capfirst

from league.admin.catalogue.fields import EntryField, PickingForm, figure, ticks
from league.models import ClubWarband
from league.rosters.catalogue import editing
from league.rosters.files.warbands import label_of
from league.sheets.cells import tidy
from rules.campaign.advances import MAXIMA
from rules.catalogue.entries import Grade, Kind, Warband, Warrior, singular
from rules.catalogue.lists import Catalogue, WarbandList
from rules.catalogue.loading import common_tables
from rules.catalogue.names import name_styles
from rules.engine.plain import JsonObject, to_json
from rules.errors import RosterError
from rules.knights import LONGEST_NAME, Role, Trait
from rules.profiles import CHARACTERISTICS, plays_as
from rules.roster_json import MOST_MODELS

BLANK_ROWS = 6
NEW_WARRIOR = Warrior(name="", role=Role.HENCHMAN, cost=25, profile="4 3 3 3 3 1 3 1 7")
TRAITS = {
    Trait.LEADS: "Leads the warband",
    Trait.NEVER_LEADS: "Never leads",
    Trait.NO_EXPERIENCE: "Gains no experience",
    Trait.NEVER_HERO: "Never becomes a hero",
    Trait.LARGE: "Is large",
    Trait.CARRIES_NOTHING: "Carries nothing",
    Trait.NO_ARMOUR: "Wears no armour",
    Trait.NO_MISSILES: "Uses no missile weapons",
    Trait.HALF_FOR_ROUT: "Counts as half for a rout",
    Trait.NONE_FOR_ROUT: "Does not count for a rout",
    Trait.OUTSIDE_LIMIT: "Does not count to the most models",
    Trait.EXTRA_SHARD: "Finds one more shard",
    Trait.EXTRA_DIE: "Adds an exploration die",
    Trait.CHOOSES_DIE: "Explores with the better of two dice",
}


def club_catalogue() -> Catalogue:
    return Catalogue({each.key: each.warband for each in ClubWarband.objects.all()})


def _named(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, capfirst(name) or "") for name in dict.fromkeys(names)]


def _one_of(label: str, names: Iterable[str], blank: str = "", help_text: str = "") -> forms.ChoiceField:
    choices = [*([("", blank)] if blank else []), *_named(names)]
    return forms.ChoiceField(label=label, choices=choices, required=not blank, help_text=help_text)


def _skill_tables(warband: Warband) -> list[str]:
    """Without those that only hired swords have."""
    every = club_catalogue().warbands()
    used = {table for each in every for warrior in each.warriors.values() for table in warrior.skills}
    return [*(table for table in common_tables().skills if table in used), *warband.skills]


def _changes(form: forms.Form) -> JsonObject:
    """Only what was edited is written, so the rest keeps its order, and a default stays unsaid."""
    return {name: form.cleaned_data[name] for name in form.changed_data}


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class ValueField(forms.CharField):
    def clean(self, value: Any) -> str:
        typed = "".join(super().clean(value).split()).upper()
        try:
            plays_as(typed)
        except RosterError as error:
            raise forms.ValidationError(str(error)) from None
        return typed


class NewListForm(forms.Form):
    name = NameField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        lists = [(each.key, label_of(each)) for each in club_catalogue().warbands()]
        self.fields["copy_of"] = forms.ChoiceField(
            label="Start from", choices=[("", "A new list, with only a leader"), *lists], required=False
        )


class LimitsForm(forms.Form):
    name = NameField()
    gold = figure("Starting gold", required=True)
    min_models = figure("Fewest models", 1, MOST_MODELS, required=True)
    max_models = figure("Most models", 1, MOST_MODELS, required=True)
    max_heroes = figure("Most heroes", 0, MOST_MODELS, required=True)

    def __init__(self, data: Any, *, club_list: ClubWarband) -> None:
        warband, every = club_list.warband, club_catalogue().warbands()
        super().__init__(data)
        kinds = sorted({tag for each in every if each.grade != Grade.CLUB for tag in each.tags})
        tags = dict(_named([*warband.tags, *kinds]))
        tags |= {each.key: each.name for each in every if each.key in tags}
        self.fields["race"] = _one_of("Race", MAXIMA, help_text="It gives the highest values of a warrior.")
        self.fields["names"] = _one_of("Style of offered names", [*name_styles(), warband.names])
        self.fields["tags"] = ticks(
            "Counts as", tags.items(), "This says who sells to it, and who serves it."
        )
        self.initial = {name: to_json(getattr(warband, name)) for name in self.fields}
        self.contents = club_list.contents

    def new_contents(self) -> JsonObject:
        return editing.updated(self.contents, _changes(self))


class WarriorForm(forms.Form):
    name = NameField(label="Type", help_text="In the singular, such as Swordsman.")
    role = forms.ChoiceField(choices=_named([Role.HERO.value, Role.HENCHMAN.value]))
    cost = figure("Fee", required=True)
    xp = figure("Starting XP", required=True)
    min = figure("Fewest", most=MOST_MODELS, required=True)
    max = figure("Most", help_text="Empty for no limit.")
    group = figure("Most in a group", 1, required=True)
    upkeep = figure("Upkeep", required=True)

    def __init__(self, data: Any, *, club_list: ClubWarband, name: str) -> None:
        """Without a `name`, it is for a new type."""
        super().__init__(data)
        warband, self.contents, self.old = club_list.warband, club_list.contents, name
        tables, warrior = WarbandList(warband).tables, warband.warriors.get(name, NEW_WARRIOR)
        self.fields["race"] = _one_of("Race", MAXIMA, f"The warband's ({warband.race})")
        self.fields["lore"] = _one_of("Spells or prayers", tables.lores, "None")
        self.fields["equipment"] = ticks("Equipment lists", _named([*warband.equipment, *tables.equipment]))
        self.fields["skills"] = ticks("Skill tables", _named(_skill_tables(warband)), "For a hero.")
        self.fields["traits"] = ticks("Traits", [(trait.value, words) for trait, words in TRAITS.items()])
        self.fields["rules"] = ticks("Special rules", _named(sorted(tables.rules)))
        self.initial = {field: to_json(getattr(warrior, field)) for field in self.fields} | warrior.values
        for value in CHARACTERISTICS:
            self.fields[value] = ValueField(label=value, max_length=10)
        if name:
            self.fields["remove"] = forms.BooleanField(label="Remove this type", required=False)

    def profile(self) -> list[forms.BoundField]:
        return [self[value] for value in CHARACTERISTICS]

    def new_contents(self) -> JsonObject:
        data = self.cleaned_data
        if data.get("remove"):
            return editing.without_warrior(self.contents, self.old)
        changes = {"role": data["role"], "cost": data["cost"]} | _changes(self)
        changes["profile"] = " ".join(data[value] for value in CHARACTERISTICS)
        changes = {key: value for key, value in changes.items() if key not in ("name", *CHARACTERISTICS)}
        return editing.with_warrior(self.contents, self.old, data["name"], changes)


class EquipmentForm(PickingForm):
    def __init__(self, data: Any, *, club_list: ClubWarband, name: str) -> None:
        """Without a `name`, it is for a new list."""
        warband, self.contents, self.old = club_list.warband, club_list.contents, name
        super().__init__(data, entries=WarbandList(warband).tables.items.values())
        self.prices = warband.equipment.get(name, {})
        if name:
            self.fields["remove"] = forms.BooleanField(label="Remove this equipment list", required=False)
        else:
            self.fields["name"] = NameField(
                help_text="Afterwards, tick it on the page of each type that uses it."
            )
        self.add_figures("price", self.prices)
        for each, field in zip(self.prices, self.fields_of("price"), strict=True):
            if getattr(self.entries[singular(each)], "kind", None) == Kind.MATERIAL:
                field.label = f"{each}, times the price"
        for _ in range(BLANK_ROWS):
            self.add_blank_row(name=EntryField("Item", self.entries), price=figure("Price"))

    def clean(self) -> None:
        self.added = [values for _, values in self.filled_rows()]

    def new_contents(self) -> JsonObject:
        if self.cleaned_data.get("remove"):
            return editing.without_equipment(self.contents, self.old)
        prices = self.figures("price", self.prices)
        listed_as = {self.entries[singular(name)].name: name for name in prices}
        for item, price in self.added:
            prices[listed_as.get(item.name, item.name)] = item.price if price is None else price
        name = self.old or self.cleaned_data["name"]
        return editing.with_equipment(self.contents, name, prices, new=not self.old)
