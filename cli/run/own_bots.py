"""Importing the bots that the command line names as `module:Class`. Nothing else imports one."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from operator import attrgetter
from random import Random
from typing import Final

from dragonraid.engine.contract import Bot
from dragonraid.engine.errors import BotError
from dragonraid.engine.own_bots import OwnBots, names_a_class, run_own_code

from ..system.output import Failure

_MAX_LEVEL: Final = 64  # A charter has room for this many characters.


def load_bots(typed: Iterable[str | None]) -> OwnBots:
    """Import each level that names a class, and skip the built-in ones. Raises `Failure`."""
    levels = (level.strip() for level in typed if level and names_a_class(level))
    return {level: _load(level) for level in levels}


def load_again(typed: Sequence[str]) -> OwnBots:
    """Import the bots of a saved game or event. Its bots are fixed, so refuse built-in levels."""
    if built_in := [level for level in typed if not names_a_class(level)]:
        raise Failure(
            f"The bots are chosen already, so --bot cannot be {built_in[0][:40]!r}; "
            "it only names a module:Class again."
        )
    return load_bots(typed)


def bot_flags(levels: Iterable[str]) -> str:
    """Return the flags that a later command needs to go on with bots of these levels.

    >>> bot_flags(["basic", "mybot:Bold", "mybot:Bold"])
    ' --bot mybot:Bold'
    """
    return "".join(f" --bot {level}" for level in dict.fromkeys(levels) if names_a_class(level))


def _load(level: str) -> Callable[[Random], Bot]:
    module, _, name = level.partition(":")
    words = [*module.split("."), *name.split(".")]
    if module.endswith(".py") or len(level) > _MAX_LEVEL or not all(map(str.isidentifier, words)):
        raise Failure(
            f"Name a bot as module:Class in at most {_MAX_LEVEL} characters, such as mybot:Bold "
            f"for the class Bold in ./mybot.py, and not as {level[:80]!r}."
        )
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # It comes last, so that no file here hides a library.
    try:
        found = run_own_code(level, "cannot be imported", import_module, module)
        maker: Callable[[Random], Bot] = attrgetter(name)(found)
    except BotError as error:
        raise Failure(str(error), 2, error.trace) from None
    except AttributeError:
        raise Failure(f"The bot {level} cannot be imported: {found} has no {name}.") from None
    if not (isinstance(maker, type) and hasattr(maker, "choose")):
        raise Failure(f"The bot {level} is not a class with a method choose(self, view).")
    return maker
