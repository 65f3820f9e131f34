"""One line of the benchmark's report."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    work: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool | None:
        """Whether the figure meets its target, or None if it has none."""
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least

    def __str__(self) -> str:
        line = f"{self.work:<44}{_amount(self.value):>7} {self.unit:<3}"
        if (target := self.at_most or self.at_least) is None:
            return line.rstrip()
        mark = "met" if self.met else f"MISSED by {abs(self.value / target - 1):.0%}"
        return f"{line}{'<=' if self.at_most else '>='} {target:<6,g}{mark}"


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
