"""Dragon Wars was designed by Ran Bookmite. Its rules are numbered as in `guide/rules.md`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from ...contract import Game, Rules, Setup, State
from ...events import FalseClaim, GameEvent
from ...material import Catalogue, Material
from ...moves import ChooseDeck, Move
from .bots.basic import BasicBot
from .bots.intuition import WarsIntuition
from .moves import Discard, PlayCard, Spot
from .notation import parse
from .opening import ChoosingDeck, Dealing
from .options import PLAYER_COUNTS, Options, options_with
from .puzzle import WarsPuzzle
from .set_file import read_set
from .state import WarsState


@dataclass(frozen=True, slots=True)
class WarsRules(Rules):
    options: Options

    @property
    def settings(self) -> dict[str, str]:
        return self.options.settings

    @property
    def owners(self) -> tuple[int, ...]:
        return tuple(range(len(self.options.decks)))

    @property
    def material(self) -> str:
        return self.options.card_set.material

    def start(self, events: list[GameEvent | FalseClaim] | None = None) -> State:
        return WarsState(self.options).begin(events, *map(ChoosingDeck, self.owners), Dealing())


class DragonWars(Game):
    name = "dragon-wars"
    title = "Dragon Wars"
    version = 1
    credit = "Ran Bookmite"
    players = PLAYER_COUNTS
    score_name = "DP"
    options = options_with(read_set("").decks)
    bots: ClassVar = {"basic": BasicBot}
    intuition = WarsIntuition
    parse = staticmethod(parse)
    puzzle = staticmethod(WarsPuzzle)

    def configure(self, setup: Setup) -> Rules:
        options = Options.read(setup, read_set(setup.material))
        options.check_decks()
        return WarsRules(options)

    def catalogue(self, material: Material) -> Catalogue:
        return read_set(str(material)).catalogue(lambda design: design.text)

    def moves_naming(self, material: Material) -> Iterator[Move]:
        card_set = read_set(str(material))
        yield from map(ChooseDeck, card_set.decks)
        for design in card_set.designs.values():
            yield from (PlayCard(design.name, aim) for aim in (None, 1, Spot(1, "a")))
            yield Discard(design.name)


GAME = DragonWars()
