"""Seeded choices, and the constants at which arithmetic goes wrong."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Each program has its own taste: it does without some alternatives and overuses others.

    That makes rare combinations far more common than one distribution for all programs does.
    """

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.taste: dict[str, float] = {}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self.random.random() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def one(self, *choices: T) -> T:
        return self.pick(choices)

    def some(self, choices: Sequence[T], count: int) -> list[T]:
        return self.random.sample(choices, min(count, len(choices)))

    def rule(self, *rules: tuple[float, Callable[..., T]]) -> Callable[..., T]:
        """Picks a function by its weight, and by this program's taste for it."""
        weights = []
        for weight, rule in rules:
            if rule.__name__ not in self.taste:
                self.taste[rule.__name__] = self.one(0.01, 0.01, 0.5, 1, 1, 4)
            weights.append(weight * self.taste[rule.__name__])
        return self.random.choices(rules, weights)[0][1]

    def integer(self, bits: int) -> int:
        """A signed value: small, next to a power of two, or anything."""
        kind = self.between(0, 9)
        if kind < 5:
            value = self.between(-2, 10)
        elif kind < 9:
            power = self.one(7, 8, 15, 16, 31, 32, bits - 1, self.between(0, bits - 1))
            value = self.one(1, 1, -1) * (1 << power) + self.one(-1, 0, 0, 1)
        else:
            value = self.random.getrandbits(bits)
        half = 1 << (bits - 1)
        return (value + half) % (2 * half) - half

    def real(self) -> float:
        if self.chance(0.1):
            return self.one(float("nan"), float("inf"), -float("inf"), 2.0**31, -(2.0**63), 1e-40)
        return self.one(0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 0.1, 3.0, self.between(-999, 999) / 8)
