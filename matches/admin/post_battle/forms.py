"""The form for a whole sequence that was worked out on paper."""

from typing import Any

from django import forms

from league.admin.forms import NamesField, amount
from league.campaign.deals import FreeEntry
from matches.models import Step
from matches.post_battle import chosen, exploring
from matches.post_battle.injuries import injury_tasks
from matches.post_battle.reading import MOST_FOUND, MOST_XP, gaining_groups, reported_xp
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Task
from matches.post_battle.totals import Totals, possible_harms, rewards_open, untouched
from rules.campaign.income import WYRDSTONE
from rules.knights import Role


class TotalsForm(forms.Form):
    """It offers only what is still open."""

    def __init__(self, data: Any, *, scene: Scene, side: int) -> None:
        super().__init__(data)
        self.layout: dict[str, list[str]] = {}
        self.battle = scene.game.post_battle
        for task in untouched(injury_tasks(scene, side)):
            self._add_casualty(task)
        self._add_knights(scene, side)
        self.rewards = {
            f"paper_{task.step.kind}{task.step.number}": task for task in rewards_open(scene, side)
        }
        for name, task in self.rewards.items():
            done = forms.BooleanField(label=f"{task.title} is counted in these totals", required=False)
            self._add("Income", name, done)
        if untouched(exploring.exploration_tasks(scene, side)):
            self._add("Income", "found", amount("Shards found", 0, MOST_FOUND))
        if self.battle and scene.step(side, Step.Kind.SALE).basis is None:
            sold = amount("Shards sold", 0, len(WYRDSTONE))
            sold.help_text = "The price is the table's."
            self._add("Income", "sold", sold)
        for task in chosen.upkeep_tasks(scene, side):
            choices = [("", "Not yet"), (chosen.PAY, "Pay"), (chosen.LET_GO, "Let go")]
            self._add(
                "Income",
                f"upkeep_{task.step.number}",
                forms.ChoiceField(label=task.title, choices=choices, required=False),
            )
        if self.battle:
            gained = amount("Other gold gained", 0)
            self._add("Income", "gained", gained)
            self._add("Spending", "spent", amount("Gold spent", 0))
            self._add("Spending", "items", NamesField(label="Items for the stash"))
            self._add("Spending", "note", forms.CharField(label="On what", max_length=150, required=False))
            done = forms.BooleanField(
                label="Finish the sequence", required=False, help_text="Leave this off to recruit."
            )
            self._add("Spending", "finish", done)

    def _add(self, heading: str, name: str, field: forms.Field) -> None:
        self.layout.setdefault(heading, []).append(name)
        self.fields[name] = field

    def _add_casualty(self, task: Task) -> None:
        results = [(name, name) for name in possible_harms(task)]
        first = forms.ChoiceField(
            label=task.title, choices=[("", "Not rolled yet"), *results], required=False
        )
        self._add("Injuries", f"injury_{task.step.number}", first)
        if len(results) > 2:
            further = forms.MultipleChoiceField(
                label=f"{task.title} also suffers",
                choices=results,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self._add("Multiple injuries", f"further_{task.step.number}", further)

    def _add_knights(self, scene: Scene, side: int) -> None:
        now, earned = scene.knights(side), reported_xp(scene, side)
        extra = dict((scene.step(side, Step.Kind.EXPERIENCE).outcome or {}).get("value", ()))
        self.groups = gaining_groups(scene, side)
        for first, *rest in self.groups:
            name = f"{now[first].label} × {len(rest) + 1}" if rest else now[first].label
            if first in earned:
                gain = amount(f"{name}: XP gained", 0, MOST_XP)
                gain.initial = earned[first] + extra.get(first, 0)
                self._add("Experience", f"xp_{first}", gain)
            henchman = now[first].role_now == Role.HENCHMAN
            advances = NamesField(label=f"{name}: advances")
            advances.widget.attrs["placeholder"] = (
                "WS, or: hero, Dodge, WS" if henchman else "WS, Mighty Blow"
            )
            self._add("Experience", f"advances_{first}", advances)

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(heading, [self[name] for name in names]) for heading, names in self.layout.items()]

    def _by_number(self, kind: str) -> dict[int, Any]:
        named = ((name.partition("_"), value) for name, value in self.cleaned_data.items())
        return {
            int(parts[2]): value for parts, value in named if parts[0] == kind and value not in (None, "", [])
        }

    @property
    def totals(self) -> Totals:
        data, further = self.cleaned_data, self._by_number("further")
        injuries = {number: [first] for number, first in self._by_number("injury").items()}
        for number, names in further.items():
            injuries[number] = injuries.get(number, []) + names
        gains = self._by_number("xp")
        gold = (data.get("gained") or 0) - (data.get("spent") or 0)
        entry = FreeEntry(data.get("note") or "Post-battle totals", gold=gold, items=data.get("items", ()))
        return Totals(
            injuries=injuries,
            xp={number: gains[group[0]] for group in self.groups if group[0] in gains for number in group},
            advances=self._by_number("advances"),
            on_paper=[task.step.key for name, task in self.rewards.items() if data[name]],
            found=data.get("found"),
            sold=data.get("sold"),
            upkeep=self._by_number("upkeep"),
            entry=entry if gold or entry.items else None,
            finish=data.get("finish", False),
        )
