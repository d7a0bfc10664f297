"""What happens in a slam. Every `sobriety` is an SV, or None with real mead."""

from dataclasses import dataclass

from rules.engine.events import Event


@dataclass(frozen=True)
class SlamBegun(Event):
    mode: str
    real_mead: bool
    judged: bool
    sobriety: dict[str, int | None]


@dataclass(frozen=True)
class TaggedIn(Event):
    """`forced` when the partner has gone out, and otherwise a swap."""

    knight: str
    partner: str
    forced: bool


@dataclass(frozen=True)
class VerseBegun(Event):
    """`limit` is the seconds allowed."""

    number: int
    knight: str
    target: str
    sobriety: int | None
    limit: int


@dataclass(frozen=True)
class Verse(Event):
    """The lines that the room heard, or none if they were not typed.

    `slip` is "stumbled" or "short" where a simulated speaker came to grief in the last of them.
    """

    knight: str
    target: str
    lines: tuple[str, ...]
    slip: str


@dataclass(frozen=True)
class Delivery(Event):
    """A simulated speaker's d20."""

    knight: str
    roll: int
    fails_on: int
    slip: str


@dataclass(frozen=True)
class Timed(Event):
    """A person's verse against the clock. `lines` is None for one that was only spoken aloud."""

    knight: str
    seconds: float
    began: float
    limit: int
    lines: int | None


@dataclass(frozen=True)
class Ruling(Event):
    knight: str
    ruling: str


@dataclass(frozen=True)
class Caught(Event):
    knight: str
    roll: int
    charisma: int


@dataclass(frozen=True)
class Horn(Event):
    """A horn drunk, and the drinker's SV after it. With real mead there is no save."""

    knight: str
    by: str
    roll: int | None = None
    bonus: int | None = None
    needed: int | None = None
    saved: bool | None = None
    sobriety: int | None = None


@dataclass(frozen=True)
class Out(Event):
    """`scores` are every side's, after this."""

    knight: str
    reason: str
    verse: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class LastStanding(Event):
    side: int
    knights: tuple[str, ...]
    verses: int


@dataclass(frozen=True)
class LieRevealed(Event):
    """A bluff that worked. These come only after `LastStanding`."""

    knight: str
    verse: int
    roll: int
    charisma: int
