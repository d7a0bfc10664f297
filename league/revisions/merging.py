"""A later version of a team's file, as a revision.

A file shows the team as it is now, so its values replace the league's and are never added to them. But where
it says just what the last version said, the coach has not touched it, and what play has done since is kept.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.models import Knight, KnightStatus, Revision, Team, User
from league.models.knights import VALUE_FIELDS
from league.present import lock_teams
from league.revisions.cards import (
    KNIGHT_FIELDS,
    LISTS,
    Card,
    Changes,
    cost_of,
    edits_between,
    less,
    present_card,
    recruit_card,
    same,
    team_card,
)
from league.revisions.matching import match_knights
from league.revisions.versions import last_version
from league.revisions.wording import differences
from league.roster_files import Reading
from rules.engine.commentary import counted
from rules.knights import name_key

# What a model in the file may be, besides a roster number.
RECRUIT, LEFT_OUT = "new", "skip"
TEAM_STATE = ("gold", "shards", "stash")


@dataclass
class Merged:
    """`kept` says where the league's word stands against the file's, and `file` is what the file said."""

    changes: Changes = field(default_factory=Changes)
    kept: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    file: dict[str, Any] = field(default_factory=lambda: {"team": {}, "knights": {}})


class Comparison:
    """A file beside an approved team."""

    def __init__(self, team: Team, reading: Reading) -> None:
        self.team, self.reading = team, reading
        self.knights = {knight.number or 0: knight for knight in team.knights.hired()}
        self.last = last_version(team, list(self.knights.values()))
        self.cards = [recruit_card(knight) for knight in reading.roster.knights]
        self.stated = {"name", *VALUE_FIELDS, *reading.stated}
        self.stated |= {"conditions"} if "injuries" in reading.stated else set()

    @cached_property
    def guess(self) -> list[str]:
        numbers = match_knights(self.cards, list(self.knights.values()), self.last)
        return [RECRUIT if number is None else str(number) for number in numbers]

    def absent(self, matches: Sequence[str]) -> list[Knight]:
        active = (knight for knight in self.knights.values() if knight.status == KnightStatus.ACTIVE)
        return [knight for knight in active if str(knight.number) not in matches]

    def dropped(self, knight: Knight) -> bool:
        """Whether to take his absence for a dismissal. One hired here may not have reached the file yet."""
        return knight.number in self.last.listed

    def merge(self, matches: Sequence[str], leaving: Collection[int]) -> Merged:
        merged = Merged()
        for match, times in Counter(matches).items():
            if times > 1 and match not in (RECRUIT, LEFT_OUT):
                raise LeagueError(
                    f"{self.knights[int(match)].label} is chosen for {times} models in the file."
                )
        for card, match in zip(self.cards, matches, strict=True):
            if match == RECRUIT:
                merged.changes.recruits.append(card)
            elif match != LEFT_OUT:
                self._merge_knight(merged, self.knights[int(match)], card)
        for knight in self.absent(matches):
            if knight.number in leaving:
                merged.changes.leaving.append(knight.number or 0)
            else:
                merged.kept.append(f"{knight.label} is not in the file, and stays.")
        self._merge_team(merged)
        return merged

    def _merge_knight(self, merged: Merged, knight: Knight, card: Card) -> None:
        number = knight.number or 0
        # A blank type or cost is a gap in the file, but an empty list or no XP is a statement.
        said = {
            name: card[name]
            for name in KNIGHT_FIELDS
            if name in self.stated and (card[name] or name in ("xp", "large", "named_character", *LISTS))
        }
        merged.file["knights"][str(number)] = said
        if knight.status != KnightStatus.ACTIVE:
            state = knight.get_status_display().lower()
            merged.kept.append(f"{knight.label} ({state}) is still in the file, and is passed over.")
            return
        now = present_card(knight)
        wanted = _newer(now, self.last.knights[number], said)
        # Only play or a correction by hand takes these away.
        wanted["xp"] = max(wanted["xp"], now["xp"])
        wanted["conditions"] = now["conditions"] + less(wanted["conditions"], now["conditions"])
        merged.changes.edit(number, now, wanted)
        _note_kept(merged, knight.label, said, wanted)
        if (card["old_misses"] or 0) > knight.misses:
            games = counted(knight.misses, "game")
            merged.kept.append(f"{knight.label} has {games} to miss by the league's count, which stands.")

    def _merge_team(self, merged: Merged) -> None:
        roster, now = self.reading.roster, team_card(self.team)
        given = {"gold": roster.gold, "shards": roster.shards, "stash": list(roster.stash)}
        said = merged.file["team"] = {name: given[name] for name in TEAM_STATE if name in self.stated}
        wanted = _newer(now, self.last.team, said)
        if said.get("gold", self.last.team["gold"]) == self.last.team["gold"]:
            # The file's treasury does not show that the recruits were paid for.
            wanted["gold"] -= cost_of(merged.changes.recruits)
        elif now["gold"] not in (self.last.team["gold"], said["gold"]):
            merged.cautions.append(
                f"The treasury has gone from {self.last.team['gold']} to {now['gold']} here since your last "
                f"version. The file's {said['gold']} is taken to include that."
            )
        merged.changes.team = edits_between(now, wanted, TEAM_STATE)
        _note_kept(merged, self.team.name, said, wanted)


def _newer(now: Card, last: Card, said: Card) -> Card:
    wanted = dict(now)
    for name, value in said.items():
        if name in LISTS:
            wanted[name] = _newer_list(now[name], last[name], value)
        elif value != last[name]:
            wanted[name] = value
    return wanted


def _newer_list(now: list[str], last: list[str], said: list[str]) -> list[str]:
    """Item by item, and in the league's spelling."""
    spelling = {name_key(item): item for item in (*said, *now)}
    held, before, filed = (Counter(map(name_key, items)) for items in (now, last, said))
    items = list(now)
    for key, item in spelling.items():
        if filed[key] > before[key]:
            items += [item] * (filed[key] - held[key])
        elif filed[key] < before[key]:
            items = less(items, [each for each in items if name_key(each) == key][filed[key] :])
    return items


def _note_kept(merged: Merged, who: str, said: Card, wanted: Card) -> None:
    def key(name: str, value: Any) -> Any:
        return list(map(name_key, value)) if name in LISTS else value

    behind = {
        name: value
        for name, value in said.items()
        if not same(name, key(name, value), key(name, wanted[name]))
    }
    if words := differences(behind, wanted):
        merged.kept.append(f"{who} keeps what the file does not show: {'; '.join(words)}.")


@transaction.atomic
def note_agreement(*, team: Team, file: dict[str, Any], by: User) -> None:
    """Remember a file that changes nothing, so that it changes nothing after the next match either."""
    lock_teams([team.pk])
    Revision.objects.create(team=team, status=Revision.Status.AGREED, file=file, by=by)
    audit.note(f"Uploaded a roster file that agrees with {team}", by=by, team=team)
