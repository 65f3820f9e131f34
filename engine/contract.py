"""What every game provides, and all that dealers, peers and replays know of one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Protocol, Self

from .cards import Card, Cards, Face, Seat
from .errors import SetupError
from .events import FalseClaim, GameEvent, Part, Tone
from .layout import Layout
from .material import Catalogue, Material
from .moves import Choice, Move, random_move, sampled_moves
from .options import Option
from .steps import Deal, Decide, Mix, Over, Show, Shuffle, Step


@dataclass(frozen=True, slots=True)
class View(ABC):
    """All that one seat, or a spectator, may know. Each game adds its own fields."""

    seat: Seat | None
    round: int
    deciding: Seat | None
    choices: tuple[Choice, ...]
    """The legal moves if this seat is deciding, and otherwise none."""
    default: Move | None
    """The move that this seat's program plays when its time is up."""
    _known: State = field(compare=False, repr=False)

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` unless the deciding seat may play `move`."""
        self._known.check(move)

    def after(self, move: Move) -> View:
        """This seat's view just after its `move`, before any chance that the move calls for."""
        state = self._known.clone()
        state.play(move)
        return state.view(self.seat)

    @abstractmethod
    def layout(self) -> Layout:
        """The table as this seat sees it, in terms that every game shares."""

    def imagine(self, random: Random) -> State:
        """A whole state that fits this view, with the unseen cards dealt anew."""
        state = self._known.clone()
        state.guess_unknown(random)
        return state


class State(ABC):
    """A game in progress.

    Which steps it asks for never depends on a hidden face, so a copy that knows only the
    public cards keeps pace with one that knows them all.
    """

    __slots__ = ("cards", "events", "owners", "round", "step")

    step: Step

    def __init__(self, owners: tuple[int, ...]) -> None:
        self.owners = owners
        self.cards = Cards()
        self.round = 0
        self.events: list[GameEvent | FalseClaim] | None = None
        """Set it to a list to hear what happens. A clone starts deaf."""

    def serve(self, faces: Mapping[Card, Face] | None = None, rolls: Sequence[int] = ()) -> None:
        """Go on from a dealer's step, learning `faces`: at least those shown to everyone."""
        match self.step:
            case Deal(piles):
                self.cards = Cards(sum(map(len, piles)))
            case Shuffle(cards):
                self.cards.hide(cards)
            case Mix(groups):
                for seat, cards in groups:
                    self.cards.hide(cards, seat)
            case Show(groups):
                for seer, cards in groups:
                    self.cards.show(cards, seer)
        self.cards.learn(faces or {})
        self._resume(rolls)

    def view(self, seat: Seat | None) -> View:
        """What `seat` may know. It is drawn from a copy that has forgotten everything else."""
        return self.view_of(seat, () if seat is None else self.seats_of(self.owners[seat]))

    def view_of(self, seat: Seat | None, seers: Collection[Seat]) -> View:
        """From `seat`, with the cards that `seers` see. A replay shows disclosed hands so."""
        known = self.clone()
        known.cards.keep_only(seers)
        deciding = known.step.seat if isinstance(known.step, Decide) else None
        asked = deciding is not None and deciding == seat
        return known._describe(
            seat=seat,
            round=known.round,
            deciding=deciding,
            choices=tuple(known.choices()) if asked else (),
            default=known.default() if asked else None,
            _known=known,
        )

    def seats_of(self, owner: int) -> list[Seat]:
        return [seat for seat, other in enumerate(self.owners) if other == owner]

    def tell(self, template: str, *parts: Part, tone: Tone = Tone.PLAIN) -> None:
        if self.events is not None:
            self.events.append(GameEvent(template, parts, tone))

    @abstractmethod
    def clone(self) -> Self:
        """A copy that shares nothing mutable with this one."""

    @abstractmethod
    def choices(self) -> list[Choice]:
        """Every legal move of the deciding seat, whose cards this copy must know."""

    @abstractmethod
    def default(self) -> Move:
        """A legal move of the deciding seat that risks little."""

    @abstractmethod
    def check(self, move: Move) -> None:
        """Raise `IllegalMove` unless the deciding seat may play `move`."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Make the deciding seat's move, showing to everyone the cards that it opens.

        This copy must know those cards. On `IllegalMove` nothing has changed.
        """

    @abstractmethod
    def conceal(self, move: Move) -> Move:
        """The same legal move, naming no card that stays hidden."""

    @abstractmethod
    def forfeit(self, seats: Collection[Seat]) -> None:
        """Put these seats out, at any step, and never again need a card that they lock."""

    @abstractmethod
    def call_last_round(self) -> None:
        """End the game on its standings when the present round is over."""

    @abstractmethod
    def playing(self) -> list[Seat]:
        """The seats that have not left the game."""

    @abstractmethod
    def summary(self) -> tuple[int, ...]:
        """Public figures that peers compare. They are fixed for each rules version."""

    @abstractmethod
    def conserved(self) -> tuple[int, ...]:
        """Totals that no step changes from the first decision on, such as Soldiers and cards."""

    @abstractmethod
    def guess_unknown(self, random: Random) -> None:
        """Give each unknown card a face, true to the known cards and to every claim."""

    @abstractmethod
    def _resume(self, rolls: Sequence[int]) -> None:
        """Run on from a step that has been served to the next one."""

    @abstractmethod
    def _describe(self, **common: Any) -> View:
        """Build this game's view around the fields that all views have."""


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that fixes a game before its first step."""

    players: int
    settings: Mapping[str, str] = field(default_factory=dict)
    starts: tuple[int, ...] = ()
    """Each player's starting value, in seating order, or none for the game's own."""
    survivors: int = 1
    """The game ends once no more than this many are left."""
    material: str = ""
    """A `Material` as text, for a game that takes card sets or decks."""


class Rules(ABC):
    """A game with its options settled."""

    @property
    @abstractmethod
    def settings(self) -> dict[str, str]:
        """Every option with its value. They configure the same rules again."""

    @property
    @abstractmethod
    def owners(self) -> tuple[int, ...]:
        """For each seat, which player holds it. Players are numbered in seating order."""

    @property
    def material(self) -> str:
        """As `Setup.material`, with the game's own set written out if that is played."""
        return ""

    @abstractmethod
    def start(self, events: list[GameEvent | FalseClaim] | None = None) -> State:
        """A new game at its first step, which tells `events` what happens."""


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of the moves that `view.choices` offers."""


class Puzzle(ABC):
    """A set position, in which the results of chance are scripted."""

    state: State
    optional: tuple[Move, ...]
    """Moves that a position file may leave out."""

    @property
    def ended(self) -> bool:
        """Whether play stops here. Unless a game says otherwise, it goes on to the game's end."""
        return isinstance(self.state.step, Over)

    @property
    def places(self) -> list[int]:
        """Each seat's place if the game is over, and otherwise nothing."""
        return list(self.state.step.places) if isinstance(self.state.step, Over) else []

    def rolls(self) -> list[int]:
        """The script's answer to the state's `Roll`. Raises `SetupError` if it has none."""
        raise SetupError("This game's position files cannot say what is rolled.")

    @abstractmethod
    def outcome(self) -> dict[str, Any]:
        """The present position, under the keys of a file's `[expect]`."""


class Intuition:
    """Quick guesses that guide a search. A game overrides those that it can make better.

    As it stands, it has the game's `basic` bot, or else `random`, play each simulation out.
    """

    margin: ClassVar[float] = 1.0
    """The wins, summed over its simulations, by which a move must beat the first candidate."""

    def __init__(self, game: Game) -> None:
        self._basic = game.bots.get("basic")

    def budget(self, view: View) -> int:
        """The simulations for a move, unless a level says. They should take about a second."""
        return 50

    def candidates(self, view: View, random: Random) -> list[Move]:
        """The legal moves that deserve a trial, the most promising first."""
        others = list(sampled_moves(view.choices))
        random.shuffle(others)
        return list(dict.fromkeys([self._usual_move(view, random), *others]))

    def imagine(self, view: View, random: Random) -> State:
        """A whole state that fits the view. Likelier ones should come up more often."""
        return view.imagine(random)

    def rollout_move(self, state: State, random: Random) -> Move:
        """The deciding seat's move in a simulation. It must rest only on what that seat sees."""
        assert isinstance(state.step, Decide)
        return self._usual_move(state.view(state.step.seat), random)

    def settled(self, state: State, start: View) -> bool:
        """Whether a simulation from `start` has come far enough to be judged at this decision."""
        return False

    def judge(self, state: State, seat: Seat) -> float:
        """The seat's likely share of the win in an unfinished game, from 0 to 1."""
        playing = {state.owners[other] for other in state.playing()}
        return (state.owners[seat] in playing) / len(playing)

    def share(self, state: State, seat: Seat) -> float:
        """The seat's share of the win in a finished game."""
        assert isinstance(state.step, Over)
        places = zip(state.owners, state.step.places, strict=True)
        winners = {owner for owner, place in places if place == 1}
        return (state.owners[seat] in winners) / len(winners)

    def _usual_move(self, view: View, random: Random) -> Move:
        return (
            self._basic(random).choose(view) if self._basic else random_move(view.choices, random)
        )


class Game(ABC):
    """One game of the family."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int]
    """The rules version, recorded in every replay."""
    credit: ClassVar[str] = ""
    """Who designed it."""
    players: ClassVar[tuple[int, ...]] = (2,)
    """How many can play."""
    score_name: ClassVar[str] = "Score"
    options: ClassVar[tuple[Option, ...]]
    bots: ClassVar[Mapping[str, Callable[[Random], Bot]]]
    """The bots that know this game in particular, by level."""
    intuition: ClassVar[type[Intuition] | None] = None
    """What guides the `expert` bot's search, if the game can better the plain `Intuition`."""

    def __init__(self) -> None:
        required = ("name", "title", "version", "options", "bots")
        if missing := [each for each in required if not hasattr(self, each)]:
            raise TypeError(f"The game {type(self).__name__} must set {', '.join(missing)}.")

    @abstractmethod
    def configure(self, setup: Setup) -> Rules:
        """Raises `SetupError`, naming the options at fault."""

    def earlier_versions(self) -> Sequence[Game]:
        """This game under each rules version that stored games and events may still play by.

        Each is a subclass that overrides `version` and whatever that version did differently.
        """
        return ()

    def usual_players(self, settings: Mapping[str, str]) -> int:
        """How many play with these settings when nobody says."""
        return self.players[0]

    def stake(self, settings: Mapping[str, str]) -> int:
        """The starting value that players carry from table to table in an event; 0 for none."""
        return 0

    def event_settings(self, settings: Mapping[str, str], starts: Sequence[int]) -> dict[str, str]:
        """The settings of an event's table, at which the players start with these values."""
        return dict(settings)

    def catalogue(self, material: Material) -> Catalogue:
        """The cards and decks of a table with this material. Raises `SetupError`."""
        raise SetupError(f"{self.title} takes no card set or deck list.")

    def moves_naming(self, material: Material) -> Iterable[Move]:
        """A move of each form that quotes a name, for every card and deck of this material.

        `check_new_table` refuses the material unless each is read back as it was written.
        Raises `SetupError`.
        """
        return ()

    @abstractmethod
    def parse(self, text: str) -> Move:
        """Raises `MalformedMove`."""

    def puzzle(self, position: Mapping[str, Any]) -> Puzzle:
        """Set up the game's own part of a position file. Raises `SetupError`."""
        raise SetupError(f"{self.title} has no position files.")
