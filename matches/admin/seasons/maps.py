"""The pages on which an organiser makes a season's map, changes it, and groups the teams into factions."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.admin.base import Link, admin_url
from league.admin.forms import ReasonForm
from league.admin.pictures import PictureField, PictureFormView
from league.admin.views import AdminFormView
from league.campaign import maps
from league.campaign.city.names import FEWEST_DISTRICTS, MOST_DISTRICTS
from league.errors import LeagueError
from league.models import Cause, Claim, LogLine, Season, Team, Territory
from league.models.teams import LONGEST_FACTION
from league.pictures.decoding import MAP
from league.words import played, worded
from matches.results.conquests import give_territory
from matches.standings.factions import set_factions
from matches.standings.map_view import MapView

TIEBREAKER = "territories"
GRANTS_SHOWN = 10


def map_links(season: Season) -> list[Link]:
    """For the season's page. Only a battle can be for a territory."""
    links = [Link("Factions", admin_url(season, "factions"))]
    if season.has_map or any(game.post_battle for game in played().games):
        links.insert(0, Link("The map" if season.has_map else "Add a map", admin_url(season, "map")))
    return links


class CityForm(forms.Form):
    districts = forms.IntegerField(
        min_value=FEWEST_DISTRICTS,
        max_value=MOST_DISTRICTS,
        help_text=f"From {FEWEST_DISTRICTS} to {MOST_DISTRICTS}.",
    )


class MapRulesForm(forms.ModelForm[Season]):
    breaks_ties = forms.BooleanField(label="Territories held are the first tie-breaker", required=False)

    class Meta:
        model = Season
        fields = ("adjacent_only", "points_territory")


class OnMapView(AdminFormView[Season]):
    def get_back_url(self) -> str:
        return admin_url(self.object, "map" if self.object.has_map else "change")


class DrawCityView(OnMapView):
    title, button = "A map for {object}", "Draw a ruined city"
    success_message = "The city is drawn."
    template_name = "admin/map_links.html"

    def get_intro(self) -> str:
        if self.object.has_map:
            return "The new city takes the place of the present map, and of all its territories."
        return "Tiltyard draws a city, and names its districts. Each is a territory, with a modest benefit."

    def get_form(self, form_class: Any = None) -> CityForm:
        self.extra_context = {
            "links": [Link("Use a picture of your own", admin_url(self.object, "map_picture"))]
        }
        form = CityForm(self.data, initial={"districts": maps.usual_size(self.object)})
        territories = list(self.object.territories.values_list("pk"))
        vars(form).update(suggested=["districts"], watched={"The map has changed.": territories})
        return form

    def get_success_url(self) -> str:
        return admin_url(self.object, "map")

    def save(self, form: CityForm) -> None:
        maps.draw_map(season=self.object, by=self.user, **form.cleaned_data)


class MapPageView(AdminFormView[Season]):
    title, success_message = "The map of {object}", "The map's rules are saved."
    template_name = "admin/map.html"

    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().post(request) if self.object.has_map else redirect(admin_url(self.object, "draw_city"))

    get = post

    def get_form(self, form_class: Any = None) -> MapRulesForm:
        initial = {"breaks_ties": self.object.tiebreakers[:1] == [TIEBREAKER]}
        return MapRulesForm(self.data, instance=Season.objects.get(pk=self.object.pk), initial=initial)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        season, view = self.object, MapView(self.object)
        pages = (
            {}
            if view.ground.digest
            else {"territory": "Add a territory", "map_picture": "Replace the picture"}
        )
        if not maps.in_play([territory for territory, _ in view.territories]):
            pages |= {"draw_city": "Draw another city" if view.ground.digest else "Draw a city instead"}
            pages.setdefault("map_picture", "Use a picture of your own")
            pages["remove_map"] = "Remove the map"
        links = [Link(text, admin_url(season, page)) for page, text in pages.items()]
        links.append(Link("See it on the site", reverse("season-map", args=[season.slug])))
        claims = Claim.objects.standing().filter(territory__season=season, cause__kind=Cause.Kind.ENTRY)
        grants = LogLine.objects.filter(cause__in=claims.values("cause")).order_by("-pk")[:GRANTS_SHOWN]
        return super().get_context_data(**kwargs, map=view, links=links, grants=grants)

    def get_success_url(self) -> str:
        return self.request.path

    def save(self, form: MapRulesForm) -> None:
        season, changed = form.instance, [name for name in form.changed_data if name != "breaks_ties"]
        if "breaks_ties" in form.changed_data:
            others = [key for key in season.tiebreakers if key != TIEBREAKER]
            season.tiebreakers = [TIEBREAKER, *others] if form.cleaned_data["breaks_ties"] else others
            changed.append("tiebreakers")
        season.save(update_fields=changed)


class MapPictureForm(forms.Form):
    picture = PictureField(longest=MAP, help_text="A photograph or a scan of any map.")


