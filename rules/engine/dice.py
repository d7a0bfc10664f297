"""Seeds, and the chance that is drawn from them."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def derive_seed(secret: str, *parts: str | int) -> str:
    """A seed for one purpose. Publishing it reveals nothing of the secret or of its other seeds."""
    message = "\x1f".join(str(part) for part in parts)
    return hmac.new(secret.encode(), message.encode(), "sha256").hexdigest()


def hash_of(seed: str) -> str:
    """Published before a match, it binds the server to the seed without giving the seed away."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Dice:
    """Seeded chance. It uses only `Random.random`, the one stream that Python keeps across versions."""

    __slots__ = ("random",)

    def __init__(self, seed: str | int) -> None:
        self.random = Random(str(seed)).random

    def die(self, sides: int = 6) -> int:
        return int(self.random() * sides) + 1

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        random = self.random
        if count == 1:
            return (int(random() * sides) + 1,)
        return tuple([int(random() * sides) + 1 for _ in range(count)])

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
