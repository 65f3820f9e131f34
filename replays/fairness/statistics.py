"""Pearson's chi-squared test, with one false-alarm rate for a whole report."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final

FALSE_ALARM: Final = 0.01
KINDS: Final = ("Cards", "Positions", "Rolls")
"""The name of every tally starts with one of these."""
_LEAST_EXPECTED: Final = 5  # The chi-squared law needs this many to be expected in every cell.


class Finding(StrEnum):
    EVEN = "even"
    BIASED = "biased"
    TOO_FEW = "too few"


@dataclass(slots=True)
class Tally:
    """Counts of outcomes, which should fall in proportion to `weights`."""

    weights: Mapping[Hashable, int]
    freedom: int
    shrink: float = 1
    """This factor corrects the statistic for counts that are not independent."""
    counts: Counter[Hashable] = field(default_factory=Counter)

    @property
    def expected(self) -> list[float]:
        scale = self.counts.total() / sum(self.weights.values())
        return [weight * scale for weight in self.weights.values()]

    @property
    def needed(self) -> int:
        return math.ceil(_LEAST_EXPECTED * sum(self.weights.values()) / min(self.weights.values()))

    @property
    def chance(self) -> float | None:
        """The chance that fair play gives counts this uneven, or None if there are too few."""
        if self.counts.total() < self.needed:
            return None
        cells = zip(self.weights, self.expected, strict=True)
        statistic = sum((self.counts[cell] - due) ** 2 / due for cell, due in cells)
        return chi_squared_tail(statistic * self.shrink, self.freedom)


class Tallies(dict[str, Tally]):
    def count(self, name: str, outcome: Hashable, blank: Tally) -> None:
        self.setdefault(name, blank).counts[outcome] += 1

    def merge(self, other: "Tallies") -> None:
        for name, tally in other.items():
            if name in self:
                self[name].counts.update(tally.counts)
            else:
                self[name] = tally

    def findings(self) -> dict[str, Finding]:
        """Judge each tally. By Bonferroni's correction, they share the false-alarm rate equally."""
        chances = {name: tally.chance for name, tally in self.items()}
        level = FALSE_ALARM / max(1, sum(chance is not None for chance in chances.values()))
        findings = dict.fromkeys(self, Finding.TOO_FEW)
        for name, chance in chances.items():
            if chance is not None:
                findings[name] = Finding.BIASED if chance < level else Finding.EVEN
        return findings


def uniform(outcomes: Sequence[Hashable]) -> Tally:
    weights = Counter(outcomes)
    return Tally(weights, len(weights) - 1)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """Compute the upper tail as a finite sum (Abramowitz and Stegun, 26.4.4 and 26.4.5)."""
    if statistic <= 0:
        return 1
    half, odd = statistic / 2, freedom % 2
    powers = (n + odd / 2 for n in range(freedom // 2))
    terms = (math.exp(n * math.log(half) - half - math.lgamma(n + 1)) for n in powers)
    return min(1, odd * math.erfc(math.sqrt(half)) + math.fsum(terms))
