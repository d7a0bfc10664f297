"""A season's map as a page draws it: every round at once, so that a slider only shows and hides."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Max

from league.campaign.territories import holders_after, read_transfers
from league.heraldry.parts import TINCTURES
from league.models import Season, SeasonMap, Team, Territory
from matches.models import FixtureStatus

WIDTH = 1000
# On a tile 16 wide. They tell apart teams of one colour, for a printer and a reader who see none.
HATCHINGS = (
    "M0 8H16",
    "M8 0V16",
    "M-4 4L4-4M0 16L16 0M12 20L20 12",
    "M8 8m-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",
    "M-4 12L4 20M0 0L16 16M12-4L20 4",
    "M0 8H16M8 0V16",
    "M0 12L8 4L16 12",
    "M0 0L16 16M0 16L16 0",
)
# With more territories than this, a phone has room for their numbers only.
MOST_NAMED_ON_A_PHONE = 16


@dataclass(frozen=True)
class Livery:
    team: Team
    faction: str
    number: int
    colour: str
    trim: str

    @property
    def hatching(self) -> str:
        return HATCHINGS[self.number % len(HATCHINGS)]


@dataclass(frozen=True)
class Spell:
    """What stayed the same from the end of one round to the end of another."""

    value: Any
    first: int
    last: int
    shown: bool


def _liveries(season: Season) -> dict[int, Livery]:
    """By team id. Each has a colour from its arms, and one that no earlier team has if its arms allow."""
    liveries: dict[int, Livery] = {}
    for number, entry in enumerate(season.entries.select_related("team").order_by("pk")):
        coat = entry.team.coat
        own = list(filter(None, (coat.field, coat.second, coat.ordinary_tincture, coat.charge_tincture)))
        # Silver would not show on parchment.
        paints = [TINCTURES[each].paint for each in own if each != "argent"] or [TINCTURES["sable"].paint]
        colour = min(paints, key=[each.colour for each in liveries.values()].count)
        trim = next((TINCTURES[each].paint for each in own if TINCTURES[each].paint != colour), colour)
        liveries[entry.team_id] = Livery(entry.team, entry.faction, number, colour, trim)
    return liveries


class MapView:
    """At the end of `round`, or else now. Round 0 is before the first battle."""

    def __init__(self, season: Season, round: int | None = None) -> None:
        self.season, self.ground = season, SeasonMap.objects.select_related("picture").get(season=season)
        self.ground.season = season
        picture = self.ground.picture
        self.height = WIDTH * picture.height // picture.width or 1 if picture else WIDTH
        transfers = read_transfers(season)
        played = season.rounds.filter(fixtures__status=FixtureStatus.PLAYED)
        reached = played.aggregate(last=Max("number", default=0))["last"]
        self.last = max([reached, *(each.claim.cause.round for each in transfers)])
        self.round = self.last if round is None else min(round, self.last)
        rounds = [holders_after(transfers, number) for number in range(self.last + 1)]
        liveries = _liveries(season)
        self.territories = [
            (territory, self._spells([liveries.get(holders.get(territory.pk, 0)) for holders in rounds]))
            for territory in season.territories.prefetch_related("neighbours")
        ]
        self.holders = [
            (livery, self._spells([list(holders.values()).count(pk) for holders in rounds]))
            for pk, livery in sorted(liveries.items(), key=lambda item: item[1].team.name.casefold())
            if any(pk in holders.values() for holders in rounds)
        ]
        self.crowded = len(self.territories) > MOST_NAMED_ON_A_PHONE

    def _spells(self, by_round: Sequence[Any]) -> list[Spell]:
        runs = ([*numbers] for _, numbers in groupby(range(len(by_round)), by_round.__getitem__))
        return [Spell(by_round[run[0]], run[0], run[-1], self.round in run) for run in runs]

    @property
    def roads(self) -> list[tuple[Territory, Territory]]:
        """On a picture, the neighbours. In a drawn city they touch."""
        return [
            (territory, other)
            for territory, _ in self.territories
            for other in territory.neighbours.all()
            if territory.pk < other.pk and not (territory.outline and other.outline)
        ]

    @property
    def when(self) -> str:
        """`map.js` has the same words."""
        if self.round == self.last:
            return "Now"
        return f"After round {self.round}" if self.round else "At the start"
