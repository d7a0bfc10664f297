"""What a team does by choice between battles. Each deal writes its rows under a cause, and says what it did.

A deal is given a team that is locked and up to date, and refuses what the team cannot afford.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from league import audit
from league.errors import LeagueError
from league.ledger.causes import open_entry
from league.ledger.leaders import write_succession
from league.ledger.locks import adding_to
from league.ledger.running_totals import add_to_totals
from league.ledger.snapshots import new_knight
from league.models import Cause, Change, Experience, Kit, Knight, KnightStatus, LedgerEntry, Team, User
from league.models.knights import ON_ROSTER
from league.notify.notices import tell_of_death
from league.words import worded
from rules import knights as plain
from rules.campaign.advances import why_not_learn
from rules.catalogue.hiring import as_his_type
from rules.catalogue.recruiting import why_no_room
from rules.engine.commentary import group_name, listed
from rules.roster_json import MOST_ITEMS


class Deal(Protocol):
    def write(self, cause: Cause, team: Team) -> str: ...


def pay(cause: Cause, team: Team, reason: str, *, gold: int = 0, shards: int = 0) -> None:
    """Negative amounts are paid, and positive ones received."""
    if -gold > max(team.gold, 0) or -shards > max(team.shards, 0):
        raise LeagueError(f"{team} has only {team.gold} gold and {team.shards} wyrdstone.")
    if gold or shards:
        cause.write(LedgerEntry(team=team, gold=gold, shards=shards, reason=reason[:200]))


def _holder(knight: Knight | None) -> str:
    return knight.label if knight else "the stash"


def give(cause: Cause, team: Team, knight: Knight | None, items: Sequence[str]) -> None:
    """Without a knight, they go to the stash."""
    if knight and len(knight.equipment_now) + len(items) > MOST_ITEMS:
        raise LeagueError(f"A {worded('knight')} carries {MOST_ITEMS} items at most.")
    cause.write(*(Kit(team=team, knight=knight, item=item, gained=True) for item in items))


def take(cause: Cause, team: Team, knight: Knight | None, items: Sequence[str]) -> None:
    cause.write(*(Kit(team=team, knight=knight, item=item, gained=False) for item in items))


def enlist(cause: Cause, team: Team, recruit: plain.Knight, count: int = 1) -> None:
    """They join his group, or else form one. Nothing is paid, and no limit is checked."""
    first = team.knights.count() + 1
    for number in range(first, first + count):
        knight = new_knight(team, replace(recruit, number=number, group=recruit.group or first, leader=False))
        knight.hired_by = cause
        knight.save()


@dataclass(frozen=True)
class Hiring:
    """`count` models like `recruit`, each at his cost or else at `price`. They join or form a group."""

    recruit: plain.Knight
    count: int = 1
    price: int | None = None

    def write(self, cause: Cause, team: Team) -> str:
        recruit = as_his_type(team.army_list, self.recruit) if team.warband else self.recruit
        warrior = team.army_list.type_of(recruit) if team.warband else None
        if warrior and warrior.role != recruit.role:
            raise LeagueError(f"A new {warrior.name} is a {warrior.role}. Give him that role.")
        if warrior and not warrior.gains_xp and recruit.xp > warrior.xp:
            raise LeagueError(f"No {warrior.name} gains experience, so he cannot come with {recruit.xp} XP.")
        if self.count > 1 and recruit.role != plain.Role.HENCHMAN:
            raise LeagueError("Only henchmen come in groups.")
        present = [knight.in_round(None) for knight in team.knights.filter(status__in=ON_ROSTER)]
        if reason := why_no_room(team.army_list, present, team.limits, recruit, self.count):
            raise LeagueError(reason)
        words = f"Hired {group_name(recruit.name, self.count)}"
        gold = self.count * (recruit.cost if self.price is None else self.price)
        pay(cause, team, words, gold=-gold)
        enlist(cause, team, recruit, self.count)
        return f"{words}, for {gold} gold"


@dataclass(frozen=True)
class FreeEntry:
    """Whatever the tables do not cover. Items go to the knight, or without one to the stash."""

    reason: str
    gold: int = 0
    shards: int = 0
    items: Sequence[str] = ()
    knight: Knight | None = None
    xp: int = 0
    changes: Mapping[str, int] = field(default_factory=dict)
    skill: str = ""
    misses: int = 0
    fate: str = ""

    def write(self, cause: Cause, team: Team) -> str:
        if not self.reason.strip():
            raise LeagueError("Give the reason.")
        knight = self.knight and team.knights.filter(pk=self.knight.pk, status=KnightStatus.ACTIVE).first()
        if self.knight and knight is None:
            raise LeagueError(f"{self.knight} is not with {team} now.")
        pay(cause, team, self.reason, gold=self.gold, shards=self.shards)
        give(cause, team, knight, self.items)
        amounts = {"gold": self.gold, "wyrdstone": self.shards}
        parts = [f"{amount:+d} {name}" for name, amount in amounts.items() if amount]
        if self.items:
            parts.append(f"{listed(self.items)} to {_holder(knight)}")
        if own := self._personal():
            if knight is None:
                raise LeagueError(worded("Choose the knight whom this befalls."))
            self._befall(cause, knight)
            parts.append(f"{knight.label} {', '.join(own)}")
        if not parts:
            raise LeagueError("The entry changes nothing.")
        return f"{self.reason.rstrip('.')}: {'; '.join(parts)}"

    def _personal(self) -> list[str]:
        amounts = {"XP": self.xp, **self.changes, "games to miss": self.misses}
        words = [f"{amount:+d} {name}" for name, amount in amounts.items() if amount]
        if self.skill:
            words.append(f"learns {self.skill}")
        if self.fate:
            words.append("dies" if self.fate == KnightStatus.DEAD else "leaves")
        return words

    def _befall(self, cause: Cause, knight: Knight) -> None:
        if knight.xp_now + self.xp < 0:
            raise LeagueError(f"{knight} has only {knight.xp_now} XP.")
        if self.xp > 0 and not knight.gains_xp:
            raise LeagueError(f"{knight} gains no experience.")
        if self.skill and (reason := why_not_learn(knight.in_round(None), self.skill)):
            raise LeagueError(reason)
        if self.xp:
            cause.write(Experience(knight=knight, xp=self.xp, reason=self.reason))
        if self.changes or self.skill or self.misses or self.fate:
            given = {"skill": self.skill, "misses": self.misses, "fate": self.fate}
            cause.write(Change(knight=knight, changes=dict(self.changes), **given))
        if self.fate == KnightStatus.DEAD:
            tell_of_death(cause, knight)
        if self.fate:
            write_succession(cause=cause, leaving=knight)


def enter_deal(*, team: Team, deal: Deal, by: User) -> Cause:
    """An entry outside any post-battle sequence."""
    with adding_to(team.pk) as (team,):
        cause = open_entry(teams=[team], by=by, reason="Entry", what="")
        words = deal.write(cause, team)
        cause.note = words[:200]
        cause.save(update_fields=["note"])
        audit.note(f"{team}: {words}", by=by, cause=cause)
        add_to_totals([team], [cause])
        return cause


def write_dismissal(*, knight: Knight, by: User | None, reason: str) -> None:
    """He leaves his locked team now, even from captivity. The caller rebuilds its totals."""
    cause = open_entry(teams=[knight.team], by=by, reason=reason, what=f"{knight.label} leaves {knight.team}")
    cause.write(Change(knight=knight, fate=KnightStatus.LEFT))
    write_succession(cause=cause, leaving=knight)
