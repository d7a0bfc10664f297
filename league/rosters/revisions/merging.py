"""A later version of a team's file, as a revision.

A file shows the team as it is now, so its values replace the league's and are never added to them. But where
it says just what its last version said, the coach has not touched it, and what play has done since is kept.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Knight, KnightStatus, Revision, Team, User
from league.models.knights import VALUE_FIELDS
from league.rosters.files import Reading
from league.rosters.revisions.cards import (
    KNIGHT_FIELDS,
    LISTS,
    Card,
    Changes,
    cost_of,
    current_card,
    edits_between,
    less,
    recruit_card,
    same,
    team_card,
)
from league.rosters.revisions.listed_files import without_the_lists
from league.rosters.revisions.matching import match_knights
from league.rosters.revisions.sending import pending_revision, withdraw_revision
from league.rosters.revisions.versions import Version, versions_of
from league.rosters.revisions.wording import differences
from league.words import worded
from rules.campaign.injuries import NAMES
from rules.engine.commentary import counted, listed
from rules.knights import Role, name_key

# What a model in the file may be, besides a roster number.
RECRUIT, LEFT_OUT = "new", "skip"
TEAM_STATE = ("gold", "shards", "stash")
# A file is compared with no more earlier versions than this.
MOST_COMPARED = 12


@dataclass
class Merged:
    """`kept` says where the league's word stands against the file's, and `file` is what the file said."""

    changes: Changes = field(default_factory=Changes)
    kept: list[str] = field(default_factory=list)
    file: dict[str, Any] = field(default_factory=lambda: {"team": {}, "knights": {}})


class Comparison:
    """A file beside an approved team."""

    def __init__(self, team: Team, reading: Reading) -> None:
        self.team, self.reading = team, reading
        self.knights = {knight.number or 0: knight for knight in team.knights.hired()}
        self.cards = [recruit_card(knight) for knight in reading.roster.knights]
        self.stated = {"name", *VALUE_FIELDS, *reading.stated}
        self.stated |= {"conditions"} if "injuries" in reading.stated else set()
        self.last, numbers, self.edits = self._nearest(versions_of(team, list(self.knights.values())))
        self.guess = [RECRUIT if number is None else str(number) for number in numbers]

    def _nearest(self, versions: Sequence[Version]) -> tuple[Version, list[int | None], int]:
        """The version that this file comes from, who is who by it, and how much has been edited since.

        It is the likest of those that end a line, or else an earlier one that is this very file.
        """
        found = []
        for version in [*reversed(versions[1:][-MOST_COMPARED:]), versions[0]]:
            numbers = match_knights(self.cards, list(self.knights.values()), version)
            matched = [(at, version.knights[n or 0]) for at, n in enumerate(numbers) if n in version.listed]
            pairs = [(self._said(at, then), then) for at, then in matched]
            edits = sum(
                not _alike(name, value, then[name])
                for said, then in (*pairs, (self._said_of_team(), version.team))
                for name, value in said.items()
            )
            edits += 2 * (len(self.cards) + len(version.listed) - 2 * len(matched))
            found.append((version, numbers, edits))
        return min(found, key=lambda each: (bool(each[2]) and not each[0].latest, each[2]))

    def _said(self, at: int, last: Card) -> Card:
        """A blank type or cost is a gap in the file, but an empty list or no XP is a statement."""
        card = self.cards[at]
        said = {
            name: card[name]
            for name in KNIGHT_FIELDS
            if name in self.stated and (card[name] or name in ("xp", "large", "named_character", *LISTS))
        }
        if self.reading.army is None:
            return said
        return without_the_lists(said, card, last, self.reading.army, self.reading.filled[at])

    def _said_of_team(self) -> Card:
        roster = self.reading.roster
        given = {"gold": roster.gold, "shards": roster.shards, "stash": list(roster.stash)}
        return {name: given[name] for name in TEAM_STATE if name in self.stated}

    def absent(self, matches: Sequence[str]) -> list[Knight]:
        active = (knight for knight in self.knights.values() if knight.status == KnightStatus.ACTIVE)
        return [knight for knight in active if str(knight.number) not in matches]

    def dropped(self, knight: Knight) -> bool:
        """Whether to take his absence for a dismissal. One hired here may not have reached the file yet."""
        return knight.number in self.last.listed

    def merge(self, matches: Sequence[str], leaving: Collection[int]) -> Merged:
        merged = Merged()
        merged.file["follows"] = self.last.id
        for match, times in Counter(matches).items():
            if times > 1 and match not in (RECRUIT, LEFT_OUT):
                raise LeagueError(
                    f"{self.knights[int(match)].label} is chosen for {times} models in the file."
                )
        models = list(zip(self.reading.roster.knights, self.cards, matches, strict=True))
        known = [(model, self.knights[int(match)]) for model, _, match in models if match.isdecimal()]
        fellows = {model.group: k.number for model, k in known if k.role_now == model.role == Role.HENCHMAN}
        for at, (model, card, match) in enumerate(models):
            if match == RECRUIT:
                merged.changes.recruits.append(card | {"joins": fellows.get(model.group, -model.group)})
            elif match != LEFT_OUT:
                self._merge_knight(merged, self.knights[int(match)], at)
        leader = next((knight for model, knight in known if model.leader), None)
        # One whom only his list makes the leader takes nobody's place.
        if leader and "leader" in self.stated:
            merged.file["leader"] = leader.number
            # A file that still names the leader whom it named before undoes no change made since.
            if leader.number != self.last.leader and not leader.leader_now:
                merged.changes.leader = leader.number
        for knight in self.absent(matches):
            if knight.number in leaving:
                merged.changes.leaving.append(knight.number or 0)
            else:
                merged.kept.append(f"{knight.label} is not in the file, and stays.")
        self._merge_team(merged)
        return merged

    def _merge_knight(self, merged: Merged, knight: Knight, at: int) -> None:
        number, card = knight.number or 0, self.cards[at]
        said = self._said(at, self.last.knights[number])
        # What is passed over is not remembered, so that it still counts once a captive is back.
        merged.file["knights"][str(number)] = said if knight.status == KnightStatus.ACTIVE else {}
        if knight.status != KnightStatus.ACTIVE:
            state = knight.get_status_display().lower()
            merged.kept.append(f"{knight.label} ({state}) is still in the file, and is passed over.")
            return
        now = current_card(knight)
        if not self.team.warband:
            said.pop("traits", None)
        wanted = _newer(now, self.last.knights[number], said)
        # Only play or a correction by hand takes these away.
        wanted["xp"] = max(wanted["xp"], now["xp"])
        wanted["conditions"] = now["conditions"] + less(wanted["conditions"], now["conditions"])
        merged.changes.edit(number, now, wanted)
        _note_kept(merged, knight.label, said, wanted)
        known = {
            *knight.old_injuries,
            *knight.injuries.filter(cause__void=False).values_list("result", flat=True),
        }
        if new := [NAMES[key] for key in card["old_injuries"] if key in NAMES and key not in known]:
            merged.kept.append(
                f"{knight.label} has the file's values, but {listed(new)} is not added to his history."
            )
        if (card["old_misses"] or 0) > knight.misses:
            games = counted(knight.misses, "game")
            merged.kept.append(f"{knight.label} has {games} to miss by the league's count, which stands.")

    def _merge_team(self, merged: Merged) -> None:
        roster, now = self.reading.roster, team_card(self.team)
        said = merged.file["team"] = self._said_of_team()
        for name in ("name", "kind", "motto", "station"):
            stated = self.reading.named if name == "name" else name in self.stated
            if stated and getattr(roster, name) not in ("", getattr(self.team, name)):
                merged.kept.append(f"The {worded('team')} keeps its {name}. A file does not change it.")
        if roster.warband and not self.team.warband:
            merged.kept.append(worded("The team has no warband list. A file does not give it one."))
        wanted = _newer(now, self.last.team, said)
        if said.get("gold", self.last.team["gold"]) == self.last.team["gold"]:
            # The file's treasury does not show that the recruits were paid for.
            wanted["gold"] -= cost_of(merged.changes.recruits)
        elif now["gold"] not in (self.last.team["gold"], said["gold"]):
            merged.changes.cautions.append(
                f"The treasury has gone from {self.last.team['gold']} to {now['gold']} here since the last "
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


def _alike(name: str, one: Any, other: Any) -> bool:
    return same(name, *(list(map(name_key, each)) if name in LISTS else each for each in (one, other)))


def _note_kept(merged: Merged, who: str, said: Card, wanted: Card) -> None:
    behind = {name: value for name, value in said.items() if not _alike(name, value, wanted[name])}
    if words := differences(behind, wanted):
        merged.kept.append(f"{who} keeps what the file does not show: {'; '.join(words)}.")


@transaction.atomic
def note_agreement(*, team: Team, file: dict[str, Any] | None, by: User) -> None:
    """Remember a new file that changes nothing, so that it changes nothing after the next match either.

    It takes the place of any file that still waits, which it may have been sent to correct.
    """
    lock_teams([team.pk])
    if (waiting := pending_revision(team)) and waiting.file:
        withdraw_revision(revision=waiting, by=by)
    if file:
        Revision.objects.create(team=team, status=Revision.Status.AGREED, file=file, by=by)
    audit.note(f"Uploaded a roster file that agrees with {team}", by=by, team=team)
