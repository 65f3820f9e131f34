"""An agent spells its move one word at a time, and an amount one digit at a time.

Whole moves would number many thousands, with nothing to tell a learner that two use the same card.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from ..moves import Choice, Move, Span, least
from .slots import slot

ACTIONS: Final = 2048
DONE: Final = "no more"
_DIGITS: Final = {f"digit {digit}": str(digit) for digit in range(10)}
_FIXED: Final = (DONE, *_DIGITS)
"""These are the first actions. Each has a space in it, so no notation has it as a word."""


class Spelling:
    """This is a move that is being spelt. Every word that it offers leads to a legal move."""

    def __init__(self, choices: Iterable[Choice]) -> None:
        self._fitting = [(_stem(choice), choice) for choice in choices]
        self.said: list[str] = []
        self.offered = self._offer()
        """This maps each legal action to the word that it adds."""

    def say(self, action: int) -> Move | None:
        """Add an offered word, and any that must follow it. Return the move once it is whole."""
        word = self.offered[action]
        self._fitting = [each for each in self._fitting if word in self._next_words(*each)]
        if word == DONE:
            stem, choice = self._fitting[0]
            return choice.make(int(self._digits(stem))) if isinstance(choice, Span) else choice
        self.said.append(word)
        self.offered = self._offer()
        return self.say(*self.offered) if len(self.offered) == 1 else None

    def toward(self, move: Move) -> int | None:
        """Return the next action for `move`, or None unless it is a choice that still fits."""
        for stem, choice in self._fitting:
            if isinstance(choice, Span) and (amount := choice.amount_of(move)) is not None:
                words = [*stem, *(f"digit {digit}" for digit in str(amount)), DONE]
            elif choice == move:
                words = [*stem, DONE]
            else:
                continue
            if words[: len(self.said)] == self.said:
                return next(n for n, word in self.offered.items() if word == words[len(self.said)])
        return None

    def _offer(self) -> dict[int, str]:
        """Give each possible word its own action, or the next free one if that is taken."""
        offered: dict[int, str] = {}
        for word in sorted({word for each in self._fitting for word in self._next_words(*each)}):
            offered[next(action for action in _actions_for(word) if action not in offered)] = word
        return offered

    def _next_words(self, stem: list[str], choice: Choice) -> list[str]:
        if len(self.said) < len(stem):
            return [stem[len(self.said)]]
        if not isinstance(choice, Span):
            return [DONE]
        digits = self._digits(stem)
        whole = bool(digits) and choice.low <= int(digits) <= choice.high
        more = (word for word, digit in _DIGITS.items() if _starts_amount(digits + digit, choice))
        return [*[DONE] * whole, *more]

    def _digits(self, stem: list[str]) -> str:
        return "".join(_DIGITS[word] for word in self.said[len(stem) :])


def _actions_for(word: str) -> Iterator[int]:
    if word in _FIXED:
        yield _FIXED.index(word)
    room = ACTIONS - len(_FIXED)
    yield from (len(_FIXED) + (slot(word, room) + step) % room for step in range(room))


def _stem(choice: Choice) -> list[str]:
    """Return the words of a choice without its amount."""
    words = str(least(choice)).split()
    if isinstance(choice, Span) and str(choice.low) in words:
        del words[-1 - words[::-1].index(str(choice.low))]
    return words


def _starts_amount(digits: str, span: Span) -> bool:
    if digits.startswith("0"):
        return digits == "0" and span.low == 0
    scales = (10**more for more in range(len(str(span.high)) - len(digits) + 1))
    return any(span.low // scale <= int(digits) <= span.high // scale for scale in scales)
