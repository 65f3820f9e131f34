"""What every screen keeps and does, however it draws: the latest update, and typed commands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final

from dragonraid.engine import Game, IllegalMove, Move
from dragonraid.engine.events import GameEvent, Tone, Who, phrase
from dragonraid.engine.guide import Guide
from dragonraid.engine.registry import guide_for
from dragonraid.p2p import Ending, Grade, Incident, fingerprint
from dragonraid.p2p.net import updates as u
from dragonraid.p2p.net.messages import LobbyPlayer
from dragonraid.p2p.protocol.charter import game_of
from dragonraid.p2p.protocol.entries import Adjourn, Chat, Clocks, Terms
from dragonraid.p2p.protocol.table import News, RemarkMade

from ..boards import Board, Scene, board_for
from ..system.text import clean, minutes, ordinal
from .hints import against_bots

if TYPE_CHECKING:
    from dragonraid.tournament.outline import Outline


@dataclass(frozen=True, slots=True)
class Coaching:
    """The tutorial's words. With `pause`, the pupil reads them before anything else happens."""

    title: str
    text: str
    pause: bool


@dataclass(frozen=True, slots=True)
class Bulletin:
    """A tournament, between this entrant's games."""

    outline: "Outline"
    own: str
    advice: str


@dataclass(frozen=True, slots=True)
class Requests:
    """For an organiser: all that waits for their answer."""

    text: str


Update = u.Update | Coaching | Bulletin
Send = Callable[[u.Command], None]

TABLE_COMMANDS: Final = {
    "say TEXT": "talk to the table",
    "hint": "ask the expert bot for a move, if you play against bots alone",
    "mute NAME": "hide a player's talk, or show it again",
    "autopass": "change when you pass without being asked",
    "bell": "turn the bell at your move off or on",
    "adjourn": "vote to stop and resume another day, or take the vote back",
    "rules": "read the rules",
    "concede": "forfeit at once, even out of turn",
    "claim": "time out those who stay away, on your word alone",
    "quit": "leave; 'dragonraid resume' brings you back",
}


