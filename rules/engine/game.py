"""What a game tells the engine about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine.commentary import Commentary
from rules.engine.dice import Dice
from rules.engine.feats import DeedKind, Leaderboard
from rules.engine.guide import Guide
from rules.engine.options import Option, Options, Value, read_options
from rules.engine.prompts import Choice, Play
from rules.engine.result import Result
from rules.engine.setup import Setup, State
from rules.errors import SetupError
from rules.knights import Knight, Roster

# A bot is given the game's own state, the choice that it must make, and dice of its own.
Bot = Callable[[Any, Choice, Dice], Any]


def random_bot(state: State, choice: Choice, dice: Dice) -> Any:
    """Any legal answer: the baseline for better bots, and the fuzzer."""
    return choice.sample(dice) if choice.sample else dice.pick(choice.options)


@dataclass(frozen=True)
class Places:
    """The positions that a side fills, the most important first, and the fewest it can play with."""

    positions: tuple[str, ...]
    fewest: int


@dataclass(frozen=True)
class Occasion:
    """What a season knows of a fixture. `to_war` is for a grudge match where feuds lead to war (C24)."""

    rosters: Sequence[Roster]
    to_war: bool
    simulated: bool


@dataclass(frozen=True)
class Game:
    """Raise `revision` whenever the same answers would give other prompts, events or results.

    `places` and `most_sides` take the options; `places` also takes the number of sides. `aptitude`
    ranks knights for a position. `orders` are the standing orders that a coach may give the bots.
    `cannot_simulate` gives the reason why some options need people, or None. `overrides` gives the
    options that an occasion forces. A game that `tells_tales` needs its knights' deeds and misfortunes.
    One with a `post_battle` sequence gives experience and exploration (C10, C11, C16) in place of a purse.
    One with a `stake` is played for that much of each side's gold (F15), and has no purse either.
    A `small` game fills ten minutes, and is in no season unless somebody picks it.
    Where `hero_rolls` is above 0, every casualty counts as a hero, and keeps the best of that many rolls.
    A game with a `guide` can be played live. `how_to_play` is five short lines that tell a newcomer what to
    do and what scores, and `terms` explains each abbreviation or term that the game's pages use.

    The rest is for a league's pages. `deeds` go from the weightiest, and the chronicle begins a round with
    one of the `openings`. `demo_rounds` gives its options by their place in the demo's programme.
    A season shows purses, drink, stations, d20 scores and the setting for war if one of its games uses them.
    """

    key: str
    name: str
    revision: int
    full_game: bool
    length_unit: str
    places: Callable[[Options, int], Places]
    aptitude: Callable[[Knight, str], float]
    start: Callable[[Setup], State]
    play: Callable[[Any], Play[Result]]
    bots: Mapping[str, Bot]
    commentary: Commentary
    guide: Guide | None = None
    how_to_play: tuple[str, ...] = ()
    terms: Mapping[str, str] = field(default_factory=dict)
    options: tuple[Option, ...] = ()
    orders: tuple[Option, ...] = ()
    most_sides: Callable[[Options], int] = lambda options: 2
    cannot_simulate: Callable[[Options], str | None] = lambda options: None
    overrides: Callable[[Occasion], Options] = lambda occasion: {}
    tells_tales: bool = False
    xp_for_winning: bool = False
    small: bool = False
    stake: Callable[[Options], int] | None = None
    post_battle: bool = False
    drinking: bool = False
    uses_station: bool = False
    uses_d20: bool = False
    goes_to_war: bool = False
    hero_rolls: Callable[[Options], int] = lambda options: 0
    deeds: tuple[DeedKind, ...] = ()
    leaderboards: tuple[Leaderboard, ...] = ()
    openings: tuple[str, ...] = ()
    score_is_news: bool = True
    demo_rounds: Mapping[int, Options] = field(default_factory=lambda: {1: {}})
    demo_venue: str = ""

    def read_options(self, given: Options) -> dict[str, Value]:
        return read_options(self.options, given)

    def title(self, options: Options) -> str:
        """The name, with the options that are not its defaults, such as "Joust (Empire style)"."""
        chosen = [(option, options.get(option.name, option.default)) for option in self.options]
        notes = [option.describe(value) for option, value in chosen if value != option.default]
        return self.name + (f" ({', '.join(notes)})" if notes else "")

    def check_sides(self, options: Options, sides: int) -> None:
        most = self.most_sides(options)
        if not 2 <= sides <= most:
            allowed = "two sides" if most == 2 else f"2 to {most} sides"
            raise SetupError(f"{self.name} is for {allowed}, not {sides}.")

    def bot(self, name: str) -> Bot:
        bots = {"random": random_bot, **self.bots}
        if name not in bots:
            raise SetupError(f"There is no bot “{name}”. The bots are {', '.join(sorted(bots))}.")
        return bots[name]
