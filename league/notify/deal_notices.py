"""Telling coaches how a deal over a captive or a feud ended. Whoever ended it knows already."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from league.models import Cause, Notice, Offer, Team, User
from league.notify.notices import notify


def tell_of_deal(*, cause: Cause, teams: Sequence[Team], text: str, by: User) -> None:
    """For one that freed or sold a captive, or moved gold."""
    for team in teams:
        if team.coach_id != by.pk:
            notify(team=team, kind=Notice.Kind.DEAL, about=cause.pk, key="struck", text=text)


def deal_stands() -> Exists:
    return Exists(Cause.objects.filter(pk=OuterRef("about"), void=False))


def tell_of_answer(*, offer: Offer, paid: Cause | None, by: User) -> None:
    """`paid` is the cause of a blood price that was accepted."""
    teams = [offer.by, offer.to]
    what = f"challenge to {offer.get_game_display()}" if offer.game else f"blood price of {offer.gold} gold"
    if offer.status == Offer.Status.WITHDRAWN:
        text = f"{offer.by} withdrew the {what}"
    else:
        text = f"{offer.to} {offer.status} the {what} from {offer.by}"
    if paid:
        tell_of_deal(cause=paid, teams=teams, text=text, by=by)
        return
    for team in teams:
        if team.coach_id != by.pk:
            notify(team=team, kind=Notice.Kind.OFFER, about=offer.pk, key=offer.status, text=text)


def feud_unsettled() -> Exists:
    return Exists(Offer.objects.current().filter(pk=OuterRef("about")))
