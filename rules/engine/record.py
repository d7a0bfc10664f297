"""The stored form of a match: enough to retell it without the rules, or to resume it with them."""

from dataclasses import dataclass
from typing import Any

from rules.engine.plain import JsonObject, to_json
from rules.engine.result import Result
from rules.engine.setup import Setup
from rules.errors import RecordError

FORMAT = 1


@dataclass(frozen=True)
class Answer:
    """`asked` is the prompt's label. `by` is "dice" (seeded), "bot" or "person".

    It is "server" for a report from the table, such as a count of sixes, that was left to the server's dice.
    """

    asked: str
    side: int | None
    who: str | None
    value: Any
    by: str


@dataclass(frozen=True)
class Record:
    """`result` is None in mid-match, when `answers` may hold secrets and must be shown to nobody."""

    game: str
    revision: int
    setup: Setup
    answers: tuple[Answer, ...]
    events: tuple[JsonObject, ...]
    result: Result | None

    def as_json(self) -> JsonObject:
        return {
            "format": FORMAT,
            "game": self.game,
            "revision": self.revision,
            **to_json(self.setup),
            "answers": to_json(self.answers),
            "events": list(self.events),
            "result": to_json(self.result),
        }

    @classmethod
    def from_json(cls, data: JsonObject) -> "Record":
        try:
            if data["format"] != FORMAT:
                raise RecordError(f"This record has format {data['format']!r}; this Tiltyard reads {FORMAT}.")
            return cls(
                game=data["game"],
                revision=data["revision"],
                setup=Setup.from_json(data),
                answers=tuple(Answer(**answer) for answer in data["answers"]),
                events=tuple(data["events"]),
                result=Result.from_json(data["result"]) if data["result"] else None,
            )
        except KeyError as error:
            raise RecordError(f"This record is damaged: it has no {error}.") from error
        except (TypeError, ValueError) as error:
            raise RecordError(f"This record is damaged: {str(error).replace('.__init__()', '')}.") from error
