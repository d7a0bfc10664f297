"""The page of a season's house rules."""

from typing import Any

from django import forms

from league.admin.base import admin_url
from league.admin.catalogue.fields import EntryField, PickingForm, figure, ticks
from league.admin.views import AdminFormView
from league.models import Season
from league.rosters.catalogue.house_rules import (
    house_rules_in_words,
    set_house_rules,
    things_for_sale,
)
from league.rosters.files.warbands import label_of
from rules.campaign.limits import Limits
from rules.catalogue.entries import GRADES, Grade, Item
from rules.catalogue.house_rules import COMMON_WORDS, Common, HouseRules
from rules.catalogue.scenarios import CHOICE, LOWEST_CHOOSES, TOTALS, Scenarios, built_in_scenarios

BLANK_ROWS = 3
# Bonuses can take a roll of 2D6 past 12.
RAREST = 20


class HouseRulesForm(PickingForm):
    def __init__(self, data: Any, *, season: Season) -> None:
        catalogue = season.catalogue
        rules = self.rules = catalogue.house_rules
        warbands = {warband.key: label_of(warband) for warband in catalogue.warbands()}
        initial = {
            "common": [each.value for each in rules.common],
            "starting_gold": season.starting_gold,
            "grades": [each.value for each in rules.grades],
            "warbands": [key for key in rules.warbands if key in warbands],
            "banned": list(rules.banned),
        }
        super().__init__(data, entries=things_for_sale(catalogue), initial=initial)
        self.fields["common"] = ticks("Common house rules", COMMON_WORDS.items())
        self.fields["starting_gold"] = figure(
            "Starting gold",
            required=True,
            help_text=f"For a list that has the usual {Limits.starting_gold}. The others move by as much.",
        )
        self.fields["grades"] = ticks(
            "Warbands allowed", GRADES.items(), "With nothing ticked here or below, all are allowed."
        )
        self.fields["warbands"] = ticks("Allowed, whatever their grade", warbands.items())
        banned = ((name, name) for name in sorted(rules.banned))
        self.fields["banned"] = ticks("Banned", banned, "Untick one to allow it again.")
        self.add_figures("price", dict(sorted(rules.prices.items())))
        self.add_figures("rarity", dict(sorted(rules.rarities.items())), RAREST)
        for _ in range(BLANK_ROWS):
            self.add_blank_row(
                name=EntryField("Item or hired sword", self.entries),
                price=figure("Price"),
                rarity=figure("Rarity", most=RAREST),
                banned=forms.BooleanField(label="Ban it", required=False),
            )
        self._add_table(season.scenarios)

    def _add_table(self, scenarios: Scenarios) -> None:
        """An empty value keeps the usual entry, so the lowest rating's choice goes by its words."""
        choices = [LOWEST_CHOOSES, *(scenario.name for scenario in scenarios.all)]
        for total, usual in built_in_scenarios().table(2).items():
            changed = scenarios.changes.get(str(total))
            scenario = scenarios.find(changed or "")
            self.fields[f"scenario_{total}"] = forms.ChoiceField(
                label=f"On {total}",
                choices=[("", f"{usual or LOWEST_CHOOSES} (as usual)"), *zip(choices, choices, strict=True)],
                initial=LOWEST_CHOOSES if changed == CHOICE else scenario and scenario.name,
                required=False,
            )

    def clean(self) -> None:
        for field, (entry, price, rarity, banned) in self.filled_rows():
            if price is None and rarity is None and not banned:
                self.add_error(field, f"Give {entry.name} a price or a rarity, or ban it.")
            elif rarity is not None and not isinstance(entry, Item):
                self.add_error(field, f"{entry.name} is hired, and so has no rarity.")

    def house_rules(self) -> HouseRules:
        data = self.cleaned_data
        bans = set(data["banned"])
        prices = self.figures("price", self.rules.prices)
        rarities = self.figures("rarity", self.rules.rarities)
        for _, (entry, price, rarity, banned) in self.filled_rows():
            if price is not None:
                prices[entry.name] = price
            if rarity is not None:
                rarities[entry.name] = rarity
            if banned:
                bans.add(entry.name)
        table = {str(total): name for total in TOTALS if (name := data[f"scenario_{total}"])}
        return HouseRules(
            grades=tuple(each for each in Grade if each in data["grades"]),
            warbands=tuple(sorted(set(data["warbands"]))),
            banned=tuple(sorted(bans)),
            prices=prices,
            rarities=rarities,
            common=tuple(each for each in Common if each in data["common"]),
            scenario_table={
                total: CHOICE if name == LOWEST_CHOOSES else name for total, name in table.items()
            },
        )


class HouseRulesView(AdminFormView[Season]):
    form_class, object_kwarg = HouseRulesForm, "season"
    template_name = "admin/house_rules.html"
    title = "House rules of {object}"
    intro = "Tiltyard applies these, and the Rules tab lists them. A change alters nothing already bought."
    success_message = "The house rules are saved."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form = kwargs["form"]
        words = house_rules_in_words(self.object)
        rows = {"prices": form.fields_of("price"), "rarities": form.fields_of("rarity")}
        rows["scenario_table"] = form.fields_of("scenario")
        return super().get_context_data(**kwargs | rows, words=words, way_back="Back to the season")

    def save(self, form: HouseRulesForm) -> None:
        gold = form.cleaned_data["starting_gold"]
        set_house_rules(season=self.object, rules=form.house_rules(), starting_gold=gold, by=self.user)
        self.success_url = admin_url(self.object, "house_rules")
