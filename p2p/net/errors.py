"""What can go wrong between peers. Each message is fit to show to a player."""


class LinkLost(Exception):
    """A connection failed, closed, fell silent or carried junk. That is an ordinary event."""


class UnsafeToSign(Exception):
    """The others could hold a record against the seat that made it, so it is never sent."""


class PeerError(Exception):
    """A table could not be opened, reached or joined. The message says what to do next."""


class NotATable(PeerError):
    """The invite is an event's."""


class BadInvite(ValueError):
    """The text is not an invite, or has a typo."""
