"""The log's state machine, which players, spectators, `resume` and `verify` all use."""

from collections import Counter, OrderedDict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from dragonraid.engine import Deal, FalseClaim, Game, Over, State
from dragonraid.engine.cards import Card, Face, Seat
from dragonraid.engine.events import GameEvent

from ..crypto.batch import Check, vanishes
from ..crypto.group import Point
from ..crypto.hashing import digest
from .chain import Chain
from .charter import check_signatures, read_charter, signing_keys
from .codec import Malformed
from .dealer import Dealer
from .deck import Deck
from .entries import (
    ENTRIES,
    MAX_BODY,
    Accept,
    Act,
    Charter,
    Committed,
    Countersign,
    Entry,
    Foul,
    LastRound,
    Leave,
    LeaveFrom,
    Link,
    Moved,
    Record,
    Relocked,
    Remark,
    RemarkContent,
    Revealed,
    Shuffled,
    Timeout,
    unsigned,
)
from .errors import Cheat, Junk, Refused, Stale, Violation
from .grading import Grade, Grader, Grading
from .incidents import Departure, Ending, Incident
from .keyring import Reader
from .remarks import Remarks
from .stages import Deciding
from .versions import VERSIONS

_REMEMBERED: Final = 2048  # Links kept for spotting a two-faced peer: many rounds' worth.
_TWO_FACED: Final = "signed two different entries for one step"
_OTHER_STATE: Final = "signed a different state of the game"


@dataclass(frozen=True, slots=True)
class RemarkMade:
    player: int
    content: RemarkContent


News = GameEvent | Incident | RemarkMade


