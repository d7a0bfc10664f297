from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url, posted
from league.admin.knights.forms import DrinkForm, InjuryForm, ScoresForm
from league.campaign.injuries import enter_drink, enter_injury
from league.ledger.amendments import keep_mended
from league.ledger.totals import changing
from league.models import Knight, KnightStatus, RosterStatus
from league.models.users import is_organiser
from rules.campaign import d20
from rules.campaign.injuries import by_result, settled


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
        with changing(obj.team_id) as (team,):
            mended = {name: getattr(obj, name) for name in ("name", "type") if name in form.changed_data}
            keep_mended(team=team, knight=obj, mended=mended, by=acting_user(request))
            obj.save(update_fields=["name", "type", "scores"])

    def injure(self, request: HttpRequest, knight: Knight) -> HttpResponse:
        def act(data: dict[str, Any]) -> None:
            harm = settled(by_result(data.pop("result")), data.pop("die"), knight.conditions)
            enter_injury(knight=knight, harm=harm, by=acting_user(request), **data)

        return self.form_page(
            request,
            knight,
            title="Enter an injury",
            intro=f"For an injury to {knight} outside any reported game.",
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
            form=DrinkForm(posted(request), knight=knight),
            button="Save",
            act=lambda data: enter_drink(knight=knight, by=acting_user(request), **data),
            done="The drink is entered.",
        )
