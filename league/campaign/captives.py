"""What becomes of a captive (C6, W17). The caller has checked whom the user speaks for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from league import audit
from league.campaign.deals import Hiring, give, pay, take
from league.campaign.injuries import write_harm
from league.errors import ClashError, LeagueError
from league.ledger.causes import mark_void, open_entry
from league.ledger.leaders import write_succession
from league.ledger.locks import adding_to
from league.ledger.running_totals import add_to_totals
from league.models import Captivity, Cause, Experience, KnightStatus, Release, Team, User
from league.models.dealings import CaptivityQuerySet
from league.notify.deal_notices import tell_of_deal
from rules.campaign.injuries import RANSOM_PER_PIP, by_result
from rules.campaign.kept import answer_to
from rules.catalogue.entries import Rule
from rules.catalogue.hiring import recruit
from rules.engine.dice import Dice, derive_seed
from rules.engine.prompts import Roll


@contextmanager
def _held(seen: Captivity) -> Iterator[Captivity]:
    with adding_to(seen.knight.team_id, seen.captor_id):
        captivity = (
            Captivity.objects.held().select_related("knight__team", "captor").filter(pk=seen.pk).first()
        )
        if captivity is None:
            raise ClashError(f"{seen.knight} is no longer held.")
        yield captivity


def _add(cause: Cause, captivity: Captivity) -> None:
    add_to_totals([captivity.knight.team, captivity.captor], [cause])


def _release(captivity: Captivity, kind: str, by: User, more: str = "") -> Cause:
    words = f"{captivity}, was {kind}{more}"
    teams = [captivity.knight.team, captivity.captor]
    cause = open_entry(teams=teams, by=by, reason=words, what=words)
    cause.write(Release(captivity=captivity, kind=kind))
    tell_of_deal(cause=cause, teams=teams, text=words, by=by)
    return cause


def name_terms(*, captivity: Captivity, gold: int = 0, swap: Captivity | None = None, by: User) -> None:
    """The captor asks for gold, or for a knight of his own. To ask for neither sets the captive free."""
    with _held(captivity) as captivity:
        if gold and swap:
            raise LeagueError("Ask for a ransom or an exchange, not both.")
        if swap and not swaps_for(captivity).filter(pk=swap.pk).exists():
            raise LeagueError(f"{captivity.knight.team} does not hold {swap.knight} of yours.")
        captivity.asking, captivity.swap = gold or None, swap
        captivity.save(update_fields=["asking", "swap"])
        if captivity.terms:
            audit.note(f"{captivity}: the captor asks {captivity.terms}", by=by, cause=captivity.cause)
        else:
            _add(_release(captivity, Release.Kind.FREED, by), captivity)


def swaps_for(captivity: Captivity) -> CaptivityQuerySet:
    """The captor's own knights whom the captive's team holds."""
    return Captivity.objects.held().filter(captor=captivity.knight.team_id, knight__team=captivity.captor_id)


def accept_terms(*, captivity: Captivity, terms: str, by: User) -> None:
    """`terms` are the words that the coach read, so that a price raised since is not paid unseen."""
    with _held(captivity) as captivity:
        if not captivity.terms:
            raise LeagueError("The captor has named no terms.")
        if captivity.terms != terms:
            raise ClashError(f"Nothing was paid, because the terms have changed to {captivity.terms}.")
        if swap := captivity.swap:
            if not swaps_for(captivity).filter(pk=swap.pk).exists():
                raise LeagueError(f"You no longer hold {swap.knight}.")
            cause = _release(captivity, Release.Kind.EXCHANGED, by, f" for {swap.knight}")
            cause.write(Release(captivity=swap, kind=Release.Kind.EXCHANGED))
        else:
            gold = captivity.asking or 0
            cause = _release(captivity, Release.Kind.RANSOMED, by, f" for {gold} gold")
            pay(cause, captivity.knight.team, f"Ransom of {captivity.knight}", gold=-gold)
            pay(cause, captivity.captor, f"Ransom of {captivity.knight}", gold=gold)
        _add(cause, captivity)


def sell_captive(*, captivity: Captivity, face: int | None, by: User) -> None:
    """For a D6 × 5 gold and his equipment. With no face, the server rolls, and always the same."""
    with _held(captivity) as captivity:
        knight, captor, taken = captivity.knight, captivity.captor, captivity.cause
        seed = derive_seed(
            taken.season.secret, "captive", taken.round, taken.slot, knight.name, knight.number or 0
        )
        answer = answer_to(Roll("price", None, None), None if face is None else [face], Dice(seed))
        gold = RANSOM_PER_PIP * answer.value[0]
        cause = _release(captivity, Release.Kind.SOLD, by, f" for {gold} gold ({answer})")
        pay(cause, captor, f"Sold {knight}, a captive", gold=gold)
        take(cause, knight.team, knight, knight.equipment_now)
        give(cause, captor, None, knight.equipment_now)
        write_succession(cause=cause, leaving=knight)
        _add(cause, captivity)


def rites_of(captor: Team) -> dict[Release.Kind, Rule]:
    """The ways in which its list lets it kill a captive, each with the rule that does."""
    rites = {}
    for rule in captor.army_list.warband_rules:
        if rule.raises:
            rites[Release.Kind.RAISED] = rule
        if rule.sacrifice_xp:
            rites[Release.Kind.SACRIFICED] = rule
    return rites


def kill_captive(*, captivity: Captivity, how: str, by: User) -> None:
    """`how` is one of `rites_of`. He dies at the hands of the captor's leader, who keeps his equipment."""
    with _held(captivity) as captivity:
        knight, captor = captivity.knight, captivity.captor
        rule = next((rule for kind, rule in rites_of(captor).items() if kind == how), None)
        leader = captor.knights.filter(leader_now=True, status=KnightStatus.ACTIVE).first()
        if rule is None:
            raise LeagueError(f"No captive of {captor} can be {how}.")
        if leader is None:
            raise LeagueError(f"{captor} has no leader at hand to do it.")
        cause = _release(captivity, how, by, f" as a {rule.raises}" if how == Release.Kind.RAISED else "")
        write_harm(cause=cause, knight=knight, harm=replace(by_result("dead"), detail=how), by=leader)
        give(cause, captor, None, knight.equipment_now)
        if how == Release.Kind.RAISED:
            army = captor.army_list
            Hiring(recruit(army, army.warband.warriors[rule.raises], knight.name), price=0).write(
                cause, captor
            )
        elif leader.gains_xp:
            cause.write(Experience(knight=leader, xp=rule.sacrifice_xp, reason=f"Sacrificed {knight}"))
        _add(cause, captivity)


def void_stray_releases(*, teams: Sequence[Team], by: User | None) -> bool:
    """Void any deal or killing whose capture is void, and say if there was one. The teams are locked."""
    stray = Release.objects.standing().filter(captivity__knight__team__in=teams, captivity__cause__void=True)
    causes = sorted(set(stray.values_list("cause", flat=True)))
    for cause_id in causes:
        mark_void(cause_id=cause_id, by=by, reason="The capture was undone")
    return bool(causes)
