"""What a tournament refuses."""


class EventError(Exception):
    """The message is one sentence, fit to show to the organiser or an entrant."""
