"""Telling coaches what has happened. A notice is written in the transaction of its change.

It is shown and mailed only while it is still true, so whatever undoes a change need not know of notices.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from league.models import (
    Cause,
    Feud,
    Grievance,
    Knight,
    KnightStatus,
    Letter,
    Notice,
    Revision,
    RosterStatus,
    Team,
    User,
)
from league.notify.mail_setup import mail_is_on

Kind = Notice.Kind


def notify(
    *,
    team: Team,
    kind: str,
    key: str,
    text: str,
    about: int = 0,
    detail: str = "",
    due_at: datetime | None = None,
    mail_after: timedelta = timedelta(0),
) -> None:
    """Tell the team's coach, if it has one. The caller holds the team locked.

    A team has one notice of a kind about one thing. The same key again only puts its words right;
    another key is news, and replaces it. `text` is the subject of the mail.
    """
    if team.coach_id is None:
        return
    matter = {"team": team, "user_id": team.coach_id, "kind": kind, "about": about}
    words = {"text": text, "detail": detail, "due_at": due_at}
    if Notice.objects.filter(**matter, key=key).update(**words):
        return
    Notice.objects.filter(**matter).delete()
    notice = Notice.objects.create(**matter, key=key, **words)
    if mail_is_on() and User.objects.filter(pk=team.coach_id, wants_mail=True).exclude(email="").exists():
        Letter.objects.create(notice=notice, user_id=team.coach_id, next_try=timezone.now() + mail_after)


def current() -> QuerySet[Notice]:
    """Those that are still true, have not been dismissed, and whose reader still coaches the team."""
    notices = Notice.objects.filter(dismissed=False, team__coach=F("user"))
    for kind, check in settings.NOTICE_CHECKS.items():
        notices = notices.filter(~Q(kind=kind) | Q(import_string(check)()))
    return notices


def dismiss(*, user: User, ids: list[int]) -> None:
    user.notices.filter(pk__in=ids).update(dismissed=True)


def tell_of_roster(team: Team, verdict: str, detail: str = "") -> None:
    if team.coach_id:
        text = f"The roster of {team} is {verdict}"
        notify(team=team, kind=Kind.ROSTER, key=team.version, text=text, detail=detail)


def tell_of_revision(revision: Revision, verdict: str, detail: str) -> None:
    team = revision.team
    text = f"The changes to {team} are {verdict}"
    notify(team=team, kind=Kind.ROSTER, about=revision.pk, key=verdict, text=text, detail=detail)


def not_submitted_again() -> Q:
    """A roster's own notice is about nothing, and any other about a revision."""
    stands = Q(status=Revision.Status.RETURNED) | Q(status=Revision.Status.APPROVED, cause__void=False)
    revision = Exists(Revision.objects.filter(stands, pk=OuterRef("about")))
    return Q(~Q(team__status=RosterStatus.SUBMITTED), about=0) | Q(revision)


def tell_of_death(cause: Cause, knight: Knight, killer: Knight | None = None) -> None:
    if knight.team.coach_id:
        notify(
            team=knight.team,
            kind=Kind.DEATH,
            about=knight.pk,
            key=str(cause.position),
            text=f"{knight.label} of {knight.team} has died",
            detail=f"Killed by {killer.label} of {killer.team}." if killer else "",
        )


def still_dead() -> Exists:
    return Exists(Knight.objects.filter(pk=OuterRef("about"), status=KnightStatus.DEAD))


def tell_of_feud(grievance: Grievance, first: Team, second: Team) -> None:
    """Only if the killing opens the feud, or opens it again after a peace."""
    if not (first.coach_id or second.coach_id):
        return
    cause, feud = grievance.cause, grievance.feud
    unsettled = feud.grievances.filter(cause__void=False).exclude(peaces__cause__void=False)
    if grievance.settled or unsettled.exclude(cause__position=cause.position).exists():
        return
    for team, enemy in ((first, second), (second, first)):
        notify(
            team=team,
            kind=Kind.FEUD,
            about=feud.pk,
            key=str(cause.position),
            text=f"{team} is in a blood feud with {enemy}",
            detail=f"{grievance}.",
        )


def still_at_feud() -> Exists:
    return Exists(Feud.objects.open().filter(pk=OuterRef("about")))
