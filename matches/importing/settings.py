"""What an import may be told, and the season that it goes into."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from league import audit
from league.errors import LeagueError
from league.models import Season, User
from league.sheets.cells import quoted
from matches.standings.ranking import TIEBREAKERS
from rules.registry import game_named

USUAL_GAME = "battle"


@dataclass(frozen=True)
class Settings:
    """`name` is for a season that has to be made. `game` is for rows that name none."""

    slug: str
    name: str = ""
    points: Sequence[int] | None = None
    tiebreakers: Sequence[str] | None = None
    game: str = ""
    merges: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[-\w]{1,80}", self.slug, re.ASCII):
            raise LeagueError("A season's slug is up to 80 letters, digits, hyphens and underscores.")
        for key in self.tiebreakers or ():
            if key not in TIEBREAKERS:
                raise LeagueError(
                    f"There is no tie-breaker {quoted(key)}. They are {', '.join(TIEBREAKERS)}."
                )
        if self.tiebreakers and len(set(self.tiebreakers)) < len(self.tiebreakers):
            raise LeagueError("Name each tie-breaker only once.")
        if self.game:
            game_named(self.game)


def read_points(text: str) -> list[int]:
    points = [each.strip() for each in text.split(",")]
    if len(points) != 3 or not all(re.fullmatch(r"-?\d{1,3}", each) for each in points):
        raise LeagueError(
            f"Give whole points for a win, a draw and a loss, as in 3,1,0, and not {quoted(text)}."
        )
    return [int(each) for each in points]


def usual_game(season: Season, settings: Settings) -> str:
    """The battle, unless the season's programme has other games and not that one."""
    programme = list(season.programme.values_list("game", flat=True))
    if USUAL_GAME in programme or not programme:
        return settings.game or USUAL_GAME
    return settings.game or programme[0]


def set_standings_rules(season: Season, settings: Settings, by: User | None) -> bool:
    """Give the season the points and tie-breakers that were asked for, and say whether any differed."""
    wanted: dict[str, object] = {}
    if settings.points:
        win, draw, loss = settings.points
        wanted = {"points_win": win, "points_draw": draw, "points_loss": loss}
        if any(getattr(season, name) != value for name, value in wanted.items()):
            # A shared win stays between a draw and a win, and conceding never pays more than losing.
            wanted["points_shared_win"] = min(max(season.points_shared_win, draw), win)
            wanted["points_forfeit"] = min(season.points_forfeit, loss)
    if settings.tiebreakers is not None:
        wanted["tiebreakers"] = list(settings.tiebreakers)
    changed = {name: value for name, value in wanted.items() if getattr(season, name) != value}
    if changed:
        vars(season).update(changed)
        season.save(update_fields=list(changed))
        told = ", ".join(f"{name} to {value}" for name, value in changed.items())
        audit.note(f"Set {told}", by=by, why="Asked for with an import", season_id=season.pk)
    return bool(changed)
