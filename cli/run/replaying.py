"""The commands `replay`, `export` and `disclose`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Final

import click

from dragonraid.engine import Over
from dragonraid.engine.registry import guide_for
from dragonraid.p2p.protocol.entries import Clocks
from dragonraid.replays import NotAReplay, sharing
from dragonraid.replays.exports import EXPORTS
from dragonraid.replays.playback import Playback
from dragonraid.replays.store.copies import find_best_copy
from dragonraid.replays.store.home import Home

from ..model.replay import MARKS, ReplayModel
from ..system.output import Failure, say
from ..system.streams import on_terminal, read_line
from .verifying import verify_path

_HELP: Final = (
    "Press Enter for the next move, or type: back, round [NUMBER], fight, out, end, all, table, "
    "graph, view, mistakes, mistake, play, quit."
)


def replay(name: str, *, plain: bool) -> None:
    path = find_best_copy(Home(), name)
    with closing(ReplayModel(_open(path, Home()), path)) as cursor:
        if not cursor.playback.moments:
            raise Failure(
                f"{path} stops before the players are seated, so there is nothing to show.", 1
            )
        plays_on = _in_lines(cursor) if plain or not on_terminal() else _on_screen(cursor)
    if cursor.verdict and not cursor.verdict.valid:
        raise Failure(f"{path} is {cursor.proof}: {cursor.verdict.reason}", 1)
    if plays_on:
        _play_on(cursor, plain=plain)


def export(name: str, format: str, out: str | None) -> None:
    path = find_best_copy(Home(), name)
    verdict = verify_path(path)
    if not verdict.valid:
        raise Failure(f"{path} is not valid at entry {verdict.entry}: {verdict.reason}", 1)
    if not (playback := _open(path, None).load()).moments:
        raise Failure(
            f"{path} stops before the players are seated, so there is nothing to show.", 1
        )
    data = EXPORTS[format](playback, verdict).encode()
    if out is None and format == "html" and sys.stdout.isatty():
        out = f"{verdict.game.hex()[:12]}.html"
    if out is None:
        sys.stdout.buffer.write(data)
    elif Path(out).exists() and Path(out).samefile(path):
        raise Failure("--out is the replay itself; give another file.")
    else:
        Path(out).write_bytes(data)
        say(f"Wrote {out}.")


def disclose(game: str, name: str | None) -> None:
    home = Home()
    path = home.find_replay(game)
    names = sharing.disclose(home, path, name)
    say(f"{path} now shows every card of {' and '.join(names)}, to whoever gets a copy.")
    say("The other players can add that to their own with: dragonraid replays import FILE")


def _open(path: Path, home: Home | None) -> Playback:
    try:
        return Playback(path, home)
    except NotAReplay as error:
        raise Failure(f"{path} {error}.") from None


def _play_on(cursor: ReplayModel, *, plain: bool) -> None:
    from .game import PlayerOptions
    from .seating import practise

    playback, position = cursor.playback, cursor.play_on(Random())
    assert position is not None
    state, seat = position
    seated = dict(zip(state.owners, playback.seating, strict=True))
    own = state.owners[seat]
    players = tuple(
        replace(playback.charter.players[seated[owner]], runner=None if owner == own else own)
        for owner in sorted(seated)
    )
    terms = replace(playback.charter.terms, clocks=Clocks(move=0))
    charter = replace(playback.charter, players=players, terms=terms)
    practise(PlayerOptions(playback.names[seat], plain=plain), playback.game, charter, state, seat)


def _on_screen(cursor: ReplayModel) -> bool:
    """True to play on."""
    from ..fullscreen.terminal import Terminal
    from ..fullscreen.viewer import ViewerPage

    Terminal().run_alone(page := ViewerPage(cursor))
    return page.plays_on


def _in_lines(cursor: ReplayModel) -> bool:
    """True to play on. With no input at all, it tells the whole game."""
    say(_HELP)
    for text in _told(cursor, 0):
        say(text)
    line = read_line() or "all"
    while line and (words := line.lower().split() or ["next"]) != ["quit"]:
        if words == ["play"] and cursor.scene.view.deciding is not None:
            return True
        if words != ["next"] or cursor.at == cursor.last:
            cursor.wait_until_checked()
        for text in _answer(cursor, words):
            say(text)
        line = read_line()
    cursor.wait_until_checked()
    say(f"The replay is {cursor.proof}.")
    return False


def _answer(cursor: ReplayModel, words: list[str]) -> Iterator[str]:
    start, playback = cursor.at + 1, cursor.playback
    match words:
        case ["next" | "all" | "back" | "end" as word]:
            cursor.go({"next": start, "back": start - 2}.get(word, cursor.last))
            yield from _told(cursor, start if word in ("next", "all") else cursor.at)
        case ["round", number] if number.isdecimal() and len(number) < 7:
            cursor.go_to_round(int(number))
            yield from _told(cursor, cursor.at)
        case [mark] if mark in MARKS:
            yield from _told(cursor, cursor.at) if cursor.jump(mark, 1) else ["There is no other."]
        case ["mistakes"]:
            _await_review(cursor)
            yield f"{cursor.review_status}."
            for each in cursor.mistakes:
                round = playback.moments[each.moment].state.round
                yield f"Round {round}, move {each.moment}: {cursor.describe(each)}"
        case ["mistake"]:
            _await_review(cursor)
            found = cursor.go_to_mistake(1)
            yield from _told(cursor, cursor.at) if found else [f"{cursor.review_status}."]
        case ["table" | "view" as word]:
            if word == "view":
                cursor.change_viewpoint()
            table = guide_for(playback.game.name).describe(
                cursor.scene.view, cursor.scene.own, whole=True
            )
            yield from (event.words(playback.names) for event in table)
        case ["graph"]:
            starts = {m.state.round: m.scores for m in reversed(playback.moments)}
            for round, scores in sorted(starts.items()):
                named = zip(playback.names, scores, strict=True)
                yield f"Round {round}: {', '.join(f'{name} {score}' for name, score in named)}"
        case ["play"]:
            yield "Go back to a moment at which somebody is to move."
        case _:
            yield _HELP


def _await_review(cursor: ReplayModel) -> None:
    cursor.follow_review()
    hidden = not (cursor.reviewing and sys.stderr.isatty())
    with click.progressbar(length=100, label="Reviewing", file=sys.stderr, hidden=hidden) as bar:
        while cursor.reviewing:
            cursor.follow_review(seconds=1)
            bar.update(round(100 * cursor.review.progress) - bar.pos)


def _told(cursor: ReplayModel, start: int) -> Iterator[str]:
    playback = cursor.playback
    for moment in playback.moments[start : cursor.at + 1]:
        yield from (event.words(playback.names) for event in playback.told(moment))
    if mistake := cursor.mistake:
        yield cursor.describe(mistake)
    if cursor.at == cursor.last and playback.loaded:
        cursor.wait_until_checked()
        yield from cursor.caveats
        yield (
            "That is the end."
            if isinstance(cursor.moment.state.step, Over)
            else "The file stops here."
        )
