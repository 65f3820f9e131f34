"""What lies on the table in a game of Siege."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from ...cards import Card, Cards, Face, Seat
from ...contract import State
from ...steps import Deal, Decide
from .cards import BLACK, PACKS, SEATS, enemy_of, highest_first
from .field import Fight, SiegeField
from .moves import Offer
from .options import Options

Effect = Callable[[], None]
"""What a move that has been checked will do."""


class GameStage(Enum):
    DEALING = auto()
    MUSTERING = auto()
    """The first five cards of each deck are being turned up."""
    OPENING = auto()
    """The player draws, or first starts a treaty."""
    DRAFTING = auto()
    ANSWERING = auto()
    DRAWING = auto()
    PLACING = auto()
    MARCHING = auto()
    OVER = auto()

    def __str__(self) -> str:
        """This text is hashed into PettingZoo's observations, so it must not change."""
        return f"Phase.{self.name}"


class Reason(Enum):
    """Why a game ended."""

    STORMED = auto()
    WIPED_OUT = auto()
    TREATY = auto()
    SURRENDER = auto()
    RESIGNATION = auto()
    FORFEIT = auto()
    QUIET = auto()
    LAST_TURN = auto()


@dataclass(frozen=True, slots=True)
class GameResult:
    reason: Reason
    winner: Seat | None
    """None for a drawn game."""


class SiegeTable(State):
    """The table's contents. The modules of the rules change them; `SiegeState` directs those."""

    # Apart from the cards and the list of decks every value is immutable, so `clone` shares it.
    def __init__(self, options: Options) -> None:
        super().__init__(SEATS)
        size = len(PACKS[BLACK])
        self.options = options
        self.step, self.phase = Deal(PACKS), GameStage.DEALING
        self.cards = Cards(2 * size)
        self.decks: list[tuple[Card, ...]] = [tuple(range(size)), tuple(range(size, 2 * size))]
        """By seat, the top first. A drawn card stays on top until it is placed or tucked."""
        self.field = SiegeField()
        self.killed: tuple[Face, ...] = ()
        self.turn: Seat = BLACK
        self.quiet = 0
        """How many turns have ended since the last in which a card was placed or killed."""
        self.stirred = False
        """A card has been placed or killed in this turn."""
        self.may_treat = False
        self.named: frozenset[Face] = frozenset()
        """The cards that the treaty in hand would kill."""
        self.offer: Offer | None = None
        self.last_fight: Fight | None = None
        """That of the latest turn to have ended, if it had one."""
        self.last_turn = False
        self.gone: frozenset[Seat] = frozenset()
        self.ending: GameResult | None = None

    def clone(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.owners, twin.round, twin.step, twin.events = self.owners, self.round, self.step, None
        twin.cards = self.cards.copy()
        twin.decks = self.decks[:]
        return twin

    @property
    def asked(self) -> Seat:
        """The player whose turn it is, but for the answer to a treaty."""
        return enemy_of(self.turn) if self.phase is GameStage.ANSWERING else self.turn

    def ask(self, phase: GameStage) -> None:
        self.phase = phase
        self.step = Decide(self.asked)

    def cards_left(self, seat: Seat) -> int:
        return len(self.decks[seat]) + sum(map(len, self.field.camps[seat]))

    def kill(self, faces: Sequence[Face]) -> None:
        self.field = self.field.without(faces)
        self.killed += tuple(faces)
        self.stirred = True
        self.tell("{} is killed." if len(faces) == 1 else "{} are killed.", highest_first(faces))
