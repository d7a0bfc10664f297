"""Storing the lists that files hold. One that has the name of a club's list takes its place."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from league.models import ClubWarband, User
from league.rosters.catalogue.club_lists import club_list_named, new_key, save_club_list, teams_using
from league.rosters.catalogue.files import ListRead
from league.words import worded
from rules.catalogue.entries import Warband
from rules.catalogue.loading import read_warband
from rules.engine.commentary import counted


@dataclass(frozen=True)
class Arrival:
    """`club_list` is the one that it replaces, or else is not yet saved."""

    read: ListRead
    club_list: ClubWarband

    @property
    def warband(self) -> Warband:
        return read_warband(self.read.contents | {"key": self.club_list.key}, self.read.file)

    @property
    def effect(self) -> str:
        if not self.club_list.pk:
            return "It is a new list."
        teams = counted(teams_using(self.club_list), worded("team"))
        return f"It replaces the club's list of that name (used by {teams}), and any edits to that."


def plan_import(lists: Sequence[ListRead]) -> list[Arrival]:
    keys, arrivals = set(ClubWarband.objects.values_list("key", flat=True)), []
    for read in lists:
        club_list = club_list_named(read.name) or ClubWarband(key=new_key(read.name, keys))
        keys.add(club_list.key)
        arrivals.append(Arrival(read, club_list))
    return arrivals


@transaction.atomic
def import_lists(*, arrivals: Sequence[Arrival], by: User | None) -> None:
    for each in arrivals:
        what = f"{'Replaced' if each.club_list.pk else 'Added'} from the file {each.read.file}"
        save_club_list(club_list=each.club_list, contents=each.read.contents, what=what, by=by)
