"""The error that tournaments raise."""


class EventError(Exception):
    """An event refused something. The message says why, in words that a user can be shown."""
