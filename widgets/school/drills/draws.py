"""The random choices behind a problem."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

from wmcore import Dice

T = TypeVar("T")


class Draw:
    """Choices that follow from a key alone. Python does not promise that `random.choice` will never change."""

    def __init__(self, key: str) -> None:
        self._key = key
        self.made: list[object] = []

    def pick(self, options: Sequence[T]) -> T:
        digest = sha256(f"{self._key}/{len(self.made)}".encode()).digest()
        self.made.append(choice := options[int.from_bytes(digest) % len(options)])
        return choice

    def between(self, low: int, high: int) -> int:
        return self.pick(range(low, high + 1))

    def one_in(self, times: int) -> bool:
        return self.between(1, times) == 1

    def total_of(self, dice: Dice) -> int:
        """Any total that the dice can show, each as likely as the next."""
        return self.pick(dice.distribution.outcomes)

    def shuffled(self, options: Sequence[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.between(0, len(left) - 1)) for _ in options]
