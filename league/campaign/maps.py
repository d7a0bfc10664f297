"""Giving a season its map, and changing the territories on it."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max

from league import audit
from league.campaign.city.drawing import draw_city
from league.campaign.city.names import FEWEST_DISTRICTS, MOST_DISTRICTS, characters_of
from league.campaign.city.plan import SIZE, Plan
from league.errors import LeagueError
from league.ledger.locks import lock_teams, outdate_teams
from league.models import Claim, Season, SeasonMap, Territory, User
from league.models.pictures import Picture, PictureFile
from league.models.seasons import outdate_standings
from league.pictures.decoding import Decoded
from league.pictures.storing import store_picture
from rules.engine.dice import Dice, derive_seed

MOST_TERRITORIES = 100


def usual_size(season: Season) -> int:
    """Two districts for each team, counting the places that are still to be filled."""
    teams = max(
        season.entries.filter(left=False).count(), getattr(getattr(season, "plan", None), "places", 0)
    )
    return min(MOST_DISTRICTS, max(8, 2 * teams))


def _lock(season: Season) -> Season:
    """Its teams too, so that a battle which a worker is playing starts over on the new map."""
    outdate_teams(lock_teams(season.entries.values_list("team", flat=True)))
    return Season.objects.select_for_update(no_key=True).get(pk=season.pk)


def _note(season: Season, what: str, by: User | None) -> None:
    audit.note(what, by=by, season_id=season.pk)
    outdate_standings([season.pk])


def in_play(territories: Sequence[Territory]) -> Territory | None:
    """One that has been given or fought over, and so is part of the teams' history."""
    ours = Territory.objects.filter(pk__in=[each.pk for each in territories])
    claimed = Claim.objects.standing().exclude(territory=None).values("territory")
    return ours.filter(pk__in=claimed).first() or ours.filter(fixtures__position__isnull=False).first()


def _clear(season: Season) -> None:
    if territory := in_play(list(season.territories.all())):
        raise LeagueError(f"{territory} has been given or fought over, so this map has to stay.")
    season.territories.all().delete()
    Picture.objects.filter(pk__in=SeasonMap.objects.filter(season=season).values("picture")).delete()
    SeasonMap.objects.filter(season=season).delete()


def _lay(season: Season, **ground: Any) -> None:
    reached = season.entries.aggregate(last=Max("team__last_position", default=0))["last"]
    SeasonMap.objects.create(season=season, last_position=reached, **ground)
    season.has_map = True
    season.save(update_fields=["has_map"])


@transaction.atomic
def draw_map(*, season: Season, districts: int, by: User | None) -> None:
    """A ruined city, in place of any map that has not been played on. Each time it is another city."""
    if not FEWEST_DISTRICTS <= districts <= MOST_DISTRICTS:
        raise LeagueError(f"A city has {FEWEST_DISTRICTS} to {MOST_DISTRICTS} districts.")
    season = _lock(season)
    last = SeasonMap.objects.filter(season=season).values_list("digest", flat=True)
    dice = Dice(derive_seed(season.secret, "city", districts, *last))
    _clear(season)
    plan = Plan(dice, districts)
    characters = characters_of(plan.districts, dice)
    drawing = draw_city(plan, characters, dice)
    _lay(season, drawing=drawing, digest=hashlib.sha256(drawing.encode()).hexdigest()[:32])
    territories = []
    for number, (district, character) in enumerate(zip(plan.districts, characters, strict=True), 1):
        place = plan.bent(district.middle) * 100 / SIZE
        territories.append(
            Territory.objects.create(
                season=season,
                number=number,
                name=character.name,
                x=round(place.real, 1),
                y=round(place.imag, 1),
                outline=plan.path(district.ground, closed=True),
                **character.benefit,
            )
        )
    for territory, district in zip(territories, plan.districts, strict=True):
        territory.neighbours.add(*(territories[at] for at in district.neighbours))
    _note(season, f"Drew a city of {districts} districts as the map of {season}", by)


@transaction.atomic
def use_picture(*, season: Season, decoded: Decoded, by: User | None) -> None:
    """In place of another picture, it keeps the territories that were on that."""
    season = _lock(season)
    picture = store_picture(picture=Picture(season=season, caption="The map", by=by), decoded=decoded)
    if ground := SeasonMap.objects.filter(season=season, digest="").first():
        Picture.objects.filter(pk=ground.picture_id or 0).delete()
        SeasonMap.objects.filter(season=season).update(picture=picture)
    else:
        _clear(season)
        _lay(season, picture=picture)
    _note(season, f"Made a picture the map of {season}", by)


@transaction.atomic
def remove_map(*, season: Season, by: User | None) -> None:
    season = _lock(season)
    _clear(season)
    season.has_map, season.points_territory = False, 0
    season.tiebreakers = [key for key in season.tiebreakers if key != "territories"]
    season.save(update_fields=["has_map", "points_territory", "tiebreakers"])
    _note(season, f"Removed the map of {season}", by)


@transaction.atomic
def save_territory(
    *,
    season: Season,
    pk: int | None,
    values: Mapping[str, Any],
    neighbours: Sequence[Territory],
    by: User | None,
) -> Territory:
    """Without a `pk`, a new one. `values` are fields of a territory."""
    season = _lock(season)
    territories = {each.pk: each for each in season.territories.all()}
    ground = SeasonMap.objects.filter(season=season).first()
    if ground is None or not {*filter(None, [pk]), *(each.pk for each in neighbours)} <= territories.keys():
        raise LeagueError("The map has changed since this page was opened. Look at it again.")
    if pk is None and len(territories) >= MOST_TERRITORIES:
        raise LeagueError(f"A map has {MOST_TERRITORIES} territories at most.")
    number = 1 + max((each.number for each in territories.values()), default=0)
    territory = territories.pop(pk) if pk else Territory(season=season, number=number)
    terms = territory.terms
    vars(territory).update(values)
    if territory.name.casefold() in [each.name.casefold() for each in territories.values()]:
        raise LeagueError(f"The map has a territory called {territory} already.")
    if pk and territory.terms != terms and ground.last_position not in dict(territory.earlier):
        territory.earlier.append([ground.last_position, terms])
    territory.save()
    territory.neighbours.set(neighbours)
    _note(season, f"{'Changed' if pk else 'Added'} the territory {territory}. {territory.benefit.words}", by)
    return territory


@transaction.atomic
def remove_territory(*, territory: Territory, by: User | None) -> None:
    season = _lock(territory.season)
    if in_play([territory]):
        raise LeagueError(f"{territory} has been given or fought over, so it has to stay on the map.")
    Territory.objects.filter(pk=territory.pk).delete()
    _note(season, f"Removed the territory {territory}", by)


def copy_map(season: Season, new: Season) -> None:
    """The next season is fought over the same ground, of which nobody holds any."""
    if not season.has_map:
        return
    ground = SeasonMap.objects.get(season=season)
    picture = None
    if old := ground.picture:
        file = PictureFile.objects.get(picture=old)
        decoded = Decoded(bytes(file.large), bytes(file.small), old.width, old.height)
        picture = store_picture(picture=Picture(season=new, caption=old.caption, by=old.by), decoded=decoded)
    _lay(new, drawing=ground.drawing, digest=ground.digest, picture=picture)
    copies = {
        each: Territory.objects.create(
            season=new, number=each.number, x=each.x, y=each.y, outline=each.outline, **each.terms
        )
        for each in season.territories.prefetch_related("neighbours")
    }
    for territory, copy in copies.items():
        copy.neighbours.set([copies[each] for each in territory.neighbours.all()])
