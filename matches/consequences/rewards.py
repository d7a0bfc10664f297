"""What a played fixture does to its teams, written as rows under a cause."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from league.campaign.injuries import write_drink, write_harm
from league.models import (
    Absence,
    Appearance,
    Captivity,
    Cause,
    Deed,
    Experience,
    Knight,
    LedgerEntry,
    Release,
    Team,
    User,
)
from league.models.knights import ON_ROSTER
from matches.consequences.stakes import winnings
from matches.lineups.fielding import sobering_round
from matches.models import Fixture, SideOutcome
from rules.campaign.experience import battle_xp, underdog_bonus
from rules.campaign.exploration import Find
from rules.campaign.feuds import GRUDGE_PURSE
from rules.campaign.income import earns_xp, purse
from rules.campaign.injuries import HELD
from rules.catalogue.places import place_of
from rules.engine.commentary import counted
from rules.engine.game import Game
from rules.engine.result import Harm, Outcome

TAKEDOWN = "takedown"


@dataclass(frozen=True)
class Wound:
    """One casualty, with no harms if he is spared. `by` belongs to another side."""

    knight: Knight
    by: Knight | None
    harms: Sequence[Harm]


@dataclass(frozen=True)
class Showing:
    """What one side did in a fixture. `knights` and `rating` are its own beforehand.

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
    rating: int | None = None
    lineup: int | None = None
    spared: bool = False

    @property
    def dead(self) -> list[Knight]:
        return [wound.knight for wound in self.wounds if any(harm.fate == "dead" for harm in wound.harms)]


def cause_in(fixture: Fixture, kind: str, by: User | None = None, follows: Cause | None = None) -> Cause:
    """Not saved yet."""
    round = fixture.round
    note = f"{round}, {round.rules.name}"
    return Cause(
        kind=kind,
        season=round.season,
        round=round.number,
        slot=fixture.cause_slot,
        note=note,
        by=by,
        follows=follows,
    )


def purse_of(fixture: Fixture, showing: Showing) -> int:
    season = fixture.season
    return purse(fixture.round.rules, Outcome(showing.outcome), season.purse_win, season.purse_draw)


def write_rewards(
    *, fixture: Fixture, cause: Cause, showings: Sequence[Showing], feuding: Collection[int]
) -> None:
    """The purses or the stakes, the deeds and the drink, which come with the result itself."""
    won = winnings(fixture, cause.result.options, {showing.team: showing.outcome for showing in showings})
    purses = [
        LedgerEntry(team=team, gold=gold, reason="Won from the pot" if gold > 0 else "Stake lost")
        for team, gold in won.items()
        if gold
    ]
    for showing in showings:
        if gold := purse_of(fixture, showing) * (GRUDGE_PURSE if showing.team.pk in feuding else 1):
            purses.append(
                LedgerEntry(team=showing.team, gold=gold, reason=f"Purse for a {Outcome(showing.outcome)}")
            )
        for knight, left_with in showing.drinks:
            write_drink(
                cause=cause, knight=knight, left_with=left_with, round=sobering_round(fixture, showing.team)
            )
    feats = (feat for showing in showings for feat in showing.feats)
    cause.write(
        *purses, *(Deed(knight=knight, kind=kind, against=against) for knight, kind, against in feats)
    )


