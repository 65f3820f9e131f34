"""Whether a majority can have timed somebody out, in place of an entry that this log holds.

Whoever owes the last entries can finish a copy alone while the others witness a timeout. But a
person signs a timeout or builds on the late entry, never both. So a log is safe from that once,
at each of its heads, those who have not built on the next one are no majority.
"""

from collections.abc import Collection


class Backing:
    def __init__(self) -> None:
        self._electorates: dict[frozenset[int], int] = {}
        """The last height at which each set of persons could vote."""
        self._backed: dict[int, int] = {}
        """The height up to which each person stands behind this log."""

    def observe(self, voters: Collection[int], height: int) -> None:
        """Of two voters, one is absent and the other is no majority."""
        if len(voters) > 2:
            self._electorates[frozenset(voters)] = height

    def back(self, person: int, height: int) -> None:
        self._backed[person] = height

    @property
    def enough(self) -> bool:
        return all(
            2 * sum(self._backed.get(person, 0) > height for person in voters) >= len(voters)
            for voters, height in self._electorates.items()
        )
