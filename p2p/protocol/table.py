"""The log's state machine, which players, spectators, `resume` and `verify` all use."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final

from dragonraid.engine import Event, FalseClaim, Over, State

from ..crypto.batch import Check, vanishes
from ..crypto.hashing import digest
from ..crypto.identity import is_signed
from .backing import Backing
from .chain import Chain
from .charter import check_signatures, read_charter, signing_keys
from .codec import Malformed
from .dealer import Dealer
from .entries import (
    ENTRIES,
    MAX_BODY,
    Act,
    Aside,
    Charter,
    Committed,
    Countersign,
    Entry,
    Foul,
    LastRound,
    Leave,
    Link,
    Moved,
    Record,
    Relocked,
    Remark,
    Revealed,
    Shuffled,
    Timeout,
    unsigned,
)
from .errors import Cheat, Junk, Refused, Stale, Violation
from .remarks import Remarks

_REMEMBERED: Final = 2048  # Links kept for spotting a two-faced peer: many rounds' worth.


class Ending(StrEnum):
    """What put a player out, or stopped the game."""

    PLAYED = "played"
    FOUL = "foul"
    TIMEOUT = "witnessed timeout"
    CLAIMED_TIMEOUT = "claimed timeout"
    LEFT = "left"
    DESYNC = "desync"


@dataclass(frozen=True, slots=True)
class Incident:
    kind: Ending
    player: int
    reason: str
    """Completes a sentence that starts with the player's name."""
    entry: int
    """The record's number in the log, in which the charter is 0."""
    evidence: tuple[Record, ...] = ()
    """What the offender signed, if an entry was at fault."""


@dataclass(frozen=True, slots=True)
class Said:
    player: int
    aside: Aside


News = Event | Incident | Said