class Table:
    """One game, as everybody sees it. It holds no secret, and does not know which side is local."""

    def __init__(self, first: Record, *, trusting: bool = False) -> None:
        """Raises `Junk` or `Unsupported`.

        A `trusting` table skips the signatures and proofs of later entries. It is quick and
        proves nothing, and a false entry may raise `LookupError` or `ValueError` in it.
        """
        self._trusting = trusting
        self.charter: Charter = read_charter(first)
        self.version = VERSIONS[self.charter.protocol]
        self.keys = signing_keys(self.charter)
        check_signatures(first, self.keys, b"")
        if len(first.signatures) != len(self.keys):
            raise Junk("The charter is not signed by everyone whom it names.")
        self.id = game_id(first)
        self.length = 1
        self._dealer = Dealer(self.charter, self.id)
        self.game: Game = self._dealer.game
        self.main = Chain(self.id, self.id, self._dealer.script())
        self.remarks = Remarks()
        self.incidents: list[Incident] = []
        self.ending: Ending | None = None
        self.last_round_called = False
        self.proofs: Counter[str] = Counter()
        """How many have been checked, by the kind of act."""
        self._departing: dict[int, Departure] = {}
        """The players who are out, while the game waits for the others' links to this stage."""
        self._departed: dict[int, Departure] = {}
        """The players whose departure the present record has put into effect."""
        self._cut_short: Ending | None = None
        """The kind of the latest departure, if nobody has moved since."""
        self._rested_at: bytes | None = None
        self._grader = Grader(self.charter)
        self._parting_heights: dict[bytes, int] = {}
        self._news: list[News] = []
        self._links: OrderedDict[tuple[bytes, int], Record] = OrderedDict()

    @property
    def head(self) -> bytes:
        return self.main.head

    @property
    def state(self) -> State | None:
        return self._dealer.state

    @property
    def result(self) -> Over | None:
        return self._dealer.result

    @property
    def seating(self) -> tuple[int, ...]:
        """The player at each seat. It is empty until the players have been seated."""
        return self._dealer.seating

    @property
    def forfeited(self) -> frozenset[int]:
        """The players whose leave, foul or timeout has taken effect."""
        return frozenset(self._dealer.forfeited)

    @property
    def decider(self) -> int | None:
        """The player whose move the main chain waits for, if it waits for a move."""
        stage = self.main.stage
        return stage.player if isinstance(stage, Deciding) else None

    @property
    def last_round(self) -> bool:
        """Whether the witness's call of the last round has taken effect."""
        return self._dealer.last_round

    @property
    def served(self) -> Mapping[str, int]:
        """How many "deals", "rolls" and "moves" there have been."""
        return self._dealer.served

    @property
    def last_roll(self) -> tuple[tuple[int, int], ...]:
        """Each bound of the latest roll, with the number that came."""
        return self._dealer.last_roll

    @property
    def last_deal(self) -> Deal | None:
        return self._dealer.last_deal

    @property
    def deck(self) -> Deck:
        """The present deal's encrypted cards, for code that makes or examines proofs."""
        return self._dealer.deck

    @property
    def deal_number(self) -> int:
        """The number of the present deal, counted from 1. It is 0 before the first."""
        return self.deck.number

    @property
    def next_deal_number(self) -> int | None:
        """The number of the deal that is being shuffled on a side chain, if there is one."""
        preparation = self._dealer.preparation
        return preparation.deck.number if preparation else None

    @property
    def deal_root(self) -> bytes:
        """The hash from which each player derives their card key for the present deal."""
        return self.deck.root

    @property
    def deal_keys(self) -> Mapping[int, Mapping[int, Point]]:
        """The public card keys of every deal so far, by the deal's number and then by player."""
        return self._dealer.deal_keys

    @property
    def chains(self) -> list[Chain]:
        """Those that take links now: the main one first, then the next deal's."""
        preparation = self._dealer.preparation
        return [] if self.ending else [self.main] + ([preparation.chain] if preparation else [])

    @property
    def awaited(self) -> list[int]:
        """The players who hold the game up."""
        return next(filter(None, map(self.owing, self.chains)), [])

    @property
    def summary(self) -> bytes:
        state = self.state
        return digest("summary", *map(str, state.summary()))[:8] if state else b""

    @property
    def stands_adjourned(self) -> bool:
        """Whether everyone agreed to adjourn, and nobody has moved the game on since."""
        return self._rested_at == self.head

    @property
    def grading(self) -> Grading | None:
        """How far the result can be believed, given the signatures that have come so far."""
        if (result := self.result) is None:
            return None
        places = dict(zip(self._dealer.seating, result.places, strict=True))
        early = self._cut_short or self._dealer.last_round
        standing = set(self._dealer.playing()) - self._dealer.forfeited if early else set()
        lower = {person for person in self.persons if person in standing and places[person] > 1}
        return self._grader.grade(places, lower - self.remarks.accepted)

    @property
    def unsigned(self) -> list[int]:
        """The persons who have signed neither the result nor their own going out."""
        return [p for p in self.persons if self.result and not self._grader.has_signed(p)]

    @property
    def claimed(self) -> bool:
        """Whether any of its timeouts was only claimed."""
        return any(each.kind is Ending.CLAIMED_TIMEOUT for each in self.incidents)

    @property
    def has_final_result(self) -> bool:
        """Whether the game has a result, and no further signature is worth waiting for."""
        grading = self.grading
        return grading is not None and (grading.grade is not Grade.CLAIMED or self.claimed)

    @property
    def persons(self) -> list[int]:
        """The players who are not bots."""
        return [n for n, player in enumerate(self.charter.players) if player.runner is None]

    @property
    def witness(self) -> int:
        """The number under which the charter's witness signs, if it has one."""
        return len(self.charter.players)

    def person(self, player: int) -> int:
        return self.charter.person(player)

    def seats_of(self, players: Iterable[int]) -> list[Seat]:
        return self._dealer.seats_of(players)

    def read_cards(self, reader: Reader, player: int, secret: int) -> dict[Card, Face]:
        """Return the faces of the hidden cards that a player holds, given their card key."""
        return reader.faces(self.state, self.deck, player, secret) if self.state else {}

    def playing(self) -> list[int]:
        """The players who are still in the game according to its rules."""
        return self._dealer.playing()

    def active(self) -> set[int]:
        """The players whose entries the game may still need."""
        return self._dealer.active() - self._departing.keys()

    def voters(self) -> set[int]:
        """The persons who are still in the game, themselves or through a bot."""
        return set(map(self.person, self.active()))

    def owing(self, chain: Chain) -> list[int]:
        """The players from whom a chain still expects a link for its present stage."""
        return [player for player in chain.owing if player not in self._departing]

    def admit(self, record: Record, *, own: bool = False) -> tuple[Record, list[News]]:
        """Accept a record, or else the foul that it proves. Returns whichever was logged.

        This process has checked an `own` record already. Raises `Junk` or `Stale`.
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
            self._remark(record, entry)
        elif self.ending:
            raise Stale("It comes after the game's end.")
        else:
            head, voters, playing = self.head, self.voters(), self._dealer.playing()
            present = self._present()
            self._apply(record, entry, prove)
            self._settle(head)
            if self.head != head:
                self._note_exits(playing, voters, present)
        self.length += 1
        news, self._news = self._news, []
        return news

    def check(self, record: Record, *, prove: Check | None = vanishes) -> None:
        """Raise `Refused` if the others could hold a record against its signer. It logs nothing."""
        entry = self._read(record, prove)
        if isinstance(entry, Link):
            self._check_link(record, entry, prove)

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
        forfeited = signer in self._dealer.forfeited or signer in self._departing
        return self.person(signer) == signer and (not forfeited or signer in self.voters())

    def is_witnessed(self, absent: Collection[int], signers: Collection[int]) -> bool:
        """Whether these signers would make a timeout witnessed, and not only claimed."""
        voters = self.voters()
        present = voters.difference(absent)
        agreeing = present.intersection(signers)
        complete = agreeing == present or not self.version.timeouts_unanimous
        return self.witness in signers or (complete and 2 * len(agreeing) > len(voters))

    def _present(self) -> set[int]:
        """The voters, with those whose departure has yet to take effect."""
        return set(map(self.person, self._dealer.active()))

    def _read(self, record: Record, prove: Check | None) -> Entry:
        if prove:
            check_signatures(record, self.keys, self.id)
        if record.signatures and len(record.body) > MAX_BODY:
            raise Junk("It is longer than a signed entry may be.")
        try:
            entry = ENTRIES.decode(record.body)
            if isinstance(entry, Leave | LeaveFrom) and not isinstance(entry, self.version.leave):
                raise Malformed(f"its kind, {entry.tag!r}, is unknown")
        except Malformed as error:
            if not record.signatures:
                raise Junk(f"It is not an entry: {error}.") from None
            raise self._violation(f"signed a malformed entry: {error}", record) from None
        return entry

    def _author(self, record: Record) -> int:
        if len(record.signatures) != 1 or record.signers[0] >= len(self.charter.players):
            raise Junk("It is not signed by exactly one player.")
        return record.signers[0]

    def _violation(self, reason: str, *evidence: Record) -> Refused:
        player = self._author(evidence[0])
        if self.ending or player not in self.active():
            return Stale("Its signer is no longer in the game.")
        return Violation(player, reason, evidence)

    def _check_parent(self, parent: bytes) -> None:
        if parent != self.head or self.ending:
            raise Stale("It does not follow from the entries before it.")

    def _remark(self, record: Record, remark: Remark) -> None:
        content, adjournments = remark.content, self.remarks.adjournments
        by_witness = record.signers == [self.witness] and self.version.witness_countersigns
        witnessing = by_witness and isinstance(content, Countersign)
        signer = self.witness if witnessing else self._author(record)
        # A witnessed game is part of an event, which only its witness can pause.
        adjourners = set() if self.charter.terms.witness else self.voters()
        self.remarks.add(signer, remark, self._dealer, self.head, adjourners)
        if self.remarks.adjournments > adjournments:
            self._rested_at = self.head
        if isinstance(content, Countersign | Accept):
            height = self._parting_heights.get(content.head, self.main.height)
            self._grader.note_signature(signer, height)
        if not witnessing:
            self._news.append(RemarkMade(signer, content))

    def _apply(self, record: Record, entry: Entry, prove: Check | None) -> None:
        match entry:
            case Link():
                self._link(record, entry, prove)
            case Foul():
                foul = self._judge(record, entry)
                self._forfeit(Ending.FOUL, foul.player, foul.reason, foul.evidence)
            case Timeout():
                self._time_out(record, entry)
            case Leave() | LeaveFrom():
                self._leave(self._author(record), entry)
            case LastRound(parent):
                if record.signers != [self.witness]:
                    raise Junk("Only the witness may call the last round.")
                self._check_parent(parent)
                self._call_last_round()
            case _:
                raise Junk("It is a second charter.")

    def _link(self, record: Record, link: Link, prove: Check | None) -> None:
        player = self._author(record)
        if player in self._departing:
            raise Stale("Its signer is no longer in the game.")
        earlier = self._links.get((link.parent, player)) or next(
            (chain.given(player) for chain in self.chains if chain.head == link.parent), None
        )
        if earlier is not None:
            if earlier.body == record.body:
                raise Stale("It is in the log already.")
            raise self._violation(_TWO_FACED, earlier, record)
        chain, contribution = self._check_link(record, link, prove)
        if not self.version.wrong_summary_is_foul and not self._agrees(link, chain):
            self._report(Ending.DESYNC, player, _OTHER_STATE)
            self.ending = Ending.DESYNC
            return
        self._links[link.parent, player] = record
        if len(self._links) > _REMEMBERED:
            self._links.popitem(last=False)
        self.proofs[link.act.tag] += _proofs_in(link.act)
        if chain is self.main:
            self._grader.note_signature(player, chain.height)
        if isinstance(link.act, Moved):
            self._cut_short = None
            if self._dealer.game.parse(link.act.text).resigns:
                self._grader.note_resignation(player)
        chain.add(player, record, contribution)

    def _check_link(self, record: Record, link: Link, prove: Check | None) -> tuple[Chain, Any]:
        chain = next((chain for chain in self.chains if chain.head == link.parent), None)
        if chain is None:
            raise Stale("It does not follow from the entries before it.")
        try:
            contribution = chain.check(self._author(record), link, prove)
        except Cheat as cheat:
            raise self._violation(str(cheat), record) from None
        if self.version.wrong_summary_is_foul and not self._agrees(link, chain):
            raise self._violation(_OTHER_STATE, record)
        return chain, contribution

    def _agrees(self, link: Link, chain: Chain) -> bool:
        return link.summary == (self.summary if chain is self.main else b"")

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

    def _time_out(self, record: Record, timeout: Timeout) -> None:
        self.check_timeout(timeout)
        signers = frozenset(record.signers)
        if not signers or signers & set(timeout.absent) or not all(map(self.may_time_out, signers)):
            raise Junk("A timeout must be signed by persons who are present, or by the witness.")
        witnessed = self.is_witnessed(timeout.absent, signers)
        kind = Ending.TIMEOUT if witnessed else Ending.CLAIMED_TIMEOUT
        gone = [player for player in self.active() if self.person(player) in timeout.absent]
        gone = sorted({*gone, *self._runners_of(gone)})
        for player in gone:
            self._report(kind, player, f"did not answer in time (a {kind})")
        self._put_out(gone, Departure(kind, frozenset(self.voters()), signers))

    def _leave(self, player: int, leave: Leave | LeaveFrom) -> None:
        if isinstance(leave, Leave):
            self._check_parent(leave.parent)
        elif leave.height > self.main.height:
            raise Stale("Its signer had not left by then.")
        if player not in self.active():
            raise Stale("Its signer had left already.")
        self._forfeit(Ending.LEFT, player, "left the game")

    def _forfeit(
        self, kind: Ending, player: int, reason: str, evidence: tuple[Record, ...] = ()
    ) -> None:
        """Put a player out for an act of their own. A bot's act is also its runner's."""
        self._report(kind, player, reason, evidence)
        for runner in (runners := self._runners_of([player])):
            self._report(kind, runner, "forfeits with their bot")
        self._put_out([player, *runners], Departure(kind, frozenset(self.voters())))

    def _runners_of(self, players: Collection[int]) -> set[int]:
        """Those who forfeit with these bots, even if they are out of the game already."""
        if not self.version.runner_forfeits:
            return set()
        exempt = {*players, self.witness, *self._dealer.forfeited, *self._departing}
        return set(map(self.person, players)) - exempt

    def _report(
        self, kind: Ending, player: int, reason: str, evidence: tuple[Record, ...] = ()
    ) -> None:
        self.incidents.append(Incident(kind, player, reason, self.length, evidence))
        self._news.append(self.incidents[-1])

    def _put_out(self, players: Sequence[int], departure: Departure) -> None:
        self._departing |= dict.fromkeys(players, departure)
        if not self.version.interruptions_wait:
            self._depart()

    def _call_last_round(self) -> None:
        if not self.version.interruptions_wait:
            self._dealer.call_last_round()
            self.main.turn("last round")
            self.main.restart(self._dealer.script())
        elif self.last_round_called:
            raise Stale("The last round has been called already.")
        self.last_round_called = True

    def _depart(self) -> None:
        """Put the departures into effect, all at once, and serve the game's step anew."""
        departing, self._departing = self._departing, {}
        self._departed |= departing
        played_out = self.result is not None
        players = sorted(departing)
        kinds = [departing[player].kind for player in players]
        if self.version.interruptions_wait:
            self._dealer.cut_short(self.main.stage, self.main.close_stage(), players)
            # One turn for all, since going together and going in a row can end differently.
            self.main.turn(", ".join(kinds), bytes(players))
        else:
            self._dealer.forfeit(players)
            self.main.turn(kinds[0], bytes(players))
        if not played_out:
            self._cut_short = kinds[0]
        self.main.restart(self._dealer.script())

    def _settle(self, old_head: bytes) -> None:
        """Take every step that needs no entry: false claims, interruptions, and ready deals."""
        dealer = self._dealer
        while not self.ending:
            events, dealer.events[:] = dealer.events[:], []
            self._news += (event for event in events if isinstance(event, GameEvent))
            dealer.prepare()
            claims = (event for event in events if isinstance(event, FalseClaim))
            liars = {dealer.seating[claim.seat]: claim.reason for claim in claims}
            # Nobody can have signed on a new head yet, and a stage that nobody owes has no link
            # on its way. Either way, an interruption now drops nothing that a seat has released.
            served = self.head != old_head or not self.owing(self.main)
            if liars:
                self._cut_short = Ending.FOUL
                for player, reason in liars.items():
                    self._forfeit(Ending.FOUL, player, reason)
            elif self._departing and (served or len(self.voters()) < 2):
                self._depart()
            elif self.result:
                self.ending = self._cut_short or Ending.PLAYED
            elif self.last_round_called and served and not dealer.last_round:
                dealer.call_last_round()
                self.main.turn("last round")
            elif side_head := dealer.adopt():
                self.main.turn("deal", side_head)
                self.main.restart(dealer.script())
            else:
                return

    def _note_exits(
        self, playing: Collection[int], voters: Collection[int], present: set[int]
    ) -> None:
        """Note whose game has ended at the new head, given who was in it at the old one."""
        height, departed, self._departed = self.main.height, self._departed, {}
        staying = () if self.ending else self._dealer.playing()
        played = Departure(Ending.PLAYED, frozenset(voters))
        for player in {*playing, *departed}.difference(staying):
            self._grader.note_exit(player, height, departed.get(player, played))
        if not self.ending and (parting := present - self._present()):
            self.remarks.partings |= dict.fromkeys(parting, self.head)
            self._parting_heights[self.head] = height


def _proofs_in(act: Act) -> int:
    match act:
        case Shuffled(proofs) | Relocked(proofs):
            return len(proofs)
        case Moved(shares=None) | Committed() | Revealed():
            return 0
    return 1


def game_id(first: Record) -> bytes:
    return digest("game", first.body)
