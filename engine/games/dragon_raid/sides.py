"""Rules 4.5 to 4.7 and 4.9: the sides of a Skirmish, who is strongest, and where cards go."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, NamedTuple

from ...cards import Card, Face, Seat
from .cards import VALUE, Class
from .majors import Major, soldier_worth

Side = int
"""Sides are numbered in the order that wins a tie; those who strike both follow these two."""
DEFENCE: Final = 0
ATTACK: Final = 1


class Role(Enum):
    FORCE = auto()
    ASSIST = auto()
    AMBUSH = auto()


class Fate(Enum):
    SWEPT = auto()
    EATEN = auto()
    HAND = auto()
    FIELD = auto()


class SkirmishUnit(NamedTuple):
    """A card in a Skirmish."""

    card: Card
    face: Face
    kind: Class
    owner: Seat
    side: Side
    role: Role
    able: bool = True
    """False if the Lovers chose another class's ability."""
    die: int = 0

    def acts_as(self, kind: Class) -> bool:
        return self.able and self.kind is kind


@dataclass(slots=True, eq=False)
class Skirmish:
    """Everything on the table in one Skirmish."""

    attacker: Seat
    defender: Seat
    majors: frozenset[Major]
    sides: dict[Seat, Side]
    paid: dict[Seat, int]
    """The raises of everyone who is involved, and of nobody else."""
    units: list[SkirmishUnit] = field(default_factory=list)
    dice: dict[Side, tuple[int, ...]] = field(default_factory=dict)
    matched: int = 0
    """What each has paid under Justice."""
    winner: Side | None = None
    """Set when reactions close."""

    def copy(self) -> Skirmish:
        return Skirmish(
            self.attacker,
            self.defender,
            self.majors,
            self.sides.copy(),
            self.paid.copy(),
            self.units[:],
            self.dice.copy(),
            self.matched,
            self.winner,
        )

    @property
    def under_justice(self) -> bool:
        """Whether Justice has everyone match each raise."""
        return bool(self.majors) and Major.JUSTICE in self.majors

    def multiplier(self, unit: SkirmishUnit) -> int:
        multiplier = 1 + (unit.kind is Class.FIGHTER)
        if self.majors:
            multiplier += (Major.EMPEROR if unit.side == DEFENCE else Major.TOWER) in self.majors
            multiplier += unit.role is Role.AMBUSH and Major.WORLD in self.majors
        return multiplier

    def strength(self, unit: SkirmishUnit) -> int:
        return VALUE[unit.face] * self.multiplier(unit) + unit.die

    def raised(self, side: Side) -> int:
        return sum([paid for seat, paid in self.paid.items() if self.sides[seat] == side])

    def totals(self) -> dict[Side, int]:
        """The strength of each side, in the order that wins a tie."""
        totals = dict.fromkeys(sorted(self.sides.values()), 0)
        for unit in self.units:
            totals[unit.side] += self.strength(unit)
        worth = soldier_worth(self.majors)
        for seat, paid in self.paid.items():
            totals[self.sides[seat]] += paid * worth
        for side, dice in self.dice.items():
            totals[side] += sum(dice)
        return totals

    def losers(self, leader: Side, seats: int) -> list[Seat]:
        """The players on the other sides, going round a table of `seats` from the attacker."""
        losers = [seat for seat, side in self.sides.items() if side != leader]
        if len(losers) > 1:
            losers.sort(key=lambda seat: (seat - self.attacker) % seats)
        return losers

    def fates(self, leader: Side) -> list[tuple[SkirmishUnit, Fate]]:
        """Where each card goes if the Skirmish ends as it stands, and `leader` wins."""
        sweep, dragon = 0, False
        for unit in self.units:
            if unit.role is Role.AMBUSH:
                sweep = max(sweep, self.strength(unit))
            dragon |= unit.side == leader and unit.acts_as(Class.DRAGON)

        def fate(unit: SkirmishUnit) -> Fate:
            if sweep and self.strength(unit) < sweep:
                return Fate.SWEPT
            if unit.side != leader:
                return Fate.EATEN if dragon else Fate.FIELD
            return Fate.HAND if unit.acts_as(Class.HEALER) else Fate.FIELD

        return [(unit, fate(unit)) for unit in self.units]


def strongest(totals: dict[Side, int]) -> Side:
    """The side that wins if reactions close on these totals."""
    return max(totals, key=totals.__getitem__)
