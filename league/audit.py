"""The one audit log. A line is written in the transaction of its change, so both stay or neither does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from league.models import Cause, LogLine, Team, User, Via
from league.project.middleware import Handler


@dataclass
class Route:
    """How the present request, command or task came in, and how many lines it has written."""

    via: str
    lines: int = 0


_route: ContextVar[Route] = ContextVar("route")


@contextmanager
def acting_through(via: str) -> Iterator[None]:
    token = _route.set(Route(via))
    try:
        yield
    finally:
        _route.reset(token)


def route() -> Route:
    """A script that calls Tiltyard's functions counts as a command."""
    return _route.get(Route(Via.COMMAND))


def note(
    what: str,
    *,
    by: User | None,
    why: str = "",
    season_id: int | None = None,
    team: Team | None = None,
    teams: Sequence[Team] = (),
    cause: Cause | None = None,
) -> None:
    teams = [*teams, team] if team else teams
    if season_id is None and (about := cause or next(iter(teams), None)):
        season_id = about.season_id
    here = route()
    here.lines += 1
    line = LogLine.objects.create(by=by, via=here.via, what=what, why=why, season_id=season_id, cause=cause)
    LogLine.teams.through.objects.bulk_create(
        LogLine.teams.through(logline=line, team=each) for each in teams
    )


def note_causes(lines: Sequence[tuple[Cause, str]], *, by: User | None, why: str) -> None:
    """As `note` does for each cause with its words, in one statement."""
    here = route()
    here.lines += len(lines)
    LogLine.objects.bulk_create(
        LogLine(by=by, via=here.via, what=what, why=why, season_id=cause.season_id, cause=cause)
        for cause, what in lines
    )


def name_the_route(respond: Handler) -> Handler:
    """Middleware that tells the audit log which way a request came in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        routes = {"api": Via.API, "play": Via.SITE}
        with acting_through(routes.get(request.path[1:].partition("/")[0], Via.ADMIN)):
            return respond(request)

    return middleware
