"""The games, their bots and a seeded dealer. No I/O, clock, cryptography or global randomness.

>>> from random import Random
>>> game = find_game("dragon-raid")
>>> state = game.configure(Setup(players=2)).start()
>>> SeededDealer(Random(1)).run(state)
Decide(seat=0)
>>> state.play(game.parse("keep"))
"""

from .bots import make_bot
from .bots.intuition import Intuition
from .bots.search import Appraisal, appraise
from .cards import EVERYONE, NOBODY, Card, Face, Seat
from .contract import Bot, Game, Puzzle, Rules, Setup, State, View
from .dealer import SeededDealer
from .errors import BotError, IllegalMove, MalformedMove, MoveError, SetupError
from .events import FalseClaim, GameEvent, Tone, Who
from .layout import Colour, Layout, Picture, Zone
from .material import Catalogue, Material
from .moves import Choice, Move, Resign, Span, Word
from .new_table import check_new_table
from .options import Option
from .position import PositionResult, run_position
from .registry import find_game, games
from .simulation import Played, Simulation
from .steps import Deal, Decide, Mix, Over, Roll, Show, Shuffle, Step

__all__ = [
    "EVERYONE",
    "NOBODY",
    "Appraisal",
    "Bot",
    "BotError",
    "Card",
    "Catalogue",
    "Choice",
    "Colour",
    "Deal",
    "Decide",
    "Face",
    "FalseClaim",
    "Game",
    "GameEvent",
    "IllegalMove",
    "Intuition",
    "Layout",
    "MalformedMove",
    "Material",
    "Mix",
    "Move",
    "MoveError",
    "Option",
    "Over",
    "Picture",
    "Played",
    "PositionResult",
    "Puzzle",
    "Resign",
    "Roll",
    "Rules",
    "Seat",
    "SeededDealer",
    "Setup",
    "SetupError",
    "Show",
    "Shuffle",
    "Simulation",
    "Span",
    "State",
    "Step",
    "Tone",
    "View",
    "Who",
    "Word",
    "Zone",
    "appraise",
    "check_new_table",
    "find_game",
    "games",
    "make_bot",
    "run_position",
]
