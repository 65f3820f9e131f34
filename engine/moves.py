"""Moves, and the ranges in which amounts are offered."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import ClassVar


class Move:  # No `ABC`, which would make every `isinstance` of a move several times slower.
    """An immutable value, which `str` prints in the notation that `Game.parse` reads."""

    __slots__ = ()

    resigns: ClassVar[bool] = False
    """It gives the game up, so a screen asks first and a bot never picks it by chance."""

    @abstractmethod
    def __str__(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Word(Move):
    """A move that is one word."""

    word: str

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True, slots=True)
class Resign(Word):
    word: str = "resign"
    resigns: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class Span:
    """The legal moves `make(low)` to `make(high)`, which differ only in an amount."""

    low: int
    high: int
    make: Callable[[int], Move] = field(compare=False)

    def amount_of(self, move: Move) -> int | None:
        """The amount with which this span makes `move`, if there is one."""
        written = (int(digits) for digits in re.findall(r"\d+", str(move)))
        fits = (amount for amount in (self.low, *written) if self.low <= amount <= self.high)
        return next((amount for amount in fits if self.make(amount) == move), None)


Choice = Move | Span


def least(choice: Choice) -> Move:
    """The move itself, or that of a span with the smallest amount."""
    return choice.make(choice.low) if isinstance(choice, Span) else choice


def offers(choices: Iterable[Choice], move: Move) -> bool:
    return any(
        choice.amount_of(move) is not None if isinstance(choice, Span) else choice == move
        for choice in choices
    )
