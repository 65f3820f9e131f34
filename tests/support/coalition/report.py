"""A report says what came of one seed."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum


class Harm(Enum):
    CARD = "the coalition can read a hidden card"
    ROLL = "the coalition got a second try at a roll for nothing"
    RESULT = "a file proves a worse place than the seat's own copy has"
    UNACCEPTED = "an early end or a timeout that the seat never accepted is proved"
    OWN_BOT = "a person is placed above the seat although their bot walked out"
    TWO_STATES = "one head stands for two states, so a signature on it says either"
    OLD_COPY = "the seat was made to believe that its files are out of date"
    VOID = "a game ended with no result"
    FOUL = "the seat is shown to have fouled"
    CHARTER = "the seat signed a charter that it should have refused"
    TIMEOUT = "the seat logged a timeout that nobody witnessed and it did not claim"
    CLOCK = "the seat played its default move while it still had time"
    EXCEPTION = "an unexpected exception was raised"


@dataclass
class Report:
    harm: Harm | None = None
    """This is the first harm that was found. The run stops there."""
    detail: str = ""
    tally: Counter = field(default_factory=Counter)
    """What happened, which shows whether the search gets anywhere."""

    def find(self, harm, detail):
        if self.harm is None:
            self.harm, self.detail = harm, detail

    def count(self, what):
        self.tally[what] += 1
