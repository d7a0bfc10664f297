"""The forms of a post-battle sequence that are not deals."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms

from league.admin.forms import NamesField, amount
from league.campaign.deals import FreeEntry
from league.errors import LeagueError
from league.models.knights import ON_ROSTER
from matches.models import Step
from matches.post_battle import chosen, reported
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Task, how
from matches.post_battle.totals import Totals, possible_harms, untouched
from rules.campaign.advances import group_of
from rules.campaign.income import WYRDSTONE
from rules.campaign.injuries import SERIOUS_INJURY
from rules.campaign.kept import SUMMED
from rules.engine.prompts import Choice, Roll
from rules.knights import Role

MOST_XP = MOST_FOUND = 99


@dataclass(frozen=True)
class Question:
    """A task as its card shows it."""

    task: Task
    prompt: Roll | Choice

    @property
    def so_far(self) -> str:
        return how(self.task.step)

    @property
    def dice(self) -> str:
        roll = self.prompt
        if roll.question == SERIOUS_INJURY:
            return "D66, the tens first"
        if roll.question in SUMMED:
            return "2D6, the total"
        return f"{roll.count}D{roll.sides}" if isinstance(roll, Roll) else ""

    @property
    def example(self) -> str:
        if self.prompt.question in SUMMED:
            return "7"
        return " ".join("3142536"[at % 7] for at in range(getattr(self.prompt, "count", 0)))

    @property
    def options(self) -> list[tuple[str, str]]:
        return [(str(option), self.task.label(option)) for option in getattr(self.prompt, "options", ())]

    def read(self, data: Any) -> Any:
        """What was sent, as the prompt takes it, or None for the server to roll."""
        if isinstance(self.prompt, Choice):
            text = " ".join(data.get("choice", "").split())
            return next((option for option in self.prompt.options if str(option) == text), text)
        if "roll" in data:
            return None
        typed = data.get("dice", "")
        summed = self.prompt.question in SUMMED
        if not re.fullmatch(r"[0-9\s,.;+/-]{1,200}", typed):
            raise LeagueError(
                f"Type {'the total' if summed else 'what each die shows'}, such as {self.example}."
            )
        numbers = re.findall("[0-9]+", typed)
        # Two dice typed with no space, such as 34, are no total.
        if summed and len(numbers) == 1 and not (len(numbers[0]) == 2 and int(numbers[0]) > 12):
            return int(numbers[0])
        return [int(face) for face in re.findall("[0-9]", typed)]


class TotalsForm(forms.Form):
    """It offers only what is still open."""

    def __init__(self, data: Any, *, scene: Scene, side: int) -> None:
        super().__init__(data)
        self.layout: dict[str, list[str]] = {}
        self.battle = scene.game.post_battle
        for task in untouched(reported.injury_tasks(scene, side)):
            self._add_casualty(task)
        self._add_knights(scene, side)
        if untouched(reported.exploration_tasks(scene, side)):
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
        now, battle_report = scene.knights(side), scene.battle_report
        earned = (
            reported.earned_xp(scene, battle_report, side)
            if battle_report and side in battle_report.fighting
            else {}
        )
        extra = dict((scene.step(side, Step.Kind.EXPERIENCE).outcome or {}).get("value", ()))
        self.groups: dict[object, list[int]] = {}
        for knight in scene.went_in(side):
            if now[knight.number].status in ON_ROSTER and now[knight.number].gains_xp:
                self.groups.setdefault(group_of(knight), []).append(knight.number)
        for first, *rest in self.groups.values():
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
            xp={
                number: gains[group[0]]
                for group in self.groups.values()
                if group[0] in gains
                for number in group
            },
            advances=self._by_number("advances"),
            found=data.get("found"),
            sold=data.get("sold"),
            upkeep=self._by_number("upkeep"),
            entry=entry if gold or entry.items else None,
            finish=data.get("finish", False),
        )
