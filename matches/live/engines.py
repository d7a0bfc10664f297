"""A match's rules in mid-game. Each process keeps them between answers, so a late one replays nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from league.errors import ClashError
from matches.models import LiveMatch, Stretch
from rules.engine.commentary import Cast
from rules.engine.driver import Match, catch_up, check_revision, match_dice
from rules.engine.plain import JsonObject, to_json
from rules.engine.record import Answer, Record
from rules.engine.result import Result
from rules.engine.setup import Setup
from rules.errors import RecordError, RulesError

MATCHES_KEPT = 64


class Engine:
    """The game, and how much of it is stored: `length` stretches, of `steps` answers and `moments` events."""

    def __init__(self, match: LiveMatch) -> None:
        setup = Setup.from_json(match.setup)
        self.game = Match(match.rules, setup)
        self.cast = Cast(setup)
        self.dice = match_dice(match.seed)
        self.length = self.steps = self.moments = 0
        self.stamp = ""

    def follow(self, stretches: Iterable[Stretch]) -> None:
        for stretch in stretches:
            answers = [Answer(**answer) for answer in stretch.answers]
            catch_up(self.game, answers, stretch.events, self.moments)
            self.dice.roll(sum(len(answer.value) for answer in answers if answer.by == "dice"))
            self._reach(stretch)

    def store(self, match: LiveMatch, *, entry: str, final: bool) -> None:
        """Write what has happened since the last stretch. The caller saves the match."""
        answers = self.game.answers(self.steps)
        if not answers and self.length:
            return
        stretch = Stretch.objects.create(
            match=match,
            number=self.length + 1,
            answers=to_json(answers),
            events=self.game.events(self.moments),
            moments=len(self.game.state.events),
            entry=entry,
            final=final or any(answer.by in ("dice", "server") for answer in answers),
        )
        self._reach(stretch)
        match.length, match.stamp, match.moments = self.length, self.stamp, self.moments

    def _reach(self, stretch: Stretch) -> None:
        self.length, self.stamp = stretch.number, stretch.stamp
        self.steps, self.moments = self.game.step, stretch.moments


@dataclass
class _CacheSlot:
    engine: Engine | None = None
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=MATCHES_KEPT)
def _cache_slot(match_id: int) -> _CacheSlot:
    return _CacheSlot()


def forget_engines() -> None:
    """As a restart does."""
    _cache_slot.cache_clear()


@contextmanager
def engine_of(match: LiveMatch) -> Iterator[Engine]:
    """The game as the row has it. Raises `RecordError` if the present rules would play it differently."""
    check_revision(match.rules, match.game, match.revision or 0)
    slot = _cache_slot(match.pk)
    with slot.lock:
        kept, slot.engine = slot.engine, None
        engine = _up_to_date(kept, match)
        try:
            yield engine
        finally:
            # One that has moved and not been stored is of no use. One whose stretch is then rolled
            # back is known by its stamp.
            if engine.length and engine.game.step == engine.steps:
                slot.engine = engine


def _up_to_date(kept: Engine | None, match: LiveMatch) -> Engine:
    if kept and kept.stamp == match.stamp:
        return kept
    stretches = match.stretches.filter(number__lte=match.length)
    try:
        if kept is None or not stretches.filter(number=kept.length, stamp=kept.stamp).exists():
            kept = Engine(match)
        kept.follow(stretches.filter(number__gt=kept.length))
    except (RulesError, LookupError, TypeError, ValueError) as error:
        raise RecordError(str(error) if isinstance(error, RulesError) else repr(error)) from error
    if kept.stamp != match.stamp:
        raise ClashError("An entry has just been taken back. Read the match again.")
    return kept


def events_of(match: LiveMatch, after: int = 0) -> Sequence[JsonObject]:
    """Those that follow the first so many."""
    if after >= match.moments:
        return []
    rows = match.stretches.filter(moments__gt=after, number__lte=match.length).order_by("moments", "number")
    events: list[JsonObject] = []
    for told, moments in rows.values_list("events", "moments"):
        events += told[max(0, len(told) - (moments - after)) :]
    return events


def record_of(match: LiveMatch) -> Record:
    """From the rows alone, so it outlives a change of the rules. Only a finished one may be shown."""
    stretches = list(match.stretches.all())
    return Record(
        game=match.game,
        revision=match.revision or 0,
        setup=Setup.from_json(match.setup),
        answers=tuple(Answer(**answer) for stretch in stretches for answer in stretch.answers),
        events=tuple(event for stretch in stretches for event in stretch.events),
        result=Result.from_json(match.result) if match.result else None,
    )
