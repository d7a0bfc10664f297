"""Writing the killings that feed a feud, and the peaces that end one. The caller holds both teams locked."""

from league.ledger.histories import knights_as_of
from league.ledger.history_rows import Until
from league.models import Cause, Deed, Feud, Grievance, Injury, Knight, LedgerEntry, Offer, Peace, Team
from league.models.seasons import Feuds
from league.notify.notices import tell_of_feud
from rules.campaign.feuds import worth
from rules.knights import Role


def write_killing(*, cause: Cause, victim: Knight, killer: Knight) -> None:
    """C23. It is the killer's deed, whether or not it feeds a feud."""
    Deed.objects.create(cause=cause, knight=killer, kind="kill", against=victim)
    if _is_grievance(cause, victim):
        _write_grievance(cause, victim, killer)


def _is_grievance(cause: Cause, victim: Knight) -> bool:
    """A killing that a correction writes again counts as it did, though the option has changed since."""
    killings = Injury.objects.filter(knight=victim, fate="dead", by__isnull=False)
    earlier = killings.filter(cause__superseded=True, cause__position=cause.position).order_by("pk").last()
    if earlier:
        return Grievance.objects.filter(cause=earlier.cause_id, victim=victim).exists()
    if cause.season.feuds == Feuds.HEROES:
        return _role_at(cause, victim) == Role.HERO
    return cause.season.feuds == Feuds.ANY


def _role_at(cause: Cause, knight: Knight) -> str:
    """A correction may kill a henchman before his promotion."""
    if knight.role_now == knight.role:
        return knight.role
    then = knights_as_of([knight.team], Until(cause.season_id, before=cause.position))[knight.team_id]
    return next((each.role_now for each in then if each == knight), knight.role)


def _write_grievance(cause: Cause, victim: Knight, killer: Knight) -> None:
    first, second = Team.objects.filter(pk__in=(victim.team_id, killer.team_id)).order_by("slug")
    feud, _ = Feud.objects.get_or_create(first=first, second=second)
    # A correction writes the same death again. It keeps its worth, and any peace or offer made over it.
    earlier = (
        feud.grievances.filter(victim=victim, cause__void=True, cause__position=cause.position)
        .order_by("pk")
        .last()
    )
    earlier = earlier if earlier and earlier.cause.superseded else None
    price = earlier.worth if earlier else worth(victim.in_round(None))
    grievance = Grievance.objects.create(cause=cause, feud=feud, victim=victim, killer=killer, worth=price)
    if earlier:
        grievance.peaces.set(earlier.peaces.all())
        grievance.offers.set(earlier.offers.all())
    tell_of_feud(grievance, first, second)


def write_blood_price(*, cause: Cause, feud: Feud, payer: Team, gold: int) -> None:
    payee = feud.enemy_of(payer)
    peace = Peace.objects.create(cause=cause, feud=feud, kind=Peace.Kind.BLOOD_PRICE, payer=payer, gold=gold)
    peace.settles.set(feud.unsettled)
    cause.write(LedgerEntry(team=payer, gold=-gold, reason=f"Blood price to {payee}"))
    cause.write(LedgerEntry(team=payee, gold=gold, reason=f"Blood price from {payer}"))


def write_settlement(*, cause: Cause, offer: Offer) -> None:
    """It settles what stood when the challenge was accepted, and no killing since."""
    peace = Peace.objects.create(cause=cause, feud_id=offer.feud_id, kind=Peace.Kind.SETTLEMENT)
    peace.settles.set(offer.grievances.all())


def losses(feud: Feud, team: Team) -> int:
    """What the team's unavenged dead were worth. The feud comes from `with_history`."""
    return sum(grievance.worth for grievance in feud.unsettled if grievance.victim.team_id == team.pk)