def write_marks(*, fixture: Fixture, cause: Cause, showings: Sequence[Showing]) -> None:
    """The injuries, games and XP of a simulated game. On the table, each is a post-battle step."""
    game = fixture.round.rules
    present = [showing for showing in showings if showing.outcome != SideOutcome.FORFEIT]
    winners = [at for at, showing in enumerate(present) if showing.outcome == SideOutcome.WIN]
    write_turnout(
        cause=cause,
        game=game,
        knights=[knight for showing in present for knight in showing.knights if knight.status in ON_ROSTER],
        fielded=[knight for showing in present for knight in showing.fielded],
    )
    experience = []
    for at, showing in enumerate(present):
        treasury = showing.team.gold
        for wound in showing.wounds:
            captor = wound.by.team if wound.by else next(each.team for each in present if each is not showing)
            treasury -= write_wound(cause=cause, wound=wound, captor_id=captor.pk, treasury=treasury)
        dead = showing.dead
        survivors = {k.number: k for k in showing.knights if k.status in ON_ROSTER and k not in dead}
        if game.post_battle:
            underdog = underdog_bonus([each.team.rating for each in present], winners, at)
            earned = _battle_xp(showing, underdog)
        else:
            earned = {
                knight.number or 0: fixture.season.xp_for_game
                for knight in showing.fielded
                if earns_xp(game, knight.in_round(None), Outcome(showing.outcome), survived=True)
            }
        experience += experience_rows(game, survivors, earned.items())
    cause.write(*experience)


def _battle_xp(showing: Showing, underdog: int) -> dict[int, int]:
    return battle_xp(
        [knight.in_round(None) for knight in showing.knights if knight.status in ON_ROSTER],
        fought=[knight.number or 0 for knight in showing.fielded],
        takedowns=Counter(knight.number or 0 for knight, kind, _ in showing.feats if kind == TAKEDOWN),
        won=showing.outcome == SideOutcome.WIN,
        underdog=underdog,
        awards={},
    )


def tell_find(find: Find, *, by_hand: bool = False) -> str:
    """An exploration that is `by_hand` left its place to the coach."""
    dice = ", ".join(map(str, find.kept)) or "no dice"
    if find.kept and find.extra_shards:
        dice += f", and the warband's own rule adds {counted(find.extra_shards, 'shard')}"
    if place := place_of(find):
        return f"Explored with {dice}. {find.place} find {'a place to look up' if by_hand else place.called}"
    return f"Explored with {dice}"


def write_find(*, cause: Cause, team: Team, shards: int, reason: str) -> None:
    if shards:
        cause.write(LedgerEntry(team=team, shards=shards, reason=reason))


def write_wound(
    *, cause: Cause, wound: Wound, captor_id: int, treasury: int, carried: Iterable[str] | None = None
) -> int:
    """Returns the ransom that was paid at once (C8)."""
    knight, paid = wound.knight, 0
    for harm in wound.harms:
        write_harm(cause=cause, knight=knight, harm=harm, by=wound.by, carried=carried)
        if harm.detail == HELD:
            captivity = Captivity(knight=knight, captor_id=captor_id)
            cause.write(captivity)
            # A correction writes the same capture again, and a deal that was struck over it holds.
            same = Captivity.objects.filter(
                knight=knight, captor=captor_id, cause__void=True, cause__position=cause.position
            )
            Release.objects.standing().filter(captivity__in=same).update(captivity=captivity)
        if ransom := min(harm.ransom, max(treasury - paid, 0)):
            paid += ransom
            for team, gold in ((knight.team_id, -ransom), (captor_id, ransom)):
                cause.write(LedgerEntry(team_id=team, gold=gold, reason=f"Ransom of {knight}"))
    return paid


def write_turnout(
    *, cause: Cause, game: Game, knights: Iterable[Knight], fielded: Collection[Knight]
) -> None:
    """The fit have their absences too, in case a correction adds an injury to an earlier game."""
    cause.write(*(Appearance(knight=knight) for knight in fielded))
    if game.full_game:
        cause.write(*(Absence(knight=knight) for knight in knights if knight not in fielded))


def experience_rows(
    game: Game, knights: Mapping[int | None, Knight], earned: Iterable[Sequence[int]]
) -> list[Experience]:
    """`earned` is (roster number, XP), and only those in `knights` gain it."""
    return [
        Experience(knight=knights[number], xp=xp, reason=game.name)
        for number, xp in earned
        if xp and number in knights
    ]
