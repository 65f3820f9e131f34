"""The tutorial: a game's lessons, played on fixed positions through any screen."""

from dataclasses import replace

import trio

from dragonraid.engine import Game, Move, Span, View
from dragonraid.engine.contract import Puzzle
from dragonraid.engine.errors import SetupError
from dragonraid.engine.guide import Lesson
from dragonraid.engine.position import run_to_decision
from dragonraid.engine.registry import guide_for
from dragonraid.p2p.net.updates import Command, Play
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import PROTOCOL, Charter, CharterPlayer, Clocks

from ..model.frontend import Frontend
from ..model.table import Coaching
from .local import local_update


class Tutor:
    def __init__(self, game: Game, name: str, frontend: Frontend) -> None:
        self._game, self._frontend = game, frontend
        players = tuple(
            CharterPlayer(bytes([n]), each, b"") for n, each in enumerate((name, "Ember"))
        )
        self._charter = Charter(PROTOCOL, make_terms(game, 2, {}, Clocks(move=0)), players, 0)
        self._sender, self._moves = trio.open_memory_channel[Play](100)
        self._updates = 0

    def submit(self, command: Command) -> None:
        if isinstance(command, Play):
            self._sender.send_nowait(command)

    async def teach(self) -> None:
        lessons = guide_for(self._game.name).lessons()
        if not lessons:
            raise SetupError(
                f"{self._game.title} has no tutorial; read 'dragonraid rules {self._game.name}'."
            )
        for number, lesson in enumerate(lessons, 1):
            await self._teach(f"Lesson {number} of {len(lessons)}: {lesson.title}", lesson)

    async def _teach(self, title: str, lesson: Lesson) -> None:
        puzzle = self._game.puzzle(lesson.position)
        puzzle.state.events = []
        self._frontend.show(Coaching(title, "", pause=False))
        self._show(puzzle, None)
        for step in lesson.steps:
            seat, _, text = step.move.partition(" ")
            if not step.move:
                self._frontend.show(Coaching(title, step.say, pause=True))
                continue
            move = self._game.parse(text)
            if seat == "1":
                await self._await(puzzle, move, title, step.say)
            puzzle.state.play(move)
            run_to_decision(puzzle)
            self._show(puzzle, None)

    async def _await(self, puzzle: Puzzle, move: Move, title: str, words: str) -> None:
        hint = words
        while True:
            self._frontend.show(Coaching(title, hint, pause=False))
            self._show(puzzle, move)
            played = (await self._moves.receive()).move
            if _alike(played, move):
                return
            hint = f"That is legal too, but this lesson needs '{move}'. {words}"

    def _show(self, puzzle: Puzzle, wanted: Move | None) -> None:
        self._updates += 1
        update = local_update(self._charter, puzzle.state, 0, self._updates, asking=bool(wanted))
        self._frontend.show(replace(update, view=_only(puzzle.state.view(0), wanted)))


def _alike(one: Move, other: Move) -> bool:
    """The order in which cards are named does not matter to a lesson."""
    return sorted(str(one).split()) == sorted(str(other).split())


def _only(view: View, wanted: Move | None) -> View:
    """The view with no choice but the lesson's."""
    if wanted is None:
        return replace(view, choices=())
    alike = (c for c in view.choices if not isinstance(c, Span) and _alike(c, wanted))
    return replace(view, choices=(next(alike, wanted),))
