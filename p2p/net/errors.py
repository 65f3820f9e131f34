"""These errors say what went wrong between peers. Each message is fit to show to a player."""


class LinkLost(Exception):
    """A connection failed, closed, fell silent or carried junk. That is an ordinary event."""


class UnsafeToSign(Exception):
    """A record was not sent, because the others could have used it against its signer."""


class PeerError(Exception):
    """A table could not be opened, reached or joined. The message says what to do next."""


class NotATable(PeerError):
    """The invite is for a tournament, and not for a single table."""


class BadInvite(ValueError):
    """The text is not an invite, or has a typo."""
