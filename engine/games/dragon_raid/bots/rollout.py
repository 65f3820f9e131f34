"""Quick moves for simulations. They read only what the deciding seat sees."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from ....cards import EVERYONE, Card, Face, Seat
from ....moves import Move
from ..abilities import Burning, Capturing, Stealing, Striking, abilities
from ..cards import CLASS, VALUE, Class
from ..clash import ATTACK, Clash, Fate, Role, Side, SkirmishUnit, strongest
from ..forces import Band, bands, forces, remembered
from ..healing import heals
from ..majors import Major, soldier_worth
from ..moves import (
    END,
    KEEP,
    PASS,
    YIELD,
    Ambush,
    Attack,
    Burn,
    Capture,
    Defend,
    Exchange,
    Force,
    Hero,
    Raise,
    Take,
)
from ..skirmish import targets
from ..table import Question, RaidTable

LOW: Final = 7  # A new card is likely to be better than this.

# Worths are in points of the tally.
_UNSEEN: Final = 10
_SOLDIER: Final = 0.7
_A_FEW: Final = 3  # Soldiers that are worth raising even from behind.
_BOLDNESS: Final = 3  # Soldiers staked on a Skirmish for each point of lead.
_SURPRISE: Final = 4  # What an Ambush is worth while it lies in wait.


class _Option(NamedTuple):
    """A force, with what it would do if it won."""

    force: Force
    might: int
    pips: int
    steals: int
    captures: int
    destroys: bool


def rollout_move(table: RaidTable) -> Move | None:
    """None for the rarer questions, which it leaves to `basic`."""
    seat = table.phase.seat
    match table.phase.question:
        case Question.REACTION if table.clash and not table.clash.just:
            return _Skirmisher(table, seat).react(table.clash)
        case Question.TURN:
            return _attack(table, seat) or _heal(table, seat) or END
        case Question.DEFENCE if table.clash:
            return _defend(table, seat, table.clash)
        case Question.SORTIE:
            return table.default()
        case Question.EXCHANGE if table.options.scoring == "sum":
            return throwing(table.faces(table.hands[seat]), LOW, table.options.exchange_limit)
        case Question.CAPTURE | Question.BURN | Question.TAKE:
            picks = (move for move in table.choices() if isinstance(move, Capture | Burn | Take))
            return max(picks, key=lambda move: VALUE.get(move.pick, _UNSEEN))
    return None


def throwing(hand: Iterable[Face], up_to: int, limit: int) -> Move:
    """The exchange of the lowest cards."""
    low = sorted((VALUE[face], face) for face in hand if face in VALUE and VALUE[face] <= up_to)
    return Exchange(tuple(sorted(face for _, face in low[:limit]))) if low else KEEP


@remembered
def _options_of(band: Band, majors: frozenset[Major]) -> tuple[_Option, ...]:
    options = []
    for force in forces(band, majors):
        pips = dict.fromkeys(Class, 0)
        for hero in force.heroes:
            pips[hero.kind] += VALUE[hero.face]
        total = sum(pips.values())
        able = {kind: pips[kind] * (force.use in (None, kind)) for kind in Class}
        destroys = bool(able[Class.FIGHTER] or able[Class.DRAGON])
        might = total + pips[Class.FIGHTER]
        steals, captures = able[Class.THIEF], able[Class.WIZARD]
        options.append(_Option(force, might, total, steals, captures, destroys))
    return tuple(options)


def _options(table: RaidTable, seat: Seat, majors: frozenset[Major]) -> list[_Option]:
    held = bands(table.faces(table.hands[seat]))
    return [option for band in held for option in _options_of(band, majors)]


def _attack(table: RaidTable, seat: Seat) -> Move | None:
    """On the richest opponent: Thieves first, then Wizards, and each as strong as can be."""
    if not table.hands[seat]:
        return None
    target = max(targets(table, seat), key=table.army)
    rich, field = table.army(target) > 0, bool(table.fields[target])
    holding = field or bool(table.hands[target])

    def merit(option: _Option) -> tuple[int, int]:
        if option.steals:
            return 3 * rich, option.might
        return 2 * holding if option.captures else option.destroys and field, option.might

    best = max(_options(table, seat, table.majors(seat, target)), key=merit)
    return Attack(target, best.force) if merit(best)[0] else None


def _heal(table: RaidTable, seat: Seat) -> Move | None:
    return next((span.make(0) for span in heals(table, seat) if span.low == 0), None)


def _defend(table: RaidTable, seat: Seat, clash: Clash) -> Move:
    """With the force that gains most of those that are strong enough."""
    needed, field = clash.totals()[ATTACK], bool(table.fields[clash.attacker])

    def merit(option: _Option) -> float:
        gain = _SOLDIER * option.steals + option.captures + LOW * (option.destroys and field)
        return gain - option.pips / 16

    enough = (option for option in _options(table, seat, clash.majors) if option.might >= needed)
    best = max(enough, key=merit, default=None)
    return Defend(best.force) if best else YIELD


class _Skirmisher:
    def __init__(self, table: RaidTable, seat: Seat) -> None:
        self._raid, self._seat = table, seat

    def react(self, clash: Clash) -> Move:
        table, seat = self._raid, self._seat
        side, totals = clash.sides.get(seat), clash.totals()
        leader = strongest(totals)
        if side is None or (side == leader and not table.ambushes[seat]):
            return PASS
        now = self._outcome(clash, leader)
        for card in table.ambushes[seat]:
            face, trial = table.cards.face(card), clash.copy()
            trial.units.append(SkirmishUnit(card, face, CLASS[face], seat, side, Role.AMBUSH))
            if self._outcome(trial, strongest(trial.totals())) > now + _SURPRISE:
                return Ambush(Hero(face))
        if side == leader or seat not in clash.paid:
            return PASS
        gap = totals[leader] - totals[side] + (leader < side)
        needed = -(-gap // soldier_worth(clash.majors))
        # Raises come back with the Battle, so they cost little to whoever will take it.
        risked = clash.raised(side) + needed - _BOLDNESS * max(0, self._lead(clash))
        if needed > table.army(seat) or risked > _A_FEW:
            return PASS
        return Raise(needed) if self._outcome(clash, side) - now > max(0, risked) else PASS

    def _outcome(self, clash: Clash, winner: Side) -> float:
        """What this seat gains if that side wins."""
        table, stake = self._raid, self._stake
        gain = 0.0
        for unit, fate in clash.fates(winner):
            if fate is Fate.SWEPT or fate is Fate.EATEN:
                gain -= stake(unit.owner) * VALUE[unit.face]
        for ability in abilities(clash, winner, len(table.status)):
            match ability:
                case Stealing(seat, target, soldiers):
                    taken = min(soldiers, table.army(target))
                    gain += _SOLDIER * taken * (stake(seat) - stake(target))
                case Capturing(seat, budget, target):
                    there = sum(self._pips(table.hands[target] + table.fields[target]))
                    gain += min(budget + _UNSEEN // 2, there) * (stake(seat) - stake(target))
                case Striking(_, target):
                    gain -= stake(target) * min(self._pips(table.fields[target]), default=0)
                case Burning(_, budget, losers):
                    there = sum(self._pips(table.fields[losers[0]]))
                    gain -= stake(losers[0]) * max(0, min(budget, there))
        return gain

    def _lead(self, clash: Clash) -> int:
        """Over the best of the other camps, if the tally came now."""
        table = self._raid
        tallies = dict.fromkeys(table.camps, 0)
        for seat in table.in_round:
            cards = table.hands[seat] + table.ambushes[seat] + table.fields[seat]
            tallies[table.camps[seat]] += sum(self._pips(cards))
        for unit in clash.units:
            tallies[table.camps[unit.owner]] += VALUE[unit.face]
        return tallies.pop(table.camps[self._seat]) - max(tallies.values())

    def _stake(self, seat: Seat) -> int:
        return 1 if self._raid.camps[seat] == self._raid.camps[self._seat] else -1

    def _pips(self, cards: Iterable[Card]) -> list[int]:
        seers, seen = self._raid.cards.seers, (self._seat, EVERYONE)
        return [self._raid.value(card) if seers[card] in seen else _UNSEEN for card in cards]
