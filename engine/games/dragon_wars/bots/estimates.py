"""What a position is worth to a seat, in units of about one DP.

It reads figures and effects and never a card's name, so it serves any set.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from ....cards import Seat
from ..battle import fighters, loss
from ..cards import Design, Lasts, Target, When
from ..effects import Damage, Draw, HandLimit, Points, Reverse, players_reached
from ..moves import Attack
from ..table import Dragon, WarsTable

_OUT: Final = -500.0
_BODY: Final = 12.0  # Any Dragon can block.
_POINT: Final = 0.35  # Of DMG, ABS or DL.
_TEMPORARY: Final = 0.04  # Of a point that will wear off.
_ABILITY: Final = 5.0
_CARD: Final = 7.0
_EMPTY_HAND: Final = 3.0  # It may refill.
_HORIZON: Final = 4  # Turns for which a continuous Spell is counted.
_DOOM: Final = 12  # Tolls paid within that time, as they double.
_CAUTION: Final = 0.6  # Below 1, or two bots would wait for ever for a safe attack.
_FEAR: Final = 0.6  # How much of a blow to expect when there is no Dragon to block it.


def expendable(design: Design) -> bool:
    """Whether there is no better time to wait for."""
    effects = [effect for listed in design.effects.values() for effect in listed]
    return not design.is_dragon and all(isinstance(e, Reverse | HandLimit) for e in effects)


def _health(dp: float) -> float:
    """The last DP are the dearest."""
    return 16 * sqrt(dp) if dp > 0 else _OUT


@dataclass(slots=True)
class _Combatant:
    dragon: Dragon
    dmg: int
    abs: int
    worth: float

    def cost(self, dmg: int) -> float:
        """What taking a blow costs its owner."""
        lost = loss(dmg, self.abs)
        return self.worth if lost >= self.dragon.dl else _POINT * lost


class Estimate:
    def __init__(self, table: WarsTable, seat: Seat) -> None:
        self._table, self._seat = table, seat
        self._auras = [c for c in table.charms if (c.dmg or c.abs) and c.continuous]
        self._fighters = {card: self._fighter(d) for card, d in table.dragons.items()}
        self._opponents = table.opponents(seat)

    def worth(self) -> float:
        """With the battle in progress, or else the best attack to be had, counted as fought."""
        table, seat = self._table, self._seat
        if not (table.present(seat) and self._opponents):
            return -_OUT if table.present(seat) else 2 * _OUT
        standings = self._standings()
        others = (standings[o] if table.present(o) else _OUT for o in table.owners if o != seat)
        lead = standings[seat] - sum(others) / len(self._opponents)
        if table.battle:
            return lead + self._battle()
        return lead + (self.best_attack()[0] if table.turn == seat else 0)

    def best_attack(self) -> tuple[float, Attack | None]:
        """The best attack against the best block and its gain, or None if waiting is better."""
        table, seat = self._table, self._seat
        ready, exposure = self._ready(seat), self._exposure()
        blockers = {other: self._ready(other) for other in self._opponents}
        best: tuple[float, Attack | None] = (0 if ready else -exposure, None)
        for attacker in ready if table.sides[seat].turns > 1 else ():
            dmg, bonus = self._on_attack(attacker)
            bonus -= exposure if len(ready) == 1 else 0
            for other in self._opponents:
                blocks = (b.cost(dmg) - _CAUTION * attacker.cost(b.dmg) for b in blockers[other])
                gain = bonus + min(blocks, default=self._hit(other, dmg))
                if gain > best[0]:
                    best = gain, Attack(other, attacker.dragon.spot)
        return best

    def _fighter(self, dragon: Dragon) -> _Combatant:
        dmg, absorbs = self._table.figures(dragon)
        lasting = dragon.dmg + dragon.abs
        for charm in self._auras:
            if charm.changes(dragon):
                lasting += charm.dmg + charm.abs
        worth = _BODY + _POINT * (lasting + dragon.dl) + _TEMPORARY * (dmg + absorbs - lasting)
        worth += _ABILITY * (When.ACTIVATION in dragon.design.effects)
        return _Combatant(dragon, dmg, absorbs, worth)

    def _ready(self, seat: Seat) -> list[_Combatant]:
        return [f for f in self._fighters.values() if f.dragon.seat == seat and not f.dragon.turned]

    def _standings(self) -> list[float]:
        table = self._table
        dp = [float(side.dp) for side in table.sides]
        assets = [self._hand(seat) for seat in table.owners]
        for fighter in self._fighters.values():
            assets[fighter.dragon.seat] += fighter.worth
        for charm in table.charms:
            effect, owner = charm.effect, charm.source.seat
            if charm.toll:
                dp = [each - _DOOM * charm.toll for each in dp]
            elif charm.continuous and isinstance(effect, Points):
                for seat in players_reached(table, effect, charm.source):
                    dp[seat] += _HORIZON * effect.amount
            elif charm.continuous and isinstance(effect, Draw):
                assets[owner] += _HORIZON * _CARD * effect.amount
            elif charm.continuous and effect.to in (Target.ALLIES, Target.ENEMIES):
                # For the Dragons that are yet to come.
                turns = _HORIZON * 2 if effect.when is When.UPKEEP else 2
                sign = 1 if effect.to is Target.ALLIES else -1
                assets[owner] += sign * turns * _POINT * effect.amount
        # A loss that is only foreseen is not yet a defeat.
        health = (_health(each) if each > 1 else each for each in dp)
        return [each + other for each, other in zip(health, assets, strict=True)]

    def _hand(self, seat: Seat) -> float:
        """The last two cards are free to play, since they stand in the way of a refill."""
        held = min(len(self._table.sides[seat].hand), self._table.hand_limit(seat))
        return _CARD * max(2, held) + (0 if held else _EMPTY_HAND)

    def _battle(self) -> float:
        battle = self._table.battle
        assert battle is not None
        match [self._fighters[dragon.card] for dragon in fighters(self._table)]:
            case [attacker]:
                blocks = self._ready(battle.defender)
                gains = (b.cost(attacker.dmg) - attacker.cost(b.dmg) for b in blocks)
                gain = min(gains, default=self._hit(battle.defender, attacker.dmg))
            case [attacker, blocker]:
                gain = blocker.cost(attacker.dmg) - attacker.cost(blocker.dmg)
            case _:
                return 0
        return -gain if battle.defender == self._seat else gain

    def _hit(self, seat: Seat, dmg: int) -> float:
        dp = self._table.sides[seat].dp
        return _health(dp) - _health(dp - dmg)

    def _exposure(self) -> float:
        """The cost of ending the turn with no Dragon face up."""
        threats = (f.dmg for f in self._fighters.values() if f.dragon.seat != self._seat)
        return _FEAR * self._hit(self._seat, max(threats, default=0))

    def _on_attack(self, attacker: _Combatant) -> tuple[int, float]:
        """Its DMG once it attacks, and what else its attack brings."""
        dmg, bonus = attacker.dmg, 0.0
        for effect in attacker.dragon.design.effects.get(When.ATTACK, ()):
            if isinstance(effect, Damage) and effect.to is Target.THIS:
                dmg += effect.amount
                bonus += _POINT * effect.amount * (effect.lasts is Lasts.GOOD)
            elif isinstance(effect, Points) and effect.to is not Target.EVERYONE:
                bonus += effect.amount if effect.to is Target.YOU else -effect.amount
        return dmg, bonus
