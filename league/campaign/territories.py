"""Who holds each territory, worked out from the standing claims in the order of play (W24)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from league.ledger.causes import next_position
from league.ledger.history_rows import LAST
from league.models import Cause, Claim, Event, Season, SeasonMap, Team, Territory
from league.models.feed import EventType
from league.notify.feed import announce, team_json

CONQUEST, GRANT, LEAVING, CORRECTION = REASONS = ("conquest", "grant", "leaving", "correction")

# The id of each held territory's team, by the territory's id.
Holders = dict[int, int]


class Transfer(NamedTuple):
    """A territory changes hands. The first three are ids."""

    territory: int
    taker: int | None
    loser: int | None
    claim: Claim

    @property
    def because(self) -> str:
        if self.claim.cause.kind == Cause.Kind.RESULT:
            return CONQUEST
        return LEAVING if self.claim.leaver_id else GRANT


def lock_map(season: Season) -> None:
    """After the teams. Two battles that share no team may still be for one territory."""
    list(Season.objects.filter(pk=season.pk).select_for_update(no_key=True).values_list("pk"))


def next_map_position(season: Season, teams: Sequence[Team]) -> int:
    """A position after all that has befallen the locked teams, and after all else on the map."""
    lock_map(season)
    clock = SeasonMap.objects.filter(season=season)
    teams[0].last_position = max([teams[0].last_position, *clock.values_list("last_position", flat=True)])
    position = next_position(teams)
    clock.update(last_position=position)
    return position


def read_transfers(season: Season, before: int = LAST) -> list[Transfer]:
    """Ruling: nobody loses a territory in a battle of others. A claim that would do that comes to nothing."""
    claims = Claim.objects.standing().filter(cause__season=season, cause__position__lt=before)
    sides = defaultdict(set)
    for cause_id, team_id in claims.values_list("cause", "cause__teams"):
        sides[cause_id].add(team_id)
    held: dict[int, int | None] = {}
    transfers = []
    for claim in claims.in_order().select_related("cause__result"):
        fought = claim.cause.kind == Cause.Kind.RESULT
        left_behind = [each for each, team in held.items() if claim.leaver_id and team == claim.leaver_id]
        for territory in [claim.territory_id] if claim.territory_id else left_behind:
            holder = held.get(territory)
            if holder != claim.team_id and not (fought and holder and holder not in sides[claim.cause_id]):
                held[territory] = claim.team_id
                transfers.append(Transfer(territory, claim.team_id, holder, claim))
    return transfers


def holders_after(transfers: Iterable[Transfer], round: int = LAST) -> Holders:
    """A postponed battle counts in its own round, as it does in the table."""
    takers = {each.territory: each.taker for each in transfers if each.claim.cause.round <= round}
    return {territory: team for territory, team in takers.items() if team}


def holders_of(season: Season, before: int = LAST) -> Holders:
    return holders_after(read_transfers(season, before))


def misplaced(season: Season) -> list[tuple[Territory, int | None]]:
    """Each territory whose `holder` is not the team that the claims give, with that team's id."""
    holders = holders_of(season)
    territories = season.territories.select_related("holder")
    return [(each, holders.get(each.pk)) for each in territories if each.holder_id != holders.get(each.pk)]


def update_holders(season: Season, because: str, fixture_id: int | None = None) -> None:
    """Bring the territories up to date with the claims, and tell the feed of each that has changed hands."""
    lock_map(season)
    events = []
    for territory, team_id in misplaced(season):
        loser, taker = territory.holder, Team.objects.filter(pk=team_id or 0).first()
        territory.holder = taker
        territory.save(update_fields=["holder"])
        data = {
            "territory": {"id": territory.pk, "name": territory.name},
            "holder": taker and team_json(taker),
            "former_holder": loser and team_json(loser),
            "because": because,
            "fixture": fixture_id,
        }
        text, path = _in_words(territory, taker, loser, because), f"/seasons/{season.slug}/map/"
        events.append(Event(type=EventType.TERRITORY, season=season, text=text, path=path, data=data))
    announce(events)


def _in_words(territory: Territory, taker: Team | None, loser: Team | None, because: str) -> str:
    if because == CONQUEST:
        return f"{taker} took {territory}{f' from {loser}' if loser else ''}."
    opening = "Corrected. " if because == CORRECTION else ""
    if taker is None:
        return f"{opening}{territory} is no longer held by {loser}."
    return f"{opening}{territory} passes {f'from {loser} ' if loser else ''}to {taker}."
