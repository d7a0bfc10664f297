"""The kinds of season that work without any further setting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from league.models import ProgrammeStep
from league.models.seasons import AtDeadline, Feuds
from matches.models import Format, Stage
from matches.models.tourneys import TOURNEY_GAMES
from rules.registry import GAMES, game_named

# With more teams than this, a round robin would outlast a club's patience.
MOST_TO_MEET_ALL = 12
MOST_TO_MEET_TWICE = 4
FEWEST_FOR_SEMI_FINALS = 6
OPEN_PERIODS = 8

StageSettings = dict[str, Any]


@dataclass(frozen=True)
class Preset:
    """`settings` are fields of the season. `formats` gives its stages for a number of places."""

    name: str
    about: str
    settings: Mapping[str, Any]
    games: Sequence[tuple[str, dict[str, Any]]]
    formats: Callable[[int], list[StageSettings]]
    finale: str = ""

    def steps(self) -> list[ProgrammeStep]:
        """Unsaved. The finale is one event for all teams."""
        games = [*self.games, (self.finale, {})] if self.finale else self.games
        return [
            ProgrammeStep(
                game=game, options=game_named(game).read_options(given), all_teams=game == self.finale
            )
            for game, given in games
        ]

    def stages(self, *, places: int, first: date | None, at: time, every_days: int) -> list[Stage]:
        """Unsaved. A table game may be played until the next round."""
        stages = [Stage(at=at, every_days=every_days, **settings) for settings in self.formats(places)]
        for position, stage in enumerate(stages, 1):
            stage.position = position
            if self.settings["table_games"] and stage.format != Format.OPEN_PLAY:
                stage.days_to_play = every_days
        stages[0].first = first
        return stages


def _league(places: int) -> list[StageSettings]:
    if places > MOST_TO_MEET_ALL:
        return [{"format": Format.SWISS, "count": (places - 1).bit_length() + 3}]
    return [{"format": Format.ROUND_ROBIN, "double": places <= MOST_TO_MEET_TWICE}]


def _with_play_offs(places: int) -> list[StageSettings]:
    top = 4 if places >= FEWEST_FOR_SEMI_FINALS else 2
    return [*_league(places), {"format": Format.KNOCK_OUT, "count": top}]


# C24: only what happens on the table harms a coach's warband, and nobody forfeits by being late.
MORDHEIM = {
    "table_games": ["battle"],
    "lasting_harm": False,
    "feuds": Feuds.HEROES,
    "feuds_to_war": False,
    "at_deadline": AtDeadline.OPEN,
}
FINALE = "rings"
# The battle comes after the games for seven, since it leaves the fewest knights fit.
FESTIVAL_GAMES = sorted(
    (key for key in GAMES if key != FINALE and not GAMES[key].small), key=lambda key: GAMES[key].post_battle
)

PRESETS = {
    "mordheim": Preset(
        name="Mordheim campaign",
        about="Each round has fixtures. Coaches fight them on the table, and report what happened.",
        settings=MORDHEIM,
        games=[("battle", {})],
        formats=_league,
    ),
    "open": Preset(
        name="Mordheim in open play",
        about="No fixtures. Coaches fight whom they like, when they like, and report it.",
        settings=MORDHEIM,
        games=[("battle", {})],
        formats=lambda places: [{"format": Format.OPEN_PLAY, "count": OPEN_PERIODS}],
    ),
    "jousting": Preset(
        name="Jousting tournament",
        about="A league of jousts and then play-offs, all played by the server.",
        settings={"table_games": []},
        games=[("joust", {"style": style}) for style in ("bretonnian", "empire", "tilean")],
        formats=_with_play_offs,
    ),
    "tourney": Preset(
        name="Tourney in a day",
        about="All the short games, for one prize. The server plays those that coaches do not.",
        settings={"table_games": []},
        games=[(game.key, {}) for game in TOURNEY_GAMES],
        formats=lambda places: [{"format": Format.TOURNEY}],
    ),
    "festival": Preset(
        name="Festival of all the games",
        about="Each main game once, played by the server. A team needs ten knights.",
        settings={"table_games": [], "min_models": 10, "max_models": 16, "starting_gold": 700},
        games=[(game, {}) for game in FESTIVAL_GAMES],
        formats=lambda places: [{"format": Format.SWISS, "count": len(FESTIVAL_GAMES)}],
        finale=FINALE,
    ),
}