class Table:
    """One game, as everybody sees it. It holds no secret, and does not know which side is local."""

    def __init__(self, first: Record, *, trusting: bool = False) -> None:
        """Raises `Junk` or `Unsupported`.

        A `trusting` table skips the signatures and proofs of later entries. It is quick and
        proves nothing, and a false entry may raise `LookupError` or `ValueError` in it.
        """
        self._trusting = trusting
        self.charter: Charter = read_charter(first)
        self.keys = signing_keys(self.charter)
        check_signatures(first, self.keys, b"")
        if len(first.signatures) != len(self.keys):
            raise Junk("The charter is not signed by everyone whom it names.")
        self.id = game_id(first)
        self.length = 1
        self.dealer = Dealer(self.charter, self.id)
        self.main = Chain(self.id, self.id, self.dealer.script())
        self.remarks = Remarks()
        self.incidents: list[Incident] = []
        self.ending: Ending | None = None
        self.timeouts: dict[bytes, Ending] = {}
        """Whether each was witnessed or claimed, by the head that it followed."""
        self._rested_at: bytes | None = None
        self._backing = Backing()
        self.proofs: Counter[str] = Counter()
        """How many have been checked, by the kind of act."""
        self._news: list[News] = []
        self._links: OrderedDict[tuple[bytes, int], Record] = OrderedDict()

    @property
    def head(self) -> bytes:
        return self.main.head

    @property
    def state(self) -> State | None:
        return self.dealer.state

    @property
    def result(self) -> Over | None:
        return self.dealer.result

    @property
    def chains(self) -> list[Chain]:
        """Those that take links now: the main one first, then the next deal's."""
        preparation = self.dealer.preparation
        return [] if self.ending else [self.main] + ([preparation.chain] if preparation else [])

    @property
    def awaited(self) -> list[int]:
        """The players who hold the game up."""
        return next((chain.owing for chain in self.chains if chain.owing), [])

    @property
    def summary(self) -> bytes:
        state = self.state
        return digest("summary", *map(str, state.summary()))[:8] if state else b""

    @property
    def resting(self) -> bool:
        """Whether everyone agreed to adjourn, and nobody has moved the game on since."""
        return self._rested_at == self.head

    @property
    def confirmed(self) -> bool:
        """Whether so many stand behind the result that no witnessed timeout can contradict it."""
        return self.result is not None and self._backing.enough

    @property
    def claimed(self) -> bool:
        """Whether any of its timeouts was only claimed."""
        return Ending.CLAIMED_TIMEOUT in self.timeouts.values()

    @property
    def persons(self) -> list[int]:
        """The players who are not bots."""
        return [n for n, player in enumerate(self.charter.players) if player.runner is None]

    def person(self, player: int) -> int:
        runner = self.charter.players[player].runner
        return player if runner is None else runner

    def voters(self) -> set[int]:
        """The persons who are still in the game, themselves or through a bot."""
        return set(map(self.person, self.dealer.active()))

    def admit(self, record: Record, *, own: bool = False) -> tuple[Record, list[News]]:
        """Accept a record, or else the foul that it proves. Returns whichever was logged.

        This process made an `own` record's signature and proofs itself, and need not check them.
        Raises `Junk` or `Stale`.
        """
        try:
            return record, self.accept(record, prove=None if own else vanishes)
        except Violation as violation:
            foul = unsigned(Foul(self.head, violation.evidence))
            return foul, self.accept(foul)

    def accept(self, record: Record, *, prove: Check | None = vanishes) -> list[News]:
        """Log the next record. Raises `Junk`, `Stale` or `Violation`, and then changes nothing.

        `prove` checks the equations of shuffles. Without it, the record is taken on trust.
        """
        prove = None if self._trusting else prove
        entry = self._read(record, prove)
        if isinstance(entry, Remark):
            player = self._author(record)
            adjournments = self.remarks.adjournments
            self.remarks.add(player, entry, self.dealer, self.head, self._adjourners())
            if self.remarks.adjournments > adjournments:
                self._rested_at = self.head
            if isinstance(entry.aside, Countersign):
                self._back([player])
            self._news.append(Said(player, entry.aside))
        elif self.ending:
            raise Stale("It comes after the game's end.")
        else:
            voters = self.voters()
            self._backing.observe(voters, self.main.height)
            self._settle(self._apply(record, entry, prove))
            if not self.ending:
                self.remarks.partings |= dict.fromkeys(voters - self.voters(), self.head)
        self.length += 1
        news, self._news = self._news, []
        return news

    def check_timeout(self, timeout: Timeout) -> None:
        """Raises `Stale` unless it fits this head, whoever signs it."""
        absent, voters = list(timeout.absent), self.voters()
        self._check_parent(timeout.parent)
        if absent != sorted(set(absent)) or not voters.issuperset(absent):
            raise Stale("It names as absent somebody who is not in the game.")
        if not any(self.person(player) in absent for player in self.awaited):
            raise Stale("It names nobody whose entry is due.")

    def may_time_out(self, signer: int) -> bool:
        """Whether a signer counts on a timeout: the witness, or a person in good standing."""
        if signer >= len(self.charter.players):
            return True
        in_good_standing = signer not in self.dealer.forfeited or signer in self.voters()
        return self.person(signer) == signer and in_good_standing

    def only_genuine(self, record: Record) -> Record:
        """`record` without any signature that is false."""
        message = record.message(self.id)
        genuine = Record(record.body)
        for each in record.signatures:
            if each.signer < len(self.keys) and is_signed(
                self.keys[each.signer], message, each.value
            ):
                genuine = genuine.with_signature(each)
        return genuine

    def _back(self, players: Iterable[int]) -> None:
        for player in players:
            self._backing.back(self.person(player), self.main.height)

    def _adjourners(self) -> set[int]:
        """A witnessed game is part of an event, which only its witness can pause."""
        return set() if self.charter.terms.witness else self.voters()

    def _read(self, record: Record, prove: Check | None) -> Entry:
        if prove:
            check_signatures(record, self.keys, self.id)
        if record.signatures and len(record.body) > MAX_BODY:
            raise Junk("It is longer than a signed entry may be.")
        try:
            return ENTRIES.decode(record.body)
        except Malformed as error:
            if not record.signatures:
                raise Junk(f"It is not an entry: {error}.") from None
            raise self._violation(f"signed a malformed entry: {error}", record) from None

    def _author(self, record: Record) -> int:
        if len(record.signatures) != 1 or record.signers[0] >= len(self.charter.players):
            raise Junk("It is not signed by exactly one player.")
        return record.signers[0]

    def _violation(self, reason: str, *evidence: Record) -> Refused:
        player = self._author(evidence[0])
        if self.ending or player not in self.dealer.active():
            return Stale("Its signer is no longer in the game.")
        return Violation(player, reason, evidence)

    def _check_parent(self, parent: bytes) -> None:
        if parent != self.head or self.ending:
            raise Stale("It does not follow from the entries before it.")

    def _apply(self, record: Record, entry: Entry, prove: Check | None) -> Ending:
        """Returns the ending that this entry makes, should it end the game."""
        match entry:
            case Link():
                return self._link(record, entry, prove)
            case Foul():
                violation = self._judge(record, entry)
                return self._put_out(
                    Ending.FOUL, [violation.player], violation.reason, violation.evidence
                )
            case Timeout():
                return self._time_out(record, entry)
            case Leave(height):
                player = self._author(record)
                if height > self.main.height or player not in self.dealer.active():
                    raise Stale("Its signer had not left by then, or had left already.")
                return self._put_out(Ending.LEFT, [player], "left the game")
            case LastRound(parent):
                if record.signers != [len(self.charter.players)]:
                    raise Junk("Only the witness may call the last round.")
                self._check_parent(parent)
                self.dealer.call_last_round()
                self._restart("last round")
                return Ending.PLAYED
        raise Junk("It is a second charter.")

    def _link(self, record: Record, link: Link, prove: Check | None) -> Ending:
        player = self._author(record)
        earlier = self._links.get((link.parent, player)) or next(
            (chain.given(player) for chain in self.chains if chain.head == link.parent), None
        )
        if earlier is not None:
            if earlier.body == record.body:
                raise Stale("It is in the log already.")
            raise self._violation(_TWO_FACED, earlier, record)
        chain, contribution = self._check_link(record, link, prove)
        if link.summary != (self.summary if chain is self.main else b""):
            self._report(Ending.DESYNC, player, "signed a different state of the game")
            self.ending = Ending.DESYNC
            return Ending.DESYNC
        self._links[link.parent, player] = record
        if len(self._links) > _REMEMBERED:
            self._links.popitem(last=False)
        self.proofs[link.act.tag] += _proofs_in(link.act)
        if chain is self.main:
            self._back([player])
        chain.add(player, record, contribution)
        return Ending.PLAYED

    def _check_link(self, record: Record, link: Link, prove: Check | None) -> tuple[Chain, Any]:
        for chain in self.chains:
            if chain.head == link.parent:
                try:
                    return chain, chain.check(self._author(record), link, prove)
                except Cheat as cheat:
                    raise self._violation(str(cheat), record) from None
        raise Stale("It does not follow from the entries before it.")

    def _judge(self, record: Record, foul: Foul) -> Violation:
        """What a foul's evidence proves. Raises `Junk` or `Stale` if it proves nothing."""
        if record != unsigned(foul):
            raise Junk("A foul has no signature, and only its shortest spelling.")
        self._check_parent(foul.parent)
        try:
            entries = [self._read(each, vanishes) for each in foul.evidence]
            match entries, foul.evidence:
                case [Link() as link], [only]:
                    self._check_link(only, link, vanishes)
                case [Link() as one, Link() as two], [first, second] if (
                    one.parent == two.parent
                    and first.signers == second.signers
                    and first.body != second.body
                ):
                    raise self._violation(_TWO_FACED, first, second)
        except Violation as violation:
            if violation.evidence == foul.evidence:
                return violation
        raise Junk("Its evidence shows no foul.")

    def _time_out(self, record: Record, timeout: Timeout) -> Ending:
        self.check_timeout(timeout)
        signers, voters, witness = set(record.signers), self.voters(), len(self.charter.players)
        if not signers or signers & set(timeout.absent) or not all(map(self.may_time_out, signers)):
            raise Junk("A timeout must be signed by persons who are present, or by the witness.")
        present = voters - set(timeout.absent)
        witnessed = witness in signers or (present <= signers and 2 * len(present) > len(voters))
        gone = [p for p in sorted(self.dealer.active()) if self.person(p) in timeout.absent]
        kind = Ending.TIMEOUT if witnessed else Ending.CLAIMED_TIMEOUT
        self.timeouts[timeout.parent] = kind
        self._put_out(kind, gone, f"did not answer in time (a {kind})")
        self._back(signers - {witness})
        return kind

    def _put_out(
        self, kind: Ending, players: Sequence[int], reason: str, evidence: tuple[Record, ...] = ()
    ) -> Ending:
        for player in players:
            self._report(kind, player, reason, evidence)
        self.dealer.forfeit(players)
        self._restart(kind.value, bytes(players))
        if kind is Ending.FOUL:
            self._back(players)  # A proved cheat gets no say by holding back.
        return kind

    def _report(
        self, kind: Ending, player: int, reason: str, evidence: tuple[Record, ...] = ()
    ) -> None:
        self.incidents.append(Incident(kind, player, reason, self.length, evidence))
        self._news.append(self.incidents[-1])

    def _restart(self, cause: str, detail: bytes = b"") -> None:
        self.main.height += 1
        self.main.restart(digest("turn", self.head, cause, detail), self.dealer.script())

    def _settle(self, ending: Ending) -> None:
        """Take every step that needs no entry: false claims, and deals that are ready."""
        dealer = self.dealer
        while not self.ending:
            events, dealer.events[:] = dealer.events[:], []
            self._news += (event for event in events if isinstance(event, Event))
            dealer.prepare()
            if claims := [event for event in events if isinstance(event, FalseClaim)]:
                liars = {dealer.seating[claim.seat]: claim.reason for claim in claims}
                for player, reason in liars.items():
                    ending = self._put_out(Ending.FOUL, [player], reason)
            elif self.result:
                unplayed = self.incidents and not dealer.served["moves"]
                self.ending = self.incidents[-1].kind if unplayed else ending
            elif side_head := dealer.adopt():
                self._restart("deal", side_head)
            else:
                return


_TWO_FACED: Final = "signed two different entries for one step"


def _proofs_in(act: Act) -> int:
    match act:
        case Shuffled(proofs) | Relocked(proofs):
            return len(proofs)
        case Moved(shares=None) | Committed() | Revealed():
            return 0
    return 1


def game_id(first: Record) -> bytes:
    return digest("game", first.body)
