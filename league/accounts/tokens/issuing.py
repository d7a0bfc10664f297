"""Making and revoking tokens. A secret is returned once, and written nowhere."""

import hashlib
import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone

from league import audit
from league.errors import LeagueError
from league.models import CoachToken, Season, SeasonToken, User
from league.models.users import is_organiser

MOST_LIVE = 50


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _issue(tokens: Any, name: str) -> str:
    """`tokens` are those of one account or season, which is locked."""
    names = [each.casefold() for each in tokens.filter(revoked_at=None).values_list("name", flat=True)]
    # This is also what keeps a form that is sent twice from making a token that nobody has seen.
    if name.casefold() in names:
        raise LeagueError(
            f"There is a token named “{name}” already. It cannot be shown again: "
            "if you do not have it, revoke it and make another."
        )
    if len(names) >= MOST_LIVE:
        raise LeagueError(f"There are {MOST_LIVE} tokens already. Revoke one first.")
    secret: str = tokens.model.PREFIX + secrets.token_hex(20)
    tokens.create(name=name, digest=digest_of(secret))
    return secret


@transaction.atomic
def issue_coach_token(*, user: User, name: str) -> str:
    """People make only their own, so nobody else ever sees the secret."""
    if not User.objects.select_for_update(no_key=True).get(pk=user.pk).is_active:
        raise LeagueError("This account is closed.")
    secret = _issue(user.tokens, name)
    audit.note(f"{user} made the API token “{name}”", by=user)
    return secret


@transaction.atomic
def issue_season_token(*, season: Season, name: str, by: User) -> str:
    if not is_organiser(by):
        raise LeagueError("Only an organiser can make a season's token.")
    Season.objects.select_for_update(no_key=True).get(pk=season.pk)
    secret = _issue(season.tokens, name)
    audit.note(f"Made the read-only token “{name}” for {season}", by=by, season_id=season.pk)
    return secret


@transaction.atomic
def revoke_token(*, token: CoachToken | SeasonToken, by: User) -> None:
    owner = token.user if isinstance(token, CoachToken) else token.season
    if owner != by and not is_organiser(by):
        raise LeagueError("You can revoke only your own tokens.")
    if not type(token).objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        raise LeagueError("This token has been revoked already.")
    audit.note(
        f"Revoked the {token._meta.verbose_name} “{token}” of {owner}",
        by=by,
        season_id=getattr(token, "season_id", None),
    )
