"""The forms that open a live match."""

from typing import Any

from django import forms

from league.admin.forms import option_field
from league.models import Team, User
from league.words import worded
from matches.live.challenges import play_fixture, play_friendly, play_open_game
from matches.live.pastimes import last_company, likely_rivals, start_pastime, widest_options
from matches.models import Fixture, LiveMatch
from rules.engine.game import Game

PLACES = {"online": "Online", "table": "At the table, with real dice. This phone keeps the score."}
PLAYERS = {"coach": "Their own coach, if they have one", "bot": "The bot"}


class FixtureForm(forms.Form):
    where = forms.ChoiceField(choices=PLACES, initial="online", widget=forms.RadioSelect)

    def open(self, fixture: Fixture, by: User) -> LiveMatch:
        return play_fixture(fixture=fixture, by=by, at_table=self.cleaned_data["where"] == "table")


def _label(team: Team) -> str:
    return f"{team} ({'NPC' if team.npc else team.coach or 'no coach'})"


class TeamField(forms.ModelChoiceField[Team]):
    def label_from_instance(self, team: Team) -> str:
        return _label(team)


class ChallengeForm(forms.Form):
    def __init__(self, data: Any, team: Team, game: Game) -> None:
        super().__init__(data)
        self.team, self.game = team, game
        season = team.season
        others = season.teams.approved().exclude(pk=team.pk).select_related("coach").order_by("npc", "name")
        fields: dict[str, forms.Field] = {
            "against": TeamField(others, to_field_name="slug", empty_label=None)
        }
        if game.most_sides(widest_options(game)) > 2:
            fields["more"] = forms.ModelMultipleChoiceField(
                others, to_field_name="slug", required=False, label="And against", help_text="Any others."
            )
        fields["played_by"] = forms.ChoiceField(
            label="Who plays them", choices=PLAYERS, initial="coach", widget=forms.RadioSelect
        )
        fields["where"] = FixtureForm.base_fields["where"]
        if season.live_fixtures and game.key in season.table_games and season.rounds.open_now().exists():
            fields["counts"] = forms.BooleanField(
                label="It counts in the table",
                required=False,
                help_text=worded(
                    "As a game of open play, with the season's options and each team's own coach."
                ),
            )
        self.fields |= fields | {f"option_{option.name}": option_field(option) for option in game.options}

    def open(self, by: User) -> LiveMatch:
        data = self.cleaned_data
        others = list(dict.fromkeys([data["against"], *data.get("more", ())]))
        shared = {"teams": [self.team, *others], "game": self.game.key, "at_table": data["where"] == "table"}
        if data.get("counts"):
            return play_open_game(by=by, **shared)
        options = {option.name: data[f"option_{option.name}"] for option in self.game.options}
        return play_friendly(
            by=by, options=options, bots=others if data["played_by"] == "bot" else (), **shared
        )


class PastimeForm(forms.Form):
    """Each game is a button that sends it."""

    game = forms.CharField(error_messages={"required": "Tap a game."})

    def __init__(self, data: Any, team: Team) -> None:
        company = last_company(team)
        super().__init__(data, initial={"rivals": [each.slug for each in company]})
        self.team, self.rivals = team, {each.slug: each for each in likely_rivals(team, company)}
        self.fields["rivals"] = forms.MultipleChoiceField(
            choices=[(slug, _label(each)) for slug, each in self.rivals.items()],
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Tick who is playing with you, and then tap the game.",
                "invalid_choice": "One of those is no longer in the season. Tick them again.",
            },
        )

    def open(self, by: User) -> LiveMatch:
        rivals = [self.rivals[slug] for slug in self.cleaned_data["rivals"]]
        return start_pastime(teams=[self.team, *rivals], game=self.cleaned_data["game"], by=by)
