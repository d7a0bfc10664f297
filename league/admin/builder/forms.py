"""What is typed into the builder: names, and whatever no list has."""

from typing import Any

from django import forms

from league.models.knights import ROLES
from league.rosters.builder.build import Build
from league.rosters.builder.taps import Builder
from league.rosters.revisions.cards import tidy_value
from rules.catalogue.hiring import recruit
from rules.errors import RosterError
from rules.knights import LONGEST_NAME, Knight, Role
from rules.profiles import CHARACTERISTICS, PLAIN_HUMAN, Profile, plays_as, rolled_values

MOST_TYPED = 5000


class WordsField(forms.CharField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=kwargs.pop("max_length", LONGEST_NAME), **kwargs)

    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        if any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in text):
            raise forms.ValidationError("It holds a character that cannot be printed.")
        return text


class ProfileField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=" ".join(CHARACTERISTICS), initial=" ".join(map(str, PLAIN_HUMAN)), max_length=80
        )

    def clean(self, value: Any) -> dict[str, str]:
        values = super().clean(value).replace(",", " ").split()
        if len(values) != len(CHARACTERISTICS):
            raise forms.ValidationError("Give nine values, with spaces between them.")
        try:
            return dict(zip(CHARACTERISTICS, map(tidy_value, values), strict=True))
        except RosterError as error:
            raise forms.ValidationError(str(error)) from None


def figure(label: str, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=MOST_TYPED, required=required)


class NamesForm(forms.Form):
    """It comes with every tap. A name that is left empty stays as it was."""

    def __init__(self, data: Any, build: Build) -> None:
        super().__init__(data)
        self.build = build
        self.fields["name"] = WordsField("The warband's name", required=False)
        self.fields["note"] = WordsField("A word for the organiser", max_length=200, required=False)
        for row in build.rows:
            self.fields[f"name-{row.id}"] = WordsField(f"The name of {row.card['name']}", required=False)

    def apply(self) -> None:
        self.is_valid()
        self.build.name = self.cleaned_data.get("name") or self.build.name
        for row in self.build.rows:
            row.card["name"] = self.cleaned_data.get(f"name-{row.id}") or row.card["name"]


class TypedForm(forms.Form):
    """Its button's tap is its prefix. All but a warrior's are for the row that is open."""

    button = ""

    def apply(self, builder: Builder) -> None:
        raise NotImplementedError


class ItemForm(TypedForm):
    prefix, button = "item", "Add the item"
    name = WordsField("Another item")
    price = figure("Its price", required=False)

    def apply(self, builder: Builder) -> None:
        builder.buy(builder.build.row(str(builder.build.open_row)), **self.cleaned_data)


class SkillForm(TypedForm):
    prefix, button = "skill", "Add the skill"
    name = WordsField("A skill or spell")

    def apply(self, builder: Builder) -> None:
        builder.learn(builder.build.row(str(builder.build.open_row)), **self.cleaned_data)


class FiguresForm(TypedForm):
    prefix, button = "figures", "Set the figures"
    profile = ProfileField()
    xp = figure("XP")

    def apply(self, builder: Builder) -> None:
        card = builder.build.row(str(builder.build.open_row)).card
        card |= {name.lower(): value for name, value in self.cleaned_data["profile"].items()}
        card["xp"] = self.cleaned_data["xp"]


class WarriorForm(TypedForm):
    prefix, button = "warrior", "Hire him"
    type = WordsField("Type")
    role = forms.ChoiceField(choices=ROLES)
    cost = figure("Fee")
    profile = ProfileField()

    def apply(self, builder: Builder) -> None:
        data, role = self.cleaned_data, Role(self.cleaned_data["role"])
        if warrior := builder.army.warrior(data["type"], role):
            builder.add(recruit(builder.army, warrior, ""))
            return
        profile, rolls = Profile(*map(plays_as, data["profile"].values())), rolled_values(data["profile"])
        builder.add(Knight(0, "", profile, data["type"], role, typed=rolls, cost=data["cost"]))


TYPED_FORMS = {str(form.prefix): form for form in (ItemForm, SkillForm, FiguresForm, WarriorForm)}
