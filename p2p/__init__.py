"""Games between peers: the signed log, fair dealing, and the network.

What is exported here is enough to read and check a log. `Table` takes its records in order.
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
