"""A user can write a bot of their own, whose level is then `module:Class`.

Here such a level is only a label, which may have come from anyone. It is looked up among the bots
that the caller hands in, and never imported.
"""

from collections.abc import Callable, Mapping
from random import Random
from traceback import format_exception
from types import MappingProxyType
from typing import Final, TypeVar

from .bots import make_bot
from .contract import Bot, Game, View
from .errors import BotError, MoveError, SetupError
from .moves import Move, Span

T = TypeVar("T")
OwnBots = Mapping[str, Callable[[Random], Bot]]
"""This maps the level of each of a user's bots to the class that makes it."""

NO_BOTS: Final[OwnBots] = MappingProxyType({})


def names_a_class(level: str) -> bool:
    module, colon, _ = level.partition(":")
    return bool(colon) and module.strip().lower() != "expert"


def read_level(level: str, game: Game, own: OwnBots) -> str:
    """Return a level's usual spelling. Raises `SetupError` unless such a bot can be made here."""
    level = level.strip()
    if level in own:
        return level
    if names_a_class(level):
        raise SetupError(
            f"The bot {level[:64]!r} is not built in, and runs only if the command line names it "
            "with --bot."
        )
    make_bot(level, game, Random())
    return level.lower()


def seat_bot(level: str, game: Game, random: Random, own: OwnBots) -> Bot:
    """Make a built-in or own bot, or raise `SetupError`. An own bot's faults raise `BotError`."""
    level = read_level(level, game, own)
    if level not in own:
        return make_bot(level, game, random)
    failure = f"could not be made as {level.rpartition(':')[2]}(random)"
    return _CheckedBot(level, game, run_own_code(level, failure, own[level], random))


def run_own_code(level: str, failure: str, code: Callable[..., T], *arguments: object) -> T:
    """Run a user's code. Any failure raises `BotError`, with the user's part of the traceback."""
    try:
        return code(*arguments)
    except (Exception, SystemExit) as error:
        frames = error.__traceback__
        while frames and _is_plumbing(frames.tb_frame.f_globals.get("__name__", "")):
            frames = frames.tb_next
        trace = format_exception(type(error), error, frames) if frames else []
        cause = ": ".join(filter(None, (type(error).__name__, str(error))))
        raise BotError(f"The bot {level} {failure} ({cause}).", "".join(trace)) from None


def _is_plumbing(module: str) -> bool:
    return module == __name__ or module.partition(".")[0] == "importlib"


class _CheckedBot:
    """This wraps a user's bot, and turns any answer but a legal move into a `BotError`."""

    def __init__(self, level: str, game: Game, bot: Bot) -> None:
        self._level, self._game, self._bot = level, game, bot

    def choose(self, view: View) -> Move:
        answer: object = run_own_code(self._level, "failed", lambda: self._bot.choose(view))
        if isinstance(answer, Span):
            raise self._refusal("a Span, which is a range of moves; return its make(amount).")
        if not isinstance(answer, Move):
            raise self._refusal(f"{answer!r:.60}, which is not a Move; return one of view.choices.")
        try:
            move = self._game.parse(str(answer))  # Peers will read only the move's text.
            view.check(move)
        except MoveError as error:
            raise self._refusal(f"'{answer!s:.60}', which it may not play: {error}") from None
        return move

    def _refusal(self, what: str) -> BotError:
        return BotError(f"The bot {self._level} returned {what}")
