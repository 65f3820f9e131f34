"""The test vectors of docs/protocol-games.md: a replay of each game, and its trace of steps.

A change in a trace is a change of the protocol or the rules. `REWRITE=1 pytest` writes them anew.
"""

import os
from pathlib import Path

import pytest

from dragonraid.engine import EVERYONE, Deal, Decide, Mix, Roll, Show, Shuffle, State
from dragonraid.engine.registry import games
from dragonraid.p2p import Table
from dragonraid.p2p.protocol.entries import ENTRIES, Link, Moved
from dragonraid.replays.format import read_records

FIXTURES = Path(__file__).parent / "fixtures/format-1"
PAGE = Path(__file__).parents[2] / "docs/protocol-games.md"
REPLAYS = {
    "dragon-raid": "replays/cff61257339a-2c2dfa.replay",
    "dragon-wars": "replays/c976d3c532bb-2c2dfa.replay",
    "grindea": "replays/aa79e3cf527a-2c2dfa.replay",
    "royals": "replays/d3436c3ec946-2c2dfa.replay",
    "siege": "replays/91dc082cc457-2c2dfa.replay",
    "poster-decks": "traces/poster-decks.replay",
    "reshuffle": "traces/reshuffle.replay",
}


def words(items):
    return " ".join(map(str, items))


def spell(step):
    match step:
        case Deal(piles, again):
            listed = (f"\n  pile     {', '.join(pile)}" for pile in piles)
            return "Deal" + ", to be dealt again" * again + "".join(listed)
        case Show(groups):
            return "Show " + "; ".join(
                f"{words(cards)} to {'everyone' if seer == EVERYONE else f'seat {seer}'}"
                for seer, cards in groups
            )
        case Mix(groups):
            return "Mix " + "; ".join(f"{words(cards)} by seat {seat}" for seat, cards in groups)
        case Shuffle(cards):
            return f"Shuffle {words(cards)}"
        case Roll(bounds):
            return f"Roll below {words(bounds)}"
        case Decide(seat):
            return f"Decide by seat {seat}"


class Trace:
    """Follows a replay with no interruption, and describes each step as it is served."""

    def __init__(self, path, monkeypatch):
        first, *records = read_records(path)
        self.table = table = Table(first)
        terms = table.charter.terms
        self.lines = [
            f"Replay {path.name}: {terms.game}, rules version {terms.rules}",
            f"  id       {table.id.hex()}",
            f"  options  {words(f'{each.name}={each.value}' for each in terms.settings)}",
        ]
        self.first_summary = None
        self._main_links, self._side_links, self._seated = [], [], False
        serve = State.serve

        def note_and_serve(state, faces=None, rolls=()):
            self._note_step(faces or {}, rolls)
            serve(state, faces, rolls)

        monkeypatch.setattr(State, "serve", note_and_serve)
        for number, record in enumerate(records, 1):
            self._follow(number, record)
        self.lines += [
            "Over",
            f"  head     {table.head.hex()}",
            f"  places   {words(table.result.places)}",
            f"  scores   {words(table.result.scores)}",
        ]

    def _follow(self, number, record):
        table, link = self.table, ENTRIES.decode(record.body)
        if isinstance(link, Link):
            links = self._main_links if link.parent == table.head else self._side_links
            links.append((f"{number} {link.act.tag} by {record.signers[0]}", link))
        if isinstance(link, Link) and isinstance(link.act, Moved):
            self._note_step({}, ())
            self.lines.append(f"  move     {link.act.text}")
            if link.act.opened:
                self.lines.append(f"  opened   {words(link.act.opened)}")
        table.accept(record)
        if table.state and not self._seated:
            self._seated = True
            self._note_links("Seating", self._main_links)
            self.lines.append(f"  players  {words(table.seating)}")

    def _note_step(self, faces, rolls):
        state = self.table.state
        links = self._side_links if isinstance(state.step, Deal) else self._main_links
        summary = f"{words(state.summary())} = {self.table.summary.hex()}"
        if self._main_links:
            assert {link.summary for _, link in self._main_links} == {self.table.summary}
            self.first_summary = self.first_summary or summary
        self._note_links(spell(state.step), links)
        self.lines.append(f"  summary  {summary}")
        if faces:
            self.lines.append(f"  faces    {', '.join(faces.values())}")
        if rolls:
            self.lines.append(f"  numbers  {words(rolls)}")

    def _note_links(self, title, links):
        head = self._main_links[0][1].parent if self._main_links else self.table.head
        self.lines += [title, f"  head     {head.hex()}"]
        if links:
            self.lines.append(f"  links    {', '.join(label for label, _ in links)}")
        links.clear()


def test_every_game_has_a_vector():
    assert {game.name for game in games()} <= REPLAYS.keys()


@pytest.mark.parametrize("name", REPLAYS)
def test_the_trace_is_unchanged_and_the_page_quotes_it(name, monkeypatch):
    trace = Trace(FIXTURES / REPLAYS[name], monkeypatch)
    path, text = FIXTURES / f"traces/{name}.txt", "\n".join(trace.lines) + "\n"
    if os.environ.get("REWRITE"):
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")
    quotation = (
        f"trace          traces/{name}.txt\n"
        f"replay         {REPLAYS[name]}\n"
        f"id             {trace.table.id.hex()}\n"
        f"first summary  {trace.first_summary}\n"
        f"last head      {trace.table.head.hex()}\n"
    )
    assert quotation in PAGE.read_text("utf-8")
