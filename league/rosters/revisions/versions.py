"""What a team's earlier files said, by which a new file shows what its coach has changed in it since.

A coach may keep several files going, such as a builder's and an export. So each version follows the one
that it was compared with, and the first roster and every export begin a line of their own.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from league.ledger.snapshots import as_submitted
from league.models import Amendment, Cause, Knight, Revision, Team, User
from league.models.knights import ON_ROSTER
from league.rosters.revisions.cards import KNIGHT_FIELDS, Card, card_of, current_card


@dataclass
class Version:
    """Cards by roster number. Where no file has spoken, they are as first submitted.

    `listed` are those whom the coach's own list held when it was last seen, and `dropped` those that an
    earlier version held. `id` is the revision's, and `latest` says that no version follows it.
    """

    team: Card
    knights: dict[int, Card]
    listed: set[int]
    dropped: set[int] = field(default_factory=set)
    id: int | None = None
    latest: bool = True
    leader: int | None = None


def versions_of(team: Team, knights: list[Knight]) -> list[Version]:
    """The oldest first."""
    versions: dict[int | None, Version] = {None: _first_version(team, knights)}
    for revision in (each for each in _standing(team) if each.file):
        before = versions.get(revision.file.get("follows"), versions[None])
        version = versions[revision.pk] = deepcopy(before)
        version.id, version.latest = revision.pk, True
        version.team.update(revision.file["team"])
        version.leader = revision.file.get("leader", version.leader)
        listed = set(map(int, revision.file["knights"]))
        if revision.status == Revision.Status.EXPORTED:
            version.listed = set(version.knights)
        else:
            before.latest = False
        version.dropped, version.listed = (version.dropped | version.listed) - listed, listed
        for number in listed & set(version.knights):
            version.knights[number].update(revision.file["knights"][str(number)])
        if revision.cause_id:
            version.listed |= {k.number or 0 for k in knights if k.hired_by_id == revision.cause_id}
    return list(versions.values())


def _first_version(team: Team, knights: list[Knight]) -> Version:
    founding = team.ledger.filter(cause__kind=Cause.Kind.FOUNDING).last()
    version = Version(
        {
            "gold": founding.gold if founding else 0,
            "shards": founding.shards if founding else 0,
            "stash": team.stash,
        },
        {k.number or 0: card_of(as_submitted(k)) | {"conditions": k.old_conditions} for k in knights},
        {k.number or 0 for k in knights if k.hired_by_id is None},
        leader=next((k.number for k in knights if k.leader), None),
    )
    renamed = Amendment.objects.filter(knight__in=knights).order_by("-id")
    for number, was in renamed.values_list("knight__number", "was"):
        version.knights[number or 0].update(was)
    return version


def _standing(team: Team) -> list[Revision]:
    """Not those that were undone, nor a file that only agreed with one of them."""
    statuses = (Revision.Status.APPROVED, Revision.Status.AGREED, Revision.Status.EXPORTED)
    standing, undone_at = [], []
    for revision in team.revisions.filter(status__in=statuses).select_related("cause"):
        if revision.cause and revision.cause.voided_at:
            undone_at.append(revision.cause.voided_at)
        elif revision.status != Revision.Status.AGREED or all(at < revision.at for at in undone_at):
            standing.append(revision)
    return standing


def note_export(*, team: Team, by: User) -> None:
    """Remember what an export says, so that only what is edited in it counts when it comes back."""
    cards = {str(k.number): current_card(k) for k in team.knights.filter(status__in=ON_ROSTER)}
    file: dict[str, Any] = {
        "team": {"gold": max(team.gold, 0), "shards": max(team.shards, 0), "stash": team.stash_now},
        "knights": {number: {name: card[name] for name in KNIGHT_FIELDS} for number, card in cards.items()},
        "leader": team.knights.filter(leader_now=True).values_list("number", flat=True).first(),
    }
    last = team.revisions.filter(status=Revision.Status.EXPORTED).last()
    if last is None or last.file != file:
        Revision.objects.create(team=team, status=Revision.Status.EXPORTED, file=file, by=by)
