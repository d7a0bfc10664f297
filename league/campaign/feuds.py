"""Writing the killings that feed a feud, and the peaces that end one. The caller holds both teams locked."""

from league.models import Cause, Deed, Feud, Grievance, Knight, LedgerEntry, Offer, Peace, Team
from league.notify.notices import tell_of_feud
from rules.campaign.feuds import worth


def write_killing(*, cause: Cause, victim: Knight, killer: Knight) -> None:
    """C23."""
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
    Deed.objects.create(cause=cause, knight=killer, kind="kill", against=victim)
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
