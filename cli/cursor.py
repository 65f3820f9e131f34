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
        self._wish: tuple[Mark, bool, int] | None = None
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
        self.at, self._wish = max(0, min(self.last, index)), None

    def go_to_end(self) -> None:
        self._seek(lambda moment, before: False, or_end=True)

    def go_to_round(self, round: int) -> None:
        self.go(0)
        if self.moment.state.round < round:
            self._seek(lambda moment, before: moment.state.round >= round, or_end=True)

    def jump(self, mark: str, direction: int) -> bool:
        """False if there is no further one that way."""
        fits, moments, start = MARKS[mark], self.playback.moments, self.at
        if direction > 0:
            self._seek(fits, or_end=mark == "round")
        else:
            earlier = (n for n in range(start - 1, 0, -1) if fits(moments[n], moments[n - 1]))
            self.go(next(earlier, 0 if mark == "round" else start))
        return self.at != start or self.waiting

    @property
    def waiting(self) -> bool:
        """Whether the moment that was asked for has yet to be loaded."""
        return self._wish is not None

    def catch_up(self) -> None:
        if self._wish is not None:
            fits, or_end, start = self._wish
            loaded, moments, stop = self.playback.loaded, self.playback.moments, self.last + 1
            found = next((n for n in range(start, stop) if fits(moments[n], moments[n - 1])), None)
            self._wish = fits, or_end, max(start, stop)
            if found or loaded:
                self.go(found or (self.last if or_end else self.at))

    def _seek(self, fits: Mark, *, or_end: bool) -> None:
        self._wish = fits, or_end, self.at + 1
        self.catch_up()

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
