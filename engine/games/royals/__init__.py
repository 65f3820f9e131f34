"""Sending the Royals to War is by Maya Zimmerman. Its rules are numbered as in `guide/rules.md`."""

from dataclasses import dataclass
from typing import ClassVar

from ...contract import Game, Rules, Setup, State
from ...errors import SetupError
from ...events import FalseClaim, GameEvent
from ...material import Material
from .bots.basic import BasicBot
from .bots.intuition import RoyalsIntuition
from .decks import catalogue
from .notation import parse
from .opening import MakingDecks
from .options import OPTIONS, PLAYER_COUNTS, Options
from .puzzle import RoyalsPuzzle
from .state import RoyalsState


@dataclass(frozen=True, slots=True)
class RoyalsRules(Rules):
    options: Options
    survivors: int
    brought: Material

    @property
    def settings(self) -> dict[str, str]:
        return dict(self.options.settings)

    @property
    def owners(self) -> tuple[int, ...]:
        return tuple(range(self.options.players))

    @property
    def material(self) -> str:
        """Return the decks that were brought. The ready decks are part of the rules themselves."""
        return str(self.brought)

    def start(self, events: list[GameEvent | FalseClaim] | None = None) -> State:
        return RoyalsState(self.options, self.survivors).begin(events, MakingDecks())


class Royals(Game):
    name = "royals"
    title = "Sending the Royals to War"
    version = 1
    credit = "Maya Zimmerman"
    players = PLAYER_COUNTS
    score_name = "Units"
    options = OPTIONS
    bots: ClassVar = {"basic": BasicBot}
    intuition = RoyalsIntuition
    catalogue = staticmethod(catalogue)
    parse = staticmethod(parse)
    puzzle = staticmethod(RoyalsPuzzle)

    def configure(self, setup: Setup) -> Rules:
        options = Options.read(setup)
        if setup.starts:
            raise SetupError("Royals has no starting values: everybody starts with a deck alone.")
        if not 1 <= setup.survivors < setup.players:
            raise SetupError(f"This table can play down to 1 to {setup.players - 1} places.")
        return RoyalsRules(options, setup.survivors, Material.parse(setup.material))


GAME = Royals()
