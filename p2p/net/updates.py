"""What a peer tells its screen, and what a screen asks of its peer. All of it is immutable."""

from collections.abc import Callable
from dataclasses import dataclass

from dragonraid.engine import Move, Over, View

from ..protocol.entries import Charter, Terms
from ..protocol.grading import Grade
from ..protocol.incidents import Ending, Incident
from ..protocol.table import News
from .messages import LobbyPlayer


@dataclass(frozen=True, slots=True)
class LobbyUpdate:
    terms: Terms
    size: int
    seated: tuple[LobbyPlayer, ...]
    key: bytes
    """This player's own."""
    invite: str = ""
    """Only the host has one to show."""
    spectator_invite: str = ""
    knocking: tuple[LobbyPlayer, ...] = ()
    """Those who wait for the host's approval."""
    admitted: bool = True
    unsure: bool = False
    """The table waits for this guest to accept the terms."""


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds, at the moment of an update."""

    waited: float
    away: float
    """Since somebody last came or went."""
    banks: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class TableUpdate:
    charter: Charter
    seating: tuple[int, ...]
    """The player at each seat; empty until they are seated."""
    player: int | None
    """None for a spectator."""
    view: View | None
    news: tuple[News, ...]
    head: bytes
    asking: bool
    """The game waits for this screen to pick a move."""
    awaited: tuple[int, ...]
    absent: frozenset[int]
    spectators: int
    adjourning: frozenset[int]
    timing: Timing
    result: Over | None
    live: bool = True
    """False while history is being caught up."""
    recorded: bool = True
    """False in a lesson or a practice game, which can be left at no cost."""
    claimable: bool = False
    """Somebody is away or has not confirmed the end, and the person may `ClaimGame` the game."""


@dataclass(frozen=True, slots=True)
class Notice:
    """A sentence about the connection, or about something that the player asked for."""

    text: str


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game left this process."""

    game: bytes
    names: tuple[str, ...]
    """By seat."""
    result: Over | None
    ending: Ending | None
    incidents: tuple[Incident, ...]
    rounds: int
    head: bytes
    replay: str
    why_unfinished: str
    grade: Grade | None = None
    witnesses: tuple[str, ...] = ()
    """The names of those on whose word a witnessed result rests."""
    may_accept: bool = False
    """The game ended early on the standings, and a proof needs this person's acceptance."""
    claimable: bool = False
    """The game is unfinished for want of the others, and `Peer.claim` would end it."""


Update = LobbyUpdate | TableUpdate | Notice
ShowUpdate = Callable[[Update], None]


@dataclass(frozen=True, slots=True)
class TakeSeat:
    """Accept the terms."""


@dataclass(frozen=True, slots=True)
class AddBot:
    level: str


@dataclass(frozen=True, slots=True)
class Admit:
    key: bytes


@dataclass(frozen=True, slots=True)
class Dismiss:
    key: bytes


@dataclass(frozen=True, slots=True)
class Play:
    move: Move
    head: bytes
    """That of the update which asked for it. A move for a step that has passed is dropped."""


@dataclass(frozen=True, slots=True)
class Say:
    text: str


@dataclass(frozen=True, slots=True)
class VoteToAdjourn:
    agreed: bool


@dataclass(frozen=True, slots=True)
class Concede:
    """Forfeit at once, so that nobody has to wait for a timeout."""


@dataclass(frozen=True, slots=True)
class ClaimGame:
    """Time out those who stay away, even with nobody to witness it. The result is only claimed."""


Command = TakeSeat | AddBot | Admit | Dismiss | Play | Say | VoteToAdjourn | Concede | ClaimGame
