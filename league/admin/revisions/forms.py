"""The editor for an approved roster. It gives the differences from what its coach was shown."""

from typing import Any, cast

from django import forms

from league.admin.forms import NamesField, amount, dress, read_signed, sign
from league.admin.teams.forms import KnightForm
from league.models import Knight, KnightStatus, Revision, Team
from league.models.knights import VALUE_FIELDS
from league.rosters.revisions.cards import (
    KNIGHT_FIELDS,
    TEAM_FIELDS,
    Card,
    Changes,
    cost_of,
    current_card,
    edits_between,
    team_card,
    tidy_value,
)
from league.rosters.revisions.planning import make_plan
from league.words import worded, worded_lazy
from rules.knights import LONGEST_NAME, Role
from rules.roster_json import LARGEST_AMOUNT, LONGEST_TEXT, MOST_MODELS, MOST_STASHED

TYPED = tuple(name for name in KNIGHT_FIELDS if name not in ("traits", "conditions"))


class RowForm(KnightForm):
    class Meta:
        model = Knight
        fields = (*TYPED, "count")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("skills", "equipment"):
            self.fields[name].help_text = ""
        dress(self)

    def first_fields(self) -> list[forms.BoundField]:
        names = ("name", "type", "role", "count", "cost", "xp", *VALUE_FIELDS, "equipment", "skills")
        return [self[name] for name in names]

    def further_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("race", "rating", "upkeep", "large", "named_character")]

    def card(self, shown: Card) -> Card:
        """A field that was not touched stays exactly as it was, whatever commas its names hold."""
        typed = {
            name: self.cleaned_data[name] for name in TYPED if name in self.changed_data or name not in shown
        }
        typed |= {name: tidy_value(typed[name]) for name in VALUE_FIELDS if name in typed}
        card: Card = {"conditions": [], "traits": []} | shown | typed
        return card | {"upkeep": card["upkeep"] or None}


RowFormSet = forms.formset_factory(
    RowForm, extra=1, can_delete=True, max_num=2 * MOST_MODELS, validate_max=True
)


def _snapshot(team: Team, pending: Revision | None) -> dict[str, Any]:
    """The team as it is, and the editor's rows: the same with any pending changes made."""
    plan = make_plan(team, Changes(**pending.changes) if pending else Changes())
    active = {knight.number or 0: knight for knight in team.knights.filter(status=KnightStatus.ACTIVE)}
    knights = {number: current_card(knight) for number, knight in active.items()}
    rows: list[dict[str, Any]] = []
    for number, card in [*(knights | plan.knights).items(), *((None, card) for card in plan.recruits)]:
        like: dict[str, Any] = {"card": card, "leaving": number in plan.leaving, "new": number is None}
        like["group"] = active[number].group if number else None
        group = next((row for row in rows if like.items() <= row.items()), None)
        if group is None or card["role"] != Role.HENCHMAN:
            rows.append(group := like | {"numbers": []})
        group["numbers"].append(number)
    leader = next((number for number, knight in active.items() if knight.leader_now), None)
    return {
        "team": team_card(team),
        "knights": {str(number): card for number, card in knights.items()},
        "rows": rows,
        "initial": plan.team
        | {"gold": plan.team["gold"] + cost_of(plan.recruits), "leader": plan.leader or leader},
        "leader": leader,
        "heroes": [
            (number, knight.label) for number, knight in active.items() if knight.role_now == Role.HERO
        ],
        "file": pending.file if pending else {},
    }


def replacing(pending: Revision | None) -> dict[str, object]:
    """What a form that sends changes watches. A change to the team itself is merged at approval."""
    words = "Changes to this roster were sent, withdrawn or approved. Yours would replace any that wait."
    return {words: pending and pending.pk}


class RevisionForm(forms.Form):
    shown = forms.CharField(widget=forms.HiddenInput)
    name = forms.CharField(label=worded_lazy("Team name"), max_length=LONGEST_NAME)
    kind = forms.CharField(max_length=LONGEST_NAME, required=False)
    motto = forms.CharField(max_length=LONGEST_TEXT, required=False)
    leader = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)
    gold = forms.IntegerField(
        label="Treasury",
        min_value=-LARGEST_AMOUNT,
        max_value=LARGEST_AMOUNT,
        help_text=worded_lazy(
            "Take off what you spend on equipment. New knights are paid for out of this by themselves."
        ),
    )
    shards = amount("Wyrdstone")
    stash = NamesField(
        most=MOST_STASHED, help_text=worded_lazy("Equipment that no knight carries, with commas between.")
    )
    note = forms.CharField(label="A word for the organiser", max_length=200, required=False)

    def __init__(self, data: Any, *, team: Team, pending: Revision | None) -> None:
        salt = f"revision of {team.pk}"
        self.snapshot = _snapshot(team, pending) if data is None else read_signed(data.get("shown", ""), salt)
        signed = {"shown": sign(self.snapshot, salt), "note": pending.note if pending else ""}
        super().__init__(data, initial=self.snapshot["initial"] | signed)
        self.pending, self.watched, self.suggested = pending, replacing(pending), list(self.fields)
        heroes = dict(self.snapshot["heroes"])
        unchanged = {} if self.snapshot["leader"] in heroes else {"": "No change"}
        cast(forms.ChoiceField, self.fields["leader"]).choices = list((unchanged | heroes).items())
        initial = [
            row["card"] | {"count": len(row["numbers"]), "DELETE": row["leaving"]}
            for row in self.snapshot["rows"]
        ]
        self.rows = RowFormSet(data, initial=initial, prefix="knights")

    @property
    def cards(self) -> list[tuple[Any, list[int]]]:
        """Each row, with the roster numbers of the knights that it stands for already."""
        numbers = [list(filter(None, row["numbers"])) for row in self.snapshot["rows"]]
        return [(form, numbers[at] if at < len(numbers) else []) for at, form in enumerate(self.rows)]

    def clean(self) -> None:
        super().clean()
        if not self.rows.is_valid():
            raise forms.ValidationError(
                list(self.rows.non_form_errors()) or worded("Mend the knights that are marked.")
            )

    @property
    def changes(self) -> Changes:
        changes, rows = Changes(), self.snapshot["rows"]
        for at, (form, numbers) in enumerate(self.cards):
            if form.cleaned_data.get("DELETE"):
                changes.leaving += numbers
            elif form.cleaned_data:
                card, count = (
                    form.card(rows[at]["card"] if at < len(rows) else {}),
                    form.cleaned_data["count"],
                )
                for number in numbers[:count]:
                    changes.edit(number, self.snapshot["knights"][str(number)], card)
                changes.leaving += numbers[count:]
                joins = numbers[0] if numbers and card["role"] == Role.HENCHMAN else -1 - at
                changes.recruits += [{"joins": joins} | card] * (count - len(numbers))
        typed = {name: self.cleaned_data[name] for name in TEAM_FIELDS if name in self.changed_data}
        wanted = self.snapshot["initial"] | typed
        wanted |= {"gold": wanted["gold"] - cost_of(changes.recruits), "shards": wanted["shards"] or 0}
        changes.team = edits_between(self.snapshot["team"], wanted, self.snapshot["team"])
        if self.cleaned_data["leader"] != self.snapshot["leader"]:
            changes.leader = self.cleaned_data["leader"]
        return changes


class VerdictForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput)
    regardless = forms.BooleanField(label="The file shows no such game", required=False)
    reason = forms.CharField(label="Reason for returning", max_length=2000, required=False)
