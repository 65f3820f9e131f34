"""Quick moves for simulations. They read only what the deciding seat sees."""

from ...cards import Seat
from ...moves import Move
from . import moves as m
from .attack import openings
from .basic_bot import RICH
from .cards import JOKER, RESOURCES, UNITS, VALUE, Kind, worth
from .units import Unit, fate
from .war import Question, Side, War


def reflex(war: War) -> Move | None:
    """None for the rare questions that it leaves to `basic`, such as a last chance for a joker."""
    seat = war.phase.seat
    if war.last_turn and JOKER in war.held(seat):
        return None
    match war.phase.question:
        case Question.TURN:
            return _build(war, seat) or (None if war.attacked else _attack(war, seat)) or m.END
        case Question.ATTACK:
            return _attack(war, seat) or m.PASS
        case Question.BLOCK:
            return _block(war, seat)
        case Question.SEND:
            return _send(war, seat)
        case Question.SUPPORT:
            return _support(war, seat)
        case Question.TURN_END:
            return m.PASS
    return None


def _build(war: War, seat: Seat) -> Move | None:
    """The highest resource, and then the highest unit."""
    held = war.held(seat)[::-1]
    if not war.laid and worth(each.face for each in war.sides[seat].resources) < RICH:
        for face in held:
            if face in RESOURCES:
                return m.Lay(face)
    return next((m.Play(f) for f in held if f in UNITS and war.can_afford(seat, [f])), None)


def _attack(war: War, seat: Seat) -> Move | None:
    """With a unit that no block or counter-attack would fell at a loss."""
    side, foes = war.sides[seat], war.opponents(seat)
    ready = [place for place, unit in enumerate(side.units) if unit.may_attack]
    if not ready:
        return None
    foe = max(foes, key=lambda other: _score(war.sides[other]))
    others = war.sides[foe].units
    hurry = 1 if _score(side) > _score(war.sides[foe]) else -1
    raiders = [other for other in others if other.kind is not Kind.TOWER]
    exposed = len(raiders) >= sum(not unit.tapped for unit in side.units) and not war.last_turn

    def gain(place: int) -> float:
        unit = side.units[place]
        through = max([hurry, *(_gain(unit, other) for other in others if other.tapped)])
        blocked = min((_gain(unit, other) for other in others if not other.tapped), default=through)
        risk = VALUE[unit.face] / 2 * (exposed and any(other.fells(unit) for other in raiders))
        return min(through, blocked + hurry / 2) - risk

    gains = {place: gain(place) for place in ready}
    best = max(gains, key=gains.__getitem__)
    if gains[best] <= 0:
        return None
    return m.Attack(side.unit_names()[best], foe if len(foes) > 1 else None)


def _block(war: War, seat: Seat) -> Move:
    attackers, side = war.sides[war.turn], war.sides[seat]
    gains = {}
    for fight, place in openings(war, tapped=False):
        if fight.foe == seat:
            attacker = attackers.units[fight.attacker]
            threat = max([0, *(_gain(attacker, unit) for unit in side.units if unit.tapped)])
            gains[fight.attacker, place] = threat - _gain(attacker, side.units[place])
    first, second = best = max(gains, key=gains.__getitem__)
    if gains[best] < 0:
        return m.PASS
    return m.Block(attackers.unit_names()[first], side.unit_names()[second])


def _send(war: War, seat: Seat) -> Move:
    side = war.sides[seat]
    gains = {
        (fight, place): _gain(side.units[fight.attacker], war.sides[fight.foe].units[place])
        for fight, place in openings(war, tapped=True)
    }
    fight, place = best = max(gains, key=gains.__getitem__)
    if gains[best] <= 0:
        return m.PASS
    return m.Send(side.unit_names()[fight.attacker], war.sides[fight.foe].unit_names()[place])


def _support(war: War, seat: Seat) -> Move:
    """The cheapest that turns a tide."""
    supports = (move for move in war.phase.choices(war) if isinstance(move, m.Support))
    return min(supports, key=lambda move: worth(move.cards), default=m.PASS)


def _gain(attacker: Unit, defender: Unit) -> int:
    """What a fight does to the attacker's lead."""
    lost, felled = fate(attacker, defender)
    return VALUE[defender.face] * felled - VALUE[attacker.face] * lost


def _score(side: Side) -> int:
    return sum(VALUE[unit.face] for unit in side.units)
