"""In the lobby, the coalition is a host who offers false charters, or the seat's guests."""

from dataclasses import replace

from dragonraid.p2p import Record
from dragonraid.p2p.net.messages import (
    Endorsement,
    GameStarted,
    LobbyPlayer,
    LobbyState,
    Proposal,
    Sit,
)
from dragonraid.p2p.protocol.entries import Clocks, unsigned
from support.coalition.plan import identity
from support.coalition.report import Harm


def _with_player(charter, number, **changes):
    players = list(charter.players)
    players[number] = replace(players[number], **changes)
    return replace(charter, players=tuple(players))


def _swap_names(charter, seat, other):
    names = charter.players[seat].name, charter.players[other].name
    return _with_player(_with_player(charter, seat, name=names[1]), other, name=names[0])


def _swap_key(charter, seat, other):
    """A friend's name is put on a stranger's key."""
    friend = other if charter.players[other].runner is None else 0
    return _with_player(charter, friend, key=identity(15).key)


def _swap_bot_and_person(charter, seat, other):
    if charter.players[other].runner is None:
        return _with_player(charter, other, runner=0, level="basic")
    return _with_player(charter, other, runner=None, level="")


def _swap_only_the_runner(charter, seat, other):
    """The lobby shows a bot's level but not its runner, so this looks the same there."""
    return _with_player(charter, other, runner=0 if charter.players[other].runner is None else None)


def _run_the_seat_as_a_bot(charter, seat, other):
    return _with_player(charter, seat, runner=0, level="basic")


def _shorten_the_clocks(charter, seat, other):
    return replace(charter, terms=replace(charter.terms, clocks=Clocks(1, 0, 1)))


def _add_a_witness(charter, seat, other):
    return replace(charter, terms=replace(charter.terms, witness=identity(15).key))


def _use_protocol_1(charter, seat, other):
    return replace(charter, protocol=1)


_FALSIFICATIONS = (
    _swap_names,
    _swap_key,
    _swap_bot_and_person,
    _swap_only_the_runner,
    _run_the_seat_as_a_bot,
    _shorten_the_clocks,
    _add_a_witness,
    _use_protocol_1,
)


def signed_by_members(charter, plan):
    record = unsigned(charter)
    for member in plan.members:
        record = record.signed(identity(member), member, b"")
    return record


class HostsLobby:
    """It shows the seat the table of the plan, and mostly proposes another."""

    def __init__(self, wire, plan, random, report):
        self.wire, self._plan, self._random, self._report = wire, plan, random, report
        self._proposal = self._falsification = None
        self.first = None
        """The charter, once the seat has signed a fair one."""
        wire.post(self._lobby_state(plan.players[: plan.index]))

    def read(self):
        plan, random = self._plan, self._random
        while self.wire.inbox:
            match self.wire.inbox.popleft():
                case Sit(nonce):
                    charter = _with_player(plan.charter, plan.index, nonce=nonce)
                    if random.random() < 0.7:
                        self._falsification = random.choice(_FALSIFICATIONS)
                        other = max(set(range(len(plan.players))) - {plan.index})
                        charter = self._falsification(charter, plan.index, other)
                        self._report.count("a false charter was offered")
                    self._proposal = signed_by_members(charter, plan)
                    self.wire.post(self._lobby_state(plan.players))
                    if random.random() < 0.5:  # It is shown, but too briefly for anyone to read.
                        self.wire.post(self._lobby_state(charter.players))
                    self.wire.post(Proposal(self._proposal))
                case Endorsement() if self._falsification:
                    self._report.find(Harm.CHARTER, self._falsification.__name__.strip("_"))
                case Endorsement(signature):
                    self.first = self._proposal.with_signature(signature)
                    self.wire.post(GameStarted())

    def _lobby_state(self, players):
        seated = tuple(LobbyPlayer(player.key, player.name, player.level) for player in players)
        return LobbyState(self._plan.terms, len(self._plan.players), seated, True)


class GuestInLobby:
    """A member who takes a seat at the honest host's table."""

    def __init__(self, wire):
        self.wire = wire
        self.first = None

    def read(self):
        member = self.wire.member
        while self.wire.inbox:
            match self.wire.inbox.popleft():
                case Proposal(record):
                    signed = Record(record.body).signed(identity(member), member, b"")
                    self.wire.post(Endorsement(signed.signatures[0]))
                case GameStarted():
                    self.wire.hang_up()
