"""Links that are followed from elsewhere: from a calendar, a program, a mail or a notice."""

from typing import Any

from django.conf import settings
from django.urls import reverse

from league.models import Notice, Offer

# The page of the row that a notice is `about`.
NOTICE_PAGES: dict[str, str] = {
    Notice.Kind.FIXTURE: "admin:matches_fixture_change",
    Notice.Kind.CONFIRM: "admin:matches_fixture_change",
    Notice.Kind.TURN: "match",
    Notice.Kind.DEATH: "admin:league_knight_change",
    Notice.Kind.FEUD: "admin:league_feud_change",
}


def absolute_url(request: Any, path: str) -> str:
    """Mail has no request to trust, and must not use it."""
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path


def notice_path(notice: Notice) -> str:
    """For the page or the mail that shows a notice."""
    if notice.kind in (Notice.Kind.ROSTER, Notice.Kind.DEAL):
        return reverse("admin:league_team_change", args=[notice.team_id])
    if notice.kind == Notice.Kind.OFFER:
        return reverse("admin:league_feud_change", args=[Offer.objects.get(pk=notice.about).feud_id])
    return reverse(NOTICE_PAGES[notice.kind], args=[notice.about])
