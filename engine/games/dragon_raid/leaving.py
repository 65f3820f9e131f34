"""Rules 2.4, 2.5, 2.7 and 3.7: leaving a round or the game, and the places that follow."""

from collections.abc import Collection

from ...cards import Seat
from ...events import who
from ...steps import Over
from .raid import Raid, Status


def withdraw(raid: Raid, seat: Seat) -> None:
    raid.tell("{} withdraws from the round.", who(seat))
    raid.set_status([seat], Status.WITHDRAWN)
    raid.discard_all(seat)
    _stop_if_uncontested(raid)


def resign(raid: Raid, seat: Seat) -> None:
    raid.tell("{} resigns.", who(seat))
    _leave(raid, [seat], Status.RESIGNED)
    heirs = raid.camps_of(raid.playing())
    if raid.options.spoils and heirs and raid.camps[seat] not in heirs:
        share, remainder = divmod(raid.army(seat), len(heirs))
        raid.tell("The others share their Army, {} each.", share)
        raid.pay_battle(seat, remainder)
        raid.armies[raid.camps[seat]] = 0
        for camp in heirs:
            raid.armies[camp] += share
    _stop_if_uncontested(raid)


def forfeit(raid: Raid, seats: Collection[Seat]) -> None:
    """Seats that have already left may be named too: they can still lock the undealt cards."""
    gone = _leave(raid, seats, Status.FORFEITED)
    for seat in gone:
        raid.tell("{} forfeits.", who(seat))
    for camp in set(raid.camps_of(gone)) - set(raid.camps_of(raid.playing())):
        raid.battle += raid.armies[camp]
        raid.armies[camp] = 0
    if raid.turn in gone:
        raid.discards += raid.healing
        raid.healing = ()
    _leave_skirmish(raid, gone)
    if not _stop_if_uncontested(raid) and raid.dealing:
        for seat in raid.playing():
            raid.pay_battle(seat, -raid.sorties[seat])
        raid.agenda.clear()


def put_out_empty_armies(raid: Raid) -> None:
    """Those put out together are placed by their Armies at the previous round's start."""
    empty = [seat for seat in raid.playing() if raid.army(seat) == 0]
    for before in sorted({raid.opening_armies[camp] for camp in raid.camps_of(empty)}):
        seats = [seat for seat in empty if raid.opening_armies[raid.camps[seat]] == before]
        for seat in _leave(raid, seats, Status.OUT):
            raid.tell("{} has no Soldiers left, and is out.", who(seat))


def result(raid: Raid) -> Over:
    standing = {seat: (1, raid.army(seat)) for seat in raid.playing()}
    for when, group in enumerate(raid.departures):
        standing |= dict.fromkeys(group, (0, when))
    seats = range(len(raid.status))
    places = (1 + sum(other > standing[seat] for other in standing.values()) for seat in seats)
    return Over(tuple(places), tuple(map(raid.army, seats)))


def _leave(raid: Raid, seats: Collection[Seat], how: Status) -> list[Seat]:
    """A person with two hands leaves with both."""
    owners = {raid.owners[seat] for seat in seats}
    gone = [seat for seat in raid.playing() if raid.owners[seat] in owners]
    raid.set_status(gone, how)
    for seat in gone:
        raid.discard_all(seat)
    if gone:
        raid.departures += (tuple(gone),)
    return gone


def _leave_skirmish(raid: Raid, gone: Collection[Seat]) -> None:
    clash = raid.clash
    if clash is None:
        return
    called_off = clash.attacker in gone or clash.defender in gone
    leavers = list(clash.sides) if called_off else [seat for seat in gone if seat in clash.sides]
    raid.discards += [unit.card for unit in clash.units if unit.owner in leavers]
    clash.units = [unit for unit in clash.units if unit.owner not in leavers]
    for seat in leavers:
        raid.battle += clash.paid.pop(seat, 0)
        del clash.sides[seat]
    if called_off:
        raid.tell("The Skirmish is called off.")
        raid.clash = None
        raid.agenda = [phase for phase in raid.agenda if not phase.in_skirmish]


def _stop_if_uncontested(raid: Raid) -> bool:
    """An empty agenda ends the round, unless the deal is to be made again."""
    uncontested = len(raid.camps_of(raid.in_order())) <= 1
    if uncontested:
        raid.dealing = False
        raid.agenda.clear()
    return uncontested
