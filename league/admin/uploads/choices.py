"""What a preview asks about a file: its list, its unknown columns and its misspellings."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from django import forms
from django.utils.text import Truncator

from league.admin.forms import dress
from league.admin.stale import digest
from league.models import Team
from league.rosters.files import Draft, Reading
from league.rosters.files.drafts import QuestionError
from league.rosters.files.readings import reading_of
from league.rosters.files.spelling import Misspelling, misspellings
from league.rosters.files.warbands import label_of, likeliest, list_for, with_team_name
from league.rosters.files.writing import HEADINGS
from league.sheets.cells import quoted, tidy
from rules.catalogue.lists import Catalogue, WarbandList

MEANINGS = [("", "Not used"), *HEADINGS.items(), ("status", "Status (dead, retired…)")]
MOST_COLUMNS = 30
LONGEST_SAMPLE = 20


class ChoicesForm(forms.Form):
    """Never bound: an answer that no longer fits the others gives way to the usual one."""

    def __init__(
        self, answers: Mapping[str, Any], draft: Draft, catalogue: Catalogue, team: Team | None
    ) -> None:
        super().__init__()
        self.answers = answers
        self.question: QuestionError | None = None
        self.draft = with_team_name(self._ask_columns(draft), catalogue)
        self.army = self._ask_list(catalogue, team)
        self.spellings = self._ask_spellings(self.army) if self.army else {}
        dress(self)

    def _ask(self, name: str, label: str, choices: list[tuple[str, str]], usual: str = "") -> str:
        answer: str = self.answers[name] if self.answers.get(name) in dict(choices) else usual
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False, initial=answer)
        return answer

    def _ask_columns(self, draft: Draft) -> Draft:
        meanings = {}
        for heading, cell in islice(draft.unknown_columns().items(), MOST_COLUMNS):
            label = f"{quoted(heading)}, such as {Truncator(cell).chars(LONGEST_SAMPLE)}"
            if meaning := self._ask(f"column_{digest(heading)}", label, MEANINGS):
                meanings[heading] = meaning
        return draft.with_columns(meanings) if meanings else draft

    def _ask_list(self, catalogue: Catalogue, team: Team | None) -> WarbandList | None:
        own = team.warband if team else ""
        if team and team.approved and (own or not self.draft.needs_list):
            return list_for(self.draft, catalogue, own, fixed=True)
        usual = None
        try:
            army = list_for(self.draft, catalogue, own)
            usual = army.warband if army else likeliest(self.draft, catalogue)
        except QuestionError as error:
            self.question = error
        warbands = sorted(catalogue.warbands(), key=lambda warband: warband.name)
        choices = [("", "None (as typed)"), *((warband.key, label_of(warband)) for warband in warbands)]
        return catalogue.find(self._ask("warband", "Warband list", choices, usual.key if usual else ""))

    def _ask_spellings(self, army: WarbandList) -> dict[Misspelling, str]:
        spellings = {}
        for each, names in misspellings(self.draft, army).items():
            choices = [("", "Keep as typed"), *((name, name) for name in names)]
            if name := self._ask(f"spelling_{digest(tuple(each))}", quoted(tidy(each.typed)), choices):
                spellings[each] = name
        return spellings

    def read(self) -> Reading:
        # A file that has every profile can do without the list that it names wrongly, once its coach says so.
        if self.question and self.army is None and (self.draft.needs_list or "warband" not in self.answers):
            raise self.question
        return reading_of(self.draft, self.army, self.spellings)

    @property
    def stamp(self) -> str:
        return digest([(name, field.initial) for name, field in self.fields.items()])

    @property
    def columns(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column_")]

    @property
    def misspelt(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("spelling_")]
