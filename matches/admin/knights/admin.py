from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url
from league.admin.teams.tales import TaleView
from league.admin.views import AdminFormView
from league.ledger.amendments import keep_mended
from league.ledger.rebuilding import rebuilding
from league.models import Knight, KnightStatus, RosterStatus
from league.models.users import is_organiser
from league.rosters.playable import playable_card
from league.words import played
from matches.admin.knights.forms import DrinkForm, InjuryForm, ScoresForm
from matches.corrections.entries import enter_drink, enter_injury
from rules.campaign import d20
from rules.campaign.injuries import by_result, settled


class InjuryView(AdminFormView[Knight]):
    form_class, object_kwarg = InjuryForm, "knight"
    title, intro = "Enter an injury", "For an injury to {object} outside any reported game."
    success_message = "The injury is entered."

    def save(self, form: InjuryForm) -> None:
        data = form.cleaned_data
        harm = settled(by_result(data.pop("result")), data.pop("die"), self.object.conditions)
        enter_injury(knight=self.object, harm=harm, by=self.user, **data)


class DrinkView(AdminFormView[Knight]):
    form_class, object_kwarg = DrinkForm, "knight"
    title = "Enter a drink"
    intro = "The sobriety that {object} left a slam on the table with. It wears off round by round."
    success_message = "The drink is entered."

    def save(self, form: DrinkForm) -> None:
        enter_drink(knight=self.object, by=self.user, **form.cleaned_data)


@admin.register(Knight)
class KnightAdmin(LeagueAdmin):
    """The knights of approved rosters. An organiser may mend a name or set a d20 score."""

    team_paths = ("team",)
    organisers_change = True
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
    change_form_template = "admin/knight_form.html"
    object_views = {"injure": InjuryView, "drink": DrinkView, "tale": TaleView}

    def get_fieldsets(self, request: HttpRequest, obj: Knight | None = None) -> list[Any]:
        used = {"sobriety": played().drinking, "d20_scores": played().d20}
        shown = [name for name in self.readonly_fields if used.get(name, True)]
        main = (None, {"fields": ("name", "type", *shown)})
        if not is_organiser(request.user) or not played().d20:
            return [main]
        overrides = {"fields": d20.Scores._fields, "description": "Leave empty for those of the profile."}
        return [main, ("Override the d20 scores", {**overrides, "classes": ("collapse",)})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Knight]:
        knights: Any = super().get_queryset(request)
        approved: QuerySet[Knight] = knights.filter(team__status=RosterStatus.APPROVED).with_round()
        return approved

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
        pages = {"tale": "Photograph and tale"}
        if is_organiser(request.user) and obj.status == KnightStatus.ACTIVE:
            pages["injure"] = "Enter an injury"
            if played().drinking:
                pages["drink"] = "Enter a drink"
        links = [Link(text, admin_url(obj, page)) for page, text in pages.items()]
        return {"knight": obj, "play_card": playable_card(obj), "links": links}

    def save_model(self, request: HttpRequest, obj: Knight, form: Any, change: bool) -> None:
        if played().d20:
            obj.scores = {name: score for name in d20.Scores._fields if (score := form.cleaned_data[name])}
        with rebuilding(obj.team_id) as (team,):
            mended = {name: getattr(obj, name) for name in ("name", "type") if name in form.changed_data}
            keep_mended(team=team, knight=obj, mended=mended, by=acting_user(request))
            obj.save(update_fields=["name", "type", "scores"])
