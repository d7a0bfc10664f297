"""Giving a team or a knight a photograph and a few lines."""

from django.db import transaction

from league import audit
from league.errors import LeagueError, NotYoursError
from league.ledger.locks import lock_teams
from league.models import Knight, Team, User
from league.models.pictures import Tale
from league.pictures.storing import PictureChange, change_picture


def check_may_tell_tale(team: Team, by: User) -> None:
    if not Team.objects.managed_by(by).filter(pk=team.pk).exists():
        raise NotYoursError(f"That is for the coach of {team}.")
    # Until then, each save of the roster makes its knights anew.
    if not team.approved:
        raise LeagueError(f"{team} can have photographs and tales once its roster is approved.")


@transaction.atomic
def tell_tale(*, subject: Team | Knight, text: str, face: PictureChange, by: User) -> None:
    knight = subject if isinstance(subject, Knight) else None
    (team,) = lock_teams([knight.team_id if knight else subject.pk])
    check_may_tell_tale(team, by)
    tale, _ = Tale.objects.update_or_create(
        knight=knight, team=None if knight else team, defaults={"text": text}
    )
    if not change_picture(old=tale.picture, change=face, by=by, team=team, tale=tale) and not text:
        tale.delete()
    audit.note(f"Changed the photograph or the tale of {subject}", by=by, team=team)
