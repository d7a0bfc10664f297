from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from league.admin.base import LeagueAdmin, Link, acting_user, admin_url, posted
from league.causes import enter_injury
from league.models import Knight, KnightStatus, RosterStatus
from league.models.users import is_organiser
from league.present import changing
from rules.campaign.injuries import CHART, FURTHER_DIE, by_result, settled

# These two lead to further rolls on the chart, which are entered one by one.
NOT_ENTERED = ("multiple_injuries", "sold_to_the_pits")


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
    reason = forms.CharField(max_length=200)

    def clean(self) -> None:
        sides = FURTHER_DIE.get(self.cleaned_data.get("result", ""))
        if sides and not 1 <= (self.cleaned_data.get("die") or 0) <= sides:
            self.add_error("die", f"This result needs the roll of a D{sides}.")


@admin.register(Knight)
class KnightAdmin(LeagueAdmin):
    """The knights of approved rosters. An organiser may mend a name; all else changes through play."""

    place_in_menu, icon = 30, "swords"
    team_path = "team"
    organiser_pages = ("injure",)
    list_display = ("name", "team", "type", "condition", "xp_now")
    list_filter = ("status", ("team", admin.RelatedOnlyFieldListFilter))
    list_select_related = ("team",)
    search_fields = ("name", "team__name")
    readonly_fields = ("team", "role_now", "condition", "profile", "as_submitted", "xp_now", "games", "has")
    fields = ("name", "type", *readonly_fields)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Knight]:
        return super().get_queryset(request).filter(team__status=RosterStatus.APPROVED)

    def has_change_permission(self, request: HttpRequest, obj: Knight | None = None) -> bool:
        return is_organiser(request.user)

    def condition(self, knight: Knight) -> str:
        return knight.state

    def profile(self, knight: Knight) -> str:
        return ", ".join(f"{name} {value}" for name, value in knight.shown_profile.items())

    def as_submitted(self, knight: Knight) -> str:
        return ", ".join(f"{name} {value}" for name, value in knight.typed.items())

    @admin.display(description="Skills and equipment")
    def has(self, knight: Knight) -> str:
        return ", ".join([*knight.skills_now, *knight.equipment_now])

    def page_context(self, request: HttpRequest, obj: Knight) -> dict[str, Any]:
        may_injure = is_organiser(request.user) and obj.status == KnightStatus.ACTIVE
        return {"links": [Link("Enter an injury", admin_url(obj, "injure"))] * may_injure}

    def save_model(self, request: HttpRequest, obj: Knight, form: Any, change: bool) -> None:
        with changing(obj.team_id):
            obj.save(update_fields=form.changed_data)

    def injure(self, request: HttpRequest, knight: Knight) -> HttpResponse:
        def act(data: dict[str, Any]) -> None:
            harm = settled(by_result(data["result"]), data["die"], knight.conditions)
            enter_injury(knight=knight, harm=harm, reason=data["reason"], by=acting_user(request))

        return self.form_page(
            request,
            knight,
            title="Enter an injury",
            intro=f"For an injury to {knight} that was rolled on the table. Enter a ransom in the treasury.",
            form=InjuryForm(posted(request)),
            button="Save",
            act=act,
            done="The injury is entered.",
        )
