"""A Mordheim season says warband and warrior, and a page shows only what its season's games use.

Like Django's active language, the seasons that a page is about belong to the request. Commands, the worker
and the API have none, and say team and knight.

The process that reads an upload uses this too. So Django's database and the games, which take a third of a
second to import, are imported only where they are needed.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.utils.functional import SimpleLazyObject, lazy

if TYPE_CHECKING:
    from django.db.models import QuerySet
    from django.http import HttpRequest, HttpResponse

    from rules.engine.game import Game

MORDHEIM = {"team": "warband", "Team": "Warband", "knight": "warrior", "Knight": "Warrior"}
# It passes over the names in a format string, such as "{team}" and "{object.team.gold}".
WORD = re.compile(rf"(?<![{{.])\b({'|'.join(MORDHEIM)})(?=s?\b)")

T = TypeVar("T")


@dataclass(frozen=True)
class Played:
    """The games of some seasons, and what those games use."""

    games: tuple[Game, ...]

    @property
    def mordheim(self) -> bool:
        return all(game.post_battle for game in self.games)

    @property
    def station(self) -> bool:
        return any(game.uses_station for game in self.games)

    @property
    def d20(self) -> bool:
        return any(game.uses_d20 for game in self.games)

    @property
    def drinking(self) -> bool:
        return any(game.drinking for game in self.games)

    def word(self, text: str) -> str:
        return WORD.sub(lambda found: MORDHEIM[found[0]], text) if self.mordheim else text


def any_game() -> Played:
    from rules.registry import GAMES

    return Played(tuple(GAMES.values()))


def played_in(seasons: QuerySet[Any]) -> Played:
    """In one query. Settlement matches and tourneys do not count. A season with no game yet may play any."""
    seasons, games = seasons.order_by(), any_game().games
    league = seasons.filter(rounds__settles=None, rounds__tourney=None, rounds__withdrawn=False)
    rounds = league.values_list("pk", "rounds__game")
    by_season: dict[int, set[str]] = defaultdict(set)
    for season_id, key in seasons.values_list("pk", "programme__game").union(rounds):
        by_season[season_id] |= {key} & {game.key for game in games}
    if not by_season or not all(by_season.values()):
        return any_game()
    keys = set().union(*by_season.values())
    return Played(tuple(game for game in games if game.key in keys))


@dataclass
class Subject:
    """What is played in the seasons that the viewer can see, and in those that the page is about."""

    visible: Played
    page: Played


_subject: ContextVar[Subject | None] = ContextVar("subject", default=None)


def _when_asked(seasons: Callable[[], QuerySet[Any]]) -> Played:
    return cast(Played, SimpleLazyObject(lambda: played_in(seasons())))


def choose_words(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. A page is about every season that its viewer can see, until it calls `speak_of`."""
    from django.urls import get_resolver

    # Load the pages now. What they declare would otherwise keep the words of the first request for good.
    get_resolver().url_patterns  # noqa: B018

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/"):
            return respond(request)
        with speaking_of(_when_asked(lambda: _seasons().visible_to(request.user))):
            return respond(request)

    return middleware


def _seasons() -> Any:
    """The models word their choices with this module, so it cannot import them."""
    from django.apps import apps

    return apps.get_model("league.Season").objects


def speak_of(season_id: int) -> None:
    """The rest of this request is about one season."""
    if subject := _subject.get():
        subject.page = _when_asked(lambda: _seasons().filter(pk=season_id))


def speak_of_games(games: Iterable[Game]) -> None:
    """The rest of this request is about a season that is not saved yet."""
    if subject := _subject.get():
        subject.page = Played(tuple(games))


def played() -> Played:
    """In the seasons that the present page is about."""
    subject = _subject.get()
    return subject.page if subject else any_game()


def played_in_sight() -> Played:
    """In every season that the viewer can see, for what must read alike on every page."""
    subject = _subject.get()
    return subject.visible if subject else any_game()


@contextmanager
def speaking_of(games: Played) -> Iterator[None]:
    token = _subject.set(Subject(games, page=games))
    try:
        yield
    finally:
        _subject.reset(token)


def in_words_of(mordheim: bool, read: Callable[..., T], *args: Any) -> T:
    """For `run_limited`, whose process knows nothing of the request. No games at all count as Mordheim."""
    with speaking_of(Played(())) if mordheim else nullcontext():
        return read(*args)


def worded(text: str) -> str:
    """In the present page's words. Give it only Tiltyard's own text, never any that holds a user's."""
    return played().word(text) if _subject.get() and WORD.search(text) else text


# For text that is declared once and shown on many pages, such as a label.
worded_lazy = cast(Callable[[str], str], lazy(worded, str))


def word_models(models: Iterable[Any]) -> None:
    """The admin makes its headings, labels and help from these, many of which Django derives from names."""
    for model in models:
        for owner in (model._meta, *model._meta.fields, *model._meta.many_to_many):
            for name in ("verbose_name", "verbose_name_plural", "help_text"):
                if WORD.search(text := str(getattr(owner, name, ""))):
                    setattr(owner, name, worded_lazy(text))
