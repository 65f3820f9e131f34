"""Rules 4.5 to 4.7 and 4.9: the sides of a Skirmish, who is strongest, and where cards go."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Final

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


@dataclass(frozen=True, slots=True)
class Unit:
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


@dataclass(slots=True)
class Clash:
    """Everything on the table in one Skirmish."""

    attacker: Seat
    defender: Seat
    majors: frozenset[Major]
    sides: dict[Seat, Side]
    paid: dict[Seat, int]
    """The raises of everyone who is involved, and of nobody else."""
    units: list[Unit] = field(default_factory=list)
    dice: dict[Side, tuple[int, ...]] = field(default_factory=dict)
    matched: int = 0
    """What each has paid under Justice."""
    winner: Side | None = None
    """Set when reactions close."""

    def copy(self) -> Clash:
        return replace(
            self,
            sides=self.sides.copy(),
            paid=self.paid.copy(),
            units=self.units[:],
            dice=self.dice.copy(),
        )

    def multiplier(self, unit: Unit) -> int:
        stance = Major.EMPEROR if unit.side == DEFENCE else Major.TOWER
        return (
            1
            + (unit.kind is Class.FIGHTER)
            + (stance in self.majors)
            + (unit.role is Role.AMBUSH and Major.WORLD in self.majors)
        )

    def strength(self, unit: Unit) -> int:
        return VALUE[unit.face] * self.multiplier(unit) + unit.die

    def raised(self, side: Side) -> int:
        return sum(paid for seat, paid in self.paid.items() if self.sides[seat] == side)

    def total(self, side: Side) -> int:
        return (
            sum(self.strength(unit) for unit in self.units if unit.side == side)
            + self.raised(side) * soldier_worth(self.majors)
            + sum(self.dice.get(side, ()))
        )

    def all_sides(self) -> list[Side]:
        return sorted(set(self.sides.values()))

    def leader(self) -> Side:
        """The side that has won, or that would if reactions closed now."""
        return max(self.all_sides(), key=self.total) if self.winner is None else self.winner

    def losers(self, leader: Side, seats: int) -> list[Seat]:
        """The players on the other sides, going round a table of `seats` from the attacker."""
        losers = (seat for seat, side in self.sides.items() if side != leader)
        return sorted(losers, key=lambda seat: (seat - self.attacker) % seats)

    def fates(self) -> list[tuple[Unit, Fate]]:
        """Where each card goes if the Skirmish ends as it stands."""
        leader = self.leader()
        sweep = max((self.strength(u) for u in self.units if u.role is Role.AMBUSH), default=0)
        dragon = any(u.side == leader and u.acts_as(Class.DRAGON) for u in self.units)

        def fate(unit: Unit) -> Fate:
            if sweep and self.strength(unit) < sweep:
                return Fate.SWEPT
            if unit.side != leader:
                return Fate.EATEN if dragon else Fate.FIELD
            return Fate.HAND if unit.acts_as(Class.HEALER) else Fate.FIELD

        return [(unit, fate(unit)) for unit in self.units]
