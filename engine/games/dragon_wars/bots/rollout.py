"""Quick moves for simulations. They read only what the deciding seat sees, and no card's name."""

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
from ..moves import DRAW, END, MAX_REFILL, PASS, Aim, Attack, Block, PlayCard, Refill, Spot, Use
from ..playing import aims
from ..table import Dragon, Question, Source, WarsTable

# Worths are in DP.
_BODY: Final = 12.0
_POINT: Final = 0.45  # Of DMG, ABS or DL.
_TEMPORARY: Final = 0.03  # Of a point that will wear off.
_CARD: Final = 6.0
_FEW: Final = 3  # A hand of no more cards than this stands in the way of a refill,
_SHEDDING: Final = 4.0  # so that it is worth this to be rid of one.
_LASTING: Final = 28.0  # A continuous Spell.
_CAUTION: Final = 0.95  # Below 1, or an even trade would never be made.
_EXPOSURE: Final = 0.75  # How much of a blow to expect when there is no Dragon to block it.
_URGENT: Final = 30.0  # An attack for which a refill waits.
_FATAL: Final = 100
_UNPLAYED: Final = -1  # Stands for a card in the hand, since no Dragon in play has this handle.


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
    """None for the rarer questions, which it leaves to `basic`."""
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
    """Each card that may be played and each activation, with about what it gains."""
    for design in table.held(seat) if table.plays else ():
        base = _LASTING * design.continuous - _price(table, seat)
        if design.is_dragon:
            base += _BODY + _POINT * (design.dmg + design.abs + design.dl)
        for aim, source in _aims(table, Source(design, _UNPLAYED, seat), design.on_play):
            yield PlayCard(design.name, aim), base + _gain(table, source, design.on_play)
    for dragon in table.field(seat):
        if When.ACTIVATION in dragon.design.effects and not (dragon.turned or dragon.used):
            user = Source(dragon.design, dragon.card, seat)
            for aim, source in _aims(table, user, When.ACTIVATION):
                yield Use(dragon.spot, aim), _gain(table, source, When.ACTIVATION)


def best_attack(table: WarsTable, seat: Seat) -> tuple[Move, float]:
    """Against the best block, with its gain; or else the end of the turn."""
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
    """The Spell that does most for the battle, if it is worth the card."""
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


def _aims(table: WarsTable, source: Source, when: When) -> Iterator[tuple[Aim, Source]]:
    design, card, seat = source.design, source.card, source.seat
    for aim in aims(table, seat, design, when):
        if isinstance(aim, Spot):
            yield aim, Source(design, card, seat, dragon=table.find_dragon(aim, seat).card)
        else:
            yield aim, source if aim is None else Source(design, card, seat, player=aim)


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
    """What turning these Dragons over is worth: a blow, if it leaves an opponent no blocker."""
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
    """What their battle gains the attacker."""
    dealt, taken = loss(attacker.dmg, blocker.abs), loss(blocker.dmg, attacker.abs)
    return blocker.cost(dealt) - caution * attacker.cost(taken)
