"""Making, revoking and accepting invitations. No token is ever written to the audit log."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Acceptance, Invitation, Letter, Season, Team, User
from league.models.invitations import HASHED, hashed_token
from league.notify.mail_setup import require_mail
from league.rosters.approval import name_is_taken
from league.rosters.handover import hand_over_team
from league.words import worded

USUAL_DAYS, MOST_DAYS = 14, 365
DOUBLE_CLICK = timedelta(minutes=2)
Kind = Invitation.Kind
NOT_SHOWN = (
    "The link still works for those who have it, but cannot be shown again: it was restored from a backup, "
    "which holds no links. To invite somebody else, make a new one."
)


@dataclass(frozen=True)
class Newcomer:
    username: str
    password: str
    name: str = ""
    email: str = ""


def path_of(invitation: Invitation) -> str:
    return reverse("join", args=[invitation.token])


def find_invitation(token: str) -> Invitation | None:
    if token.startswith(HASHED):
        return None
    return Invitation.objects.filter(token__in=(token, hashed_token(token))).first()


@transaction.atomic
def first_organiser_link() -> Invitation | None:
    """While there is no organiser. It stays the same over restarts for as long as it works."""
    links = Invitation.objects.filter(kind=Kind.FIRST)
    if User.objects.filter(is_superuser=True, is_active=True).exists():
        links.delete()
        return None
    if (old := links.first()) and (old.problem or old.from_backup):
        old.delete()
    expires_at = timezone.now() + timedelta(days=USUAL_DAYS)
    return Invitation.objects.update_or_create(kind=Kind.FIRST, defaults={"expires_at": expires_at})[0]


@transaction.atomic
def invite(
    *,
    kind: str,
    by: User,
    season: Season | None = None,
    team: Team | None = None,
    days: int = USUAL_DAYS,
    note: str = "",
    mail_to: str = "",
) -> Invitation:
    if team and kind != Kind.COACH:
        raise LeagueError(worded("Only a link for one coach can hand over a team."))
    if team and season and team.season_id != season.pk:
        raise LeagueError(f"{team} is not in {season}.")
    season = None if kind == Kind.ORGANISER else team.season if team else season
    if season is None and kind != Kind.ORGANISER:
        raise LeagueError("Choose the season that they are invited to.")
    expires_at = timezone.now() + timedelta(days=days)
    invitation = Invitation.objects.create(
        kind=kind, season=season, team=team, note=note, by=by, expires_at=expires_at
    )
    if invitation.problem:
        raise LeagueError(invitation.problem)
    _note(invitation, "Made", by)
    if mail_to:
        mail_invitation(invitation=invitation, address=mail_to, by=by)
    return invitation


def _note(invitation: Invitation, done: str, by: User) -> None:
    what = f"{done}: {invitation}, for {invitation.get_kind_display().lower()}"
    audit.note(what, by=by, why=invitation.note, season_id=invitation.season_id)


@transaction.atomic
def mail_invitation(*, invitation: Invitation, address: str, by: User) -> None:
    require_mail()
    if invitation.problem:
        raise LeagueError(invitation.problem)
    if invitation.from_backup:
        raise LeagueError(NOT_SHOWN)
    Letter.objects.create(invitation=invitation, address=address)
    _note(invitation, "Mailed", by)


@transaction.atomic
def revoke(*, invitation: Invitation, by: User) -> None:
    """Those who have accepted it keep their accounts and teams."""
    if not Invitation.objects.filter(pk=invitation.pk, revoked=False).update(revoked=True):
        raise LeagueError("This link has been revoked already.")
    _note(invitation, "Revoked", by)


def lock(invitation: Invitation) -> Invitation:
    """Read afresh, and held until the transaction ends, so that two who accept at once take turns."""
    lock_teams([invitation.team_id] if invitation.team_id else [])
    locked = Invitation.objects.select_for_update().filter(pk=invitation.pk).first()
    if locked is None:
        raise LeagueError("This link has been revoked.")
    return locked


def just_accepted(invitation: Invitation, receipt: str) -> Acceptance | None:
    """What this very form did a moment ago."""
    recent = invitation.acceptances.filter(at__gt=timezone.now() - DOUBLE_CLICK, user__is_active=True)
    return recent.filter(receipt=receipt).first() if receipt else None


def accepted_by(invitation: Invitation, user: User) -> Acceptance | None:
    """One who has deleted a draft may use the club's link again, and is told that any other is spent."""
    theirs = invitation.acceptances.filter(user=user)
    return (theirs if invitation.makes_organiser else theirs.filter(team__coach=user)).first()


@transaction.atomic
def accept(
    *, invitation: Invitation, who: User | Newcomer, team_name: str = "", receipt: str = ""
) -> Acceptance:
    invitation = lock(invitation)
    if isinstance(who, User) and (earlier := accepted_by(invitation, who)):
        return earlier
    if invitation.problem:
        raise LeagueError(invitation.problem)
    user = who if isinstance(who, User) else _open_account(who)
    team = None
    if invitation.makes_organiser:
        user.is_superuser = True
        user.save(update_fields=["is_superuser"])
        what = f"{user} became an organiser"
    elif invitation.team_id:
        team = Team.objects.get(pk=invitation.team_id)
        # Accepted first, so that this link is not revoked with the team's others.
        acceptance = Acceptance.objects.create(invitation=invitation, user=user, team=team, receipt=receipt)
        hand_over_team(team=team, coach=user, by=user, reason=f"Invited by {invitation.by}")
        team.refresh_from_db()
        return acceptance
    else:
        team = _draft(invitation, user, team_name)
        what = f"{user} began the roster of {team}"
    why = f"Invited by {invitation.by}" if invitation.by else "The link for the first organiser"
    audit.note(what, by=user, why=why, team=team)
    return Acceptance.objects.create(invitation=invitation, user=user, team=team, receipt=receipt)


def _open_account(newcomer: Newcomer) -> User:
    try:
        with transaction.atomic():
            return User.objects.create_user(
                newcomer.username, newcomer.email, newcomer.password, first_name=newcomer.name
            )
    except IntegrityError as error:
        raise LeagueError("That username is taken.") from error


def _draft(invitation: Invitation, coach: User, name: str) -> Team:
    team = Team(season_id=invitation.season_id or 0, coach=coach, name=name, invited=True)
    if not name.strip():
        raise LeagueError(worded("Give your team a name."))
    if name_is_taken(name, team.season, team):
        raise LeagueError(worded("Another team in the season has that name."))
    team.save()
    return team
