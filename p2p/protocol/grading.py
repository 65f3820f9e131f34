"""A result's grade says how far it can be believed, judging by who has signed the log behind it.

Whoever makes a file can cut the log short, or add a timeout that never happened. But an honest
player signs along only one line of the log (see `net.signed`). So if Bob has signed on a head at
which he has lost, no copy exists in which he plays on, and the result is proved. Likewise, if most
of the voters have signed on a head, no copy that parts from the log before that head can have most
of them too, and the result is witnessed.

In this example, Ann wins a game of three that ends at height 9:

>>> from dragonraid.p2p.protocol.entries import CharterPlayer, Terms
>>> players = tuple(CharterPlayer(b"", name, b"") for name in ("Ann", "Bob", "Cy"))
>>> grader = Grader(Charter(2, Terms("", 1, ()), players, 0))
>>> for player in range(3):
...     grader.note_exit(player, 9, Departure(Ending.PLAYED, voters=frozenset({0, 1, 2})))
>>> for player in range(3):
...     grader.note_signature(player, 9)
...     print(players[player].name, "signs:", grader.grade({0: 1, 1: 2, 2: 3}, ()).grade)
Ann signs: claimed
Bob signs: witnessed
Cy signs: proved
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from .entries import Charter
from .incidents import Departure, Ending
from .versions import VERSIONS


class Grade(StrEnum):
    """A grade says how far a game's result can be believed."""

    PROVED = auto()
    """Everyone whom the result could wrong has signed it, or went out by their own act."""
    WITNESSED = auto()
    """The witness or a majority has signed instead, so it is as good as their word."""
    CLAIMED = auto()
    """The result rests on the word of whoever made the file."""


@dataclass(frozen=True, slots=True)
class Grading:
    """This is a grade with its reasons. The index after the last player stands for the witness."""

    grade: Grade
    missing: tuple[int, ...]
    """The result could wrong these persons, and a proof still needs their signatures."""
    witnesses: tuple[int, ...]
    """A witnessed result rests on the word of these persons."""
    early: bool
    """The game ended early on the standings, and somebody ranked lower has not accepted that."""


class Grader:
    """The grader tracks who signs on which head, and at which height each player's game ends."""

    def __init__(self, charter: Charter) -> None:
        self._charter, self._version = charter, VERSIONS[charter.protocol]
        self._witness = len(charter.players)
        self._signed: dict[int, int] = {}
        """Each person, or a bot of theirs, last signed on the head at this height."""
        self._exits: dict[int, tuple[int, Departure]] = {}
        self._resigned: set[int] = set()

    def note_signature(self, signer: int, height: int) -> None:
        person = self._charter.person(signer)
        self._signed[person] = max(height, self._signed.get(person, 0))

    def note_resignation(self, player: int) -> None:
        self._resigned.add(player)

    def note_exit(self, player: int, height: int, departure: Departure) -> None:
        """Note that the player went out, or the game ended, at the head of this height."""
        self._exits[player] = height, departure
        for signer in departure.signers:
            if self._version.votes_bind or signer == self._witness:
                self.note_signature(signer, height)

    def has_signed(self, player: int) -> bool:
        """Whether the player, or their runner, has signed on a head at which their game is over."""
        return self._charter.person(player) in self._signers_from(self._exits[player][0])

    def grade(self, places: Mapping[int, int], unaccepted: Collection[int]) -> Grading:
        """Grade a result, given each player's place.

        `unaccepted` are the persons whom an early end ranks lower, and who have not accepted it.
        """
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
        """Return the persons who vouch for a player's exit, or nobody if they are too few."""
        height, departure = self._exits[player]
        signers = self._signers_from(height) & {*departure.voters, self._witness}
        enough = self._witness in signers or 2 * len(signers) > len(departure.voters)
        if departure.kind is Ending.CLAIMED_TIMEOUT or not enough:
            return ()
        return departure.signers or signers

    def _signers_from(self, height: int) -> set[int]:
        return {person for person, latest in self._signed.items() if latest >= height}
