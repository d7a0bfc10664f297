"""Making, changing, exporting and deleting a club's own warband lists.

A list's name is its own among the club's lists. Its key never changes, since teams point at it.
"""

from collections.abc import Collection
from itertools import count

import tomli_w
from anyascii import anyascii
from django.db import transaction
from django.utils.text import slugify

from league import audit
from league.errors import ClashError, LeagueError
from league.models import ClubWarband, Season, Team, User
from league.models.seasons import outdate_standings
from league.slugs import LONGEST
from league.words import worded
from rules.catalogue.loading import read_warband, warband_data, warband_keys
from rules.engine.commentary import counted
from rules.engine.plain import JsonObject

# The least that is a list, for a new one to start from.
FIRST_CONTENTS = {
    "warriors": {
        "Leader": {
            "role": "hero",
            "cost": 60,
            "xp": 20,
            "min": 1,
            "max": 1,
            "profile": "4 4 4 3 3 1 4 1 8",
            "traits": ["leads"],
            "equipment": ["Standard"],
            "skills": ["combat", "shooting", "academic", "strength", "speed"],
        }
    },
    "equipment": {"Standard": {"Dagger": 2}},
}


def new_key(name: str, taken: Collection[str]) -> str:
    """It begins with "club", so that no later release can have a built-in list of the same key."""
    stem = slugify(f"club {anyascii(name)}".replace("_", " "))[:LONGEST].strip("-")
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken and key not in warband_keys())


def club_list_named(name: str) -> ClubWarband | None:
    return next((each for each in ClubWarband.objects.all() if str(each).casefold() == name.casefold()), None)


def teams_using(club_list: ClubWarband) -> int:
    return Team.objects.filter(warband=club_list.key).count()


def contents_of_copy(key: str) -> JsonObject:
    """With the original's key among its tags, so that the same items and hired swords serve it."""
    if key in warband_keys():
        contents = warband_data(key)
    elif original := ClubWarband.objects.filter(key=key).first():
        contents = original.contents
    else:
        raise LeagueError("The list to copy has been deleted.")
    kept = {name: value for name, value in contents.items() if name not in ("key", "grade", "also")}
    return kept | {"tags": list(dict.fromkeys([*contents.get("tags", []), key]))}


@transaction.atomic
def add_club_list(*, name: str, copy_of: str = "", by: User | None) -> ClubWarband:
    """`copy_of` is the key of a built-in list, or of a club's."""
    contents = contents_of_copy(copy_of) if copy_of else FIRST_CONTENTS
    club_list = ClubWarband(key=new_key(name, ClubWarband.objects.values_list("key", flat=True)))
    source = f", as a copy of {contents['name']}" if copy_of else ""
    named = {"name": name} | contents | {"name": name}
    save_club_list(club_list=club_list, contents=named, what=f"Added{source}", by=by)
    return club_list


@transaction.atomic
def save_club_list(*, club_list: ClubWarband, contents: JsonObject, what: str, by: User | None) -> None:
    """No team is touched, so its warriors keep the figures and the prices that they were hired with."""
    if club_list.pk and _locked(club_list).data != club_list.data:
        raise ClashError(f"{club_list} has just been changed by somebody else. Send this again.")
    name = read_warband(contents | {"key": club_list.key}, contents["name"]).name
    if (namesake := club_list_named(name)) and namesake != club_list:
        raise LeagueError(f"The club has a list called {namesake} already. Choose another name.")
    club_list.contents = contents
    club_list.save()
    audit.note(f"The warband list {club_list}: {what}.", by=by)
    _outdate_catalogues()


@transaction.atomic
def delete_club_list(*, club_list: ClubWarband, by: User | None) -> None:
    locked = _locked(club_list)
    check_unused(locked)
    locked.delete()
    audit.note(f"Deleted the warband list {club_list}.", by=by)
    _outdate_catalogues()


def check_unused(club_list: ClubWarband) -> None:
    if teams := teams_using(club_list):
        raise LeagueError(
            f"{club_list} cannot be deleted, because it is the list of {counted(teams, worded('team'))}. "
            f"To keep new {worded('teams')} from it, leave it out of the season's house rules."
        )


def as_toml(club_list: ClubWarband) -> str:
    """Like a built-in file, it has no key: that is its file's name."""
    return tomli_w.dumps(club_list.contents)


def _locked(club_list: ClubWarband) -> ClubWarband:
    if locked := ClubWarband.objects.select_for_update().filter(pk=club_list.pk).first():
        return locked
    raise ClashError(f"{club_list} has been deleted.")


def _outdate_catalogues() -> None:
    """A club's lists are in every season's catalogue."""
    outdate_standings(Season.objects.values_list("pk", flat=True))
