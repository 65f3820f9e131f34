"""What a screen needs in order to show a table, whether it is live or in a replay."""

from dataclasses import dataclass

from dragonraid.engine import View


@dataclass(frozen=True, slots=True)
class Scene:
    """A view, with who sits where."""

    view: View
    names: tuple[str, ...]
    """Each seat's name, already made safe for a terminal."""
    own: frozenset[int] = frozenset()
    """The person at this screen plays these seats."""
    absent: frozenset[int] = frozenset()

    @property
    def whose(self) -> str:
        """Say whose hand is in view. A replay can show a hand that another player disclosed."""
        seat = self.view.seat
        return "Your" if seat is None or seat in self.own else f"{self.names[seat]}'s"

    def note(self, seat: int) -> str:
        """Return what a board writes after a seat's name."""
        return " (you)" if seat in self.own else " (away)" if seat in self.absent else ""
