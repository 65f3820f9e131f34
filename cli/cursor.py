"""A place in a replay, which the full-screen and the plain viewer both move."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from threading import Thread
from time import sleep

from dragonraid.engine import Decide, Seat, State
from dragonraid.replays import Verdict
from dragonraid.replays.playback import Moment, Playback
from dragonraid.replays.verifier import verify_file

from .boards import Scene
from .text import clean

Mark = Callable[[Moment, Moment], bool]
"""Whether a moment, given the one before it, is of the kind that is looked for."""

MARKS: dict[str, Mark] = {
    "round": lambda moment, before: moment.state.round != before.state.round,
    "fight": lambda moment, before: moment.fight,
    "out": lambda moment, before: bool(moment.departures),
}


class Cursor:
    def __init__(self, playback: Playback, path: Path) -> None:
        """It returns at the first moment. The rest are loaded, and then proved, behind it."""
        self.playback, self.at = playback, 0
        self.verdict: Verdict | None = None
        self._viewpoint = 0
        self.checker = Thread(target=self._load_and_check, args=[path], daemon=True)
        self.checker.start()
        while self.checker.is_alive() and not playback.moments:
            sleep(0.002)

    @property
    def moment(self) -> Moment:
        return self.playback.moments[self.at]

    @property
    def last(self) -> int:
        return len(self.playback.moments) - 1

    @property
    def seat(self) -> Seat | None:
        """Whose hand is drawn large: one's own first, and then each that is disclosed."""
        own = self.playback.own
        seers = sorted(self.moment.seers, key=lambda seat: seat not in own)
        return seers[self._viewpoint % len(seers)] if seers else None

    @property
    def scene(self) -> Scene:
        names = tuple(clean(name).strip() or "?" for name in self.playback.names)
        return Scene(self.moment.view(self.seat), names, frozenset(self.playback.own))

    @property
    def proof(self) -> str:
        if (verdict := self.verdict) is None:
            return "checking the proofs"
        if not verdict.valid:
            return f"NOT VALID from entry {verdict.entry}"
        return "proved fair" if verdict.finished else "valid, unfinished"

    def go(self, index: int) -> None:
        self.at = max(0, min(self.last, index))

    def jump(self, mark: str, direction: int) -> bool:
        """False if there is no further one that way."""
        moments = self.playback.moments
        for index in range(self.at + direction, len(moments) if direction > 0 else 0, direction):
            if MARKS[mark](moments[index], moments[index - 1]):
                self.at = index
                return True
        if mark == "round":
            self.go(self.last if direction > 0 else 0)
        return mark == "round"

    def go_to_round(self, round: int) -> None:
        rounds = (
            n for n, moment in enumerate(self.playback.moments) if moment.state.round >= round
        )
        self.go(next(rounds, self.last))

    def change_viewpoint(self) -> None:
        self._viewpoint += 1

    def play_on(self, random: Random) -> tuple[State, Seat] | None:
        """A game from here for the viewed seat, or else the mover, with unseen cards dealt anew."""
        state, seat = self.moment.state.clone(), self.seat
        if not isinstance(state.step, Decide):
            return None
        if seat is None or seat not in state.playing():
            seat = state.step.seat
        state.cards.keep_only(state.seats_of(state.owners[seat]))
        state.guess_unknown(random)
        return state, seat

    def _load_and_check(self, path: Path) -> None:
        self.playback.load()
        verdict = verify_file(path)
        self.verdict = verdict if isinstance(verdict, Verdict) else Verdict(0, str(verdict))
