"""A position answers questions about a game, as far as its log has been read."""

from collections.abc import Iterable, Mapping

from dragonraid.engine import Deal, Game, Over, State
from dragonraid.engine.cards import Card, Face, Seat

from ..crypto.group import Point
from ..crypto.hashing import digest
from .chain import Chain
from .charter import signing_keys
from .dealer import Dealer
from .deck import Deck
from .entries import Charter
from .errors import Stale
from .incidents import Departure, Ending
from .keyring import Reader
from .stages import Deciding
from .versions import VERSIONS


class Position:
    """This is the part of a `Table` that answers questions, such as who sits where or must act.

    Players are numbered in the charter's order, and seats in the order of play. A person is a
    player who is not a bot.
    """

    def __init__(self, charter: Charter, game_id: bytes) -> None:
        self.charter, self.id = charter, game_id
        self.version = VERSIONS[charter.protocol]
        self.keys = signing_keys(charter)
        self._dealer = Dealer(charter, game_id)
        self.game: Game = self._dealer.game
        self.main = Chain(game_id, game_id, self._dealer.script())
        self.departing: dict[int, Departure] = {}
        """These players are out, but the game still waits for the others' links to this stage."""
        self.ending: Ending | None = None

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
        """The chains that take links now. The main chain comes first, and then the next deal's."""
        preparation = self._dealer.preparation
        return [] if self.ending else [self.main] + ([preparation.chain] if preparation else [])

    @property
    def awaited(self) -> list[int]:
        """The players who hold the game up."""
        return next(filter(None, map(self.owing, self.chains)), [])

    @property
    def summary(self) -> bytes:
        """A short hash of the game's public state. Each link of the main chain must repeat it."""
        state = self.state
        return digest("summary", *map(str, state.summary()))[:8] if state else b""

    @property
    def persons(self) -> list[int]:
        """The players who are not bots."""
        return [n for n, player in enumerate(self.charter.players) if player.runner is None]

    @property
    def witness(self) -> int:
        """The index under which the charter's witness signs, if it has one."""
        return len(self.charter.players)

    def person(self, player: int) -> int:
        """Return who answers for a player. That is a bot's runner, or else the player."""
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
        return self._dealer.active() - self.departing.keys()

    def voters(self) -> set[int]:
        """The persons who are still in the game, themselves or through a bot."""
        return set(map(self.person, self.active()))

    def owing(self, chain: Chain) -> list[int]:
        """The players from whom a chain still expects a link for its present stage."""
        return [player for player in chain.owing if player not in self.departing]

    def check_parent(self, parent: bytes) -> None:
        """Raise `Stale` unless an entry that names this parent can come next."""
        if parent != self.head or self.ending:
            raise Stale("It does not follow from the entries before it.")
