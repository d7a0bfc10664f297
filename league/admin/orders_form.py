"""The form for a coach's standing orders in one game."""

from collections import Counter
from typing import Any

from django import forms

from league.admin.widgets import option_field
from league.models import KnightStatus, Team
from rules.engine.game import Game
from rules.engine.lineups import Orders

RESERVES = 2
RESERVES_IN_A_TEAM_GAME = 1


class OrdersForm(forms.Form):
    def __init__(self, data: Any, *, team: Team, game: Game) -> None:
        super().__init__(data)
        self.game = game
        stored = team.orders.filter(game=game.key).first()
        knights = team.knights.filter(status=KnightStatus.ACTIVE).with_round()
        choices = [
            ("", "The best available"),
            *((k.number, f"{k.label} ({k.state.lower()})") for k in knights),
        ]
        places = Counter(game.places(game.read_options({}), 2).positions)
        self.positions = {}
        self.reserves = set()
        for position, count in places.items():
            picked = [number for number, wanted in (stored.picks if stored else ()) if wanted == position]
            for at in range(count + (RESERVES if len(places) == 1 else RESERVES_IN_A_TEAM_GAME)):
                place = f"reserve {at - count + 1}" if at >= count else str(at + 1) * (count > 1)
                self.positions[f"{position}_{at + 1}"] = position
                if at >= count:
                    self.reserves.add(f"{position}_{at + 1}")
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
        seen: set[tuple[int, str]] = set()
        for name, position in self.positions.items():
            if number := self.cleaned_data.get(name):
                # A knight may start in one position and be the reserve for another.
                claims = {(number, position)} | (set() if name in self.reserves else {(number, "")})
                if claims & seen:
                    self.add_error(name, "This knight is named above already.")
                seen |= claims

    @property
    def orders(self) -> Orders:
        data = self.cleaned_data
        # Every first choice comes before any reserve, so that nobody is taken from his own position.
        names = sorted(self.positions, key=lambda name: name in self.reserves)
        picks = [(data[name], self.positions[name]) for name in names if data[name]]
        return Orders(picks, {option.name: data[option.name] for option in self.game.orders})