class MapPictureView(PictureFormView[Season], OnMapView):
    form_class = MapPictureForm
    title, button = "A picture as the map", "Use this picture"
    intro = (
        "You then put the territories on it. Those on an earlier picture stay, and those of a drawn city go."
    )
    success_message = "The picture is the map."

    def get_success_url(self) -> str:
        placed = Territory.objects.filter(season=self.object).exists()
        return admin_url(self.object, "map" if placed else "territory")

    def save(self, form: MapPictureForm) -> None:
        maps.use_picture(season=self.object, decoded=form.cleaned_data["picture"], by=self.user)


class RemoveMapView(OnMapView):
    title = button = "Remove the map"
    intro, success_message = "Its territories go with it.", "The map is removed."

    def get_success_url(self) -> str:
        return admin_url(self.object)

    def save(self, form: Any) -> None:
        maps.remove_map(season=self.object, by=self.user)


class TerritoryView(OnMapView):
    """`territory` is the one that the address names."""

    territory: Territory

    def check(self) -> None:
        wanted = self.request.GET.get("territory")
        found = next((each for each in self.object.territories.all() if str(each.pk) == wanted), None)
        if found is None:
            raise LeagueError("That territory is not on the map.")
        self.territory = found


class TerritoryForm(forms.ModelForm[Territory]):
    class Meta:
        model = Territory
        fields = ("name", "x", "y", "neighbours", *Territory.TERMS[1:])
        widgets = {"neighbours": forms.CheckboxSelectMultiple}

    def __init__(self, data: Any, *, territory: Territory) -> None:
        super().__init__(data, instance=territory)
        neighbours: Any = self.fields["neighbours"]
        neighbours.queryset = territory.season.territories.exclude(pk=territory.pk or 0)
        if not neighbours.queryset:
            del self.fields["neighbours"]


class EditTerritoryView(TerritoryView):
    """With none named, it adds one."""

    template_name = "admin/territory.html"
    intro = "Tap the map to place it. Its benefits count from the next battle."
    success_message = "{view.territory} is saved."

    def check(self) -> None:
        if not self.object.has_map:
            raise LeagueError("This season has no map.")
        self.territory = Territory(season=self.object)
        if "territory" in self.request.GET:
            super().check()

    def get_title(self) -> str:
        return "Edit a territory" if "territory" in self.request.GET else "Add a territory"

    def get_form(self, form_class: Any = None) -> TerritoryForm:
        self.extra_context = {"map": MapView(self.object), "territory": self.territory}
        return TerritoryForm(self.data, territory=self.territory)

    def get_success_url(self) -> str:
        return self.request.path if "another" in self.data else self.get_back_url()

    def save(self, form: TerritoryForm) -> None:
        values = dict(form.cleaned_data)
        neighbours = list(values.pop("neighbours", ()))
        maps.save_territory(
            season=self.object, pk=self.territory.pk, values=values, neighbours=neighbours, by=self.user
        )


class RemoveTerritoryView(TerritoryView):
    title, button = "Remove {view.territory}", "Remove it"
    success_message = "{view.territory} is removed."

    def save(self, form: Any) -> None:
        maps.remove_territory(territory=self.territory, by=self.user)


class GiveTerritoryView(TerritoryView):
    title, success_message = "Give or take {view.territory}", "{view.territory} has changed hands."
    intro = "Its benefits count from its holder's next battle. The reason is for the log and the chronicle."

    def get_form(self, form_class: Any = None) -> ReasonForm:
        form = ReasonForm(self.data, initial={"team": self.territory.holder})
        teams = Team.objects.filter(entries__season=self.object, entries__left=False)
        form.fields["team"] = forms.ModelChoiceField(
            teams, label="Held by", required=False, empty_label="Nobody"
        )
        form.order_fields(["team"])
        return form

    def save(self, form: ReasonForm) -> None:
        give_territory(territory=self.territory, by=self.user, **form.cleaned_data)


class FactionsView(AdminFormView[Season]):
    title, success_message = "The factions of {object}", "The factions are saved."
    template_name = "admin/factions.html"

    def get_intro(self) -> str:
        return worded(
            "Teams with the same name here are a faction. Leave it empty for a team that is in none."
        )

    def get_form(self, form_class: Any = None) -> forms.Form:
        form, entries = (
            forms.Form(self.data),
            self.object.entries.select_related("team").order_by("team__name"),
        )
        self.teams = {f"team_{entry.team_id}": entry.team for entry in entries}
        for name, entry in zip(self.teams, entries, strict=True):
            widget = forms.TextInput({"list": "factions", "autocomplete": "off"})
            form.fields[name] = forms.CharField(
                label=entry.team.name,
                initial=entry.faction,
                max_length=LONGEST_FACTION,
                required=False,
                widget=widget,
            )
        self.extra_context = {"factions": sorted({entry.faction for entry in entries} - {""})}
        return form

    def save(self, form: forms.Form) -> None:
        factions = {team: form.cleaned_data[name] for name, team in self.teams.items() if name in self.data}
        set_factions(season=self.object, factions=factions, by=self.user)


MAP_VIEWS = {
    "map": MapPageView,
    "draw_city": DrawCityView,
    "map_picture": MapPictureView,
    "remove_map": RemoveMapView,
    "territory": EditTerritoryView,
    "remove_territory": RemoveTerritoryView,
    "give_territory": GiveTerritoryView,
    "factions": FactionsView,
}
