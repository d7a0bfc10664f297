"""A coach's standing orders in one game."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import Http404

from league.admin.forms import option_field
from league.admin.views import AdminFormView
from league.models import KnightStatus, Team
from league.rosters.approval import set_orders
from league.words import worded
from rules.engine.game import Game
from rules.engine.lineups import Orders
from rules.registry import GAMES

RESERVES = 2
RESERVES_IN_A_TEAM_GAME = 1


@dataclass(frozen=True)
class Slot:
    position: str
    reserve: bool


def most_places(team: Team, game: Game) -> Counter[str]:
    """How many the team may have to field in each position, by any options in its season's programme."""
    places = Counter(game.places(game.read_options({}), 2).positions)
    for step in team.season.programme.filter(game=game.key):
        places |= Counter(game.places(game.read_options(step.options), 2).positions)
    return places


class OrdersForm(forms.Form):
    def __init__(self, data: Any, *, team: Team, game: Game) -> None:
        super().__init__(data)
        self.game = game
        self.slots: dict[str, Slot] = {}
        stored = team.orders.filter(game=game.key).first()
        knights = team.knights.filter(status=KnightStatus.ACTIVE).with_round()
        choices = [
            ("", "The best available"),
            *((k.number, f"{k.label} ({k.state.lower()})") for k in knights),
        ]
        places = most_places(team, game)
        for position, count in places.items():
            picked = [number for number, wanted in (stored.picks if stored else ()) if wanted == position]
            for at in range(count + (RESERVES if len(places) == 1 else RESERVES_IN_A_TEAM_GAME)):
                name = f"{position}_{at + 1}"
                place = str(at + 1) if count > 1 else ""
                if at >= count:
                    place = f"reserve {at - count + 1}"
                self.slots[name] = Slot(position, reserve=at >= count)
                self.fields[name] = forms.TypedChoiceField(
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
        named: set[tuple[int, str]] = set()
        vacant = set()
        for name, slot in self.slots.items():
            number = self.cleaned_data.get(name)
            if not number:
                vacant |= set() if slot.reserve else {slot.position}
                continue
            # A knight may start in one position and be the reserve for another.
            claims = {(number, slot.position)} | (set() if slot.reserve else {(number, "")})
            if claims & named:
                self.add_error(name, worded("This knight is named above already."))
            elif slot.reserve and slot.position in vacant:
                self.add_error(name, "Name every first choice above before you name a reserve.")
            named |= claims

    @property
    def orders(self) -> Orders:
        data = self.cleaned_data
        # Every first choice comes before any reserve, so that nobody is taken from his own position.
        slots = sorted(self.slots.items(), key=lambda item: item[1].reserve)
        picks = [(data[name], slot.position) for name, slot in slots if data[name]]
        return Orders(picks, {option.name: data[option.name] for option in self.game.orders})


class OrdersView(AdminFormView[Team]):
    organisers_only = False
    title = "{view.game.name}: line-up"
    intro = "Your choices play if fit when the match starts. The best of the rest fill any gap."
    success_message = "The orders for {view.game.name} are saved."

    def check(self) -> None:
        game = GAMES.get(self.request.GET.get("game", ""))
        if game is None or game.post_battle or not self.object.approved:
            raise Http404
        self.game = game

    def get_form(self, form_class: Any = None) -> OrdersForm:
        return OrdersForm(self.data, team=self.object, game=self.game)

    def save(self, form: OrdersForm) -> None:
        set_orders(team=self.object, game=self.game.key, orders=form.orders)
