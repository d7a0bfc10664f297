"""What a game says has happened. Events are public, so a secret is emitted only once it is out."""

import re
from dataclasses import dataclass
from typing import ClassVar

from rules.engine.plain import JsonObject, to_json


@dataclass(frozen=True)
class Event:
    """A subclass `PassBegun` is stored as `{"kind": "pass_begun", ...its fields}`."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    def as_json(self) -> JsonObject:
        return {"kind": self.kind, **to_json(self)}
