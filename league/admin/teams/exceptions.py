"""The page on which an organiser allows the rules that an approved team breaks (W6)."""

from django import forms

from league.admin.views import AdminFormView
from league.errors import LeagueError
from league.models import Team
from league.rosters.legality import MENDED, allow_exceptions, problems_of


class ExceptionsView(AdminFormView[Team]):
    template_name = "admin/catalogue_page.html"
    title, button = "Make exceptions for {object}", "Allow them"
    intro = "The roster does not change, but the rules that you tick are no longer shown as broken."
    success_message = "The exceptions are made."

    def check(self) -> None:
        self.problems = problems_of(self.object) if self.object.approved else []
        if not self.problems:
            raise LeagueError(f"{self.object} has no approved roster that breaks a rule.")

    def get_form(self, form_class: type[forms.Form] | None = None) -> forms.Form:
        form = forms.Form(self.data)
        form.fields["keys"] = forms.MultipleChoiceField(
            label="Broken rules",
            choices=[(problem.key, problem.message) for problem in self.problems],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": MENDED},
        )
        return form

    def save(self, form: forms.Form) -> None:
        allow_exceptions(team=self.object, by=self.user, **form.cleaned_data)
