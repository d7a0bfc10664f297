"""What every route for an organiser has."""

import hashlib
import json
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from api.writing.base import AccountView, Conflict
from league.models.users import is_organiser


@extend_schema(tags=["organiser"])
class OrganiserView(AccountView):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not is_organiser(self.user):
            raise PermissionDenied("This is for organisers.")


def digest_of(*shown: Any) -> str:
    return hashlib.sha256(json.dumps(shown).encode()).hexdigest()


def refuse_unseen(seen: str, now: str) -> None:
    """Unlike `If-Match`, it has no `*`: nobody agrees to what they have not read."""
    if seen != now:
        raise Conflict("This has changed since you read it, so nothing was saved. Read it again.")
