"""How far a result can be believed, judged by who has signed the log that leads to it.

An honest seat only ever signs along one line of the log. So if Bob has signed on a head at which
he has lost, no copy can exist in which he plays on. And if most of the voters have signed on a
head, no copy that parts from it before that head can have most of them too.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from .entries import Charter
from .incidents import Departure, Ending
from .versions import VERSIONS


class Grade(StrEnum):
    """How far a result can be believed."""

    PROVED = auto()
    """Everyone whom it could wrong has signed it, or went out by their own signed act."""
    WITNESSED = auto()
    """The witness or a majority signed in their place. It is as good as those people's word."""
    CLAIMED = auto()
    """It rests on the word of whoever made the file."""


@dataclass(frozen=True, slots=True)
class Grading:
    """A grade and its reasons. The number after the last player stands for the witness."""

    grade: Grade
    missing: tuple[int, ...]
    """Those whom the result could wrong, and whose signature a proof still needs."""
    witnesses: tuple[int, ...]
    """Those on whose word a witnessed result rests."""
    early: bool
    """The game ended early on the standings, and somebody ranked lower has not accepted that."""


class Grader:
    """It follows who signs on which head, and at which height each player's game ends."""

    def __init__(self, charter: Charter) -> None:
        self._charter, self._version = charter, VERSIONS[charter.protocol]
        self._witness = len(charter.players)
        self._signed: dict[int, int] = {}
        """For each person, the height of the latest head on which they or their bots signed."""
        self._exits: dict[int, tuple[int, Departure]] = {}
        self._resigned: set[int] = set()

    def note_signature(self, signer: int, height: int) -> None:
        person = self._charter.person(signer)
        self._signed[person] = max(height, self._signed.get(person, 0))

    def note_resignation(self, player: int) -> None:
        self._resigned.add(player)

    def note_exit(self, player: int, height: int, departure: Departure) -> None:
        """The player is out at the head of this height, or the game has ended there."""
        self._exits[player] = height, departure
        for signer in departure.signers:
            if self._version.votes_bind or signer == self._witness:
                self.note_signature(signer, height)

    def has_signed(self, player: int) -> bool:
        """Whether the player, or their runner, has signed on a head at which their game is over."""
        return self._charter.person(player) in self._signers_from(self._exits[player][0])

    def grade(self, places: Mapping[int, int], unaccepted: Collection[int]) -> Grading:
        """Grade these places, by player. `unaccepted` are those whom an early end ranks lower."""
        unsigned = [p for p in places if self._could_wrong(p, places) and not self.has_signed(p)]
        missing = tuple(sorted({*map(self._charter.person, unsigned), *unaccepted}))
        vouchers = [self._vouchers(player) for player in unsigned]
        vouchers += (set(self._vouchers(player)) - {player} for player in unaccepted)
        if not all(vouchers):
            return Grading(Grade.CLAIMED, missing, (), bool(unaccepted))
        witnesses = tuple(sorted(set[int]().union(*vouchers)))
        grade = Grade.WITNESSED if missing else Grade.PROVED
        return Grading(grade, missing, witnesses, bool(unaccepted))

    def _could_wrong(self, player: int, places: Mapping[int, int]) -> bool:
        listed, kind = self._charter.players[player], self._exits[player][1].kind
        if kind in (Ending.FOUL, Ending.LEFT) or (
            kind is Ending.PLAYED and player in self._resigned
        ):
            return False
        if listed.runner == self._witness and not self._version.witness_countersigns:
            return False
        # An only winner could not have done better, unless their Army goes on to another table.
        winners = [each for each, place in places.items() if place == 1]
        return winners != [player] or listed.start is not None or kind is not Ending.PLAYED

    def _vouchers(self, player: int) -> Collection[int]:
        """Those who sign in a player's place, or nobody if they are too few."""
        height, departure = self._exits[player]
        signers = self._signers_from(height) & {*departure.voters, self._witness}
        enough = self._witness in signers or 2 * len(signers) > len(departure.voters)
        if departure.kind is Ending.CLAIMED_TIMEOUT or not enough:
            return ()
        return departure.signers or signers

    def _signers_from(self, height: int) -> set[int]:
        return {person for person, latest in self._signed.items() if latest >= height}
