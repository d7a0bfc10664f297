"""What a played fixture does to its teams, written as rows under the result's cause."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from league.causes import write_drink, write_harm
from league.models import Absence, Appearance, Cause, Deed, Experience, Knight, LedgerEntry, Team
from league.snapshots import as_roster
from matches.models import Fixture, SideOutcome
from rules.campaign.feuds import GRUDGE_PURSE
from rules.campaign.fitness import serving_absence
from rules.campaign.income import earns_xp, purse
from rules.engine.result import Harm, Outcome


@dataclass(frozen=True)
class Wound:
    """One casualty. `by` belongs to another side."""

    knight: Knight
    by: Knight | None
    harms: Sequence[Harm]


@dataclass(frozen=True)
class Showing:
    """What one side did in a fixture. `knights` is its whole roster, as it was beforehand.

    `feats` are (knight, kind, victim), and `drinks` (knight, the SV that he left with).
    """

    team: Team
    outcome: str
    score: int | None = None
    knights: Sequence[Knight] = ()
    fielded: Sequence[Knight] = ()
    wounds: Sequence[Wound] = ()
    feats: Sequence[tuple[Knight, str, Knight | None]] = ()
    drinks: Sequence[tuple[Knight, int]] = ()
    casualties_caused: int = 0
    lineup: int | None = None
    spared: bool = False

    @property
    def dead(self) -> list[Knight]:
        return [wound.knight for wound in self.wounds if any(harm.fate == "dead" for harm in wound.harms)]


def apply_consequences(
    *, fixture: Fixture, cause: Cause, showings: Sequence[Showing], feuding: Collection[int]
) -> None:
    """For a game that was really played. A side that forfeited it gains and serves nothing."""
    present = [showing for showing in showings if showing.outcome != SideOutcome.FORFEIT]
    for showing in present:
        _injure(cause, showing, [other.team for other in present if other is not showing])
        _reward(fixture, cause, showing, GRUDGE_PURSE if showing.team.pk in feuding else 1)
        Deed.objects.bulk_create(
            Deed(cause=cause, knight=knight, kind=kind, against=against)
            for knight, kind, against in showing.feats
        )
        for knight, left_with in showing.drinks:
            write_drink(cause=cause, knight=knight, left_with=left_with)


def _injure(cause: Cause, showing: Showing, opponents: list[Team]) -> None:
    treasury = max(showing.team.gold, 0)
    for wound in showing.wounds:
        for harm in wound.harms:
            write_harm(cause=cause, knight=wound.knight, harm=harm, by=wound.by)
            if ransom := min(harm.ransom, treasury):
                treasury -= ransom
                captor = wound.by.team_id if wound.by else opponents[0].pk
                LedgerEntry.objects.bulk_create(
                    LedgerEntry(cause=cause, team_id=team, gold=gold, reason=f"Ransom of {wound.knight}")
                    for team, gold in ((showing.team.pk, -ransom), (captor, ransom))
                )


def _reward(fixture: Fixture, cause: Cause, showing: Showing, purses: int) -> None:
    game, season, outcome = fixture.round.rules, fixture.season, Outcome(showing.outcome)
    Appearance.objects.bulk_create(Appearance(cause=cause, knight=knight) for knight in showing.fielded)

    serving = {knight.number for knight in serving_absence(game, as_roster(showing.team, showing.knights))}
    Absence.objects.bulk_create(
        Absence(cause=cause, knight=k) for k in showing.knights if k.number in serving
    )

    if gold := purses * purse(game, outcome, season.purse_win, season.purse_draw):
        LedgerEntry.objects.create(cause=cause, team=showing.team, gold=gold, reason=f"Purse for a {outcome}")

    Experience.objects.bulk_create(
        Experience(cause=cause, knight=knight, xp=season.xp_for_game, reason=game.name)
        for knight in showing.fielded
        if season.xp_for_game
        and earns_xp(game, knight.in_round(None), outcome, survived=knight not in showing.dead)
    )
