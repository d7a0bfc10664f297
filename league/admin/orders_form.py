"""The form for a coach's standing orders in one game."""

from collections import Counter
from typing import Any

from django import forms

from league.admin.widgets import option_field
from league.models import KnightStatus, Team
from rules.engine.game import Game
from rules.engine.lineups import Orders

RESERVES = 2


class OrdersForm(forms.Form):
    def __init__(self, data: Any, *, team: Team, game: Game) -> None:
        super().__init__(data)
        self.game = game
        stored = team.orders.filter(game=game.key).first()
        knights = team.knights.filter(status=KnightStatus.ACTIVE)
        choices = [
            ("", "The best available"),
            *((k.number, f"{k.number}. {k.name} ({k.state})") for k in knights),
        ]
        places = Counter(game.places(game.read_options({}), 2).positions)
        self.positions = {}
        for position, count in places.items():
            picked = [number for number, wanted in (stored.picks if stored else ()) if wanted == position]
            for at in range(count + RESERVES):
                place = f"reserve {at - count + 1}" if at >= count else str(at + 1) * (count > 1)
                self.positions[f"{position}_{at + 1}"] = position
                self.fields[f"{position}_{at + 1}"] = forms.TypedChoiceField(
                    label=f"{position.capitalize()} {place}".strip(),
                    choices=choices,
                    coerce=int,
                    required=False,
                    initial=picked[at] if at < len(picked) else None,
                )
        for option in game.orders:
            self.fields[option.name] = option_field(option)
        self.initial.update(stored.settings if stored else {})

    def clean(self) -> None:
        seen = set()
        for name, position in self.positions.items():
            if number := self.cleaned_data.get(name):
                if (number, position) in seen:
                    self.add_error(name, "This knight is named above already.")
                seen.add((number, position))

    @property
    def orders(self) -> Orders:
        data = self.cleaned_data
        picks = [(data[name], position) for name, position in self.positions.items() if data[name]]
        return Orders(picks, {option.name: data[option.name] for option in self.game.orders})
