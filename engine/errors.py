"""These are the engine's errors. Each message is a sentence that is fit to show to a player."""


class MoveError(ValueError):
    """A move was refused, and nothing has changed."""


class MalformedMove(MoveError):
    """The text is not a move in this game's notation."""


class IllegalMove(MoveError):
    """The move breaks a rule, which the message names. The state has not changed."""


class UntimelyMove(IllegalMove):
    """The move belongs to another phase. The message says what this one asks for."""


class SetupError(ValueError):
    """A game, option, bot or position is unknown, or contradicts another."""


class BotError(Exception):
    """A user's own bot could not be loaded, raised an exception, or made no legal move."""

    def __init__(self, message: str, trace: str = "") -> None:
        super().__init__(message)
        self.trace = trace
        """This is the traceback within the bot's code, or empty if there is none."""