class TableModel:
    def __init__(self, send: Send) -> None:
        self.send = send
        self.lobby: u.LobbyUpdate | None = None
        self.table: u.TableUpdate | None = None
        self.auto_pass = 0
        self.bell = True
        self._terms: Terms | None = None
        self._muted: set[bytes] = set()
        self._answered = False
        self._out: set[int] = set()
        """The players who have left, fouled or been timed out."""

    @property
    def game(self) -> Game:
        assert self._terms is not None
        return game_of(self._terms)

    @property
    def guide(self) -> Guide[Any]:
        return guide_for(self.game.name)

    @property
    def board(self) -> Board:
        return board_for(self.game.name)

    @property
    def asking(self) -> bool:
        return self.table is not None and self.table.asking and not self._answered

    @property
    def claimable(self) -> bool:
        """Whether to offer a claim.

        The peer would also take one in the moments before everyone has connected, and before the
        last signatures have come. Every game has those, so an offer would only alarm.
        """
        table = self.table
        return bool(table and table.claimable and table.view and table.absent)

    @property
    def put_out(self) -> bool:
        """Whether the person and every bot of theirs have left, fouled or been timed out."""
        if (table := self.table) is None or table.player is None:
            return False
        players = range(len(table.charter.players))
        return self._out.issuperset(p for p in players if table.charter.person(p) == table.player)

    @property
    def names(self) -> tuple[str, ...]:
        """By seat."""
        table = self.table
        if table is None:
            return ()
        twice = len(set(table.seating)) < len(table.seating)
        return tuple(
            self.player_name(player) + (f"/{seat + 1}" if twice else "")
            for seat, player in enumerate(table.seating)
        )

    @property
    def scene(self) -> Scene | None:
        table = self.table
        if table is None or table.view is None:
            return None
        seats = list(enumerate(table.seating))
        own = frozenset(seat for seat, player in seats if player == table.player)
        absent = frozenset(seat for seat, player in seats if player in table.absent)
        return Scene(table.view, self.names, own, absent)

    def player_name(self, player: int) -> str:
        assert self.table is not None
        return clean(self.table.charter.players[player].name).strip() or "?"

    def absorb(self, update: u.Update) -> list[GameEvent]:
        """Take in an update, and return what there is to tell of it."""
        match update:
            case u.Notice(text):
                return [phrase("{}", text)]
            case u.LobbyUpdate():
                self.lobby, self.table, self._terms = update, None, update.terms
                return []
        earlier, self.table, self.lobby = self.table, update, None
        self._terms = update.charter.terms
        if earlier is None or earlier.head != update.head or not update.asking:
            self._answered = False
        if earlier is None or earlier.charter != update.charter:
            self._out = set()
        departures = [news for news in update.news if isinstance(news, Incident)]
        self._out.update(each.player for each in departures)
        told = [line for news in update.news for line in self._tell(news)]
        if departures and earlier and earlier.head == update.head and update.live:
            told += self._waits_for_move(update)
        if earlier and earlier.charter == update.charter and update.live and not update.result:
            told += self._comings_and_goings(earlier, update)
        return told

    def pass_by_itself(self) -> bool:
        """Play the auto-pass, if it applies now."""
        view = self.table.view if self.table else None
        if not (view and self.asking and self.auto_pass):
            return False
        if move := self.guide.auto_pass(view, self.auto_pass):
            self.play(move)
        return move is not None

    def hint_wanted(self) -> u.TableUpdate:
        """The update to give a hint on. Raises `IllegalMove`."""
        if not (self.table and against_bots(self.table)):
            raise IllegalMove("There are hints only in a game against your own bots.")
        if not self.asking:
            raise IllegalMove("It is not your move.")
        return self.table

    def read(self, text: str) -> Move:
        """A legal move. Raises `MoveError`."""
        move = self.game.parse(text)
        if not (self.asking and self.table and self.table.view):
            raise IllegalMove("It is not your move.")
        self.table.view.check(move)
        return move

    def play(self, move: Move) -> None:
        assert self.table is not None
        self._answered = True
        self.send(u.Play(move, self.table.head))

    def check_claim(self) -> None:
        """Raises `IllegalMove` unless a claim is on offer."""
        if not (self.table and self.table.claimable):
            raise IllegalMove("You can claim a game only while another player is away.")

    def command(self, text: str) -> str | None:
        """Carry out a command that every screen treats alike, and reply; None if it is not one."""
        verb, _, rest = text.strip().partition(" ")
        table = self.table
        match verb.lower():
            case "autopass" if table:
                levels = ("never", *self.guide.auto_pass_levels)
                self.auto_pass = (self.auto_pass + 1) % len(levels)
                self.pass_by_itself()
                return f"Auto-pass: {levels[self.auto_pass]}."
            case "bell":
                self.bell = not self.bell
                return f"The bell is {'on' if self.bell else 'off'}."
            case "mute" | "unmute" if table:
                return self._mute(table, rest.strip())
            case "say" | "adjourn" if table and table.player is None:
                return "Spectators only watch."
            case "say" if table:
                self.send(u.Say(rest.strip().encode(errors="replace").decode()))
                return ""
            case "adjourn" if table:
                self.send(u.VoteToAdjourn(table.player not in table.adjourning))
                return ""
        return None

    def time_left(self, elapsed: float) -> str:
        """The clock of whoever holds the game up, `elapsed` seconds after the update."""
        table = self.table
        if table is None or not table.awaited or not table.live:
            return ""
        clocks, waited = table.charter.terms.clocks, table.timing.waited + elapsed
        if table.absent.intersection(table.awaited):
            away = min(waited, table.timing.away + elapsed)
            return f"away, {minutes(clocks.grace - away)} to return"
        if not clocks.move or table.view is None or table.view.deciding is None:
            return ""
        bank = table.timing.banks[table.awaited[0]] - max(0, waited - clocks.move)
        return f"{minutes(clocks.move - waited)} +{minutes(bank)}"

    def standings(self, outcome: u.Outcome | None) -> list[GameEvent]:
        """The final places. A lesson or a practice game has no outcome, and only a table."""
        ended = outcome or self.table
        if ended is None or (result := ended.result) is None:
            return []
        claim = "Claimed " if outcome and outcome.grade is Grade.CLAIMED else ""
        seats = sorted(range(len(result.places)), key=result.places.__getitem__)
        return [
            phrase("{}: {}, with {}", claim + ordinal(result.places[s]), Who(s), result.scores[s])
            for s in seats
        ]

    def _tell(self, news: News) -> Iterator[GameEvent]:
        assert self.table is not None
        match news:
            case GameEvent():
                yield news
            case Incident(kind, player, reason):
                verdict = "Foul! " if kind is Ending.FOUL else ""
                yield GameEvent(
                    "{}{} {}.", (verdict, self.player_name(player), reason), Tone.HEADING
                )
            case RemarkMade(player, Chat(text)) if (
                self.table.charter.players[player].key not in self._muted
            ):
                yield phrase('{} says: "{}"', self.player_name(player), text)
            case RemarkMade(player, Adjourn(agreed)):
                vote = "votes to adjourn; type 'adjourn' to agree" if agreed else "wants to play on"
                own = player == self.table.player
                yield phrase(
                    "{} {}.", self.player_name(player), vote.partition(";")[0] if own else vote
                )

    def _waits_for_move(self, update: u.TableUpdate) -> Iterator[GameEvent]:
        """Explain why somebody who has just gone out is still on the board."""
        if update.view and (seat := update.view.deciding) is not None:
            whose = "your" if update.seating[seat] == update.player else f"{self.names[seat]}'s"
            yield phrase("That takes effect after {} move.", whose)

    def _comings_and_goings(
        self, earlier: u.TableUpdate, now: u.TableUpdate
    ) -> Iterator[GameEvent]:
        if now.view is None or earlier.view is None:
            return
        grace = minutes(now.charter.terms.clocks.grace)
        for player in sorted(now.absent - earlier.absent - self._out):
            yield phrase(
                "{} is disconnected, and has {} to return once needed.",
                self.player_name(player),
                grace,
            )
        for player in sorted(earlier.absent - now.absent):
            yield phrase("{} is connected.", self.player_name(player))

    def _mute(self, table: u.TableUpdate, name: str) -> str:
        for place, player in enumerate(table.charter.players):
            seats = [str(seat + 1) for seat, other in enumerate(table.seating) if other == place]
            if name.casefold() in (self.player_name(place).casefold(), *seats):
                self._muted ^= {player.key}
                return (
                    f"{player.name} is {'muted' if player.key in self._muted else 'heard again'}."
                )
        return "Give a player's name or seat number, as in 'mute 2'."


def describe_terms(terms: Terms) -> list[str]:
    """The options that differ from the game's own come first, since they are what to look at."""
    game = game_of(terms)
    usual = {option.name: option.default for option in game.options}
    ordered = sorted(terms.settings, key=lambda each: usual.get(each.name) == each.value)
    return [
        f"{game.title}: {', '.join(f'{each.name}={each.value}' for each in ordered)}",
        _describe_clocks(terms.clocks),
    ]


def describe_chair(chair: LobbyPlayer, own_key: bytes) -> str:
    role = f"{chair.level} bot" if chair.level else "you" if chair.key == own_key else "key"
    return f"{chair.name} ({role}: {fingerprint(chair.key)})"


def _describe_clocks(clocks: Clocks) -> str:
    thinking = f"{minutes(clocks.move)} a move, plus a bank of {minutes(clocks.bank)}"
    thinking = thinking if clocks.move else "no limit on a move"
    return f"Clocks: {thinking}; {minutes(clocks.grace)} to reconnect"
