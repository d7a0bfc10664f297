from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.admin.widgets import ReasonForm, dress
from league.causes import enter_drink, enter_injury
from league.models import Knight, KnightStatus, RosterStatus
from league.models.users import is_organiser
from league.present import changing
from rules.campaign import d20
from rules.campaign.injuries import CHART, FURTHER_DIE, by_result, settled

# These two lead to further rolls on the chart, which are entered one by one.
NOT_ENTERED = ("multiple_injuries", "sold_to_the_pits")


class KnightChoiceField(forms.ModelChoiceField[Knight]):
    def label_from_instance(self, obj: Knight) -> str:
        return f"{obj.team}: {obj.label}"


class InjuryForm(forms.Form):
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
        help_text="A killing by a named knight starts a blood feud.",
    )
    reason = forms.CharField(max_length=200)

    def __init__(self, data: Any, *, knight: Knight) -> None:
        super().__init__(data)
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


class DrinkForm(ReasonForm):
    left_with = forms.IntegerField(label="SV left", help_text="−1 for a knight who passed out.")
    field_order = ("left_with",)


class _ScoresForm(forms.ModelForm[Knight]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(self.instance.scores)
        dress(self)


ScoresForm = type(
    "ScoresForm",
    (_ScoresForm,),
    {
        name: forms.IntegerField(label=name, min_value=d20.LOWEST, max_value=d20.HIGHEST, required=False)
        for name in d20.Scores._fields
    },
)


@admin.register(Knight)
class KnightAdmin(LeagueAdmin):
    """The knights of approved rosters. An organiser may mend a name or set a d20 score."""

    place_in_menu, icon = 30, "swords"
    team_paths = ("team",)
    organiser_pages = ("injure", "drink")
    list_display = ("name", "team", "type", "condition", "xp_now")
    list_filter = ("status", ("team", RelatedFilter))
    list_select_related = ("team",)
    search_fields = ("name", "team__name")
    readonly_fields = (
        "team",
        "role_now",
        "condition",
        "profile",
        "as_submitted",
        "xp_now",
        "games",
        "has",
        "sobriety",
        "d20_scores",
    )
    form = ScoresForm

    def get_fieldsets(self, request: HttpRequest, obj: Knight | None = None) -> list[Any]:
        overrides = {"fields": d20.Scores._fields, "description": "Leave empty for those of the profile."}
        own = [("Override the d20 scores", {**overrides, "classes": ("collapse",)})] * is_organiser(
            request.user
        )
        return [(None, {"fields": ("name", "type", *self.readonly_fields)}), *own]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Knight]:
        knights: Any = super().get_queryset(request)
        approved: QuerySet[Knight] = knights.filter(team__status=RosterStatus.APPROVED).with_round()
        return approved

    def has_change_permission(self, request: HttpRequest, obj: Knight | None = None) -> bool:
        return is_organiser(request.user)

    def condition(self, knight: Knight) -> str:
        return knight.state

    def profile(self, knight: Knight) -> str:
        return ", ".join(f"{name} {value}" for name, value in knight.shown_profile.items())

    def sobriety(self, knight: Knight) -> str:
        return knight.drink_note or "Sober"

    def d20_scores(self, knight: Knight) -> str:
        return ", ".join(
            f"{name} {score}" for name, score in d20.scores(knight.as_playing())._asdict().items()
        )

    def as_submitted(self, knight: Knight) -> str:
        return ", ".join(f"{name} {value}" for name, value in knight.typed.items())

    @admin.display(description="Skills and equipment")
    def has(self, knight: Knight) -> str:
        return ", ".join([*knight.skills_now, *knight.equipment_now])

    def page_context(self, request: HttpRequest, obj: Knight) -> dict[str, Any]:
        links = [
            Link("Enter an injury", admin_url(obj, "injure")),
            Link("Enter a drink", admin_url(obj, "drink")),
        ]
        may_enter = is_organiser(request.user) and obj.status == KnightStatus.ACTIVE
        return {"links": links * may_enter}

    def save_model(self, request: HttpRequest, obj: Knight, form: Any, change: bool) -> None:
        obj.scores = {name: score for name in d20.Scores._fields if (score := form.cleaned_data[name])}
        with changing(obj.team_id):
            obj.save(update_fields=["name", "type", "scores"])

    def injure(self, request: HttpRequest, knight: Knight) -> HttpResponse:
        def act(data: dict[str, Any]) -> None:
            harm = settled(by_result(data["result"]), data["die"], knight.conditions)
            enter_injury(
                knight=knight,
                harm=harm,
                culprit=data["culprit"],
                reason=data["reason"],
                by=acting_user(request),
            )

        return self.form_page(
            request,
            knight,
            title="Enter an injury",
            intro=f"For an injury to {knight} that was rolled on the table. Enter a ransom in the treasury.",
            form=InjuryForm(posted(request), knight=knight),
            button="Save",
            act=act,
            done="The injury is entered.",
        )

    def drink(self, request: HttpRequest, knight: Knight) -> HttpResponse:
        return self.form_page(
            request,
            knight,
            title="Enter a drink",
            intro=f"The sobriety that {knight} left a slam on the table with. It wears off round by round.",
            form=DrinkForm(posted(request)),
            button="Save",
            act=lambda data: enter_drink(knight=knight, by=acting_user(request), **data),
            done="The drink is entered.",
        )
