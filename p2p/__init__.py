"""This package plays games between peers. It holds the signed log, fair dealing and the network.

The names that it exports are enough to read and check a log: make a `Table` from the first record,
and pass it each later record in order.
"""

from .crypto.identity import fingerprint
from .protocol.codec import Malformed
from .protocol.entries import Charter, Record
from .protocol.errors import Refused, Unsupported
from .protocol.grading import Grade
from .protocol.incidents import Ending, Incident
from .protocol.table import Table

__all__ = [
    "Charter",
    "Ending",
    "Grade",
    "Incident",
    "Malformed",
    "Record",
    "Refused",
    "Table",
    "Unsupported",
    "fingerprint",
]
