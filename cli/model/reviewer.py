"""Reviewing a replay in a process of its own, where it cannot slow the viewer down."""

import signal
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING

from dragonraid.replays.playback import Playback
from dragonraid.replays.review import Review, known_players, review
from dragonraid.replays.store.home import Home

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


class Reviewer:
    def __init__(self, path: Path) -> None:
        """It starts at once, and takes the known players in turn."""
        context = get_context("spawn")  # The viewer has threads, so it must not fork.
        self._news, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(path, sender), daemon=True)
        with sender:
            self._process.start()
        self.reviews: dict[int, Review] = {}
        """By player."""
        self.running = True

    def listen(self, seconds: float = 0) -> None:
        """Take in the news, waiting for the first at most so long."""
        try:
            while self.running and self._news.poll(seconds):
                player, self.reviews[player] = self._news.recv()
                seconds = 0
        except (EOFError, BrokenPipeError):
            self.stop()

    def stop(self) -> None:
        self.running = False
        self._process.kill()
        self._process.join()
        self._news.close()


def _work(path: Path, sender: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the viewer, which ends this.
    playback = Playback(path, Home()).load()
    with suppress(BrokenPipeError):
        for player in known_players(playback):
            for news in review(playback, player):
                sender.send((player, news))
