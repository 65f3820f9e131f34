"""One game in one process: its log, files, clock and local players. It knows of no connection."""

import math
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Final

import trio

from dragonraid.engine import IllegalMove
from dragonraid.engine.own_bots import OwnBots

from ..crypto.identity import Identity, is_signed
from ..protocol.codec import Malformed
from ..protocol.entries import ENTRIES, MAX_CHAT, Adjourn, Chat, Foul, Record, Timeout, unsigned
from ..protocol.errors import Refused, Stale
from ..protocol.table import News, Table
from .clock import Clock
from .errors import UnsafeToSign
from .local_players import LocalPlayers, Turn
from .log import Log
from .messages import Endpoint, PlayerAddresses
from .storage import Banks, Journal
from .transport.channel import Signal
from .updates import (
    ClaimGame,
    Command,
    Concede,
    Notice,
    Outcome,
    Play,
    Say,
    ShowUpdate,
    TableUpdate,
    Timing,
    VoteToAdjourn,
)

TALK: Final = (5, 10)  # A player may make this many remarks in this many seconds.
_MAX_MOVES: Final = 50  # New addresses of one player that a run notes on disk.
_UNCONFIRMED: Final = "Your copy has reached the end, but too few have confirmed it."
_OLD_COPY: Final = (
    "The others hold an entry of yours that this data folder lacks, so it is an old copy; playing "
    "on from it could make you sign twice, and only the folder that played last can go on."
)


class RateLimit:
    """Allows a number of things in any window of so many seconds."""

    def __init__(self, number: int, seconds: float) -> None:
        self._times = deque([-math.inf] * number, maxlen=number)
        self._seconds = seconds

    def allows(self, now: float) -> bool:
        allowed = now - self._times[0] >= self._seconds
        if allowed:
            self._times.append(now)
        return allowed


