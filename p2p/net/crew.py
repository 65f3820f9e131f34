"""The players that one process runs in one game, and all that they sign."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from dragonraid.engine import Move, View
from dragonraid.engine.own_bots import NO_BOTS, OwnBots

from ..crypto.hashing import Coins
from ..crypto.identity import Identity
from ..protocol.entries import (
    ENTRIES,
    Aside,
    Countersign,
    Entrant,
    Foul,
    Leave,
    Link,
    Record,
    Remark,
    Timeout,
)
from ..protocol.player import Player
from ..protocol.table import Ending, Table
from .messages import Logged
from .minds import Mind
from .storage import Journal


def bot_number(entrant: Entrant) -> int:
    return int.from_bytes(entrant.nonce[:8])


def bot_identity(seed: bytes, number: int) -> Identity:
    """That of the host's bot with this number, which lasts for one game."""
    return Identity.from_seed(_derive(seed, "bot identity", number.to_bytes(8)))


def keyring_seed(seed: bytes, key: bytes) -> bytes:
    """That of the player with this key, among those who are run from a ticket's seed."""
    return _derive(seed, "keyring", key)


def _derive(seed: bytes, label: str, detail: bytes) -> bytes:
    return Coins(seed).fork(label, detail).below(2**256).to_bytes(32)


@dataclass(frozen=True, slots=True)
class Turn:
    """A decision that takes time: the person's, or that of a bot which thinks."""

    player: Player
    head: bytes
    mind: Mind | None

    def view(self) -> View:
        view = self.player.view()
        assert view is not None
        return view


class Crew:
    """It never signs two entries for one step, even across a crash.

    Acts without a choice come out the same each time. A move or a timeout is noted on disk
    before it is sent, and what was noted is sent again rather than chosen again.
    """

    def __init__(
        self,
        table: Table,
        identity: Identity,
        seed: bytes,
        journal: Journal,
        auto: str | None,
        own: OwnBots = NO_BOTS,
    ) -> None:
        """Raises `SetupError` if a bot that it must run is neither built in nor in `own`."""
        self._own = own
        self._identity, self._seed, self._journal, self._auto = identity, seed, journal, auto
        self.outbox: list[Record] = []
        """Signed, and not yet seen in the log."""
        self._moves: dict[bytes, Record] = {}
        self.votes: dict[bytes, Record] = {}
        """The timeouts that the person has signed, by the head that each follows."""
        self._made: set[tuple[bytes, int]] = set()
        self._countersigned: set[bytes] = set()
        self._remarks = 0
        self.sit_at(table)
        for note in journal.notes():
            if isinstance(note, Logged):
                self._recall(note.record)

    def sit_at(self, table: Table) -> None:
        """Start on `table`, or move to it from another branch of the same game."""
        self._table = table
        self.person = self._player(self._identity)
        self.players = [self.person]
        levels = {self.person.place: self._auto} if self._auto else {}
        for entrant in table.charter.players:
            if entrant.runner == self.person.place:
                self.players.append(self._player(bot_identity(self._seed, bot_number(entrant))))
                levels[self.players[-1].place] = entrant.level
        self._minds = {place: self._mind(place, level) for place, level in levels.items()}
        self.thinks = not all(mind.quick for mind in self._minds.values())
        """Whether any of its bots needs time."""
        self._made.clear()
        self._countersigned.clear()

    @property
    def turn(self) -> Turn | None:
        """The decision that the game waits for, if it is made here and `work` does not make it."""
        head = self._table.head
        for player in self.players:
            mind = self._minds.get(player.place)
            if not (mind and mind.quick) and head not in self._moves and player.deciding:
                return None if self.bound else Turn(player, head, mind)
        return None

    @property
    def asking(self) -> bool:
        """Whether the game waits for the person to pick a move."""
        return (turn := self.turn) is not None and turn.mind is None

    @property
    def bound(self) -> bool:
        """Whether the person has signed a timeout that this log lacks, and so may not go on."""
        return any(parent not in self._table.timeouts for parent in self.votes)

    def work(self) -> bool:
        """Put the next entry that is owed, and is no `turn`, in the outbox. False if none is."""
        record = None if self.bound else next(self._owed(), None)
        if record is not None:
            self.outbox.append(record)
        return record is not None

    def play(self, move: Move) -> None:
        """The move of the present `turn`. Raises `IllegalMove`."""
        turn = self.turn
        assert turn is not None
        self._choose(turn.player.move(move))

    def remark(self, aside: Aside) -> None:
        self.outbox.append(self._remark(aside))

    def concede(self) -> None:
        self.outbox.append(self.person.sign(Leave(self._table.main.height)))

    def vote(self, timeout: Record) -> Record | None:
        """`timeout` with the person's signature, unless it conflicts with one that they signed."""
        signed, entry = self.person.cosign(timeout), ENTRIES.decode(timeout.body)
        assert isinstance(entry, Timeout)
        pending = (
            vote for parent, vote in self.votes.items() if parent not in self._table.timeouts
        )
        if any(vote.body != timeout.body for vote in pending):
            return None
        self._choose(signed)
        return signed

    def tidy(self, logged: Record) -> None:
        """Drop from the outbox what has been logged, or no longer can be."""
        heads = {chain.head for chain in self._table.chains}
        self._made = {made for made in self._made if made[0] in heads}
        self.outbox = [
            record for record in self.outbox if record != logged and not _expired(record, heads)
        ]

    def _player(self, identity: Identity) -> Player:
        return Player(self._table, identity, keyring_seed(self._seed, identity.key))

    def _mind(self, place: int, level: str) -> Mind:
        random = Random(_derive(self._seed, "bot", bytes([place])))
        return Mind(level, self._table.dealer.game, random, self._own)

    def _owed(self) -> Iterator[Record]:
        table = self._table
        for chain in table.chains:
            for player in self.players:
                step = (chain.head, player.place)
                if player.place in chain.owing and step not in self._made:
                    record = player.act(chain) or self._move(player)
                    if record is not None:
                        self._made.add(step)
                        yield record
        if (head := self._to_countersign()) and head not in self._countersigned:
            self._countersigned.add(head)
            yield self._remark(Countersign(head))

    def _to_countersign(self) -> bytes | None:
        """The last head, or that at which the person went out, since they may not stay."""
        table, place = self._table, self.person.place
        head = table.head if table.result else table.remarks.partings.get(place)
        if head is None or place in table.remarks.countersigned or place not in table.persons:
            return None
        claimed = [each.player for each in table.incidents if each.kind is Ending.CLAIMED_TIMEOUT]
        return None if place in claimed else head

    def _move(self, player: Player) -> Record | None:
        head, mind = self._table.head, self._minds.get(player.place)
        if head not in self._moves and mind and mind.quick:
            view = player.view()
            assert view is not None
            self._choose(player.move(mind.choose(view)))
        return self._moves.get(head)

    def _remark(self, aside: Aside) -> Record:
        record = self.person.remark(aside, after=self._remarks)
        self._recall(record)
        return record

    def _choose(self, record: Record) -> None:
        self._journal.note(Logged(record))
        self._recall(record)

    def _recall(self, record: Record) -> None:
        match ENTRIES.decode(record.body):
            case Link(parent):
                self._moves[parent] = record
            case Timeout(parent):
                self.votes[parent] = record
            case Remark(number):
                self._remarks = number


def _expired(record: Record, heads: set[bytes]) -> bool:
    kind, parent = record.opening
    return kind in (Link.tag, Foul.tag) and parent not in heads
