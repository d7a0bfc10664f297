"""Where the organiser gives a game its own points, and a team a bonus or a penalty."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from league.admin.base import LeagueAdmin, Link, RelatedFilter, acting_user, admin_url
from league.admin.forms import ReasonForm, dress, refusals_on
from league.admin.views import AdminFormView
from league.models import Entry
from league.models.users import is_organiser
from league.words import worded_lazy
from matches.models import Bonus, GamePoints
from matches.standings import points
from matches.standings.counting import Scale


class GamePointsForm(forms.ModelForm[GamePoints]):
    @property
    def points(self) -> dict[str, int | None]:
        return {outcome: self.cleaned_data[outcome] for outcome in Scale._fields}

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            with refusals_on(self):
                points.check_game_points(self.points)


@admin.register(GamePoints)
class GamePointsAdmin(LeagueAdmin):
    organisers_add = organisers_change = organisers_delete = True
    form = GamePointsForm
    fields = ("season", "game", *Scale._fields)
    list_display = ("game", "season", *Scale._fields)
    list_filter = (("season", RelatedFilter),)

    def get_readonly_fields(self, request: HttpRequest, obj: GamePoints | None = None) -> tuple[str, ...]:
        return ("season", "game") if obj else ()

    def page_context(self, request: HttpRequest, obj: GamePoints | None) -> dict[str, Any]:
        return {"notice": "An outcome left empty earns the season's points. Past results are counted again."}

    def save_model(self, request: HttpRequest, obj: GamePoints, form: GamePointsForm, change: bool) -> None:
        by = acting_user(request)
        obj.pk = points.set_game_points(season=obj.season, game=obj.game, points=form.points, by=by).pk

    def delete_model(self, request: HttpRequest, obj: GamePoints) -> None:
        points.clear_game_points(season=obj.season, game=obj.game, by=acting_user(request))


class BonusForm(forms.ModelForm[Bonus]):
    entry = forms.ModelChoiceField(
        Entry.objects.select_related("team", "season").order_by("-season_id", "team__name"),
        label=worded_lazy("Team"),
    )
    points = forms.IntegerField(help_text="Use a minus for a penalty.")
    reason = forms.CharField(max_length=200, help_text="Everyone who sees the table can read it.")
    round = forms.IntegerField(
        min_value=0, required=False, help_text="If empty, the latest in which a game has been played."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        dress(self)

    @property
    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "season": data["entry"].season,
            **{name: data[name] for name in ("points", "reason", "round")},
        }

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            with refusals_on(self):
                points.check_bonus(**self.terms)


class UndoBonusView(AdminFormView[Bonus]):
    form_class = ReasonForm
    title, button = "Undo a bonus or penalty", "Undo"
    intro = "“{object}” will leave the table, and will stay in the list."
    success_message = "It is undone."

    def save(self, form: ReasonForm) -> None:
        points.undo_bonus(bonus=self.object, by=self.user, **form.cleaned_data)


@admin.register(Bonus)
class BonusAdmin(LeagueAdmin):
    team_paths = ("entry__team",)
    form = BonusForm
    ordering = ("-id",)
    organisers_add = True
    list_display = ("entry", "points", "reason", "round", "stands")
    list_filter = (("entry__season", RelatedFilter),)
    list_select_related = ("entry__team", "entry__season")
    search_fields = ("entry__team__name", "reason")
    object_views = {"undo": UndoBonusView}

    @admin.display(boolean=True)
    def stands(self, bonus: Bonus) -> bool:
        return not bonus.void

    def get_fields(self, request: HttpRequest, obj: Bonus | None = None) -> tuple[str, ...]:
        fields = ("entry", "points", "reason", "round")
        if obj and obj.void:
            return (*fields, "by", "at", "voided_because", "voided_by", "voided_at")
        return (*fields, "by", "at") if obj else fields

    def get_readonly_fields(self, request: HttpRequest, obj: Bonus | None = None) -> tuple[str, ...]:
        return self.get_fields(request, obj) if obj else ()

    def get_form(self, request: HttpRequest, obj: Bonus | None = None, **kwargs: Any) -> Any:
        """A row that is only read needs no list of every team."""
        return super().get_form(request, obj, **kwargs, **({"form": forms.ModelForm} if obj else {}))

    def page_context(self, request: HttpRequest, obj: Bonus | None) -> dict[str, Any]:
        if obj and obj.void:
            return {"notice": "This was undone, and no longer counts."}
        return {"links": [Link("Undo", admin_url(obj, "undo"))]} if obj and is_organiser(request.user) else {}

    def save_model(self, request: HttpRequest, obj: Bonus, form: BonusForm, change: bool) -> None:
        obj.pk = points.give_bonus(team=obj.entry.team, by=acting_user(request), **form.terms).pk
