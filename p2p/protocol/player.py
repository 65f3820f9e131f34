"""A `Player` makes and signs the records of one player, and sees the game as that player does."""

from dragonraid.engine import Decide, Move, View
from dragonraid.engine.cards import Seat

from ..crypto.identity import Identity
from .chain import Chain
from .entries import Act, Entry, Leave, LeaveFrom, Link, Record, Remark, RemarkContent, unsigned
from .keyring import Keyring
from .stages import Deciding
from .table import Table


class Player:
    def __init__(self, table: Table, identity: Identity, seed: bytes) -> None:
        """`seed` is this player's secret for this game alone."""
        self.table = table
        self.index = table.keys.index(identity.key)
        """This is the player's index in the charter."""
        self._identity = identity
        self._keyring = Keyring(seed)
        self._seen: tuple[bytes, View | None] = b"", None

    @property
    def deciding(self) -> bool:
        """Whether the game waits for this player to pick a move."""
        return self.table.decider is not None and self.table.awaited == [self.index]

    def view(self) -> View | None:
        """Return the view from this player's seat, or None before the seating.

        A player with two seats gets the view of the seat that has to move.
        """
        if self._seen[0] != self.table.head:
            self._seen = self.table.head, self._look()
        return self._seen[1]

    def _look(self) -> View | None:
        state = self.table.state
        if state is None:
            return None
        seats = self.table.seats_of([self.index])
        seat: Seat | None = seats[0] if seats else None
        if isinstance(state.step, Decide) and state.step.seat in seats:
            seat = state.step.seat
        return self._keyring.informed(state, self.table.deck, self.index).view(seat)

    def act(self, chain: Chain) -> Record | None:
        """Make the link that this player owes to `chain`, or return None if a move is due.

        Asking again on the same head gives the same link.
        """
        act = chain.stage.make(self.index, self._keyring, chain.context(self.index))
        return None if act is None else self.link(chain, act)

    def move(self, move: Move) -> Record:
        """Sign a move, or raise `IllegalMove`.

        Sending two different moves on one head is a foul.
        """
        main = self.table.main
        assert self.deciding
        assert isinstance(main.stage, Deciding)
        return self.link(main, main.stage.make_move(move, self._keyring, main.context(self.index)))

    def link(self, chain: Chain, act: Act) -> Record:
        summary = self.table.summary if chain is self.table.main else b""
        return self.sign(Link(chain.head, summary, act))

    def leave(self) -> Record:
        """Sign this player's leave at the present head."""
        main = self.table.main
        names_head = self.table.version.leave is Leave
        return self.sign(Leave(main.head) if names_head else LeaveFrom(main.height))

    def remark(self, content: RemarkContent, after: int = 0) -> Record:
        """Sign a remark, numbered higher than both `after` and the player's last in the log."""
        number = max(after, self.table.remarks.numbers.get(self.index, 0)) + 1
        return self.sign(Remark(number, content))

    def sign(self, entry: Entry) -> Record:
        return self.cosign(unsigned(entry))

    def cosign(self, record: Record) -> Record:
        return record.signed(self._identity, self.index, self.table.id)
