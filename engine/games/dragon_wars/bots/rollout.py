"""This module picks quick moves for simulations, using only what the deciding seat can see."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from ....cards import Seat
from ....moves import Move
from ..battle import fighters, loss
from ..cards import Effect, Lasts, Target, When
from ..effects import (
    Absorption,
    Damage,
    Draw,
    Life,
    Points,
    TurnOver,
    dragons_reached,
    players_reached,
)
from ..moves import DRAW, END, MAX_REFILL, PASS, Attack, Block, PlayCard, Refill, Use
from ..playing import aimed_source, aims
from ..table import Dragon, Question, Source, WarsTable

# Every worth below is measured in DP.
_BODY: Final = 12.0
_POINT: Final = 0.45  # This is the worth of one point of DMG, ABS or DL.
_TEMPORARY: Final = 0.03  # A point that will wear off is worth only this.
_CARD: Final = 6.0
_FEW: Final = 3  # A player with no more cards than this wants to empty the hand and refill.
_SHEDDING: Final = 4.0  # Such a player gains this much by being rid of a card.
_LASTING: Final = 28.0  # This is the worth of a continuous Spell.
_CAUTION: Final = 0.95  # This is below 1, or an even trade would never be made.
_EXPOSURE: Final = 0.75  # A player with no blocker expects to take this share of the best blow.
_URGENT: Final = 30.0  # A refill is put off for an attack that gains more than this.
_FATAL: Final = 100
_UNPLAYED: Final = -1  # This stands for a card in the hand, since no Dragon has this handle.


class _Fighter(NamedTuple):
    dmg: int
    abs: int
    dl: int
    worth: float

    def cost(self, lost: int) -> float:
        return self.worth if lost >= self.dl else _POINT * lost

    def under(self, effect: Effect) -> "_Fighter":
        return _Fighter(
            max(0, self.dmg + effect.amount * isinstance(effect, Damage)),
            max(0, self.abs + effect.amount * isinstance(effect, Absorption)),
            self.dl + effect.amount * isinstance(effect, Life),
            self.worth,
        )


def rollout_move(table: WarsTable) -> Move | None:
    """Return a quick move, or None for the rarer questions, which are left to `basic`."""
    seat = table.phase.seat
    match table.phase.question:
        case Question.TURN:
            best = max(gains(table, seat), key=lambda pair: pair[1], default=None)
            return best[0] if best and best[1] > 0 else best_attack(table, seat)[0]
        case Question.BLOCK:
            attacker = _fighter(table, fighters(table)[0])
            own = table.face_up(seat)
            return Block(min(own, key=lambda each: _trade(attacker, _fighter(table, each))).spot)
        case Question.PRESS | Question.ANSWER:
            return _cast(table, seat)
        case Question.DRAW:
            return DRAW if best_attack(table, seat)[1] > _URGENT else Refill(MAX_REFILL)
    return None


def gains(table: WarsTable, seat: Seat) -> Iterator[tuple[Move, float]]:
    """Yield each possible play and activation, with a rough estimate of its gain."""
    for design in table.held(seat) if table.plays else ():
        base = _LASTING * design.continuous - _price(table, seat)
        if design.is_dragon:
            base += _BODY + _POINT * (design.dmg + design.abs + design.dl)
        for aim in aims(table, seat, design, design.on_play):
            source = aimed_source(table, design, _UNPLAYED, seat, aim)
            yield PlayCard(design.name, aim), base + _gain(table, source, design.on_play)
    for dragon in table.field(seat):
        if When.ACTIVATION in dragon.design.effects and not (dragon.turned or dragon.used):
            for aim in aims(table, seat, dragon.design, When.ACTIVATION):
                source = aimed_source(table, dragon.design, dragon.card, seat, aim)
                yield Use(dragon.spot, aim), _gain(table, source, When.ACTIVATION)


def best_attack(table: WarsTable, seat: Seat) -> tuple[Move, float]:
    """Return the best attack and its gain against the best block, or `END` if none gains."""
    best: tuple[Move, float] = END, 0
    ready = table.face_up(seat) if table.sides[seat].turns > 1 else []
    if not ready:
        return best
    threats = (dragon.dmg for dragon in table.dragons.values() if dragon.seat != seat)
    risk = _EXPOSURE * _hit(table, seat, max(threats, default=0)) if len(ready) == 1 else 0
    for other in table.opponents(seat):
        blockers = [_fighter(table, dragon) for dragon in table.face_up(other)]
        for dragon in ready:
            attacker = _fighter(table, dragon)
            for effect in dragon.design.effects.get(When.ATTACK, ()):
                attacker = attacker.under(effect) if effect.to is Target.THIS else attacker
            trades = [_trade(attacker, blocker, _CAUTION) for blocker in blockers]
            gain = (min(trades) if trades else _hit(table, other, attacker.dmg)) - risk
            if gain > best[1]:
                best = Attack(other, dragon.spot), gain
    return best


def _cast(table: WarsTable, seat: Seat) -> Move:
    """Cast the Spell that does most for the battle, or pass if none is worth its card."""
    spells = [design for design in table.held(seat) if design.bears_on_battle]
    if not (spells and table.battle):
        return PASS
    dragons, defender = fighters(table), table.battle.defender
    sides = [_fighter(table, dragon) for dragon in dragons]

    def outcome(attacker: _Fighter, blocker: _Fighter | None = None) -> float:
        gain = _trade(attacker, blocker) if blocker else _hit(table, defender, attacker.dmg)
        return -gain if seat == defender else gain

    best: Move = PASS
    most = outcome(*sides) + max(_price(table, seat), _CARD / 2)
    for design in spells:
        for index, dragon in enumerate(dragons):
            if design.aimed[When.CAST].reaches(dragon.design, own=dragon.seat == seat):
                changed = sides[:]
                for effect in design.effects[When.CAST]:
                    changed[index] = changed[index].under(effect)
                if (gain := outcome(*changed)) > most:
                    best, most = PlayCard(design.name, dragon.spot), gain
    return best


def _price(table: WarsTable, seat: Seat) -> float:
    return _CARD if len(table.sides[seat].hand) > _FEW else -_SHEDDING


def _gain(table: WarsTable, source: Source, when: When) -> float:
    gain, seat = 0.0, source.seat
    for effect in source.design.effects.get(when, ()):
        kind = type(effect)
        if kind is Draw:
            gain += _CARD * effect.amount
        elif kind is Points:
            for other in players_reached(table, effect, source):
                gain += _hit(table, other, -effect.amount) * (-1 if other == seat else 1)
        elif kind is TurnOver:
            gain += _opening(table, seat, dragons_reached(table, effect, source))
        elif effect.bears_on_battle:
            for dragon in dragons_reached(table, effect, source):
                if kind is not Life:
                    change = effect.amount * (_POINT if effect.lasts is Lasts.GOOD else _TEMPORARY)
                elif dragon.dl + effect.amount > 0:
                    change = _POINT * min(effect.amount, dragon.design.dl - dragon.dl)
                else:
                    change = -_worth(dragon)
                gain += change if dragon.seat == seat else -change
    return gain


def _opening(table: WarsTable, seat: Seat, turned: list[Dragon]) -> float:
    """Return what turning these Dragons over gains: a free blow, if it leaves no blocker."""
    if any(dragon.seat == seat for dragon in turned):
        return -_CARD
    cards = {dragon.card for dragon in turned}
    for other in table.opponents(seat):
        blockers = table.face_up(other)
        if blockers and all(dragon.card in cards for dragon in blockers):
            return _hit(table, other, max((own.dmg for own in table.face_up(seat)), default=0))
    return 0


def _hit(table: WarsTable, seat: Seat, dmg: int) -> float:
    return dmg + _FATAL * (dmg >= table.sides[seat].dp)


def _fighter(table: WarsTable, dragon: Dragon) -> _Fighter:
    return _Fighter(*table.figures(dragon), dragon.dl, _worth(dragon))


def _worth(dragon: Dragon) -> float:
    return _BODY + _POINT * (dragon.dmg + dragon.abs + dragon.dl)


def _trade(attacker: _Fighter, blocker: _Fighter, caution: float = 1) -> float:
    """Return what the attacker gains from a battle between these two."""
    dealt, taken = loss(attacker.dmg, blocker.abs), loss(blocker.dmg, attacker.abs)
    return blocker.cost(dealt) - caution * attacker.cost(taken)
