"""How well a table's replay supports its result."""

from dataclasses import dataclass

from dragonraid.p2p import Charter, Grade
from dragonraid.p2p.protocol.grading import Grading
from dragonraid.replays.grades import signer_names


@dataclass(frozen=True, slots=True)
class TableGrade:
    grade: Grade
    missing: tuple[str, ...]
    """The names of those whom the result could wrong, and who have not signed it."""
    witnesses: tuple[str, ...]
    """The names of those who vouch for it in their place."""
    early: bool
    """The game ended early on the standings, and not all who rank lower have accepted that."""

    @classmethod
    def named(cls, charter: Charter, grading: Grading) -> "TableGrade":
        missing = tuple(signer_names(charter, grading.missing))
        witnesses = tuple(signer_names(charter, grading.witnesses))
        return cls(grading.grade, missing, witnesses, grading.early)

    def sentence(self, table: int) -> str:
        """For a result that is not proved."""
        lacking = "accepted its early end" if self.early else "signed its result"
        absent = f"{', '.join(self.missing)} {'has' if len(self.missing) == 1 else 'have'} not"
        if self.grade is Grade.CLAIMED:
            return f"Table {table} is only claimed: {absent} {lacking}, and nobody witnessed it."
        return f"Table {table} is witnessed by {', '.join(self.witnesses)}: {absent} {lacking}."
