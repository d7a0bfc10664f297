"""What a played fixture does to its teams, written as rows under a cause."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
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
from league.models.history import Row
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
from rules.engine.options import Options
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


def reward_rows(
    fixture: Fixture, options: Options, showings: Sequence[Showing], feuding: Collection[int]
) -> Iterator[Row]:
    """The purses or the stakes, and the deeds, which come with the result itself."""
    won = winnings(fixture, options, {showing.team: showing.outcome for showing in showings})
    for team, gold in won.items():
        if gold:
            yield LedgerEntry(team=team, gold=gold, reason="Won from the pot" if gold > 0 else "Stake lost")
    for showing in showings:
        if gold := purse_of(fixture, showing) * (GRUDGE_PURSE if showing.team.pk in feuding else 1):
            yield LedgerEntry(team=showing.team, gold=gold, reason=f"Purse for a {Outcome(showing.outcome)}")
        for knight, kind, against in showing.feats:
            yield Deed(knight=knight, kind=kind, against=against)


def write_drinks(*, fixture: Fixture, cause: Cause, showings: Sequence[Showing]) -> None:
    for showing in showings:
        for knight, left_with in showing.drinks:
            write_drink(
                cause=cause, knight=knight, left_with=left_with, round=sobering_round(fixture, showing.team)
            )


def write_wounds(*, cause: Cause, showings: Sequence[Showing]) -> None:
    """Those of a game that the engine played. On the table, each is a post-battle step."""
    for showing in showings:
        treasury, enemies = showing.team.gold, [each.team for each in showings if each is not showing]
        for wound in showing.wounds:
            captor = wound.by.team if wound.by else enemies[0]
            treasury -= write_wound(cause=cause, wound=wound, captor_id=captor.pk, treasury=treasury)


def playing_rows(fixture: Fixture, showings: Sequence[Showing]) -> Iterator[Row]:
    """Who took part in a game that the engine played, and their XP. On the table, each is a step too."""
    game = fixture.round.rules
    winners = [at for at, showing in enumerate(showings) if showing.outcome == SideOutcome.WIN]
    for at, showing in enumerate(showings):
        knights, dead = [knight for knight in showing.knights if knight.status in ON_ROSTER], showing.dead
        yield from turnout_rows(game, knights, showing.fielded)
        if game.post_battle:
            underdog = underdog_bonus([each.team.rating for each in showings], winners, at)
            earned = _battle_xp(showing, underdog)
        else:
            earned = {
                knight.number or 0: fixture.season.xp_for_game
                for knight in showing.fielded
                if earns_xp(game, knight.in_round(None), Outcome(showing.outcome), survived=True)
            }
        yield from experience_rows(game, {k.number: k for k in knights if k not in dead}, earned.items())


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


def turnout_rows(game: Game, knights: Iterable[Knight], fielded: Collection[Knight]) -> Iterator[Row]:
    """The fit have their absences too, in case a correction adds an injury to an earlier game."""
    yield from (Appearance(knight=knight) for knight in fielded)
    if game.full_game:
        yield from (Absence(knight=knight) for knight in knights if knight not in fielded)


def experience_rows(
    game: Game, knights: Mapping[int | None, Knight], earned: Iterable[Sequence[int]]
) -> list[Experience]:
    """`earned` is (roster number, XP), and only those in `knights` gain it."""
    return [
        Experience(knight=knights[number], xp=xp, reason=game.name)
        for number, xp in earned
        if xp and number in knights
    ]
