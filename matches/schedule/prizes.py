"""Giving a tourney's prize to its champions, and taking it back when the results no longer say so."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Sum

from league.ledger.causes import AFTER_EVERY_FIXTURE, mark_void, open_cause
from league.ledger.locks import lock_teams, publish_changes
from league.models import Cause, LedgerEntry, Team, User
from matches.models import Fixture, FixtureStatus
from matches.models.tourneys import Prize, Tourney
from matches.post_battle.rework import rework
from matches.standings.tourneys import Placings, placings_of

CHANGED = "The tourney's results or its prize changed"


class Award(NamedTuple):
    team: Team
    words: str
    gold: int

    def __str__(self) -> str:
        return f"{self.team}: {self.words}" + (f", with {self.gold} gold" if self.gold else "")


def unsettled_tourneys() -> QuerySet[Tourney]:
    """Those whose fixtures have changed since the prize was settled, if they have ended or had a champion.

    The last heats may be stored at one moment, each under the locks of its own teams and blind to the
    others. So no result gives the prize, and a timed job does.
    """
    unplayed = Fixture.objects.filter(round__tourney=OuterRef("pk"), status=FixtureStatus.UNPLAYED)
    given = Prize.objects.filter(tourney=OuterRef("pk"), cause__void=False)
    tourneys = Tourney.objects.filter(~Exists(unplayed) | Exists(given))
    return tourneys.annotate(changes=Sum("rounds__fixtures__changes", default=0)).exclude(
        settled=F("changes")
    )


def awards_due(placings: Placings) -> list[Award]:
    tourney, champions = placings.tourney, placings.champions
    words = f"{'Joint champion' if champions[1:] else 'Champion'} of {tourney}"
    words += f" ({tourney.prize})" if tourney.prize else ""
    return [Award(team, words, tourney.gold // len(champions)) for team in champions]


def awards_given(tourney: Tourney) -> dict[Award, Cause]:
    prizes = tourney.prizes.filter(cause__void=False).select_related("team", "cause")
    paid = LedgerEntry.objects.filter(cause__in=prizes.values("cause"))
    gold = dict(paid.values_list("cause").annotate(Sum("gold")))
    return {Award(each.team, each.cause.note, gold.get(each.cause_id, 0)): each.cause for each in prizes}


@transaction.atomic
def settle_prize(*, tourney: Tourney, by: User | None = None) -> bool:
    """Tell whether a prize was given or taken back. Repeating it is harmless."""
    locked = {team.pk: team for team in lock_teams(tourney.season.entries.values_list("team", flat=True))}
    placings = placings_of(Tourney.objects.with_games().get(pk=tourney.pk))
    Tourney.objects.filter(pk=tourney.pk).update(settled=sum(each.changes for each in placings.fixtures))
    due, given = awards_due(placings), awards_given(tourney)
    changed = [(award.team, cause) for award, cause in given.items() if award not in due]
    for team, cause in changed:
        mark_void(cause_id=cause.pk, by=by, reason=CHANGED, superseded=team in placings.champions)
    changed += [(award.team, _give(award, placings, by)) for award in due if award not in given]
    if changed:
        teams = list({locked[team.pk] for team, _ in changed})
        teams.sort(key=lambda team: team.slug)
        rework(teams, since=min(cause.position for _, cause in changed), by=by, reason=CHANGED)
        publish_changes(teams)
    return bool(changed)


def _give(award: Award, placings: Placings, by: User | None) -> Cause:
    """Straight after the champion's last game of the day, however late the prize is settled."""
    tourney, team = placings.tourney, award.team
    last = max((each.position or 0 for each in placings.fixtures if team in dict(each.lines)), default=0)
    cause = Cause(
        kind=Cause.Kind.PRIZE,
        season=tourney.season,
        round=placings.games[0].round.number,
        slot=AFTER_EVERY_FIXTURE,
        note=award.words,
        by=by,
    )
    open_cause(cause, [team], what=str(award), position=(last or team.last_position) + 1)
    if award.gold:
        cause.write(LedgerEntry(team=team, gold=award.gold, reason=f"Prize of {tourney}"))
    Prize.objects.create(tourney=tourney, team=team, cause=cause)
    return cause
