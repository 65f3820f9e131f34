"""An event as its minutes tell it. The organiser, each entrant and `tournament verify` use this."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

from dragonraid.engine import SetupError
from dragonraid.p2p import Charter, Malformed, Record, Refused, Unsupported
from dragonraid.p2p.crypto.hashing import digest
from dragonraid.p2p.crypto.identity import Identity
from dragonraid.p2p.protocol.charter import check_signatures
from dragonraid.p2p.protocol.entries import PROTOCOL, Entrant

from .bouts import Bout
from .errors import EventError
from .minutes import MINUTES, VERSION, Corrected, Deed, Founded, Minute
from .proceedings import Proceedings

_DOMAIN: Final = b"minutes"  # Where a game's signatures have its id.


def sign(organiser: Identity, parent: bytes, date: int, deed: Deed) -> Record:
    return Record(MINUTES.encode(Minute(parent, date, deed))).signed(organiser, 0, _DOMAIN)


class Event:
    """Every method that takes a record raises `EventError` if it does not belong."""

    def __init__(self, first: Record) -> None:
        founded = _decode(first).deed
        if not isinstance(founded, Founded):
            raise EventError("The minutes do not start by founding an event.")
        try:
            if founded.version != VERSION:
                raise Unsupported(f"version {founded.version} of the tournament rules")
            founded.plan.check()
        except Unsupported as error:
            raise EventError(f"The event needs {error}, which this dragonraid lacks.") from None
        except SetupError as error:
            raise EventError(str(error)) from None
        self.founded, self.name, self.plan = founded, founded.name, founded.plan
        self.state = Proceedings(founded, {})
        """A correction replaces it, so keep table numbers rather than its parts."""
        self.records: list[Record] = []
        self.minutes: list[Minute] = []
        self.head = b""
        self._keep(first, self._read(first))
        self.id = self.head

    @classmethod
    def read(cls, records: Iterable[Record]) -> "Event":
        rest = iter(records)
        if (first := next(rest, None)) is None:
            raise EventError("There are no minutes.")
        event = cls(first)
        for record in rest:
            event.accept(record)
        return event

    def accept(self, record: Record) -> None:
        minute = self._read(record)
        try:
            if isinstance(minute.deed, Corrected):
                self.state = self._corrected(minute.deed)
            else:
                self.state.do(minute.deed)
        except SetupError as error:
            raise EventError(str(error)) from None
        self._keep(record, minute)

    def charter(self, bout: Bout, nonces: Sequence[bytes], date: int) -> Charter:
        """The first entry of a table's game, given each player's nonce. Raises `SetupError`."""
        entrants = [self.state.entrants[each] for each in bout.present]
        starts = [bout.starts[each] for each in bout.present]
        keys = bout.keys if bout.game else [each.key or b"" for each in entrants]
        terms = replace(
            self.plan.table_terms(bout.stage, starts, bout.keep),
            witness=self.founded.organiser,
            context=f"{self.name}\ntable {bout.number}\n{self.id.hex()}".encode(),
        )
        players = (
            Entrant(
                key, each.name, nonce, len(keys) if each.level else None, each.level, start or None
            )
            for each, key, nonce, start in zip(entrants, keys, nonces, starts, strict=True)
        )
        return Charter(PROTOCOL, terms, tuple(players), date)

    def is_charter_of(self, bout: Bout, charter: Charter) -> bool:
        """Whether it names this event, table, options, players and starting Armies."""
        nonces = [player.nonce for player in charter.players]
        # An event of version 1 has games of protocol 1, and of 2 once it is taken up again.
        if len(nonces) != len(bout.present) or charter.protocol < self.founded.version:
            return False
        return replace(charter, protocol=PROTOCOL) == self.charter(bout, nonces, charter.date)

    def _corrected(self, deed: Corrected) -> Proceedings:
        """The event over again with the other result, if every later stage comes out the same."""
        bout, order = self.state.table(deed.table), deed.order
        if bout.places is None:
            raise EventError(f"Table {bout.number} has no result to correct yet.")
        if not order or len(set(order).intersection(bout.entrants)) != len(order):
            raise EventError(f"Name entrants of table {bout.number}, each once and the best first.")
        state = Proceedings(self.founded, {**self.state.corrections, bout.number: order})
        try:
            for minute in self.minutes[1:]:
                if not isinstance(minute.deed, Corrected):
                    state.do(minute.deed)
        except EventError:
            later = any(each.stage > bout.stage for each in self.state.field.tables)
            why = "A later table depends on" if later else "The end of the event depends on"
            raise EventError(f"{why} table {bout.number}, so its result stands.") from None
        return state

    def _read(self, record: Record) -> Minute:
        minute = _decode(record)
        try:
            check_signatures(record, [self.founded.organiser], _DOMAIN)
        except Refused:
            record = Record(record.body)
        if not record.signatures or minute.parent != self.head:
            raise EventError(f"Minute {len(self.records)} is not the organiser's, or not the next.")
        return minute

    def _keep(self, record: Record, minute: Minute) -> None:
        self.records.append(record)
        self.minutes.append(minute)
        self.head = digest("minute", record.body)


def _decode(record: Record) -> Minute:
    try:
        return MINUTES.decode(record.body)
    except Malformed as error:
        raise EventError(f"A minute cannot be read by this dragonraid: {error}.") from None
