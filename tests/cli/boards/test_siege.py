"""These tests cover what Siege's board shows, beyond what every board is tested for."""

import pytest

from dragonraid.cli.boards import Scene, Selection, board_for
from dragonraid.cli.terminal.canvas import Canvas
from dragonraid.engine.games.siege.moves import MAX_NOTE
from dragonraid.engine.registry import find_game, guide_for
from support.siege import state_after

GAME, BOARD, GUIDE = find_game("siege"), board_for("siege"), guide_for("siege")
ROWS = "8c||||5c 3c|9h||||Qh"
SIZES = pytest.mark.parametrize("size", [(80, 17, 32), (83, 21, 0), (97, 31, 0)], ids=str)


def drawn(view, size, toggle=print):
    canvas = Canvas.blank(*size[:2])
    scene = Scene(view, ("Ann", "Bob"), frozenset({view.seat}))
    BOARD.draw(canvas, scene, Selection(frozenset(), 0, True, toggle), size[2])
    return canvas, ["".join(text for _, text in row) for row in canvas.rows]


@SIZES
@pytest.mark.parametrize(("seat", "far", "near"), [(0, "Q♥", "8♣"), (1, "8♣", "Q♥")])
def test_the_viewers_home_row_is_at_the_bottom(size, seat, far, near):
    text = "".join(drawn(state_after(ROWS).view(seat), size)[1])
    assert text.index(far) < text.index("9♥") < text.index(near)


@SIZES
def test_a_click_picks_the_card_under_it(size):
    view, picked = state_after(ROWS, "treaty").view(0), []
    canvas, lines = drawn(view, size, picked.append)
    y = next(y for y, line in enumerate(lines) if "9♥" in line)
    canvas.click(lines[y].index("9♥"), y)
    assert [GUIDE.pickable(view)[index] for index in picked] == ["9h"]


@SIZES
def test_an_offer_is_on_the_board_with_all_of_its_text(size):
    offer = "offer kills: " + "z" * MAX_NOTE
    text = "".join(drawn(state_after(ROWS, "treaty", "name 9h", offer).view(1), size)[1])
    assert "Ann offers to have 9♥ killed." in text
    assert text.count("z") == MAX_NOTE


@pytest.mark.parametrize("seat", [0, 1, None])
def test_named_cards_of_both_colours_are_crossed_for_every_viewer(seat):
    view = state_after(ROWS, "treaty", "name 9h", "name 5c", "offer kills").view(seat)
    text = "".join(drawn(view, (80, 17, 32))[1])
    assert all(card in text for card in ("× 9♥×", "× 5♣×", "[ 3♣]"))


@pytest.mark.parametrize(
    ("rows", "before", "move", "forecast"),
    [
        (ROWS, ["draw"], "place 6", "your 2 against 9. You lose 2c."),
        (ROWS, ["draw", "tuck"], "move 5c 3c forward", "You lose 3c. It goes on, at 5 against 9."),
        (ROWS, ["draw"], "place 5", "No fight. Your front is 10 in row 5; theirs is 9 in row 6."),
        ("||||||||Ac|Qh", ["draw", "tuck"], "move Ac forward", "You kill Qh. That wins you"),
        ("|||||||||5c 5d", ["treaty", "name 5d", "offer kills"], "accept", "That loses the game!"),
    ],
)
def test_a_forecast_tells_the_fight_and_the_end(rows, before, move, forecast):
    state = state_after(rows, *before)
    events = GUIDE.forecast(state.view(state.step.seat), GAME.parse(move))
    assert forecast in " ".join(event.words("AB") for event in events)