class Match:
    def __init__(self, records: Sequence[Record], journal: Journal, show: ShowUpdate) -> None:
        """`records` are those that the journal holds. Raises `Refused` or `Unsupported`."""
        self.log = Log(records[0])
        self._history = [news for record in records[1:] for news in self.log.admit(record)[1]]
        self.journal, self._show = journal, show
        self.local_players: LocalPlayers | None = None
        banks = [note.seconds for note in journal.notes() if isinstance(note, Banks)]
        self.clock = Clock(self.table, trio.current_time(), banks[-1] if banks else ())
        self.changed = Signal()
        self.addresses = {n.player: n for n in journal.notes() if isinstance(n, PlayerAddresses)}
        self._moves: Counter[int] = Counter()
        self.absent: frozenset[int] = frozenset()
        self.absent_at = trio.current_time()
        self.spectators = 0
        self.live = False
        """Whether this log is the forwarder's latest, so that the local players may sign."""
        self._offline_at = trio.current_time()
        self.compared = False
        """Whether this run has seen the others' logs, or has been there from the start."""
        self.reopened = bool(self.table.ending)
        """The game had ended before this run, which only serves to collect signatures."""
        self.always_claims = False
        """The person has resumed the game in order to claim it."""
        self._claims = False
        self.claimable = False
        """The run stopped for want of the others."""
        self.saved = True
        """False once a record could not be written, after which no later one may be."""
        self.stopped = ""
        """Why this process stops before the game's end."""
        self._adjournments = self.table.remarks.adjournments
        self._talk = RateLimit(*TALK)
        self._reuniting = self.table.stands_adjourned
        """Clocks stand still until everyone is back from an agreed adjournment."""

    @property
    def table(self) -> Table:
        return self.log.table

    @property
    def player(self) -> int | None:
        return self.local_players.person.index if self.local_players else None

    @property
    def adjourned(self) -> bool:
        """Whether everyone has agreed, in this run, to stop for the day."""
        return self.table.remarks.adjournments > self._adjournments

    @property
    def done(self) -> bool:
        return bool(self.table.ending) or self.adjourned

    @property
    def claiming(self) -> bool:
        """Whether the person wants the absent timed out, even with nobody else there to see it."""
        return self.always_claims or self._claims

    @property
    def settled(self) -> bool:
        """Whether the end may be kept as final. Until then, another copy may end differently.

        A claim says that it rests on somebody's word, and a witness keeps the copy that counts.
        """
        table = self.table
        vouched = table.has_final_result or self.claiming or table.charter.terms.witness
        return bool(table.ending and (vouched or not table.result))

    @property
    def free_to_go(self) -> bool:
        """Whether the end is settled, and this process has nothing left to sign."""
        return self.settled and (self.local_players is None or self.local_players.signed_off)

    def go_live(self) -> None:
        """The log is up to date. The time for which it was not is charged to no local player."""
        self._excuse_offline_time()
        self.live = self.compared = True
        self.refresh()
        self.changed.fire()

    def go_offline(self) -> None:
        if self.live:
            self.live, self._offline_at = False, trio.current_time()

    def _excuse_offline_time(self) -> None:
        if (
            not self.live
            and self.local_players
            and self.clock.thinker in self.local_players.indices
        ):
            self.clock.excuse(self._offline_at, now := trio.current_time())
            self._offline_at = now

    def timeout_in(self, record: Record) -> Timeout | None:
        """The entry of a record, if it is a timeout at the present head. It is not checked."""
        if record.opening == (Timeout.tag, self.table.head):
            with suppress(Malformed):
                entry = ENTRIES.decode(record.body)
                return entry if isinstance(entry, Timeout) else None
        return None

    def disputes(self, record: Record) -> bool:
        """Whether a record times out the local person, on the word of no majority or witness."""
        timeout = self.timeout_in(record)
        if timeout is None or self.player not in timeout.absent:
            return False
        return not self.table.is_witnessed(timeout.absent, record.signers)

    def stops_at(self, record: Record) -> bool:
        """Stop if a record shows that this seat's files are out of date. Raises `Junk`."""
        if self.local_players and self.local_players.has_forgotten(record):
            self.stop(_OLD_COPY)
        return bool(self.stopped)

    def player_with(self, key: bytes) -> int | None:
        """That of the other person who has this key."""
        others = (person for person in self.table.persons if person != self.player)
        return next((person for person in others if self.table.keys[person] == key), None)

    def seat(self, identity: Identity, seed: bytes, auto: str | None, own: OwnBots) -> None:
        self.local_players = LocalPlayers(self.log, identity, seed, self.journal, auto, own)

    def take(self, record: Record) -> bool:
        """Log a record, or the foul that it proves. False if it is stale; raises `Junk`."""
        if not self.saved or self.stops_at(record):
            return False
        head, voters = self.table.head, self.table.voters()
        try:
            logged, news = self.log.admit(
                record, own=bool(self.local_players and record in self.local_players.outbox)
            )
        except Stale:
            return False
        self.saved = False
        # The others can give back lost entries, but not once they have gone out or seen the end.
        self.journal.append(logged, bool(self.table.ending) or voters != self.table.voters())
        self.saved = True
        self._watch_the_clock()
        if self.local_players:
            self.local_players.tidy(record)
        if logged != record and self.local_players:
            self.local_players.outbox.append(
                logged
            )  # A forwarder that passed the offence on must hear too.
        if news or head != self.table.head:
            self.refresh(news)
        self.changed.fire()
        return True

    def offer(self, record: Record) -> bool:
        """As `take`, for a record that may well be of no use."""
        with suppress(Refused):
            return self.take(record)
        return False

    def convict(self, proof: tuple[Record, Record]) -> bool:
        """Log the foul that two conflicting entries prove, if they do."""
        return self.offer(unsigned(Foul(self.table.head, proof)))

    def switch(self, log: Log) -> None:
        """Go on from another branch of the same game."""
        known = {(each.kind, each.player) for each in self.table.incidents}
        missed = [each for each in log.table.incidents if (each.kind, each.player) not in known]
        self.journal.replace(log.records)
        self.log = log
        self._adjournments = min(self._adjournments, log.table.remarks.adjournments)
        self._watch_the_clock()
        if self.local_players:
            self.local_players.sit_at(log)
        self.refresh(missed)
        self.changed.fire()

    def _watch_the_clock(self) -> None:
        """The banks are stored, since no other peer's count can be trusted after a restart."""
        before = list(self.clock.banks)
        self._excuse_offline_time()
        self.clock.observe(self.table, trio.current_time())
        if self.local_players and self.clock.banks != before and not self.adjourned:
            self.journal.note(Banks(tuple(map(int, self.clock.banks))))

    def announce(self, identity: Identity, endpoints: Sequence[Endpoint]) -> None:
        assert self.player is not None
        where = PlayerAddresses(self.player, tuple(endpoints[:8]))
        self.locate(replace(where, signature=identity.sign(where.message(self.table.id))))

    def locate(self, where: PlayerAddresses) -> None:
        players = self.table.charter.players
        if where.player >= len(players) or self.addresses.get(where.player) == where:
            return
        self._moves[where.player] += 1
        if self._moves[where.player] <= _MAX_MOVES and is_signed(
            players[where.player].key, where.message(self.table.id), where.signature
        ):
            self.journal.note(where)
            self.addresses[where.player] = where
            self.changed.fire()

    def attend(self, absent: frozenset[int], spectators: int) -> None:
        """Say who is away, and how many watch."""
        if (absent, spectators) != (self.absent, self.spectators):
            if absent != self.absent:
                self.absent_at = trio.current_time()
                if self._reuniting:
                    self.clock.since = self.absent_at
            self.absent, self.spectators = absent, spectators
            self.refresh()
            self.changed.fire()
        if absent.isdisjoint(self.table.voters()):
            self._reuniting = False
            self._claims = self._claims and bool(self.table.ending)

    def stop(self, why: str, *, claimable: bool = False) -> None:
        if not self.stopped:
            self.stopped, self.claimable = why, claimable
        self.changed.fire()

    def cannot_save(self, error: BaseException) -> None:
        error = _first_of(error)
        self.stop(f"The game could not be saved ({getattr(error, 'strerror', None) or error}).")

    def tell(self, text: str) -> None:
        self._show(Notice(text))

    def submit(self, command: Command) -> None:
        local_players = self.local_players
        if local_players is None or self.stopped:
            return
        match command:
            case Play(move, head) if (
                local_players.asking and self.compared and head == self.table.head
            ):
                try:
                    local_players.play(move)
                except (IllegalMove, UnsafeToSign) as error:
                    self.tell(str(error))
                self.refresh()
            case Say() | VoteToAdjourn() if not self._talk.allows(trio.current_time()):
                self.tell(f"Slow down: the table takes {TALK[0]} remarks in {TALK[1]} seconds.")
            case Say(text) if len(text) > MAX_CHAT:
                self.tell(f"A line of chat may have at most {MAX_CHAT} characters.")
            case Say(text) if text:
                local_players.remark(Chat(text))
            case VoteToAdjourn() if self.table.charter.terms.witness:
                self.tell("Only the organiser can pause an event.")
            case VoteToAdjourn(agreed):
                local_players.remark(Adjourn(agreed))
            case Concede():
                local_players.concede()
            case ClaimGame() if self._may_claim:
                self._claims = True
                self.tell("Unless the others return in time, the game ends on your word alone.")
                self.refresh()
        self.changed.fire()

    @property
    def _may_claim(self) -> bool:
        table = self.table
        if (
            self.local_players is None
            or table.charter.terms.witness
            or self.claiming
            or self.settled
        ):
            return False
        away = not self.absent.isdisjoint(table.voters())
        return bool(table.ending) or (away and self.player in table.voters())

    async def run(self, stay_in_touch: Callable[[], Awaitable[None]]) -> None:
        """Play until `stay_in_touch` returns or the match is stopped. Raises `BotError`."""

        async def guarded(task: Callable[[], Awaitable[None]]) -> None:
            try:
                await task()
            except* OSError as errors:
                self.cannot_save(errors)
            except* UnsafeToSign as errors:
                self.stop(str(_first_of(errors)))
            nursery.cancel_scope.cancel()

        self.refresh()
        try:
            async with trio.open_nursery() as nursery:
                if self.local_players:
                    nursery.start_soon(guarded, self._work)
                if self.local_players and self.local_players.thinks:
                    nursery.start_soon(guarded, self._think)
                nursery.start_soon(guarded, lambda: self.changed.until(lambda: self.stopped))
                await guarded(stay_in_touch)
        finally:
            if self.settled and self.saved:
                with suppress(OSError):
                    self.journal.finish()

    async def _work(self) -> None:
        """Make the local players' entries as they fall due, for as long as the game runs."""
        while local_players := self.local_players:
            change = self.changed.next
            if any(
                local_players.signed.link(self.table.head, player)
                for player in local_players.indices
            ):
                self.clock.note_move(trio.current_time())
            if self.live and not (self.adjourned or self.stopped) and local_players.work():
                self.changed.fire()
                await trio.lowlevel.checkpoint()
                continue
            turn = local_players.turn
            with trio.move_on_at(self.clock.flag if turn and self._clock_runs else math.inf):
                await change.wait()
                continue
            overdue = self._clock_runs and trio.current_time() >= self.clock.flag
            if overdue and turn and turn == local_players.turn:
                self._play_default(local_players, turn)

    @property
    def _clock_runs(self) -> bool:
        return self.live and not self.done and not (self._reuniting and self.table.stands_adjourned)

    def _play_default(self, local_players: LocalPlayers, turn: Turn) -> None:
        move = turn.view().default
        assert move is not None
        if turn.player is local_players.person:
            self.tell(f"Your time is up, so you play: {move}.")
        else:  # The move itself may name a card that is hidden from this screen.
            name = self.table.charter.players[turn.player.index].name
            self.tell(f"The time of {name} is up, so that bot plays its default move.")
        local_players.play(move)
        self.refresh()
        self.changed.fire()

    async def _think(self) -> None:
        """Take the turns of the bots that need time, for as long as the game runs."""
        while local_players := self.local_players:
            turn = local_players.turn
            if turn and turn.bot_runner and self.live and not self.done:
                await self._think_through(local_players, turn)
            else:
                await self.changed.next.wait()

    async def _think_through(self, local_players: LocalPlayers, turn: Turn) -> None:
        """A thought is dropped if the game moves on first, by a forfeit or the clock, say."""

        async def until_overtaken() -> None:
            await self.changed.until(lambda: local_players.turn != turn)
            nursery.cancel_scope.cancel()

        assert turn.bot_runner is not None
        async with trio.open_nursery() as nursery:
            nursery.start_soon(until_overtaken)
            move = await turn.bot_runner.think(turn.view())
            if local_players.turn == turn:
                local_players.play(move)
                self.changed.fire()

    def refresh(self, news: Sequence[News] = ()) -> None:
        """Show the table as it is now."""
        table, local_players, state = self.table, self.local_players, self.table.state
        history, self._history, now = self._history, [], trio.current_time()
        view = (
            None
            if state is None
            else local_players.person.view()
            if local_players
            else state.view(None)
        )
        self._show(
            TableUpdate(
                table.charter,
                table.seating,
                self.player if self.player in table.persons else None,
                view,
                (*history, *news),
                table.head,
                asking=bool(local_players and local_players.asking and self.live and not self.done),
                awaited=tuple(table.awaited),
                absent=self.absent,
                spectators=self.spectators,
                adjourning=frozenset(table.remarks.adjourning),
                timing=Timing(
                    now - self.clock.since, now - self.absent_at, tuple(self.clock.banks)
                ),
                result=table.result,
                live=self.live and not history,
                claimable=self._may_claim,
            )
        )

    def outcome(self) -> Outcome:
        table = self.table
        ending = table.ending if self.saved and self.settled else None
        result, grading = (table.result, table.grading) if ending else (None, None)
        names = [*(player.name for player in table.charter.players), "the organiser"]
        why = "Everyone agreed to adjourn." if self.adjourned else self.stopped
        unconfirmed = bool(table.result and self.saved and not self.settled)
        if table.ending and not table.result:
            why = "The peers disagree about the state of the game; do they run the same version?"
        elif unconfirmed:
            why = _UNCONFIRMED
        return Outcome(
            table.id,
            tuple(names[player] for player in table.seating),
            result,
            ending,
            tuple(table.incidents),
            table.state.round if table.state else 0,
            table.head,
            self.journal.location,
            "" if result else why,
            grading.grade if grading else None,
            tuple(names[signer] for signer in grading.witnesses) if grading else (),
            may_accept=bool(grading and grading.early and self.player in grading.missing),
            claimable=not ending
            and self.local_players is not None
            and (self.claimable or unconfirmed),
        )


def _first_of(error: BaseException) -> BaseException:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    return error
