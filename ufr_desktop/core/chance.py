"""The one door for every roll, shuffle and draw."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Streams(Struct, frozen=True):
    """A seed, and how many numbers each named stream has given. Part of the secret state."""

    seed: int
    used: dict[str, int] = {}


class Chance:
    """Chance during one step. Numbers are hashes, so no Python version can change a game."""

    def __init__(self, streams: Streams) -> None:
        self._seed = streams.seed
        self._used = dict(streams.used)
        self.revealed = False

    @property
    def streams(self) -> Streams:
        return Streams(self._seed, dict(self._used))

    def roll(self, stream: str, dice: int) -> list[int]:
        return [1 + self._below(stream, 6) for _ in range(dice)]

    def shuffled(self, stream: str, cards: Iterable[T]) -> tuple[T, ...]:
        pile = list(cards)
        for last in range(len(pile) - 1, 0, -1):
            other = self._below(stream, last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return tuple(pile)

    def cut(self, stream: str, pile: tuple[T, ...]) -> T:
        return pile[self._below(stream, len(pile))]

    def draw(self, pile: tuple[T, ...]) -> tuple[T, tuple[T, ...]]:
        """The top card, which is the last, and the rest."""
        self.revealed = True
        return pile[-1], pile[:-1]

    def _below(self, stream: str, bound: int) -> int:
        self.revealed = True
        count = self._used.get(stream, 0)
        self._used[stream] = count + 1
        noise = hashlib.blake2b(f"{self._seed}/{stream}/{count}".encode(), digest_size=8).digest()
        return int.from_bytes(noise, "big") % bound
