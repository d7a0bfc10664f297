"""The forms in which an organiser records what befell a knight, or sets his d20 scores."""

from typing import Any

from django import forms
from django.db.models import Max
from django.utils import timezone

from league.admin.forms import dress
from league.ledger.causes import latest_round, played_since
from league.models import Knight
from league.words import played, worded_lazy
from rules.campaign import d20
from rules.campaign.injuries import CHART, FURTHER_DIE

# These two lead to further rolls on the chart, which are entered one by one.
NOT_ENTERED = ("multiple_injuries", "sold_to_the_pits")


class KnightChoiceField(forms.ModelChoiceField[Knight]):
    def label_from_instance(self, obj: Knight) -> str:
        return f"{obj.team}: {obj.label}"


class EntryForm(forms.Form):
    """The round is asked for, so that it does not matter whether the game's score is entered first."""

    suggested = ("round",)

    def __init__(self, data: Any, *, knight: Knight) -> None:
        super().__init__(data)
        rounds = knight.team.season.rounds
        begun = rounds.filter(starts_at__lte=timezone.now()).aggregate(last=Max("number"))["last"] or 0
        self.fields["round"] = forms.IntegerField(
            label="In round",
            initial=max(begun, latest_round([knight.team])),
            min_value=0,
            max_value=rounds.aggregate(last=Max("number"))["last"] or 0,
            required=False,
            help_text="The round in which it happened.",
        )
        self.fields["reason"] = forms.CharField(max_length=200)


class InjuryForm(EntryForm):
    result = forms.ChoiceField(
        choices=[("", "")]
        + [
            (row.harm.result, f"{row.first} {row.name}")
            for row in CHART
            if row.harm.result not in NOT_ENTERED
        ]
    )
    die = forms.IntegerField(
        label="Further die",
        min_value=1,
        max_value=6,
        required=False,
        help_text="Where the chart asks for one.",
    )
    culprit = KnightChoiceField(
        None,
        label="By whose hand",
        required=False,
        help_text=worded_lazy(
            "A killing by a named knight starts a blood feud, if the season's settings say so."
        ),
    )

    def __init__(self, data: Any, *, knight: Knight) -> None:
        super().__init__(data, knight=knight)
        self.knight = knight
        others = (
            Knight.objects.hired()
            .filter(team__entries__season=knight.team.season_id)
            .exclude(team=knight.team)
        )
        field: Any = self.fields["culprit"]
        field.queryset = others.select_related("team").order_by("team__name", "number")

    def clean(self) -> None:
        sides = FURTHER_DIE.get(self.cleaned_data.get("result", ""))
        if sides and not 1 <= (self.cleaned_data.get("die") or 0) <= sides:
            self.add_error("die", f"This result needs the roll of a D{sides}.")
        if (round := self.cleaned_data.get("round")) is None:
            return
        since = self.knight.appearances.filter(cause__in=played_since(self.knight.team, round))
        if games := "; ".join(since.order_by("cause__position").values_list("cause__note", flat=True)):
            label = f"{self.knight} has played since ({games}). Those games stand."
            self.fields["since"] = forms.BooleanField(label=label)
            if "since" not in self.data:
                self.add_error("since", "Tick this to go on.")


class DrinkForm(EntryForm):
    left_with = forms.IntegerField(label="SV left", help_text=worded_lazy("−1 for a knight who passed out."))


class _ScoresForm(forms.ModelForm[Knight]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(self.instance.scores)
        if not played().d20:
            for name in d20.Scores._fields:
                del self.fields[name]
        dress(self)


ScoresForm = type(
    "ScoresForm",
    (_ScoresForm,),
    {
        name: forms.IntegerField(label=name, min_value=d20.LOWEST, max_value=d20.HIGHEST, required=False)
        for name in d20.Scores._fields
    },
)
