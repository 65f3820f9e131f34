"""A position of Siege is drawn as text: ten rows from Black's home to Red's, parted by bars."""

from dragonraid.engine.position import run_to_decision
from dragonraid.engine.registry import find_game


def position(rows, decks="2c | 2h", **keys):
    piles = {"rows": rows, "decks": decks}
    return {key: [each.split() for each in text.split("|")] for key, text in piles.items()} | keys


def state_after(rows, *moves, **keys):
    """The state itself, with its events, after moves that are written out in full."""
    game = find_game("siege")
    puzzle = game.puzzle(position(rows, **keys))
    puzzle.state.events = []
    run_to_decision(puzzle)
    for move in moves:
        puzzle.state.play(game.parse(move))
        run_to_decision(puzzle)
    return puzzle.state
