"""What a team's last file said, by which a new file shows what its coach has changed in it since."""

from dataclasses import dataclass, field

from league.models import Amendment, Cause, Knight, Revision, Team
from league.revisions.cards import Card, card_of
from league.snapshots import as_submitted


@dataclass
class Version:
    """Cards by roster number. Where no file has spoken, they are as first submitted.

    `listed` are those whom the coach's own list held when it was last seen, and `dropped` those that an
    earlier version held.
    """

    team: Card
    knights: dict[int, Card]
    listed: set[int]
    dropped: set[int] = field(default_factory=set)


def last_version(team: Team, knights: list[Knight]) -> Version:
    founding = team.ledger.filter(cause__kind=Cause.Kind.FOUNDING).last()
    version = Version(
        {
            "gold": founding.gold if founding else 0,
            "shards": founding.shards if founding else 0,
            "stash": team.stash,
        },
        {k.number or 0: card_of(as_submitted(k)) | {"conditions": k.old_conditions} for k in knights},
        {k.number or 0 for k in knights if k.hired_by_id is None},
    )
    renamed = Amendment.objects.filter(knight__in=knights).order_by("-id")
    for number, was in renamed.values_list("knight__number", "was"):
        version.knights[number or 0].update(was)
    for revision in _standing(team):
        if revision.file:
            version.team.update(revision.file["team"])
            listed = set(map(int, revision.file["knights"]))
            version.dropped, version.listed = (version.dropped | version.listed) - listed, listed
            for number in version.listed & set(version.knights):
                version.knights[number].update(revision.file["knights"][str(number)])
        if revision.file and revision.cause_id:
            version.listed |= {k.number or 0 for k in knights if k.hired_by_id == revision.cause_id}
    return version


def _standing(team: Team) -> list[Revision]:
    """Not those that were undone, nor a file that only agreed with one of them."""
    taken = team.revisions.filter(status__in=(Revision.Status.APPROVED, Revision.Status.AGREED))
    standing, undone_at = [], []
    for revision in taken.select_related("cause"):
        if revision.cause and revision.cause.voided_at:
            undone_at.append(revision.cause.voided_at)
        elif revision.cause or all(at < revision.at for at in undone_at):
            standing.append(revision)
    return standing
